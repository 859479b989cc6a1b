"""The means over a file, in a few sentences."""

from collections.abc import Iterator

from calabresella.analysis.summary import Summary
from calabresella.text import Message, msg, number, plural, series
from calabresella.views import assumed, words


def summary_in_words(summary: Summary) -> Iterator[Message]:
    if rules := list(summary.rules.values()):
        yield plural(
            "{count} deal, under {rules}.",
            "{count} deals, under {rules}.",
            summary.deals,
            rules=series(map(words.rules_in_words, rules)),
        )
    if summary.points is not None:
        mean = words.amount_in_words(rules[0], round(summary.points, 2))
        yield msg("The soloist takes {amount} on average.", amount=mean)
    if summary.payment is not None:
        yield msg(
            "He wins {wins} of {games} ({share}). On average each ally pays him {payment}.",
            wins=summary.wins,
            games=summary.paid,
            share=number(summary.wins / summary.paid, ".1%"),
            payment=number(summary.payment, "+.2f"),
        )
    yield from assumed.counts(summary.assumed)
    yield from _exceptions(summary)


def _exceptions(summary: Summary) -> Iterator[Message]:
    if summary.cappotti:
        yield plural(
            "{count} game ends in a cappotto.", "{count} games end in a cappotto.", summary.cappotti
        )
    if unpaid := summary.deals - summary.paid:
        yield plural(
            "{count} ending has no payment, since its points taken are not given.",
            "{count} endings have no payment, since their points taken are not given.",
            unpaid,
        )
    if summary.passed_out:
        yield plural(
            "{count} deal was passed out, and is not counted.",
            "{count} deals were passed out, and are not counted.",
            summary.passed_out,
        )
    if summary.unproved:
        yield words.unproved_note(
            plural(
                "{count} deal may be worth more.",
                "{count} deals may be worth more.",
                summary.unproved,
            )
        )

"""The averages over a file of deals, in a few sentences."""

from collections.abc import Iterator, Mapping

from calabresella.analysis.summary import Summary
from calabresella.game.record import Assumed
from calabresella.text import Message, Remedy, msg, number, plural, series
from calabresella.views import phrases


def summary_in_words(summary: Summary) -> Iterator[Message]:
    if rules := list(summary.rules.values()):
        yield plural(
            "{count} deal, under {rules}.",
            "{count} deals, under {rules}.",
            summary.deals,
            rules=series(map(phrases.rules_in_words, rules)),
        )
    if summary.points is not None:
        mean = phrases.amount_in_words(rules[0], round(summary.points, 2))
        yield msg("The soloist takes {amount} on average.", amount=mean)
    if summary.payment is not None:
        yield msg(
            "He wins {wins} of {games} ({share}). {payment}",
            wins=summary.wins,
            games=summary.paid,
            share=number(summary.wins / summary.paid, ".1%"),
            payment=_mean_payment(summary.payment),
        )
    yield from _assumptions(summary.assumed)
    yield from _exceptions(summary)


def _mean_payment(from_each_ally: float) -> Message:
    payment = number(abs(from_each_ally), ".2f")
    if from_each_ally < 0:
        return msg("On average he pays each ally {payment}.", payment=payment)
    return msg("On average each ally pays him {payment}.", payment=payment)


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
        yield phrases.unproved_note(
            plural(
                "{count} deal may be worth more.",
                "{count} deals may be worth more.",
                summary.unproved,
            )
        )


def _assumptions(deals: Mapping[Assumed, int]) -> Iterator[Message]:
    """Yield how many of the results rest on each assumption."""
    if count := deals.get(Assumed.NO_EXCHANGE):
        yield plural(
            "{count} deal has no discard, and is played with no exchange.",
            "{count} deals have no discard, and are played with no exchange.",
            count,
        ).mended_by(Remedy.use("exchange"))
    if count := deals.get(Assumed.DISCARD_POINTS):
        yield plural(
            "{count} ending does not give the points in its discard, which are taken as none.",
            "{count} endings do not give the points in their discards, which are taken as none.",
            count,
        )
    if count := deals.get(Assumed.SMALL_CARDS):
        yield plural(
            "{count} result may depend on which cards the x are.",
            "{count} results may depend on which cards the x are.",
            count,
        )

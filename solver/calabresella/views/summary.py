"""The means over the deals of a file, which --summary prints in place of each deal's answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from calabresella.game import Record, Rules
from calabresella.game.record import Assumed
from calabresella.text import Message, Remedy, msg, number, plural, series
from calabresella.views import phrases
from calabresella.views.answers import PassedOut, Solved
from calabresella.views.data.common import Data, deal_data

if TYPE_CHECKING:
    from calabresella.analysis.exchange import Ranking

_DIGITS = 4


@dataclass(slots=True)
class Summary:
    """Running totals, which take no more memory for a long file than for a short one."""

    rules: dict[str, Rules] = field(default_factory=dict)
    """The rule sets that the deals used, by name."""
    deals: int = 0
    """How many deals have a result. The mean of the points is taken over these."""
    paid: int = 0
    """How many deals have a known payment. The mean payment and the win rate are over these."""
    points: int = 0
    payments: int = 0
    wins: int = 0
    cappotti: int = 0
    unproved: int = 0
    passed_out: int = 0
    assumed: Counter[Assumed] = field(default_factory=Counter)
    """How many of the results rest on each assumption."""

    def add(self, record: Record, answer: Solved | Ranking | PassedOut) -> None:
        if isinstance(answer, PassedOut):
            self.passed_out += 1
            return
        if isinstance(answer, Solved):
            result, assumed = answer.result, answer.assumptions.assumed
        else:
            result, assumed = answer.choices[0].result, deal_data(record)["assumed"]
            self.unproved += not answer.proved
        self.rules.setdefault(record.rules.name, record.rules)
        self.deals += 1
        self.assumed.update(assumed)
        self.cappotti += result.cappotto
        self.points += result.points
        if result.payment is not None:
            self.paid += 1
            self.wins += result.payment > 0
            self.payments += result.payment

    @property
    def has_one_unit(self) -> bool:
        """Whether the points have a mean, which they lack if only some rules count in thirds."""
        return len({rules.counts_thirds for rules in self.rules.values()}) == 1

    def data(self, errors: int) -> Data:
        """Return the summary for JSON and CSV. `errors` counts the deals that could not be used."""
        counts = {each: self.assumed[each] for each in Assumed if self.assumed[each]}
        return {
            "rules": list(self.rules),
            "deals": self.deals,
            "points": round(self.points / self.deals, _DIGITS) if self.has_one_unit else None,
            "payment": round(self.payments / self.paid, _DIGITS) if self.paid else None,
            "win_rate": round(self.wins / self.paid, _DIGITS) if self.paid else None,
            "wins": self.wins,
            "paid": self.paid,
            "cappotti": self.cappotti,
            "passed_out": self.passed_out,
            "errors": errors,
            "proved": not self.unproved,
            "assumed": list(counts),
            "assumed_in": counts,
        }

    def sentences(self) -> Iterator[Message]:
        if rules := list(self.rules.values()):
            yield plural(
                "{count} deal, under {rules}.",
                "{count} deals, under {rules}.",
                self.deals,
                rules=series(map(phrases.rules_in_words, rules)),
            )
        if self.has_one_unit:
            mean = rules[0].amount(round(self.points / self.deals, 2))
            yield msg("The soloist takes {amount} on average.", amount=mean)
        if self.paid:
            yield msg(
                "He wins {wins} of {games} ({share}). {payment}",
                wins=self.wins,
                games=self.paid,
                share=number(self.wins / self.paid, ".1%"),
                payment=_mean_payment(self.payments / self.paid),
            )
        yield from _assumptions(self.assumed)
        yield from _exceptions(self)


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

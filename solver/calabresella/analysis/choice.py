"""An exchange with its result. It is apart from the search, so that a puzzle loads no engine."""

from __future__ import annotations

from dataclasses import dataclass

from calabresella.game import Exchange, ExchangeRules, Hand, Result


@dataclass(frozen=True, slots=True)
class Choice:
    """An exchange and what best play makes of it."""

    exchange: Exchange
    put_out: Hand
    take: Hand
    result: Result
    proved: bool = True
    """False if time ran out, so that a better choice may exist. Its own result is exact."""

    @property
    def points(self) -> int:
        return self.result.points

    @property
    def payment(self) -> int:
        return self.result.payment or 0


def choice_of(
    allowed: ExchangeRules, exchange: Exchange, result: Result, *, proved: bool = True
) -> Choice:
    """The one way to make a Choice: what is put out and taken follows from the rules."""
    return Choice(exchange, allowed.put_out(exchange), allowed.take(exchange), result, proved)

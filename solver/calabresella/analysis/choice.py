"""An exchange with its result. This module imports no engine, so puzzles load without one."""

from dataclasses import dataclass

from calabresella.game import Exchange, ExchangeRules, Hand, Result


@dataclass(frozen=True, slots=True)
class Choice:
    """An exchange, and its result with best play."""

    exchange: Exchange
    put_out: Hand
    take: Hand
    result: Result
    proved: bool = True
    """This is False if time ran out, so a better choice may exist. `result` is exact anyway."""

    @property
    def points(self) -> int:
        return self.result.points

    @property
    def payment(self) -> int:
        return self.result.payment or 0


def choice_of(
    allowed: ExchangeRules, exchange: Exchange, result: Result, *, proved: bool = True
) -> Choice:
    """Make a Choice, working out from the rules which cards are put out and which are taken."""
    return Choice(exchange, allowed.put_out(exchange), allowed.take(exchange), result, proved)

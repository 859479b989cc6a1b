"""The terms of each kind of game: what the soloist exchanges, who sees it, and how he is paid."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import ClassVar, Literal

from calabresella.game.cards import PACK, Card, Hand, Rank
from calabresella.game.errors import IllegalError, UnreadableError
from calabresella.game.seats import Seat
from calabresella.text import msg, quoted


class Contract(StrEnum):
    """Terziglio's contracts, from lowest to highest."""

    CHIAMO = "chiamo"
    SOLO = "solo"
    SOLISSIMO = "solissimo"

    @staticmethod
    def parse(text: str) -> Contract:
        name = text.strip().lower()
        name = "chiamo" if name in ("chiedo", "chiamata") else name
        if name in ("dividete", "scegliete"):
            raise IllegalError(
                msg(
                    "{name}, where the allies exchange, is not supported: "
                    "choose chiamo, solo or solissimo.",
                    name=name,
                )
            )
        try:
            return Contract(name)
        except ValueError:
            raise UnreadableError(
                msg(
                    "{text} is not a contract: choose chiamo, solo or solissimo.", text=quoted(text)
                )
            ) from None


class Sight(Enum):
    """Who is allowed to see the stock."""

    EVERYONE = auto()
    SOLOIST = auto()
    NOBODY = auto()


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ends for the soloist."""

    points: int
    payment: int | None
    """What each ally pays the soloist. It is None in an ending whose earlier score is unknown."""
    cappotto: bool = False
    """Whether one side takes all the tricks, or by a house rule all the points, for a stake."""

    @property
    def merit(self) -> tuple[int, int]:
        """A key for ordering results: the soloist prefers a greater one, the allies a smaller."""
        if not self.cappotto:
            return self.points, 0
        return self.points, 1 if (self.payment or 0) > 0 else -1


def payments(soloist: Seat, from_each_ally: int) -> dict[Seat, int]:
    """What each seat gains when each ally pays the soloist `from_each_ally`."""
    return {seat: 2 * from_each_ally if seat is soloist else -from_each_ally for seat in Seat}


def whole_points(thirds: int) -> int:
    return thirds // 3


@dataclass(frozen=True, slots=True, kw_only=True)
class TermSettings:
    """The part of `Rules` that decides what may be called, what is shown and what is paid."""

    stakes: tuple[int, int, int] = (1, 2, 4)
    points_to_win: int | None = None
    """The points that the soloist needs to win. None means more than half of all the points."""
    cappotto: int = 2
    """The factor by which a cappotto (one side taking everything) multiplies the payment."""
    stock_shown: bool = False
    """Whether the allies see the stock in a solo."""
    give_shown: bool = False
    """Whether the give is made face up, so that the third player sees it too."""
    cappotto_is: Literal["tricks", "points"] = "tricks"
    """What a side must take all of for a cappotto."""
    calls: Literal["any", "highest"] = "any"
    """What a chiamo's soloist may call: any card that he lacks, or one of the highest such rank."""

    def stake(self, contract: Contract) -> int:
        return self.stakes[list(Contract).index(contract)]


@dataclass(frozen=True)
class Terms(ABC):
    """How one kind of game is exchanged and paid. `Rules.terms` gives the terms in force."""

    rules: TermSettings

    contract: ClassVar[Contract | None] = None
    may_call: ClassVar[bool] = False
    must_call: ClassVar[bool] = False
    """Whether the soloist must call. If he must, "no call" stands for calling a stock card."""
    exchanges: ClassVar[bool] = True
    is_blind: ClassVar[bool] = False
    """Whether the soloist gives and puts out before he sees the stock, and then takes openly."""
    pays_stake: ClassVar[bool] = False
    """Whether the payment is a stake, multiplied by a cappotto, and not the margin of points."""

    @property
    @abstractmethod
    def stock_seen_by(self) -> Sight: ...

    @property
    def calls_any_card(self) -> bool:
        """Whether the soloist may call any card that he lacks, which makes very many exchanges."""
        return False

    @property
    def pays_for_all_tricks(self) -> bool:
        """Whether winning every trick changes the payment, so that points alone do not tell it."""
        return self.pays_stake and self.rules.cappotto_is == "tricks"

    def shows_stock(self, seat: Seat, soloist: Seat) -> bool:
        """Whether `seat` sees the stock when it is turned."""
        sight = self.stock_seen_by
        return sight is Sight.EVERYONE or (sight is Sight.SOLOIST and seat is soloist)

    def shows_give(self, seat: Seat, soloist: Seat, supplier: Seat | None) -> bool:
        """Whether `seat` sees the card that the soloist gives to `supplier`."""
        return self.rules.give_shown or seat in (soloist, supplier)

    def callable_cards(self, dealt: Hand) -> Hand:
        """The cards that a soloist who was dealt this hand may call."""
        return Hand()

    def implied_by(self, call: Card) -> Hand:
        """The cards that the soloist must have been dealt to be allowed this call."""
        if self.calls_any_card:
            return Hand()
        return Hand(card for card in PACK if card.rank < call.rank)

    def is_cappotto(self, points: int, total: int, *, swept: bool) -> bool:
        """Whether the stake is multiplied. `swept` says that one side won every trick."""
        return swept if self.rules.cappotto_is == "tricks" else points in (0, total)

    def target(self, total: int) -> int:
        """The points that win the game for the soloist, when the sides share `total`."""
        needed = self.rules.points_to_win
        return min(needed, total) if needed else total // 2 + 1

    @abstractmethod
    def payment(self, points: int, total: int, *, cappotto: bool = False) -> int:
        """What each ally pays a soloist who took `points` of `total`. Negative if he pays them."""


def _highest_lacking(dealt: Hand) -> Hand:
    """The threes that a hand lacks. If it has all four, the twos that it lacks, and so on."""
    lacking = [card for card in PACK if card not in dealt]
    highest = min(card.rank for card in lacking)
    return Hand(card for card in lacking if card.rank is highest)


class Britannica(Terms):
    may_call = True
    is_blind = True
    stock_seen_by = Sight.EVERYONE

    def callable_cards(self, dealt: Hand) -> Hand:
        return Hand(card for card in _highest_lacking(dealt) if card.rank <= Rank.TWO)

    def payment(self, points: int, total: int, *, cappotto: bool = False) -> int:
        return points - (total - points)


class Foster(Britannica):
    def payment(self, points: int, total: int, *, cappotto: bool = False) -> int:
        return super().payment(points, total) * (self.rules.cappotto if points in (0, total) else 1)


class Staked(Terms):
    """What Terziglio's contracts share."""

    contract: ClassVar[Contract]
    pays_stake = True

    def payment(self, points: int, total: int, *, cappotto: bool = False) -> int:
        cappotto = self.is_cappotto(points, total, swept=cappotto)
        stake = self.rules.stake(self.contract) * (self.rules.cappotto if cappotto else 1)
        # The discard alone may reach a low target, but a soloist with no trick still loses.
        has_won = points >= self.target(total) and (points >= total or not cappotto)
        return stake if has_won else -stake


class Chiamo(Staked):
    contract = Contract.CHIAMO
    may_call = must_call = True
    stock_seen_by = Sight.EVERYONE

    @property
    def calls_any_card(self) -> bool:
        return self.rules.calls == "any"

    def callable_cards(self, dealt: Hand) -> Hand:
        return Hand(PACK).without(*dealt) if self.calls_any_card else _highest_lacking(dealt)


class Solo(Staked):
    contract = Contract.SOLO

    @property
    def stock_seen_by(self) -> Sight:
        return Sight.EVERYONE if self.rules.stock_shown else Sight.SOLOIST


class Solissimo(Staked):
    contract = Contract.SOLISSIMO
    exchanges = False
    stock_seen_by = Sight.NOBODY


OLD_GAMES: dict[str, type[Britannica]] = {"britannica": Britannica, "foster": Foster}
CONTRACTS: dict[Contract, type[Staked]] = {
    Contract.CHIAMO: Chiamo,
    Contract.SOLO: Solo,
    Contract.SOLISSIMO: Solissimo,
}

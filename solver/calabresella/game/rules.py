"""The rule sets: what cards are worth, and who leads. Stakes and payments are in contracts.py."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from calabresella.game.cards import PACK, Card, Rank, Suit
from calabresella.game.contracts import CONTRACTS, OLD_GAMES, Contract, Terms, TermSettings
from calabresella.game.errors import IllegalError, UnreadableError
from calabresella.game.seats import Seat
from calabresella.text import Message, Remedy, msg, plural, quoted

HAND_SIZE = 12
STOCK_SIZE = 4
MOST_POINTS = 9
MOST_FOR_LAST_TRICK = 99
RARE_SETTINGS = (
    "points_to_win",
    "cappotto",
    "discard_to_soloist",
    "stock_shown",
    "give_shown",
    "cappotto_is",
    "calls",
)
"""The house-rule settings that are stored only when set. Puzzle ids hash them in this order."""


@dataclass(frozen=True, slots=True)
class Points:
    """What each card is worth, in the order of the pack."""

    by_card: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.by_card) != len(PACK) or not {*self.by_card} <= {*range(MOST_POINTS + 1)}:
            raise IllegalError(
                msg("points are needed for 40 cards, each from 0 to {most}.", most=MOST_POINTS)
            )

    @staticmethod
    def by_rank(points: Iterable[int]) -> Points:
        """Make the table from the points of the ten ranks, in order from the three to the four."""
        return Points(tuple(points) * 4)

    def __getitem__(self, card: Card) -> int:
        return self.by_card[card.order]

    def of(self, cards: Iterable[Card]) -> int:
        return sum(self.by_card[card.order] for card in cards)

    def changed(self, points: Mapping[Card, int]) -> Points:
        return Points(tuple(points.get(card, self[card]) for card in PACK))


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules(TermSettings):
    """A rule set. `base` names the one whose exchange and payment it follows."""

    name: str
    base: str
    points: Points
    last_trick: int = 3
    discard_counts: bool = True
    soloist_leads: bool | tuple[Contract, ...] = False
    """Whether the soloist leads to the first trick, or the contracts in which he does."""
    discard_to_soloist: bool = False
    """Whether the discard's points go to the soloist, whoever wins the last trick."""

    def __post_init__(self) -> None:
        if self.last_trick not in range(MOST_FOR_LAST_TRICK + 1):
            raise IllegalError(
                msg(
                    "last_trick cannot be {points}: it goes from 0 to {most}.",
                    points=self.last_trick,
                    most=MOST_FOR_LAST_TRICK,
                )
            )

    def __repr__(self) -> str:
        """Show only what differs from the base rule set, since most results print their rules."""
        if self == RULE_SETS.get(self.name):
            return self.name.upper()
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        base = RULE_SETS.get(self.base)
        changes = (f"{k}={value!r}" for k, value in own.items() if value != getattr(base, k, None))
        return f"replace({self.base.upper()}, {', '.join(changes)})"

    @staticmethod
    def named(name: str) -> Rules:
        try:
            return RULE_SETS[name.strip().lower()]
        except KeyError:
            raise UnreadableError(
                msg(
                    "{name} is not a rule set: choose britannica, foster or terziglio.",
                    name=quoted(name),
                )
            ) from None

    @property
    def has_contracts(self) -> bool:
        return self.base not in OLD_GAMES

    @property
    def contracts(self) -> tuple[Contract | None, ...]:
        """The games that can be bid, lowest first. The one game of an old rule set is None."""
        return tuple(Contract) if self.has_contracts else (None,)

    @property
    def may_call_any_card(self) -> bool:
        """Whether some contract of these rules lets the soloist call any card that he lacks."""
        return any(self.terms(contract).calls_any_card for contract in self.contracts)

    @property
    def counts_thirds(self) -> bool:
        """Whether players of these rules count card points in thirds, three to a whole point."""
        return self.has_contracts

    @property
    def total(self) -> int:
        """The points of the whole pack and the last trick."""
        return sum(self.points.by_card) + self.last_trick

    def amount(self, points: float) -> Message:
        """An amount with its unit: "5 points", or "5 thirds" in rules that count in thirds."""
        if self.counts_thirds:
            return plural("{count} third", "{count} thirds", points)
        return plural("{count} point", "{count} points", points)

    def contract_for(self, contract: Contract | None) -> Contract | None:
        """The contract in force: solo unless another is named, and none outside Terziglio."""
        if self.has_contracts:
            return Contract.parse(contract) if contract else Contract.SOLO
        if contract:
            raise IllegalError(
                msg(
                    "the contract {contract} belongs to terziglio, but the rules are {rules}.",
                    contract=Contract.parse(contract),
                    rules=self.name,
                )
            ).mended_by(Remedy.drop("contract"), Remedy.add("rules", "terziglio"))
        return None

    def terms(self, contract: Contract | None = None) -> Terms:
        """The terms of the contract in force, or of an old rule set's one game."""
        contract = self.contract_for(contract)
        return (CONTRACTS[contract] if contract else OLD_GAMES[self.base])(self)

    def banked(self, discard_points: int) -> int:
        """What the soloist scores for the discard before the first lead."""
        return discard_points if self.discard_counts and self.discard_to_soloist else 0

    def prize(self, discard_points: int) -> int:
        """What the last trick brings besides its own cards."""
        goes_with_it = self.discard_counts and not self.discard_to_soloist
        return self.last_trick + (discard_points if goes_with_it else 0)

    def opening_leader(self, soloist: Seat, contract: Contract | None = None) -> Seat:
        """The seat that leads to the first trick when `soloist` plays `contract`."""
        if isinstance(self.soloist_leads, bool):
            return soloist if self.soloist_leads else Seat.FIRST
        return soloist if self.contract_for(contract) in self.soloist_leads else Seat.FIRST

    def as_settings(self) -> dict[str, Any]:
        """The whole of the rules but their name, in the keys of a house-rule file."""
        by_rank = {rank.letter: self.points[Card.of(Suit.SPADES, rank)] for rank in Rank}
        by_card = {
            card.value: self.points[card]
            for card in PACK
            if self.points[card] != by_rank[card.rank.letter]
        }
        stakes = {contract.value: self.stake(contract) for contract in Contract}
        opening_lead: str | dict[str, str] = "soloist" if self.soloist_leads else "first"
        if not isinstance(self.soloist_leads, bool):
            opening_lead = dict.fromkeys(map(str, self.soloist_leads), "soloist")
        settings = {
            "base": self.base,
            "last_trick": self.last_trick,
            "discard_counts": self.discard_counts,
            "opening_lead": opening_lead,
            "points": by_rank | by_card,
        }
        return settings | ({"stakes": stakes} if self.has_contracts else {}) | self.rare_settings()

    def rare_settings(self) -> dict[str, Any]:
        """The rare settings that differ from their defaults. Only these go in a puzzle's id."""
        values = {key: getattr(self, key) for key in RARE_SETTINGS}
        return {key: value for key, value in values.items() if value != getattr(BRITANNICA, key)}


_USUAL_COUNT = Points.by_rank([1, 1, 3, 1, 1, 1, 0, 0, 0, 0])

BRITANNICA = Rules(
    name="britannica", base="britannica", points=Points.by_rank([2, 0, 3, 1, 1, 1, 0, 0, 0, 0])
)
FOSTER = Rules(name="foster", base="foster", points=_USUAL_COUNT)
TERZIGLIO = Rules(name="terziglio", base="terziglio", points=_USUAL_COUNT)
RULE_SETS = {rules.name: rules for rules in (BRITANNICA, FOSTER, TERZIGLIO)}

"""Why one exchange wins and each of the others loses, in terms that a player can see.

A reason is first read off the cards, which is cheap, and then proved. There is none unless it
covers every choice that is offered.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from calabresella.analysis.choice import Choice
from calabresella.engine import Solver, TooHard
from calabresella.game import Card, Exchange, Hand, Position, Rank, Seat, Side, Suit
from calabresella.puzzles import words
from calabresella.puzzles.exchange import suits
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import ExchangePuzzle, Theme
from calabresella.puzzles.proving.prover import Prover, events_in, holds
from calabresella.text import Message, joined, msg, series

_EFFORT = 20_000
_LONG_RUN = 4
_CLEAR_GAIN = 2
_PLAINLY_LONG = 6
"""Nobody is tempted to discard from a suit of so many cards."""


@dataclass(frozen=True)
class Offer:
    """The exchanges of a puzzle, each with the position at the first lead after it."""

    starts: Mapping[Exchange, Position]
    right: Exchange
    tempting: Exchange

    @staticmethod
    def of(puzzle: ExchangePuzzle) -> "Offer":
        starts = {choice.exchange: puzzle.after(choice) for choice in puzzle.choices}
        return Offer(starts, puzzle.answers[0].exchange, puzzle.tempting.exchange)

    @property
    def wrong(self) -> list[Exchange]:
        """The exchanges that lose, the tempting one first."""
        return [
            self.tempting,
            *(one for one in self.starts if one not in (self.right, self.tempting)),
        ]

    def own_cards(self) -> dict[Exchange, Card]:
        """If the exchanges differ only in one card of the discard, that card for each."""
        shared = [
            card for card in self.right.discard if all(card in one.discard for one in self.starts)
        ]
        own = {one: one.discard.without(*shared) for one in self.starts}
        is_one_trade = len({(one.call, one.give) for one in self.starts}) == 1
        return {one: cards[0] for one, cards in own.items() if is_one_trade and len(cards) == 1}


class Fault(NamedTuple):
    """What is wrong with an exchange, and the event that shows it.

    The soloist can bring about `gain` after the right exchange, and the allies `loss` after this.
    """

    text: Message
    gain: Event | None = None
    loss: Event | None = None
    winner: Card | None = None
    """A card that this exchange gives up, and that must take a trick in the plan."""


@dataclass(frozen=True)
class Reason:
    theme: Theme
    purpose: Message
    aim: Event | None
    """What the right exchange makes sure of, if the purpose promises anything."""
    faults: Mapping[Exchange, Fault]
    marks: tuple[Mark, ...]
    level: int


def visible_reason(offer: Offer) -> Reason | None:
    """The reason that the cards suggest for the right exchange. It is not yet proved."""
    if own := offer.own_cards():
        return _burial(offer, own) or _shape(offer, own)
    if len({one.discard for one in offer.starts}) == 1 and offer.right.call:
        return _stopping_call(offer, offer.right.call) or _running_call(offer, offer.right.call)
    return None


def is_proved(offer: Offer, reason: Reason, solver: Solver) -> bool:
    """Whether each side can force what the reason says, and win the game too."""
    start = offer.starts[offer.right]
    claims = [(start, claim) for claim in _promises(reason, start.target)]
    for exchange, fault in reason.faults.items():
        if fault.loss:
            lost = Claim((), Side.ALLIES, start.target, (fault.loss,))
            claims.append((offer.starts[exchange], lost))
    with suppress(TooHard):
        return all(holds(position, claim, solver, _EFFORT) for position, claim in claims)
    return False


def explanation(offer: Offer, reason: Reason, prover: Prover) -> Explanation | None:
    """The explanation, or None unless the reason is proved and both lines of play show it."""
    start, rival, faults = offer.starts[offer.right], offer.starts[offer.tempting], reason.faults
    if not is_proved(offer, reason, prover.solver):
        return None
    plan = prover.natural_line(start).cards
    won, (_, gain, loss, _) = events_in(start, plan, Side.SOLOIST), faults[offer.tempting]
    winners = (wins(fault.winner) for fault in faults.values() if fault.winner)
    if not won.issuperset(filter(None, [reason.aim, gain, *winners])):
        return None
    refutation = prover.natural_line(rival, like=plan[1:]).cards
    if loss and loss not in events_in(rival, refutation, Side.ALLIES):
        return None
    # A card that is lost must be worth all that he falls short by.
    worth = start.rules.points[loss.takes] if loss and loss.takes else 0
    if worth and not prover.solver.reaches(rival, start.target - worth):
        return None
    text = joined([reason.purpose, *dict.fromkeys(fault.text for fault in faults.values())])
    return Explanation(text, plan, refutation, _promises(reason, start.target), reason.marks)


def explain_choice(puzzle: ExchangePuzzle, choice: Choice, solver: Solver) -> Explanation | None:
    """Explains why one of a puzzle's exchanges fails. None if `choice` is the answer."""
    if choice in puzzle.answers:
        return None
    offer, prover = Offer.of(puzzle), Prover(puzzle.goal, solver)
    points = puzzle.rules.amount(choice.points)
    said = [msg("With best play that choice takes only {points}.", points=points)]
    # A puzzle of an older release may have no reason that can be proved.
    if (reason := visible_reason(offer)) and explanation(offer, reason, prover):
        said.insert(0, reason.faults[choice.exchange].text)
    line = prover.natural_line(puzzle.after(choice), like=puzzle.main_line[1:])
    return Explanation(joined(said), puzzle.main_line, line.cards)


def _promises(reason: Reason, target: int) -> tuple[Claim, ...]:
    gains = dict.fromkeys([reason.aim, *(fault.gain for fault in reason.faults.values())])
    return tuple(Claim((), Side.SOLOIST, target, (event,)) for event in gains if event)


def _burial(offer: Offer, own: Mapping[Exchange, Card]) -> Reason | None:
    """An ace that is no winner goes into the discard, and comes back with the last trick."""
    ace, kept, start = own[offer.right], offer.starts[offer.tempting], offer.starts[offer.right]
    if ace.rank is not Rank.ACE or not kept.rules.discard_counts or _is_winner(kept, ace):
        return None
    above, (top, *_) = suits.above(kept, ace), kept.hand(kept.soloist).of_suit(ace.suit)
    spare = max(suits.spare_guards(offer.starts[one], ace) for one in offer.wrong)
    is_exposed = top is ace and spare < 0
    if top.rank is Rank.TWO:  # The two can drive out the three, so the danger lies elsewhere.
        return None
    values = {"ace": ace, "above": series(above)}
    if is_exposed:
        danger = msg("In your hand {ace} has too few guards against {above}.", **values)
    else:
        danger = msg("In your hand {ace} is no winner, with {above} against you.", **values)
    faults, winners = {}, []
    for exchange in offer.wrong:
        if (card := own[exchange]).rank is not Rank.ACE:
            faults[exchange] = Fault(danger, loss=takes(ace))
        elif _is_winner(start, card):
            faults[exchange] = Fault(_winner(start, card), winner=card)
            winners.append(card)
        else:
            return None
    purpose = msg(
        "Bury {ace}: you can be sure of the last trick, and it brings the discard.", ace=ace
    )
    marks = [Mark(MarkKind.DANGER, tuple(above)), Mark(MarkKind.WINNERS, tuple(winners))]
    level = 1 + (not is_exposed) + (top is not ace) + bool(winners)
    return Reason(Theme.BURY, purpose, LAST_TRICK, faults, tuple(marks[: 1 + bool(winners)]), level)


def _shape(offer: Offer, own: Mapping[Exchange, Card]) -> Reason | None:
    """The answer is a loser, and each of the other cards makes a trick or guards one."""
    spare, kept, start = own[offer.right], offer.starts[offer.tempting], offer.starts[offer.right]
    held = kept.hand(kept.soloist).of_suit(spare.suit)
    length, top = suits.allies_length(kept, spare.suit), suits.stopper(kept, kept.soloist, spare)
    if spare.rank <= Rank.ACE or len(held) > length or not top or _job(kept, spare):
        return None
    jobs = {exchange: job for exchange in offer.wrong if (job := _job(start, own[exchange]))}
    long_suit = start.hand(start.soloist).of_suit(own[offer.tempting].suit)
    if len(jobs) < len(offer.wrong) or len(long_suit) >= _PLAINLY_LONG:
        return None
    _, mark = jobs[offer.tempting]
    if mark.to:
        keep = msg("keep {card} guarded", card=mark.to)
    else:
        keep = msg("keep your {suit} long", suit=own[offer.tempting].suit)
    ally = next(words.seat_name(seat) for seat in Seat if top in kept.hand(seat))
    values = {"card": spare, "ally": ally, "top": top, "keep": keep}
    loser = msg("Discard {card}, a loser, and {keep}.", card=spare, keep=keep)
    guarded = msg("Discard {card}, a loser since {ally} has {top} guarded, and {keep}.", **values)
    purpose = guarded if held[0] is not spare and held[0].rank <= Rank.ACE else loser
    # The answer is harder to see the more it looks worth keeping, and the less its rival does.
    looks_useful = (len(held) >= len(long_suit) - 1) + bool(kept.rules.points[spare])
    level = 1 + looks_useful + 2 * (not _is_winner(start, own[offer.tempting]))
    faults = {exchange: fault for exchange, (fault, _) in jobs.items()}
    return Reason(Theme.SHAPE, purpose, None, faults, tuple(one for _, one in jobs.values()), level)


def _job(start: Position, card: Card) -> tuple[Fault, Mark] | None:
    """What a card does for the soloist, if it is a winner or a guard."""
    if _is_winner(start, card):
        return Fault(_winner(start, card), winner=card), Mark(MarkKind.WINNERS, (card,))
    held = start.hand(start.soloist).of_suit(card.suit)
    honour = next(one for one in held if not _is_winner(start, one))
    is_lowest = card is held[-1] and card is not honour
    if not is_lowest or honour.rank > Rank.ACE or suits.spare_guards(start, honour):
        return None
    above = series(suits.above(start, honour))
    text = msg("{card:cap} guards {honour} against {above}.", card=card, honour=honour, above=above)
    return Fault(text, gain=wins(honour)), Mark(MarkKind.GUARD, (card,), honour)


def _winner(start: Position, card: Card) -> Message:
    """Why a card of the soloist's is a winner."""
    held, suit = start.hand(start.soloist).of_suit(card.suit), card.suit
    length = suits.allies_length(start, suit)
    if _is_winner(start, held[-1]) and held[-1].rank > Rank.KING and 1 < length < len(held):
        return msg(
            "All your {suit} are winners, as neither ally has more than {count}.",
            suit=suit,
            count=length,
        )
    if above := suits.above(start, card):
        made = series(one for one in held if above[-1].beats(one) and _is_winner(start, one))
        return msg("You can drop {above}, which sets up {cards}.", above=series(above), cards=made)
    if card.rank is Rank.ACE and (tops := [one for one in held if one.beats(card)]):
        return msg("Beside {tops}, {card} is a winner.", card=card, tops=series(tops))
    return msg("{card:cap} is a winner.", card=card)


def _stopping_call(offer: Offer, call: Card) -> Reason | None:
    """The called card is the top of a long suit that its holder would otherwise run."""
    rival = offer.starts[offer.tempting]
    holder = next((seat for seat in Seat if call in rival.hand(seat)), rival.soloist)
    runs = {one: suits.top_winners(offer.starts[one], holder, call.suit) for one in offer.wrong}
    length = min(map(len, runs.values()))
    if holder is rival.soloist or length < _LONG_RUN:
        return None
    danger = msg(
        "Otherwise {holder} has {count} tricks ready in {suit}.",
        holder=words.seat_name(holder),
        count=length,
        suit=call.suit,
    )
    faults = {one: Fault(danger, loss=wins(run[length - 1])) for one, run in runs.items()}
    purpose = msg("Call {card} to stop {suit}.", card=call, suit=call.suit)
    run = tuple(
        card for card in runs[offer.tempting] if card in offer.starts[offer.right].hand(holder)
    )
    marks = Mark(MarkKind.STOPPER, (call,)), Mark(MarkKind.DANGER, run)
    level = 1 + (holder is not rival.leader) + (length == _LONG_RUN)
    return Reason(Theme.RIGHT_CALL, purpose, wins(call), faults, marks, level)


def _running_call(offer: Offer, call: Card) -> Reason | None:
    """The called card makes a long suit run, and no other call brings nearly as many tricks."""
    start = offer.starts[offer.right]
    run, held = suits.top_winners(start, start.soloist, call.suit), start.hand(start.soloist)
    tricks = {exchange: len(_all_winners(one)) for exchange, one in offer.starts.items()}
    is_clear = all(tricks[one] + _CLEAR_GAIN <= tricks[offer.right] for one in offer.wrong)
    if len(run) < _LONG_RUN or run != held.of_suit(call.suit) or not is_clear:
        return None
    faults = {one: Fault(_fewer_tricks(one.call, offer.starts[one])) for one in offer.wrong}
    purpose = msg(
        "Call {card}: your {suit} then run, and you have {count} top tricks in all.",
        card=call,
        suit=call.suit,
        count=tricks[offer.right],
    )
    rival = offer.tempting.call
    looks_weaker = bool(rival and len(held.of_suit(rival.suit)) >= len(run) - 1)
    drops = any(suits.above(start, card) for card in run if card.rank <= Rank.KING)
    level = 2 + looks_weaker + drops + (call.rank is not Rank.THREE)
    marks = Mark(MarkKind.KEY, (call,)), Mark(MarkKind.WINNERS, tuple(run.without(call)))
    return Reason(Theme.RIGHT_CALL, purpose, wins(run[-1]), faults, marks, level)


def _fewer_tricks(call: Card | None, start: Position) -> Message:
    count = len(_all_winners(start))
    if call is None:
        return msg("With no call you have only {count}.", count=count)
    held, values = start.hand(start.soloist).of_suit(call.suit), {"card": call, "count": count}
    top = next(filter(None, (suits.stopper(start, start.soloist, card) for card in held)), None)
    # A stopper is the reason only in a suit that is long enough to run.
    if not top or len(held) < _LONG_RUN:
        return msg("With {card} you have only {count}.", **values)
    values |= {"stopper": top, "suit": call.suit}
    return msg("With {card} you have {count}, as {stopper} stops {suit}.", **values)


def _all_winners(start: Position) -> Hand:
    return Hand(card for suit in Suit for card in suits.top_winners(start, start.soloist, suit))


def _is_winner(start: Position, card: Card) -> bool:
    return card in suits.top_winners(start, start.soloist, card.suit)

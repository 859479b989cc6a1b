"""The squeeze: we cash a master, and each discard of one opponent gives something away."""

from calabresella.game import Card, Seat
from calabresella.puzzles.explaining.case import Case, Reason, has_one_suit
from calabresella.puzzles.explanation import Branch, Mark, MarkKind
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.line import Line
from calabresella.text import Message, msg

_MOST_DISCARDS = 3

_Cost = tuple[Message, Event]
"""What a discard gives away that the wrong card does not bring us: its sentence and its event."""


def squeeze(case: Case) -> Reason | None:
    """Return a sentence, a claim and a branch for each discard of a squeezed opponent."""
    right, position = case.right, case.position
    if not case.is_lead or not case.is_master(right):
        return None
    void = [seat for seat in case.opponents if not position.hand(seat).of_suit(right.suit)]
    return case.first_proved(_squeeze_of(case, seat) for seat in void)


def _squeeze_of(case: Case, victim: Seat) -> Reason | None:
    right, discards = case.right, _discards(case, victim)
    if len({card.suit for card in discards}) < 2 or len(discards) > _MOST_DISCARDS:
        return None
    before = case.plan.cards[: 1 if victim is case.seat.after(1) else 2]
    starts = [before]
    if before[1:] and not case.is_ours(before[1]):
        # An opponent who plays before the victim may play any card, so each needs its own claim.
        starts = [(right, group[-1]) for group in case.position.play(right).interchangeable()]
    sentences = [msg("Cash {card}, and {who} is squeezed.", card=right, who=case.name(victim))]
    claims, branches, gains = list[Claim](), list[Branch](), list[Event]()
    for card in discards:
        line = case.prover.natural_line(case.position, *before, card)
        cost = (
            _unguards(case, line, card)
            or _gives_up(case, line, card)
            or _is_thrown_in(case, line, card)
        )
        if not cost:
            return None
        sentence, gain = cost
        sentences.append(sentence)
        gains += [gain] * (gain not in gains)
        claims += [Claim((*start, card), case.us, case.target, (gain,)) for start in starts]
        branches.append(Branch(msg("He throws {card}", card=card), line.cards))
    if len(gains) < 2:
        return None
    marks = [Mark(MarkKind.KEY, (right,)), Mark(MarkKind.TARGET, tuple(discards))]
    return Reason(Theme.SQUEEZE, sentences, [*claims, case.promise(*gains)], marks, branches)


def _discards(case: Case, victim: Seat) -> list[Card]:
    """The discards worth a thought: each suit's lowest, and a master that alone beats our best."""
    hand = case.position.hand(victim)
    lowest = {card.suit: card for card in hand}.values()

    def is_only_stopper(card: Card) -> bool:
        ours = case.hand.of_suit(card.suit)
        return case.is_master(card) and bool(ours) and case.theirs_above(ours[0]) == (card,)

    cards = (group[-1] for group in case.position.interchangeable(hand))
    return [card for card in cards if card in lowest or is_only_stopper(card)]


def _unguards(case: Case, line: Line, card: Card) -> _Cost | None:
    top = case.position.hand(case.holder(card)).of_suit(card.suit)[0]
    ours = line.taker(top)
    is_dropped = top is not card and ours.beats(top) and case.is_ours(ours) and line.is_led(ours)
    if not is_dropped or case.refutation.scorer(top) is case.us:
        return None
    values = {"card": card, "held": case.held(ours), "top": top}
    return msg("If he throws {card}, {held} drops his {top}.", **values), takes(top)


def _gives_up(case: Case, line: Line, card: Card) -> _Cost | None:
    for winner in line.winners_of(case.us, card.suit):
        if card.beats(winner) and winner not in case.refutation.winners:
            values = {"card": card, "held": case.held(winner)}
            return msg("If he throws {card}, {held} wins a trick.", **values), wins(winner)
    return None


def _is_thrown_in(case: Case, line: Line, card: Card) -> _Cost | None:
    """The discard was his exit, so we give him the next trick and he must lead to us."""
    if len(line.tricks) < 3:
        return None
    lost, won = line.tricks[1:3]
    if (lost.leader, lost.winner, won.winner) != (case.seat, case.holder(card), case.seat):
        return None
    if not has_one_suit(line.before(won.cards[0])):
        return None
    ours, refutation = line.winners[2], case.refutation
    values = {"card": card, "exit": lost.cards[0]}
    if ours is line.winners[-1] and refutation.last_side is case.them:
        said = msg(
            "If he throws {card}, put him in with {exit}: he must lead to {held} for the last "
            "trick.",
            held=case.held(ours),
            **values,
        )
        return said, LAST_TRICK
    said = msg(
        "If he throws {card}, put him in with {exit}: he must lead {suit} to you.",
        suit=ours.suit,
        **values,
    )
    gained = [one for one in line.winners_of(case.us, ours.suit) if one not in refutation.winners]
    return (said, wins(gained[0])) if gained else None

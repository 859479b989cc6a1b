"""The ideas that plan for a later gain: the throw-in, setting up a suit, and the squeeze."""

from dataclasses import replace

from calabresella.game import Card, Rank, Seat
from calabresella.puzzles.explaining.case import Case, Reason, cashed_after, has_one_suit
from calabresella.puzzles.explanation import Branch, Mark, MarkKind
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.prover import Line
from calabresella.text import Message, msg, series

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


def throw_in(case: Case) -> Reason | None:
    """We give an opponent the lead, so that he has to open a suit for us."""
    if not (found := _endplay(case)):
        return None
    (exit_card, lead), plan = found, case.plan
    his = case.position.hand(case.holder(lead)).of_suit(lead.suit)
    ours = [card for card in plan.winners[plan.number(lead) :] if card.suit is lead.suit]
    promoted = [
        card for card in case.only_in_plan(ours) if case.is_ours(card) and his[0].beats(card)
    ]
    opening = _exiting(case, exit_card, case.name(case.holder(lead)))
    if not promoted or not opening or not (objection := _no_throw_in(case, exit_card, promoted[0])):
        return None
    card = promoted[0]
    high = [one for one in his if one.beats(card)][-1]
    ending = msg(
        "Once he has only {suit}, he must lead away from {high}, and {held} wins a trick.",
        suit=lead.suit,
        high=high,
        held=case.held(card),
    )
    marks = [
        Mark(MarkKind.EXIT, (exit_card,)),
        Mark(MarkKind.WINNERS, tuple(filter(case.is_ours, ours))),
        Mark(MarkKind.TARGET, (high,)),
    ]
    claims = [case.promise(wins(card)), *objection.claims]
    sentences = [opening, ending, *objection.sentences]
    return Reason(Theme.THROW_IN, sentences, claims, marks, stranded=objection.stranded)


def _endplay(case: Case) -> tuple[Card, Card] | None:
    """Our card that gives an opponent the lead, and the forced lead that then costs him."""
    plan, given = case.plan, None
    for number, trick in enumerate(plan.tricks[:-1]):
        is_won, lead = case.is_ours(plan.winners[number]), trick.cards[0]
        if not is_won and (case.is_ours(lead) or not number):
            given = next(card for card in trick.cards if case.holder(card) is case.seat)
        elif is_won and given and case.holder(plan.taker(given)) is trick.leader:
            now = plan.before(lead)
            if has_one_suit(now) and case.is_spoiled(replace(now, leader=trick.winner)):
                return given, lead
    return None


def _exiting(case: Case, exit_card: Card, who: Message) -> Message | None:
    """The first sentence of a throw-in. None if the choice of card has nothing to do with it."""
    values = {"card": case.right, "exit": exit_card, "who": who}
    if exit_card is case.right and case.is_lead:
        return msg("Exit with {card}, to put {who} on lead.", **values)
    if exit_card is case.right and case.refutation.winners[0] is case.wrong:
        return msg("Duck with {card}, to leave {who} on lead.", **values)
    if exit_card is not case.wrong or case.is_lead:
        return None
    if case.is_discard:
        return msg("Throw {card}, and keep {exit} to put {who} on lead later.", **values)
    return msg("Play {card}, and keep {exit} to put {who} on lead later.", **values)


def _no_throw_in(case: Case, exit_card: Card, promoted: Card) -> Reason | None:
    """What is wrong with the wrong card, where the first sentence has not said so."""
    wrong, winner = case.wrong, case.plan.winners[0]
    if exit_card is wrong:
        return Reason(None, [])
    if case.is_lead and wrong.suit is promoted.suit:
        said = msg("Open the suit yourself, and {card} wins nothing.", card=promoted)
        return Reason(None, [said], stranded=promoted)
    if case.is_lead and winner in case.refutation.tricks[0].cards:
        said = msg("After {wrong} he sheds {card}, and avoids the lead.", wrong=wrong, card=winner)
        return Reason(None, [said])
    if case.is_lead and case.plan.is_thrown(wrong) and case.refutation.is_thrown(promoted):
        said = msg("Keep {wrong} to throw later, or {card} must go.", wrong=wrong, card=promoted)
        return Reason(None, [said], stranded=promoted)
    return None


def set_up(case: Case) -> Reason | None:
    """We lose a trick in a suit while we still have the entry to the rest of it."""
    right, wrong, plan = case.right, case.wrong, case.plan
    if not case.is_lead or right.suit is wrong.suit or case.is_ours(plan.winners[0]):
        return None
    high, rest = plan.winners[0], case.hand.of_suit(right.suit).without(right)
    made = [card for card in case.only_in_plan(rest) if high.beats(card)]
    if not made or not set(case.theirs_above(made[0])) <= set(plan.tricks[0].cards):
        return None
    is_entry = case.is_master(wrong) and wrong in plan.winners and not plan.is_led(wrong)
    if not is_entry or made[0] not in cashed_after(plan, plan.number(wrong)):
        return None
    values = {"card": right, "held": case.held(high), "cards": series(made)}
    sentences = [
        msg("Lead {card}, to drive out {held} and set up {cards}.", **values),
        msg("Do it while {entry} is still your way back in.", entry=wrong),
        msg("Cash {entry} first, and {card} never wins.", entry=wrong, card=made[0]),
    ]
    marks = [
        Mark(MarkKind.KEY, (right,), high),
        Mark(MarkKind.WINNERS, tuple(made)),
        Mark(MarkKind.ENTRY, (wrong,)),
    ]
    theme = Theme.LONG_SUIT if rest[1:] or made[0].rank >= Rank.SEVEN else Theme.EXIT
    return Reason(theme, sentences, [case.promise(wins(made[0]))], marks, stranded=made[0])

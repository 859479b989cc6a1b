"""The ideas that lose a trick for a later gain: the throw-in, and setting up a suit."""

from dataclasses import replace

from calabresella.game import Card, Rank
from calabresella.puzzles.explaining.case import Case, Reason, cashed_after, has_one_suit
from calabresella.puzzles.explanation import Mark, MarkKind
from calabresella.puzzles.facts import wins
from calabresella.puzzles.model import Theme
from calabresella.text import Message, msg, series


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

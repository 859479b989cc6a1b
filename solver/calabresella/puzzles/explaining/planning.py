"""The ideas that look several tricks ahead: a squeeze, a throw-in and setting up a suit."""

from dataclasses import replace
from itertools import pairwise

from calabresella.game import Card, Hand, Position, Rank, Seat
from calabresella.puzzles.explaining.case import Case, Reason, cashed_after
from calabresella.puzzles.explanation import Branch, Mark, MarkKind
from calabresella.puzzles.facts import LAST_TRICK, Claim, Event, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.line import Line
from calabresella.puzzles.proving.natural_play import natural_line
from calabresella.text import Message, msg, series

_MOST_DISCARDS = 3


def squeeze(case: Case) -> Reason | None:
    """We cash a master, and each discard of one opponent gives something away."""
    right, position = case.right, case.position
    if not case.is_lead or not case.is_master(right):
        return None
    victims = (seat for seat in Seat if position.side(seat) is case.them)
    void = [seat for seat in victims if not position.hand(seat).of_suit(right.suit)]
    return case.first_proved(_squeeze_of(case, seat) for seat in void)


def _squeeze_of(case: Case, victim: Seat) -> Reason | None:
    right, hand = case.right, case.position.hand(victim)
    groups = case.position.interchangeable(hand)
    # Nobody throws a card from above a smaller one of its suit, unless it is a master.
    lowest = {card.suit: card for card in hand}.values()
    options = [g[-1] for g in groups if g[-1] in lowest or _frees_winner(case, g[-1])]
    if len(lowest) < 2 or len(options) > _MOST_DISCARDS:
        return None
    before = case.plan.cards[: 1 if victim is case.seat.after(1) else 2]
    # An opponent who plays before the victim may play any card, so each needs its own claim.
    starts = [before]
    if before[1:] and not case.is_ours(before[1]):
        starts = [(right, g[-1]) for g in case.position.play(right).interchangeable()]
    opening = msg("Cash {card}, to squeeze {who}.", card=right, who=case.name(victim))
    sentences, claims, branches, gains = [opening], list[Claim](), [], list[Event]()
    for card in options:
        line = natural_line(case.prover, case.position, *before, card)
        if not (found := _cost_of_discard(case, line, card)):
            return None
        sentences.append(found[0])
        gains.append(found[1])
        claims += [replace_after(case.promise(found[1]), (*start, card)) for start in starts]
        branches.append(Branch(msg("He throws {card}", card=card), line.cards))
    if len(set(gains)) < 2:
        return None
    claims.append(case.promise(*dict.fromkeys(gains)))
    marks = [Mark(MarkKind.KEY, (right,)), Mark(MarkKind.TARGET, tuple(options))]
    return Reason(Theme.SQUEEZE, sentences, claims, marks, branches)


def replace_after(claim: Claim, after: tuple[Card, ...]) -> Claim:
    return Claim(after, claim.side, claim.target, claim.any_of)


def _frees_winner(case: Case, card: Card) -> bool:
    """Whether `card` is a master, and we hold the next best of its suit and nothing above it."""
    ours = case.hand.of_suit(card.suit)
    return case.is_master(card) and bool(ours) and case.theirs_above(ours[0]) == (card,)


def _cost_of_discard(case: Case, line: Line, card: Card) -> tuple[Message, Event] | None:
    """What a discard gives away that the wrong card does not bring us."""
    refutation, held = case.refutation, case.position.hand(case.holder(card)).of_suit(card.suit)
    top, values = held[0], {"card": card}
    if top is not card and line.taker(top).beats(top) and case.is_ours(line.taker(top)):
        if line.is_led(line.taker(top)) and refutation.scorer(top) is case.them:
            said = msg(
                "If he throws {card}, {held} drops his {top}.",
                held=case.held(line.taker(top)),
                top=top,
                **values,
            )
            return said, takes(top)
    for winner in line.winners_of(case.us, card.suit):
        if card.beats(winner) and winner not in refutation.winners:
            return msg(
                "If he throws {card}, {held} wins a trick.", held=case.held(winner), **values
            ), wins(winner)
    if card.rank is Rank.ACE and refutation.scorer(card) is case.them:
        return msg("If he throws {card}, its points are yours.", **values), takes(card)
    for lost, won in pairwise(line.tricks[1:3]):
        if (
            lost.leader is case.seat
            and lost.winner is case.holder(card)
            and won.winner is case.seat
        ):
            winner, after = line.taker(won.cards[0]), line.before(won.cards[0])
            if not _has_one_suit(after):
                return None
            if won is line.tricks[-1] and refutation.last_side is case.them:
                return msg(
                    "If he throws {card}, put him in with {exit}: he must lead to {held} for the last trick.",
                    exit=lost.cards[0],
                    held=case.held(winner),
                    **values,
                ), LAST_TRICK
            gained = [
                one
                for one in line.winners_of(case.us, winner.suit)
                if one not in refutation.winners
            ]
            if gained:
                return msg(
                    "If he throws {card}, put him in with {exit}: he must lead {suit} to you.",
                    exit=lost.cards[0],
                    suit=winner.suit,
                    **values,
                ), wins(gained[0])
    return None


def _has_one_suit(position: Position) -> bool:
    return len({card.suit for card in position.legal_cards}) == 1


def throw_in(case: Case) -> Reason | None:
    """We give an opponent the lead, so that he has to open a suit for us."""
    right, wrong, plan = case.right, case.wrong, case.plan
    if not (found := _endplay(case)):
        return None
    exit_card, lead = found
    victim, suit = case.holder(lead), lead.suit
    his = case.position.hand(victim).of_suit(suit)
    ours = [
        card for card in plan.winners_of(case.us, suit) if plan.number(card) >= plan.number(lead)
    ]
    promoted = [card for card in case.only_in_plan(ours) if his[0].beats(card)]
    if not promoted:
        return None
    values = {"card": right, "who": case.name(victim), "exit": exit_card}
    if exit_card is right and case.is_lead:
        opening = msg("Exit with {card}, to put {who} on lead.", **values)
    elif exit_card is right and case.refutation.winners[0] is wrong:
        opening = msg("Duck with {card}, to leave {who} on lead.", **values)
    elif exit_card is wrong and case.is_discard:
        opening = msg("Throw {card}, and keep {exit} to put {who} on lead later.", **values)
    elif exit_card is wrong and not case.is_lead:
        opening = msg("Play {card}, and keep {exit} to put {who} on lead later.", **values)
    else:
        return None
    high = [card for card in his if card.beats(promoted[0])][-1]
    ending = msg(
        "In the end he must lead {suit}, away from {high}, and {held} wins a trick.",
        suit=suit,
        high=high,
        held=case.held(promoted[0]),
    )
    never = None
    sentences, claims = [opening, ending], [case.promise(wins(promoted[0]))]
    if wrong.suit is suit and case.is_lead:
        sentences.append(msg("Open the suit yourself, and {card} wins nothing.", card=promoted[0]))
        never = promoted[0]
    elif exit_card is right and plan.winners[0] in case.refutation.tricks[0].cards and case.is_lead:
        sentences.append(
            msg(
                "After {wrong} he is rid of {card}, the card that puts him in.",
                wrong=wrong,
                card=plan.winners[0],
            )
        )
    elif exit_card is not wrong:
        if not (loss := case.first_proved(case.losses())):
            return None
        sentences, claims = [*sentences, *loss.sentences], [*claims, *loss.claims]
    marks = [
        Mark(MarkKind.EXIT, (exit_card,)),
        Mark(MarkKind.WINNERS, tuple(ours)),
        Mark(MarkKind.TARGET, (high,)),
    ]
    return Reason(Theme.THROW_IN, sentences, claims, marks, stranded=never)


def _endplay(case: Case) -> tuple[Card, Card] | None:
    """Our card that gives up the lead, and the opponent's forced lead that then costs him."""
    plan, given = case.plan, None
    for number, trick in enumerate(plan.tricks[:-1]):
        is_won, lead = case.is_ours(plan.winners[number]), trick.cards[0]
        mine = next(card for card in trick.cards if case.holder(card) is case.seat)
        if not is_won and (case.is_ours(lead) or not number):
            given = mine
        elif is_won and given and not case.is_ours(lead):
            now = plan.before(lead)
            leader = trick.winner
            if _has_one_suit(now) and case.is_spoiled(replace(now, leader=leader)):
                return given, lead
    return None


def set_up(case: Case) -> Reason | None:
    """We lose a trick in a suit now, to make winners of the rest of it."""
    right, wrong, plan = case.right, case.wrong, case.plan
    if not case.is_lead or right.suit is wrong.suit or case.is_ours(plan.winners[0]):
        return None
    high, rest = plan.winners[0], case.hand.of_suit(right.suit).without(right)
    made = [card for card in case.only_in_plan(rest) if high.beats(card)]
    if not made or not set(case.theirs_above(made[0])) <= set(plan.tricks[0].cards):
        return None
    if wrong not in plan.winners or plan.is_led(wrong) or not case.is_master(wrong):
        return None
    if made[0] not in cashed_after(plan, plan.number(wrong)):
        return None
    values = {
        "card": right,
        "held": case.held(high),
        "cards": series(made),
        "entry": wrong,
        "first": made[0],
    }
    sentences = [
        msg("Lead {card}, to drive out {held} and set up {cards}.", **values),
        msg(
            "Do it while {entry} is still your way back in. Cash that first, and {first} never wins.",
            **values,
        ),
    ]
    marks = [
        Mark(MarkKind.KEY, (right,), high),
        Mark(MarkKind.WINNERS, tuple(made)),
        Mark(MarkKind.ENTRY, (wrong,)),
    ]
    theme = Theme.LONG_SUIT if rest[1:] or made[0].rank >= Rank.SEVEN else Theme.EXIT
    return Reason(theme, sentences, [case.promise(wins(made[0]))], marks, stranded=made[0])


def drop_ace(case: Case) -> Reason | None:
    """We play a three or a two on the very trick in which their ace must fall."""
    right, ace = case.right, Card.of(case.right.suit, Rank.ACE)
    if not right.beats(ace) or ace not in case.aces_gained or case.is_ours(ace):
        return None
    if case.plan.taker(ace) is not right or case.plan.number(ace):
        return None
    if ace in case.position.trick:
        opening = msg("Take {held} with {card}.", held=case.held(ace), card=right)
    elif case.position.hand(case.holder(ace)).of_suit(ace.suit) == Hand([ace]):
        opening = msg(
            "Play {card} now: {held} is bare, and falls under it.", held=case.held(ace), card=right
        )
    else:
        return None
    escapes = msg("After {wrong}, the ace escapes.", wrong=case.wrong)
    marks = [Mark(MarkKind.KEY, (right,), ace), Mark(MarkKind.TARGET, (ace,))]
    claims = [case.threat(takes(ace)), case.promise(takes(ace))]
    return Reason(Theme.ACE_CAPTURE, [opening, escapes], claims, marks)

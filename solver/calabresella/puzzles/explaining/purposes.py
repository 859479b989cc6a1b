"""What the right card is for: its purpose in this trick, and the aims of the whole plan."""

from collections.abc import Iterator
from itertools import takewhile

from calabresella.analysis.policies import is_master, is_safe
from calabresella.game import Card, Position, Rank, winning_card
from calabresella.puzzles.explaining.comparison import Case, Reason
from calabresella.puzzles.facts import Fact, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.proving.line import cards_of
from calabresella.puzzles.sentences import About


def purpose(case: Case) -> Reason:
    if not case.proof.is_lead:
        reason = _of_giving(case) or (_of_discard if case.proof.is_discard else _of_following)(case)
    elif case.is_ours(case.main.winners[0]):
        reason = _of_winning_lead(case)
    else:
        reason = _of_losing_lead(case)
    return reason or case.reason(About.PLAY, case.right)


def aims(case: Case) -> Iterator[Fact]:
    """What the plan aims at after this trick: a throw-in, a squeeze, an entry or a smear."""
    main = case.main
    if (lead := case.themes.get(Theme.THROW_IN)) and not case.is_ours(lead):
        victim, best = main.seat(lead), main.taker(lead)
        held = main.before(lead).hand(victim).of_suit(lead.suit)
        if held[0] is not lead and (main.taker(held[0]).beats(held[0]) and case.won.gains(held[0])):
            yield case.reason(About.THROW_IN_AWAY, lead, held[0]).fact
        else:
            yield Fact(About.THROW_IN_TO, lead, victim, best, main.seat(best))
    elif discard := case.squeezed:
        costs = tuple(_costs(main.before(discard), discard))
        yield Fact(About.SQUEEZE, main.taker(discard), holder=main.seat(discard), parts=costs)
    back = next(filter(case.is_ours, main.winners), None)
    is_held_back = back and back.suit is case.wrong.suit is not case.right.suit
    if back and is_held_back and case.proof.is_lead and not main.is_led(back) and _setting_up(case):
        yield Fact(About.WAY_BACK, back, other=case.right)
    smeared = [
        card
        for card in case.won.cards
        if card in case.hand and card is not case.right and main.is_thrown(card)
        if main.taker(card) in case.won.winners
    ]
    if 2 * case.points.of(smeared) > case.won.difference:
        yield Fact(About.ROOM_TO_SMEAR, cards=tuple(smeared))


def _costs(position: Position, discard: Card) -> Iterator[Fact]:
    """For each suit of a squeezed player, what he would give up by throwing from it."""
    hand, side = position.legal_cards, position.side(position.seat_in_turn)
    ours = cards_of(position, side.other)
    for suit in dict.fromkeys(card.suit for card in hand):
        held = hand.of_suit(suit)
        higher = sum(card.beats(held[0]) for card in ours)
        if all(is_master(position, card) for card in held):
            yield Fact(About.A_WINNER, discard if discard in held else held[-1])
        elif len(held) == 1:
            yield Fact(About.A_LAST_CARD, held[0])
        elif len(held) == higher + 1:
            yield Fact(About.A_GUARD, held[0])
        else:
            yield Fact(About.A_SMALL_CARD, held[-1])


def _of_winning_lead(case: Case) -> Reason | None:
    right, main = case.right, case.main
    best, thrown_in = main.winners[0], case.proof.throw_in
    if higher := case.themes.get(Theme.FINESSE):
        held = case.position.hand(main.seat(best)).of_suit(best.suit)
        return case.reason(
            About.LEAD_THROUGH, case.right, higher, *(card for card in held if card <= best)
        )
    if best is not right:
        return _reaching_partner(case)
    is_sure = is_safe(case.position, right)
    for card in main.tricks[0].cards[1:]:
        if case.is_ours(card) or case.position.hand(main.seat(card)).of_suit(right.suit) != (card,):
            continue
        about = About.DROP if is_sure else About.DRAW
        if case.won.gains(card) and case.points[card] > 1:
            return case.reason(about, right, card, ours=[takes(card)])
        is_exit = thrown_in and main.seat(card) is thrown_in.victim and case.refutation.is_led(card)
        if is_sure and is_exit:
            return case.reason(About.STRIP, case.right, card)
        if card in case.lost.winners:
            return case.reason(about, case.right, card)
    if not is_sure:
        return _setting_up(case)
    is_stranded = right in case.won.winners and Theme.SQUEEZE not in case.themes
    return case.reason(About.CASH_NOW if is_stranded else About.CASH, right)


def _reaching_partner(case: Case) -> Reason:
    main, best = case.main, case.main.winners[0]
    run = case.run_after(best)
    his = list(takewhile(lambda card: main.seat(card) is case.partner, run))
    if waiting := [card for card in his if card in case.won.winners]:
        return case.reason(
            About.PARTNER_CASHES, case.right, best, *waiting, ours=[wins(waiting[0])]
        )
    for card in run[len(his) :][:1]:
        catches = any(card.beats(one) and case.won.gains(one) for one in main.trick(card).cards)
        if catches or (card in case.won.winners and not is_master(main.before(card), card)):
            return case.reason(About.PARTNER_LEADS, case.right, best, card)
    return case.reason(About.REACH_PARTNER, case.right, best)


def _of_losing_lead(case: Case) -> Reason | None:
    main, refutation, thrown_in = case.main, case.refutation, case.proof.throw_in
    if Theme.THROW_IN in case.themes and thrown_in and not thrown_in.entered:
        return case.reason(About.EXIT, case.right)
    if reason := _setting_up(case):
        return reason
    best, back = main.winners[0], next(filter(case.is_ours, main.winners), None)
    is_last = refutation.winners[-1] is best and case.won.has_last_trick
    later = refutation.winners[refutation.number(best) + 1 :]
    is_entry = best in refutation.winners[1:] and any(card in case.lost.winners for card in later)
    if (is_last or is_entry) and refutation.trick(best).cards[0] is not case.right:
        return case.reason(About.KNOCK_OUT, case.right, best)
    masters = [one for one in case.hand.of_suit(case.wrong.suit) if is_master(case.position, one)]
    if back and masters == [back]:
        return case.reason(About.LOSE_WITH_STOPPER, case.right, back)
    return case.reason(About.LOSE_NOW, case.right)


def _setting_up(case: Case) -> Reason | None:
    """The purpose of a lead that sets up lower cards of its suit, which then win tricks."""
    right, main, best = case.right, case.main, case.main.winners[0]
    later = [card for card in main.winners_of(case.us, right.suit) if card is not best]
    later = [card for card in later if not is_master(case.position, card)]
    if not any(card in case.won.winners for card in later):
        return None
    events = tuple(wins(card) for card in later if card in case.won.winners)[:1]
    if not case.is_ours(best) and best.beats(later[0]) and best not in case.position.trick:
        return case.reason(About.DRIVE_OUT, right, best, *later, ours=events)
    return case.reason(About.SET_UP, right, None, *later, ours=events)


def _of_giving(case: Case) -> Reason | None:
    """The purpose of a high card that is given up for the partner: an unblock or a smear."""
    right, best = case.right, case.main.winners[0]
    if freed := case.themes.get(Theme.UNBLOCK):
        return case.reason(About.UNBLOCK, case.right, freed)
    is_for_lead = Theme.ENTRY in case.themes and Theme.SMEAR not in case.themes
    is_richer = case.points[right] > case.points[case.wrong] and not is_for_lead
    if is_richer and best is not right and case.is_ours(best) and case.won.gains(right):
        if best not in case.position.trick:
            return case.reason(About.SMEAR_AHEAD, case.right, best)
        return case.reason(About.SMEAR, case.right) if is_safe(case.position, best) else None
    return None


def _of_discard(case: Case) -> Reason | None:
    right = case.right
    if right.rank is Rank.ACE and case.main.scorer(right) is case.them:
        return case.reason(About.SACRIFICE, case.right)
    if right.rank < Rank.ACE:
        ace = Card.of(right.suit, Rank.ACE)
        between = any(right.beats(one) and one.beats(ace) for one in case.their_cards)
        if ace in case.hand and not between and case.points[ace] > case.points[right]:
            return case.reason(About.KEEP_ACE, case.right, ace)
        others = case.our_cards.plus(*case.their_cards).without(*case.hand)
        if not others.of_suit(right.suit):
            return case.reason(About.SPARE_DEAD, case.right)
        if (top := case.hand.of_suit(right.suit)[0]) is not right:
            return case.reason(About.SPARE_BEHIND, case.right, top)
        return case.reason(About.SPARE_HIGH, case.right)
    return case.reason(About.SPARE, case.right)


def _of_following(case: Case) -> Reason | None:
    right, wrong, main, position = case.right, case.wrong, case.main, case.position
    best, so_far = main.winners[0], winning_card(position.trick)
    if best is right:
        return _of_winning(case)
    if case.is_ours(best):
        if wrong.beats(right):
            return case.reason(About.LEAVE_TO_PARTNER, right, best)
        return case.reason(About.GET_RID, right)
    if wrong.beats(right):
        could_win = wrong.beats(so_far) and is_safe(position, wrong)
        return case.reason(About.DUCK, right) if could_win else None
    if right.beats(so_far) and best is not case.refutation.winners[0]:
        return _forcing(case, best)
    return case.reason(About.SACRIFICE if right.rank is Rank.ACE else About.GET_RID, right)


def _of_winning(case: Case) -> Reason | None:
    right, wrong, position = case.right, case.wrong, case.position
    so_far = winning_card(position.trick)
    if not is_safe(position, right):
        return _forcing(case, _over(case)) if right.beats(wrong) else None
    if higher := case.themes.get(Theme.FINESSE):
        held = position.hand(case.main.seat(higher))
        return case.reason(
            About.FINESSE, case.right, higher, *(card for card in held if card.beats(right))
        )
    is_the_gain = case.won.explains_half(case.points[right]) or Theme.BANK in case.themes
    if case.won.gains(right) and case.points[right] > case.points[wrong] and is_the_gain:
        return case.reason(About.BANK, case.right)
    if case.is_ours(so_far) and case.refutation.winners[0] is so_far:
        return case.reason(About.OVERTAKE, case.right)
    if wrong.beats(right):
        return case.reason(About.TAKE_CHEAPLY, case.right)
    if case.proof.could_win:
        return case.reason(About.TAKE_HIGH, case.right)
    if waiting := [card for card in case.run_after(right) if card in case.won.winners]:
        return case.reason(About.TAKE_TO_CASH, right, None, *waiting, ours=[wins(waiting[0])])
    return case.reason(About.TAKE, case.right)


def _forcing(case: Case, drawn: Card) -> Reason:
    """The purpose of a high card that forces out the higher card `drawn`, promoting ours."""
    promoted = [card for card in case.won.winners if drawn.beats(card) and card is not case.right]
    about = About.PROMOTE if promoted else About.FORCE
    return case.reason(about, case.right, drawn, *promoted, ours=map(wins, promoted[:1]))


def _over(case: Case) -> Card:
    """The lowest card with which the last player to the trick could beat the right card."""
    return max(card for card in case.position.hand(case.seat.after()) if card.beats(case.right))

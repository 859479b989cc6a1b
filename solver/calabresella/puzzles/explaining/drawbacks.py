"""What is wrong with the tempting card.

Each function recognises one kind of mistake in the two lines of play, or returns None.
"""

from collections.abc import Iterator
from itertools import takewhile

from calabresella.analysis.policies import is_master
from calabresella.game import Card, Position, Rank, Seat
from calabresella.puzzles.explaining.comparison import Case, Reason
from calabresella.puzzles.explaining.counting import cashable
from calabresella.puzzles.facts import LAST_TRICK, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.puzzles.sentences import About


def drawbacks(case: Case) -> Iterator[Reason]:
    """The drawbacks that explain at least half of the points lost, the most specific first."""
    found = (reason for finder in _FINDERS if (reason := finder(case)))
    return (reason for reason in found if case.won.explains_half(case.stake(reason)))


def is_exposed(position: Position, card: Card) -> bool:
    """Whether the opponents can catch a card even if its holder plays his others first."""
    seat = next(seat for seat in Seat if card in position.hand(seat))
    theirs = (one for one in Seat if position.side(one) is not position.side(seat))
    suits = [position.hand(one).of_suit(card.suit) for one in theirs]
    rounds = len(position.hand(seat).of_suit(card.suit))
    higher = sum(one.beats(card) for held in suits for one in held)
    return higher >= rounds or any(len(held) >= rounds and held[0].beats(card) for held in suits)


def _right_card_is_lost(case: Case) -> Reason | None:
    """The right card scores if it is played now, and is caught or thrown away if it is kept."""
    right, refutation = case.right, case.refutation
    is_richer = case.points[right] > case.points[case.wrong]
    if not case.won.gains(right) or not (is_richer or case.proof.is_lead):
        return None
    if case.points[right] == 1 and not {Theme.BANK, Theme.SMEAR} & set(case.themes):
        return None
    gives_trick = refutation.taker(right) in case.lost.winners
    if not case.won.explains_half(case.points[right]) and not gives_trick:
        return None
    higher = [card for card in case.their_cards if card.beats(right)]
    if higher := [card for card in higher if refutation.number(card)]:
        about = About.CROWDED_OUT if refutation.is_thrown(right) else About.EXPOSED
        if about is About.EXPOSED and not is_exposed(refutation.after_trick(0), right):
            return None
        return case.reason(about, right, None, *higher, theirs=[takes(right)])
    return case.reason(About.STRANDED, right, theirs=[takes(right)])


def _blocks(case: Case) -> Reason | None:
    """Keeping the right card blocks the suit, so a lower card of the partner's cannot win."""
    freed = case.themes.get(Theme.UNBLOCK)
    failing = (group[0] for group in case.proof.prover.wrong_groups(case.position))
    # If another card would unblock as well and yet fails, the block is not the whole reason.
    if freed and not any(card.beats(freed) for card in failing):
        return case.reason(
            About.BLOCKS, case.right, freed, ours=[wins(freed)], theirs=[wins(case.right)]
        )
    return None


def _lets_unblock(case: Case) -> Reason | None:
    """Cashing the tempting card lets an opponent throw the card that would put him on lead."""
    thrown_in, refutation = case.proof.throw_in, case.refutation
    if not thrown_in or not case.proof.is_lead or not case.proof.could_win:
        return None
    card = case.main.winners[thrown_in.entered]
    if refutation.number(card) == 0 and refutation.is_thrown(card):
        return case.reason(About.LETS_UNBLOCK, case.wrong, card)
    return None


def _frees(case: Case) -> Reason | None:
    """The tempting card is needed to beat an opponent's card, which wins once it has gone."""
    wrong, main, refutation = case.wrong, case.main, case.refutation
    freed = [
        card
        for card in refutation.winners[1:]
        if wrong.beats(card) and not case.is_ours(card) and card not in main.winners
    ]
    kept = case.equal_card(wrong)
    is_costly = case.lost.extra_tricks(wrong.suit) > 0 or any(map(case.won.gains, freed))
    if not freed or kept not in main.winners[1:] or not is_costly:
        return None
    card = min(freed, key=lambda card: (card.rank is not Rank.ACE, card.rank))
    is_ace = card.rank is Rank.ACE and case.won.gains(card)
    is_only = [one for one in case.our_cards if one.beats(card)] == [wrong]
    if is_ace and main.taker(card).beats(card):
        is_top = not any(one.beats(card) for one in case.their_cards)
        about = About.ONLY_STOPPER if is_only else About.SPENDS_TOP_CARD
        if is_only and is_top and not case.proof.is_discard:
            about = About.SITS_OVER_ACE
        return case.reason(about, wrong, card, ours=[takes(card)], theirs=[takes(card)])
    if is_only:
        top = min(one for one in refutation.winners_of(case.them) if wrong.beats(one))
        return case.reason(About.ONLY_STOPPER, wrong, top, theirs=[wins(card)])
    if case.proof.could_win and not any(one.beats(card) for one in case.hand.without(wrong)):
        return case.reason(About.SPENDS_TOP_CARD, wrong, card, theirs=[wins(card)])
    return None


def _unguards(case: Case) -> Reason | None:
    """Playing the tempting card leaves a high card of ours unguarded, and it is caught."""
    wrong, refutation = case.wrong, case.refutation
    if wrong.suit is case.right.suit:
        return None
    for seat in (case.seat, *[case.partner] * case.proof.is_lead):
        held = case.position.hand(seat).of_suit(wrong.suit) if seat else ()
        for place, card in enumerate(held):
            higher = [one for one in case.their_cards if one.beats(card)]
            higher = [one for one in higher if refutation.number(one)]
            is_bare = len(held) - place - 1 <= len(higher) and refutation.number(card) > 0
            matters = card in case.won.winners or (case.won.gains(card) and case.points[card] > 1)
            if higher and is_bare and matters and refutation.taker(card) in higher:
                if seat is case.seat and not card.beats(wrong):
                    continue
                about = About.GUARD if seat is case.seat else About.DRAWS_GUARD
                ours = takes(card) if card.rank is Rank.ACE else wins(card)
                freed = [wins(one) for one in case.lost.winners if card.beats(one)]
                theirs = (takes(card),) if case.points[card] > 1 else tuple(freed[:1])
                return case.reason(about, wrong, card, *higher, ours=[ours], theirs=theirs)
    return None


def _squeezes_partner(case: Case) -> Reason | None:
    """Cashing the tempting card makes the partner throw a card that he needs later."""
    refutation = case.refutation
    if not case.partner or not case.proof.is_lead or not case.proof.could_win:
        return None
    card = next(one for one in refutation.tricks[0].cards if refutation.seat(one) is case.partner)
    held = case.position.hand(case.partner).of_suit(card.suit)
    needed = [one for one in held if one in case.won.winners and one <= card]
    if refutation.is_thrown(card) and needed and case.main.number(card) > 0:
        return case.reason(About.SQUEEZES_PARTNER, case.wrong, card, ours=[wins(needed[0])])
    return None


def _crashes(case: Case) -> Reason | None:
    """Cashing the tempting card drops the partner's bare winner under it."""
    refutation = case.refutation
    if not case.proof.is_lead or not case.proof.could_win:
        return None
    for card in refutation.tricks[0].cards[1:]:
        is_bare = len(case.position.hand(case.main.seat(card)).of_suit(card.suit)) == 1
        if card in case.won.winners and case.wrong.beats(card) and is_bare:
            return case.reason(About.CRASHES, case.wrong, card, ours=[wins(card)])
    return None


def _offers_trick(case: Case) -> Reason | None:
    """The tempting card gives this trick to an opponent's card that would otherwise win none."""
    best = case.refutation.winners[0]
    if case.is_ours(best) or best in case.main.winners or best in case.position.trick:
        return None
    if best.rank is Rank.ACE and case.won.gains(best):
        return case.reason(
            About.OFFERS_ACE, case.wrong, best, ours=[takes(best)], theirs=[takes(best)]
        )
    if best in case.lost.winners and not is_master(case.position, best):
        return case.reason(About.OFFERS_TRICK, case.wrong, best, theirs=[wins(best)])
    return None


def _wrong_hand(case: Case) -> Reason | None:
    """The allies win this trick either way, but the tempting card puts the wrong one on lead."""
    main = case.main
    if Theme.ENTRY not in case.themes:
        return None
    # A partner with two cards of the suit led can still be reached a trick later.
    his = case.position.hand(main.tricks[0].winner).of_suit(case.wrong.suit)
    if case.proof.is_lead and case.wrong.suit is case.right.suit and len(his) > 1:
        return None
    run = case.run_after(main.winners[0])
    if not run:
        return None
    if main.seat(run[0]) is not main.tricks[0].winner:
        has_same_winner = case.refutation.tricks[1].winner is main.tricks[1].winner
        if (has_same_winner and run[0] not in case.won.winners) or is_master(case.position, run[0]):
            return None
        return case.reason(About.WRONG_LEADER, case.wrong, run[0])
    waiting = [one for one in run if one in case.won.winners if main.seat(one) is main.seat(run[0])]
    if waiting:
        return case.reason(About.WRONG_HAND, case.wrong, waiting[0], ours=[wins(waiting[0])])
    return None


def _spends_entry(case: Case) -> Reason | None:
    """The tempting card is needed later to regain the lead, so that winners can be cashed."""
    main, kept = case.main, case.equal_card(case.wrong)
    if kept not in main.winners[1:] or main.is_led(kept):
        return None
    run = case.run_after(kept)
    waiting = [card for card in run if card in case.won.winners and main.is_led(card)]
    # The player needs no entry for masters that he could cash straight after the tempting card.
    if case.proof.could_win:
        ready = cashable(case.position) if case.proof.is_lead else ()
        waiting = [one for one in waiting if one not in ready and not is_master(case.position, one)]
    if waiting:
        return case.reason(About.ENTRY, case.wrong, None, *waiting, ours=map(wins, waiting[:1]))
    if case.won.has_last_trick and main.winners[-1] in run:
        return case.reason(About.ENTRY_FOR_LAST, case.wrong, ours=[LAST_TRICK], theirs=[LAST_TRICK])
    return None


def _spends_last_winner(case: Case) -> Reason | None:
    if case.won.has_last_trick and case.equal_card(case.wrong) is case.main.winners[-1]:
        return case.reason(About.FOR_LAST_TRICK, case.wrong, ours=[LAST_TRICK], theirs=[LAST_TRICK])
    return None


def _spends_exit(case: Case) -> Reason | None:
    """The tempting card is needed later as a lead that puts an opponent or the partner in."""
    main, kept = case.main, case.equal_card(case.wrong)
    taker, thrown_in = main.taker(kept), case.proof.throw_in
    loses_last_trick = kept is main.tricks[-1].cards[0] and not case.is_ours(taker)
    if case.proof.is_lead or not main.is_led(kept) or taker is kept or loses_last_trick:
        return None
    if not case.is_ours(taker):
        is_needed = _stuck_on_lead(case) or (thrown_in and thrown_in.entered == main.number(kept))
        return case.reason(About.EXIT_CARD, case.wrong, taker) if is_needed else None
    waiting = [card for card in (taker, *case.run_after(taker)) if card in case.won.winners]
    if waiting:
        return case.reason(About.LINK, case.wrong, taker, ours=[wins(waiting[0])])
    return None


def _throws_winner(case: Case) -> Reason | None:
    kept = case.equal_card(case.wrong)
    if case.proof.could_win or case.proof.is_lead:
        return None
    if kept in case.main.winners and case.won.extra_tricks(kept.suit) > 0:
        return case.reason(About.FUTURE_WINNER, case.wrong, ours=[wins(kept)])
    return None


def _wastes_winner(case: Case) -> Reason | None:
    """A lower card is enough for this trick, and the tempting card could win another."""
    kept, first = case.equal_card(case.wrong), case.main.winners[0]
    if kept not in case.main.winners or case.won.extra_tricks(kept.suit) < 1:
        return None
    if case.proof.is_lead:
        is_wasted = kept.beats(case.right)
    else:
        is_wasted = case.proof.could_win and kept.beats(first) and case.is_ours(first)
    extra = [card for card in case.won.winners if card.suit is kept.suit]
    events = tuple(map(wins, dict.fromkeys([kept, *extra])))
    return case.reason(About.TOO_GOOD, case.wrong, ours=events) if is_wasted else None


def _stuck_on_lead(case: Case) -> Reason | None:
    stuck, refutation = case.proof.stuck, case.refutation
    if not stuck or stuck.victim is not case.seat:
        return None
    taker = refutation.winners[stuck.fatal]
    is_led_already = case.proof.is_lead and taker.suit is case.wrong.suit
    if is_led_already or not case.won.explains_half(case.lost.stake(wins(taker))):
        return None
    wins_the_lead = stuck.entered > 0 and refutation.winners[stuck.entered] is case.right
    if wins_the_lead and not case.proof.is_lead:
        return case.reason(About.UNWANTED_TRICK, case.right, taker)
    return case.reason(About.STUCK_ON_LEAD, case.wrong, taker)


def _lets_smear(case: Case) -> Reason | None:
    refutation = case.refutation
    for card in refutation.tricks[0].cards:
        is_theirs = not case.is_ours(card) and card not in case.position.trick
        is_costly = case.won.gains(card) and case.points[card] > 1
        if is_theirs and is_costly and card not in refutation.winners:
            return case.reason(
                About.LETS_SMEAR, case.wrong, card, ours=[takes(card)], theirs=[takes(card)]
            )
    return None


def _gives_lead(case: Case) -> Reason | None:
    """The tempting card gives up the lead, and the opponents cash cards that would be lost."""
    refutation = case.refutation
    if case.is_ours(refutation.winners[0]) or not case.is_ours(case.main.winners[0]):
        return None
    run = takewhile(case.lost.is_ours, refutation.winners[1:])
    if extra := [card for card in run if card in case.lost.winners]:
        return case.reason(About.GIVES_LEAD, case.wrong, None, *extra[:3], theirs=[wins(extra[0])])
    return None


def _opens_suit(case: Case) -> Reason | None:
    """The tempting lead opens a suit that brings the opponents less if they must lead it."""
    wrong, main = case.wrong, case.main
    helped = [card for card in case.lost.winners if card.suit is wrong.suit]
    helped = [card for card in helped if not is_master(case.position, card)]
    leads = [trick.cards[0] for trick in main.tricks if trick.cards[0].suit is wrong.suit]
    is_opening = case.proof.is_lead and not is_master(case.position, wrong)
    if is_opening and helped and leads and not case.is_ours(leads[0]):
        return case.reason(About.OPENS_SUIT, wrong, helped[0], theirs=[wins(helped[0])])
    return None


def _gives_points(case: Case) -> Reason | None:
    wrong = case.wrong
    if case.won.gains(wrong) and case.points[wrong] > case.points[case.right]:
        taker = case.refutation.taker(wrong)
        return case.reason(About.GIVES_POINTS, wrong, taker, ours=[takes(wrong)])
    return None


_FINDERS = (
    _right_card_is_lost,
    _blocks,
    _lets_unblock,
    _frees,
    _unguards,
    _squeezes_partner,
    _crashes,
    _offers_trick,
    _wrong_hand,
    _spends_entry,
    _wastes_winner,
    _spends_last_winner,
    _spends_exit,
    _throws_winner,
    _stuck_on_lead,
    _lets_smear,
    _gives_lead,
    _opens_suit,
    _gives_points,
)

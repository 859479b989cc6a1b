"""The ideas that turn on the trick now being played: who wins it, and with what."""

from dataclasses import replace

from calabresella.analysis.policies import is_safe
from calabresella.game import Card, Rank, Seat, winning_card
from calabresella.puzzles.explaining.case import Case, Reason, cashed_after, swapped
from calabresella.puzzles.explaining.keeping import stranded, winners_in_words
from calabresella.puzzles.explanation import Mark, MarkKind
from calabresella.puzzles.facts import takes, wins
from calabresella.puzzles.model import Theme
from calabresella.text import Message, msg, series


def smear(case: Case) -> Reason | None:
    """A card with more points goes on the partner's trick, and is lost if it is kept."""
    right = case.right
    if case.is_lead or case.points[right] <= case.points[case.wrong]:
        return None
    winner = case.plan.winners[0]
    if not case.is_partners(winner) or not is_safe(case.position, winner) or not _is_saved(case):
        return None
    if winner in case.position.trick:
        opening = msg("Drop {card} on partner's trick, while you can.", card=right)
    else:
        opening = msg(
            "Drop {card} now: partner wins this trick with {top}.", card=right, top=winner
        )
    return _saving(case, Theme.SMEAR, opening, Mark(MarkKind.KEY, (right,), winner))


def bank(case: Case) -> Reason | None:
    """A card with more points wins this trick, and is lost if it is kept."""
    right, wrong = case.right, case.wrong
    if case.points[right] <= case.points[wrong] or not _takes_trick(case) or not _is_saved(case):
        return None
    theme = Theme.ACE_GUARD if right.rank is Rank.ACE else None
    if case.is_lead:
        opening = msg("Cash {card} now, while you have the lead.", card=right)
    elif _wins_now(case, wrong):
        said = msg("Win with {card}, not {wrong}, to bank its points.", card=right, wrong=wrong)
        theme, opening = Theme.BANK, said
    else:
        opening = msg("Win with {card} now, while nobody can beat it.", card=right)
    return _saving(case, theme, opening, Mark(MarkKind.KEY, (right,)))


def _wins_now(case: Case, card: Card) -> bool:
    """Whether the other side cannot stop a card of ours from winning this trick."""
    return winning_card((*case.position.trick, card)) is card and is_safe(case.position, card)


def _takes_trick(case: Case) -> bool:
    return _wins_now(case, case.right) and case.plan.winners[0] is case.right


def _is_saved(case: Case) -> bool:
    """Whether the point of the right card is to get its own points home."""
    return case.changes_sides(case.right) and case.hangs_on_points(case.right, case.wrong)


def _saving(case: Case, theme: Theme | None, opening: Message, mark: Mark) -> Reason:
    right, taker, marks = case.right, case.refutation.taker(case.right), [mark]
    if taker.beats(right):
        lost = msg("Kept for later, {card} is lost to {held}.", card=right, held=case.held(taker))
        marks.append(Mark(MarkKind.DANGER, (taker,)))
    elif right.rank is Rank.ACE and not case.theirs_above(right):
        lost = msg("High as it is, {card} will get no later chance to score.", card=right)
    else:
        lost = msg("Kept for later, {card} goes to the other side.", card=right)
    # A single point is hard to care about until the score shows that it decides the game.
    count = [] if right.rank is Rank.ACE else [case.scores()]
    return Reason(theme, [opening, lost, *count], [case.threat(takes(right))], marks)


def finesse(case: Case) -> Reason | None:
    """A lesser card wins because the higher one sits in the hand that has already played."""
    right, wrong = case.right, case.wrong
    if case.is_lead or not wrong.beats(right) or not _takes_trick(case):
        return None
    above = case.theirs_above(right)
    if not above or case.theirs_above(wrong) or wrong not in case.plan.winners:
        return None
    high = above[0]
    over = [card for hand in case.position.hands for card in hand if card.beats(high)]
    made, otherwise = (
        line.winners_of(case.us, right.suit) for line in (case.plan, case.refutation)
    )
    if len(made) <= len(otherwise) or over != [wrong]:
        return None
    who = case.name(case.holder(high))
    values = {"card": right, "who": who, "high": high, "top": wrong}
    if len(case.position.trick) == 1:
        theme = Theme.FINESSE
        opening = msg("Finesse with {card}: {who} holds {high}, but has already played.", **values)
    else:
        # In last seat there is nothing to see, so it makes no puzzle.
        theme, opening = None, msg("Win with {card}, which is high enough.", **values)
    sentences = [
        opening,
        msg("That saves {top} for another trick. Spend it now, and {high} is master.", **values),
    ]
    marks = [Mark(MarkKind.KEY, (right,)), Mark(MarkKind.STOPPER, (wrong,), high)]
    return Reason(theme, sentences, [case.promise(wins(wrong))], marks)


def second_hand_high(case: Case) -> Reason | None:
    """We rise in second seat, because a low card leaves the other side the lead or an ace."""
    right, position = case.right, case.position
    if len(position.trick) != 1 or not right.beats(case.wrong) or not _takes_trick(case):
        return None
    cheap = case.refutation.winners[0]
    if case.is_ours(cheap) or case.is_ours(position.trick[0]):
        return None
    if not case.is_mended(replace(case.refutation.after_trick(0), leader=case.seat)):
        return None
    cut_off, run = stranded(case, 0), case.only_in_refutation(cashed_after(case.refutation, 0))
    values = {"card": right, "held": case.held(cheap), "who": case.name(case.holder(cheap))}
    marks, claims = [Mark(MarkKind.KEY, (right,))], [case.threat(wins(cheap))]
    if cut_off:
        opening = msg(
            "Go up with {card}: you need the lead now, to cash {cards}.",
            cards=winners_in_words(cut_off),
            **values,
        )
        marks.append(Mark(MarkKind.WINNERS, tuple(cut_off)))
        claims.append(case.promise(wins(cut_off[0])))
    elif run:
        opening = msg("Go up with {card}, to keep {who} off lead.", **values)
    else:
        return None
    if (top := case.refutation.taker(right)).beats(right):
        lost = msg(
            "If you play low, {held} takes the trick, and you later lose {card} to {top}.",
            top=top,
            **values,
        )
        marks.append(Mark(MarkKind.DANGER, (top,)))
        claims.append(case.threat(takes(right)))
    elif run:
        lost = msg(
            "If you play low, {held} takes the trick, with {next} to come.", next=run[0], **values
        )
        marks.append(Mark(MarkKind.DANGER, tuple(run)))
        claims.append(case.threat(wins(run[0])))
    else:
        lost = msg("If you play low, {held} takes the trick.", **values)
    return Reason(Theme.SECOND_HAND_HIGH, [opening, lost], claims, marks)


def unblock(case: Case) -> Reason | None:
    """We get rid of a high card that would later take a trick from the partner's long suit."""
    right, wrong, position = case.right, case.wrong, case.position
    if case.seat is position.soloist or not (right.beats(wrong) or case.is_discard):
        return None
    partner = next(seat for seat in Seat if seat not in (case.seat, position.soloist))
    lower = [card for card in position.hand(partner) if right.beats(card)]
    if not lower or right not in case.refutation.winners[1:]:
        return None
    freed = case.only_in_plan(lower)
    lost = [card for card in freed if case.refutation.is_thrown(card)]
    if not lost or not case.is_mended(swapped(position.play(wrong), right, lower[-1])):
        return None
    values = {"card": right, "suit": right.suit, "low": lost[0]}
    if case.plan.winners[0] is right:
        sentences = [msg("Win with {card}, or it will block partner's {suit}.", **values)]
    else:
        sentences = [msg("Get rid of {card} now, or it will block partner's {suit}.", **values)]
    marks = [Mark(MarkKind.KEY, (right,)), Mark(MarkKind.STRANDED, tuple(freed))]
    plan = case.plan
    if right.beats(wrong) and plan.is_led(wrong) and case.is_partners(plan.taker(wrong)):
        marks.append(Mark(MarkKind.ENTRY, (wrong,), plan.taker(wrong)))
        cashed = cashed_after(plan, 0)
        if cashed and plan.winners[0] is right and plan.number(wrong) == len(cashed) + 1:
            sentences.append(
                msg("Cash {cards}, then reach him with {link}.", cards=series(cashed), link=wrong)
            )
        else:
            sentences.append(msg("Keep {link} to reach him with.", link=wrong))
    else:
        lose = msg("Kept for later, {card} takes a trick from him and strands {low}.", **values)
        sentences.append(lose)
    claims = [case.promise(wins(lost[0]))]
    return Reason(Theme.UNBLOCK, sentences, claims, marks, stranded=lost[0])


def entry(case: Case) -> Reason | None:
    """This trick must go to the ally who has winners to cash."""
    right, wrong, position = case.right, case.wrong, case.position
    if case.seat is position.soloist or case.is_discard:
        return None
    winner, otherwise = case.plan.winners[0], case.refutation.winners[0]
    if not case.is_ours(winner) or case.holder(winner) is case.holder(otherwise):
        return None
    other = next(seat for seat in Seat if seat not in (case.holder(winner), position.soloist))
    cut_off = stranded(case, 0)
    if not cut_off or not case.is_spoiled(replace(case.plan.after_trick(0), leader=other)):
        return None
    values = {"card": right, "wrong": wrong, "entry": winner, "cards": winners_in_words(cut_off)}
    values["held"] = case.held(cut_off[0])
    lost = msg("After {wrong}, {held} is stranded.", **values)
    can_win = any(card.beats(otherwise) for card in position.hand(case.holder(winner)))
    if case.is_lead and not case.is_ours(otherwise) and not can_win:
        lost = msg("After {wrong} the soloist gets in first, and {held} is stranded.", **values)
    if winner is right:
        if case.is_lead or not case.is_partners(otherwise):
            return None
        opening = msg("Take the trick with {card}: you need the lead, to cash {cards}.", **values)
        lost = msg("If partner wins it, {held} is stranded.", held=case.held(cut_off[0]))
    elif case.is_lead:
        opening = msg("Lead {card} to partner's {entry}: he has {cards} to cash.", **values)
        if case.refutation.taker(winner) is wrong and wrong.beats(winner):
            lost = msg("Your {wrong} would swallow his entry.", **values)
    else:
        opening = msg("Play {card} and leave partner the trick: he has {cards} to cash.", **values)
    arrow = None if winner is right else winner
    marks = [Mark(MarkKind.ENTRY, (right,), arrow), Mark(MarkKind.WINNERS, tuple(cut_off))]
    claims = [case.promise(wins(cut_off[0]))]
    return Reason(Theme.ENTRY, [opening, lost], claims, marks, stranded=cut_off[0])

"""What a rival card is needed for: the reasons to keep it, and to play another card now."""

from collections.abc import Iterator
from typing import NamedTuple

from calabresella.game import Card, Rank
from calabresella.puzzles.explaining.case import Case, Reason, cashed_after
from calabresella.puzzles.explanation import Mark, MarkKind
from calabresella.puzzles.facts import LAST_TRICK, takes, wins
from calabresella.puzzles.model import Theme
from calabresella.text import Message, msg, plural, series


class Use(NamedTuple):
    """What a card is needed for."""

    purpose: Message
    """Words to follow "keep ♣2", such as "to stop clubs"."""
    otherwise: Reason
    """What happens without the card."""


def use_of(case: Case) -> Use | None:
    """Return what the wrong card is needed for, if that can be proved."""
    if case.right.beats(case.wrong):  # The higher card could have done any of these jobs as well.
        return None
    finders = (_for_last_trick, _to_catch_ace, _as_guard, _as_stopper, _as_entry)
    uses = (find(case) for find in finders)
    return next((use for use in uses if use and case.is_proved(use.otherwise)), None)


def keep(case: Case) -> Reason | None:
    """The right card is played so as to keep the wrong one."""
    if not (use := use_of(case)):
        return None
    reason, values = use.otherwise, {"card": case.right, "kept": case.wrong, "purpose": use.purpose}
    # A use names its own theme only where that is about the kind of play that is being made.
    own = [Theme.LAST_TRICK, Theme.ACE_CAPTURE, Theme.ACE_GUARD]
    is_given_up = not case.is_ours(case.plan.winners[0])
    if case.is_discard:
        opening, usual = msg("Throw {card}, and keep {kept} {purpose}.", **values), Theme.KEEP_GUARD
    elif is_given_up and case.is_lead:
        opening = msg("Give up a trick with {card}, and keep {kept} {purpose}.", **values)
        own, usual = [*own, Theme.LONG_SUIT], Theme.EXIT
    elif is_given_up and case.refutation.winners[0] is case.wrong:
        opening = msg("Duck with {card}, and keep {kept} {purpose}.", **values)
        own, usual = [Theme.LAST_TRICK, Theme.LONG_SUIT], Theme.DUCK
    else:
        opening, usual = msg("Play {card}, and keep {kept} {purpose}.", **values), None
    theme = reason.theme if reason.theme in own else usual
    # When the card thrown looks too good, why it can go says more than what the other would cost.
    told = (theme is not Theme.LAST_TRICK and case.first_proved(_why_spare(case, use))) or reason
    return Reason(theme, [opening, *told.sentences], [*reason.claims, *told.claims], reason.marks)


def why_not(case: Case) -> Reason | None:
    """Return one sentence against a second rival, if it has a plain fault."""
    right, wrong, plan = case.right, case.wrong, case.plan
    given = case.points[wrong] - case.points[right]
    is_lost = not any(case.is_ours(line.winners[0]) for line in (plan, case.refutation))
    if given >= case.gap and is_lost:
        said = msg("Playing {card} gives too many points away.", card=wrong)
        return Reason(None, [said, case.scores()])
    cheap = case.refutation.winners[0]
    if is_lost and right.beats(cheap):
        said = msg("{wrong:cap} lets {held} win the trick.", wrong=wrong, held=case.held(cheap))
        return case.first_proved([Reason(None, [said], [case.threat(wins(cheap))])])
    if use := use_of(case):
        said = msg("You need {card} {purpose}.", card=wrong, purpose=use.purpose)
        return Reason(None, [said], use.otherwise.claims, use.otherwise.marks[:1])
    if case.is_discard and case.only_in_plan([wrong]):
        said = msg("Keep {card}, which will win a trick.", card=wrong)
        return case.first_proved([Reason(None, [said], [case.promise(wins(wrong))])])
    last, theirs = plan.winners[-1], plan.taker(wrong)
    is_ducked = last in case.hand and last.beats(theirs) and theirs.beats(wrong)
    if is_ducked and case.gains_last_trick and not case.is_ours(plan.trick(wrong).cards[0]):
        said = msg("You need {card} to duck with later.", card=wrong)
        return case.first_proved([Reason(None, [said], [case.threat(LAST_TRICK)])])
    return None


def _why_spare(case: Case, use: Use) -> Iterator[Reason]:
    """Why a discard can be spared."""
    right, position = case.right, case.position
    if not case.is_discard or right.suit is case.wrong.suit:
        return
    ours, above = case.hand.of_suit(right.suit), case.theirs_above(right)
    top, theirs = ours[0], [len(position.hand(seat).of_suit(right.suit)) for seat in case.opponents]
    higher = [card for card in above if card in case.refutation.winners]
    if higher and (use.otherwise.stranded or case.threat(LAST_TRICK) in use.otherwise.claims):
        said = msg("{card:cap} is a loser, under {held}.", card=right, held=case.held(higher[-1]))
        yield Reason(None, [said], stranded=right)
    if right.rank > Rank.KING:
        return
    if not any(theirs):
        said = msg(
            "{card:cap} stops nothing: the other side has no {suit}.", card=right, suit=right.suit
        )
        yield Reason(None, [said])
    elif len(above) == 1 and case.plan.taker(above[0]) is top and top.beats(above[0]):
        said = msg("{held:cap} falls under {top} anyway.", held=case.held(above[0]), top=top)
        yield Reason(None, [said], [case.promise(takes(above[0]))])
    elif max(theirs) == 1 and (rest := ours.without(right)) and case.is_master(rest[0]):
        yield Reason(None, [msg("{top:cap} looks after {suit}.", top=rest[0], suit=right.suit)])
    elif not above and all(trick.cards[0].suit is not right.suit for trick in case.plan.tricks):
        said = msg(
            "{card:cap} can go, as they need never lead {suit}.", card=right, suit=right.suit
        )
        yield Reason(None, [said], stranded=right)


def _for_last_trick(case: Case) -> Use | None:
    wrong, rules = case.wrong, case.position.rules
    if case.plan.winners[-1] is not wrong or not case.gains_last_trick:
        return None
    if 2 * case.gap_without_last_trick > case.gap:
        return None
    prize, cost = case.position.prize, -case.gap_without_last_trick
    if cost > 0 and cost == prize - case.gap:
        theme, values = Theme.LAST_TRICK, {"cost": rules.amount(cost), "prize": prize}
        said = msg("That costs {cost} on the way, but {prize} go with the last trick.", **values)
    else:
        theme, values = Theme.KEEP_GUARD, {"card": wrong, "bonus": rules.amount(prize)}
        said = msg("It brings {bonus}, which you lose if you play {card} now.", **values)
    claims = [case.threat(LAST_TRICK), case.promise(LAST_TRICK)]
    led = case.plan.tricks[-1].cards[0]
    marks = [Mark(MarkKind.KEY, (wrong,), None if led is wrong else led)]
    return Use(msg("to win the last trick"), Reason(theme, [said], claims, marks))


def _to_catch_ace(case: Case) -> Use | None:
    wrong, ace = case.wrong, Card.of(case.wrong.suit, Rank.ACE)
    if ace not in case.aces_gained or case.is_ours(ace) or ace in case.position.trick:
        return None
    if not wrong.beats(ace) or case.plan.taker(ace) is not wrong:
        return None
    if case.is_discard:
        said = msg("Otherwise the ace escapes.")
    else:
        said = msg("Played now, {card} catches only lesser cards, and the ace escapes.", card=wrong)
    claims = [case.threat(takes(ace)), case.promise(takes(ace))]
    marks = [Mark(MarkKind.STOPPER, (wrong,), ace), Mark(MarkKind.TARGET, (ace,))]
    reason = Reason(Theme.ACE_CAPTURE, [said], claims, marks)
    return Use(msg("to catch {held}", held=case.held(ace)), reason)


def _as_guard(case: Case) -> Use | None:
    wrong, held = case.wrong, case.hand.of_suit(case.wrong.suit)
    top, above = held[0], case.theirs_above(held[0])
    if top is wrong or case.right.suit is top.suit or len(held) != len(above) + 1:
        return None
    taker = case.refutation.taker(top)
    if taker not in above or not case.changes_sides(top) or top not in case.plan.winners:
        return None
    said = msg("Otherwise {top} falls under {held}.", top=top, held=case.held(taker))
    marks = [Mark(MarkKind.GUARD, (wrong,), top), Mark(MarkKind.DANGER, (taker,))]
    theme = Theme.ACE_GUARD if top.rank is Rank.ACE else Theme.KEEP_GUARD
    reason = Reason(theme, [said], [case.threat(takes(top))], marks)
    return Use(msg("to guard {held}", held=case.held(top)), reason)


def _as_stopper(case: Case) -> Use | None:
    wrong, plan, refutation = case.wrong, case.plan, case.refutation
    suit = wrong.suit
    theirs = refutation.winners_of(case.them, suit)
    run = [card for card in case.only_in_refutation(theirs) if wrong.beats(card)]
    if not run or wrong not in plan.winners or len(theirs) <= len(plan.winners_of(case.them, suit)):
        return None
    # The tricks that the card stops must be what the wrong card loses.
    if 2 * sum(refutation.trick(card).points for card in run) < case.gap:
        return None
    if len(run) > 1 and case.holder(run[0]) is case.holder(run[-1]):
        who = case.name(case.holder(run[0]))
        said = msg("Otherwise {who} can run the suit.", who=who)
    else:
        said = msg("Otherwise {held} wins a trick.", held=case.held(run[-1]))
    marks = [Mark(MarkKind.STOPPER, (wrong,)), Mark(MarkKind.DANGER, tuple(run))]
    reason = Reason(Theme.KEEP_GUARD, [said], [case.threat(wins(run[-1]))], marks)
    return Use(msg("to stop {suit}", suit=suit), reason)


def _as_entry(case: Case) -> Use | None:
    wrong, plan = case.wrong, case.plan
    is_entry = wrong in plan.winners and not plan.is_led(wrong)
    if not is_entry or not (cut_off := stranded(case, plan.number(wrong))):
        return None
    theme = Theme.LONG_SUIT if cut_off[0].suit is case.right.suit else Theme.EXIT
    said = msg("Otherwise {held} is stranded.", held=case.held(cut_off[0]))
    marks = [Mark(MarkKind.ENTRY, (wrong,)), Mark(MarkKind.WINNERS, tuple(cut_off))]
    reason = Reason(theme, [said], [case.promise(wins(cut_off[0]))], marks, stranded=cut_off[0])
    return Use(msg("as your entry to {cards}", cards=winners_in_words(cut_off)), reason)


def stranded(case: Case, number: int) -> list[Card]:
    """The winners that are cashed after trick `number` of the plan, and never in the refutation.

    The list is empty unless they matter: there are two, or one is an ace or takes the last trick.
    """
    cards = case.only_in_plan(cashed_after(case.plan, number))
    cards = [card for card in cards if case.refutation.is_thrown(card)]
    # A card is no winner if it only becomes one because an opponent throws a higher card.
    cards = [card for card in cards if not any(map(case.plan.is_thrown, case.theirs_above(card)))]
    matters = (card.rank is Rank.ACE or card is case.plan.winners[-1] for card in cards)
    return cards if cards[1:] or any(matters) else []


def winners_in_words(cards: list[Card]) -> Message:
    """One or two cards by name, and more by their number, since the table marks them."""
    count = len(cards)
    return series(cards) if count < 3 else plural("{count} winner", "{count} winners", count)

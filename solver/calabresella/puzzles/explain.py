"""Why the tempting card fails and what the right one achieves, in two to four sentences.

Each theme has a story, which is given the card that the theme is about. Every card, trick and
score in it is read from the proof. Raise WORDING whenever a sentence changes, here or in a
narrator, so that `check` does not hold older files to the new words.
"""

from collections.abc import Callable, Mapping

from calabresella.game import Card, Rank, Seat, Suit
from calabresella.puzzles.line import Line
from calabresella.puzzles.model import Theme
from calabresella.puzzles.narrator import extra_winners
from calabresella.puzzles.play_narrator import PlayNarrator
from calabresella.puzzles.proof import PlayProof
from calabresella.puzzles.words import counted, listed

WORDING = 1


def explain_play(proof: PlayProof, themes: Mapping[Theme, Card]) -> str:
    """The story of the first theme, or a plain one if there is none."""
    tell = PlayNarrator(proof)
    stories = (_STORIES[theme](tell, card) for theme, card in themes.items())
    return tell.paragraph(*next(stories, None) or _plain(tell))


def _plain(tell: PlayNarrator) -> list[str]:
    action = f"{tell.right_action} instead{tell.keeping()}"
    return [tell.refuted(), tell.succeeding(action, *tell.gains())]


def _bank(tell: PlayNarrator, rich: Card) -> list[str]:
    points = counted(tell.proof.rules.points[rich], "point")
    return [
        f"{rich.symbol} wins this trick as surely as {tell.wrong} does, and it carries {points}",
        tell.failing(tell.wrong_action, tell.fate(rich, tell.refutation)),
        tell.succeeding(f"bank {tell.right} while you can"),
    ]


def _smear(tell: PlayNarrator, rich: Card) -> list[str]:
    wins = "has won" if len(tell.position.trick) == len(Seat) - 1 else "will win"
    return [
        f"{tell.his(tell.main.winners[0])} {wins} this trick, so any points on it are safe",
        tell.failing(f"play the cheaper {tell.wrong}", tell.fate(rich, tell.refutation)),
        tell.succeeding(f"drop {tell.right} on this trick"),
    ]


def _unblock(tell: PlayNarrator, freed: Card) -> list[str]:
    main, blocker = tell.main, tell.proof.right
    run = [card for card in main.winners[1:] if blocker.beats(card)]
    run = [card for card in run if main.seat(card) is main.seat(freed)]
    blocked = f"{blocker.symbol} wins a later round, which cuts your partner off from the suit"
    return [
        f"your {blocker.symbol} stands in the way of {tell.whose(main.seat(freed))} {freed.suit}",
        tell.failing(tell.wrong_action, blocked),
        tell.succeeding(f"part with {tell.right} now", tell.tricks(run, main)),
    ]


def _finesse(tell: PlayNarrator, higher: Card) -> list[str]:
    main, winner = tell.main, tell.main.winners[0]
    victim, top = main.seat(higher), tell.position.hand(main.seat(winner)).of_suit(higher.suit)[0]
    if tell.proof.is_lead:
        tenace = f"{tell.his(top)} and {winner.symbol}"
        place = f"{tell.his(higher)} lies in front of {tenace}"
        action = f"lead {tell.right} through {tell.him(victim)}"
        story = [f"{winner.symbol} wins when {tell.he(victim)} plays low", *tell.gains(winner)]
    else:
        place = f"{tell.he(victim)} has led away from {higher.symbol}, so {winner.symbol} will hold"
        action = f"finesse {tell.right}, keeping {top.symbol} over {higher.symbol}"
        story = tell.gains(winner)
    return [place, tell.refuted(), tell.succeeding(action, *story)]


def _squeeze(tell: PlayNarrator, discard: Card) -> list[str]:
    main, victim = tell.main, tell.main.seat(discard)
    first, *more = main.winners[: main.number(discard) + 1]
    run = f"{first.symbol} and then {listed(more)}" if more else tell.right
    lines = _line_for_each_suit(tell, discard)
    costs: dict[str, list[Card]] = {}
    for card in lines:
        costs.setdefault(_cost_of_discard(tell, card, lines), []).append(card)
    throws = f"if {tell.he(victim)} throws"
    return [
        tell.refuted(),
        f"cash {run} instead, and {tell.he(victim)} has no card to spare",
        "; ".join(f"{throws} {listed(cards, 'or')}, {cost}" for cost, cards in costs.items()),
        f"{tell.result(main.points)} at {'least' if tell.seat is tell.soloist else 'most'}",
    ]


def _line_for_each_suit(tell: PlayNarrator, discard: Card) -> dict[Card, Line]:
    """Best play after the victim's best discard from each of his suits."""
    main, prover = tell.main, tell.proof.prover
    before, so_far = main.before(discard), main.cards[: main.cards.index(discard)]
    values, score = prover.values(before), tell.proof.goal.score
    best: dict[Suit, Card] = {discard.suit: discard}
    for card in sorted(before.legal_cards, key=lambda card: (score(values[card]), -card.rank)):
        best.setdefault(card.suit, card)
    return {
        card: main if card is discard else prover.line_after(main.start, *so_far, card)
        for card in sorted(best.values())
    }


def _cost_of_discard(tell: PlayNarrator, card: Card, lines: Mapping[Card, Line]) -> str:
    line, us = lines[card], tell.proof.us
    others = [other for other in lines.values() if other is not line]
    ours = line.winners_of(us, card.suit)
    if new := [one for one in ours if any(one not in other.winners for other in others)]:
        return tell.tricks(new[-1:], line)
    if card.rank is Rank.ACE:
        return "you collect its points"
    if any(card in other.winners for other in others):
        return "a winner is gone"
    if line.side(line.winners[-1]) is us:
        return tell.way_to_last_trick(line)
    new = extra_winners(line, tell.refutation, us)
    return tell.tricks(new, line) if new else tell.result(line.points)


def _throw_in(tell: PlayNarrator, lead: Card) -> list[str]:
    main, victim, taker = tell.main, tell.main.seat(lead), tell.main.taker(lead)
    cashed = main.winners[1 : main.number(lead)]
    after = f"after {listed(cashed)} " if cashed else ""
    gift = f"{after}{tell.he(victim)} has nothing better than to lead {lead.symbol} to"
    gift += f" {tell.his(taker)}" + (" in the last trick" if taker is main.winners[-1] else "")
    gains = tell.gains(*main.trick(lead).cards)
    if tell.proof.depends_on_last_trick and taker is not main.winners[-1]:
        gains = [tell.last_trick(main)]
    return [
        tell.refuted(),
        f"instead, throw {tell.him(victim)} in with {tell.right}: {gift}",
        tell.succeeding("", *gains) if gains else f"that way {tell.result(main.points)}",
    ]


def _duck(tell: PlayNarrator, winner: Card) -> list[str]:
    action = f"duck with {tell.right}{tell.keeping() or f' and let {tell.his(winner)} win'}"
    return [tell.refuted(), tell.succeeding(action, *tell.gains())]


def _ace_guard(tell: PlayNarrator, ace: Card) -> list[str]:
    if ace is tell.proof.right:
        return [
            f"nobody can beat your {ace.symbol} on this trick, but it will get no second chance",
            tell.failing(tell.wrong_action, tell.fate(ace, tell.refutation)),
            tell.succeeding(f"get {ace.symbol} home now"),
        ]
    hunter = tell.refutation.taker(ace)
    return [
        f"your {ace.symbol} needs {tell.wrong} to guard it against {tell.his(hunter)}",
        tell.failing(tell.wrong_action, "the ace is caught"),
        tell.succeeding(f"{tell.right_action} instead", tell.fate(ace, tell.main)),
    ]


def _long_suit(tell: PlayNarrator, small: Card) -> list[str]:
    main, stopper = tell.main, tell.main.winners[0]
    run = [card for card in main.winners_of(tell.proof.us, small.suit) if card in tell.hand]
    plan = f"{'drive out' if tell.proof.is_lead else 'lose this trick to'} {tell.his(stopper)}"
    plan += f" with {tell.right}"
    ours = [card for card in main.winners[1 : main.number(small)] if card in tell.hand]
    entries = [card for card in ours if not main.is_led(card)]
    if entries and entries[-1].suit is not small.suit:
        plan += f" while {entries[-1].symbol} can still regain the lead"
    set_up = f"that sets up the {small.suit}"
    return [plan, tell.succeeding(set_up, tell.tricks(run, main)), tell.refuted()]


def _second_hand_high(tell: PlayNarrator, high: Card) -> list[str]:
    winner, cheap = tell.main.winners[0], tell.refutation.winners[0]
    effect = "it holds the trick" if winner is high else f"it forces out {tell.his(winner)}"
    if tell.main.side(winner) is tell.proof.us and winner is not high:
        effect = f"{tell.his(winner)} takes the trick"
    escapes = f"{tell.his(cheap)} wins this trick cheaply"
    if tell.refutation.side(cheap) is tell.proof.us:
        escapes = f"the trick and the lead go to {tell.his(cheap)}"
    return [
        tell.failing(tell.wrong_action, escapes, *tell.losses(cheap)),
        tell.succeeding(f"rise with {tell.right}", effect, *tell.gains(high, cheap)),
    ]


def _entry(tell: PlayNarrator, winner: Card) -> list[str]:
    main, other = tell.main, tell.refutation.tricks[0].winner
    ally, lead = main.seat(winner), main.tricks[1].cards[0]
    purpose = f"{'cash' if main.winners[1] is lead else 'play'} {lead.symbol}"
    action = tell.right_action
    if ally is not tell.seat:
        action += f" {'to' if tell.proof.is_lead else 'under'} {tell.his(winner)}"
    return [
        f"the next lead should come from {tell.him(ally)}, to {purpose}",
        tell.failing(tell.wrong_action, f"the lead is with {tell.him(other)}", *tell.losses()),
        tell.succeeding(action, *tell.gains()),
    ]


def _keep_guard(tell: PlayNarrator, stopper: Card) -> list[str]:
    refutation, suit = tell.refutation, stopper.suit
    theirs = refutation.winners_of(tell.proof.them, suit)
    run = [card for card in theirs if card not in tell.main.winners]
    holder = refutation.seat(run[0])
    run = [card for card in run if refutation.seat(card) is holder]
    need = (
        "is what stops" if stopper is tell.proof.wrong else f"needs {tell.wrong} if it is to stop"
    )
    return [
        f"your {stopper.symbol} {need} {tell.whose(holder)} {suit}",
        tell.failing(tell.wrong_action, tell.tricks(run, refutation)),
        tell.succeeding(f"throw {tell.right} instead", tell.tricks([stopper], tell.main)),
    ]


def _ace_capture(tell: PlayNarrator, ace: Card) -> list[str]:
    main, wrong = tell.main, tell.proof.wrong
    hunter, holder = main.taker(ace), main.seat(ace)
    guards = [card for card in tell.position.hand(holder) if ace.beats(card)]
    aim = f"{tell.his(hunter)} must catch {tell.his(ace)}"
    if guards and main.number(ace):
        aim += f", which {listed(guards)} still {'guards' if len(guards) == 1 else 'guard'}"
    elif ace in tell.position.hand(holder) and not guards:
        aim += ", which is bare"
    escape = tell.fate(ace, tell.refutation)
    if wrong is hunter and main.number(ace):
        failing = tell.failing(f"spend {tell.wrong} now", escape)
    else:
        failing = tell.failing(tell.wrong_action, escape)
    if main.is_led(ace):
        capture = tell.fate(ace, main)
    elif guards and main.number(ace) and all(main.number(one) < main.number(ace) for one in guards):
        capture = f"the ace loses its guard and falls to {hunter.symbol}"
    else:
        capture = f"the ace falls to {hunter.symbol}"
        if not main.is_led(hunter) and main.number(ace):
            capture += f" when {tell.does(main.trick(ace).leader, 'lead')} the suit"
    return [aim, failing, tell.succeeding(f"{tell.right_action} instead", capture)]


def _exit(tell: PlayNarrator, _: Card) -> list[str]:
    winner = tell.main.winners[0]
    plan = f"lose a trick first: lead {tell.right} to {tell.his(winner)}{tell.keeping()}"
    if set_up := tell.set_up():
        plan = f"first drive out {tell.his(winner)} with {tell.right} to set up"
        is_twin = set_up[0].symbol in tell.right
        plan += f" {'the suit' if is_twin else tell.his(set_up[0])}{tell.keeping()}"
    gains = tell.gains()
    result = tell.succeeding("", *gains) if gains else f"that way {tell.result(tell.main.points)}"
    return [tell.refuted(), plan, result]


def _last_trick(tell: PlayNarrator, _: Card) -> list[str]:
    main, refutation, score = tell.main, tell.refutation, tell.proof.goal.score
    price = score(refutation.tricks[-2].taken - main.tricks[-2].taken)
    given_up = f"the {counted(price, 'point')} that you give up to win it"
    return [
        f"the last trick matters more than {given_up if price > 0 else 'this one'}",
        tell.failing(tell.wrong_action, tell.way_to_last_trick(refutation)),
        tell.succeeding(f"{tell.right_action} instead", tell.way_to_last_trick(main)),
    ]


_STORIES: dict[Theme, Callable[[PlayNarrator, Card], list[str]]] = {
    Theme.BANK: _bank,
    Theme.SMEAR: _smear,
    Theme.UNBLOCK: _unblock,
    Theme.FINESSE: _finesse,
    Theme.SQUEEZE: _squeeze,
    Theme.THROW_IN: _throw_in,
    Theme.DUCK: _duck,
    Theme.ACE_GUARD: _ace_guard,
    Theme.LONG_SUIT: _long_suit,
    Theme.SECOND_HAND_HIGH: _second_hand_high,
    Theme.ENTRY: _entry,
    Theme.KEEP_GUARD: _keep_guard,
    Theme.ACE_CAPTURE: _ace_capture,
    Theme.EXIT: _exit,
    Theme.LAST_TRICK: _last_trick,
}

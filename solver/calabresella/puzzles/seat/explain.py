"""A puzzle from one seat in words: the task, the hints, the answer, and how a wrong move fails.

The evaluator decides which move is better. A reason only names how the two moves differ, from
facts that he has seen, so it can be reworded without sampling again.
"""

from collections.abc import Iterator
from typing import NamedTuple

from calabresella.bot.efforts import REVIEW_COMPARISON
from calabresella.bot.evaluator import evaluate_moves
from calabresella.engine import PLACES, Layouts, NetworkView, Outcomes, Script, Solver, cards_at
from calabresella.game import (
    NO_CALL,
    PACK,
    Bid,
    Card,
    Hand,
    IllegalError,
    Move,
    Observation,
    Rank,
    Seat,
    Side,
    Stage,
    Suit,
)
from calabresella.game.position import winning_card
from calabresella.puzzles.explanation import Explanation, Mark, MarkKind, in_prose
from calabresella.puzzles.seat.model import Decision, SeatPuzzle
from calabresella.text import Message, joined, msg, series

_LONG = 4
_ENOUGH_FOR_SOLO = 5
"""A solo needs about this many threes and twos, as docs/terziglio.md measures."""


class _Holding(NamedTuple):
    """A player's cards, beside those that the other two may hold."""

    cards: Hand
    out: Hand

    def above(self, card: Card) -> list[Card]:
        return [other for other in self.out if other.beats(card)]

    def length(self, suit: Suit) -> int:
        return len(self.cards.of_suit(suit))

    def masters(self, suit: Suit) -> Hand:
        return Hand(card for card in self.cards.of_suit(suit) if not self.above(card))

    def made_master_by(self, call: Card) -> Hand:
        after = _Holding(self.cards, self.out.without(call))
        return after.masters(call.suit).without(*self.masters(call.suit))

    def is_guarded(self, card: Card) -> bool:
        """Whether he holds it, it is a king or better, and it can outlast the cards above it."""
        guards = sum(card.beats(own) for own in self.cards.of_suit(card.suit))
        return card in self.cards and card.rank <= Rank.KING and guards >= len(self.above(card))

    def stopper(self, suit: Suit) -> Card | None:
        return next(filter(self.is_guarded, self.cards.of_suit(suit)), None)

    def without(self, *cards: Card) -> "_Holding":
        return _Holding(self.cards.without(*cards), self.out)


def reason_for(seen: Observation, best: Move, wrong: Move) -> Message | None:
    """The plainest difference that speaks for `best` against `wrong`, if one can be named."""
    left_in_stock = seen.stock.without(*seen.take) if seen.stock and seen.take else ()
    sure_to_get = [seen.call] if seen.stage is Stage.PUT_OUT and isinstance(seen.call, Card) else []
    out = Hand(PACK).without(*seen.hand, *sure_to_get, *seen.play, *(seen.discard or left_in_stock))
    hand = _Holding(seen.hand, out)
    match seen.stage, best, wrong:
        case Stage.AUCTION, Bid(), Bid():
            return next(_of_bid(seen, hand, best, wrong), None)
        case Stage.CALL, Card(), Card():
            return next(_of_call(hand, best, wrong), None)
        case Stage.PUT_OUT | Stage.DISCARD, Hand(), Hand():
            return next(_of_discard(seen, hand, best, wrong), None)
        case Stage.PLAY, Card(), Card():
            return next((_of_card if seen.trick else _of_lead)(seen, hand, best, wrong), None)
    return None


def _of_bid(seen: Observation, hand: _Holding, best: Bid, wrong: Bid) -> Iterator[Message]:
    calls = () if best is Bid.PASS else seen.rules.terms(best.contract).callable_cards(hand.cards)
    is_higher = seen.legal_moves.index(best) > seen.legal_moves.index(wrong)
    longest, unstopped = max(Suit, key=hand.length), [s for s in Suit if not hand.stopper(s)]
    tops = [card for card in hand.cards if card.rank <= Rank.TWO]
    threes = [card for card in tops if card.rank is Rank.THREE]
    if best is Bid.PASS and not threes:
        yield msg("Your high cards flatter you: with no three, each of them can be beaten.")
    if not is_higher and unstopped:
        suits = series(unstopped, either=True)
        if calls:
            yield msg("You need the call, as nothing in your hand stops {suits}.", suits=suits)
        if tops and len(tops) < _ENOUGH_FOR_SOLO:
            cards = series(tops)
            few = msg("You have only {cards}, and no stopper in {suits}.", cards=cards, suits=suits)
            if wrong is Bid.SOLO:
                yield msg("A solo needs about three threes and two twos. {few}", few=few)
            yield msg("Count your threes and twos. {few}", few=few)
    for call in calls:
        if len(made := hand.made_master_by(call)) > 1 and (is_higher or best is Bid.CHIAMO):
            values = {"call": call, "cards": series(made)}
            if not is_higher:
                yield msg("A solo gives up the call of {call}, which sets up {cards}.", **values)
            yield msg("Count your call too: {call} would make winners of {cards}.", **values)
    if is_higher and hand.length(longest) > _LONG and hand.masters(longest):
        yield msg(
            "Besides {threes}, length counts: with {count} {suit}, the small ones can win too.",
            threes=series(threes),
            count=hand.length(longest),
            suit=longest,
        )
    if is_higher and not unstopped and calls and 0 < len(threes) < len(Suit):
        cards = series(threes)
        yield msg("The call adds another three to {cards}, and no suit is unguarded.", cards=cards)
    if is_higher and not unstopped:
        yield msg("You have a stopper in all four suits, so the allies have none to run.")


def _of_call(hand: _Holding, best: Card, wrong: Card) -> Iterator[Message]:
    held, stopper = hand.cards.of_suit(best.suit), hand.stopper(wrong.suit)
    values = {"suit": best.suit, "other": wrong.suit, "wrong": wrong, "stopper": stopper}
    if stopper and not hand.stopper(best.suit):
        has = msg("In {other} you have a stopper already, {stopper}.", **values)
        if held and held[0].rank <= Rank.ACE:
            yield msg("Without it, {card} can be caught. {has}", card=held[0], has=has)
        yield msg("Nothing else stops {suit}. {has}", has=has, **values)
    if (cards := hand.made_master_by(best)) and not hand.made_master_by(wrong):
        for rival in hand.out.of_suit(wrong.suit).without(wrong)[:1]:
            made = {"cards": series(cards), "wrong": wrong, "rival": rival}
            yield msg("It makes {cards} master too. After {wrong}, {rival} is still out.", **made)


def _of_discard(seen: Observation, hand: _Holding, best: Hand, wrong: Hand) -> Iterator[Message]:
    kept, left, points = hand.without(*best), hand.without(*wrong), seen.rules.points
    exposed = [card for card in best if points[card] and hand.above(card)]
    banks = seen.rules.discard_counts and not seen.rules.discard_to_soloist
    buried = [card for card in exposed if card not in wrong and banks]
    more, fewer = points.of(best), points.of(wrong)
    count = msg("This buries {more} points instead of {fewer}.", more=more, fewer=fewer)
    for two in (card for card in buried if card.rank is Rank.TWO and more > fewer + 1):
        yield msg("Even {two} can go, as you lack the three above it. {then}", two=two, then=count)
    bank = msg("Buried points are yours with the last trick.")
    if aces := [card for card in buried if card.rank is Rank.ACE]:
        yield msg("In play you could lose {cards}. {then}", cards=series(aces), then=bank)
    for suit in sorted(Suit, key=kept.length, reverse=True):
        stopper, saved = kept.stopper(suit), wrong.without(*best).of_suit(suit)
        if not stopper or stopper.rank > Rank.TWO or kept.length(suit) <= left.length(suit):
            continue
        values = {"cards": series(saved), "stopper": stopper, "suit": suit}
        if not left.stopper(suit) and stopper not in saved:
            yield msg("You need {cards} to guard {stopper}, your only stopper in {suit}.", **values)
        if kept.length(suit) >= max(_LONG, len(hand.out.of_suit(suit))):
            yield msg("Keep {cards}: in your long {suit} the small cards can win too.", **values)
    if buried and len(exposed) > 1 and more > fewer + 1:
        for top in (c for c in left.cards if kept.is_guarded(c) and not left.is_guarded(c)):
            guards = series(wrong.without(*best).of_suit(top.suit))
            yield msg("Keep {cards} to guard {top}. {then}", cards=guards, top=top, then=count)
        yield msg("Bury points, not small cards. {count} {then}", count=count, then=bank)


def _of_lead(seen: Observation, hand: _Holding, best: Card, wrong: Card) -> Iterator[Message]:
    out, rivals = hand.out.of_suit(best.suit), hand.out.of_suit(wrong.suit)
    if not hand.above(best) or not rivals:
        return
    own, rival = hand.cards.of_suit(wrong.suit)[0], rivals[0]
    values = {"suit": best.suit, "other": wrong.suit, "wrong": wrong, "own": own, "rival": rival}
    is_cashing, is_other_suit = not hand.above(wrong), best.suit is not wrong.suit
    is_last_stopper = hand.masters(wrong.suit) == (wrong,) and len(rivals) >= _LONG
    is_his = seen.side is Side.ALLIES and (rival is seen.call or rival in (seen.stock or ()))
    if is_last_stopper and is_other_suit and is_his:
        keep = msg("Cashing {wrong} would set up his {other}: keep it as a stopper.", **values)
        yield msg("You saw the soloist get {rival}. {keep}", rival=rival, keep=keep)
    if is_cashing and not is_other_suit:
        yield msg("Keep {wrong} over {rival}, to win the lead back or the last trick.", **values)
    if is_cashing and is_other_suit and hand.length(best.suit) >= max(_LONG, len(out) - 1):
        yield msg("Set up your long {suit} first, and keep {wrong} to get back in.", **values)
    if is_last_stopper and is_other_suit and rival.rank <= Rank.ACE:
        yield msg("Cashing {wrong} would make {rival} master. Keep it to stop {other}.", **values)
    if is_other_suit and own is not wrong and own.rank <= Rank.ACE and hand.above(own):
        wait = msg("Let the others open {other}: leading {wrong} would expose {own}.", **values)
        if is_his:
            yield msg("You saw the soloist get {rival}. {keep}", rival=rival, keep=wait)
        yield wait


def _of_card(seen: Observation, hand: _Holding, best: Card, wrong: Card) -> Iterator[Message]:
    winning, points, suit = winning_card(seen.trick), seen.rules.points, wrong.suit
    winner, is_last = seen.leader.after(seen.trick.index(winning)), len(seen.trick) > 1
    is_partners = seen.soloist not in (winner, seen.seat) and (is_last or not hand.above(winning))
    stopper, out = hand.stopper(suit), hand.out.of_suit(suit)
    values = {"wrong": wrong, "suit": suit, "stopper": stopper, "cards": wrong}
    if is_partners and points[best] > points[wrong] + 1 and not best.beats(winning):
        yield msg("Your partner is sure to win this trick, so give him the points now.")
    if best.rank is Rank.ACE and best.beats(winning) and is_last and hand.above(best):
        above = series(hand.above(best), either=True)
        yield msg("It wins this trick now. Later it could fall to {above}.", above=above)
    is_duck = wrong.beats(winning) and wrong.rank < Rank.ACE and not best.beats(winning)
    if is_duck and points.of(seen.trick) <= 1 and len(out) > 1:
        for ace in (card for card in out if card.rank is Rank.ACE):
            yield msg(
                "This trick is worth little. Keep {wrong} to catch {ace}, or for the last trick.",
                wrong=wrong,
                ace=ace,
            )
        yield msg("There is little in this trick. Keep {wrong} to stop {suit} later.", **values)
    if suit in (seen.trick[0].suit, best.suit):
        return
    if stopper and stopper is not wrong and not hand.without(wrong).stopper(suit):
        yield msg("You need {cards} to guard {stopper}, your only stopper in {suit}.", **values)
    if hand.masters(suit) and len(out) < hand.length(suit):
        yield msg("Keep {wrong}: it can win once your top {suit} have drawn the others.", **values)


_TELLING_GAP = 5
"""Two percentages of wins that are nearer than this do not show why a move is better."""
_EXAMPLES = 400

_TASKS = {
    Stage.AUCTION: msg("What do you bid?"),
    Stage.CALL: msg("What do you call?"),
    Stage.GIVE: msg("Which card do you give?"),
    Stage.PUT_OUT: msg("What do you put out?"),
    Stage.TAKE: msg("What do you take from the stock?"),
    Stage.DISCARD: msg("What do you discard?"),
    Stage.PLAY: msg("Which card do you play?"),
}
_HINTS = {
    Decision.BID: msg("Count your long suits and your stoppers, and not only your high cards."),
    Decision.CALL: msg("Which suit can you not stop, and which can you run?"),
    Decision.DISCARD: msg("Which cards can win tricks, and which points could be caught?"),
    Decision.LEAD: msg("Which cards do you need to keep, to win the lead back?"),
    Decision.CARD: msg("Count the cards that are still out, and plan for the last trick."),
}


class Failure(NamedTuple):
    """A typical layout in which a move fails."""

    hands: dict[Seat | None, Hand]
    """The cards as they lie when he chooses. Under None are the stock or the discard."""
    text: Message


class Reply(NamedTuple):
    is_right: bool
    verdict: Message
    failure: Failure | None
    """How his move fails, or if that was right, how the tempting move does."""


def task(puzzle: SeatPuzzle) -> Message:
    seen = puzzle.seen
    own = [msg("This is from one of your own games.")] * puzzle.is_own
    is_lead = seen.stage is Stage.PLAY and not seen.trick
    question = msg("What do you lead?") if is_lead else _TASKS[seen.stage]
    return joined([*own, msg("You are {seat}.", seat=seen.seat), question])


def move_in_words(seen: Observation, move: Move) -> Message:
    """A move as an order, such as "Call ♠3"."""
    cards = series(move) if isinstance(move, Hand) else move
    if move in (Bid.PASS, NO_CALL):
        return msg("Pass") if move is Bid.PASS else msg("Do not call")
    if seen.stage is Stage.PLAY and not seen.trick:
        return msg("Lead {cards}", cards=cards)
    return {
        Stage.AUCTION: msg("Say “{bid}”", bid=move),
        Stage.CALL: msg("Call {cards}", cards=cards),
        Stage.GIVE: msg("Give {cards}", cards=cards),
        Stage.PUT_OUT: msg("Put out {cards}", cards=cards),
        Stage.TAKE: msg("Take {cards}", cards=cards),
        Stage.DISCARD: msg("Discard {cards}", cards=cards),
        Stage.PLAY: msg("Play {cards}", cards=cards),
    }[seen.stage]


def hints(puzzle: SeatPuzzle) -> tuple[str, str, str]:
    """Three hints, each plainer than the last: what to think about, what to avoid, the answer."""
    avoid = msg("The answer is not {move}.", move=_named(puzzle.tempting))
    return _HINTS[puzzle.decision], avoid, _answer(puzzle)


def explanation(puzzle: SeatPuzzle) -> Explanation:
    """The answer, its reason if one can be named, and its odds beside the tempting move's."""
    reason = reason_for(puzzle.seen, puzzle.answers[0], puzzle.tempting)
    text = joined([_answer(puzzle), *filter(None, [reason]), _odds(puzzle)])
    more = [msg("The estimate is from {count} layouts, played out by bots.", count=puzzle.samples)]
    if others := [*map(_named, puzzle.answers[1:])]:
        more.insert(0, msg("Too near it to fault: {moves}.", moves=series(others, either=True)))
    own = tuple(card for card in puzzle.seen.hand if reason and card.symbol in reason)
    return Explanation(text, marks=(Mark(MarkKind.KEY, own[:3]),) if own else (), more=tuple(more))


def reply(puzzle: SeatPuzzle, move: Move, solver: Solver) -> Reply:
    """Judges any legal move. One that the puzzle has not compared is compared now."""
    seen, best = puzzle.seen, puzzle.answers[0]
    if move not in seen.legal_moves:
        offered = series(map(_named, puzzle.moves), either=True)
        raise IllegalError(msg("you cannot do that here: choose {moves}.", moves=offered))
    is_right = move in puzzle.answers
    if move not in puzzle.odds:
        found = evaluate_moves(seen, REVIEW_COMPARISON, also=[best, move], solver=solver)
        is_right = not found.of(move).is_worse
    verdict = msg("Right.") if move == best else msg("Right: that is too near the best to fault.")
    if not is_right:
        verdict = msg("No: that is clearly worse.")
    wrong = puzzle.tempting if is_right else move
    return Reply(is_right, verdict, failure(puzzle, wrong, solver))


def failure(puzzle: SeatPuzzle, wrong: Move, solver: Solver) -> Failure | None:
    """Plays out the answer and `wrong` in sampled layouts, and finds one that tells them apart."""
    seen, best = puzzle.seen, puzzle.answers[0]
    view = NetworkView(seen)
    layouts = view.draw(Layouts(seen), 0, range(_EXAMPLES), solver)
    scripts = [Script(((seen.stage, view.lowest_alike(move)),)) for move in (best, wrong)]
    right, worse = (_gains(ends, seen.seat) for ends in view.play_out(scripts, layouts, solver))
    pairs = list(zip(right, worse, strict=True))
    # Layouts in which the game changes hands teach most, and the median one is no freak.
    is_decisive = any(a > b and a * b <= 0 for a, b in pairs)
    swings = {at: a - b for at, (a, b) in enumerate(pairs) if a * b <= 0 or not is_decisive}
    if not (costly := sorted((at for at in swings if swings[at] > 0), key=swings.__getitem__)):
        return None
    at = costly[len(costly) // 2]
    text = msg(
        "Here you score {worse:+} with {wrong}, and {right:+} with the answer. Such a swing comes "
        "in about {often} layouts in 100, and the opposite one in {seldom}.",
        wrong=_named(wrong),
        worse=worse[at],
        right=right[at],
        often=round(100 * len(costly) / _EXAMPLES),
        seldom=round(100 * sum(swing < 0 for swing in swings.values()) / _EXAMPLES),
    )
    return Failure({place: cards_at(layouts[at], place) for place in PLACES}, in_prose(text))


def _gains(ends: Outcomes, seat: Seat) -> list[int]:
    games = zip(ends.soloists, ends.payments, strict=True)
    return [2 * paid if soloist == seat.place else -paid for soloist, paid in games]


def _answer(puzzle: SeatPuzzle) -> Message:
    return joined([move_in_words(puzzle.seen, puzzle.answers[0]), "."], "")


def _named(move: Move) -> Message | Card:
    if isinstance(move, Hand):
        return series(move)
    if isinstance(move, Bid):
        return msg("“{bid}”", bid=move)
    return move if isinstance(move, Card) else msg("no call")


def _odds(puzzle: SeatPuzzle) -> Message:
    best, wrong = puzzle.odds[puzzle.answers[0]], puzzle.odds[puzzle.tempting]
    often, seldom = (min(round(100 * each.win_rate), 99) for each in (best, wrong))
    if puzzle.answers[0] is Bid.PASS:
        return msg("As soloist you would win an estimated {often} deals in 100.", often=seldom)
    # Bids differ in their stakes, so the one that wins more often need not be the better.
    rival = msg("against {seldom} with {move}", seldom=seldom, move=_named(puzzle.tempting))
    if puzzle.decision is Decision.BID or often - seldom < _TELLING_GAP:
        values = {"gain": wrong.behind, "move": _named(puzzle.tempting)}
        rival = msg("and score {gain:.1f} more on average than with {move}", **values)
    return msg("You win an estimated {often} deals in 100, {rival}.", often=often, rival=rival)

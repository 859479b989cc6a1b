"""The hint in a match: the move, its reason and its estimated odds."""

from calabresella.bot.estimates import Evaluation
from calabresella.bot.review import (
    Motive,
    motive_of,
)
from calabresella.game import NO_CALL, Bid, Card, Hand, Move, Observation, Rank, Stage, Suit
from calabresella.text import Message, joined, msg
from calabresella.views.advice import best_in_words, figure, move_name, places_of, share
from calabresella.views.blocks import Block, Grid, Note, Right, Verdict
from calabresella.views.hidden import to_make

_MOTIVES = {
    Motive.CASH: msg("No card still in play can beat it."),
    Motive.LEAD: msg("It may lose this trick, but it keeps your other cards for later."),
    Motive.WIN: msg("It beats the cards on the table."),
    Motive.SUPPORT: msg("Your partner is winning the trick so far, so you need not beat him."),
    Motive.DUCK: msg("You could beat this trick, but your higher card will do more later."),
    Motive.FOLLOW: msg("You cannot win the trick, and this is the card that you can best spare."),
    Motive.THROW: msg("You cannot follow suit, and this is the card that you can best spare."),
}


def hint_in_words(hint: Evaluation[Move]) -> Message:
    """Return the move that is hinted, with its reason, its odds, and any that may be as good."""
    seen, best = hint.observation, hint.best
    said = [msg("Hint: {move}.", move=to_make(seen, best.move)), _reason(seen, best.move)]
    if not best.is_safe:
        said.append(
            msg("Your estimated chance of winning is then {wins}.", wins=share(best.own_win_rate))
        )
    return best_in_words(hint, joined(said))


def _reason(seen: Observation, move: Move) -> Message:
    """Return the plain fact about his own cards or the trick that speaks for a move."""
    hand = seen.hand
    if isinstance(move, Bid) or move == NO_CALL:
        high = sum(card.rank <= Rank.ACE for card in hand)
        return msg(
            "You hold {high} of the 12 threes, twos and aces. The average is 3 or 4.", high=high
        )
    if isinstance(move, Hand):
        kept = hand.plus(*move) if seen.stage is Stage.TAKE else hand.without(*move)
        longest = max(Suit, key=lambda suit: len(kept.of_suit(suit)))
        suit_kept = msg(
            "You then hold most cards in this suit: {cards}.", cards=kept.of_suit(longest)
        )
        buried = seen.rules.prize(seen.rules.points.of(move)) - seen.rules.last_trick
        if seen.stage is Stage.TAKE or not buried:
            return suit_kept
        amount = seen.rules.amount(buried)
        return joined(
            [suit_kept, msg("Win the last trick, and you get back {amount}.", amount=amount)]
        )
    assert isinstance(move, Card)
    if seen.stage is Stage.CALL:
        return msg("With it that suit would be {cards}.", cards=hand.plus(move).of_suit(move.suit))
    if seen.stage is Stage.GIVE:
        return msg("It is the card that you can best spare.")
    motive, worth = motive_of(seen, move), seen.rules.points[move]
    if motive is Motive.SUPPORT and worth:
        amount = seen.rules.amount(worth)
        return msg("Your partner is winning the trick so far, and it adds {amount}.", amount=amount)
    if motive is Motive.LEAD and len(suit := hand.of_suit(move.suit)) > 3:
        return msg("It draws out the higher cards of a suit in which you hold {cards}.", cards=suit)
    return _MOTIVES[motive]


def hint_blocks(hint: Evaluation[Move]) -> list[Block]:
    """Return the hint, with the figures of the moves that were compared."""
    if len(hint.estimates) == 1:
        return [Verdict(hint_in_words(hint))]
    places = places_of(hint.observation.terms)
    rows = [
        [
            move_name(each.move),
            figure(each.gain, each.gain_stderr, places, "+"),
            share(each.own_win_rate, each.is_safe),
        ]
        for each in hint.estimates
    ]
    return [
        Verdict(hint_in_words(hint)),
        Grid([msg("Move"), Right(msg("Your gain")), Right(msg("You win"))], rows, bold=[0]),
        Note(msg("These are estimates for a real table, ± one standard error.")),
    ]

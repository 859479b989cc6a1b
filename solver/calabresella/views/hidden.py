"""A review from each player's own seat. Every figure here is an estimate."""

from collections.abc import Iterable, Iterator

from calabresella.bot.inferences import inferences
from calabresella.bot.review import (
    CardJudgement,
    ExchangeJudgement,
    HiddenReview,
    HiddenVerdict,
    Judgement,
)
from calabresella.game import NO_CALL, Bid, Move, Observation, Seat, Stage
from calabresella.text import Message, joined, msg, msg_in, number
from calabresella.views.advice import figure, places_of, share
from calabresella.views.blocks import Block, Grid, Heading, Note, Right
from calabresella.views.mistakes import play_in_words
from calabresella.views.phrases import by_seat

_MEANINGS = {
    HiddenVerdict.ERROR: msg("An error was clearly behind from its player's seat, and it cost."),
    HiddenVerdict.UNLUCKY: msg("An unlucky card cost, but its player could not have known."),
    HiddenVerdict.LUCKY: msg("A lucky card was clearly behind, but this time it cost nothing."),
}


def hidden_blocks(hidden: HiddenReview) -> list[Block]:
    """Return what `review --hidden` adds to the review with open cards."""
    blocks = [*bid_blocks(hidden.bids), *_exchange_and_cards(hidden)]
    if any(hidden.plays) and not hidden.remarkable:
        blocks.append(msg("Every card that was judged was sound."))
    for error in hidden.errors:
        blocks += [Heading(play_in_words(error.play)), _error_in_words(error), ""]
    return [*blocks, *_totals(hidden)]


def bid_blocks(bids: Iterable[Judgement]) -> list[Block]:
    """Return the heading of the hidden review and the bids, which is all of a passed-out deal."""
    about = msg("An estimate, from the layouts that fit what each player had seen.")
    said = [*map(_bid_in_words, bids)]
    return ["", Heading(msg("Could they have known?")), about, "", *([*said, ""] if said else [])]


def own_blocks(hidden: HiddenReview) -> list[Block]:
    """Return what a match tells the person of his own choices, once a deal is over."""
    heading = Heading(msg("Your play, estimated from what you could see"))
    blocks = [heading, *map(_bid_in_words, hidden.bids), *_exchange_and_cards(hidden)]
    if not any(each.is_worse for each in hidden.remarkable):
        blocks.append(msg("None of your cards was clearly wrong from your seat."))
    return blocks


def card_in_words(judged: CardJudgement) -> Message | None:
    """Return a page's answer to "could I have known?", or None for a sound card."""
    if judged.verdict is HiddenVerdict.SOUND:
        return None
    if judged.verdict is HiddenVerdict.UNLUCKY:
        luck = msg("No: from that seat no other card was clearly better. It was bad luck.")
        said = [luck, *_doubt(judged)]
    elif judged.verdict is HiddenVerdict.ERROR:
        said = [msg("Yes: it was an error."), _error_in_words(judged)]
    else:
        said = [msg("It cost nothing this time, but that was luck."), _error_in_words(judged)]
    return joined([*said, msg("This is an estimate.")])


def judged_exchange(judged: ExchangeJudgement) -> Message:
    verdict = {
        HiddenVerdict.SOUND: msg("The exchange was sound."),
        HiddenVerdict.UNLUCKY: msg(
            "The exchange was unlucky: from that seat, no clearly better one was found."
        ),
        HiddenVerdict.ERROR: msg("The exchange was an error."),
        HiddenVerdict.LUCKY: msg("The exchange was lucky."),
    }[judged.verdict]
    return joined([verdict, *(_wiser(step) for step in judged.steps if step.is_worse)])


def errors_by_seat(hidden: HiddenReview) -> dict[Seat, int]:
    """Count the errors of each seat that was judged. The whole exchange counts as one choice."""
    judged = [(each.seen.seat, each.verdict) for each in (*hidden.bids, *hidden.plays) if each]
    if hidden.exchange:
        judged.append((hidden.review.start.soloist, hidden.exchange.verdict))
    seats = {seat for seat, _ in judged}
    return {seat: judged.count((seat, HiddenVerdict.ERROR)) for seat in Seat if seat in seats}


def conclusions(hidden: HiddenReview) -> list[Message]:
    """Return what a page says beside its steps, which begin after the bids."""
    return [*map(_bid_in_words, hidden.bids), *_totals(hidden)]


def _totals(hidden: HiddenReview) -> Iterator[Message]:
    if hidden.review.record.guessed:
        yield msg(
            "Whether a move cost anything rests on the guess. Whether it was behind does not."
        )
        return
    for each in hidden.remarkable:
        if each.play is hidden.review.decisive and each.is_worse:
            yield msg(
                "The card that lost the game was an error: {seat} could have known.",
                seat=each.play.seat,
            )
        elif each.play is hidden.review.decisive:
            yield msg("The card that lost the game was bad luck, and no error.")
    if errors := errors_by_seat(hidden):
        yield msg("Errors that cost something: {errors}.", errors=by_seat(errors))


def _bid_in_words(judged: Judgement) -> Message:
    values = {"seat": judged.seen.seat, "bid": judged.move, "verdict": judged.verdict}
    verdict = msg("{seat:cap}'s bid ({bid}): {verdict}.", **values)
    return joined([verdict, _wiser(judged)]) if judged.is_worse else verdict


def _exchange_and_cards(hidden: HiddenReview) -> list[Block]:
    blocks: list[Block] = [judged_exchange(hidden.exchange), ""] if hidden.exchange else []
    if cards := hidden.remarkable:
        met = {each.verdict for each in cards}
        meanings = [meaning for verdict, meaning in _MEANINGS.items() if verdict in met]
        meanings.append(msg("Behind is what it gives away on average, against the wise cards."))
        blocks += [
            _card_grid(cards, is_guess=bool(hidden.review.record.guessed)),
            *map(Note, meanings),
            "",
        ]
    return [*blocks, *(line for each in cards for doubt in _doubt(each) for line in (doubt, ""))]


def _doubt(judged: CardJudgement) -> Iterator[Message]:
    """Say why a card is not blamed, if its figures show it well behind the wise one."""
    if judged.is_worse or judged.points_behind < 0.5:
        return
    values = {"play": play_in_words(judged.play), "wise": judged.wise[0]}
    behind, places = judged.behind, places_of(judged.seen.terms)
    yield msg(
        "{play} looks worse than {wise}, but is not blamed: the gap in payment ({gap}) is too "
        "small or too uncertain, once the layouts that were solved exactly are counted too.",
        gap=figure(*behind, places),
        **values,
    )


def _error_in_words(judged: CardJudgement) -> Message:
    """Return how much a bad card mattered, and what its player could have known."""
    assert judged.evaluation, "a card is blamed only after a comparison"
    own, best, said = judged.evaluation.of(judged.move), judged.evaluation.best, [_wiser(judged)]
    if best.is_safe and not own.is_safe:
        said.append(msg("After {wise} that side can win in every layout.", wise=judged.wise[0]))
    elif best.own_win_rate - own.own_win_rate >= 0.02:
        odds = msg(
            "That side's estimated chance is {own} after {card}, and {best} after {wise}.",
            own=share(own.own_win_rate),
            card=judged.move,
            best=share(best.own_win_rate),
            wise=judged.wise[0],
        )
        said.append(odds)
    return joined([*said, *inferences(judged.seen)])


def _wiser(judged: Judgement) -> Message:
    """Return what was wiser than a bad move, and how much more its player gains by that."""
    assert judged.evaluation, "a move is blamed only after a comparison"
    wise, own = (to_make(judged.seen, move) for move in (judged.wise[0], judged.move))
    if judged.behind.value < 0.05 and judged.seen.stage is not Stage.AUCTION:
        amount = judged.seen.rules.amount(round(judged.points_behind, 1))
        gap = msg("That takes about {amount} more on average.", amount=amount)
    else:
        gain = figure(*judged.evaluation.of(judged.move).gain_behind, places_of(judged.seen.terms))
        gap = msg("That gains {gain} more on average.", gain=gain)
    return joined([msg("It was wiser to {wise} than to {own}.", wise=wise, own=own), gap])


def choice_in_words(judged: Judgement) -> Message:
    """Return whether a move was an error, but not the wise move, which he may want to find."""
    move = to_make(judged.seen, judged.move)
    if judged.is_worse:
        return msg("From your seat it is an error to {move}. This is an estimate.", move=move)
    return msg("From your seat it is no clear error to {move}. This is an estimate.", move=move)


def wiser_move(seen: Observation, move: Move, wise: Move) -> Message:
    """Return an error in one line, with its trick if it is a card."""
    said = msg(
        "It was wiser to {wise} than to {own}.", wise=to_make(seen, wise), own=to_make(seen, move)
    )
    if seen.stage is not Stage.PLAY:
        return said
    return msg("Trick {trick}. {said}", trick=len(seen.play) // len(Seat) + 1, said=said)


def to_make(seen: Observation, move: Move) -> Message:
    """Return a move as a verb with its cards, to follow "to" or "would"."""
    if move is Bid.PASS:
        return msg_in("to make a move", "pass")
    if move == NO_CALL:
        return msg_in("to make a move", "call no card")
    if seen.trick:
        return msg_in("to make a move", "play {card}", card=move)
    return {
        Stage.AUCTION: msg_in("to make a move", "say {bid}", bid=move),
        Stage.CALL: msg_in("to make a move", "call {card}", card=move),
        Stage.GIVE: msg_in("to make a move", "give {card}", card=move),
        Stage.PUT_OUT: msg_in("to make a move", "put out {cards}", cards=move),
        Stage.TAKE: msg_in("to make a move", "take {cards}", cards=move),
        Stage.DISCARD: msg_in("to make a move", "discard {cards}", cards=move),
        Stage.PLAY: msg_in("to make a move", "lead {card}", card=move),
    }[seen.stage]


def _card_grid(cards: list[CardJudgement], *, is_guess: bool) -> Grid:
    # Where a stake is paid, a card may lose the game more often and yet give away no points.
    is_staked = cards[0].seen.terms.pays_stake
    headings: list[str | Right] = [
        Right(msg_in("heading", "Trick")),
        msg("Card"),
        msg("Verdict"),
        Right(msg("Guessed cost") if is_guess else msg_in("heading", "Cost")),
        Right(msg("Behind")),
        *[Right(msg("In payment"))] * is_staked,
        msg("Wise"),
    ]
    rows = [
        [
            str(each.play.trick),
            joined([each.play.seat, each.move]),
            joined([each.verdict]),
            msg("cappotto") if each.cost and not each.play.cost else str(each.play.cost),
            number(each.points_behind, ".1f"),
            *[number(each.behind.value, ".2f")] * is_staked,
            joined(each.wise),
        ]
        for each in cards
    ]
    return Grid(headings, rows, optional=[5] * is_staked)

"""A hint, and a review from each player's own seat. Every figure here is an estimate."""

from collections.abc import Iterable, Iterator

from calabresella.bot.estimates import Evaluation, Mean
from calabresella.bot.inferences import inferences
from calabresella.bot.review import (
    CardJudgement,
    ExchangeJudgement,
    HiddenReview,
    HiddenVerdict,
    Judgement,
)
from calabresella.game import NO_CALL, Bid, Hand, Move, Observation, Seat, Stage
from calabresella.text import Message, joined, msg, msg_in, number, series
from calabresella.views.advice import figure, places_of, share
from calabresella.views.blocks import Block, Grid, Heading, Note, Right, Verdict
from calabresella.views.mistakes import play_in_words
from calabresella.views.phrases import amount_in_words, by_seat

_MEANINGS = {
    HiddenVerdict.ERROR: msg("An error was clearly behind from his own seat, and it cost."),
    HiddenVerdict.UNLUCKY: msg("An unlucky card cost, but he could not have known."),
    HiddenVerdict.LUCKY: msg("A lucky card was clearly behind, but this time it cost nothing."),
}


def hint_in_words(hint: Evaluation[Move]) -> Message:
    """The move that is hinted, and any others that may be as good."""
    seen, best = hint.observation, hint.best
    if len(seen.legal_cards) == 1:
        return msg("You must play {card}.", card=best.move)
    said = [msg("The bot would {move}.", move=_to_make(seen, best.move))]
    if best.is_safe:
        said.append(msg("Your side can then win however the unseen cards lie."))
    elif close := [_named(each.move) for each in hint.estimates[1:] if not each.is_worse]:
        several = isinstance(best.move, Hand)
        others = joined(close, "; ") if several else series(close)
        said.append(msg("Close behind: {moves}.", moves=others))
    return joined(said)


def hint_blocks(hint: Evaluation[Move]) -> list[Block]:
    """The hint, with the figures of the moves that were compared."""
    if len(hint.estimates) == 1:
        return [Verdict(hint_in_words(hint))]
    seen = hint.observation
    rows = [
        [_named(each.move), _figure(seen, each.gain, "+"), share(each.win_rate, each.is_safe)]
        for each in hint.estimates
    ]
    return [
        Verdict(hint_in_words(hint)),
        Grid([msg("Move"), Right(msg("Your gain")), Right(msg("You win"))], rows, bold=[0]),
        Note(msg("These are estimates for a real table, ± one standard error.")),
    ]


def hidden_blocks(hidden: HiddenReview) -> list[Block]:
    """What `review --hidden` adds to the review with open cards."""
    blocks = bid_blocks(hidden.bids)
    if hidden.exchange:
        blocks += [judged_exchange(hidden.exchange), ""]
    if cards := remarkable(hidden):
        met = {each.verdict for each in cards}
        meanings = [meaning for verdict, meaning in _MEANINGS.items() if verdict in met]
        meanings.append(msg("Behind is what it gives away on average, against the wise cards."))
        blocks += [_card_grid(cards), *map(Note, meanings), ""]
    elif any(hidden.plays):
        blocks.append(msg("Every card that was judged was sound."))
    for error in hidden.errors:
        blocks += [error_in_words(error), ""]
    return [*blocks, *_totals(hidden)]


def bid_blocks(bids: Iterable[Judgement]) -> list[Block]:
    """The heading of the hidden review, and the bids. A deal that all passed has no more."""
    said = _bids_in_words(bids)
    return [
        "",
        Heading(msg("Could he have known?")),
        msg("An estimate, from the layouts that fit what each player had seen."),
        "",
        *([*said, ""] if said else []),
    ]


def own_blocks(hidden: HiddenReview) -> list[Block]:
    """What a match tells the person of his own choices, once a deal is over."""
    cards = remarkable(hidden)
    blocks: list[Block] = [Heading(msg("Your play, estimated from what you could see"))]
    blocks += _bids_in_words(hidden.bids)
    if hidden.exchange:
        blocks.append(judged_exchange(hidden.exchange))
    blocks += map(_own_card, cards)
    if not any(each.is_worse for each in cards):
        blocks.append(msg("None of your cards was clearly wrong from your seat."))
    return blocks


def remarkable(hidden: HiddenReview) -> list[CardJudgement]:
    """The cards that were judged, and were not simply sound."""
    return [each for each in hidden.plays if each and each.verdict is not HiddenVerdict.SOUND]


def card_in_words(judged: CardJudgement) -> Message | None:
    """A page's answer to "could I have known?". None for a sound card."""
    if judged.verdict is HiddenVerdict.SOUND:
        return None
    if judged.verdict is HiddenVerdict.UNLUCKY:
        said = [
            msg("No: from what he had seen, no other card was clearly better. It was bad luck.")
        ]
    elif judged.verdict is HiddenVerdict.ERROR:
        said = [msg("Yes: it was an error."), error_in_words(judged)]
    else:
        said = [msg("It cost nothing this time, but that was luck."), error_in_words(judged)]
    return joined([*said, msg("This is an estimate.")])


def error_in_words(judged: CardJudgement) -> Message:
    """How much a bad card mattered, and what its player could have known."""
    assert judged.evaluation, "a card is blamed only after a comparison"
    own, best = judged.evaluation.of(judged.move), judged.evaluation.best
    values: dict[str, object] = {"play": play_in_words(judged.play), "wise": best.move}
    if judged.behind.value < 0.05:
        amount = amount_in_words(judged.seen.rules, round(judged.points_behind, 1))
        said = [msg("{play} gives away about {amount} against {wise}.", amount=amount, **values)]
    else:
        values["payment"] = _figure(judged.seen, judged.behind)
        said = [msg("{play} is behind {wise} by {payment} in payment.", **values)]
    if best.is_safe and not own.is_safe:
        said.append(msg("After {wise} his side can win in every layout.", wise=best.move))
    elif best.win_rate - own.win_rate >= 0.02:
        odds = msg(
            "His side wins about {own} of the time after it, and {best} after {wise}.",
            own=share(own.win_rate),
            best=share(best.win_rate),
            wise=best.move,
        )
        said.append(odds)
    return joined([*said, *inferences(judged.seen)])


def judged_exchange(judged: ExchangeJudgement) -> Message:
    verdict = {
        HiddenVerdict.SOUND: msg("The exchange was sound."),
        HiddenVerdict.UNLUCKY: msg(
            "The exchange was unlucky: from his seat, no clearly better one was found."
        ),
        HiddenVerdict.ERROR: msg("The exchange was an error."),
        HiddenVerdict.LUCKY: msg("The exchange was lucky."),
    }[judged.verdict]
    return joined([verdict, *map(_wiser, judged.faults)])


def errors_by_seat(hidden: HiddenReview) -> dict[Seat, int]:
    """The errors of each seat that was judged. The whole exchange counts as one choice."""
    judged = [(each.seen.seat, each.verdict) for each in (*hidden.bids, *hidden.plays) if each]
    if hidden.exchange:
        judged.append((hidden.review.start.soloist, hidden.exchange.verdict))
    seats = {seat for seat, _ in judged}
    return {seat: judged.count((seat, HiddenVerdict.ERROR)) for seat in Seat if seat in seats}


def conclusions(hidden: HiddenReview) -> list[Message]:
    """What a page says beside its steps, which begin after the bids."""
    return [*_bids_in_words(hidden.bids), *_totals(hidden)]


def _totals(hidden: HiddenReview) -> Iterator[Message]:
    decisive = hidden.review.decisive
    for each in remarkable(hidden):
        if each.play is decisive and each.verdict is HiddenVerdict.UNLUCKY:
            yield msg("The card that lost the game was bad luck, and no error.")
        elif each.play is decisive:
            yield msg("The card that lost the game was an error: he could have known.")
    if errors := errors_by_seat(hidden):
        yield msg("Errors: {errors}.", errors=by_seat(errors))


def _bids_in_words(bids: Iterable[Judgement]) -> list[Message]:
    said = []
    for judged in bids:
        values = {"seat": judged.seen.seat, "bid": judged.move}
        if judged.verdict is HiddenVerdict.ERROR:
            verdict = msg("{seat:cap}'s bid ({bid}) was an error.", **values)
        elif judged.verdict is HiddenVerdict.LUCKY:
            verdict = msg("{seat:cap}'s bid ({bid}) was lucky.", **values)
        else:
            verdict = msg("{seat:cap}'s bid ({bid}) was sound.", **values)
        said.append(joined([verdict, _wiser(judged)]) if judged.is_worse else verdict)
    return said


def _wiser(judged: Judgement) -> Message:
    """What was wiser than a bad bid or a bad step of the exchange, and by how much."""
    wise, own = (_to_make(judged.seen, move) for move in (judged.wise[0], judged.move))
    wiser = msg("It was wiser to {wise} than to {own}.", wise=wise, own=own)
    if judged.seen.stage is Stage.AUCTION:
        gap = msg("That gains {gain} more on average.", gain=_figure(judged.seen, judged.behind))
    elif judged.behind.value < 0.05:
        amount = amount_in_words(judged.seen.rules, round(judged.points_behind, 1))
        gap = msg("That takes about {amount} more on average.", amount=amount)
    else:
        gap = msg(
            "That pays {payment} more on average.", payment=_figure(judged.seen, judged.behind)
        )
    return joined([wiser, gap])


def _to_make(seen: Observation, move: Move) -> Message:
    """A move as a verb with its cards, to follow "to" or "would"."""
    match seen.stage:
        case Stage.AUCTION if move is Bid.PASS:
            return msg_in("to make a move", "pass")
        case Stage.AUCTION:
            return msg_in("to make a move", "say {bid}", bid=move)
        case Stage.CALL if move == NO_CALL:
            return msg_in("to make a move", "call no card")
        case Stage.CALL:
            return msg_in("to make a move", "call {card}", card=move)
        case Stage.GIVE:
            return msg_in("to make a move", "give {card}", card=move)
        case Stage.PUT_OUT:
            return msg_in("to make a move", "put out {cards}", cards=move)
        case Stage.TAKE:
            return msg_in("to make a move", "take {cards}", cards=move)
        case Stage.DISCARD:
            return msg_in("to make a move", "discard {cards}", cards=move)
    if seen.trick:
        return msg_in("to make a move", "play {card}", card=move)
    return msg_in("to make a move", "lead {card}", card=move)


def _card_grid(cards: list[CardJudgement]) -> Grid:
    # Where a stake is paid, a card may lose the game more often and yet give away no points.
    is_staked = cards[0].seen.terms.pays_stake
    headings: list[str | Right] = [
        Right(msg_in("heading", "Trick")),
        msg("Card"),
        msg("Verdict"),
        Right(msg_in("heading", "Cost")),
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


def _own_card(judged: CardJudgement) -> Message:
    play = judged.play
    values = {
        "trick": play.trick,
        "card": play.card,
        "cost": amount_in_words(play.position.rules, play.cost),
        "wise": series(judged.wise, either=True),
    }
    if judged.verdict is HiddenVerdict.ERROR:
        return msg("Trick {trick}: {card} was an error, and cost {cost}. Wiser: {wise}.", **values)
    if judged.verdict is HiddenVerdict.LUCKY:
        return msg("Trick {trick}: {card} was lucky to cost nothing. Wiser: {wise}.", **values)
    return msg("Trick {trick}: {card} cost {cost}, but you could not have known.", **values)


def _named(move: Move) -> Message:
    return msg_in("call", "none") if move == NO_CALL else joined([move])


def _figure(seen: Observation, mean: Mean, sign: str = "") -> Message:
    return figure(mean.value, mean.stderr or None, places_of(seen.terms), sign)

"""A game in words, as one seat sees it.

All but the score is made from observations, so it cannot give away a hidden card.
"""

from calabresella.bot.match import BotMatch
from calabresella.game import NO_CALL, Bid, Rank, Rules, Seat, Side
from calabresella.game.observation import Observation, Stage
from calabresella.text import Message, joined, msg, msg_in, plural, series
from calabresella.views.blocks import Grid, Right
from calabresella.views.phrases import rules_in_words, signed

_MOST_CARDS_IN_A_PROMPT = 6
_BIDS = msg(
    "Your bid says whether you take on the other two alone: play with many threes, twos and aces, "
    "or else pass. The stock is the four spare cards."
)
_CONTRACTS = msg(
    "Your bid says whether you take on the other two alone. With few threes, twos and aces, pass. "
    "In chiamo you ask for one card and take the stock, the four spare cards. In solo you take "
    "only the stock, and in solissimo nothing. Each bid pays more than the one before."
)
_SIDES = msg("Whoever plays alone is the soloist, and the other two are the allies.")
_EXCHANGE = {
    Stage.CALL: msg("To call is to ask for a card, such as a three. Its holder must hand it over."),
    Stage.GIVE: msg("Pick a low card to give in return, then press Done."),
    Stage.PUT_OUT: msg("Pick low cards to put out of play. You get as many from the stock."),
    Stage.TAKE: msg("The stock is now face up. Pick its best cards, then press Done."),
    Stage.DISCARD: msg(
        "Pick four cards of your hand or the stock to discard (put out of play), then press Done."
    ),
}
_ALLYS_VIEW = msg(
    "First the soloist may call (ask for) a card, and discard (put away) low cards for those of "
    "the stock, the four spare cards."
)
_TRICKS = msg(
    "A trick is one card from each player. The first, the lead, sets the suit (its sign), which "
    "you must play if you can. The highest of that suit wins: 3, 2, ace, {king}, {queen}, {knave}, "
    "then 7 to 4.",
    king=Rank.KING,
    queen=Rank.QUEEN,
    knave=Rank.KNAVE,
)
_POINTS = msg("The winner gets the points marked on the cards.")
_THIRDS = msg("The winner gets the thirds of a point marked on the cards.")
_DEAL = msg("A deal has twelve tricks, and the last has a bonus. The side with more is then paid.")


def happened(before: Observation, after: Observation) -> list[Message]:
    """Return what a player saw of the one move between two of his observations."""
    events = _EVENTS[before.stage](after)
    if after.stock and not before.stock:
        events.insert(
            0 if before.stage is Stage.TAKE else len(events),
            msg("The stock is {cards}.", cards=after.stock),
        )
    return events


def players(rules: Rules) -> list[Message]:
    """Return labels for the user and the bots in order of play, anticlockwise in Terziglio."""
    bots = [msg("On your left"), msg("On your right")]
    return [msg("You"), *(reversed(bots) if rules.counts_thirds else bots)]


def latest_news(seen: Observation) -> list[Message]:
    """Return the bids and the exchange until a player has played a card, and then the last card."""
    if any(seat is seen.seat for seat, _ in seen.plays):
        # The bots play on by themselves, so at his turn he is told again who won the last trick.
        is_missed = seen.trick and seen.to_act is seen.seat
        won = _trick(seen.before(len(seen.play) - len(seen.trick)))[:1] if is_missed else []
        return [*won, *_card(seen)]
    # A soloist who has just made the exchange need not be told it.
    return [role(seen)] if seen.side is Side.SOLOIST and seen.discard else recap(seen)


def title(match: BotMatch) -> Message:
    values = {"number": match.number, "rules": rules_in_words(match.rules), "bots": match.strength}
    if match.retry:
        return msg("A second try, which does not count")
    if match.day:
        return msg("The deals of the day: {number} of {all}, {rules}", all=match.length, **values)
    return msg("Deal {number}, {rules}, against two bots ({bots})", **values)


def guide(seen: Observation) -> Message | None:
    """Return what a newcomer needs for his move: the meaning of the words that are new to him."""
    if seen.stage is Stage.AUCTION:
        return joined([_CONTRACTS if seen.rules.has_contracts else _BIDS, _SIDES])
    if seen.stage is not Stage.PLAY:
        return _EXCHANGE[seen.stage]
    if len(seen.play) >= len(Seat):
        return None
    exchange = [_ALLYS_VIEW] * (seen.side is Side.ALLIES and seen.terms.exchanges)
    return joined([_TRICKS, _THIRDS if seen.rules.counts_thirds else _POINTS, _DEAL, *exchange])


def words(rules: Rules) -> list[Message]:
    """Return the meanings of all the words of the game that a match uses."""
    bids = _CONTRACTS if rules.has_contracts else _BIDS
    return [bids, _SIDES, _ALLYS_VIEW, _TRICKS, _THIRDS if rules.counts_thirds else _POINTS, _DEAL]


def score_grid(match: BotMatch, latest: int | None = None) -> Grid:
    """Return each player's gains in every deal or in the `latest` few, and then the totals.

    In the deals of the day, the expert's gain from the same seat stands beside the user's.
    """
    numbers = range(1, len(match.finished) + 1)[-(latest or 0) :]
    names, rows = players(match.rules), [match.gains_in(number) for number in numbers]
    rows.append(match.score)
    if match.day:
        experts = [*map(match.expert_gain, numbers)]
        names = [names[0], msg("The expert in your seat")]
        rows = [(row[0], gain) for row, gain in zip(rows, [*experts, sum(experts)], strict=True)]
    labels = [*map(str, numbers), msg("Total")]
    grid = Grid([*map(Right, names)], [[*map(signed, row)] for row in rows], bold=[len(numbers)])
    return grid.labelled(msg_in("heading", "Deal"), labels)


def shared_line(match: BotMatch) -> Message:
    """Return the result of the deals of the day as a line to send to a friend. It names no card."""
    numbers = range(1, len(match.finished) + 1)
    return msg(
        "Calabresella {day}, {rules}: me {own} ({deals}), the expert {expert}",
        day=str(match.day),
        rules=rules_in_words(match.rules),
        own=signed(match.score[0]),
        deals=[signed(match.gains_in(number)[0]) for number in numbers],
        expert=signed(sum(map(match.expert_gain, numbers))),
    )


def retry_in_words(match: BotMatch) -> Message:
    """Return how a second try ended, beside the result that stays in the score."""
    assert match.retry
    return msg(
        "This try gives you {again}. The score keeps your first result, {first}.",
        again=signed(match.state.payments[match.seat]),
        first=signed(match.gains_in(match.retry.number)[0]),
    )


def request(seen: Observation) -> Message:
    """Return the prompt that asks a player for his move."""
    match seen.stage:
        case Stage.AUCTION:
            return msg("Your bid ({bids})", bids=series(seen.legal_moves, either=True))
        case Stage.CALL if seen.terms.calls_any_card:
            return msg("Call a card that you lack")
        case Stage.CALL:
            calls = [
                msg_in("call", "none") if each == NO_CALL else each for each in seen.legal_moves
            ]
            return msg("Your call ({calls})", calls=series(calls, either=True))
        case Stage.GIVE:
            return msg("Give {seat} a card for {call}", seat=seen.supplier, call=seen.call)
        case Stage.PUT_OUT:
            return msg("Put out 1 to 4 cards")
        case Stage.TAKE:
            return plural(
                "Take {count} card of {stock}",
                "Take {count} cards of {stock}",
                seen.card_choice.most,
                stock=seen.stock,
            )
        case Stage.DISCARD:
            return msg("Discard 4 cards")
    trick = len(seen.play) // len(Seat) + 1
    if not seen.trick:
        return msg("Trick {trick}, your lead", trick=trick)
    if len(seen.legal_moves) > _MOST_CARDS_IN_A_PROMPT:
        return msg("Trick {trick}, your card", trick=trick)
    return msg("Trick {trick}, your card (from {cards})", trick=trick, cards=seen.legal_moves)


def role(seen: Observation) -> Message:
    game = seen.contract
    if seen.side is Side.SOLOIST:
        if seen.contract:
            return msg("You are the soloist, in {contract}.", contract=game)
        return msg("You are the soloist.")
    (partner,) = (seat for seat in Seat if seat not in (seen.seat, seen.soloist))
    values = {"soloist": seen.soloist, "partner": partner, "contract": game}
    if seen.contract:
        return msg(
            "{soloist:cap} is the soloist, in {contract}, and {partner} is your ally.", **values
        )
    return msg("{soloist:cap} is the soloist, and {partner} is your ally.", **values)


def recap(seen: Observation) -> list[Message]:
    """Return what a player saw before the first lead, to remind him when he resumes a game."""
    events = [_said(seen, seat, bid) for seat, bid in zip(Seat, seen.bids, strict=False)]
    if seen.stage is Stage.AUCTION:
        return events
    events.append(role(seen))
    if seen.call:
        events += _call(seen)
    if seen.supplier and seen.stage is not Stage.GIVE:
        events += _give(seen)
    if seen.stock:
        events.append(msg("The stock is {cards}.", cards=seen.stock))
    if seen.take and seen.terms.is_blind:
        events += _take(seen)
    if seen.discard:
        events.append(msg("The discard is {cards}.", cards=seen.discard))
    elif seen.put_out:
        events += _put_out(seen)
    return events


def tricks_won(seen: Observation) -> list[tuple[Seat, int]]:
    """Return the winner of each finished trick, with the points of its cards."""
    size = len(Seat)
    return [
        (seen.before(end).leader, seen.rules.points.of(seen.play[end - size : end]))
        for end in range(size, len(seen.play) + 1, size)
    ]


def _said(seen: Observation, seat: Seat, bid: Bid) -> Message:
    if seat is seen.seat:
        return msg("You pass.") if bid is Bid.PASS else msg("You say {bid}.", bid=bid)
    if bid is Bid.PASS:
        return msg("{seat:cap} passes.", seat=seat)
    return msg("{seat:cap} says {bid}.", seat=seat, bid=bid)


def _bid(seen: Observation) -> list[Message]:
    said = [_said(seen, list(Seat)[len(seen.bids) - 1], seen.bids[-1])]
    if seen.stage is Stage.OVER:
        return [*said, msg("All have passed, and nobody pays.")]
    return said if seen.stage is Stage.AUCTION else [*said, role(seen)]


def _call(seen: Observation) -> list[Message]:
    values = {"seat": seen.soloist, "call": seen.call, "ally": seen.supplier}
    if seen.side is Side.SOLOIST:
        if seen.supplier:
            return [msg("You call {call}, and {ally} hands it over.", **values)]
        if seen.call:
            return [msg("You call {call}, which lies in the stock.", **values)]
        return [msg("You do not call.")]
    if seen.supplier is seen.seat:
        return [msg("{seat:cap} calls {call}, and you hand it over.", **values)]
    if seen.supplier:
        return [msg("{seat:cap} calls {call}, and {ally} hands it over.", **values)]
    if seen.call:
        return [msg("{seat:cap} calls {call}, which lies in the stock.", **values)]
    return [msg("{seat:cap} does not call.", **values)]


def _give(seen: Observation) -> list[Message]:
    values = {"seat": seen.soloist, "give": seen.give, "ally": seen.supplier}
    if seen.side is Side.SOLOIST:
        return [msg("You give {ally} {give}.", **values)]
    if seen.supplier is seen.seat:
        return [msg("{seat:cap} gives you {give}.", **values)]
    if seen.give:
        return [msg("{seat:cap} gives {ally} {give}.", **values)]
    return [msg("{seat:cap} gives {ally} a card.", **values)]


def _put_out(seen: Observation) -> list[Message]:
    if not seen.put_out:
        return []  # An ally learns how many from the take, which follows at once.
    return [msg("You put out {cards}.", cards=seen.put_out)]


def _take(seen: Observation) -> list[Message]:
    if seen.side is Side.SOLOIST:
        return [msg("You take {cards}.", cards=seen.take)]
    return [msg("{seat:cap} takes {cards}.", seat=seen.soloist, cards=seen.take)]


def _discard(seen: Observation) -> list[Message]:
    if seen.discard:
        return [msg("You discard {cards}.", cards=seen.discard)]
    return [msg("{seat:cap} takes the stock and discards four cards.", seat=seen.soloist)]


def _card(seen: Observation) -> list[Message]:
    (seat, card), events = seen.plays[-1], []
    if seat is not seen.seat and len(seen.trick) == 1:
        events.append(msg("{seat:cap} leads {card}.", seat=seat, card=card))
    elif seat is not seen.seat:
        events.append(msg("{seat:cap} plays {card}.", seat=seat, card=card))
    return events if seen.trick else [*events, joined(_trick(seen))]


def _trick(seen: Observation) -> list[Message]:
    won = tricks_won(seen)
    winner, worth = won[-1]
    values = {"cards": seen.play[-len(Seat) :], "points": seen.rules.amount(worth)}
    if winner is seen.seat:
        wins = msg("You win {cards}: {points}.", **values)
    else:
        wins = msg("{seat:cap} wins {cards}: {points}.", seat=winner, **values)
    his = sum(points for seat, points in won if seat is seen.soloist)
    theirs = sum(points for _, points in won) - his
    score = {"his": seen.rules.amount(his), "theirs": theirs}
    return [wins, msg("In tricks the soloist has {his}, the allies {theirs}.", **score)]


_EVENTS = {
    Stage.AUCTION: _bid,
    Stage.CALL: _call,
    Stage.GIVE: _give,
    Stage.PUT_OUT: _put_out,
    Stage.TAKE: _take,
    Stage.DISCARD: _discard,
    Stage.PLAY: _card,
}

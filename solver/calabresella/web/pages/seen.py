"""The table as one seat sees it. Only an observation comes in, so nothing hidden can get out."""

from calabresella.game import Observation, Seat, Side, Stage
from calabresella.game.position import trick_winner
from calabresella.game.rules import HAND_SIZE, STOCK_SIZE
from calabresella.web.pages.table import Board, Move, Scene, Stakes, face_down, house_style


def board_seen(seen: Observation) -> Board:
    """As it stands before the play, or else at the first lead."""
    rules, is_playing = seen.rules, seen.stage in (Stage.PLAY, Stage.OVER)
    own = (seen.before(0) if is_playing else seen).hand
    hands = {seat: own if seat is seen.seat else face_down((), HAND_SIZE) for seat in Seat}
    if not is_playing:
        soloist = seen.auction.soloist if seen.stage is Stage.AUCTION else seen.soloist
        shown = seen.stock if seen.stage is Stage.TAKE else None
        stock = shown if seen.stock else face_down((), STOCK_SIZE)
        return Board(Stakes(soloist, **house_style(rules)), Scene(hands, [], seen.to_act), stock)
    buried = rules.points.of(seen.discard) if seen.discard else None
    stakes = Stakes(
        seen.soloist,
        target=seen.terms.target(rules.total) if rules.discard_counts else None,
        prize=None if buried is None else rules.prize(buried),
        **house_style(rules),
    )
    return Board(stakes, Scene(hands, [], seen.opening_leader, (0, 0)))


def moves_seen(seen: Observation) -> list[Move]:
    """The score is of the cards in the tricks, since he may not know the discard."""
    made, taken, size = [], dict.fromkeys(Side, 0), len(Seat)
    for turn, (seat, card) in enumerate(seen.plays, 1):
        winner, points = None, 0
        if turn % size == 0:
            trick = seen.play[turn - size : turn]
            winner, points = trick_winner(trick, seat.after()), seen.rules.points.of(trick)
            taken[Side.SOLOIST if winner is seen.soloist else Side.ALLIES] += points
        to_play = None if turn == HAND_SIZE * size else winner or seat.after()
        score = taken[Side.SOLOIST], taken[Side.ALLIES]
        made.append(Move(seat, card, to_play, score, winner, points))
    return made

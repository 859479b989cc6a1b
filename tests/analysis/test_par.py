import pytest

from calabresella.analysis.choice import Choice
from calabresella.analysis.par import Game, Table, table
from calabresella.game import BRITANNICA, TERZIGLIO, Contract, Deal, Exchange, Hand, Result, Seat


def paying(*by_seat):
    """A table in which each seat's games pay these amounts, from the lowest contract up."""
    return Table(
        TERZIGLIO if len(by_seat[0]) > 1 else BRITANNICA,
        tuple(
            Game(seat, contract, Choice(Exchange(""), Hand(), Hand(), Result(0, payment)))
            for seat, paid in zip(Seat, by_seat, strict=True)
            for contract, payment in zip(Contract if len(paid) > 1 else [None], paid, strict=True)
        ),
    )


@pytest.mark.parametrize(
    ("paid", "soloist", "gains"),
    [
        ((-1, -3, -5), None, (0, 0, 0)),
        ((0, 0, 0), None, (0, 0, 0)),
        ((1, 35, 35), "first", (2, -1, -1)),
        ((-9, -1, 1), "dealer", (-1, -1, 2)),
        ((-1, 15, -13), "first", (-2, 1, 1)),
        ((-3, 6, -13), "second", (-6, 12, -6)),
        ((-1, -1, 7), "second", (1, -2, 1)),
    ],
)
def test_a_player_plays_only_if_that_pays_more_than_passing(paid, soloist, gains):
    auction = paying(*([payment] for payment in paid))
    assert (auction.par and auction.par.soloist) == soloist
    assert tuple(auction.payments.values()) == gains


LOSES = (-1, -2, -4)


@pytest.mark.parametrize(
    ("paid", "par"),
    [
        ((LOSES, LOSES, LOSES), None),
        (((1, 2, -4), LOSES, LOSES), ("first", "solo")),
        (((1, -2, -4), (1, -2, -4), LOSES), ("first", "chiamo")),
        (((1, -2, -4), (1, 2, -4), LOSES), ("second", "solo")),
        (((1, 2, -4), LOSES, (1, 2, 4)), ("dealer", "solissimo")),
        (((2, 2, -4), LOSES, LOSES), ("first", "chiamo")),
        (((-1, -2, -3), LOSES, (1, 2, 8)), ("first", "solissimo")),
    ],
)
def test_in_terziglio_a_later_player_may_name_a_higher_contract(paid, par):
    game = paying(*paid).par
    assert (game and (game.soloist, game.contract)) == par


def test_every_contract_is_tried_and_one_cut_short_is_unproved():
    deal = Deal.parse("2AK7.3AK.3.2A54 654.QJ76.Q54.K7 3.54.2AKJ7.3QJ6")
    shares = []
    found = table(deal, rules=TERZIGLIO, seconds=0.01, progress=shares.append)
    assert [game.contract for game in found.games] == list(Contract) * 3
    assert found.games[2].choice.result == Result(18, 4)
    assert found.seats[Seat.FIRST].contract is Contract.SOLISSIMO
    assert not found.proved
    assert all(0 <= share <= 1 for share in shares)

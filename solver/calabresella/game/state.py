"""A whole game, from the first bid to the last card, and the loop that plays one."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Protocol, Self

from calabresella.game.auction import BID_WORDS, Auction, Bid
from calabresella.game.cards import Card, Hand, refuse_repeats
from calabresella.game.contracts import Contract, Result, Terms, payments
from calabresella.game.deal import Deal
from calabresella.game.errors import IllegalError, UnreadableError, require
from calabresella.game.exchange import NO_CALL, Exchange, ExchangeRules
from calabresella.game.notation.cards import Pack, as_cards, parse_card, parse_cards
from calabresella.game.observation import Move, Observation, Stage
from calabresella.game.options import parse_call
from calabresella.game.position import Position
from calabresella.game.record import Record
from calabresella.game.rules import BRITANNICA, Rules
from calabresella.game.seats import Seat, Side
from calabresella.text import msg, quoted, series


@dataclass(frozen=True, slots=True, repr=False)
class GameState:
    """A game of `deal` under `rules`, with every card known. It is immutable.

    It begins before the first bid, and `after` gives the next state:

        state = GameState(Deal.random(1), TERZIGLIO)
        while state.to_act:
            state = state.after(random.choice(state.legal_moves))
        state.payments
    """

    deal: Deal
    rules: Rules = BRITANNICA
    _: KW_ONLY
    moves: tuple[Move, ...] = ()
    """The moves made with `after`, in order."""
    stage: Stage = Stage.AUCTION
    bids: tuple[Bid, ...] = ()
    soloist: Seat = Seat.FIRST
    """The seat that won the auction. Until the auction is over, this field means nothing."""
    contract: Contract | None = None
    call: Card | None = None
    give: Card | None = None
    put_out: Hand | None = None
    discard: Hand | None = None
    play: tuple[Card, ...] = ()
    position: Position | None = None
    """The position in the card play, or None until the play begins."""
    source: Record | None = field(default=None, compare=False)
    """The record that this game was resumed from, if any. It may leave the exchange untold."""

    def __post_init__(self) -> None:
        require(self.deal, Deal, "Deal.parse(text) gives one")
        require(self.rules, Rules, "load_rules(name) gives them")
        if self.deal.is_ending:
            raise IllegalError(msg("a game with hidden cards needs whole hands, not an ending."))

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """The game after the last move that a record tells. Its auction is taken as over.

        If the record has no discard and no play, the rest of the exchange is still to be made.
        """
        state = cls(record.deal, record.rules, bids=record.auction.bids if record.auction else ())
        if record.is_passed_out:
            return replace(state, stage=Stage.OVER)
        contract = record.rules.contract_for(record.contract)
        state = replace(state, soloist=record.soloist, contract=contract)
        if record.discard is not None or record.play:
            state = replace(state, call=record.called, give=record.give, discard=record.discard)
            if record.discard and state.terms.is_blind:
                state = replace(state, put_out=record.discard.without(*record.deal.stock))
            return replace(state, source=record)._in_play(record.position(), record.play)
        state = state._after_auction()
        if record.called or (record.call and state.stage is Stage.CALL):
            state = state._after_call(record.called)
        return state._after_give(record.give) if record.give else state

    @property
    def terms(self) -> Terms:
        return self.rules.terms(self.contract)

    @property
    def auction(self) -> Auction:
        return Auction(self.rules, self.bids)

    @property
    def to_act(self) -> Seat | None:
        """The seat that moves next, or None when the game is over."""
        if self.stage is Stage.AUCTION:
            return self.auction.to_bid
        if self.position:
            return self.position.to_play
        return None if self.stage is Stage.OVER else self.soloist

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move of the seat to act, as `Observation.legal_moves` lists them."""
        return self.seen_by(self.to_act).legal_moves if self.to_act else ()

    @property
    def result(self) -> Result | None:
        """The soloist's points and payment. None until the last trick, and if all passed."""
        if self.position is None or not self.position.is_over:
            return None
        swept = any(map(self.position.may_sweep, Side))
        return self.position.result(self.position.taken, cappotto=swept)

    @property
    def payments(self) -> dict[Seat, int]:
        """What each seat gains. All are 0 until the game is over, and if all passed."""
        return payments(self.soloist, (self.result.payment or 0) if self.result else 0)

    @property
    def record(self) -> Record:
        """The game so far, which `str` writes as a file holds it.

        A record has no place for half an auction or for a put-out. So it gains the bids when the
        auction is over, and a put-out when the take makes it part of the discard.
        """
        if self.source:
            return replace(self.source, play=self.play)
        if self.stage is Stage.AUCTION:
            return Record(deal=self.deal, rules=self.rules)
        has_call = self.stage is not Stage.CALL and self.terms.may_call
        return Record(
            deal=self.deal,
            rules=self.rules,
            auction=self.auction if self.bids else None,
            soloist=self.soloist,
            contract=self.contract,
            call=(self.call or NO_CALL) if has_call and not self.auction.is_passed_out else None,
            give=self.give,
            discard=self.discard,
            play=self.play,
        )

    def seen_by(self, seat: Seat) -> Observation:
        """What `seat` has seen so far, and nothing else."""
        if self.source and self.discard is None:
            return self.record.seen_by(seat)
        seat, terms = Seat.parse(seat), self.terms
        is_soloist = seat is self.soloist
        supplier = self.deal.holder(self.call) if self.call else None
        stock, discard = self.deal.stock, self.discard
        return Observation(
            seat=seat,
            dealt=self.deal.hand(seat),
            rules=self.rules,
            stage=self.stage,
            bids=self.bids,
            soloist=self.soloist,
            contract=self.contract,
            call=self.call,
            supplier=supplier,
            give=self.give if terms.shows_give(seat, self.soloist, supplier) else None,
            stock=stock if self._is_stock_up and terms.shows_stock(seat, self.soloist) else None,
            put_out=self.put_out if is_soloist else None,
            take=stock.without(*discard) if discard and terms.is_blind else None,
            discard=discard if is_soloist and terms.exchanges else None,
            play=self.play,
        )

    def after(self, move: Move | str | Iterable[str]) -> Self:
        """The state after a move of the seat to act.

        `move` is one of `legal_moves`, or the same as typed: "pass", "S3", "none" or "S6 D5".
        Anything else raises an `InputError` that says why.
        """
        move = self._read(move)
        moved = replace(self, moves=(*self.moves, move))
        match self.stage, move:
            case Stage.AUCTION, Bid():
                return moved._after_bid(move)
            case Stage.CALL, Card():
                return moved._after_call(move)
            case Stage.CALL, "none" if self.terms.must_call:
                raise IllegalError(
                    msg("in {contract} he must call a card that he lacks.", contract=self.contract)
                )
            case Stage.CALL, "none":
                return moved._after_call(None)
            case Stage.GIVE, Card():
                return moved._after_give(move)
            case Stage.PUT_OUT, Hand():
                refuse_repeats(move)
                self._allowed.check_put_out(move, self.call, self.give)
                return replace(moved, stage=Stage.TAKE, put_out=move)
            case Stage.TAKE, Hand():
                return moved._after_take(move)
            case Stage.DISCARD, Hand():
                return moved._after_discard(move)
            case Stage.PLAY, Card() if self.position:
                return moved._in_play(self.position.play(move), (*self.play, move))
        raise IllegalError(msg("{move} is not a move at this point of the game.", move=move))

    def __repr__(self) -> str:
        turn = f"{self.stage}, {self.to_act} to act" if self.to_act else "over"
        return f"<GameState {self.deal}, {self.rules.name}: {turn}>"

    @property
    def _allowed(self) -> ExchangeRules:
        return self.deal.exchange_rules(self.soloist, self.terms)

    @property
    def _is_stock_up(self) -> bool:
        """Whether the stock has been turned: after a blind put-out, or else after the call."""
        stages = (Stage.TAKE,) if self.terms.is_blind else (Stage.GIVE, Stage.DISCARD)
        return self.stage in stages or self.position is not None

    def _read(self, move: Move | str | Iterable[str]) -> Move:
        if isinstance(move, Bid | Card | Hand):
            return move
        if not isinstance(move, str):
            require(move, Iterable, "give one of legal_moves, or a move as typed")
            return Hand(as_cards(move))
        if self.to_act is None:
            raise IllegalError(msg("{move} is not a move at this point of the game.", move=move))
        return parse_move(move, self.seen_by(self.to_act))

    def _after_bid(self, bid: Bid) -> Self:
        auction = self.auction.bid(bid)
        state = replace(self, bids=auction.bids)
        if auction.to_bid:
            return state
        if auction.soloist is None:
            return replace(state, stage=Stage.OVER)
        return replace(state, soloist=auction.soloist, contract=auction.contract)._after_auction()

    def _after_auction(self) -> Self:
        if self.terms.callable_cards(self.deal.hand(self.soloist)):
            return replace(self, stage=Stage.CALL)
        return self._after_give(None) if self.terms.exchanges else self._after_discard(None)

    def _after_call(self, call: Card | None) -> Self:
        self._allowed.check_call(call)
        state = replace(self, call=call, stage=Stage.GIVE)
        return state if call and self.deal.holder(call) else state._after_give(None)

    def _after_give(self, give: Card | None) -> Self:
        self._allowed.check_give(self.call, give)
        stage = Stage.PUT_OUT if self.terms.is_blind else Stage.DISCARD
        return replace(self, give=give, stage=stage)

    def _after_take(self, take: Hand) -> Self:
        put_out, stock = self.put_out or Hand(), self.deal.stock
        refuse_repeats(take)
        if len(take) != len(put_out) or take.without(*stock):
            raise IllegalError(
                msg(
                    "he takes as many cards as he put out ({number}) from the stock ({stock}).",
                    number=len(put_out),
                    stock=stock,
                )
            )
        return self._after_discard(put_out.plus(*stock.without(*take)))

    def _after_discard(self, discard: Hand | None) -> Self:
        exchange = None if discard is None else Exchange(discard, self.call, self.give)
        start = self.deal.start(self.soloist, exchange, rules=self.rules, contract=self.contract)
        return replace(self, discard=discard)._in_play(start, ())

    def _in_play(self, position: Position, play: tuple[Card, ...]) -> Self:
        stage = Stage.OVER if position.is_over else Stage.PLAY
        return replace(self, stage=stage, position=position, play=play)


def parse_move(text: str, seen: Observation, pack: Pack = Pack.FRENCH) -> Move:
    """Read `text` as the kind of move that is due in `seen`, without checking that it is legal."""
    if seen.stage is Stage.AUCTION:
        if bid := BID_WORDS.get(text.strip().lower()):
            return bid
        legal = series(seen.auction.legal_bids, either=True)
        raise UnreadableError(
            msg("{text} is not a bid: say {legal}.", text=quoted(text), legal=legal)
        )
    if seen.stage is Stage.CALL:
        return parse_call(text, pack)
    if seen.stage in (Stage.PUT_OUT, Stage.TAKE, Stage.DISCARD):
        return Hand(parse_cards(text, pack))
    return parse_card(text, pack)


class Player(Protocol):
    """Anything that can take a seat, such as a `Bot`."""

    def choose(self, observation: Observation, /) -> Move | str:
        """One of `observation.legal_moves`, or the same as typed."""


def play_deal(deal: Deal, players: Mapping[Seat, Player], rules: Rules = BRITANNICA) -> GameState:
    """Play `deal` from the first bid to the end, and return the final state.

    `players` maps each seat to anything with `choose(observation)`. Each is shown only what
    his seat has seen, and an illegal move raises an `InputError`.
    """
    require(players, Mapping, "give a player for each seat, as dict.fromkeys(Seat, Bot()) does")
    seated = {Seat.parse(seat): player for seat, player in players.items()}
    if empty := [seat for seat in Seat if seat not in seated]:
        raise IllegalError(msg("there is no player for {seats}.", seats=series(empty)))
    return play_out(GameState(deal, rules), seated)


def play_out(state: GameState, players: Mapping[Seat, Player]) -> GameState:
    """Return the game once it is over, or has come to a seat that has no player."""
    for player in players.values():
        if not hasattr(player, "choose"):
            raise TypeError(f"a player needs a method choose(observation), and {player!r} has none")
    while (seat := state.to_act) and seat in players:
        state = state.after(players[seat].choose(state.seen_by(seat)))
    return state

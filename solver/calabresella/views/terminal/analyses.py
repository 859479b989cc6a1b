"""What `solve`, `exchange` and `table` print, and any command for a deal that was passed out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from calabresella.game import Card, Contract, Hand, Position, Record, Result, Rules, Seat
from calabresella.text import Message, Remedy, joined, msg, msg_in
from calabresella.views import assumed, phrases
from calabresella.views.blocks import Caution, Grid, Note, Right, Verdict
from calabresella.views.par import auction_blocks, par_blocks
from calabresella.views.terminal.diagram import draw_deal, draw_position, draw_tricks, show_heading
from calabresella.views.voices import CardVoice

if TYPE_CHECKING:
    from calabresella.analysis.choice import Choice
    from calabresella.analysis.exchange import Ranking
    from calabresella.analysis.par import Game, Table
    from calabresella.views.answers import PassedOut, Solved
    from calabresella.views.terminal.screen import Screen


def value_in_brief(record: Record, solved: Solved) -> Message:
    """Return the one line that `solve` prints for each deal of a file."""
    if not solved.assumptions.is_possible:
        return assumed.NO_DISCARD
    game = _game_in_brief(record.rules, record.terms.contract, record.soloist, solved.result)
    return joined([game, *assumed.in_brief(record.rules, solved.assumptions)], "; ")


@lru_cache(maxsize=1024)  # A long file has the same few results again and again.
def _game_in_brief(
    rules: Rules, contract: Contract | None, soloist: Seat, result: Result
) -> Message:
    outcome = [phrases.points_in_words(rules, result.points)]
    if result.payment is not None:
        outcome.append(msg("payment {payment}", payment=phrases.signed(result.payment)))
    if result.cappotto:
        outcome.append(msg("cappotto"))
    return msg(
        "{soloist} takes {outcome} ({rules})",
        soloist=soloist,
        outcome=joined(outcome, ", "),
        rules=phrases.rules_in_words(rules, contract),
    )


def show_solved(screen: Screen, record: Record, solved: Solved) -> None:
    show_heading(screen, record, with_caveats=False)
    position, found = solved.position, solved.assumptions
    if not position.is_over:
        screen.show(draw_position(screen, position, record.discarded), "")
    if note := phrases.exchange_note(record):
        screen.show(note, "")
    screen.show(*map(Verdict, assumed.verdict(record, solved.result, found)))
    screen.show(*assumed.range_ends(found))
    if not (found.is_possible and (solution := solved.solution)):
        return
    screen.show("", *assumed.scope_of_cards(record, found))
    if not position.is_over:
        screen.show(phrases.turn_in_words(position), cards_grid(position, solution.cards))
        screen.show("", msg("Best play (> leads; the score is soloist : allies):"))
    line = (*record.play, *solution.line)
    start = record.start().with_discard(position.discard_points)
    screen.show(draw_tricks(screen, start, line, played=record.play))


def cards_grid(position: Position, cards: Mapping[Card, Result]) -> Grid:
    """Return the legal cards grouped by their result, with the best for their player first."""
    for_soloist = position.to_play is position.soloist
    results = sorted(set(cards.values()), key=lambda result: result.merit, reverse=for_soloist)
    headings: list[str | Right] = [
        Right(phrases.points_heading(position.rules)),
        *[Right(msg("Payment"))] * position.score_known,
        Right(msg_in("heading", "Cost")),
        joined(["", msg("Cards")]),
    ]
    rows = [
        [
            phrases.points_in_brief(position.rules, result.points),
            *([] if result.payment is None else [phrases.signed(result.payment)]),
            _cost(result, results[0]),
            joined(["", Hand(card for card in cards if cards[card] == result)]),
        ]
        for result in results
    ]
    return Grid(headings, rows, bold=[0])


def _cost(result: Result, best: Result) -> str:
    if result.points != best.points:
        return str(abs(result.points - best.points))
    return msg_in("cost", "best") if result == best else msg("cappotto")


def show_ranking(screen: Screen, record: Record, ranking: Ranking) -> None:
    best = ranking.choices[0]
    start = record.deal.start(
        record.soloist, best.exchange, rules=record.rules, contract=record.contract
    )
    show_heading(screen, record)
    screen.show(draw_deal(screen, record.deal, record.soloist), "")
    screen.show(Verdict(_best_in_words(record, ranking)))
    screen.show(Verdict(phrases.result_in_words(start, best.result)))
    if len(ranking.choices) > 1:
        screen.show("")
        screen.show_long_table(phrases.choices_grid(record.rules, ranking.choices))
    if not ranking.proved:
        screen.show("", Caution(phrases.unproved_note(msg("A better choice may exist."))))
    how = msg("To see it played, give solve the same deal and options, and:")
    screen.show("", Note(how), Note(_as_options(best, CardVoice(screen.voice.pack, ascii=True))))


def progress_note(rules: Rules, best: Choice) -> Message:
    return msg(
        "Best so far, not yet proved: {points}: {choice}",
        points=phrases.points_in_words(rules, best.points),
        choice=phrases.choice_in_words(best),
    )


def proved_note(rules: Rules, games: Iterable[Game]) -> Message:
    """Return a line for each game that is proved, to show while `table` searches the others."""
    lines = [
        msg(
            "{game} makes {points}, payment {payment}",
            game=joined(filter(None, [game.soloist, game.contract])),
            points=phrases.points_in_words(rules, game.choice.points),
            payment=phrases.signed(game.choice.payment),
        )
        for game in games
        if game.choice.proved
    ]
    return joined(lines, "\n")


def _best_in_words(record: Record, ranking: Ranking) -> Message:
    best = ranking.choices[0]
    steps = phrases.choice_in_words(best)
    if record.terms.must_call and not best.exchange.call:
        steps = joined([msg("call a card of the stock"), steps], ", ")
    if ranking.proved:
        return msg("Best: {steps}.", steps=steps)
    return msg("Best so far: {steps}.", steps=steps)


def _as_options(choice: Choice, voice: CardVoice) -> str:
    exchange = choice.exchange
    named = {"call": exchange.call, "give": exchange.give}
    options = [f"--{key} {voice.card(card)}" for key, card in named.items() if card]
    return "  " + " ".join([*options, f'--discard "{voice.cards(exchange.discard)}"'])


def show_table(screen: Screen, record: Record, table: Table) -> None:
    show_heading(screen, record, with_contract=False)
    screen.show(draw_deal(screen, record.deal), "", *par_blocks(record.rules, table))


def show_passed_out(screen: Screen, record: Record, answer: PassedOut) -> None:
    show_heading(screen, record, with_contract=False)
    screen.show(draw_deal(screen, record.deal), "")
    if answer.auction:
        screen.show(*auction_blocks(answer.auction), "")
    screen.show(Verdict(phrases.passed_out_in_words()))
    screen.show(msg("Each seat can be tried as soloist.").mended_by(Remedy.use("table")))
    if answer.bids:
        from calabresella.views.hidden import bid_blocks  # Only a review needs the bots loaded.

        screen.show(*bid_blocks(answer.bids))

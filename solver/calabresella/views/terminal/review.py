"""A reviewed game: the exchange, each card, a chart of the value, and what each mistake cost."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from calabresella.analysis.review import ExchangeReview, Play, Review
from calabresella.game import Contract, Record, Rules, Seat, payments
from calabresella.text import Remedy, joined, msg, msg_in
from calabresella.views import mistakes, phrases
from calabresella.views.answers import Reviewed
from calabresella.views.assumed import if_guessed
from calabresella.views.blocks import Caution, Grid, Heading, Note, Right, Verdict
from calabresella.views.hidden import errors_by_seat, hidden_blocks
from calabresella.views.par import auction_blocks
from calabresella.views.terminal.diagram import draw_deal, draw_position, draw_tricks, show_heading

if TYPE_CHECKING:
    from rich.text import Text

    from calabresella.views.terminal.screen import Screen

_MARGIN = 5
"""The columns at the left of the chart, which hold its scale."""


def show_debrief(screen: Screen, record: Record, answer: Reviewed) -> None:
    show_cards(screen, record, answer)
    show_conclusions(screen, record, answer)


def show_cards(screen: Screen, record: Record, answer: Reviewed) -> None:
    """Print the deal and the play. This part can be read while the exchange is being searched."""
    review = answer.review
    show_heading(screen, record)
    if record.exchange_known:
        screen.show(draw_deal(screen, record.deal, record.soloist), "")
    else:
        screen.show(draw_position(screen, review.start, record.discarded), "")
    if record.exchange and (note := phrases.exchange_note(record)):
        screen.show(note, "")
    elif not review.plays:
        nothing = msg("There is nothing to review without the cards that were played.")
        screen.show(nothing.mended_by(Remedy.add("play")), "")
    elif not record.exchange_known:
        screen.show(msg("The exchange is not known, so the play alone is reviewed."))
        screen.show(msg("These are the hands at the first lead."), "")
    elif not record.deal.is_ending and record.terms.exchanges:
        screen.show(msg("No exchange is given, so the play alone is reviewed."), "")
    if review.plays:
        _show_condition(screen, record)
        _show_play(screen, review)
        _show_mistakes(screen, answer)
        _show_chart(screen, review)


def show_conclusions(screen: Screen, record: Record, answer: Reviewed) -> None:
    """Print what the exchange and the bids cost, and then the verdict on the whole game."""
    review = answer.review
    _show_condition(screen, record)
    if review.exchange:
        _show_exchange(screen, record.rules, review.exchange)
    if answer.auction:
        screen.show(*auction_blocks(answer.auction), "")
    elif record.auction:
        screen.show(msg("The auction: {bids}.", bids=phrases.auction_in_words(record.auction)), "")
    if record.contract is Contract.SOLISSIMO and (review.opening.payment or 0) < 0:
        hopeless = msg(
            "This solissimo cannot be won against best play: the hand makes {points}.",
            points=phrases.points_in_words(record.rules, review.opening.points),
        )
        screen.show(*[hopeless, ""] * (not record.deal.is_ending))
    _show_verdict(screen, review)
    if answer.hidden:
        screen.show(*hidden_blocks(answer.hidden))
    elif (any(review.costs.values()) or review.mistakes) and not record.deal.is_ending:
        note = msg("This is with all cards seen. To tell errors from bad luck, add --hidden.")
        screen.show("", Note(note))


def _show_condition(screen: Screen, record: Record) -> None:
    if record.guessed:
        screen.show(Caution(msg("If the guess is right:")))


class Totals:
    """Adds up each player's figures over the games of a file, to print them after the last."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._games = screen, 0
        self._sums: dict[Rules, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def add(self, answer: Reviewed) -> None:
        review, record = answer.review, answer.review.record
        gains = payments(record.soloist, (review.result.payment or 0) * review.is_finished)
        errors = errors_by_seat(answer.hidden) if answer.hidden else {}
        self._games += 1
        if record.guessed:  # Its costs are not known, and it has no result.
            return
        for seat in Seat:
            sums = self._sums[record.rules][record.name_of(seat) or seat]
            sums.update(games=1, gain=gains[seat], cost=review.costs[seat])
            sums.update({"errors": errors[seat]} if seat in errors else {})

    def finish(self) -> None:
        if self._games < 2:
            return
        for rules, players in self._sums.items():
            is_judged = any("errors" in sums for sums in players.values())
            thrown = msg("Thirds thrown away") if rules.counts_thirds else msg("Points thrown away")
            headings = [msg("Games"), msg("Result"), thrown, *[msg("Errors")] * is_judged]
            rows = [
                [str(sums["games"]), phrases.signed(sums["gain"]), str(sums["cost"])]
                + [str(sums.get("errors", "-"))] * is_judged
                for sums in players.values()
            ]
            names = [joined([name]) for name in players]
            self._screen.rule(msg("Total, {rules}", rules=phrases.rules_in_words(rules)))
            self._screen.show(
                Grid([*map(Right, headings)], rows).labelled(msg("Player"), names), ""
            )
        self._screen.show(Note(msg("To see what one player keeps getting wrong, use coach.")))


def _show_exchange(screen: Screen, rules: Rules, exchange: ExchangeReview) -> None:
    choices = {msg("As made"): exchange.made}
    if exchange.after != exchange.best_for_call.result != exchange.before:
        choices[msg("Same call")] = exchange.best_for_call
    if exchange.is_mistake:
        choices[msg("Best") if exchange.proved else msg("Best so far")] = exchange.best
    grid = phrases.choices_grid(rules, list(choices.values()))
    screen.show(grid.labelled(msg_in("heading", "Exchange"), choices))
    screen.show(mistakes.exchange_verdict(rules, exchange))
    if not exchange.proved:
        screen.show(Caution(phrases.unproved_note(msg("A better exchange may exist."))))
    screen.show("")


def _show_play(screen: Screen, review: Review) -> None:
    marks = {play.card: "??" if play is review.decisive else "?" for play in review.mistakes}
    if "??" in marks.values():
        screen.show(msg("The play (> leads, ? is a mistake, ?? lost the game):"))
    else:
        screen.show(
            msg("The play (> leads, ? is a mistake):") if marks else msg("The play (> leads):")
        )
    screen.show(draw_tricks(screen, review.start, review.record.play, marks), "")


def _show_mistakes(screen: Screen, answer: Reviewed) -> None:
    review = answer.review
    if review.mistakes:
        screen.show(_mistakes_grid(screen, review), "")
    for play in review.mistakes:
        if why := answer.explanations.get(play.card):
            said = mistakes.in_his_place(play, why.text) if why.plan else why.text
            screen.show(Heading(mistakes.play_in_words(play)), said, "")


def _mistakes_grid(screen: Screen, review: Review) -> Grid:
    # A narrow screen shows the payment only if it is a stake, which the points do not tell.
    with_payment = review.start.score_known and (
        screen.width >= 60 or review.record.terms.pays_stake
    )
    headings: list[str | Right] = [
        Right(msg_in("heading", "Trick")),
        msg("Mistake"),
        Right(msg("Guessed cost") if review.record.guessed else msg_in("heading", "Cost")),
        Right(msg("Value")),
        *[Right(msg("Payment"))] * with_payment,
        msg("Better"),
    ]
    rows = [
        [
            str(play.trick),
            joined([play.seat, play.card]),
            str(play.cost) if play.cost else msg("cappotto"),
            f"{play.before.points:2} → {play.points:2}",
            *[_payments(play)] * with_payment,
            joined(play.best),
        ]
        for play in review.mistakes
    ]
    decisive = [at for at, play in enumerate(review.mistakes) if play is review.decisive]
    return Grid(headings, rows, bold=decisive)


def _payments(play: Play) -> str:
    before, after = (phrases.signed(result.payment or 0) for result in (play.before, play.after))
    return f"{before} → {after}" if play.payment_cost else after


def _show_chart(screen: Screen, review: Review) -> None:
    if review.start.rules.counts_thirds:
        screen.show(msg("The soloist's final thirds with best play after each card, by trick:"))
    else:
        screen.show(msg("The soloist's final points with best play after each card, by trick:"))
    screen.show(*_draw_chart(screen, review), "")


def _show_verdict(screen: Screen, review: Review) -> None:
    outcome = phrases.result_in_words(review.start, review.result, past=review.is_finished)
    if not review.is_finished:
        screen.show(msg("With best play from here:"))
    screen.show(Verdict(if_guessed(review.record, outcome)))
    said = [*mistakes.turning_points(review)]
    if review.plays or review.exchange:
        said += mistakes.costs_in_words(review)
    screen.show(*(if_guessed(review.record, each) for each in said))


def _draw_chart(screen: Screen, review: Review) -> list[Text]:
    """Return a step chart of the value, with a column for each card and a line at the target."""
    values = [review.opening.points, *(play.points for play in review.plays)]
    if _MARGIN + len(values) > screen.width and review.is_finished:
        del values[-3:]  # The last trick offers no choice, so nothing is lost with it.
    target = review.start.target if review.start.score_known else None
    step = 2 if _MARGIN + 2 * len(values) <= screen.width else 1
    lines = []
    for level in sorted(set(values), reverse=True):
        if target is not None and level < target:
            lines.append(_target_line(screen, target, step * len(values)))
            target = None
        wins = review.start.score_known and level >= review.start.target
        colour = "green" if wins else "red" if review.start.score_known else ""
        path = "".join(_stroke(values, at, level, step) for at in range(len(values)))
        lines.append(screen.text(f"{level:{_MARGIN - 2}}  ") + screen.text(path, colour))
    if target is not None:
        lines.append(_target_line(screen, target, step * len(values)))
    tricks = "".join(f"{play.trick:<{3 * step}}" for play in review.plays[: len(values) - 1 : 3])
    return [*lines, screen.text(" " * (_MARGIN + step) + tricks, "dim")]


def _stroke(values: list[int], at: int, level: int, step: int) -> str:
    before, after = values[max(at - 1, 0)], values[at]
    if level == after:
        turn = "─" if before == after else "╭" if before < after else "╰"
        return turn + "─" * (step - 1)
    if level == before:
        return ("╯" if before < after else "╮").ljust(step)
    return ("│" if min(before, after) < level < max(before, after) else " ").ljust(step)


def _target_line(screen: Screen, target: int, width: int) -> Text:
    label = " " + screen.voice.say(msg("{target} wins", target=target))
    return screen.text(" " * _MARGIN + "·" * max(width - len(label), 3) + label, "dim")

"""Advice on the bid and the exchange, for the terminal."""

from rich.console import Group, RenderableType
from rich.table import Table

from calabresella.analysis.dealing import Place
from calabresella.bot.advice import Advice, Estimate, Plan
from calabresella.bot.advice.question import Question
from calabresella.game import Bid, Hand, Seat
from calabresella.text import Message, joined, msg, msg_in
from calabresella.views import advice as words
from calabresella.views.terminal.diagram import draw_hands
from calabresella.views.terminal.look import Right
from calabresella.views.terminal.screen import Screen
from calabresella.views.words import rules_in_words

_STEPS = {
    "call": msg_in("heading", "Call"),
    "give": msg_in("heading", "Give"),
    "put_out": msg_in("heading", "Put out"),
    "take": msg_in("heading", "Take"),
    "discard": msg_in("heading", "Discard"),
}
_FIGURES = {
    "payment": Right(msg("Payment")),
    "wins": Right(msg("Wins")),
    "behind": Right(msg("Behind")),
}
_BIDS: list[str | Right] = [
    msg_in("heading", "Bid"),
    *map(Right, [msg("Open cards"), msg("Wins"), msg("Real table"), msg("Wins"), msg("You gain")]),
]
_WIDTH_OF_BIDS = 66
_Row = dict[str, RenderableType]


def show_advice(screen: Screen, advice: Advice) -> None:
    question, game = advice.question, advice.question.game
    rules = rules_in_words(game.rules, None if advice.others else game.contract)
    heading = msg("Advice for {seat}, {rules}", seat=game.seat, rules=rules)
    hands: dict[str, Hand] = {msg("Your hand"): question.hand}
    if question.stock:
        hands[msg("Stock")] = question.stock
    screen.show(screen.quote(heading, "bold"), "", draw_hands(screen, hands), "")
    best = advice.games[0]
    steps = words.instructions(best.question, best.best.plan)
    if steps and advice.bid is Bid.PASS:
        steps.insert(0, msg("If you say {bid} all the same:", bid=best.question.game.bid))
    screen.show(screen.verdict(words.verdict(advice)), *steps, "")
    screen.show(_draw_bids(screen, advice), "")
    if len(best.choices) > 1:
        screen.show(msg("The best choices, with open cards:"))
        _show_choices(screen, best)
    screen.show(joined([*words.comparisons(best), words.method(best)]), "")
    screen.show(
        msg(
            "Assumed for open cards: {open}. Assumed for a real table, which is estimated "
            "from games between bots: {real}.",
            open=words.assumptions(best.question)[0],
            real=joined(words.real_assumptions(advice), "; "),
        )
    )


def _draw_bids(screen: Screen, advice: Advice) -> Table:
    """What each ally pays with open cards and at a real table, and what he gains in all."""
    places = words.places_of(advice.question.game.terms)

    def figure(mean: float, stderr: float) -> str:
        return words.figure(mean, stderr or None, places, "+")

    rows: list[tuple[float, list[str]]] = []
    for game in advice.games:
        best, bid = game.best, joined([game.question.game.bid])
        opened = [figure(best.payment, best.stderr), f"{best.win_rate:.0%}"]
        real = [figure(best.real_payment, best.real_stderr), f"{best.real_win_rate:.0%}"]
        rows.append((game.gain.value, [bid, *opened, *real, figure(*game.gain)]))
    if passing := advice.passing:
        rows.insert(0, (passing.value, [joined([Bid.PASS]), "", "", "", "", figure(*passing)]))
    shown = range(6) if screen.width >= _WIDTH_OF_BIDS else (0, 3, 5)
    table = screen.table(*(_BIDS[column] for column in shown))
    for _, cells in sorted(rows, key=lambda row: -row[0]):
        table.add_row(*(screen.text(cells[column]) for column in shown))
    return table


def _show_choices(screen: Screen, advice: Advice) -> None:
    """One table. If that would be folded, the plans and then their figures, numbered alike."""
    plans = [_steps(screen, advice.question, choice.plan) for choice in advice.choices]
    figures = [_figures(screen, advice, choice) for choice in advice.choices]
    whole = _table(screen, advice, [a | b for a, b in zip(plans, figures, strict=True)])
    roomy = screen.console.options.update_width(screen.width + 1)
    if screen.console.measure(whole, options=roomy).maximum <= screen.width:
        screen.show(whole, "")
    else:
        screen.show(_table(screen, advice, plans), "", _table(screen, advice, figures), "")


def _table(screen: Screen, advice: Advice, rows: list[_Row]) -> Table:
    headings = {k: text for k, text in (_STEPS | _FIGURES).items() if any(k in row for row in rows)}
    table = screen.table("", *headings.values())
    for number, (choice, row) in enumerate(zip(advice.choices, rows, strict=True), 1):
        label = msg("{number} yours", number=number) if choice.is_own else str(number)
        table.add_row(screen.text(label), *map(row.get, headings))
    return table


def _figures(screen: Screen, advice: Advice, choice: Estimate) -> _Row:
    def shown(stderr: float) -> float | None:
        return None if advice.is_exact else stderr

    places = words.places_of(advice.question.game.terms)
    cells: dict[str, str] = {
        "payment": words.figure(choice.payment, shown(choice.stderr), places, "+"),
        "wins": f"{choice.win_rate:.0%}",
    }
    if choice is not advice.best:
        cells["behind"] = words.gap(choice.behind, shown(choice.behind_stderr), places)
    return {column: screen.text(cell) for column, cell in cells.items()}


def _steps(screen: Screen, question: Question, plan: Plan) -> _Row:
    if plan.take is not None and question.game.terms.is_blind:
        return {"take": screen.cards(plan.take)}
    steps: _Row = {}
    if not question.is_playing:
        steps["call"] = (
            screen.cards([plan.call]) if plan.call else screen.text(msg_in("call", "none"))
        )
    if plan.give:
        steps["give"] = screen.cards([plan.give])
    if plan.take is not None:
        steps["discard"] = screen.cards(question.discard_in(plan))
    elif plan.put_out:
        others = [screen.text(_exception(*each), "dim") for each in plan.exceptions]
        steps["put_out"] = Group(screen.cards(plan.put_out), *others)
    return steps


def _exception(place: Place, cards: Hand) -> Message:
    if place is Place.STOCK:
        return msg("{cards} if in stock", cards=cards)
    return msg("{cards} if from {seat}", cards=cards, seat=Seat(place))

"""The coach's report in words and tables, for the terminal and the page, and as JSON."""

from statistics import fmean

from calabresella.text import Message, joined, msg, number, plural
from calabresella.training.coach import DECISIONS, ENOUGH_DEALS, Coaching, JudgedDeal, Leak, Loss
from calabresella.views.advice import figure, places_of
from calabresella.views.blocks import Block, Caution, Grid, Note, Right, Verdict
from calabresella.views.data.analyses import DIGITS
from calabresella.views.data.common import Data
from calabresella.views.hidden import wiser_move
from calabresella.views.phrases import rules_in_words, signed

_MOST_BARS = 10


def summary_blocks(report: Coaching) -> list[Block]:
    """Return his loss, his result with the luck set apart, and the loss by kind of decision."""
    deals, places = len(report.deals), places_of(report.rules.terms())
    loss = plural(
        "In {count} deal ({rules}) your choices cost you {loss}.",
        "In {count} deals ({rules}) your choices cost you {loss} a deal.",
        deals,
        rules=rules_in_words(report.rules),
        loss=figure(*report.loss(), places),
    )
    too_few = msg(
        "That is too few to grade a player: it takes {enough} deals.", enough=ENOUGH_DEALS
    )
    luck = msg(
        "Your result is {result}: {luck} from the cards and the others' play, and {own} from your "
        "own choices.",
        result=signed(report.result),
        luck=figure(report.luck, None, places, "+"),
        own=figure(report.result - report.luck, None, places, "+"),
    )
    rows = [
        [name, str(report.decisions(kind)), figure(*report.loss(kind), places)]
        for kind, name in DECISIONS.items()
        if report.decisions(kind)
    ]
    method = msg(
        "A loss is the payment that a choice gives away on average, judged only by what you could "
        "see. These are estimates, ± one standard error."
    )
    noise = msg("A loss below zero is sampling noise, or a choice better than the coach's own.")
    shown = [figure(*report.loss(), places), *(row[-1] for row in (*rows, *trend(report)))]
    return [
        Verdict(loss),
        *[Caution(too_few)] * (not report.has_enough),
        *[luck] * any(deal.gain is not None for deal in report.deals),
        "",
        Grid([msg("Decision"), Right(msg("Choices")), Right(msg("Loss a deal"))], rows),
        Note(method),
        *[Note(noise)] * any(str(each).startswith(("-", "\N{MINUS SIGN}")) for each in shown),
    ]


def trend(report: Coaching) -> list[tuple[str, float, Message]]:
    """Return the chart's bars, the oldest first: the deals of each, its length to 1, its loss."""
    losses = [deal.loss() for deal in report.deals]
    size = max(-(-len(losses) // _MOST_BARS), 5 if report.has_enough else 1)
    spans = [(at + 1, min(at + size, len(losses))) for at in range(0, len(losses), size)]
    means = [fmean(losses[first - 1 : last]) for first, last in spans]
    return [
        (
            f"{first}-{last}" if last > first else str(first),
            max(mean, 0) / max(*means, 1e-9),
            figure(mean, None, places_of(report.rules.terms())),
        )
        for (first, last), mean in zip(spans, means, strict=True)
    ]


def leak_in_words(report: Coaching, leak: Leak) -> Message:
    return plural(
        "{habit}: {count} error, which cost {cost}.",
        "{habit}: {count} errors, which cost {cost}.",
        len(leak.errors),
        habit=leak.habit.heading,
        cost=figure(leak.cost, None, places_of(report.rules.terms())),
    )


def error_in_words(deal: JudgedDeal, loss: Loss) -> Message:
    """Return what was wiser than an error, and what the error cost if that can be measured."""
    places = places_of(deal.record.terms)
    cost = msg(
        "On average, the error lowers the score of a deal by {cost}.",
        cost=number(loss.cost, f".{places}f"),
    )
    return joined([wiser_move(*deal.choice(loss)), *[cost] * (round(loss.cost, places) > 0)])


def coaching_data(report: Coaching) -> Data:
    """Return the report as JSON."""

    def losses(kind: str | None) -> Data:
        mean, stderr = (round(each, DIGITS) for each in report.loss(kind))
        known = stderr if len(report.deals) > 1 else None
        return {"decisions": report.decisions(kind), "loss": mean, "loss_stderr": known}

    def game(deal: JudgedDeal, loss: Loss) -> Data:
        (file, number), (_, move, wise) = deal.source, deal.choice(loss)
        return {"file": file, "game": number, "move": move, "wise": wise, "cost": loss.cost}

    leaks = [
        {
            "kind": leak.habit,
            "count": len(leak.errors),
            "cost": round(leak.cost, DIGITS),
            "chapter": leak.habit.chapter,
            "games": [game(*error) for error in leak.errors],
        }
        for leak in report.leaks
    ]
    return {
        "rules": report.rules.name,
        "deals": len(report.deals),
        "enough": report.has_enough,
        **losses(None),
        "by_decision": {kind: losses(kind) for kind in DECISIONS},
        "result": report.result,
        "luck": round(report.luck, DIGITS),
        "trend": [round(deal.loss(), DIGITS) for deal in report.deals],
        "leaks": leaks,
    }

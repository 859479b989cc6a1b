"""The charts of docs/study.md, from the stored results: python -m benchmarks.study_charts"""

from collections.abc import Mapping
from pathlib import Path

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet
from matplotlib.ticker import PercentFormatter

from benchmarks import journal, study
from benchmarks import study_figures as figures
from benchmarks.journal import Row
from calabresella.game import Seat

IMAGES = Path(__file__).parents[1] / "docs" / "images"
COLOURS = "#0072b2", "#e69f00", "#009e73"


def threes(rows: list[Row]) -> Sheet:
    sheet = _sheet()
    axes = sheet.subplots()
    for seat, colour in zip(Seat, COLOURS, strict=True):
        wins = figures.wins_by_threes(rows, seat)
        _bars(axes, wins, colour, shift=0.27 * (seat.place - 1), width=0.27, label=seat.title())
    axes.set(title="Hands that can win with open cards", xlabel="Threes held", ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    sheet.legend(loc="outside right center", frameon=False)
    return sheet


def worth(rows: list[Row], best: list[Row]) -> Sheet:
    sheet = _sheet()
    left, right = sheet.subplots(1, 2)
    names = ["As dealt", "Best\nexchange", "Best call\nand exchange"]
    for axes, each in ((left, figures.wins_by_means(rows)), (right, figures.points_by_means(best))):
        _bars(axes, dict(zip(names, each.values(), strict=True)))
    left.set(title="Hands that can win", ylim=(0, 1))
    left.yaxis.set_major_formatter(PercentFormatter(1))
    right.set(title="Points of the strongest hand", ylim=(0, 35))
    right.axhline(figures.TARGET, color="grey", linestyle=":")
    right.text(-0.4, figures.TARGET + 0.6, "18 wins", color="grey")
    return sheet


def foster(rows: list[Row]) -> Sheet:
    sheet = _sheet()
    left, right = sheet.subplots(1, 2, width_ratios=(2, 3))
    others = Seat.FIRST, Seat.DEALER
    _bars(left, {seat.title(): figures.seat_gap(rows, seat, Seat.SECOND) for seat in others})
    left.axhline(0, color="black", linewidth=0.8)
    left.set(title="Points more than in second seat")
    swings = figures.swings(rows, "prize")
    sizes = range(min(swings), max(swings) + 1, 2)
    shares = {str(size): figures.share(swing == size for swing in swings) for size in sizes}
    _bars(right, shares, [COLOURS[10 <= size <= 12] for size in sizes])
    right.set(
        title="Difference made by the 3 and the discard", xlabel="Points (Foster's in orange)"
    )
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return sheet


def _sheet() -> Sheet:
    return Sheet(figsize=(7.5, 3.2), layout="constrained")


def _bars(
    axes: Axes,
    bars: Mapping[str, figures.Figure],
    colour: str | list[str] = COLOURS[0],
    shift: float = 0,
    width: float = 0.6,
    label: str = "",
) -> None:
    heights = [bar.value for bar in bars.values()]
    below = [max(bar.value - bar.low, 0) for bar in bars.values()]
    above = [max(bar.high - bar.value, 0) for bar in bars.values()]
    places = [place + shift for place in range(len(bars))]
    axes.bar(places, heights, width, yerr=(below, above), color=colour, label=label, capsize=3)
    axes.set_xticks(range(len(bars)), list(bars))
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    rcParams["axes.titlesize"] = "medium"
    rows, best = journal.read(study.DEALS), journal.read(study.BEST)
    IMAGES.mkdir(exist_ok=True)
    charts = {"threes": threes(rows), "worth": worth(rows, best), "foster": foster(rows)}
    for name, sheet in charts.items():
        sheet.savefig(IMAGES / f"study-{name}.png", dpi=130)


if __name__ == "__main__":
    main()

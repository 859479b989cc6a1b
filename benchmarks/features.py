"""Every feature, timed through the command, Python and the page: make bench

Each cell is one run on fresh input, on all cores. A command's time includes Python's start. A
page's is that of its questions, without the browser. Run nothing else meanwhile.
"""

import base64
import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

import calabresella as c
from benchmarks.versus.cases import game, record_text
from calabresella.views.voices import PageVoice
from calabresella.web.api.request import Config, Request
from calabresella.web.api.routes import answer

Work = Callable[[], object]


class Size(NamedTuple):
    """How large the input of each feature is."""

    rules: c.Rules
    contract: c.Contract | None
    tricks: int
    """The tricks that are left in a position to solve or to advise on."""
    deals: int
    games: int
    puzzles: int
    bots: c.Strength


SIZES = {
    "Small": Size(c.BRITANNICA, None, 4, 50, 1, 2, c.Strength.BEGINNER),
    "Large": Size(c.TERZIGLIO, c.Contract.CHIAMO, 11, 2000, 2, 6, c.Strength.EXPERT),
}


class Feature(NamedTuple):
    """A feature through each interface that has it."""

    name: str
    command: Work | None
    python: Work | None
    page: Work | None = None


class Features:
    """The features on input of one size. Each interface starts with nothing stored."""

    def __init__(self, size: Size, seed: int, folder: Path) -> None:
        self.size, self.seed, self.folder, self.rules = size, seed, folder, size.rules
        self.site = Config(c.Progress(folder / "page" / "progress.sqlite"), rules=size.rules)
        self.games = [game(f"{seed} {n}", size.rules, size.contract) for n in range(size.games)]
        self.game = self.games[0]
        self.record = c.Record.parse(record_text(self.game))
        cards = self.record.play[: 3 * (12 - size.tricks)]
        self.begun = self.game | {"play": " ".join(cards)}
        for name, games in (("game", [self.game]), ("begun", [self.begun]), ("all", self.games)):
            (folder / f"{name}.txt").write_text("\n".join(map(record_text, games)))

    def command(self, line: str, typed: str = "") -> Work:
        """The command runs in the temporary folder, which is also its home."""
        words = [sys.executable, "-m", "calabresella", *line.split()]
        homes = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
        env = os.environ | dict.fromkeys(homes, str(self.folder))
        env |= {"CALABRESELLA_RULES": self.rules.name, "CALABRESELLA_LANG": "en"}
        run = partial(subprocess.run, cwd=self.folder, env=env, check=True, text=True)
        return partial(run, words, input=typed, stdout=subprocess.DEVNULL)

    def ask(self, route: str, /, **question: object) -> Any:
        request = Request(route, json.dumps(question).encode(), PageVoice(), c.Solver())
        if "error" in (reply := json.loads(answer(self.site, request).body)):
            raise click.ClickException(f"{route}: {reply['error']}")
        return reply

    def page(self, route: str, /, **question: object) -> Work:
        return partial(self.ask, route, **question)

    def with_open_cards(self) -> Iterator[Feature]:
        command, page, record, size = self.command, self.page, self.record, self.size
        yield Feature(
            f"solve, {size.tricks} tricks",
            command("solve --file begun.txt"),
            lambda: c.solve(c.Record.parse(record_text(self.begun)).position()),
            page("position", **self.begun),
        )
        deals = partial(c.random_deals, size.deals, seed=self.seed, first="threes=2+")
        yield Feature(
            f"deal, {size.deals:,} with a constraint",
            command(f"deal --count {size.deals} --seed {self.seed} --first threes=2+"),
            lambda: list(deals()),
        )
        many = list(deals())[: size.deals // 5]
        (self.folder / "deals.txt").write_text("".join(f"{deal}\n" for deal in many))
        yield Feature(
            f"solve a file, {len(many)} deals",
            command("solve --file deals.txt --value-only"),
            lambda: c.solve_many(many, rules=self.rules),
        )
        dealt = {key: text for key, text in self.game.items() if key in ("deal", "soloist")}
        dealt |= {"contract": size.contract} if size.contract else {}
        (self.folder / "dealt.txt").write_text(record_text(dealt))
        terms: dict[str, Any] = {"rules": self.rules, "contract": size.contract}
        yield Feature(
            "exchange",
            command("exchange --file dealt.txt"),
            lambda: c.rank_exchanges(record.deal, record.soloist, **terms),
            page("search", **dealt),
        )
        yield Feature(
            "table",
            command("table --file game.txt"),
            lambda: c.table(record.deal, rules=self.rules),
            page("par", game=self.game),
        )
        yield Feature(
            "review (the command adds par)",
            command("review --file game.txt"),
            lambda: c.review(record),
            page("review", game=self.game),
        )
        yield Feature(
            "report, with the hidden review",
            command("report --file game.txt --hidden --out report.html"),
            lambda: c.report_page(review := c.review(record), hidden=c.review_hidden(review)),
            lambda: self.ask("report", **self.ask("review", game=self.game, judged=True)),
        )

    def from_one_seat(self) -> Iterator[Feature]:
        command, page, record, size = self.command, self.page, self.record, self.size
        hand = str(record.deal.hand(record.soloist))
        yield Feature(
            "advise on a bid",
            command(f"advise {hand} --seat first"),
            lambda: c.advise(hand, c.Seat.FIRST, rules=self.rules),
            page("bid-advice", hand=hand, seat="first"),
        )
        begun = c.Record.parse(record_text(self.begun))
        seen = begun.seen_by(seat := begun.position().seat_in_turn)
        told = {key: text for key, text in self.begun.items() if key not in ("deal", "auction")}
        told |= {"hand": str(seen.dealt), "stock": " ".join(record.deal.stock), "seat": seat}
        told["take"] = " ".join(record.deal.stock.without(*record.discarded)) or "none"
        told |= {"from": str(record.deal.holder(record.called) or "stock")} if record.called else {}
        yield Feature(
            f"advise on a card, {size.tricks} tricks",
            command(f"advise --file begun.txt --seat {seat}"),
            lambda: c.advise_card(seen),
            page("card-advice", **told),
        )
        yield Feature(
            f"play, {size.bots} bots until a first hint",
            command(f"play --seed {self.seed} --bots {size.bots}", "hint\nquit\n"),
            self.first_hint,
            self.first_hint_on_the_page,
        )
        bots = dict.fromkeys(c.Seat, c.Bot(self.seed, strength=size.bots))
        yield Feature(
            "a deal by three bots", None, lambda: c.play_deal(record.deal, bots, self.rules)
        )
        yield Feature(
            f"coach, a file of {size.games}",
            command("coach all.txt --player first"),
            lambda: c.coach([c.Record.parse(record_text(one)) for one in self.games], "first"),
            self.coach_on_the_page,
        )

    def first_hint(self) -> None:
        match = c.BotMatch(self.rules, self.seed, self.size.bots)
        while not match.is_players_turn:
            match = match.next_deal() if match.is_deal_over else match.after(match.reply())
        match.hint()

    def first_hint_on_the_page(self) -> None:
        shown = self.ask("match-new", strength=self.size.bots)
        while not shown["asked"]:
            shown = self.ask("match-move", turn=shown["turn"])
        self.ask("match-hint")

    def coach_on_the_page(self) -> None:
        file, done = base64.b64encode((self.folder / "all.txt").read_bytes()).decode(), 0
        while "reports" not in (reply := self.ask("coach", file=file, player="first", done=done)):
            done = reply["done"]

    def puzzles(self) -> Iterator[Feature]:
        command, few, seed = self.command, self.size.puzzles, self.seed
        counts = {c.Kind.PLAY: 10 * few, c.Kind.EXCHANGE: few, c.Kind.SAFETY: few}
        for kind, count in (counts | {c.Kind.SEAT: few // 2}).items():
            options = f"--kind {kind} --count {count} --seed {seed} --out {kind}.jsonl"
            made = c.generate_puzzles(count, seed=seed, rules=self.rules, kind=kind)
            name = f"puzzle generate, {count} {kind}"
            yield Feature(name, command(f"puzzle generate {options}"), partial(list, made))
        book = partial(c.read_puzzles, self.folder / "play.jsonl")
        yield Feature(
            f"puzzle check, {10 * few}",
            command("puzzle check play.jsonl"),
            lambda: [*map(c.check_puzzle, book())],
        )
        yield Feature(
            f"puzzle export, {10 * few}",
            command("puzzle export play.jsonl --out puzzles.html"),
            lambda: c.puzzle_page(book()),
        )
        yield Feature(
            "puzzle train, until the first puzzle",
            command("puzzle train", "quit\n"),
            lambda: c.Training(c.book(self.rules), c.Progress()).next_puzzle(),
            self.page("puzzle"),
        )
        lesson = command("puzzle learn", "quit\n")
        yield Feature("puzzle learn, until the first step", lesson, None, self.page("lesson"))


def seconds_of(work: Work | None) -> str:
    if work is None:
        return ""
    began = time.perf_counter()
    work()
    return f"{time.perf_counter() - began:.3f} s"


@click.command()
@click.option("--seed", default=lambda: secrets.randbelow(10**6), type=int, help="Default: new.")
@click.option("--size", "sizes", type=click.Choice(list(SIZES)), multiple=True, default=list(SIZES))
def main(seed: int, sizes: list[str]) -> None:
    """Print a Markdown table of times for each size of input."""
    print(f"Seed {seed}")
    for name in sizes:
        size = SIZES[name]
        print(f"\n| {name}, under `{size.rules.name}` | Command | Python | Page |")
        print("|---|---:|---:|---:|")
        with TemporaryDirectory() as folder:
            features = Features(size, seed, Path(folder))
            for group in (features.with_open_cards, features.from_one_seat, features.puzzles):
                for label, *ways in group():
                    print(f"| {label} | {' | '.join(map(seconds_of, ways))} |", flush=True)


if __name__ == "__main__":
    main()

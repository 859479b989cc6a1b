"""The `review` command: what each bid, exchange and card of a played game cost."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from calabresella.analysis.par import review_auction
from calabresella.analysis.review import Play, Review, review_cards, with_exchange
from calabresella.analysis.time_limits import usual_seconds
from calabresella.bot.review import HiddenReview
from calabresella.cli import options
from calabresella.cli.deals import Analysis, Collector, Run, run_options
from calabresella.cli.help import subcommand
from calabresella.cli.hidden import HiddenOptions, hidden_options
from calabresella.cli.program import print_note
from calabresella.cli.prompt import shell_quoted
from calabresella.engine import Solver
from calabresella.formats.output import check_writable
from calabresella.game import InputError, Pack, Record
from calabresella.puzzles.files import write_puzzles
from calabresella.puzzles.making.own import drills, reason_for
from calabresella.puzzles.model import PlayPuzzle
from calabresella.text import msg, plural
from calabresella.views.answers import PassedOut, Reviewed
from calabresella.views.data.analyses import REVIEW
from calabresella.views.data.hidden import HIDDEN_REVIEW
from calabresella.views.terminal.review import Totals, show_cards, show_conclusions, show_debrief
from calabresella.views.terminal.screen import Screen, progress_bar

_USUALLY_EXPLAINED = 3
_REVIEWING = msg("Reviewing")


@subcommand(
    "review",
    summary=msg("What the exchange and each card of a played game cost."),
    about=[
        msg("A played game, whole or in part, against best play."),
        msg(
            "With --discard the hands are as dealt, and the call and the exchange are reviewed "
            "too. Without it the play alone is. If you remember only the last tricks, give that "
            "ending, and write x for any small card (7 to 4)."
        ),
    ],
    examples=[
        "calabresella review --file game.txt --puzzles mistakes.jsonl",
        "calabresella review --file game.txt --hidden --seat second",
        'calabresella review "..KQx.2 2Q...AK ..AJ.Qx" --taken 14 --play "C2 CK C4 DK"',
    ],
)
@options.deal_options()
@options.number_option(
    "--explain",
    msg("Explain the N worst cards. Default: {usual}, or 0 with --json.", usual=_USUALLY_EXPLAINED),
    least=0,
)
@options.path_option(
    "--puzzles", type=options.OUTPUT_FILE, help=msg("Keep the mistakes as puzzles.")
)
@options.force_option
@hidden_options
@options.search_limit_option
@run_options
def command(
    described: options.Described,
    explain: int | None,
    puzzles: Path | None,
    force: bool,
    judging: HiddenOptions,
    seconds: float | None,
    run: Run,
) -> None:
    if force and not puzzles:
        raise InputError(
            msg("--force replaces the file of --puzzles: add --puzzles, or drop --force.")
        )
    if explain and run.as_csv:
        raise InputError(msg("CSV has no room for explanations: drop --explain, or use --json."))
    if explain is None:
        explain = 0 if run.as_json or run.as_csv else _USUALLY_EXPLAINED
    if puzzles:
        check_writable(puzzles, force=force)
    as_text = not (run.as_json or run.as_csv)
    # With --hidden, the words on a card depend on the whole review, so they cannot come sooner.
    cards_first = as_text and run.has_one_deal and not judging.hidden
    reviewer = partial(_reviewed, judging, seconds, explain, bool(puzzles), cards_first)
    form = HIDDEN_REVIEW if judging.hidden else REVIEW
    collectors: list[Collector] = [_Drills(puzzles, force)] if puzzles else []
    if cards_first:
        # This long search comes last, so that Ctrl-C during it loses no puzzles.
        collectors.append(_Conclusions(described.pack, seconds, run))
    elif as_text:
        collectors.insert(0, Totals(Screen(described.pack)))
    analysis = Analysis(reviewer, form, show_cards if cards_first else show_debrief, _REVIEWING)
    run.each(replace(described, may_guess=True), analysis, *collectors)


def _reviewed(
    judging: HiddenOptions,
    seconds: float | None,
    explain: int,
    with_drills: bool,
    cards_only: bool,
    record: Record,
    solver: Solver,
    progress: Callable[[float], None] | None = None,
) -> Reviewed | PassedOut:
    limit = usual_seconds(seconds, chiamo=record.rules.may_call_any_card)
    auction = partial(review_auction, record, seconds=limit, progress=progress, solver=solver)
    if record.is_passed_out:
        return PassedOut(auction(), judging.passes(record, solver))
    if cards_only:
        game, hidden = review_cards(record, solver), None
    else:
        game, hidden = judging.reviews(record, seconds, solver, progress)
    explanations = {
        play.card: why
        for play in _worst_first(game, hidden)[:explain]
        if (why := reason_for(play, solver=solver, hidden=hidden))
    }
    puzzles = drills(game, solver=solver, hidden=hidden) if with_drills else []
    return Reviewed(game, explanations, puzzles, None if cards_only else auction(), hidden)


def _worst_first(game: Review, hidden: HiddenReview | None) -> list[Play]:
    """Return the mistakes to explain. Errors come before what a player could not have known."""
    decisive, errors = game.decisive, [error.play for error in hidden.errors] if hidden else []

    def place(play: Play) -> tuple[int, ...]:
        return play not in errors, play is not decisive, -(play.payment_cost or 0), -play.cost

    return sorted(game.mistakes, key=place)


@dataclass(slots=True)
class _Conclusions:
    """The slow part of one game's review, which is searched once its cards are on the screen."""

    pack: Pack
    seconds: float | None
    run: Run
    cards: Reviewed | None = None

    def add(self, answer: Reviewed) -> None:
        self.cards = answer

    def finish(self) -> None:
        if not self.cards:
            return
        record, solver = self.cards.review.record, Solver(self.run.jobs, self.run.memory)
        with progress_bar(_REVIEWING, self.pack) as progress:
            limit = usual_seconds(self.seconds, chiamo=record.terms.calls_any_card)
            game = with_exchange(self.cards.review, limit, progress, solver)
            limit = usual_seconds(self.seconds, chiamo=record.rules.may_call_any_card)
            auction = review_auction(record, seconds=limit, progress=progress, solver=solver)
        whole = self.cards._replace(review=game, auction=auction)
        show_conclusions(Screen(self.pack).of(record), record, whole)


@dataclass(frozen=True, slots=True)
class _Drills:
    path: Path
    force: bool
    by_id: dict[str, PlayPuzzle] = field(default_factory=dict)

    def add(self, answer: Reviewed) -> None:
        self.by_id.update({puzzle.id: puzzle for puzzle in answer.drills})

    def finish(self) -> None:
        if self.by_id:
            write_puzzles(self.path, self.by_id.values(), force=self.force)
            wrote = plural(
                "Wrote {count} puzzle. To practise: calabresella puzzle train {file}",
                "Wrote {count} puzzles. To practise: calabresella puzzle train {file}",
                len(self.by_id),
                file=shell_quoted(str(self.path)),
            )
            print_note(wrote)
        else:
            print_note(msg("No card makes a puzzle, so {file} was not written.", file=self.path))

"""The `play` command: a match against the bots, or one deal with open cards."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from random import randrange
from typing import Any

import click
from click.core import ParameterSource

from calabresella.analysis.exchange import best_exchange
from calabresella.analysis.open_match import Match
from calabresella.analysis.time_limits import usual_seconds
from calabresella.bot.bots import Strength
from calabresella.bot.match import BotMatch
from calabresella.cli import options
from calabresella.cli.deals import one_record
from calabresella.cli.help import option, subcommand
from calabresella.cli.options import Described, number_option, path_option
from calabresella.cli.play_loop import BotPlay, OpenPlay
from calabresella.engine import Solver
from calabresella.formats.matches import is_match, usual_folder
from calabresella.formats.output import SaveFile, check_writable
from calabresella.game import GameState, InputError, Record, Seat, Side
from calabresella.game.options import seat_named
from calabresella.text import Message, msg, series
from calabresella.views.data.match import daily_match, open_match, saved_matches
from calabresella.views.terminal.screen import Screen, progress_bar

_OF_OPEN_CARDS = ("side", "best_exchange")
_OF_A_DEAL = (*_OF_OPEN_CARDS, "from_trick", "game")
_OF_BOTS = ("seat", "bots", "seed")


@subcommand(
    "play",
    summary=msg("Play a match against two bots, or one deal against perfect opponents."),
    about=[
        msg(
            "With no deal: a match against two bots, in which you see only your own cards. "
            "It is saved after every move, and --resume takes it up again."
        ),
        msg(
            "With a deal: play the soloist or the allies against perfect opponents, with all "
            "cards face up, or with --hidden one seat against the bots. A game that was begun "
            "goes on from where it stopped, and one that was finished starts again."
        ),
    ],
    examples=[
        "calabresella play --rules terziglio --deals 6",
        "calabresella play --daily",
        "calabresella play --file game.txt --hidden --seat second",
        'calabresella play "..KQ6.2 2Q...AK ..AJ.Q7" --taken 14 --discard-points 1',
        "calabresella play --file game.txt --from-trick 4 --save second-try.txt",
    ],
)
@options.deal_options()
@path_option("--file", help=msg("A game's record, or a saved match."))
@options.game_option
@option(
    "--side",
    type=click.Choice([side.value for side in Side], case_sensitive=False),
    help=msg("With open cards: play the soloist (the default), or both allies."),
)
@option("--best-exchange", is_flag=True, help=msg("Start after the best exchange."))
@option("--from-trick", type=int, metavar="N", help=msg("Go back to this trick of the play given."))
@option("--hidden", is_flag=True, help=msg("Play one seat of the deal against two bots."))
@option(
    "--seat",
    metavar="SEAT",
    shell_complete=options.completing(Seat),
    help=msg("Your seat against the bots. Default: the soloist's, or in a match first."),
)
@option(
    "--bots",
    metavar="STRENGTH",
    default=Strength.EXPERT.value,
    shell_complete=options.completing(Strength),
    help=msg("beginner, club or expert (the default)."),
)
@number_option("--deals", msg("End the match after N deals. Default: when you quit."))
@option("--seed", type=int, metavar="N", help=msg("Repeat the deals and the bots' play."))
@option("--daily", is_flag=True, help=msg("Play the five deals of the day, the same for everyone."))
@option("--resume", is_flag=True, help=msg("Take up your last match."))
@path_option("--save", "--out", help=msg("Keep the game as a record, or the match, in this file."))
@options.force_option
@options.solver_options
def command(described: Described, solver: Solver, **chosen: Any) -> None:
    file, save, force = chosen["file"], chosen["save"], chosen["force"]
    if file == "-":
        raise InputError(msg("play reads your cards from standard input: name a file for --file."))
    screen = Screen(described.pack)
    loop: BotPlay | OpenPlay
    if chosen["daily"]:
        fixed = [*described.typed, *_OF_A_DEAL, *_OF_BOTS, "deals", "file", "resume"]
        _refuse(fixed, msg("the deals of the day are the same for everyone"))
        if described.deal:
            raise InputError(msg("--daily has its own deals: give no deal."))
        saved, match = daily_match(usual_folder(), date.today(), described.rules, screen.line)
        loop = BotPlay(match, screen, solver, saved)
    elif chosen["resume"] or (file is not None and is_match(file)):
        saved, match = _saved_match(described, file, screen)
        loop = BotPlay(match, screen, solver, saved)
    elif file is None and not described.deal:
        loop = BotPlay(_new_match(described, chosen), screen, solver)
    else:
        record = _record(described, chosen, screen, solver)
        if chosen["hidden"]:
            loop = BotPlay(_one_deal(record, chosen), screen.of(record), solver, given=record)
        else:
            side = Side(chosen["side"] or Side.SOLOIST)
            loop = OpenPlay(Match(record, side), screen.of(record), solver, given=record)
    if save is not None:
        if not (loop.file and loop.file.is_at(save)):
            check_writable(save, force=force)  # Unlike `save_as`, this check suggests --force.
        # This is the only write that --force covers.
        loop.file = loop.save_as(save, force=force)
    loop.run()


def _refuse(names: Iterable[str], reason: Message) -> None:
    """Refuse those of the named options that are on the command line."""
    source = click.get_current_context().get_parameter_source
    if typed := [name for name in names if source(name) is ParameterSource.COMMANDLINE]:
        flags = series("--" + name.replace("_", "-") for name in typed)
        raise InputError(msg("{reason}: drop {options}.", reason=reason, options=flags))


def _saved_match(
    described: Described, file: str | None, screen: Screen
) -> tuple[SaveFile, BotMatch]:
    if described.deal:
        raise InputError(msg("a saved match has its own deals: give no deal."))
    settled = [*described.typed, *_OF_A_DEAL, *_OF_BOTS, "deals", "rules"]
    _refuse(settled, msg("a saved match goes on as it began"))
    if file is not None:
        return open_match(file)
    if latest := next(saved_matches(usual_folder(), screen.line), None):
        return latest
    raise InputError(
        msg("there is no match to take up: start one with play, or name its file with --file.")
    )


def _new_match(described: Described, chosen: Mapping[str, Any]) -> BotMatch:
    is_a_match = msg("no deal was given, so this is a match against the bots")
    _refuse([*described.typed, *_OF_A_DEAL], is_a_match)
    return BotMatch(
        rules=described.rules,
        seed=randrange(1 << 32) if chosen["seed"] is None else chosen["seed"],
        strength=chosen["bots"],
        first_seat=Seat.FIRST if chosen["seat"] is None else Seat.parse(chosen["seat"]),
        length=chosen["deals"],
    )


def _one_deal(record: Record, chosen: Mapping[str, Any]) -> BotMatch:
    if not record.exchange_known:
        raise InputError(msg("--hidden needs the exchange, and this record does not tell it."))
    seat = record.soloist if chosen["seat"] is None else seat_named(chosen["seat"], record.players)
    seed, strength = chosen["seed"] or 0, chosen["bots"]
    return BotMatch(record.rules, seed, strength, seat, 1, (GameState.from_record(record),))


def _record(
    described: Described, chosen: Mapping[str, Any], screen: Screen, solver: Solver
) -> Record:
    """Return the game that was given, cut back to the point from which it is to be played."""
    _refuse(["deals"], msg("a match is dealt at random, but a deal was given"))
    if chosen["hidden"]:
        _refuse(_OF_OPEN_CARDS, msg("with --hidden you play one seat"))
    else:
        _refuse(_OF_BOTS, msg("there are no bots without --hidden"))
    if chosen["best_exchange"]:
        _refuse(["discard", "play", "from_trick"], msg("--best-exchange starts afresh"))
    record, trick = one_record(described, chosen["file"], chosen["game"]), chosen["from_trick"]
    if chosen["best_exchange"]:
        record = _after_best_exchange(record, described, screen, solver)
    if chosen["hidden"] and trick is None and record.call and not record.play:
        return record  # A record that stops in mid-exchange has no position to look at.
    if record.position().is_over or trick is not None:
        return Match(record, Side.SOLOIST).from_trick(1 if trick is None else trick).record
    return record


def _after_best_exchange(
    record: Record, described: Described, screen: Screen, solver: Solver
) -> Record:
    with progress_bar(msg("Searching"), described.pack) as update:
        choice = best_exchange(
            record.deal,
            record.soloist,
            rules=record.rules,
            contract=record.contract,
            call=described.options.get("call"),
            give=described.options.get("give"),
            seconds=usual_seconds(None, chiamo=record.terms.calls_any_card),
            progress=lambda step: update(step.done),
            solver=solver,
        )
    if not choice.proved:
        screen.show(
            msg("Time ran out, so this exchange is the best found, and not proved the best.")
        )
    made = choice.exchange
    return replace(record, call=made.call, give=made.give, discard=made.discard, play=())

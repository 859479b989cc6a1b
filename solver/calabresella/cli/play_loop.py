"""The turn loop of `play`, which reads the person's moves, makes the replies and saves the game.

`OpenPlay` is a deal with all cards face up, and `BotPlay` a game against the bots.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from calabresella.analysis.open_match import Match
from calabresella.analysis.review import review
from calabresella.analysis.solve import evaluate
from calabresella.bot.match import BotMatch, moves_of
from calabresella.bot.review import Judge, Judgement, choices_of, review_hidden
from calabresella.cli.prompt import Quit, ask_until, shell_quoted, typed_card, typed_path
from calabresella.engine import Solver, card_results
from calabresella.formats import matches
from calabresella.formats.output import SaveFile
from calabresella.game import NO_CALL, Card, InputError, Record, Result, Stage, UnreadableError
from calabresella.game.observation import Move, Observation
from calabresella.game.state import GameState, parse_move
from calabresella.text import Message, joined, msg
from calabresella.training.progress import Progress
from calabresella.views import match as told
from calabresella.views.data.match import match_text
from calabresella.views.hidden import choice_in_words
from calabresella.views.hints import hint_blocks
from calabresella.views.terminal import match as bot_view
from calabresella.views.terminal import play as open_view
from calabresella.views.terminal.analyses import cards_grid
from calabresella.views.terminal.diagram import draw_deal
from calabresella.views.terminal.screen import Screen, progress_bar

AnyMatch = TypeVar("AnyMatch", Match, BotMatch)

_NO_TIME = 1e-3
"""A match's review does not show the best exchange, so its search is given almost no time."""
_UNSAVED = msg("The game goes on unsaved: type save FILE to keep it elsewhere.")
_ENTER_GOES_ON = msg("Try another move, or press Enter to go back to the deal.")


@dataclass
class PlayLoop(ABC, Generic[AnyMatch]):
    """A game at the prompt, which is saved in `file` after each move."""

    match: AnyMatch
    screen: Screen
    solver: Solver
    file: SaveFile | None = None
    given: Record | None = None
    """The one deal that is played, which is saved as a record, or None for a match."""
    _needs_file: bool = False
    _named_files: dict[str, SaveFile] = field(default_factory=dict)
    _save_error: InputError | None = None

    @abstractmethod
    def text(self) -> str:
        """Return the game so far, as its file holds it."""

    @abstractmethod
    def _play(self) -> None:
        """Play until the game ends, or raise `Quit`."""

    @abstractmethod
    def _move(self, move: Any) -> None:
        """Make, save and show a move of whoever is to act."""

    @abstractmethod
    def _saved_in(self, file: str) -> Message:
        """Say where the game is saved, with the command that opens it."""

    def run(self) -> None:
        """Play. However it ends, say where the game is saved, or print it if saving failed."""
        try:
            with suppress(Quit):
                self._play()
        finally:
            if self._save_error:
                self.screen.show("", msg("The game could not be saved. Here is its record:"))
                for line in self.text().splitlines():
                    self.screen.line(line)
            elif self.file:
                self._say_saved(self.file)
        if self._save_error:
            raise self._save_error

    def save_as(self, path: str, *, force: bool = False) -> SaveFile:
        """Write the game to that file, and return it. Only `force` replaces someone else's."""
        known = (file for file in (self.file, *self._named_files.values()) if file)
        file = next((file for file in known if file.is_at(path)), SaveFile(path))
        file.write(self.text(), force=force)
        self._named_files[path] = file
        return file

    def _play_deal(self, is_over: Callable[[], bool], take_turn: Callable[[], None]) -> None:
        while not is_over():
            if self.match.is_players_turn:
                take_turn()
            else:
                self._move(self.match.reply(self.solver))

    def _ask(self, prompt: str, answer: Callable[[str], bool], legal: Iterable[Card] = ()) -> None:
        ask_until(answer, joined([prompt, "> "], ""), self.screen.voice, self._complain, legal)

    def _go_to(self, match: AnyMatch) -> None:
        """Save a move before it is shown, so that killing the program loses no move that was seen.

        If the file refuses the write, the game goes on in a new file in the data folder.
        """
        self.match = match
        try:
            if self.file:
                self.file.write(self.text())
            elif self._needs_file:
                self._save_in_data_folder()
            self._save_error = None
        except InputError as error:
            if self._save_error is None:
                self._complain(error.message)
                self._save_error = error
                try:
                    self._say_saved(self._save_in_data_folder())
                except InputError:
                    self.screen.show(_UNSAVED)

    def _save_in_data_folder(self) -> SaveFile:
        file = matches.new_file(matches.usual_folder(), ".txt" if self.given else ".json")
        file.write(self.text())
        self.file, self._save_error = file, None
        return file

    def _save_command(self, name: str, *, from_now_on: bool) -> None:
        if name:
            file = self.save_as(typed_path(name))
        elif self.file:
            file = self.save_as(self.file.path)
        elif self.given:
            raise InputError(msg("name the file, as in: save game.txt"))
        else:
            file = self._save_in_data_folder()
        if from_now_on or self._save_error:
            self.file, self._save_error = file, None
        self._say_saved(file)

    def _say_saved(self, file: SaveFile) -> None:
        self.screen.line(self._saved_in(shell_quoted(file.path)))

    def _complain(self, fault: str) -> None:
        self.screen.show(self.screen.quote(msg("Sorry, {fault}", fault=fault), "yellow"))


class OpenPlay(PlayLoop[Match]):
    """One side of a deal with all cards face up, against perfect opponents."""

    def text(self) -> str:
        return str(self.match.record)

    def _saved_in(self, file: str) -> Message:
        return msg("Saved. To review it: calabresella review --file {file}", file=file)

    def _play(self) -> None:
        screen, self._earliest = self.screen, self.match
        open_view.show_opening(screen, self.match, self._value(self.match))
        self._play_deal(lambda: self.match.position.is_over, self._take_turn)
        result, par = self._value(self.match), self._value(self._earliest)
        open_view.show_ending(screen, self.match, result, par)
        if self.file is None and sys.stdin.isatty():
            offer = msg("To keep the game, name a file (or press Enter): ")
            ask_until(self._save_if_named, offer, screen.voice, self._complain)

    def _value(self, match: Match) -> Result:
        return evaluate(match.position, solver=self.solver)

    def _take_turn(self) -> None:
        position = self.match.position
        open_view.show_turn(self.screen, position)
        self._ask(open_view.prompt(position), self._obey, position.legal_cards)

    def _obey(self, typed: str) -> bool:
        """Carry out a typed line, and return whether it played a card or took one back."""
        before, (word, _, rest) = self.match, typed.partition(" ")
        match word.lower():
            case "hint" | "h":
                cards = card_results(self.solver, before.position)
                self.screen.show(cards_grid(before.position, cards))
            case "undo" | "u":
                self._go_to(before.undo())
                # The play is judged from the earliest position, which undo may have changed.
                self._earliest = min(self._earliest, self.match, key=lambda m: len(m.record.play))
                taken_back = before.record.play[len(self.match.record.play) :]
                self.screen.show(msg("Took back {cards}.", cards=taken_back))
            case "save":
                # Later moves do not go to this file, so the player can undo and try another line.
                self._save_command(rest, from_now_on=False)
            case "help" | "?":
                open_view.show_help(self.screen)
            case _:
                legal = before.position.legal_cards
                self._move(typed_card(typed, self.screen.voice, legal, open_view.COMMANDS))
        return self.match is not before

    def _move(self, card: Card) -> None:
        before = self.match
        self._go_to(before.play(card))
        open_view.show_card(self.screen, before.position, card, is_own=before.is_players_turn)

    def _save_if_named(self, typed: str) -> bool:
        if typed:
            self.file = self.save_as(typed_path(typed.removeprefix("save ")))
        return True


@dataclass
class BotPlay(PlayLoop[BotMatch]):
    """A match against the bots, in which the person sees only his own cards."""

    _errors: dict[str, int] = field(default_factory=dict)
    """His errors in the deal that was last reviewed: the number that he types, and its turn."""

    def text(self) -> str:
        game: GameState = self.match.state
        if self.given is None:
            return match_text(self.match)
        if game.position:
            return str(replace(game.record, players=self.given.players))
        call = NO_CALL if NO_CALL in game.moves else game.call or self.given.call
        return str(replace(self.given, call=call, give=game.give))

    def _saved_in(self, file: str) -> Message:
        if self.given and self.match.state.position:
            return msg("Saved. To review it: calabresella review --hidden --file {file}", file=file)
        if self.given:
            return msg(
                "Saved. To go on: calabresella play --hidden --seat {seat} --file {file}",
                seat=self.match.seat.value,
                file=file,
            )
        if self.match.is_over:
            return msg("The match is kept in {file}", file=file)
        return msg("Saved. To go on: calabresella play --file {file}", file=file)

    def _play(self) -> None:
        bot_view.show_opening(self.screen, self.match)
        if self.match.finished and not self.match.is_deal_over:
            bot_view.show_score(self.screen, self.match)
        was_over = self.match.is_over
        while True:
            bot_view.show_deal_begun(self.screen, self.match)
            self._play_deal(lambda: self.match.is_deal_over, self._take_turn)
            if self.match.retry:
                self.screen.show("", told.retry_in_words(self.match), "")
                self._go_to(self.match.without_retry())
            else:
                self._review()
                bot_view.show_score(self.screen, self.match)
            if not self.match.is_over:
                self._ask(msg("Press Enter for the next deal, or type quit"), self._ends_pause)
                self._go_to(self.match if self.match.retry else self.match.next_deal())
                continue
            if self.match.number > 1:
                bot_view.show_ending(self.screen, self.match)
            if was_over or self._errors:
                last = msg(
                    "Press Enter to finish, or type export FILE to have the deals as records"
                )
                self._ask(last, self._ends_pause)
            if not self.match.retry:
                break

    def _take_turn(self) -> None:
        seen = self.match.observation
        bot_view.show_turn(self.screen, seen)
        self._ask(told.request(seen), self._obey, seen.legal_cards)

    def _obey(self, typed: str) -> bool:
        """Carry out a typed line, and return whether it was a move."""
        if self._command(typed):
            return False
        self._move(self._read_move(typed, self.match.observation, bot_view.COMMANDS))
        return True

    def _read_move(self, typed: str, seen: Observation, commands: Message) -> Move:
        if seen.stage is Stage.PLAY:
            return typed_card(typed, self.screen.voice, seen.legal_cards, commands)
        if typed or seen.stage is Stage.AUCTION:
            return parse_move(typed, seen, self.screen.voice.pack)
        raise UnreadableError(joined([msg("name your choice."), commands]))

    def _ends_pause(self, typed: str) -> bool:
        """Between deals, carry out a command, and return whether the play is to go on."""
        if typed and not self._command(typed):
            self.screen.show(bot_view.BETWEEN_DEALS)
        return not typed or self.match.retry is not None

    def _command(self, typed: str) -> bool:
        """Carry out a typed line if it is a command, and return whether it was one."""
        word, _, rest = typed.partition(" ")
        match word.lower():
            case "hint" | "h":
                self.screen.show(*hint_blocks(self.match.evaluation(self.solver)))
            case "seen" if not self.match.state.auction.is_passed_out:
                bot_view.show_seen(self.screen, self.match.observation)
            case "score":
                bot_view.show_score(self.screen, self.match)
            case "save":
                self._save_command(rest, from_now_on=True)
            case "export":
                self._export(rest)
            case "undo" | "u" | "retry" if self.given:
                raise InputError(msg("only in a match can a move be tried again."))
            case "undo" | "u" | "retry" if not self.match.is_deal_over:
                self._choose_again()
            case "undo" | "u" | "retry":
                self._retry(rest.strip() or "1")
            case "help" | "?":
                open_view.show_help(self.screen, bot_view.HELP)
            case _:
                return False
        return True

    def _move(self, move: Move) -> None:
        before, after = self.match, self.match.after(move)
        # A match is not saved until the person has moved, so that --resume skips unplayed ones.
        if self.given is None and (before.is_players_turn or after.is_deal_over):
            self._needs_file = True
        self._go_to(after)
        self.screen.show(*told.happened(before.observation, after.observation))

    def _review(self) -> None:
        game: GameState = self.match.state
        seat = self.match.seat
        if game.position is None:
            self.screen.show("", draw_deal(self.screen, game.deal))
            passed = Judge(self.solver).bid(game.record, seat, gain=0)
            self._offer_errors([passed] if passed else [])
            return
        with progress_bar(msg("Reviewing"), self.screen.voice.pack) as update:
            plain = review(game.record, seconds=_NO_TIME, solver=self.solver)
            hidden = review_hidden(plain, seats=[seat], progress=update, solver=self.solver)
        bot_view.show_review(self.screen, hidden)
        if self.given is None:
            self._offer_errors(hidden.judgements)

    def _offer_errors(self, judged: list[Judgement]) -> None:
        """Put his errors into his own deck, and tell him how to try them again."""
        errors = [each for each in judged if each.is_worse]
        turns = [seen for seen, _ in choices_of(self.match.state.record, self.match.seat)]
        self._errors = {str(n): turns.index(error.seen) for n, error in enumerate(errors, 1)}
        bot_view.show_retries(self.screen, errors)
        try:
            Progress().add_errors(errors)
        except InputError as error:  # A damaged progress file must not stop the match.
            self._complain(error.message)

    def _choose_again(self) -> None:
        """Judge his last choice, and if it was an error let him look for a better one.

        Nothing is played, since the bots' replies would show him cards while the deal still counts.
        """
        moves = moves_of(self.match.state, self.match.seat)
        if not (choices := [each for each in moves if len(each[0].legal_moves) > 1]):
            raise InputError(msg("there is no choice of yours to take back."))
        (state, first), judge = choices[-1], Judge(self.solver)
        seen = state.seen_by(self.match.seat)

        def is_sound(move: Move) -> bool:
            state.after(move)  # It refuses an illegal move.
            judged = judge.move(seen, move)
            self.screen.show(choice_in_words(judged))
            return not judged.is_worse

        def try_again(typed: str) -> bool:
            return not typed or is_sound(self._read_move(typed, seen, _ENTER_GOES_ON))

        if not is_sound(first):
            bot_view.show_turn(self.screen, seen)
            self.screen.show(_ENTER_GOES_ON)
            self._ask(told.request(seen), try_again, seen.legal_cards)
        self.screen.show(msg("The deal goes on as you played it, so the score stays fair."))
        bot_view.show_turn(self.screen, self.match.observation)

    def _retry(self, which: str) -> None:
        if which not in self._errors:
            raise InputError(msg("this deal has no error {number} to try again.", number=which[:9]))
        self._go_to(self.match.taken_back(self.match.number, self._errors[which]))

    def _export(self, name: str) -> None:
        match, numbers = self.match, range(1, len(self.match.finished) + 1)
        records = [self.text() if self.given else str(match.record(number)) for number in numbers]
        if not records:
            raise InputError(msg("no deal has been played out yet."))
        if not name:
            raise InputError(msg("name the file, as in: export games.txt"))
        SaveFile(typed_path(name)).write("\n".join(records))
        self.screen.line(msg("Written to {file}.", file=name))

"""The conversation of a game against the bots, in which the person sees only his own cards."""

from dataclasses import dataclass

from calabresella.analysis.hidden.cards import advise_card
from calabresella.analysis.hidden.match import BotMatch
from calabresella.analysis.hidden.playthrough import Move, parse_move
from calabresella.analysis.hidden.review import review_hidden
from calabresella.analysis.open.review import review
from calabresella.cli.dialogue import complain, typed_path
from calabresella.cli.keeping import Keeper
from calabresella.cli.prompt import ask, means_quit, typed_card
from calabresella.engine import Solver
from calabresella.formats.output import write_whole
from calabresella.game import InputError, UnreadableError
from calabresella.game.observation import Observation, Stage
from calabresella.text import Message, joined, msg
from calabresella.views import match as told
from calabresella.views.look import Look
from calabresella.views.terminal import match as view
from calabresella.views.terminal.card_advice import show_cards
from calabresella.views.terminal.diagram import draw_deal
from calabresella.views.terminal.play import show_help
from calabresella.views.terminal.screen import Screen, progress_bar

_LAYOUTS_A_CARD = 40
_NO_TIME = 1e-3
"""For the best exchange with open cards, which this review does not show."""
_NEXT_DEAL = msg("Press Enter for the next deal, or type quit")
_LAST_WORD = msg("Press Enter to finish, or type export FILE to have the deals as records")


@dataclass(slots=True)
class MatchDialogue:
    match: BotMatch
    screen: Screen
    solver: Solver
    keeper: Keeper
    _is_unsaved: bool = False

    def run(self) -> None:
        """Play until the match or the input ends."""
        view.show_opening(self.screen, self.match)
        if self.match.finished and not self.match.is_deal_over:
            view.show_score(self.screen, self.match)
        was_over = self.match.is_over
        try:
            while self._deal() and not self.match.is_over and self._goes_on(_NEXT_DEAL):
                self.match = self.match.next_deal()
            if self.match.is_over and self.match.number > 1:
                view.show_ending(self.screen, self.match)
            if was_over:
                self._goes_on(_LAST_WORD)
        finally:
            self._say_where()

    def _deal(self) -> bool:
        """False if he stops before its end."""
        view.show_deal_begun(self.screen, self.match)
        while not self.match.is_deal_over:
            if not self.match.is_players_turn:
                self._move(self.match.reply(self.solver))
            elif not self._turn():
                return False
        self._review()
        view.show_score(self.screen, self.match)
        return True

    def _turn(self) -> bool:
        before, seen, look = self.match, self.match.observation, self.screen.look
        view.show_turn(self.screen, seen)
        while self.match is before:
            typed = ask(look.say(told.request(seen)) + "> ")
            if typed is None or means_quit(typed, look, seen.legal_cards):
                return False
            try:
                if not self._obeys(typed):
                    self._move(_typed_move(typed, seen, look))
            except InputError as error:
                complain(self.screen, error)
        return True

    def _goes_on(self, prompt: Message) -> bool:
        """Take commands until he presses Enter, or stops."""
        look = self.screen.look
        while typed := ask(look.say(prompt) + "> "):
            if means_quit(typed, look):
                return False
            try:
                if not self._obeys(typed):
                    self.screen.show(view.BETWEEN_DEALS)
            except InputError as error:
                complain(self.screen, error)
        return typed is not None

    def _obeys(self, typed: str) -> bool:
        """Whether that was a command, and not a move."""
        word, _, rest = typed.partition(" ")
        match word.lower():
            case "hint" | "h":
                self._hint()
            case "seen" if not self.match.playthrough.auction.is_passed_out:
                view.show_seen(self.screen, self.match.observation)
            case "score":
                view.show_score(self.screen, self.match)
            case "save":
                self._save(rest)
            case "export":
                self._export(rest)
            case "undo" | "u":
                raise InputError(msg("with hidden cards no move can be taken back."))
            case "help" | "?":
                show_help(self.screen, view.HELP)
            case _:
                return False
        return True

    def _move(self, move: Move) -> None:
        """It is on the disk before it is on the screen, so that a kill loses nothing seen."""
        before, is_his = self.match.observation, self.match.is_players_turn
        self.match = self.match.after(move)
        if is_his or self.keeper.path or self.match.is_deal_over:
            self._keep()
        self.screen.show(*told.happened(before, self.match.observation))

    def _keep(self) -> None:
        try:
            self.keeper.keep(self.match)
        except InputError as error:
            if not self._is_unsaved:
                advice = msg("The game goes on unsaved: type save FILE to keep it elsewhere.")
                complain(self.screen, InputError(joined([error.message, advice])))
            self._is_unsaved = True
        else:
            self._is_unsaved = False

    def _hint(self) -> None:
        seen = self.match.observation
        if seen.legal_cards:
            advice = advise_card(seen, samples=_LAYOUTS_A_CARD, solver=self.solver)
            show_cards(self.screen, advice)
        else:
            self.screen.show(told.hint(seen, self.match.hint(self.solver)))

    def _review(self) -> None:
        playthrough, seat = self.match.playthrough, self.match.seat
        if playthrough.record is None or playthrough.position is None:
            self.screen.show("", draw_deal(self.screen, playthrough.deal))
            return
        with progress_bar(msg("Reviewing"), self.screen.look.pack) as update:
            plain = review(playthrough.record, seconds=_NO_TIME, solver=self.solver)
            hidden = review_hidden(
                plain, samples=_LAYOUTS_A_CARD, seats=[seat], progress=update, solver=self.solver
            )
        view.show_review(self.screen, hidden)

    def _save(self, name: str) -> None:
        if name:
            self.keeper.save_as(typed_path(name), self.match)
        else:
            self.keeper.keep(self.match)
        if self.keeper.written is None:
            raise InputError(msg("name the file, as in: save game.txt"))
        self._is_unsaved = False
        self._say_where()

    def _export(self, name: str) -> None:
        records = [
            str(playthrough.record) for playthrough in self.match.finished if playthrough.position
        ]
        if not records:
            raise InputError(msg("no deal has been played out yet."))
        if not name:
            raise InputError(msg("name the file, as in: export games.txt"))
        write_whole(typed_path(name), "\n".join(records), force=self.keeper.force)
        self.screen.line(msg("Written to {file}.", file=name))

    def _say_where(self) -> None:
        if self._is_unsaved:
            self.screen.show("", msg("The game could not be saved. Here is its record:"))
            for line in self.keeper.text_of(self.match).splitlines():
                self.screen.line(line)
        elif self.keeper.written is not None:
            self.screen.line(self.keeper.whereabouts(self.match))


def _typed_move(typed: str, seen: Observation, look: Look) -> Move:
    if seen.stage is Stage.PLAY:
        return typed_card(typed, look, seen.legal_cards, view.COMMANDS)
    if not typed and seen.stage is not Stage.AUCTION:
        raise UnreadableError(joined([msg("name your choice."), view.COMMANDS]))
    return parse_move(typed, seen, look.pack)

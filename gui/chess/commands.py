"""What the user can ask for, by button or by key."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import chess

from agentchess.chess.formats.endings import DRAW, Ending
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.support.errors import InputError

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.keys import KeysDialog
from ..toolkit.dialogs.menu import Menu
from ..toolkit.dialogs.reading import ReadingDialog
from .dialogs.new_game import NewGameDialog
from .import_export import ImportExport
from .state.board_input import typed_move
from .state.game import AGREEMENT, RESIGNATION, LoadedGame, side
from .state.session import Focus, Prompt, Session, Tab


class Command(NamedTuple):
    label: str
    icon: str
    run: Callable[[], object]
    key: str = ""
    enabled: bool = True
    tip: str = ""
    primary: bool = False


class Commands:
    """Each may be called at any time, and does nothing where it makes no sense."""

    def __init__(self, session: Session, show: Callable[[Dialog], None]) -> None:
        self.session = session
        self.import_export = ImportExport(session, show)
        self._show = show

    def for_files(self) -> list[Command]:
        return [
            Command("New game", "plus", self.new_game, "Ctrl+N"),
            Command(
                "Resume", "play", self.import_export.resume, "Ctrl+U", tip="Unfinished games and analysis"
            ),
            Command("Open", "folder", self.import_export.browse, "Ctrl+O", tip="Open a PGN file or a trace"),
            Command("Save", "save", self.save, "Ctrl+S", tip="Save the game as PGN"),
            Command("Copy, paste", "copy", self.clipboard, tip="Copy or paste a FEN or a PGN"),
        ]

    def for_window(self) -> list[Command]:
        settings = self.session.settings
        agents = ("Hide agents", "hidden") if settings.show_agents else ("Show agents", "eye")
        sound = ("Mute", "sound") if settings.sound else ("Unmute", "muted")
        return [
            Command(
                *agents,
                self.toggle_agents,
                "V",
                tip="Hide the agents’ thoughts for a fair game, or show them",
            ),
            Command(*sound, self.toggle_sound, "M"),
            Command("Keys", "question", self.keys, "?"),
        ]

    def for_steps(self) -> list[Command]:
        line = self.session.line
        later = line.ply < line.end
        return [
            Command("Flip the board", "flip", self.flip, "Ctrl+F"),
            Command("Start", "first", partial(self.session.go, 0), "Home", line.ply > 0),
            Command("Back", "back", partial(self.step, -1), "Left", line.ply > 0),
            Command("Forward", "forward", partial(self.step, 1), "Right", later),
            Command(
                "Last move",
                "last",
                self.go_to_end,
                "End",
                self.session.line.node is not self.session.game.last,
            ),
        ]

    def for_game(self) -> list[Command]:
        session, game = self.session, self.session.game
        back = Command("Take back", "undo", session.take_back, "Ctrl+Z", game.plies_to_take_back > 0)
        resume = Command("Go on", "play", self.pause_game, "Space", primary=True)
        if game.live and game.humans:
            hint = Command("Hint", "hint", self.hint, "Ctrl+H", self._person_to_move)
            claim = bool(game.claim or self._claiming_move)
            draw = Command(
                "Claim draw" if claim else "Offer draw", "equal", self.draw, "Ctrl+D", primary=claim
            )
            return [
                back,
                resume if session.engines.paused else hint,
                draw,
                Command("Resign", "flag", self.resign, "Ctrl+R"),
            ]
        if game.live:
            pause = resume if session.engines.paused else Command("Pause", "pause", self.pause_game, "Space")
            return [pause, Command("One move", "step", self.single_step, "S"), back]
        review = Command("Review", "graph", self.review, "Ctrl+E", self.can_review, "Find the mistakes")
        if game.setup:
            rematch = Command(
                "Rematch", "again", self.rematch, "Ctrl+G", True, "Again, with colours swapped", True
            )
            return [rematch, review, back]
        through = ("Replay", "play") if session.autoplay is None else ("Pause", "pause")
        return [
            Command(*through, session.play_through, "Space", session.line.end > 0),
            review,
            Command(
                "Play here", "plus", partial(self.new_game, here=True), tip="Start a game from this position"
            ),
        ]

    # The game

    def new_game(self, *, here: bool = False) -> None:
        session = self.session
        self._show(NewGameDialog(session, session.line.board, from_position=here))

    def rematch(self) -> None:
        game = self.session.game
        if game.setup and game.ending:
            self.session.load(LoadedGame.new(game.setup.swapped()))

    def play_typed(self) -> None:
        session = self.session
        text, session.typed = session.typed, ""
        if not text:
            return
        if session.movable != session.line.board.turn:
            session.complain(
                "It is not your turn." if session.at_present else "Press End to return to the game."
            )
            return
        try:
            session.move(typed_move(session.line.board, text))
        except InputError as error:
            session.complain(str(error))

    def hint(self) -> None:
        session = self.session
        if self._person_to_move:
            session.return_to_game()
            session.analyzers.hints.analyze(session.line.node, session.line, session.line.ply)

    def resign(self) -> None:
        session, game = self.session, self.session.game
        if game.live and game.humans:
            color = game.board.turn if game.board.turn in game.humans else not game.board.turn
            drawn = game.loss(color, RESIGNATION).result == DRAW
            outcome = "cannot mate any more, so the game is drawn" if drawn else "wins the game"
            # The engine may move while the question stands.
            answers = (
                ("Resign", lambda: session.finish(game.loss(color, RESIGNATION))),
                ("Play on", lambda: None),
            )
            session.prompt = Prompt(f"Resign as {side(color)}?", f"{side(not color)} {outcome}.", answers)

    def draw(self) -> None:
        session, game = self.session, self.session.game
        if not game.live or not game.humans:
            return
        agree = partial(session.finish, Ending(DRAW, AGREEMENT))
        if claim := game.claim:
            session.finish(claim)
        elif move := self._claiming_move:
            san = game.board.san(move)
            answers = (f"Claim with {san}", partial(self._claim_with, move)), ("Play on", lambda: None)
            session.prompt = Prompt(
                "Claim a draw?", f"After {san} the game can be claimed as drawn.", answers
            )
        elif len(game.humans) == 2:
            answers = ("Agree to a draw", agree), ("Play on", lambda: None)
            session.prompt = Prompt("A draw is offered", "Do both players agree?", answers)
        elif session.engines.accepts_draw(not game.humans[0]):
            agree()
        else:
            session.tell(f"{game.name(not game.humans[0])} declines the draw.")

    def pause(self) -> None:
        """Stops or starts whatever is running: the messages, the game, or a replay."""
        session = self.session
        if session.playback:
            session.playback.toggle()
        else:
            self.pause_game()

    def pause_game(self) -> None:
        session = self.session
        if not session.game.live:
            session.play_through()
        elif session.engines.paused:
            session.engines.resume()
        else:
            session.engines.pause()

    def single_step(self) -> None:
        if self.session.game.live and not self.session.game.humans:
            self.go_to_end()
            self.session.engines.step()

    @property
    def can_review(self) -> bool:
        return not self.session.game.live and self.session.game.record.next() is not None

    def review(self) -> None:
        session = self.session
        session.open_tab(Tab.REVIEW)
        former = session.reviewing
        if self.can_review and (not former or former.failure or former.nodes[-1] is not session.game.last):
            session.start_review()

    def save(self, *, annotate: bool = False) -> None:
        self.import_export.save(annotate=annotate)

    def clipboard(self) -> None:
        import_export = self.import_export
        items = [
            ("Copy the position as FEN", "Ctrl+C", import_export.copy_fen),
            ("Copy the game as PGN", "Ctrl+Shift+C", import_export.copy_pgn),
            ("Paste a FEN or a PGN", "Ctrl+V", import_export.paste),
        ]
        self._show(Menu(items))

    # Looking around

    def step(self, plies: int) -> None:
        self.session.go(self.session.line.ply + plies)

    def go_to_end(self) -> None:
        self.session.show(self.session.game.last)

    def step_in_tab(self, step: int) -> None:
        """Goes to the next message or candidate."""
        session, report = self.session, self.session.report
        if session.playback:
            session.playback.go(session.playback.index + step)
        elif session.shows(Tab.AGENTS) and report and report.decision.ranking:
            moves, pinned = list(report.sans), session.focus.pinned
            index = moves.index(pinned) + step if pinned in moves else 0
            session.focus = Focus(pinned=moves[min(index, len(moves) - 1)] if index >= 0 else None)

    def next_tab(self, step: int) -> None:
        tabs = list(Tab)
        self.session.open_tab(tabs[(tabs.index(self.session.tab) + step) % len(tabs)])

    def cancel(self) -> None:
        session = self.session
        if not session.board_input.cancel() and not session.typed:
            session.return_to_game()
            session.board_input.marks = []
        session.typed, session.notice, session.ended = "", None, 0

    def choose_second_mind(self) -> None:
        session = self.session
        self._show(
            Menu(
                [
                    (name, "", partial(session.analyzers.ask_instead, name, session.game))
                    for name in mind_names()
                ]
            )
        )

    def read(self, heading: str, *paragraphs: str) -> None:
        self._show(ReadingDialog(heading, paragraphs))

    def keys(self) -> None:
        self._show(KeysDialog())

    def flip(self) -> None:
        self.session.flipped ^= True

    def toggle_agents(self) -> None:
        self.session.settings.show_agents ^= True
        self.session.focus = Focus()
        self.session.store.save_settings(self.session.settings)

    def toggle_sound(self) -> None:
        self.session.settings.sound ^= True
        self.session.store.save_settings(self.session.settings)

    @property
    def _person_to_move(self) -> bool:
        return self.session.at_present and self.session.game.board.turn in self.session.game.humans

    @property
    def _claiming_move(self) -> chess.Move | None:
        return self.session.game.claiming_move if self._person_to_move else None

    def _claim_with(self, move: chess.Move) -> None:
        if move == self._claiming_move:
            self.session.move(move)
            self.draw()

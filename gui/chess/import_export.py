"""Games coming in and going out: files and the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from agentchess.chess.formats.pgn import game_text
from agentchess.core.support.compression import is_compressed
from agentchess.review import Review

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.files import OpenDialog, SaveDialog
from ..toolkit.dialogs.games import GamesDialog
from ..toolkit.exporting import last_folder
from ..toolkit.paths import is_folder
from ..toolkit.session import Prompt
from .state.chapters import Listing, Row
from .state.game import LoadedGame
from .state.resuming import players, resume, standing
from .state.saving import Origin, save_into
from .state.session import Session
from .state.sources import SUFFIXES, analysis_row, games_in_file, games_in_text


class ImportExport:
    def __init__(self, session: Session, show: Callable[[Dialog], None]) -> None:
        self.session = session
        self._show = show

    def browse(self) -> None:
        dialog = OpenDialog("Open a game or a trace", last_folder(self.session), SUFFIXES, self.open)
        if is_folder(self.session.store.games):
            dialog.places["My games"] = self.session.store.games
        self._show(dialog)

    def open(self, path: Path) -> None:
        self.session.settings.folder = str(path.absolute().parent)
        self.session.tell(f"Reading {path.name}…")
        self._read(partial(games_in_file, path), path.name)

    def paste(self) -> None:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            text = ""
        self.take_text(text)

    def take_text(self, text: str) -> None:
        self._read(partial(games_in_text, text), "the pasted text")

    def offer(self, listings: list[Listing], source: str) -> None:
        """Opens the only game, or lets the user choose."""
        if self.session.notice and not self.session.notice.trouble:
            self.session.notice = None
        if len(listings) == 1:
            self._take(listings[0])
        else:
            rows = [listing.row for listing in listings]
            self._show(GamesDialog(f"Games in {source}", rows, lambda index: self._take(listings[index])))

    def resume(self) -> None:
        """Lists the unfinished games and the unsaved analysis."""
        session = self.session
        games = session.store.unfinished_games()
        paths = [path for path in session.store.analyses() if path.stem != session.game.analysis]
        rows = [
            Row(players(saved), f"{saved.began:%Y-%m-%d %H:%M} · at move {saved.move}") for saved in games
        ]
        rows += map(analysis_row, paths)
        actions = [partial(resume, session, saved) for saved in games]
        actions += [partial(self._read, partial(games_in_file, path), path.name) for path in paths]
        if rows:
            self._show(GamesDialog("Unfinished games and unsaved analysis", rows, lambda at: actions[at]()))
        else:
            session.tell("There is no other unfinished game, and no unsaved analysis.")

    def copy_fen(self) -> None:
        self._copy(self.session.line.board.fen(), "The position is copied as FEN.")

    def copy_pgn(self) -> None:
        self._copy(game_text(self.session.game.record), "The game is copied as PGN.")

    def save(self, *, annotate: bool = False) -> None:
        game, reviewing = self.session.game, self.session.reviewing
        review = reviewing.review if annotate and reviewing else game.saved_review
        path = last_folder(self.session) / f"game-{game.began:%Y-%m-%d-%H%M}.pgn"
        if game.origin and not is_compressed(game.origin.path):
            path = game.origin.path

        def write(path: Path) -> None:
            text = game.text(review)
            job, done = partial(save_into, path, text, game.origin), partial(self._saved, game, review, text)
            self.session.background.run(job, done, self.session.complain, must_finish=True)

        def outcome(path: Path) -> str:
            if game.origin and game.origin.path == path.resolve():
                return f"Game {game.origin.number} of this file is brought up to date. The others stay."
            return "The game is added to this file. Its other games stay as they are."

        self._show(SaveDialog("Save the game as PGN", path, (".pgn",), write, outcome))

    def _saved(self, game: LoadedGame, review: Review | None, text: str, origin: Origin) -> None:
        game.origin = origin
        # A move may have been taken back while the file was written.
        moves = list(game.record.mainline_moves())
        if review and [each.move for each in review.moves] != moves[: len(review.moves)]:
            game.origin = review = None
        game.saved_review = review
        if game.analysis and game.text(game.review) == text:
            self.session.store.drop_analysis(game.analysis, text)
            game.analysis = None
        self.session.settings.folder = str(origin.path.parent)
        self.session.tell(f"Saved as game {origin.number} of {origin.path.name}.")

    def _copy(self, text: str, confirmation: str) -> None:
        try:
            pygame.scrap.put_text(text)
            self.session.tell(confirmation)
        except pygame.error as error:
            self.session.complain(f"The clipboard cannot be written: {error}")

    def _read(self, job: Callable[[], list[Listing]], source: str) -> None:
        self.session.background.run(job, lambda listings: self.offer(listings, source), self.session.complain)

    def _take(self, listing: Listing) -> None:
        self.session.background.run(listing.open, self._load, self.session.complain)

    def _load(self, game: LoadedGame) -> None:
        session, store = self.session, self.session.store
        own = game.origin.path if game.origin and game.origin.path.parent == store.games.resolve() else None
        saved = (
            next((each for each in store.unfinished_games() if each.name == own.stem), None) if own else None
        )

        def load() -> None:
            if own and own.stem.endswith("-analysis") and store.adopt(own.stem):
                game.origin, game.analysis = None, own.stem
            session.load(game)
            # A trace opens at its first decision, and a game at its start.
            session.go(next((ply for ply, node in enumerate(session.line.nodes) if game.has_report(node)), 0))

        if saved:
            ways = ("Go on with it", partial(resume, session, saved)), ("Only look", load)
            session.prompt = Prompt("This game is unfinished", standing(saved), ways, lambda: None)
        elif session.game.live and session.game.begun:
            answers = ("Leave it", load), ("Play on", lambda: None)
            session.prompt = Prompt(
                "Leave the game that you are playing?", "Resume goes on with it.", answers
            )
        else:
            load()

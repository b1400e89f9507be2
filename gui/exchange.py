"""Games coming in and going out: files and the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from agentchess.formats.pgn import game_text
from agentchess.review import Review, annotated

from .dialogs.dialog import Dialog
from .dialogs.files import OpenDialog, SaveDialog, is_folder
from .dialogs.games import GamesDialog
from .state.game import Game
from .state.session import Prompt, Session
from .state.shelf import Origin, shelve
from .state.sources import Listing, games_in_file, games_in_text


class Exchange:
    def __init__(self, session: Session, show: Callable[[Dialog], None]) -> None:
        self.session = session
        self._show = show

    def browse(self) -> None:
        self._show(OpenDialog(self._folder(), self.session.store.folder / "games", self.open))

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
            self._show(GamesDialog(source, listings, self._take))

    def copy_fen(self) -> None:
        self._copy(self.session.line.board.fen(), "The position is copied as FEN.")

    def copy_pgn(self) -> None:
        self._copy(game_text(self.session.game.record), "The game is copied as PGN.")

    def save(self, *, annotate: bool) -> None:
        game, reviewing = self.session.game, self.session.reviewing
        review = reviewing.review if annotate and reviewing else game.saved_review
        path = game.origin.path if game.origin else self._folder() / f"game-{game.began:%Y-%m-%d-%H%M}.pgn"

        def write(path: Path) -> None:
            text = game_text(annotated(game.record, review) if review else game.record)
            job = partial(shelve, path, text, game.origin)
            self.session.workshop.run(
                job, partial(self._saved, game, review), self.session.complain, must_finish=True
            )

        self._show(SaveDialog(path, game.origin, write))

    def _saved(self, game: Game, review: Review | None, origin: Origin) -> None:
        game.origin = origin
        # A move may have been taken back while the file was written.
        moves = list(game.record.mainline_moves())
        if review and [each.move for each in review.moves] != moves[: len(review.moves)]:
            game.origin = review = None
        game.saved_review = review
        self.session.settings.folder = str(origin.path.parent)
        self.session.tell(f"Saved as game {origin.number} of {origin.path.name}.")

    def _copy(self, text: str, confirmation: str) -> None:
        try:
            pygame.scrap.put_text(text)
            self.session.tell(confirmation)
        except pygame.error as error:
            self.session.complain(f"The clipboard cannot be written: {error}")

    def _read(self, job: Callable[[], list[Listing]], source: str) -> None:
        self.session.workshop.run(job, lambda listings: self.offer(listings, source), self.session.complain)

    def _take(self, listing: Listing) -> None:
        self.session.workshop.run(listing.open, self._load, self.session.complain)

    def _load(self, game: Game) -> None:
        session = self.session

        def load() -> None:
            session.load(game)
            # A trace opens at its first decision, and a game at its start.
            session.go(next((ply for ply, node in enumerate(session.line.nodes) if node in game.thoughts), 0))

        if session.game.live and session.game.board.move_stack:
            answers = ("Leave it", load), ("Play on", lambda: None)
            session.prompt = Prompt(
                "Leave the game that you are playing?", "It is kept among your games.", answers
            )
        else:
            load()

    def _folder(self) -> Path:
        folder = Path(self.session.settings.folder)
        return folder.absolute() if is_folder(folder) else Path.home()

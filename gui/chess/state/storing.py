"""Save: the game on the board, and with it whatever else of its file or its study would be left behind."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agentchess.chess.formats.pgn import game_text
from agentchess.core.support.compression import is_compressed
from agentchess.core.traces.words import counted
from agentchess.review import Review

from ...toolkit.exporting import last_folder
from .chapters import Chapters
from .game import LoadedGame
from .saving import Origin, copy_into, save_into
from .session import Session
from .sources import open_game


class _Copy(NamedTuple):
    """A game as it was when Save was pressed."""

    game: LoadedGame
    review: Review | None
    text: str
    origin: Origin | None


class Saving:
    def __init__(self, session: Session, review: Review | None) -> None:
        """The game on the board is saved with this review."""
        self.session, self.game, self.review = session, session.game, review
        self.chapters = self.game.chapter.among if self.game.chapter else None
        self.study = self.chapters if self.chapters and self.chapters.is_study else None
        self.title = f"Save the {'study' if self.study else 'game'} as PGN"

    @property
    def suggestion(self) -> Path:
        home = self.study.path if self.study else self.game.origin and self.game.origin.path
        name = f"{'study' if self.study else 'game'}-{self.game.began:%Y-%m-%d-%H%M}.pgn"
        return home if home and not is_compressed(home) else last_folder(self.session) / name

    def outcome(self, path: Path) -> str:
        """What saving would do to a file that is there."""
        games, origin = self._games_for(path), self.game.origin
        if self.study and path.resolve() != self.study.path:
            return "All chapters are added to this file. Its other games stay as they are."
        if self.chapters and (self.study or len(games) > 1):
            changed = counted(len(games), self.chapters.word.lower())
            return f"The changes to {changed} go into this file. The others stay as they are."
        if origin and origin.path == path.resolve():
            return f"Game {origin.number} of this file is brought up to date. The others stay."
        return "The game is added to this file. Its other games stay as they are."

    def write(self, path: Path) -> None:
        if self.study and path.resolve() != self.study.path:
            held = {place: self._copy(game) for place, game in self.study.opened.items()}
            self._run(partial(self._write_study, self.study, held, path.resolve()))
        else:
            self._run(partial(self._write, list(map(self._copy, self._games_for(path))), path))

    def _games_for(self, path: Path) -> list[LoadedGame]:
        others = self.chapters.unsaved if self.chapters and path.resolve() == self.chapters.path else []
        is_due = self.game not in others and (not others or self.review is not self.game.saved_review)
        return [*others, self.game] if is_due else others

    def _copy(self, game: LoadedGame) -> _Copy:
        review = self.review if game is self.game else game.saved_review
        return _Copy(game, review, game.text(review), game.origin)

    def _run(self, job: Callable[[], str]) -> None:
        self.session.background.run(job, self.session.tell, self.session.complain, must_finish=True)

    # On another thread

    def _write(self, copies: list[_Copy], path: Path) -> str:
        apart = 0
        for copy in copies:
            origin = save_into(path, copy.text, copy.origin)
            apart += bool(
                copy.origin and copy.origin.path == origin.path and copy.origin.number != origin.number
            )
            self.session.background.post(partial(self._saved, copy, origin))
        if self.chapters and (self.study or len(copies) > 1):
            added = f" {apart} had been changed there meanwhile, so yours went to the end." * bool(apart)
            return f"Saved {counted(len(copies), self.chapters.word.lower())} in {path.name}.{added}"
        return f"Saved as game {origin.number} of {origin.path.name}."

    def _write_study(self, study: Chapters, held: dict[int, _Copy], path: Path) -> str:
        """A new file begins as a copy of the old one, so that all that was not edited keeps its bytes."""
        post, source = self.session.background.post, study.path
        if source and copy_into(path, source):
            post(partial(self._moved, study, source, path))
            copies = [
                copy._replace(origin=_moved(copy.origin, source, path)) for _, copy in sorted(held.items())
            ]
            self._write([copy for copy in copies if copy.game.analysis or copy.game is self.game], path)
        else:
            games = {at: each.open() for at, each in enumerate(study.listings) if at not in held}
            held |= {at: _Copy(game, None, game_text(game.record), None) for at, game in games.items()}
            for place, game in games.items():
                post(partial(study.hold, place, game))
            self._write([copy for _, copy in sorted(held.items())], path)
            post(partial(setattr, study, "path", path))
        return f"Saved all {counted(len(study), 'chapter')} in {path.name}."

    # Back on the window's

    def _moved(self, study: Chapters, source: Path, path: Path) -> None:
        for place, listing in enumerate(study.listings):
            if game := study.opened.get(place):
                game.origin = _moved(game.origin, source, path)
            else:
                study.listings[place] = listing._replace(open=partial(open_game, path, place + 1))
        study.path, study.source = path, path.name

    def _saved(self, copy: _Copy, origin: Origin) -> None:
        game, review = copy.game, copy.review
        game.origin = origin
        # A move may have been taken back while the file was written.
        moves = list(game.record.mainline_moves())
        if game.setup and review and [each.move for each in review.moves] != moves[: len(review.moves)]:
            game.origin = review = None
        game.saved_review = review
        if game.analysis and game.text(game.review) == copy.text:
            self.session.store.drop_analysis(game.analysis, copy.text)
            game.analysis = None
        self.session.settings.folder = str(origin.path.parent)


def _moved(origin: Origin | None, source: Path, path: Path) -> Origin | None:
    return origin._replace(path=path) if origin and origin.path == source else origin

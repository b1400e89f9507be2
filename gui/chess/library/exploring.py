"""The games that the explorer looks in, and what it has found there for the position shown."""

from functools import partial
from pathlib import Path

import chess

from agentchess.chess.formats.pgn import game_text
from agentchess.core.support.text import file_name
from agentchess.library.explorer import Choice, Explorer, Findings
from agentchess.library.index import Index, indexed_files

from ..state.game import LoadedGame, side
from ..state.saving import Origin, read_with_origin
from ..state.session import Session
from .indexed import Indexed

MOST_GAMES = 100


class Exploring:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._indexed: Indexed[Explorer] | None = None
        self.file: Path | None = None
        self.choice = Choice()
        self.recent: list[Path] = []
        self._asked: tuple[Explorer, chess.Board] | None = None
        self._found: tuple[tuple[Explorer, chess.Board], Findings] | None = None

    @property
    def indexed(self) -> Indexed[Explorer]:
        """Nothing is read until the explorer is first shown."""
        if self._indexed is None:
            folder = self._session.store.folder
            self._session.background.run(partial(indexed_files, folder), self.recent.extend)
            self.choose(None, self.choice)
        assert self._indexed is not None
        return self._indexed

    @property
    def title(self) -> str:
        color = "" if self.choice.color is None else f" as {side(self.choice.color)}"
        if not self.file:
            return f"In my games{color}"
        name = file_name(self.file.name)
        return f"{self.choice.player}{color} in {name}" if self.choice.player else f"In {name}"

    def choose(self, file: Path | None, choice: Choice) -> None:
        if self._indexed:
            self._indexed.cancel()
        self.file, self.choice = file, choice
        if file:
            self.recent[:] = dict.fromkeys([file, *self.recent])
        index = Index(self._session.store.folder, file)
        self._indexed = Indexed(self._session.background, index, partial(Explorer, index, self.choice))

    def findings(self, explorer: Explorer, board: chess.Board) -> Findings | None:
        """None until another thread has looked."""
        question = explorer, board.copy(stack=False)
        if self._found and self._found[0] == question:
            return self._found[1]

        def answered(findings: Findings) -> None:
            self._asked, self._found = None, (question, findings)

        def failed(cause: str) -> None:
            self._asked = None
            self.indexed.fail(cause)

        if not self._asked:
            self._asked = question
            self._session.background.run(partial(explorer.find, board.copy(), MOST_GAMES), answered, failed)
        return None


def opened(index: Index, path: Path, number: int) -> LoadedGame:
    """Saving it brings it up to date in its file."""
    if number == 1:  # The file is then as quick to read, and cannot be out of date.
        record, origin = read_with_origin(path, number)
    else:
        record = index.game(path, number)
        origin = Origin(path.resolve(), number, game_text(record))
    game = LoadedGame(record)
    game.origin = origin
    return game

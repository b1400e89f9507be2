"""The kernel's Python face."""

from collections.abc import Callable
from threading import Lock

import numpy as np

from agentchess.kernel import cache, entries
from agentchess.kernel.memory import Memory
from agentchess.kernel.notation import Game
from agentchess.kernel.state import State
from agentchess.kernel.terms import AGES, MAX_PLY, UNLIMITED, Move
from agentchess.kernel.transposition import BUCKET_BYTES

_loading = Lock()


def load(notify: Callable[[str], None] = lambda line: None) -> None:
    """Makes the machine code ready. `notify` is told if that means compiling it."""
    with _loading:
        if not entries.ENTRIES[-1].signatures:
            entries.load(cache.ready_folder(notify))


class Searcher:
    """One thread's search. It keeps what it learns about move order from one position to the next."""

    def __init__(self, table: Memory | None = None, notebook: Memory | None = None) -> None:
        """Other searchers may use the transposition `table` at the same time, and the `notebook` in turn."""
        load()
        self._states = State.allocate() if notebook is None else np.frombuffer(notebook, State.dtype(), 1)
        # The same memory, in the form in which Python reads and writes single fields fastest.
        self._state = self._states[0]
        self._root = self._state["frames"][0]
        self._table = np.frombuffer(bytearray(BUCKET_BYTES) if table is None else table, np.uint64)
        self._table_address = self._table.ctypes.data
        self._flags: Memory | None = None
        self._never = bytearray(1)
        self.begin()

    def set_up(self, game: Game, age: int = 0) -> None:
        """`age` should grow with each decision, so that the table's old entries give way."""
        sketch = self._state["positions"][1]
        for name in ("kinds", "sides", "turn", "castling", "en_passant", "clock"):
            sketch[name] = getattr(game, name)
        entries.set_up(self._states)
        for move in game.moves:
            entries.advance(self._states, move)
        self._state["age"] = age % AGES

    def begin(self, nodes: int = UNLIMITED, flags: Memory | None = None, stop: int = 0) -> None:
        """Takes up the notebook. Searches give up after this many nodes, or once `flags[stop]` is not zero."""
        if flags is None:
            flags, stop = self._never, 0
        if flags is not self._flags:
            self._flags, self._flags_address = flags, np.frombuffer(flags, np.uint8).ctypes.data
        # The last to use the notebook may have been another process, where the addresses differ.
        state = self._state
        state["table_address"] = self._table_address
        state["table_buckets"] = self._table.nbytes // BUCKET_BYTES
        state["stop_address"] = self._flags_address + stop
        state["node_limit"] = self.nodes + min(nodes, UNLIMITED)
        state["farthest"], state["stopped"] = 0, False

    def err(self, oversight: int, misjudgement: int, salt: int) -> None:
        """See `fallibility`."""
        self._state["oversight"] = oversight
        self._state["misjudgement"] = misjudgement
        self._state["salt"] = salt

    @property
    def nodes(self) -> int:
        """Since the notebook was new. Any thread may ask."""
        return int(self._state["nodes"])

    @property
    def farthest(self) -> int:
        """The most plies that a line has reached since `begin`."""
        return int(self._state["farthest"])

    @property
    def gave_up(self) -> bool:
        return bool(self._state["stopped"])

    def moves(self, square: int) -> list[Move]:
        """The legal moves of the piece on a square."""
        count = entries.list_moves(self._states, square)
        moves: list[Move] = self._root["moves"][:count].tolist()
        return moves

    def search(self, move: Move, depth: int, alpha: int, beta: int, number: int = 1) -> int | None:
        """A legal move's score, or a bound if that is not between alpha and beta. None if it gave up.

        The higher the `number`, the less is expected of the move, and the shallower its first trial.
        """
        score = entries.search_move(self._states, move, number, depth, alpha, beta)
        return None if self._state["stopped"] else score

    def line(self) -> list[Move]:
        """The best play found by the last search, if its score was inside the window."""
        line: list[Move] = self._root["line"][: self._root["line_length"]].tolist()
        return line

    def recall(self, move: Move, plies: int) -> list[Move]:
        """The play that the table expects after a move."""
        entries.recall_line(self._states, move, min(plies, MAX_PLY))
        return self.line()

    def evaluation(self) -> int:
        """For the side to move, without a search."""
        return entries.appraise(self._states)

    def opinions(self) -> list[tuple[int, int]]:
        entries.appraise(self._states)
        survey = self._state["survey"]
        return list(zip(survey["opinions"].tolist(), survey["usual"].tolist(), strict=True))

    def perft(self, depth: int) -> int:
        """The number of ways to play this many plies."""
        if not 1 <= depth <= MAX_PLY:
            raise ValueError(f"cannot count to depth {depth}")
        return entries.perft(self._states, depth)


def opinions(game: Game) -> list[tuple[int, int]]:
    """By square: what the piece there thinks it is worth, and what its kind usually is, in centipawns."""
    searcher = Searcher()
    searcher.set_up(game)
    return searcher.opinions()

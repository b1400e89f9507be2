"""The kernel's interface to Python."""

import functools
from collections.abc import Callable
from threading import Lock
from typing import Any

import numpy as np

from agentchess.chess.kernel import cache, entries
from agentchess.chess.kernel.bishop_and_knight import Solution
from agentchess.chess.kernel.bitboards import EVERYWHERE
from agentchess.chess.kernel.memory import Memory, network_memory
from agentchess.chess.kernel.notation import Game, signed
from agentchess.chess.kernel.state import Frame, Position, State
from agentchess.chess.kernel.terms import (
    AGES,
    BISHOP,
    BOOK_VALUES,
    FIFTY_MOVES,
    KING,
    KNIGHT,
    MAX_PLY,
    NO_SCORE,
    NOBODY,
    UNLIMITED,
    Move,
)
from agentchess.chess.kernel.transposition import BUCKET_BYTES

# NumPy takes microseconds to reach a field, so the busiest ones are read as plain words.
NODES, SELDEPTH, STOPPED = (State.offset_of(name) // 8 for name in ("nodes", "seldepth", "stopped"))
OVERSIGHT, MISJUDGEMENT, SALT = (State.offset_of(name) // 8 for name in ("oversight", "misjudgement", "salt"))
LINE_LENGTH = (State.offset_of("frames") + Frame.offset_of("line_length")) // 8

MOST_PLACEMENT = (0, 400, 150, 150, 200, 300)  # by kind; a pawn may be about to queen
CLAIM_NEAR = FIFTY_MOVES - 20

_loading = Lock()


def load(notify: Callable[[str], None] = lambda line: None) -> None:
    """Makes the machine code ready. `notify` is told if that means compiling it."""
    with _loading:
        if not entries.ENTRIES[-1].overloads:
            entries.load(cache.ready_folder(notify))


@functools.cache
def _solution() -> Any:
    solution = Solution.allocate()
    entries.solve_bishop_and_knight(solution.ctypes.data)
    return solution


@functools.lru_cache(1)  # Each piece sets up the same game.
def _given(game: Game) -> bytes:
    given = Position.allocate()
    for name in ("kinds", "sides", "turn", "castling", "en_passant", "clock"):
        given[name] = getattr(game, name)
    return bytes(given.tobytes())


class Searcher:
    """One thread's search. It keeps what it learns from one position to the next."""

    def __init__(
        self, table: Memory | None = None, state: Memory | None = None, network: Memory | None = None
    ) -> None:
        """Other searchers may use the transposition `table` at the same time, and the `state` in turn.

        All of them must then have the same `network`, which is an image of weights: see `network_memory`.
        """
        load()
        self._network = np.frombuffer(network_memory() if network is None else network, np.uint8)
        self._network_address = self._network.ctypes.data
        states = State.allocate() if state is None else np.frombuffer(state, State.dtype(), 1)
        self._state, self._address = states[0], states.ctypes.data
        # Whoever had the state last may have been killed in the middle of a sum.
        for name in ("summed", "kept_sums", "kept_positions"):
            states[name] = 0
        self._words = states.view(np.int64).data
        self._root = self._state["frames"][0]
        self._position = self._state["positions"][:1].view(np.uint8).data
        self._squares = self._state["positions"][0]["squares"].data
        self._given = self._state["positions"][1:2].view(np.uint8).data
        self._line = self._root["line"].data
        self._table = np.frombuffer(bytearray(BUCKET_BYTES) if table is None else table, np.uint8)
        self._table_address = self._table.ctypes.data
        self._flags: Memory | None = None
        self._never = bytearray(1)
        self._solution_address = 0
        self.spent = 0
        """The nodes of the last search."""
        self.begin()

    def set_up(self, game: Game, age: int = 0) -> None:
        """`age` should grow with each decision, so that the table's old entries give way."""
        self._given[:] = _given(game)
        entries.set_up(self._address, age % AGES)
        for move in game.moves:
            self.advance(move)

    def know_the_ending(self, wanted: bool) -> None:
        """From the next `begin`, a root with bishop and knight against a lone king is judged exactly."""
        men = bytes(self._squares).replace(b"\0", b"")
        wanted = wanted and sorted(men) == [KNIGHT, BISHOP, KING, KING]
        wanted = wanted and any(
            int(side).bit_count() == 1 for side in self._state["positions"][0]["sides"].view(np.uint64)
        )
        self._solution_address = _solution().ctypes.data if wanted else 0

    def begin(self, nodes: int = UNLIMITED, flags: Memory | None = None, stop: int = 0) -> None:
        """Takes over the state. Searches give up after this many nodes, or once `flags[stop]` is set."""
        if flags is None:
            flags, stop = self._never, 0
        if flags is not self._flags:
            self._flags, self._flags_address = flags, np.frombuffer(flags, np.uint8).ctypes.data
        nodes = min(max(nodes, 0), UNLIMITED)
        table = self._table_address, len(self._table)
        entries.begin(
            self._address,
            self._network_address,
            self._solution_address,
            *table,
            self._flags_address + stop,
            nodes,
        )

    def err(self, oversight: int, misjudgement: int, salt: int) -> None:
        """See `fallibility`."""
        self._words[OVERSIGHT], self._words[MISJUDGEMENT], self._words[SALT] = oversight, misjudgement, salt

    @property
    def nodes(self) -> int:
        """Since the state was new. Any thread may ask."""
        return self._words[NODES]

    @property
    def seldepth(self) -> int:
        """The most plies that a line has reached since `begin`."""
        return self._words[SELDEPTH]

    @property
    def gave_up(self) -> bool:
        """Whether a search has, since `begin`."""
        return self._words[STOPPED] != 0

    def advance(self, move: Move) -> None:
        """Plays a legal move of the game."""
        entries.advance(self._address, move)

    @property
    def claim_is_near(self) -> bool:
        """Whether a draw may soon be claimed, by the fifty moves or by a third repetition."""
        root = self._state["positions"][0]
        keys = self._state["keys"][max(FIFTY_MOVES - int(root["reversible"]), 0) : FIFTY_MOVES + 1].tolist()
        return bool(root["clock"] >= CLAIM_NEAR) or len(set(keys)) < len(keys)

    def waive_claims(self) -> None:
        """Makes the root a position with no past, whose scores the table keeps apart from the game's."""
        root = self._state["positions"][0]
        root["clock"] = root["reversible"] = 0
        root["key"] = self._state["keys"][FIFTY_MOVES] = ~root["key"]

    def position(self) -> bytes:
        """The root, as a `Position` struct."""
        return bytes(self._position)

    def moves(self, square: int | None = None) -> list[Move]:
        """The legal moves: all, or those of the piece on a square."""
        count = entries.list_moves(self._address, EVERYWHERE if square is None else signed(1 << square))
        moves: list[Move] = self._root["moves"][:count].tolist()
        return moves

    def search(self, move: Move, depth: int, alpha: int, beta: int, number: int = 1) -> int | None:
        """A legal move's score, or a bound if that is not between alpha and beta. None if it gave up.

        The higher the `number`, the less is expected of the move, and the shallower its first trial.
        """
        before = self._words[NODES]
        score = entries.search_move(self._address, move, number, depth, alpha, beta)
        self.spent = self._words[NODES] - before
        return None if score == NO_SCORE else score

    def line(self) -> list[Move]:
        """The best play found by the last search, if its score was inside the window."""
        line: list[Move] = self._line[: self._words[LINE_LENGTH]].tolist()
        return line

    def recall(self, move: Move, plies: int) -> list[Move]:
        """The play that the table expects after a move."""
        entries.recall_line(self._address, move, min(plies, MAX_PLY))
        return self.line()

    def evaluation(self) -> int:
        """For the side to move, without a search."""
        return entries.appraise(self._address, -1)

    def worth(self, square: int) -> int:
        """What the piece on a square is worth to its side: its book value, plus its placement.

        A king has no book value, so its worth is that of its square.
        """
        kind = self._squares[square]
        if kind == NOBODY:
            raise ValueError(f"there is no piece on square {square}")
        placement = entries.appraise(self._address, square)
        if kind == KING:
            return placement
        # Where one step decides the game, the mean over far-off squares would swamp the book value.
        book = BOOK_VALUES[kind]
        return book + min(max(placement, -book // 2), MOST_PLACEMENT[kind])

    def perft(self, depth: int) -> int:
        """The number of ways to play this many plies."""
        if not 1 <= depth <= MAX_PLY:
            raise ValueError(f"cannot count to depth {depth}")
        return entries.perft(self._address, depth)

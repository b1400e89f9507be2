"""The supervisor's half: hold an auction at each depth, for as long as the limit allows.

Whatever needs Numba or NumPy is imported where it is used, so that naming this mind costs nothing.
"""

import gc
import mmap
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import chess

from agentchess.chess.army.mind import Army, Mind, PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking
from agentchess.chess.kernel.network.shape import SAFE_MEN
from agentchess.chess.minds.lookahead.deepening import Deepening
from agentchess.chess.minds.lookahead.levels import FULL_STRENGTH, LEVELS
from agentchess.core.actors.mind import option
from agentchess.core.actors.rounds import Rounds
from agentchess.core.support.errors import InputError

MEGABYTE = 1 << 20


@dataclass
class Lookahead(Mind):
    """Every piece searches its own moves and bids for the turn, and the highest bid is played."""

    level: int = option(0, "1 for a beginner up to 8; 0 is full strength", low=0, high=len(LEVELS))
    threads: int = option(1, "how many threads search at full strength", low=1, high=256)
    hash: int = option(32, "the size of the transposition table, in megabytes", low=1, high=65_536)
    net: str = option("", "the path of a network, in place of the built-in one")

    def __post_init__(self) -> None:
        self._deepening: Deepening | None = None

    def check_files(self) -> None:
        self._check_room()
        if self.net:
            from agentchess.chess.kernel.memory import load_network
            from agentchess.chess.kernel.network.weights import read_file

            self.kept_file = read_file(self.net)
            load_network(self.net, self.kept_file)

    def prepare(self, notify: Callable[[str], None]) -> None:
        self.check_files()  # A bad file is refused before the wait for the compiler.
        _load_kernel(notify)

    def check_board(self, board: chess.Board) -> None:
        if self.net and (men := board.occupied.bit_count()) > SAFE_MEN:
            from agentchess.chess.kernel.memory import load_network

            load_network(self.net, self.kept_file).check_men(men)

    def recruit(self, me: Post) -> PieceMind:
        _load_kernel()  # In a process of its own this takes a second, which no clock should pay for.
        from agentchess.chess.minds.lookahead.bidder import Bidder

        return Bidder(me)

    def mustered(self, army: Army) -> None:
        if self._deepening is None:
            from agentchess.chess.kernel.memory import load_network

            level, threads = (LEVELS[self.level], 1) if self.level else (FULL_STRENGTH, self.threads)
            network = load_network(self.net, self.kept_file)
            self._deepening = Deepening(army, level, threads, self.hash * MEGABYTE, network)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        assert self._deepening is not None
        return self._deepening.decide(question)

    def _check_room(self) -> None:
        try:
            mmap.mmap(-1, self.hash * MEGABYTE).close()
        except (OSError, OverflowError):
            raise InputError(f"there is no room for a hash table of {self.hash} MB") from None


def _load_kernel(notify: Callable[[str], None] = lambda line: None) -> None:
    with _uncollected() if "numba" not in sys.modules else nullcontext():
        from agentchess.chess.kernel.searcher import load

        load(notify)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Numba makes so many objects that each look for garbage among them would cost a clock 50 ms or more."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()

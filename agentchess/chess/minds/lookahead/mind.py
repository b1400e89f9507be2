"""The supervisor's half: hold an auction at each depth, for as long as the limit allows.

Whatever needs Numba or NumPy is imported where it is used, so that naming this mind costs nothing.
"""

import mmap
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import chess

from agentchess.chess.army.mind import Army, Mind, PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking
from agentchess.chess.kernel.network.shape import SAFE_MEN
from agentchess.chess.minds.lookahead.deepening import Deepening
from agentchess.chess.minds.lookahead.levels import FULL_STRENGTH, LEVELS
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST
from agentchess.core.actors.mind import option
from agentchess.core.actors.rounds import Rounds
from agentchess.core.support.errors import InputError
from agentchess.core.support.lazy import importing

if TYPE_CHECKING:
    from agentchess.chess.kernel.memory import LoadedNetwork
    from agentchess.chess.minds.lookahead.rated.lottery import Lottery
    from agentchess.chess.minds.lookahead.rated.model import Model

MEGABYTE = 1 << 20


@dataclass
class Lookahead(Mind):
    """Every piece searches its own moves and bids for the turn, and the highest bid is played."""

    level: int = option(0, "1 for a beginner up to 8; 0 is full strength", low=0, high=len(LEVELS))
    rating: int = option(
        0,
        f"errs as people of this Lichess rating do, from {LOWEST} to {HIGHEST}; 0 is off",
        low=0,
        high=HIGHEST,
    )
    threads: int = option(1, "how many threads search at full strength", low=1, high=256)
    hash: int = option(32, "the size of the transposition table, in megabytes", low=1, high=65_536)
    net: str = option("", "the path of a network, in place of the built-in one")
    people: str = option(
        "", "the path of a model of people's play, for `rating`, in place of the built-in one"
    )

    def __post_init__(self) -> None:
        if 0 < self.rating < LOWEST:
            raise InputError(f"rating must be at least {LOWEST}, not {self.rating}")
        if self.rating and self.level:
            raise InputError("lookahead takes a level or a rating, not both")
        if self.people and not self.rating:
            raise InputError(f"people needs a rating, from {LOWEST} to {HIGHEST}")
        self._chooser: Deepening | Lottery | None = None

    def check_files(self) -> None:
        self._check_room()
        if self.net or self.people:
            from agentchess.chess.kernel.network import weights
            from agentchess.chess.minds.lookahead.rated import model

            people = model.read_file(self.people) if self.people else ""
            # The model is JSON, which holds no zero byte.
            self.kept_file = people.encode(errors="replace").replace(b"\0", b"?") + b"\0"
            self.kept_file += weights.read_file(self.net) if self.net else b""
            self._network()
            if self.people:
                self._model()

    def prepare(self, notify: Callable[[str], None]) -> None:
        self.check_files()  # A bad file is refused before the wait for the compiler.
        _load_kernel(notify)

    def check_board(self, board: chess.Board) -> None:
        if self.net and (men := board.occupied.bit_count()) > SAFE_MEN:
            self._network().check_men(men)

    def recruit(self, me: Post) -> PieceMind:
        _load_kernel()  # In a process of its own this takes a second, which no clock should pay for.
        from agentchess.chess.minds.lookahead.bidder import Bidder

        if not self.rating:
            return Bidder(me)
        from agentchess.chess.minds.lookahead.rated.weigher import Weigher

        return Weigher(me, self._model())

    def mustered(self, army: Army) -> None:
        if self._chooser is None and self.rating:
            from agentchess.chess.minds.lookahead.rated.lottery import Lottery

            self._chooser = Lottery(army, self.rating, self._network())
        elif self._chooser is None:
            level, threads = (LEVELS[self.level], 1) if self.level else (FULL_STRENGTH, self.threads)
            self._chooser = Deepening(army, level, threads, self.hash * MEGABYTE, self._network())

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        assert self._chooser is not None
        return self._chooser.decide(question)

    def _network(self) -> "LoadedNetwork":
        from agentchess.chess.kernel.memory import load_network

        return load_network(self.net, self.kept_file.partition(b"\0")[2])

    def _model(self) -> "Model":
        from agentchess.chess.minds.lookahead.rated.model import parse_model, read_model

        if self.people and self.kept_file:
            return parse_model(self.kept_file.partition(b"\0")[0].decode(), self.people)
        return read_model(self.people)

    def _check_room(self) -> None:
        try:
            mmap.mmap(-1, self.hash * MEGABYTE).close()
        except (OSError, OverflowError):
            raise InputError(f"there is no room for a hash table of {self.hash} MB") from None


def _load_kernel(notify: Callable[[str], None] = lambda line: None) -> None:
    with importing("numba"):  # Each look for garbage among its objects would cost a clock 50 ms or more.
        from agentchess.chess.kernel.searcher import load

        load(notify)

"""Does the kernel, with the integers, say what the float network says?"""

from typing import NamedTuple, Self

import chess
import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.memory import network_memory
from agentchess.chess.kernel.notation import game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.training.boards import BLACK_BIT
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Samples, unpack
from agentchess.chess.training.trainer import evaluate
from agentchess.core.support.errors import AgentChessError, InputError

COMPARED = 3000
TOLERANCE = 10
"""The greatest mean difference, in centipawns, that rounding can account for."""


class Verification(NamedTuple):
    loss: float
    error: float
    """The median distance from the labels, in centipawns."""
    compared: int
    mean_difference: float
    greatest_difference: float

    @property
    def agree(self) -> bool:
        return self.mean_difference <= TOLERANCE

    def checked(self, share_of_error: float = 0) -> Self:
        """A difference within that share of the network's own error is let pass too."""
        if not self.agree and self.mean_difference > share_of_error * self.error:
            raise AgentChessError(
                f"the kernel's scores are {self.mean_difference:.1f} centipawns from the float network's "
                "on average, which is further than rounding explains"
            )
        return self


def board_of(squares: NDArray[np.uint8]) -> chess.Board:
    board, men = chess.Board.empty(), enumerate(squares.tolist())
    board.set_piece_map({square: chess.Piece(man & 7, man < BLACK_BIT) for square, man in men if man})
    return board


def verify(net: str, model: Model, samples: Samples) -> Verification:
    loss, scores = evaluate(model, samples)
    searcher, differences = Searcher(network=network_memory(net)), []
    some = slice(None, None, -(-len(samples) // COMPARED))
    for squares, score in zip(unpack(samples[some]), scores[some].tolist(), strict=True):
        try:
            searcher.set_up(game_of(board_of(squares)))
        except (ValueError, IndexError):
            raise InputError("one of the labelled positions is not a legal position") from None
        differences.append(abs(searcher.evaluation() - score))
    error = float(np.median(np.abs(scores - samples["score"])))
    return Verification(loss, error, len(differences), float(np.mean(differences)), max(differences))

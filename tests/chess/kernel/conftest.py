import pytest

from agentchess.chess.kernel.notation import game_of
from agentchess.chess.kernel.searcher import Searcher


@pytest.fixture
def at():
    """Gives a searcher that is set up at a board."""
    searcher = Searcher(bytearray(1 << 20))

    def set_up(board):
        searcher.set_up(game_of(board))
        return searcher

    return set_up

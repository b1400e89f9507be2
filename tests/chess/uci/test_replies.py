import chess
import pytest

from agentchess.chess.army.post import posts_on
from agentchess.chess.engine import Decision
from agentchess.chess.kernel.memory import load_network
from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.chess.minds.lookahead.verdict import Verdict
from agentchess.chess.uci.replies import info_lines


@pytest.mark.parametrize(
    ("bound", "said"), [("exact", ["cp 30"]), ("upper", []), ("lower", ["cp 30 lowerbound"])]
)
def test_a_bound_is_not_given_as_a_score(bound, said):
    board, move = chess.Board(), chess.Move.from_uci("e2e4")
    pawn = next(post for post in posts_on(board, chess.WHITE) if post.square == chess.E2)
    verdict = Verdict.of(pawn, Bid(move, 30, bound, 9, (move,), 1000), load_network(""))
    lines = info_lines(Decision(board, "lookahead", move, (verdict,), 0.1), 1)
    assert [line.partition(" score ")[2].partition(" nodes ")[0] for line in lines] == said

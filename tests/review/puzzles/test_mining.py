import chess
import pytest

from agentchess.chess.formats.pgn import parse_games
from agentchess.chess.formats.puzzles import build_puzzle, rows_in, table_text
from agentchess.core.support.text import read_lines, read_text
from agentchess.review.puzzles import builtin
from agentchess.review.puzzles.difficulty import estimate
from agentchess.review.puzzles.errors import errors_in, errors_of_engines
from agentchess.review.puzzles.mining import Miner
from agentchess.review.puzzles.proof import prove
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.probe import Probe
from tests.review.puzzles.samples import FORK, MATES, RANK

NODES = 10_000


def proved(fen):
    board = chess.Board(fen)
    return (line := prove(board, Probe(), NODES)) and board.variation_san(line)


def test_a_proof_goes_on_until_the_material_is_won_or_the_king_mated():
    assert proved("2r3k1/pp3ppp/8/3N4/8/8/PP3PPP/5K2 w - - 0 1").endswith("2. Nxc8")
    assert proved("r5k1/5ppp/1r6/8/8/8/3R1PPP/3R2K1 w - - 0 1") == "1. Rd8+ Rxd8 2. Rxd8#"


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "6k1/pp3ppp/8/3q4/8/2N1N3/PP3PPP/6K1 w - - 0 1",  # Either knight takes the queen.
        MATES.board.fen(),  # With two rooks more, every move wins.
    ],
)
def test_a_position_with_no_win_or_with_several_is_no_puzzle(fen):
    assert proved(fen) is None


def test_a_recapture_is_no_puzzle():
    board = chess.Board()
    for san in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Bxc6"]:
        board.push_san(san)
    assert prove(board, Probe(), NODES) is None


def test_a_game_gives_its_puzzle_once_with_the_themes_of_its_explanation():
    [game] = parse_games("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
    with Miner(NODES) as miner:
        for board in 2 * list(errors_in(game, miner.probe)):
            miner.try_position(board)
    [puzzle] = miner.found
    assert (puzzle.board.peek().uci(), puzzle.solution[0].uci()) == ("g8f6", "h5f7")
    assert puzzle.themes == ["mateIn1", "mate", "oneMove", "opening"]


def test_endgames_can_be_left_out():
    board = chess.Board("r5k1/pp3ppp/8/3N4/8/8/PP3PPP/5K2 b - - 0 1")
    board.push_san("Rc8")
    with Miner(NODES) as anything, Miner(NODES, endgames=False) as choosy:
        assert anything.try_position(board) and not choosy.try_position(board)


def test_the_engines_games_have_errors_that_lose():
    probe = Probe()
    games = errors_of_engines(["lookahead:level=1,hash=1"], 0, probe)
    board = next(board for errors in games for board in errors)
    games.close()
    assert board.is_valid() and board.move_stack
    assert probe.search(board, NODES).centipawns > 100


def test_a_longer_or_less_plain_puzzle_is_rated_higher():
    ratings = [estimate(each.board, each.solution) for each in (MATES, RANK, FORK)]
    assert ratings[0] < min(ratings[1:])


def test_the_built_in_puzzles_are_legal_varied_and_in_our_format():
    puzzles = [build_puzzle(row, "") for row in rows_in(read_lines(builtin.FILE), "")]
    assert table_text(puzzles) == read_text(builtin.FILE)
    assert len({each.board.epd() for each in puzzles}) == len({each.name for each in puzzles}) == len(puzzles)
    for each in puzzles:
        assert after(each.board, *each.solution).is_checkmate() == ("mate" in each.themes)
    assert len(puzzles) >= 300 and len({each.themes[0] for each in puzzles}) >= 12
    assert max(each.rating for each in puzzles) - min(each.rating for each in puzzles) > 800

import itertools
import random
import re
import subprocess
from pathlib import Path

import chess
import numpy as np
import pytest

from agentchess import AgentChessError, InputError
from agentchess.chess.kernel.network.weights import BUILTIN
from agentchess.chess.kernel.notation import decode, encode, game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.terms import CASTLING, EN_PASSANT
from agentchess.chess.training.boards import boards_of, placements, play
from agentchess.chess.training.candidates import candidates
from agentchess.chess.training.generation import shards_left
from agentchess.chess.training.quiet import only_quiet
from agentchess.chess.training.samples import SAMPLE, pack, read_samples, unpack, write_samples
from agentchess.chess.training.selfplay import turns
from agentchess.chess.training.starts import random_start
from agentchess.chess.training.teachers import OwnSearch, Stockfish
from agentchess.chess.training.verification import board_of
from tests.games import rare_or_random_move, start

VERSION_1 = Path(__file__).with_name("version-1.positions")


def as_arrays(board):
    searcher = Searcher()
    searcher.set_up(game_of(board))
    return boards_of(np.frombuffer(searcher.position(), Position.dtype()))


def labelled(teacher, count, seed=0):
    return teacher.label_games(Searcher(bytearray(1 << 20)), random.Random(seed), count)


@pytest.mark.parametrize("seed", range(6))
def test_boards_in_arrays_play_and_pack_as_python_chess_does(seed):
    board, dice = start(seed), random.Random(seed)
    while not board.is_game_over() and board.ply() < 150:
        boards, move = as_arrays(board), rare_or_random_move(board, dice)
        if not board.is_castling(move):
            play(boards, np.array([encode(board, move)]))
            board.push(move)
            assert placements(boards)[0].decode() == re.sub(
                r"\d", lambda gap: "1" * int(gap[0]), board.board_fen()
            )
            (squares,) = unpack(pack(boards, np.array([0])))
            assert board_of(squares).board_fen() == (board if board.turn else board.mirror()).board_fen()
        else:
            board.push(move)


def test_the_starts_are_legal_and_of_every_sort():
    dice = random.Random(0)
    starts = [random_start(dice) for _ in range(300)]
    boards = [start.board.copy() for start in starts]
    assert all(board.is_valid() and not board.is_game_over() for board in boards)
    for board, (_, random_plies) in zip(boards, starts, strict=True):
        for _ in range(random_plies):
            board.push(dice.choice(list(board.legal_moves)))
    assert len({board.board_fen() for board in boards}) > 280
    assert any(board.chess960 for board in boards)
    assert any(board.occupied.bit_count() <= 5 for board in boards)
    assert any(
        abs(board.occupied_co[0].bit_count() - board.occupied_co[1].bit_count()) > 2 for board in boards
    )


def test_self_play_makes_legal_moves_and_reaches_every_bucket():
    played = list(itertools.islice(turns(Searcher(), random.Random(0), range(2, 3), True), 4000))
    positions = np.frombuffer(b"".join(turn.position for turn in played), Position.dtype())
    boards = boards_of(positions)
    chosen = candidates(positions, np.array([turn.line[0] for turn in played]), np.random.default_rng(0))
    assert 6 < np.count_nonzero(chosen, 1).mean() < 14
    for squares, turn, moves in itertools.islice(zip(*boards, chosen.tolist(), strict=True), 0, None, 10):
        board = board_of(squares)
        board.turn = not turn
        plain = [move for move in moves if move and move >> 12 not in (CASTLING, EN_PASSANT)]
        assert all(board.is_legal(decode(move, False)) for move in plain)
    men = np.count_nonzero(positions["squares"], 1)
    assert set((men - 1) // 4) == set(range(8))


def test_our_own_labels_are_of_quiet_positions_and_for_the_side_to_move():
    samples, searcher, evaluations = labelled(OwnSearch(), 300), Searcher(), []
    assert 200 < len(samples) < 400
    for squares in unpack(samples):
        assert not board_of(squares).is_check()
        searcher.set_up(game_of(board_of(squares)))
        evaluations.append(searcher.evaluation())
    assert np.corrcoef(evaluations, samples["score"])[0, 1] > 0.7


def test_stockfish_s_labels_are_its_evaluations_of_those_very_positions(program):
    samples = labelled(Stockfish(program("stockfish")), 3000)
    assert 2400 < len(samples) < 3600
    boards = [board_of(squares) for squares in unpack(samples)]
    assert all(board.is_valid() and not board.is_check() for board in boards)

    script = "".join(f"position fen {board.fen()}\neval\n" for board in boards[::10])
    said = subprocess.run(
        program("stockfish"), input=script, text=True, capture_output=True, check=True
    ).stdout
    direct = np.array([100 * float(pawns) for pawns in re.findall(r"Final evaluation +(\S+)", said)])
    # Its table now and then holds a searched score, and a line's plies count towards the fifty moves.
    assert np.mean(np.abs(direct - samples["score"][::10]) <= 2 + np.abs(direct) / 50) > 0.9


def test_a_teacher_that_does_not_answer_is_named():
    with pytest.raises(AgentChessError, match="true did not answer"):
        labelled(Stockfish("true"), 100)


def test_version_1_opens_whole():
    samples = read_samples([VERSION_1])
    assert [board_of(squares).board_fen() for squares in unpack(samples)] == [
        chess.STARTING_BOARD_FEN,
        "8/8/8/4k3/8/8/8/KQ6",
    ]
    assert samples["score"].tolist() == [-25, 2500]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a file of labelled positions"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:-1] + b"x", "damaged"),
        (lambda data: data[:20] + b"\2" + data[21:], "version 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, spoil, cause):
    path = tmp_path / "a.positions"
    write_samples(path, read_samples([VERSION_1]))
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        read_samples([path])


@pytest.mark.parametrize(
    ("fen", "quiet"),
    [
        (chess.STARTING_FEN, True),
        ("4k3/8/2p5/3n4/8/8/8/3RK3 w - - 0 1", True),
        ("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", False),
        ("3rk3/8/8/8/3N4/8/8/4K3 b - - 0 1", False),
        ("4r1k1/8/8/8/8/8/8/4K3 w - - 0 1", False),
        ("8/P6k/8/8/8/8/8/4K3 w - - 0 1", False),
        ("8/Pk6/8/8/8/8/8/4K3 w - - 0 1", True),
    ],
)
def test_only_quiet_positions_are_kept(fen, quiet):
    assert len(only_quiet(pack(as_arrays(chess.Board(fen)), np.array([0])))) == quiet


def test_another_network_or_more_positions_mean_more_shards(tmp_path):
    (first,) = shards_left(tmp_path, OwnSearch(), "", 100, 0)
    write_samples(first.path, np.zeros(100, SAMPLE))
    assert not shards_left(tmp_path, OwnSearch(), "", 100, 0)
    assert shards_left(tmp_path, OwnSearch(), "", 190, 0)
    assert shards_left(tmp_path, OwnSearch(), str(BUILTIN), 100, 0)
    assert shards_left(tmp_path, OwnSearch(), "", OwnSearch.FILE_SIZE + 1, 0)[-1].size == 100


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1] + b"x", lambda data: data[:-7], lambda data: b""],
    ids=["bit", "cut", "empty"],
)
def test_a_damaged_file_is_made_again(tmp_path, damage):
    (shard,) = shards_left(tmp_path, OwnSearch(), "", 100, 0)
    write_samples(shard.path, np.zeros(100, SAMPLE))
    shard.path.write_bytes(damage(shard.path.read_bytes()))
    assert shards_left(tmp_path, OwnSearch(), "", 100, 0) == [shard]

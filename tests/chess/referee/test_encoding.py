"""`agentchess.env("chess")`, read only as the manual describes it, beside a board of python-chess."""

import random

import chess
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import agentchess

pettingzoo_test = pytest.importorskip("pettingzoo.test")

WAYS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
BUSY = "r3k2r/1P4P1/8/3pP3/8/1p4p1/8/R3K2R w KQkq d6 0 1"
SHUFFLED = "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"


def started(seed=1, **options):
    env = agentchess.env("chess", render_mode="ansi", **options)
    env.reset(seed=seed)
    return env


def fen_of(env):
    return env.render().splitlines()[8]


def square_at(color, square, right, ahead):
    facing = 1 if color == chess.WHITE else -1
    file, rank = chess.square_file(square) + facing * right, chess.square_rank(square) + facing * ahead
    return chess.square(file, rank) if 0 <= file < 8 and 0 <= rank < 8 else None


def square_of(color, planes):
    ahead, right = (round(7 * float(each)) for each in planes[0, 0, 13:])
    return square_at(color, chess.A1 if color == chess.WHITE else chess.H8, right, ahead)


def move_of(board, square, number):
    if number >= 73:
        return board.parse_san("O-O" if number == 73 else "O-O-O")
    if number >= 64:
        file, kind = divmod(number - 64, 3)
        return chess.Move(square, square_at(board.turn, square, file - 1, 1), chess.KNIGHT + kind)
    step = JUMPS[number - 56] if number >= 56 else [each * (number % 7 + 1) for each in WAYS[number // 7]]
    return board.find_move(square, square_at(board.turn, square, *step))


def expected_planes(board, color, square, radius):
    middle = min(radius, 7)
    planes = np.zeros((2 * middle + 1, 2 * middle + 1, 13))
    for row, column in np.ndindex(planes.shape[:2]):
        right, ahead = column - middle, middle - row
        if abs(right) + abs(ahead) <= radius and (seen := square_at(color, square, right, ahead)) is not None:
            planes[row, column, 12] = 1
            if piece := board.piece_at(seen):
                planes[row, column, piece.piece_type - 1 + 6 * (piece.color != color)] = 1
    return planes


def play(env, piece, number):
    """That piece outbids the others, which offer their first moves. Returns the rewards."""
    before = fen_of(env)
    while fen_of(env) == before:
        first = env.last()[0]["action_mask"].argmax()
        env.step(number * 4 + 1 if env.agent_selection == piece else first)
    return dict(env.rewards)


@pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice, such as against a dict for a mask.
@pytest.mark.parametrize("options", [{"max_steps": 60}, {"fen": BUSY, "radius": 14, "selfish": 0.1}])
def test_it_passes_the_tests_of_pettingzoo(options):
    pettingzoo_test.api_test(agentchess.env("chess", **options), num_cycles=10)
    pettingzoo_test.seed_test(lambda: agentchess.env("chess", **options), num_cycles=10)


@settings(max_examples=10)
@given(
    st.sampled_from([chess.STARTING_FEN, BUSY, chess.Board(BUSY).mirror().fen(), SHUFFLED]),
    st.integers(1, 14),
    st.integers(1, 5),
    st.integers(),
)
def test_the_pieces_offer_the_legal_moves_and_a_highest_bid_is_played(fen, radius, bids, seed):
    env, dice = started(seed, fen=fen, radius=radius, bids=bids), random.Random(seed)
    board = chess.Board(fen, chess960=fen == SHUFFLED)
    while len(board.move_stack) < 14 and not env.terminations[env.agent_selection]:
        side, allowed, offers = chess.COLOR_NAMES[board.turn], [], {}
        while fen_of(env) == board.fen():
            agent, seen = env.agent_selection, env.last()[0]
            assert agent.startswith(side) and agent not in offers
            square = square_of(board.turn, seen["observation"])
            if dice.random() < 0.2:
                expected = expected_planes(board, board.turn, square, radius)
                assert (seen["observation"][:, :, :13] == expected).all()
            actions = np.flatnonzero(seen["action_mask"]).tolist()
            allowed += [(move_of(board, square, each // bids).uci(), each % bids) for each in actions]
            env.step(action := dice.choice(actions))
            offers[agent] = move_of(board, square, action // bids), action % bids
        assert sorted(allowed) == sorted(
            (move.uci(), bid) for move in board.legal_moves for bid in range(bids)
        )
        move, bid = offers[env.render().splitlines()[9].split()[0]]
        assert bid == max(each for _, each in offers.values())
        board.push(move)
        assert fen_of(env) == board.fen()
        living = [agent for agent in env.agents if env.observe(agent)["observation"].any()]
        assert len(living) == len(board.piece_map())


def test_a_piece_cannot_tell_what_lies_beyond_its_radius_or_what_others_have_bid():
    near, far = (started(fen=f"{rank}/8/8/8/8/8/P7/4K3 w - - 0 1") for rank in ("k7", "1n5k"))
    near.step(0)
    far.step(3)
    assert near.agent_selection == "white.pawn-a2"
    assert all((near.last()[0][part] == far.last()[0][part]).all() for part in ("observation", "action_mask"))


def test_a_lot_decides_among_equal_bids():
    movers = set()
    for seed in range(20):
        env = started(seed, fen="k7/8/8/8/8/8/P6P/4K3 w - - 0 1")
        for _ in range(3):
            env.step(0)
        movers.add(env.render().splitlines()[9].split()[0])
    assert movers == {"white.king-e1", "white.pawn-a2", "white.pawn-h2"}


@pytest.mark.parametrize(
    ("piece", "number", "follower", "kind", "square"),
    [
        ("white.king-e1", 73, "white.rook-h1", chess.ROOK, chess.F1),
        ("white.king-e1", 74, "white.rook-a1", chess.ROOK, chess.D1),
        ("white.pawn-b7", 0, "white.pawn-b7", chess.QUEEN, chess.B8),
        ("white.pawn-g7", 70, "white.pawn-g7", chess.KNIGHT, chess.H8),
    ],
)
def test_an_agent_follows_its_piece_through_castling_and_promotion(piece, number, follower, kind, square):
    play(env := started(fen=BUSY), piece, number)
    planes = env.observe(follower)["observation"]
    assert square_of(chess.WHITE, planes) == square and planes[4, 4, kind - 1] == 1


def test_a_capture_pays_the_side_and_the_piece_only_if_asked_to():
    assert not any(play(started(fen=BUSY), "white.pawn-e5", 49).values())
    env = started(fen=BUSY, material=0.25, selfish=1)
    rewards = play(env, "white.pawn-e5", 49)  # En passant.
    assert (rewards.pop("white.pawn-e5"), rewards.pop("black.pawn-d5")) == (1.25, -1.25)
    assert rewards == {agent: 0.25 if agent.startswith("white") else -0.25 for agent in rewards}
    assert not env.observe("black.pawn-d5")["observation"].any()


def test_a_piece_that_was_taken_shares_the_result():
    env, ends = started(fen="n6k/6pp/8/8/8/8/8/R3K3 w - - 0 1"), {}
    play(env, "white.rook-a1", 6)
    for agent in env.agent_iter():
        _, reward, terminated, _, info = env.last()
        ends[agent] = reward, terminated, info["reason"]
        env.step(None)
    assert ends["black.knight-a8"] == (-1, True, "checkmate") and ends["white.king-e1"][0] == 1
    assert len(ends) == 6


def test_a_repetition_is_a_draw_and_a_forbidden_action_loses():
    env = started()
    for number in 63, 59, 63, 59:
        play(env, "white.knight-g1", number)
        rewards = play(env, "black.knight-b8", number)
    assert not any(rewards.values()) and env.last()[4]["reason"] == "threefold repetition"
    (env := started()).step(0)
    assert env.rewards["white.pawn-a2"] == -1 and env.rewards["black.king-e8"] == 1
    assert all(env.terminations.values()) and len(env.agents) == 32


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"radius": 0}, "radius must be a whole number from 1 to 14"),
        ({"bids": 2.5}, "bids must be a whole number"),
        ({"selfish": float("nan")}, "selfish must be a number"),
        ({"fen": chess.Board()}, "fen must be text"),
        ({"fen": "k7/8/1Q6/8/8/8/8/K7 b - - 0 1"}, "already over: stalemate"),
        ({"fen": "8/8/8/8/8/8/8/K7 w - - 0 1"}, "king"),
    ],
)
def test_a_bad_option_gets_one_line(options, words):
    with pytest.raises(agentchess.InputError, match=words):
        agentchess.env("chess", **options)

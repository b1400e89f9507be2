"""Chess as numbers, for PettingZoo. Each piece sees and moves from where it stands, facing ahead."""

import math
from numbers import Integral, Real

import chess
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agentchess.chess.formats.fen import read_fen
from agentchess.chess.minds.own.sight import DIRECTIONS, WHOLE_BOARD, diamond
from agentchess.chess.minds.own.view import View
from agentchess.chess.referee.bidding import Bidding, BiddingChess, Offer
from agentchess.chess.referee.openings import opening_from
from agentchess.core.environment.encoding import Encoding
from agentchess.core.game import IllegalAction
from agentchess.core.record import Seat
from agentchess.core.support.errors import InputError

LONGEST = 7
SLIDES = [(right * n, ahead * n) for right, ahead in DIRECTIONS.values() for n in range(1, LONGEST + 1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
STEPS = {step: number for number, step in enumerate(SLIDES + JUMPS)}
LESSER_KINDS = chess.KNIGHT, chess.BISHOP, chess.ROOK
UNDERPROMOTION = len(STEPS)
KINGSIDE = UNDERPROMOTION + 3 * len(LESSER_KINDS)
QUEENSIDE = KINGSIDE + 1
MOVES = QUEENSIDE + 1
MOST_BIDS = 100

FRIEND, ENEMY = 0, len(chess.PIECE_TYPES)
IN_SIGHT, RANK, FILE, PLANES = range(2 * ENEMY, 2 * ENEMY + 4)


def offset(color: chess.Color, origin: chess.Square, target: chess.Square) -> tuple[int, int]:
    """How far to the right, and how far ahead."""
    facing = 1 if color == chess.WHITE else -1
    files = chess.square_file(target) - chess.square_file(origin)
    return facing * files, facing * (chess.square_rank(target) - chess.square_rank(origin))


def move_number(board: chess.Board, move: chess.Move) -> int:
    if board.is_castling(move):
        return KINGSIDE if board.is_kingside_castling(move) else QUEENSIDE
    right, ahead = offset(board.turn, move.from_square, move.to_square)
    if move.promotion in LESSER_KINDS:
        return UNDERPROMOTION + (right + 1) * len(LESSER_KINDS) + LESSER_KINDS.index(move.promotion)
    return STEPS[right, ahead]


class ChessEncoding(Encoding):
    """A piece that is taken stays an agent to the end, or being taken would spare it the loss of the game."""

    masked = True
    game: BiddingChess

    def __init__(
        self,
        fen: str = chess.STARTING_FEN,
        radius: int = 4,
        bids: int = 4,
        material: float = 0.0,
        selfish: float = 0.0,
    ) -> None:
        if not isinstance(fen, str):
            raise InputError(f"fen must be text, not {type(fen).__name__}")
        self.game = BiddingChess(opening_from(read_fen(fen)))
        self._radius, self._bids = _count("radius", radius, WHOLE_BOARD), _count("bids", bids, MOST_BIDS)
        self._material, self._selfish = _weight("material", material), _weight("selfish", selfish)
        self._middle = min(self._radius, LONGEST)
        self._shape = 2 * self._middle + 1, 2 * self._middle + 1, PLANES

    def agent_name(self, seat: Seat) -> str:
        return self.game.posts[seat].name

    def opening(self, seed: int) -> None:
        """The game has its own."""

    def observation_space(self, seat: Seat) -> spaces.Box:
        return spaces.Box(0, 1, self._shape, np.float32)

    def action_space(self, seat: Seat) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(MOVES * self._bids)

    def observe(self, state: Bidding, seat: Seat) -> NDArray[np.float32]:
        planes = np.zeros(self._shape, np.float32)
        if (me := state.posts.get(seat)) is None:
            return planes

        def cell(square: chess.Square) -> NDArray[np.float32]:
            right, ahead = offset(me.color, me.square, square)
            return planes[self._middle - ahead, self._middle + right, :]

        view = View(state.board, me, self._radius)
        for seen in view.me, *view.friends, *view.enemies:
            cell(seen.square)[(FRIEND if seen.color == me.color else ENEMY) + seen.kind - chess.PAWN] = 1
        for square in chess.scan_forward(diamond(me.square, self._radius)):
            cell(square)[IN_SIGHT] = 1
        right, ahead = offset(me.color, chess.A1 if me.color == chess.WHITE else chess.H8, me.square)
        planes[:, :, RANK], planes[:, :, FILE] = ahead / LONGEST, right / LONGEST
        return planes

    def mask(self, state: Bidding, seat: Seat) -> NDArray[np.int8]:
        mask = np.zeros((MOVES, self._bids), np.int8)
        mask[[move_number(state.board, move) for move in state.moves[seat]]] = 1
        return mask.ravel()

    def action(self, state: Bidding, number: int) -> Offer:
        assert state.to_act is not None
        wanted, bid = divmod(number, self._bids)
        for move in state.moves[state.to_act]:
            if move_number(state.board, move) == wanted:
                return Offer(move, bid)
        raise IllegalAction(f"{number} is no move of {self.agent_name(state.to_act)}")

    def seat_scores(self, state: Bidding) -> list[float]:
        results, taken = self.scores(state), [0, 0]
        for side, gain in zip(self.game.seats, state.gains, strict=True):
            taken[side] += gain
        return [
            results[side] + self._material * taken[side] + self._selfish * gain
            for side, gain in zip(self.game.seats, state.gains, strict=True)
        ]

    def render(self, state: Bidding) -> str:
        lines = [str(state.board), str(state)]
        if state.last is not None:
            mover, offer = state.last
            lines.append(f"{mover.name} played {offer.move} with a bid of {offer.bid}")
        return "\n".join(lines)


def _count(name: str, value: object, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from 1 to {most}, not {value!r}")
    return int(value)


def _weight(name: str, value: object) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise InputError(f"{name} must be a number, not {value!r}")
    return float(value)

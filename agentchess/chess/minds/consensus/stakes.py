"""How one piece judges a position: by its own safety and its own place, and by nothing else."""

import chess

from agentchess.chess.army.post import Post, effect_of
from agentchess.chess.minds.auction.danger import can_mate, loss_at, room
from agentchess.chess.minds.consensus.messages import Stake
from agentchess.chess.minds.own.sight import centrality, own_rank
from agentchess.chess.values import VALUES, material, material_lead

MATE = 100.0
OTHER_DANGERS = 0.1
"""The enemy has one move, so only the greatest danger counts in full."""
ENDGAME = 13
"""With no more enemy material than this, the king comes out, and the pawns run."""
FREEDOM = {chess.KNIGHT: 0.03, chess.BISHOP: 0.03, chess.ROOK: 0.015, chess.QUEEN: 0.005}
"""For each square within reach."""
THREAT = 0.04
"""The share of a capture that it is worth to threaten it."""


class Judge:
    """For one piece, in one decision."""

    def __init__(self, me: Post, board: chess.Board) -> None:
        self._me, self._board = me, board
        self._endgame = material(board, not me.color) <= ENDGAME
        self._lead = material_lead(board, me.color)
        self._now = self._standing(me, board)

    def stake(self, move: chess.Move, after: chess.Board) -> Stake:
        me = self._me
        if after.piece_type_at(me.square) != me.kind:
            me = me.after(effect_of(self._board, move))
        danger = MATE * can_mate(after) if me.kind == chess.KING else loss_at(after, me.square, VALUES)
        gain = self._standing(me, after) - self._now if me.kind == self._me.kind else 0.0
        return Stake(danger, round(gain, 3))

    def prize(self, move: chess.Move, after: chess.Board) -> tuple[float, str]:
        """What a move of its own wins at once, and the ending that it brings about, if any."""
        if not any(after.generate_legal_moves()):
            return (MATE, "checkmate") if after.is_check() else (-self._lead, "stalemate")
        if after.is_repetition(2):
            return -min(max(self._lead, -1) + 0.2, 2.0), "a repetition"
        captured = effect_of(self._board, move).captured
        won = 0 if captured is None else VALUES[self._board.piece_type_at(captured) or chess.PAWN]
        won += VALUES[move.promotion] - VALUES[chess.PAWN] if move.promotion else 0
        hunting = self._endgame and self._lead >= VALUES[chess.KNIGHT]
        squeeze = room(self._board, after.turn) - room(after, after.turn) if hunting else 0
        return round(won + 0.02 * squeeze, 3), ""

    def _standing(self, me: Post, board: chess.Board) -> float:
        rank, central = own_rank(me.color, me.square), centrality(me.square)
        if me.kind == chess.KING:
            if not self._endgame:
                return -0.3 * rank - 0.08 * max(central, 1)
            enemy = board.king(not me.color)
            assert enemy is not None
            closing_in = self._lead >= VALUES[chess.KNIGHT]
            return -0.06 * chess.square_manhattan_distance(me.square, enemy) if closing_in else 0.05 * central
        reach = board.attacks_mask(me.square) & ~board.occupied_co[me.color]
        targets = chess.scan_forward(reach & board.occupied & ~board.kings)
        threat = THREAT * max((loss_at(board, target, VALUES) for target in targets), default=0.0)
        if me.kind == chess.PAWN:
            return threat + (0.015 * rank**2 if self._endgame else 0.012 * central * min(rank, 4))
        undeveloped = rank == 1 and me.kind in (chess.KNIGHT, chess.BISHOP)
        return threat + FREEDOM[me.kind] * reach.bit_count() - 0.1 * undeveloped


def danger_in(stakes: list[Stake]) -> float:
    *others, greatest = sorted(stake.danger for stake in stakes)
    return greatest + OTHER_DANGERS * sum(others)

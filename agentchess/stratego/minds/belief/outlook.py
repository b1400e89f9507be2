"""The board as a piece believes it to be."""

from functools import lru_cache

from agentchess.stratego.board import NEIGHBOURS, SQUARES, distance
from agentchess.stratego.minds.belief.beliefs import Chances, Evidence, Sign, believe
from agentchess.stratego.minds.belief.duels import Fighter, fighter
from agentchess.stratego.minds.belief.masks import LAND
from agentchess.stratego.minds.belief.prices import FLAG_GAMBLE, prices_for
from agentchess.stratego.pieces import ARMY, MOBILE, Piece, Rank

GUARD = 150.0
"""The worth of a bomb beside the side's own flag, and of stopping an enemy that is about to get through."""
ALARM = 8
"""From how many steps an enemy is a danger to the flag."""

_CERTAIN = {rank: ((rank, 1.0),) for rank in Rank}


class Outlook:
    def __init__(
        self,
        side: int,
        board: tuple[Piece | None, ...],
        captured: tuple[Piece, ...],
        signs: frozenset[Sign],
        impatience: float,
    ) -> None:
        self.board = board
        pieces = [(square, piece) for square, piece in enumerate(board) if piece]
        enemies = [piece for piece in (*board, *captured) if piece and piece.side != side]
        beliefs = believe(Evidence.gather(1 - side, enemies, signs))
        self.beliefs = {square: beliefs[piece.origin] for square, piece in pieces if piece.rank is None}
        self.prices = prices_for(_left(side, captured), _left(1 - side, captured), impatience)
        self.flag = next(at for at, piece in pieces if piece.side == side and piece.rank is Rank.FLAG)
        self.sealed = all(
            (piece := board[each]) and piece.side == side and piece.rank is Rank.BOMB
            for each in NEIGHBOURS[self.flag]
        )
        """Whether only a miner can get at the flag."""

        self.cells: list[Fighter | None] = [None] * len(SQUARES)
        self.own = self.enemy = self.active = 0
        for square, piece in pieces:
            if piece.side == side:
                self.cells[square] = each = self._friend(square, piece)
                self.own |= 1 << square
            else:
                self.cells[square] = each = self._foe(square, piece)
                self.enemy |= 1 << square
            self.active |= each.active << square
        self.empty = LAND & ~self.own & ~self.enemy

    def _friend(self, square: int, piece: Piece) -> Fighter:
        assert piece.rank is not None
        if piece.rank is Rank.BOMB and self.sealed and square in NEIGHBOURS[self.flag]:
            # Taken as revealed, so that only a miner is expected to try it.
            return fighter(True, _CERTAIN[piece.rank], True, False, GUARD)
        return fighter(True, _CERTAIN[piece.rank], piece.revealed, piece.moved, 0)

    def _foe(self, square: int, piece: Piece) -> Fighter:
        chances = self.beliefs[square] if piece.rank is None else _CERTAIN[piece.rank]
        prize = 0.0
        if piece.moved:
            if (steps := distance(square, self.flag)) <= ALARM:
                danger = chance_of(chances, Rank.MINER) if self.sealed else 1
                prize = GUARD * danger * 0.7 ** max(steps - 3, 0)
        elif piece.rank not in MOBILE and (bomb := chance_of(chances, Rank.BOMB)):
            behind = sum(chance_of(self.beliefs.get(each, ()), Rank.FLAG) for each in NEIGHBOURS[square])
            prize = 0.6 * FLAG_GAMBLE * bomb * behind
        return fighter(False, chances, piece.revealed, piece.moved, round(prize))


outlook_for = lru_cache(4)(Outlook)
"""Pieces in one process that have the same evidence need not each work it out."""


def chance_of(chances: Chances, rank: Rank) -> float:
    for each, chance in chances:
        if each is rank:
            return chance
    return 0.0


def _left(side: int, captured: tuple[Piece, ...]) -> tuple[int, ...]:
    counts = list(ARMY.values())
    for piece in captured:
        if piece.side == side and piece.rank is not None:
            counts[piece.rank] -= 1
    return tuple(counts)

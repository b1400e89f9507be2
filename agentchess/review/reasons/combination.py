"""Finds the part of a line in which something is won by force. Only there does a tactic count."""

from typing import NamedTuple

import chess
from chess.engine import Score

from agentchess.review.reasons.play import Play

LONGEST = 11
"""In plies. Mates may be longer."""
HELD = 6
"""For how many plies a gain must last."""
PIECE = 2
"""From this many pawns on, a gain is worth a longer line."""
PAWN_PLIES = 5


class Combination(NamedTuple):
    play: Play
    end: int
    """The plies up to our move that cashes it in."""
    settled: int
    """The plies up to the last recapture."""
    gain: int = 0
    mate: int | None = None

    @property
    def line(self) -> tuple[chess.Move, ...]:
        return self.play.moves[: self.settled]

    def wins(self, square: chess.Square, ply: int) -> int | None:
        """The ply at which we take the piece on a square of `boards[ply]`, if that is part of it."""
        fall = self.play.fall(square, ply)
        return fall if fall is not None and fall < self.end else None


def combination(play: Play, score: Score) -> Combination | None:
    if (mate := score.mate()) is not None:
        if mate < 0:
            return None
        if play.boards[-1].is_checkmate() and len(play) % 2:
            return Combination(play, len(play), len(play), mate=max(mate, (len(play) + 1) // 2))
    calm = [ply for ply in range(1, len(play) + 1) if _is_calm(play, ply)]
    found = None
    for ply in calm:
        if ply > _horizon(play) + 1 or (found and found.gain >= PIECE and play.lead + found.gain > 0):
            break
        gain = min(play.gains[later] for later in calm if ply <= later <= ply + HELD)
        if gain > (found.gain + (found.gain >= PIECE) if found else 0):
            end = _cashed(play, ply, gain)
            if (
                gain >= PIECE
                or (end <= PAWN_PLIES and _wins_piece(play, ply))
                or _wins_pawn_by_force(play, end)
            ):
                settled = next(each for each in range(end, ply + 1) if _is_paid(play, each, ply))
                if play.gains[settled] > gain + 1:  # The piece that took does not get out alive.
                    settled = next(each for each in calm if each >= ply and play.gains[each] == gain)
                found = Combination(play, end, settled, min(gain, play.gains[settled]))
    return found


def _is_calm(play: Play, ply: int) -> bool:
    """Whether the material can be counted: nothing is about to be taken, at once or after a check."""
    if ply == len(play):
        return play.boards[ply].is_insufficient_material()
    if play.boards[ply].is_check() or (ply % 2 and play.checks(ply)):
        return len(set(play.gains[ply : ply + 5])) == 1 and ply + 4 <= len(play)
    return not play.changes_material(ply) or _is_gift(play, ply)


def _is_gift(play: Play, ply: int) -> bool:
    """Whether, a piece down, they begin an exchange that only loses more. Nothing forces that."""
    if ply % 2 == 0 or play.gains[ply] < PIECE or play.takes_back(ply) or not play.takes_back(ply + 1):
        return False
    return min(play.gains[ply + 2 : ply + 4]) > play.gains[ply]


def _wins_piece(play: Play, calm: int) -> bool:
    """Even if it costs two pawns."""
    before, now = (
        each.pieces_mask(chess.PAWN, play.us).bit_count()
        - each.pieces_mask(chess.PAWN, not play.us).bit_count()
        for each in (play.boards[0], play.boards[calm])
    )
    return play.gains[calm] - (now - before) >= PIECE


def _wins_pawn_by_force(play: Play, end: int) -> bool:
    """A pawn is often given away for play, so its line must be short, and not end with an offer."""
    offered = end > 1 and play.takes_back(end - 1) and not play.is_forcing(end - 2)
    return end <= PAWN_PLIES and not _quiet_moves(play, end) and not offered


def _quiet_moves(play: Play, end: int) -> int:
    """Ours, after the first."""
    return sum(not play.is_forcing(ply) for ply in range(2, end, 2))


def _horizon(play: Play) -> int:
    """One quiet move may come in between. With more, the opponent has too many choices."""
    return max(end for end in range(min(LONGEST, len(play)) + 1) if _quiet_moves(play, end) <= 1)


def _cashed(play: Play, calm: int, gain: int) -> int:
    """The end of our first move after which most of the gain is ours to keep."""
    for end in range(1, calm + 1, 2):
        kept = min(play.gains[ply] for ply in range(end, calm + 1) if not _in_later_trade(play, ply, end))
        if kept >= max(1, min(gain - 1, 0.7 * gain)):
            return end
    return calm - 1 + calm % 2


def _in_later_trade(play: Play, ply: int, end: int) -> bool:
    """Whether they have just begun a trade that we finish at once."""
    return ply > end and ply % 2 == 0 and play.takes_back(ply) and not play.takes_back(ply - 1)


def _is_paid(play: Play, ply: int, calm: int) -> bool:
    """Whether the price of the gain, if it has one, has been paid by now."""
    return ply == calm or (not play.takes_back(ply) and 0 < play.gains[ply] <= play.gains[calm])

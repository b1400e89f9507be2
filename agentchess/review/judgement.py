"""How bad a move is, by the winning chances that it gives away."""

import math
from typing import Literal

import chess
from chess.engine import Cp, Mate, Score

Judgement = Literal["inaccuracy", "mistake", "blunder"]
Praise = Literal["only move", "sacrifice"]

# The least chance that a move must give away to earn each name, worst first.
THRESHOLDS: dict[Judgement, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
# A lead of this many centipawns makes the odds three to one.
THREE_TO_ONE = 300
# To miss a mate this short is an error even in a position that stays won.
SHORT_MATE = 3


def win_chance(score: Score) -> float:
    """The share of the point to expect, from 0 to 1, for the side whose score it is."""
    centipawns = score.score()
    if centipawns is None:
        return float(score > Cp(0))
    return (1 + math.tanh(centipawns * math.log(3) / (2 * THREE_TO_ONE))) / 2


def judge(best: Score, played: Score) -> Judgement | None:
    """Both scores are from the mover's side: what could be had, and what the move left."""
    lost = win_chance(best) - win_chance(played)
    for judgement, threshold in THRESHOLDS.items():
        if lost >= threshold:
            return judgement
    missed_mate = 0 < (best.mate() or 0) <= SHORT_MATE and not played.is_mate()
    return "inaccuracy" if missed_mate else None


def seen_by(color: chess.Color, score: Score) -> Score:
    """Turns White's score into that of `color`, or back."""
    return score if color == chess.WHITE else -score


def a_ply_earlier(score: Score) -> Score:
    """The score of the side that has just moved, with a mate counted from before its move."""
    mate = score.mate()
    return Mate(1 - mate) if mate is not None and mate <= 0 else -score


def score_text(score: Score) -> str:
    """`+0.35` in pawns, `#3` or `#-3` for a forced mate, and `#` for one on the board."""
    centipawns = score.score()
    if centipawns is None:
        return f"#{score.mate() or ''}"
    return f"{centipawns / 100:+.2f}" if centipawns else "0.00"

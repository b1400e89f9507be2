"""Puzzles and mistakes that the tests share."""

import chess

from agentchess.chess.formats.puzzles import build_puzzle, rows_in
from agentchess.review.mistakes import Mistake

TABLE = """\
PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
fork,r5k1/5ppp/8/3N4/8/8/5PPP/6K1 b - - 0 1,a8c8 d5e7 g8f8 e7c8,1200,80,90,500,fork short endgame,,
mates,6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1,a7a6 d1d8,600,80,90,500,mate mateIn1 oneMove,,
rank,1r4k1/5ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 1,b8a8 d2d8 a8d8 d1d8,1800,80,90,500,mate mateIn2 short,,
"""
FORK, MATES, RANK = (build_puzzle(row, "") for row in rows_in(TABLE.splitlines(), ""))


def mistake(judgement="blunder", opening="e4 e5 Bc4 Nc6 Qh5", played="Nf6", best="g6"):
    """As it stands, Qe7 and Qf6 also stop the mate."""
    board = chess.Board()
    for san in opening.split():
        board.push_san(san)
    move, line = board.parse_san(played), (board.parse_san(best),)
    return Mistake(
        board, board.ply() + 1, move, played, judgement, "opening", 0.5, line, (), "It mates.", None
    )

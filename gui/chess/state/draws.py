"""When an engine takes a draw."""

import chess
import chess.engine

from agentchess.chess.values import material_lead

from .game import LoadedGame
from .report import MoveReport

LEVEL = 0.3
"""A lead of fewer pawns than this is none to speak of."""
LONG_GAME = 60


def accepts_draw(game: LoadedGame, color: chess.Color) -> bool:
    """It agrees to one when it stands worse, or level in a long game."""
    node = game.last if game.board.turn != color else game.last.parent
    standing = _standing(game.board, color, game.reports.get(node) if node else None)
    return standing < -LEVEL or (standing <= LEVEL and game.board.ply() >= LONG_GAME)


def claims_draw(game: LoadedGame, report: MoveReport) -> bool:
    """It claims one that it has, or that its move brings about, unless it stands better."""
    move = report.decision.move
    assert move is not None
    after = game.board.copy(stack=False)
    after.push(move)
    if after.is_checkmate() or not (game.claim or game.claim_after(move)):
        return False
    return _standing(after, game.board.turn, report) <= LEVEL


def _standing(board: chess.Board, color: chess.Color, report: MoveReport | None) -> float:
    """In pawns, as the engine of that side sees it: by its search, or else by the material."""
    if report and not report.second_opinion and (score := report.evaluation) is not None:
        return chess.engine.PovScore(score, chess.WHITE).pov(color).score(mate_score=100_000) / 100
    return material_lead(board, color)

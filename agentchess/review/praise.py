"""Finds the moves that deserve praise: the only good move, where it is not obvious, and a sound sacrifice."""

import chess

from agentchess.chess.values import VALUES
from agentchess.review.judgement import THRESHOLDS, Praise, win_chance
from agentchess.review.reasons.combination import PIECE
from agentchess.review.reasons.geometry import after, exchange
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.probe import LOOK, STUDY, Outlook, Probe

# These are winning chances.
AS_GOOD = 0.02
HOLDS = 0.4
"""With less, the move has not saved the game."""
BETTER, WINS, WON_ANYWAY = 0.6, 0.7, 0.9


def praise(board: chess.Board, best: Outlook, played: Outlook) -> Praise | None:
    move, chance = played.line[0], win_chance(played.score)
    if chance < HOLDS or (move != best.line[0] and win_chance(best.score) - chance > AS_GOOD):
        return None
    play, others = Play(board, [move]), [each for each in board.legal_moves if each != move]
    if not others or move.promotion == chess.QUEEN or play.boards[1].is_checkmate():
        return None
    if _is_offer(play) and _is_sound_sacrifice(board, played, others):
        return "sacrifice"
    if move == best.line[0] and not _is_obvious(play) and _is_only_move(board, played, others):
        return "only move"
    return None


def _taken(play: Play) -> int:
    return VALUES.get(play.victim(0) or 0, 0)


def _is_offer(play: Play) -> bool:
    """Whether a piece can be taken, for more than it took."""
    return play.mover(0) != chess.PAWN and exchange(play.boards[1], play.landing(0)) > _taken(play)


def _is_obvious(play: Play) -> bool:
    """To take back, to take at no cost, to get out of check, or to move a piece that is attacked."""
    board = play.boards[0]
    is_safe_capture = _taken(play) >= max(1, exchange(play.boards[1], play.landing(0)))
    if play.is_recapture or board.is_check() or is_safe_capture:
        return True
    return exchange(after(board, chess.Move.null()), play.moves[0].from_square) > 0


def _is_sound_sacrifice(board: chess.Board, played: Outlook, others: list[chess.Move]) -> bool:
    probe, move = Probe(), played.line[0]
    offered = after(board, move)
    captures = offered.generate_legal_moves(to_mask=chess.BB_SQUARES[move.to_square])
    accepted = probe.search(offered, LOOK, captures)
    chance = win_chance(accepted.reply.score)
    if chance < HOLDS or not _is_given_up(Play(board, (move, *accepted.line)), chance):
        return False
    rival = probe.search(board, LOOK, others).score
    if chance < min(BETTER, win_chance(rival) + THRESHOLDS["inaccuracy"]):  # It achieves nothing.
        return False
    return win_chance(rival) < WON_ANYWAY or (played.score.is_mate() and not rival.is_mate())


def _is_given_up(play: Play, chance: float) -> bool:
    """What is won back at once was only traded, and so is what comes back soon, unless that wins."""
    if len(play) < 3:
        return play.boards[-1].is_stalemate()
    if play.gains[3] >= 0:
        return False
    if play.gains[3] > -PIECE and {play.victim(0), play.victim(2)} - {None, chess.PAWN}:
        return False
    return max(play.gains[3:7]) < 0 or chance >= WINS


def _is_only_move(board: chess.Board, played: Outlook, others: list[chess.Move]) -> bool:
    """Whether every other move would be a mistake. A short search sifts, and a longer one decides."""
    probe, least = Probe(), win_chance(played.score) - THRESHOLDS["mistake"]
    if win_chance(probe.search(board, LOOK // 2, others).score) > least:
        return False
    own, rival = (win_chance(probe.search(board, STUDY, each).score) for each in (played.line[:1], others))
    return rival <= min(least, own - THRESHOLDS["mistake"])

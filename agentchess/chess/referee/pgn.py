"""A refereed game as PGN."""

import chess
import chess.engine
import chess.pgn

from agentchess.chess.endings import DRAW, ending
from agentchess.chess.referee.record import ChessRecord, Ply

_VERDICTS = {"1-0": "White wins", "0-1": "Black wins", DRAW: "Draw"}


def to_pgn(record: ChessRecord, event: str = "AgentChess match") -> chess.pgn.Game:
    board = record.opening.board()
    game = chess.pgn.Game.from_board(board)
    game.headers.update(Event=event, Date=record.date, White=record.players[0], Black=record.players[1])
    game.headers.update(Round=str(record.number), Result=record.result, Termination=record.termination)
    white_clock, black_clock = record.time_controls
    if white_clock == black_clock:
        game.headers["TimeControl"] = white_clock
    else:
        game.headers.update(WhiteTimeControl=white_clock, BlackTimeControl=black_clock)
    if record.opening.name:
        game.headers["Opening"] = record.opening.name
    game.headers["PlyCount"] = str(record.length)

    node = game.end()
    if record.opening.moves:
        node.comments = ["End of the opening"]
    for number, ply in enumerate(record.plies, 1):
        node = node.add_variation(board.push_uci(ply.move))
        node.set_clock(ply.clock)
        node.set_emt(ply.seconds)
        if number < len(record.plies) or not ending(board, claim_draw=True):
            _add_score(node, ply, not board.turn)
    if record.outcome:
        node.comments = [" ".join([*node.comments, f"{_VERDICTS[record.result]}: {record.cause()}"])]
    return game


def _add_score(node: chess.pgn.GameNode, ply: Ply, mover: chess.Color) -> None:
    score = chess.engine.Mate(ply.mate_after) if ply.mate_after else None if ply.mate else ply.score
    if score is not None and ply.depth is not None:
        node.set_eval(chess.engine.PovScore(score, mover), ply.depth)
    elif ply.centipawns is not None:
        node.comments = [*node.comments, f"score {ply.centipawns / 100:+.2f}"]
    node.comments = [" ".join(node.comments)]

"""What the engine says of a decision."""

from collections.abc import Iterator

from agentchess.chess.army.ranking import Candidate
from agentchess.chess.engine import Decision
from agentchess.chess.engine.wdl import WdlModel
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.text import printable

NO_MOVE = "bestmove 0000"


def remark(text: str) -> str:
    return f"info string {printable(text)}"


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, AgentChessError) else f"{type(error).__name__}: {error}"


def info_lines(decision: Decision, lines: int, model: WdlModel | None = None) -> Iterator[str]:
    if decision.move is None:
        yield f"info depth 0 score {'mate' if decision.board.is_checkmate() else 'cp'} 0"
        return
    effort = decision.effort
    nodes = effort.nodes or len(decision.ranking)
    speed = round(nodes / max(decision.seconds, 0.001))
    cost = f"nodes {nodes} nps {speed} hashfull {effort.hashfull} time {round(decision.seconds * 1000)}"
    playable = [each for each in decision.ranking if each.legal and each.exact]
    for place, candidate in enumerate(playable[:lines], 1):
        depth = candidate.depth or 1
        score = f"cp {candidate.evaluation.score()}" if candidate.mate is None else f"mate {candidate.mate}"
        score += _bound(candidate)
        line = " ".join(move.uci() for move in candidate.line or [candidate.move])
        if model is not None:
            score += " wdl {} {} {}".format(*model.wdl(candidate.evaluation, decision.board))
        reach = f"depth {depth} seldepth {max(effort.seldepth, depth)}"
        yield f"info {reach} multipv {place} score {score} {cost} pv {line}"


def _bound(candidate: Candidate) -> str:
    return " lowerbound" if candidate.reasons().get("bound") == "lower" else ""


def best_move(decision: Decision) -> str:
    if (choice := decision.choice) is None:
        return NO_MOVE
    ponder = f" ponder {choice.line[1].uci()}" if len(choice.line) > 1 else ""
    return f"bestmove {choice.move.uci()}{ponder}"

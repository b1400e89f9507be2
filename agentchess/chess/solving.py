"""How many problems a mind gets right."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import chess
import chess.engine

from agentchess.chess.army.ranking import Candidate
from agentchess.chess.engine import Engine
from agentchess.chess.formats.problems import Problem

RATING_BAND = 200


class Attempt(NamedTuple):
    """At a problem's last move, or at the first that was missed."""

    id: str
    fen: str
    solved: bool
    wanted: str
    move: str
    san: str
    score: float | None
    mate: int | None
    depth: int | None
    rating: int | None
    themes: Sequence[str]
    nodes: int
    """For all of the problem's moves, like `seconds`."""
    seconds: float


def solve(engine: Engine, problem: Problem, limit: chess.engine.Limit | None = None) -> Attempt:
    engine.new_game()
    engine.muster(problem.board)
    nodes, seconds = 0, 0.0
    while True:
        decision = engine.decide(problem.board, limit)
        choice = decision.choice
        assert choice is not None
        nodes, seconds = nodes + decision.effort.nodes, seconds + decision.seconds
        board = problem.board.copy()
        board.push(choice.move)
        if not _is_solved(problem, choice) or not problem.sequel or board.is_checkmate():
            return _attempt(problem, choice, nodes, seconds)
        reply, best, *sequel = problem.sequel
        board.push(reply)
        problem = problem._replace(board=board, best=[best], sequel=sequel)


def scorecard(mind: str, attempts: Sequence[Attempt], total: int) -> dict[str, Any]:
    """What `agentchess solve --json` prints. `total` is how many problems were to be tried."""
    bands, themes = defaultdict(list), defaultdict(list)
    for attempt in attempts:
        if attempt.rating is not None:
            bands[attempt.rating // RATING_BAND * RATING_BAND].append(attempt.solved)
        for theme in attempt.themes:
            themes[theme].append(attempt.solved)
    return {
        "mind": mind,
        "solved": sum(attempt.solved for attempt in attempts),
        "tried": len(attempts),
        "total": total,
        "seconds": round(sum(attempt.seconds for attempt in attempts), 6),
        "by_rating": {f"{low}-{low + RATING_BAND - 1}": _share(bands[low]) for low in sorted(bands)},
        "by_theme": {theme: _share(themes[theme]) for theme in sorted(themes)},
        "positions": [attempt._asdict() for attempt in attempts],
    }


def _is_solved(problem: Problem, choice: Candidate) -> bool:
    if choice.move in problem.avoid:
        return False
    mate = 1 if problem.board.gives_checkmate(choice.move) else choice.mate or 0
    if problem.mate is None:
        return not problem.best or choice.move in problem.best or 0 < mate <= (problem.or_mate or 0)
    if choice.depth is None:  # A mind that does not search announces no mates.
        return choice.move in problem.best or problem.board.gives_checkmate(choice.move)
    return 0 < mate <= problem.mate


def _wanted(problem: Problem) -> str:
    best, avoid = (" or ".join(map(problem.board.san, moves)) for moves in (problem.best, problem.avoid))
    mate = f"mate in {problem.mate}" if problem.mate else ""
    return ", ".join(filter(None, [best, avoid and f"not {avoid}", mate]))


def _attempt(problem: Problem, choice: Candidate, nodes: int, seconds: float) -> Attempt:
    return Attempt(
        id=problem.name,
        fen=problem.board.fen(),
        solved=_is_solved(problem, choice),
        wanted=_wanted(problem),
        move=choice.move.uci(),
        san=problem.board.san(choice.move),
        score=choice.score if choice.exact else None,
        mate=choice.mate,
        depth=choice.depth,
        rating=problem.rating,
        themes=problem.themes,
        nodes=nodes,
        seconds=round(seconds, 6),
    )


def _share(outcomes: list[bool]) -> dict[str, float]:
    return {"solved": sum(outcomes), "tried": len(outcomes), "share": sum(outcomes) / len(outcomes)}

"""What the board shows at this moment, whichever view asks for it."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

import chess
from chess.engine import Score

from agentchess import Candidate, Voice

from .report import MoveReport
from .session import Session, Tab


class Arrow(NamedTuple):
    tail: chess.Square
    head: chess.Square
    color: str
    weight: float = 1.0
    label: str = ""


@dataclass
class Scene:
    board: chess.Board
    last_move: chess.Move | None = None
    arrows: list[Arrow] = field(default_factory=list)
    voices: tuple[Voice, ...] = ()
    enemy_map: chess.Bitboard = 0
    caption: str = ""
    """Says what is shown in place of the game. With one, no piece can be moved."""
    evaluation: Score | None = None
    """Of the board that is shown, from White's side."""
    trail: list[Arrow] = field(default_factory=list)
    """Arrows that go under the pieces."""
    changes: dict[chess.Square, float] = field(default_factory=dict)
    """See `Explanation.changes`."""


def scene_of(session: Session) -> Scene:
    line, report = session.line, session.report
    if session.playback:
        return _playback(session.playback.report, session.playback.move_is_made)
    scene = Scene(line.board, line.node.move)
    if session.shows(Tab.AGENTS) and report:
        scene = _agents(session, report, scene)
    elif session.shows(Tab.ANALYSIS):
        _add_lines(session, scene)
    elif session.shows(Tab.REVIEW):
        _add_verdict(session, scene)
    if not scene.caption:
        if session.shows(Tab.AGENTS) and (verdict := session.analyzers.evaluation.so_far):
            scene.evaluation = verdict.evaluation
        scene.arrows += [Arrow(each.tail, each.head, each.color) for each in line.node.arrows()[:64]]
        if hint := session.analyzers.hint:
            scene.arrows.append(Arrow(hint.from_square, hint.to_square, "green", label="Hint"))
        scene.arrows += [Arrow(tail, head, "green") for tail, head in session.board_input.marks]
    return scene


def subject(session: Session, report: MoveReport) -> Candidate | None:
    """The candidate to explain: the one pointed at, or else the one that was played."""
    played = report.decision.move if report.unfinished else session.line.node.move
    return report.candidate(session.focus.pointed or session.focus.pinned or played)


def _agents(session: Session, report: MoveReport, scene: Scene) -> Scene:
    focus, candidate = session.focus, subject(session, report)
    if candidate and (focus.pointed or focus.pinned):
        scene = _preview(report, candidate)
    elif focus.bids:
        caption = "The best bids" if report.searched else "The best move of each piece"
        scene = Scene(report.decision.board, arrows=_bids(report), caption=caption)
    elif report.unfinished:
        scene.arrows = _bids(report)
    elif candidate:
        explanation = report.explain(candidate)
        scene.voices, scene.arrows = explanation.voices, _route(explanation.route[1:])
        scene.changes = explanation.changes
    return scene


def _preview(report: MoveReport, candidate: Candidate) -> Scene:
    move, explanation = candidate.move, report.explain(candidate)
    arrows, trail = _route(explanation.route[1:]), [Arrow(move.from_square, move.to_square, "blue", 0.7)]
    caption = f"After {report.sans[move]}" + ("" if candidate.legal else ", which leaves the king in check")
    return Scene(
        _after(report, move),
        move,
        arrows,
        explanation.voices,
        explanation.enemy_map,
        caption,
        trail=trail,
        changes=explanation.changes,
    )


def _playback(report: MoveReport, move_is_made: bool) -> Scene:
    move = report.decision.move
    if move and move_is_made:
        return Scene(_after(report, move), move, caption=f"{report.sans[move]} is chosen")
    return Scene(report.decision.board, caption="Before the move")


def _add_lines(session: Session, scene: Scene) -> None:
    if report := session.analyzers.best_lines.so_far:
        scene.evaluation = report.evaluation
        best = [each.move for each in report.decision.ranking[:3] if each.exact]
        for rank, move in reversed(list(enumerate(best))):
            scene.arrows.append(Arrow(move.from_square, move.to_square, *_style(rank)))


def _add_verdict(session: Session, scene: Scene) -> None:
    verdict = session.reviewing.verdicts.get(session.line.node) if session.reviewing else None
    if verdict:
        scene.evaluation = verdict.after
        if verdict.judgement and (best := verdict.best):
            scene.arrows.append(Arrow(verdict.move.from_square, verdict.move.to_square, "red", 0.7))
            scene.arrows.append(Arrow(best.from_square, best.to_square, "green", label="Better"))


def _bids(report: MoveReport) -> list[Arrow]:
    # Two pieces may want one square. The better bid is drawn last, and has the label.
    labelled = {bid.move.to_square: bid for bid in reversed(report.bids)}
    return [
        Arrow(
            bid.move.from_square,
            bid.move.to_square,
            *_style(rank),
            report.score_text(bid) if labelled[bid.move.to_square] is bid else "",
        )
        for rank, bid in reversed(list(enumerate(report.bids)))
    ]


def _style(rank: int) -> tuple[str, float]:
    return ("grey", 0.55) if rank else ("blue", 1.0)


def _route(squares: tuple[chess.Square, ...]) -> list[Arrow]:
    legs = list(itertools.pairwise(squares))
    return [Arrow(*leg, "yellow", 0.7, "Goal" if leg is legs[-1] else "") for leg in legs]


def _after(report: MoveReport, move: chess.Move) -> chess.Board:
    board = report.decision.board.copy(stack=False)
    board.push(move)
    return board

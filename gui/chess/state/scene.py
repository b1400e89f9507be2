"""What the board shows at this moment, whichever view asks for it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import chess
from chess.engine import Score

from agentchess import Candidate, Voice
from agentchess.chess.army.post import effect_of
from agentchess.review.reasons.reason import Reason, Why

from .explaining import Demonstration
from .helping import Advice, Kind
from .line import line_text
from .report import MoveReport
from .session import Session
from .tabs import Tab


class Arrow(NamedTuple):
    tail: chess.Square
    head: chess.Square
    color: str
    weight: float = 1.0
    label: str = ""


class Speech(NamedTuple):
    """A reason, from the piece that it concerns."""

    square: chess.Square
    sentence: str
    unasked: bool
    """Whether it is worth saying without being pointed at."""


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
    speech: Speech | None = None
    playing: bool = False
    """Whether it is a step in a line that plays by itself."""


def scene_of(session: Session) -> Scene:
    scene = _scene_of_game(session)
    return session.activity.scene(scene) if session.activity else scene


def _scene_of_game(session: Session) -> Scene:
    line, report = session.line, session.report
    if session.playback:
        return _playback(session.playback.report, session.playback.move_is_made)
    if session.focus.reason:
        return _demonstration(session.focus.reason)
    scene = Scene(line.board, line.node.move)
    if advice := session.helping.shown:
        scene.arrows = _advice(advice) if advice.node is line.node else []
    elif session.shows(Tab.AGENTS) and report:
        scene = _agents(session, report, scene)
    elif session.shows(Tab.ANALYSIS):
        _add_lines(session, scene)
    elif session.shows(Tab.REVIEW):
        _add_verdict(session, scene)
    if not scene.caption:
        if session.shows(Tab.AGENTS) and (verdict := session.analyzers.evaluation.so_far):
            scene.evaluation = verdict.evaluation
        scene.arrows += [Arrow(each.tail, each.head, each.color) for each in line.node.arrows()[:64]]
        scene.arrows += [Arrow(*ends, color) for ends, color in session.board_input.marks.items()]
    return scene


def subject(session: Session, report: MoveReport) -> Candidate | None:
    """The candidate to explain: the one pointed at, or else the one that was played."""
    played = report.decision.move if report.unfinished else session.line.node.move
    return report.candidate(session.focus.pointed or session.focus.pinned or played)


def why_of(session: Session, report: MoveReport) -> Why | None:
    """The reasons for the move that the agents' view is about, once they are known."""
    move = session.focus.pointed or session.focus.pinned or session.line.node.move
    why = session.explaining.of_decision(report, move) if move and not report.unfinished else None
    if why and session.awaiting_person and not report.second_opinion and why.refutation:
        # The player is to find out alone what the opponent has overlooked.
        return replace(why, verdict="good", refutation=(), missed=())
    return why


def reviewed_why(session: Session) -> Why | None:
    verdict = session.reviewing.verdicts.get(session.line.node) if session.reviewing else None
    return verdict.why if verdict else None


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
    if scene.last_move:
        _add_reason(scene, why_of(session, report))
    return scene


def _add_reason(scene: Scene, why: Why | None) -> None:
    """On the board after the move, the piece with the weightiest reason speaks."""
    if why is None:
        return
    if why.refutation:
        reason = why.refutation[0]
        scene.speech = Speech(reason.piece, reason.sentence, reason.is_tactical)
        scene.arrows += [Arrow(move.from_square, move.to_square, "red") for move in reason.line[:1]]
    elif why.reasons:
        reason = why.reasons[0]
        square = _followed(why.board, reason.piece, [why.move])
        scene.speech = Speech(square, reason.sentence, reason.is_tactical)
        if reason.ply == 1 and (reason.is_tactical or scene.caption):
            scene.arrows += _motif(reason)


def _advice(advice: Advice) -> list[Arrow]:
    why, move = advice.why, advice.move
    arrows = [Arrow(move.from_square, move.to_square, "blue")] if move and advice.kind == Kind.WHY_NOT else []
    if why is None:
        return arrows
    tail, head = why.best.from_square, why.best.to_square
    if advice.kind == Kind.HINT:
        return [[], [Arrow(tail, tail, "green")], [Arrow(tail, head, "green", label="Hint")]][
            advice.steps - 1
        ]
    replies = [reply for reason in why.refutation[:1] for reply in reason.line[:1]]
    arrows += [Arrow(reply.from_square, reply.to_square, "red") for reply in replies]
    if advice.kind == Kind.WHY_NOT and why.verdict not in ("best", "good"):
        arrows.append(Arrow(tail, head, "green", 0.7, "Better"))
    return arrows


def _demonstration(shown: Demonstration) -> Scene:
    reason, board = shown.reason, shown.board.copy(stack=False)
    moves = reason.shown[: shown.plies]
    for move in moves:
        board.push(move)
    caption = line_text(shown.board, moves, len(moves), last=4) or "Before the move"
    scene = Scene(board, next(filter(None, moves[-1:]), None), caption=caption, playing=True)
    if len(moves) == reason.ply:
        scene.arrows = _motif(reason)
        scene.speech = Speech(_followed(shown.board, reason.piece, moves), reason.sentence, True)
    return scene


def _motif(reason: Reason) -> list[Arrow]:
    """Its arrows, and a ring on each of its squares that no arrow ends on."""
    color = "red" if reason.is_tactical or reason.threat else "yellow"
    rings = [(square, square) for square in reason.squares if square not in {to for _, to in reason.arrows}]
    return [Arrow(tail, head, color, 0.8) for tail, head in (*reason.arrows, *rings)]


def _followed(board: chess.Board, square: chess.Square, moves: Sequence[chess.Move]) -> chess.Square:
    """Where a piece stands after some moves."""
    board = board.copy(stack=False)
    for move in moves:
        square = effect_of(board, move).steps.get(square, (square,))[0]
        board.push(move)
    return square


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
        _add_reason(scene, verdict.why)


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

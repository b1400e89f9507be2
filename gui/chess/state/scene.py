"""What the board shows at this moment, whichever view asks for it."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

import chess
from chess.engine import Score

from agentchess import Candidate, Voice

from .report import Thought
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
    line, thought = session.line, session.thought
    if session.playback:
        return _playback(session.playback.thought, session.playback.move_is_made)
    scene = Scene(line.board, line.node.move)
    if session.shows(Tab.AGENTS) and thought:
        scene = _agents(session, thought, scene)
    elif session.shows(Tab.ANALYSIS):
        _add_lines(session, scene)
    elif session.shows(Tab.REVIEW):
        _add_verdict(session, scene)
    if not scene.caption:
        if session.shows(Tab.AGENTS) and (verdict := session.adviser.judge.so_far):
            scene.evaluation = verdict.evaluation
        scene.arrows += [Arrow(each.tail, each.head, each.color) for each in line.node.arrows()[:64]]
        if hint := session.adviser.hint:
            scene.arrows.append(Arrow(hint.from_square, hint.to_square, "green", label="Hint"))
        scene.arrows += [Arrow(tail, head, "green") for tail, head in session.hand.marks]
    return scene


def subject(session: Session, thought: Thought) -> Candidate | None:
    """The candidate to explain: the one pointed at, or else the one that was played."""
    played = thought.decision.move if thought.unfinished else session.line.node.move
    return thought.candidate(session.focus.pointed or session.focus.pinned or played)


def _agents(session: Session, thought: Thought, scene: Scene) -> Scene:
    focus, candidate = session.focus, subject(session, thought)
    if candidate and (focus.pointed or focus.pinned):
        scene = _preview(thought, candidate)
    elif focus.bids:
        caption = "The best bids" if thought.searched else "The best move of each piece"
        scene = Scene(thought.decision.board, arrows=_bids(thought), caption=caption)
    elif thought.unfinished:
        scene.arrows = _bids(thought)
    elif candidate:
        explanation = thought.explain(candidate)
        scene.voices, scene.arrows = explanation.voices, _route(explanation.route[1:])
        scene.changes = explanation.changes
    return scene


def _preview(thought: Thought, candidate: Candidate) -> Scene:
    move, explanation = candidate.move, thought.explain(candidate)
    arrows, trail = _route(explanation.route[1:]), [Arrow(move.from_square, move.to_square, "blue", 0.7)]
    caption = f"After {thought.sans[move]}" + ("" if candidate.legal else ", which leaves the king in check")
    return Scene(
        _after(thought, move),
        move,
        arrows,
        explanation.voices,
        explanation.enemy_map,
        caption,
        trail=trail,
        changes=explanation.changes,
    )


def _playback(thought: Thought, move_is_made: bool) -> Scene:
    move = thought.decision.move
    if move and move_is_made:
        return Scene(_after(thought, move), move, caption=f"{thought.sans[move]} is chosen")
    return Scene(thought.decision.board, caption="Before the move")


def _add_lines(session: Session, scene: Scene) -> None:
    if thought := session.adviser.analyst.so_far:
        scene.evaluation = thought.evaluation
        best = [each.move for each in thought.decision.ranking[:3] if each.exact]
        for rank, move in reversed(list(enumerate(best))):
            scene.arrows.append(Arrow(move.from_square, move.to_square, *_style(rank)))


def _add_verdict(session: Session, scene: Scene) -> None:
    verdict = session.reviewing.verdicts.get(session.line.node) if session.reviewing else None
    if verdict:
        scene.evaluation = verdict.after
        if verdict.judgement and (best := verdict.best):
            scene.arrows.append(Arrow(verdict.move.from_square, verdict.move.to_square, "red", 0.7))
            scene.arrows.append(Arrow(best.from_square, best.to_square, "green", label="Better"))


def _bids(thought: Thought) -> list[Arrow]:
    # Two pieces may want one square. The better bid is drawn last, and has the label.
    labelled = {bid.move.to_square: bid for bid in reversed(thought.bids)}
    return [
        Arrow(
            bid.move.from_square,
            bid.move.to_square,
            *_style(rank),
            thought.score_text(bid) if labelled[bid.move.to_square] is bid else "",
        )
        for rank, bid in reversed(list(enumerate(thought.bids)))
    ]


def _style(rank: int) -> tuple[str, float]:
    return ("grey", 0.55) if rank else ("blue", 1.0)


def _route(squares: tuple[chess.Square, ...]) -> list[Arrow]:
    legs = list(itertools.pairwise(squares))
    return [Arrow(*leg, "yellow", 0.7, "Goal" if leg is legs[-1] else "") for leg in legs]


def _after(thought: Thought, move: chess.Move) -> chess.Board:
    board = thought.decision.board.copy(stack=False)
    board.push(move)
    return board

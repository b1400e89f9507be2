"""A decision as a slide: the position after the move, with the pieces' opinions and the enemy map."""

import itertools
import math

import chess
from matplotlib.patches import Polygon

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.endings import ending
from agentchess.chess.engine import Decision
from agentchess.chess.pictures.outlines import patches_of
from agentchess.core.traces.figures.slide import (
    BAND,
    BLUE,
    FAINT,
    GREEN,
    HEIGHT,
    INK,
    MARGIN,
    PAPER,
    RULE,
    WIDTH,
    Point,
    Slide,
    width_of,
    wrapped,
)

SIDE = 76
BOARD_LEFT, BOARD_TOP = 52, 28
LEFT = BOARD_LEFT + 8 * SIDE + 40
"""Where the words begin."""
ROOM = WIDTH - MARGIN - LEFT
BEST_MOVES = 4

LIGHT, DARK, LIGHT_MOVED, DARK_MOVED = "#f3e5cb", "#c9a682", "#e9e594", "#c8bd5e"
ATTACKED, RED, GREY, ROUTE = "#d0342c99", "#c0302a", "#6b7280", "#e08a00dd"


def draw_decision(decision: Decision) -> Slide:
    slide, board = Slide(), decision.board.copy(stack=False)
    explanation = decision.explain(decision.choice) if decision.choice else Explanation()
    if decision.move:
        board.push(decision.move)
    enemy = not decision.board.turn
    # Only some minds draw an enemy map of their own.
    enemy_map = chess.SquareSet(explanation.enemy_map) or chess.SquareSet(
        square for square in chess.SQUARES if board.is_attacked_by(enemy, square)
    )
    _draw_board(slide, board, enemy_map, enemy)
    _draw_marks(slide, decision.move, explanation)
    _draw_key(slide, enemy, any(voice.value is not None for voice in explanation.voices))

    slide.heading(_title(decision), _subtitle(decision), LEFT)
    y = _draw_ranking(slide, decision, 126)
    for line in wrapped(explanation.summary, 18, ROOM, 3):
        slide.text((LEFT, y), line, 18, room=ROOM)
        y += 25
    _draw_voices(slide, decision.move, explanation, y + 14)
    return slide


def _title(decision: Decision) -> str:
    side = chess.COLOR_NAMES[decision.board.turn].capitalize()
    if decision.move:
        return f"{side} plays {decision.board.variation_san([decision.move])}"
    end = ending(decision.board)
    return f"{side} has no move" + (f": {end.reason}" if end else "")


def _subtitle(decision: Decision) -> str:
    effort = decision.effort
    return decision.mind + (f" · depth {effort.depth} · {effort.nodes:,} nodes" if effort.nodes else "")


def _corner(square: chess.Square) -> Point:
    return BOARD_LEFT + SIDE * chess.square_file(square), BOARD_TOP + SIDE * (7 - chess.square_rank(square))


def _centre(square: chess.Square) -> Point:
    x, y = _corner(square)
    return x + SIDE / 2, y + SIDE / 2


def _draw_board(slide: Slide, board: chess.Board, enemy_map: chess.SquareSet, enemy: chess.Color) -> None:
    moved = (board.peek().from_square, board.peek().to_square) if board.move_stack else ()
    for square in chess.SQUARES:
        light, dark = (LIGHT_MOVED, DARK_MOVED) if square in moved else (LIGHT, DARK)
        is_light = chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES
        slide.box(_corner(square), (SIDE, SIDE), light if is_light else dark)
    for square in enemy_map - board.occupied_co[enemy]:
        _hatch(slide, _corner(square), SIDE)
    for square, piece in board.piece_map().items():
        for patch in patches_of(piece, _corner(square), SIDE):
            slide.add(patch)
    for square in enemy_map & board.occupied_co[enemy]:
        x, y = _corner(square)
        _shield(slide, (x + SIDE - 12, y + 13))
    for index in range(8):
        x, y = _centre(chess.square(index, index))
        slide.text((x, BOARD_TOP + 8 * SIDE + 13), chess.FILE_NAMES[index], 15, FAINT, align="center")
        slide.text((BOARD_LEFT - 13, y), chess.RANK_NAMES[index], 15, FAINT, align="center")


def _draw_marks(slide: Slide, move: chess.Move | None, explanation: Explanation) -> None:
    for leg in itertools.pairwise(explanation.route[1:]):
        _arrow(slide, *leg, ROUTE)
    if move:
        _arrow(slide, move.from_square, move.to_square, BLUE)
    for voice in explanation.voices:
        if voice.value is not None:
            text = figure(voice.value, 2 if abs(voice.value) < 1 else 1)
            # A standing amount has no plus sign, and takes its colour from its change.
            plus = voice.value > 0 and text != "0" and voice.square not in explanation.changes
            x, y = _corner(voice.square)
            if move and voice.square == move.to_square and _corner(move.from_square)[1] < y:
                y += SIDE - 26  # Out of the arrow's way.
            _badge(slide, (x + SIDE - 2, y + 13), "+" * plus + text, _color(explanation, voice))


def _draw_key(slide: Slide, enemy: chess.Color, with_opinions: bool) -> None:
    x, y = float(BOARD_LEFT), HEIGHT - 36
    slide.box((x, y - 11), (22, 22), LIGHT)
    _hatch(slide, (x, y - 11), 22, 2)
    x += 66 + slide.text((x + 30, y), f"attacked by {chess.COLOR_NAMES[enemy].capitalize()}", 17, FAINT)
    _shield(slide, (x, y))
    x += 80 + slide.text((x + 16, y), "supported", 17, FAINT)
    if with_opinions:
        _badge(slide, (x, y), "+1", GREEN)
        slide.text((x + 8, y), "a piece’s opinion", 17, FAINT)


def _draw_ranking(slide: Slide, decision: Decision, y: float) -> float:
    """The best moves, and the one that is played if it is not among them. Returns where it ends."""
    scored = [each for each in decision.ranking if each.exact and each.legal]
    best = [each for place, each in enumerate(scored) if place < BEST_MOVES or each.move == decision.move]
    if not best:
        return y
    rows = [_row(decision, each) for each in best]
    names = list(dict.fromkeys(name for row in rows for name in row))
    widths = [
        max(width_of(row.get(name, "")[:40], 17, True) for row in [*rows, {name: name}]) for name in names
    ]
    gap = min(44, max(14, (ROOM - 16 - sum(widths)) / (len(names) - 1)))
    for candidate, row in [(None, {name: name for name in names}), *zip(best, rows, strict=True)]:
        played = candidate is not None and candidate.move == decision.move
        if played:
            slide.box((LEFT, y - 13), (ROOM, 26), BAND, radius=4)
        x, color = LEFT + 8.0, BLUE if played else INK if candidate else FAINT
        for name, width in zip(names, widths, strict=True):
            if name in ("move", "then"):
                slide.text((x, y), row.get(name, ""), 17, color, room=LEFT + ROOM - x, bold=played)
            elif x + width <= LEFT + ROOM:
                slide.text(
                    (x + width, y), row.get(name, ""), 17, color, room=width, align="right", bold=played
                )
            x += width + gap
            if x > LEFT + ROOM - 30:
                break
        y += 27
    slide.line([(LEFT, y - 4), (LEFT + ROOM, y - 4)], RULE)
    return y + 20


def _row(decision: Decision, candidate: Candidate) -> dict[str, str]:
    board = decision.board.copy(stack=False)
    move, *replies = map(board.san_and_push, candidate.line[:4] or [candidate.move])
    score = figure(candidate.score) if candidate.mate is None else f"#{figure(candidate.mate)}"
    then = {"then": " ".join(replies)} if replies else {}
    return {"move": move, "score": score} | decision.explain(candidate).parts | then


def _draw_voices(slide: Slide, move: chess.Move | None, explanation: Explanation, y: float) -> None:
    """As many as there is room for: the mover, and then those with most at stake."""
    mover = move.to_square if move else None
    voices = sorted(
        explanation.voices, key=lambda each: (each.square != mover, -abs(explanation.stake(each)))
    )
    said = 0
    for voice in voices:
        lines = wrapped(voice.sentence, 17, ROOM - 20, 2)
        if y + 22 * len(lines) > HEIGHT - 44 or (voice.value == 0 and voice.square != mover):
            break
        slide.disc((LEFT + 6, y), 5, _color(explanation, voice))
        for line in lines:
            slide.text((LEFT + 20, y), line, 17, room=ROOM - 20)
            y += 22
        y, said = y + 8, said + 1
    if rest := voices[said:]:
        pieces = f"{len(rest)} other piece{'s' * (len(rest) > 1)}"
        words = f"{pieces}: 0" if all(voice.value == 0 for voice in rest) else f"and {pieces}"
        slide.text((LEFT + 20, y), words, 17, FAINT)


def _color(explanation: Explanation, voice: Voice) -> str:
    stake = round(explanation.stake(voice), 2)
    return GREEN if stake > 0 else RED if stake < 0 else GREY


def _arrow(slide: Slide, start: chess.Square, end: chess.Square, color: str) -> None:
    """It stops short of the piece, so that the piece can still be told."""
    if start != end:
        (x, y), (to_x, to_y) = _centre(start), _centre(end)
        share = 1 - 0.28 * SIDE / math.hypot(to_x - x, to_y - y)
        slide.arrow([(x, y), (x + (to_x - x) * share, y + (to_y - y) * share)], color, 8)


def _badge(slide: Slide, right: Point, text: str, color: str) -> None:
    width = min(max(width_of(text, 15, True) + 10, 22), SIDE - 2)
    slide.box((right[0] - width, right[1] - 11), (width, 22), color, PAPER, 11)
    slide.text((right[0] - width / 2, right[1]), text, 15, PAPER, room=SIDE - 8, align="center", bold=True)


def _hatch(slide: Slide, corner: Point, side: float, stripes: int = 5) -> None:
    x, y = corner
    for stripe in range(1, 2 * stripes):
        near, far = max(0, stripe / stripes - 1) * side, min(1, stripe / stripes) * side
        slide.line([(x + near, y + far), (x + far, y + near)], ATTACKED, 1.6)


def _shield(slide: Slide, centre: Point) -> None:
    outline = (0, -9), (8, -6), (8, 1), (5, 6), (0, 10), (-5, 6), (-8, 1), (-8, -6)
    slide.add(Polygon([(centre[0] + x, centre[1] + y) for x, y in outline], facecolor=BLUE, edgecolor=PAPER))

"""What the pieces say on the board: the one that is pointed at, or else the one that has a point to make."""

import time

import chess

from agentchess import Voice

from ...toolkit.paint import floating
from ...toolkit.paint.widgets import Widgets
from ..state.scene import Scene, Speech
from ..state.session import Session
from .grid import Grid
from .overlays import RESULT_SECONDS

SECONDS = 5
PAPER = "#f7f7f9"


class SpeechView:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._hover = floating.Hover()
        self._spoken: tuple[Speech | None, float] = None, 0.0
        """The latest words that came unasked, and until when they stay."""

    def draw(self, ui: Widgets, grid: Grid, scene: Scene, pointed: chess.Square | None) -> None:
        speech = scene.speech
        voice = next((voice for voice in scene.voices if voice.square == pointed), None)
        said = speech if speech and speech.square == pointed else voice
        # During play, words that came at once would be in the way of the mouse.
        if (self._hover.on(ui, said) or scene.caption) and said:
            _draw_bubble(ui, grid, scene, said)
        elif speech and (scene.caption or self._speaks_up(ui, speech)):
            _draw_bubble(ui, grid, scene, speech)

    def _speaks_up(self, ui: Widgets, speech: Speech) -> bool:
        """It gives way to the result, and soon to someone who has a move to make."""
        session, now = self.session, time.monotonic()
        if self._spoken[0] != speech:
            self._spoken = speech, now + SECONDS
        if not speech.unasked or session.board_input.selected is not None:
            return False
        if session.awaiting_person and (left := self._spoken[1] - now) > 0:
            ui.wake_in(left)
            return True
        return not session.awaiting_person and session.ended + RESULT_SECONDS < now


def _draw_bubble(ui: Widgets, grid: Grid, scene: Scene, said: Voice | Speech) -> None:
    """It lies on a rank where it hides little, with a line to the speaker."""
    file, own = chess.square_file(said.square), chess.square_rank(said.square)
    rank = min(set(range(8)) - {own}, key=lambda rank: _hidden(scene, rank) + 1.2 * abs(rank - own))
    (x, y), place = grid.center(said.square), grid.square(chess.square(file, rank))
    edge = y + grid.side * (0.42 if place.centery > y else -0.42)
    ui.canvas.line((x, edge), place.center, PAPER, 3)
    ui.canvas.disc((x, edge), 8, PAPER)
    top = place.move(0, -place.height / 2 - 24)
    floating.draw_bubble(ui.canvas, said.sentence, top, grid.rect, 14)


def _hidden(scene: Scene, rank: int) -> float:
    """What words on this rank would cover. An arrow counts for more than any number of pieces."""
    spans = (sorted(map(chess.square_rank, (arrow.tail, arrow.head))) for arrow in scene.arrows)
    pieces = (scene.board.occupied & chess.BB_RANKS[rank]).bit_count()
    return min(pieces, 1) + pieces + 10 * any(low <= rank <= high for low, high in spans)

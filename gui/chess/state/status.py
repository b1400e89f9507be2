"""How the game stands, in words."""

import time
from typing import NamedTuple

from .game import ending_text, side
from .session import Session


class Status(NamedTuple):
    headline: str
    detail: str = ""
    brief: str = ""
    """The detail for a small window."""


def waiting_text(status: str, began: float) -> str:
    """Slow set-up, with the time that it has taken so far."""
    return f"{status or 'Starting…'}  ({time.monotonic() - began:.0f} s so far)"


def status_of(session: Session) -> Status:
    game, engines, line = session.game, session.engines, session.line
    turn, check = game.board.turn, ": check" * game.board.is_check()
    if end := game.ending:
        words = ending_text(end)
        return Status(end.result.replace("1/2", "½").replace("-", "–"), words, words)
    if game.watched:
        return Status(f"{side(turn)} to move{check}", "You are watching this game.", "Watching")
    if not game.live:
        check = ": check" * line.board.is_check()
        detail = (
            "Your analysis is kept until you save it." if game.analysis else "Move either side to try things."
        )
        return Status(f"{side(line.board.turn)} to move{check}", detail)
    if engines.paused and not engines.mover:
        return Status("Paused", f"{side(turn)} is to move.", f"{side(turn)} is to move")
    if not session.at_present:
        return Status("Looking back", "The game goes on. End returns to it.", "End returns to the game")
    if turn not in game.humans:
        if session.board_input.premove:
            return Status(
                f"{side(turn)} is thinking…", "Your premove is set. Right-click to cancel.", "Premove set"
            )
        detail = "You can set a premove meanwhile." if game.humans else "S makes one move, and pauses."
        return Status(f"{side(turn)} is {'thinking' if engines.ready else 'waiting'}…", detail)
    headline = ("Your move" if len(game.humans) == 1 else f"{side(turn)} to move") + check
    if session.board_input.promoting:
        return Status(headline, "Click a piece, or press Q, N, R or B.", "Click, or press Q, N, R or B")
    if claim := game.claim:
        return Status(headline, f"You may claim a draw: {claim.reason}.", "A draw can be claimed")
    if (hints := session.analyzers.hints.thread) and hints.busy:
        return Status(headline, "Looking for a hint…", "Looking for a hint…")
    if session.playback:  # Its messages take the place beside the board where this stands otherwise.
        return Status(
            headline, "Click a piece to follow it. Esc returns to the game.", "Esc returns to the game"
        )
    if hint := session.analyzers.hint:
        words = f"Hint: {line.board.san(hint)}"
        return Status(headline, words, words)
    return Status(headline, "Drag, click or type a move.", "Drag, click or type it")

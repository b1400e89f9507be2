"""How the game stands, in words."""

import time
from typing import NamedTuple

from .game import ending_text, side
from .helping import Kind
from .session import Session


class Status(NamedTuple):
    headline: str
    detail: str = ""
    brief: str = ""
    """The detail for a small window."""


def waiting_text(status: str, began: float) -> str:
    """Slow set-up, with the time that it has taken so far."""
    return f"{status or 'Starting…'}  ({time.monotonic() - began:.0f} s so far)"


def rating_text(session: Session) -> str:
    """The rating that the game shown has just led to, with its change."""
    game = session.game
    change = game.record.headers.get(f"{side(game.humans[0])}RatingDiff") if game.rated else None
    return f"{session.profile.rating} ({change.replace('-', '−')})" if change else ""


def status_of(session: Session) -> Status:
    game, engines, line = session.game, session.engines, session.line
    turn, check = game.board.turn, ": check" * game.board.is_check()
    if end := game.ending:
        headline, words = end.result.replace("1/2", "½").replace("-", "–"), ending_text(end)
        if rating := rating_text(session):
            return Status(f"{headline} · {rating}", f"{words}. That is your new rating.", words)
        return Status(headline, words, words)
    if game.watched:
        return Status(f"{side(turn)} to move{check}", "You are watching this game.", "Watching")
    if session.unaided and not game.live:
        return Status("An unfinished rated game", "It can be analysed once it has ended.", "Finish it first")
    if session.helping.of(Kind.WHY_NOT):
        return Status("Trying moves", "They are explained, not played. Esc ends that.", "Esc ends that")
    if coach := session.helping.of(Kind.COACH):
        if coach.why:
            return Status("The game waits", "Take your move back, or play on.", "Take it back, or play on")
        return Status("The coach is looking…", "The clocks stand still.")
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
    if session.playback:  # Its messages take the place beside the board where this stands otherwise.
        return Status(
            headline, "Click a piece to follow it. Esc returns to the game.", "Esc returns to the game"
        )
    if game.rated:
        return Status(headline, f"A rated game. Your rating: {session.profile.rating}", "A rated game")
    return Status(headline, "Drag, click or type a move.", "Drag, click or type it")

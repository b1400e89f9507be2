"""What a puzzle is about. The names are Lichess's, so that one choice serves every source."""

import re
from collections.abc import Iterable, Sequence

import chess

from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.text import quoted
from agentchess.review.phases import phase_of
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.reason import Reason

MOTIFS = (
    *("fork", "pin", "skewer", "discoveredAttack", "doubleCheck", "hangingPiece", "trappedPiece"),
    *("deflection", "overloading", "attraction", "capturingDefender", "sacrifice", "promotion"),
    *("advancedPawn", "backRankMate", "smotheredMate", "mate"),
)
"""Those that our explanations name."""
LENGTHS = "oneMove", "short", "long", "veryLong"


def title(theme: str) -> str:
    """`mateIn2` is `Mate in 2`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", theme).replace("_", " ").capitalize()


THEMES = {theme: title(theme) for theme in MOTIFS}


def themes_of(board: chess.Board, solution: Sequence[chess.Move], reasons: Iterable[Reason]) -> list[str]:
    """The first is the main one."""
    moves = (len(solution) + 1) // 2
    motifs = [reason.motif for reason in reasons if reason.is_tactical and reason.motif in MOTIFS]
    if after(board, *solution).is_checkmate():
        motifs = [f"mateIn{moves}", "mate", *motifs]
    return list(
        dict.fromkeys([*(motifs or ["material"]), LENGTHS[min(moves, len(LENGTHS)) - 1], phase_of(board)])
    )


def find_theme(text: str, known: Iterable[str]) -> str:
    """By its name or its title, in any case."""
    themes = {_plain(theme): theme for theme in sorted(known)}
    if _plain(text) not in themes:
        hint = suggestion(text, themes.values()) if themes else "there are none"
        raise InputError(f"no puzzle here has the theme {quoted(text)}: {hint}")
    return themes[_plain(text)]


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())

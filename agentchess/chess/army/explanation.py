"""Why a move got its score, in a form that the terminal and the window can show for any mind."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import chess


class Voice(NamedTuple):
    """What one piece said."""

    square: chess.Square
    value: float | None
    """The number on its badge."""
    sentence: str
    """Such as `Bishop b5: I attack the king, which is supported: 20 − 3 = 17`."""


@dataclass(frozen=True)
class Explanation:
    """Squares are those of the position after the move, so the mover speaks from its new square."""

    summary: str = ""
    parts: dict[str, str] = field(default_factory=dict)
    """A few short figures behind the score, by name. They are the columns of the ranking."""
    voices: tuple[Voice, ...] = ()
    enemy_map: chess.Bitboard = 0
    """The squares that the enemy attacks. An enemy piece on one of them is supported."""
    route: tuple[chess.Square, ...] = ()
    """The squares along which the mover means to travel, from the one that it leaves."""
    changes: dict[chess.Square, float] = field(default_factory=dict)
    """If the voices' values are standing amounts: how much the move adds to each."""

    def stake(self, voice: Voice) -> float:
        """What a piece gains by the move, or loses."""
        return self.changes.get(voice.square, voice.value or 0.0)

    def to_dict(self) -> dict[str, Any]:
        changes = {chess.square_name(square): change for square, change in self.changes.items()}
        return {
            "summary": self.summary,
            "parts": self.parts,
            "voices": [[chess.square_name(square), value, words] for square, value, words in self.voices],
            "enemy_map": [chess.square_name(square) for square in chess.SquareSet(self.enemy_map)],
            "route": [chess.square_name(square) for square in self.route],
            **({"changes": changes} if changes else {}),
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        return cls(
            str(saved["summary"]),
            {str(name): str(figure) for name, figure in saved["parts"].items()},
            tuple(
                Voice(chess.parse_square(square), None if value is None else float(value), str(words))
                for square, value, words in saved["voices"]
            ),
            int(chess.SquareSet(map(chess.parse_square, saved["enemy_map"]))),
            tuple(map(chess.parse_square, saved["route"])),
            {
                chess.parse_square(square): float(change)
                for square, change in saved.get("changes", {}).items()
            },
        )


def figure(value: float, places: int = 2) -> str:
    """A number as people write it: few decimals, and a real minus sign."""
    text = f"{value:.{places}f}"
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text.replace("-", "−")

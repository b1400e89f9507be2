"""The chances of a win, a draw and a loss, from a score and the material on the board."""

import json
import math
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypedDict

import chess
import chess.engine

from agentchess.chess.values import material
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import AnyPath, file_name, read_text

BUILTIN = Path(__file__).with_suffix(".json")
FORMAT, VERSION = "agentchess-wdl", 1
FULL_MATERIAL = 78
"""Of both sides at the start, in pawns."""


class Wdl(NamedTuple):
    """In thousandths."""

    wins: int
    draws: int
    losses: int


class _Stored(TypedDict):
    format: Literal["agentchess-wdl"]
    version: Literal[1]
    slopes: tuple[float, float, float]
    margins: tuple[float, float, float]


class WdlModel(NamedTuple):
    """The log-odds of a win are `slope * pawns - margin`, and those of a loss are the same for the opponent.

    Each of the two is given for a bare, a half-full and a full board, and runs straight in between.
    """

    slopes: tuple[float, ...]
    margins: tuple[float, ...]

    def wdl(self, score: chess.engine.Score, board: chess.Board) -> Wdl:
        """For the side whose score it is."""
        if (centipawns := score.score()) is None:
            return Wdl(1000, 0, 0) if score > chess.engine.Cp(0) else Wdl(0, 0, 1000)
        shares = stage_shares(board)
        slope, margin = (sum(a * b for a, b in zip(shares, each, strict=True)) for each in self)
        wins, losses = (
            round(500 + 500 * math.tanh((slope * side * centipawns / 100 - margin) / 2)) for side in (1, -1)
        )
        return Wdl(wins, 1000 - wins - losses, losses)

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION} | self._asdict()) + "\n"

    @classmethod
    def read(cls, path: AnyPath = BUILTIN) -> Self:
        import msgspec  # Slow to import, and few ask for the chances.

        with suppress(msgspec.DecodeError, RecursionError):
            stored = msgspec.json.decode(read_text(path), type=_Stored)
            if (model := cls(stored["slopes"], stored["margins"])).is_sound():
                return model
        raise InputError(f"{file_name(path)} is not a win-draw-loss model of version {VERSION}")

    def is_sound(self) -> bool:
        """Whether a higher score is always better, and no chance of a draw is negative."""
        return all(0 < number < 1000 for number in self.slopes + self.margins)


def stage_shares(board: chess.Board) -> tuple[float, float, float]:
    """How far the board counts as bare, as half full and as full."""
    stage = 2 * min((material(board, chess.WHITE) + material(board, chess.BLACK)) / FULL_MATERIAL, 1)
    return max(1 - stage, 0), 1 - abs(1 - stage), max(stage - 1, 0)

"""What an explanation consists of."""

from dataclasses import dataclass, field
from typing import Any, Literal

import chess
from chess.engine import Score

from agentchess.chess.engine.wdl import Wdl

Verdict = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
Arrow = tuple[chess.Square, chess.Square]

TACTICAL = 50
"""The least weight of a tactic. Threats weigh from 30, and the reasons of quiet moves less than 20."""
IF_NOTHING_ELSE = 55
"""The weight of a motif that is present, but is the point only if no weightier one is."""
IF_UNPUNISHED = 19
"""The weight of a concession that is worth naming only if the reply has no point of its own."""
PUNISHING = {
    *("threat", "attack", "kingAttack", "pawnBreak", "outpost", "seventhRank"),
    *("passedPawn", "ruleOfTheSquare", "zugzwang"),
}
"""The motifs, besides the tactics, by which a reply takes advantage of an error."""


@dataclass(frozen=True)
class Reason:
    piece: chess.Square
    """Where the piece that speaks stands before the line begins."""
    motif: str
    squares: tuple[chess.Square, ...]
    """What the motif is aimed at, once it stands on the board."""
    line: tuple[chess.Move, ...]
    """The play that bears it out. Every move is legal."""
    sentence: str
    """In the piece's own voice: `I fork the king and the rook, and win the rook.`"""
    remark: str
    """In an annotator's: `Nxc7+ forks the king and the rook, and wins the rook.`"""
    ply: int = 1
    """After how many moves of `shown` the motif stands on the board."""
    arrows: tuple[Arrow, ...] = ()
    """They draw it, in that position."""
    gain: int = 0
    """The material that is won or at stake, in pawns."""
    mate: int | None = None
    """The length of the mate that is given or at stake, in moves."""
    threat: tuple[chess.Move, ...] = ()
    """For a threat that is made or met: the play that carries it out, with a null move for the pass."""
    weight: float = field(default=0.0, repr=False)

    @property
    def shown(self) -> tuple[chess.Move, ...]:
        """The moves to play for someone who wants to see it."""
        return self.threat or self.line

    @property
    def is_tactical(self) -> bool:
        """Whether it decides something by force, where others only threaten or improve."""
        return self.weight >= TACTICAL

    @property
    def refutes(self) -> bool:
        """Whether it could be why the move before was an error."""
        return self.is_tactical or self.motif in PUNISHING

    def to_dict(self) -> dict[str, Any]:
        extras = {"gain": self.gain, "mate": self.mate, "threat": [move.uci() for move in self.threat]}
        return {
            "piece": chess.square_name(self.piece),
            "motif": self.motif,
            "squares": [chess.square_name(square) for square in self.squares],
            "line": [move.uci() for move in self.line],
            "sentence": self.sentence,
        } | {name: value for name, value in extras.items() if value}


@dataclass(frozen=True)
class Why:
    """A move, explained against the best one. Each list has at most three reasons, the weightiest first."""

    board: chess.Board
    """The position before the move."""
    move: chess.Move
    best: chess.Move
    verdict: Verdict
    score: Score
    """Of the move, for the side that makes it. So is `wdl`."""
    wdl: Wdl
    summary: str
    reasons: tuple[Reason, ...]
    refutation: tuple[Reason, ...] = ()
    """The opponent's reasons, from the position after the move."""
    missed: tuple[Reason, ...] = ()
    """The reasons for `best`, if that is another move."""
    line: tuple[chess.Move, ...] = field(default=(), compare=False)
    """The move and the play that is expected after it. A stored review does not keep it here."""

    def to_dict(self) -> dict[str, Any]:
        """What `agentchess why --json` prints."""
        return {
            "fen": self.board.fen(),
            "move": self.move.uci(),
            "best": self.best.uci(),
            "verdict": self.verdict,
            "wdl": list(self.wdl),
            "summary": self.summary,
            "reasons": [reason.to_dict() for reason in self.reasons],
            "refutation": [reason.to_dict() for reason in self.refutation],
            "missed": [reason.to_dict() for reason in self.missed],
        }

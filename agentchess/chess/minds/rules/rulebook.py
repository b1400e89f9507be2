"""Chess's rule files."""

from pathlib import Path

import chess

from agentchess.core.rules.rulebook import Rulebook

RULEBOOK = Rulebook(Path(__file__).parent, tuple(map(chess.piece_name, chess.PIECE_TYPES)))

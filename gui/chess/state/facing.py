"""From whose side an opened game is shown."""

import chess
import chess.pgn


def facing(record: chess.pgn.Game, player: chess.Color | None) -> chess.Color:
    """The one that its author chose, or else the user's own, or else the one that moves first."""
    if (named := record.headers.get("Orientation", "").strip().lower()) in ("white", "black"):
        return named == "white"
    return record.turn() if player is None else player

"""Web addresses that people give for a position or a game. Nothing is fetched."""

import os
import re
from collections.abc import Iterator

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import AnyPath, file_name, read_lines

# A Path has lost the second slash.
ADDRESS = re.compile(r"(?i:https?:[/\\]+|(?:\w{1,9}\.)?(?:lichess\.org|chess\.com)[/\\])\S+")

_BOARD = re.compile(
    r"lichess\.org/(?:\w\w/|embed/)?(?:analysis|editor)(?:/([A-Za-z]\w*)(?=/|$))?/?(.*)", re.I
)
_GAME = re.compile(
    r"lichess\.org/(?:game/export/|embed/(?:game/)?)?(\w{8})(?:\w{4})?(?:/white|/black)?/?$", re.I
)
_PAGES = "training", "analysis", "practice", "streamer"


def position_at(address: str) -> tuple[str, bool]:
    """The FEN in the address of an analysis board or an editor, and whether the address says Chess960."""
    from urllib.parse import parse_qs, unquote_plus  # Slow to import, and seldom needed.

    path, _, query = address.partition("#")[0].partition("?")
    fields = {name: values[0] for name, values in parse_qs(query).items()}
    fen, variant = fields.get("fen", ""), fields.get("variant", "")
    if board := _BOARD.search(path):
        # The first rank of a FEN looks like the name of a variant.
        if board[1] and re.fullmatch(r"[pnbrqkPNBRQK1-8]+", board[1]):
            fen = unquote_plus(path[board.start(1) :])
        else:
            fen, variant = fen or unquote_plus(board[2]), board[1] or variant
    if variant == "pgn":
        raise InputError("this address holds moves, not a position: copy the FEN or the PGN below its board")
    if variant.lower() not in ("", "standard", "fromposition", "chess960"):
        raise InputError(
            f"the variant {variant[:20]!r} is not supported: only standard chess and Chess960 are"
        )
    if not fen.strip("_ "):
        raise InputError(f"this address holds no position: {how_to_export(address)}")
    fields_given = len(fen.replace("_", " ").split())
    # Lichess lets an address end after the pieces, or after any later field.
    return " ".join([fen, *("w", "-", "-")[fields_given - 1 :]]), variant.lower() == "chess960"


def how_to_export(address: str) -> str:
    game = _GAME.search(re.split("[?#]", address.replace("\\", "/"))[0])
    if game and game[1].isascii() and game[1] not in _PAGES:
        return f"download the game from https://lichess.org/game/export/{game[1]} and give that PGN file"
    return "export the game as PGN on its page, or copy its FEN, and give that"


def local_lines(path: AnyPath) -> Iterator[str]:
    """As `read_lines`, with advice for someone who gave a game's address in place of its file."""
    name = os.fspath(path)
    if ADDRESS.match(name) and not os.path.lexists(name):
        raise InputError(f"{file_name(path)} is an address, and nothing is fetched: {how_to_export(name)}")
    yield from read_lines(path)

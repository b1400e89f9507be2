"""Games in PGN: reading them as they were really saved, and writing to a file without harming it.

To read:   `splitter` finds each game's text, `tokens` cuts up its moves, and `parser` builds the game.
To write:  `export` writes a game afresh, and `splice` writes it over its old text, into a `draft`.

`tree` goes through a game's moves in the order of its text. `reading` and `saving` work on files, and
`check` tells a file of games from any other.
"""

from agentchess.chess.formats.pgn.check import check_pgn
from agentchess.chess.formats.pgn.export import game_text
from agentchess.chess.formats.pgn.reading import GameSummary, list_games, parse_games, read_game, read_games
from agentchess.chess.formats.pgn.saving import append_game, replace_game

__all__ = [
    "GameSummary",
    "append_game",
    "check_pgn",
    "game_text",
    "list_games",
    "parse_games",
    "read_game",
    "read_games",
    "replace_game",
]

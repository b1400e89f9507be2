"""A game's tree as the move list has it: the main line in pairs, and each variation as a run of moves."""

from typing import NamedTuple

import chess
from chess.pgn import Game

from agentchess.chess.formats.pgn.tree import Ply, walk


class Block(NamedTuple):
    depth: int
    """0 for a pair of the main line, of which one may be missing, 1 for a variation on it, and so on."""
    plies: list[Ply]
    opens: bool = False
    """Whether its variation begins here, and does not go on after one of its own."""


def outline_of(game: Game) -> list[Block]:
    blocks: list[Block] = []
    depth, bracket = 0, ")"
    for step in walk(game):
        if isinstance(step, str):
            depth, bracket = depth + (1 if step == "(" else -1), step
            continue
        if bracket or (not depth and step.turn == chess.WHITE):
            blocks.append(Block(depth, [], bracket == "("))
        blocks[-1].plies.append(step)
        bracket = ""
    return blocks

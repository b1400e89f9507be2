"""Quick games of the kernel against itself, for their positions. Who wins is of no interest."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from agentchess.chess.kernel.notation import game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.terms import INFINITE, MATE_FOUND, Move
from agentchess.chess.training.starts import random_start

PLIES_A_MAN = 1.5, 4
"""A game's length is drawn between these. Many short games teach more than a few long endings."""
DECIDED, DECIDED_PLIES = 600, 6
PLAYED_OUT = 0.1
"""The share of games that go on when they are decided, so that won positions are seen too."""
MOST_MISJUDGEMENT = 40


class Turn(NamedTuple):
    position: bytes
    """The kernel's struct."""
    line: list[Move]
    """The move that was played, and what the search expects after it."""
    score: int
    """Of that line, for the side to move."""


def turns(searcher: Searcher, dice: random.Random, depths: range, noisy: bool) -> Iterator[Turn]:
    """Without end, and with the searcher at each turn's position. `noisy` players misjudge, for variety."""
    while True:
        board, random_plies = random_start(dice)
        searcher.set_up(game_of(board), dice.getrandbits(8))
        for _ in range(random_plies):
            if moves := searcher.moves():
                searcher.advance(dice.choice(moves))
        searcher.err(0, dice.randint(0, MOST_MISJUDGEMENT) if noisy else 0, dice.getrandbits(62))
        plies = round(board.occupied.bit_count() * dice.uniform(*PLIES_A_MAN))
        if searcher.moves():
            yield from _game(searcher, dice, dice.choice(depths), plies)


def _game(searcher: Searcher, dice: random.Random, depth: int, plies: int) -> Iterator[Turn]:
    played_out, decided = dice.random() < PLAYED_OUT, 0
    move, lead = None, 0
    for _ in range(plies):
        if move is None or (not played_out and dice.random() < _random_move_chance(lead)):
            move = dice.choice(searcher.moves())
        # The search of a move finds the reply too, so a ply costs one call.
        score = searcher.search(move, depth + 1, -INFINITE, INFINITE)
        assert score is not None
        line = searcher.line()
        decided = decided + 1 if abs(score) >= DECIDED and not played_out else 0
        if len(line) < 2 or abs(score) >= MATE_FOUND or decided > DECIDED_PLIES:
            return
        yield Turn(searcher.position(), line, score)
        searcher.advance(move)
        move, lead = line[1], -score


def _random_move_chance(lead: int) -> float:
    """The chance of a random move. It is the leader who errs, which keeps a game open for longer."""
    return 0.5 if lead > 300 else 0.2 if lead > 150 else 0.04 if lead > 50 else 0.005

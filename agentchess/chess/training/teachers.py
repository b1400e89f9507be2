"""Who labels the positions. Either teacher labels only quiet ones, as only those are the evaluation's job."""

import itertools
import random
import re
import subprocess
import tempfile
from functools import cache
from typing import Protocol

import numpy as np

from agentchess.chess.kernel.notation import decode
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.terms import CASTLING, EN_PASSANT, NO_MOVE, PLAIN, Move
from agentchess.chess.training.boards import Boards, boards_of, placements, play
from agentchess.chess.training.quiet import only_quiet
from agentchess.chess.training.samples import Samples, pack
from agentchess.chess.training.selfplay import Turn, turns
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.programs import find_program
from agentchess.core.support.text import file_name


class Teacher(Protocol):
    NAME: str
    FILE_SIZE: int
    """How many positions make a file: some seconds' work."""

    def label_games(self, searcher: Searcher, dice: random.Random, count: int) -> Samples:
        """Plays games until there are about this many positions, and labels them."""


class OwnSearch:
    """The score of the search that plays the game."""

    NAME, FILE_SIZE = "own", 10_000
    DEPTH, KEPT_A_TURN = 6, 0.6

    def label_games(self, searcher: Searcher, dice: random.Random, count: int) -> Samples:
        played = list(
            itertools.islice(
                turns(searcher, dice, range(self.DEPTH, self.DEPTH + 1), False),
                round(count / self.KEPT_A_TURN),
            )
        )
        boards, rows = _boards(played), np.arange(len(played))
        best = np.array([turn.line[0] for turn in played])
        # A turn is labelled by the search before it, if that one's best move was played.
        scores = np.array([0] + [-turn.score for turn in played[:-1]])
        expected = np.array([NO_MOVE] + [turn.line[1] for turn in played[:-1]])
        quiet = (best >> 12 == PLAIN) & (boards.squares[rows, best >> 6 & 63] == 0)
        kept = quiet & (best == expected)
        return only_quiet(pack(boards.take(kept), scores[kept]))


class Stockfish:
    """Its network's view of where a move leads once the captures are over.

    At depth 1 each line ends in a quiet position, whose evaluation is the line's score. One search of a few
    chosen moves thus labels a few positions, like those that our own search has to judge.
    """

    NAME, FILE_SIZE = "stockfish", 250_000
    DEPTHS = range(2, 4)
    MOVES_A_TURN, KEPT_A_TURN = 3, 2.25
    BLUNDER, BLUNDERS_KEPT = 170, 0.1
    LONGEST_LINE = 8
    REPLY = re.compile(
        rb"^(?:bestmove|info depth 1 .* score cp (-?\d+) nodes .* pv ([^\r\n]+))", re.MULTILINE
    )

    def __init__(self, program: str) -> None:
        if not (found := find_program(program)):
            raise InputError(f"there is no program {file_name(program)}: install it, or give --teacher own")
        self.program = found

    def label_games(self, searcher: Searcher, dice: random.Random, count: int) -> Samples:
        played, choices = [], []
        for turn in itertools.islice(
            turns(searcher, dice, self.DEPTHS, True), round(count / self.KEPT_A_TURN)
        ):
            played.append(turn)
            choices.append(self._choose(searcher, turn, dice))
        boards = _boards(played)
        script = [b"setoption name Hash value 1\nsetoption name MultiPV value %d\n" % self.MOVES_A_TURN]
        asked = []
        for row, (chosen, placement) in enumerate(zip(choices, placements(boards), strict=True)):
            # The network sees neither castling rights nor en passant, so the teacher is told of neither.
            if names := [_name(move) for move in sorted(chosen) if move >> 12 not in (CASTLING, EN_PASSANT)]:
                side = b"b" if boards.turns[row] else b"w"
                script.append(b"position fen %s %s - - 0 1\n" % (placement, side))
                script.append(b"go depth 1 searchmoves %s\n" % b" ".join(names))
                asked.append(row)
        return self._read(self._run(b"".join(script)), boards.take(np.array(asked, int)))

    def _choose(self, searcher: Searcher, turn: Turn, dice: random.Random) -> set[Move]:
        """The move that was played, and others at random, of which only a few are plain blunders."""
        chosen, bar = {turn.line[0]}, turn.score - self.BLUNDER
        for move in dice.choices(turn.moves, k=3 * self.MOVES_A_TURN):
            if dice.random() < self.BLUNDERS_KEPT or (searcher.search(move, 1, bar, bar + 1) or 0) > bar:
                chosen.add(move)
                if len(chosen) == self.MOVES_A_TURN:
                    break
        return chosen

    def _run(self, script: bytes) -> bytes:
        """A new game waits for the last search, which the end of the input would cut short."""
        with tempfile.TemporaryFile() as commands, tempfile.TemporaryFile() as replies:
            commands.write(script + b"ucinewgame\nquit\n")
            commands.seek(0)
            subprocess.run([self.program], stdin=commands, stdout=replies, stderr=subprocess.DEVNULL)
            replies.seek(0)
            return replies.read()

    def _read(self, replies: bytes, asked: Boards) -> Samples:
        row, rows, scores, lines = 0, [], [], []
        for score, line in self.REPLY.findall(replies):
            if not line:
                row += 1
            elif len(names := line.split()) <= self.LONGEST_LINE:
                rows.append(row)
                scores.append(-int(score) if len(names) % 2 else int(score))
                lines.append([_code(name) for name in names] + [NO_MOVE] * (self.LONGEST_LINE - len(names)))
        if row != len(asked.turns) or not rows:
            raise AgentChessError(f"{file_name(self.program)} did not answer as Stockfish does")
        leaves = asked.take(np.array(rows))
        for moves in np.array(lines).T:
            play(leaves, moves)
        # A score from its table can end a line before the captures are over.
        return only_quiet(pack(leaves, np.array(scores)))


def _boards(played: list[Turn]) -> Boards:
    return boards_of(np.frombuffer(b"".join(turn.position for turn in played), Position.dtype()))


@cache
def _name(move: Move) -> bytes:
    return decode(move, False).uci().encode()


@cache
def _code(name: bytes) -> Move:
    origin, target = (name[at] - ord("a") + 8 * (name[at + 1] - ord("1")) for at in (0, 2))
    return origin | target << 6 | (b"  nbrq".index(name[4]) if name[4:] else PLAIN) << 12

"""Who labels the positions. Either teacher labels only quiet ones, as only those are the evaluation's job."""

import itertools
import random
import re
import subprocess
import tempfile
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.notation import decode
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.terms import CASTLING, EN_PASSANT, KNIGHT, NO_MOVE, PLAIN, QUEEN
from agentchess.chess.training.boards import Boards, boards_of, placements, play
from agentchess.chess.training.candidates import candidates
from agentchess.chess.training.quiet import only_quiet
from agentchess.chess.training.samples import Samples, pack
from agentchess.chess.training.selfplay import Turn, turns
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.programs import find_program
from agentchess.core.support.text import file_name

PROMOTIONS = b"nbrq"
MANNERS = np.full(256, PLAIN, np.int16)
"""By the byte after a move's squares."""
MANNERS[list(PROMOTIONS)] = range(KNIGHT, QUEEN + 1)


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
        boards, rows = boards_of(_positions(played)), np.arange(len(played))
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
    KEPT_A_TURN = 5.0
    BLUNDER, BLUNDERS_KEPT = 170, 0.3
    LONGEST_LINE = 8
    QUESTION = b"position fen %s %c - - 0 1\ngo depth 1 searchmoves %s\n"
    REPLY = re.compile(rb"\n(?:bestmove|info depth 1 .*? score cp (-?\d+) nodes .*? pv ([^\r\n]+))")

    def __init__(self, program: str) -> None:
        if not (found := find_program(program)):
            raise InputError(f"there is no program {file_name(program)}: install it, or give --teacher own")
        self.program = found

    def label_games(self, searcher: Searcher, dice: random.Random, count: int) -> Samples:
        played = list(
            itertools.islice(turns(searcher, dice, self.DEPTHS, True), round(count / self.KEPT_A_TURN))
        )
        positions, rolls = _positions(played), np.random.default_rng(dice.getrandbits(64))
        boards = boards_of(positions)
        choices = candidates(positions, np.array([turn.line[0] for turn in played]), rolls)
        # The network sees neither castling rights nor en passant, so the teacher is told of neither.
        choices[np.isin(choices >> 12, (CASTLING, EN_PASSANT))] = NO_MOVE
        choices.sort()
        choices[:, :-1][choices[:, :-1] == choices[:, 1:]] = NO_MOVE
        asked = np.flatnonzero(choices.any(axis=1))
        boards, choices = boards.take(asked), choices[asked]
        script = b"setoption name Hash value 1\nsetoption name MultiPV value %d\n" % choices.shape[1]
        questions = zip(placements(boards), boards.turns.tolist(), _names(choices), strict=True)
        script += b"".join([self.QUESTION % (men, b"wb"[turn], names) for men, turn, names in questions])
        return self._read(self._run(script), boards, rolls)

    def _run(self, script: bytes) -> bytes:
        """A new game waits for the last search, which the end of the input would cut short."""
        with tempfile.TemporaryFile() as commands, tempfile.TemporaryFile() as replies:
            commands.write(script + b"ucinewgame\nquit\n")
            commands.seek(0)
            subprocess.run([self.program], stdin=commands, stdout=replies, stderr=subprocess.DEVNULL)
            replies.seek(0)
            return replies.read()

    def _read(self, replies: bytes, asked: Boards, rolls: np.random.Generator) -> Samples:
        found = self.REPLY.findall(replies)
        is_line = np.array([bool(line) for _, line in found], bool)
        if np.count_nonzero(~is_line) != len(asked.turns) or not is_line.any():
            raise AgentChessError(f"{file_name(self.program)} did not answer as Stockfish does")
        rows, scores = np.cumsum(~is_line)[is_line], np.array([int(score) for score, line in found if line])
        moves = _moves([line for _, line in found if line], self.LONGEST_LINE + 1)
        lengths = np.count_nonzero(moves, 1)
        best = scores[np.searchsorted(rows, rows)]
        wanted = (scores > best - self.BLUNDER) | (rolls.random(len(rows)) < self.BLUNDERS_KEPT)
        kept = wanted & (lengths <= self.LONGEST_LINE)
        leaves = asked.take(rows[kept])
        for ply in moves[kept, :-1].T:
            play(leaves, ply)
        # A score from its table can end a line before the captures are over.
        return only_quiet(pack(leaves, np.where(lengths % 2, -scores, scores)[kept]))


def _positions(played: list[Turn]) -> NDArray[Any]:
    return np.frombuffer(b"".join(turn.position for turn in played), Position.dtype())


def _names(moves: NDArray[Any]) -> list[bytes]:
    """Those of each row, with spaces for NO_MOVE."""
    known = np.full(1 << 16, b" " * 6)
    for move in np.flatnonzero(np.bincount(moves[moves != NO_MOVE])).tolist():
        known[move] = decode(move, False).uci().encode().ljust(6)
    names: list[bytes] = known[moves].view(f"S{6 * moves.shape[1]}").ravel().tolist()
    return names


def _moves(lines: list[bytes], most: int) -> NDArray[Any]:
    """A row for each line, filled up with NO_MOVE."""
    # A promotion's letter takes the place of the space after it, so that every move has five bytes.
    joined = b"\n".join(lines)
    for letter in PROMOTIONS:
        joined = joined.replace(b"%c " % letter, b"%c" % letter)
    even = joined.split(b"\n")
    text = np.array(even, f"S{5 * most}").view(np.uint8).reshape(-1, most, 5).astype(np.int16)
    squares = text[..., 0:4:2] - ord("a") + 8 * (text[..., 1:4:2] - ord("1"))
    return np.where(
        text[..., 0], squares[..., 0] | squares[..., 1] << 6 | MANNERS[text[..., 4]] << 12, NO_MOVE
    )

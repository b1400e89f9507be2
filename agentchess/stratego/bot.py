"""A mind as a program for a manager."""

import contextlib
import math
import random
import sys
from typing import BinaryIO, TextIO

from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.referee.players.mind import MindPlayer
from agentchess.core.referee.players.player import Forfeit, Seating
from agentchess.core.support.errors import AgentError, InputError
from agentchess.core.support.status import say
from agentchess.core.support.text import quoted
from agentchess.stratego.board import HOMES, SIZE
from agentchess.stratego.game import Stratego
from agentchess.stratego.percept import Percept, perceive
from agentchess.stratego.position import Position
from agentchess.stratego.protocol import COLOURS, QUIT, SURRENDER, board_lines, read_moved

LONGEST_LINE = 65_536


class GameOver(Exception):
    """The manager has said so, or is gone."""


class Bot:
    """Keeps its own position from the news, as the manager's board shows no enemy's rank."""

    _side: int

    def __init__(self, game: Stratego, mind: str, seed: int, limits: Limits, actors: str = "inline") -> None:
        with contextlib.redirect_stdout(sys.stderr):
            self._mind = game.minds.make(mind)
            self._mind.check_files()
        self._game, self._seed, self._limits = game, seed, limits
        self._player = MindPlayer(game, Entrant(MIND, mind, mind, limits, actors=actors))
        self._position = Position(two_square=game.two_square)

    def play(self, source: BinaryIO, sink: TextIO) -> None:
        """One game. What a user's agent prints goes to standard error."""
        self._source, self._sink = source, sink
        try:
            with contextlib.suppress(GameOver), contextlib.redirect_stdout(sys.stderr):
                self._set_up()
                self._take_turns()
        except Forfeit as forfeit:
            raise AgentError(str(forfeit)) from None
        finally:
            self._player.close()

    def _set_up(self) -> None:
        words = (greeting := self._read()).split()
        if len(words) < 4 or words[0] not in COLOURS or words[-2:] != [str(SIZE)] * 2:
            raise InputError(f"a manager begins with a line such as 'RED name 10 10', not {quoted(greeting)}")
        self._side = side = COLOURS.index(words[0])
        setup = self._mind.arrange(random.Random(self._seed))
        self._write("\n".join(setup.rows(side)))
        self._position.place(side, setup.on_board(side))
        self._position.place(1 - side, [None] * len(HOMES[1 - side]))

        # Only now, so that the time for the setup and that for the first move each bear a part of the start.
        self._player.check(self._limits, say)
        limits = self._limits, self._limits
        self._player.begin(Seating(side, None, Conditions(), limits, self._seed, percept=self._percept(0)))

    def _take_turns(self) -> None:
        side = ply = self._side
        allowance = Allowance(self._limits, (None, None))
        while True:
            self._hear(1 - side)  # For Red's first turn this is START.
            if [self._read() for _ in range(SIZE)] != board_lines(self._position.board, side):
                raise InputError("the manager's board is not the one that its moves lead to")
            percept = self._percept(ply)
            self._write(
                self._player.act(side, percept, allowance, math.inf).action if percept.moves else SURRENDER
            )
            while self._player.slips:
                say(self._player.slips.pop(0)[1])
            self._hear(side)
            ply += 2

    def _percept(self, ply: int) -> Percept:
        most = self._game.max_plies
        return perceive(self._position, self._side, ply, None if most is None else most - ply)

    def _hear(self, side: int) -> None:
        line, board = self._read(), self._position.board
        try:
            if (moved := read_moved(side, line)) is None:
                return
            piece, other = board[moved.move.source], board[moved.move.target]
            if piece is None or piece.side != side or (other is None) != (moved.defender is None):
                raise ValueError("it does not fit the board")
        except ValueError as error:
            raise InputError(f"the manager said {quoted(line)}, but {error}") from None
        self._position.enact(moved)
        self._player.hear(self._side, [moved], 0.0)

    def _read(self) -> str:
        data = self._source.readline(LONGEST_LINE)
        line = data.decode("utf-8", "replace").strip()
        if not data or line.split()[:1] == [QUIT]:
            raise GameOver
        return line

    def _write(self, text: str) -> None:
        print(text, file=self._sink, flush=True)

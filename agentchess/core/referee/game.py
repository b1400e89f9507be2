"""One game, from the opening to the verdict."""

import contextlib
import datetime
import math
import time
from collections.abc import Callable, Mapping, Sequence

import chess
import chess.engine

from agentchess.chess.formats.endings import DRAW, Ending, can_mate, ending
from agentchess.chess.formats.notation import read_move
from agentchess.core.referee import record
from agentchess.core.referee.entrant import HUMAN
from agentchess.core.referee.job import Job, Rules, Threshold
from agentchess.core.referee.limits import Clock, moves_made
from agentchess.core.referee.players.player import Forfeit, Player
from agentchess.core.referee.record import Fault, Ply, Record
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import printable, quoted

Observer = Callable[[chess.Board, Record], None]
"""Is shown the game before the first move and after each. No clock runs meanwhile."""

TIMEOUT = 60.0
"""For a move that no clock limits, unless the rules name another."""

_MATE = 100_000
_DRAWN = {record.FLAG: record.FLAG_DRAW, record.RESIGNATION: record.RESIGNATION_DRAW}
"""What these become when the other side cannot mate."""


class Game:
    def __init__(self, job: Job, players: Mapping[chess.Color, Player]) -> None:
        self._job, self._rules, self._players = job, job.rules, players
        self._board = job.opening.board()
        self._limits = {color: job.limits(color) for color in chess.COLORS}
        self._clocks = {
            color: Clock(limits.tc, moves_made(self._board, color))
            for color, limits in self._limits.items()
            if limits.tc
        }
        self._plies: list[Ply] = []
        self._faults: list[Fault] = []
        self._date = datetime.date.today().strftime("%Y.%m.%d")

    def play(self, observer: Observer | None = None) -> Record:
        end = self._begin()
        while not end and not (end := self._ending()):
            if observer is not None:
                observer(self._board, self._record(Ending(record.UNFINISHED, "")))
            try:
                self._take_turn(self._players[self._board.turn])
            except Forfeit as forfeit:
                end = self._penalty(self._board.turn, forfeit)

        finished = self._record(end)
        for player in self._players.values():
            with contextlib.suppress(Forfeit):
                player.end(finished)
        if observer is not None:
            observer(self._board, finished)
        return finished

    def _begin(self) -> Ending | None:
        """A player who cannot even begin loses. If neither can, the game is drawn."""
        endings = []
        # Whoever waits for us comes last, when all else is ready.
        for color in sorted(chess.COLORS, key=lambda color: self._job.entrant(color).attended):
            try:
                self._players[color].begin(self._job, color)
            except Forfeit as forfeit:
                endings.append(self._penalty(color, forfeit))
        return Ending(DRAW, endings[-1].reason) if len(endings) == 2 else next(iter(endings), None)

    def _ending(self) -> Ending | None:
        if end := ending(self._board, claim_draw=True) or adjudicate(self._board, self._plies, self._rules):
            return end
        return Ending(DRAW, record.MOVE_LIMIT) if len(self._plies) == self._rules.max_plies else None

    def _take_turn(self, player: Player) -> None:
        board, clock = self._board, self._clocks.get(self._board.turn)
        seconds = 0.0
        for retries_left in range(self._rules.retries if player.retries else 0, -1, -1):
            reply = self._ask(player, clock)
            seconds += reply.seconds
            if move := _legal(board, reply.move):
                break
            detail = f"it played {quoted(reply.move)}"
            if not retries_left:
                raise Forfeit(record.ILLEGAL, detail)
            self._faults.append(Fault(board.turn, record.ILLEGAL, detail))
            player.take_back()
        assert move is not None

        if clock:
            clock.press()
        board.push(move)
        left = round(clock.left, 3) if clock else None
        self._plies.append(reply._replace(move=board.peek().uci(), seconds=round(seconds, 6), clock=left))
        self._players[board.turn].hear(self._plies[-1])

    def _ask(self, player: Player, clock: Clock | None) -> Ply:
        """Runs the clock while the player thinks."""
        until_flag = clock.left + self._rules.margin if clock else math.inf
        until_hang = self._timeout(player, clock)
        player.brief(self._board)
        limit = self._limit()
        deadline = time.monotonic() + min(until_flag, until_hang) + player.lag
        began = time.perf_counter()  # On Windows, the other clock moves in steps of 16 ms.
        try:
            reply = player.play(self._board, limit, deadline)
        except Forfeit as forfeit:
            if forfeit.reason != record.HANG or forfeit.detail:
                raise
            if until_flag <= until_hang:
                raise Forfeit(record.FLAG, "its flag fell") from None
            raise Forfeit(record.HANG, f"no move in {until_hang:g} s") from None

        # A distant player's own reading of its clock is believed, as far as the lag can explain it.
        measured = time.perf_counter() - began
        seconds = max(reply.seconds, measured - player.lag) if player.lag else measured
        if seconds > until_flag:
            raise Forfeit(record.FLAG, "its flag fell")
        if clock:
            clock.spend(seconds)
        return reply._replace(seconds=seconds)

    def _timeout(self, player: Player, clock: Clock | None) -> float:
        if self._job.entrant(self._board.turn).kind == HUMAN:
            return math.inf
        if self._rules.timeout is not None:
            return self._rules.timeout
        if clock or player.patient:
            return math.inf
        return TIMEOUT + (self._limits[self._board.turn].movetime or 0)

    def _limit(self) -> chess.engine.Limit:
        limits = self._limits[self._board.turn]
        limit = chess.engine.Limit(time=limits.movetime, nodes=limits.nodes, depth=limits.depth)
        if own := self._clocks.get(self._board.turn):
            # Engines expect two clocks, even if the opponent has none.
            white, black = self._clocks.get(chess.WHITE, own), self._clocks.get(chess.BLACK, own)
            limit.white_clock, limit.white_inc = max(white.left, 0), white.period.increment
            limit.black_clock, limit.black_inc = max(black.left, 0), black.period.increment
            limit.remaining_moves = own.moves_to_go
        return limit

    def _penalty(self, color: chess.Color, forfeit: Forfeit) -> Ending:
        if forfeit.reason in record.FAULTS:
            self._faults.append(Fault(color, forfeit.reason, printable(forfeit.detail[:1000])))
            self._players[color].discard(forfeit)
        if forfeit.reason in _DRAWN and not can_mate(self._board, not color):
            return Ending(DRAW, _DRAWN[forfeit.reason])
        return Ending(record.WIN_FOR[not color], forfeit.reason)

    def _record(self, end: Ending) -> Record:
        job = self._job
        return Record(
            job.series,
            job.number,
            job.white.name,
            job.black.name,
            job.opening,
            tuple(self._plies),
            self._board.fen(),
            end.result,
            end.reason,
            tuple(self._faults),
            (str(self._limits[chess.WHITE].tc or "-"), str(self._limits[chess.BLACK].tc or "-")),
            self._date,
        )


def adjudicate(board: chess.Board, plies: Sequence[Ply], rules: Rules) -> Ending | None:
    """The result that both players' latest searches agree on, if any."""
    if rules.win and (scores := _agreed_scores(board, plies, rules.win)):
        if min(scores) >= rules.win.centipawns:
            return Ending(record.WIN_FOR[board.turn], record.ADJUDICATION)
        if max(scores) <= -rules.win.centipawns:
            return Ending(record.WIN_FOR[not board.turn], record.ADJUDICATION)
    if rules.draw and (scores := _agreed_scores(board, plies, rules.draw)):
        level = max(map(abs, scores)) <= rules.draw.centipawns
        return Ending(DRAW, record.ADJUDICATION) if level else None
    return None


def _agreed_scores(board: chess.Board, plies: Sequence[Ply], threshold: Threshold) -> list[int]:
    """The scores of the last moves, for the side to move. Empty unless each of them has one."""
    if len(plies) < 2 * threshold.moves or board.fullmove_number < threshold.start:
        return []
    scores = []
    for index, ply in enumerate(plies[-2 * threshold.moves :]):
        if ply.depth is None or (score := ply.score) is None:
            return []
        scores.append(score.score(mate_score=_MATE) * (-1 if index % 2 else 1))
    return scores


def _legal(board: chess.Board, text: str) -> chess.Move | None:
    try:
        return board.parse_uci(text) or None
    except ValueError:
        pass
    try:
        return read_move(board, text) or None
    except InputError:
        return None

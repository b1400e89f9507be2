"""The games in a saved trace, each move with the decision and the messages behind it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import chess
import chess.pgn
from chess.pgn import GameNode

from agentchess import Decision, Event, InputError, read_trace
from agentchess.core.support.text import file_name

from .game import LoadedGame, side
from .report import AgentSquares, MoveReport

HIGHEST_SCORE = 1e100


def traced_games(path: Path) -> list[LoadedGame]:
    """Only positions and words are taken from the file. The minds that it names are never loaded."""
    games: list[_TracedGame] = []
    for report in _reports(read_trace(path)):
        if not games or not games[-1].add(report):
            games.append(_TracedGame(report))
    if not games:
        raise InputError(f"{file_name(path)} holds no decision to show")
    return [traced.game() for traced in games]


def _reports(events: Iterable[Event]) -> Iterator[MoveReport]:
    agents = AgentSquares()
    heard: list[Event] = []
    announcing = False
    for event in events:
        # A decision ends with the roll call that follows it.
        if announcing and event.type not in ("MovePlayed", "Standing", "Captured", "Roster"):
            heard, announcing = [], False
        heard.append(event)
        agents.hear(event)
        if event.type == "Decision":
            decision = Decision.from_record(event.content)
            _check(decision)
            announcing = True
            if decision.move:
                yield MoveReport(decision, heard, dict(agents.squares))
        elif announcing and event.type == "Roster":
            heard, announcing = [], False


def _check(decision: Decision) -> None:
    if not all(abs(candidate.score) < HIGHEST_SCORE for candidate in decision.ranking if candidate.exact):
        raise InputError("a decision in the trace is damaged: a score is out of range")
    if decision.move and decision.choice is None:
        raise InputError("a decision in the trace is damaged: its move is not in its ranking")


class _TracedGame:
    """A game pieced together from decisions. Another side's moves show in the positions between them."""

    def __init__(self, first: MoveReport) -> None:
        self._reports: dict[GameNode, MoveReport] = {}
        for start in (chess.Board(), first.decision.board.copy(stack=False)):
            self._record = chess.pgn.Game.from_board(start)
            self._record.headers["Event"] = "Trace"
            self._path: list[tuple[GameNode, chess.Board]] = [(self._record, start)]
            if self.add(first):
                break

    def add(self, report: MoveReport) -> bool:
        """Tells whether the decision belongs to this game. After a takeback it starts the new main line."""
        position, move = report.decision.board, report.decision.move
        assert move is not None
        for index in reversed(range(len(self._path))):
            steps = _steps(self._path[index][1], position)
            if steps is None:
                continue
            if index == 0 and len(self._path) > 3:
                return False  # Back at the start, it is a new game.
            del self._path[index + 1 :]
            for step in (*steps, move):
                node, board = self._path[-1]
                board = board.copy(stack=False)
                board.push(step)
                self._path.append((node.add_main_variation(step), board))
            self._reports[self._path[-1][0]] = report
            self._record.headers[side(position.turn)] = report.decision.mind
            return True
        return False

    def game(self) -> LoadedGame:
        game = LoadedGame(self._record)
        game.reports = self._reports
        return game


def _steps(board: chess.Board, goal: chess.Board) -> list[chess.Move] | None:
    """The move, if any is needed, that leads from one position to the other."""
    plies = goal.ply() - board.ply()
    if board.chess960 != goal.chess960 or plies not in (0, 1):
        return None
    if not plies:
        return [] if board.epd() == goal.epd() else None
    ahead, wanted = board.copy(stack=False), goal.epd()
    for move in board.legal_moves:
        ahead.push(move)
        if ahead.occupied == goal.occupied and ahead.epd() == wanted:
            return [move]
        ahead.pop()
    return None

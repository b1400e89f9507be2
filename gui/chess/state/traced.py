"""The games in a saved trace, each move with the decision and the messages behind it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn
from chess.pgn import GameNode

from agentchess import Decision, Event, InputError
from agentchess.core.support.text import file_name
from agentchess.core.traces.event import BOARD
from agentchess.core.traces.skimming import SkimmedDecision, skim_trace

from .game import LoadedGame, side
from .report import MoveReport

HIGHEST_SCORE = 1e100


class _Found(NamedTuple):
    """A move in a trace. Its ranking and its messages are still to be read."""

    decision: Decision
    skimmed: SkimmedDecision
    before: SkimmedDecision | None

    def read(self) -> MoveReport:
        return read_report(self.skimmed.events, self.before.events if self.before else ())


def read_report(events: Sequence[Event], before: Sequence[Event]) -> MoveReport:
    """From the messages of one decision, and those of the decision before."""
    decision = Decision.from_record(next(event for event in events if event.receiver == BOARD).content)
    _check(decision)
    return MoveReport(decision, events, before)


def traced_games(path: Path) -> list[LoadedGame]:
    """Only positions and words are taken from the file. The minds that it names are never loaded."""
    games: list[_TracedGame] = []
    before = None
    for skimmed in skim_trace(path, "chess", ("fen", "chess960", "mind", "move", "seconds")):
        if (played := skimmed.played).get("move"):
            found = _Found(
                Decision.from_record(played | {"ranking": [], "explanations": []}), skimmed, before
            )
            if not games:
                found.read()  # A trace that could show nothing is refused at once.
            if not games or not games[-1].add(found):
                games.append(_TracedGame(found))
        before = skimmed
    if not games:
        raise InputError(f"{file_name(path)} holds no decision to show")
    # Games that were played at once are stored as they ended.
    return [traced.game() for traced in sorted(games, key=lambda traced: traced.number or 1)]


def _check(decision: Decision) -> None:
    if not all(abs(candidate.score) < HIGHEST_SCORE for candidate in decision.ranking if candidate.exact):
        raise InputError("a decision in the trace is damaged: a score is out of range")
    if decision.move and decision.choice is None:
        raise InputError("a decision in the trace is damaged: its move is not in its ranking")


class _TracedGame:
    """A game pieced together from decisions. Another side's moves show in the positions between them."""

    def __init__(self, first: _Found) -> None:
        self.number = first.skimmed.game
        self._found: dict[GameNode, _Found] = {}
        for start in (chess.Board(), first.decision.board.copy(stack=False)):
            self._record = chess.pgn.Game.from_board(start)
            self._record.headers["Event"] = f"Trace, game {self.number or 1}"
            self._path: list[tuple[GameNode, chess.Board]] = [(self._record, start)]
            if self.add(first):
                break

    def add(self, found: _Found) -> bool:
        """Tells whether the decision belongs to this game. After a takeback it starts the new main line."""
        position, move = found.decision.board, found.decision.move
        assert move is not None
        if found.skimmed.game != self.number:
            return False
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
            self._found[self._path[-1][0]] = found
            self._record.headers[side(position.turn)] = found.decision.mind
            return True
        return False

    def game(self) -> LoadedGame:
        game = LoadedGame(self._record)
        game.unread = {node: found.read for node, found in self._found.items()}
        return game


def _steps(board: chess.Board, goal: chess.Board) -> list[chess.Move] | None:
    """The move, if any is needed, that leads from one position to the other."""
    plies = goal.ply() - board.ply()
    if board.chess960 != goal.chess960 or plies not in (0, 1):
        return None
    if not plies:
        return [] if _same(board, goal) else None
    ahead, left = board.copy(stack=False), board.occupied & ~goal.occupied
    for move in board.generate_legal_moves(left | board.kings):  # Castling may leave no square empty.
        ahead.push(move)
        if _same(ahead, goal):
            return [move]
        ahead.pop()
    return None


def _same(one: chess.Board, other: chess.Board) -> bool:
    """As their EPD would tell, which is slow to make."""
    return (
        chess.BaseBoard.__eq__(one, other)
        and (one.turn, one.clean_castling_rights()) == (other.turn, other.clean_castling_rights())
        and list(one.generate_legal_ep()) == list(other.generate_legal_ep())
    )

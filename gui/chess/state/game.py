"""One game: its record, its clocks, and how it ended."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import Self

import chess
import chess.pgn
from chess.pgn import GameNode

from agentchess.chess.endings import DRAW, Ending, ending
from agentchess.chess.formats.pgn import game_text
from agentchess.chess.pictures.scenes import player
from agentchess.core.support.text import printable
from agentchess.review import Review, annotated
from agentchess.review.names import side_of

from .chapters import Chapter
from .clocks import Clocks, read_clock
from .edits import Edits
from .naming import Kind, kind_of, title
from .report import MoveReport
from .saving import Origin
from .setup import Setup

TIME, RESIGNATION, AGREEMENT = "time forfeit", "resignation", "agreement"
CASUAL, RATED, SITE = "Casual game", "Rated game", "AgentChess"
STAMP = "%Y-%m-%d-%H%M%S-%f"
NO_MATERIAL = "timeout against insufficient material"
DRAWN_INSTEAD = {TIME: NO_MATERIAL, RESIGNATION: "resignation against insufficient material"}


def side(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].capitalize()


def stamp(moment: datetime.datetime) -> str:
    """The name of the files of a game that began then."""
    return moment.strftime(STAMP)


def ending_text(end: Ending) -> str:
    """Such as `White wins by checkmate`."""
    who = {"1-0": "White wins", "0-1": "Black wins"}.get(end.result, "Draw")
    reason = f"the {end.reason}" if end.reason.endswith("rule") else end.reason
    return f"{who} on time" if reason == TIME else f"{who} by {reason}" if reason else who


def loss(color: chess.Color, reason: str, *, can_be_mated: bool) -> Ending:
    """What a side's flag or resignation leads to."""
    if not can_be_mated:
        return Ending(DRAW, DRAWN_INSTEAD[reason])
    return Ending("0-1" if color == chess.WHITE else "1-0", reason)


class LoadedGame:
    """A game with a `setup` is played here. One without was opened, pasted or is being watched."""

    def __init__(self, record: chess.pgn.Game, setup: Setup | None = None) -> None:
        self.record, self.setup = record, setup
        self.last: GameNode = record.end()
        self.board = self.last.board()
        """The position after the last move, with its history."""
        self.reports: dict[GameNode, MoveReport] = {}
        """What the agents thought before each move."""
        self.unread: dict[GameNode, Callable[[], MoveReport]] = {}
        """Those of a trace, each of which is read when it is first shown."""
        self.origin: Origin | None = None
        self.chapter: Chapter | None = None
        """Its place among the games that it was opened with."""
        self.edits = Edits()
        self.saved_review: Review | None = None
        """The review that the file has of it. Saving again must not wipe that out."""
        self.review: Review | None = None
        """The latest, saved or not."""
        self.analysis: str | None = None
        """The name that its unsaved analysis is kept under."""
        self.kept = False
        """Whether the data folder has it."""
        self.watched = False
        """Whether it is being played elsewhere."""
        self._claiming: tuple[GameNode | None, chess.Move | None] = None, None
        self.began = datetime.datetime.now()
        self.clocks = self._recorded_clocks()
        self.ending = self._recorded_ending()
        if setup and self.ending:
            record.headers["Result"] = self.ending.result

    @classmethod
    def new(cls, setup: Setup, name: str = "") -> Self:
        """The name is that of a person who plays an engine."""
        record = chess.pgn.Game.from_board(setup.start()[0])
        record.headers.update(Event=RATED if setup.rated else CASUAL, Site=SITE, Round="-")
        record.headers["Date"] = datetime.date.today().strftime("%Y.%m.%d")
        for color in chess.COLORS:
            who = setup.player(color)
            record.headers[side(color)] = (
                f"AgentChess {title(who)}" if kind_of(who) == Kind.MIND else title(who)
            )
            record.headers[f"{side(color)}Type"] = "human" if color in setup.humans else "program"
            if rating := setup.rating(color):
                record.headers[f"{side(color)}Elo"] = str(rating)
        if len(setup.humans) == 1 and (name := printable(" ".join(name.split()))):
            record.headers[side(setup.humans[0])] = name
        if control := read_clock(setup.clock):
            record.headers["TimeControl"] = str(control)
        return cls(record, setup)

    @property
    def live(self) -> bool:
        """Whether its players have moves to make."""
        return self.setup is not None and self.ending is None

    @property
    def rated(self) -> bool:
        return self.setup is not None and self.setup.rated

    @property
    def humans(self) -> list[chess.Color]:
        return self.setup.humans if self.setup else []

    @property
    def begun(self) -> bool:
        """Whether a person has moved, which shows that one is there. Between engines, any move will do."""
        first = self.board.turn ^ (self.plies_played % 2 == 1)
        return self.plies_played > (bool(self.humans) and first not in self.humans)

    @property
    def plies_played(self) -> int:
        """Without those of an opening that it was started from."""
        return len(self.board.move_stack) - len(self.setup.opening.split() if self.setup else ())

    @property
    def is_bare_position(self) -> bool:
        """Whether it is only a position to look at, with no moves, words or players at work."""
        record = self.record
        in_study = self.chapter and self.chapter.among.is_study
        return not (self.setup or self.watched or in_study or record.variations or record.comments)

    @property
    def claim(self) -> Ending | None:
        """The draw that a player may claim in this position."""
        return ending(self.board, claim_draw=True) if self.live else None

    @property
    def claiming_move(self) -> chess.Move | None:
        """A move that the side to move may announce, to claim the draw that it brings about."""
        if self.board.halfmove_clock < 7:  # No position can stand for the third time sooner.
            return None
        if self._claiming[0] is not self.last:
            moves = (move for move in list(self.board.legal_moves) if self.claim_after(move))
            self._claiming = self.last, next(moves, None)
        return self._claiming[1]

    def claim_after(self, move: chess.Move) -> Ending | None:
        self.board.push(move)
        claim = None if ending(self.board) else self.claim
        self.board.pop()
        return claim

    def side_of(self, names: list[str]) -> chess.Color | None:
        """That of the one person who plays it here, or else of the player who has these names."""
        if self.setup:
            return self.humans[0] if len(self.humans) == 1 else None
        return side_of(self.record.headers, names)

    def has_report(self, node: GameNode) -> bool:
        return node in self.reports or node in self.unread

    def text(self, review: Review | None) -> str:
        return game_text(annotated(self.record, review) if review else self.record)

    def name(self, color: chess.Color) -> str:
        if len(self.humans) == 2:
            return side(color)
        if color in self.humans:
            return "You" if (name := self.record.headers[side(color)]) == "Human" else name
        if self.setup and (rating := self.setup.rating(color)):
            return f"AgentChess ({rating})"
        return player(self.record, color).removeprefix("AgentChess " if self.setup else "")

    def play(self, move: chess.Move, report: MoveReport | None = None) -> None:
        self.last = self.last.add_main_variation(move)
        if self.clocks:
            self.last.set_clock(round(self.clocks.press(self.board.turn), 1))
        if report:
            self.reports[self.last] = report
        self.board.push(move)
        # Engines alone would repeat themselves for ever, so their draws are claimed for them.
        if end := ending(self.board, claim_draw=not self.humans):
            self.finish(end)

    def explore(self, node: GameNode, move: chess.Move) -> GameNode:
        """Tries a move from any position, and leaves the game's own moves as they are."""
        if node is self.last and (self.ending or self.setup) and node.parent and node.move:
            # PGN can only go on past the end of a game in a variation that repeats its last move.
            twins = [each for each in node.parent.variations[1:] if each.move == node.move]
            node = twins[0] if twins else node.parent.add_variation(node.move)
        child = node.variation(move) if node.has_variation(move) else node.add_variation(move)
        if node is self.last:
            self.last = child
            self.board.push(move)
            self.ending = ending(self.board)
        return child

    def main_line_changed(self) -> None:
        """A variation has taken its place, or it was cut short."""
        self.last = self.record.end()
        self.board = self.last.board()
        self.ending = self._recorded_ending()

    def catch_up(self, later: chess.pgn.Game) -> None:
        """Takes over the moves and the result of a later record of this game."""
        for node in list(later.mainline())[len(self.board.move_stack) :]:
            self.last = self.last.add_main_variation(node.move, nags=node.nags)
            self.last.comments = node.comments
            self.board.push(node.move)
        self.record.headers.update(later.headers)
        self.ending = self._recorded_ending()

    @property
    def plies_to_take_back(self) -> int:
        """As many as give the turn to the person who moved last. Between engines it is one."""
        plies = 2 if self.humans == [self.board.turn] else 1
        allowed = self.setup is not None and not (self.rated and self.live)
        return plies if allowed and plies <= self.plies_played else 0

    @property
    def takes_back_variations(self) -> bool:
        """Whether taking back would also remove moves that were tried beside the game."""
        nodes = [self.record, *self.record.mainline()][-1 - self.plies_to_take_back :]
        return any(len(node.variations) > 1 for node in nodes)

    def take_back(self) -> None:
        """A game that was over stays as it ended, wherever it is saved. This becomes a new, casual one."""
        if self.setup and self.rated:
            self.setup, self.record.headers["Event"] = replace(self.setup, rated=False), CASUAL
            for tag in ("Elo", "RatingDiff"):
                self.record.headers.pop(side(self.humans[0]) + tag, None)
        if self.ending:
            self.began, self.kept = datetime.datetime.now(), False
            self.origin = self.review = self.saved_review = None
        self.analysis = None
        for _ in range(self.plies_to_take_back):
            assert self.last.parent is not None
            self.reports.pop(self.last, None)
            self.last = self.last.parent
            self.last.variations.clear()  # A variation that stayed would become the game.
            self.board.pop()
            self.ending = None
            self.record.headers["Result"] = "*"
            self.record.headers.pop("Termination", None)
        self.clocks = self._recorded_clocks()

    def finish(self, end: Ending) -> None:
        self.ending = end
        self.record.headers["Result"] = end.result
        self.record.headers["Termination"] = TIME if end.reason in (TIME, NO_MATERIAL) else "normal"
        if not ending(self.board):
            self.last.comments.append(f"{ending_text(end)}.")
        if self.clocks:
            self.clocks.run(None)

    @property
    def flag_has_fallen(self) -> bool:
        return self.live and self.clocks is not None and self.clocks.left(self.board.turn) <= 0

    def _recorded_clocks(self) -> Clocks | None:
        if not (control := read_clock(self.setup.clock) if self.setup else None):
            return None
        clocks, color = Clocks(control, self.board), self.record.turn()
        for node in self.record.mainline():
            if (seconds := node.clock()) is not None:
                clocks.set(color, max(seconds, 0.05))  # It was rounded, and the flag had not fallen.
            color = not color
        return clocks

    def _recorded_ending(self) -> Ending | None:
        result = self.record.headers.get("Result", "*")
        end = ending(self.board, claim_draw=result == DRAW)
        if result not in ("1-0", "0-1", DRAW) or (end and end.result == result):
            return end
        on_time = self.record.headers.get("Termination", "").lower() == TIME and result != DRAW
        return Ending(result, TIME if on_time else "")

"""An engine that speaks UCI.

python-chess can drive engines too, but it buffers a flood without limit and parses every line of it.
"""

import re
import time

import chess
import chess.engine

from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.options import MOST_OPTIONS, EngineOption, book_switches, whole_number
from agentchess.chess.referee.player import ChessPlayer
from agentchess.chess.referee.record import Ply
from agentchess.core.record import Reason, Seat
from agentchess.core.referee.players.player import Forfeit, Seating
from agentchess.core.referee.players.program import DEFAULT_MOVETIME, START_SECONDS, Program
from agentchess.core.support.errors import InputError

FAIR_PLAY = {"threads": "1", "ponder": "false"}

_OPTION = re.compile(r"option\s+name\s+(.{1,200}?)\s+type\s+(\w+)(.*)")
_SCORE = re.compile(r"\bscore\s+(cp|mate)\s+([-+]?[0-9]{1,9})\b")
_DEPTH = re.compile(r"\bdepth\s+([0-9]{1,4})\b")
_NOT_THE_MAIN_LINE = re.compile(r"^info\s+string\b|\bmultipv\s+(?!1\b)")


class UciEngine(ChessPlayer, Program):
    def start(self, deadline: float) -> None:
        self.launch_engine()
        self.send("uci")
        self._options: dict[str, EngineOption] = {}
        while (line := self.receive(deadline)) != "uciok":
            if (match := _OPTION.match(line)) and len(self._options) < MOST_OPTIONS:
                self._options[match[1]] = _option(*match.groups())

        switches = book_switches(self._options.values())
        self.may_use_book = not switches and any("book" in name.lower() for name in self._options)
        wanted = {name: FAIR_PLAY[name.lower()] for name in self._options if name.lower() in FAIR_PLAY}
        wanted |= dict.fromkeys(switches, "false")
        for name, text in self.entrant.options:
            name = self.engine_option(name, self._options)
            value = self._options[name].read(text)
            wanted[name] = str(value).lower() if isinstance(value, bool) else str(value)
        for name, text in wanted.items():
            is_button = self._options[name].kind == "button"
            self.send(f"setoption name {name}" + ("" if is_button else f" value {text}"))
        if self.entrant.init:
            self.send(self.entrant.init)
        self._chess960 = wanted.get("UCI_Chess960") == "true"
        self._synchronize(deadline - time.monotonic())

    def begin(self, seating: Seating) -> None:
        super().begin(seating)
        self.new_game(seating.opening, self.sit_down(seating.conditions))

    def new_game(self, opening: Opening, seconds: float = START_SECONDS) -> None:
        if opening.chess960 != self._chess960:
            if "UCI_Chess960" not in self._options:
                raise InputError(f"{self.entrant.name} does not play Chess960")
            self._chess960 = opening.chess960
            self.send(f"setoption name UCI_Chess960 value {str(opening.chess960).lower()}")
        self._root = "startpos" if opening.fen == chess.STARTING_FEN else f"fen {opening.fen}"
        self._moves: list[str] = []
        self.send("ucinewgame")
        self._synchronize(seconds)

    def brief(self, seat: Seat) -> None:
        self._moves += (move.uci() for move in self.board.move_stack[len(self._moves) :])
        moves = f" moves {' '.join(self._moves)}" if self._moves else ""
        # Waiting for the engine also clears away whatever it has said since its last move.
        self._synchronize(self.patience, f"position {self._root}{moves}")

    def play(self, limit: chess.engine.Limit, deadline: float) -> Ply:
        self.send(_go(limit))
        ply = Ply("", 0.0)
        while not (line := self.receive(deadline)).startswith("bestmove"):
            ply = read_info(line) or ply
        move = [*line.split(), ""][1]
        if move == "resign":
            raise Forfeit(Reason.RESIGNATION)
        return ply._replace(move=move)

    def _synchronize(self, seconds: float, *lines: str) -> None:
        deadline = time.monotonic() + seconds
        self.send(*lines, "isready")
        with self.waiting_for("readyok"):
            while self.receive(deadline) != "readyok":
                pass


def read_info(line: str) -> Ply | None:
    """The score and the depth, with no move, if the line gives them for the main line."""
    if not line.startswith("info") or not (score := _SCORE.search(line)) or _NOT_THE_MAIN_LINE.search(line):
        return None
    depth = int(found[1]) if (found := _DEPTH.search(line)) else 0
    if score[1] == "mate":
        return Ply("", 0.0, mate=int(score[2]), depth=depth)
    return Ply("", 0.0, centipawns=int(score[2]), depth=depth)


def _option(name: str, kind: str, rest: str) -> EngineOption:
    bounds = dict(re.findall(r"\b(min|max)\s+(\S+)", rest))
    choices = tuple(choice.strip() for choice in re.split(r"\svar\s", rest)[1:])
    return EngineOption(
        name, kind, whole_number(bounds.get("min", "")), whole_number(bounds.get("max", "")), choices
    )


def _go(limit: chess.engine.Limit) -> str:
    times = {
        "wtime": limit.white_clock,
        "btime": limit.black_clock,
        "winc": limit.white_inc or None,
        "binc": limit.black_inc or None,
        "movetime": limit.time,
    }
    counts = {"movestogo": limit.remaining_moves, "nodes": limit.nodes, "depth": limit.depth}
    words = [f"{key} {max(round(1000 * value), 1)}" for key, value in times.items() if value is not None]
    words += [f"{key} {value}" for key, value in counts.items() if value is not None]
    return "go " + (" ".join(words) or f"movetime {round(1000 * DEFAULT_MOVETIME)}")

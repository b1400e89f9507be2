"""An engine that speaks the XBoard protocol. Between its turns it is kept in force mode."""

import math
import re
import time

import chess
import chess.engine

from agentchess.errors import InputError
from agentchess.referee.job import Job, Opening
from agentchess.referee.limits import Limits
from agentchess.referee.players.options import MOST_OPTIONS, EngineOption, whole_number
from agentchess.referee.players.player import Forfeit
from agentchess.referee.players.program import DEFAULT_MOVETIME, REPLY_SECONDS, START_SECONDS, Program
from agentchess.referee.record import HANG, ILLEGAL, RESIGNATION, WIN_FOR, Ply, Record

FEATURE_SECONDS = 2.0
"""An engine that does not say when its features are done has this long to name them."""
CLAIM_SECONDS = 1.0
"""An engine that has claimed a result has this long to make the move that would bring it about."""

_KNOWN = {"done", "ping", "setboard", "usermove", "san", "time", "reuse", "nps", "smp", "memory", "variants"}
_HARMLESS = {"myname", "sigint", "sigterm", "colors", "draw", "analyze", "name", "debug"}
_FEATURE = re.compile(r'(\w{1,20})=(?:"([^"]*)"|(\S*))')
_OPTION = re.compile(r"(.{1,200}?) -(\w+) ?(.*)")
_THINKING = re.compile(r"([0-9]{1,4})[.&]?\s+([-+]?[0-9]{1,9})\s+[0-9]+\s+[0-9]+")
_MOVE = re.compile(r"(?:move|[0-9]+\.? \.\.\.)\s+(\S+)")
_CLAIM = re.compile(r"(1-0|0-1|1/2-1/2)\s*(\{|$)")
_NO_DEPTH = re.compile(r"(Illegal move|Error)\b.*: sd\b")
_MATE = 100_000


class XBoardEngine(Program):
    _own_move = False
    """Whether the next move of the game is one that the engine has made on its own board already."""

    def start(self) -> None:
        self.launch_engine()
        self._features: dict[str, str] = {}
        self._options: dict[str, EngineOption] = {}
        self._pings = 0
        self._color: chess.Color | None = None
        self.send("xboard", "protover 2")
        self._read_features()

        # The protocol has commands of its own for these two.
        commands = [name for name, feature in [("cores", "smp"), ("memory", "memory")] if self._has(feature)]
        options = self._options | {name: EngineOption(name, "spin", 1) for name in commands}
        if self._has("smp"):
            self.send("cores 1")
        for name, text in self.entrant.options:
            option = options[self.engine_option(name, options)]
            value = option.read(text)
            if option.name in commands:
                self.send(f"{option.name} {value}")
            elif option.kind == "button":
                self.send(f"option {option.name}")
            else:
                self.send(f"option {option.name}={int(value) if isinstance(value, bool) else value}")
        if self.entrant.init:
            self.send(self.entrant.init)
        self._synchronize(START_SECONDS)

    def check(self, limits: Limits) -> None:
        super().check(limits)
        if limits.nodes and (limits.tc or limits.movetime or not self._has("nps")):
            cause = "beside a time limit" if self._has("nps") else "at all"
            raise InputError(f"{self.entrant.name} cannot be limited by nodes {cause}: use a time")
        self._opening, self._limits = Opening(), limits
        try:
            self._new_game()
        except Forfeit as forfeit:
            raise InputError(f"{self.entrant.name} cannot begin a game: {forfeit}") from None

    def begin(self, job: Job, color: chess.Color) -> None:
        self.ensure_started()
        self.patience = job.rules.timeout or REPLY_SECONDS
        self._opening, self._limits, self._color = job.opening, job.limits(color), color
        if job.opening.chess960 and "fischerandom" not in self._features.get("variants", ""):
            raise InputError(f"{self.entrant.name} does not play Chess960")
        if job.opening.fen != chess.STARTING_FEN and not self._has("setboard"):
            raise InputError(f"{self.entrant.name} cannot start from a FEN: it lacks the setboard feature")
        self._new_game()

    def brief(self, board: chess.Board) -> None:
        told = self._told
        for move in board.move_stack[len(told.move_stack) :]:
            as_san = self._has("san") or (told.chess960 and told.is_castling(move))
            text = told.san(move) if as_san else move.uci()
            if not self._own_move:
                self.send(f"usermove {text}" if self._has("usermove") else text)
            self._own_move = False
            told.push(move)
        self._synchronize(self.patience)

    def play(self, board: chess.Board, limit: chess.engine.Limit, deadline: float) -> Ply:
        if limit.white_clock is not None and limit.black_clock is not None and self._has("time", True):
            clocks = [max(int(100 * left), 1) for left in (limit.black_clock, limit.white_clock)]
            self.send(f"time {clocks[board.turn]}", f"otim {clocks[not board.turn]}")
        self.send("go")

        # `st` takes whole seconds only, so the engine is told when to move.
        hurry = time.monotonic() + (self._movetime or math.inf)
        thinking, claim = None, ""
        while True:
            try:
                line = self._hear(min(deadline, hurry))
            except Forfeit as forfeit:
                if forfeit.reason != HANG or deadline <= hurry:
                    raise
                if claim:
                    raise Forfeit(ILLEGAL, f"it would not move, and said {claim!r}") from None
                self.send("?")
                hurry = math.inf
                continue
            if move := _MOVE.match(line):
                self._own_move = True
                self.send("force")
                return _ply(move[1], thinking)
            if not claim and (_CLAIM.match(line) or line.lower().startswith("illegal move")):
                claim, hurry = line[:80], time.monotonic() + CLAIM_SECONDS
            thinking = _THINKING.match(line) or thinking

    def take_back(self) -> None:
        self._new_game()

    def end(self, record: Record) -> None:
        if self.running:
            self._color = None
            self.send(f"result {record.result} {{{record.reason}}}", "force")
            if not self._has("reuse", True):
                self.close()

    @property
    def _movetime(self) -> float | None:
        return DEFAULT_MOVETIME if self._limits == Limits() else self._limits.movetime

    def _has(self, feature: str, default: bool = False) -> bool:
        return self._features.get(feature, "1" if default else "0") == "1"

    def _read_features(self) -> None:
        began, seconds = time.monotonic(), FEATURE_SECONDS
        while not self._has("done"):
            try:
                line = self.receive(began + seconds)
            except Forfeit as forfeit:
                if forfeit.reason != HANG or seconds == START_SECONDS:
                    raise
                if self._features:
                    return
                seconds = START_SECONDS  # It may still be loading.
                continue
            for name, in_quotes, bare in _FEATURE.findall(line) if line.startswith("feature") else ():
                self._note_feature(name, in_quotes or bare)
            if self._features.get("done") == "0":
                seconds = START_SECONDS
            elif self._features and seconds == START_SECONDS and "done" not in self._features:
                began, seconds = time.monotonic(), FEATURE_SECONDS

    def _note_feature(self, name: str, value: str) -> None:
        if name == "option" and (match := _OPTION.match(value)) and len(self._options) < MOST_OPTIONS:
            self._options[match[1]] = _option(*match.groups())
        elif name in _KNOWN:
            self._features[name] = value
        accepted = name in _KNOWN or name in _HARMLESS or name == "option"
        self.send(f"{'accepted' if accepted else 'rejected'} {name}")

    def _new_game(self) -> None:
        opening, limits = self._opening, self._limits
        self._told = chess.Board(opening.fen, chess960=opening.chess960)
        self._own_move = False
        color, self._color = self._color, None  # What it still says about the last game does not count.
        self.send("new", *(["variant fischerandom"] if opening.chess960 else []), "force", "easy", "post")
        if opening.fen != chess.STARTING_FEN or opening.chess960:
            self.send(f"setboard {self._told.fen(shredder=opening.chess960)}")
        if limits.tc:
            minutes, seconds = divmod(math.ceil(limits.tc.periods[0].seconds), 60)
            self.send(
                f"level {limits.tc.periods[0].moves} {minutes}:{seconds:02} {limits.tc.periods[0].increment:g}"
            )
        elif limits.nodes:
            self.send(f"nps {limits.nodes}", "st 1")
        else:
            self.send(f"st {math.ceil(self._movetime or 3600)}")
        if limits.depth:
            self.send(f"sd {limits.depth}")
        self._synchronize(START_SECONDS)
        self._color = color

    def _synchronize(self, seconds: float) -> None:
        if self._has("ping"):
            self._pings += 1
            self.send(f"ping {self._pings}")
            deadline = time.monotonic() + seconds
            with self.waiting_for("pong"):
                while (line := self._hear(deadline)) != f"pong {self._pings}":
                    if _NO_DEPTH.match(line):
                        raise InputError(f"{self.entrant.name} cannot be limited by depth: use a time")

    def _hear(self, deadline: float) -> str:
        line = self.receive(deadline)
        if self._color is not None and line.startswith(("resign", WIN_FOR[not self._color])):
            raise Forfeit(RESIGNATION)
        return line


def _option(name: str, kind: str, rest: str) -> EngineOption:
    if kind in ("spin", "slider"):
        _, low, high, *_ = [*rest.split(), "", "", ""]
        return EngineOption(name, "spin", whole_number(low), whole_number(high))
    if kind == "combo":
        return EngineOption(name, kind, choices=tuple(each.strip().lstrip("*") for each in rest.split("///")))
    return EngineOption(name, "button" if kind in ("save", "reset") else kind)


def _ply(move: str, thinking: re.Match[str] | None) -> Ply:
    if thinking is None:
        return Ply(move, 0.0)
    depth, score = int(thinking[1]), int(thinking[2])
    if _MATE < abs(score) < _MATE + 1000:
        return Ply(move, 0.0, mate=score - _MATE if score > 0 else score + _MATE, depth=depth)
    return Ply(move, 0.0, centipawns=score, depth=depth)

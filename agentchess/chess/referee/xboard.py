"""An engine that speaks the XBoard protocol. Between its turns it is kept in force mode."""

import math
import re
import time
from collections.abc import Callable, Iterator

import chess
import chess.engine

from agentchess.chess.referee.edit import edit_commands, lead_in
from agentchess.chess.referee.openings import Opening, moves_made
from agentchess.chess.referee.options import MOST_OPTIONS, EngineOption, book_switches, whole_number
from agentchess.chess.referee.player import ChessPlayer
from agentchess.chess.referee.record import RESULTS, Ply
from agentchess.core.record import Outcome, Reason, Seat
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.player import Forfeit, Seating
from agentchess.core.referee.players.program import DEFAULT_MOVETIME, START_SECONDS, Program
from agentchess.core.support.errors import InputError

FEATURE_SECONDS = 2.0
"""An engine that does not say when its features are done has this long to name them."""
CLAIM_SECONDS = 1.0
"""An engine that has claimed a result has this long to make the move that would bring it about."""
QUIET_SECONDS = 0.2
"""An engine without `ping` is taken to have answered everything when it has been silent for this long."""

_KNOWN = {"done", "ping", "setboard", "usermove", "san", "time", "reuse", "nps", "smp", "memory", "variants"}
_HARMLESS = {"myname", "sigint", "sigterm", "colors", "draw", "analyze", "name", "debug"}
_FEATURE = re.compile(r'(\w{1,20})=(?:"([^"]*)"|(\S*))')
_OPTION = re.compile(r"(.{1,200}?) -(\w+) ?(.*)")
_THINKING = re.compile(r"([0-9]{1,4})[.&]?\s+([-+]?[0-9]{1,9})\s+[0-9]+\s+[0-9]+")
_MOVE = re.compile(r"(?:move|[0-9]+\.? \.\.\.)\s+(\S+)")
_CLAIM = re.compile(
    r"(1-0|0-1|1/2-1/2)\s*(\{|$)|(white|black|computer) mates|game is a draw|(draw|checkmate)\W*$"
    r"|illegal move[^:]*(: *([a-hnrqk][a-h1-8x-]*[1-8]\S*|[o0]-[o0]\S*))?$",
    re.IGNORECASE,
)
_GIVING_UP = r"(tellics |computer |i )?resigns?\s*([{.!]|$)|opponent mates"
_RESIGNATION = {
    chess.WHITE: re.compile(rf"{_GIVING_UP}|0-1\b|white resigns|black (mates|wins)", re.IGNORECASE),
    chess.BLACK: re.compile(rf"{_GIVING_UP}|1-0\b|black resigns|white (mates|wins)", re.IGNORECASE),
}
_BOOK_STATE = re.compile(
    r"(?:opening )?book (?:file |is )?(?:now )?(on|off|enabled|disabled)\W*$", re.IGNORECASE
)
_NO_BOOK_MOVES = re.compile(r"\b(no|not|nothing|out of)\b.*\bbook\b", re.IGNORECASE)
_NO_DEPTH = re.compile(r"(Illegal move|Error)\b.*: sd\b")
_MATE = 100_000


class XBoardEngine(ChessPlayer, Program):
    _own_move = False
    """Whether the next move of the game is one that the engine has made on its own board already."""
    _ask_book = True
    """False once that has proved fatal. Some engines read any unknown command as a move off the board."""

    def start(self, deadline: float) -> None:
        self.launch_engine()
        self._features: dict[str, str] = {}
        self._options: dict[str, EngineOption] = {}
        self._pings = 0
        self._color: chess.Color | None = None
        self.send("xboard", "protover 2")
        self._read_features(deadline)

        # The protocol has commands of its own for these two.
        commands = [name for name, feature in [("cores", "smp"), ("memory", "memory")] if self._has(feature)]
        options = self._options | {name: EngineOption(name, "spin", 1) for name in commands}
        if self._has("smp"):
            self.send("cores 1")
        switches = book_switches(self._options.values())
        for name in switches:
            self.send(f"option {name}=0")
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
        self._settle(deadline)
        wants_book = self.entrant.init.startswith(("book on", "book open"))
        try:
            self.may_use_book = not (
                switches or wants_book or (self._ask_book and self._close_book(deadline))
            )
        except Forfeit as forfeit:
            if forfeit.reason != Reason.CRASH:
                raise
            self._ask_book = False
            self.kill()
            self.start(deadline)

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        caveats = super().check(limits, notify)
        if limits.nodes and (limits.tc or limits.movetime or not self._has("nps")):
            cause = "beside a time limit" if self._has("nps") else "at all"
            raise InputError(f"{self.entrant.name} cannot be limited by nodes {cause}: use a time")
        self._opening, self._limits = Opening(), limits
        try:
            self._new_game(START_SECONDS)
        except Forfeit as forfeit:
            raise InputError(f"{self.entrant.name} cannot begin a game: {forfeit}") from None
        return caveats

    def begin(self, seating: Seating) -> None:
        super().begin(seating)
        seconds = self.sit_down(seating.conditions)
        self._opening, self._limits, self._color = seating.opening, seating.limits[seating.side], self.color
        if seating.opening.chess960 and "fischerandom" not in self._features.get("variants", ""):
            raise InputError(f"{self.entrant.name} does not play Chess960")
        self._new_game(seconds)

    def brief(self, seat: Seat) -> None:
        for move in self.board.move_stack[len(self._told.move_stack) - self._lead_in :]:
            self._tell(move)
        if self._has("ping"):
            self._settle(time.monotonic() + self.patience)

    def play(self, limit: chess.engine.Limit, deadline: float) -> Ply:
        if limit.white_clock is not None and limit.black_clock is not None:
            clocks = limit.black_clock, limit.white_clock
            increment = (limit.black_inc, limit.white_inc)[self.color] or 0
            self._keep_level(limit.remaining_moves or 0, clocks[self.color], increment)
            if self._has("time", True):
                own, other = (max(int(100 * clocks[color]), 1) for color in (self.color, not self.color))
                self.send(f"time {own}", f"otim {other}")
        self.send("go")

        # `st` takes whole seconds only, so the engine is told when to move.
        hurry = time.monotonic() + (self._movetime or math.inf)
        thinking, claim = None, ""
        while True:
            try:
                line = self._hear(min(deadline, hurry))
            except Forfeit as forfeit:
                if forfeit.reason != Reason.HANG or deadline <= hurry:
                    raise
                if claim:
                    raise Forfeit(Reason.ILLEGAL, f"it would not move, and said {claim!r}") from None
                self.send("?")
                hurry = math.inf
                continue
            if move := _MOVE.match(line):
                self._own_move = True
                self.send("force")
                return _ply(move[1], thinking)
            if not claim and _CLAIM.match(line):
                claim, hurry = line[:80], time.monotonic() + CLAIM_SECONDS
            thinking = _THINKING.match(line) or thinking

    def take_back(self) -> None:
        self._new_game(self.patience)

    def end(self, outcome: Outcome) -> None:
        if self.running:
            self._color = None
            self.send(f"result {RESULTS[outcome.places]} {{{outcome.reason}}}", "force")
            # Without `ping`, its last words on this game could not be told from its first on the next.
            if not self._has("reuse", True) or not self._has("ping"):
                self.close()

    @property
    def _movetime(self) -> float | None:
        return DEFAULT_MOVETIME if self._limits == Limits() else self._limits.movetime

    def _has(self, feature: str, default: bool = False) -> bool:
        return self._features.get(feature, "1" if default else "0") == "1"

    def _read_features(self, deadline: float) -> None:
        """An engine that has named no feature yet, or has said `done=0`, may still be loading."""
        enough = deadline
        while not self._has("done"):
            try:
                line = self.receive(enough)
            except Forfeit as forfeit:
                if forfeit.reason != Reason.HANG or enough == deadline:
                    raise
                return
            for name, in_quotes, bare in _FEATURE.findall(line) if line.startswith("feature") else ():
                self._note_feature(name, in_quotes or bare)
            if "done" in self._features:
                enough = deadline
            elif self._features:
                enough = min(enough, time.monotonic() + FEATURE_SECONDS)

    def _note_feature(self, name: str, value: str) -> None:
        if name == "option" and (match := _OPTION.match(value)) and len(self._options) < MOST_OPTIONS:
            self._options[match[1]] = _option(*match.groups())
        elif name in _KNOWN:
            self._features[name] = value
        accepted = name in _KNOWN or name in _HARMLESS or name == "option"
        self.send(f"{'accepted' if accepted else 'rejected'} {name}")

    def _close_book(self, deadline: float) -> bool:
        """Whether it confirms that it has no book now. The protocol has no command for this, but a custom."""
        self.send("new", "force")
        for _ in range(2):  # Some take `book` as a switch, whatever follows it.
            self.send("book off")
            states = {
                found[1].lower() for line in self._answers(deadline) if (found := _BOOK_STATE.match(line))
            }
            if not states & {"on", "enabled"}:
                break
        if states:
            return bool(states & {"off", "disabled"})
        self.send("bk")
        return bool([line for line in self._answers(deadline) if _NO_BOOK_MOVES.search(line)])

    def _new_game(self, seconds: float) -> None:
        opening, limits = self._opening, self._limits
        self._own_move = False
        color, self._color = self._color, None  # What it still says about the last game does not count.
        self.send("new", *(["variant fischerandom"] if opening.chess960 else []), "force", "easy", "post")
        self._set_up(chess.Board(opening.fen, chess960=opening.chess960))
        if limits.tc:
            period = limits.tc.periods[0]
            self._set_level(period.moves, period.seconds or period.increment, period.increment)
        elif limits.nodes:
            self.send(f"nps {limits.nodes}", "st 1")
        else:
            self.send(f"st {math.ceil(self._movetime or 3600)}")
        if limits.depth:
            self.send(f"sd {limits.depth}")
        self._settle(time.monotonic() + seconds)
        self._color = color

    def _set_up(self, board: chess.Board) -> None:
        if self._limits.tc and self._limits.tc.periods[0].moves:
            board.fullmove_number = 1  # Some engines count a period from the FEN's move, and some do not.
        self._told, self._lead_in = board, 0
        if board.fen() == chess.STARTING_FEN and not board.chess960:
            return
        if self._has("setboard"):
            self.send(f"setboard {board.fen(shredder=board.chess960)}")
            return
        if board.chess960 or (game := lead_in(board)) is None:
            raise InputError(
                f"{self.entrant.name} lacks setboard, and cannot be told who may castle in {board.fen()}"
            )
        self._told, self._lead_in = game.root(), len(game.move_stack)
        self.send(*edit_commands(self._told, self._written(chess.Board(), chess.Move.from_uci("a2a3"))))
        for move in game.move_stack:
            self._tell(move)

    def _tell(self, move: chess.Move) -> None:
        if not self._own_move:
            self.send(self._written(self._told, move))
        self._own_move = False
        self._told.push(move)

    def _written(self, board: chess.Board, move: chess.Move) -> str:
        as_san = self._has("san") or (board.chess960 and board.is_castling(move))
        text = board.san(move) if as_san else move.uci()
        return f"usermove {text}" if self._has("usermove") else text

    def _set_level(self, moves: int, seconds: float, increment: float) -> None:
        self._level = moves, increment
        minutes, seconds = divmod(math.ceil(seconds), 60)
        self.send(f"level {moves} {minutes}:{seconds:02} {increment:g}")

    def _keep_level(self, moves_to_go: int, seconds: float, increment: float) -> None:
        """The protocol has only equal periods, counted from the first move. Others need a new `level`."""
        moves, made = self._level[0], moves_made(self._told, self._told.turn)
        if (moves and moves - made % moves, self._level[1]) != (moves_to_go, increment):
            self._set_level(moves_to_go and made + moves_to_go, max(seconds, 1), increment)

    def _settle(self, deadline: float) -> None:
        for line in self._answers(deadline):
            if _NO_DEPTH.match(line):
                raise InputError(f"{self.entrant.name} cannot be limited by depth: use a time")

    def _answers(self, deadline: float) -> Iterator[str]:
        """What it says until it has dealt with all that it was sent."""
        if self._has("ping"):
            self._pings += 1
            self.send(f"ping {self._pings}")
            with self.waiting_for("pong"):
                yield from iter(lambda: self._hear(deadline), f"pong {self._pings}")
            return
        deadline = min(deadline, time.monotonic() + FEATURE_SECONDS)
        try:
            while True:
                yield self.receive(min(deadline, time.monotonic() + QUIET_SECONDS))
        except Forfeit as forfeit:
            if forfeit.reason != Reason.HANG:
                raise

    def _hear(self, deadline: float) -> str:
        line = self.receive(deadline)
        if self._color is not None and _RESIGNATION[self._color].match(line):
            raise Forfeit(Reason.RESIGNATION)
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

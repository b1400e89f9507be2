"""A manager's log, read back by playing it again."""

import contextlib
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import AnyPath, file_name, quoted, read_text
from agentchess.stratego.manager.options import Rules
from agentchess.stratego.manager.player import NONSENSE, NoAnswer, Player
from agentchess.stratego.manager.referee import OBJECTIONS, Referee, Ruling, Watcher
from agentchess.stratego.pieces import BLUE, RED, Piece
from agentchess.stratego.position import Objection
from agentchess.stratego.protocol import COLOURS, SURRENDER, read_order
from agentchess.stratego.setups import ROWS, Setup

_PREAMBLE = re.compile(r"Creating (server|client) for |\((Red|Blue)'s responses will be |BOTH players give ")
_HEADING = re.compile(r"(.*?) *\b(RED|BLUE) +SETUP")
_TURN = re.compile(r"[0-9]+ +(?:RED|BLU): ?(.*)")
_VERDICT = re.compile(r" (OK|ILLEGAL|VICTORY_FLAG|(KILLS|DIES|BOTHDIE) +\S +\S)$")
_REASON = re.compile(r"Game ends .* - REASON: (.*)")
_RESULT = re.compile(r".* (RED|BLUE|BOTH) +([A-Z_]+) +([0-9]{1,9}) +[0-9]+ +[0-9]+")
_AS_WRITTEN = str.maketrans("\t\u00a0\u2019\u2013", "  '-")
"""Undoes what a word processor does to blanks, apostrophes and hyphens."""
_BROKEN_PIPE = "SIGPIPE - Broken pipe"


class Line(NamedTuple):
    number: int
    text: str


class Log(NamedTuple):
    names: tuple[str, ...]
    setups: tuple[Setup, ...]
    """None are kept if either was bad."""
    answers: tuple[str, ...]
    """As the players worded them, by turns."""
    rules: Rules
    """Those under which they were played, as far as it shows."""
    reason: str
    result: str
    """Empty if the log breaks off."""
    lines: tuple[str, ...]
    rulings: tuple[Ruling, ...] = ()
    derived: bool = True
    """Whether the moves account for the result. They cannot for a bad setup or a broken pipe."""

    def play(self, max_turns: float, write: Callable[[str], None], watcher: Watcher) -> Referee:
        """As far as it goes."""
        answers = iter(self.answers)
        players = [_Logged(self, side, answers) for side in (RED, BLUE)]
        rules = self.rules._replace(max_turns=min(max_turns, self.rules.max_turns))
        referee = Referee(players, rules, write, watcher)
        with contextlib.suppress(_BreaksOff):
            referee.play()
        return referee


class _BreaksOff(Exception):
    pass


class _Mismatch(Exception):
    def __init__(self, line: Line, cause: str) -> None:
        self.line, self.cause = line, cause


class _Logged(Player):
    def __init__(self, log: Log, side: int, answers: Iterator[str]) -> None:
        self.name, self._log, self._answers = log.names[side], log, answers

    def set_up(self, side: int, opponent: str) -> list[str]:
        return self._log.setups[side].rows(side)

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        if (answer := next(self._answers, None)) is not None:
            return answer
        if self._log.reason.startswith(("Response timeout", NONSENSE)):
            raise NoAnswer(self._log.reason)
        raise _BreaksOff


def read_log(path: AnyPath) -> Log:
    """Raises `InputError` at the first line that the rules do not bear out."""
    text = read_text(path).translate(_AS_WRITTEN)
    lines: list[Line] = []
    for number, each in enumerate(text.split("\n"), 1):
        if lines and _VERDICT.fullmatch(each.rstrip()):  # The move before it ended with a carriage return.
            lines[-1] = lines[-1]._replace(text=lines[-1].text + each.rstrip())
        elif each.strip():
            lines.append(Line(number, each.strip()))
    if not lines:
        raise InputError(f"{file_name(path)} is empty")
    try:
        return _read([line for line in lines if not _PREAMBLE.match(line.text)] or lines, text)
    except _Mismatch as mismatch:
        raise InputError(f"{file_name(path)}, line {mismatch.line.number}: {mismatch.cause}") from None


def _read(lines: list[Line], text: str) -> Log:
    if lines[-1].text in ("PRESS ENTER TO EXIT", "CLOSE WINDOW TO EXIT") and len(lines) > 1:
        lines = lines[:-1]
    reason = next((match[1] for line in lines if (match := _REASON.fullmatch(line.text))), "")
    result = " ".join(lines[-1].text.split()) if reason and _RESULT.fullmatch(lines[-1].text) else ""
    whole = tuple(text.strip("\n").split("\n"))
    if result and (reason.startswith("An illegal setup") or lines[0].text.startswith(_BROKEN_PIPE)):
        names = tuple(match[1] for line in lines if (match := _HEADING.fullmatch(line.text)))
        return Log(names, (), (), Rules(), reason, result, whole, derived=False)

    (red, first), (blue, second) = (_setup(lines, side) for side in (RED, BLUE))
    broken = next((at for at, line in enumerate(lines) if _BROKEN_PIPE in line.text), None)
    lines = lines[:broken]
    if not reason and _TURN.fullmatch(lines[-1].text) and not _VERDICT.search(lines[-1].text):
        lines = lines[:-1]  # It was cut short there, which is no fault of the player's.
    answers = [_answer(match[1]) for line in lines if (match := _TURN.fullmatch(line.text))]
    if answers and not answers[-1] and reason.startswith(("Response timeout", NONSENSE)):
        answers.pop()
    limit = re.fullmatch(r"Game declared a draw after ([0-9]{1,9}) turns", reason)
    rules = Rules(int(limit[1]) if limit else math.inf, False, reason == OBJECTIONS[Objection.REPETITION])
    log = Log((red, blue), (first, second), tuple(answers), rules, reason, result, whole, (), broken is None)

    # A log does not say which rules were in force. Of those that fail, the last to do so is the likeliest.
    mismatches = []
    for each in (rules, rules._replace(forgiving=True), rules._replace(forgiving=True, two_square=True)):
        try:
            return _checked(log._replace(rules=each), lines)
        except _Mismatch as mismatch:
            mismatches.append(mismatch)
    raise max(mismatches, key=lambda mismatch: mismatch.line.number)


def _setup(lines: list[Line], side: int) -> tuple[str, Setup]:
    block = lines[side * (ROWS + 1) :][: ROWS + 1]
    if not block:
        raise _Mismatch(lines[-1], f"the log ends before the setup of {COLOURS[side]}")
    heading = _HEADING.fullmatch(block[0].text)
    if not heading or heading[2] != COLOURS[side]:
        raise _Mismatch(block[0], f"expected 'NAME {COLOURS[side]} SETUP', not {quoted(block[0].text)}")
    try:
        return heading[1], Setup.from_board(side, [line.text for line in block[1:]])
    except ValueError as error:
        odd = (line for line in block[1:] if not re.fullmatch("[1-9sBF]{10}", line.text))
        raise _Mismatch(next(odd, block[0]), str(error)) from None


def _answer(echo: str) -> str:
    """The player's own words. Nonsense has no verdict."""
    if echo.strip() == SURRENDER:
        return f"{SURRENDER} "  # Blanks made it nonsense, and the log's lines have been stripped of them.
    said = _VERDICT.sub("", echo)
    return said if said == SURRENDER or read_order(said) else echo


def _checked(log: Log, lines: list[Line]) -> Log:
    written: list[str] = []
    referee = log.play(math.inf, written.append, Watcher())
    for line, due in zip(lines, written, strict=False):
        if line.text.split() != due.split():
            raise _Mismatch(line, f"the rules give {quoted(due, 90)}, not {quoted(line.text, 90)}")
    if len(lines) > len(written):
        line = lines[len(written)]
        state = "the game is over" if referee.result else "a move is due"
        raise _Mismatch(line, f"{state}, but there follows {quoted(line.text, 90)}")
    return log._replace(rulings=tuple(referee.rulings), result=referee.result if log.derived else log.result)

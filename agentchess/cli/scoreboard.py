"""The progress of a match or tournament in the terminal: a line for each game, under a progress bar."""

import sys
from collections.abc import Mapping
from typing import Any, Self

import chess
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

from agentchess.core.referee.record import Record


class Scoreboard:
    def __init__(self, total: int, *, as_json: bool, bar: bool) -> None:
        self._as_json, self._total, self._done = as_json, total, 0
        self.summaries: list[dict[str, Any]] = []
        """Of each game, if JSON is wanted."""
        errors = Console(stderr=True, highlight=False, soft_wrap=True)
        self._errors = errors
        # JSON has standard output to itself.
        self.console = errors if as_json else Console(highlight=False, soft_wrap=True)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.description}", markup=False),
            console=errors,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            refresh_per_second=2,
            disable=not (bar and errors.is_terminal),
        )
        self._task = self._bar.add_task("", total=total)

    def __enter__(self) -> Self:
        if self._done:
            self._errors.print(Text(f"Resuming: {self._done} of {self._total} games are played"))
        self._bar.reset(self._task, completed=self._done)
        if not self._bar.disable:
            self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def recall(self, record: Record) -> None:
        """Counts a game without a word."""
        self._done += 1
        if self._as_json:
            self.summaries.append(summary(record))

    def announce(self, record: Record, status: str) -> None:
        self.recall(record)
        self._bar.update(self._task, completed=self._done, description=status)
        if self._as_json or (not self._bar.disable and sys.stdout.isatty()):
            self._errors.print(
                Text(result_line(record))
            )  # Through the bar's console, it lands above the bar.
        else:
            print(result_line(record), flush=True)

    def warn(self, line: str) -> None:
        self._errors.print(Text(f"agentchess: warning: {line}"))


def result_line(record: Record) -> str:
    reason = record.reason + (f" ({record.detail})" if record.detail else "")
    material = f"{record.material(chess.WHITE)}-{record.material(chess.BLACK)}"
    return (
        f"Game {record.number}: {record.white} - {record.black}  {record.result}  {reason}, "
        f"{record.length} {'ply' if record.length == 1 else 'plies'}, material {material}"
    )


def summary(record: Record) -> dict[str, Any]:
    return {
        "number": record.number,
        "white": record.white,
        "black": record.black,
        "result": record.result,
        "reason": record.reason,
        "detail": record.detail,
        "termination": record.termination,
        "plies": record.length,
        "material": [record.material(chess.WHITE), record.material(chess.BLACK)],
        "opening": record.opening.name,
        "fen": record.fen,
    }


def faults_text(faults: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in faults.items() if count) or "none"


def milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{1000 * seconds:.1f} ms"


def points_text(points: float) -> str:
    return f"{points:.1f}".removesuffix(".0")

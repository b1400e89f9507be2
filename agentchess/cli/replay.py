"""`agentchess GAME replay`: step through a stored game, or export it as pictures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import RenderableType
from rich.text import Text

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE, Seconds, force_option, together
from agentchess.cli.pictures import Exports, picture_options
from agentchess.cli.spectator import as_drawn
from agentchess.cli.viewer import Viewer
from agentchess.cli.window import open_window
from agentchess.core.game import Game, State, states
from agentchess.core.record import Record
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import printable
from agentchess.core.traces.words import one_line

DELAY = 0.25


def replay_command(kind: type[Frontend]) -> click.Command:
    draws = getattr(kind.picture, "__func__", None) is not vars(Frontend)["picture"].__func__
    watch_option = click.option("--watch", is_flag=True, help="Show the game in the window.")

    @click.command("replay")
    @click.argument("file", type=FILE)
    @click.option(
        "--game", "number", type=click.IntRange(1), default=1, metavar="N", help="Which game of the file."
    )
    @click.option(
        "--every",
        type=click.IntRange(1),
        default=1,
        metavar="N",
        help="Show only every Nth position, and the last.",
    )
    @click.option(
        "--delay", type=Seconds(zero=True), help=f"Play by itself at this pace.  [GIF and video: {DELAY}]"
    )
    @together(*[picture_options, force_option] * draws, *[watch_option] * bool(kind.window))
    def command(
        file: Path, number: int, every: int, delay: float | None, watch: bool = False, **outputs: Any
    ) -> None:
        """Step through a game of a results file with the arrow keys, with what each player reported."""
        exports = Exports(**outputs)
        if watch and not exports and (every > 1 or delay is not None):
            raise InputError("--every and --delay do not apply to --watch: the window has its own controls")
        game, record = kind.stored_game(file, number)
        viewer = RecordViewer(kind, game, record, every)
        if exports:
            exports.save(file, viewer.positions, viewer.pictures, DELAY if delay is None else delay)
        if watch and kind.window:
            open_window(kind.window, game=game, record=record)
        elif not exports:
            viewer.run(delay)

    return command


class RecordViewer(Viewer):
    _played: int

    def __init__(self, kind: type[Frontend], game: Game, record: Record, every: int) -> None:
        self._kind, self._game, self._record = kind, game, record
        self._shown = [*range(0, len(record.steps), every), len(record.steps)]
        """How many steps lead to each position."""
        self._rewind()
        super().__init__(printable(" - ".join(record.players)), len(self._shown))

    def parts(self, ply: int) -> list[RenderableType]:
        record, steps = self._record, self._shown[ply]
        report = (steps and record.steps[steps - 1].report) or {}
        lines = [one_line({key: value}) for key, value in report.items()]
        since = self._shown[ply - 1] if ply else 0
        for fault in record.faults:
            if fault.after is not None and (
                since <= fault.after < steps or fault.after == steps == len(record.steps)
            ):
                lines.append(f"Fault of {record.players[fault.side]} ({fault.kind}): {fault.detail}")
        if steps == len(record.steps) and record.outcome:
            lines.append(record.headline())
        board = as_drawn(self._kind.board(self._game, self._state_after(steps)))
        return [board, Text(self._caption(steps), "bold"), *(Text(printable(line)) for line in lines)]

    def pictures(self, track: Callable[[Sequence[int]], Iterable[int]]) -> Iterator[Any]:
        for steps in track(self._shown):
            yield self._kind.picture(self._game, self._state_after(steps), self._caption(steps))

    def _caption(self, steps: int) -> str:
        if not steps:
            return "Start"
        step = self._record.steps[steps - 1]
        side = self._game.seats[step.seat]
        return printable(f"{steps}. {self._game.sides[side]} ({self._record.players[side]}): {step.action}")

    def _state_after(self, steps: int) -> State:
        """No state is kept but the latest, since a game may have many thousands."""
        if steps < self._played:
            self._rewind()
        while self._played < steps:
            self._state, self._played = next(self._states), self._played + 1
        return self._state

    def _rewind(self) -> None:
        self._states = states(self._game, self._record)
        self._state, self._played = next(self._states), 0

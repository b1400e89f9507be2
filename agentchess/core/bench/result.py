"""A run of timed decisions, as a result."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agentchess.core.bench.run import Run
from agentchess.core.support.report import Block, Columns, Report
from agentchess.core.support.table import Table
from agentchess.core.support.text import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class BenchResult(Report):
    tables = ("decisions",)

    def __init__(self, run: Run) -> None:
        self._run, self._figures = run, run.to_dict()
        self.median: float = self._figures["seconds"]["median"]
        """The seconds of a decision, like `p95`."""
        self.p95: float = self._figures["seconds"]["p95"]
        self.ratio: float = self._figures["ratio"]
        """Of the median to that of a plain loop without actors."""

    @cached_property
    def decisions(self) -> Table:
        """A row for each decision, with a column of seconds for each phase."""
        run, rows, phases = self._run, [], list(self._figures["phases"])
        for number, sample in enumerate(run.samples, 1):
            row = {"mind": sample.mind or run.mind, "actors": run.actors, "decision": number}
            names = "position", "stage", "action", "seconds", "plain_seconds", "messages", "nodes", "depth"
            row |= {name: getattr(sample, name) for name in names}
            rows.append(row | {f"phase_{name}": sample.phases.get(name, 0.0) for name in phases})
        return Table((), rows)

    def to_dict(self) -> dict[str, Any]:
        return self._run.to_dict()

    def _blocks(self) -> Iterator[Block]:
        run, figures = self._run, self._figures
        rows = [["ms", "median", "p95", "max", "plain loop", "ratio", "messages"]]
        for name, part in [*figures["stages"].items(), ("all", figures)]:
            beside = ms(part["plain_seconds"]["median"]), f"{part['ratio']:.2f}×", f"{part['messages']:.0f}"
            rows.append([name, *map(ms, part["seconds"].values()), *beside])
        for phase, spread in figures["phases"].items():
            rows.append([printable(f"phase: {phase}"), *map(ms, spread.values()), "", "", ""])
        yield from (run.title, "", Columns(rows, {0}), "")
        yield f"Start-up, with the first muster: {ms(run.startup_seconds)} ms"
        if rates := run.steps_per_second:
            words = "{actors:,} with actors, {plain:,} without, {rules:,} of the rules alone".format(**rates)
            yield f"Steps a second: {words}"
        if search := figures["search"]:
            yield f"Search: {search['nodes_per_second']:,} nodes a second, mean depth {search['depth']:.1f}"
            yield f"Signature: {search['signature'] or 'none, as it needs one thread and no --movetime'}"

    def _figure(self) -> "Figure":
        from agentchess.core.bench.chart import chart

        return chart(self._run)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.2f}" if seconds < 1 else f"{seconds * 1000:,.0f}"

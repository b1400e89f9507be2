"""The picture of a run: how the times are spread, and where they go."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from agentchess.core.bench.run import Run

AGENTS, PLAIN = "#3b6ea5", "#b0b0b0"


def chart(run: Run) -> Figure:
    figure = Figure(figsize=(10, 4), dpi=130, layout="constrained")
    figure.suptitle(run.title, parse_math=False)
    spread, split = figure.subplots(1, 2, width_ratios=(3, 2))

    agents = [sample.seconds * 1000 for sample in run.samples]
    plain = [sample.plain_seconds * 1000 for sample in run.samples]
    bins = np.geomspace(min(agents + plain) * 0.9, max(agents + plain) * 1.1, 40).tolist()
    spread.hist(plain, bins, color=PLAIN, hatch="//", edgecolor="white", label=f"{run.yardstick}, plain loop")
    spread.hist(agents, bins, color=AGENTS, alpha=0.8, label="agents")
    spread.set(xscale="log", xlabel="milliseconds a decision", ylabel="decisions")
    spread.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    spread.xaxis.set_major_formatter("{x:g}")
    spread.xaxis.set_minor_formatter(NullFormatter())
    spread.legend(frameon=False)

    phases = run.phases()
    medians = [each["median"] * 1000 for each in phases.values()]
    split.bar_label(split.barh(range(len(phases)), medians, color=AGENTS), fmt="%.2f", padding=3)
    split.set_yticks(range(len(phases)), list(phases), parse_math=False)
    split.invert_yaxis()
    split.margins(x=0.2)
    split.set(xlabel="median milliseconds, by phase")

    for axes in (spread, split):
        axes.spines[["top", "right"]].set_visible(False)
    return figure

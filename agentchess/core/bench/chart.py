"""The picture of a run: how the times are spread, and where they go."""

import io
import statistics
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from agentchess.chess.bench.timing import Sample

AGENTS, PLAIN = "#3b6ea5", "#b0b0b0"


def chart(samples: Sequence[Sample], title: str, image_format: str) -> bytes:
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(title, parse_math=False)
    spread, split = figure.subplots(1, 2, width_ratios=(3, 2))

    agents = [sample.seconds * 1000 for sample in samples]
    plain = [sample.plain_seconds * 1000 for sample in samples]
    bins = np.geomspace(min(agents + plain) * 0.9, max(agents + plain) * 1.1, 40).tolist()
    spread.hist(plain, bins, color=PLAIN, hatch="//", edgecolor="white", label="classic rule, plain loop")
    spread.hist(agents, bins, color=AGENTS, alpha=0.8, label="agents")
    spread.set(xscale="log", xlabel="milliseconds a decision", ylabel="decisions")
    spread.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    spread.xaxis.set_major_formatter("{x:g}")
    spread.xaxis.set_minor_formatter(NullFormatter())
    spread.legend(frameon=False)

    phases = list(dict.fromkeys(phase for sample in samples for phase in sample.phases))
    medians = [statistics.median(each.phases.get(phase, 0) for each in samples) * 1000 for phase in phases]
    split.bar_label(split.barh(range(len(phases)), medians, color=AGENTS), fmt="%.2f", padding=3)
    split.set_yticks(range(len(phases)), phases, parse_math=False)
    split.invert_yaxis()
    split.margins(x=0.2)
    split.set(xlabel="median milliseconds, by phase")

    for axes in (spread, split):
        axes.spines[["top", "right"]].set_visible(False)
    image = io.BytesIO()
    figure.savefig(image, format=image_format, dpi=130)
    return image.getvalue()

"""The timeline: a row for each agent, with a bar for the work behind each of its messages."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from agentchess.core.support.errors import InputError
from agentchess.core.traces.event import BOARD, LISTENER, Event, kind_of
from agentchess.core.traces.figures.common import slide_for
from agentchess.core.traces.figures.slide import BAND, FAINT, HEIGHT, MARGIN, RULE, TOP, WIDTH, Slide
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.outline import agents_of
from agentchess.core.traces.words import counted

RIGHT = WIDTH - MARGIN
ROWS_TOP, ROWS_BOTTOM, AXIS = TOP + 30, HEIGHT - 116, HEIGHT - 52
NAME_ROOM, SMALLEST_NAME = 150, 14
PALETTE = "#1565b0", "#e08a00", "#0b9a74", "#c05a9a", "#56b4e9", "#b8500a", "#1c2330"
OTHERS = "#8a93a2"
ROUNDING = 2e-6
"""A trace has whole microseconds, so work that does not overlap may seem to by this much."""
HOUSEKEEPING = ("muster", "update")


def draw_timeline(decision: FoldedDecision) -> Slide:
    """Starting the actors may take far longer than the decision, and so is left out."""
    # The listener's work is not timed, and that behind a letter is part of its writer's reply.
    events = [each for each in decision.events if each.sender != LISTENER and kind_of(each) != "letter"]
    if not events:
        raise InputError("none of these messages has work behind it for a timeline to show")
    events = [event for event in events if event.phase not in HOUSEKEEPING] or events
    senders = {event.sender for event in events}
    agents = [agent for agent in agents_of(events) if agent in senders]
    counts = at_work(events)
    peak = max((count for _, count in counts), default=0)
    left_out = [name for name in HOUSEKEEPING if _has(decision.events, name) and not _has(events, name)]
    facts = [
        "one agent at work at a time" if peak <= 1 else f"up to {counted(peak, 'agent')} at work at once"
    ]
    slide = slide_for(decision, *facts, *([f"without {' and '.join(left_out)}"] if left_out else []))

    pitch = min((ROWS_BOTTOM - ROWS_TOP) / len(agents), 56)
    left = _draw_names(slide, [decision.name(agent) for agent in agents], pitch)
    began = min(_span(event)[0] for event in events)
    seconds = max(max(event.time for event in events) - began, 1e-5)
    _draw_axis(slide, left, seconds)

    def x_of(time: float) -> float:
        return left + (RIGHT - left) * (time - began) / seconds

    rows = {agent: ROWS_TOP + pitch * (row + 0.15) for row, agent in enumerate(agents)}
    colors = dict(zip(dict.fromkeys(map(_phase, events)), PALETTE, strict=False))
    bars = defaultdict(list)
    for event in events:
        start, end = map(x_of, _span(event))
        bars[colors.get(_phase(event), OTHERS)].append(
            ((start, rows[event.sender]), (max(end - start, 1.5), 0.7 * pitch))
        )
    for color, boxes in bars.items():
        slide.boxes(boxes, color)
    _draw_key(slide, left, colors | ({"others": OTHERS} if OTHERS in bars else {}))
    _draw_counts(slide, left, [(x_of(time), count) for time, count in counts], peak)
    return slide


def at_work(events: Iterable[Event]) -> list[tuple[float, int]]:
    """How many agents are at work, from each moment at which that changes."""
    spans = [(start + ROUNDING, end) for start, end in map(_span, events) if end - start > ROUNDING]
    changes = sorted(change for start, end in spans for change in ((start, 1), (end, -1)))
    counts = itertools.accumulate(step for _, step in changes)
    return [(time, count) for (time, _), count in zip(changes, counts, strict=True)]


def _span(event: Event) -> tuple[float, float]:
    return event.time - max(event.worked, 0), event.time


def _phase(event: Event) -> str:
    return event.phase or "no phase"


def _has(events: Iterable[Event], phase: str) -> bool:
    return any(event.phase == phase and event.receiver != BOARD for event in events)


def _draw_names(slide: Slide, names: Sequence[str], pitch: float) -> float:
    """Where the rows are low, the names take turns in two columns. Returns where the bars begin."""
    columns = 1 if pitch >= SMALLEST_NAME + 1 else 2
    every = math.ceil((SMALLEST_NAME + 1) / (pitch * columns))
    left = MARGIN + NAME_ROOM * columns
    for row in range(0, len(names), 2 * every):
        slide.box((MARGIN, ROWS_TOP + pitch * row), (RIGHT - MARGIN, pitch), BAND)
    for turn, row in enumerate(range(0, len(names), every)):
        at = left - 8 - NAME_ROOM * ((turn + 1) % columns), ROWS_TOP + pitch * (row + 0.5)
        slide.text(at, names[row], max(SMALLEST_NAME, min(17, pitch - 5)), room=NAME_ROOM - 8, align="right")
    return left


def _draw_axis(slide: Slide, left: float, seconds: float) -> None:
    unit, length = ("s", seconds) if seconds >= 2 else ("ms", seconds * 1000)
    for tick in MaxNLocator(8, steps=(1, 2, 5, 10)).tick_values(0, length):
        if 0 <= tick <= length:
            x = left + (RIGHT - left) * tick / length
            slide.line([(x, ROWS_TOP), (x, AXIS + 5)], RULE)
            slide.text((x, AXIS + 19), f"{tick:g} {unit}", 16, FAINT, align="center")
    slide.line([(left, AXIS), (RIGHT, AXIS)], FAINT)


def _draw_key(slide: Slide, left: float, colors: dict[str, str]) -> None:
    x, room = left, (RIGHT - left) / len(colors) - 42
    for name, color in colors.items():
        slide.box((x, TOP + 2), (16, 16), color)
        x += 42 + slide.text((x + 22, TOP + 10), name, 17, room=room)


def _draw_counts(slide: Slide, left: float, counts: Sequence[tuple[float, int]], peak: int) -> None:
    top = ROWS_BOTTOM + 14
    steps = [(left, float(AXIS))]
    for x, count in counts:
        steps += [(x, steps[-1][1]), (x, AXIS - (AXIS - top) * count / peak)]
    slide.add(Polygon(steps, facecolor=OTHERS, edgecolor="none"))
    slide.text((left - 36, (top + AXIS) / 2), "at work", 17, align="right")
    slide.text((left - 6, top), str(peak), 14, FAINT, align="right")
    slide.text((left - 6, AXIS), "0", 14, FAINT, align="right")

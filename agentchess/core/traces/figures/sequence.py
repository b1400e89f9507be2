"""The sequence diagram: time runs down, with each phase's caption beside its arrows."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

from agentchess.core.traces.event import BOARD, is_member
from agentchess.core.traces.figures.common import COLORS, slide_for
from agentchess.core.traces.figures.slide import (
    BAND,
    FAINT,
    HEIGHT,
    INK,
    MARGIN,
    PAPER,
    RULE,
    TOP,
    WIDTH,
    Slide,
    width_of,
    wrapped,
)
from agentchess.core.traces.folding import FoldedDecision, Phase
from agentchess.core.traces.outline import (
    Arrow,
    Lane,
    arrows_of,
    gist,
    lanes_of,
    loop_label,
    loop_of,
)
from agentchess.core.traces.words import counted, duration, passages

MOST_APART = 4
HEAD = 36
BODY_TOP, BODY_BOTTOM = TOP + HEAD + 8, HEIGHT - 20
CAPTION_LEFT, CAPTION_ROOM = 150, 280
LANES_LEFT, LANES_RIGHT = 460, WIDTH - MARGIN - 10
LOWEST_ROW, HIGHEST_ROW, LOWEST_BAND = 27, 72, 46
PADDING, LOOP_PADDING = 6, 20


@dataclass
class Band:
    """A phase, or a note in place of several."""

    name: str
    time: str
    caption: str
    rows: list[list[Arrow]] = field(default_factory=list)
    left_out: int = 0
    """Messages for which there is no room."""

    @property
    def arrows(self) -> list[Arrow]:
        return [arrow for row in self.rows for arrow in row]

    @property
    def loop(self) -> range:
        return loop_of([row[0] for row in self.rows])

    def height(self, pitch: float) -> float:
        rows = len(self.rows) + bool(self.left_out)
        return max(rows * pitch + PADDING + LOOP_PADDING * bool(self.loop), LOWEST_BAND)


def draw_sequence(decision: FoldedDecision) -> Slide:
    # The few members that a filter leaves have a lane each, if there is room for all their arrows.
    for most_apart in (MOST_APART, 1) if decision.count < len(decision.whole) else (1,):
        by_agent = lanes_of(decision, most_apart)
        lanes = list(dict.fromkeys(by_agent.values()))
        bands = [_band(phase, by_agent, lanes) for phase in decision.phases]
        if _fits(bands, LOWEST_ROW):
            break
    bands = _fitted(bands, decision.phases)
    pitch = next(each for each in range(HIGHEST_ROW, 0, -1) if _fits(bands, each))
    xs = _spread(lanes, [arrow for band in bands for arrow in band.arrows])
    tops = list(itertools.accumulate((band.height(pitch) for band in bands), initial=float(BODY_TOP)))

    slide = slide_for(decision, duration(decision.seconds))
    for top, bottom in list(itertools.pairwise(tops))[::2]:
        slide.box((MARGIN - 10, top), (WIDTH - 2 * MARGIN + 20, bottom - top), BAND)
    _draw_lanes(slide, xs, tops[-1])
    for band, top in zip(bands, tops, strict=False):
        _draw_caption(slide, band, top, band.height(pitch))
        _draw_rows(slide, decision, band, xs, top, pitch)
    return slide


def _band(phase: Phase, by_agent: dict[str, Lane], lanes: list[Lane]) -> Band:
    """A message that is passed straight on shares its row with the next."""

    def heading(arrow: Arrow) -> int:
        return lanes.index(arrow.receiver) - lanes.index(arrow.sender)

    rows: list[list[Arrow]] = []
    for arrow in arrows_of(phase, by_agent):
        last = rows[-1][-1] if rows else arrow
        onward = last.receiver == arrow.sender and heading(last) * heading(arrow) > 0
        if onward and last.rounds == arrow.rounds == 1:
            rows[-1].append(arrow)
        else:
            rows.append([arrow])
    return Band(phase.name, duration(phase.seconds) if phase.seconds else "", phase.caption, rows)


def _fits(bands: Sequence[Band], pitch: float) -> bool:
    return sum(band.height(pitch) for band in bands) <= BODY_BOTTOM - BODY_TOP


def _fitted(bands: list[Band], phases: Sequence[Phase]) -> list[Band]:
    """Long phases lose the rows that say least, and then phases are left out of the middle. Both are said."""
    longest = (BODY_BOTTOM - BODY_TOP) // LOWEST_ROW
    for most in range(longest, 1, -1):
        if _fits(bands, LOWEST_ROW):
            return bands
        for band in (band for band in bands if len(band.rows) > most + (not band.left_out)):
            for row in sorted(band.rows, key=_says_most)[most:]:
                band.left_out += sum(len(arrow.events) for arrow in row)
                band.rows.remove(row)

    shown, kept = bands, min(len(bands), longest)
    while not _fits(shown, LOWEST_ROW):
        kept -= 1
        start, end = (kept + 1) // 2, len(bands) - kept // 2
        names = ", ".join(dict.fromkeys(phase.name for phase in phases[start:end]))
        note = Band("…", "", f"{counted(end - start, 'more phase')}: {names}")
        note.left_out = sum(phase.count for phase in phases[start:end])
        shown = [*bands[:start], note, *bands[end:]]
    return shown


def _says_most(row: list[Arrow]) -> tuple[bool, bool]:
    """Sorts letters first, and then the rows that have any content."""
    is_empty = not any(event.content for arrow in row for event in arrow.events)
    return row[0].kind != "letter", is_empty


def _spread(lanes: list[Lane], arrows: list[Arrow]) -> dict[Lane, float]:
    """The widest gaps are where most is said."""
    weights = [1.0] * (len(lanes) - 1) + [0.0]  # Of the gap on each lane's right.
    for arrow in arrows:
        left, right = sorted((lanes.index(arrow.sender), lanes.index(arrow.receiver)))
        if left == right:
            weights[left] = max(weights[left], 2.0 + len(passages(arrow.events)) / 5)
        elif right - left == 1 and lanes[left].key != BOARD:
            weights[left] = max(weights[left], 3.8 if is_member(lanes[right].key) else 2.0)
    for left, pair in enumerate(itertools.pairwise(lanes)):
        if all(is_member(lane.key) for lane in pair):  # Only their names are between them.
            need = min(max(width_of(_name(lane), 15, True) for lane in pair) + 22, 160) / 80
            weights[left], weights[left + 1] = max(weights[left], need), max(weights[left + 1], need / 2)
    if lanes[0].key == BOARD:  # However many lanes there are, one word must fit.
        weights[0] = max(weights[0], sum(weights) / 8)
    room = LANES_RIGHT - LANES_LEFT - (0 if weights[-1] else 24)
    shares = (edge / (sum(weights) or 1) for edge in itertools.accumulate(weights, initial=0.0))
    return {lane: LANES_LEFT + room * share for lane, share in zip(lanes, shares, strict=False)}


def _name(lane: Lane) -> str:
    return f"{lane.size:,} {lane.name}" if lane.size > 1 else lane.name


def _draw_lanes(slide: Slide, xs: dict[Lane, float], bottom: float) -> None:
    for lane, x in xs.items():
        gap = min([400, *(abs(x - other) for other in xs.values() if other != x)])
        room = min(200, gap - 6, gap / 2 + LANES_RIGHT + 8 - x)  # The last name is pushed left by the edge.
        width = min(width_of(_name(lane), 17, True) + 24, room)
        left = min(x - width / 2, LANES_RIGHT + 12 - width)
        for shift in (8, 4, 0) if lane.size > 1 else (0,):
            slide.line([(x + shift, TOP + HEAD), (x + shift, bottom)], RULE, 1.5)
            slide.box((left + shift, TOP - shift), (width, HEAD), PAPER, INK, 6)
        at = left + width / 2, TOP + HEAD / 2
        slide.text(at, _name(lane), 17, room=width - 8, align="center", bold=True, smallest=12)


def _draw_caption(slide: Slide, band: Band, top: float, height: float) -> None:
    middle = top + height / 2
    at = MARGIN, middle - 9 * bool(band.time)
    slide.text(at, band.name, 17, room=CAPTION_LEFT - MARGIN - 6, bold=True, smallest=13)
    slide.text((MARGIN, middle + 11), band.time, 14, FAINT)
    for size in (16, 15, 14, 13):
        lines = wrapped(band.caption, size, CAPTION_ROOM, int((height - 2) // (1.2 * size)))
        if not lines or width_of(lines[-1], size) <= CAPTION_ROOM:
            break
    for index, line in enumerate(lines):
        y = middle + 1.2 * size * (index - (len(lines) - 1) / 2)
        slide.text((CAPTION_LEFT, y), line, size, room=CAPTION_ROOM)


def _draw_rows(
    slide: Slide, decision: FoldedDecision, band: Band, xs: dict[Lane, float], top: float, pitch: float
) -> None:
    size = min(17, pitch - 12)
    y = top + max(0, LOWEST_BAND - pitch - PADDING) / 2 * (len(band.rows) < 2)
    for place, row in enumerate(band.rows):
        if band.loop and place == band.loop[0]:
            _draw_loop(slide, band, xs, y + 3, len(band.loop) * pitch + LOOP_PADDING)
            y += LOOP_PADDING
        for arrow in row:
            _draw_arrow(slide, decision, arrow, xs, y + (pitch + size + 8) / 2, size)
        y += pitch
    if band.left_out:
        words = f"… {counted(band.left_out, 'more message')}"
        slide.text(((LANES_LEFT + LANES_RIGHT) / 2, y + pitch / 2 + 3), words, size, FAINT, align="center")


def _draw_loop(slide: Slide, band: Band, xs: dict[Lane, float], top: float, height: float) -> None:
    arrows = [arrow for place in band.loop for arrow in band.rows[place]]
    ends = [xs[lane] for arrow in arrows for lane in (arrow.sender, arrow.receiver)]
    left = min(ends) - 16
    right = LANES_RIGHT + 10 if any(arrow.sender == arrow.receiver for arrow in arrows) else max(ends) + 22
    label = f"loop, {loop_label(arrows)}"
    slide.box((left, top), (right - left, height), "none", FAINT)
    slide.box((left, top), (width_of(label, 14, True) + 16, 20), FAINT)
    slide.text((left + 8, top + 10), label, 14, PAPER, bold=True)


def _draw_arrow(
    slide: Slide, decision: FoldedDecision, arrow: Arrow, xs: dict[Lane, float], y: float, size: float
) -> None:
    start, end = xs[arrow.sender], xs[arrow.receiver]
    color, width = COLORS["lost" if arrow.is_lost else arrow.kind], 3 if len(arrow.events) > 1 else 1.6
    if start == end:
        points = [(start + 8, y - size), (start + 36, y - size), (start + 36, y), (start + 8, y)]
        at, room = (start + 44, y - size / 2), LANES_RIGHT - start - 40
    else:
        points = [(start, y), (end, y)]
        at, room = (min(start, end) + 12, y - size / 2 - 6), abs(end - start) - 20
    slide.arrow(points, color, width, dashed=arrow.kind == "reply")
    used = slide.text(at, arrow.label, size, color, room=room, bold=True, smallest=12) + 10
    words = gist(arrow, decision, lambda text: width_of(text, size - 2) <= room - used)
    slide.text((at[0] + used, at[1] + 0.7), words, size - 2, FAINT)

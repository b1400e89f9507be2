"""The graph of who talked to whom: the members in a ring, round their supervisor."""

import math
from collections import Counter
from collections.abc import Sequence

from agentchess.core.traces.event import is_member, kind_of
from agentchess.core.traces.figures.common import COLORS, slide_for
from agentchess.core.traces.figures.slide import (
    FAINT,
    HEIGHT,
    INK,
    MARGIN,
    PAPER,
    TOP,
    WIDTH,
    Point,
    Slide,
    width_of,
)
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.outline import agents_of
from agentchess.core.traces.words import counted

RING_TOP, RING_BOTTOM, RADIUS = TOP + 4, HEIGHT - 52, 370
MIDDLE = WIDTH / 2, (RING_TOP + RING_BOTTOM) / 2
MOST_ARROWS = 250
SMALLEST_NAME = 13
TALK = "#9fbfe2"


def draw_graph(decision: FoldedDecision) -> Slide:
    agents = agents_of(decision.events)
    members = list(filter(is_member, agents))
    hubs = [agent for agent in agents if not is_member(agent)]
    talk: Counter[tuple[str, ...]] = Counter()
    letters: Counter[tuple[str, ...]] = Counter()
    lost: Counter[tuple[str, ...]] = Counter()
    totals = Counter(agent for event in decision.events for agent in {event.sender, event.receiver})
    for event in decision.events:
        pair = event.sender, event.receiver
        if event.fate:
            lost[pair] += 1
        elif kind_of(event) == "letter":
            letters[pair] += 1
        else:
            talk[tuple(sorted(pair))] += 1

    places = _ring(members) | _column(hubs, centred=not letters)
    facts = [counted(len(members), decision.legend.member)]
    if len(letters) > MOST_ARROWS:
        facts.append(f"the busiest {MOST_ARROWS} of {len(letters):,} routes between them")
    slide = slide_for(decision, *facts)
    most = max((talk + letters + lost).values())
    thickest = 9 if len(talk) + len(letters) <= 40 else 4
    for (one, other), count in talk.items():
        slide.line(
            [places[one], places[other]], TALK, 1 + (thickest - 1) * count / most / (3 if letters else 1)
        )
    for (sender, receiver), count in letters.most_common(MOST_ARROWS):
        color = COLORS["letter"] + ("" if len(letters) <= 60 else "80")
        slide.arrow(_curve(places[sender], places[receiver]), color, 1 + (thickest - 1) * count / most)
    for (sender, receiver), count in lost.most_common(MOST_ARROWS):
        way, color = (
            _curve(places[sender], places[receiver]),
            COLORS["lost"] + ("" if len(lost) <= 60 else "80"),
        )
        slide.arrow(way[: max(2, len(way) // 2)], color, 1 + (thickest - 1) * count / most, dashed=True)

    pitch = (RING_BOTTOM - RING_TOP) / max(math.ceil(len(members) / 2), 1)
    for index, agent in enumerate(members):
        named = index % math.ceil((SMALLEST_NAME + 1) / pitch) == 0
        _draw_member(slide, places[agent], decision.name(agent) if named else "", totals[agent], pitch)
    for agent in hubs:
        _draw_hub(slide, places[agent], decision.name(agent), totals[agent])
    _draw_key(slide, bool(letters), bool(lost))
    return slide


def _ring(members: Sequence[str]) -> dict[str, Point]:
    """Up the left side and down the right, at even steps in height, so that the names keep apart."""
    places, half = {}, math.ceil(len(members) / 2)
    for side, some in (-1, members[:half]), (1, members[half:]):
        for index, member in enumerate(some):
            down = side * ((2 * index + 1) / len(some) - 1)
            x = MIDDLE[0] + side * RADIUS * math.sqrt(1 - 0.75 * down**2)
            places[member] = x, MIDDLE[1] + down * (RING_BOTTOM - RING_TOP) / 2
    return places


def _column(hubs: Sequence[str], *, centred: bool) -> dict[str, Point]:
    """Down from the top. The last is in the middle, unless letters would then seem to pass through it."""
    step = min(76 if centred else 52, (MIDDLE[1] - RING_TOP - 20) / max(len(hubs) - 1, 1))
    places = {hub: (MIDDLE[0], RING_TOP + 10 + step * index) for index, hub in enumerate(hubs)}
    return places | ({hubs[-1]: MIDDLE} if centred and hubs else {})


def _curve(start: Point, end: Point) -> list[Point]:
    """It bends into the ring, and to one side of the arrow that comes back."""
    tail, tip, middle = complex(*start), complex(*end), complex(*MIDDLE)
    inward = (middle - (tail + tip) / 2) / RADIUS
    via = (tail + tip) / 2 + inward * (40 + min(abs(tip - tail), 300) / 3) + 0.12j * (tip - tail)
    points = [
        (1 - t) ** 2 * tail + 2 * t * (1 - t) * via + t**2 * tip for t in (step / 60 for step in range(61))
    ]
    clear = [each for each in points if abs(each - tip) > 22]
    last = clear[-1] if clear else via
    clear = [*(clear or [tail]), tip + (last - tip) * 9 / (abs(last - tip) or 1)]
    return [(each.real, each.imag) for each in clear]


def _draw_member(slide: Slide, place: Point, name: str, total: int, pitch: float) -> None:
    slide.disc(place, min(8, pitch / 3), PAPER, INK)
    if name:
        (x, y), size = place, max(SMALLEST_NAME, min(19, pitch - 8))
        if x < MIDDLE[0]:
            width = slide.text((x - 16, y), name, size, room=x - MARGIN - 60, align="right")
            slide.text((x - 26 - width, y), f"{total:,}", size - 2, FAINT, align="right")
        else:
            width = slide.text((x + 16, y), name, size, room=WIDTH - x - MARGIN - 60)
            slide.text((x + 26 + width, y), f"{total:,}", size - 2, FAINT)


def _draw_hub(slide: Slide, place: Point, name: str, total: int) -> None:
    count = width_of(f"{total:,}", 17)
    width = min(width_of(name, 19, True), 220) + count + 42
    left, y = place[0] - width / 2, place[1]
    slide.box((left, y - 19), (width, 38), PAPER, INK, 6)
    slide.text((left + 14, y), name, 19, room=220, bold=True)
    slide.text((left + width - 14, y), f"{total:,}", 17, FAINT, align="right")


def _draw_key(slide: Slide, with_letters: bool, with_lost: bool) -> None:
    x, y = float(MARGIN), HEIGHT - 28
    slide.line([(x, y), (x + 36, y)], TALK, 5)
    x += 80 + slide.text((x + 46, y), "questions and replies", 16, FAINT)
    if with_letters:
        slide.arrow([(x, y), (x + 36, y)], COLORS["letter"])
        x += 80 + slide.text((x + 46, y), "letters between members", 16, FAINT)
    if with_lost:
        slide.arrow([(x, y), (x + 36, y)], COLORS["lost"], dashed=True)
        slide.text((x + 46, y), "did not arrive", 16, FAINT)
    words = "Numbers count the messages sent and received."
    slide.text((WIDTH - MARGIN, y), words, 16, FAINT, align="right")

"""A trace in the terminal: a line for each phase, which opens into rounds and messages."""

from collections.abc import Iterable, Iterator

from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event
from agentchess.core.traces.folding import Burst, FoldedDecision, Part, Round, Step
from agentchess.core.traces.words import counted, duration, one_line, passage

LEVELS = ("decisions", "phases", "rounds", "messages")

NAME_WIDTH = len("white.supervisor")
LONGEST_SUMMARY = 60
"""On the line of a round's like messages."""


def as_text(decisions: Iterable[FoldedDecision], level: str = "phases") -> Iterator[str]:
    game: int | None = 1
    for index, decision in enumerate(decisions):
        if index and level != "decisions":
            yield "\n"
        if decision.game not in (game, None):
            game = decision.game
            yield f"Game {game}\n"
        yield f"{decision.caption} ({_size(decision)}, {duration(decision.seconds)})\n"
        phases = decision.phases if level != "decisions" else []
        widths = (
            max([9, *(len(phase.name) for phase in phases if len(phase.name) <= NAME_WIDTH)]),
            max([13, *(len(_size(phase)) for phase in phases)]),
        )
        for phase in phases:
            yield _step(phase.name, phase, widths)
            if level == "rounds":
                for each in phase.rounds:
                    yield from _round(each, widths, alone=each.whole == phase.whole)
            elif level == "messages":
                yield from _messages(phase.events, decision)


def _size(part: Part) -> str:
    whole = counted(len(part.whole), "message")
    return whole if part.count == len(part.whole) else f"{part.count:,} of {whole}"


def _step(name: str, step: Step, widths: tuple[int, int]) -> str:
    return f"  {name:<{widths[0]}} {_size(step):>{widths[1]}} {duration(step.seconds):>9}  {step.caption}\n"


def _round(each: Round, widths: tuple[int, int], *, alone: bool) -> Iterator[str]:
    if not alone and len(each.whole) > 1:
        yield _step("  round", each, widths)
    for burst in each.bursts:
        yield _burst(burst, each.decision)


def _burst(burst: Burst, decision: FoldedDecision) -> str:
    sender, receiver = (
        decision.name(agents[0]) if len(agents) == 1 else counted(len(agents), decision.legend.member)
        for agents in (burst.senders, burst.receivers)
    )
    words = one_line(decision.notation.content(burst.events[0])) if burst.alike else ""
    if marks := burst.passages:
        words = f"[{marks}] {words}"
    if len(words) > LONGEST_SUMMARY:
        words = words[: LONGEST_SUMMARY - 3] + "..."
    return _line(f"{'':6}{_route(sender, receiver)}  {burst.type:<11} {words}")


def _messages(events: Iterable[Event], decision: FoldedDecision) -> Iterator[str]:
    last = None
    for event in events:
        said = event.sender, event.type, event.content, passage(event)
        words = "(the same)" if event.content and said == last and not said[-1] else decision.summary(event)
        route = _route(decision.name(event.sender), decision.name(event.receiver))
        question = "" if event.answers is None else f"re {event.answers}"
        when = f"{event.order:>7} {event.time * 1000:>10.2f} ms"
        yield _line(f"{when}  {route}  {question:<8} {event.type:<11} {words}")
        last = said


def _route(sender: str, receiver: str) -> str:
    return f"{sender:>{NAME_WIDTH}} → {receiver:<{NAME_WIDTH}}"


def _line(text: str) -> str:
    return printable(text).rstrip() + "\n"

"""Gives the events of a version 1 file what version 2 records: game, ply, decision and `answers`."""

from collections.abc import Iterable, Iterator

from agentchess.core.traces.event import BOARD, LISTENER, Event
from agentchess.core.traces.merging import GameCounter


def upgraded(events: Iterable[Event]) -> Iterator[Event]:
    """Completes the events in place, which is several times quicker than making them again."""
    games = GameCounter()
    asked: dict[tuple[str, str], int] = {}
    for number, heard in enumerate(_decisions(events), 1):
        ply = _ply(heard)
        game = games.of(ply)
        for event in heard:
            answers = None
            if _is_question(event):
                asked[event.sender, event.receiver] = event.order
            elif event.receiver == LISTENER:
                answers = asked.get((event.receiver, event.sender))
            else:
                answers = asked.pop((event.receiver, event.sender), None)
            vars(event).update(game=game, ply=ply, decision=number, answers=answers)
        yield from heard


def _is_question(event: Event) -> bool:
    return event.sender == LISTENER or (event.sender.endswith(".supervisor") and event.receiver != LISTENER)


def _decisions(events: Iterable[Event]) -> Iterator[list[Event]]:
    """Each ends with the announcement of its move."""
    heard: list[Event] = []
    concluded = False
    for event in events:
        if concluded and event.sender == LISTENER and not _winds_up(event, heard[-1]):
            yield heard
            heard, concluded = [], False
        heard.append(event)
        concluded = concluded or event.concludes
    if heard:
        yield heard


def _winds_up(event: Event, last: Event) -> bool:
    """Whether the listener is playing the move that was just ranked, or announcing it."""
    if last.receiver == BOARD:
        return bool(last.content.get("move")) and event.phase == "update"
    return event.receiver == BOARD and last.phase == "choice"


def _ply(heard: list[Event]) -> int | None:
    """Version 1 wrote every position as FEN, which says who is to move and the number of the move."""
    contents = (event.content for event in reversed(heard) if event.sender == LISTENER)
    told = (content["fen"] for content in contents if "fen" in content)
    match str(next(told, "")).split():
        case [_, "w" | "b" as turn, _, _, _, number] if number.isdecimal() and len(number) < 10:
            return 2 * max(int(number) - 1, 0) + (turn == "b")
    return None

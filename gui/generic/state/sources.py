"""The games in a file: a results file, or a trace."""

import itertools
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from agentchess.core.record import Reason, Record, Step
from agentchess.core.referee.stored import list_games, read_game
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import file_name, read_lines
from agentchess.core.traces.file import FORMAT
from agentchess.core.traces.skimming import SkimmedDecision, skim_trace
from agentchess.core.traces.words import counted

from .course import Course
from .history import Turn
from .session import GameSession
from .setup import title

MOST_LISTED = 100_000


class Listing(NamedTuple):
    path: Path
    row: tuple[str, str, str]
    """Its players, its occasion and its result."""
    read: Callable[[], Course]


def games_in(path: Path, kind: type[GameSession]) -> list[Listing]:
    """Raises `InputError` unless there is one."""
    first = next((line for line in read_lines(path) if line.strip()), "")
    if not first.lstrip().startswith("{") and (other := kind.other_game(path)):
        return [Listing(path, _row(other[1], kind), partial(kind.stored, *other, path.absolute().parent))]
    found = _traced_games(path, kind) if FORMAT.name in first[:100] else _stored_games(path, kind)
    if not (listings := list(itertools.islice(found, MOST_LISTED))):
        raise InputError(f"{file_name(path)} holds no game of {kind.rules.name}")
    if next(found, None):
        warnings.warn(f"Only the first {MOST_LISTED:,} games are listed.", InputWarning, stacklevel=2)
    return listings


def _stored_games(path: Path, kind: type[GameSession]) -> Iterator[Listing]:
    def read(number: int) -> Course:
        return kind.stored(*read_game(path, kind.rules, number), path.absolute().parent)

    for number, record in enumerate(list_games(path, kind.rules), 1):
        yield Listing(path, _row(record, kind), partial(read, number))


def _row(record: Record, kind: type[GameSession]) -> tuple[str, str, str]:
    return " – ".join(map(title, record.players)), kind.occasion(record), _result(record)


def _result(record: Record) -> str:
    if len(record.places) != 2:
        return "-".join(map(str, record.places))
    return "-".join(f"{record.points(side):g}".replace("0.5", "½") for side in (0, 1))


def _traced_games(path: Path, kind: type[GameSession]) -> Iterator[Listing]:
    skimmed = skim_trace(path, kind.rules.name, ("seat", "action"))
    for game, run in itertools.groupby(skimmed, attrgetter("game")):
        if decisions := [decision for decision in run if len(decision.played) == 2]:
            row = f"Game {game or 1}", counted(len(decisions), "action"), ""
            yield Listing(path, row, partial(_traced_game, path, kind, decisions))


def _traced_game(path: Path, kind: type[GameSession], decisions: Sequence[SkimmedDecision]) -> Course:
    try:
        course = kind.course_of(kind.traced_setup([decision.events for decision in decisions]))
        game, history = course.setup.game, course.history
        for decision in decisions:
            seat, action = decision.played["seat"], decision.played["action"]
            for _ in game.seats:  # A turn that was lost to a fault has played nothing.
                if history.present.to_act not in (seat, None):
                    history.add(Turn(history.present.to_act, Reason.CRASH))
            history.add(Turn.of(Step(seat, action), (), decision.events))
            if game.scene(history.present) not in (each.content.get("after") for each in decision.events):
                raise ValueError
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{file_name(path)} is not the whole trace of a game of {kind.rules.name}") from None
    return course

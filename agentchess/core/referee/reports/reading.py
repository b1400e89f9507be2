"""A results file as the result of its contest. None of its players is loaded or run."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec

from agentchess.core.game import Game, check_record
from agentchess.core.record import Record
from agentchess.core.referee.classroom.roll import Roll
from agentchess.core.referee.entrant import Entrant, LeftOut
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Caps, Limits, Periods, TimeControl
from agentchess.core.referee.match import Match
from agentchess.core.referee.reports.contests import MatchResult, TournamentResult
from agentchess.core.referee.reports.tuning import TuningResult
from agentchess.core.referee.results import RESULTS, Header, reporting_damage
from agentchess.core.referee.schedule import Schedule, pairings
from agentchess.core.referee.statistics import Sprt
from agentchess.core.referee.tournament import Tournament
from agentchess.core.referee.tuning.grid import Axis
from agentchess.core.referee.tuning.search import Tuning
from agentchess.core.support.errors import InputError
from agentchess.core.support.jsonl import Reader
from agentchess.core.support.text import file_name, printable

Result = MatchResult | TournamentResult | TuningResult
Games = Annotated[int, msgspec.Meta(ge=1, le=10**9)]


class _Search(msgspec.Struct):
    points: Annotated[int, msgspec.Meta(ge=2, le=25)]
    rounds: Annotated[int, msgspec.Meta(ge=1, le=12)]
    games: Annotated[int, msgspec.Meta(ge=2, le=20_000)]
    final_games: Annotated[int, msgspec.Meta(ge=2, le=200_000)]


def read_results(path: Path, rules_of: Callable[[str], type[Game]]) -> Result:
    reader = Reader(path, RESULTS)
    header = reader.checked(reader.header, Header)
    settings = header.settings
    rules = reader.checked(settings.get("rules"), dict[str, Any])
    if settings.get("event") == "game":
        raise InputError(f"{file_name(path)} is one saved game, and not the results of a contest")
    kind = rules_of(str(rules.get("game", "chess")))
    try:
        caps = Caps(classroom=bool(settings.get("classroom")))
        schedule = Schedule(kind.from_settings(rules), Conditions(_limits(rules["limits"]), caps=caps))
        work = _search(schedule, settings) if settings["event"] == "tune" else _contest(schedule, header)
    except (ValueError, TypeError, LookupError, msgspec.ValidationError) as error:
        raise reader.error(f"the settings are damaged: {printable(str(error)):.120}") from None
    if isinstance(work, Tuning):
        work.recount(_records(reader, schedule.game, None))
        return TuningResult(work)
    work.recount(_records(reader, schedule.game, work.names))
    return MatchResult(work) if isinstance(work, Match) else TournamentResult(work)


def _contest(schedule: Schedule, header: Header) -> Match | Tournament:
    settings = header.settings
    entrants, games = list(map(_entrant, settings["players"])), msgspec.convert(settings["games"], Games)
    if settings["event"] == "match":
        return Match(schedule, entrants, games, sprt=header.sprt and Sprt(*header.sprt))
    gauntlet = settings["pairings"] != len(pairings(entrants, len(schedule.game.sides), games))
    left_out = [LeftOut(*map(printable, each)) for each in header.left_out]
    roll = Roll(left_out=left_out, notes=list(map(printable, header.notes)))
    return Tournament(schedule, entrants, games, gauntlet=gauntlet, scheme=header.scheme, roll=roll)


def _search(schedule: Schedule, settings: dict[str, Any]) -> Tuning:
    field = settings["opponent"] if isinstance(settings["opponent"], list) else [settings["opponent"]]
    if not field:
        raise ValueError("there is no opponent")
    # Through `convert`, the whole numbers of an axis would become floats.
    msgspec.convert(settings["axes"], Annotated[list[Axis], msgspec.Meta(min_length=1)])
    axes = [Axis(**each) for each in settings["axes"]]
    sizes = msgspec.structs.asdict(msgspec.convert(settings, _Search))
    return Tuning(schedule, _entrant(settings["mind"]), list(map(_entrant, field)), axes, **sizes)


def _entrant(fields: dict[str, Any]) -> Entrant:
    kind, target, name = (printable(msgspec.convert(fields[key], str)) for key in ("kind", "target", "name"))
    return Entrant(kind, target, name, _limits(fields["limits"]))


def _limits(fields: dict[str, Any]) -> Limits:
    tc: Any = fields["tc"] and msgspec.convert(
        fields["tc"], Periods if len(fields["tc"]) == 1 else TimeControl
    )
    numbers = [fields[key] for key in ("movetime", "nodes", "depth")]
    return Limits(tc, *msgspec.convert(numbers, tuple[float | None, int | None, int | None]))


def _records(reader: Reader, game: Game, names: Sequence[str] | None) -> Iterator[Record]:
    seen = set()
    for fields in reader.lines(object):
        with reporting_damage(reader):
            record = game.record_class.from_json(fields)
            check_record(game, record)
            hash(record.start)  # Games are told apart by it, even where the rules take no opening.
            if names is not None and not set(record.players) <= set(names):
                raise ValueError("its players are not those of the contest")
        if record.key in seen:
            raise reader.error(f"game {record.number} is in the file twice")
        seen.add(record.key)
        yield record

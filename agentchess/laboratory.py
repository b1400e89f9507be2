"""The commands that play games, as functions. Their keywords are the commands' flags."""

import contextlib
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from agentchess.cli.bench import bench_command, run_bench
from agentchess.cli.check import check_command, run_check
from agentchess.cli.frontend import Frontend
from agentchess.cli.games import frontend_of
from agentchess.cli.keywords import parsed
from agentchess.cli.match import match_command, plan_match
from agentchess.cli.tournament import plan_tournament, tournament_command
from agentchess.cli.tune import plan_tuning, tune_command
from agentchess.core.actors.learning import write_memory
from agentchess.core.bench.result import BenchResult
from agentchess.core.plugins.given import Source, as_spec
from agentchess.core.plugins.specs import Given, reworded, with_options
from agentchess.core.record import Record
from agentchess.core.referee.classroom.check import CheckResult
from agentchess.core.referee.contest import Audience, Contest
from agentchess.core.referee.entrant import split_player
from agentchess.core.referee.reports import reading
from agentchess.core.referee.reports.contests import MatchResult, TournamentResult
from agentchess.core.referee.reports.tuning import TuningResult
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.progress import Progress, track
from agentchess.core.support.report import Report

Memories = Mapping[str, Mapping[Any, Any]]


def player(mind: Source, /, *, name: str | None = None, **options: Any) -> str:
    """A mind with these options and this name, for wherever a player is wanted. None is as if not given."""
    spec, settings = split_player(as_spec(mind))
    if given := {key: value for key, value in options.items() if value is not None}:
        spec = with_options(spec, **given)
    if name is not None:
        if split_player(f"name={name}")[1]:
            raise InputError(f"the name {name!r} would be read as a setting: leave out its @")
        settings = [*(each for each in settings if each.partition("=")[0].strip() != "name"), f"name={name}"]
    return reworded(spec, "@".join([spec, *settings]))


def match(
    *players: Source,
    game: str = "chess",
    games: int | None = None,
    memories: Memories | None = None,
    progress: bool = True,
    **options: Any,
) -> MatchResult:
    """Lets a player for each side meet. A player is a name, a path, a class, a list of classes or a mind.

    `memories` are what players that learn start from, by name. `options` are the flags of `agentchess match`,
    such as `seed=1`, `concurrency=4`, `max_plies=200` or `results="games.jsonl"`.
    """
    kind = frontend_of(game)
    with parsed(match_command(kind), ["PLAYER"], {"games": games, **options}) as given:
        contest, frontend = plan_match(kind, given | {"players": _specs(players)}, keep=True)
        with _interruptible(lambda: MatchResult(contest)):
            _play(contest, frontend, memories, progress)
    return MatchResult(contest)


def tournament(
    *players: Source,
    game: str = "chess",
    games: int | None = None,
    memories: Memories | None = None,
    progress: bool = True,
    **options: Any,
) -> TournamentResult:
    """Lets several players meet, and rates them. `games` is for each pairing; the rest is as in `match`.

    A folder stands for all the agents in it, and `logs` names one for their logs.
    """
    kind = frontend_of(game)
    with parsed(tournament_command(kind), ["PLAYER"], {"games": games, **options}) as given:
        contest, frontend = plan_tournament(
            kind, given | {"players": _specs(players)}, keep=True, quiet=not progress
        )
        with _interruptible(lambda: TournamentResult(contest)):
            _play(contest, frontend, memories, progress)
    return TournamentResult(contest)


def check(agent: Source, *, game: str = "chess", progress: bool = True, **options: Any) -> CheckResult:
    """Loads an agent and lets it play a little, under a class's caps. The result is true if it passed."""
    kind = frontend_of(game)
    with parsed(check_command(kind), ["FILE"], options) as given:
        return run_check(kind, given | {"player": _specs([agent])[0]}, quiet=not progress)


def tune(
    mind: Source,
    ranges: Mapping[str, tuple[float, float]],
    *,
    against: Source | Sequence[Source],
    game: str = "chess",
    progress: bool = True,
    **options: Any,
) -> TuningResult:
    """Searches for the mind's best options within `ranges`, such as `{"caution": (0, 4)}`.

    A list `against` is a field of opponents. `options` are the flags of `agentchess tune`.
    """
    kind = frontend_of(game)
    field = _specs(against if isinstance(against, list | tuple) else [against])
    players = {"mind": _specs([mind])[0], "against": field, "params": _params(ranges)}
    if "param" in options or not field:
        raise InputError("tune takes a mind, its ranges, and at least one opponent")
    with parsed(tune_command(kind), ["MIND", "--param=P", "--against=A"], options) as given:
        tuning, _ = plan_tuning(kind, given | players, keep=True)
        with _interruptible(lambda: TuningResult(tuning)):
            tuning.run(track if progress else lambda fixtures, stage: fixtures)
    return TuningResult(tuning)


def bench(*minds: Source, game: str = "chess", progress: bool = True, **options: Any) -> BenchResult:
    """Times the decisions of one mind, or of one for each side. `options` are the flags of the command."""
    kind, specs = frontend_of(game), [as_spec(each) for each in minds]
    chosen: dict[str, Any] = {"mind": specs[0]} if len(specs) == 1 else {"players": specs} if specs else {}
    if game != "chess":
        with parsed(bench_command(kind), [], options) as given:
            return BenchResult(run_bench(kind, given | chosen, quiet=not progress))
    if len(specs) > 1:
        raise InputError("in chess, one mind is timed at a time")
    chess = pkgutil.resolve_name("agentchess.cli.chess.bench")
    with parsed(chess.command, [], options) as given:
        return BenchResult(chess.run_bench(given | chosen, quiet=not progress))


def read_results(path: str | os.PathLike[str]) -> MatchResult | TournamentResult | TuningResult:
    """What a results file of any game holds. Its games are checked, and none of its players is run."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read_results takes the path of a file, not {type(path).__name__}")
    return reading.read_results(Path(path), lambda name: frontend_of(name).rules)


class _Bar(Audience):
    def __init__(self, contest: Contest, quiet: bool) -> None:
        self._contest, self._quiet = contest, quiet

    def attend(self, play: Callable[[], None], stop: Callable[[], None]) -> None:
        done, total = self._contest.tally.games, len(self._contest.pairings()) * self._contest.games
        with Progress("Games", total, done=done, quiet=self._quiet) as self._progress:
            play()

    def hear(self, record: Record) -> None:
        self._progress.advance(self._contest.status())


def _play(contest: Contest, frontend: Frontend, memories: Memories | None, progress: bool) -> None:
    for name, memory in (memories or {}).items():
        if name not in contest.names:
            raise InputError(f"memories has no player {name!r}; {suggestion(str(name), contest.names)}")
        if not isinstance(memory, Mapping):
            raise InputError(f"the memory of {name} must be a dict, not {type(memory).__name__}")
        contest.memories[name] = write_memory(dict(memory))
    attended = any(entrant.attended for entrant in contest.entrants)
    contest.run(frontend.spectator(contest) if attended else _Bar(contest, not progress))


def _specs(players: Sequence[Any]) -> list[str]:
    specs = [as_spec(each) for each in players]
    for spec in specs:
        if isinstance(spec, Given):
            spec.contents.seal()
    return specs


def _params(ranges: Mapping[str, tuple[float, float]]) -> list[str]:
    try:
        if params := [f"{name}={low}:{high}" for name, (low, high) in ranges.items()]:
            return params
    except (AttributeError, TypeError, ValueError):
        pass
    raise InputError(f"the ranges are written like {{'caution': (0, 4)}}, not {ranges!r}")


@contextlib.contextmanager
def _interruptible(so_far: Callable[[], Report]) -> Iterator[None]:
    """The interrupt goes on, or it would not end a loop of matches. It carries the games so far."""
    try:
        yield
    except KeyboardInterrupt:
        stop = KeyboardInterrupt("its `result` has the games so far: see sys.last_value.result")
        vars(stop)["result"] = result = so_far()
        print(f"Interrupted. So far:\n{result}", file=sys.stderr)
        raise stop from None

"""Plays the experiments of docs/experimenting/laboratory.md, and prints its tables or writes them there.

A run goes on from the games that an earlier one left, also with more --games.
After changing a mind, give --fresh.
"""

import itertools
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click
import platformdirs

from agentchess import AgentChessError, InputError
from agentchess.chess.referee.rules import Chess
from agentchess.cli.options import FILE
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrant
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.reports.layout import milliseconds
from agentchess.core.referee.results import Results
from agentchess.core.referee.schedule import Schedule
from agentchess.core.referee.standings import standings
from agentchess.core.referee.statistics import Elo, signed
from agentchess.core.referee.tally import Tally, faults_text
from agentchess.core.referee.tuning.search import share_interval
from agentchess.core.support.files import write_atomically
from agentchess.core.support.progress import track

PAGE = Path(__file__).resolve().parents[1] / "docs" / "experimenting" / "laboratory.md"
TABLES = ("standings", "crosstable", "radius", "choosing")

MINDS = ("random", "greedy", "classic", "rules", "auction", "lookahead:level=1")
YARDSTICK = "classic"
RADII = {str(radius): f"rules:radius={radius}" for radius in (1, 2, 4, 8, 14)} | {
    "by kind (default)": "rules"
}
CHOOSING = {
    "`score` (default)": "rules",
    "`hierarchy`": "rules:choose=hierarchy",
    "`random`": "rules:choose=random",
}

ROUND_ROBIN = list(itertools.combinations(MINDS, 2))
# The default `rules` meets the yardstick in the round robin, and those games count for every table.
PAIRS = list(
    dict.fromkeys(ROUND_ROBIN + [(YARDSTICK, mind) for mind in (*RADII.values(), *CHOOSING.values())])
)


def play(path: Path, games: int, concurrency: int, seed: int) -> tuple[Tally, dict[str, Tally]]:
    """The tally of the round robin, and that of each mind's match with the yardstick."""
    entrants = {name: read_entrant(Chess(), name) for pair in PAIRS for name in pair}
    pairs = [(entrants[first], entrants[second]) for first, second in PAIRS]
    openings = list(itertools.islice(Chess().openings(seed), games // 2))
    settings = {"event": "laboratory", "players": list(entrants), "seed": seed}
    schedule = Schedule(Chess(), seed=seed)
    with Arena(concurrency) as arena, Results(Chess(), path, settings, resume=True) as results:
        arena.admit(Chess(), entrants.values(), Conditions().limits)
        played = {record.key for record in results}
        # One match after another, so that only two minds at a time need a process.
        fixtures = [fixture for pair in pairs for fixture in schedule.series(pair, games, openings)]
        unplayed = [fixture for fixture in fixtures if fixture.key not in played]
        click.echo(f"{len(fixtures) - len(unplayed)} of {len(fixtures)} games are in {path}", err=True)
        for record in arena.play(track(unplayed, "games")):
            results.add(record)

        round_robin, matches = Tally(Chess()), {name: Tally(Chess()) for name in entrants}
        for record in results:
            players = set(record.players)
            if record.number <= games and players <= set(MINDS):
                round_robin.add(record)
            if record.number <= games and YARDSTICK in players:
                matches[(players - {YARDSTICK}).pop()].add(record)
    return round_robin, matches


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def rating(elo: Elo) -> str:
    value, low, high = elo
    if value is not None and low is not None and high is not None:
        return "0" if low == high else f"{signed(value)} ({signed(low)} to {signed(high)})"
    return f"above {signed(low)}" if low is not None else f"below {signed(high)}" if high is not None else "?"


def conduct(tally: Tally, name: str) -> list[str]:
    figures = tally.conduct[name].to_dict()
    messages = f"{figures['messages_per_move']:.0f}" if figures["messages_per_move"] else "-"
    return [faults_text(figures["faults"]), milliseconds(figures["median_seconds"]), messages]


def round_robin_tables(tally: Tally, games: int) -> dict[str, str]:
    anchor, table = standings(MINDS, tally)
    header = ["mind", "Elo (95%)", "score", "faults", "median time", "messages a move"]
    rows = [
        [f"`{each.name}`", rating(each.elo), f"{each.points / each.games:.1%}", *conduct(tally, each.name)]
        for each in table
    ]
    names = [each.name for each in table]
    cross = [
        [
            f"`{each.name}`",
            *(f"{each.against[other].share:.1%}" if other != each.name else "" for other in names),
        ]
        for each in table
    ]
    caption = f"{tally.games} games, {games} a pair. `{anchor}` is rated 0."
    return {
        "standings": f"{markdown(header, rows)}\n\n{caption}",
        "crosstable": markdown(["score against", *(f"`{name}`" for name in names)], cross),
    }


def variants_table(title: str, variants: Mapping[str, str], matches: Mapping[str, Tally]) -> str:
    rows = []
    for label, name in variants.items():
        score = matches[name].scores[name, YARDSTICK]
        low, high = share_interval(score)
        share, counts = (
            f"{score.share:.1%} ({low:.1%} to {high:.1%})",
            f"+{score.wins} ={score.draws} -{score.losses}",
        )
        rows.append([label, share, counts, rating(score.elo()), *conduct(matches[name], name)])
    header = [title, "score (95%)", "games", "Elo (95%)", "faults", "median time", "messages a move"]
    return markdown(header, rows)


def filled(page: str, tables: Mapping[str, str]) -> str:
    """The page with each table between its two markers."""
    for name, table in tables.items():
        if not (found := re.search(f"<!-- {name} -->\n(.*?)<!-- /{name} -->", page, re.DOTALL)):
            raise InputError(f"the page lacks the markers <!-- {name} --> and <!-- /{name} -->")
        page = f"{page[: found.start(1)]}\n{table}\n\n{page[found.end(1) :]}"
    return page


def run(
    games: int, concurrency: int, seed: int, results: Path | None, fresh: bool, page: Path | None
) -> None:
    if games % 2:
        raise InputError("--games must be even, as each opening is played with both colours")
    if page is not None:
        filled(page.read_text("utf-8"), dict.fromkeys(TABLES, ""))  # A bad page is refused before the games.
    if results is None:
        results = platformdirs.user_cache_path("agentchess", ensure_exists=True) / f"laboratory-{seed}.jsonl"
    if fresh and results.is_file():
        results.replace(results.with_name(f"{results.name}.old"))

    round_robin, matches = play(results, games, concurrency, seed)
    tables = round_robin_tables(round_robin, games) | {
        "radius": variants_table("radius", RADII, matches),
        "choosing": variants_table("`choose`", CHOOSING, matches),
    }
    if page is None:
        click.echo("\n\n".join(tables.values()))
    else:
        write_atomically(page, filled(page.read_text("utf-8"), tables))


@click.command(help=__doc__)
@click.option(
    "--games", type=click.IntRange(2, 10_000), default=200, show_default=True, help="For each pair."
)
@click.option("--concurrency", type=click.IntRange(1, 1024), default=1, help="Games at once.")
@click.option("--seed", default=0, show_default=True)
@click.option("--results", type=FILE, metavar="FILE", help="Keeps the games.  [default: in the user's cache]")
@click.option("--fresh", is_flag=True, help="Set the earlier games aside, as FILE.old.")
@click.option("--write", is_flag=True, help="Write the tables into the page, rather than print them.")
def main(games: int, concurrency: int, seed: int, results: Path | None, fresh: bool, write: bool) -> None:
    try:
        run(games, concurrency, seed, results, fresh, PAGE if write else None)
    except (AgentChessError, OSError) as error:
        click.echo(f"laboratory: {error}", err=True)
        sys.exit(2 if isinstance(error, InputError) else 1)


if __name__ == "__main__":
    main()

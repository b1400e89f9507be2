"""Measures Capture the Flag: actions a second with actors and without, and how well squad plays."""

import itertools
import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

import click
from scipy.stats import binomtest

from agentchess.core.actors.plain import PLAIN
from agentchess.core.bench.games import benchmark
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.choice import maps_in_turn
from agentchess.ctf.maps.making import BUILT_IN, scatter
from agentchess.ctf.maps.map import Map


def speed(seed: int) -> None:
    """A board that is 32 wide has ten times the cells of one that is 10 wide."""
    for mind, size in itertools.product(("simple", "squad"), (10, 32)):
        maps = list(itertools.islice(maps_in_turn([f"random:{size}"], seed), 8))
        rates = benchmark(CaptureTheFlag(), [mind, mind], maps, 800, seed=seed).steps_per_second
        assert rates is not None
        print(
            f"{mind}, {size} wide: {rates['actors']:,} actions a second with actors, {rates['plain']:,} "
            f"without ({rates['plain'] / rates['actors']:.1f} times), {rates['rules']:,} of the rules alone"
        )


def solvable(low: int, high: int, seed: int) -> Iterator[Map]:
    """Harder than `random`: one agent of each side has a way to the flag, and the other may be shut in."""
    dice = random.Random(f"solvable {seed}")
    while True:
        size = dice.randint(low, high)
        while (board := Map.of("solvable", size, scatter(size, dice))).shut_in(2):
            pass
        yield board


def score(
    label: str, game: CaptureTheFlag, players: Sequence[str], maps: Iterator[Map], games: int, seed: int
) -> None:
    """As the first player sees it, with each map played from both sides."""
    points, lengths = Counter[float](), []
    for number, (board, side) in enumerate(
        (board, side) for board in itertools.islice(maps, games // 2) for side in (0, 1)
    ):
        seated, luck = players[:: 1 - 2 * side], seed * games + number
        with LiveGame(
            game, seated, board, seed=luck, actors=PLAIN, explained=False, hire=mind_player
        ) as live:
            record = live.play()
        assert not record.faults, record.faults
        points[record.points(side)] += 1
        if record.points(side) == 1:
            lengths.append(len(record.steps) / len(game.seats) / board.size)
    low, high = binomtest(points[1], points.total()).proportion_ci(method="wilson")
    pace = f", a win in {statistics.mean(lengths):.2f} N steps" if lengths else ""
    won = f"{points[1] / points.total():.1%} won ({low:.1%} to {high:.1%})"
    print(f"{label}: +{points[1]} ={points[0.5]} -{points[0]}, {won}{pace}", flush=True)


def strength(games: int, seed: int) -> None:
    def run(label: str, maps: Iterator[Map], count: int, opponent: str = "simple", **rules: int) -> None:
        game = CaptureTheFlag(rules.get("team_size", 2), talk=bool(rules.get("talk")))
        score(label, game, ["squad", opponent], maps, count, seed)

    def named(*names: str) -> Iterator[Map]:
        return maps_in_turn(names, seed)

    run("five maps", named(*BUILT_IN), games)
    run("random:6-30", named("random:6-30"), games)
    run("with talk, five maps", named(*BUILT_IN), games, talk=True)
    run("with talk, random:6-30", named("random:6-30"), games, talk=True)
    run("with talk against itself without", named("mirrored:8-14"), games, "squad:talk=false", talk=True)
    run("solvable, 6 to 30", solvable(6, 30, seed), games)
    for size in 6, 8, 10, 15, 30:
        run(f"random:{size}", named(f"random:{size}"), games // 5)
    for opponent in "random", "bomber":
        run(f"five maps, against {opponent}", named(*BUILT_IN), games // 5, opponent)
    for team_size in 1, 3, 4:
        run(f"teams of {team_size}, five maps", named(*BUILT_IN), games // 5, team_size=team_size)
        run(f"teams of {team_size}, random:6-30", named("random:6-30"), games // 5, team_size=team_size)


@click.command(help=__doc__)
@click.option(
    "--games", default=0, help="Measure squad's play instead, in so many games for each main figure."
)
@click.option("--seed", default=1, show_default=True)
def main(games: int, seed: int) -> None:
    if games:
        strength(games, seed)
    else:
        speed(seed)


if __name__ == "__main__":
    main()

"""Measures the processor time of a game of Risk, and of a turn on a map ten times the size."""

import itertools
import time
from collections.abc import Sequence

import click

from agentchess.core.referee.live import LiveGame
from agentchess.risk.map import HEADER, classic_map, parse_map
from agentchess.risk.rules import Risk

FIELD = "boscoe", "bort", "quo", "evilpixie", "yakool"


def worlds(copies: int) -> str:
    """So many classic maps in a ring, each joined to the next where Kamchatka meets Alaska."""
    world, lines = classic_map(), [HEADER]
    for copy, continent in itertools.product(range(copies), world.continents):
        lines.append(f"{continent.name} {copy} = {continent.bonus}")
        for country in continent.countries:
            name, later = (
                world.names[country],
                [world.names[each] for each in world.neighbours[country] if each > country],
            )
            names = (
                f"{each} {(copy + ((name, each) == ('Alaska', 'Kamchatka'))) % copies}" for each in later
            )
            lines.append(f"{name} {copy}: {', '.join(names)}")
    return parse_map("\n".join(lines)).text


def measure(game: Risk, first: str, games: int) -> tuple[float, float, float, float]:
    """Seconds a game, and for the first player seconds and messages a turn, and turns a game."""
    began, own, turns, messages = time.process_time(), 0.0, 0, 0
    for seed in range(games):
        seat = seed % 6
        players: Sequence[str] = [*FIELD[:seat], first, *FIELD[seat:]]
        with LiveGame(game, players, seed=seed, explained=False) as live:
            while live.outcome is None:
                if live.state.to_act != seat or not live.state.round:
                    live.step()
                    continue
                before, turns = time.process_time(), turns + 1
                while live.state.to_act == seat:
                    live.step()
                    messages += live.steps[-1].messages or 0
                own += time.process_time() - before
            if live.faults:
                raise click.ClickException(f"a player failed: {live.faults[0].detail}")
    return (time.process_time() - began) / games, own / turns, messages / turns, turns / games


@click.command(help=__doc__)
@click.option(
    "--games", default=24, show_default=True, help="On the classic map. The large one gets one in 24."
)
@click.option("--mind", default="mars", show_default=True)
def main(games: int, mind: str) -> None:
    measure(Risk(rounds=2), mind, 1)  # Loads the modules and the tables.
    found = {}
    for name, game, count in (
        ("classic", Risk(), games),
        ("ten times", Risk(map_text=worlds(10)), -(-games // 24)),
    ):
        for first in "pixie", mind:
            seconds, turn, messages, turns = found[name, first] = measure(game, first, count)
            print(
                f"{name} map, {first} among five, {count} games: {seconds:.2f} s a game; "
                f"{turns:.0f} turns of {1000 * turn:.1f} ms and {messages:,.0f} messages"
            )
    small, large = found["classic", mind], found["ten times", mind]
    print(f"{mind}: {small[0] / found['classic', 'pixie'][0]:.1f} times a game of six opponents")
    print(
        f"Ten times the map: {large[1] / small[1]:.1f} times as long a turn, {large[0] / small[0]:.1f} a game"
    )


if __name__ == "__main__":
    main()

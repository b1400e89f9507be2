"""How much is communication worth? Strength against message loss, for a talking mind in each game.

python examples/message_loss.py

It keeps each game as it ends, so a run that is stopped goes on from there.
message_loss.ipynb takes the same steps one at a time.
"""

import argparse
import itertools
import math
import os
import sys
import zlib
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import agentchess


class Curve(NamedTuple):
    game: str
    mind: str
    opponent: str
    lost: str
    """What the link may lose: the agents' `letters` to each other, or `all`, with the supervisor's too."""
    games: int
    """For each rate of loss. Where games are quick, or the effect is small, there are more."""
    rules: dict
    """Further options of the match."""
    losses: tuple = (0, 0.25, 0.5, 0.75, 1)


CURVES = [
    Curve("chess", "consensus", "auction", "letters", 40, {}),
    Curve("ctf", "squad", "squad:talk=false", "letters", 100, {"talk": True}),
    Curve("risk", "mars", "cluster", "letters", 40, {}),
    Curve("stratego", "belief", "belief:level=4", "all", 30, {"max_turns": 400}),
    Curve("stratego", "belief", "belief:level=4", "letters", 30, {"max_turns": 400}, losses=(0.5, 1)),
]
TITLES = {"chess": "Chess", "ctf": "Capture the Flag", "risk": "Risk", "stratego": "Stratego"}


def play(curve, loss, folder, size=1, seed=0, **options):
    """One point of a curve, as a match. Only the mind's link loses anything, and never the opponent's."""
    games = 2 * max(1, round(size * curve.games / 2))  # Each opening is played from both sides.
    # A results file goes on only with the settings that it began with, so others get a file of their own.
    settings = zlib.crc32(repr((curve.mind, curve.opponent, curve.rules, games, seed)).encode())
    Path(folder).mkdir(parents=True, exist_ok=True)
    return agentchess.match(
        agentchess.player(curve.mind, link_on=curve.lost, link_loss=loss, name="lossy"),
        curve.opponent,
        game=curve.game,
        games=games,
        seed=seed,
        results=Path(folder) / f"{curve.game}-{curve.lost}-{loss:g}-{settings:08x}.jsonl",
        resume=True,
        timeout=3600,  # No limit of time may bind, or the games would depend on the machine.
        **curve.rules | options,
    )


def measure(folder, curves=CURVES, size=1, **options):
    """A table with a row for each point. `options` are those of `agentchess.match`."""
    rows = []
    for curve, loss in [(each, loss) for each in curves for loss in each.losses]:
        result = play(curve, loss, folder, size, **options)
        (low, high), games = result.interval, result.wins + result.draws + result.losses
        print(f"{curve.game}, {loss:.0%} of {curve.lost} lost: {result.score:.0%} of {games} games")
        for caveat in result.caveats:
            print(f"  Note: {caveat}")
        rows.append(
            {"game": curve.game, "mind": curve.mind, "opponent": curve.opponent, "lost": curve.lost}
            | {"loss": loss, "games": games, "wins": result.wins, "draws": result.draws}
            | {"score": result.score, "low": low, "high": high, "faults": sum(result.games["faults"])}
        )
    return agentchess.Table([], rows)


def plot(table):
    """A panel for each game, with the 95% interval of each score."""
    games = list(dict.fromkeys(table["game"]))
    columns = min(2, len(games))
    figure = Figure(figsize=(4.5 * columns, 3.2 * math.ceil(len(games) / columns)), layout="constrained")
    panels = {}
    for number, game in enumerate(games, 1):
        axes = panels[game] = figure.add_subplot(math.ceil(len(games) / columns), columns, number)
        axes.axhline(0.5, color="0.8", linewidth=1)
        axes.set(title=TITLES[game], xlim=(-0.05, 1.05), ylim=(-0.03, 1.03))
        axes.set(xlabel="messages lost", ylabel="share of the points")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    curves = itertools.groupby(table, itemgetter("game", "mind", "opponent", "lost"))
    for (game, mind, opponent, lost), rows in curves:
        points = agentchess.Table([], rows)
        label = f"{mind} v {opponent}, {lost} (n = {points[0]['games']})"
        spread = np.abs(np.subtract([points["low"], points["high"]], points["score"]))
        style = "o-" if lost == "letters" else "s--"
        panels[game].errorbar(points["loss"], points["score"], spread, fmt=style, capsize=3, label=label)
        panels[game].legend(fontsize="small")
    return figure


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, default=Path("message-loss"), help="a folder of its own")
    parser.add_argument("--size", type=float, default=1, help="2 plays twice as many games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--concurrency", type=int, default=os.cpu_count(), help="games at once")
    given = parser.parse_args()
    if not 0 < given.size <= 1000:
        parser.error("--size must be above 0, and at most 1000")

    table = measure(given.out, CURVES, given.size, seed=given.seed, concurrency=given.concurrency)
    # These two follow from the games that are kept, so nothing is lost when a later run replaces them.
    csv, picture = given.out / "message-loss.csv", given.out / "message-loss.png"
    table.to_csv(csv, force=True)
    plot(table).savefig(picture, dpi=110)
    print(f"\n{table}\n\nSaved {csv} and {picture}")


if __name__ == "__main__":
    try:
        main()
    except (agentchess.AgentChessError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        sys.exit(130)

"""Times Stratego's manager beside that of the 2012 competition, and scores a mind against its agents."""

import shlex
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from agentchess.core.referee.statistics import Score, score_of
from agentchess.stratego.minds.catalogue import DEFAULT_MIND

OURS = str(Path(sysconfig.get_path("scripts"), "agentchess-stratego"))
TURNS = 1000
CONDITIONS = "-m", str(TURNS), "-T", "2"
"""Those of the competition."""


def executable(folder: Path, name: str, command: list[str]) -> str:
    """The competition's manager gives a program no arguments."""
    if len(command) == 1 and Path(command[0]).is_file():
        return str(Path(command[0]).absolute())
    (path := folder / name).write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    path.chmod(0o755)
    return str(path)


def play(manager: str, red: str, blue: str, log: Path) -> tuple[float, str, str, int]:
    """The seconds, and the colour, word and turn of the result line."""
    command = [*shlex.split(manager), *CONDITIONS, "-o", str(log), red, blue]
    began = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, check=True)
    seconds = time.perf_counter() - began
    *_, colour, word, turn, _, _ = done.stdout.split()
    return seconds, colour, word, int(turn)


def compare_managers(original: str, red: str, blue: str, games: int, log: Path) -> None:
    """Games differ in length, so the ratio is of the time for a turn, start-up included."""
    played = [[play(manager, red, blue, log) for manager in (original, OURS)] for _ in range(games)]
    print(f"{Path(red).name} - {Path(blue).name}, {games} games under each manager")
    per_turn = []
    for name, results in zip(("original", "ours"), zip(*played, strict=True), strict=True):
        seconds, turns = [each[0] for each in results], [max(each[3], 1) for each in results]
        per_turn.append(sum(seconds) / sum(turns))
        median = f"{statistics.median(seconds):.3f} s and {statistics.median(turns):g} turns a game"
        print(f"  {name:<8}  {median} (medians), {1000 * per_turn[-1]:.2f} ms a turn")
    print(f"  ours takes {per_turn[1] / per_turn[0]:.2f} times as long")


def score_against(manager: str, mind: str, opponent: str, games: int, folder: Path) -> None:
    score, faults = Score(), Counter[str]()
    for number in range(1, games + 1):
        words = "stratego", "bot", "--mind", mind, "--seed", str(number), "--max-turns", str(TURNS)
        bot, ours = executable(folder, "bot", [sys.executable, "-m", "agentchess", *words]), number % 2
        _, colour, word, _ = play(manager, *((bot, opponent) if ours else (opponent, bot)), folder / "log")
        named = colour == ("RED" if ours else "BLUE")
        drawn = word.startswith("DRAW") or colour == "BOTH"
        score.add(number, 0.5 if drawn else float(named == (word == "VICTORY")))
        if word in ("ILLEGAL", "BAD_SETUP"):
            faults["ours" if named else "theirs"] += 1
    _, low, high = score.elo()
    interval = f"{0 if low is None else score_of(low):.0%} to {1 if high is None else score_of(high):.0%}"
    tally = f"+{score.wins} ={score.draws} -{score.losses}, {score.share:.0%} (95%: {interval})"
    print(
        f"{mind} - {Path(opponent).name}: {tally}; faults: ours {faults['ours']}, theirs {faults['theirs']}"
    )


@click.command(help=__doc__)
@click.argument("opponents", nargs=-1, required=True, metavar="OPPONENT...")
@click.option(
    "--manager", metavar="COMMAND", help="The original. Without it, ours referees and none is timed."
)
@click.option("--mind", default=DEFAULT_MIND, show_default=True)
@click.option("--games", default=2, show_default=True, help="Against each opponent, with colours by turns.")
@click.option("--timed", default=10, show_default=True, help="Games of the first two opponents, a manager.")
def main(opponents: tuple[str, ...], manager: str | None, mind: str, games: int, timed: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = [[each] if Path(each).is_file() else shlex.split(each) for each in opponents]
        paths = [executable(folder, f"{n}-{Path(each[-1]).stem}", each) for n, each in enumerate(commands, 1)]
        if manager and timed:
            compare_managers(manager, paths[0], paths[:2][-1], timed, folder / "log")
        for path in paths if games else ():
            score_against(manager or OURS, mind, path, games, folder)


if __name__ == "__main__":
    main()

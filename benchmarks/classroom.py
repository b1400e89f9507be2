"""Times a class's tournament on this machine, and on a local Dask cluster that loses a worker.

The class is made here: agents of Capture the Flag of graded skill, and five files that are left out.
The exit status is 1 unless both runs give the same games and the same standings.
"""

import logging
import os
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import click
import distributed
import psutil

import agentchess

AGENT = """\
from agentchess.ctf import Agent

from .habits import WHIM


class Runner(Agent):
    def act(self, percept):
        goal = percept.our_base if percept.has_flag else percept.their_flag
        ways = [way for way in ("north", "south", "east", "west") if way not in percept.obstacle]
        good = [way for way in ways if way in goal and way not in percept.enemy_near]
        return self.random.choice(ways if self.random.random() < WHIM else good or ways)
"""
BROKEN = {
    "syntax.py": "def act(:\n",
    "endless.py": "while True:\n    pass\n",
    "asks.py": "input()\n",
    "exits.py": "import os\n\nos._exit(1)\n",
    "README.md": "The work of the class.\n",
}
RULES = {"game": "ctf", "games": 1, "team_size": 1, "max_plies": 24, "load_timeout": 3}


def hand_in(folder: Path, agents: int) -> None:
    for number in range(agents):
        (own := folder / f"student {number + 1:02}").mkdir(parents=True)
        (own / "agent.py").write_text(AGENT)
        (own / "habits.py").write_text(f"WHIM = {0.1 + 0.5 * number / agents}\n")
    for name, text in BROKEN.items():
        (folder / name).write_text(text)


class Watcher(threading.Thread):
    """Counts the processes, and kills a worker once the results file has so many games."""

    def __init__(self, results: Path, victim: psutil.Process | None, after: int) -> None:
        super().__init__(daemon=True)
        self._results, self._victim, self._after = results, victim, after
        self.finished = threading.Event()
        self.most_processes = 0
        self.killed_at: int | None = None
        self.first_game: float | None = None

    def run(self) -> None:
        while not self.finished.wait(0.25):
            self.most_processes = max(self.most_processes, len(psutil.Process().children(recursive=True)))
            games = self._results.read_bytes().count(b"\n") - 1 if self._results.exists() else -1
            if games >= 0:
                self.first_game = self.first_game or time.perf_counter()
            if self._victim and self.killed_at is None and games >= self._after:
                self._victim.kill()
                self.killed_at = games


def play(home: Path, name: str, victim: psutil.Process | None = None, after: int = 0, **venue: Any) -> Any:
    """Prints the figures, and returns all that does not depend on the clock."""
    (watcher := Watcher(results := home / f"{name}.jsonl", victim, after)).start()
    began = time.perf_counter()
    result = agentchess.tournament(
        home / "class", results=results, logs=home / name, map=home / "map.txt", **RULES, **venue
    )
    seconds = time.perf_counter() - began
    watcher.finished.set()
    watcher.join()
    players = len(result.players)
    games, loading = len(result.games) // 2, (watcher.first_game or began) - began
    print(
        f"{name}: {players} players, {len(result.left_out)} files left out, {games} games in "
        f"{seconds:.1f} s ({loading:.1f} s to load the files), at most {watcher.most_processes} processes"
    )
    if victim and (watcher.killed_at is None or watcher.killed_at >= games):
        sys.exit("the games were over before a worker could be killed: give more --agents")
    if victim:
        print(f"  a worker was killed after {watcher.killed_at} games")
    wins, points = sum(result.standings["wins"][:players]), result.standings["points"][:players]
    print(f"  {wins} games were won; the players have from {min(points):g} to {max(points):g} points")
    tables = result.standings, result.games, result.moves
    return [
        [{key: cell for key, cell in row.items() if "seconds" not in key} for row in each] for each in tables
    ]


@click.command(help=__doc__)
@click.option("--agents", type=click.IntRange(2), default=60, show_default=True)
@click.option("--workers", type=click.IntRange(1), default=2, show_default=True)
def main(agents: int, workers: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        hand_in((home := Path(name)) / "class", agents)
        (home / "map.txt").write_text("3\n" + "0 0 0\n" * 3)
        alone = play(home, "machine", concurrency=workers)
        # The scheduler always has a port for HTTP. This keeps it on loopback, without a dashboard.
        scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        with (
            distributed.LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs=scheduler,
                silence_logs=logging.CRITICAL,
            ) as cluster,
            distributed.Client(cluster) as client,
        ):
            victim = psutil.Process(min(client.run(os.getpid).values()))
            third = agents * (agents - 1) // 6
            shared = play(home, "cluster", victim, third, cluster=cluster.scheduler_address)
    if alone != shared:
        sys.exit("the two runs differ")
    print("Both runs have the same moves, results and standings.")


if __name__ == "__main__":
    main()

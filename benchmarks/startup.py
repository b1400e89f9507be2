"""Times the first compilation and a warm start over UCI, and weighs the engine after it has played."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import click
import psutil  # type: ignore[import-untyped]

MEGABYTE = 1 << 20


def say(engine: "subprocess.Popen[str]", command: str, answer: str) -> None:
    assert engine.stdin and engine.stdout
    engine.stdin.write(f"{command}\n")
    engine.stdin.flush()
    if not any(line.startswith(answer) for line in engine.stdout):
        raise click.ClickException(f"the engine did not answer {command!r}")


def launch(cache: str | None, *, play: bool = False) -> tuple[float, float, float]:
    """The seconds until `uciok` and until `readyok`, and the megabytes in use at the end."""
    environment = os.environ | ({"XDG_CACHE_HOME": cache} if cache else {})
    command, pipe = [sys.executable, "-m", "agentchess", "uci"], subprocess.PIPE
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as engine:
        say(engine, "uci", "uciok")
        greeted = time.perf_counter() - began
        say(engine, "isready", "readyok")
        ready = time.perf_counter() - began
        if play:  # Both colours, as each has a table of its own.
            say(engine, "position startpos\ngo movetime 3000", "bestmove")
            say(engine, "position startpos moves e2e4\ngo movetime 3000", "bestmove")
        return greeted, ready, psutil.Process(engine.pid).memory_info().rss / MEGABYTE


@click.command(help=__doc__)
@click.option("--cold/--no-cold", default=True, help="Compile afresh, in a temporary folder (Linux only).")
def main(cold: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cache = folder if cold else None
        greeted, ready, _ = launch(cache)
        if cold:
            print(f"first start: uciok after {greeted:.2f} s, readyok after {ready:.1f} s")
        runs = [launch(cache) for _ in range(5)]
        greeted, ready = (statistics.median(run[part] for run in runs) for part in (0, 1))
        print(f"warm start: uciok after {greeted:.2f} s, readyok after {ready:.2f} s (medians of 5)")
        print(f"memory after playing both colours: {launch(cache, play=True)[2]:.0f} MB")


if __name__ == "__main__":
    main()

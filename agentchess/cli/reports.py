"""The results of matches and tournaments as text."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import click
from rich.cells import cell_len

from agentchess.cli.frontend import Frontend
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.tally import faults_text
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.text import printable

C = TypeVar("C", bound=Contest)


def run_and_report(contest: C, frontend: Frontend, lines: Callable[[C], Iterable[str]]) -> None:
    """However it ends, the games so far are reported. `lines` is for games of two sides."""

    def report() -> None:
        if frontend.as_json:
            click.echo(json.dumps(contest.to_dict(), indent=2))
        else:
            body = lines(contest) if len(contest.game.sides) == 2 else _placings(contest)
            click.echo("\n".join(["", *body, *notes(contest.caveats())]))

    try:
        contest.run(frontend.spectator(contest))
    except (KeyboardInterrupt, AgentChessError):
        if contest.tally.games:
            report()
        raise
    report()


def notes(caveats: Iterable[str]) -> list[str]:
    return [f"Note: {printable(caveat)}" for caveat in caveats]


def milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{1000 * seconds:.1f} ms"


def points_text(points: float) -> str:
    return f"{points:.1f}".removesuffix(".0")


def columns(rows: Sequence[Sequence[str]], left: set[int]) -> list[str]:
    """Plain text that no terminal's width cuts short."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in left else gap + cell

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]


def _placings(contest: Contest) -> list[str]:
    places = [f"Place {place}" for place in range(1, len(contest.game.sides) + 1)]
    rows = [["Player", "Wins", *places, "Time/move", "Faults"]]
    for player in sorted(contest.placings(), key=lambda player: player["places"], reverse=True):
        counts = map(str, [player["wins"], *player["places"]])
        rows.append(
            [player["name"], *counts, milliseconds(player["seconds_per_move"]), faults_text(player["faults"])]
        )
    return columns(rows, left={0, len(rows[0]) - 1})

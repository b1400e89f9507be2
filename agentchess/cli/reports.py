"""The results of matches and tournaments as text."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import click
from rich.cells import cell_len

from agentchess.cli.frontend import Frontend
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.statistics import signed
from agentchess.core.referee.tally import faults_text
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.text import printable
from agentchess.core.traces.words import counted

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
    return f"{round(points, 1) + 0.0:.1f}".removesuffix(".0")


def columns(rows: Sequence[Sequence[str]], left: set[int]) -> list[str]:
    """Plain text that no terminal's width cuts short."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in left else gap + cell

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]


def _placings(contest: Contest) -> list[str]:
    result, sides = contest.to_dict(), len(contest.game.sides)
    players = result["players"]
    extras = [key for key in ("points", "elo") if key in players[0]]
    if not extras:
        players = sorted(players, key=lambda player: (player["wins"], player["places"]), reverse=True)
    places = ["2nd", "3rd", *(f"{place}th" for place in range(4, sides + 1))]
    heads = {"points": ["Points"], "elo": ["Elo", "95% interval"]}
    rows = [
        [
            "Player",
            *(head for key in extras for head in heads[key]),
            "Share",
            "95% interval",
            "Wins",
            "Draws",
            *places,
            "Time/move",
            "Faults",
        ]
    ]
    for player in players:
        row = [player["name"], *([points_text(player["points"])] if "points" in extras else [])]
        if elo := player.get("elo"):
            row += signed(elo["value"]), f"{signed(elo['low'])} to {signed(elo['high'])}"
        row += f"{player['share'] or 0:.1%}", "{:.1%} to {:.1%}".format(*player["interval"])
        row += map(str, [player["wins"], player["draws"], *player["places"][1:]])
        rows.append([*row, milliseconds(player["seconds_per_move"]), faults_text(player["faults"])])
    games, fair = contest.tally.games, 1 / sides
    total = f"{counted(games, 'game')}, {result['stalemates']} without a winner. A fair share is {fair:.1%}."
    return [*columns(rows, left={0, len(rows[0]) - 1}), total]

"""`agentchess tune`: search for a mind's best options."""

import contextlib
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli.chess.options import limit_options
from agentchess.cli.contest import PLAYERS, check_files, notes
from agentchess.cli.options import FILE, F, Seconds, force_option, json_option
from agentchess.cli.scoreboard import faults_text
from agentchess.core.plugins.options import options_of
from agentchess.core.referee import caveats
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import MIND, Entrant, read_entrant
from agentchess.core.referee.fingerprints import fingerprints
from agentchess.core.referee.job import Rules
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.referee.results import Results
from agentchess.core.referee.standings import check_plot
from agentchess.core.referee.statistics import Score
from agentchess.core.referee.tuning import heatmap
from agentchess.core.referee.tuning.grid import Axis, Grid, read_axes
from agentchess.core.referee.tuning.search import Study, Survey, Tuner, share_interval
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output
from agentchess.core.support.progress import track
from agentchess.core.support.text import printable

MOST_GAMES = 1_000_000
"""In one round: its games are all planned before the first is played."""


def _even(context: click.Context, parameter: click.Parameter, games: int) -> int:
    if games % 2:
        raise click.BadParameter(f"{games} is odd, and each opening is played with both colours.")
    return games


def _count(name: str, default: int, low: int, high: int, help: str, **more: Any) -> Callable[[F], F]:
    kind = click.IntRange(low, high)
    return click.option(name, type=kind, default=default, show_default=True, metavar="N", help=help, **more)


@click.command("tune", epilog=PLAYERS)
@click.argument("mind")
@click.option(
    "--param", "params", multiple=True, required=True, metavar="NAME=LOW:HIGH", help="An option to search."
)
@click.option("--against", required=True, metavar="PLAYER", help="The opponent in every game.")
@_count("--points", 5, 2, 25, "Values of each option in a grid.")
@_count("--rounds", 3, 1, 12, "Grids, each half as wide as the last.")
@_count("--games", 40, 2, 10_000, "Games for each cell.", callback=_even)
@_count("--final-games", 400, 2, 100_000, "Fresh games for the winner.", callback=_even)
@click.option("--openings", type=FILE, metavar="FILE", help="PGN or EPD.  [default: a built-in set]")
@click.option("--tc", metavar="[MOVES/]SECONDS[+INC]", help="The time control, such as 10+0.1.")
@limit_options
@click.option("--timeout", type=Seconds(), help="A longer move is a hang.  [without a clock: 60]")
@click.option("--max-plies", type=click.IntRange(1), metavar="N", help="Draw this long after the opening.")
@click.option("--concurrency", type=click.IntRange(1, 1024), default=1, metavar="N", help="Games at once.")
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@click.option("--seed", default=0, show_default=True, help="Decides the openings and the minds' luck.")
@click.option("--results", type=FILE, metavar="FILE", help="Keep the results here, for --resume.")
@click.option("--resume", is_flag=True, help="Go on from the games in the results file.")
@click.option("--plot", type=FILE, metavar="FILE", help="Save the heat maps as PNG, SVG or PDF.")
@force_option
@json_option
def command(
    openings: Path | None,
    concurrency: int,
    cluster: str | None,
    results: Path | None,
    resume: bool,
    plot: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Search for a mind's best options: a grid of matches, zoomed in on its best area.

    The winner is then measured on fresh games, and that is the figure to quote.
    """
    study = _study(**options)
    entrants, limits = [study.mind, study.opponent], study.rules.limits
    if plot is not None:
        check_plot(plot)
    check_files(entrants, openings, results, Output("--plot", plot), resume=resume, force=force)
    starts = study.openings(openings)

    with contextlib.ExitStack() as stack:
        arena = stack.enter_context(Arena(concurrency, cluster))
        doubts = arena.admit(entrants, limits)
        kept = None
        if results is not None:
            settings, belongs = study.settings(starts), partial(study.includes, openings=starts)
            kept = stack.enter_context(
                Results(
                    results, settings, fingerprints(entrants), resume=resume, force=force, belongs=belongs
                )
            )
            study = replace(study, opponent=kept.as_begun(study.opponent, limits))
        doubts += caveats.of_limits(
            [study.mind, study.opponent], limits, concurrency if cluster is None else 1
        )
        tuner = Tuner(study, starts, arena, kept, track)
        _announce(study, len(kept) if kept else 0)
        surveys = []
        for survey in tuner.surveys():
            surveys.append(survey)
            if not as_json:
                _show(survey, study)
        last = surveys[-1]
        winner, score = study.player(last.grid, last.best), tuner.confirm(last)

    doubts += caveats.of_repeats(tuner.games, tuner.distinct_games, tuner.counted_games)
    for entrant, faults in ((study.mind, tuner.own_faults), (study.opponent, tuner.other_faults)):
        if faults:
            doubts.append(f"faults of {entrant.name} count in these scores: {faults_text(faults)}")
    if as_json:
        click.echo(json.dumps(_outcome(study, surveys, score, tuner) | {"caveats": doubts}, indent=2))
    else:
        click.echo(f"Winner: {winner.name}\nOn {score.games} fresh games: {_score_text(score)}")
        click.echo("\n".join([f"Elo against {study.opponent.name}: {score.elo()}", *notes(doubts)]))
    if plot is not None:
        title = f"{winner.name} against {study.opponent.name}\nOn fresh games: {_score_text(score)}"
        heatmap.plot(surveys, title, plot)


def _study(
    mind: str,
    params: tuple[str, ...],
    against: str,
    points: int,
    rounds: int,
    games: int,
    final_games: int,
    tc: str | None,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    timeout: float | None,
    max_plies: int | None,
    seed: int,
) -> Study:
    tuned, opponent = read_entrant(mind), read_entrant(against)
    if opponent.attended:
        raise InputError(f"tuning takes many games, so {opponent.kind} cannot be the opponent")
    axes = _axes(tuned, params)
    if (planned := len(Grid(axes, points).cells) * games) > MOST_GAMES:
        raise InputError(f"a round of {planned} games is over the limit of {MOST_GAMES}")
    limits = Limits(None if tc is None else TimeControl.read(tc), movetime, nodes, depth)
    rules = Rules(limits, timeout, max_plies=max_plies)
    return Study(tuned, opponent, axes, points, rounds, games, final_games, rules, seed)


def _axes(tuned: Entrant, params: tuple[str, ...]) -> tuple[Axis, ...]:
    if tuned.kind != MIND:
        raise InputError(f"only a mind can be tuned, and {tuned.name} is not one")
    with contextlib.redirect_stdout(sys.stderr):  # A user's file may print as it loads.
        return read_axes(params, options_of(type(MINDS.make(tuned.target))))


def _announce(study: Study, played: int) -> None:
    cells = len(Grid(study.axes, study.points).cells)
    total = study.rounds * cells * study.games + study.final_games
    resumed = f"; {played} are played" if played else ""
    click.echo(f"Up to {total} games, in grids of {cells} cells{resumed}", err=True)


def _show(survey: Survey, study: Study) -> None:
    console = Console(highlight=False)
    means = "; each map is a mean over the other options" if len(study.axes) > 2 else ""
    click.echo(
        f"Round {survey.number}: score in % against {study.opponent.name}, {study.games} games a cell{means}"
    )
    for heat in heatmap.heat_maps(survey):
        console.print(*heatmap.lines(heat), sep="\n", soft_wrap=True)
    best = printable(survey.grid.label(survey.best))
    click.echo(f"* {best} is best here, with {survey.shares[survey.best]:.1%}\n")


def _score_text(score: Score) -> str:
    if not score.games:
        return "no score"
    low, high = share_interval(score)
    return f"{score.share:.1%} (95%: {low:.1%} to {high:.1%}), +{score.wins} ={score.draws} -{score.losses}"


def _counts(score: Score) -> dict[str, float]:
    return {"wins": score.wins, "draws": score.draws, "losses": score.losses, "score": round(score.share, 4)}


def _outcome(study: Study, surveys: list[Survey], score: Score, tuner: Tuner) -> dict[str, Any]:
    last = surveys[-1]
    return {
        "mind": study.mind.target,
        "against": study.opponent.name,
        "winner": {
            "mind": study.player(last.grid, last.best).target,
            "options": last.grid.named(last.best),
            **_counts(score),
            "interval": [round(end, 4) for end in share_interval(score)],
            "elo": score.elo().to_dict(),
        },
        "rounds": [
            {
                "best": survey.grid.named(survey.best),
                "cells": [
                    {"options": survey.grid.named(cell), **_counts(each)}
                    for cell, each in survey.scores.items()
                ],
            }
            for survey in surveys
        ],
        "games": tuner.games,
        "distinct_games": tuner.distinct_games,
        "counted_games": tuner.counted_games,
        "faults": {"mind": dict(tuner.own_faults), "against": dict(tuner.other_faults)},
    }

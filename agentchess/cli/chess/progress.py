"""`agentchess progress`: the player's rating, accuracy, openings and missed motifs."""

import json
import warnings

import chess
import click

from agentchess.cli import options
from agentchess.cli.chess.explorer import updated
from agentchess.core.support.data_folder import data_folder
from agentchess.core.support.errors import InputWarning
from agentchess.core.traces.words import counted
from agentchess.library.index import Index
from agentchess.library.progress import RECENT, Progress, progress_of
from agentchess.review.mistakes import motif_name

LISTED = 5


@click.command("progress")
@options.json_option
def command(as_json: bool) -> None:
    """Show your rating, accuracy and openings, and the motifs that you miss most."""
    folder = updated(Index(data_folder())).folder
    progress = progress_of(folder)
    if progress.trouble:
        warnings.warn(progress.trouble, InputWarning, stacklevel=2)
    click.echo(json.dumps(progress.to_dict()) if as_json else "\n".join(_lines(progress)))


def _lines(progress: Progress) -> list[str]:
    rating = "unknown" if progress.trouble else "none yet: play a rated game in the window"
    if progress.rating:
        rating = f"{progress.rating} after {counted(len(progress.rated), 'rated game')}"
    accuracy = "none yet: review one of your games"
    if progress.reviewed:
        accuracy = f"{progress.averages[-1]:.0f}% {progress.last_reviewed(RECENT)}"
    rows = {"Games": [str(progress.record)], "Rating": [rating], "Accuracy": [accuracy]}
    rows["Puzzles"] = [f"rating {value:.0f}" for _, value in progress.puzzles[-1:]]
    rows["Missed"] = [f"{motif_name(motif)}: {counted(n, 'time')}" for motif, n in progress.motifs[:LISTED]]
    rows["Openings"] = [
        f"{each.opening} as {chess.COLOR_NAMES[each.side].capitalize()}: {each.record}"
        for each in progress.openings[:LISTED]
    ]
    return [
        f"{'' if at else label:10}{text}" for label, texts in rows.items() for at, text in enumerate(texts)
    ]

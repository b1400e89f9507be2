"""`agentchess results`: show a results file again, and export its tables."""

from pathlib import Path
from typing import Any

import click

from agentchess.cli.games import frontend_of
from agentchess.cli.options import FILE, force_option, json_option
from agentchess.cli.reports import Exports, csv_option, show
from agentchess.core.referee.reports.reading import read_results
from agentchess.core.support.outputs import check_outputs


@click.command("results")
@click.argument("file", type=FILE)
@csv_option()
@click.option("--plot", type=FILE, metavar="FILE", help="Draw the ratings or the heat maps.")
@json_option
@force_option
def command(file: Path, as_json: bool, force: bool, **options: Any) -> None:
    """Show the results of a match, a tournament or a search, of any game. No player is run."""
    result = read_results(file, lambda name: frontend_of(name).rules)
    exports = Exports.take(options, result.tables)
    check_outputs(*exports.outputs, inputs=[file], force=force)
    show(result, as_json)
    exports.save(result)

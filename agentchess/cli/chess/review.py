"""`agentchess review`: an evaluation graph, the errors of a game, and the better moves."""

import json
import warnings
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from agentchess.chess.engine import Engine
from agentchess.chess.formats.pgn import check_pgn, game_text, read_game
from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.pictures.scenes import player
from agentchess.cli.chess.graph import STYLES, graph_text
from agentchess.cli.chess.options import game_option, limit_option
from agentchess.cli.options import FILE, json_option, mind_option
from agentchess.core.plugins.specs import split_spec
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import Progress
from agentchess.core.support.text import file_name, printable
from agentchess.review import Review, annotated, review_game
from agentchess.review.annotation import SIGNS
from agentchess.review.judgement import score_text
from agentchess.review.remarks import remark
from agentchess.review.report import summary, to_dict
from agentchess.review.saving import save_review

DEFAULT_LIMIT = chess.engine.Limit(time=0.25)
LINE_PLIES = 4


@click.command("review")
@click.argument("file", type=FILE)
@game_option
@mind_option("lookahead")
@limit_option
@click.option("--out", type=FILE, metavar="FILE", help="Save the annotated game; - prints it instead.")
@json_option
def command(
    file: Path,
    number: int,
    mind: str,
    limit: chess.engine.Limit | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Find the inaccuracies, mistakes and blunders in a game of a PGN file.

    Each position gets a quarter of a second unless a limit is given. --out may name FILE itself, or another
    file of games: all else in it is kept.
    """
    printing_pgn = str(out) == "-"
    if printing_pgn and as_json:
        raise InputError("give either --json or --out -, not both: they would share the output")
    game = read_game(file, number)
    if not game.variations:
        raise InputError(f"{file_name(file)}, game {number} has no moves to review")
    # FILE is not among the inputs, as a review may be saved into it.
    check_outputs(Output("--out", out, check_pgn), inputs=MINDS.files_of(mind))

    review = _review(game, mind, limit or DEFAULT_LIMIT)

    if printing_pgn:
        click.echo(game_text(annotated(game, review)).encode())
        return
    if out:
        in_place = out.exists() and file.exists() and out.samefile(file)
        save_review(out, game, review, number if in_place else None)
        click.echo(f"Saved the annotated game in {file_name(out)}", err=True)
    if as_json:
        click.echo(json.dumps({"mind": mind, **to_dict(game, review)}))
    else:
        _print(game, review)


def _review(game: chess.pgn.Game, mind: str, limit: chess.engine.Limit) -> Review:
    with Engine(mind, seed=0) as engine, Progress("Reviewing", sum(1 for _ in game.mainline())) as progress:
        review = review_game(game, engine, limit, on_move=lambda done, total: progress.advance())
    if review.shallow:
        message = f"{split_spec(mind)[0]} does not look ahead, so its review misses most tactics"
        warnings.warn(message, InputWarning, stacklevel=1)
    return review


def _print(game: chess.pgn.Game, review: Review) -> None:
    console = Console(highlight=False)
    title = f"{player(game, chess.WHITE)} - {player(game, chess.BLACK)}  {game.headers['Result']}"
    plain = not console.encoding.startswith("utf")
    graph = graph_text(review, game.board().ply(), console.width, plain=plain)
    console.print(Text(printable(title), "bold"), "", graph, "", sep="\n")
    console.print(_errors(game, review), "", *_remarks(game, review), _summaries(game, review), sep="\n")


def _errors(game: chess.pgn.Game, review: Review) -> Table | Text:
    table = _table("Move", "Verdict", "Before", "After", "Better", numeric=(2, 3))
    board = game.board()
    for each in review.moves:
        if each.judgement:
            table.add_row(
                board.variation_san([each.move]) + SIGNS[each.judgement],
                Text(each.judgement, STYLES[each.judgement]),
                score_text(each.before),
                score_text(each.after),
                board.variation_san(each.best_line[:LINE_PLIES]),
            )
        board.push(each.move)
    return table if table.row_count else Text("No inaccuracy, mistake or blunder was found.")


def _remarks(game: chess.pgn.Game, review: Review) -> list[Table | str]:
    table, board = _table("Move", "Why"), game.board()
    for each in review.moves:
        if words := remark(each):
            sign = SIGNS[each.judgement] if each.judgement else ""
            table.add_row(board.variation_san([each.move]) + sign, Text(words))
        board.push(each.move)
    return [table, ""] if table.row_count else []


def _summaries(game: chess.pgn.Game, review: Review) -> Table:
    table = _table("")
    columns = [["Best moves", "Inaccuracies", "Mistakes", "Blunders", "Mean loss, pawns"]]
    for color in chess.WHITE, chess.BLACK:
        table.add_column(Text(player(game, color)), justify="right")
        moves, best, *errors, loss = summary(review, color)
        columns.append([f"{best} of {moves}", *map(str, errors), f"{loss / 100:.2f}"])
    for row in zip(*columns, strict=True):
        table.add_row(*row)
    return table


def _table(*names: str, numeric: tuple[int, ...] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(names):
        wraps = name in ("Better", "Why")
        table.add_column(name, justify="right" if index in numeric else "left", no_wrap=not wraps)
    return table

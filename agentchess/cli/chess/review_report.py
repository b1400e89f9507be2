"""Reviews for the terminal: one game's, and the sum of a player's."""

from collections.abc import Iterator
from functools import partial

import chess
import chess.pgn
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from agentchess.chess.pictures.scenes import player
from agentchess.cli.chess.graph import STYLES, graph_text
from agentchess.core.support.text import printable
from agentchess.review import MoveReview, Review
from agentchess.review.accuracy import accuracy
from agentchess.review.annotation import sign
from agentchess.review.collection import Totals
from agentchess.review.judgement import score_text
from agentchess.review.mistakes import motif_name
from agentchess.review.phases import PHASES
from agentchess.review.reasons.geometry import after
from agentchess.review.remarks import remark
from agentchess.review.report import summary
from agentchess.review.turning_points import turn_text, turning_points

LINE_PLIES = 4
MOST_MOTIFS = 6


def print_review(game: chess.pgn.Game, review: Review) -> None:
    console = Console(highlight=False)
    plain = not console.encoding.startswith("utf")
    graph = graph_text(review, game.board().ply(), console.width, plain=plain)
    console.print(Text(title(game), "bold"), "", graph, "", sep="\n")
    for part in _turns(game, review), _errors(game, review), _remarks(game, review):
        if part:
            console.print(part, "", sep="\n")
    console.print(_summaries(game, review))


def title(game: chess.pgn.Game) -> str:
    return printable(f"{player(game, chess.WHITE)} - {player(game, chess.BLACK)}  {game.headers['Result']}")


def game_line(number: int, game: chess.pgn.Game, review: Review, color: chess.Color) -> str:
    """One of a player's games."""
    counts, result = summary(review, color), game.headers["Result"]
    outcome = {"1-0": ("lost", "won"), "0-1": ("won", "lost"), "1/2-1/2": ("drew",) * 2}.get(result)
    return (
        f"{number:>4}  {chess.COLOR_NAMES[color].capitalize()}   {outcome[color] if outcome else '-':<6}  "
        f"{_percent(accuracy(review, color)):>8}  {counts.inaccuracies:>2}  {counts.mistakes:>2}  "
        f"{counts.blunders:>2}  {player(game, not color)}"
    )


GAMES_HEADING = "Game  Colour  Result  Accuracy  ?!   ?  ??  Opponent"


def print_totals(totals: Totals) -> None:
    console, table = Console(highlight=False), _table("Accuracy", "Games", "Overall", numeric=(1, 2))
    for phase in PHASES:
        table.add_column(phase.capitalize(), justify="right")
    for name, color in ("As White", chess.WHITE), ("As Black", chess.BLACK), ("Both", None):
        games = totals.games.total() if color is None else totals.games[color]
        table.add_row(name, str(games), *map(_percent, map(partial(totals.accuracy, color), (None, *PHASES))))
    console.print("", table, sep="\n")
    if motifs := totals.motifs()[:MOST_MOTIFS]:
        table = _table("Tactic", "Missed", "Allowed", numeric=(1, 2))
        for motif, missed, allowed in motifs:
            table.add_row(Text(motif_name(motif)), str(missed), str(allowed))
        console.print("", table, sep="\n")


def _labelled(game: chess.pgn.Game, review: Review) -> Iterator[tuple[chess.Board, MoveReview, str]]:
    board = game.board()
    for each in review.moves:
        number = f"{board.fullmove_number}{'. ' if board.turn == chess.WHITE else '... '}"
        yield board, each, f"{number}{each.san}{sign(each)}"
        board.push(each.move)


def _turns(game: chess.pgn.Game, review: Review) -> Table | None:
    table, turns = _table("Turning point", ""), {each.ply for each in turning_points(review)}
    for _, each, label in _labelled(game, review):
        if each.ply in turns:
            table.add_row(label, turn_text(each))
    return table if turns else None


def _errors(game: chess.pgn.Game, review: Review) -> Table | Text:
    table = _table("Move", "Verdict", "Before", "After", "Better", "Refutation", numeric=(2, 3))
    for board, each, label in _labelled(game, review):
        if each.judgement:
            table.add_row(
                label,
                Text(each.judgement, STYLES[each.judgement]),
                score_text(each.before),
                score_text(each.after),
                _line(board, each.best_line),
                _line(after(board, each.move), each.reply),
            )
    return table if table.row_count else Text("No inaccuracy, mistake or blunder was found.")


def _line(board: chess.Board, moves: tuple[chess.Move, ...]) -> str:
    return " ".join(map(board.copy(stack=False).san_and_push, moves[:LINE_PLIES]))


def _remarks(game: chess.pgn.Game, review: Review) -> Table | None:
    table = _table("Move", "Why")
    for _, each, label in _labelled(game, review):
        if words := remark(each):
            table.add_row(label, Text(words))
    return table if table.row_count else None


def _summaries(game: chess.pgn.Game, review: Review) -> Table:
    table, phases = _table(""), [phase for phase in PHASES if any(m.phase == phase for m in review.moves)]
    names = "Best moves", "Inaccuracies", "Mistakes", "Blunders", "Mean loss, pawns"
    columns = [["Accuracy", *(f"  {phase}" for phase in phases), *names]]
    for color in chess.WHITE, chess.BLACK:
        table.add_column(Text(player(game, color)), justify="right")
        moves, best, *errors, loss = summary(review, color)
        figures = (_percent(accuracy(review, color, phase)) for phase in (None, *phases))
        matched = "-" if review.borrowed else f"{best} of {moves}"
        columns.append([*figures, matched, *map(str, errors), f"{loss / 100:.2f}"])
    for row in zip(*columns, strict=True):
        table.add_row(*row)
    return table


def _percent(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.0f}%"


def _table(*names: str, numeric: tuple[int, ...] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(names):
        wraps = name in ("Better", "Refutation", "Why")
        table.add_column(name, justify="right" if index in numeric else "left", no_wrap=not wraps)
    return table

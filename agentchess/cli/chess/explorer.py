"""`agentchess explorer`: what was played in a position."""

import json
import warnings
from pathlib import Path

import chess
import click

from agentchess.chess.formats.fen import read_fen
from agentchess.chess.formats.notation import read_move
from agentchess.cli import options
from agentchess.core.support.data_folder import data_folder
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.progress import Progress
from agentchess.core.support.text import file_name
from agentchess.core.traces.words import counted
from agentchess.library.explorer import Choice, Explorer, Findings, Tally
from agentchess.library.index import Advance, Index
from agentchess.library.openings import catalogue, move_words


@click.command("explorer")
@click.argument("moves", nargs=-1)
@click.option("--in", "file", type=options.FILE, metavar="FILE", help="A PGN file.  [default: your games]")
@click.option("--fen", metavar="FEN", help="The position before the moves.  [default: the start position]")
@click.option("--player", metavar="NAME", help="Only this player's games of the file.")
@click.option("--as", "side", type=click.Choice(["white", "black"]), help="Only with this colour.")
@click.option("--games", type=click.IntRange(0), default=5, metavar="N", help="List so many.  [default: 5]")
@options.json_option
def command(
    moves: tuple[str, ...],
    file: Path | None,
    fen: str | None,
    player: str | None,
    side: str | None,
    games: int,
    as_json: bool,
) -> None:
    """Show what was played after MOVES, such as e4 c5, and how those games ended."""
    if file and side and not player:
        raise InputError("--as needs --player, to say whose games of the file are meant")
    if player and not file:
        raise InputError("--player needs --in, as the other games are all your own")
    board, folder = read_fen(fen) if fen else chess.Board(), data_folder()
    for word in move_words(" ".join(moves)):
        board.push(read_move(board, word))
    choice = Choice(player or "", side == "white" if side else None)
    found = Explorer(updated(Index(folder, file)), choice).find(board, games)
    opening = catalogue(folder).of(board)
    if as_json:
        about = {"fen": board.fen(), "code": opening and opening.code, "opening": opening and opening.name}
        click.echo(json.dumps(about | found.to_dict()))
    else:
        click.echo("\n".join([*([str(opening)] if opening else []), *_lines(found, is_own=not file)]))


def updated(index: Index) -> Index:
    shown = 0
    with Progress("Indexing", 100) as bar:

        def report(advance: Advance) -> None:
            nonlocal shown
            while shown < int(100 * advance.share):
                shown += 1
                bar.advance(counted(advance.games, "game"))

        index.update(report)
    if trouble := index.trouble():
        warnings.warn(trouble, InputWarning, stacklevel=2)
    return index


def _lines(found: Findings, is_own: bool) -> list[str]:
    if not found.tally.games:
        return ["No game reached this position."]

    def row(label: str, tally: Tally) -> str:
        shares = (f"{share:.0%}" if any(tally.shares) else "-" for share in tally.shares)
        return f"{label:8}{tally.games:>9,}" + "".join(f"{share:>8}" for share in shares)

    lines = [f"{'move':8}{'games':>9}{'White':>8}{'draw':>8}{'Black':>8}"]
    lines += [*(row(each.san, each.tally) for each in found.continuations), row("all", found.tally)]
    for game in found.games:
        place = file_name(game.path.name) if is_own else f"game {game.number}"
        lines += [""] * (game is found.games[0])
        lines.append("  ".join(filter(None, [f"{game.result:7}", game.players, game.date, f"({place})"])))
    return lines

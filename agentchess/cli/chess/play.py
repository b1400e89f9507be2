"""`agentchess play`: a game in the window."""

from pathlib import Path
from typing import Any

import click

from agentchess.cli.chess import window
from agentchess.cli.options import FILE, Seconds
from agentchess.cli.window import window_options, window_size
from agentchess.core.support.errors import InputError

HUMAN = "human"


@click.command("play")
@click.argument("file", type=FILE, required=False)
@click.option("--mind", metavar="PLAYER", help="Your opponent.  [default: classic]")
@click.option("--color", type=click.Choice(["white", "black", "random"]), help="Yours.  [default: white]")
@click.option("--white", metavar="PLAYER", help="Who plays White.  [default: human]")
@click.option("--black", metavar="PLAYER", help="Who plays Black.  [default: human]")
@click.option("--clock", metavar="MINUTES+SECONDS", help="Such as 5+3.  [default: none]")
@click.option("--book", metavar="BOOK", help="The engines' openings: builtin, or a Polyglot file.")
@click.option("--chess960", is_flag=True, default=None, help="Play Chess960, from a random start or --fen.")
@click.option("--fen", metavar="FEN", help="Start from this position.")
@click.option("--rated", is_flag=True, default=None, help="Play for your rating, against lookahead:rating=N.")
@click.option("--name", metavar="NAME", help="Yours, for your games.  [default: as it last was]")
@click.option("--movetime", type=Seconds(), help="Seconds for an engine's move when there is no clock.")
@window_options
@click.option("--sound/--mute", default=None, help="[default: as it last was]")
@click.option("--show-agents/--hide-agents", default=None, help="[default: as it last was]")
def command(
    file: Path | None,
    mind: str | None,
    color: str | None,
    white: str | None,
    black: str | None,
    clock: str | None,
    book: str | None,
    chess960: bool | None,
    fen: str | None,
    rated: bool | None,
    size: str | None,
    **others: Any,
) -> None:
    """Play against the agents in a window, or open a PGN FILE or a trace there.

    A PLAYER is a mind such as classic or lookahead:rating=1500, uci:COMMAND, or human. With no option about
    the game, the last game's choices hold.
    """
    terms = {"clock": clock, "book": book, "chess960": chess960, "fen": fen, "rated": rated}
    choices = _players(mind, color, white, black) | {k: v for k, v in terms.items() if v is not None}
    if file and choices:
        raise InputError("give either a FILE to open or the options of a new game, not both")
    if fen is not None and not fen.strip():
        raise InputError("--fen is empty")
    window.play(file=file, size=window_size(size) if size else None, **choices, **others)


def _players(mind: str | None, color: str | None, white: str | None, black: str | None) -> dict[str, Any]:
    if white is not None or black is not None:
        if mind is not None or color is not None:
            raise InputError("give either --mind and --color, or --white and --black")
        return {"white": _or(white, HUMAN), "black": _or(black, HUMAN)}
    if mind is None and color is None:
        return {}
    players = [HUMAN, _or(mind, "classic")]
    white, black = reversed(players) if color == "black" else players
    return {"white": white, "black": black, "draw_colors": color == "random"}


def _or(text: str | None, default: str) -> str:
    return default if text is None else text.strip()

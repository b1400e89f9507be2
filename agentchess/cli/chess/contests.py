"""What chess adds to `match`, `tournament` and `tune`."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from agentchess.chess.formats.fen import read_fen
from agentchess.chess.referee.archive import PgnArchive
from agentchess.chess.referee.openings import Opening, opening_from, read_openings
from agentchess.chess.referee.rules import Chess, Threshold
from agentchess.cli.check import check_command
from agentchess.cli.chess.spectator import ChessSpectator, WindowSpectator
from agentchess.cli.frontend import Frontend
from agentchess.cli.match import match_command
from agentchess.cli.options import FILE, F, together
from agentchess.cli.spectator import Spectator
from agentchess.cli.tournament import tournament_command
from agentchess.cli.tune import tune_command
from agentchess.core.referee.contest import Contest
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import file_name

PLAYERS = """\b
A player is one of:
  MIND                  classic, lookahead:level=3, random, path/to/mine.py, ...
  uci:COMMAND           an engine, such as uci:stockfish
  xboard:COMMAND        such as "xboard:phalanx -l-"
  program:COMMAND       one that speaks JSON lines
  @human                you, in the terminal
  @network              waits for another copy of this program
  @network:HOST[:PORT]  joins one

\b
Settings for one player follow it, each after an @:
  name=  tc=  movetime=  nodes=  depth=  dir=  init=  listen=  option.NAME=
  as in "uci:stockfish@nodes=1000@option.Skill Level=3@name=Fish"
"""

_COUNT = click.IntRange(1)
_OPENINGS = click.option(
    "--openings", type=FILE, metavar="FILE", help="PGN or EPD.  [default: a built-in set]"
)
_CONTESTS = together(
    click.option("--shuffle", is_flag=True, help="Draw from all of --openings, by the seed."),
    click.option("--fen", metavar="FEN", help="Start every game from this position."),
    click.option(
        "--adjudicate-win",
        type=(_COUNT, _COUNT),
        metavar="CP MOVES",
        help="End a game when both players see such a lead for so many moves.",
    ),
    click.option(
        "--adjudicate-draw",
        type=(click.IntRange(0), _COUNT, _COUNT),
        metavar="CP MOVES FROM",
        help="Draw when both see no greater lead for so many moves, from that move on.",
    ),
    click.option("--pgn", type=FILE, metavar="FILE", help="Add each game to this file as it ends."),
    click.option("--watch", is_flag=True, help="Show the games in the window, with a --delay of 0.5."),
)


@dataclass(frozen=True, kw_only=True)
class ChessFrontend(Frontend):
    rules = Chess
    has_reports = False
    players_help = PLAYERS
    check_plies = 100
    class_timeout = 5.0

    openings: Path | None = None
    shuffle: bool = False
    fen: str | None = None
    adjudicate_win: tuple[int, int] | None = None
    adjudicate_draw: tuple[int, int, int] | None = None
    pgn: Path | None = None
    watch: bool = False

    def game(self) -> Chess:
        win = Threshold(*self.adjudicate_win) if self.adjudicate_win else None
        draw = Threshold(*self.adjudicate_draw) if self.adjudicate_draw else None
        return Chess(win, draw)

    @classmethod
    def options(cls, *, tuning: bool = False) -> Callable[[F], F]:
        own = _OPENINGS if tuning else together(_OPENINGS, _CONTESTS)
        return together(own, super().options(tuning=tuning))

    def contest_openings(self, games: int) -> Sequence[Opening]:
        if self.fen is not None:
            if self.openings is not None:
                raise InputError("give either --fen or --openings, not both")
            return [opening_from(read_fen(self.fen))]
        if self.openings is None:
            return [Opening()] if games == 1 else []
        found = read_openings(self.openings, (games + 1) // 2, self.seed if self.shuffle else None)
        if 2 * len(found) < games:
            message = f"runs out of openings after {2 * len(found)} games, and begins again"
            warnings.warn(f"{file_name(self.openings)} {message}", InputWarning, stacklevel=2)
        return found

    def tuning_openings(self, count: int) -> Sequence[Opening]:
        if self.openings is None:
            return ()
        if len(found := read_openings(self.openings, count, self.seed)) < count:
            raise InputError(
                f"{file_name(self.openings)} has {len(found)} openings, and these games need {count}"
            )
        return found

    def inputs(self) -> tuple[Path, ...]:
        return (self.openings,) if self.openings else ()

    def archive(self, event: str) -> PgnArchive | None:
        return None if self.pgn is None else PgnArchive(self.pgn, f"AgentChess {event}")

    def spectator(self, contest: Contest) -> Spectator:
        kind = WindowSpectator if self.watch else ChessSpectator
        return kind(contest, as_json=self.as_json, show=self.show, delay=self.delay, step=self.step)

    @property
    def watched(self) -> bool:
        return self.watch or super().watched


match = match_command(ChessFrontend)
tournament = tournament_command(ChessFrontend)
tune = tune_command(ChessFrontend)
check = check_command(ChessFrontend)

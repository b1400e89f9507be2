"""The manager's command line. A whole game can be over before click would have loaded."""

import getopt
import math
from typing import NamedTuple

from agentchess.core.support.errors import InputError

USAGE = """\
Usage: agentchess-stratego [OPTIONS] RED BLUE
       agentchess-stratego [OPTIONS] -f LOG

Manages one game of Stratego, as the manager of the UCC Programming Competition 2012 does,
and prints NAME COLOUR RESULT TURN RED-VALUE BLUE-VALUE.

A player is one of:
  PATH              a program that speaks the competition's protocol
  "COMMAND WORDS"   such a program with arguments, as in "agentchess stratego bot"
  @human            you, at the terminal, or in the window with -g
  @network          the player of another manager, which connects to this one
  @network:ADDRESS  the player of the manager that listens there

Options:
  -g                Show the game in a window.
  -p                Print the board after each move.
  -r, -b            Hide Red's or Blue's ranks there, until they fight.
  -i                An illegal move costs the turn, and not the game.
  -o FILE           Write the log to this file, or to "stdout".
  -t SECONDS        Pause after each move. With "inf", wait for Enter.  [default: 0]
  -T SECONDS        The time for a program's answer, or "inf".  [default: 2]
  -m TURNS          The game is drawn when this turn is reached, or "inf".  [default: 5000]
  -f LOG            Replay this log.
  -I FOLDER         Save each position there, as 0.bmp, 1.bmp and so on.
  -v FILE           Save a video. It needs ffmpeg.
  --two-square      A piece may go between two squares only three times in a row.
  --setup SETUP     For @human: random, a preset, or a file.
  --listen ADDRESS  Where @network listens. Setups travel in the clear.  [default: 127.0.0.1]
  --port N          The port for a Red that connects; Blue's is the next.  [default: 4560]
  --force           Replace pictures, a video, or a file that is no log.
  -h, --help        Show this, and exit.
"""

_SHORT = "gpirbho:t:T:m:f:I:v:"
_LONG = ["help", "two-square", "no-two-square", "setup=", "listen=", "port=", "force"]


class Rules(NamedTuple):
    max_turns: float = 5000
    forgiving: bool = False
    """Whether an illegal move costs only the turn."""
    two_square: bool = False


class Options(NamedTuple):
    players: list[str]
    rules: Rules
    timeout: float
    stall: float
    hidden: frozenset[int]
    window: bool
    printing: bool
    log: str | None
    replay: str | None
    images: str | None
    video: str | None
    setup: str | None
    listen: str
    port: int
    force: bool


def read_options(words: list[str]) -> Options | None:
    """None if help is wanted."""
    try:
        pairs, players = getopt.gnu_getopt(words, _SHORT, _LONG)
    except getopt.GetoptError as error:
        raise InputError(f"{error}; see --help") from None
    given = dict(pairs)
    if not words or "-h" in given or "--help" in given:
        return None
    for name in ("-o", "-f", "-I", "-v"):
        if sum(each == name for each, _ in pairs) > 1:
            raise InputError(f"{name} is given twice")
    if "-f" in given and players:
        raise InputError("-f replays a log, so it takes no players")
    if "-f" not in given and len(players) != 2:
        raise InputError(f"a game takes two players, Red and Blue, not {len(players)}; see --help")
    if not 0 < (port := _number(given, "--port", 4560, int)) < 65_535:
        raise InputError(f"--port must be from 1 to 65534, not {given['--port']}")

    two_square = "--two-square" in given and "--no-two-square" not in given
    max_turns = _number(given, "-m", math.inf if "-f" in given else 5000, int)
    return Options(
        players,
        Rules(max_turns, "-i" in given, two_square),
        _number(given, "-T", 2.0, float),
        _number(given, "-t", 0.0, float),
        frozenset(side for side, name in enumerate(("-r", "-b")) if name in given),
        "-g" in given,
        "-p" in given,
        log=given.get("-o"),
        replay=given.get("-f"),
        images=given.get("-I"),
        video=given.get("-v"),
        setup=given.get("--setup"),
        listen=given.get("--listen", "127.0.0.1"),
        port=int(port),
        force="--force" in given,
    )


def _number(given: dict[str, str], name: str, default: float, kind: type[int] | type[float]) -> float:
    """A negative one is infinite, like `inf`."""
    if name not in given:
        return default
    try:
        number = math.inf if given[name] == "inf" else kind(given[name])
    except ValueError:
        number = math.nan
    if number != number:
        wanted = "a whole number" if kind is int else "a number of seconds"
        raise InputError(f"{name} takes {wanted}, not {given[name]!r}")
    return number if 0 <= number < 1e9 else math.inf

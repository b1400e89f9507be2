"""One run of the manager: its players, its screens and its log, all closed again whatever happens."""

import contextlib
import math
import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from agentchess.core.support.errors import InputError
from agentchess.stratego.manager.log_file import LogFile, is_log
from agentchess.stratego.manager.options import Options
from agentchess.stratego.manager.player import Player
from agentchess.stratego.manager.processes import adopting_orphans
from agentchess.stratego.manager.program import Program, command_of
from agentchess.stratego.manager.referee import Referee
from agentchess.stratego.manager.screens import Audience, Screen, Stopped, print_board, wait_at_terminal
from agentchess.stratego.pieces import SIDES

if TYPE_CHECKING:
    from agentchess.stratego.manager.window import Window

# What a game of two programs does not need is imported where it is used, as start-up is much of such a game.

HUMAN, NETWORK, STDOUT = "@human", "@network", "stdout"

Write = Callable[[str], None]


def run(options: Options, warn: Write) -> None:
    """Prints the result line."""
    _check(options)
    screens = _screens(options)
    window = _window(options)
    wait = window.wait if window else wait_at_terminal
    audience = Audience([window, *screens] if window else screens, options.hidden, options.stall, wait)
    with contextlib.suppress(Stopped):
        with ExitStack() as stack:
            if options.replay is not None:
                result = _replay(options, audience, stack)
            else:
                log = _open_log(options.log, stack)
                referee = Referee(_players(options, window, log, warn, stack), options.rules, log, audience)
                referee.play()
                result = referee.result
            if options.log != STDOUT:
                _print(result)
        if window and (HUMAN in options.players or options.stall or options.log == STDOUT):
            window.wait(math.inf)


def _check(options: Options) -> None:
    for text in options.players:
        if text.startswith("@") and text != HUMAN and text.partition(":")[0] != NETWORK:
            raise InputError(f"there is no player called {text!r}; choose from {HUMAN}, {NETWORK}[:ADDRESS]")
        if text == f"{NETWORK}:" or not text.strip():
            raise InputError(f"the player {text!r} lacks its program or address")
    if options.setup is not None and HUMAN not in options.players:
        raise InputError(f"--setup is for {HUMAN}; a program makes its own")
    _check_outputs(options)


def _check_outputs(options: Options) -> None:
    log = None if options.log == STDOUT else options.log
    named = [options.replay, options.setup]
    for text in options.players:
        # A word of a command may be a file, and so may the value of an option in it.
        words = command_of(text)
        named += [*words, *(part for word in words for part in re.split("[=,]", word))]
    inputs = [os.path.expanduser(each) for each in named if each]  # noqa: PTH111
    exists = log is not None and os.path.lexists(log)
    replaceable = log is None or not exists or is_log(log)
    if replaceable and options.video is None and not (exists and any(_same(log, each) for each in inputs)):
        return
    from agentchess.core.support.outputs import Output, check_outputs

    log_output, video = Output("-o", log), Output("-v", options.video)
    check_outputs(log_output, video, inputs=inputs, force=True)
    check_outputs(*[video] if replaceable else [log_output, video], force=options.force)


def _same(path: str | None, other: str) -> bool:
    try:
        return bool(path and os.path.samefile(path, other))  # noqa: PTH121
    except OSError:
        return False


def _screens(options: Options) -> list[Screen]:
    screens: list[Screen] = [print_board] if options.printing else []
    if options.images is not None or options.video is not None:
        from pathlib import Path

        from agentchess.stratego.manager.film import Frames, Video

        if options.images is not None:
            screens.append(Frames(Path(options.images), force=options.force))
        if options.video is not None:
            screens.append(Video(Path(options.video)))
    return screens


def _window(options: Options) -> "Window | None":
    if not options.window:
        return None
    from agentchess.core.support.text import printable
    from agentchess.stratego.manager.window import Window

    return Window(printable(f"Stratego: {options.replay or ' - '.join(options.players)}"))


def _open_log(path: str | None, stack: ExitStack) -> Write:
    if path is None:
        return lambda line: None
    if path == STDOUT:
        return _print
    return stack.enter_context(contextlib.closing(LogFile(path))).write


def _print(line: str) -> None:
    if sys.stdout.isatty():
        from agentchess.core.support.text import printable

        line = printable(line)
    sys.stdout.flush()
    sys.stdout.buffer.write(line.encode("utf-8", "surrogateescape") + b"\n")
    sys.stdout.flush()


def _replay(options: Options, audience: Audience, stack: ExitStack) -> str:
    from agentchess.stratego.manager.log import read_log

    assert options.replay is not None
    log = read_log(options.replay)
    write = _open_log(options.log if log.result else None, stack)
    if log.derived:
        result = log.play(options.rules.max_turns, write, audience).result
    else:
        if log.setups:
            log.play(math.inf, lambda line: None, audience)
        for line in log.lines:
            write(line)
        result = log.result
    if not result:
        raise InputError(f"{options.replay}, line {len(log.lines)}: the log ends before the game does")
    return result


def _players(
    options: Options, window: "Window | None", log: Write, warn: Write, stack: ExitStack
) -> list[Player]:
    players: list[Player] = []
    stack.enter_context(adopting_orphans())
    for side, text in enumerate(options.players):
        players.append(player := _player(options, side, window, log))
        stack.callback(player.close)
        if player.missing:
            warn(f"cannot run {text}: {player.missing}")
    for side, text in enumerate(options.players):
        if text.startswith(NETWORK):
            log(f"\t({SIDES[1 - side].title()}'s responses will be copied over the connection)")
            players[1 - side].name = Player.name  # Or the two managers would give different results.
    return players


def _player(options: Options, side: int, window: "Window | None", log: Write) -> Player:
    text = options.players[side]
    if text.startswith(NETWORK):
        from agentchess.stratego.manager.network import Remote

        return Remote(text, side, options.listen, options.port, log)
    if text != HUMAN:
        return Program(text, options.timeout)

    import random

    from agentchess.stratego.manager.human import Human, default_setup
    from agentchess.stratego.setup_files import setup_source

    setup = None if options.setup is None else setup_source(options.setup)(random.Random())
    if window is None:
        return Human(setup, sees_board=options.printing)
    from agentchess.stratego.manager.window import Clicker

    return Clicker(setup or default_setup(side), window)

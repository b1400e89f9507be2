"""Which commands have a button at this moment."""

from functools import partial

from ...toolkit.paint.command import Command
from .. import offers, pausing
from ..commands import Commands
from ..library.my_games import MyGamesDialog
from ..library.openings import OpeningsDialog
from ..library.progress import ProgressDialog


def file_buttons(commands: Commands) -> list[Command]:
    return [
        Command("New game", "plus", commands.leaving(commands.new_game), "Ctrl+N"),
        Command(
            "Resume",
            "play",
            commands.leaving(commands.import_export.resume),
            "Ctrl+U",
            tip="Unfinished games and analysis",
        ),
        Command(
            "Open",
            "folder",
            commands.leaving(commands.import_export.browse),
            "Ctrl+O",
            tip="Open a PGN file or a trace",
        ),
        Command("Save", "save", commands.import_export.save, "Ctrl+S", tip="Save the game as PGN"),
        Command("Export", "picture", commands.export, "Ctrl+P", tip="Save a picture, or the messages shown"),
        Command("Copy, paste", "copy", commands.clipboard, tip="Copy or paste a FEN or a PGN"),
    ]


def place_buttons(commands: Commands) -> list[Command]:
    """Where else the window can go."""
    return [
        Command("Puzzles", "", commands.puzzles, tip="Solve puzzles, and your own mistakes"),
        Command("Openings", "", lambda: commands.show(OpeningsDialog(commands)), tip="Find an opening"),
        Command("Editor", "", commands.study.edit_position, "Ctrl+B", tip="Set up a position"),
        Command("My games", "", lambda: commands.show(MyGamesDialog(commands)), tip="Your saved games"),
        Command("Progress", "", lambda: commands.show(ProgressDialog(commands)), tip="Rating and accuracy"),
    ]


def window_buttons(commands: Commands) -> list[Command]:
    settings = commands.session.settings
    agents = ("Hide agents", "hidden") if commands.session.tabs_on else ("Show agents", "eye")
    sound = ("Mute", "sound") if settings.sound else ("Unmute", "muted")
    return [
        Command(
            *agents,
            commands.toggle_agents,
            "V",
            not commands.session.unaided,
            tip="Hide the agents’ thoughts for a fair game, or show them",
        ),
        Command("Present", "screen", commands.present, tip="Full screen, larger text, a light theme, a tour"),
        Command(*sound, commands.toggle_sound, "M"),
        Command("Keys", "question", commands.keys, "?"),
    ]


def step_buttons(commands: Commands) -> list[Command]:
    line = commands.session.line
    later = line.ply < line.end
    return [
        Command("Flip the board", "flip", commands.flip, "Ctrl+F"),
        Command("Start", "first", partial(commands.session.go, 0), "Home", line.ply > 0),
        Command("Back", "back", partial(commands.step, -1), "Left", line.ply > 0),
        Command("Forward", "forward", partial(commands.step, 1), "Right", later),
        Command(
            "Last move",
            "last",
            commands.go_to_end,
            "End",
            line.node is not commands.session.game.last,
        ),
    ]


def game_buttons(commands: Commands) -> list[Command]:
    session, game = commands.session, commands.session.game
    space = "Space" if pausing.space(session).runs == pausing.Runs.GAME else ""
    back = Command("Take back", "undo", session.moving.take_back, "Ctrl+Z", game.plies_to_take_back > 0)
    toggle_pause = partial(pausing.toggle_pause, session)
    go_on = Command("Go on", "play", toggle_pause, space, primary=True)
    hint = Command("Hint", "hint", commands.hint, "Ctrl+H", session.helping.possible)
    if game.live and game.humans:
        claim = bool(game.claim or session.moving.claiming_move)
        draw = Command(
            "Claim draw" if claim else "Offer draw",
            "equal",
            partial(offers.draw, session),
            "Ctrl+D",
            primary=claim,
        )
        resign = Command("Resign", "flag", partial(offers.resign, session), "Ctrl+R")
        if game.rated:
            return [*[go_on] * session.engines.paused, draw, resign]
        return [back, go_on if session.engines.paused else hint, draw, resign]
    if game.live:
        pause = Command("Pause", "pause", toggle_pause, space)
        step = Command("One move", "step", partial(pausing.single_step, session), "S")
        return [go_on if session.engines.paused else pause, step, back]

    review = Command("Review", "graph", commands.review, "Ctrl+E", session.can_review, "Find the mistakes")
    if game.setup:
        tip = "Again, with colours swapped"
        rematch = Command("Rematch", "again", commands.rematch, "Ctrl+G", tip=tip, primary=not game.rated)
        if game.rated:
            label, tip = (
                f"Next: {session.profile.suggestion}",
                "A rated game against an opponent of your strength",
            )
            return [
                Command(label, "play", commands.next_opponent, tip=tip, primary=True),
                rematch,
                review,
                back,
            ]
        return [rematch, review, back]
    label, icon = ("Pause", "pause") if session.following.replaying else ("Replay", "play")
    replay = Command(label, icon, session.following.toggle_replay, space, session.line.end > 0)
    here = partial(commands.new_game, here=True)
    return [
        replay,
        review,
        hint,
        Command(
            "Play here", "plus", here, enabled=not session.unaided, tip="Start a game from this position"
        ),
    ]

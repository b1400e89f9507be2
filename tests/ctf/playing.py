from agentchess.core.actors.plain import PLAIN
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.choice import choose_map


def live(west, east, board="empty", *, seed=0, actors="inline", traced=False, explained=False, **rules):
    """With the minds in this process."""
    board = choose_map(board, seed) if isinstance(board, str) else board
    settings = {"seed": seed, "actors": actors, "traced": traced, "explained": explained}
    return LiveGame(CaptureTheFlag(**rules), [str(west), str(east)], board, hire=mind_player, **settings)


def played(*arguments, actors=PLAIN, **options):
    with live(*arguments, actors=actors, **options) as game:
        return game.play()


def actions(record, side=None):
    return [step.action for step in record.steps if side in (None, step.seat % 2)]

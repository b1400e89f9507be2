"""Positions made to order, and games played in this process."""

from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import Turn
from agentchess.risk.map import classic_map
from agentchess.risk.minds.catalogue import MINDS
from agentchess.risk.minds.members import team_of
from agentchess.risk.percept import Phase
from agentchess.risk.rules import Risk

WORLD = classic_map()

ISLANDS = """\
risk map 1

North = 2
Ash: Birch, Cedar
Birch: Cedar
Cedar: Dune

Côte Sud = 1
Dune: Elm Isle, Fjörd
Elm Isle: Fjörd
Fjörd:
"""


def at(*keys):
    numbers = [WORLD.numbers[key] for key in keys]
    return numbers[0] if len(keys) == 1 else tuple(numbers)


def position(mine, theirs=None, *, phase=Phase.ATTACK, to_place=0, hand=(), third=None, seed=0, **rules):
    """Seat 0 is to act, with these armies. Seat 2 has `third`, and seat 1 the rest, with 1 or `theirs`."""
    board = Risk(3 if third else 2, **rules).start(seed)
    board.owners[:], board.armies[:] = [1] * 42, [1] * 42
    for seat, held in enumerate([mine, theirs or {}, third or {}]):
        for key, armies in held.items():
            board.owners[at(key)], board.armies[at(key)] = seat, armies
    board.hands[0], board._reserves = list(hand), [0] * len(board.hands)
    board.round, board.phase, board._to_place = 1, phase, to_place
    return board


def play(board, *texts):
    for text in texts:
        board.apply(Risk().read_action(board, text))
    return board


def played(players, seed=0, actors="inline", explained=False, **rules):
    with LiveGame(
        Risk(len(players), **rules), players, seed=seed, actors=actors, explained=explained
    ) as live:
        return live.play()


def turn_of(board, mind="mars", actions=1000):
    """Plays for seat 0 through real actors. Gives the actions, their reports, and the messages."""
    events, played, reports = [], [], []
    with Runtime(trace=events.append) as runtime:
        team = Team("blue", lambda: MINDS.make(mind), runtime)
        while board.to_act == 0 and len(played) < actions:
            answer = team.decide(
                team_of("blue", board.map), Turn(0, board.observe(0), (), None, 0, None, True)
            ).answer
            played.append(getattr(answer, "action", answer))
            reports.append(getattr(answer, "report", None))
            board.apply(played[-1])
        assert not team.replaced
    return played, reports, events

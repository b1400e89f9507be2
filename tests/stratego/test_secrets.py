"""No agent is ever sent a hidden rank."""

import io
import pickle
import random
from pathlib import Path

import pytest

from agentchess.core.actors.traced import TracedActor
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.catalogue import MINDS
from agentchess.stratego.pieces import BLUE, RED
from agentchess.stratego.setups import Setup
from agentchess.stratego.state import State
from tests.stratego.positions import BLUE_ROWS, RED_ROWS

OWN = str(Path(__file__).parents[2] / "examples" / "stratego_agent.py")
SETUPS = Setup.from_board(RED, RED_ROWS.split()), Setup.from_board(BLUE, BLUE_ROWS.split())
MOVES = "0 3 DOWN 2", "0 6 UP", "1 3 DOWN", "1 6 UP", "1 4 DOWN", "4 6 UP", "4 3 DOWN"
"""A run, and two fights."""
SHOWN = (9, 8), (0, 1)
"""For each side, the places in its setup of the pieces that fight."""
MOVED = (5,), (4,)


def frozen(message):
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream)
    pickler.fast = True  # Without a memo, equal values give equal bytes.
    pickler.dump(message)
    return stream.getvalue()


def received(mind, side, enemy, monkeypatch):
    """All that reaches the side's supervisor and pieces, letters included, while the moves are forced."""
    parcels, receive = [], TracedActor.receiveMessage

    def overhear(actor, envelope, sender):
        if hasattr(envelope, "parcel"):
            parcels.append((envelope.receiver, frozen((envelope.parcel, envelope.mail))))
        receive(actor, envelope, sender)

    players, setups = ["@human"] * 2, [enemy] * 2
    players[side], setups[side] = mind, SETUPS[side]
    with monkeypatch.context() as patch:
        patch.setattr(TracedActor, "receiveMessage", overhear)
        with LiveGame(Stratego(), players, hire=mind_player) as game:
            for action in *map(str, setups), *MOVES:
                game.step(action, ask=True)
            assert not game.faults
    return parcels


def with_other_secrets(side):
    ranks = list(SETUPS[side].ranks)
    places = [place for place in range(40) if place not in SHOWN[side] + MOVED[side]]
    for place, rank in zip(
        places, random.Random(1).sample([ranks[each] for each in places], len(places)), strict=True
    ):
        ranks[place] = rank
    mover, other = MOVED[side][0], ranks.index(max(rank for rank in ranks if rank.worth))
    ranks[mover], ranks[other] = ranks[other], ranks[mover]
    return Setup(tuple(ranks))


@pytest.mark.parametrize("side", [RED, BLUE])
@pytest.mark.parametrize("mind", [*MINDS.built_in, pytest.param(OWN, id="own")])
def test_games_that_differ_only_in_secrets_send_the_same_bytes(mind, side, monkeypatch):
    first = received(mind, side, SETUPS[1 - side], monkeypatch)
    assert len({receiver for receiver, _ in first}) == 34
    assert first == received(mind, side, with_other_secrets(1 - side), monkeypatch)


def test_a_leak_would_show(monkeypatch):
    def leaky(state, seat, sound=State.observe):
        return sound(state, seat)._replace(board=tuple(state.position.board))

    monkeypatch.setattr(State, "observe", leaky)
    first, second = (
        received("random", RED, each, monkeypatch) for each in (SETUPS[1], with_other_secrets(1))
    )
    assert first != second

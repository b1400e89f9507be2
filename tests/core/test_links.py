"""Talk and imperfect links, in every game."""

import random
from pathlib import Path

import chess
import pytest
from chess.engine import Limit

from agentchess import Engine, InputError
from agentchess.chess.referee.rules import Chess
from agentchess.core.plugins.specs import with_options
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.schedule import Schedule
from agentchess.core.traces.event import kind_of
from agentchess.ctf.game import CaptureTheFlag
from agentchess.risk.minds.catalogue import OPPONENTS
from agentchess.risk.rules import Risk
from agentchess.stratego.game import Stratego
from tests.core.test_contract import actions, play

CHESS, CTF, RISK, STRATEGO = Chess(), CaptureTheFlag(3, talk=True), Risk(3), Stratego()
RIVALS = {"chess": "random", "ctf": "simple", "risk": "stinky", "stratego": "random"}
PLIES = {"chess": 6, "ctf": 120, "risk": 90, "stratego": 16}
TEAMS = [
    pytest.param(game, mind, id=f"{game.name} {mind}")
    for game in (CHESS, CTF, RISK, STRATEGO)
    for mind in game.minds.built_in
    if mind not in OPPONENTS
]


def game_of(game, spec, seed=0, plies=None):
    """Its record, and what the first player's agents said."""
    entrants = tuple(read_entrants(game, [spec] + [RIVALS[game.name]] * (len(game.sides) - 1)))
    limits = Limits(nodes=500) if spec.startswith("lookahead") else Limits()
    conditions = Conditions(limits=limits, max_plies=plies or PLIES[game.name])
    return play(next(Schedule(game, conditions, seed).series(entrants, 1, game.openings(seed))))


def traced(game, spec, plies):
    events, entrants = [], tuple(read_entrants(game, [spec] + [RIVALS[game.name]] * (len(game.sides) - 1)))
    fixture = next(Schedule(game, Conditions(max_plies=plies), 0).series(entrants, 1, game.openings(0)))

    def listen(players):
        players[0].close()
        players[0].trace = events.append
        players[0].check(Limits(), print)

    assert not play(fixture, meddle=listen).faults
    return events


def poor_link(dice):
    terms = {
        "link_loss": dice.choice([0.2, 0.5, 0.8]),
        "link_delay": dice.randint(1, 4),
        "link_range": dice.randint(0, 4),
        "link_budget": dice.choice([0, 1, 7, 40, 300]),
    }
    return dict(dice.sample(sorted(terms.items()), dice.randint(1, 3))) | {
        "link_patience": dice.randint(1, 4)
    }


@pytest.mark.parametrize(("game", "mind"), TEAMS)
def test_a_legal_decision_always_comes(game, mind):
    dice = random.Random(f"{game.name} {mind}")
    for seed, link in enumerate([{"link_loss": 1}, {"link_loss": 0.4}, poor_link(dice), poor_link(dice)]):
        record = game_of(game, with_options(mind, **link, link_on="all"), seed)
        assert record.steps and not record.faults, link


@pytest.mark.parametrize(("game", "mind"), TEAMS)
def test_no_mind_ignores_its_link(game, mind):
    plies = PLIES[game.name] // 2
    perfect = actions(game_of(game, mind, plies=plies))
    assert actions(game_of(game, f"{mind}:link_on=all,link_loss=1", plies=plies)) != perfect


@pytest.mark.parametrize(
    ("game", "spec", "cause"),
    [
        (CHESS, "classic:link_on=letters,link_loss=0.1", "write no letters; give link_on=all"),
        (RISK, "planner:link_on=letters,link_delay=1", "write no letters"),
        (RISK, "angry:link_loss=0.1", "angry is one program and no team"),
        (CTF, "simple:link_range=3", "write no letters"),
        (CTF, "squad:talk=false,link_budget=3", "write no letters"),
        (CaptureTheFlag(), "squad:link_loss=0.1", "without --talk"),
        (CaptureTheFlag(), "squad:link_on=all,link_range=3", "needs --talk"),
        (CHESS, "consensus:link_loss=0.1,link_patience=2", "no bearing on letters"),
        (STRATEGO, "belief:link_loss=30", "link_loss must be at most 1"),
    ],
)
def test_an_option_that_could_have_no_effect_is_refused(game, spec, cause):
    with pytest.raises(InputError, match=cause):
        mind_player(game, *read_entrants(game, [spec])).check(Limits(), print)


@pytest.mark.parametrize("mind", ["classic", "consensus", "lookahead:hash=1"])
def test_a_side_in_check_that_hears_nobody_still_escapes_and_says_how(mind):
    board = chess.Board("4k3/8/8/8/8/8/PPP1r3/4K3 w - - 0 1")
    with Engine(with_options(mind, link_on="all", link_budget=0), seed=1) as engine:
        decision = engine.decide(board, Limit(nodes=500))
    assert decision.move in board.legal_moves
    assert "drawn by lot" in decision.explain(decision.choice).summary


AGENT = """
from agentchess{package} import {base} as Base

class Chatty(Base):
    replies = 0

    def confer(self, *sight):
        self.replies = 0
        self.ask("neighbours", "who is there?")

    def respond(self, letter):
        return {{"here": self.address}}

    def read(self, letter):
        assert letter.question == "who is there?" and letter.content == {{"here": letter.sender}}
        self.replies += 1

    def {method}(self, *sight):
        return {choice}
"""
CHOICES = {
    "chess": ("", "Agent", "opinion", "self.replies"),
    "ctf": (".ctf", "Agent", "act", "'wait' if self.replies else 'north'"),
    "risk": (
        ".risk",
        "CountryAgent",
        "bid",
        "(self.replies, sight[0].place()) if sight[1].to_place else None",
    ),
    "stratego": (".stratego", "Agent", "bid", "self.replies"),
}


def chatty(game, folder):
    path = folder / f"chatty_{game.name}.py"
    path.write_text(
        AGENT.format(**dict(zip(("package", "base", "method", "choice"), CHOICES[game.name], strict=True)))
    )
    return str(path)


def neighbours_in(events, asker):
    """Those who reply to it in the first decision with any talk."""
    first = next(each.decision for each in events if kind_of(each) == "letter")
    replies = (each for each in events if each.decision == first and each.answers and each.receiver == asker)
    return {each.sender.partition(".")[2] for each in replies}


def test_a_chess_piece_hears_those_within_two_squares_before_it_gives_its_opinion(tmp_path):
    events = []
    with Engine(chatty(CHESS, tmp_path), seed=1, trace=events.append) as engine:
        decision = engine.decide(chess.Board())
    assert neighbours_in(events, "white.rook-a1") == {
        "knight-b1",
        "bishop-c1",
        "pawn-a2",
        "pawn-b2",
        "pawn-c2",
    }
    assert decision.choice.reasons()["opinions"]["e1"] == 9


def test_a_country_hears_those_at_its_borders(tmp_path):
    events = traced(RISK, chatty(RISK, tmp_path), 3)
    assert neighbours_in(events, "blue.brazil") == {"venezuela", "peru", "argentina", "north-africa"}


def test_a_stratego_piece_hears_those_within_two_steps_and_bids_by_it(tmp_path):
    events = traced(STRATEGO, chatty(STRATEGO, tmp_path), 3)
    names = {each.receiver for each in events if each.type == "Enlist"}
    cells = {name: tuple(map(int, name.split("-")[-2:])) for name in names}
    for offer in (offers := [each for each in events if each.type == "Offer"]):
        x, y = cells[offer.sender]
        assert offer.content["amount"] == sum(0 < abs(x - u) + abs(y - v) <= 2 for u, v in cells.values())
    assert offers


def test_a_runner_hears_only_those_who_are_truly_near(tmp_path):
    game = CaptureTheFlag(4, talk=True)
    events = traced(game, chatty(game, tmp_path), 1)
    cells = game.start(0, next(game.openings(0))).places[::2]
    steps = [abs(x - cells[0][0]) + abs(y - cells[0][1]) for x, y in cells]
    near = {f"agent-{number}" for number, far in enumerate(steps) if 0 < far <= 3}
    assert neighbours_in(events, f"{game.sides[0]}.agent-0") == near
    assert 0 < len(near) < 3


@pytest.mark.parametrize("game", [CHESS, STRATEGO], ids=lambda game: game.name)
def test_an_agent_whose_call_to_confer_was_lost_has_dice_for_its_letters(game, tmp_path):
    path = Path(chatty(game, tmp_path))
    path.write_text(path.read_text().replace("return {", "self.dice.random(); return {"))
    record = game_of(game, f"{path}:link_loss=0.3,link_patience=1", plies=3)
    assert len(record.steps) == 3 and not record.faults


def test_a_mistake_in_talk_names_its_line(tmp_path):
    path = tmp_path / "rude.py"
    path.write_text(
        AGENT.format(package=".stratego", base="Agent", method="bid", choice=1).replace('"neighbours"', '"x"')
    )
    (fault, *_) = game_of(STRATEGO, str(path), plies=3).faults
    assert "rude.py, line 9: ValueError: a letter goes to 'all'" in fault.detail

"""Real decisions, folded and told in the words of chess."""

import warnings
from contextlib import closing

import chess
import chess.engine
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Engine, Event
from agentchess.chess.traces import LEGEND, TracedGame
from agentchess.core.traces.folding import fold
from agentchess.core.traces.text import as_text

FEW_PIECES = "4k3/8/8/3p4/4P3/8/8/4K1N1 w - - 0 1"
OWN = """
from dataclasses import dataclass
from pathlib import Path
from agentchess import Candidate, Message, Mind, PieceMind, Ranking

@dataclass(frozen=True)
class ListMoves(Message):
    phase = "moves"

@dataclass(frozen=True)
class Offer(Message):
    moves: tuple

class Shy(PieceMind):
    def answer(self, question):
        once = Path(__file__).with_suffix(".done")
        if "pawn" in self.me.name and not once.exists():
            once.touch()
            raise ValueError("not yet")
        return Offer(())

@dataclass
class Lookalike(Mind):
    def recruit(self, me):
        return Shy(me)

    def deliberate(self, army, question):
        yield army.ask(ListMoves())
        return Ranking([Candidate(question.moves[0], 0)])
"""


def folded(mind, fen=chess.STARTING_FEN, plies=1, actors="inline"):
    with closing(TracedGame(mind, chess.Board(fen), actors=actors)) as game:
        return list(fold(game.play(range(plies), chess.engine.Limit(depth=3)), LEGEND))


@pytest.mark.parametrize(
    ("mind", "phases", "words"),
    [
        ("classic", ["moves", "opinions"], "The supervisor asks 16 pieces for their moves; 10 offer 20."),
        ("rules", ["news", "desires"], "10 weigh their moves"),
        ("auction", ["calls", "bids", "award"], "10 make a sealed bid"),
        ("lookahead", ["worth", "bidding"], "at depths 1 to 3"),
    ],
)
def test_each_mind_folds_into_a_few_phases_with_captions_of_their_own(mind, phases, words):
    (decision,) = folded(mind)
    assert [phase.name for phase in decision.phases] == ["muster", "request", *phases, "choice", "update"]
    captions = [part.caption for phase in decision.phases for part in (phase, *phase.rounds)]
    assert any(words in caption for caption in captions)
    assert not [caption for caption in captions if " sends " in caption]


@pytest.mark.parametrize("actors", ["inline", "processes"])
def test_a_users_phase_has_no_built_in_caption_and_each_reply_knows_its_question(tmp_path, actors):
    (tmp_path / "own.py").write_text(OWN)
    with warnings.catch_warnings(action="ignore"):
        (decision,) = folded(str(tmp_path / "own.py"), FEW_PIECES, actors=actors)
    assert [phase.name for phase in decision.phases] == ["muster", "request", "moves", "choice", "update"]
    assert decision.phases[2].caption == (
        "The supervisor sends ListMoves to 3 pieces, 4 times in all, and gets 3 Offer and 1 Failed. "
        "1 failed actor is replaced."
    )
    pawn = [event for event in decision.phases[2].events if "white.pawn-e4" in (event.sender, event.receiver)]
    assert [event.type for event in pawn] == [
        "ListMoves",
        "Failed",
        "Enlist",
        "Standing",
        "ListMoves",
        "Offer",
    ]
    assert [decision.question(event) for event in pawn] == [None, pawn[0], None, pawn[2], None, pawn[4]]
    (ranked,) = (event for event in decision.events if event.type == "Ranked")
    assert decision.question(ranked).type == "Decide"


def test_pieces_are_named_as_in_explanations_and_moves_are_in_san():
    events, board = [], chess.Board(FEW_PIECES)
    with Engine("classic", trace=events.append) as engine:
        for ours, theirs in ("Nf3", "dxe4"), ("Ne5", "Ke7"):
            board.push(engine.decide(board, root_moves=[board.parse_san(ours)]).move)
            board.push_san(theirs)
        knight = next(post for post in engine.roster(chess.WHITE) if post.kind == chess.KNIGHT)
        engine.decide(board)
    _, second, third = fold(events, LEGEND)
    assert (second.caption, second.ply) == ("White plays 2. Ne5, by classic", 2)
    assert second.phases[0].caption.endswith("of dxe4, and each says where it stands; captured: Pawn e4.")
    assert (second.name(knight.name), third.name(knight.name)) == ("Knight f3", knight.title)
    offers = [third.summary(event) for event in third.events if event.type == "Offer"]
    assert any("Nc6+" in offer for offer in offers)


VALUES = st.recursive(
    st.sampled_from(
        [None, 1, 0.5, "", "e2e4", "a1a1", "e1g1", "pawn", "e4", FEW_PIECES, "8/8/8/8/8/8/P7/8 w"]
    ),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["e2e4", "pieces"]), inner),
    max_leaves=3,
)
FIELDS = st.sampled_from(
    ["fen", "move", "moves", "line", "kind", "square", "squares", "scores", "depth", "price"]
)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(
                [("listener", "board"), ("listener", "white.supervisor"), ("white.pawn-e2", "x")]
            ),
            st.sampled_from([*LEGEND.captions, ("update", "Standing"), ("update", "Roster")]),
            st.dictionaries(FIELDS, VALUES, max_size=3),
        ),
        min_size=1,
        max_size=6,
    )
)
def test_any_content_can_be_shown(messages):
    events = [
        Event(order, 0, *route, kind, phase, content, decision=1 + order // 3)
        for order, (route, (phase, kind), content) in enumerate(messages)
    ]
    assert "".join(as_text(fold(events, LEGEND), "rounds"))
    assert "".join(as_text(fold(events, LEGEND), "messages")).count("→") == len(events)


def test_moves_within_words_are_in_san_and_a_long_path_is_cut():
    played = {"move": "g1f3", "mind": "/home/ada/class/bo/agent.py:shy=1", "fen": chess.STARTING_FEN}
    said = Event(1, 0, "white.knight-g1", "white.supervisor", "Say", "", {"why": "g1f3, not e2e5 or a/g1f3"})
    (decision,) = fold([said, Event(2, 0, "listener", "board", "Decision", "choice", played)], LEGEND)
    assert decision.summary(said) == "why: Nf3, not e2e5 or a/g1f3"
    assert decision.caption == "White plays 1. Nf3, by bo/agent.py:shy=1"


def test_a_lone_king_is_spoken_of_as_one():
    (decision,) = folded("classic", "7k/8/8/8/8/8/Q7/K7 b - - 0 1")
    words = " ".join(phase.caption for phase in decision.phases)
    assert "asks 1 piece for its moves" in words
    assert not {"each", "they", "their"} & set(words.split())

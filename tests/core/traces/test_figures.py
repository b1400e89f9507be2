import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from agentchess import Event, InputError, InputWarning
from agentchess.chess.traces import LEGEND
from agentchess.core.traces.figures.saving import FIGURES, as_figure
from agentchess.core.traces.figures.timeline import at_work
from agentchess.core.traces.filters import Filter
from agentchess.core.traces.folding import fold
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.mermaid import as_mermaid
from agentchess.core.traces.outline import arrows_of, gist, lanes_of
from agentchess.core.traces.views import Showing, save_view
from tests.core.traces.crowd import crowd
from tests.core.traces.played import played
from tests.slides import texts_of, words_of


def classic():
    return next(fold(played(), LEGEND))


def decision_of(events, keep=None):
    return next(fold(events, Legend(), keep))


def test_like_messages_are_one_arrow():
    words = words_of(as_figure(classic(), "sequence", "svg"))
    assert words[0] == classic().caption and words[1].startswith("Decision 1 · 135 messages")
    assert {"16 white pieces", "ListMoves ×16", "Offer ×16", "Decide", "opinions"} <= set(words)
    assert not any("loop" in each for each in words)


def test_one_agent_gets_its_own_lane():
    words = words_of(as_figure(classic().narrowed(Filter(["e4"])), "sequence", "svg"))
    assert "8 of 135 messages" in words[1]
    assert {"Pawn e4", "Offer"} <= set(words) and any("exd5" in each for each in words[2:])


def test_members_with_lanes_of_their_own_are_named_in_full():
    decision = decision_of(played(), Filter(["rook", "listener"]))
    assert {"white.rook-a1", "white.rook-h1", "Decision"} <= set(
        words_of(as_figure(decision, "sequence", "svg"))
    )


def test_a_team_that_only_musters_is_left_out():
    theirs = [replace(each, decision=1) for each in played() if each.decision == 2 and each.phase == "muster"]
    decision = next(fold([*theirs, *classic().events], LEGEND))
    assert [phase.name for phase in decision.phases][:3] == ["muster", "muster", "request"]
    lanes = [lane.name for lane in dict.fromkeys(lanes_of(decision).values())]
    assert lanes[2:] == ["black.supervisor", "black pieces", "white.supervisor", "white pieces"]
    words = words_of(as_figure(decision, "sequence", "svg"))
    assert f"135 of {135 + len(theirs)} messages" in words[1]
    assert not any("black" in each for each in words)


@pytest.mark.parametrize(
    ("mind", "label", "example"),
    [
        ("auction", "SealedBid", r"e\.g\. bid: [\d.]+ · move: "),
        ("auction", "Award", r"to [A-Z]\w+ [a-h][1-8] · move: "),
        ("rules", "Desires", r"e\.g\. (desires: )?stay "),
    ],
)
def test_an_arrow_shows_what_matters(mind, label, example):
    decision = next(fold(played(mind, plies=1), LEGEND))
    arrows = [arrow for phase in decision.phases for arrow in arrows_of(phase, lanes_of(decision))]
    (arrow,) = [each for each in arrows if label in each.label]
    assert re.match(example, gist(arrow, decision, lambda text: len(text) < 45))


def test_repeated_rounds_are_a_loop():
    decision = decision_of(crowd())
    labels = {"loop, 20 times", "Claim ×840", "Need ×560, Spare ×280", "Threat ×1,680", "42 red agents"}
    assert labels <= set(words_of(as_figure(decision, "sequence", "svg")))
    lines = [line.strip() for line in as_mermaid([decision])]
    inside = lines[lines.index("loop 20 times") + 1 : lines.index("end")]
    assert [line.split()[:2] for line in inside] == [
        ["a2->>a2:", "Threat"],
        ["a1->>a2:", "Claim"],
        ["a2-->>a1:", "Need"],
    ]


@given(
    members=st.integers(1, 9), rounds=st.integers(1, 3), phases=st.lists(st.sampled_from("abc"), max_size=5)
)
def test_every_message_is_in_one_arrow(members, rounds, phases):
    decision = decision_of(crowd(members, rounds, phases))
    arrows = [arrow for phase in decision.phases for arrow in arrows_of(phase, lanes_of(decision))]
    assert sorted(event.order for arrow in arrows for event in arrow.events) == [
        e.order for e in decision.events
    ]


@pytest.mark.parametrize("figure", FIGURES)
def test_too_much_for_a_slide_stays_on_it(figure):
    events = crowd(100, 2, [f"phase {number}" for number in range(12)])
    events = [replace(each, type=f"Kind{each.order % 40}") if each.order < 400 else each for each in events]
    texts = texts_of(as_figure(decision_of(events), figure, "svg"))
    assert all(0 < x < 1280 and 0 < y < 720 for _, x, y in texts)
    if figure == "sequence":  # What is left out is counted.
        counts = re.findall(r"×([\d,]+)|… ([\d,]+) more message", "\n".join(text for text, _, _ in texts))
        single = sum(bool(re.fullmatch(r"Kind\d+|Decided?", text)) for text, _, _ in texts)
        assert single + sum(int("".join(each).replace(",", "")) for each in counts) == len(events)


def test_the_timeline_counts_those_at_work_at_once():
    work = [("a", 3, 3), ("b", 2, 1), ("c", 4, 1), ("d", 4, 0)]
    events = [
        Event(1, end, name, "x.supervisor", "Done", "p", {}, took, answers=0) for name, end, took in work
    ]
    assert [(round(time), count) for time, count in at_work(events)] == [
        (0, 1),
        (1, 2),
        (2, 1),
        (3, 0),
        (3, 1),
        (4, 0),
    ]
    assert "up to 2 agents at work at once" in words_of(as_figure(decision_of(events), "timeline", "svg"))[1]
    assert "one agent at work at a time" in words_of(as_figure(classic(), "timeline", "svg"))[1]


def test_the_graph_names_every_agent_with_its_count():
    words = Counter(words_of(as_figure(decision_of(crowd(rounds=2)), "graph", "svg")))
    assert all(words[f"red.land-{number}"] == 1 for number in range(42))
    assert (words["12"], words["170"], words["letters between members"]) == (42, 1, 1)


@pytest.mark.parametrize("figure", FIGURES)
def test_what_agents_write_stays_text(figure):
    name = "<b>$x^$&"
    event = Event(
        1, 0, name, "\x1b\0\uffff\ud800.supervisor", "$\\frac$", "</svg>", {"a": "<!--"}, 0.1, answers=0
    )
    assert name in words_of(as_figure(decision_of([event]), figure, "svg"))


@given(text=st.text(st.sampled_from("a ;:#%<>\"'`\n\r\x1b[]{}$&\\-") | st.characters()), folded=st.booleans())
def test_mermaid_sees_no_syntax_in_what_agents_write(text, folded):
    event = Event(1, 0, "wrap: " + text, "listener", text, text, {text: [text]})
    _, *lines = "".join(as_mermaid(fold([event], Legend()), folded)).split("\n")[:-1]
    label = r"([\w .,+=/()×·…-]|#\d+;|(?<!wrap):(?= ))+"
    assert len(lines) == 5
    assert all(
        re.fullmatch(rf"    (participant a\d as|Note over [a01,]+:|a1->>a0:) {label}", each) for each in lines
    )


def test_mermaid_is_short_unless_every_message_is_wanted():
    assert len(list(as_mermaid([classic()]))) < 30
    assert "".join(as_mermaid([classic()], folded=False)).count("->>") == 135


def test_the_ending_chooses_the_format(tmp_path):
    decision = decision_of([replace(played()[0], type="象棋")])
    with pytest.warns(InputWarning, match="font lacks"):
        save_view(tmp_path / "a.PNG", Showing([decision]))
    with Image.open(tmp_path / "a.PNG") as picture:
        assert picture.size == (1920, 1080)
    save_view(tmp_path / "a.pdf", Showing([decision], figure="graph"))
    assert b"/MediaBox [ 0 0 1280 720 ]" in (tmp_path / "a.pdf").read_bytes()
    with pytest.raises(InputError, match=r"\.svg, \.png, \.pdf"):
        save_view(tmp_path / "a.jpg", Showing([decision]))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.PNG", "a.pdf"]

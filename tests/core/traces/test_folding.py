from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, TeamMind
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team
from agentchess.core.game import SeatHolder
from agentchess.core.traces.event import Event, kind_of
from agentchess.core.traces.folding import fold
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.text import LEVELS, as_text

AGENTS = st.sampled_from(["listener", "board", "red.supervisor", "red.a", "red.b"])
EVENTS = st.builds(
    Event,
    order=st.integers(1, 9),
    time=st.floats(0, 9),
    sender=AGENTS,
    receiver=AGENTS,
    type=st.sampled_from(["Ask", "Say", "Enlist", "Muster", "Replaced"]),
    phase=st.sampled_from(["", "one", "two", "muster", "supervision"]),
    content=st.just({}),
    decision=st.sampled_from([1, 1, 1, 1, 1, 2]),
    answers=st.none() | st.integers(1, 9),
)


@given(events=st.lists(EVENTS, max_size=25), agent=st.none() | AGENTS)
def test_each_level_holds_each_message_once(events, agent):
    decisions = list(fold(events, Legend(), agent and (lambda event, _: event.sender == agent)))
    phases = [phase for decision in decisions for phase in decision.phases]
    rounds = [each for phase in phases for each in phase.rounds]
    expected = [id(event) for event in events if agent in (None, event.sender)]
    for parts in decisions, phases, rounds:
        assert [id(event) for part in parts for event in part.events] == expected
        assert all(part.caption and part.count and part.seconds >= 0 for part in parts)
    bursts = [burst for each in rounds for burst in each.bursts]
    assert sorted(id(event) for burst in bursts for event in burst.events) == sorted(expected)
    assert all(len({(each.type, kind_of(each)) for each in burst.events}) == 1 for burst in bursts)
    assert all(bool("".join(as_text(decisions, level))) == bool(expected) for level in LEVELS)


@dataclass(frozen=True)
class Propose(Message):
    phase = "haggling"


@dataclass(frozen=True)
class Review(Message):
    phase = "review"


@dataclass(frozen=True)
class Nod(Message):
    pass


class Haggler(MemberMind):
    def answer(self, question):
        if isinstance(question, Propose):
            self.tell(f"red.seat-{(self.me.seat + 1) % 3}", Nod())
        return Nod()


class Haggling(TeamMind):
    def recruit(self, me):
        return Haggler(me)

    def deliberate(self, members, question):
        for _ in range(2):
            yield members.ask_all(Propose())
            yield members.ask_all(Review())


def test_phases_that_take_turns_are_one_and_letters_go_with_their_round():
    events, members = [], [SeatHolder(f"red.seat-{seat}", seat) for seat in range(3)]
    with Runtime(trace=events.append) as runtime:
        team = Team("red", Haggling, runtime)
        team.decide(members, members[0])
        team.decide(members, members[0])
        team.new_game()
        team.decide(members, members[0])
    decisions = list(fold(events, Legend()))
    assert [(each.game, each.number) for each in decisions] == [(1, 1), (1, 2), (2, 3)]
    assert [phase.name for phase in decisions[0].phases] == ["muster", "request", "haggling", "choice"]
    haggling = decisions[1].phases[1]
    assert haggling.caption == (
        "The supervisor sends Propose and Review to 3 agents, 12 times in all, and gets 12 Nod; "
        "6 letters pass between them."
    )
    assert [(each.name, each.count) for each in haggling.rounds] == [("haggling", 6), ("review", 9)] * 2
    assert [(burst.type, burst.count) for burst in haggling.rounds[0].bursts] == [("Propose", 3), ("Nod", 3)]
    bursts = [(burst.type, burst.count) for burst in haggling.rounds[1].bursts]
    assert bursts == [("Nod", 3), ("Review", 3), ("Nod", 3)]
    assert [each.caption for each in decisions[0].phases[0].rounds] == [
        "The listener tells red.supervisor who is in its team.",
        "red.supervisor enlists 3 agents.",
        "The supervisor reports who is in its team.",
    ]


@dataclass(frozen=True)
class Tally(Message):
    seen: list


class Echo(MemberMind):
    def answer(self, question):
        return Tally(question.seen)


class Counting(TeamMind):
    def recruit(self, me):
        return Echo(me)

    def deliberate(self, members, question):
        tally = Tally([])
        for turn in range(2):
            tally.seen.append(turn)
            yield members.ask_all(tally)


def test_a_message_is_traced_as_it_was_when_it_was_sent():
    events, members = [], [SeatHolder(f"red.seat-{seat}", seat) for seat in range(2)]
    with Runtime(trace=events.append) as runtime:
        Team("red", Counting, runtime).decide(members, members[0])
    assert [each.content["seen"] for each in events if each.type == "Tally"] == [[0]] * 4 + [[0, 1]] * 4

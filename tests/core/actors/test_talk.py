"""Letters and imperfect links, in a team that stands in a row."""

import random
from collections import Counter
from dataclasses import dataclass
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.actors.layout import SUPERVISOR, Layout
from agentchess.core.actors.link import Channel, Link
from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, TeamMind
from agentchess.core.actors.plain import PlainTeam
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.talk import Talker
from agentchess.core.actors.team import Team
from agentchess.core.traces.event import kind_of
from tests.core.actors.scribes import Name

NAMES = [Name(f"row.{letter}") for letter in "abcde"]


class Row(Layout):
    def locate(self):
        return {SUPERVISOR: (0, 0)} | {each.name: (place, 0) for place, each in enumerate(NAMES)}


@dataclass(frozen=True)
class Script(Message):
    phase = "script"

    orders: dict
    """By letter of the alphabet: `tell` or `ask`, and to whom."""
    rounds: int = 3
    needs_all: bool = False


@dataclass(frozen=True)
class Basket(Message):
    items: list


@dataclass(frozen=True)
class Heard(Message):
    letters: tuple


class Gossip(MemberMind):
    heard = ()

    def read(self, letter):
        content = letter.content
        if isinstance(content, Basket):
            content.items.append("tampered")
            content = tuple(content.items)
        self.heard += ((letter.sender[-1], content, letter.question),)

    def respond(self, letter):
        return None if self.address == "row.e" else letter.content + "!"

    def answer(self, question):
        if order := question.orders.get(self.address[-1]):
            verb, to, content = order
            getattr(self, verb)(to, content)
        return Heard(self.heard)


@dataclass
class Chatter(TeamMind):
    def recruit(self, me):
        return Gossip(me)

    def deliberate(self, members, script):
        for turn in range(script.rounds):
            question = Script({}) if turn else script
            replies = yield members.ask_all(question, partial=not script.needs_all)
        return {member.name[-1]: list(reply.letters) for member, reply in replies.items()}


def talk(script, seed=0, **options):
    events = []
    with Runtime(trace=events.append, threaded=False) as runtime:
        team = Team("row", partial(Chatter, **options), runtime, seed)
        answer = team.decide(NAMES, script, layout=Row()).answer
    assert team.messages == sum(each.tries for each in events if each.fate != "over budget")
    return answer, [each for each in events if each.phase == "script"]


def letters(events):
    return [each for each in events if kind_of(each) == "letter"]


@pytest.mark.parametrize(
    ("to", "readers"), [("all", "abde"), ("neighbours", "bd"), ("neighbors", "bd"), ("row.a", "a")]
)
def test_a_letter_goes_to_all_to_neighbours_or_to_one(to, readers):
    heard, _ = talk(Script({"c": ("tell", to, "hello")}))
    assert heard == {name: [("c", "hello", None)] * (name in readers) for name in "abcde"}


def test_a_reply_comes_back_with_its_question_and_the_trace_links_them():
    heard, events = talk(Script({"a": ("ask", "all", "ready")}))
    assert heard["a"] == [(name, "ready!", "ready") for name in "bcd"]
    by_order = {each.order: each for each in events}
    replies = [each for each in letters(events) if each.answers]
    assert [(by_order[each.answers].receiver, by_order[each.answers].content) for each in replies] == [
        (f"row.{name}", {"words": "ready"}) for name in "bcd"
    ]


def test_no_reader_can_change_what_another_reads():
    heard, _ = talk(Script({"a": ("tell", "all", Basket(["egg"]))}))
    assert [heard[name] for name in "bcde"] == [[("a", ("egg", "tampered"), None)]] * 4


@pytest.mark.parametrize("to", ["everyone", "row.supervisor", "listener", "other.a", 3, None])
def test_what_is_no_teammate_is_refused_at_once(to):
    talker = Talker()
    talker.address = "row.a"
    with pytest.raises(ValueError, match="a letter goes to 'all'"):
        talker.tell(to, "hello")


def test_a_letter_to_one_who_is_gone_is_traced():
    _, events = talk(Script({"a": ("ask", "row.z", "hello")}))
    assert [(each.receiver, each.fate) for each in letters(events)] == [("row.z", "undeliverable")]


def test_range_holds_for_letters_and_from_the_supervisors_place():
    script = Script({"b": ("tell", "all", "hello")})
    heard, events = talk(script, link_range=2, link_on="letters")
    assert [name for name in heard if heard[name]] == list("acd")
    assert [(each.receiver, each.fate) for each in events if each.fate] == [("row.e", "out of range")]
    assert list(talk(script, link_range=2)[0]) == list("abc")


def test_a_budget_is_shared_out_by_lot():
    script = Script(dict.fromkeys("abcde", ("tell", "all", "hello")))
    senders = Counter()
    for seed in range(10):
        _, events = talk(script, seed, link_budget=6, link_on="letters")
        assert Counter(each.fate for each in letters(events)) == {"": 6, "over budget": 14}
        senders.update(each.sender for each in letters(events) if not each.fate)
    assert len(senders) == 5


def test_a_late_letter_is_read_as_many_rounds_later_as_the_trace_says():
    _, events = talk(Script({"a": ("tell", "all", "hello")}, rounds=6), 3, link_delay=3, link_on="letters")
    rounds, lateness = Counter(), []
    for each in events:
        if kind_of(each) == "letter":
            assert rounds[each.receiver] == 1 + each.late
            lateness.append(each.late)
        rounds[each.receiver] += kind_of(each) == "question"
    assert len(lateness) == 4 and len(set(lateness)) > 1


def test_a_mind_that_needs_every_reply_gets_all_or_is_given_up():
    answers = [talk(Script({}, needs_all=True), seed, link_loss=0.25)[0] for seed in range(12)]
    assert {len(each) if isinstance(each, dict) else each for each in answers} == {5, Unanswered()}


def test_the_chance_of_a_reply_is_that_of_the_manual():
    channel = Channel(Link(1, loss=0.3, patience=4))
    answered = sum(channel.exchange("row.a").is_answered for _ in range(5000)) / 5000
    assert answered == pytest.approx(1 - (1 - 0.7**2) ** 4, abs=0.015)


def test_a_reply_that_comes_after_the_supervisors_patience_is_too_late():
    channel = Channel(Link(1, delay=3, patience=4))
    exchanges = [channel.exchange("row.a") for _ in range(200)]
    assert {each.reply.fate for each in exchanges} == {"", "too late"}
    assert all(each.is_answered == (each.question.late + each.reply.late < 4) for each in exchanges)


links = st.fixed_dictionaries(
    {},
    optional={
        "link_loss": st.floats(0, 1),
        "link_delay": st.integers(0, 4),
        "link_range": st.integers(0, 4),
        "link_budget": st.integers(0, 60),
        "link_patience": st.integers(1, 5),
        "link_on": st.just("letters"),
    },
)


def chatter(seed):
    dice = random.Random(seed)
    groups = ["all", "neighbours", "row.a"]
    return Script({name: (dice.choice(["tell", "ask"]), dice.choice(groups), name) for name in "abcde"}, 5)


@settings(max_examples=25)
@given(links, st.integers(0, 99))
def test_the_budget_is_kept_and_a_plain_loop_hears_the_same(options, seed):
    if "link_on" in options:
        options.pop("link_patience", None)
    heard, events = talk(chatter(seed), seed, **options)
    linked = letters(events) if "link_on" in options else events
    assert sum(each.tries for each in linked if each.fate != "over budget") <= options.get("link_budget", 999)
    plain = PlainTeam(partial(Chatter, **options), seed)
    assert plain.decide(NAMES, chatter(seed), layout=Row()).answer == heard


def test_processes_hear_and_lose_the_same():
    options = {"link_loss": 0.3, "link_delay": 1, "link_range": 3, "link_budget": 80}
    heard, inline = talk(chatter(1), 1, **options)
    events = []
    with Runtime("processes", trace=events.append) as runtime:
        team = Team("row", partial(Chatter, **options), runtime, 1)
        assert team.decide(NAMES, chatter(1), layout=Row()).answer == heard

    def told(events):
        said = (each for each in events if each.phase == "script")
        return Counter((e.sender, e.receiver, e.type, e.fate, e.late, e.tries, bool(e.answers)) for e in said)

    assert told(events) == told(inline)
    assert {"", "lost", "out of range"} <= {each.fate for each in inline}

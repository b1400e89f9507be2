"""Traces of a game that has no legend, with many agents that also write to each other."""

import itertools

from agentchess import Event

SUPERVISOR = "red.supervisor"


def crowd(members=42, rounds=20, phases=("claims",), decision=1):
    """In each round every member gets a question and two letters, and all answer at once."""
    names, events, clock = [f"red.land-{number}" for number in range(members)], [], itertools.count()

    def say(sender, receiver, kind, phase, content, answers=None, worked=0.0):
        order, time = len(events) + 1, next(clock) / 1000
        events.append(
            Event(order, time, sender, receiver, kind, phase, content, worked, 1, 0, decision, answers)
        )
        return order

    request = say("listener", SUPERVISOR, "Decide", "request", {})
    for phase, turn in itertools.product(phases, range(rounds)):
        asked = {}
        for place, name in enumerate(names):
            for step in -1, 5:
                say(names[(place + step) % members], name, "Threat", phase, {"armies": place % 7})
            asked[name] = say(SUPERVISOR, name, "Claim", phase, {"turn": turn}, worked=0.0005)
        for place, name in enumerate(names):
            say(
                name,
                SUPERVISOR,
                "Need" if place % 3 else "Spare",
                phase,
                {"armies": place},
                asked[name],
                0.0025,
            )
    say(SUPERVISOR, "listener", "Decided", "choice", {"action": "attack"}, request)
    return events

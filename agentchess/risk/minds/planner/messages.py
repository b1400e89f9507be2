"""What the mediator asks the countries, and what they bid."""

from dataclasses import dataclass, field
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.risk.actions import Attack
from agentchess.risk.minds.planner.outlook import Outlook
from agentchess.risk.minds.planner.search import Plan


def _in_words(plan: Plan) -> dict[str, Any]:
    return {"goal": plan.goal, "chance": round(plan.chance, 3), "gain": round(plan.gain, 2)}


@dataclass(frozen=True)
class Call(Message):
    """A question that shows the board. A trace has the board already."""

    outlook: Outlook = field(repr=False)


@dataclass(frozen=True)
class CallForPicks(Call):
    phase = "pick"


@dataclass(frozen=True)
class PickBid(Message):
    gain: float


@dataclass(frozen=True)
class CallForPlans(Call):
    phase = "placement"

    amounts: tuple[int, ...]
    """The armies in no lot, in one lot, and so on up to all."""


@dataclass(frozen=True)
class Offer:
    lots: int
    plan: Plan


@dataclass(frozen=True)
class Offers(Message):
    """For each number of lots, what it would gain by defending, and by attacking if that is more."""

    offers: tuple[Offer, ...]

    def content(self) -> dict[str, Any]:
        return {"offers": [{"lots": each.lots} | _in_words(each.plan) for each in self.offers]}


@dataclass(frozen=True)
class CallToMarch(Call):
    phase = "attack"


@dataclass(frozen=True)
class PlanBid(Message):
    plan: Plan

    def content(self) -> dict[str, Any]:
        return _in_words(self.plan)


@dataclass(frozen=True)
class Taken(Call):
    """To the country that has just conquered another."""

    phase = "attack"

    country: int
    rest: tuple[Attack, ...]
    """Of the plan."""


@dataclass(frozen=True)
class GoOn(Message):
    armies: int
    """That are to stand in the conquered country."""
    plan: Plan
    """As much of the rest as is still worth while."""

    def content(self) -> dict[str, Any]:
        return {"armies": self.armies} | _in_words(self.plan)


@dataclass(frozen=True)
class CallForMoves(Call):
    phase = "fortify"


@dataclass(frozen=True)
class MoveBid(Message):
    target: int
    armies: int
    gain: float

"""What the mediator, the countries and the card agent tell each other."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from agentchess.core.actors.messages import Message
from agentchess.risk.percept import Percept

Path = tuple[int, ...]


class Goal(NamedTuple):
    """A chain of enemy countries to take, the nearest first."""

    path: Path
    defenders: tuple[int, ...]
    cost: int
    """The defenders, and one more for each country."""
    worth: float
    threat: int
    """The enemy armies that could then attack the last."""


@dataclass(frozen=True)
class Briefing(Message):
    """A question that shows the board. A trace has the board already."""

    view: Percept = field(repr=False)


@dataclass(frozen=True)
class AnySet(Briefing):
    phase = "cards"


@dataclass(frozen=True)
class CardSet(Message):
    cards: tuple[int, ...] | None
    reward: float = 0.0


@dataclass(frozen=True)
class Survey(Briefing):
    """To every country: forget your goals, and name your value. An enemy's tells its neighbours too."""

    phase = "goals"

    reach: int
    """The cost of a goal that even the strongest country could not hope for."""


@dataclass(frozen=True)
class Value(Message):
    value: float
    told: Path = ()
    """The enemy neighbours that now have goals to pass on."""


@dataclass(frozen=True)
class PassOn(Message):
    phase = "goals"


@dataclass(frozen=True)
class PassedOn(Message):
    goals: int
    told: Path


@dataclass(frozen=True)
class Goals(Message):
    """A letter to a neighbour. Each goal begins with the sender."""

    goals: list[Goal]
    step: int
    """That of the survey. Goals that come too late for it are dropped."""

    def content(self) -> dict[str, Any]:
        best = max(self.goals, key=lambda goal: goal.worth)
        return {"goals": len(self.goals), "goal": best.path, "worth": round(best.worth, 2)}


@dataclass(frozen=True)
class CallForBids(Message):
    phase = "placement"

    armies: int
    claimed: frozenset[int]
    """The countries in the goals that have won so far."""


@dataclass(frozen=True)
class Bid(Message):
    price: float
    """For each army."""
    armies: int
    kind: str
    """`offence`, `defence`, or `surplus` for armies that it could use but does not need."""
    goal: Path = ()
    chance: float = 0.0
    """Of taking the goal, or of holding the country."""

    @property
    def rank(self) -> tuple[bool, float]:
        return self.kind != "surplus", self.price


@dataclass(frozen=True)
class NoBid(Message):
    pass


@dataclass(frozen=True)
class Award(Message):
    """To the winner, who answers with its bid for the armies that are left."""

    phase = "placement"

    won: int
    goal: Path
    armies: int
    claimed: frozenset[int]


@dataclass(frozen=True)
class CallForAttacks(Briefing):
    phase = "attack"


@dataclass(frozen=True)
class AttackBid(Message):
    chance: float
    goal: Path


@dataclass(frozen=True)
class Conquered(Briefing):
    phase = "attack"

    country: int


@dataclass(frozen=True)
class Handover(Message):
    """A letter to the conquered country: the rest of the goal is yours."""

    goal: Path


@dataclass(frozen=True)
class Advance(Message):
    armies: int


@dataclass(frozen=True)
class AnySpare(Briefing):
    phase = "fortify"


@dataclass(frozen=True)
class Spare(Message):
    armies: int


@dataclass(frozen=True)
class ForSale(Message):
    phase = "fortify"

    seller: int
    armies: int
    garrison: int
    """What the bidder has without them."""
    arriving: int
    """How many can reach it in this turn."""
    steps: int

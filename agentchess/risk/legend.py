"""A trace in the words of Risk: countries by name, and a sentence on each round of a built-in team."""

import contextlib
from functools import cached_property
from typing import Any

from agentchess.core.support.errors import InputError
from agentchess.core.traces.event import BOARD, Event
from agentchess.core.traces.legend import Legend, Talk
from agentchess.core.traces.played import PlayedNotation
from agentchess.core.traces.stage import Stage
from agentchess.core.traces.words import counted
from agentchess.risk.cards import JOKER
from agentchess.risk.map import Map, classic_map, parse_map

COUNTRIES = frozenset(["goal", "told", "claimed", "country", "seller", "source", "target", "cards"])
"""The fields of messages that hold countries' numbers."""


class RiskNotation(PlayedNotation):
    @cached_property
    def map(self) -> Map | None:
        with contextlib.suppress(LookupError, TypeError, AttributeError, InputError):
            return parse_map(text) if (text := self.played["before"]["map"]) else classic_map()
        return None

    def name(self, agent: str) -> str:
        key = agent.partition(".")[2]
        return self.map.names[self.map.numbers[key]] if self.map and key in self.map.numbers else agent

    def content(self, event: Event) -> dict[str, Any]:
        if event.receiver == BOARD or (event.type == "Decided" and self.played):
            return {"action": self.played.get("action")}
        return event.content if event.custom else self._named(event.content, "")

    def title(self) -> str | None:
        with contextlib.suppress(LookupError, TypeError):
            return f"Round {self.played['before']['round']}, {self.played['side']}: {self.played['action']}"
        return None

    def draw(self, scene: Any) -> Stage | None:
        from agentchess.risk.stage import stage_of  # Only the web page needs NetworkX.

        if self.map is None:
            return None
        return stage_of(self.map, scene["owners"], scene["armies"])

    def _named(self, value: Any, field: str) -> Any:
        if isinstance(value, dict):
            return {key: self._named(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self._named(item, field) for item in value]
        if field in COUNTRIES and type(value) is int and self.map and JOKER <= value < len(self.map.names):
            return "joker" if value == JOKER else self.map.names[value]
        return value


def _countries(count: int) -> str:
    return "1 country" if count == 1 else f"{count:,} countries"


def _survey(talk: Talk) -> str:
    asked = _countries(len(talk.of("Survey")))
    goals = (
        f" Goals pass between neighbours in {counted(len(letters), 'letter')}."
        if (letters := talk.of("Goals"))
        else ""
    )
    return f"The mediator shows the board to {asked}, and each says what it is worth.{goals}"


def _pass_on(talk: Talk) -> str:
    replies = talk.of("PassedOn")
    goals = counted(sum(event.content["goals"] for event in replies), "goal")
    return f"The enemy's countries put themselves in front of their neighbours' goals, and pass on {goals}."


def _bids(talk: Talk) -> str:
    calls = talk.of("CallForBids")
    armies = calls[0].content["armies"]
    offered = "1 army" if armies == 1 else f"{armies} armies"
    asked = _countries(len({each.receiver for each in calls}))
    winners = dict.fromkeys(
        talk.notation.name(each.receiver) for each in talk.of("Award") if each.content["won"]
    )
    won = f" They go to {', '.join(winners)}." if winners else ""
    return f"The mediator offers {offered} to {asked}, for sealed bids.{won}"


def _award(talk: Talk) -> str:
    award = talk.of("Award")[0]
    told = talk.notation.content(award)
    purpose = f"for the goal {' > '.join(told['goal'])}" if told["goal"] else "to stay"
    return f"{talk.notation.name(award.receiver)} wins {told['won']} of the armies, {purpose}."


def _attacks(talk: Talk) -> str:
    asked, bids = _countries(len(talk.of("CallForAttacks"))), talk.of("AttackBid")
    if not bids:
        return f"The mediator asks {asked} for attacks, and none has a goal left."
    best = max(bids, key=lambda event: event.content["chance"])
    name, chance = talk.notation.name(best.sender), best.content["chance"]
    return f"The mediator asks {asked} for attacks. {name} has the best odds, {chance:.0%}."


def _conquered(talk: Talk) -> str:
    told = talk.of("Conquered")[0]
    heir = talk.notation.content(told)["country"]
    then = f" {_attacks(talk)}" if talk.of("CallForAttacks") else ""
    return f"{talk.notation.name(told.receiver)} has taken {heir}, and hands on any rest of its goal.{then}"


def _spare(talk: Talk) -> str:
    spare = sum(event.content["armies"] for event in talk.of("Spare"))
    asked = _countries(len(talk.of("AnySpare")))
    return f"The mediator asks {asked} for armies to spare, and finds {spare or 'none'}."


def _sale(talk: Talk) -> str:
    sellers = dict.fromkeys(talk.notation.content(event)["seller"] for event in talk.of("ForSale"))
    return f"The spare armies of {' and '.join(sellers)} are auctioned within their cluster."


def _cards(talk: Talk) -> str:
    trades = talk.of("CardSet")[0].content["cards"]
    return f"The card agent {'finds a set worth trading' if trades else 'keeps its cards'}."


def _picks(talk: Talk) -> str:
    best = max(talk.of("PickBid"), key=lambda event: event.content["gain"])
    asked = _countries(len(talk.of("CallForPicks")))
    return f"The mediator asks {asked} what each would add. {talk.notation.name(best.sender)} bids the most."


def _plans(talk: Talk) -> str:
    calls = talk.of("CallForPlans")
    armies = calls[0].content["amounts"][-1]
    plans = counted(sum(len(event.content["offers"]) for event in talk.of("Offers")), "plan")
    return f"The mediator offers the new armies ({armies}) to {_countries(len(calls))}, and gets {plans}."


def _march(talk: Talk) -> str:
    asked, bids = _countries(len(talk.of("CallToMarch"))), talk.of("PlanBid")
    if not bids:
        return f"The mediator asks {asked} for plans, and none would gain by attacking."
    best = max(bids, key=lambda event: event.content["gain"])
    name, goal = talk.notation.name(best.sender), " > ".join(talk.notation.content(best)["goal"])
    return f"The mediator asks {asked} for plans. {name} bids the most, for {goal}."


def _taken(talk: Talk) -> str:
    told, reply = talk.of("Taken")[0], talk.notation.content(talk.of("GoOn")[0])
    name, country = talk.notation.name(told.receiver), talk.notation.content(told)["country"]
    rest = f"goes on to {' > '.join(reply['goal'])}" if reply["goal"] else "ends there"
    then = f" {_march(talk)}" if talk.of("CallToMarch") else ""
    return f"{name} moves {reply['armies']} into {country}, and its plan {rest}.{then}"


def _moves(talk: Talk) -> str:
    asked, bids = _countries(len(talk.of("CallForMoves"))), len(talk.of("MoveBid"))
    return (
        f"The mediator asks {asked} where their armies would be of more use, and gets {counted(bids, 'bid')}."
    )


def _proposals(talk: Talk) -> str:
    asked = talk.of("CallForActions")
    bids = [event for event in talk.of("Proposal") if event.content["action"]]
    if asked[0].receiver.endswith(".cards"):
        return f"The hand of cards {'has a set to trade' if bids else 'has no set'}."
    call = f"The supervisor asks {_countries(len(asked))} for bids"
    if not bids:
        return f"{call}, and gets none."
    best = max(bids, key=lambda event: event.content["price"])
    return f"{call}. {talk.notation.name(best.sender)} bids the most, {best.content['price']:.4g}."


LEGEND = Legend(
    captions={
        ("cards", "AnySet"): _cards,
        ("goals", "Survey"): _survey,
        ("goals", "PassOn"): _pass_on,
        ("placement", "CallForBids"): _bids,
        ("placement", "Award"): _award,
        ("attack", "CallForAttacks"): _attacks,
        ("attack", "Conquered"): _conquered,
        ("fortify", "AnySpare"): _spare,
        ("fortify", "ForSale"): _sale,
        ("pick", "CallForPicks"): _picks,
        ("placement", "CallForPlans"): _plans,
        ("attack", "CallToMarch"): _march,
        ("attack", "Taken"): _taken,
        ("fortify", "CallForMoves"): _moves,
        ("auction", "CallForActions"): _proposals,
    },
    notation=RiskNotation,
)

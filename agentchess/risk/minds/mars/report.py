"""What led to a decision, for a person who watches."""

from collections.abc import Mapping
from typing import Any

from agentchess.risk.map import Map
from agentchess.risk.minds.mars.messages import AttackBid, Bid


class Minutes:
    """The values, bids and winners of one decision's auctions."""

    def __init__(self, auction: str, values: Mapping[int, float]) -> None:
        self.auction, self.values = auction, dict(values)
        self.bids: dict[int, Bid | AttackBid] = {}
        """For each country, the last with which it won, or else its first."""
        self.winners: list[tuple[int, Bid | AttackBid]] = []

    def hear(self, country: int, bid: Bid | AttackBid) -> None:
        self.bids.setdefault(country, bid)

    def award(self, country: int, bid: Bid | AttackBid) -> None:
        self.bids[country] = bid
        self.winners.append((country, bid))

    def report(self, world: Map) -> dict[str, Any]:
        countries = {
            world.keys[country]: {"value": round(value, 2)} for country, value in self.values.items()
        }
        for country, bid in self.bids.items():
            countries.setdefault(world.keys[country], {}).update(_described(bid, world))
        winners = [{"country": world.keys[country]} | _described(bid, world) for country, bid in self.winners]
        return {"auction": self.auction, "countries": countries, "winners": winners}


def _described(bid: Bid | AttackBid, world: Map) -> dict[str, Any]:
    common = {"goal": [world.keys[each] for each in bid.goal], "chance": round(bid.chance, 4)}
    if isinstance(bid, AttackBid):
        return {"bid": round(bid.chance, 4), "kind": "attack"} | common
    return {"bid": round(bid.price, 2), "kind": bid.kind, "armies": bid.armies} | common

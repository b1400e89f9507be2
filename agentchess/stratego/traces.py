"""The words and the board with which a trace of this game is shown."""

from functools import cache
from typing import Any

from agentchess.core.traces.legend import Legend, Talk
from agentchess.core.traces.played import PlayedNotation
from agentchess.core.traces.stage import Picture, Stage
from agentchess.core.traces.words import counted
from agentchess.stratego.army import Soldier
from agentchess.stratego.art import INK, NUMBER, NUMBER_SIZE, ground, svg, tile
from agentchess.stratego.board import SIZE, coordinates
from agentchess.stratego.pieces import MOBILE, Rank


class StrategoNotation(PlayedNotation):
    def draw(self, scene: Any) -> Stage:
        pictures, places = [Picture(svg(ground()), 0, 0, SIZE, SIZE)], {}
        for square, side, number, origin in scene["pieces"]:
            (x, y), rank = coordinates(square), Rank(number)
            pictures.append(Picture(_piece(side, rank), x, y, 1, 1))
            if rank in MOBILE:
                places[Soldier(side, rank, origin).name] = x + 0.5, y + 0.5
        return Stage(SIZE, SIZE, tuple(pictures), places, 0.5)


@cache
def _piece(side: int, rank: Rank) -> str:
    font = f'font-family="sans-serif" font-size="{NUMBER_SIZE}" font-weight="bold" text-anchor="middle"'
    number = f'<text x="50" y="{NUMBER + 0.36 * NUMBER_SIZE:.0f}" {font} fill="{INK}">{rank.symbol}</text>'
    return svg(tile(side, rank) + number)


def _news(talk: Talk) -> str:
    told = [f"{each.sender} has beaten a {each.content['rank']}" for each in talk.of("Captured")]
    return f"{' and '.join(told)}: the others will read of it."


def _desires(talk: Talk) -> str:
    desires = talk.of("Desire")
    willing = sum(each.content["move"] != "stay" for each in desires)
    return f"Rules score the ways of {counted(len(desires), 'piece')}, of which {willing} would rather move."


def _signs(talk: Talk) -> str:
    told = [sign for each in talk.of("Sighting") for sign in each.content["signs"]]
    if not told:
        return "The pieces that are next to a hidden enemy have seen nothing new."
    return f"The others will read that {' and '.join(dict.fromkeys(told))}."


def _tenders(talk: Talk) -> str:
    if not (tenders := [each for each in talk.of("Tender") if each.content["move"]]):
        return "No piece can move."
    best = max(tenders, key=lambda each: each.content["amount"])
    return (
        f"Of {counted(len(tenders), 'bid')}, the highest is {best.content['amount']:.3g}, from {best.sender}."
    )


def _highest(reply: str, key: str, what: str) -> Any:
    def caption(talk: Talk) -> str:
        if not (replies := talk.of(reply)):
            return f"No piece has a {what}."
        best = max(replies, key=lambda each: each.content[key])
        return (
            f"Of {counted(len(replies), what)}, the highest is {best.content[key]:.3g}, from {best.sender}."
        )

    return caption


LEGEND = Legend(
    {
        ("news", "Battle"): _news,
        ("desires", "Look"): _desires,
        ("signs", "Watch"): _signs,
        ("auction", "Auction"): _tenders,
        ("lots", "DrawLots"): _highest("Lot", "number", "lot"),
        ("bids", "CallForBids"): _highest("Offer", "amount", "bid"),
    },
    StrategoNotation,
    "piece",
)

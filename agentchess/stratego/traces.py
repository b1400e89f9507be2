"""The words and the board with which a trace of this game is shown."""

from functools import cache
from typing import Any

from agentchess.core.traces.legend import Legend, Talk
from agentchess.core.traces.played import PlayedNotation
from agentchess.core.traces.stage import Picture, Stage
from agentchess.core.traces.words import counted
from agentchess.stratego.army import Soldier
from agentchess.stratego.board import LAKES, SIZE, SQUARES, coordinates
from agentchess.stratego.pictures import COLOURS, FIELD, GRID, TEXT, WATER
from agentchess.stratego.pieces import MOBILE, Rank


class StrategoNotation(PlayedNotation):
    def draw(self, scene: Any) -> Stage:
        pictures, places = [Picture(_ground(), 0, 0, SIZE, SIZE)], {}
        for square, side, number, origin in scene["pieces"]:
            (x, y), rank = coordinates(square), Rank(number)
            pictures.append(Picture(_piece(side, rank), x, y, 1, 1))
            if rank in MOBILE:
                places[Soldier(side, rank, origin).name] = x + 0.5, y + 0.5
        return Stage(SIZE, SIZE, tuple(pictures), places, 0.5)


def _svg(size: int, shapes: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">{shapes}</svg>'


@cache
def _ground() -> str:
    shapes = (
        f'<rect x="{square % SIZE}" y="{square // SIZE}" width="1" height="1" stroke="{GRID}" '
        f'stroke-width="0.03" fill="{WATER if square in LAKES else FIELD}"/>'
        for square in SQUARES
    )
    return _svg(SIZE, "".join(shapes))


@cache
def _piece(side: int, rank: Rank) -> str:
    font = f'font-family="sans-serif" font-size="56" text-anchor="middle" fill="{TEXT}"'
    tile = f'<rect x="7" y="7" width="86" height="86" rx="12" fill="{COLOURS[side]}"/>'
    return _svg(100, f'{tile}<text x="50" y="70" {font}>{rank.symbol}</text>')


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

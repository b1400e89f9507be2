"""What happens in each phase and round of the built-in minds, in a sentence."""

from collections.abc import Sequence
from typing import Any

from agentchess.chess.traces.notation import ChessNotation
from agentchess.core.traces.event import LISTENER, Event
from agentchess.core.traces.legend import Legend, Talk
from agentchess.core.traces.words import counted


def _pieces(events: Sequence[Event]) -> str:
    """Those to whom they went."""
    return counted(len({event.receiver for event in events}), "piece")


def _they(events: Sequence[Event], one: str, many: str) -> str:
    return one if len({event.receiver for event in events}) == 1 else many


def _some(count: int, one: str, many: str) -> str:
    """Such as `none offers`, `1 offers` or `3 offer`."""
    return f"{count or 'none'} {many if count > 1 else one}"


def _said(talk: Talk, event: Event, field: str) -> Any:
    return talk.notation.content(event)[field]


def _muster(talk: Talk) -> str:
    if not (enlisted := talk.of("Enlist")):
        return "The listener asks for an army."
    whom = _they(enlisted, "", "each of ") + _pieces(enlisted)
    return f"An agent is enlisted for {whom}, and learns where it stands."


def _update(talk: Talk) -> str:
    told = [event for event in talk.of("MovePlayed") if event.sender != LISTENER]
    announced = [event for event in talk.of("MovePlayed") if event.sender == LISTENER] or told[:1]
    moves = " ".join(_said(talk, event, "move") for event in announced)
    if not told:
        return f"The listener announces {moves}."
    each = _they(told, "it", "each")
    words = f"The supervisor tells {_pieces(told)} of {moves}, and {each} says where it stands"
    lost = " and ".join(talk.notation.name(event.sender) for event in talk.of("Captured"))
    return words + (f"; captured: {lost}." if lost else ".")


def _roster(talk: Talk) -> str:
    return f"The supervisor reports {counted(len(talk.events[0].content['squares']), 'piece')} on the board."


def _moves(talk: Talk) -> str:
    offers = [len(event.content["moves"]) for event in talk.of("Offer") if event.content["moves"]]
    offered = f"{_some(len(offers), 'offers', 'offer')} {sum(offers) or 'any'}"
    asked = talk.of("ListMoves")
    return f"The supervisor asks {_pieces(asked)} for {_they(asked, 'its', 'their')} moves; {offered}."


def _opinions(talk: Talk) -> str:
    asked = talk.of("Appraise")
    caring = sum(any(event.content["opinions"].values()) for event in talk.of("Opinions"))
    moves = counted(len(asked[0].content["moves"]), "move")
    think = _they(asked, "it thinks", "they think")
    return f"The supervisor asks {_pieces(asked)} what {think} of {moves}; {_some(caring, 'cares', 'care')}."


def _news(talk: Talk) -> str:
    reporting = sum(bool(event.content["news"]) for event in talk.of("Sightings"))
    asked = _pieces(talk.of("LookAround"))
    return f"The supervisor asks {asked} what all should know; {_some(reporting, 'has', 'have')} news."


def _desires(talk: Talk) -> str:
    desires = [event.content for event in talk.of("Desires") if "fired" in event.content]
    fired = counted(sum(sum(each["fired"].values()) for each in desires), "time")
    told, weighing = _pieces(talk.of("Consult")), _some(len(desires), "weighs its", "weigh their")
    return f"The supervisor tells {told} the news; {weighing} moves, and rules fire {fired}."


def _calls(talk: Talk) -> str:
    calling = _some(len(talk.of("CallForHelp")), "calls", "call")
    return f"The supervisor asks {_pieces(talk.of('AnyoneInDanger'))} who is in danger; {calling} for help."


def _bids(talk: Talk) -> str:
    asked, bids = talk.of("CallForBids"), _some(len(talk.of("SealedBid")), "makes", "make")
    targets = counted(len(asked[0].content["targets"]["pieces"]), "target")
    return f"The supervisor offers {targets} to {_pieces(asked)}; {bids} a sealed bid."


def _award(talk: Talk) -> str:
    award = talk.of("Award")[0]
    winner, price = talk.notation.name(award.receiver), award.content["price"]
    return f"{winner} wins the turn for {_said(talk, award, 'move')}, with a bid of {price:g}."


def _worth(talk: Talk) -> str:
    asked = talk.of("WhatAreYouWorth")
    what = _they(asked, "it is worth where it stands", "they are worth where they stand")
    return f"The supervisor asks {_pieces(asked)} what {what}."


def _bidding(talk: Talk) -> str:
    calls = talk.of("CanYouOutbid", "NameYourPrice")
    depths = sorted({event.content["depth"] for event in calls})
    depth = f"depth {depths[0]}" if len(depths) == 1 else f"depths {depths[0]} to {depths[-1]}"
    if not (asked := talk.of("CanYouOutbid")):
        prices = talk.of("Price")
        if not prices:
            return f"The holder searches its move at {depth}, and is interrupted."
        holder, move = talk.notation.name(prices[-1].sender), _said(talk, prices[-1], "move")
        return f"{holder} searches {move} at {depth}, and names its price: {prices[-1].content['bid']:+.2f}."
    raised, passed = len(talk.of("Outbid")), len(talk.of("Pass"))
    answers = f"{counted(raised, 'higher bid')}, {passed:,} {'pass' if passed == 1 else 'passes'}"
    return f"The supervisor asks {_pieces(asked)} in turn to search and outbid, at {depth}: {answers}."


def _hearing(talk: Talk) -> str:
    asked, replies = talk.of("WhatIf"), talk.of("Stakes")
    if not asked and not replies:
        return f"The supervisor calls on {_pieces(talk.of('Open', 'Listen', 'Recall'))} to hear each other."
    askers = _some(len({event.sender for event in asked}), "piece asks", "pieces ask")
    parts = [f"{askers} the others what a move would mean to them"] if asked else []
    if replies:
        objecting = len({event.sender for event in replies if "danger" in event.content})
        parts.append(f"{len(replies):,} {'reply comes' if len(replies) == 1 else 'replies come'}")
        parts.append(f"{_some(objecting, 'objects', 'object')} to a move")
    return "; ".join(parts) + "."


def _ballot(talk: Talk) -> str:
    parts = []
    if backed := {event.content["move"] for event in talk.of("Backing")}:
        parts.append(f"the pieces tell each other of {counted(len(backed), 'motion')}")
    for claim in talk.of("Carried"):
        votes = claim.content["votes"]
        parts.append(f"{talk.notation.name(claim.sender)} has {votes} votes for {_said(talk, claim, 'move')}")
    if talk.of("Count") and not talk.of("Carried"):
        parts.append("none has a majority")
    words = "; ".join(parts) or "the supervisor calls on the pieces to speak for a motion"
    return words[0].upper() + words[1:] + "."


def _looking(talk: Talk) -> str:
    calls = talk.of("LookAhead")
    depths = sorted({event.content["depth"] for event in calls})
    depth = f"depth {depths[0]}" if len(depths) == 1 else f"depths {depths[0]} to {depths[-1]}"
    their = _they(calls, "its", "their")
    return f"The supervisor asks {_pieces(calls)} in turn to score {their} moves, at {depth}."


def _weights(talk: Talk) -> str:
    calls = talk.of("NameYourWeights")
    moves = counted(sum(len(event.content["log_weights"]) for event in talk.of("Weights")), "move")
    whom = f"a player rated {calls[0].content['rating']}"
    return f"The supervisor asks {_pieces(calls)} how readily {whom} would play each of {moves}."


def _choice(talk: Talk) -> str:
    ranked = [counted(len(event.content["scores"]), "move") for event in talk.of("Ranked")]
    parts = [f"the supervisor ranks {moves}" for moves in ranked]
    asked = any(event.type == "Decide" for event in talk.notation.events)
    for decision in talk.of("Decision"):
        move = _said(talk, decision, "move") or "nothing"
        parts.append(f"the listener plays {move}{'' if asked else ' from the book'}")
    return "T" + "; ".join(parts)[1:] + "."


LEGEND = Legend(
    captions={
        ("muster", "Muster"): _muster,
        ("muster", "Enlist"): _muster,
        ("update", "MovePlayed"): _update,
        ("muster", "Roster"): _roster,
        ("update", "Roster"): _roster,
        ("request", "Decide"): lambda talk: f"The listener asks {talk.events[0].receiver} for a ranking.",
        ("moves", "ListMoves"): _moves,
        ("opinions", "Appraise"): _opinions,
        ("news", "LookAround"): _news,
        ("desires", "Consult"): _desires,
        ("calls", "AnyoneInDanger"): _calls,
        ("bids", "CallForBids"): _bids,
        ("award", "Award"): _award,
        ("worth", "WhatAreYouWorth"): _worth,
        ("price", "NameYourPrice"): _bidding,
        ("bidding", "CanYouOutbid"): _bidding,
        ("looking", "LookAhead"): _looking,
        ("weights", "NameYourWeights"): _weights,
        ("waiting", "Hold"): lambda talk: "The holder waits until the move is wanted.",
        **{("hearing", step): _hearing for step in ("Open", "Listen", "Recall")},
        **{("ballot", step): _ballot for step in ("Speak", "CastVote", "Count")},
        ("progress", "Leaning"): lambda talk: "The supervisor shows the ranking so far.",
        ("choice", "Ranked"): _choice,
        ("choice", "Decision"): _choice,
    },
    notation=ChessNotation,
    member="piece",
)

"""Messages without the cards in their team's hand."""

from dataclasses import replace

from agentchess.core.traces.event import Event


def without_cards(event: Event) -> Event:
    """Of the card agent's answer only the set stays, which is traded at once for all to see."""
    if event.type == "CardSet":
        return replace(event, content={"cards": event.content.get("cards")})
    if isinstance(percept := event.content.get("percept"), dict):
        return replace(event, content=event.content | {"percept": percept | {"cards": "secret"}})
    return event

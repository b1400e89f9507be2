"""Messages without the cards in their team's hand."""

from dataclasses import replace
from typing import Any

from agentchess.core.traces.event import Event


def without_cards(event: Event) -> Event:
    """Of the card agent's answer only the set stays, which is traded at once for all to see."""
    if event.type == "CardSet":
        return replace(event, content={"cards": event.content.get("cards")})
    return replace(event, content=_blanked(event.content))


def _blanked(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: "secret" if key == "cards" else _blanked(item) for key, item in value.items()}

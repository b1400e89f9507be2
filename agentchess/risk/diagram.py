"""The board as text, for a terminal."""

from rich.text import Text

from agentchess.risk.percept import NOBODY
from agentchess.risk.rules import Risk
from agentchess.risk.state import Board

STYLES = "bright_blue", "dark_orange", "green", "yellow", "magenta", "red"
COLUMNS = 3


def diagram(game: Risk, state: Board) -> Text:
    view, sides, world = state.observe(0), game.sides, game.map
    doing = (
        "over" if view.to_act is None else f"{sides[view.to_act]} to {view.phase.replace('setup', 'place')}"
    )
    text = Text(f"Round {view.round}: {doing}" + (f" ({view.to_place})" if view.to_place else ""), "")
    width = max(map(len, world.names))
    for continent in world.continents:
        holder = view.holder(continent)
        text.append(f"\n{continent.name} +{continent.bonus}", "bold")
        if holder != NOBODY:
            text.append(f", held by {sides[holder]}", STYLES[holder])
        for number, country in enumerate(continent.countries):
            owner = view.owners[country]
            name, style = ("-", "dim") if owner == NOBODY else (sides[owner], STYLES[owner])
            text.append("\n  " if number % COLUMNS == 0 else "   ")
            text.append(f"{world.names[country]:<{width}} {name:>6}{view.armies[country]:>4}", style)
    strengths = view.strengths()
    for seat, side in enumerate(sides):
        counts = f"countries {view.owners.count(seat):<4}armies {strengths[seat]:<5}cards {view.hands[seat]}"
        text.append(f"\n{side:<7}{counts if view.playing[seat] else 'out'}", STYLES[seat])
    return text

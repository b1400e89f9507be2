"""The course of a reviewed game, for the terminal."""

import math

from rich.text import Text

from agentchess.review import Review, win_chance
from agentchess.review.judgement import THRESHOLDS

GRAPH_ROWS = 8
GRAPH_MARGIN = len("White |")
STYLES = {"inaccuracy": "cyan", "mistake": "yellow", "blunder": "red"}


def graph_text(review: Review, first_ply: int, width: int, *, plain: bool = False) -> Text:
    """White's share of the chances, filled from below, over marks for the errors and the move numbers."""
    chances = [win_chance(score) for score in review.evaluations]
    room = max(width - GRAPH_MARGIN, 10)
    # A short game gets several columns for a position, and a long one several positions in a column.
    stretch, squeeze = max(min(room // len(chances), 4), 1), math.ceil(len(chances) / room)
    columns = [
        range(start, min(start + squeeze, len(chances)))
        for start in range(0, len(chances), squeeze)
        for _ in range(stretch)
    ]
    blocks = "    #####" if plain else " ▁▂▃▄▅▆▇█"
    heights = [round(chances[plies[-1]] * GRAPH_ROWS * 8) for plies in columns]

    text = Text(no_wrap=True)
    labels = {GRAPH_ROWS - 1: "White", GRAPH_ROWS // 2 - 1: "level", 0: "Black"}
    for row in reversed(range(GRAPH_ROWS)):
        text.append(f"{labels.get(row, ''):>5} |", "dim")
        text.append("".join(blocks[min(max(height - 8 * row, 0), 8)] for height in heights).rstrip() + "\n")

    text.append(" " * GRAPH_MARGIN)
    numbers = ""
    for index, plies in enumerate(columns):
        if index % stretch:
            text.append(" ")
            continue
        found = {review.moves[ply - 1].judgement for ply in plies if ply}
        worst = next((judgement for judgement in THRESHOLDS if judgement in found), None)
        text.append(worst[0].upper() if worst else " ", STYLES[worst] if worst else "")
        for ply in filter(None, plies):
            number, black = divmod(first_ply + ply + 1, 2)
            fits = (not numbers or index > len(numbers) + 1) and index + len(str(number)) <= room
            if not black and (number % 5 == 0 or ply <= 2) and fits:
                numbers = numbers.ljust(index) + str(number)
    text.append(f"\n{'move':>5}  {numbers}", "dim")
    return text

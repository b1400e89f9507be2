"""The `Help` tag of a casual game, such as `2 hints, 1 takeback, Analysis tab`."""

import re

import chess.pgn

TAG = "Help"


def count(record: chess.pgn.Game, thing: str) -> None:
    items = _items(record)
    for index, item in enumerate(items):
        if found := re.fullmatch(rf"([0-9]{{1,9}}) {thing}s?", item):
            items[index] = f"{int(found[1]) + 1} {thing}s"
            break
    else:
        items.append(f"1 {thing}")
    record.headers[TAG] = ", ".join(items)


def note(record: chess.pgn.Game, thing: str) -> None:
    """For what cannot be counted."""
    if thing not in (items := _items(record)):
        record.headers[TAG] = ", ".join([*items, thing])


def _items(record: chess.pgn.Game) -> list[str]:
    return [item for item in record.headers.get(TAG, "").split(", ") if item]

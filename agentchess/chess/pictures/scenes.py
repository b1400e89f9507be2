"""A game as a row of positions, each with the words that go under it."""

import re
from typing import NamedTuple

import chess
import chess.pgn

from agentchess.chess.endings import ending
from agentchess.core.support.text import printable

_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
_COMMANDS = re.compile(r"\[%[^\[\]]*\]")


class Scene(NamedTuple):
    """The board has the last move on its stack. The result is empty except in the last scene."""

    board: chess.Board
    move: str
    comment: str
    result: str = ""


def scenes_of(game: chess.pgn.Game) -> list[Scene]:
    """The start, and the position after each move of the main line."""
    board = game.board()
    scenes = [Scene(board.copy(), "Start", _comment(game))]
    for node in game.mainline():
        number = f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'}"
        mark = "".join(_MARKS.get(nag, "") for nag in sorted(node.nags))
        move = f"{number} {board.san_and_push(node.move)}{mark}"
        scenes.append(Scene(board.copy(stack=1), move, _comment(node)))
    scenes[-1] = scenes[-1]._replace(result=_result(game, board))
    return scenes


def player(game: chess.pgn.Game, color: chess.Color) -> str:
    """A player's name, with the rating if the game gives one."""
    side = chess.COLOR_NAMES[color].capitalize()
    name = printable(game.headers.get(side, "")).strip()
    rating = game.headers.get(f"{side}Elo", "")
    return (name if name.strip("?") else side) + (f" ({rating})" if rating.isdecimal() else "")


def _comment(node: chess.pgn.GameNode) -> str:
    return " ".join(printable(_COMMANDS.sub("", " ".join(node.comments))).split())


def _result(game: chess.pgn.Game, board: chess.Board) -> str:
    result = printable(game.headers.get("Result", "*"))
    end = ending(board, claim_draw=result == "1/2-1/2")
    if end and result in (end.result, "*"):
        return f"{end.result}, {end.reason}"
    termination = printable(game.headers.get("Termination", ""))
    if result == "*":
        return ""
    return result if termination.lower() in ("", "?", "normal") else f"{result}, {termination}"

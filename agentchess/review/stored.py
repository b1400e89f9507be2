"""A whole review as commands in PGN comments, which other programs pass over.

Each reads `[%agentchess 1 DATA]`: the version, and JSON that is compressed and written in Base64. It has the
review of a run of moves, and stands at the first of them, so a game that is cut short loses nothing else.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, get_args

import chess
import chess.pgn
from chess.engine import Cp, Mate, MateGiven, Score

from agentchess.chess.engine.wdl import Wdl
from agentchess.chess.formats.pgn.tree import subtree
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import printable
from agentchess.review.judgement import Judgement, Praise
from agentchess.review.phases import PHASES
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.reason import Reason, Verdict, Why
from agentchess.review.review import MoveReview, Review

T = TypeVar("T")

VERSION = 1
COMMAND = re.compile(r"\[%agentchess\s+(\d{1,9})\s([^\[\]]*)\]")
WORD = 68
"""A line of PGN can end only between words."""
PART_BYTES = 6000
"""Of JSON. That makes a comment of about 2,000 characters, as some programs cut off longer ones."""
MOST_BYTES = 16 << 20
MOST_CENTIPAWNS = 10**6


class NewerReview(InputError):
    pass


def commands(game: chess.pgn.Game, review: Review) -> dict[int, str]:
    """By the number of plies before each one's first move."""
    runs: dict[int, list[dict[str, Any]]] = {}
    size = 0
    for before, data in enumerate(map(_move_data, review.moves)):
        length = len(_json(data))
        if not runs or size + length > PART_BYTES:
            run, size = runs.setdefault(before, []), 0
        run.append(data)
        size += length
    about = {"fen": game.board().fen(), "search": review.search, "shallow": review.shallow}
    return {before: _command(about | {"before": before, "moves": run}) for before, run in runs.items()}


def without_commands(comments: list[str]) -> list[str]:
    if not any(map(COMMAND.search, comments)):
        return comments
    return list(filter(None, (COMMAND.sub("", each).strip() for each in comments)))


def stored_review(game: chess.pgn.Game) -> Review | None:
    """As far as the game still has the moves that were reviewed. One that is damaged is an `InputError`."""
    # The line that was reviewed may have become a variation since.
    comments = (comment for node in subtree(game) for comment in node.comments)
    if not (found := [each for comment in comments for each in COMMAND.findall(comment)]):
        return None
    if any(int(version) > VERSION for version, _ in found):
        raise NewerReview("the review in this game was saved by a newer AgentChess")
    start, texts = game.board(), tuple(text for _, text in found)
    try:
        return _review(texts, start.fen(), start.chess960, tuple(game.mainline_moves()))
    except (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        raise InputError("the review in this game is damaged") from None


def _command(part: dict[str, Any]) -> str:
    data = zlib.compress(_json(part).encode(), 9)
    words = re.findall(f".{{1,{WORD}}}", base64.b64encode(data).decode())
    return f"[%agentchess {VERSION} {' '.join(words)}]"


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _move_data(each: MoveReview) -> dict[str, Any]:
    return _without_empty(
        move=each.move.uci(),
        scores=[_score_data(each.before), _score_data(each.after)],
        best=_line_data(each.best_line),
        reply=_line_data(each.reply),
        judgement=each.judgement,
        praise=each.praise,
        phase=each.phase,
        effort=each.effort,
        why=each.why and _why_data(each.why),
    )


def _why_data(why: Why) -> dict[str, Any]:
    return _without_empty(
        best=why.best.uci(),
        verdict=why.verdict,
        score=_score_data(why.score),
        wdl=list(why.wdl),
        summary=why.summary,
        reasons=list(map(_reason_data, why.reasons)),
        refutation=list(map(_reason_data, why.refutation)),
        missed=list(map(_reason_data, why.missed)),
    )


def _reason_data(reason: Reason) -> list[Any]:
    line, threat = _line_data(reason.line), _line_data(reason.threat)
    claim = reason.piece, reason.motif, reason.squares, line, reason.sentence, reason.remark
    return [*claim, reason.ply, reason.arrows, reason.gain, reason.mate, threat, float(reason.weight)]


def _without_empty(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _line_data(line: Iterable[chess.Move]) -> str:
    return " ".join(move.uci() for move in line)


def _score_data(score: Score) -> str:
    """Such as `+35`, `#-2`, and `#+0` or `#-0` for a mate on the board."""
    return str(score)


# What is read may have been changed by anyone, and its lines will be played on a board. So all is checked.


@lru_cache(maxsize=4)  # The window writes its game out after each change, and must not wait for this.
def _review(
    texts: tuple[str, ...], fen: str, chess960: bool, played: tuple[chess.Move, ...]
) -> Review | None:
    whole = _joined(texts)
    board, moves = chess.Board(fen, chess960=chess960), list[MoveReview]()
    if whole["fen"] != fen:
        return None
    for ply, (move, data) in enumerate(zip(played, whole["moves"], strict=False), 1):
        if data["move"] != move.uci():
            break
        moves.append(_move(board, ply, move, data))
        board.push(move)
    if not moves:
        return None
    evaluations = [moves[0].before, *(each.after for each in moves)]
    return Review(evaluations, moves, bool(whole["shallow"]), search=printable(whole["search"]))


def _joined(texts: Iterable[str]) -> dict[str, Any]:
    parts, room = {}, MOST_BYTES
    for text in texts:
        unpacking = zlib.decompressobj()
        data = unpacking.decompress(base64.b64decode(text), room)
        if not unpacking.eof or not (room := room - len(data)):  # The checksum is tested only at the end.
            raise ValueError(text)
        part = json.loads(data)
        parts[part.get("before", 0)] = part
    moves: list[Any] = []
    for before in sorted(parts):
        if before != len(moves):
            raise ValueError(before)
        moves += parts[before]["moves"]
    return {**parts[0], "moves": moves}


def _move(board: chess.Board, ply: int, move: chess.Move, data: dict[str, Any]) -> MoveReview:
    best, (before, now) = _line(board, data.get("best", "")), map(_score, data["scores"])
    return MoveReview(
        ply,
        move,
        board.san(move),
        board.turn,
        before,
        now,
        best[0] if best else None,
        best,
        judgement=_one_of(data.get("judgement"), (None, *get_args(Judgement))),
        why=_why(board, move, data["why"]) if "why" in data else None,
        reply=_line(after(board, move), data.get("reply", "")),
        praise=_one_of(data.get("praise"), (None, *get_args(Praise))),
        phase=_one_of(data["phase"], PHASES),
        effort=int(data.get("effort", 0)),
    )


def _why(board: chess.Board, move: chess.Move, data: dict[str, Any]) -> Why:
    board = board.copy(stack=max(board.halfmove_clock, 1))
    (best,) = _line(board, data["best"])
    return Why(
        board,
        move,
        best,
        _one_of(data["verdict"], get_args(Verdict)),
        _score(data["score"]),
        Wdl(*map(int, data["wdl"])),
        printable(data.get("summary", "")),
        tuple(_reason(board, each) for each in data.get("reasons", ())),
        tuple(_reason(after(board, move), each) for each in data.get("refutation", ())),
        tuple(_reason(board, each) for each in data.get("missed", ())),
    )


def _reason(board: chess.Board, data: list[Any]) -> Reason:
    piece, motif, squares, line, sentence, remark, ply, arrows, gain, mate, threat, weight = data
    return Reason(
        _one_of(piece, chess.SquareSet(board.occupied)),
        printable(motif),
        tuple(map(_square, squares)),
        _line(board, line),
        printable(sentence),
        printable(remark),
        int(ply),
        tuple((_square(tail), _square(head)) for tail, head in arrows),
        int(gain),
        None if mate is None else int(mate),
        _line(board, threat, may_pass=True),
        float(weight),
    )


def _line(board: chess.Board, text: str, *, may_pass: bool = False) -> tuple[chess.Move, ...]:
    line, board = tuple(map(chess.Move.from_uci, text.split())), board.copy(stack=False)
    for move in line:
        if not (board.is_legal(move) if move else may_pass):
            raise ValueError(move)
        board.push(move)
    return line


def _score(text: str) -> Score:
    if abs(number := int(text.removeprefix("#"))) > MOST_CENTIPAWNS:
        raise ValueError(text)
    return MateGiven if text == "#+0" else Mate(number) if text.startswith("#") else Cp(number)


def _square(value: object) -> chess.Square:
    return _one_of(value, chess.SQUARES)


def _one_of(value: object, choices: Iterable[T]) -> T:
    for choice in choices:
        if choice == value:
            return choice
    raise ValueError(value)

"""Turns the text of one game into a game tree, or refuses it by game and move.

python-chess's own reader passes over whatever it does not recognise, so that a German Sf3 becomes the
pawn move f3. Here every character has to be accounted for.
"""

import bisect
import contextlib
import itertools
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
import chess.pgn

from agentchess.chess.formats.fen import find_fen, repair_fen
from agentchess.chess.formats.notation import read_move
from agentchess.chess.formats.pgn.results import RESULTS, is_forfeit, plain_result
from agentchess.chess.formats.pgn.splitter import MOVE, GameText
from agentchess.chess.formats.pgn.tokens import MOVES_AFTER_SEMICOLON, PARAGRAPH, Token, tokens_of
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import quoted

MAX_VARIATION_DEPTH = 100
MAX_PLIES = 20_000  # Variations included. The longest game that the rules allow has under 18,000.

_STANDARD = {"", "?", "standard", "chess", "classical", "normal", "fromposition", "position"}
_CHESS960 = re.compile(
    r"(?:double)?(?:(?:chess)?960|fischerr?andom(?:chess)?|freestyle(?:chess)?)|d?frc|wildfr"
)
_SWALLOWED_MOVE = re.compile(rf"(?<!\w){MOVE}")


@dataclass
class Written:
    """The tokens that belong to a move, or to the start of the game."""

    before: list[Token] = field(default_factory=list)
    """Its number, and the comments that introduce a variation."""
    move: Token | None = None
    after: list[Token | chess.pgn.ChildNode] = field(default_factory=list)
    """All up to the next move of its line. A variation is given by its first move."""
    brackets: tuple[Token, Token] | None = None
    """Those of the variation that it begins."""


@dataclass
class Reading:
    game: chess.pgn.Game
    remarks: list[str]
    written: dict[chess.pgn.GameNode, Written]


@dataclass
class _Line:
    """The main line or a variation, as far as it has been read."""

    node: chess.pgn.GameNode
    board: chess.Board
    opening: Token | None = None
    first: chess.pgn.ChildNode | None = None
    waiting: list[Token] = field(default_factory=list)
    """What belongs to the move that comes next."""


def build_game(raw: GameText) -> chess.pgn.Game:
    reading = parse(raw)
    for remark in reading.remarks:
        warnings.warn(f"{raw.name}: {remark}", InputWarning, stacklevel=2)
    return reading.game


def parse(raw: GameText) -> Reading:
    """As `build_game`, but returns the warnings, and where each part of the game is written."""
    if raw.damage:
        raise InputError(f"{raw.name}: {raw.damage}")
    fen = raw.fen or _fen_in_comment(raw)
    if not fen:
        return _read(raw, raw.tags)
    if any(name.lower() == "fen" and value.strip() for name, value in raw.tags.items()):
        reading = _read(raw, raw.tags)
        if raw.fen and fen.split()[0] != reading.game.board().board_fen():
            reading.remarks.append("the FEN above the moves is not that of the FEN tag, which counts")
        return reading
    try:
        return _read(raw, raw.tags | {"FEN": fen})
    except InputError:
        # Among games with tags, it may be a diagram, or the end of the game before.
        with contextlib.suppress(InputError):
            if raw.tags or not raw.fen:
                reading = _read(raw, raw.tags)
                reading.remarks.append("the moves do not fit the FEN above them, so it is passed over")
                return reading
        raise


def _fen_in_comment(raw: GameText) -> str | None:
    comment = re.match(r"\{\s*(?i:fen[\s:=]*)?([^}]*?)\s*\}", " ".join(raw.movetext[:3])[:200])
    return comment[1] if comment and (fen := find_fen(comment[1])) and fen[0] == comment[1] else None


def _read(raw: GameText, tags: dict[str, str]) -> Reading:
    """Some people divide moves with semicolons, which in PGN make the rest of the line a comment."""
    if found := [each for line in raw.movetext for each in MOVES_AFTER_SEMICOLON.finditer(line)]:
        if raw.tags and not any(each["number"] for each in found):
            with contextlib.suppress(InputError):
                reader = _MoveReader(raw, tags, separators=False)
                if reader.result and not reader.misnumbered:  # A whole game by the standard.
                    return reader.reading()
        with contextlib.suppress(InputError):
            reader = _MoveReader(raw, tags, separators=True)
            if reader.has_separators and not reader.misnumbered:
                reader.remarks.append("semicolons are read as dividing the moves, not as comments")
                return reader.reading()
    return _MoveReader(raw, tags, separators=False).reading()


def _set_up(tags: dict[str, str]) -> tuple[chess.pgn.Game, chess.Board, list[str]]:
    game = chess.pgn.Game()
    spellings = {name.lower(): name for name in (*game.headers, "FEN", "SetUp", "Variant")}
    headers = game.headers
    headers.update({spellings.get(name.lower(), name): value for name, value in tags.items()})
    _set_result(headers, headers["Result"])

    variant = re.sub(r"[\s/_-]", "", headers.get("Variant", "").lower())
    chess960 = bool(_CHESS960.fullmatch(variant))
    if variant not in _STANDARD and not chess960:
        name = quoted(headers["Variant"])
        raise InputError(f"the variant {name} is not supported: only standard chess and Chess960 are")
    if fen := headers.get("FEN", "").strip():
        board, repairs = repair_fen(fen, chess960=chess960)
        headers["FEN"] = board.fen()
    elif headers.get("SetUp") == "1":
        raise InputError("the SetUp tag announces a position, but there is no FEN tag")
    else:
        board, repairs = chess.Board(chess960=chess960), []
        headers.pop("FEN", None)

    # game.board() reads the tags again, so they must be in words that python-chess knows.
    if board.chess960 and not headers.is_chess960():
        headers["Variant"] = "Chess960"
    elif not board.chess960 and headers.get("Variant", "Standard") not in chess.Board.aliases:
        headers["Variant"] = "Standard"
    return game, board, repairs


def _set_result(headers: chess.pgn.Headers, text: str) -> None:
    headers["Result"] = plain_result(text)
    if is_forfeit(text):
        headers.setdefault("Termination", "double forfeit" if headers["Result"] == "*" else "forfeit")


class _MoveReader:
    def __init__(self, raw: GameText, tags: dict[str, str], *, separators: bool) -> None:
        try:
            self.game, board, self.remarks = _set_up(tags)
        except InputError as error:
            raise InputError(f"{raw.name}: {error}") from None
        self.movetext = "\n".join(raw.movetext)
        ends = itertools.accumulate(len(part) + 1 for part in raw.movetext)
        steps = itertools.pairwise(line for line, _ in raw.movetext_places)
        self.gaps = [end for end, (line, later) in zip(ends, steps, strict=False) if later > line + 1]
        """Where the movetext had blank lines."""
        self.lines = [_Line(self.game, board)]
        self.written: dict[chess.pgn.GameNode, Written] = {self.game: Written()}
        self.result: str | None = None
        self.misnumbered: list[str] = []
        self.unplayable: list[str] = []
        self.unclosed: list[str] = []
        self.moves_in_remark: str | None = None
        self.has_separators = False
        self.plies = self.number = self.offset = 0
        self.numbered_from_one = not tags

        tagged = next((value for name, value in tags.items() if name.lower() == "result"), "")
        try:
            self._read(tokens_of(self.movetext, tagged, separators=separators))
        except InputError as error:
            hint = f"; {self.unclosed[-1]}" if self.unclosed else ""
            raise InputError(f"{raw.name}, {self._place()}: {error}{hint}") from None

    def reading(self) -> Reading:
        remarks = self.remarks + self.misnumbered[:1] + self.unclosed[:1] + self.unplayable[:1]
        if others := len(self.unplayable[1:]):
            remarks[-1] += f", and so {'is 1 other' if others == 1 else f'are {others} others'}"
        if self.moves_in_remark:
            remarks.append(f"{quoted(self.moves_in_remark)} follows a semicolon, so it is only a comment")
        tagged, result = self.game.headers["Result"], self.result and plain_result(self.result)
        if self.result is None and (tagged != "*" or not self.movetext):
            remarks.append("the moves do not end with a result, so the game may be cut short")
        elif self.result and tagged not in RESULTS[:3]:
            _set_result(self.game.headers, self.result)
        elif result not in (None, "*", tagged):
            remarks.append(f"the Result tag says {tagged}, but the moves end with {result}")
        return Reading(self.game, remarks, self.written)

    def _place(self) -> str:
        board = self.lines[-1].board
        side = chess.COLOR_NAMES[board.turn].capitalize()
        return f"{side}'s move {board.fullmove_number}{' in a variation' if len(self.lines) > 1 else ''}"

    def _read(self, tokens: Iterator[Token]) -> None:
        for token in tokens:
            if token.kind == "word":
                self._move(token, tokens)
            elif token.kind == "number":
                self._number(token)
            elif token.kind == "open":
                self._open_variation(token)
            elif token.kind == "close":
                self._close_variation(token)
            else:
                self._annotation(self._in_paragraphs(token) if self.gaps else token)
        if len(self.lines) > 1:
            raise InputError("a variation is never closed with )")
        self._settle(self.lines[0])

    def _in_paragraphs(self, token: Token) -> Token:
        gaps = self.gaps[bisect.bisect(self.gaps, token.start) : bisect.bisect_left(self.gaps, token.end)]
        if token.kind != "comment" or not gaps:
            return token
        spans = itertools.pairwise([token.start + 1, *gaps, token.end - 1])
        paragraphs = (" ".join(self.movetext[start:end].split()) for start, end in spans)
        return token._replace(text=PARAGRAPH.join(filter(None, paragraphs)))

    def _settle(self, line: _Line) -> None:
        """Something other than a move has followed the number."""
        self.written[line.node].after += line.waiting
        line.waiting = []

    def _move(self, token: Token, rest: Iterator[Token]) -> None:
        if token.text == "{":
            raise InputError("a comment is never closed with }")
        if self.result:
            raise InputError(f"{quoted(token.text)} follows the result {self.result}")
        self.plies += 1
        if self.plies > MAX_PLIES:
            raise InputError(f"the game has more than {MAX_PLIES:,} plies")
        line = self.lines[-1]
        try:
            move = read_move(line.board, token.text)
        except InputError as error:
            if not line.opening:
                raise
            self.unplayable.append(f"{self._place()}: {error}, so the variation is kept as a comment")
            self._variation_as_comment(line.opening, rest)
            return
        line.node = node = line.node.add_variation(move)
        line.board.push(move)
        self.written[node] = Written(line.waiting, token)
        if not line.first:
            node.starting_comments = [each.text for each in line.waiting if is_comment(each)]
            node.starting_nags = {each.value for each in line.waiting if each.kind == "glyph"}
        line.first, line.waiting = line.first or node, []
        if not line.opening:
            self.moves_in_remark = None

    def _number(self, token: Token) -> None:
        """Numbers may start anywhere, but a jump hints at lost moves, and a step back at two games joined."""
        line, number = self.lines[-1], token.value
        line.waiting.append(token)
        if line.opening:
            return
        if number < self.number or (number == 1 and len(line.board.move_stack) > 1):
            raise InputError(f"the move number {number} follows {self.number}")
        if self.numbered_from_one and number > 1 and not line.first:
            raise InputError(f"the moves begin at number {number}, but no FEN tag gives the position")
        offset = number - line.board.fullmove_number
        if self.number and offset != self.offset:
            due = line.board.fullmove_number + self.offset
            self.misnumbered.append(f"move {due} is numbered {number}, so moves may be missing or doubled")
        self.number, self.offset = number, offset

    def _annotation(self, token: Token) -> None:
        line = self.lines[-1]
        self._note_doubts(token, line)
        if (line.opening and not line.first) or (token.kind == "noise" and line.waiting):
            line.waiting.append(token)
            return
        if token.kind == "result" and line.opening:
            token = token._replace(kind="noise")
        self._settle(line)
        self.written[line.node].after.append(token)
        if is_comment(token):
            line.node.comments.append(token.text)
        elif token.kind == "glyph" and line.first:
            line.node.nags.add(token.value)
        elif token.kind == "result":
            self.result = token.text

    def _note_doubts(self, token: Token, line: _Line) -> None:
        if token.kind == "separator":
            self.has_separators = True
        elif (
            token.kind == "glyph" and token.text == "N" and line.waiting and line.waiting[-1].kind == "number"
        ):
            raise InputError("'N' stands apart from its square")
        elif token.kind == "remark" and not line.opening and not self.result:
            moves = MOVES_AFTER_SEMICOLON.match(self.movetext, token.start)
            if moves or (token.end == len(self.movetext) and _SWALLOWED_MOVE.search(token.text)):
                self.moves_in_remark = self.moves_in_remark or token.text
        elif token.kind == "comment" and token.text.count("{") > token.text.count("}"):
            outer = token.text.rpartition("{")[0]
            if _SWALLOWED_MOVE.search(outer):
                self.unclosed.append(
                    f"the comment {quoted(outer.strip())} may lack its }}, and so hide moves"
                )

    def _open_variation(self, token: Token) -> None:
        line = self.lines[-1]
        if not line.first or line.node.parent is None:
            raise InputError("a variation opens before any move that it could replace")
        if len(self.lines) > MAX_VARIATION_DEPTH:
            raise InputError(f"variations are nested more than {MAX_VARIATION_DEPTH} deep")
        self._settle(line)
        board = line.board.copy(stack=1)
        board.pop()
        self.lines.append(_Line(line.node.parent, board, token))

    def _close_variation(self, token: Token) -> None:
        line = self.lines[-1]
        if not line.opening:
            raise InputError("a ) closes no variation")
        self.lines.pop()
        if line.first:
            self._settle(line)
            self.written[line.first].brackets = line.opening, token
            self.written[self.lines[-1].node].after.append(line.first)
        else:
            words = " ".join(each.text for each in line.waiting if is_comment(each))
            self._annotation(Token("comment", line.opening.start, token.end, words))

    def _variation_as_comment(self, opening: Token, rest: Iterator[Token]) -> None:
        depth = 1
        for token in rest:
            depth += (token.kind == "open") - (token.kind == "close")
            if not depth:
                break
        else:
            raise InputError("a variation is never closed with )")
        if first := self.lines.pop().first:
            # Alternatives to its first move were written inside it, and go with it.
            del first.parent.variations[first.parent.variations.index(first) :]
        words = " ".join(self.movetext[opening.start : token.end].split())
        self._annotation(Token("comment", opening.start, token.end, words))


def is_comment(token: Token) -> bool:
    return token.kind in ("comment", "remark") and bool(token.text)

"""Turns the text of one game into a game tree, or refuses it by game and move.

python-chess's own reader passes over whatever it does not recognise, so that a German Sf3 becomes the
pawn move f3. Here every character has to be accounted for.
"""

import re
import warnings
from dataclasses import dataclass, field

import chess
import chess.pgn

from agentchess.errors import InputError, InputWarning
from agentchess.formats.fen import repair_fen
from agentchess.formats.notation import read_move
from agentchess.formats.pgn_split import DASH, RESULT, Record
from agentchess.formats.text import quoted

MAX_VARIATION_DEPTH = 100
MAX_PLIES = 20_000  # Variations included. The longest game that the rules allow has under 18,000.
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

_STANDARD = {"", "?", "standard", "chess", "classical", "normal", "fromposition", "position"}
_CHESS960 = {"chess960", "960", "fischerandom", "fischerrandom", "frc", "freestyle", "wildfr"}

# Numeric annotation glyphs, by the signs that annotators write for them.
_GLYPHS = {
    **{"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13},
    **{"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17},
    **{"+-": 18, "-+": 19, "=/∞": 44, "↑": 36, "→": 40, "⇆": 132, "N": 146, "TN": 146},
    **{"⨀": 22, "⊙": 22, "⟳": 32, "⨁": 138, "Δ": 140, "∆": 140, "⌓": 142},
}
_TOKEN = re.compile(
    rf"""[\s\u200b\ufeff]*+(?:
        (?P<result>{RESULT})
        |(?P<number>[1-9][0-9]{{0,5}})(?:\s*[.…]+|(?=\s))
        |(?P<noise>\(?e\.p\.?\)?[+\#]?|ep\b|[.…]+|[+\#]+(?![^\s)])|,)
        |\{{(?P<comment>[^}}]*+)\}}
        |;(?P<remark>[^\n]*)
        |\$(?P<nag>[0-9]{{1,3}})(?![0-9])
        |(?P<open>\()
        |(?P<close>\))
        |(?P<word>[\w♔-♟](?:\([QRBN]\)|(?!e\.p)[^\s{{}}();$!?.,*±∓⩲⩱∞□])*+|[!?]+|[^\s{{}}();$]+|\S)
    )""",
    re.VERBOSE,
)
_SIGN_AFTER_MOVE = re.compile(r"(.*[1-8OQRBN][+#]??)(\+/?[-=]|[-=]/?\+|=)")


@dataclass
class _Line:
    """The main line or a variation, as far as it has been read."""

    node: chess.pgn.GameNode
    board: chess.Board
    has_moves: bool = False
    introduction: list[str] = field(default_factory=list)


def build_game(record: Record) -> chess.pgn.Game:
    try:
        if record.damage:
            raise InputError(record.damage)
        game, board, remarks = _set_up(record.tags)
    except InputError as error:
        raise InputError(f"{record.name}: {error}") from None

    reader = _MoveReader(game, board, numbered_from_one=not record.tags)
    try:
        reader.read("\n".join(record.movetext))
    except InputError as error:
        raise InputError(f"{record.name}, {reader.place()}: {error}") from None

    remarks += reader.remarks[:1]
    tagged = game.headers["Result"]
    if reader.result is None and (tagged != "*" or not record.movetext):
        remarks.append("the moves do not end with a result, so the game may be cut short")
    elif reader.result and tagged not in RESULTS[:3]:
        game.headers["Result"] = reader.result
    elif reader.result not in (None, "*", tagged):
        remarks.append(f"the Result tag says {tagged}, but the moves end with {reader.result}")
    for remark in remarks:
        warnings.warn(f"{record.name}: {remark}", InputWarning, stacklevel=2)
    return game


def _set_up(tags: dict[str, str]) -> tuple[chess.pgn.Game, chess.Board, list[str]]:
    game = chess.pgn.Game()
    spellings = {name.lower(): name for name in (*game.headers, "FEN", "SetUp", "Variant")}
    headers = game.headers
    headers.update({spellings.get(name.lower(), name): value for name, value in tags.items()})
    headers["Result"] = _plain_result(headers["Result"])

    variant = re.sub(r"[\s/_-]", "", headers.get("Variant", "").lower())
    if variant not in _STANDARD | _CHESS960:
        name = quoted(headers["Variant"])
        raise InputError(f"the variant {name} is not supported: only standard chess and Chess960 are")
    if fen := headers.get("FEN", "").strip():
        board, repairs = repair_fen(fen, chess960=variant in _CHESS960)
        headers["FEN"] = board.fen()
    elif headers.get("SetUp") == "1":
        raise InputError("the SetUp tag announces a position, but there is no FEN tag")
    else:
        board, repairs = chess.Board(chess960=variant in _CHESS960), []
        headers.pop("FEN", None)

    # game.board() reads the tags again, so they must be in words that python-chess knows.
    if board.chess960 and not headers.is_chess960():
        headers["Variant"] = "Chess960"
    elif not board.chess960 and headers.get("Variant", "Standard") not in chess.Board.aliases:
        headers["Variant"] = "Standard"
    return game, board, repairs


def _plain_result(text: str) -> str:
    result = re.sub(rf"\s*(?:{DASH}|:)\s*", "-", text.strip().replace("½", "1/2").replace("0.5", "1/2"))
    return {"1/2": "1/2-1/2", "": "*", "?": "*"}.get(result, result if result in RESULTS else text)


class _MoveReader:
    def __init__(self, game: chess.pgn.Game, board: chess.Board, *, numbered_from_one: bool) -> None:
        self.lines = [_Line(game, board)]
        self.result: str | None = None
        self.remarks: list[str] = []
        self.plies = 0
        self.number = 0
        self.offset = 0
        self.numbered_from_one = numbered_from_one

    def place(self) -> str:
        board = self.lines[-1].board
        side = chess.COLOR_NAMES[board.turn].capitalize()
        return f"{side}'s move {board.fullmove_number}{' in a variation' if len(self.lines) > 1 else ''}"

    def read(self, movetext: str) -> None:
        column = 0
        while token := _TOKEN.match(movetext, column):
            column = token.end()
            kind = token.lastgroup or ""
            text = token[kind]
            if kind == "word":
                self._word(text)
            elif kind == "number":
                self._number(int(text))
            elif kind in ("comment", "remark"):
                self._comment(" ".join(text.split()))
            elif kind == "nag":
                self._glyph(int(text))
            elif kind == "open":
                self._open_variation()
            elif kind == "close":
                self._close_variation()
            elif kind == "result" and len(self.lines) == 1:
                self.result = _plain_result(text)
        if len(self.lines) > 1:
            raise InputError("a variation is never closed with )")

    def _word(self, text: str) -> None:
        if text == "{":
            raise InputError("a comment is never closed with }")
        sign = text if text.isascii() else re.sub(DASH, "-", text)
        if sign in _GLYPHS or sign[0] in "!?":
            self._glyph(_GLYPHS.get(sign) or _GLYPHS[sign[:2]])
        elif sign[-1] in "+-=" and (joined := _SIGN_AFTER_MOVE.fullmatch(sign)):
            self._move(joined[1])
            self._glyph(_GLYPHS[joined[2]])
        else:
            self._move(text)

    def _move(self, text: str) -> None:
        if self.result:
            raise InputError(f"{quoted(text)} follows the result {self.result}")
        self.plies += 1
        if self.plies > MAX_PLIES:
            raise InputError(f"the game has more than {MAX_PLIES:,} plies")
        line = self.lines[-1]
        move = read_move(line.board, text)
        line.node = line.node.add_variation(move)
        line.board.push(move)
        if line.introduction:
            line.node.starting_comments, line.introduction = line.introduction, []
        line.has_moves = True

    def _number(self, number: int) -> None:
        """Numbers may start anywhere, but a jump hints at lost moves, and a step back at two games joined."""
        if len(self.lines) > 1:
            return
        board = self.lines[0].board
        if number < self.number or (number == 1 and len(board.move_stack) > 1):
            raise InputError(f"the move number {number} follows {self.number}")
        if self.numbered_from_one and number > 1 and not self.lines[0].has_moves:
            raise InputError(f"the moves begin at number {number}, but no FEN tag gives the position")
        offset = number - board.fullmove_number
        if self.number and offset != self.offset:
            due = board.fullmove_number + self.offset
            self.remarks.append(f"move {due} is numbered {number}, so moves may be missing or doubled")
        self.number, self.offset = number, offset

    def _comment(self, text: str) -> None:
        line = self.lines[-1]
        if text:
            at_start = len(self.lines) > 1 and not line.has_moves
            (line.introduction if at_start else line.node.comments).append(text)

    def _glyph(self, nag: int) -> None:
        if self.lines[-1].has_moves:
            self.lines[-1].node.nags.add(nag)

    def _open_variation(self) -> None:
        line = self.lines[-1]
        if not line.has_moves or line.node.parent is None:
            raise InputError("a variation opens before any move that it could replace")
        if len(self.lines) > MAX_VARIATION_DEPTH:
            raise InputError(f"variations are nested more than {MAX_VARIATION_DEPTH} deep")
        board = line.board.copy(stack=1)
        board.pop()
        self.lines.append(_Line(line.node.parent, board))

    def _close_variation(self) -> None:
        if len(self.lines) == 1:
            raise InputError("a ) closes no variation")
        for comment in self.lines.pop().introduction:
            self._comment(comment)

"""Positions in FEN, as people type and paste them."""

import re
import warnings

import chess

from agentchess.chess.formats.addresses import ADDRESS, position_at
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import quoted

MAX_FEN_LENGTH = 10_000
MAX_COUNTER = 9_999

# Word processors turn hyphens into dashes and leave invisible characters behind.
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u200b\u200e\u200f\u2060\ufeff", " ")
)
QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e"
_LABEL = re.compile(r"^\[?(?:position\s+)?fen\b[\s:=]*", re.IGNORECASE)
_OPERATION = re.compile(r"[A-Za-z]\w* .*;|(?:bm|am|id) ")
_PLAYABLE = (
    chess.STATUS_INVALID_CASTLING_RIGHTS | chess.STATUS_IMPOSSIBLE_CHECK | chess.STATUS_TOO_MUCH_MATERIAL
)

# Loose on purpose: a damaged position must be refused, not passed over as a title.
_IN_TEXT = re.compile(
    rf"""{ADDRESS.pattern}
    |(?<![^\W_])(?<!/)(?=[0-9/]{{0,99}}[A-Za-z])
    (?:(?:[^\W_]{{1,12}}+[ ]?/[ ]?){{7,9}}|(?:[pnbrqkPNBRQK0-9]{{0,12}}+/){{4,9}})[^\W_]{{0,12}}/?
    (?:[\s_]+[^\W\d_](?![^\W_])(?:[\s_]+(?:-|[A-Za-z]+[1-8]?)(?![^\W_])){{0,2}}
    (?:[\s_]+(?:-?\d+|-)(?![^\W_]|\.+\s*\w|[-/])){{0,2}})?""",
    re.VERBOSE,
)


def find_fen(line: str, start: int = 0) -> re.Match[str] | None:
    """Where a line of other text has a FEN, or an address with one."""
    if (
        line.count("/", start, start + MAX_FEN_LENGTH) < 4
        and "fen=" not in line[start : start + MAX_FEN_LENGTH]
    ):
        return None
    # Any other address is blanked, for its path may look like ranks.
    line = ADDRESS.sub(_blank_unless_position, line[: start + MAX_FEN_LENGTH].translate(TYPOGRAPHY))
    return _IN_TEXT.search(line, start)


def _blank_unless_position(address: re.Match[str]) -> str:
    has_position = re.search(r"/(?:analysis|editor)(?:/\w+){7}|[?&]fen=", address[0])
    return address[0] if has_position else " " * len(address[0])


def read_fen(text: str, *, chess960: bool = False) -> chess.Board:
    """The position that a FEN describes. Repairs are reported as warnings, and the impossible is refused."""
    board, repairs = repair_fen(text, chess960=chess960)
    for repair in repairs:
        warnings.warn(repair, InputWarning, stacklevel=2)
    return board


def repair_fen(
    text: str, *, chess960: bool = False, any_pieces: bool = False
) -> tuple[chess.Board, list[str]]:
    """As `read_fen`, but returns the warnings, for callers that add where the FEN stood.

    With `any_pieces` the position may be impossible, as one that is still being set up is.
    """
    if len(text) > MAX_FEN_LENGTH:
        raise InputError(f"the FEN is longer than {MAX_FEN_LENGTH:,} characters")
    text = text.translate(TYPOGRAPHY).strip().strip(QUOTES).strip()
    text = _LABEL.sub("", text).strip(QUOTES + "<>], \t")
    if ADDRESS.match(text):
        text, says_chess960 = position_at(text)
        chess960 |= says_chess960
    placement, turn, castling, en_passant, *counters = _fields(text)
    board = chess.Board(None, chess960=chess960)
    _place_pieces(board, placement)
    if turn.lower() not in ("w", "b"):
        raise InputError(f"the FEN's side to move must be w or b, not {quoted(turn)}")
    board.turn = turn.lower() == "w"
    _set_counters(board, counters)
    if not any_pieces:
        check_position(board)

    repairs = [_set_castling(board, castling), _set_en_passant(board, en_passant)]
    if board.is_check() and board.status() & chess.STATUS_IMPOSSIBLE_CHECK:
        repairs.append("no legal move could have given this check, but the position can be played")
    return board, [repair for repair in repairs if repair]


def check_position(board: chess.Board) -> None:
    """Refuses a position that cannot be played, naming the cause."""
    if board.uci_variant != "chess":
        raise InputError(f"{board.aliases[0]} is not supported: only standard chess and Chess960 are")
    if board.status() & ~_PLAYABLE:
        raise InputError(f"impossible position: {_impossibility(board)}")


def _impossibility(board: chess.Board) -> str:
    if not board.occupied:
        return "the board is empty"
    for color in chess.COLORS:
        kings = len(board.pieces(chess.KING, color))
        if kings != 1:
            return f"{_side(color)} has {f'{kings} kings' if kings else 'no king'}"
    if stranded := board.pawns & chess.BB_BACKRANKS:
        return f"a pawn stands on the back rank, on {chess.square_name(chess.lsb(stranded))}"
    if board.was_into_check():
        return f"{_side(not board.turn)} is in check, but it is {_side(board.turn)}'s move"
    return "no pawn has just passed the en passant square"


def _side(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].capitalize()


def _fields(text: str) -> list[str]:
    """At least the four fields that describe a position, freed of what pasting brings along."""
    if text.lower() == "startpos":
        text = chess.STARTING_FEN
    # Web addresses join the fields with underscores.
    fields = re.sub(r"\s*/\s*", "/", text.replace("_", " ")).split()
    if _OPERATION.match(" ".join(fields[4:])):
        return fields[:4]
    fields = " ".join(fields).partition(";")[0].split()
    if not fields:
        raise InputError("the FEN is empty")
    if "/" not in fields[0]:
        raise InputError(f"{quoted(text)} is not a FEN, which begins with eight ranks divided by /")
    if len(fields) == 1:
        raise InputError("the FEN does not say whose move it is: add w or b, and put the whole FEN in quotes")
    if len(fields) < 4:
        missing = "castling rights and en passant square" if len(fields) == 2 else "en passant square"
        raise InputError(f"the FEN lacks the {missing}: write - for none")
    if len(fields) > 6:
        raise InputError(f"the FEN has text after its six fields: {quoted(' '.join(fields[6:]))}")
    return fields


def _place_pieces(board: chess.Board, placement: str) -> None:
    if stranger := re.search(r"[^pnbrqkPNBRQK1-8/]", placement):
        raise InputError(f"the FEN has {quoted(stranger[0])} among its pieces, which are KQRBNP and kqrbnp")
    ranks = placement.removesuffix("/").split("/")
    if len(ranks) != 8:
        raise InputError(f"the FEN has {len(ranks)} ranks, not 8")
    for rank, row in zip(range(7, -1, -1), ranks, strict=True):
        squares = "".join("." * int(symbol) if symbol.isdigit() else symbol for symbol in row)
        if len(squares) != 8:
            raise InputError(f"rank {rank + 1} of the FEN, {quoted(row)}, has {len(squares)} squares, not 8")
        for file, symbol in enumerate(squares):
            if symbol != ".":
                board.set_piece_at(chess.SQUARES[8 * rank + file], chess.Piece.from_symbol(symbol))


def _set_counters(board: chess.Board, counters: list[str]) -> None:
    values = [0, 1]
    for index, text in enumerate(counters):
        if re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= MAX_COUNTER:
            values[index] = int(text)
        elif text != "-":
            name = ("half-move clock", "move number")[index]
            raise InputError(f"the FEN's {name} must be a number from 0 to {MAX_COUNTER}, not {quoted(text)}")
    board.halfmove_clock = values[0]
    board.fullmove_number = max(values[1], 1)


def _set_castling(board: chess.Board, field: str) -> str | None:
    if field == "-":
        return None
    if not re.fullmatch(r"[KQkqA-Ha-h]{1,4}", field):
        raise InputError(f"the FEN's castling rights must be like KQkq, HAha or -, not {quoted(field)}")

    as_chess960 = _castling_rooks(board, field, chess960=True)
    as_standard = _castling_rooks(board, field, chess960=False)
    possible_in_chess960 = all(as_chess960.values())
    if as_chess960 != as_standard and not board.chess960:
        # K and Q beside a king or rook that has moved are far more often stale rights than Chess960,
        # unless both armies show the same unusual start, or one of them a start that is plainly its own.
        names_files = bool(set(field) - set("KQkq"))
        both_sides = not (field.isupper() or field.islower())
        board.chess960 = names_files or (
            possible_in_chess960
            and (
                (both_sides and _mirrored(board, as_chess960))
                or any(_is_shuffled(board, color, sum(set(as_chess960.values()))) for color in chess.COLORS)
            )
        )

    rooks = as_chess960 if board.chess960 else as_standard
    board.castling_rights = sum(set(rooks.values()))
    board.castling_rights = board.clean_castling_rights()
    dropped = "".join(flag for flag, rook in rooks.items() if not rook & board.castling_rights)
    if not dropped:
        return None
    hint = ""
    if possible_in_chess960 and not board.chess960:
        files = {flag: chess.FILE_NAMES[chess.square_file(chess.lsb(r))] for flag, r in as_chess960.items()}
        letters = "".join(file.upper() if flag.isupper() else file for flag, file in files.items())
        hint = f" (for Chess960, write {letters})"
    return f"dropped the castling rights {dropped}: the king or the rook is not on its square{hint}"


def _castling_rooks(board: chess.Board, field: str, *, chess960: bool) -> dict[str, chess.Bitboard]:
    """For each castling flag, the rook that it stands for, or no square if the right is impossible."""
    trial = board.copy(stack=False)
    trial.chess960 = chess960
    rooks = {}
    for flag in field:
        trial.set_castling_fen(flag)
        rooks[flag] = trial.clean_castling_rights()
    return rooks


def _mirrored(board: chess.Board, rooks: dict[str, chess.Bitboard]) -> bool:
    """Whether these rights fit one Chess960 start, in which Black's pieces face White's."""
    kings, sides = set(), set()
    for flag, rook in rooks.items():
        king = chess.square_file(chess.lsb(board.pieces_mask(chess.KING, flag.isupper())))
        file = chess.square_file(chess.lsb(rook))
        kings.add(king)
        sides.add((file > king, file))
    return len(kings) == 1 and not kings & {0, 7} and len(sides) == len(dict(sides))


def _is_shuffled(board: chess.Board, color: chess.Color, castling_rooks: chess.Bitboard) -> bool:
    """Whether a side's back rank is more than a king or a rook that has stepped aside can explain."""
    home = chess.BB_RANK_1 if color == chess.WHITE else chess.BB_RANK_8
    rooks = castling_rooks & home
    king_moved = not board.kings & board.occupied_co[color] & chess.BB_FILE_E
    rook_moved = bool(rooks & ~chess.BB_CORNERS)
    if board.occupied_co[color] & home == home:
        return bool(rooks) and (king_moved or rook_moved)
    return rooks.bit_count() == 2 and king_moved and rook_moved


def _set_en_passant(board: chess.Board, field: str) -> str | None:
    if field == "-":
        return None
    if field.lower() not in chess.SQUARE_NAMES:
        raise InputError(f"the FEN's en passant square must be like e3 or -, not {quoted(field)}")
    board.ep_square = chess.parse_square(field.lower())
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
        return f"dropped the en passant square {field}: no pawn has just passed it"
    return None

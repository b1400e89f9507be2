import bz2
import gzip
import io
import itertools
import json
import lzma
import os
import threading
import warnings

import chess
import chess.pgn
import pytest
import xopen
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError, InputWarning
from agentchess.chess.formats.pgn import check_pgn, game_text, list_games, parse_games, read_game, read_games
from agentchess.core.support.text import read_text

pytestmark = pytest.mark.filterwarnings("error::agentchess.InputWarning")

TAGS = '[Event "Test"]\n\n'
PAWN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
TWO_GAMES = """\
[Event "Café"]
[White "Müller, Jürgen"]
[Result "1-0"]

1. e4 e5 2. Bc4 { Très bien } Nc6 3. Qh5 Nf6 $4 ( 3... g6 ) 4. Qxf7# 1-0

[Event "Second"]
[White "B"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""


def movetext(game):
    return " ".join(game_text(game).split("\n\n")[1].split())


def zstandard(data):
    packed = io.BytesIO()
    with xopen.xopen(packed, "wb", threads=0, format="zst") as stream:
        stream.write(data)
    return packed.getvalue()


SAVED = {
    "gzip": gzip.compress(TWO_GAMES.encode("latin-1")),
    "bzip2": bz2.compress(TWO_GAMES.encode("utf-16"), 1),
    "xz": lzma.compress(TWO_GAMES.encode()),
    "zstandard": zstandard(TWO_GAMES.encode()),
    "zstandard in parallel": b"\x50\x2a\x4d\x18\4\0\0\0size" + zstandard(TWO_GAMES.encode()),
    "latin-1 and utf-8": TWO_GAMES[:20].encode() + TWO_GAMES[20:].encode("latin-1"),
    "utf-8": TWO_GAMES.encode(),
    **{name: TWO_GAMES.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1")},
    "crlf": TWO_GAMES.replace("\n", "\r\n").encode(),
    "cr": TWO_GAMES.replace("\n", "\r").encode(),
    "title": f"My games, 2024\n==========\n\n{TWO_GAMES}".encode(),
    "title like a move": f"1. e4 for beginners\n\n{TWO_GAMES}".encode(),
    "two blank lines after the tags": TWO_GAMES.replace("]\n\n", "]\n\n\n").encode(),
    "no blank lines": TWO_GAMES.replace("\n\n", "\n").encode(),
    "double spaced": TWO_GAMES.replace("\n", "\n\n").encode(),
    "blank line before the result": TWO_GAMES.replace("# ", "#\n\n").encode(),
    "one line": TWO_GAMES.replace("\n", " ").encode(),
    "joined files": TWO_GAMES.replace("[Event", "\ufeff[Event").encode(),
    "curly quotes": TWO_GAMES.replace(' "', " \u201c").replace('"]', "\u201d]").encode(),
    "dos": TWO_GAMES.encode() + b"\x1a",
}


@pytest.mark.parametrize("form", SAVED)
def test_however_a_file_was_saved_it_gives_the_same_games(form, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(SAVED[form])
    first, second = read_games(path)
    assert (first.headers["Event"], first.headers["White"]) == ("Café", "Müller, Jürgen")
    assert movetext(first) == "1. e4 e5 2. Bc4 { Très bien } 2... Nc6 3. Qh5 Nf6 $4 ( 3... g6 ) 4. Qxf7# 1-0"
    assert (second.headers["Event"], movetext(second)) == ("Second", "1. f3 e5 2. g4 Qh4# 0-1")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1.e2-e4 e7e5 2.♘f3 *", "1. e4 e5 2. Nf3 *"),
        ("e4 d5 e5 f5 exf6 e.p. *", "1. e4 d5 2. e5 f5 3. exf6 *"),
        ("1. e4!? e5 +/- 2. Nf3+- ⨀ *", "1. e4 $5 e5 $16 2. Nf3 $18 $22 *"),
        ("1. e4 ; not 1-0\ne5 *", "1. e4 { not 1-0 } 1... e5 *"),
        ("1. e4 0-1 {White left}", "1. e4 { White left } 0-1"),
        ("1. e4 ({Or} 1. d4) Z0 *", "1. e4 ( { Or } 1. d4 ) 1... -- *"),
        ("1. e4 1 \u2013 0", "1. e4 1-0"),
        ("1. e4 0:1", "1. e4 0-1"),
        ("1. e4 ½-½", "1. e4 1/2-1/2"),
        ("1. e4 1/2", "1. e4 1/2-1/2"),
        ("1. Pe4 ♟e5 *", "1. e4 e5 *"),
        ("1. d4 {Line: 1... d5 {+0.25/20} } Nf6 *", "1. d4 { Line: 1... d5 (+0.25/20) } 1... Nf6 *"),
        ("1. d4 {a {b}; 1-0 (c\nd} Nf6 *", "1. d4 { a (b); 1-0 (c d } 1... Nf6 *"),
        ("1. d4 {sad :-{} Nf6 {ok} *", "1. d4 { sad :-( } 1... Nf6 { ok } *"),
        ("1. e4 e5 ; 2. f4 is sharp\n2. Nf3 *", "1. e4 e5 { 2. f4 is sharp } 2. Nf3 *"),
        ("1. e4 e5 ; 2. f4\n2. Nf3 *", "1. e4 e5 { 2. f4 } 2. Nf3 *"),
    ],
)
def test_moves_as_people_write_them(written, meant):
    (game,) = parse_games(TAGS + written)
    assert movetext(game) == meant


@pytest.mark.parametrize(
    ("written", "uci"),
    [("0-0", "e1g1"), ("o-o", "e1g1"), ("a8N", "a7a8n"), ("a8(N)", "a7a8n"), ("a8/N", "a7a8n")],
)
def test_castling_and_promotion_spellings(written, uci):
    (game,) = parse_games(f'[FEN "4k3/P7/8/8/8/8/8/4K2R w K - 0 1"]\n1. {written} *')
    assert game.next().move.uci() == uci


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{TAGS}1. e4 *\n{TAGS}1. e4 e5 2. Ke3 *", "game 2, White's move 2: 'Ke3' is an illegal move"),
        (f"{TAGS}1. e4 e5 2. Pf3 Pc6 *", "'Pf3' may be Dutch for a knight's move"),
        (f"{TAGS}1. e4 e5 2. \u041af3 *", "pieces need their English letters"),
        (f"{TAGS}1. e4 e5 2. \ue028f3 *", "pieces need their English letters"),
        (f"{TAGS}1. e4 e5 2. N f3 *", "'N' stands apart"),
        ('[FEN "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"]\n1. a8=D *', "pieces need their English letters"),
        (f"{TAGS}1. e4 {{good e5 2. Nf3 {{ok}} Nc6 3. Bb5 a6 4. O-O *", "'good e5 2. Nf3' may lack its }"),
        (f"{TAGS}1. e4 (1. d4 d4 *", "never closed with \\)"),
        ("4k3/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4 *", "7 ranks"),
        ("4k3/8/8/8/8/8/4P3/4K3\n1. e4 *", "whose move"),
        ("https://lichess.org/KZxFqV3d", "lichess.org/game/export/KZxFqV3d"),
        (f"{TAGS}1. e4 e5 2. Sf3 *", "'Sf3' is not a move: pieces need their English letters"),
        (f"{TAGS}1. Nf3 a6 2. d3 a5 3. Nd2 *", "'Nd2' is ambiguous"),
        ('[FEN "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"]\n1. a8 *', "name the piece"),
        (f"{TAGS}1. e4 {{cut\n{TAGS}1. d4 {{x}} d5 *", "game 1, .* never closed with }"),
        (f"{TAGS}1. e4 (1. d4 *", "never closed with \\)"),
        (f"{TAGS}1. e4 e5 1-0 2. Nf3", "follows the result"),
        (f"{TAGS}1. e4 e5\n\n1. d4 d5", "the move number 1 follows 1"),
        ("12. e4 e5", "no FEN tag"),
        ('[Variant "Atomic"]\n1. e4 *', "game 1: the variant 'Atomic' is not supported"),
        ('[SetUp "1"]\n1. e4 *', "no FEN tag"),
        ("[Variant Atomic]\n1. e4 *", "cannot read the tag"),
        ("Dear diary", "holds no games"),
    ],
)
def test_a_faulty_game_is_refused_by_game_and_move(text, complaint):
    with pytest.raises(InputError, match=complaint):
        list(parse_games(text))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('[Result "1-0"]\n1. e4 e5', "may be cut short"),
        ('[Result "1-0"]\n1. e4 e5 0-1', "the Result tag says 1-0"),
        (f"{TAGS}1. e4 e5 5. Nf3 *", "move 2 is numbered 5"),
        (f"{TAGS}1. e4 {{good e5 Nf3 {{ok}} Nc6 *", "may lack its }"),
        (f"{TAGS}1. e4 e5; 2. Nf3 and so on", "'2. Nf3 and so on' follows a semicolon"),
        ("e4; e5; Nf3; Nc7", "'e5; Nf3; Nc7' follows a semicolon"),
        ("1. e4 e5; then 2. Nf3 Nc6", "'then 2. Nf3 Nc6' follows a semicolon"),
        (f"{TAGS}1. e4 *\n{PAWN}", "line 4: skipped '4k3"),
        (f"Diagram: {PAWN}\n{TAGS}1. d4 *", "do not fit the FEN above them"),
    ],
)
def test_a_doubtful_game_is_read_with_a_warning(text, warning):
    with pytest.warns(InputWarning, match=warning):
        assert len(list(parse_games(text))) == 1


@pytest.mark.parametrize(
    ("written", "meant", "warning"),
    [
        ("1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *", "semicolons"),
        ("1. e4 e5 ; Nf3\n*", "1. e4 e5 { Nf3 } *", "only a comment"),
        ("1. e4; e5\n2. Nf3 *", "1. e4 e5 2. Nf3 *", "semicolons"),
        ("1 e4 e5; 2 Nf3 Nc6", "1. e4 e5 2. Nf3 Nc6 *", "semicolons"),
        ("1. e4 e5; {open} 2. Nf3", "1. e4 e5 { open } 2. Nf3 *", "semicolons"),
        ("1. e4; e5;\n2. Nf3;Nc6; 1-0", "1. e4 e5 2. Nf3 Nc6 1-0", "semicolons"),
        ("1. d4 d5 (1... Kf8) 2. c4 *", "1. d4 d5 { (1... Kf8) } 2. c4 *", "'Kf8' is an illegal move"),
        (
            "1. d4 (1. e4 e5 (1... e4 {a)} (1... c5)) 2. f4) *",
            "1. d4 ( 1. e4 e5 { (1... e4 (a)) (1... c5)) } 2. f4 ) *",
            "e4",
        ),
        (
            "1. d4 (1. e4 (1. c4) Sf6) (1. f4) (so so) *",
            "1. d4 { (1. e4 (1. c4) Sf6) } { (so so) } ( 1. f4 ) *",
            "1 other",
        ),
    ],
)
def test_a_repaired_game_keeps_all_its_moves_and_words(written, meant, warning):
    with pytest.warns(InputWarning, match=warning):
        (game,) = parse_games(TAGS + written)
    assert movetext(game) == meant


@pytest.mark.parametrize(
    "preamble",
    [
        f"{PAWN}\n",
        f"{PAWN} ",
        f"{PAWN[:-4]} ",
        f"A study\n\nFEN: {PAWN}\nWhite wins\n\n",
        f'"{PAWN}"\n{TAGS}',
        f"{TAGS}Position: {PAWN}\n",
        f"; {PAWN}\n{TAGS}",
        f"{TAGS}{{{PAWN}}} ",
        f"https://lichess.org/analysis/{PAWN.replace(' ', '_')}\n",
    ],
)
def test_a_fen_above_the_moves_is_where_they_start(preamble):
    *games, last = parse_games(f"{preamble}1. e4 *\n\n" * 2 + f"{TAGS}1. e4 *")
    assert [game.board().fen() for game in games] == [PAWN, PAWN]
    assert last.board() == chess.Board()


BEFORE_CASTLING = "1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6"
FORFEITS = {
    "1-0": "+:- +-- +- +/- 1F-0F +\u2212\u2212",
    "0-1": "-:+ --+ -+ -/+ 0F-1F",
    "*": "0-0 0:0 -:- --- 0F-0F",
}


@pytest.mark.parametrize("moves", ["", BEFORE_CASTLING])
@pytest.mark.parametrize(
    ("written", "meant"), [(each, meant) for meant, forms in FORFEITS.items() for each in forms.split()]
)
def test_a_forfeit_is_a_result_and_no_move(moves, written, meant):
    games = list(parse_games(f'Round 1\n\n[Result "{written}"]\n\n{moves} {written}\n\n' * 2))
    assert [(game.end().ply(), game.headers["Result"]) for game in games] == [(8 if moves else 0, meant)] * 2
    assert "forfeit" in games[0].headers["Termination"]


@pytest.mark.parametrize("end", ["0-0 0-0", "5. 0-0 0-0 {both left}", "5. 0-0", "0-0 *"])
def test_castling_with_zeros_stays_castling_before_a_double_forfeit(end):
    (game,) = parse_games(f'[Result "0-0"]\n{BEFORE_CASTLING} {end}')
    assert (game.end().ply(), game.end().san()) == (9, "O-O")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Šťastný", "cp1250"),
        ("Soćko, Bartłomiej", "cp1250"),
        ("Пётр Свидлер", "cp1251"),
        ("Sørensen", "cp1252"),
    ],
)
def test_a_name_in_a_code_page(name, encoding, tmp_path):
    (tmp_path / "games.pgn").write_bytes(f'[White "{name}"]\n1. e4 *'.encode(encoding))
    assert read_game(tmp_path / "games.pgn").headers["White"] == name


def test_a_code_page_that_first_shows_late_in_a_file(tmp_path):
    names = ["Peña", *["Müller, Françoise à Besançon"] * 1000]
    text = "% filler\n" * 30_000 + "".join(f'[White "{name}"]\n1. e4 *\n' for name in names)
    (tmp_path / "games.pgn").write_bytes(text.encode("cp1252"))
    assert [game.tags["White"] for game in list_games(tmp_path / "games.pgn")] == names


@pytest.mark.parametrize(
    "text",
    [
        f'import agentchess\nGAME = """\n{TWO_GAMES}"""\n',
        f"{PAWN}\n{PAWN}\n",
        json.dumps({"pgn": TWO_GAMES}) + "\n",
        "Dear diary,\ntoday I played\n1. e4 e5 *\nand lost.\n",
        "1. e4 is a good move\n",
        '[remote "origin"]\nurl = x\n',
        "\0\1\2" * 20,
    ],
)
def test_a_file_of_another_kind_is_not_taken_for_games(text, tmp_path):
    (tmp_path / "file").write_text(text, "utf-8")
    with pytest.raises(InputError):
        check_pgn(tmp_path / "file")


@pytest.mark.parametrize("form", SAVED)
def test_any_real_file_is_taken_for_games(form, tmp_path):
    for data in SAVED[form], b"1. e4 e5\n1. d4", b'[Variant "Atomic"]\n1. e5', b"\r\n":
        (tmp_path / "file").write_bytes(data)
        assert check_pgn(tmp_path / "file") is None


def test_a_faulty_game_does_not_hide_the_others(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(f"{TAGS}1. e5 {{\n\n{TWO_GAMES}", "utf-8")
    assert [summary.tags["Event"] for summary in list_games(path)] == ["Test", "Café", "Second"]
    assert read_game(path, 3).end().board().is_checkmate()
    with pytest.raises(InputError, match=r"no game 4: .* has 3 games"):
        read_game(path, 4)


REFUSED = {
    "nested more than 100 deep": TAGS + "1. e4 " + "(1. d4 " * 50_000,
    "line 3: longer than 1,000,000": TAGS + "x" * 1_000_001,
    "game 1: longer than 2,000,000": TAGS + "{" + ("x" * 999 + "\n") * 2100,
    "more than 20,000 plies": TAGS + "Nf3 Nf6 Ng1 Ng8\n" * 5001,
    "holds no games": "1" + " " * 900_000 + "x",
    "is compressed, but cut short": gzip.compress(TWO_GAMES.encode())[:-20].decode("latin-1"),
    "is compressed, but damaged": "BZh9" + "x" * 50,
    "line 1: longer than 1,000,000": gzip.compress(b"x" * 20_000_000).decode("latin-1"),
    "is not a text file": "\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + "x" * 50,
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_limits_and_other_kinds_of_file(complaint, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(REFUSED[complaint].encode("latin-1"))
    with pytest.raises(InputError, match=complaint):
        read_game(path)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.pgn: no such file"):
        read_game(tmp_path / "absent.pgn")
    with pytest.raises(InputError, match="is a folder"):
        read_game(tmp_path)
    with pytest.raises(InputError, match=r"nothing is fetched: .*lichess\.org/game/export/KZxFqV3d"):
        read_game("https://lichess.org/KZxFqV3d")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_game_arrives_before_its_file_ends(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    arrived, in_time = threading.Event(), []

    def write():
        with (tmp_path / "pipe").open("w", encoding="utf-8") as pipe:
            print(TWO_GAMES, file=pipe, flush=True)
            in_time.append(arrived.wait(20))

    writer = threading.Thread(target=write)
    writer.start()
    assert next(read_games(tmp_path / "pipe")).headers["Event"] == "Café"
    arrived.set()
    writer.join()
    assert in_time == [True]


@given(
    st.lists(st.tuples(st.integers(0, len(TWO_GAMES)), st.integers(0, 9), st.text('[]{}()"$;%.*\n1e-!\\')))
)
def test_damage_gives_legal_games_or_one_line(wounds):
    text = TWO_GAMES
    for place, cut, junk in wounds:
        text = text[:place] + junk + text[place + cut :]
    try:
        # A mark would not do: the module's is applied after it.
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            games = list(parse_games(text))
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert all(game.end().board().is_valid() for game in games)


def tree(game):
    nodes, pending = [], list(game.variations)
    while pending:
        node = pending.pop()
        words = " ".join(node.starting_comments + node.comments).split()
        nodes.append((node.move, node.nags, words, len(node.variations)))
        pending += node.variations
    return nodes


PUBLIC_GAMES = {
    "Carlsen": 2100,
    "anastasian-lewis": 1,
    "chessbase-bom": 1,
    "chessbase-empty-line": 1,
    "chessbase-latin1-annotated": 12,
    "cutechess-fischerrandom": 4,
    "fen-starts": 5,
    "kasparov-deep-blue-1997": 6,
    "lichess-clocks-evals": 1,
    "lichess-study": 5,
    "null-move-z0": 1,
    "uci-moves": 1,
    "utf8-bom": 2,
}


@pytest.mark.parametrize("name", PUBLIC_GAMES)
def test_public_files_agree_with_python_chess(name, public_data):
    path = public_data / "pgn" / f"{name}.pgn"
    assert sum(1 for _ in list_games(path)) == PUBLIC_GAMES[name]
    text = io.StringIO(read_text(path))
    for game in itertools.islice(read_games(path), 50):
        peer = chess.pgn.read_game(text)
        assert (game.board(), tree(game)) == (peer.board(), tree(peer))


@pytest.mark.parametrize(
    ("name", "variant"), [("antichess-programfox", "Antichess"), ("fics-crazyhouse", "crazyhouse")]
)
def test_public_variants_are_refused_by_name(name, variant, public_data):
    with pytest.raises(InputError, match=f"game 1: the variant '{variant}'"):
        read_game(public_data / "pgn" / f"{name}.pgn")


@pytest.mark.parametrize("draw", ["0.5-0.5", "0,5 : 0,5"])
def test_a_draw_may_be_written_in_decimals(draw):
    games = parse_games(f'[Result "{draw}"]\n1. e4 {draw}\n1. d4 {draw}')
    assert [movetext(game) for game in games] == ["1. e4 1/2-1/2", "1. d4 1/2-1/2"]

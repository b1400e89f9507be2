import gzip
import json
import os
import shutil
from pathlib import Path

import chess
import pytest

from agentchess.chess.formats.pgn import game_text, read_games
from agentchess.cli import main
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.library import index as indexes
from agentchess.library import indexer as indexers
from agentchess.library.explorer import Choice, Explorer, Tally
from agentchess.library.index import Index, indexed_files
from agentchess.library.indexer import Cancelled, Indexer

GAMES = """[White "Müller, Anna"] [Black "Second"] [Result "1-0"] [WhiteElo "2000"] [Date "2024.3.1"]
1. d4 {a (comment} Nf6 (1... d5 2. c4 (2. Nf3)) 2. c4 $1 e6 3. Nc3!? Bb4 1-0

[White "Second"] [Black "Müller, Anna"] [Result "1/2-1/2"] [WhiteElo "2400"]
1. c4 e6 2. d4 Nf6 3. Nf3 b6 1/2-1/2

[White "Third"] [Black "Second"]
1. ♘f3 ♞f6 2. ♘g1 ♞g8 3. e4 0–1

[White "Third"] [Black "Fourth"] [FEN "rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3"]
3. Nc3 *
"""
BAD = '\n[White "Fifth"]\n1. e4 e5 2. Ke3 1-0\n'


@pytest.fixture
def index(tmp_path):
    (tmp_path / "club.pgn").write_text(GAMES, encoding="utf-8")
    return Index(tmp_path / "data", tmp_path / "club.pgn")


def find(index, sans="", **choice):
    index.update()
    board = chess.Board()
    for san in sans.split():
        board.push_san(san)
    return Explorer(index, Choice(**choice)).find(board, 10)


def moves(found):
    return {each.san: tuple(each.tally) for each in found.continuations}


@pytest.mark.parametrize(
    "saved", [GAMES.encode(), GAMES.replace("\n", "\r\n").encode("utf-16"), gzip.compress(GAMES.encode())]
)
def test_games_are_found_by_any_order_of_moves(index, saved):
    index.file.write_bytes(saved)
    found = find(index, "d4 e6 c4 Nf6")
    assert moves(found) == {"Nc3": (1, 0, 0, 1), "Nf3": (0, 0, 1, 0)}
    assert [(game.number, game.ply) for game in found.games] == [(2, 4), (1, 4), (4, 0)]
    assert (found.games[1].players, found.games[1].date) == ("Müller, Anna (2000) – Second", "2024-03-01")
    assert game_text(index.game(found.games[1].path, 1)) == game_text(next(read_games(index.file)))


def test_a_game_counts_once_in_a_position_and_also_where_it_ends(index):
    assert moves(find(index)) == {"d4": (1, 0, 0, 0), "c4": (0, 0, 1, 0), "Nf3": (0, 1, 0, 0)}
    assert (find(index, "e4").tally, moves(find(index, "e4"))) == (Tally(0, 1, 0, 0), {})


def test_one_players_games(index):
    assert set(moves(find(index, player="anna muller"))) == {"d4", "c4"}
    assert set(moves(find(index, player="mul", color=chess.BLACK))) == {"c4"}
    for nobody in "nobody", "???":
        with pytest.raises(InputError, match="no game in the file has a player"):
            find(index, player=nobody)


def test_two_people_are_never_taken_for_one(index):
    players = {"ann": "e4", "anna_k": "d4", "Carlsen,M": "c4", "Carlsen, Magnus": "b3", "Carlsson, P": "g3"}
    index.file.write_text("".join(f'[White "{name}"]\n1. {san} 1-0\n\n' for name, san in players.items()))
    assert set(moves(find(index, player="Ann"))) == {"e4"}
    assert set(moves(find(index, player="Magnus Carlsen"))) == {"c4", "b3"}
    with pytest.raises(InputError, match="give more of the name"):
        find(index, player="carl")


def test_a_game_that_a_file_has_twice_counts_once(index):
    named = '[White "A"] [Black "B"] [Round "{}"]\n1. e4 {} e5 1-0\n\n'
    games = named.format(1, ""), named.format(1, "{ Annotated }"), named.format(2, ""), "1. d4 1-0\n\n" * 2
    index.file.write_text("".join(games))
    assert moves(find(index)) == {"e4": (2, 0, 0, 0), "d4": (2, 0, 0, 0)}


def test_a_changed_file_is_read_again_and_a_bad_game_is_named(index):
    index.update()
    assert (index.unread_bytes(), index.trouble()) == (0, "")
    index.file.write_text(GAMES * 2 + BAD, encoding="utf-8")
    assert index.unread_bytes() == index.file.stat().st_size
    assert find(index).tally.games == 3
    assert index.trouble() == "Left out: club.pgn, game 9, White's move 2: 'Ke3' is an illegal move"


def test_an_update_that_is_stopped_changes_nothing(index, monkeypatch):
    def stop(advance):
        raise KeyboardInterrupt

    index.update()
    index.file.write_text(GAMES + GAMES.replace("Second", "Other"), encoding="utf-8")
    monkeypatch.setattr(indexes, "REPORT_EVERY", 6)
    with pytest.raises(KeyboardInterrupt):
        index.update(stop)
    assert len(Explorer(index, Choice())) == 4


def test_limits_of_games_and_of_kept_indexes(index, tmp_path, monkeypatch):
    monkeypatch.setattr(indexes, "MOST_GAMES", 2)
    monkeypatch.setattr(indexes, "FILES_KEPT", 1)
    assert find(index).tally.games == 2
    assert "after its first 2 games" in index.trouble()
    other = Index(index.folder, Path(shutil.copy(index.file, tmp_path / "other.pgn")))
    os.utime(index.database.path, (0, 0))
    other.update()
    assert indexed_files(index.folder) == [other.file]


def test_version_1_opens_and_a_damaged_index_is_made_again(index):
    index.update()
    shutil.copy(Path(__file__).with_name("index-1.sqlite"), index.database.path)
    assert Explorer(index, Choice()).find(chess.Board(), 1).games[0].white == "Second"
    index.database.path.write_text("damaged" * 100)
    assert find(index).tally.games == 3


def test_a_process_indexes_reports_and_can_be_cancelled(index, monkeypatch):
    monkeypatch.setattr(indexers, "LITTLE", 0)
    index.file.write_text('[Event "?"]\n1. e4 e5 1-0\n' * 30_000)
    indexer = Indexer(index, lambda: indexer.cancel())
    with pytest.raises(Cancelled):
        indexer.run()
    assert indexer.advance.games >= indexes.REPORT_EVERY
    assert len(Explorer(index, Choice())) == 0
    index.file.write_text("No games here.")
    with pytest.raises(AgentChessError, match="holds no games"):
        Indexer(index).run()


def test_what_is_no_file(tmp_path):
    for path, words in (tmp_path, "not a file"), (tmp_path / "absent.pgn", "no such file"):
        with pytest.raises(InputError, match=words):
            Index(tmp_path, path).update()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["chessbase-latin1-annotated", "cutechess-fischerrandom", "uci-moves"])
def test_real_files_give_what_the_full_reader_does(tmp_path, public_data, name):
    index = Index(tmp_path, public_data / "pgn" / f"{name}.pgn")
    index.update()
    explorer, games = Explorer(index, Choice()), list(read_games(index.file))
    for number, game in enumerate(games, 1):
        node = list(game.mainline())[:30][-1]
        found = explorer.find(node.parent.board(), 20)
        assert node.san() in moves(found)
        assert (number, game.headers["Result"]) in [(each.number, each.result) for each in found.games]
    assert len(explorer) == len(games)


def test_the_commands(index, monkeypatch, capsys):
    def run(*words, status=0):
        with pytest.raises(SystemExit) as end:
            main([*map(str, words)])
        assert end.value.code == status
        return "".join(capsys.readouterr())

    monkeypatch.setenv("AGENTCHESS_DATA", str(index.folder))
    assert "No game reached" in run("explorer")
    lines = run("explorer", "1. d4 Nf6", "2.c4", "e6", "--in", index.file).splitlines()
    assert lines[2].split() == ["Nc3", "2", "100%", "0%", "0%"]
    found = json.loads(run("explorer", "--in", index.file, "--player", "second", "--as", "white", "--json"))
    assert [move["uci"] for move in found["moves"]] == ["c2c4"]
    assert "illegal" in run("explorer", "e5", status=2)
    assert run("openings", "b22").startswith("B22  Sicilian Defence, Alapin Variation: 1. e4 c5 2. c3\n")
    assert "no opening matches" in run("openings", "zzz", status=2)
    assert "none yet" in run("progress")

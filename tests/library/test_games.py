import datetime
import json
from dataclasses import replace

import chess
import chess.pgn
import pytest

from agentchess.chess.formats.pgn import parse_games
from agentchess.library.explorer import Choice, Explorer
from agentchess.library.games import keep_game, matching, ordered, own_games
from agentchess.library.index import Index
from agentchess.library.progress import progress_of
from agentchess.review import annotated, rated_games
from agentchess.review.reading import review_in
from tests.library.saved import EXPORT, FORKED, save_games


@pytest.fixture
def folder(tmp_path):
    return save_games(tmp_path)


def listed(folder):
    Index(folder).update()
    return own_games(folder)


def test_saved_games_are_listed_from_the_players_side(folder):
    rows = [(g.opponent, g.outcome, g.opening.code, g.date, g.accuracy is not None) for g in listed(folder)]
    assert rows == [
        ("Human – Human", "Analysis", "A40", "2025-02-04 09:00", False),
        ("classic", "Unfinished", "A10", "2025-02-03 09:00", False),
        ("lookahead, level 3", "Lost", "B20", "2025-02-02 09:00", False),
        ("classic", "Won", "C20", "2025-01-31 18:05", False),
    ]


def test_only_what_changed_is_read_and_a_bad_file_hides_no_other(folder):
    first, *_ = sorted((folder / "games").iterdir())
    before = {game.path: game.id for game in listed(folder)}
    first.unlink()
    (folder / "games" / "broken.pgn").write_bytes(b"\0\1\2" * 50)
    assert {game.path: game.id for game in listed(folder)}.items() < before.items()
    assert len(listed(folder)) == 3
    assert "broken.pgn" in Index(folder).trouble()


def test_an_export_counts_by_the_players_name(folder):
    (folder / "games" / "lichess.pgn").write_text(EXPORT)
    assert listed(folder)[-1].side is None
    (folder / "settings.json").write_text(json.dumps({"name": "Me", "other_names": "Other; myaccount"}))
    game = listed(folder)[-1]
    assert (game.opponent, game.outcome, game.date) == ("Rival (1650)", "Lost", "2024-12-01 20:15")
    assert game.accuracy < 60


def test_search_and_order(folder):
    games = listed(folder)
    assert [game.outcome for game in matching(games, "black SICIL")] == ["Lost"]
    assert [game.outcome for game in matching(games, "2025.01 classic")] == ["Won"]
    assert [game.outcome for game in ordered(games, "Result", True)][:2] == ["Won", "Lost"]


def test_the_explorer_takes_finished_games_by_colour(folder):
    Index(folder).update()
    for color, tally in (None, (2, 0, 0, 0)), (chess.BLACK, (1, 0, 0, 0)):
        assert Explorer(Index(folder), Choice(color=color)).find(chess.Board(), 5).tally == tally


def test_progress_counts_a_kept_review_once_and_survives_a_damaged_database(folder):
    for _ in range(2):
        keep_game(folder, next(parse_games(FORKED.read_text())), chess.BLACK)
    rated_games.count(folder, "first", datetime.datetime(2025, 1, 31), 1200, 1)
    Index(folder).update()
    progress = progress_of(folder)
    assert (progress.record, len(progress.accuracies)) == ((1, 0, 2), 1)
    assert "fork" in dict(progress.motifs)
    assert progress.rating.value > 1500
    assert json.loads(json.dumps(progress.to_dict()))["motifs"] == dict(progress.motifs)

    (folder / "progress.sqlite").write_text("damaged" * 100)
    progress = progress_of(folder)
    assert (progress.rating, len(progress.accuracies)) == (None, 1)
    assert "is damaged" in progress.trouble


def test_a_copy_lends_its_review_and_is_not_counted_twice(folder):
    game = next(parse_games(EXPORT))
    keep_game(folder, game, chess.BLACK)
    for node in game.mainline():
        node.comments = []
    (folder / "games" / "2024-12-01-201500-000000.pgn").write_text(str(game))
    (folder / "settings.json").write_text(json.dumps({"name": "MyAccount"}))
    [game] = matching(listed(folder), "rival")
    assert game.path.endswith("000000.pgn")
    assert game.accuracy is not None


def test_the_side_that_a_chapter_faces_is_not_the_players(folder):
    chapter = '[White "Morphy"] [Black "Duke"] [Orientation "white"]\n1. e4 e5 1-0\n'
    (folder / "games" / "lesson.pgn").write_text(chapter)
    assert [game.side for game in matching(listed(folder), "morphy")] == [None]
    assert progress_of(folder).record == (1, 0, 1)


def test_a_review_without_a_search_gives_no_accuracy(folder):
    game = next(parse_games(FORKED.read_text()))
    bare = chess.pgn.Game.from_board(game.end().board())
    keep_game(folder, annotated(bare, replace(review_in(game), shallow=True)), chess.BLACK)
    assert [each.accuracy for each in listed(folder)] == [None] * 5

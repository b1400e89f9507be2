import random

import pytest
import xopen

from agentchess import InputError
from agentchess.review.puzzles import imported
from agentchess.review.puzzles.imported import Imported, import_puzzles, imported_names
from agentchess.review.puzzles.trainer import Choice, Trainer
from tests.review.puzzles.samples import FORK, MATES, RANK, TABLE

HEADER, ROW, *_ = TABLE.splitlines()


def take(folder, data, name="lichess.csv", **options):
    path = folder / name
    with xopen.xopen(path, "wb", threads=0) as file:
        file.write(data if isinstance(data, bytes) else data.encode())
    done = import_puzzles(path, folder, **options)
    return done, Imported(folder, done.name)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("lichess.csv.zst", TABLE),
        ("lichess.csv", TABLE.replace("\n", " \r\n").encode("utf-8-sig")),
        ("lichess.csv", TABLE.replace(",", "\t").encode("utf-16")),
        ("lichess.csv", TABLE.replace(",", ";").replace("1200", "1.200")),
        ("lichess.csv", TABLE.partition("\n")[2]),
    ],
)
def test_a_file_as_it_is_really_saved(tmp_path, name, data):
    done, index = take(tmp_path, data, name)
    assert (done.name, done.puzzles, done.left_out, index.count()) == ("lichess", 3, 0, 3)
    assert [index.nearest(rating, None, ()) for rating in (0, 1300, 3000)] == [MATES, FORK, RANK]
    assert index.themes()["mate"] == 2


def test_the_nearest_unseen_puzzle_of_the_theme_is_chosen(tmp_path, monkeypatch):
    monkeypatch.setattr(imported, "BATCH", 64)
    dice, themes = random.Random(1), [f"theme{number}" for number in range(130)]
    made = {f"p{n}": (dice.randint(400, 3000), dice.sample(themes, 9)) for n in range(300)}
    position = ",".join(ROW.split(",")[1:3])
    rows = [f"{name},{position},{rating},,,,{' '.join(its)}" for name, (rating, its) in made.items()]
    _, index = take(tmp_path, "\n".join([HEADER, *rows]))
    for _ in range(40):
        rating, theme, seen = dice.randint(0, 3500), dice.choice(themes), dice.sample(list(made), 100)
        gaps = [abs(r - rating) for name, (r, its) in made.items() if theme in its and name not in seen]
        found = index.nearest(rating, theme, seen)
        assert (found.rating, found.themes) == made[found.name]
        assert found.name not in seen and theme in found.themes and abs(found.rating - rating) == min(gaps)
    assert index.nearest(1500, "unknown", ()) is None


def test_bad_rows_are_counted_or_passed_over_and_a_missing_rating_is_estimated(tmp_path):
    rows = ROW.replace("1200", "hard"), ROW[:40], ROW.replace("d5e7", "d5d6"), ROW.replace("1200", "")
    done, index = take(tmp_path, "\n".join([HEADER, *rows]))
    assert (done.puzzles, done.left_out) == (2, 2)
    assert "line 2: the rating 'hard' is not a whole number" in str(done)
    found = index.nearest(1200, None, ())
    assert found.solution == FORK.solution and found.rating > 400


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no puzzles"), ("1. e4 e5 *", "no puzzles"), ("# agentchess-puzzles 2\n" + TABLE, "newer")],
)
def test_another_kind_of_file_is_refused_and_the_last_import_stays(tmp_path, text, cause):
    _, index = take(tmp_path, TABLE)
    with pytest.raises(InputError, match=cause):
        take(tmp_path, text)
    assert index.count() == 3


def test_an_interrupted_import_leaves_the_last_one_and_nothing_else(tmp_path):
    def interrupt(count):
        raise KeyboardInterrupt

    _, index = take(tmp_path, TABLE)
    with pytest.raises(KeyboardInterrupt):
        take(tmp_path, f"{HEADER}\n{ROW}", on_count=interrupt)
    assert index.count() == 3
    assert [path.name for path in index.database.path.parent.glob("*sqlite*")] == ["lichess.sqlite"]
    assert take(tmp_path, f"{HEADER}\n{ROW}")[1].count() == 1


def test_our_first_format_is_read_and_a_name_is_never_that_of_a_built_in_source(tmp_path):
    text = "# agentchess-puzzles 1\nPuzzleId,FEN,Moves,Rating,Themes\n"
    text += "fork,r5k1/5ppp/8/3N4/8/8/5PPP/6K1 b - - 0 1,a8c8 d5e7 g8f8 e7c8,1200,fork short endgame\n"
    assert take(tmp_path, text, "mistakes.csv")[1].nearest(0, "fork", ()) == FORK
    assert imported_names(tmp_path) == ["mistakes-file"]


def test_no_puzzle_comes_twice_even_in_a_later_sitting(tmp_path):
    take(tmp_path, TABLE)
    choice, first, second = Choice("lichess"), Trainer(tmp_path, pytest.fail), Trainer(tmp_path, pytest.fail)
    tried, skipped = first.next(choice), first.next(choice)
    first.record(tried, choice, "missed")
    assert {tried.name, skipped.name, first.next(choice).name} == {"fork", "mates", "rank"}
    assert first.next(choice) is None
    assert second.usual_source() == "lichess"
    assert tried.name not in [second.next(choice).name, second.next(choice).name]
    assert second.next(choice) is None
    assert second.next(choice._replace(again=True)) == tried

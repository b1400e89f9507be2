import chess
import pytest
from agentchess_gui.chess.state import solving
from agentchess_gui.chess.state.puzzle_import import PuzzleImport

from agentchess.core.support.errors import AgentChessError
from agentchess.review.puzzles.imported import import_puzzles
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.puzzles.trainer import Choice
from tests.review.puzzles.samples import FORK, TABLE, mistake


@pytest.fixture
def user(window, monkeypatch, tmp_path):
    monkeypatch.setattr(solving, "PAUSE", 0)
    monkeypatch.setattr(solving, "REFUTED", 1000)
    (tmp_path / "lichess.csv").write_text(TABLE)
    return window()


def ready(user):
    user.wait(lambda: user.session.moving.movable is not None)
    return user.session.activity.round


def explained(user):
    now = user.session.activity.round
    user.wait(lambda: now.over and now.explanation and now.result)


def test_importing_choosing_solving_and_analysing(user, words, tmp_path):
    game = user.game
    user.click("Puzzles")
    assert ready(user).attempt.puzzle.rating
    user.click("Change", "Import a file")
    user.write(str(tmp_path / "lichess.csv"))
    user.key("return")
    user.wait(lambda: "lichess" in words(user))
    user.click("Change")
    user.wait(lambda: "Fork" in user.names)
    user.session.activity.trainer.start_afresh()
    user.click("Fork", "Solve")
    ready(user)
    assert user.moves == ["Rc8"] and "Analysis tab" not in user.names
    user.drag("d5", "e7")
    ready(user)
    user.click("e7", "c8")
    explained(user)
    assert user.moves == ["Rc8", "Ne7+", "Kf8", "Nxc8"]
    assert "I fork the king and the rook" in " ".join(words(user)) and "Solved" in words(user)
    assert user.session.activity.standing.rating.value > 1500

    user.click("Analyse")
    assert user.session.line.board == FORK.board and "Analysis tab" in user.names
    user.drag("h2", "h3")
    assert user.session.line.node.san() == "h3"
    user.write(" ")
    user.wait(lambda: "Nothing to solve" in words(user))
    user.key("escape")
    assert user.game is game and not user.session.activity


def test_a_wrong_try_hints_and_the_solution(user, words, data, tmp_path):
    import_puzzles(tmp_path / "lichess.csv", data)
    user.click("Puzzles")
    user.session.activity.choose(Choice("lichess", "fork"))
    now = ready(user)
    user.drag("d5", "b6")
    user.wait(lambda: now.result)
    assert "Rc1#" in " ".join(words(user)) and now.result.change < 0
    assert user.app.screen.scene.arrows[0][:3] == (chess.C8, chess.C1, "red")
    user.click("Hint")
    user.wait(lambda: now.hint_words)
    assert user.app.screen.scene.board == FORK.board and "fork" in " ".join(words(user))
    user.click("The piece")
    assert user.app.screen.scene.arrows[0][:2] == (chess.D5, chess.D5)
    user.key("ctrl+h")
    assert user.app.screen.scene.arrows[0][:2] == (chess.D5, chess.E7)
    user.click("Solution")
    explained(user)
    assert user.moves[-1] == "Nxc8" and PuzzleStore(data).results()["fork"] == (0, 1)


def test_retrying_a_games_mistakes_and_their_coming_back(user, words, data):
    errors = [mistake(), mistake(opening="", played="g4", best="e4")]
    PuzzleStore(data).keep(errors)
    user.app.commands.retry(errors)
    ready(user)
    assert user.session.flipped and user.moves == ["Qh5"] and "1 of 2" in words(user)
    user.drag("g7", "g6")
    explained(user)
    assert "It comes back in 1 day." in " ".join(words(user))
    user.click("Next", "Skip")
    assert "You found 1 of 2" in " ".join(words(user))

    user.click("Leave", "Puzzles")
    user.wait(lambda: "Solve them" in user.names)
    user.click("Solve them")
    assert ready(user).attempt.puzzle.played.uci() == "g2g4"
    user.click("Solution")
    explained(user)
    assert "It comes back in 10 minutes." in words(user)
    user.click("Forget it")
    user.wait(lambda: user.session.activity.standing.mistakes == 1)


def test_an_import_that_is_stopped_or_refused_leaves_nothing(data, tmp_path):
    header, row, *_ = TABLE.splitlines(keepends=True)
    (tmp_path / "large.csv").write_text(header + row * 100_000)
    job = PuzzleImport(tmp_path / "large.csv", data)
    job.stop()
    assert job.run() is None
    assert not list(data.rglob("*sqlite*"))
    with pytest.raises(AgentChessError, match=r"absent\.csv: no such file$"):
        PuzzleImport(tmp_path / "absent.csv", data).run()

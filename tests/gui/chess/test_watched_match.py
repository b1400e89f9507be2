"""`match --watch`."""

from agentchess_gui.chess.app import App
from click.testing import CliRunner

from agentchess.cli.chess.contests import match
from agentchess.cli.spectator import Spectator
from agentchess.core.support.errors import AgentChessError
from tests.gui.chess.driver import ChessDriver


def test_each_move_is_shown_with_its_own_players_opinions(display, monkeypatch):
    shown = []

    def run(app):
        user = ChessDriver(app)
        user.wait(lambda: user.game.ending or user.session.notice)
        assert user.game.ending, user.session.notice.text
        user.click("Messages tab")
        for ply in range(1, 5):
            user.session.go(ply)
            user.send()
            report = user.session.report
            assert report.decision.move == user.session.line.node.move and not report.second_opinion
            assert user.session.playback.report is report
            shown.append(report.decision.mind)

    monkeypatch.setattr(App, "run", run)
    arguments = ["classic", "greedy", "--games", "1", "--watch", "--delay", "0", "--max-plies", "4"]
    CliRunner().invoke(match, arguments, catch_exceptions=False)
    assert shown == ["classic", "greedy"] * 2


def test_a_match_that_fails_says_so_in_the_window(display, monkeypatch):
    def fail(*_):
        raise AgentChessError("the disk is full")

    def run(app):
        ChessDriver(app).wait(lambda: app.session.notice)
        said.append(app.session.notice.text)

    said = []
    monkeypatch.setattr(App, "run", run)
    monkeypatch.setattr(Spectator, "attend", fail)
    result = CliRunner().invoke(match, ["classic", "greedy", "--watch"])
    assert "disk is full" in said[0] and "disk is full" in str(result.exception)

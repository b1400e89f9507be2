"""`match --watch`."""

from agentchess_gui.chess.app import App
from click.testing import CliRunner

from agentchess.cli.chess.contests import match
from tests.gui.chess.driver import ChessDriver


def test_each_move_is_shown_with_its_own_players_opinions(display, monkeypatch):
    shown = []

    def run(app):
        user = ChessDriver(app)
        user.wait(lambda: user.game.ending)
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

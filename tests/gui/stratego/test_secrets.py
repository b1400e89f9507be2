"""Nothing in the window tells a person a hidden rank."""

import zlib

import pygame
from agentchess_gui.toolkit.paint import floating

from agentchess.stratego.pieces import BLUE, RED, Rank
from agentchess.stratego.setups import PRESETS, Setup

SHUFFLER = """from agentchess.stratego import Agent

class Shuffler(Agent):
    def bid(self, view, move):
        if view.me.origin == 64:
            raise ValueError(f"I am a {view.me.rank}")
        return (view.me.origin == 60) + (abs(move.target - 45) == 5), f"I am a {view.me.rank}"
"""
# They have scouts at 0 6 and 9 6, and differ nearly everywhere else.
TWINS = "967B569999/6724898974/BB31655583/FB8sB479B8", "9B9B2B9B99/8s74FB9743/1556669838/B954756788"


def all_that_is_shown(user, words):
    """The pixels, words and tips of every tab in every position, and the menu of exports."""
    shown = []
    for position in range(2, len(user.course.history) + 1):
        user.course.go(position)
        user.settle()
        user.point(user.square(61 + position))
        for tab in user.session.tabs:
            user.session.tab = tab
            text = words(user)
            tips = [(target.name, target.tip) for target in user.app.widgets.targets]
            exported = user.app.picture(user.app.layout.view)
            shown.append((text, tips, zlib.crc32(pygame.image.tobytes(exported, "RGB"))))
    user.session.tab = "Messages"
    user.click("Export")
    shown.append(user.names)
    user.key("escape")
    return shown


def test_games_that_differ_only_in_hidden_ranks_look_the_same(window, words, tmp_path, monkeypatch):
    monkeypatch.setattr(floating, "TIP_DELAY", 0)  # Or a tip would show in the slower game alone.
    (agent := tmp_path / "mine.py").write_text(SHUFFLER)
    user, during, after = window(), [], []
    for twin in TWINS:
        (tmp_path / "setup.txt").write_text(f"BLUE\n{twin}")
        user.start("@human", f"{agent}:setup={tmp_path / 'setup.txt'}")
        user.set_up()
        user.move(39, 49)
        assert user.course.history.faults and user.course.turn.report and user.course.turn.events
        notice, user.session.notice = user.session.notice.text, None
        user.write("v")
        user.session.notice = None
        during.append((notice, all_that_is_shown(user, words)))
        user.click("Resign", "Resign")
        user.settle()
        user.key("left")
        user.click("Agents tab")
        after.append(user.session.sight.board)
        assert "I am a scout" in words(user)
    assert during[0] == during[1]
    assert [tuple(piece.rank for piece in board[60:]) for board in after] == [
        Setup.read(t).ranks for t in TWINS
    ]


def test_a_move_is_taken_back_only_if_it_has_shown_nothing(window, tmp_path):
    (agent := tmp_path / "mine.py").write_text(
        SHUFFLER.replace("== 64", "== -1").replace("- 45) == 5", "- move.source) == 10")
    )
    user = window("@human", f"{agent}:setup=default")
    user.set_up()
    user.move(31, 41)
    user.key("ctrl+z")
    assert len(user.course.history) == 4 and "that it can move" in user.session.notice.text
    user.move(35, 45)
    user.key("ctrl+z")
    user.settle()
    assert len(user.course.history) == 4
    user.move(41, 61)
    assert user.state.history[2].defender is Rank.LIEUTENANT
    for keys in ("ctrl+z",), ("left", "left", "ctrl+l"), ("home", "ctrl+l"):
        user.key(*keys)
        user.settle()
        assert len(user.course.history) == 6
    user.key("end")
    user.click("Resign", "Resign")
    user.settle()
    user.key("left", "ctrl+l")
    assert not user.course.live and "seen all the pieces" in user.session.notice.text


def test_an_unfinished_game_keeps_its_secrets_when_it_is_opened_or_resumed(window, tmp_path):
    user = window("belief:level=1", "@human")
    user.set_up()
    position = str(user.state)
    user.click("Save")
    user.answer_file_dialog(tmp_path / "game.jsonl")
    user.wait((tmp_path / "game.jsonl").exists)
    user = window()
    user.drop(tmp_path / "game.jsonl")
    user.wait(lambda: str(user.state) == position)
    user.click("Agents tab")
    assert user.course.turn.report and not user.session.bids
    assert all(p.rank is None or p.revealed for p in user.session.sight.board if p and p.side == RED)
    user.click("Resume")
    user.wait(lambda: user.app.dialog)
    user.key("return")
    user.wait(lambda: user.course.awaited == BLUE)
    assert str(user.state) == position


def test_two_people_take_turns_to_look(window):
    def sides_shown():
        return {piece.side for piece in map(user.app.hand.piece_at, range(100)) if piece and piece.rank}

    user = window("@human", "@human")
    for side in RED, BLUE:
        assert not sides_shown() and user.session.draft.setup != PRESETS["rush"]
        user.key("return")
        assert sides_shown() == {side}
        user.set_up("rush")
    user.move(39, 49)
    assert not sides_shown() and not user.state.history
    user.click("Show Red’s pieces")
    assert sides_shown() == {RED}
    user.move(39, 49)
    assert not sides_shown() and len(user.state.history) == 1

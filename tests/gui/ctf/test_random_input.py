"""A monkey at the window."""

import os
import random
import shutil

import pygame

from agentchess.core.game import replay
from tests.gui.ctf.driver import SAMPLES
from tests.gui.monkey import inputs, is_painted_whole, keep_within

INPUTS = int(os.environ.get("MONKEY_INPUTS", "700"))
CHORDS = "nglzosupd"
LETTERS = [*"wasdextnfi,.<>+-  m?é\0", "wasd"]


def test_random_inputs_raise_nothing_and_leave_a_legal_game(window, tmp_path, monkeypatch):
    keep_within(tmp_path, monkeypatch)
    shutil.copy(SAMPLES / "game.jsonl", tmp_path)
    (tmp_path / "map.txt").write_text("3\n0 0 0\n0 1 0\n0 0 0\n")
    user = window("squad", "bomber", map="random:6", talk=True)
    user.step(8)
    app, rng = user.app, random.Random(int(os.environ.get("MONKEY_SEED", "1")))
    files = [tmp_path / name for name in ("game.jsonl", "map.txt", "absent.py")]

    def move():
        return [user.cell(*rng.choice(user.field.places))] * 2

    for count, event in zip(range(INPUTS), inputs(rng, user, files, CHORDS, LETTERS, move), strict=False):
        user.session.background.deliver()
        pygame.event.clear()
        app.handle(event)
        if count % 5 == 0:
            app.display.show(frame := app.draw())
        if count % 100 == 0:
            history = user.course.history
            assert str(replay(history.game, history.snapshot(("", "")).record())) == str(history.present)
            assert is_painted_whole(app, frame), count
    assert app.running

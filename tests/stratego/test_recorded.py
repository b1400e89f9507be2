"""The games that the competition's manager has recorded: the same answers must bring the same bytes."""

import gzip
import math
from unittest.mock import Mock

import pytest

from agentchess.core.game import check_record
from agentchess.stratego.manager.log import read_log
from agentchess.stratego.manager.options import Rules
from agentchess.stratego.manager.program import Program
from agentchess.stratego.manager.referee import Referee, Watcher
from agentchess.stratego.stored import read_any_game


class Wire:
    """Stands for a program's pipes."""

    def __init__(self, answers):
        self.answers, self.passed = iter(answers), []

    def send(self, text, deadline):
        self.passed += [f"> {line}" for line in text.split("\n")]

    def receive_bytes(self, deadline, unended):
        self.passed.append(f"< {(answer := next(self.answers))}")
        return answer.encode()


class Recorded(Program):
    def __init__(self, name, answers):
        self.name = self.title = name
        self._lines, self._timeout, self._untold, self._process = Wire(answers), 2, [], Mock()


def text_of(path):
    return gzip.decompress(path.read_bytes()).decode()


@pytest.fixture(scope="module")
def games(public_data):
    found = sorted((public_data / "stratego").glob("*.result"))
    assert found
    return found


def test_every_log_transcript_and_result_comes_out_the_same(games):
    for result in games:
        red, blue = (text_of(result.with_suffix(f".{side}.gz")).splitlines() for side in ("red", "blue"))
        players = [
            Recorded(other[0].split()[2], [line[2:] for line in own if line.startswith("<")])
            for own, other in ((red, blue), (blue, red))
        ]
        log = []
        referee = Referee(players, Rules(20 if "m20" in result.name else 1000), log.append, Watcher())
        referee.play()
        for player in players:
            player._send()
        assert "".join(f"{line}\n" for line in log) == text_of(result.with_suffix(".log.gz")), result.name
        assert f"{referee.result}\n" == result.read_text()
        for player, transcript in zip(players, (red, blue), strict=True):
            # A transcript may lack its last lines, and may hold a move that was never read.
            sent, recorded = (
                [line for line in each if line[0] == ">"] for each in (player._lines.passed, transcript)
            )
            assert sent[: len(recorded)] == recorded and len(sent) - len(recorded) <= 3, result.name


def test_every_log_replays_to_itself(games):
    for result in games:
        log, written = read_log(path := result.with_suffix(".log.gz")), []
        assert log.result == result.read_text().strip()
        if log.setups:
            log.play(math.inf, written.append, Watcher())
            assert written == text_of(path).splitlines()
            game, record = read_any_game(path)
            check_record(game, record)
            *_, colour, word, _, _, _ = log.result.split()
            places = {"VICTORY": (1, 2), "DRAW_DEFAULT": (1, 1)}.get(word, (2, 1))
            assert record.places == (places if colour == "RED" else places[::-1]), result.name

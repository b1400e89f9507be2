import os
import subprocess
import sys
from pathlib import Path

import chess
import chess.engine
import pytest

from agentchess.chess.kernel.network.weights import write_weights
from tests.command import COMMAND, output
from tests.networks import random_weights

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


class Conversation:
    def __init__(self, process):
        self.process = process

    def say(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def until(self, word):
        heard = []
        for line in self.process.stdout:
            heard.append(line.strip())
            if line.startswith(word):
                return heard
        raise AssertionError(f"the engine left without saying {word}: {heard}")

    def ask(self, *lines, until="bestmove"):
        self.say(*lines)
        return self.until(until)


@pytest.fixture
def talk():
    with subprocess.Popen(
        [*COMMAND, "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield Conversation(process)
        process.stdin.close()
        assert process.wait(60) == 0


@pytest.fixture(scope="module")
def engine():
    executable = Path(sys.executable).with_name("agentchess-uci")
    with chess.engine.SimpleEngine.popen_uci(str(executable), timeout=150) as engine:
        engine.ping()
        yield engine


def test_the_options(engine):
    assert engine.id["name"].startswith("AgentChess") and engine.id["name"].endswith(" lookahead")
    assert engine.options["Mind"].default == "lookahead"
    names = "Seed,Move Overhead,MultiPV,Ponder,UCI_Chess960,Hash,Threads,Level,OwnBook,BookFile,SyzygyPath"
    names += ",UCI_LimitStrength,UCI_Elo"
    assert set(engine.options) == {"Mind", "EvalFile", "UCI_ShowWDL", "WDLFile", *names.split(",")}


@pytest.mark.parametrize(
    "limit",
    [{"time": 0.1}, {"depth": 3}, {"nodes": 5000}, {"mate": 1}, {"white_clock": 2, "black_clock": 2}],
    ids=str,
)
def test_every_limit_finds_the_mate(engine, limit):
    result = engine.play(chess.Board(MATE_IN_ONE), chess.engine.Limit(**limit), info=chess.engine.INFO_ALL)
    assert result.move.uci() == "a1a8"
    assert result.info["score"].white() == chess.engine.Mate(1)


def test_multipv_and_searchmoves(engine):
    moves = [chess.Move.from_uci(move) for move in ("a2a3", "h2h4", "e2e4")]
    lines = engine.analyse(chess.Board(), chess.engine.Limit(depth=6), multipv=5, root_moves=moves)
    assert sorted(line["pv"][0].uci() for line in lines) == ["a2a3", "e2e4", "h2h4"]
    scores = [line["score"].white() for line in lines]
    assert scores == sorted(scores, reverse=True)
    assert not any(line.get("upperbound") for line in lines)


def test_a_game_with_pondering(engine):
    board = chess.Board()
    for turn in range(6):
        result = engine.play(board, chess.engine.Limit(time=0.05), ponder=True, game="ponder")
        board.push(result.move)
        board.push(result.ponder if turn % 2 and result.ponder else next(iter(board.legal_moves)))
    engine.ping()
    assert board.ply() == 12


@pytest.mark.parametrize(("chess960", "castling"), [(False, "e1g1"), (True, "e1h1")])
def test_castling_is_written_as_the_variant_wants(talk, chess960, castling):
    talk.say("setoption name Mind value classic", f"setoption name UCI_Chess960 value {chess960}")
    heard = talk.ask("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1", f"go searchmoves {castling}")
    assert heard[-1] == f"bestmove {castling}"
    assert heard[0].endswith(f"pv {castling}")


@pytest.mark.parametrize("mind", ["classic", "lookahead"])
@pytest.mark.parametrize(("go", "release"), [("infinite", "stop"), ("ponder movetime 20", "ponderhit")])
def test_the_move_is_held_back_until_released(talk, mind, go, release):
    talk.ask(f"setoption name Mind value {mind}", "isready", until="readyok")
    heard = talk.ask(f"position fen {MATE_IN_ONE}", f"go {go}", until="info depth")
    for _ in range(20):
        heard += talk.ask("isready", until="readyok")
    assert not any(line.startswith("bestmove") for line in heard)
    assert talk.ask(release)[-1].startswith("bestmove a1a8")


def test_a_bad_position_is_never_answered_from_the_one_before(talk):
    talk.say("setoption name Mind value classic")
    for bad in ("fen 8/8/8 w", "startpos moves e2e5", "startpos moves " + "g1f3 g8f6 f3g1 f6g8 " * 60_000):
        heard = talk.ask("position startpos", f"position {bad}", "go depth 1")
        assert heard[0].startswith("info string error in position")
        assert heard[-1] == "bestmove 0000"
    assert talk.ask("position startpos", "go searchmoves a2a3")[-1] == "bestmove a2a3"


def test_no_legal_move(talk):
    heard = talk.ask("position startpos moves f2f3 e7e5 g2g4 d8h4", "go depth 5")
    assert heard[-2:] == ["info depth 0 score mate 0", "bestmove 0000"]


def test_unknown_words_are_ignored():
    script = "\ufeffjoho isready\r\n\n  position\tstartpos joho moves e2e4\ngo joho searchmoves a7a6\n"
    heard = output("uci", "--mind", "classic", input=script).splitlines()
    assert [line.split()[0] for line in heard] == ["readyok", "info", "bestmove"]
    assert heard[-1] == "bestmove a7a6"


@pytest.mark.parametrize("ending", ["go infinite\n", "go movetime 900000\n", "go depth 99\nquit\nisready\n"])
def test_the_engine_leaves_in_mid_search(ending):
    assert output("uci", input=f"isready\n{ending}").splitlines()[-1].startswith("bestmove")


def test_only_protocol_reaches_standard_output(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, chess\n"
        "is_legal = chess.Board.generate_legal_moves\n"
        "def noisy(*arguments, **options):\n"
        "    print('noise'); os.write(1, b'noise\\n')\n"
        "    return is_legal(*arguments, **options)\n"
        "chess.Board.generate_legal_moves = noisy\n"
    )
    done = subprocess.run(
        [*COMMAND, "uci", "--mind", "classic"],
        input="go\n",
        env={"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "noise" in done.stderr
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["info", "bestmove"]


def test_eval_file_is_read_afresh_when_it_is_set_and_outlasts_its_file(tmp_path):
    path, scores = tmp_path / "my.network", []
    with chess.engine.SimpleEngine.popen_uci([*COMMAND, "uci"], timeout=120) as engine:

        def judge():
            scores.append(engine.analyse(chess.Board(), chess.engine.Limit(depth=1), game=object())["score"])

        for seed in range(2):
            write_weights(path, random_weights(seed, output=20))
            engine.protocol.loop.call_soon_threadsafe(
                engine.protocol.send_line, f"setoption name EvalFile value {path}"
            )
            judge()
        path.unlink()
        judge()
    assert scores[0] != scores[1] == scores[2]


def test_the_chances_are_shown_when_asked_for(engine):
    def chances(fen, **options):
        return engine.analyse(chess.Board(fen), chess.engine.Limit(depth=4), options=options).get("wdl")

    assert chances(MATE_IN_ONE) is None
    assert chances(MATE_IN_ONE, UCI_ShowWDL=True).white() == chess.engine.Wdl(1000, 0, 0)
    without_queen = chances(chess.STARTING_FEN.replace("q", "1", 1).replace(" w ", " b "), UCI_ShowWDL=True)
    assert without_queen.white().wins > 950
    assert without_queen.white().total() == 1000


def test_no_value_of_any_option_ends_the_engine_or_its_play(talk, tmp_path):
    (tmp_path / "quits.py").write_text("raise SystemExit(3)")
    paths = "~nosuchuser/b.bin", "a\0b", "x" * 5000, tmp_path, tmp_path / "quits.py", "a,level=x", "-"
    minds = [
        f"{mind}={path}" for mind in ("classic:book", "classic:syzygy", "rules:dir") for path in paths[:5]
    ]
    names = [line[12:].split(" type ")[0] for line in talk.ask("uci", until="uciok") if "option name" in line]
    talk.say("setoption name Mind value classic", "setoption name OwnBook value true")
    for name in names:
        for value in [*paths, "9" * 5000, "nan", *minds * (name == "Mind")]:
            heard = talk.ask(f"setoption name {name} value {value}", "isready", until="readyok")
            assert heard[0].startswith("info string error in setoption"), (name, value)
    assert talk.ask("position startpos", "go searchmoves a2a3")[-1] == "bestmove a2a3"


@pytest.mark.parametrize("mind", ["Classic", "CLASSIC:Queen=10,Book=Builtin", "Rules:CHOOSE=Random"])
def test_values_ignore_case(talk, mind):
    commands = f"setoption name mind value {mind}", "setoption name BookFile value <EMPTY>", "isready"
    assert talk.ask(*commands, until="readyok") == ["readyok"]


def test_quit_does_not_wait_for_the_compiler(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    heard = output("uci", input="isready\ngo depth 1\nquit\n", env=environment)
    assert ("Compiling" in heard, "readyok" in heard, list(tmp_path.rglob("seal"))) == (True, False, [])

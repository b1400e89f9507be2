import json
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from agentchess import Engine, InputError
from agentchess.cli import main
from tests.games import records

EXAMPLES = Path(__file__).parents[4] / "examples"
ENDING = "7k/P7/8/3p4/4N3/8/8/K7 w - - 0 1"

COUNTER = """
    class Counter(Agent):
        turns = 0
        def observe(self, view):
            self.turns += 1
        def opinion(self, view):
            return self.turns, type(self).__name__
"""


def decide(mind, fen=ENDING):
    with Engine(mind, seed=1) as engine:
        return engine.decide(chess.Board(fen))


def ranking(decision):
    return {each["move"]: each for each in decision.to_dict()["ranking"]}


def play(engine, board, *moves):
    for move in moves:
        engine.decide(board, root_moves=[board.parse_san(move)])
        board.push_san(move)
        board.push(next(iter(board.generate_legal_moves(board.kings))))
    return engine.decide(board).to_dict()["ranking"][0]


def test_only_the_mover_knows_of_the_move_and_its_victim(write):
    mind = write("""
        class Witness(Agent):
            def opinion(self, view):
                return 0, f"{view.me} {view.move} {view.captured}"
    """)
    said = ranking(decide(mind, "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 1"))
    assert said["e5d6"]["reasons"] == {
        "d6": "pawn d6 e5d6 pawn d5",
        "e1": "king e1 None None",
        "h1": "rook h1 None None",
    }
    assert said["e1g1"]["reasons"]["f1"] == "rook f1 e1g1 None"


def test_kinds_radius_and_options(write):
    mind = write("""
        class Base(Agent):
            weight = option(1, "per enemy")
            def opinion(self, view):
                return self.weight * len(view.enemies)
        class Knight(Base):
            kinds = [chess.KNIGHT]
            radius = 2
    """)
    assert ranking(decide(mind))["a1b1"]["opinions"] == {"b1": 2, "e4": 1, "a7": 2}
    assert ranking(decide(mind + ":weight=0.5,radius=6"))["a1b1"]["opinions"] == {
        "b1": 0.5,
        "e4": 0.5,
        "a7": 0.5,
    }


def test_a_kind_without_a_class_moves_but_has_no_say(write):
    mind = write("""
        class Knight(Agent):
            kinds = chess.KNIGHT
            def opinion(self, view):
                return -len(view.attackers)
    """)
    assert ranking(decide(mind))["a1b1"]["opinions"] == {"e4": -1}
    assert decide(mind, "7k/8/8/8/8/8/P7/K7 w - - 0 1").move is not None


def test_combining_can_be_replaced(write):
    mind = write("""
        class One(Agent):
            def opinion(self, view):
                return view.me.value
        class MoverAlone(Council):
            sign = option(1, "of the score")
            def combine(self, opinions):
                return self.sign * sum(each.value for each in opinions if each.mover)
    """)
    said = ranking(decide(mind + ":sign=-1"))
    assert [said[move]["score"] for move in ("a1b1", "e4c3", "a7a8r")] == [-20, -3, -5]


def test_a_piece_remembers_until_a_new_game_even_through_promotion(write):
    mind = write(COUNTER + "    class Queen(Counter):\n        kinds = [chess.QUEEN]\n")
    with Engine(mind, seed=1) as engine:
        said = play(engine, chess.Board(ENDING), "Nc3", "a8=Q+")
        assert set(said["opinions"].values()) == {3}
        assert sorted(said["reasons"].values()) == ["Counter", "Counter", "Queen"]
        engine.new_game()
        assert set(play(engine, chess.Board(ENDING))["opinions"].values()) == {1}


def test_a_mistake_that_a_replacement_cures_is_still_reported(write):
    mind = write(COUNTER.replace("return self.turns,", "return 1 / (2 - self.turns),"))
    with Engine(mind, seed=1) as engine, pytest.warns(RuntimeWarning, match="line 7: ZeroDivisionError"):
        assert set(play(engine, chess.Board(ENDING), "Nc3")["opinions"].values()) == {1}


def test_pieces_explain_themselves_and_the_trace_has_their_words():
    events = []
    with Engine(str(EXAMPLES / "ranks.py"), seed=1, trace=events.append) as engine:
        decision = engine.decide(chess.Board(ENDING), root_moves=[chess.Move.from_uci("a1b1")])
    explanation = decision.explain(decision.choice)
    assert explanation.summary == "3 opinions, combined by Veto: −6"
    assert (chess.E4, -3, "Knight e4: I fear the pawn d5: −3") in explanation.voices
    (knight,) = [e.content for e in events if e.type == "Opinions" and e.sender == "white.knight-e4"]
    assert "a1b1" in knight["reasons"]["I fear the pawn d5"]


@pytest.mark.parametrize("example", ["ranks.py:spite=2", "ballot.py:king_votes=3"])
def test_processes_give_the_same_rankings(example):
    mind = str(EXAMPLES / example)
    assert records(mind, "processes", 5, ENDING, 3) == records(mind, "inline", 5, ENDING, 3)


def test_the_ballot_says_when_chance_has_chosen():
    with Engine(str(EXAMPLES / "ballot.py")) as engine:
        decision = engine.decide(chess.Board())
    assert "by chance from 10 moves" in decision.explain(decision.choice).summary


def test_a_name_in_a_trace_or_a_game_loads_nothing(write, tmp_path, capsys):
    def status(*words):
        with pytest.raises(SystemExit) as end:
            main(list(map(str, words)))
        return end.value.code

    mind, trace, game, mark = write(COUNTER), tmp_path / "t.jsonl", tmp_path / "g.pgn", tmp_path / "mark"
    assert status("trace", "--mind", mind, "--fen", ENDING, "--format", "jsonl", "--out", trace) == 0
    game.write_text(f'[White "{mind}"]\n[Black "{mind}"]\n\n1. e4 *\n')
    write(f"open({str(mark)!r}, 'w').close()")
    assert status("trace", "--load", trace, "--show", "messages") == status("move", "--pgn", game) == 0
    assert "agent: Counter" in capsys.readouterr().out and not mark.exists()
    assert status("move", "--mind", mind) == 2 and mark.exists()


def test_each_file_has_its_own_neighbours(write):
    agent = """
        from . import helpers
        class Mine(Agent):
            def opinion(self, view):
                return helpers.VALUE
    """
    for value in 1, 2:
        write(f"VALUE = {value}", f"v{value}/helpers.py")
        assert decide(write(agent, f"v{value}/mine.py")).choice.score == 3 * value


def test_an_edited_file_is_read_again(write):
    for value in 1, 2:
        assert (
            decide(write(f"class Mine(Agent):\n def opinion(self, view): return {value}")).choice.score
            == 3 * value
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1250"])
def test_a_file_as_editors_save_it(tmp_path, encoding):
    word = "żółw" if encoding == "cp1250" else "café"
    cookie = "# coding: cp1250\r\n" if encoding == "cp1250" else ""
    code = (
        f"{cookie}import agentchess\r\nclass A(agentchess.Agent):\r\n\tdef opinion(s, v): return 1, '{word}'"
    )
    path = tmp_path / "My Agent.v2.PY"
    path.write_bytes(code.encode(encoding))
    assert ranking(decide(str(path)))["a1b1"]["reasons"]["b1"] == word


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_python_cannot_read_is_refused_with_the_cure(tmp_path, encoding):
    (tmp_path / "mine.py").write_bytes("import agentchess\n\n\nNAME = 'café'".encode(encoding))
    with pytest.raises(InputError, match=r"mine\.py is not text that Python can read: save it as UTF-8"):
        decide(str(tmp_path / "mine.py"))


@pytest.mark.parametrize(
    ("words", "typed"),
    [(["move", "--json", "--fen", ENDING], ""), (["uci"], f"position fen {ENDING}\ngo\n")],
)
def test_printing_does_not_reach_standard_output(write, words, typed):
    mind = write("""
        import pprint, sys
        print("noise")
        class Loud(Agent):
            def opinion(self, view):
                print("noise"), pprint.pprint("noise"), sys.stdout.buffer.write(b"noise")
                return 0
    """)
    command = [sys.executable, "-m", "agentchess", *words, "--mind", mind]
    run = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    assert "noise" in run.stderr and "noise" not in run.stdout
    assert "bestmove a7a8q" in run.stdout if typed else json.loads(run.stdout)["move"] == "a7a8q"

import subprocess
import sys

import chess
import pytest

from agentchess import AgentError, Engine, InputError

BOARD = chess.Board("7k/8/8/8/8/8/P7/K7 w - - 0 1")
FINE = "class Fine(Agent):\n def opinion(self, view): return 0\n"

PROTOCOL = """
@dataclass(frozen=True)
class Ping(Message): pass
class Echo(PieceMind):
    def answer(self, question): return question
class Why(Candidate):
    def explain(self, board): return Explanation()
class Mine(Mind):
    def prepare(self, notify): pass
    def recruit(self, me): return Echo(me)
    def deliberate(self, army, question):
        yield army.ask(Ping())
        return Ranking([Why(move, 0) for move in question.moves])
"""


def complaint(fault, mind):
    with pytest.raises(fault) as raised, Engine(mind, seed=1, trace=lambda event: None) as engine:
        engine.decide(BOARD)
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        ("class A(Agent)\n pass", 2, "SyntaxError: expected ':'"),
        ("x = 1\n  y = 2", 3, "IndentationError"),
        ("x = 1\nimport absent", 3, "No module named 'absent'"),
        ("chess.Board('junk')", 2, "ValueError"),
        ("raise SystemExit(3)", 2, "SystemExit: 3"),
        ("class A(Agent):\n def opinon(self, view): return 0", 2, "A needs a method `def opinion"),
        ("class A(Agent):\n def opinion(view): return 0", 3, "write `def opinion(self, view):`"),
        (FINE + " def __init__(self, me): pass", 4, "write `def __init__(self):`"),
        (FINE + " kinds = ['knight']", 2, "kinds must be like"),
        (FINE + " book = option(1, 'mine')", 2, "the name book is taken"),
        (FINE + " weights = option([1, 2], 'mine')", 2, "must be a bool, int, float or str"),
        ("@dataclass\n" + FINE + " x: int = option(1, 'mine')", 2, "remove @dataclass"),
        (PROTOCOL.lstrip().replace("def answer", "def anwser"), 4, "Echo needs a method called answer"),
        (FINE + FINE.replace("Fine", "Other"), 4, "Fine and Other both want to be the pawn"),
        ("class A(Council): pass", 2, "needs a subclass of agentchess.Agent"),
        ("@dataclass\nclass A(Mind):\n x: 'Flaot' = 1", 2, "NameError"),
        ("class A(Mind): pass", 2, "A needs a method called recruit"),
        ("class A(Mind): pass\nclass B(Mind): pass", 3, "a file holds one mind"),
    ],
)
def test_a_file_that_cannot_be_played(write, code, line, cause):
    path = write(code)
    words = complaint(InputError, path)
    assert words.startswith(f"{path}, line {line}: ") and cause in words


def test_a_file_that_is_absent_or_holds_no_agent(write, tmp_path):
    assert "no such file" in complaint(InputError, str(tmp_path / "absent.py"))
    assert "defines no subclass of agentchess.Agent" in complaint(InputError, write("x = 1"))


def test_importing_a_neighbour_the_wrong_way(write):
    write("", "helpers.py")
    assert "write `from . import helpers`" in complaint(InputError, write("import helpers"))


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("return 1 / 0", 4, "ZeroDivisionError"),
        ("exit()", 4, "SystemExit"),
        ("return self.opinion(view)", 4, "RecursionError"),
        ("view.look('north')", 4, "there is no direction 'north'"),
        ("view.attacker", 4, "did you mean 'attackers'?"),
        ("view.me = None", 4, "a view is read-only"),
        ("view.me.square = 0", 4, "AttributeError"),
        ("view.attackers.append(1)", 4, "AttributeError"),
        ("pass", 3, "A.opinion returned None, not a number"),
        ("return '3'", 3, "returned '3', not a number"),
        ("return float('nan')", 3, "returned nan, not a number"),
        ("return float('inf'), 'mate'", 3, "returned inf, not a number within"),
        ("return 10**400", 3, "not a number within"),
        ("return 'why', 1", 3, "returned ('why', 1), not a number"),
        ("return 0\n radius = -1", 2, "radius must be a whole number"),
        ("return 0\n def __init__(self): self.x", 5, "AttributeError"),
        ("return 0\nclass C(Council):\n def combine(self, opinions): pass", 6, "C.combine returned None"),
        ("return 0\nclass C(Council):\n def combine(self, opinions): sum(opinions)", 6, "TypeError"),
        ("return 0\nclass C(Council):\n def combine(opinions): return 0", 6, "takes 1 positional argument"),
    ],
)
def test_an_agent_that_fails(write, uncollected, body, line, cause):
    path = write(f"class A(Agent):\n def opinion(self, view):\n  {body}")
    words = complaint(AgentError, path)
    assert f"{path}, line {line}: " in words and cause in words


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("return question", "pass", 5, "Echo.answer returned None, not a Message"),
        ("return Explanation()", "return 1 / 0", 7, "ZeroDivisionError"),
        ("return Explanation()", "return 'why'", 7, "not an Explanation"),
        ("return Explanation()", "return Explanation('', {}, ['why not'])", 7, "ValueError"),
        ("notify): pass", "notify): open('/absent/file')", 9, "FileNotFoundError"),
        ("return Echo(me)", "return Echo", 10, "not a PieceMind"),
        ("yield army.ask", "army.ask", 11, "must ask the pieces"),
        ("army.ask(Ping())", "Ping()", 11, "yielded Ping(), not a Round"),
        ("Ping())", "Ping)", 11, "not a Message"),
        ("Ping())", "Ping(), [chess.A2])", 11, "sent a question to 8, not a Post"),
        ("yield army.ask(Ping())", "yield army.report([])", 11, "reported [], not a Ranking"),
        ("prepare(self, notify)", "mustered(self)", 9, "takes 1 positional argument"),
        ("return Ranking", "return list", 11, "not a Ranking"),
        ("Why(move, 0)", "move", 11, "not a Candidate"),
        ("Why(move, 0)", "Why(move.uci(), 0)", 11, "not a Move"),
        ("Why(move, 0)", "Why(move, None)", 11, "not a number"),
    ],
)
def test_a_protocol_that_fails(write, right, wrong, line, cause):
    path = write(PROTOCOL.replace(right, wrong))
    words = complaint(AgentError, path)
    assert f"{path}, line {line}: " in words and cause in words


def test_a_piece_that_cannot_hear(write):
    path = write(PROTOCOL.replace("return question", "return question\n    def hear(self): pass"))
    board = BOARD.copy()
    with pytest.raises(AgentError, match="line 6: TypeError"), Engine(path) as engine:
        board.push(engine.decide(board).move)
        board.push_san("Kg8")
        engine.decide(board)


def test_a_move_left_on_a_board_misleads_nobody_else(write):
    path = write("""
        @dataclass(frozen=True)
        class Look(Message):
            board: chess.Board
        class Untidy(PieceMind):
            def answer(self, question):
                question.board.push(chess.Move.null())
                return question
        class Mine(Mind):
            def recruit(self, me): return Untidy(me)
            def deliberate(self, army, question):
                question.board.push(question.moves[0])
                replies = yield army.ask(Look(question.board))
                plies = max(reply.board.ply() for reply in replies.values())
                return Ranking([Candidate(question.moves[0], plies)])
    """)
    with Engine(path) as engine:
        decision = engine.decide(BOARD)
    assert decision.board == BOARD and decision.choice.score == 2


def test_reasons_are_made_fit_for_json(write):
    reasons = "reasons(self): return {'then': [self.move]}"
    with Engine(write(PROTOCOL.replace("explain(self, board): return Explanation()", reasons))) as engine:
        best = engine.decide(BOARD).to_dict()["ranking"][0]
    assert best["then"] == [best["move"]]


def test_in_a_match_a_mistake_costs_that_game_only(write):
    path = write("class A(Agent):\n def opinion(self, view): return 1 / view.me.color")
    words = ["match", path, "random", "--games", "2", "--max-plies", "4", "--concurrency", "2"]
    run = subprocess.run([sys.executable, "-m", "agentchess", *words], capture_output=True, text=True)
    assert "(+0 =1 -1)" in run.stdout
    assert f"{path}, line 3: ZeroDivisionError" in run.stdout + run.stderr

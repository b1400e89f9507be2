"""Whether the explanations are true, and what they cost.

python benchmarks/explanations.py puzzles FILE.csv…    # the motifs that are named, against Lichess's themes
python benchmarks/explanations.py games FILE.pgn…      # Stockfish checks the claims; and the added time
"""

import random
import statistics
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import click
from chess.engine import Limit
from scipy.stats import binomtest

from agentchess import Engine, Reason, Why, why
from agentchess.chess.formats.pgn import list_games, read_game
from agentchess.chess.formats.puzzles import Puzzle, build_puzzle, rows_in
from agentchess.chess.values import material_lead
from agentchess.core.support.progress import track
from agentchess.core.support.text import read_text
from agentchess.review import win_chance
from agentchess.review.judgement import THRESHOLDS
from agentchess.review.reasons.geometry import after

GROUPS = (
    ("mate", "backRankMate", "smotheredMate"),
    ("fork", "hangingPiece", "skewer", "discoveredAttack", "doubleCheck", "promotion"),
    ("pin", "deflection", "attraction", "capturingDefender", "trappedPiece", "sacrifice"),
)
MOTIFS = [motif for group in GROUPS for motif in group]
FILES = click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
CHECKED_PLIES, MARGIN = 16, 50


def share(hits: int, count: int) -> str:
    if not count:
        return "none"
    low, high = binomtest(hits, count).proportion_ci(method="wilson")
    return f"{hits / count:.0%} ({low:.0%} to {high:.0%}) of {count}"


def is_held_out(puzzle: Puzzle) -> bool:
    return zlib.crc32(puzzle.name.encode()) % 3 == 0


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@FILES
@click.option("--part", type=click.Choice(["held-out", "development", "all"]), default="held-out")
@click.option("--most", default=150, show_default=True, help="How many puzzles; 0 for all.")
@click.option("--nodes", default=200_000, show_default=True)
@click.option("--show", is_flag=True, help="List the motifs that are named and not among the themes.")
def puzzles(files: tuple[Path, ...], part: str, most: int, nodes: int, show: bool) -> None:
    """Each is given as a bare FEN, and counts as solved if the first move is right, or mates."""
    rows = [(row, path.name) for path in files for row in rows_in(read_text(path).splitlines(), path.name)]
    chosen = [build_puzzle(*row) for row in rows]
    chosen = [each for each in chosen if part == "all" or is_held_out(each) == (part == "held-out")]
    random.Random(0).shuffle(chosen)
    chosen = chosen[: most or None]
    themed, named, both, solved, lengths = Counter(), Counter(), Counter(), 0, []
    with Engine("lookahead", seed=0) as engine:
        for puzzle in track(chosen, "Explaining"):
            board = chess.Board(puzzle.board.fen())
            engine.new_game()
            # The depth saves the time that is otherwise spent after a short mate has been found.
            said = why(board, engine=engine, limit=Limit(nodes=nodes, depth=18))
            if said.move != puzzle.solution[0] and not board.gives_checkmate(said.move):
                continue
            solved += 1
            motifs = {reason.motif for reason in said.reasons}
            themed.update(puzzle.themes), named.update(motifs), both.update(motifs & set(puzzle.themes))
            if "mate" in motifs & set(puzzle.themes):
                lengths.append(2 * said.reasons[0].mate - 1 == len(puzzle.solution))
            for reason in said.reasons if show else ():
                if reason.motif in MOTIFS and reason.motif not in puzzle.themes:
                    print(f"{puzzle.name} {reason.motif}: {reason.remark}  [{board.fen()}]")
    print(
        f"{solved} of {len(chosen)} solved",
        f"{'':18}{'named, of those themed':34}themed, of those named",
        sep="\n",
    )
    for label, motifs in [*((m, [m]) for m in MOTIFS), *((f"group {n}", g) for n, g in enumerate(GROUPS, 1))]:
        hits, with_theme, with_name = (sum(counts[m] for m in motifs) for counts in (both, themed, named))
        print(f"{label:18}{share(hits, with_theme):34}{share(hits, with_name)}")
    print(f"{'all':52}{share(sum(both[m] for m in MOTIFS), sum(named[m] for m in MOTIFS))}")
    print(f"mates of the puzzle's length: {share(sum(lengths), len(lengths))}")


class TimedEngine(Engine):
    """Notes when its first decision since `new_game` is made: all that follows is the explanation."""

    decided: tuple[float, float] | None = None

    def decide(self, *arguments, **options):
        decision = super().decide(*arguments, **options)
        self.decided = self.decided or (time.perf_counter(), time.process_time())
        return decision

    def new_game(self) -> None:
        self.decided = None
        super().new_game()


def positions(files: tuple[Path, ...], count: int, seed: int) -> Iterator[tuple[chess.Board, chess.Move]]:
    """One random position from each of some random games, with the move that was played."""
    dice = random.Random(seed)
    games = [(path, number) for path in files for number, _ in list_games(path)]
    for path, number in dice.sample(games, min(count, len(games))):
        if nodes := [node for node in read_game(path, number).mainline() if node.move]:
            node = dice.choice(nodes)
            yield node.parent.board(), node.move


def claims(said: Why) -> Iterator[tuple[str, chess.Board, Reason]]:
    """Each different claim that something is won, lost or threatened, and where it starts from."""
    seen = set()
    sources = (
        ("won", said.board, said.reasons + said.missed),
        ("lost", after(said.board, said.move), said.refutation),
    )
    for kind, board, reasons in sources:
        for reason in reasons:
            if (reason.gain or reason.mate) and (kind, reason.shown) not in seen:
                seen.add((kind, reason.shown))
                yield "threatened" if reason.threat else kind, board, reason


class Checker:
    def __init__(self, stockfish: chess.engine.SimpleEngine, nodes: int) -> None:
        self._stockfish, self._limit = stockfish, Limit(nodes=nodes)

    def look(self, board: chess.Board, color: chess.Color) -> tuple[chess.engine.Score, list[chess.Move]]:
        info = self._stockfish.analyse(chess.Board(board.fen()), self._limit)
        return info["score"].pov(color), info.get("pv", [])

    def confirms(self, board: chess.Board, reason: Reason) -> tuple[bool, bool]:
        """Only the claim's first move is given. From there Stockfish plays both sides.

        Whether it mates as soon, or wins the material to within a pawn. And whether it also scores the move
        half a pawn above the alternative: for a threat the real position, or else a pass or the old material.
        """
        passed = reason.threat.index(chess.Move.null()) + 1 if reason.threat else 0
        start = after(board, *reason.shown[:passed])
        color, position = start.turn, after(start, reason.shown[passed])
        score, line = self.look(position, color)
        if reason.mate or (score.is_mate() and score > chess.engine.Cp(0)):
            mates = position.is_checkmate() or 0 < (score.mate() or 0) < (reason.mate or 99)
            return mates, mates
        if reason.threat:
            others = [self.look(after(board, reason.line[0]), color)[0].score(mate_score=10_000)]
        else:
            others = [100 * material_lead(start, color)]
            if not start.is_check():
                others.append(self.look(after(start, chess.Move.null()), color)[0].score(mate_score=10_000))
        wanted = material_lead(start, color) + max(1, reason.gain - 1)
        wins = any(lead >= wanted for lead in self._leads(position, line, color))
        return wins, wins and score.score(mate_score=10_000) >= min(others) + MARGIN

    def agrees(self, said: Why) -> bool:
        """Whether a move that we call a mistake or a blunder is at least an inaccuracy for Stockfish too."""
        best, played = (
            self.look(after(said.board, move), said.board.turn)[0] for move in (said.best, said.move)
        )
        return win_chance(best) - win_chance(played) >= THRESHOLDS["inaccuracy"]

    def _leads(self, board: chess.Board, line: list[chess.Move], color: chess.Color) -> Iterator[int]:
        """Wherever no capture or promotion comes next, and nobody is in check."""
        board = board.copy()
        for _ in range(CHECKED_PLIES):
            if not (line := line or self.look(board, color)[1]):
                yield material_lead(board, color)
                return
            if not (board.is_capture(line[0]) or line[0].promotion or board.is_check()):
                yield material_lead(board, color)
            board.push(line.pop(0))


@main.command()
@FILES
@click.option("--positions", "count", default=25, show_default=True)
@click.option("--nodes", type=int, help="For the best move.  [default: a second]")
@click.option("--stockfish", default="stockfish", show_default=True)
@click.option("--stockfish-nodes", default=100_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--show", is_flag=True, help="Print every summary, and the claims that are not confirmed.")
def games(
    files: tuple[Path, ...],
    count: int,
    nodes: int | None,
    stockfish: str,
    stockfish_nodes: int,
    seed: int,
    show: bool,
) -> None:
    """Explains the move that was played against the best, which is the slowest case."""
    confirmed, added, errors = defaultdict(list), [], []
    with TimedEngine("lookahead", seed=0) as engine, chess.engine.SimpleEngine.popen_uci(stockfish) as peer:
        checker = Checker(peer, stockfish_nodes)
        for board, move in track(list(positions(files, count, seed)), "Explaining"):
            engine.new_game()
            said = why(board, move, engine=engine, limit=Limit(nodes=nodes) if nodes else None)
            added.append((time.perf_counter() - engine.decided[0], time.process_time() - engine.decided[1]))
            if show:
                print(f"{board.fen()}  {said.summary}")
            if said.verdict in ("mistake", "blunder"):
                errors.append(checker.agrees(said))
            for kind, start, reason in claims(said):
                confirmed[kind].append(checker.confirms(start, reason))
                if show and not confirmed[kind][-1][0]:
                    print(f"    NOT CONFIRMED, {kind}: {reason.remark}")
    confirmed["all"] = [one for each in confirmed.values() for one in each]
    for kind, each in confirmed.items():
        by_play, by_score = (share(sum(column), len(each)) for column in zip(*each, strict=True))
        print(f"{kind}: confirmed by its play {by_play}, and by its score too {by_score}")
    print(f"mistakes and blunders that Stockfish faults too: {share(sum(errors), len(errors))}")
    for name, seconds in zip(("time", "CPU time"), map(sorted, zip(*added, strict=True)), strict=True):
        median, p95 = statistics.median(seconds), seconds[int(0.95 * (len(seconds) - 1))]
        print(f"added {name}: median {median:.2f} s, p95 {p95:.2f} s, most {seconds[-1]:.2f} s")


if __name__ == "__main__":
    main()

"""A move and the evidence about it. Each search is made when a piece first needs it, and only once."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import chess

from agentchess.review.judgement import win_chance
from agentchess.review.reasons.combination import HELD, LONGEST, PIECE, Combination, combination
from agentchess.review.reasons.geometry import after, exchange
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.probe import GLANCE, LOOK, Outlook, Probe
from agentchess.review.reasons.reason import Arrow, Reason
from agentchess.review.reasons.words import first_person, third_person

PASS = chess.Move.null()
MOST_EXTENSIONS = 4
ONLY_MOVE = 0.12
"""The winning chances that every other move must give away."""
NOTICEABLE, DECIDED = 8, 800
"""In centipawns."""
QUOTED = 4
"""The most plies that a sentence recites before it comes to the point."""
SHOWN = 3
"""The plies of a quiet move's line."""


class Threat(NamedTuple):
    """What a side would do if the other passed."""

    board: chess.Board
    outlook: Outlook
    combination: Combination | None


class Case:
    def __init__(
        self, board: chess.Board, outlook: Outlook, probe: Probe, better: Outlook | None = None
    ) -> None:
        """With a `better` move, this one is an error, and gets no credit for what it seems to do."""
        self.board, self.outlook, self.probe, self.better = board, outlook, probe, better
        self.sound = better is None
        self.us, self.move = board.turn, outlook.line[0]
        self.after = after(board, self.move)
        self.play = self._played_out(board, outlook)
        self._only_moves: list[bool] = []

    def content(self) -> dict[str, Any]:
        return {"fen": self.board.fen(), "line": [move.uci() for move in self.play.moves[:LONGEST]]}

    @cached_property
    def combination(self) -> Combination | None:
        """What the move wins by force. Simply taking back what has just been lost wins nothing."""
        found = combination(self.play, self.outlook.score)
        if found is None or found.mate:
            return found
        owed = self.play.owed
        is_plain = found.end == 1 or self.play.is_recapture
        if not self.sound or (found.gain <= owed and (is_plain or found.gain < PIECE)):
            return None
        if not self.play.is_forcing(0) and found.gain < PIECE and not self._threatens():
            return None  # They part with the pawn of their own accord.
        if found.end > SHOWN and abs(self.outlook.centipawns) > DECIDED and not self.play.is_forcing(0):
            return None  # Where all loses, a search's defence is only one of many.
        if self.play.lead + found.gain > 0 and self.outlook.centipawns < -100:
            return None  # It accepts a sound sacrifice.
        # The score must agree: a pawn that is paid for with the position is not won.
        enough = 40 * min(found.gain, 3)
        if self.outlook.centipawns - 100 * self.play.lead >= enough or self.over_passing >= enough + 30:
            return found
        return None

    @cached_property
    def accepted(self) -> "Case | None":
        """If a combination offers a piece and the best defence declines it: what happens if it is taken."""
        square = self.play.landing(0)
        if not self.combination or self.combination.mate or self.play.takes_back(1) or len(self.play) < 2:
            return None
        if exchange(self.after, square) < (1 if self.play.victim(0) else PIECE):
            return None
        captures = self.after.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
        taken = self.probe.search(self.after, LOOK, captures)
        return Case(self.board, Outlook(taken.reply.score, (self.move, *taken.line)), self.probe)

    @cached_property
    def better_play(self) -> Play | None:
        return self._played_out(self.board, self.better) if self.better else None

    @cached_property
    def their_threat(self) -> Threat | None:
        """Before the move. None in check, where nobody may pass."""
        return self._threat(self.board)

    @cached_property
    def our_threat(self) -> Threat | None:
        """After the move."""
        return self._threat(self.after)

    @property
    def over_passing(self) -> int:
        """How much better the move is than none, in centipawns."""
        passed = self.their_threat.outlook if self.their_threat else self.runner_up
        if passed is None:
            return 0
        return self.outlook.centipawns + (passed.centipawns if self.their_threat else -passed.centipawns)

    @property
    def helps(self) -> bool:
        return self.over_passing >= NOTICEABLE

    @cached_property
    def runner_up(self) -> Outlook | None:
        """The best of the other moves."""
        others = [move for move in self.board.legal_moves if move != self.move]
        return self.probe.search(self.board, LOOK, others) if others else None

    @cached_property
    def improvement(self) -> int:
        """How much more the evaluation makes of the piece on its new square, in centipawns."""
        before = self.probe.worth(self.board, self.move.from_square)
        return self.probe.worth(self.after, self.play.landing(0)) - before

    def is_essential(self, ply: int) -> bool:
        """Whether each of our later moves up to this one is the only one that keeps the result.

        Otherwise the game was decided earlier, and this is one of several ways to finish it.
        """
        while len(self._only_moves) < ply // 2 and all(self._only_moves):
            step = 2 * len(self._only_moves) + 2
            board = self.play.boards[step]
            others = [move for move in board.legal_moves if move != self.play.moves[step]]
            rival = win_chance(self.probe.search(board, GLANCE, others).score) if others else 0
            self._only_moves.append(win_chance(self.outlook.score) - rival > ONLY_MOVE)
        return all(self._only_moves[: ply // 2])

    def tried(self, board: chess.Board, move: chess.Move, nodes: int = GLANCE) -> Threat:
        """What one move achieves in another position."""
        outlook = self.probe.search(board, nodes, [move])
        return Threat(board, outlook, combination(self._played_out(board, outlook, 2 * HELD), outlook.score))

    def reason(
        self,
        motif: str,
        weight: float,
        claim: str,
        squares: Iterable[chess.Square] = (),
        arrows: Iterable[Arrow] | None = None,
        *,
        ply: int = 0,
        **more: Any,
    ) -> Reason:
        """A claim by the piece that moves at `ply`. By default, arrows go from it to the squares."""
        play, squares = self.play, tuple(squares)
        sans = [play.san(each) for each in range(ply + 1)]
        if ply > QUOTED:
            sentence = f"In the end, with {sans[-1]}, I {first_person(claim)}."
            remark = f"{sans[0]} leads to {sans[-1]}, which {third_person(claim)}."
        elif ply:
            sentence = f"After {' '.join(sans)}, I {first_person(claim)}."
            remark = f"After {' '.join(sans[:-1])}, {sans[-1]} {third_person(claim)}."
        else:
            sentence, remark = f"I {first_person(claim)}.", f"{sans[0]} {third_person(claim)}."
        more.setdefault("line", play.moves[: max(SHOWN, ply + 1)])
        if arrows is None:
            arrows = [(play.landing(ply), square) for square in squares]
        return Reason(
            piece=play.origin(play.moves[ply].from_square, ply),
            motif=motif,
            squares=squares,
            sentence=sentence,
            remark=remark,
            arrows=tuple(arrows),
            weight=weight,
            ply=ply + 1,
            **more,
        )

    def tactic(
        self,
        motif: str,
        weight: float,
        claim: str,
        squares: Iterable[chess.Square] = (),
        arrows: Iterable[Arrow] | None = None,
        *,
        ply: int = 0,
    ) -> Reason:
        """A claim that the combination proves. The sooner it comes, the more it weighs."""
        found = self.combination
        assert found is not None
        proof: dict[str, Any] = {
            "line": found.line,
            "gain": 0 if found.mate else max(0, found.gain - self.play.owed),
            "mate": found.mate,
        }
        return self.reason(motif, weight - ply / 10, claim, squares, arrows, ply=ply, **proof)

    def _threatens(self) -> bool:
        threat, rival = self.our_threat, self.runner_up
        stands_out = rival is None or self.outlook.centipawns - rival.centipawns >= 50
        return bool(threat and threat.combination) and stands_out

    def _threat(self, board: chess.Board) -> Threat | None:
        if board.is_check() or not any(board.legal_moves):
            return None
        passed = after(board, PASS)
        passed.clear_stack()
        outlook = self.probe.search(passed, LOOK)
        return Threat(
            passed, outlook, combination(self._played_out(passed, outlook, 2 * HELD), outlook.score)
        )

    def _played_out(self, board: chess.Board, outlook: Outlook, plies: int = LONGEST + 3) -> Play:
        """A search may cut its line short, and a mate must be seen to the end."""
        line = outlook.line if outlook.score.is_mate() else self._queening(board, outlook.line)
        for _ in range(MOST_EXTENSIONS):
            if len(line) >= plies and not outlook.score.is_mate():
                break
            if not (rest := self.probe.search(after(board, *line), GLANCE).line):
                break
            line += rest
        return Play(board, line)

    def _queening(self, board: chess.Board, line: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
        """Later in its line a search may promote to a rook or a bishop, where a queen does as well."""
        for ply, move in enumerate(line):
            if ply and move.promotion in (chess.ROOK, chess.BISHOP):
                moves = chess.Move(move.from_square, move.to_square, chess.QUEEN), move
                queen, other = (
                    self.probe.search(after(board, *line[:ply]), GLANCE, [each]) for each in moves
                )
                if win_chance(other.score) - win_chance(queen.score) <= ONLY_MOVE:
                    return line[:ply] + queen.line
        return line

"""A whole protocol: each piece nominates one of its moves, and then all vote on the nominations."""

from dataclasses import dataclass

import chess

from agentchess import Candidate, Explanation, Message, Mind, PieceMind, Ranking, Voice, option


@dataclass(frozen=True)
class Nominate(Message):
    phase = "nominations"

    moves: tuple[chess.Move, ...]
    seed: int


@dataclass(frozen=True)
class Nomination(Message):
    move: chess.Move | None


@dataclass(frozen=True)
class Vote(Message):
    phase = "votes"

    board: chess.Board
    slate: tuple[chess.Move, ...]


@dataclass(frozen=True)
class Approval(Message):
    moves: tuple[chess.Move, ...]


class Voter(PieceMind):
    def answer(self, question):
        match question:
            case Nominate(moves, seed):
                mine = [move for move in moves if move.from_square == self.me.square]
                return Nomination(mine[seed % len(mine)] if mine else None)
            case Vote(board, slate):
                return Approval(tuple(move for move in slate if self.safe_after(board, move)))

    def safe_after(self, board, move):
        after = board.copy(stack=False)
        after.push(move)
        square = move.to_square if move.from_square == self.me.square else self.me.square
        return not after.is_attacked_by(not self.me.color, square)


@dataclass(frozen=True)
class Elected(Candidate):
    against: tuple

    def reasons(self):
        return {"against": [piece.name for piece in self.against]}

    def explain(self, board):
        voices = []
        for piece in self.against:
            square = self.move.to_square if piece.square == self.move.from_square else piece.square
            voices.append(Voice(square, -1, f"{piece.title}: I would be attacked, so I vote against"))
        return Explanation(f"{self.score:g} votes", {"against": str(len(voices))}, tuple(voices))


@dataclass
class Ballot(Mind):
    """Approval voting: a piece approves every nomination that leaves it safe."""

    king_votes: int = option(1, "how many votes the king has", low=0)

    def recruit(self, me):
        return Voter(me)

    def deliberate(self, army, question):
        dice = question.dice()
        nominations = yield army.ask(Nominate(question.moves, dice.getrandbits(16)))
        slate = [reply.move for reply in nominations.values() if reply.move]
        dice.shuffle(slate)

        approvals = yield army.ask(Vote(question.board, tuple(slate)))
        candidates = [self.count(move, approvals) for move in slate]
        candidates.sort(key=lambda candidate: -candidate.score)
        tied = tuple(each.move for each in candidates if each.score == candidates[0].score)
        return Ranking(candidates, tied=tied)

    def count(self, move, approvals):
        against = tuple(piece for piece, approval in approvals.items() if move not in approval.moves)
        in_favour = [piece for piece in approvals if piece not in against]
        votes = sum(self.king_votes if piece.kind == chess.KING else 1 for piece in in_favour)
        return Elected(move, votes, against)

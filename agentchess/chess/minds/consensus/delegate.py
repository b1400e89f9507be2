"""The piece's half. It knows its own moves and its own danger, and has to ask for all the rest."""

import random

import chess

from agentchess.chess.army.mind import PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.minds.consensus import messages as m
from agentchess.chess.minds.consensus.stakes import Judge, danger_in
from agentchess.core.actors.messages import Message
from agentchess.core.actors.talk import ALL, Letter


class Delegate(PieceMind):
    _sitting = 0

    def answer(self, question: Message) -> Message:
        match question:
            case m.Open():
                self._open(question)
            case m.Recall(again) if self._futures and len(self._stakes) < self._size:
                if again:
                    self._ask_again()
                return m.Waiting()
            case m.Speak(ballot):
                if ballot == 1 and self._futures:
                    own = max(map(self._motion, self._futures), key=lambda motion: motion.rank)
                    self._motions[own.move] = own
                if self._motions:
                    self.tell(ALL, m.Backing(self._sitting, self._best()))
            case m.CastVote(ballot) if self._motions:
                self._vote(ballot)
            case m.Count(ballot) if self._motions and self._best().mover == self.me:
                votes = len(self._votes.get(ballot, ()))
                motions = tuple(sorted(self._motions.values(), key=lambda motion: motion.rank, reverse=True))
                return (m.Carried if 2 * votes > self._size else m.Undecided)(motions, votes, self._size)
        return m.Ready()

    def respond(self, letter: Letter) -> m.Stakes | None:
        return self._judged(letter.content) if letter.content.sitting == self._sitting else None

    def read(self, letter: Letter) -> None:
        if letter.content.sitting != self._sitting:
            return
        match letter.content:
            case m.Stakes(piece=piece) as stakes:
                self._stakes[piece] = stakes
            case m.Backing(motion=motion):
                self._motions[motion.move] = motion
            case m.Vote(ballot=ballot):
                self._votes.setdefault(ballot, set()).add(letter.sender)

    def _open(self, opening: m.Open) -> None:
        self._sitting, self._pieces, self._seed = opening.sitting, opening.pieces, opening.seed
        self._size, self._judge = len(opening.pieces), Judge(self.me, opening.board)
        self._motions: dict[chess.Move, m.Motion] = {}
        self._votes: dict[int, set[str]] = {}
        mine = [move for move in opening.moves if move.from_square == self.me.square]
        self._futures = {move: _after(opening.board, move) for move in mine}
        self._prizes = {move: self._judge.prize(move, after) for move, after in self._futures.items()}
        for after in self._futures.values():
            after.clear_stack()
        self._question = m.WhatIf(self._sitting, self._futures)
        self._stakes = {self.me: self._judged(self._question)}
        if mine:
            self.ask(ALL, self._question)

    def _judged(self, question: m.WhatIf) -> m.Stakes:
        stakes = {move: self._judge.stake(move, after) for move, after in question.futures.items()}
        return m.Stakes(self._sitting, self.me, stakes)

    def _ask_again(self) -> None:
        heard = {piece.name for piece in self._stakes}
        for name in self._pieces:
            if name not in heard:
                self.ask(name, self._question)

    def _motion(self, move: chess.Move) -> m.Motion:
        """A teammate that it has not heard from is taken to have no objection."""
        stakes: dict[Post, m.Stake] = {piece: said.stakes[move] for piece, said in self._stakes.items()}
        prize, ending = self._prizes[move]
        score = prize
        if ending in ("", "a repetition"):
            score += sum(stake.gain for stake in stakes.values()) - danger_in(list(stakes.values()))
        lot = random.Random(f"{self._seed} {move}").random()
        return m.Motion(move, round(score, 3), lot, self.me, prize, stakes, ending)

    def _best(self) -> m.Motion:
        return max(self._motions.values(), key=lambda motion: motion.rank)

    def _vote(self, ballot: int) -> None:
        if (best := self._best()).mover == self.me:
            self._votes.setdefault(ballot, set()).add(self.address)
        else:
            self.tell(best.mover.name, m.Vote(self._sitting, best.move, ballot))


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    after = board.copy(stack=board.halfmove_clock)
    after.push(move)
    return after

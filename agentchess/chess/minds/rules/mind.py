"""The supervisor's half: spread the news, gather the desires, and pick who moves."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property

import chess

from agentchess.chess.army.mind import Army, Mind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking, tied_for_first
from agentchess.chess.minds.own.sight import WHOLE_BOARD
from agentchess.chess.minds.rules.desired import CHOSEN, DesiredMove
from agentchess.chess.minds.rules.news import game_news
from agentchess.chess.minds.rules.piece import Consult, LookAround, RulesPiece
from agentchess.chess.minds.rules.rulebook import RULEBOOK
from agentchess.chess.values import WORTH
from agentchess.core.actors.mind import option
from agentchess.core.actors.rounds import Rounds
from agentchess.core.rules.reasoner import Reasoner, reasoner_for
from agentchess.core.support.errors import InputError


@dataclass
class Rules(Mind):
    """Each piece sees only its surroundings, and CLIPS rules turn what it sees into desires."""

    choose: str = option("score", "how the piece that moves is picked", choices=tuple(CHOSEN))
    dir: str = option("", "a folder of your own rule files; those that it lacks are built in")
    pawn_radius: int = option(3, "how far a pawn sees, in files plus ranks", low=0, high=WHOLE_BOARD)
    knight_radius: int = option(6, "how far a knight sees", low=0, high=WHOLE_BOARD)
    bishop_radius: int = option(6, "how far a bishop sees", low=0, high=WHOLE_BOARD)
    rook_radius: int = option(7, "how far a rook sees", low=0, high=WHOLE_BOARD)
    queen_radius: int = option(9, "how far a queen sees", low=0, high=WHOLE_BOARD)
    king_radius: int = option(9, "how far the king sees", low=0, high=WHOLE_BOARD)
    radius: int | None = option(None, "one radius for every kind, instead of those", low=0, high=WHOLE_BOARD)
    radius_scale: float = option(1.0, "multiplies every radius", low=0, high=WHOLE_BOARD)

    def __post_init__(self) -> None:
        for each in fields(self) if self.radius is not None else ():
            if each.name.endswith("_radius") and getattr(self, each.name) != each.default:
                raise InputError(f"radius sets every kind's radius, so give either it or {each.name}")

    @cached_property
    def radii(self) -> dict[chess.PieceType, int]:
        def radius_of(kind: chess.PieceType) -> int:
            radius = getattr(self, f"{chess.piece_name(kind)}_radius") if self.radius is None else self.radius
            return min(WHOLE_BOARD, math.floor(radius * self.radius_scale + 0.5))

        return {kind: radius_of(kind) for kind in chess.PIECE_TYPES}

    def rules_of(self, kind: chess.PieceType) -> Reasoner:
        return reasoner_for(RULEBOOK.files_for(chess.piece_name(kind), self.dir))

    def check_files(self) -> None:
        if self.dir:
            self.prepare(lambda line: None)

    def prepare(self, notify: Callable[[str], None]) -> None:
        if self.dir:
            RULEBOOK.check(self.dir)
        for kind in chess.PIECE_TYPES:
            self.rules_of(kind)

    def recruit(self, me: Post) -> RulesPiece:
        return RulesPiece(me, self.radii, self.rules_of)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        board, dice = question.board, question.dice()
        reports = yield army.ask(LookAround(board), partial=True)
        news = dict.fromkeys([*game_news(board), *(item for said in reports.values() for item in said.news)])
        replies = yield army.ask(Consult(board, tuple(news), dice.getrandbits(30)), partial=True)

        candidates = [
            DesiredMove(move, round(desire - said.stay, 6), piece, self.choose, replies)
            for piece, said in replies.items()
            for move, desire in said.moves.items()
        ]
        dice.shuffle(candidates)
        candidates.sort(key=lambda each: -each.score)

        # Those who would rather stay come last, the least reluctant first, in case one has to be forced.
        volunteers = self.in_turn([each for each in candidates if not each.forced], dice)
        candidates = volunteers + [each for each in candidates if each.forced]
        return Ranking(candidates, tied=tied_for_first(candidates, question.moves, self.standing))

    def standing(self, candidate: DesiredMove) -> tuple[float, object]:
        """Only the shuffle orders candidates that are equal in this."""
        if candidate.forced or self.choose == "score":
            return candidate.score, None
        return candidate.score, WORTH[candidate.piece.kind] if self.choose == "hierarchy" else candidate.piece

    def in_turn(self, candidates: list[DesiredMove], dice: random.Random) -> list[DesiredMove]:
        """Orders the pieces. Each piece's own moves stay in the order of its desire."""
        if self.choose == "hierarchy":
            return sorted(candidates, key=lambda each: -WORTH[each.piece.kind])
        if self.choose == "random":
            lots = {piece: dice.random() for piece in sorted({each.piece for each in candidates})}
            return sorted(candidates, key=lambda each: lots[each.piece])
        return candidates

"""The actors of an army that learns."""

from agentchess.chess.army.piece import Piece
from agentchess.chess.army.supervisor import ArmySupervisor
from agentchess.core.actors.learning import LearningMember, LearningSupervisor


class LearningPiece(LearningMember, Piece):
    pass


class LearningArmySupervisor(LearningSupervisor, ArmySupervisor):
    member_class = LearningPiece

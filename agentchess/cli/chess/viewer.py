"""A game of chess in the terminal."""

import chess
import chess.pgn
from rich.text import Text

from agentchess.chess.pictures.scenes import player, scenes_of
from agentchess.cli.chess.board import board_text
from agentchess.cli.viewer import Viewer


class ChessViewer(Viewer):
    def __init__(self, game: chess.pgn.Game, *, flipped: bool) -> None:
        self.scenes, self.flipped = scenes_of(game), flipped
        super().__init__(f"{player(game, chess.WHITE)} - {player(game, chess.BLACK)}", len(self.scenes))
        self.keys["f"] = "flip", self._flip

    def parts(self, ply: int) -> list[Text]:
        scene = self.scenes[ply]
        parts = [board_text(scene.board, flipped=self.flipped), Text(scene.move, "bold")]
        return parts + [Text(words) for words in (scene.comment, scene.result) if words]

    def _flip(self) -> None:
        self.flipped = not self.flipped

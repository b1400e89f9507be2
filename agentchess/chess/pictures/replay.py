"""A whole game as pictures."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import chess
import chess.pgn
from PIL.Image import Image

from agentchess.chess.pictures.drawing import draw_scene
from agentchess.chess.pictures.scenes import Scene, player, scenes_of


def pictures_of(
    game: chess.pgn.Game, *, flipped: bool = False, track: Callable[[Sequence[Scene]], Iterable[Scene]] = iter
) -> Iterator[Image]:
    """One for each position, to give to the savers in `export`. `track` may show the progress."""
    white, black = player(game, chess.WHITE), player(game, chess.BLACK)
    for scene in track(scenes_of(game)):
        yield draw_scene(scene, white=white, black=black, flipped=flipped)

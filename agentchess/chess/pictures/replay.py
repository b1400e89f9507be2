"""A whole game as pictures."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import chess
import chess.pgn
from PIL import Image

from agentchess.chess.pictures import drawing
from agentchess.chess.pictures.scenes import Scene, player, scenes_of


def pictures_of(
    game: chess.pgn.Game, *, flipped: bool = False, track: Callable[[Sequence[Scene]], Iterable[Scene]] = iter
) -> Iterator[Image.Image]:
    """One for each position, to give to the savers in `export`. `track` may show the progress."""
    white, black = player(game, chess.WHITE), player(game, chess.BLACK)
    for scene in track(scenes_of(game)):
        yield drawing.draw_scene(scene, white=white, black=black, flipped=flipped)


def gif_palette() -> Image.Image:
    """The colours of every kind of square under both armies, and the shades of the lettering."""
    grounds = drawing.LIGHT, drawing.DARK, drawing.LIGHT_MOVED, drawing.DARK_MOVED
    tiles = [drawing.tile(ground, symbol) for ground in grounds for symbol in "Qq"]
    tiles += [drawing.tile(ground, symbol, True) for ground in grounds[:2] for symbol in "Kk"]
    lettering = drawing.tile(drawing.BACKGROUND, None).copy()
    lettering.paste(drawing.TEXT, mask=Image.linear_gradient("L").resize(lettering.size))
    sample = Image.new("RGB", (drawing.SQUARE * (len(tiles) + 2), drawing.SQUARE), drawing.BACKGROUND)
    for index, image in enumerate([*tiles, lettering]):
        sample.paste(image, (index * drawing.SQUARE, 0))
    return sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)

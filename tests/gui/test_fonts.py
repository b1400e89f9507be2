import pygame
import pytest
from agentchess_gui.toolkit.paint import fonts


@pytest.mark.parametrize("pixels", range(11, 17))
def test_moves_stand_apart_at_every_size(pixels):
    pygame.font.init()
    assert fonts.width("e4 c5", pixels, False) - fonts.width("e4c5", pixels, False) >= 4

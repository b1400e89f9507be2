"""The window of Stratego."""

from ..toolkit.games import GameEntry

ENTRY = GameEntry("Stratego", "agentchess_gui.stratego.launch:open_stratego")

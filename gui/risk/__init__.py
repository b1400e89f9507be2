"""The window of Risk."""

from ..toolkit.games import GameEntry

ENTRY = GameEntry("Risk", "agentchess_gui.risk.launch:open_risk")

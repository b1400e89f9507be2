"""The chess window."""

from ..toolkit.games import GameEntry

ENTRY = GameEntry("Chess", "agentchess_gui.launch:open_chess")

"""The window of Capture the Flag."""

from ..toolkit.games import GameEntry

ENTRY = GameEntry("Capture the Flag", "agentchess_gui.ctf.launch:open_ctf")

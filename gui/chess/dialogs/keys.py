"""The keys of the chess window, and what the mouse does."""

from ...toolkit.dialogs.keys import KeysDialog

LEFT = {
    "Playing": [
        ("Nf3 Enter", "Type a move, or its squares: g1f3"),
        ("Esc", "Cancel a promotion or a premove"),
        ("Ctrl+N", "New game"),
        ("Ctrl+G", "Rematch"),
        ("Ctrl+Z", "Take back"),
        ("Ctrl+H", "Hint: the idea, the piece, the move"),
        ("W Ctrl+K", "Why not this move? The coach"),
        ("Ctrl+D", "Offer or claim a draw"),
        ("Ctrl+R", "Resign"),
        ("Space", "What the status line says"),
        ("S", "One move, between two engines"),
    ],
    "Mouse": [
        ("Drag", "Move; out of turn, premove"),
        ("Right-drag", "Draw an arrow, or ring a square"),
        ("Right-click", "The menu of a move in the list"),
        ("Wheel", "Step through the game"),
        ("Drop", "Open a file dropped on the window"),
    ],
    "Presenting": [
        ("F9 F10 F11", "Light theme, larger text, full screen"),
        ("F2", "A tour of the minds"),
        ("M", "Mute"),
    ],
}
RIGHT = {
    "Looking": [
        ("Left Right", "Step through the game"),
        ("Home End", "First position, last move"),
        ("Up Down", "Candidates, messages or variations"),
        ("Enter Bksp", "Step through messages finer, coarser"),
        ("Tab", "The next tab"),
        ("V", "Hide or show them all"),
        ("Ctrl+E", "Review the game"),
        ("Ctrl+F", "Flip the board"),
    ],
    "Studying": [
        ("Ctrl+B", "Set up a position"),
        ("[ ] Ctrl+L", "Previous, next chapter; list them"),
        ("Ctrl+T !", "Comment on the move, mark it"),
        ("Ctrl+Up Del", "Promote or delete a variation"),
        ("Ctrl+Z Ctrl+Y", "Undo, redo an edit"),
    ],
    "Files": [
        ("Ctrl+O", "Open a PGN file or a trace"),
        ("Ctrl+U", "Resume a game or an analysis"),
        ("Ctrl+S", "Save as PGN"),
        ("Ctrl+P", "Export a picture, or the messages"),
        ("Ctrl+C", "Copy the position as FEN"),
        ("Ctrl+Shift+C", "Copy the game as PGN"),
        ("Ctrl+V", "Paste a FEN or a PGN"),
        ("F3 Ctrl+Q", "Another game, quit"),
    ],
}


def keys_dialog() -> KeysDialog:
    return KeysDialog([LEFT, RIGHT], "The pieces were drawn by Colin M. L. Burnett.")

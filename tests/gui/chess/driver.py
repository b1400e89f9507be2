"""A user of the chess window, who also knows the squares by name."""

import chess

from tests.gui.driver import Driver


class ChessDriver(Driver):
    @property
    def game(self):
        return self.session.game

    @property
    def moves(self):
        return [node.san() for node in self.game.record.mainline()]

    def send(self, *events):
        """Waits for the verdict on a flag or a resignation, which takes a moment."""
        super().send(*events)
        while self.session.playing.losing:
            self.session.background.deliver(1)
            super().send()

    def rect_of(self, name):
        if name in chess.SQUARE_NAMES:
            return self.app.screen.board.grid.square(chess.parse_square(name))
        return super().rect_of(name)

    def wait_for_turn(self):
        self.wait(lambda: not self.game.live or self.game.board.turn in self.game.humans)

    def play(self, moves):
        """Types each move, and waits for any answer."""
        for move in moves.split():
            self.write(move)
            self.key("return")
            self.wait_for_turn()

"""The line of play that the move list shows, and the place in it that the board shows."""

import chess
import chess.pgn
from chess.pgn import GameNode

from agentchess.core.support.data_folder import data_folder
from agentchess.library.openings import catalogue

OPENING_PLIES = 40


def numbered(board: chess.Board, move: chess.Move) -> str:
    """Such as `3. Bb5` or `3… a6`."""
    return f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '…'} {board.san(move)}"


def line_text(board: chess.Board, moves: tuple[chess.Move, ...], plies: int = 12, last: int = 99) -> str:
    """The moves in SAN, as far as they are legal, or only the `last` few of them."""
    board, words = board.copy(stack=False), list[str]()
    for ply, move in enumerate(moves[:plies]):
        if move and not board.is_legal(move):
            break
        if ply >= min(plies, len(moves)) - last:
            word = numbered(board, move) if board.turn == chess.WHITE or not words else board.san(move)
            words.append(word if move else word.replace("--", "(passes)"))
        board.push(move)
    return " ".join(word.replace(" ", "\N{NO-BREAK SPACE}") for word in words)


class Line:
    """A path through a game's tree from its start to an end. Index 0 is the start, and 1 the first move."""

    def __init__(self, record: chess.pgn.Game) -> None:
        self.nodes: list[GameNode] = [record]
        self.boards = [record.board()]
        self.sans = [""]
        self.ply = 0
        self._openings: dict[GameNode, str | None] = {}
        self.show(record)

    @property
    def node(self) -> GameNode:
        return self.nodes[self.ply]

    @property
    def board(self) -> chess.Board:
        """The position shown, without its history. Copy it to change it."""
        return self.boards[self.ply]

    @property
    def end(self) -> int:
        return len(self.nodes) - 1

    @property
    def fork(self) -> int | None:
        """The last ply that this line shares with the game's own, or None if it is the game's own."""
        pairs = zip(self.nodes, self.nodes[1:], strict=False)
        return next((ply for ply, (node, child) in enumerate(pairs) if node.next() is not child), None)

    def go(self, ply: int) -> None:
        self.ply = max(0, min(ply, self.end))

    def show(self, node: GameNode) -> None:
        """Takes the line through this node, and goes there. Call it whenever the tree has changed."""
        path = [node]
        while path[-1].parent is not None:
            path.append(path[-1].parent)
        self.ply = len(path) - 1
        path = [*reversed(path), *node.mainline()]

        kept = sum(old is new for old, new in zip(self.nodes, path, strict=False))
        del self.boards[kept:], self.sans[kept:]
        for step in path[kept:]:
            assert step.move is not None
            board = self.boards[-1].copy(stack=False)
            self.sans.append(board.san_and_push(step.move))
            self.boards.append(board)
        self.nodes = path

    def extend(self) -> None:
        """Takes in the moves that were added at the end, and stays where it is."""
        ply = self.ply
        self.show(self.nodes[-1])
        self.ply = ply

    def history(self, ply: int) -> chess.Board:
        """A position with the moves that led to it, which engines need to see repetitions."""
        board = self.boards[0].copy()
        for node in self.nodes[1 : ply + 1]:
            assert node.move is not None
            board.push(node.move)
            if not node.move:
                board.clear_stack()  # An engine cannot be told of a pass.
        return board

    def opening(self) -> str | None:
        ply = min(self.ply, OPENING_PLIES)
        if self.nodes[ply] not in self._openings:
            opening = catalogue(data_folder()).of(self.history(ply))
            self._openings[self.nodes[ply]] = opening.name if opening else None
        return self._openings.get(self.nodes[ply])

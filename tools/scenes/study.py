"""A study in the chess window, and the board editor."""

from tests.gui.chess.driver import ChessDriver

from .chess import Shoot, window

__all__ = ["window"]

IN_THE_DOCS = ("study",)
STUDY = """[Event "First traps: The pin that is none"]

{ A piece that is pinned to the queen may still move. This chapter shows when it should. }
1. e4 e5 2. Nf3 d6 3. Bc4 Nc6 4. Nc3 Bg4 5. h3 $1
{ First ask the bishop where it wants to go.

The sacrifice on e5 is tempting at once, but then the knight on c6 takes back and guards the bishop, and White
is simply a piece down. On h5 nothing will guard it, and the same idea wins at least a pawn. }
{ [%csl Rf7,Yg4][%cal Gf3e5,Rc4f7,Bd1h5] }
( 5. Nxe5 $4 Nxe5 $19 { The knight guards g4. } ( 5... Bxd1 $4 6. Bxf7+ Ke7 7. Nd5# ) )
5... Bh5 $2 ( 5... Bxf3 6. Qxf3 Nf6 $14 ) ( 5... Be6 $5 6. Bxe6 fxe6 7. d4 ) 6. Nxe5 $3 Bxd1 $4
( 6... Nxe5 7. Qxh5 Nxc4 8. Qb5+ $1 c6 ( 8... Qd7 9. Qxc4 ) 9. Qxc4 $16 ) ( 6... dxe5 7. Qxh5 $16 )
7. Bxf7+ Ke7 8. Nd5# *

[Event "First traps: The back rank"]
[FEN "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"]

{ Black is to move. Why does the check on d1 fail? } 1... h6 ( 1... Rd1+ $4 2. Rxd1 ) *

[Event "First traps: Smothered mate"]
[FEN "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1"]

1. Qg8+ $3 Rxg8 2. Nf7# *
"""


def reading(user: ChessDriver, shoot: Shoot) -> None:
    path = user.session.store.folder / "traps.pgn"
    path.write_text(STUDY, encoding="utf-8")
    user.drop(path)
    user.wait(lambda: user.game.chapter)
    shoot("study-start")
    user.session.go(9)
    shoot("study")
    for name, steps in {"chapter-menu": ["Chapters"], "chapters": ["Chapters", "All chapters…"]}.items():
        user.click(*steps)
        shoot(name)
        user.key("escape")


def editing(user: ChessDriver, shoot: Shoot) -> None:
    user.key("ctrl+t", "ctrl+shift+left")
    shoot("writing")
    user.key("escape")
    user.click("More")
    shoot("marks")
    user.key("escape")
    user.click("Nxe5", button=3)
    shoot("move-menu")
    user.click("Delete from here")
    shoot("deleted")
    user.session.go(9)
    user.click("Review tab")
    shoot("another-tab")
    user.write("v")
    shoot("no-tabs")
    user.write("v")


def editor(user: ChessDriver, shoot: Shoot) -> None:
    user.click("Editor")
    shoot("editor")
    user.click("Clear", "White king", "e1")
    user.drag("White rook", "h1")
    shoot("editor-illegal")


ALL = reading, editing, editor
FOR_THE_DOCS = (reading,)

"""A small engine for either protocol: `fake_engine.py BEHAVIOUR [ARGUMENT]`.

It plays the legal move that comes first in the alphabet, and misbehaves at its second move.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(os.environ["FAKE_ENGINE_LIBRARY"])

import chess

behaviour, argument = [*sys.argv[1:], ""][:2]
board = chess.Board()
turns = 0
book = behaviour != "bookless"


def say(line):
    print(line, flush=True)


def flood(text):
    while True:
        os.write(1, text * 1000)
        os.write(2, text * 1000)


def choose():
    global turns
    turns += 1
    if behaviour == "sleepy":
        time.sleep(float(argument))
    while behaviour == "gated" and turns > 8 and not Path(argument).exists():
        time.sleep(0.02)
    if turns == 2 or behaviour == "incorrigible":
        match behaviour:
            case "illegal" | "incorrigible":
                return argument or "a1h8"
            case "crash":
                sys.exit("the table is full")
            case "silent":
                time.sleep(60)
            case "slow":
                time.sleep(float(argument))
            case "flood":
                flood(b"info string and another thing\n")
            case "endless":
                flood(b"no line end ")
            case "chatty":
                sys.stdout.buffer.write(b"\xff\xfe" * 500_000 + b"\n" + b"info nodes 1\n" * 50_000)
            case "resign":
                return "resign"
            case "stubborn":
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
                Path(argument, str(os.getpid())).touch()
                time.sleep(60)
    return min(move.uci() for move in board.legal_moves)


def uci(word, rest):
    global board
    if word == "uci":
        time.sleep(float(argument) if behaviour == "late" else 0)
        say("option name Skill Level type spin default 20 min 0 max 20")
        book_option = argument if behaviour == "option" else "OwnBook type check default true"
        say(f"option name {book_option}")
        say("option name Style type combo default Solid var Solid var Very Wild")
        say("uciok")
    elif word == "isready":
        say("readyok")
    elif word == "position":
        root, _, moves = rest.partition(" moves ")
        board = chess.Board() if root == "startpos" else chess.Board(root.removeprefix("fen "))
        for move in moves.split():
            board.push_uci(move)
    elif word == "go":
        move = choose()
        say(f"info depth 3 multipv 1 score {argument if behaviour == 'score' else 'cp 12'} pv {move}")
        say("info depth 3 multipv 2 score cp -777\ninfo string score cp 888")
        say(f"bestmove {move} ponder a1a1" + ("\nbestmove h8h8" if behaviour == "chatty" else ""))


def xboard(word, rest):
    global book
    if word == "protover":
        say('feature ping=1 setboard=1 usermove=1 san=1 option="Skill Level -spin 20 0 20"')
        lack = {"pingless": "ping=0", "editor": "setboard=0"}.get(behaviour, "")
        say(f"feature {lack} done=1")
    elif word == "book" and behaviour in ("bookish", "bookless"):
        book = not book
        say("book on" if book else "book off")
    elif word == "book" and behaviour == "brittle":
        sys.exit("no such square")
    elif word in ("book", "bk"):
        say(f"Illegal move: {word} {rest}")
    elif word == "result" and behaviour == "pingless":
        say("0-1 {Black mates}\n1-0 {White mates}")
    elif word == "go" and behaviour == "says":
        say(argument)
        say(f"move {choose()}")
    elif word == "go" and behaviour in ("bookish", "bookless") and book:
        say("move e2e4")
    elif word == "ping":
        say(f"pong {rest}")
    elif word == "new":
        board.reset()
    elif word == "setboard":
        board.set_fen(rest)
    elif word == "usermove":
        board.push_san(rest)
    elif word == "go" and behaviour == "claim":
        say("1/2-1/2 {I have had enough}")
    elif word == ("?" if behaviour == "unhurried" else "go"):
        move = choose()
        say("3 12 0 100 e4")
        say(move if move == "resign" else f"move {move}")
        if behaviour not in ("illegal", "incorrigible", "resign") or move in map(str, board.legal_moves):
            board.push_uci(move)


if behaviour == "stillborn" or (behaviour == "once" and Path(argument).exists()):
    sys.exit("no licence")
if behaviour == "once":
    Path(argument).touch()
    behaviour = "crash"
if behaviour == "parent":
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], stdout=subprocess.DEVNULL)
    Path(argument).write_text(str(child.pid))
    behaviour = "crash"
protocol = None
for line in sys.stdin:
    if behaviour in ("log", "editor"):
        with Path(argument).open("a") as log:
            log.write(line)
    word, _, rest = line.strip().partition(" ")
    if behaviour == "frozen" and turns and word == argument:
        time.sleep(600)
    if word == "quit":
        break
    protocol = protocol or (uci if word == "uci" else xboard)
    protocol(word, rest)
os._exit(0)  # Python's tidying would be a fifth of its life.

"""A UCI engine for Black that knows one game. Its argument names its habit."""

import sys
import time
from pathlib import Path

REPLIES = ["e7e5", "b8c6", "g8f6"]
habit, *details = sys.argv[1:]


def say(line):
    print(line, flush=True)


if habit == "is-mute":
    time.sleep(600)
for line in sys.stdin:
    word, *words = line.split()
    if word == "uci":
        say("id name <b>Small</b> & Co\noption name Kind type check default true\nuciok")
    elif word == "setoption" and habit == "notes":
        Path(details[0]).write_text(words[-1])
    elif word == "isready":
        say("readyok")
    elif word == "position":
        reply = REPLIES[len(line.partition(" moves ")[2].split()) // 2]
    elif word == "go":
        # The test has it die once, or move, by way of a file.
        if habit == "dies" and not Path(details[0]).exists():
            Path(details[0]).touch()
            sys.exit(3)
        say(f"info depth 7 score cp -150 pv {reply}")
        if habit == "ponders" and details:
            Path(details[0]).touch()
        while habit == "waits" and not Path(details[0]).exists():
            time.sleep(0.01)
        if habit != "ponders":
            say("bestmove e2e4" if habit == "cheats" else f"bestmove {reply}")
    elif word == "stop" and habit == "ponders":
        say(f"bestmove {reply}")

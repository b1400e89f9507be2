"""A data folder's games, as the first release of the window saved them."""

from pathlib import Path

FORKED = Path(__file__).with_name("forked.pgn")
"""A reviewed game, in which Black allows a fork."""
EXPORT = """[White "Rival"] [Black "MyAccount"] [Result "1-0"] [UTCDate "2024.12.01"] [UTCTime "20:15:09"]
[WhiteElo "1650"]
1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Bc4 {[%eval 0.0]} Nc6 {[%eval 0.1]} 3. Qh5 {[%eval -0.3]}
Nf6 {[%eval #1]} 4. Qxf7# 1-0
"""
_GAMES = {
    "2025-01-31-180512-000001": ("Human", "AgentChess classic", "1. e4 e5 2. Qh5 Ke7 3. Qxe5#", "1-0"),
    "2025-02-02-090000-000002": ("AgentChess lookahead, level 3", "Human", "1. e4 c5 2. h3", "1-0"),
    "2025-02-03-090000-000003": ("Human", "AgentChess classic", "1. c4 a6", "*"),
    "2025-02-04-090000-000004-analysis": ("Human", "Human", "1. d4 (1. e4) 1... a6", "*"),
}


def save_games(folder):
    (folder / "games").mkdir(parents=True, exist_ok=True)
    for name, (white, black, moves, result) in _GAMES.items():
        tags = {"Event": "Casual game", "Site": "AgentChess", "Date": name[:10].replace("-", ".")}
        tags |= {"White": white, "Black": black, "Result": result}
        text = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
        (folder / "games" / f"{name}.pgn").write_text(f"{text}\n{moves} {result}\n")
    return folder

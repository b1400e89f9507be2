"""Games, moves and standings as tidy tables, with the same columns in every game."""

from collections.abc import Callable, Sequence
from typing import Any

from agentchess.core.game import Game
from agentchess.core.record import FAULTS, Record, Side
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.statistics import Elo
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.table import Row, Table

GAMES = "series game side player opponent place points reason moves seconds messages faults"
MOVES = "series game ply side seat player action seconds clock messages"


def games_table(game: Game, records: Sequence[Record], points: Callable[[Record, Side], float]) -> Table:
    """A row for each player of each game."""
    rows, seats = [], game.seats
    for record in records:
        for side, player in enumerate(record.players):
            steps = [step for step in record.steps if seats[step.seat] == side]
            others = ", ".join(name for at, name in enumerate(record.players) if at != side)
            cells = (
                *(record.series, record.number, game.sides[side], player, others),
                *(record.places[side], points(record, side), record.reason, len(steps)),
                round(sum(step.seconds for step in steps), 6),
                sum(step.messages or 0 for step in steps),
                sum(fault.side == side for fault in record.faults),
            )
            rows.append(dict(zip(GAMES.split(), cells, strict=True)))
    return Table(GAMES.split(), rows)


def moves_table(game: Game, records: Sequence[Record]) -> Table:
    """A row for each action after the opening. The numbers in a player's report are further columns."""
    rows, names, seats, sides = [], MOVES.split(), game.seats, game.sides
    for record in records:
        for ply, step in enumerate(record.steps, 1):
            side = seats[step.seat]
            cells = record.series, record.number, ply, sides[side], step.seat, record.players[side]
            row = dict(zip(names, (*cells, *step[1:5]), strict=True))
            report = {k: v for k, v in (step.report or {}).items() if isinstance(v, int | float | None)}
            rows.append(report | row)
    return Table(names, rows)


def standings_table(contest: Contest, players: Sequence[dict[str, Any]]) -> Table:
    """`players` are those of the contest's JSON, best first. They may have `elo` and `points`."""
    placings, rows = {each["name"]: each for each in contest.placings()}, []
    for rank, player in enumerate(players, 1):
        placing = placings[name := player["name"]]
        games, wins, draws = sum(placing["places"]), placing["wins"], placing["draws"]
        points = wins + draws / 2 * (len(contest.game.sides) == 2)
        row = {"rank": rank, "player": name, "games": games, "points": float(player.get("points", points))}
        row |= {"wins": wins, "draws": draws, "losses": games - wins - draws}
        row |= {"score": round(points / games, 4) if games else None}
        row |= elo_columns(Elo(**player["elo"])) if "elo" in player else {}
        row |= {key: placing[key] for key in ("moves", "seconds_per_move", "messages_per_move")}
        rows.append(row | {f"faults_{kind.split()[0]}": placing["faults"][kind] for kind in FAULTS})
    return Table((), rows)


def tournament_table(tournament: Tournament) -> Table:
    """Whoever was left out comes last, with the cause."""
    players = tournament.to_dict()["players"]
    table = standings_table(tournament, players)
    rows: list[Row] = [
        row | {"rank": rank} for rank, row in zip(tournament.ranks(players), table, strict=True)
    ]
    if not tournament.classroom and not tournament.roll.left_out:
        return Table((), rows)
    files = {each.name: each.target for each in tournament.entrants if each.is_file}
    rows = [row | {"file": files.get(row["player"]), "left_out": None} for row in rows]
    for name, file, cause in tournament.roll.left_out:
        if name:
            rows.append({"player": name, "games": 0, "points": 0.0, "file": file, "left_out": cause})
    return Table((), rows)


def elo_columns(elo: Elo) -> Row:
    return dict(zip(("elo", "elo_low", "elo_high"), elo.to_dict().values(), strict=True))

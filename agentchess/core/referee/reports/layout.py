"""The results of matches and tournaments, as lines and columns."""

from collections.abc import Sequence

from agentchess.core.referee.contest import Contest
from agentchess.core.referee.entrant import LeftOut
from agentchess.core.referee.match import Match
from agentchess.core.referee.standings import Standing
from agentchess.core.referee.statistics import Score, Sprt, signed
from agentchess.core.referee.tally import faults_text
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.report import Block, Columns
from agentchess.core.traces.words import counted

WIDEST_CROSS_TABLE = 20


def of_match(match: Match) -> list[Block]:
    score, evidence = match.score, match.evidence.score
    lines: list[Block] = [
        f"{' - '.join(match.names)}: {points_text(score.points)} - {points_text(score.games - score.points)} "
        f"(+{score.wins} ={score.draws} -{score.losses}), {score.share:.1%}",
    ]
    if score.games > 1:
        lines.append(f"Elo difference: {evidence.elo()}")
        lines.append(f"Pairs with 0, 0.5, 1, 1.5 and 2 points: {', '.join(map(str, score.pairs))}")
    if match.sprt:
        lines.append(_sprt_line(match.sprt, evidence))
    for conduct in match.placings():
        parts = [f"faults: {faults_text(conduct['faults'])}"]
        if conduct["messages_per_move"]:
            parts.insert(0, f"{conduct['messages_per_move']:.0f} messages a move")
        if conduct["moves"]:
            mean, median = milliseconds(conduct["seconds_per_move"]), milliseconds(conduct["median_seconds"])
            parts.insert(0, f"{mean} a move (median {median})")
        lines.append(f"{conduct['name']}: {', '.join(parts)}")
    return lines


def _sprt_line(test: Sprt, score: Score) -> str:
    verdicts = {
        "H0": f"H0 accepted: the difference is nearer to {test.elo0:g} than to {test.elo1:g}",
        "H1": f"H1 accepted: the difference is nearer to {test.elo1:g} than to {test.elo0:g}",
        None: "undecided",
    }
    bounds = f"{-test.bound:.2f} to {test.bound:.2f}"
    return f"SPRT: LLR {test.llr(score):.2f} ({bounds}), {verdicts[test.accepted(score)]}"


def of_tournament(tournament: Tournament) -> list[Block]:
    anchor, table = tournament.standings()
    if len(table) <= WIDEST_CROSS_TABLE:
        return [_cross_table(tournament, table), "", _ratings(anchor, table)]
    players, by_name = tournament.to_dict()["players"], {standing.name: standing for standing in table}
    head, *rows = _ratings(anchor, [by_name[player["name"]] for player in players]).rows
    lines = [[*head[:2], "Points", "Games", *head[2:]]]
    for rank, player, row in zip(tournament.ranks(players), players, rows, strict=True):
        lines.append([str(rank), row[1], points_text(player["points"]), str(player["games"]), *row[2:]])
    return [Columns(lines, left={1, 10})]


def of_left_out(left_out: Sequence[LeftOut]) -> list[str]:
    return [f"Left out: {each}" for each in left_out]


def _cross_table(tournament: Tournament, table: Sequence[Standing]) -> Columns:
    def points(standing: Standing, other: str) -> float:
        return (
            tournament.tally.earned[standing.name][other]
            if tournament.scheme
            else standing.against[other].points
        )

    if tournament.scheme:
        table = sorted(table, key=lambda standing: -tournament.points(standing.name))
    rows = [["#", "Player", *(str(place) for place in range(1, len(table) + 1)), "Points", "Games"]]
    for place, standing in enumerate(table, 1):
        scores = {other: points(standing, other) for other in standing.against}
        cells = [points_text(scores[other.name]) if other.name in scores else "-" for other in table]
        rows.append(
            [str(place), standing.name, *cells, points_text(sum(scores.values())), str(standing.games)]
        )
    return Columns(rows, left={1})


def _ratings(anchor: str, table: Sequence[Standing]) -> Columns:
    rows = [["#", "Player", "Elo", "95% interval", "Score", "Time/move", "Median", "Messages/move", "Faults"]]
    for place, standing in enumerate(table, 1):
        (_, low, high), conduct = standing.elo, standing.conduct
        interval = "unbounded" if low is None or high is None else f"{signed(low)} to {signed(high)}"
        rows.append(
            [
                str(place),
                standing.name,
                standing.rating,
                "anchor" if standing.name == anchor else interval,
                f"{standing.points / standing.games:.1%}" if standing.games else "-",
                milliseconds(conduct["seconds_per_move"]),
                milliseconds(conduct["median_seconds"]),
                f"{conduct['messages_per_move']:.0f}" if conduct["messages_per_move"] else "-",
                faults_text(conduct["faults"]),
            ]
        )
    return Columns(rows, left={1, 8})


def of_placings(contest: Contest) -> list[Block]:
    """For more than two sides."""
    result, sides = contest.to_dict(), len(contest.game.sides)
    players = result["players"]
    extras = [key for key in ("points", "elo") if key in players[0]]
    if not extras:
        players = sorted(players, key=lambda player: (player["wins"], player["places"]), reverse=True)
    places = ["2nd", "3rd", *(f"{place}th" for place in range(4, sides + 1))]
    heads = {"points": ["Points"], "elo": ["Elo", "95% interval"]}
    rows = [
        [
            "Player",
            *(head for key in extras for head in heads[key]),
            "Share",
            "95% interval",
            "Wins",
            "Draws",
            *places,
            "Time/move",
            "Faults",
        ]
    ]
    for player in players:
        row = [player["name"], *([points_text(player["points"])] if "points" in extras else [])]
        if elo := player.get("elo"):
            row += signed(elo["value"]), f"{signed(elo['low'])} to {signed(elo['high'])}"
        row += f"{player['share'] or 0:.1%}", "{:.1%} to {:.1%}".format(*player["interval"])
        row += map(str, [player["wins"], player["draws"], *player["places"][1:]])
        rows.append([*row, milliseconds(player["seconds_per_move"]), faults_text(player["faults"])])
    games, fair = contest.tally.games, 1 / sides
    total = f"{counted(games, 'game')}, {result['stalemates']} without a winner. A fair share is {fair:.1%}."
    return [Columns(rows, left={0, len(rows[0]) - 1}), total]


def milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{1000 * seconds:.1f} ms"


def points_text(points: float) -> str:
    return f"{round(points, 1) + 0.0:.1f}".removesuffix(".0")

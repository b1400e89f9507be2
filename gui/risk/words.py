"""What has happened, in words."""

from agentchess.core.record import Reason
from agentchess.risk.actions import Attack, Fortify, MoveIn, Pick, Place, Trade
from agentchess.risk.rules import COLOURS
from agentchess.risk.state import Board, News

from ..generic.state.history import Turn


class Note(str):
    """A line of the log, which knows the round that the game was then in."""

    round: int


def colour(seat: int) -> str:
    return COLOURS[seat].capitalize()


def armies(count: int) -> str:
    return "1 army" if count == 1 else f"{count:,} armies"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def percent(chance: float) -> str:
    """No conflict is certain, so it never says that one is."""
    return ">99%" if chance >= 0.995 else "<1%" if chance < 0.005 else f"{chance:.0%}"


def figure(number: float | None) -> str:
    """In three digits or so."""
    if number is None:
        return ""
    for size, letter in (1e6, "M"), (1e3, "k"):
        if abs(number) >= size * 0.9995:
            return f"{number / size:.3g}{letter}"
    return f"{round(number, 2):.3g}"


def notes(turn: Turn, board: Board) -> list[Note]:
    """About the turn that has led to this board."""
    lines = [Note(line) for line in _lines(turn, board)]
    for line in lines:
        line.round = board.round
    return lines


def losses(board: Board, seat: int) -> list[int]:
    """The countries that were taken from this seat between its last turn and this one."""
    lost, others_seen = [], False
    for news in reversed(board.log):
        if news.seat == seat and others_seen:
            break
        others_seen |= news.seat != seat
        if isinstance(news.action, Attack) and news.battle and news.battle.conquered:
            lost += [news.action.target] * (news.battle.defender == seat)
    return [country for country in reversed(lost) if board.owners[country] != seat]


def _lines(turn: Turn, board: Board) -> list[str]:
    who = colour(turn.seat)
    if turn.action is None:
        return [f"{who} resigns" if turn.played == Reason.RESIGNATION else f"{who} is out: {turn.played}"]
    news = board.log[-1]
    lines = [f"{who} {_deed(news, board)}"]
    if isinstance(news.action, Attack) and news.battle and news.battle.conquered:
        continent = board.map.continent_of[news.action.target]
        if all(board.owners[each] == news.seat for each in continent.countries):
            lines.append(f"{who} holds all of {continent.name}")
        if news.battle.eliminated:
            lines.append(f"{who} eliminates {colour(news.battle.defender)}")
    return lines


def _deed(news: News, board: Board) -> str:
    names = board.map.names
    match news.action, news.battle:
        case Pick(country), _:
            return f"picks {names[country]}"
        case Trade(), _:
            return "trades a set of cards"
        case Place(country, count), _:
            return f"places {count} in {names[country]}"
        case Attack(_, target), battle if battle:
            if battle.conquered:
                return f"takes {names[target]} from {colour(battle.defender)}"
            return f"attacks {names[target]}, which holds"
        case MoveIn(count), _:
            return f"moves in with {armies(count)}"
        case Fortify(_, target, count), _:
            return f"moves {count} to {names[target]}"
    return "ends its turn"

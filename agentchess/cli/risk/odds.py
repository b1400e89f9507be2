"""`agentchess risk odds`: the exact odds of a conflict."""

import json

import click

from agentchess.cli.options import json_option
from agentchess.risk.odds import MOST_ARMIES, conflict

ARMIES = click.IntRange(1, MOST_ARMIES)
BAR_WIDTH, LEAST_SHOWN = 40, 0.00005


@click.command("odds")
@click.argument("attackers", type=ARMIES)
@click.argument("defenders", type=ARMIES)
@json_option
def command(attackers: int, defenders: int, as_json: bool) -> None:
    """Show the exact odds of an attack that goes on until one side has no armies.

    Count only those that fight: a country with 7 armies has 6 ATTACKERS.
    """
    odds = conflict(attackers, defenders)
    if as_json:
        click.echo(json.dumps(odds._asdict()))
        return
    click.echo(f"{attackers} against {defenders}: the attacker wins {odds.win:.2%}\n")
    rows = [("attackers", *each) for each in reversed(odds.attackers_left.items())]
    rows += [("defenders", *each) for each in odds.defenders_left.items()]
    likeliest, width = max(chance for *_, chance in rows), len(str(max(attackers, defenders)))
    for side, left, chance in rows:
        if chance >= LEAST_SHOWN:
            bar = "#" * round(BAR_WIDTH * chance / likeliest)
            click.echo(f"{side} left: {left:>{width}}  {chance:>7.2%}  {bar}".rstrip())
    if any(chance < LEAST_SHOWN for *_, chance in rows):
        click.echo("Ends that round to 0.00% are left out. --json has them all.")

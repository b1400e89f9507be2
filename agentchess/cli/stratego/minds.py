"""`agentchess stratego minds`, which can also copy the rule files."""

from agentchess.cli.minds import minds_command
from agentchess.cli.rule_files import with_rule_files
from agentchess.stratego.army import Mind
from agentchess.stratego.minds.catalogue import MINDS

command = with_rule_files(minds_command(MINDS, Mind), "agentchess.stratego.minds.rules.rulebook:RULEBOOK")

"""`agentchess minds`, which can also copy the rule files."""

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli.minds import minds_command
from agentchess.cli.rule_files import with_rule_files

command = with_rule_files(minds_command(MINDS, Mind), "agentchess.chess.minds.rules.rulebook:RULEBOOK")

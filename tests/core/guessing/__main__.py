from tests.core.guessing.frontend import command

command()

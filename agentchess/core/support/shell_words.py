"""A command as users write it."""

import os
import shlex


def split_command(text: str) -> list[str]:
    """As a shell would. Raises `ValueError` if a quotation is left open."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = lexer.escape.replace(os.sep, "")  # On Windows, a backslash belongs to a path.
    return list(lexer)

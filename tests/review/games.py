"""What the tests of reviews share."""

import re


def without_data(text):
    """PGN without the comment that holds the whole review."""
    return re.sub(r"\s\{ \[%agentchess [^\]]*\] \}", "", text)

"""What a dialog says of each mind."""

from typing import Any

from agentchess.core.plugins.catalogue import Catalogue


def descriptions(minds: Catalogue[Any]) -> dict[str, str]:
    """For the background, as a mind's sentence is in its module, which may be slow to load."""

    def safely(name: str) -> str:
        try:
            return minds.describe(name)
        except Exception as error:  # A mind from another package may fail in any way as it loads.
            return f"It cannot be loaded: {error}"

    return {name: safely(name) for name in minds.names()}

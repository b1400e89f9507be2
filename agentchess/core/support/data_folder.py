"""Where a user's games, settings and progress are kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("AGENTCHESS_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("agentchess", appauthor=False)

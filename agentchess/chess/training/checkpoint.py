"""The state of a fit that is under way, as a NumPy archive of plain arrays."""

import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from agentchess.chess.training.trainer import Trainer
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import replacing
from agentchess.core.support.text import file_name

VERSION = 1


def save(path: Path, trainer: Trainer, settings: dict[str, Any], steps: int) -> None:
    header = json.dumps({"version": VERSION, "settings": settings, "steps": steps})
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, header=header, numbers=trainer.model.numbers, averages=trainer.averages)


def restore(path: Path, trainer: Trainer, settings: dict[str, Any], steps: int) -> int:
    """Returns how many of the steps are done."""
    if not path.exists():
        return 0
    name = file_name(path)
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > 64 * trainer.model.numbers.nbytes:
                raise InputError(f"{name} is of a larger network: give the same options, or delete it")
        with np.load(path, allow_pickle=False) as saved:
            header = json.loads(saved["header"].item())
            if header["version"] != VERSION:
                raise InputError(
                    f"{name} has format version {header['version']}, and only {VERSION} can be read"
                )
            if changed := [key for key in settings if header["settings"][key] != settings[key]]:
                raise InputError(f"{name} is of a run with other {changed[0]}: give the same, or delete it")
            for kept, array in (
                (saved["numbers"], trainer.model.numbers),
                (saved["averages"], trainer.averages),
            ):
                if kept.shape != array.shape or not np.isfinite(kept).all():
                    raise ValueError(name)
                array[:] = kept
            return range(steps + 1).index(header["steps"])
    except InputError:
        raise
    except Exception:  # The readers of archives and of arrays raise errors of a dozen kinds.
        raise InputError(f"{name} is damaged or cannot be read: delete it to start again") from None

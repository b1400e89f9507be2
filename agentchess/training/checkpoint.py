"""The state of a fit that is under way, as a NumPy archive of plain arrays."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from agentchess.errors import InputError
from agentchess.formats.files import replacing
from agentchess.formats.text import file_name
from agentchess.training.trainer import Trainer

VERSION = 1


def save(path: Path, trainer: Trainer, settings: dict[str, Any], steps: int) -> None:
    header = json.dumps({"version": VERSION, "settings": settings, "steps": steps})
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, header=header, numbers=trainer.model.numbers, averages=trainer.averages)


def restore(path: Path, trainer: Trainer, settings: dict[str, Any]) -> int:
    """Returns how many steps are done."""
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
            trainer.model.numbers[:], trainer.averages[:] = saved["numbers"], saved["averages"]
            return int(header["steps"])
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{name} is damaged: delete it to start again") from None

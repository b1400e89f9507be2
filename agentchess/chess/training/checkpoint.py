"""The state of a fit that is under way, as a NumPy archive of plain arrays."""

import zipfile
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from agentchess.chess.training.trainer import Trainer
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import replacing
from agentchess.core.support.text import file_name

VERSION = 1


class Versioned(msgspec.Struct):
    version: int


class Header(Versioned):
    settings: dict[str, Any]
    steps: Annotated[int, msgspec.Meta(ge=0)]


def save(path: Path, trainer: Trainer, settings: dict[str, Any], steps: int) -> None:
    header = msgspec.json.encode(Header(VERSION, settings, steps)).decode()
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
            header = _read_header(saved["header"].item(), name)
            if changed := [key for key in settings if header.settings[key] != settings[key]]:
                raise InputError(f"{name} is of a run with other {changed[0]}: give the same, or delete it")
            for key, array in ("numbers", trainer.model.numbers), ("averages", trainer.averages):
                kept = saved[key]
                if header.steps > steps or kept.shape != array.shape or not np.isfinite(kept).all():
                    raise ValueError(name)
                array[:] = kept
            return header.steps
    except InputError:
        raise
    except Exception:  # The readers of archives and of arrays raise errors of a dozen kinds.
        raise InputError(f"{name} is damaged or cannot be read: delete it to start again") from None


def _read_header(text: str, name: str) -> Header:
    if (version := msgspec.json.decode(text, type=Versioned).version) != VERSION:
        raise InputError(f"{name} has format version {version}, and only {VERSION} can be read")
    return msgspec.json.decode(text, type=Header)

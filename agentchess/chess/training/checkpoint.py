"""The state of a fit that is under way, as a NumPy archive of plain arrays."""

import zipfile
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from agentchess.chess.training.trainer import BATCH, Trainer
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import replacing
from agentchess.core.support.text import file_name

VERSION = 2
BATCH_OF_VERSION_1 = 8192


class Versioned(msgspec.Struct):
    version: int


class Header(Versioned):
    settings: dict[str, Any]
    steps: Annotated[int, msgspec.Meta(ge=0)]


def save(path: Path, trainer: Trainer, settings: dict[str, Any], steps: int) -> None:
    header = msgspec.json.encode(Header(VERSION, settings, steps)).decode()
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, header=header, **_arrays(trainer))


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
            arrays = dict(saved)
            if header.version == 1:
                header.steps = header.steps * BATCH_OF_VERSION_1 // BATCH
                arrays["shared"] = _over_zones(arrays["averages"], trainer)
            for key, array in _arrays(trainer).items():
                kept = arrays[key]
                if header.steps > steps or kept.shape != array.shape or not np.isfinite(kept).all():
                    raise ValueError(name)
                array[:] = kept
            return header.steps
    except InputError:
        raise
    except Exception:  # The readers of archives and of arrays raise errors of a dozen kinds.
        raise InputError(f"{name} is damaged or cannot be read: delete it to start again") from None


def _arrays(trainer: Trainer) -> dict[str, Any]:
    return {"numbers": trainer.model.numbers, "averages": trainer.averages, "shared": trainer.shared_averages}


def _over_zones(averages: Any, trainer: Trainer) -> Any:
    """Version 1 has no averages for all zones together. The totals of the zones' own are near them."""
    blocks, _, features, width = trainer.shared_averages.shape
    terms = [trainer.model.split(each)[0].reshape(blocks, -1, features, width) for each in averages]
    return np.stack(terms, 1).sum(axis=2)


def _read_header(text: str, name: str) -> Header:
    if (version := msgspec.json.decode(text, type=Versioned).version) not in (1, VERSION):
        raise InputError(f"{name} has format version {version}, and only 1 to {VERSION} can be read")
    return msgspec.json.decode(text, type=Header)

"""Files packed with gzip, bzip2, xz or Zstandard, which are read as streams and never written."""

import contextlib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from agentchess.core.support.errors import InputError

BLOCK_BYTES = 262_144

# By content and not by name, since a pipe has no name and a browser may unpack what it downloads.
_SIGNATURES = {
    "gz": (b"\x1f\x8b",),
    "bz2": tuple(b"BZh%d" % level for level in range(1, 10)),
    "xz": (b"\xfd7zXZ",),
    # Files packed in parallel, as Lichess's are, begin with a frame that is skipped.
    "zst": (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"),
}


@contextlib.contextmanager
def unpacked(file: io.BufferedReader, name: str) -> Iterator[io.BufferedReader]:
    """The file's contents, which are the file itself unless it is packed."""
    packing = _packing(file.peek())
    if packing is None:
        yield file
        return
    import xopen  # Slow to import, and most files are not packed.

    try:
        with xopen.xopen(file, "rb", threads=0, format=packing) as stream:
            yield io.BufferedReader(cast(io.RawIOBase, stream), BLOCK_BYTES)
    except (InputError, UnicodeError):
        raise
    except EOFError:
        raise InputError(f"{name} is compressed, but cut short") from None
    except Exception:  # Each format has errors of its own, with no common base.
        raise InputError(f"{name} is compressed, but damaged") from None


def is_compressed(path: Path) -> bool:
    """Whether a file on a disk is packed, or, while it is empty, is named as if it were."""
    with contextlib.suppress(OSError), path.open("rb") as stream:
        if head := stream.read(8):
            return _packing(head) is not None
    return path.suffix.lower().removeprefix(".") in _SIGNATURES


def _packing(head: bytes) -> str | None:
    return next((packing for packing, signatures in _SIGNATURES.items() if head.startswith(signatures)), None)

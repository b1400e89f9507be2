"""Pickles that carry classes and functions which no other process could import, such as a notebook's.

They pass between the processes of one run, and are never written to a file.
"""

import dataclasses
import hashlib
import io
from types import CodeType
from typing import Any

import cloudpickle


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Each load makes classes of its own, and never changes those that were pickled."""

    def __init__(self, value: object) -> None:
        super().__init__(stream := io.BytesIO())
        self.classes: list[type] = []
        """Those that travel whole."""
        self.code = hashlib.sha256()
        """Of their code and plain attributes, and not of where these were typed."""
        self.dump(value)
        self.data = stream.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if value is dataclasses.MISSING:  # A copy of it would pass for an option's default.
            return getattr, (dataclasses, "MISSING")
        if isinstance(value, CodeType):
            constants = [each for each in value.co_consts if _is_plain(each)]
            self.code.update(repr((value.co_code, value.co_names, constants)).encode())
        reduced = super().reducer_override(value)
        if not isinstance(value, type) or reduced is NotImplemented or len(reduced) == 2:
            return reduced
        self.classes.append(value)
        own = {name: getattr(each, "default", each) for name, each in vars(value).items() if name[0] != "_"}
        self.code.update(repr(sorted(each for each in own.items() if _is_plain(each[1]))).encode())
        make, (*arguments, _tracking_id, extra), *rest = reduced
        return make, (*arguments, None, extra), *rest


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_is_plain, value))
    return isinstance(value, int | float | str | None)

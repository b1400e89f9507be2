"""A mind as users write it: `NAME` or `NAME:key=value,key=value`, where the name may be a file's path."""

import re
from typing import Any, Self

# A path may hold colons, as after a drive letter. A plain word before the first colon is a name, though.
FILE_SPEC = re.compile(r"(?![\w-]{2,}\s*:)(.*?\.py)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


class Given(str):
    """Reads as `NAME:key=value` does, and carries the classes or the object that the name stands for."""

    contents: Any

    def __new__(cls, text: str, contents: object) -> Self:
        spec = super().__new__(cls, text)
        spec.contents = contents
        return spec

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Given) and self.contents is other.contents and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Given, (str(self), self.contents)


def reworded(spec: str, text: str) -> str:
    """The text, which carries whatever the spec did."""
    return Given(text, spec.contents) if isinstance(spec, Given) else text


def is_file(spec: str) -> bool:
    """Whether making this mind runs a file. Make such a mind only when the user has given its path."""
    return FILE_SPEC.fullmatch(spec.strip()) is not None


def split_spec(spec: str) -> tuple[str, str]:
    """The name, and the text of the options."""
    if file := FILE_SPEC.fullmatch(spec.strip()):
        return file[1], file[2] or ""
    name, _, options = spec.strip().partition(":")
    return name.strip(), options


def split_options(text: str) -> list[str]:
    """A comma begins a new option only if `key=` follows, as a path may hold commas."""
    pairs = (pair.strip(", \t") for pair in re.split(r",(?=[^,=/\\]*=)", text))
    return [pair for pair in pairs if pair]


def with_options(spec: str, **options: object) -> str:
    """The same mind with these options set, in place of any earlier values for them."""
    name, text = split_spec(spec)
    pairs = [pair for pair in split_options(text) if pair.partition("=")[0].strip() not in options]
    pairs += [f"{key}={value}" for key, value in options.items()]
    return reworded(spec, f"{name}:{','.join(pairs)}" if pairs else name)

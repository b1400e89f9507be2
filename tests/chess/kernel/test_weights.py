import pickle
import struct
import zlib
from pathlib import Path

import chess
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.chess.kernel.network.shape import MAX_OUTPUT, MAX_TERM
from agentchess.chess.kernel.network.weights import HEADER, read_weights, write_weights
from tests.networks import plain_evaluation, random_weights

VERSION_1 = Path(__file__).with_name("version-1.network")
GOOD = VERSION_1.read_bytes()


def with_header(index, value):
    fields = list(HEADER.unpack_from(GOOD))
    fields[index] = value
    return HEADER.pack(*fields) + GOOD[HEADER.size :]


def with_number(index, value):
    planes = np.frombuffer(zlib.decompress(GOOD[HEADER.size :]), np.uint8).reshape(2, -1).copy()
    planes[:, index] = list(struct.pack("<h", value))
    return GOOD[: HEADER.size] + zlib.compress(planes.tobytes())


def test_version_1_opens_whole():
    weights = read_weights(VERSION_1)
    assert weights.terms.shape == (2, 768, 64)
    assert plain_evaluation(weights, chess.Board()) == -449


@pytest.mark.parametrize(("zones", "width"), [(1, 64), (8, 192)])
def test_weights_come_back_as_they_were_written(tmp_path, zones, width):
    weights = random_weights(1, zones, width, MAX_TERM)
    write_weights(tmp_path / "my.network", weights)
    assert all(map(np.array_equal, read_weights(tmp_path / "my.network"), weights))


BAD = {
    "empty": (b"", "not an AgentChess network"),
    "pickle": (pickle.dumps(print), "not an AgentChess network"),
    "half a header": (GOOD[:30], "cut short"),
    "no checksum": (GOOD[:-1], "cut short"),
    "more": (GOOD + b"\n", "damaged"),
    "saved as text": (GOOD.replace(b"\r\n", b"\n"), "damaged"),
    "version": (with_header(1, 2), "version 2"),
    "features": (with_header(2, 769), "769 features"),
    "zones": (with_header(3, 2**31), "shape"),
    "odd width": (with_header(4, 100), "100 neurons"),
    "other width": (with_header(4, 128), "damaged"),
    "buckets": (with_header(5, 1), "1 buckets"),
    "zone": (with_number(5, 2), "every zone"),
    "term": (with_number(64, -MAX_TERM - 1), "every first-layer weight"),
    "output": (with_number(-9, MAX_OUTPUT + 1), "every output weight"),
    "bomb": (GOOD[: HEADER.size] + zlib.compress(bytes(1 << 24)), "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name):
    data, cause = BAD[name]
    (tmp_path / "my.network").write_bytes(data)
    with pytest.raises(InputError, match=f"my.network.*{cause}"):
        read_weights(tmp_path / "my.network")


@pytest.mark.parametrize("name", ["absent", ".", "/dev/zero", "nul\0l", "~nobody-at-all/x"])
def test_what_is_no_file_is_refused(name):
    with pytest.raises(InputError):
        read_weights(name)


@given(st.integers(0, len(GOOD) - 1), st.integers(0, 7))
def test_a_flipped_bit_is_never_misread(tmp_path_factory, place, bit):
    path, data = tmp_path_factory.mktemp("flipped") / "my.network", bytearray(GOOD)
    data[place] ^= 1 << bit
    path.write_bytes(data)
    try:
        weights = read_weights(path)
    except InputError:
        return
    assert all(map(np.array_equal, weights, read_weights(VERSION_1)))

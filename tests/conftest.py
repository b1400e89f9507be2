import gc
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would each command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

# In each process that imports NumPy, idle threads would spin for a tenth of a second.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Or each full collection of garbage would go through every module and test."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.collect()
        gc.freeze()
        gc.enable()


@pytest.fixture
def uncollected():
    """For a test that fills the stack: a collection there would make other tests' finalizers fail in it."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture(scope="session")
def public_data():
    """The folder of public test files, which is not part of the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test files are absent")
    return folder


@pytest.fixture(scope="session")
def program():
    """Finds an installed program by name, or skips the test."""

    def find(name):
        path = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))
        if path is None:
            pytest.skip(f"{name} is not installed")
        return path

    return find

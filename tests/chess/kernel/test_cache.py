"""The cache's care of its folder. Where the compiler would run, its work is copied from the user's cache."""

import os
import shutil
import signal
import subprocess
import sys
import time

import filelock
import pytest

from agentchess.chess.kernel import cache

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache only on Linux"
)


@pytest.fixture
def compilations(tmp_path, monkeypatch):
    genuine, done = cache.ready_folder(), []

    def compile_into(folder):
        done.append(folder)
        shutil.copytree(genuine, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(cache.SEAL))

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(cache.tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(cache, "_compile_elsewhere", lambda folder: cache.fill(folder, compile_into))
    return done


def test_it_compiles_once_and_says_so(compilations):
    said = []
    assert cache.ready_folder(said.append) == cache.ready_folder(said.append)
    assert len(compilations) == len(said) == 1
    assert said[0].startswith("Compiling")


def test_a_fresh_process_searches_with_the_cached_code_and_compiles_nothing(compilations):
    cache.ready_folder()
    code = """if True:
        import chess.engine, agentchess
        from agentchess.chess.kernel import entries, search
        with agentchess.Engine("lookahead") as engine:
            assert engine.decide(chess.Board(), chess.engine.Limit(depth=8)).effort.depth == 8
        assert not search.search.signatures
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_compiler_ends_with_its_owner_and_seals_nothing(tmp_path):
    home = tmp_path / "agentchess"
    command = [sys.executable, "-c", "from agentchess.chess.kernel import cache; cache.ready_folder()"]
    with subprocess.Popen(command, env=os.environ | {"XDG_CACHE_HOME": str(tmp_path)}) as owner:
        while not any(home.glob("kernel-*")) and owner.poll() is None:
            time.sleep(0.02)
        owner.kill()
    assert owner.returncode == -signal.SIGKILL
    with filelock.FileLock(home / "kernel.lock"):  # which the compiler holds for as long as it lives
        (folder,) = home.glob("kernel-*")
        assert not (folder / cache.SEAL).exists()


def replace_with_a_file(folder):
    shutil.rmtree(folder)
    folder.write_text("in the way")


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: os.truncate(next(folder.rglob("*.nbc")), 100),
        lambda folder: next(folder.rglob("*.nbi")).write_bytes(b"rubbish"),
        lambda folder: next(folder.rglob("*.nbc")).unlink(),
        lambda folder: (folder / cache.SEAL).unlink(),
        replace_with_a_file,
    ],
)
def test_a_damaged_cache_is_made_again(compilations, damage):
    folder = cache.ready_folder()
    seal = (folder / cache.SEAL).read_bytes()
    damage(folder)
    assert cache.ready_folder() == folder
    assert len(compilations) == 2
    assert (folder / cache.SEAL).read_bytes() == seal


def test_a_home_that_cannot_be_written_gives_way_to_a_private_temporary_folder(compilations, tmp_path):
    (tmp_path / "home").write_text("not a folder")
    spare = cache.ready_folder().parent
    assert spare.parent == tmp_path
    spare.chmod(0o777)
    said = []
    assert cache.ready_folder(said.append) is None
    assert "no cache folder can be written" in said[0]


def test_code_that_cannot_be_kept_is_compiled_for_this_run(compilations, monkeypatch):
    monkeypatch.setattr(cache, "_compile_elsewhere", lambda folder: None)
    said = []
    assert cache.ready_folder(said.append) is None
    assert "could not be kept" in said[-1]


def test_a_change_to_any_source_names_another_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "KERNEL", shutil.copytree(cache.KERNEL, tmp_path / "kernel"))
    before = cache._fingerprint()
    with (cache.KERNEL / "network" / "weights.py").open("a") as file:
        file.write("TEMPO = 0\n")
    assert cache._fingerprint() != before

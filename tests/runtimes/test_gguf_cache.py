import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest.mock import Mock

import pytest
from filelock import FileLock

from tactful.errors import ModelError
from tactful.runtimes import gguf_cache
from tactful.runtimes.gguf_cache import cached_gguf

CONTENT = b"a whole model"


@pytest.fixture
def build():
    return Mock(side_effect=lambda path: path.write_bytes(CONTENT))


def failing(error):
    def build(path):
        path.write_bytes(CONTENT[:4])
        raise error

    return build


def leftovers(folder):
    return [path.name for path in folder.iterdir() if path.suffix != ".lock"]


def test_a_file_is_built_once(tmp_path, build):
    first = cached_gguf(tmp_path / "new", "model", ["v1"], build)
    assert cached_gguf(tmp_path / "new", "model", ["v1"], build) == first
    assert (first.read_bytes(), build.call_count) == (CONTENT, 1)


def test_other_ingredients_or_a_new_converter_make_another_file(tmp_path, build, monkeypatch):
    files = {cached_gguf(tmp_path, "model", [version], build) for version in ("v1", "v2")}
    monkeypatch.setattr(gguf_cache, "CONVERTER_VERSION", -1)
    assert len(files | {cached_gguf(tmp_path, "model", ["v1"], build)}) == 3


def test_an_interrupted_build_leaves_nothing_behind(tmp_path, build):
    with pytest.raises(KeyboardInterrupt):
        cached_gguf(tmp_path, "model", [], failing(KeyboardInterrupt()))
    assert leftovers(tmp_path) == []
    assert cached_gguf(tmp_path, "model", [], build).read_bytes() == CONTENT


def test_a_process_that_died_while_building_blocks_nothing(tmp_path, build):
    script = """
import os, pathlib, sys
from tactful.runtimes.gguf_cache import cached_gguf

cached_gguf(pathlib.Path(sys.argv[1]), "model", [], lambda p: (p.write_text("half"), os._exit(9)))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    assert cached_gguf(tmp_path, "model", [], build).read_bytes() == CONTENT
    assert not list(tmp_path.glob("*.partial"))


def test_two_starts_at_once_build_one_file(tmp_path, build, monkeypatch):
    both_found_nothing = Barrier(2, timeout=60)

    def lock(path):
        both_found_nothing.wait()
        return FileLock(path)

    monkeypatch.setattr(gguf_cache, "FileLock", lock)
    with ThreadPoolExecutor(2) as pool:
        files = list(pool.map(lambda _: cached_gguf(tmp_path, "model", [], build), range(2)))
    assert [file.read_bytes() for file in files] == [CONTENT] * 2
    assert build.call_count == 1


def test_a_truncated_file_is_built_again(tmp_path, build):
    cached_gguf(tmp_path, "model", [], build).write_bytes(CONTENT[:4])
    assert cached_gguf(tmp_path, "model", [], build).read_bytes() == CONTENT


def test_a_full_disk_is_explained_and_the_space_given_back(tmp_path):
    with pytest.raises(ModelError, match="is full") as caught:
        cached_gguf(tmp_path, "model", [], failing(OSError(errno.ENOSPC, "No space left")))
    assert "TACTFUL_CACHE_DIR" in caught.value.hint
    assert leftovers(tmp_path) == []


def test_a_cache_folder_that_cannot_be_made_is_explained(tmp_path, build):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match="Cannot write"):
        cached_gguf(tmp_path / "file" / "cache", "model", [], build)

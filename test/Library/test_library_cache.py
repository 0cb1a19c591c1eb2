"""What TVM made is kept between runs, and its failures are not."""

import pickle
import unittest
from pathlib import Path

import library
import pytest


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "tirx-mlir" / "library"


def skip():
    raise unittest.SkipTest("there is no GPU")


def test_a_result_is_kept_and_a_failure_is_not(cache, tmp_path):
    source = tmp_path / "source"
    with pytest.raises(library.Failure, match="FileNotFoundError"):
        library.cached(Path.read_text, source)
    assert not list(cache.glob("*"))
    source.write_text("first")
    assert library.cached(Path.read_text, source) == "first"
    source.write_text("second")
    assert library.cached(Path.read_text, source) == "first"


def test_a_failure_in_the_cache_is_tried_again(cache, tmp_path):
    source = tmp_path / "source"
    source.write_text("first")
    library.cached(Path.read_text, source)
    (entry,) = cache.iterdir()
    entry.write_bytes(pickle.dumps(library.Failure("MemoryError")))
    source.write_text("second")
    assert library.cached(Path.read_text, source) == "second"
    assert pickle.loads(entry.read_bytes()) == "second"


def test_the_library_cannot_skip_a_test():
    with pytest.raises(BaseException, match="there is no GPU") as raised:
        library.isolated(skip)
    assert raised.type is library.Failure

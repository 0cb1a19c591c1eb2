"""Built programs on disk, in the folder of the compiler's cache and under its limit.

The file of a key lists the builds that had that key. Each program is a file of its own, named by
its contents. A file that is missing, damaged or cannot be written costs only time.
"""

import contextlib
import hashlib
import io
import json
import os
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tirx_mlir._source import Source
from tirx_mlir._warm_start.manifest import Manifest
from tirx_mlir._warm_start.outline import Outline
from tirx_mlir._warm_start.reach import Reach
from tirx_mlir._warm_start.surroundings import Variables

#: The compiler's pruning looks only at files with this prefix.
_PREFIX = "llvmcache-"
#: Raise this with each change to the files or to what a manifest means.
_FORMAT = 1
#: So that a few settings of a variable, or a few environments, can take turns.
_BUILDS_FOR_A_KEY = 8


@dataclass(frozen=True)
class Built:
    """What a function returned, and the `TVM_CUDA_*` variables that it set."""

    outline: Outline
    sources: list[Source]
    settings: Variables


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Store:
    def __init__(self, directory: Path, max_bytes: int) -> None:
        self._directory = directory
        self._max_bytes = max_bytes

    def find(self, key: str, reach: Reach) -> Built | None:
        """`reach` is what made the key."""
        builds = [(Manifest(**build["manifest"]), build) for build in self._read_builds(key)]
        builds.sort(key=lambda pair: len(pair[0].modules_to_import(reach)))
        for manifest, build in builds:
            if manifest.holds(reach):
                sources = [Source(self._read(digest), name) for digest, name in build["sources"]]
                if [[_hash(each.data), each.name] for each in sources] == build["sources"]:
                    return Built(build["outline"], sources, build["settings"])
        return None

    def add(self, key: str, manifest: Manifest, built: Built) -> None:
        """Of two processes that add to one key at once, only one may succeed."""
        sources = [(_hash(source.data), source.name) for source in built.sources]
        build = {"manifest": vars(manifest), "sources": sources}
        others = [each for each in self._read_builds(key) if each["manifest"] != vars(manifest)]
        builds = [build | {"outline": built.outline, "settings": built.settings}, *others]
        text = json.dumps(builds[:_BUILDS_FOR_A_KEY]).encode()
        with contextlib.suppress(OSError):
            # Entries hold code that will be run, so only their owner may write them.
            self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            for (digest, _), source in zip(sources, built.sources, strict=True):
                self._write(digest, source.data)
            self._write(key, _hash(key.encode() + text).encode() + b"\n" + text)
        with contextlib.suppress(OSError):
            self._prune()

    def _read_builds(self, key: str) -> list[dict[str, Any]]:
        checksum, _, text = self._read(key).partition(b"\n")
        return json.loads(text) if checksum == _hash(key.encode() + text).encode() else []

    def _path(self, name: str) -> Path:
        return self._directory / f"{_PREFIX}jit{_FORMAT}-{name}"

    def _read(self, name: str) -> bytes:
        path, data = self._path(name), b""
        # `open` may be watched on behalf of another thread's build.
        with contextlib.suppress(OSError), io.FileIO(path) as file:
            data = file.readall()
            # Pruning goes by the time of access, which a file system may not keep.
            os.utime(path)
        return data

    def _write(self, name: str, data: bytes) -> None:
        partial = self._path(f"{uuid.uuid4().hex}.partial")
        try:
            partial.write_bytes(data)
            partial.replace(self._path(name))
        finally:
            partial.unlink(missing_ok=True)

    def _prune(self) -> None:
        """The compiler prunes only when it adds a kernel, and it may have this one already."""
        files = []
        for path in self._directory.glob(f"{_PREFIX}*"):
            with contextlib.suppress(FileNotFoundError):
                status = path.stat()
                files.append((status.st_atime_ns, status.st_size, path))
        total = 0
        for _, size, path in sorted(files, reverse=True):
            total += size
            if total > self._max_bytes:
                path.unlink(missing_ok=True)

"""What a build depended on beyond its key, and the check that none of that has changed."""

import hashlib
import importlib
import io
import os
import sys
from dataclasses import dataclass

from tirx_mlir._warm_start import origins
from tirx_mlir._warm_start.reach import Reach
from tirx_mlir._warm_start.values import digest


def hash_file(path: str) -> str | None:
    try:
        # `open` may be watched on behalf of another thread's build.
        with io.FileIO(path) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def stamp_files(paths: list[str]) -> str:
    """Unlike the time of modification, that of a change of status cannot be set back."""
    stamps = []
    for path in paths:
        try:
            status = os.stat(path)
            stamps.append((status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        except OSError:
            stamps.append((0, 0, 0))
    return digest(repr(stamps))


def hash_variable(value: object) -> str:
    """A variable may hold a secret, which must not reach the disk."""
    return digest(repr(value))


@dataclass(frozen=True)
class Manifest:
    #: The hash of each environment variable that was read.
    variables: dict[str, str]
    #: The hash of the names of all variables, if the build went through them.
    listing: str | None
    #: Where each top-level package is found.
    packages: dict[str, list[str]]
    #: The hash of each file of code or data, or None if it was missing.
    files: dict[str, str | None]
    #: The files of libraries are too many and too large to be read, so they are stamped.
    library_files: list[str]
    library_stamp: str
    #: The descriptions of the globals that the key did not reach, by namespace and name.
    values: dict[str, dict[str, str]]
    #: The namespaces whose globals follow from all the rest, unless something has loaded them and
    #: may have changed them. Most are modules that the build itself imported.
    derived: list[str]

    def holds(self, reach: Reach) -> bool:
        """`reach` is what made the key."""
        return (
            all(hash_variable(os.getenv(name)) == old for name, old in self.variables.items())
            and (self.listing is None or self.listing == hash_variable(sorted(os.environ)))
            and all(origins.locate(name) == old for name, old in self.packages.items())
            and all(hash_file(path) == old for path, old in self.files.items())
            and stamp_files(self.library_files) == self.library_stamp
            and self._values_hold(reach)
        )

    def modules_to_import(self, reach: Reach) -> list[str]:
        """The build found these loaded, so nothing says what their globals were made from."""
        known = {*self.derived, *reach.namespaces}
        return [label for label in self.values if label not in known and label not in sys.modules]

    def _values_hold(self, reach: Reach) -> bool:
        try:
            for module in self.modules_to_import(reach):
                importlib.import_module(module)
        except Exception:
            # The build will meet this again if it still needs the module.
            return False
        for label, values in self.values.items():
            namespace = reach.namespaces.get(label) or origins.loaded(label)
            if namespace is None:
                if label not in self.derived:
                    return False
            elif any(reach.describe_global(namespace, n)[0] != old for n, old in values.items()):
                return False
        return True

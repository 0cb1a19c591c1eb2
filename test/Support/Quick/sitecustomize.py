"""Makes what `scripts/test --quick` does not install fail to import, even where it is installed."""

import sys


class Absent:
    def find_spec(self, name, path, target=None):
        if name in ("cuda.bindings", "tirx_kernels", "torch", "tvm"):
            raise ModuleNotFoundError(f"the quick tests do without {name}", name=name)


sys.meta_path.insert(0, Absent())

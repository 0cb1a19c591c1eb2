"""PyTorch in the place of GPU libraries that are not installed."""

import sys
import types


def provide(name, *functions, **values):
    """Makes `name` importable with these in it, and with it the packages that it is in."""
    module = sys.modules.setdefault(name, types.ModuleType(name))
    vars(module).update({function.__name__: function for function in functions}, **values)
    package, _, last = name.rpartition(".")
    if package:
        provide(package, **{last: module})
    return module


def assert_near(result, expected, tolerance):
    """For kernels whose only reference in the library is another GPU library's kernel."""
    error = (result.float() - expected).norm() / expected.norm()
    assert error < tolerance, f"the relative error is {error}"

"""Takes NumPy's scalars, without importing NumPy."""

from typing import Any


def as_python(value: Any) -> Any:
    """NumPy's integers and bools as Python's own, and anything else as it is."""
    if type(value).__module__ == "numpy" and not isinstance(value, type):
        kind = getattr(getattr(value, "dtype", None), "kind", None)
        return value.item() if kind in ("b", "i", "u") and value.shape == () else value
    return value

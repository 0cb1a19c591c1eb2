"""Kernels written with tile primitives. docs/tiles-tutorial.md walks through them."""

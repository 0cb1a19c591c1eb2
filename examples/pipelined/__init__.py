"""Kernels written with the Python builder. docs/tutorial.md walks through them."""

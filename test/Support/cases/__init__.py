"""Library kernels at small shapes, with seeded inputs that are valid for them."""

from cases import attention, gemm, normalisation, quantisation, recurrence, selection
from cases.case import CASES, Case

__all__ = [
    "CASES",
    "Case",
    "attention",
    "gemm",
    "normalisation",
    "quantisation",
    "recurrence",
    "selection",
]

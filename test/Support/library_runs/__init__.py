"""A `Run` for each library kernel that one GPU can run."""

import library

from library_runs import deepgemm, others, plain
from library_runs.run import Run

#: These need several GPUs.
DISTRIBUTED = ["allgather_gemm", "deepep_combine", "deepep_dispatch", "gemm_reduce_scatter"]

RUNS = {name: Run() for name in library.names() if name not in DISTRIBUTED}
RUNS |= plain.RUNS | deepgemm.RUNS | others.RUNS

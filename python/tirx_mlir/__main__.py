import sys

from tirx_mlir._cli import run_main

sys.exit(run_main())

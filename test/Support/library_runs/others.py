"""The kernels whose builders call a GPU library other than DeepGEMM."""

from library_runs import cudnn, flash_attention, flex_attention, kda, nvfp4

RUNS = cudnn.RUNS | flash_attention.RUNS | flex_attention.RUNS | kda.RUNS | nvfp4.RUNS

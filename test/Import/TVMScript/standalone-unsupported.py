# What the standalone package has, and the importer refuses.
# RUN: rm -f %t

from tvm_tirx.backend.cuda.launch import KernelAttributes, LaunchConfig
from tvm_tirx.script import tirx as T

ONE_WARP = LaunchConfig(grid=1, block=32)


# RUN: not %import %inputs/standalone-unsupported/launch_option.json 2>> %t
@T.function
def launch_option():
    # CHECK: :[[@LINE+1]]:{{.*}} error: the launch option 'priority' is not supported
    T.device_entry(launch=LaunchConfig(grid=1, block=32, priority=1))
    T.cuda.cta_sync()


# RUN: not %import %inputs/standalone-unsupported/region.json 2>> %t
@T.function
def region():
    T.device_entry(launch=ONE_WARP)
    # CHECK: :[[@LINE+1]]:{{.*}} error: the region 'tirx.compute_scope' is not supported in a kernel
    with T.compute_scope("inner"):
        T.cuda.cta_sync()


# RUN: not %import %inputs/standalone-unsupported/tile_call.json 2>> %t
@T.function
def tile_call():
    T.device_entry(launch=ONE_WARP)
    # CHECK: :[[@LINE+1]]:{{.*}} error: the standalone package's tile calls are not supported
    T.evaluate(T.Call("tirx.cuda.tile.apply", [], ty="void"))


# RUN: not %import %inputs/standalone-unsupported/inlined.json 2>> %t
@T.function
def inlined(A: T.Tensor((4,), "float32")):
    @T.inline
    def fetch():
        # CHECK: :[[@LINE+1]]:{{.*}} error: unknown intrinsic 'tirx.prefetch'
        T.prefetch(A.data, 0, 3, 1)

    T.device_entry(launch=ONE_WARP)
    # CHECK: :[[@LINE+1]]:5: note: called from
    fetch()


# This one is only a warning.
# RUN: %import %inputs/standalone-unsupported/compiler_options.json 2>> %t
@T.function
def compiler_options():
    # CHECK: :[[@LINE+1]]:5: warning: a kernel's own compiler options have no effect
    T.device_entry(launch=ONE_WARP, backend_config={"cuda": {"nvrtc": ["--use_fast_math"]}})
    T.cuda.cta_sync()


# What a later version might add is named too.
# RUN: sed 's/min_blocks_per_sm/min_warps/' %inputs/standalone-unsupported/later.json \
# RUN:   | not %import - 2>> %t
# CHECK: error: the kernel attribute 'min_warps' is not supported
# RUN: sed 's/cuda.kernel_attrs/cuda.wishes/' %inputs/standalone-unsupported/later.json \
# RUN:   | not %import - 2>> %t
# CHECK: error: the attribute 'cuda.wishes' of a kernel is not supported
# RUN: sed 's/"y"/"w"/' %inputs/standalone-unsupported/later.json | not %import - 2>> %t
# CHECK: error: an axis is "x", "y" or "z"
@T.function
def later():
    T.device_entry(launch=ONE_WARP, kernel_attrs=KernelAttributes(min_blocks_per_sm=2))
    T.evaluate(T.cuda.thread_idx("y"))


# RUN: FileCheck %s < %t

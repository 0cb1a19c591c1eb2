// RUN: tirx-compile %S/../../examples/leaky_relu.mlir --arch=sm_80 --emit=ptx | FileCheck %s --check-prefix=RELU
// RUN: tirx-compile %S/../../examples/tensor_memory.mlir --arch=sm_100a --resources -o %t 2>&1 | FileCheck %s --check-prefix=TMEM

// RELU: .entry leaky_relu_kernel
// RELU: setp.gt.f32
// RELU: selp.f32
// RELU: st.shared
// RELU: bar.sync
// RELU: ld.shared

// TMEM: through_tensor_memory_kernel: {{[0-9]+}} registers, 0 bytes of stack, {{.*}} 4 of static and 0 of dynamic shared memory

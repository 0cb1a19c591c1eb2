// RUN: tirx-compile %s --arch=sm_90a -o %t.cubin
// RUN: tirx-compile %s --arch=sm_90a --emit=ptx | FileCheck %s

// CHECK: .file {{.*}} "a%5C"
tirx.func @k(%p: !tirx.ptr<i32>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [4]
    tirx.store %t, %p[%t] : !tirx.ptr<i32> loc("a\\":2:1)
  } loc("a\\":1:1)
  tirx.return
}

// RUN: tirx-opt %s --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @dictionaries_keep_calls_apart
// CHECK-NEXT: %[[A:.*]] = tirx.call intrinsic "exp"(%arg0) attrs {stage = 1 : i64}
// CHECK-NEXT: %[[B:.*]] = tirx.call intrinsic "exp"(%arg0) attrs {stage = 2 : i64}
// CHECK-NEXT: %[[C:.*]] = tirx.call intrinsic "exp"(%arg0) :
// CHECK-NEXT: "use"(%[[A]], %[[A]], %[[B]], %[[C]])
tirx.func @dictionaries_keep_calls_apart(%x: f32) {
  %a = tirx.call intrinsic "exp"(%x) attrs {stage = 1} : (f32) -> f32
  %same = tirx.call intrinsic "exp"(%x) attrs {stage = 1} : (f32) -> f32
  %b = tirx.call intrinsic "exp"(%x) attrs {stage = 2} : (f32) -> f32
  %c = tirx.call intrinsic "exp"(%x) : (f32) -> f32
  tirx.call extern "use"(%a, %same, %b, %c) : (f32, f32, f32, f32) -> ()
  tirx.return
}

// CHECK-LABEL: @merging_keeps_the_outer_dictionary
// CHECK: tirx.if_then_else %{{.*}} attrs {level = "outer"} -> f32 {
// CHECK-NEXT: tirx.load
// CHECK-NOT: tirx.if_then_else
tirx.func @merging_keeps_the_outer_dictionary(%a: i1, %b: i1, %p: !tirx.ptr<f32>, %i: i32,
                                              %z: f32) -> f32 {
  %r = tirx.if_then_else %a attrs {level = "outer"} -> f32 {
    %inner = tirx.if_then_else %b attrs {level = "inner"} -> f32 {
      %x = tirx.load %p[%i] : !tirx.ptr<f32>
      tirx.yield %x : f32
    } else {
      tirx.yield %z : f32
    }
    tirx.yield %inner : f32
  } else {
    tirx.yield %z : f32
  }
  tirx.return %r : f32
}

// Inlining the inner loop's one trip must not make `break` leave the outer one.
// CHECK-LABEL: @break_in_a_loop_of_one_trip
// CHECK: scf.for
// CHECK-NEXT: tirx.block %[[DONE:.*]] {
// CHECK-NEXT: scf.if
// CHECK-NEXT: tirx.leave %[[DONE]]
tirx.func @break_in_a_loop_of_one_trip(%n: i32, %stop: i1) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    tirx.block %done {
      scf.for %j = %c0 to %c1 step %c1 : i32 {
        scf.if %stop {
          tirx.leave %done
        }
        tirx.call extern "work"() : () -> ()
      }
    }
  }
  tirx.return
}

// CHECK-LABEL: @folds
// CHECK-DAG: %[[MOD:.*]] = arith.constant -1 : i32
// CHECK-DAG: %[[BITS:.*]] = arith.constant 1065353216 : i32
// CHECK-DAG: %[[LARGEST:.*]] = arith.constant 4.480000e+02 : f8E4M3FN
// CHECK: "use"(%[[MOD]], %[[BITS]], %[[LARGEST]], %arg0)
tirx.func @folds(%p: !tirx.ptr<f32>) {
  %c7 = arith.constant 7 : i32
  %minus2 = arith.constant -2 : i32
  %mod = tirx.floor_mod %c7, %minus2 : i32
  %one = arith.constant 1.0 : f32
  %bits = tirx.reinterpret %one : f32 to i32
  %large = arith.constant 1000.0 : f32
  %largest = tirx.narrow_cast %large : f32 to f8E4M3FN
  %t = tirx.decl_tensor %p : !tirx.ptr<f32> -> !tirx.tensor<4xf32>
  %data = tirx.data %t : !tirx.tensor<4xf32>
  tirx.call extern "use"(%mod, %bits, %largest, %data) : (i32, i32, f8E4M3FN, !tirx.ptr<f32>) -> ()
  tirx.return
}

// A constant condition picks its arm, unless the choice has a dictionary.
// CHECK-LABEL: @decided
// CHECK: %[[LOADED:.*]] = tirx.load
// CHECK-NEXT: %[[KEPT:.*]] = tirx.if_then_else %false attrs {stage
// CHECK: "use"(%[[LOADED]], %[[KEPT]])
tirx.func @decided(%p: !tirx.ptr<f32>, %i: i32, %x: f32) {
  %no = arith.constant false
  %0 = tirx.if_then_else %no -> f32 {
    tirx.yield %x : f32
  } else {
    %y = tirx.load %p[%i] : !tirx.ptr<f32>
    tirx.yield %y : f32
  }
  %1 = tirx.if_then_else %no attrs {stage = 1} -> f32 {
    tirx.yield %x : f32
  } else {
    tirx.yield %0 : f32
  }
  tirx.call extern "use"(%0, %1) : (f32, f32) -> ()
  tirx.return
}

// Merging would take the load of the inner condition out from under its guard.
// CHECK-LABEL: @guarded_condition
// CHECK-NEXT: tirx.if_then_else %arg0
// CHECK-NEXT: tirx.load
// CHECK-NEXT: tirx.if_then_else
tirx.func @guarded_condition(%a: i1, %p: !tirx.ptr<i1>, %i: i32, %z: i32) -> i32 {
  %r = tirx.if_then_else %a -> i32 {
    %b = tirx.load %p[%i] : !tirx.ptr<i1>
    %inner = tirx.if_then_else %b -> i32 {
      tirx.yield %i : i32
    } else {
      tirx.yield %z : i32
    }
    tirx.yield %inner : i32
  } else {
    tirx.yield %z : i32
  }
  tirx.return %r : i32
}

// Choices that fall back on different values stay apart.
// CHECK-LABEL: @different_fallbacks
// CHECK-NEXT: tirx.if_then_else %arg0
// CHECK-NEXT: tirx.if_then_else %arg1
tirx.func @different_fallbacks(%a: i1, %b: i1, %x: i32, %y: i32) -> i32 {
  %r = tirx.if_then_else %a -> i32 {
    %inner = tirx.if_then_else %b -> i32 {
      tirx.yield %x : i32
    } else {
      tirx.yield %y : i32
    }
    tirx.yield %inner : i32
  } else {
    tirx.yield %x : i32
  }
  tirx.return %r : i32
}

// A block that nothing leaves is its body, and an assertion that holds is nothing.
// CHECK-LABEL: @never_left
// CHECK-NEXT: tirx.assert %arg0, "may fail"
// CHECK-NEXT: tirx.return
tirx.func @never_left(%ok: i1) {
  %yes = arith.constant true
  tirx.block %done {
    tirx.assert %yes, "holds"
    tirx.assert %ok, "may fail"
  }
  tirx.return
}

// Of the ops whose results are unused, those with effects stay. Extents count as one.
// CHECK-LABEL: @unused
// CHECK-NEXT: tirx.device_entry
// CHECK-NEXT: tirx.scope_id thread in cta [32]
// CHECK-NEXT: tirx.load volatile
// CHECK-NEXT: "cuda.atomic_add"
// CHECK-NEXT: extern "unknown"
// CHECK-NEXT: }
tirx.func @unused(%p: !tirx.ptr<i32>, %i: i32) {
  tirx.device_entry {
    %0 = tirx.scope_id thread in cta [32]
    %1 = tirx.scope_id thread in warp
    %2 = tirx.load volatile %p[%i] : !tirx.ptr<i32>
    %3 = tirx.load %p[%i] : !tirx.ptr<i32>
    %4 = tirx.call intrinsic "cuda.atomic_add"(%p, %i) : (!tirx.ptr<i32>, i32) -> i32
    %5 = tirx.call intrinsic "cuda.ldg"(%p) : (!tirx.ptr<i32>) -> i32
    %6 = tirx.call extern "unknown"() : () -> i32
    %7 = tirx.call extern pure "known"() : () -> i32
  }
  tirx.return
}

// RUN: tirx-opt %s --canonicalize | FileCheck %s

// Integer arithmetic wraps, as `arith` does without flags.
// CHECK-LABEL: func @arithmetic(
tirx.func @arithmetic(%i: i32, %j: i32) -> i32 {
  // CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i32
  %sum = tirx_ptx.add s32(%i, %j) : (i32, i32) -> i32
  // CHECK-NEXT: %1 = arith.muli %0, %arg1 : i32
  %product = tirx_ptx.mul lo.u32(%sum, %j) : (i32, i32) -> i32
  // CHECK-NEXT: %2 = arith.subi %1, %arg0 : i32
  %rest = tirx_ptx.sub u32(%product, %i) : (i32, i32) -> i32
  tirx.return %rest : i32
}

// The sign of the instruction's type chooses the op.
// CHECK-LABEL: func @extremes(
tirx.func @extremes(%l: i64, %m: i64) {
  // CHECK-NEXT: arith.minsi %arg0, %arg1
  %0 = tirx_ptx.min s64(%l, %m) : (i64, i64) -> i64
  // CHECK-NEXT: arith.minui %arg0, %arg1
  %1 = tirx_ptx.min u64(%l, %m) : (i64, i64) -> i64
  // CHECK-NEXT: arith.maxsi %arg0, %arg1
  %2 = tirx_ptx.max s64(%l, %m) : (i64, i64) -> i64
  // CHECK-NEXT: arith.maxui %arg0, %arg1
  %3 = tirx_ptx.max u64(%l, %m) : (i64, i64) -> i64
  tirx.call extern "use"(%0, %1, %2, %3) : (i64, i64, i64, i64) -> ()
  tirx.return
}

// Saturation, high halves, packed lanes and floats have no exact equivalent.
// CHECK-LABEL: func @no_equivalent(
tirx.func @no_equivalent(%i: i32, %j: i32, %x: f32, %y: f32) {
  // CHECK-NEXT: tirx_ptx.add sat.s32
  %0 = tirx_ptx.add sat.s32(%i, %j) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.mul hi.s32
  %1 = tirx_ptx.mul hi.s32(%i, %j) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.add u16x2
  %2 = tirx_ptx.add u16x2(%i, %j) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.max relu.s32
  %3 = tirx_ptx.max relu.s32(%i, %j) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.add f32
  %4 = tirx_ptx.add f32(%x, %y) : (f32, f32) -> f32
  // CHECK-NEXT: tirx_ptx.setp lt.f32
  %5 = tirx_ptx.setp lt.f32(%x, %y) : (f32, f32) -> i1
  tirx.call extern "use"(%0, %1, %2, %3, %4, %5) : (i32, i32, i32, i32, f32, i1) -> ()
  tirx.return
}

// Bitwise instructions work on the bits of any type.
// CHECK-LABEL: func @bits(
tirx.func @bits(%x: f32, %i: i32, %c: i1, %guard: i1) {
  // CHECK: %[[BITS:.*]] = tirx.reinterpret %arg0 : f32 to i32
  // CHECK-NEXT: %[[FLIPPED:.*]] = arith.xori %[[BITS]], %arg1
  // CHECK-NEXT: tirx.reinterpret %[[FLIPPED]] : i32 to f32
  %0 = tirx_ptx.xor b32(%x, %i) : (f32, i32) -> f32
  // CHECK-NEXT: arith.andi %arg2, %arg3 : i1
  %1 = tirx_ptx.and pred(%c, %guard) : (i1, i1) -> i1
  // CHECK-NEXT: arith.ori %arg2, %arg3 : i1
  %2 = tirx_ptx.or pred(%c, %guard) : (i1, i1) -> i1
  // CHECK-NEXT: arith.xori %arg1, %c-1_i32
  %3 = tirx_ptx.not b32(%i) : (i32) -> i32
  tirx.call extern "use"(%0, %1, %2, %3) : (f32, i1, i1, i32) -> ()
  tirx.return
}

// PTX clamps the amount where `arith` gives poison, so it must be known to be in range.
// CHECK-LABEL: func @shifts(
tirx.func @shifts(%l: i64, %i: i32, %n: i32) {
  %c31 = arith.constant 31 : i32
  %c32 = arith.constant 32 : i32
  // CHECK: arith.shli %arg0, %c32_i64
  %0 = tirx_ptx.shl b64(%l, %c32) : (i64, i32) -> i64
  // CHECK-NEXT: arith.shrsi %arg1, %c31_i32
  %1 = tirx_ptx.shr s32(%i, %c31) : (i32, i32) -> i32
  // CHECK-NEXT: arith.shrui %arg1, %c31_i32
  %2 = tirx_ptx.shr b32(%i, %c31) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.shr u32(%arg1, %c32_i32)
  %3 = tirx_ptx.shr u32(%i, %c32) : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.shl b32(%arg1, %arg2)
  %4 = tirx_ptx.shl b32(%i, %n) : (i32, i32) -> i32
  tirx.call extern "use"(%0, %1, %2, %3, %4) : (i64, i32, i32, i32, i32) -> ()
  tirx.return
}

// `lo`, `ls`, `hi` and `hs` are unsigned, and so are the others on an unsigned type.
// CHECK-LABEL: func @comparisons(
tirx.func @comparisons(%i: i32, %j: i32) {
  // CHECK-NEXT: arith.cmpi eq, %arg0, %arg1
  %0 = tirx_ptx.setp eq.b32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi ne,
  %1 = tirx_ptx.setp ne.s32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi slt,
  %2 = tirx_ptx.setp lt.s32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi ult,
  %3 = tirx_ptx.setp lt.u32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi sle,
  %4 = tirx_ptx.setp le.s32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi ule,
  %5 = tirx_ptx.setp ls.u32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi sgt,
  %6 = tirx_ptx.setp gt.s32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi ugt,
  %7 = tirx_ptx.setp hi.u32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi sge,
  %8 = tirx_ptx.setp ge.s32(%i, %j) : (i32, i32) -> i1
  // CHECK-NEXT: arith.cmpi uge,
  %9 = tirx_ptx.setp hs.u32(%i, %j) : (i32, i32) -> i1
  tirx.call extern "use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) -> ()
  tirx.return
}

// The second predicate is the opposite comparison, negated before it is combined.
// CHECK-LABEL: func @two_predicates(
tirx.func @two_predicates(%i: i32, %j: i32, %c: i1) {
  // CHECK-DAG: %[[LESS:.*]] = arith.cmpi slt, %arg0, %arg1
  // CHECK-DAG: %[[NOT_LESS:.*]] = arith.cmpi sge, %arg0, %arg1
  // CHECK-DAG: %[[P:.*]] = arith.andi %[[LESS]], %arg2
  // CHECK-DAG: %[[Q:.*]] = arith.andi %[[NOT_LESS]], %arg2
  // CHECK: "use"(%[[P]], %[[Q]])
  %pq:2 = tirx_ptx.setp lt.and.s32(%i, %j, %c) : (i32, i32, i1) -> (i1, i1)
  tirx.call extern "use"(%pq#0, %pq#1) : (i1, i1) -> ()
  tirx.return
}

// The other two ways to combine.
// CHECK-LABEL: func @combinations(
tirx.func @combinations(%i: i32, %j: i32, %c: i1) {
  // CHECK: arith.ori %{{.*}}, %arg2
  %0 = tirx_ptx.setp eq.or.s32(%i, %j, %c) : (i32, i32, i1) -> i1
  // CHECK: arith.xori %{{.*}}, %arg2
  %1 = tirx_ptx.setp ne.xor.s32(%i, %j, %c) : (i32, i32, i1) -> i1
  tirx.call extern "use"(%0, %1) : (i1, i1) -> ()
  tirx.return
}

// `selp` has its condition last.
// CHECK-LABEL: func @selection(
tirx.func @selection(%x: f32, %y: f32, %c: i1) -> f32 {
  // CHECK-NEXT: arith.select %arg2, %arg0, %arg1 : f32
  %0 = tirx_ptx.selp f32(%x, %y, %c) : (f32, f32, i1) -> f32
  tirx.return %0 : f32
}

// A copy is its source.
// CHECK-LABEL: func @copy(
tirx.func @copy(%x: f32) -> f32 {
  // CHECK-NEXT: tirx.return %arg0
  %0 = tirx_ptx.mov f32(%x) : (f32) -> f32
  tirx.return %0 : f32
}

// The first lane is the low one.
// CHECK-LABEL: func @pack(
tirx.func @pack(%i: i32, %j: i32) -> i64 {
  // CHECK-NEXT: %[[LANES:.*]] = vector.from_elements %arg0, %arg1 : vector<2xi32>
  // CHECK-NEXT: tirx.reinterpret %[[LANES]] : vector<2xi32> to i64
  %0 = tirx_ptx.mov b64(%i, %j) : (i32, i32) -> i64
  tirx.return %0 : i64
}

// Unpacking reads the register as a vector.
// CHECK-LABEL: func @unpack(
tirx.func @unpack(%l: i64) -> f32 {
  // CHECK-NEXT: %[[LANES:.*]] = tirx.reinterpret %arg0 : i64 to vector<2xi32>
  // CHECK-NEXT: %[[HIGH:.*]] = vector.extract %[[LANES]][1]
  // CHECK-NEXT: tirx.reinterpret %[[HIGH]] : i32 to f32
  %0:2 = tirx_ptx.mov b64(%l) : (i64) -> (f32, f32)
  tirx.return %0#1 : f32
}

// A guard only matters if the result is preserved.
// CHECK-LABEL: func @guards(
tirx.func @guards(%i: i32, %j: i32, %guard: i1, %k: i32) {
  // CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1
  // CHECK-NEXT: arith.select %arg2, %[[SUM]], %arg3
  %0 = tirx_ptx.add s32(%i, %j) if %guard else %k : (i32, i32) -> i32
  // CHECK-NEXT: arith.subi %arg0, %arg1
  // CHECK-NEXT: "use"
  %1 = tirx_ptx.sub s32(%i, %j) if %guard : (i32, i32) -> i32
  tirx.call extern "use"(%0, %1) : (i32, i32) -> ()
  tirx.return
}

// A dictionary needs its op, and `arith` takes no pointers.
// CHECK-LABEL: func @kept(
tirx.func @kept(%i: i32, %j: i32, %p: !tirx.ptr, %l: i64) {
  // CHECK-NEXT: tirx_ptx.add s32(%arg0, %arg1) attrs {stage = 1 : i64}
  %0 = tirx_ptx.add s32(%i, %j) attrs {stage = 1} : (i32, i32) -> i32
  // CHECK-NEXT: tirx_ptx.add u64
  %1 = tirx_ptx.add u64(%p, %l) : (!tirx.ptr, i64) -> !tirx.ptr
  tirx.call extern "use"(%0, %1) : (i32, !tirx.ptr) -> ()
  tirx.return
}

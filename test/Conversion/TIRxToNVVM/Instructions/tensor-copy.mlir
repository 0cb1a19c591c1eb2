// RUN: tirx-opt %s --convert-tirx-to-nvvm=chip=sm_90a --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

gpu.module @kernels {
  // The map and its coordinates share brackets. im2col has an offset for each spatial dimension.
  // CHECK-LABEL: func @loads(
  tirx.func @loads(%smem: i32, %map: !tirx.tensor_map, %i: i32, %j: i32, %mbar: i32, %s: i16) {
    // CHECK: "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes
    // CHECK-SAME: [$0], [$1, {$2, $3}], [$4];", "r,l,r,r,r,~{memory}"
    tirx_ptx.cp.async.bulk.tensor "2d.shared::cluster.global.mbarrier::complete_tx::bytes"(
        %smem, %map, %i, %j, %mbar) : (i32, !tirx.tensor_map, i32, i32, i32) -> ()
    // CHECK: "cp.async.bulk.prefetch.tensor.4d.L2.global.im2col [$0, {$1, $2, $3, $4}], {$5, $6};"
    // CHECK-SAME: "l,r,r,r,r,h,h,~{memory}"
    tirx_ptx.cp.async.bulk.prefetch.tensor "4d.L2.global.im2col"(%map, %i, %i, %i, %i, %s, %s)
        : (!tirx.tensor_map, i32, i32, i32, i32, i16, i16) -> ()
    tirx.return
  }

  // Even one coordinate is in braces.
  // CHECK-LABEL: func @stores(
  tirx.func @stores(%map: !tirx.tensor_map, %i: i32, %smem: i32, %policy: i64) {
    // CHECK: "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [$0, {$1}], [$2];", "l,r,r,~{memory}"
    tirx_ptx.cp.async.bulk.tensor "1d.global.shared::cta.bulk_group"(%map, %i, %smem)
        : (!tirx.tensor_map, i32, i32) -> ()
    // CHECK: "cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group.L2::cache_hint
    // CHECK-SAME: [$0, {$1}], [$2], $3;", "l,r,r,l,~{memory}"
    tirx_ptx.cp.reduce.async.bulk.tensor "1d.global.shared::cta.add.bulk_group.L2::cache_hint"(
        %map, %i, %smem, %policy) : (!tirx.tensor_map, i32, i32, i64) -> ()
    tirx.return
  }

  // The dimension of a field is an immediate, and the size of a map is fixed.
  // CHECK-LABEL: func @maps(
  tirx.func @maps(%smem: i32, %l: i64, %p: !tirx.ptr) {
    %c1 = arith.constant 1 : i32
    // CHECK: "tensormap.replace.tile.global_stride.shared::cta.b1024.b64 [$0], 1, $1;", "r,l,~{memory}"
    tirx_ptx.tensormap.replace "tile.global_stride.shared::cta.b1024.b64"(%smem, %c1, %l)
        : (i32, i32, i64) -> ()
    // CHECK: "tensormap.cp_fenceproxy.{{.*}}.sync.aligned [$0], [$1], 128;", "l,r,~{memory}"
    tirx_ptx.tensormap.cp_fenceproxy "global.shared::cta.tensormap::generic.release.gpu.sync.aligned"(
        %p, %smem) : (!tirx.ptr, i32) -> ()
    tirx.return
  }
}

// -----

// Scattering came with Blackwell, and a map has five dimensions.
gpu.module @kernels {
  tirx.func @not_lowerable(%map: !tirx.tensor_map, %i: i32, %smem: i32, %p: !tirx.ptr) {
    %c5 = arith.constant 5 : i32
    // expected-error @below {{needs the sm_100a family or the sm_110a family, but the target is sm_90a}}
    tirx_ptx.cp.async.bulk.tensor "2d.global.shared::cta.tile::scatter4.bulk_group"(
        %map, %i, %i, %i, %i, %i, %smem) : (!tirx.tensor_map, i32, i32, i32, i32, i32, i32) -> ()
    // expected-error @below {{expects 'dimension' to be one of [0, 1, 2, 3, 4], but got 5}}
    tirx_ptx.tensormap.replace tile.box_dim.b1024.b32(%p, %c5, %i) : (!tirx.ptr, i32, i32) -> ()
    tirx.return
  }
}

// -----

// An image has channels, a batch and at least one spatial dimension.
tirx.func @flat_image(%map: !tirx.tensor_map, %i: i32) {
  // expected-error @below {{'.im2col' needs '.3d', '.4d' or '.5d'}}
  tirx_ptx.cp.async.bulk.prefetch.tensor "2d.L2.global.im2col"(%map, %i, %i)
      : (!tirx.tensor_map, i32, i32) -> ()
  tirx.return
}

// -----

// A multicast goes to the cluster.
tirx.func @local_multicast(%smem: i32, %map: !tirx.tensor_map, %i: i32, %mbar: i32, %ctas: i16) {
  // expected-error @below {{'.multicast::cluster' needs '.shared::cluster'}}
  tirx_ptx.cp.async.bulk.tensor "1d.shared::cta.global.mbarrier::complete_tx::bytes.multicast::cluster"(
      %smem, %map, %i, %mbar, %ctas) : (i32, !tirx.tensor_map, i32, i32, i16) -> ()
  tirx.return
}

// -----

// There is a coordinate for each dimension.
tirx.func @missing_coordinate(%map: !tirx.tensor_map, %i: i32) {
  // expected-error @below {{expects 4 operands and 0 results, but got 3 and 0}}
  tirx_ptx.cp.async.bulk.prefetch.tensor "3d.L2.global"(%map, %i, %i)
      : (!tirx.tensor_map, i32, i32) -> ()
  tirx.return
}

// -----

// Coordinates have 32 bits.
tirx.func @wide_coordinate(%map: !tirx.tensor_map, %l: i64) {
  // expected-error @below {{expects 'coordinates' to be an integer of 32 bits, but got i64}}
  tirx_ptx.cp.async.bulk.prefetch.tensor "1d.L2.global"(%map, %l) : (!tirx.tensor_map, i64) -> ()
  tirx.return
}

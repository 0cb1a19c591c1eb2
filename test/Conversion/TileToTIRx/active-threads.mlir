// Who reaches an op. An op of the whole CTA says how many of its threads come.

// RUN: tirx-opt %s --tirx-infer-launch --convert-tile-to-tirx=chip=sm_90 \
// RUN:   --split-input-file --verify-diagnostics -o /dev/null

!g = !tirx.tensor<8xf32>
tirx.func @scope_ids(%a: !g, %x: f32) {
  tirx.device_entry {
    %cta = tirx.scope_id cta in kernel [4]
    %group = tirx.scope_id warpgroup in cta [2]
    %warp = tirx.scope_id warp in warpgroup [4]
    %lane = tirx.scope_id thread in warp [32]
    %c1 = arith.constant 1 : i32
    // All threads of a CTA take one way.
    %one_cta = arith.cmpi eq, %cta, %c1 : i32
    scf.if %one_cta {
      tirx_tile.fill cta %a, %x : !g, f32
    }
    // One warp in each warpgroup is enough for a warp's op.
    %one_warp = arith.cmpi eq, %warp, %c1 : i32
    scf.if %one_warp {
      tirx_tile.fill warp %a, %x : !g, f32
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{it needs all 256 threads of its cta, but only 64 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    } else {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{it needs all 128 threads of its warpgroup, but only 96 run it}}
      tirx_tile.fill warpgroup %a, %x via "smem" : !g, f32
      // Branches nest.
      %one_group = arith.cmpi eq, %group, %c1 : i32
      %one_lane = arith.cmpi eq, %lane, %c1 : i32
      %both = arith.andi %one_group, %one_lane : i1
      scf.if %both {
        // expected-error @+2 {{no variant}}
        // expected-note @+1 {{but only 3 run it}}
        tirx_tile.fill cta %a, %x via "smem" : !g, f32
      }
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
tirx.func @two_dimensions(%a: !g, %x: f32) {
  tirx.device_entry {
    %column, %row = tirx.scope_id thread in cta [16, 4]
    %c3 = arith.constant 3 : i32
    %rows = arith.cmpi slt, %row, %c3 : i32
    scf.if %rows {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 48 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    %id = gpu.thread_id x
    %narrow = arith.index_cast %id : index to i32
    %columns = arith.cmpi slt, %narrow, %c3 : i32
    scf.if %columns {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 12 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    %rank = tirx.thread_rank
    %first = arith.cmpi slt, %rank, %c3 : i32
    scf.if %first {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 3 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    // One lane of each warp is elected.
    %elected = tirx.elect
    scf.if %elected {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 2 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    %all = arith.constant -1 : i32
    %leader, %is_leader = tirx_ptx.elect.sync (%all) : (i32) -> (i32, i1)
    scf.if %is_leader {
    } else {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 62 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
tirx.func @arithmetic(%a: !g, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    %c1 = arith.constant 1 : i32
    %c3 = arith.constant 3 : i32
    %c5 = arith.constant 5 : i32
    // (3t + 1) / 5 - 3 < 5 holds up to t = 12.
    %0 = arith.muli %t, %c3 : i32
    %1 = arith.addi %0, %c1 : i32
    %2 = arith.divsi %1, %c5 : i32
    %3 = arith.subi %2, %c3 : i32
    %linear = arith.cmpi slt, %3, %c5 : i32
    scf.if %linear {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 13 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    // t % 5 = 3 holds for 3, 8, ..., 63, and so not for 51 threads.
    %4 = arith.remui %t, %c5 : i32
    %periodic = arith.cmpi ne, %4, %c3 : i32
    scf.if %periodic {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 51 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    // ((t / 4 & 5) | 1) ^ 5 is 0 where bit 4 of t is set.
    %5 = arith.shli %t, %c1 : i32
    %6 = arith.shrui %5, %c3 : i32
    %7 = arith.andi %6, %c5 : i32
    %8 = arith.ori %7, %c1 : i32
    %9 = arith.xori %8, %c5 : i32
    %bits = arith.cmpi ult, %9, %c1 : i32
    scf.if %bits {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 32 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    // The low three bits, signed and halved, are 1 for 2 and 3 of every 8.
    %10 = arith.trunci %t : i32 to i3
    %11 = arith.extsi %10 : i3 to i32
    %12 = arith.shrsi %11, %c1 : i32
    %signed = arith.cmpi sge, %12, %c1 : i32
    scf.if %signed {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 16 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
!flag = !tirx.tensor<1xi1, local>
tirx.func @unknowns(%a: !g, %x: f32, %p: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    %c0 = arith.constant 0 : i32
    %c10 = arith.constant 10 : i32
    %few = arith.cmpi slt, %t, %c10 : i32
    // An unknown rules no thread out, but what stands beside it may.
    %and = arith.andi %few, %p : i1
    scf.if %and {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 10 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    %or = arith.ori %p, %few : i1
    scf.if %or {
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    } else {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 54 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    // A choice is known if its condition is, or if both ways agree.
    %false = arith.constant false
    %same = arith.select %p, %few, %few : i1
    %chosen = tirx.if_then_else %same -> i1 {
      tirx.yield %false : i1
    } else {
      tirx.yield %p : i1
    }
    scf.if %chosen {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 54 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    // A variable that is stored once has that value.
    %v = tirx.alloc_tensor : !flag
    tirx.store %few, %v[%c0] : !flag
    %stored = tirx.load %v[%c0] : !flag
    scf.if %stored {
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 10 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
tirx.func @left_early(%a: !g, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    %c10 = arith.constant 10 : i32
    %few = arith.cmpi slt, %t, %c10 : i32
    // Threads that leave a block are back after it.
    tirx.block %end {
      scf.if %few {
        tirx.leave %end
      }
      // expected-error @+2 {{no variant}}
      // expected-note @+1 {{but only 54 run it}}
      tirx_tile.fill cta %a, %x via "smem" : !g, f32
    }
    tirx_tile.fill cta %a, %x via "smem" : !g, f32
    // Those that exit are not.
    scf.if %few {
      tirx.exit
    }
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it needs all 32 threads of its warp, but only 22 run it}}
    tirx_tile.fill warp %a, %x via "smem" : !g, f32
  }
  tirx.return
}

// -----

!g = !tirx.tensor<8xf32>
tirx.func @exits_in_nested_branches(%a: !g, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %c16 = arith.constant 16 : i32
    %c64 = arith.constant 64 : i32
    %few = arith.cmpi slt, %t, %c16 : i32
    %half = arith.cmpi slt, %t, %c64 : i32
    scf.if %half {
      scf.if %few {
        tirx.exit
      }
    } else {
      tirx.exit
    }
    // expected-error @+2 {{no variant}}
    // expected-note @+1 {{it needs all 128 threads of its cta, but only 48 run it}}
    tirx_tile.fill cta %a, %x via "smem" : !g, f32
  }
  tirx.return
}

"builtin.module"() ({
  "tirx.func"() <{function_type = (i32, i1, !tirx.ptr<ui64, shared>) -> (), sym_name = "barriers"}> ({
  ^bb0(%arg6: i32, %arg7: i1, %arg8: !tirx.ptr<ui64, shared>):
    "tirx.sync"() <{scope = #tirx.exec_scope<warp>}> : () -> ()
    "tirx.sync"(%arg6) <{attrs = {stage = 1 : i64}, scope = #tirx.exec_scope<warpgroup>}> : (i32) -> ()
    "tirx.sync"() <{scope = #tirx.exec_scope<cta>}> : () -> ()
    "tirx.sync"() <{scope = #tirx.exec_scope<cluster>}> : () -> ()
    %21 = "tirx.sync_vote"(%arg7) <{kind = #tirx.vote<all>}> : (i1) -> i1
    %22 = "tirx.sync_vote"(%arg7) <{kind = #tirx.vote<any>}> : (i1) -> i1
    "tirx.wait_phase"(%arg8, %arg6) <{scope = #tirx.exec_scope<cta>}> : (!tirx.ptr<ui64, shared>, i32) -> ()
    "tirx.wait_phase"(%arg6, %arg6) <{scope = #tirx.exec_scope<cluster>}> : (i32, i32) -> ()
    "tirx.return"() : () -> ()
  }) : () -> ()
  "tirx.func"() <{function_type = (f32, i32, i1, !tirx.ptr<f32, shared>) -> (), sym_name = "collectives"}> ({
  ^bb0(%arg2: f32, %arg3: i32, %arg4: i1, %arg5: !tirx.ptr<f32, shared>):
    %7 = "tirx.elect"() : () -> i1
    %8 = "tirx.active_lanes"() : () -> i32
    %9 = "tirx.shuffle"(%arg2, %arg3, %arg3, %8) <{kind = #tirx.shuffle<idx>}> : (f32, i32, i32, i32) -> f32
    %10 = "tirx.shuffle"(%arg2, %arg3, %arg3, %8) <{kind = #tirx.shuffle<up>}> : (f32, i32, i32, i32) -> f32
    %11 = "tirx.shuffle"(%arg2, %arg3, %arg3, %8) <{kind = #tirx.shuffle<down>}> : (f32, i32, i32, i32) -> f32
    %12 = "tirx.shuffle"(%arg3, %arg3, %arg3, %8) <{kind = #tirx.shuffle<xor>}> : (i32, i32, i32, i32) -> i32
    %13 = "tirx.vote"(%arg4, %8) <{kind = #tirx.vote<any>}> : (i1, i32) -> i1
    %14 = "tirx.ballot"(%arg4, %8) : (i1, i32) -> i32
    %15 = "tirx.masked_reduce"(%arg3, %8) <{kind = #tirx.reduce<umin>}> : (i32, i32) -> i32
    %16 = "tirx.masked_reduce"(%arg3, %8) <{kind = #tirx.reduce<umax>}> : (i32, i32) -> i32
    %17 = "tirx.warp_reduce"(%arg2) <{kind = #tirx.reduce<min>, width = 4 : i64}> : (f32) -> f32
    %18 = "tirx.warp_reduce"(%arg2) <{kind = #tirx.reduce<max>, width = 32 : i64}> : (f32) -> f32
    %19 = "tirx.cta_reduce"(%arg2, %arg5) <{kind = #tirx.reduce<sum>, warps = 8 : i64}> : (f32, !tirx.ptr<f32, shared>) -> f32
    %20 = "tirx.thread_rank"() : () -> i32
    "tirx.return"() : () -> ()
  }) : () -> ()
  "tirx.func"() <{function_type = (!tirx.ptr<f16, shared>, i32) -> (), sym_name = "descriptors"}> ({
  ^bb0(%arg0: !tirx.ptr<f16, shared>, %arg1: i32):
    %0 = "tirx.shared_address"(%arg0) : (!tirx.ptr<f16, shared>) -> i32
    %1 = "tirx.matrix_descriptor"(%arg0, %arg1, %arg1, %arg1) <{kind = #tirx.tensor_core<wgmma>}> : (!tirx.ptr<f16, shared>, i32, i32, i32) -> i64
    %2 = "tirx.matrix_descriptor"(%arg0, %arg1, %arg1, %arg1) <{kind = #tirx.tensor_core<tcgen05>}> : (!tirx.ptr<f16, shared>, i32, i32, i32) -> i64
    %3 = "tirx.instruction_descriptor"() <{a_type = ui8, b_type = i8, cta_group = 1 : i64, d_type = i32, k = 32 : i64, m = 64 : i64, n = 8 : i64, saturate}> : () -> i32
    %4 = "tirx.instruction_descriptor"() <{a_type = bf16, b_type = bf16, cta_group = 1 : i64, d_type = f32, k = 16 : i64, m = 128 : i64, n = 256 : i64, negate_a, negate_b, transpose_a, transpose_b}> : () -> i32
    %5 = "tirx.instruction_descriptor"() <{a_type = f16, b_type = f16, cta_group = 1 : i64, d_type = f32, k = 32 : i64, m = 128 : i64, n = 8 : i64, sparse}> : () -> i32
    %6 = "tirx.instruction_descriptor"() <{a_type = f4E2M1FN, b_type = f4E2M1FN, cta_group = 2 : i64, d_type = f32, k = 64 : i64, m = 256 : i64, n = 32 : i64, scale_type = f8E4M3FN}> : () -> i32
    "tirx.return"() : () -> ()
  }) : () -> ()
}) : () -> ()


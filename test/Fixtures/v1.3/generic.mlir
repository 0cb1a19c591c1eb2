"builtin.module"() ({
  "tirx.func"() <{arg_attrs = [{}, {tirx.default = 3 : i64}], function_type = (!tirx.tensor<?xf32>, i32) -> (), sym_name = "new"}> ({
  ^bb0(%arg0: !tirx.tensor<?xf32>, %arg1: i32):
    "tirx.device_entry"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
      %0 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64: 1>, static_preferred = array<i64>}> : () -> i32
      %1 = "tirx.alloc_tensor"() : () -> !tirx.tensor<4xf32, local>
      %2 = "arith.constant"() <{value = 4 : i32}> : () -> i32
      %3 = "tirx.region"(%arg0, %arg1, %2) : (!tirx.tensor<?xf32>, i32, i32) -> !tirx.region<!tirx.tensor<?xf32>>
      "tirx_tile.copy"(%1, %3) <{operandSegmentSizes = array<i32: 2, 0>, options = {fill = 5.000000e-01 : f64, masked = 1 : i64}, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<4xf32, local>, !tirx.region<!tirx.tensor<?xf32>>) -> ()
      "tirx_tile.map"(%1, %1) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<thread>}> ({
      ^bb0(%arg2: f32, %arg3: i32):
        %4 = "tirx_ptx.inline"(%arg2) <{attrs = {why = "fast"}, pure, text = "ex2.approx.f32 $0, $1;"}> : (f32) -> f32
        "tirx_tile.yield"(%4) : (f32) -> ()
      }) : (!tirx.tensor<4xf32, local>, !tirx.tensor<4xf32, local>) -> ()
      "tirx_ptx.inline"() <{text = "membar.gl;"}> : () -> ()
      "tirx.yield"() : () -> ()
    }) : () -> ()
    "tirx.return"() : () -> ()
  }) : () -> ()
}) : () -> ()


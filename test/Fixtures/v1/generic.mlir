"builtin.module"() ({
  "builtin.module"() ({
    %311 = "tirx.alloc_tensor"() : () -> !tirx.tensor<4xui64, shared>
    %312 = "arith.constant"() <{value = 2 : i32}> : () -> i32
    %313 = "tirx.address_of"(%311, %312) : (!tirx.tensor<4xui64, shared>, i32) -> !tirx.ptr<ui64, shared>
  }) : () -> ()
  "builtin.module"() ({
    %308 = "tirx.alloc_tensor"() : () -> !tirx.tensor<8xf32, local>
    %309 = "arith.constant"() <{value = 1024 : i32}> : () -> i32
    %310 = "tirx.alloc_tensor"(%309) : (i32) -> !tirx.tensor<?xui8, shared.dyn>
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (i1) -> (), sym_name = "check"}> ({
    ^bb0(%arg1031: i1):
      "tirx.assert"(%arg1031) <{kind = "ValueError", message = "n must be even"}> : (i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<64xi1>, i32, i32, i32) -> (), sym_name = "search"}> ({
    ^bb0(%arg1025: !tirx.tensor<64xi1>, %arg1026: i32, %arg1027: i32, %arg1028: i32):
      "tirx.block"() ({
      ^bb0(%arg1029: !tirx.label):
        "scf.for"(%arg1026, %arg1027, %arg1028) ({
        ^bb0(%arg1030: i32):
          %307 = "tirx.load"(%arg1025, %arg1030) : (!tirx.tensor<64xi1>, i32) -> i1
          "scf.if"(%307) ({
            "tirx.leave"(%arg1029) : (!tirx.label) -> ()
            "scf.yield"() : () -> ()
          }, {
          }) : (i1) -> ()
          "scf.yield"() : () -> ()
        }) : (i32, i32, i32) -> ()
        "tirx.yield"() : () -> ()
      }) : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (f32) -> f32, sym_name = "twice", sym_visibility = "private"}> ({
    ^bb0(%arg1024: f32):
      %306 = "arith.addf"(%arg1024, %arg1024) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "tirx.return"(%306) : (f32) -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "calls"}> ({
    ^bb0(%arg1023: f32):
      %302 = "tirx.call"(%arg1023) <{attrs = {stage = 2 : i64}, function = @twice}> : (f32) -> f32
      %303 = "tirx.call"(%302) <{intrinsic = "exp"}> : (f32) -> f32
      %304 = "tirx.call"(%303) <{external = "__nv_cbrtf", pure}> : (f32) -> f32
      %305 = "tirx.call"() <{intrinsic = "cuda.mov_sreg", strings = ["smid"]}> : () -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    %300 = "tirx.alloc_tensor"() : () -> !tirx.tensor<4xf32, local>
    %301 = "tirx.data"(%300) : (!tirx.tensor<4xf32, local>) -> !tirx.ptr<f32, local>
  }) : () -> ()
  "builtin.module"() ({
    %294 = "tirx.alloc_tensor"() : () -> !tirx.tensor<4096xui8, shared.dyn>
    %295 = "tirx.data"(%294) : (!tirx.tensor<4096xui8, shared.dyn>) -> !tirx.ptr<ui8, shared.dyn>
    %296 = "tirx.decl_tensor"(%295) <{operandSegmentSizes = array<i32: 1, 0>}> : (!tirx.ptr<ui8, shared.dyn>) -> !tirx.tensor<16x16xf32, shared.dyn, offset = 256>
    %297 = "arith.constant"() <{value = 128 : i32}> : () -> i32
    %298 = "tirx.reinterpret"(%297) : (i32) -> !tirx.ptr<f32, tmem>
    %299 = "tirx.decl_tensor"(%298) <{operandSegmentSizes = array<i32: 1, 0>}> : (!tirx.ptr<f32, tmem>) -> !tirx.tensor<128x64xf32, tmem, layout = <(128, 64) : (1@TLane, 1@TCol)>>
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<?x128xi32>, i32) -> (), sym_name = "fill"}> ({
    ^bb0(%arg1021: !tirx.tensor<?x128xi32>, %arg1022: i32):
      "tirx.device_entry"() <{min_blocks_per_sm = 2 : i64, operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
        %292 = "tirx.scope_id"(%arg1022) <{child = #tirx.exec_scope<cta>, operandSegmentSizes = array<i32: 1, 0>, parent = #tirx.exec_scope<kernel>, static_extents = array<i64: -9223372036854775808>, static_preferred = array<i64>}> : (i32) -> i32
        %293 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64: 128>, static_preferred = array<i64>}> : () -> i32
        "tirx.store"(%293, %arg1021, %292, %293) : (i32, !tirx.tensor<?x128xi32>, i32, i32) -> ()
        "tirx.yield"() : () -> ()
      }) : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.ptr<f16>, i32) -> (), sym_name = "describe"}> ({
    ^bb0(%arg1019: !tirx.ptr<f16>, %arg1020: i32):
      %288 = "arith.constant"() <{value = 1 : i32}> : () -> i32
      %289 = "arith.constant"() <{value = 64 : i32}> : () -> i32
      %290 = "arith.constant"() <{value = 128 : i32}> : () -> i32
      %291 = "tirx.alloc_tensor_map"() : () -> !tirx.tensor_map
      "tirx.encode_tensor_map"(%291, %arg1019, %289, %arg1020, %290, %289, %289, %288, %288) <{element_type = f16, interleave = 0 : i64, l2_promotion = 0 : i64, oob_fill = 0 : i64, operandSegmentSizes = array<i32: 1, 1, 2, 1, 2, 2>, swizzle = 3 : i64}> : (!tirx.tensor_map, !tirx.ptr<f16>, i32, i32, i32, i32, i32, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.device_entry"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
      %285 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64: 32>, static_preferred = array<i64>}> : () -> i32
      %286 = "arith.constant"() <{value = 16 : i32}> : () -> i32
      %287 = "arith.cmpi"(%285, %286) <{predicate = 5 : i64}> : (i32, i32) -> i1
      "scf.if"(%287) ({
        "tirx.exit"() : () -> ()
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      "tirx.yield"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    %282 = "arith.constant"() <{value = -7 : i32}> : () -> i32
    %283 = "arith.constant"() <{value = 2 : i32}> : () -> i32
    %284 = "tirx.floor_mod"(%282, %283) : (i32, i32) -> i32
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (memref<?x8xf32, strided<[16, 1], offset: ?>>) -> (), sym_name = "view"}> ({
    ^bb0(%arg1018: memref<?x8xf32, strided<[16, 1], offset: ?>>):
      %281 = "tirx.from_memref"(%arg1018) : (memref<?x8xf32, strided<[16, 1], offset: ?>>) -> !tirx.tensor<?x8xf32, strides = [16, 1], offset = ?, align = 4>
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (f32) -> f32, sym_name = "twice", sym_visibility = "private"}> ({
    ^bb0(%arg1017: f32):
      %280 = "arith.addf"(%arg1017, %arg1017) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "tirx.return"(%280) : (f32) -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<?xf32>, i32, i32) -> f32, sym_name = "guarded"}> ({
    ^bb0(%arg1014: !tirx.tensor<?xf32>, %arg1015: i32, %arg1016: i32):
      %276 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
      %277 = "arith.cmpi"(%arg1015, %arg1016) <{predicate = 2 : i64}> : (i32, i32) -> i1
      %278 = "tirx.if_then_else"(%277) ({
        %279 = "tirx.load"(%arg1014, %arg1015) : (!tirx.tensor<?xf32>, i32) -> f32
        "tirx.yield"(%279) : (f32) -> ()
      }, {
        "tirx.yield"(%276) : (f32) -> ()
      }) : (i1) -> f32
      "tirx.return"(%278) : (f32) -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "gpu.module"() <{sym_name = "kernels"}> ({
      "tirx.func"() <{function_type = (i32) -> (), kernel = #tirx.kernel<grid = [?, 1, 1], block = [?, 1, 1], cluster = [1, 1, 1]>, sym_name = "nothing"}> ({
      ^bb0(%arg1013: i32):
        "tirx.return"() : () -> ()
      }) : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "host"}> ({
    ^bb0(%arg1012: i32):
      "tirx.launch"(%arg1012, %arg1012, %arg1012) <{kernel = @kernels::@nothing, operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 1>}> : (i32, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) {gpu.container_module} : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<8x64xui32>, i32, i64) -> (), sym_name = "read"}> ({
    ^bb0(%arg1009: !tirx.tensor<8x64xui32>, %arg1010: i32, %arg1011: i64):
      %274 = "tirx.load"(%arg1009, %arg1010, %arg1011) : (!tirx.tensor<8x64xui32>, i32, i64) -> i32
      %275 = "tirx.load"(%arg1009, %arg1010, %arg1010) : (!tirx.tensor<8x64xui32>, i32, i32) -> vector<4xi32>
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    %272 = "arith.constant"() <{value = 4.480000e+02 : f8E4M3FN}> : () -> f8E4M3FN
    %273 = "tirx.narrow_binary"(%272, %272) <{kind = #tirx.binary<add>}> : (f8E4M3FN, f8E4M3FN) -> f8E4M3FN
  }) : () -> ()
  "builtin.module"() ({
    %270 = "arith.constant"() <{value = 1.000000e+03 : f32}> : () -> f32
    %271 = "tirx.narrow_cast"(%270) : (f32) -> f8E4M3FN
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<128x64xf16>, i32) -> (), sym_name = "rows"}> ({
    ^bb0(%arg1007: !tirx.tensor<128x64xf16>, %arg1008: i32):
      %267 = "arith.constant"() <{value = 0 : i32}> : () -> i32
      %268 = "arith.constant"() <{value = 16 : i32}> : () -> i32
      %269 = "tirx.region"(%arg1007, %arg1008, %267, %268, %268) : (!tirx.tensor<128x64xf16>, i32, i32, i32, i32) -> !tirx.region<!tirx.tensor<128x64xf16>>
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    %265 = "arith.constant"() <{value = 1006648320 : i32}> : () -> i32
    %266 = "tirx.reinterpret"(%265) : (i32) -> vector<2xf16>
  }) : () -> ()
  "builtin.module"() ({
    "tirx.device_entry"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
      %259:2 = "tirx.scope_id"() <{child = #tirx.exec_scope<cta>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cluster>, static_extents = array<i64: 2, 1>, static_preferred = array<i64: 4, 1>}> : () -> (i32, i32)
      %260 = "tirx.scope_id"() <{child = #tirx.exec_scope<warpgroup>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64: 3>, static_preferred = array<i64>}> : () -> i32
      %261 = "tirx.scope_id"() <{child = #tirx.exec_scope<warp>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<warpgroup>, static_extents = array<i64: 4>, static_preferred = array<i64>}> : () -> i32
      %262 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<warp>, static_extents = array<i64: 32>, static_preferred = array<i64>}> : () -> i32
      %263 = "tirx.scope_id"() <{child = #tirx.exec_scope<cta>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<kernel>, static_extents = array<i64: 148>, static_preferred = array<i64>}> : () -> i32
      %264 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64>, static_preferred = array<i64>}> : () -> i32
      "tirx.yield"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.ptr<f32>, i32, vector<2xf32>) -> (), sym_name = "write"}> ({
    ^bb0(%arg1004: !tirx.ptr<f32>, %arg1005: i32, %arg1006: vector<2xf32>):
      "tirx.store"(%arg1006, %arg1004, %arg1005) <{alignment = 8 : i64}> : (vector<2xf32>, !tirx.ptr<f32>, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<?x64x?xf32>) -> (), sym_name = "sizes"}> ({
    ^bb0(%arg1003: !tirx.tensor<?x64x?xf32>):
      %258 = "tirx.symbol"(%arg1003) <{position = 1 : i32}> : (!tirx.tensor<?x64x?xf32>) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    %256 = "tirx.alloc_tensor"() : () -> !tirx.tensor<4x8xf32, shared>
    %257 = "tirx.to_memref"(%256) : (!tirx.tensor<4x8xf32, shared>) -> memref<4x8xf32, #gpu.address_space<workgroup>>
  }) : () -> ()
  "builtin.module"() ({
    %255 = "tirx.undef"() : () -> f32
  }) : () -> ()
  "builtin.module"() ({
  ^bb0:
  }) {test.all = [#tirx.kernel<grid = [?, 1, 1], block = [128, 1, 1], cluster = [1, 1, 1], min_blocks_per_sm = 2>]} : () -> ()
  "builtin.module"() ({
  ^bb0:
  }) {test.all = [#tirx.layout<(8, 32) : (32, 1), swizzle(2, 3, 3)>, #tirx.layout<(4, 2, 8) : (8@laneid, 1, 1@laneid), replica (2) : (2@warpid), offset (1@warpid)>]} : () -> ()
  "builtin.module"() ({
  ^bb0:
  }) {test.all = [!tirx.ptr, !tirx.ptr<ui32, shared>, !tirx.ptr<none, shared.dyn>]} : () -> ()
  "builtin.module"() ({
  ^bb0:
  }) {test.all = [!tirx.region<!tirx.tensor<64x64xf16, shared>>]} : () -> ()
  "builtin.module"() ({
  ^bb0:
  }) {test.all = [!tirx.tensor<?x128xf16>, !tirx.tensor<1xui32, local>, !tirx.tensor<8x8xf32, shared, strides = [?, 1], offset = 16, align = 16>, !tirx.tensor<8x32xf32, shared.dyn, layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>]} : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<64x32xf16>) -> (), sym_name = "stage"}> ({
    ^bb0(%arg1002: !tirx.tensor<64x32xf16>):
      "tirx.device_entry"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
        %253 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64: 128>, static_preferred = array<i64>}> : () -> i32
        %254 = "tirx.alloc_tensor"() : () -> !tirx.tensor<64x32xf16, shared>
        "tirx_tile.copy"(%254, %arg1002) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<cta>}> : (!tirx.tensor<64x32xf16, shared>, !tirx.tensor<64x32xf16>) -> ()
        "tirx.yield"() : () -> ()
      }) : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<64x64xf16>) -> (), sym_name = "fetch"}> ({
    ^bb0(%arg1001: !tirx.tensor<64x64xf16>):
      "tirx.device_entry"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
        %249 = "tirx.scope_id"() <{child = #tirx.exec_scope<thread>, operandSegmentSizes = array<i32: 0, 0>, parent = #tirx.exec_scope<cta>, static_extents = array<i64: 1>, static_preferred = array<i64>}> : () -> i32
        %250 = "tirx.alloc_tensor"() : () -> !tirx.tensor<64x64xf16, shared, layout = <(4096) : (1), swizzle(3, 3, 3)>>
        %251 = "tirx.alloc_tensor"() : () -> !tirx.tensor<1xi64, shared>
        %252 = "tirx.data"(%251) : (!tirx.tensor<1xi64, shared>) -> !tirx.ptr<i64, shared>
        "tirx_tile.copy_async"(%250, %arg1001, %252) <{operandSegmentSizes = array<i32: 2, 1>, option_names = ["mbar"], options = {cache_hint = "evict_first"}, scope = #tirx.exec_scope<thread>, variant = "tma_auto"}> : (!tirx.tensor<64x64xf16, shared, layout = <(4096) : (1), swizzle(3, 3, 3)>>, !tirx.tensor<64x64xf16>, !tirx.ptr<i64, shared>) -> ()
        "tirx.yield"() : () -> ()
      }) : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    %246 = "tirx.alloc_tensor"() : () -> !tirx.tensor<8x8xf32, local>
    %247 = "arith.constant"() <{value = 0xFF800000 : f32}> : () -> f32
    "tirx_tile.select"(%246, %246, %247) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<thread>}> ({
    ^bb0(%arg999: i32, %arg1000: i32):
      %248 = "arith.cmpi"(%arg1000, %arg999) <{predicate = 3 : i64}> : (i32, i32) -> i1
      "tirx_tile.yield"(%248) : (i1) -> ()
    }) : (!tirx.tensor<8x8xf32, local>, !tirx.tensor<8x8xf32, local>, f32) -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f0"}> ({
    ^bb0(%arg998: i16):
      %245 = "tirx_ptx.abs"(%arg998) <{modifiers = #tirx_ptx.modifiers<s16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f1"}> ({
    ^bb0(%arg997: f32):
      %244 = "tirx_ptx.abs"(%arg997) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16) -> (), sym_name = "f2"}> ({
    ^bb0(%arg996: f16):
      %243 = "tirx_ptx.abs"(%arg996) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f3"}> ({
      %242 = "tirx_ptx.activemask"() <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f4"}> ({
    ^bb0(%arg994: i16, %arg995: i16):
      %241 = "tirx_ptx.add"(%arg994, %arg995) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f5"}> ({
    ^bb0(%arg992: f32, %arg993: f32):
      %240 = "tirx_ptx.add"(%arg992, %arg993) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16) -> (), sym_name = "f6"}> ({
    ^bb0(%arg990: f16, %arg991: f16):
      %239 = "tirx_ptx.add"(%arg990, %arg991) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f32) -> (), sym_name = "f7"}> ({
    ^bb0(%arg988: f16, %arg989: f32):
      %238 = "tirx_ptx.add"(%arg988, %arg989) <{modifiers = #tirx_ptx.modifiers<f32.f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64) -> (), sym_name = "f8"}> ({
    ^bb0(%arg986: i32, %arg987: i64):
      %237 = "tirx_ptx.add"(%arg986, %arg987) <{modifiers = #tirx_ptx.modifiers<f32x2.f16x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i64) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f9"}> ({
    ^bb0(%arg984: i64, %arg985: i64):
      %236 = "tirx_ptx.add"(%arg984, %arg985) <{modifiers = #tirx_ptx.modifiers<rz.ftz.f16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f10"}> ({
    ^bb0(%arg982: i64, %arg983: i64):
      %235 = "tirx_ptx.add"(%arg982, %arg983) <{modifiers = #tirx_ptx.modifiers<rz.bf16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f11"}> ({
    ^bb0(%arg980: i16, %arg981: i16):
      %234 = "tirx_ptx.and"(%arg980, %arg981) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f12"}> ({
    ^bb0(%arg979: !tirx.ptr):
      "tirx_ptx.applypriority"(%arg979) <{modifiers = #tirx_ptx.modifiers<"L2::evict_normal">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f13"}> ({
    ^bb0(%arg977: !tirx.ptr, %arg978: i32):
      "tirx_ptx.applypriority"(%arg977, %arg978) <{modifiers = #tirx_ptx.modifiers<"async.bulk.bulk_group.L2::evict_normal">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f14"}> ({
    ^bb0(%arg975: !tirx.ptr, %arg976: i32):
      "tirx_ptx.applypriority.async.bulk.tensor"(%arg975, %arg976) <{modifiers = #tirx_ptx.modifiers<"1d.bulk_group.L2::evict_normal">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i8, i32) -> (), sym_name = "f15"}> ({
    ^bb0(%arg971: !tirx.ptr, %arg972: i64, %arg973: i8, %arg974: i32):
      "tirx_ptx.applypriority.async.bulk.tensor"(%arg971, %arg972, %arg973, %arg974) <{modifiers = #tirx_ptx.modifiers<"1d.bulk_group.L2::evict_normal.override::global_address.override::global_dim">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (!tirx.ptr, i64, i8, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f16"}> ({
    ^bb0(%arg969: !tirx.ptr, %arg970: i32):
      %233 = "tirx_ptx.atom"(%arg969, %arg970) <{modifiers = #tirx_ptx.modifiers<and.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f16) -> (), sym_name = "f17"}> ({
    ^bb0(%arg967: !tirx.ptr, %arg968: f16):
      %232 = "tirx_ptx.atom"(%arg967, %arg968) <{modifiers = #tirx_ptx.modifiers<add.noftz.f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f16, f16) -> (), sym_name = "f18"}> ({
    ^bb0(%arg964: !tirx.ptr, %arg965: f16, %arg966: f16):
      %231:2 = "tirx_ptx.atom"(%arg964, %arg965, %arg966) <{modifiers = #tirx_ptx.modifiers<add.noftz.v2.f16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, f16, f16) -> (f16, f16)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f32, f32) -> (), sym_name = "f19"}> ({
    ^bb0(%arg961: !tirx.ptr, %arg962: f32, %arg963: f32):
      %230:2 = "tirx_ptx.atom"(%arg961, %arg962, %arg963) <{modifiers = #tirx_ptx.modifiers<add.v2.f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, f32, f32) -> (f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i16, i16) -> (), sym_name = "f20"}> ({
    ^bb0(%arg958: !tirx.ptr, %arg959: i16, %arg960: i16):
      %229 = "tirx_ptx.atom"(%arg958, %arg959, %arg960) <{modifiers = #tirx_ptx.modifiers<cas.b16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f21"}> ({
    ^bb0(%arg956: !tirx.ptr, %arg957: i32):
      %228 = "tirx_ptx.atom"(%arg956, %arg957) <{modifiers = #tirx_ptx.modifiers<exch.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f22"}> ({
    ^bb0(%arg954: !tirx.ptr, %arg955: i32):
      "tirx_ptx.atom"(%arg954, %arg955) <{modifiers = #tirx_ptx.modifiers<and.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f16) -> (), sym_name = "f23"}> ({
    ^bb0(%arg952: !tirx.ptr, %arg953: f16):
      "tirx_ptx.atom"(%arg952, %arg953) <{modifiers = #tirx_ptx.modifiers<add.noftz.f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, f16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f16, f16) -> (), sym_name = "f24"}> ({
    ^bb0(%arg949: !tirx.ptr, %arg950: f16, %arg951: f16):
      "tirx_ptx.atom"(%arg949, %arg950, %arg951) <{modifiers = #tirx_ptx.modifiers<add.noftz.v2.f16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, f16, f16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f32, f32) -> (), sym_name = "f25"}> ({
    ^bb0(%arg946: !tirx.ptr, %arg947: f32, %arg948: f32):
      "tirx_ptx.atom"(%arg946, %arg947, %arg948) <{modifiers = #tirx_ptx.modifiers<add.v2.f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, f32, f32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i16, i16) -> (), sym_name = "f26"}> ({
    ^bb0(%arg943: !tirx.ptr, %arg944: i16, %arg945: i16):
      "tirx_ptx.atom"(%arg943, %arg944, %arg945) <{modifiers = #tirx_ptx.modifiers<cas.b16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i16, i16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f27"}> ({
    ^bb0(%arg941: !tirx.ptr, %arg942: i32):
      "tirx_ptx.atom"(%arg941, %arg942) <{modifiers = #tirx_ptx.modifiers<exch.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f28"}> ({
    ^bb0(%arg940: i32):
      "tirx_ptx.bar"(%arg940) <{modifiers = #tirx_ptx.modifiers<sync>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f29"}> ({
    ^bb0(%arg938: i32, %arg939: i32):
      "tirx_ptx.bar"(%arg938, %arg939) <{modifiers = #tirx_ptx.modifiers<sync>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f30"}> ({
    ^bb0(%arg936: i32, %arg937: i32):
      "tirx_ptx.bar"(%arg936, %arg937) <{modifiers = #tirx_ptx.modifiers<arrive>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i1) -> (), sym_name = "f31"}> ({
    ^bb0(%arg934: i32, %arg935: i1):
      %227 = "tirx_ptx.bar"(%arg934, %arg935) <{modifiers = #tirx_ptx.modifiers<red.popc.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i1) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i1) -> (), sym_name = "f32"}> ({
    ^bb0(%arg931: i32, %arg932: i32, %arg933: i1):
      %226 = "tirx_ptx.bar"(%arg931, %arg932, %arg933) <{modifiers = #tirx_ptx.modifiers<red.popc.u32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i1) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i1) -> (), sym_name = "f33"}> ({
    ^bb0(%arg929: i32, %arg930: i1):
      %225 = "tirx_ptx.bar"(%arg929, %arg930) <{modifiers = #tirx_ptx.modifiers<red.and.pred>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i1) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i1) -> (), sym_name = "f34"}> ({
    ^bb0(%arg926: i32, %arg927: i32, %arg928: i1):
      %224 = "tirx_ptx.bar"(%arg926, %arg927, %arg928) <{modifiers = #tirx_ptx.modifiers<red.and.pred>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i1) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f35"}> ({
    ^bb0(%arg925: i32):
      "tirx_ptx.bar.warp.sync"(%arg925) <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f36"}> ({
    ^bb0(%arg924: i32):
      "tirx_ptx.barrier"(%arg924) <{modifiers = #tirx_ptx.modifiers<sync>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f37"}> ({
    ^bb0(%arg922: i32, %arg923: i32):
      "tirx_ptx.barrier"(%arg922, %arg923) <{modifiers = #tirx_ptx.modifiers<sync>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f38"}> ({
    ^bb0(%arg920: i32, %arg921: i32):
      "tirx_ptx.barrier"(%arg920, %arg921) <{modifiers = #tirx_ptx.modifiers<arrive>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i1) -> (), sym_name = "f39"}> ({
    ^bb0(%arg918: i32, %arg919: i1):
      %223 = "tirx_ptx.barrier"(%arg918, %arg919) <{modifiers = #tirx_ptx.modifiers<red.popc.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i1) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i1) -> (), sym_name = "f40"}> ({
    ^bb0(%arg915: i32, %arg916: i32, %arg917: i1):
      %222 = "tirx_ptx.barrier"(%arg915, %arg916, %arg917) <{modifiers = #tirx_ptx.modifiers<red.popc.u32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i1) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i1) -> (), sym_name = "f41"}> ({
    ^bb0(%arg913: i32, %arg914: i1):
      %221 = "tirx_ptx.barrier"(%arg913, %arg914) <{modifiers = #tirx_ptx.modifiers<red.and.pred>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i1) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i1) -> (), sym_name = "f42"}> ({
    ^bb0(%arg910: i32, %arg911: i32, %arg912: i1):
      %220 = "tirx_ptx.barrier"(%arg910, %arg911, %arg912) <{modifiers = #tirx_ptx.modifiers<red.and.pred>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i1) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f43"}> ({
      "tirx_ptx.barrier.cluster"() <{modifiers = #tirx_ptx.modifiers<arrive>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f44"}> ({
      "tirx_ptx.barrier.cluster"() <{modifiers = #tirx_ptx.modifiers<wait>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f45"}> ({
    ^bb0(%arg907: i32, %arg908: i32, %arg909: i32):
      %219 = "tirx_ptx.bfe"(%arg907, %arg908, %arg909) <{modifiers = #tirx_ptx.modifiers<u32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f46"}> ({
    ^bb0(%arg903: i32, %arg904: i32, %arg905: i32, %arg906: i32):
      %218 = "tirx_ptx.bfi"(%arg903, %arg904, %arg905, %arg906) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f47"}> ({
    ^bb0(%arg902: i32):
      %217 = "tirx_ptx.bfind"(%arg902) <{modifiers = #tirx_ptx.modifiers<u32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f48"}> ({
    ^bb0(%arg900: i32, %arg901: i32):
      %216 = "tirx_ptx.bmsk"(%arg900, %arg901) <{modifiers = #tirx_ptx.modifiers<clamp.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f49"}> ({
    ^bb0(%arg899: i32):
      %215 = "tirx_ptx.brev"(%arg899) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64, i64) -> (), sym_name = "f50"}> ({
    ^bb0(%arg896: i64, %arg897: i64, %arg898: i64):
      %214 = "tirx_ptx.clmad"(%arg896, %arg897, %arg898) <{modifiers = #tirx_ptx.modifiers<hi.u64>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i64, i64, i64) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i128) -> (), sym_name = "f51"}> ({
    ^bb0(%arg895: i128):
      %213 = "tirx_ptx.clusterlaunchcontrol.query_cancel"(%arg895) <{modifiers = #tirx_ptx.modifiers<is_canceled.pred.b128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i128) -> (), sym_name = "f52"}> ({
    ^bb0(%arg894: i128):
      %212 = "tirx_ptx.clusterlaunchcontrol.query_cancel"(%arg894) <{modifiers = #tirx_ptx.modifiers<"get_first_ctaid::x.b32.b128">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i128) -> (), sym_name = "f53"}> ({
    ^bb0(%arg893: i128):
      %211:4 = "tirx_ptx.clusterlaunchcontrol.query_cancel"(%arg893) <{modifiers = #tirx_ptx.modifiers<get_first_ctaid.v4.b32.b128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, !tirx.ptr) -> (), sym_name = "f54"}> ({
    ^bb0(%arg891: !tirx.ptr, %arg892: !tirx.ptr):
      "tirx_ptx.clusterlaunchcontrol.try_cancel"(%arg891, %arg892) <{modifiers = #tirx_ptx.modifiers<"async.mbarrier::complete_tx::bytes.b128">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, !tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f55"}> ({
    ^bb0(%arg890: i32):
      %210 = "tirx_ptx.clz"(%arg890) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f56"}> ({
    ^bb0(%arg889: i16):
      %209 = "tirx_ptx.cnot"(%arg889) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f57"}> ({
    ^bb0(%arg887: f32, %arg888: f32):
      %208 = "tirx_ptx.copysign"(%arg887, %arg888) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f58"}> ({
    ^bb0(%arg886: f32):
      %207 = "tirx_ptx.cos"(%arg886) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i32) -> (), sym_name = "f59"}> ({
    ^bb0(%arg883: i32, %arg884: !tirx.ptr, %arg885: i32):
      "tirx_ptx.cp.async"(%arg883, %arg884, %arg885) <{modifiers = #tirx_ptx.modifiers<ca.shared.global>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, !tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i32, i32) -> (), sym_name = "f60"}> ({
    ^bb0(%arg879: i32, %arg880: !tirx.ptr, %arg881: i32, %arg882: i32):
      "tirx_ptx.cp.async"(%arg879, %arg880, %arg881, %arg882) <{modifiers = #tirx_ptx.modifiers<ca.shared.global>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, !tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i32, i1) -> (), sym_name = "f61"}> ({
    ^bb0(%arg875: i32, %arg876: !tirx.ptr, %arg877: i32, %arg878: i1):
      "tirx_ptx.cp.async"(%arg875, %arg876, %arg877, %arg878) <{modifiers = #tirx_ptx.modifiers<ca.shared.global>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, !tirx.ptr, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i32, i32) -> (), sym_name = "f62"}> ({
    ^bb0(%arg871: i32, %arg872: !tirx.ptr, %arg873: i32, %arg874: i32):
      "tirx_ptx.cp.async.bulk"(%arg871, %arg872, %arg873, %arg874) <{modifiers = #tirx_ptx.modifiers<"shared::cta.global.mbarrier::complete_tx::bytes">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, !tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i32, i32) -> (), sym_name = "f63"}> ({
    ^bb0(%arg867: i32, %arg868: !tirx.ptr, %arg869: i32, %arg870: i32):
      "tirx_ptx.cp.async.bulk"(%arg867, %arg868, %arg869, %arg870) <{modifiers = #tirx_ptx.modifiers<"shared::cluster.global.mbarrier::complete_tx::bytes">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, !tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f64"}> ({
    ^bb0(%arg863: i32, %arg864: i32, %arg865: i32, %arg866: i32):
      "tirx_ptx.cp.async.bulk"(%arg863, %arg864, %arg865, %arg866) <{modifiers = #tirx_ptx.modifiers<"shared::cluster.shared::cta.mbarrier::complete_tx::bytes">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f65"}> ({
    ^bb0(%arg860: !tirx.ptr, %arg861: i32, %arg862: i32):
      "tirx_ptx.cp.async.bulk"(%arg860, %arg861, %arg862) <{modifiers = #tirx_ptx.modifiers<"global.shared::cta.bulk_group">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f66"}> ({
      "tirx_ptx.cp.async.bulk.commit_group"() <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f67"}> ({
    ^bb0(%arg858: !tirx.ptr, %arg859: i32):
      "tirx_ptx.cp.async.bulk.prefetch"(%arg858, %arg859) <{modifiers = #tirx_ptx.modifiers<L2.global>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f68"}> ({
    ^bb0(%arg856: !tirx.ptr, %arg857: i32):
      "tirx_ptx.cp.async.bulk.prefetch.tensor"(%arg856, %arg857) <{modifiers = #tirx_ptx.modifiers<"1d.L2.global">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i8, i32) -> (), sym_name = "f69"}> ({
    ^bb0(%arg852: !tirx.ptr, %arg853: i64, %arg854: i8, %arg855: i32):
      "tirx_ptx.cp.async.bulk.prefetch.tensor"(%arg852, %arg853, %arg854, %arg855) <{modifiers = #tirx_ptx.modifiers<"1d.L2.global.override::global_address.override::global_dim">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (!tirx.ptr, i64, i8, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i32, i32) -> (), sym_name = "f70"}> ({
    ^bb0(%arg848: i32, %arg849: !tirx.ptr, %arg850: i32, %arg851: i32):
      "tirx_ptx.cp.async.bulk.tensor"(%arg848, %arg849, %arg850, %arg851) <{modifiers = #tirx_ptx.modifiers<"1d.shared::cta.global.mbarrier::complete_tx::bytes">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, !tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, !tirx.ptr, i64, i8, i32, i32) -> (), sym_name = "f71"}> ({
    ^bb0(%arg842: i32, %arg843: !tirx.ptr, %arg844: i64, %arg845: i8, %arg846: i32, %arg847: i32):
      "tirx_ptx.cp.async.bulk.tensor"(%arg842, %arg843, %arg844, %arg845, %arg846, %arg847) <{modifiers = #tirx_ptx.modifiers<"1d.shared::cta.global.mbarrier::complete_tx::bytes.override::global_address.override::global_dim">, operandSegmentSizes = array<i32: 6, 0, 0>}> : (i32, !tirx.ptr, i64, i8, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f72"}> ({
    ^bb0(%arg839: !tirx.ptr, %arg840: i32, %arg841: i32):
      "tirx_ptx.cp.async.bulk.tensor"(%arg839, %arg840, %arg841) <{modifiers = #tirx_ptx.modifiers<"1d.global.shared::cta.bulk_group">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i8, i32, i32) -> (), sym_name = "f73"}> ({
    ^bb0(%arg834: !tirx.ptr, %arg835: i64, %arg836: i8, %arg837: i32, %arg838: i32):
      "tirx_ptx.cp.async.bulk.tensor"(%arg834, %arg835, %arg836, %arg837, %arg838) <{modifiers = #tirx_ptx.modifiers<"1d.global.shared::cta.bulk_group.override::global_address.override::global_dim">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (!tirx.ptr, i64, i8, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f74"}> ({
    ^bb0(%arg833: i32):
      "tirx_ptx.cp.async.bulk.wait_group"(%arg833) <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f75"}> ({
      "tirx_ptx.cp.async.commit_group"() <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f76"}> ({
    ^bb0(%arg832: !tirx.ptr):
      "tirx_ptx.cp.async.mbarrier.arrive"(%arg832) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f77"}> ({
      "tirx_ptx.cp.async.wait_all"() <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f78"}> ({
    ^bb0(%arg831: i32):
      "tirx_ptx.cp.async.wait_group"(%arg831) <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f79"}> ({
    ^bb0(%arg827: i32, %arg828: i32, %arg829: i32, %arg830: i32):
      "tirx_ptx.cp.reduce.async.bulk"(%arg827, %arg828, %arg829, %arg830) <{modifiers = #tirx_ptx.modifiers<"shared::cluster.shared::cta.mbarrier::complete_tx::bytes.add.u32">, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f80"}> ({
    ^bb0(%arg824: !tirx.ptr, %arg825: i32, %arg826: i32):
      "tirx_ptx.cp.reduce.async.bulk"(%arg824, %arg825, %arg826) <{modifiers = #tirx_ptx.modifiers<"global.shared::cta.bulk_group.add.u32">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f81"}> ({
    ^bb0(%arg821: !tirx.ptr, %arg822: i32, %arg823: i32):
      "tirx_ptx.cp.reduce.async.bulk.tensor"(%arg821, %arg822, %arg823) <{modifiers = #tirx_ptx.modifiers<"1d.global.shared::cta.add.bulk_group">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i8, i32, i32) -> (), sym_name = "f82"}> ({
    ^bb0(%arg816: !tirx.ptr, %arg817: i64, %arg818: i8, %arg819: i32, %arg820: i32):
      "tirx_ptx.cp.reduce.async.bulk.tensor"(%arg816, %arg817, %arg818, %arg819, %arg820) <{modifiers = #tirx_ptx.modifiers<"1d.global.shared::cta.add.bulk_group.override::global_address.override::global_dim">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (!tirx.ptr, i64, i8, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f83"}> ({
    ^bb0(%arg813: !tirx.ptr, %arg814: i32, %arg815: i32):
      %206 = "tirx_ptx.createpolicy"(%arg813, %arg814, %arg815) <{modifiers = #tirx_ptx.modifiers<"range.L2::evict_last.b64">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f84"}> ({
      %205 = "tirx_ptx.createpolicy"() <{modifiers = #tirx_ptx.modifiers<"fractional.L2::evict_last.b64">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f85"}> ({
    ^bb0(%arg812: f32):
      %204 = "tirx_ptx.createpolicy"(%arg812) <{modifiers = #tirx_ptx.modifiers<"fractional.L2::evict_last.b64">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64) -> (), sym_name = "f86"}> ({
    ^bb0(%arg811: i64):
      %203 = "tirx_ptx.createpolicy"(%arg811) <{modifiers = #tirx_ptx.modifiers<cvt.L2.b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f87"}> ({
    ^bb0(%arg810: i16):
      %202 = "tirx_ptx.cvt"(%arg810) <{modifiers = #tirx_ptx.modifiers<u16.u16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16) -> (), sym_name = "f88"}> ({
    ^bb0(%arg809: f16):
      %201 = "tirx_ptx.cvt"(%arg809) <{modifiers = #tirx_ptx.modifiers<rni.u16.f16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f89"}> ({
    ^bb0(%arg808: i16):
      %200 = "tirx_ptx.cvt"(%arg808) <{modifiers = #tirx_ptx.modifiers<rn.f16.u16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16) -> (), sym_name = "f90"}> ({
    ^bb0(%arg807: f16):
      %199 = "tirx_ptx.cvt"(%arg807) <{modifiers = #tirx_ptx.modifiers<f16.f16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f91"}> ({
    ^bb0(%arg806: f32):
      %198 = "tirx_ptx.cvt"(%arg806) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.f16.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f92"}> ({
    ^bb0(%arg804: f32, %arg805: f32):
      %197 = "tirx_ptx.cvt"(%arg804, %arg805) <{modifiers = #tirx_ptx.modifiers<rn.f16x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, i32) -> (), sym_name = "f93"}> ({
    ^bb0(%arg801: f32, %arg802: f32, %arg803: i32):
      %196 = "tirx_ptx.cvt"(%arg801, %arg802, %arg803) <{modifiers = #tirx_ptx.modifiers<rs.f16x2.f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f32, f32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f94"}> ({
    ^bb0(%arg800: f32):
      %195 = "tirx_ptx.cvt"(%arg800) <{modifiers = #tirx_ptx.modifiers<rna.tf32.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f95"}> ({
    ^bb0(%arg798: f32, %arg799: f32):
      %194 = "tirx_ptx.cvt"(%arg798, %arg799) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.e4m3x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f96"}> ({
    ^bb0(%arg797: i32):
      %193 = "tirx_ptx.cvt"(%arg797) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.e4m3x2.f16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f97"}> ({
    ^bb0(%arg796: i16):
      %192 = "tirx_ptx.cvt"(%arg796) <{modifiers = #tirx_ptx.modifiers<rn.f16x2.e4m3x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f98"}> ({
    ^bb0(%arg794: f32, %arg795: f32):
      %191 = "tirx_ptx.cvt"(%arg794, %arg795) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.e2m1x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i8
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f99"}> ({
    ^bb0(%arg793: i32):
      %190 = "tirx_ptx.cvt"(%arg793) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.e2m1x2.f16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i8
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i8) -> (), sym_name = "f100"}> ({
    ^bb0(%arg792: i8):
      %189 = "tirx_ptx.cvt"(%arg792) <{modifiers = #tirx_ptx.modifiers<rn.f16x2.e2m1x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f101"}> ({
    ^bb0(%arg791: i16):
      %188 = "tirx_ptx.cvt"(%arg791) <{modifiers = #tirx_ptx.modifiers<rn.bf16x2.e4m3x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32, f32, i32) -> (), sym_name = "f102"}> ({
    ^bb0(%arg786: f32, %arg787: f32, %arg788: f32, %arg789: f32, %arg790: i32):
      %187 = "tirx_ptx.cvt"(%arg786, %arg787, %arg788, %arg789, %arg790) <{modifiers = #tirx_ptx.modifiers<rs.satfinite.e4m3x4.f32>, operandSegmentSizes = array<i32: 5, 0, 0>}> : (f32, f32, f32, f32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f103"}> ({
    ^bb0(%arg784: f32, %arg785: f32):
      %186 = "tirx_ptx.cvt"(%arg784, %arg785) <{modifiers = #tirx_ptx.modifiers<rz.ue8m0x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f104"}> ({
    ^bb0(%arg783: i32):
      %185 = "tirx_ptx.cvt"(%arg783) <{modifiers = #tirx_ptx.modifiers<rz.ue8m0x2.bf16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f105"}> ({
    ^bb0(%arg782: i16):
      %184 = "tirx_ptx.cvt"(%arg782) <{modifiers = #tirx_ptx.modifiers<rn.bf16x2.ue8m0x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f106"}> ({
    ^bb0(%arg780: f32, %arg781: f32):
      %183 = "tirx_ptx.cvt"(%arg780, %arg781) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.s2f6x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f107"}> ({
    ^bb0(%arg779: i32):
      %182 = "tirx_ptx.cvt"(%arg779) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.s2f6x2.bf16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f108"}> ({
    ^bb0(%arg778: i16):
      %181 = "tirx_ptx.cvt"(%arg778) <{modifiers = #tirx_ptx.modifiers<rn.bf16x2.s2f6x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f109"}> ({
    ^bb0(%arg777: f32):
      %180 = "tirx_ptx.cvt"(%arg777) <{modifiers = #tirx_ptx.modifiers<rn.pzo.f16.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f110"}> ({
    ^bb0(%arg775: f32, %arg776: f32):
      %179 = "tirx_ptx.cvt"(%arg775, %arg776) <{modifiers = #tirx_ptx.modifiers<rn.pzo.f16x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f111"}> ({
    ^bb0(%arg774: f32):
      %178 = "tirx_ptx.cvt"(%arg774) <{modifiers = #tirx_ptx.modifiers<rn.pzo.tf32.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f112"}> ({
    ^bb0(%arg772: f32, %arg773: f32):
      %177 = "tirx_ptx.cvt"(%arg772, %arg773) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.e4m3x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f113"}> ({
    ^bb0(%arg771: i32):
      %176 = "tirx_ptx.cvt"(%arg771) <{modifiers = #tirx_ptx.modifiers<rn.satfinite.e4m3x2.f16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f114"}> ({
    ^bb0(%arg769: f32, %arg770: f32):
      %175 = "tirx_ptx.cvt"(%arg769, %arg770) <{modifiers = #tirx_ptx.modifiers<rn.ue5m3x2.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f115"}> ({
    ^bb0(%arg768: i32):
      %174 = "tirx_ptx.cvt"(%arg768) <{modifiers = #tirx_ptx.modifiers<rn.ue5m3x2.f16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f116"}> ({
    ^bb0(%arg767: i16):
      %173 = "tirx_ptx.cvt"(%arg767) <{modifiers = #tirx_ptx.modifiers<rn.f16x2.ue5m3x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f117"}> ({
    ^bb0(%arg766: i16):
      %172 = "tirx_ptx.cvt"(%arg766) <{modifiers = #tirx_ptx.modifiers<rn.bf16x2.ue5m3x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f118"}> ({
    ^bb0(%arg764: i32, %arg765: i32):
      %171 = "tirx_ptx.cvt.pack"(%arg764, %arg765) <{modifiers = #tirx_ptx.modifiers<sat.u16.s32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f119"}> ({
    ^bb0(%arg761: i32, %arg762: i32, %arg763: i32):
      %170 = "tirx_ptx.cvt.pack"(%arg761, %arg762, %arg763) <{modifiers = #tirx_ptx.modifiers<sat.u2.s32.b32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64) -> (), sym_name = "f120"}> ({
    ^bb0(%arg760: i64):
      %169 = "tirx_ptx.cvta"(%arg760) <{modifiers = #tirx_ptx.modifiers<const.u64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f121"}> ({
    ^bb0(%arg759: !tirx.ptr):
      "tirx_ptx.discard"(%arg759) <{modifiers = #tirx_ptx.modifiers<L2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f122"}> ({
    ^bb0(%arg757: i16, %arg758: i16):
      %168 = "tirx_ptx.div"(%arg757, %arg758) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f123"}> ({
    ^bb0(%arg755: f32, %arg756: f32):
      %167 = "tirx_ptx.div"(%arg755, %arg756) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f124"}> ({
    ^bb0(%arg752: i32, %arg753: i32, %arg754: i32):
      %166 = "tirx_ptx.dp2a"(%arg752, %arg753, %arg754) <{modifiers = #tirx_ptx.modifiers<hi.u32.u32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f125"}> ({
    ^bb0(%arg749: i32, %arg750: i32, %arg751: i32):
      %165 = "tirx_ptx.dp4a"(%arg749, %arg750, %arg751) <{modifiers = #tirx_ptx.modifiers<u32.u32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f126"}> ({
    ^bb0(%arg748: i32):
      %164:2 = "tirx_ptx.elect.sync"(%arg748) <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> (i32, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f127"}> ({
    ^bb0(%arg747: f32):
      %163 = "tirx_ptx.ex2"(%arg747) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16) -> (), sym_name = "f128"}> ({
    ^bb0(%arg746: f16):
      %162 = "tirx_ptx.ex2"(%arg746) <{modifiers = #tirx_ptx.modifiers<approx.f16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (bf16) -> (), sym_name = "f129"}> ({
    ^bb0(%arg745: bf16):
      %161 = "tirx_ptx.ex2"(%arg745) <{modifiers = #tirx_ptx.modifiers<approx.ftz.bf16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (bf16) -> bf16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f130"}> ({
      "tirx_ptx.fabric.submit"() <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i32, i32) -> (), sym_name = "f131"}> ({
    ^bb0(%arg740: i32, %arg741: i32, %arg742: i64, %arg743: i32, %arg744: i32):
      "tirx_ptx.fabric.try_get"(%arg740, %arg741, %arg742, %arg743, %arg744) <{modifiers = #tirx_ptx.modifiers<"async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.b128">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i64, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i32, i32) -> (), sym_name = "f132"}> ({
    ^bb0(%arg735: i32, %arg736: i32, %arg737: i64, %arg738: i32, %arg739: i32):
      "tirx_ptx.fabric.try_pullred"(%arg735, %arg736, %arg737, %arg738, %arg739) <{modifiers = #tirx_ptx.modifiers<"async.multimem.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.and.b32.sync">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i64, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i32, i32, i32) -> (), sym_name = "f133"}> ({
    ^bb0(%arg730: i32, %arg731: i64, %arg732: i32, %arg733: i32, %arg734: i32):
      "tirx_ptx.fabric.try_put"(%arg730, %arg731, %arg732, %arg733, %arg734) <{modifiers = #tirx_ptx.modifiers<"async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys.b128">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i64, i32, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i32, i32, i32) -> (), sym_name = "f134"}> ({
    ^bb0(%arg725: i32, %arg726: i64, %arg727: i32, %arg728: i32, %arg729: i32):
      "tirx_ptx.fabric.try_red"(%arg725, %arg726, %arg727, %arg728, %arg729) <{modifiers = #tirx_ptx.modifiers<"async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys.and.b32">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i64, i32, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f135"}> ({
      "tirx_ptx.fabric.wait"() <{modifiers = #tirx_ptx.modifiers<"sync_restrict::reads">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f136"}> ({
      "tirx_ptx.fence"() <{modifiers = #tirx_ptx.modifiers<cta>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f137"}> ({
      "tirx_ptx.fence"() <{modifiers = #tirx_ptx.modifiers<mbarrier_init.release.cluster>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f138"}> ({
      "tirx_ptx.fence.proxy"() <{modifiers = #tirx_ptx.modifiers<alias>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f139"}> ({
      "tirx_ptx.fence.proxy"() <{modifiers = #tirx_ptx.modifiers<async>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f140"}> ({
      "tirx_ptx.fence.proxy"() <{modifiers = #tirx_ptx.modifiers<"tensormap::generic.release.cta">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f141"}> ({
    ^bb0(%arg724: !tirx.ptr):
      "tirx_ptx.fence.proxy"(%arg724) <{modifiers = #tirx_ptx.modifiers<"tensormap::generic.acquire.cta">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f142"}> ({
      "tirx_ptx.fence.proxy"() <{modifiers = #tirx_ptx.modifiers<"generic::fabric.alias.acquire.sys">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32) -> (), sym_name = "f143"}> ({
    ^bb0(%arg721: f32, %arg722: f32, %arg723: f32):
      %160 = "tirx_ptx.fma"(%arg721, %arg722, %arg723) <{modifiers = #tirx_ptx.modifiers<rn.f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f32, f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16, f16) -> (), sym_name = "f144"}> ({
    ^bb0(%arg718: f16, %arg719: f16, %arg720: f16):
      %159 = "tirx_ptx.fma"(%arg718, %arg719, %arg720) <{modifiers = #tirx_ptx.modifiers<rn.f16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f16, f16, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16, f32) -> (), sym_name = "f145"}> ({
    ^bb0(%arg715: f16, %arg716: f16, %arg717: f32):
      %158 = "tirx_ptx.fma"(%arg715, %arg716, %arg717) <{modifiers = #tirx_ptx.modifiers<rn.f32.f16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f16, f16, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i64) -> (), sym_name = "f146"}> ({
    ^bb0(%arg712: i32, %arg713: i64, %arg714: i64):
      %157 = "tirx_ptx.fma"(%arg712, %arg713, %arg714) <{modifiers = #tirx_ptx.modifiers<rn.f32x2.f16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i64, i64) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f147"}> ({
    ^bb0(%arg709: i32, %arg710: i32, %arg711: i32):
      %156 = "tirx_ptx.fns"(%arg709, %arg710, %arg711) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f148"}> ({
    ^bb0(%arg708: i32):
      %155 = "tirx_ptx.getctarank"(%arg708) <{modifiers = #tirx_ptx.modifiers<u32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f149"}> ({
      "tirx_ptx.griddepcontrol"() <{modifiers = #tirx_ptx.modifiers<launch_dependents>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64) -> (), sym_name = "f150"}> ({
    ^bb0(%arg707: i64):
      %154 = "tirx_ptx.isspacep"(%arg707) <{modifiers = #tirx_ptx.modifiers<const>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f151"}> ({
    ^bb0(%arg706: !tirx.ptr):
      %153 = "tirx_ptx.ld"(%arg706) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f152"}> ({
    ^bb0(%arg705: !tirx.ptr):
      %152:4 = "tirx_ptx.ld"(%arg705) <{modifiers = #tirx_ptx.modifiers<v4.b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> (i64, i64, i64, i64)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f153"}> ({
    ^bb0(%arg704: !tirx.ptr):
      %151 = "tirx_ptx.ld"(%arg704) <{modifiers = #tirx_ptx.modifiers<"b16.proxy::readonly">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f154"}> ({
    ^bb0(%arg703: !tirx.ptr):
      %150 = "tirx_ptx.ldmatrix"(%arg703) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8.x1.b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f155"}> ({
    ^bb0(%arg702: !tirx.ptr):
      %149:2 = "tirx_ptx.ldmatrix"(%arg702) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m16n16.x1.trans.b8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f156"}> ({
    ^bb0(%arg701: !tirx.ptr):
      %148 = "tirx_ptx.ldmatrix"(%arg701) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n16.x1.b8x16.b6x16_p32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f157"}> ({
    ^bb0(%arg700: !tirx.ptr):
      %147 = "tirx_ptx.ldmatrix"(%arg700) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n16.x1.s8.s4>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f158"}> ({
    ^bb0(%arg699: !tirx.ptr):
      %146 = "tirx_ptx.ldu"(%arg699) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f159"}> ({
    ^bb0(%arg698: f32):
      %145 = "tirx_ptx.lg2"(%arg698) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f160"}> ({
    ^bb0(%arg694: i32, %arg695: i32, %arg696: i32, %arg697: i32):
      %144 = "tirx_ptx.lop3"(%arg694, %arg695, %arg696, %arg697) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i1) -> (), sym_name = "f161"}> ({
    ^bb0(%arg689: i32, %arg690: i32, %arg691: i32, %arg692: i32, %arg693: i1):
      %143:2 = "tirx_ptx.lop3"(%arg689, %arg690, %arg691, %arg692, %arg693) <{modifiers = #tirx_ptx.modifiers<or.b32>, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i32, i32, i1) -> (i32, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i1) -> (), sym_name = "f162"}> ({
    ^bb0(%arg684: i32, %arg685: i32, %arg686: i32, %arg687: i32, %arg688: i1):
      %142 = "tirx_ptx.lop3"(%arg684, %arg685, %arg686, %arg687, %arg688) <{modifiers = #tirx_ptx.modifiers<or.b32>, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i32, i32, i1) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16, i16) -> (), sym_name = "f163"}> ({
    ^bb0(%arg681: i16, %arg682: i16, %arg683: i16):
      %141 = "tirx_ptx.mad"(%arg681, %arg682, %arg683) <{modifiers = #tirx_ptx.modifiers<hi.u16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i16, i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16, i32) -> (), sym_name = "f164"}> ({
    ^bb0(%arg678: i16, %arg679: i16, %arg680: i32):
      %140 = "tirx_ptx.mad"(%arg678, %arg679, %arg680) <{modifiers = #tirx_ptx.modifiers<wide.u16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i16, i16, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32) -> (), sym_name = "f165"}> ({
    ^bb0(%arg675: f32, %arg676: f32, %arg677: f32):
      %139 = "tirx_ptx.mad"(%arg675, %arg676, %arg677) <{modifiers = #tirx_ptx.modifiers<rn.f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f32, f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f166"}> ({
    ^bb0(%arg672: i32, %arg673: i32, %arg674: i32):
      %138 = "tirx_ptx.mad24"(%arg672, %arg673, %arg674) <{modifiers = #tirx_ptx.modifiers<hi.u32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i32) -> (), sym_name = "f167"}> ({
    ^bb0(%arg670: i64, %arg671: i32):
      %137 = "tirx_ptx.mapa"(%arg670, %arg671) <{modifiers = #tirx_ptx.modifiers<u64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f168"}> ({
    ^bb0(%arg668: i32, %arg669: i32):
      %136 = "tirx_ptx.match"(%arg668, %arg669) <{modifiers = #tirx_ptx.modifiers<any.sync.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f169"}> ({
    ^bb0(%arg666: i32, %arg667: i32):
      %135:2 = "tirx_ptx.match"(%arg666, %arg667) <{modifiers = #tirx_ptx.modifiers<all.sync.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> (i32, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f170"}> ({
    ^bb0(%arg664: i16, %arg665: i16):
      %134 = "tirx_ptx.max"(%arg664, %arg665) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f171"}> ({
    ^bb0(%arg662: f32, %arg663: f32):
      %133 = "tirx_ptx.max"(%arg662, %arg663) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f64, f64) -> (), sym_name = "f172"}> ({
    ^bb0(%arg660: f64, %arg661: f64):
      %132 = "tirx_ptx.max"(%arg660, %arg661) <{modifiers = #tirx_ptx.modifiers<f64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f64, f64) -> f64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16) -> (), sym_name = "f173"}> ({
    ^bb0(%arg658: f16, %arg659: f16):
      %131 = "tirx_ptx.max"(%arg658, %arg659) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32) -> (), sym_name = "f174"}> ({
    ^bb0(%arg655: f32, %arg656: f32, %arg657: f32):
      %130 = "tirx_ptx.max"(%arg655, %arg656, %arg657) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f32, f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f175"}> ({
    ^bb0(%arg654: !tirx.ptr):
      "tirx_ptx.mbarrier.arrive"(%arg654) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f176"}> ({
    ^bb0(%arg653: !tirx.ptr):
      %129 = "tirx_ptx.mbarrier.arrive"(%arg653) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f177"}> ({
    ^bb0(%arg651: !tirx.ptr, %arg652: i32):
      "tirx_ptx.mbarrier.arrive"(%arg651, %arg652) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f178"}> ({
    ^bb0(%arg649: !tirx.ptr, %arg650: i32):
      %128 = "tirx_ptx.mbarrier.arrive"(%arg649, %arg650) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f179"}> ({
    ^bb0(%arg647: !tirx.ptr, %arg648: i32):
      "tirx_ptx.mbarrier.arrive"(%arg647, %arg648) <{modifiers = #tirx_ptx.modifiers<expect_tx.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f180"}> ({
    ^bb0(%arg645: !tirx.ptr, %arg646: i32):
      %127 = "tirx_ptx.mbarrier.arrive"(%arg645, %arg646) <{modifiers = #tirx_ptx.modifiers<expect_tx.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f181"}> ({
    ^bb0(%arg643: !tirx.ptr, %arg644: i32):
      "tirx_ptx.mbarrier.arrive"(%arg643, %arg644) <{modifiers = #tirx_ptx.modifiers<noComplete.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f182"}> ({
    ^bb0(%arg641: !tirx.ptr, %arg642: i32):
      %126 = "tirx_ptx.mbarrier.arrive"(%arg641, %arg642) <{modifiers = #tirx_ptx.modifiers<noComplete.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f183"}> ({
    ^bb0(%arg640: !tirx.ptr):
      "tirx_ptx.mbarrier.arrive_drop"(%arg640) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f184"}> ({
    ^bb0(%arg639: !tirx.ptr):
      %125 = "tirx_ptx.mbarrier.arrive_drop"(%arg639) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f185"}> ({
    ^bb0(%arg637: !tirx.ptr, %arg638: i32):
      "tirx_ptx.mbarrier.arrive_drop"(%arg637, %arg638) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f186"}> ({
    ^bb0(%arg635: !tirx.ptr, %arg636: i32):
      %124 = "tirx_ptx.mbarrier.arrive_drop"(%arg635, %arg636) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f187"}> ({
    ^bb0(%arg633: !tirx.ptr, %arg634: i32):
      "tirx_ptx.mbarrier.arrive_drop"(%arg633, %arg634) <{modifiers = #tirx_ptx.modifiers<expect_tx.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f188"}> ({
    ^bb0(%arg631: !tirx.ptr, %arg632: i32):
      %123 = "tirx_ptx.mbarrier.arrive_drop"(%arg631, %arg632) <{modifiers = #tirx_ptx.modifiers<expect_tx.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f189"}> ({
    ^bb0(%arg629: !tirx.ptr, %arg630: i32):
      "tirx_ptx.mbarrier.arrive_drop"(%arg629, %arg630) <{modifiers = #tirx_ptx.modifiers<noComplete.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f190"}> ({
    ^bb0(%arg627: !tirx.ptr, %arg628: i32):
      %122 = "tirx_ptx.mbarrier.arrive_drop"(%arg627, %arg628) <{modifiers = #tirx_ptx.modifiers<noComplete.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f191"}> ({
    ^bb0(%arg626: !tirx.ptr):
      %121 = "tirx_ptx.mbarrier.check_layout"(%arg626) <{modifiers = #tirx_ptx.modifiers<"layout::v0.b64">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f192"}> ({
    ^bb0(%arg624: !tirx.ptr, %arg625: i32):
      "tirx_ptx.mbarrier.complete_tx"(%arg624, %arg625) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f193"}> ({
    ^bb0(%arg622: !tirx.ptr, %arg623: i32):
      "tirx_ptx.mbarrier.expect_tx"(%arg622, %arg623) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f194"}> ({
    ^bb0(%arg620: !tirx.ptr, %arg621: i32):
      "tirx_ptx.mbarrier.init"(%arg620, %arg621) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f195"}> ({
    ^bb0(%arg619: !tirx.ptr):
      "tirx_ptx.mbarrier.inval"(%arg619) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64) -> (), sym_name = "f196"}> ({
    ^bb0(%arg618: i64):
      %120 = "tirx_ptx.mbarrier.pending_count"(%arg618) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f197"}> ({
    ^bb0(%arg616: !tirx.ptr, %arg617: i64):
      %119 = "tirx_ptx.mbarrier.test_wait"(%arg616, %arg617) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f198"}> ({
    ^bb0(%arg614: !tirx.ptr, %arg615: i64):
      %118:2 = "tirx_ptx.mbarrier.test_wait"(%arg614, %arg615) <{modifiers = #tirx_ptx.modifiers<"phase_type::primary.b64">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> (i1, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f199"}> ({
    ^bb0(%arg612: !tirx.ptr, %arg613: i64):
      %117:3 = "tirx_ptx.mbarrier.test_wait"(%arg612, %arg613) <{modifiers = #tirx_ptx.modifiers<"phase_type::primary.b64">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> (i1, i1, i8)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f200"}> ({
    ^bb0(%arg610: !tirx.ptr, %arg611: i64):
      %116 = "tirx_ptx.mbarrier.try_wait"(%arg610, %arg611) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f201"}> ({
    ^bb0(%arg608: !tirx.ptr, %arg609: i64):
      %115:2 = "tirx_ptx.mbarrier.try_wait"(%arg608, %arg609) <{modifiers = #tirx_ptx.modifiers<"phase_type::primary.b64">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> (i1, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f202"}> ({
    ^bb0(%arg606: !tirx.ptr, %arg607: i64):
      %114:3 = "tirx_ptx.mbarrier.try_wait"(%arg606, %arg607) <{modifiers = #tirx_ptx.modifiers<"phase_type::primary.b64">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> (i1, i1, i8)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i32) -> (), sym_name = "f203"}> ({
    ^bb0(%arg603: !tirx.ptr, %arg604: i64, %arg605: i32):
      %113 = "tirx_ptx.mbarrier.try_wait"(%arg603, %arg604, %arg605) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i64, i32) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i32) -> (), sym_name = "f204"}> ({
    ^bb0(%arg600: !tirx.ptr, %arg601: i64, %arg602: i32):
      %112:2 = "tirx_ptx.mbarrier.try_wait"(%arg600, %arg601, %arg602) <{modifiers = #tirx_ptx.modifiers<"phase_type::primary.b64">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i64, i32) -> (i1, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i32) -> (), sym_name = "f205"}> ({
    ^bb0(%arg597: !tirx.ptr, %arg598: i64, %arg599: i32):
      %111:3 = "tirx_ptx.mbarrier.try_wait"(%arg597, %arg598, %arg599) <{modifiers = #tirx_ptx.modifiers<"phase_type::primary.b64">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i64, i32) -> (i1, i1, i8)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f206"}> ({
    ^bb0(%arg595: !tirx.ptr, %arg596: i32):
      "tirx_ptx.mbarrier.wait"(%arg595, %arg596) <{modifiers = #tirx_ptx.modifiers<parity.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f207"}> ({
    ^bb0(%arg592: !tirx.ptr, %arg593: i32, %arg594: i32):
      "tirx_ptx.mbarrier.wait"(%arg592, %arg593, %arg594) <{modifiers = #tirx_ptx.modifiers<parity.b64>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f208"}> ({
    ^bb0(%arg590: i16, %arg591: i16):
      %110 = "tirx_ptx.min"(%arg590, %arg591) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f209"}> ({
    ^bb0(%arg588: f32, %arg589: f32):
      %109 = "tirx_ptx.min"(%arg588, %arg589) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f64, f64) -> (), sym_name = "f210"}> ({
    ^bb0(%arg586: f64, %arg587: f64):
      %108 = "tirx_ptx.min"(%arg586, %arg587) <{modifiers = #tirx_ptx.modifiers<f64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f64, f64) -> f64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16) -> (), sym_name = "f211"}> ({
    ^bb0(%arg584: f16, %arg585: f16):
      %107 = "tirx_ptx.min"(%arg584, %arg585) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32) -> (), sym_name = "f212"}> ({
    ^bb0(%arg581: f32, %arg582: f32, %arg583: f32):
      %106 = "tirx_ptx.min"(%arg581, %arg582, %arg583) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (f32, f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f213"}> ({
    ^bb0(%arg573: i32, %arg574: i32, %arg575: i32, %arg576: i32, %arg577: i32, %arg578: i32, %arg579: i32, %arg580: i32):
      %105:4 = "tirx_ptx.mma"(%arg573, %arg574, %arg575, %arg576, %arg577, %arg578, %arg579, %arg580) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8k4.row.row.f16.f16.f16.f16>, operandSegmentSizes = array<i32: 8, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32) -> (), sym_name = "f214"}> ({
    ^bb0(%arg568: i32, %arg569: i32, %arg570: i32, %arg571: i32, %arg572: i32):
      %104:2 = "tirx_ptx.mma"(%arg568, %arg569, %arg570, %arg571, %arg572) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m16n8k8.row.col.f16.f16.f16.f16>, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, f32, f32, f32, f32) -> (), sym_name = "f215"}> ({
    ^bb0(%arg561: i32, %arg562: i32, %arg563: i32, %arg564: f32, %arg565: f32, %arg566: f32, %arg567: f32):
      %103:4 = "tirx_ptx.mma"(%arg561, %arg562, %arg563, %arg564, %arg565, %arg566, %arg567) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32>, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, f32, f32, f32, f32) -> (), sym_name = "f216"}> ({
    ^bb0(%arg554: i32, %arg555: i32, %arg556: i32, %arg557: f32, %arg558: f32, %arg559: f32, %arg560: f32):
      %102:4 = "tirx_ptx.mma"(%arg554, %arg555, %arg556, %arg557, %arg558, %arg559, %arg560) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32>, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32) -> (), sym_name = "f217"}> ({
    ^bb0(%arg549: i32, %arg550: i32, %arg551: i32, %arg552: i32, %arg553: i32):
      %101:2 = "tirx_ptx.mma"(%arg549, %arg550, %arg551, %arg552, %arg553) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m16n8k16.row.col.f16.e4m3.e4m3.f16>, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f64, f64, f64, f64) -> (), sym_name = "f218"}> ({
    ^bb0(%arg545: f64, %arg546: f64, %arg547: f64, %arg548: f64):
      %100:2 = "tirx_ptx.mma"(%arg545, %arg546, %arg547, %arg548) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8k4.row.col.f64.f64.f64.f64>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (f64, f64, f64, f64) -> (f64, f64)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f219"}> ({
    ^bb0(%arg541: i32, %arg542: i32, %arg543: i32, %arg544: i32):
      %99:2 = "tirx_ptx.mma"(%arg541, %arg542, %arg543, %arg544) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8k16.row.col.s32.u8.u8.s32>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f220"}> ({
    ^bb0(%arg537: i32, %arg538: i32, %arg539: i32, %arg540: i32):
      %98:2 = "tirx_ptx.mma"(%arg537, %arg538, %arg539, %arg540) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8k32.row.col.s32.u4.u4.s32>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f221"}> ({
    ^bb0(%arg533: i32, %arg534: i32, %arg535: i32, %arg536: i32):
      %97:2 = "tirx_ptx.mma"(%arg533, %arg534, %arg535, %arg536) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.xor.popc>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f222"}> ({
    ^bb0(%arg525: i32, %arg526: i32, %arg527: i32, %arg528: i32, %arg529: i32, %arg530: i32, %arg531: i32, %arg532: i32):
      %96:2 = "tirx_ptx.mma"(%arg525, %arg526, %arg527, %arg528, %arg529, %arg530, %arg531, %arg532) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16>, operandSegmentSizes = array<i32: 8, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f223"}> ({
    ^bb0(%arg513: i32, %arg514: i32, %arg515: i32, %arg516: i32, %arg517: i32, %arg518: i32, %arg519: i32, %arg520: i32, %arg521: i32, %arg522: i32, %arg523: i32, %arg524: i32):
      %95:2 = "tirx_ptx.mma"(%arg513, %arg514, %arg515, %arg516, %arg517, %arg518, %arg519, %arg520, %arg521, %arg522, %arg523, %arg524) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k32.row.col.f16.f16.f16.f16>, operandSegmentSizes = array<i32: 12, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (), sym_name = "f224"}> ({
    ^bb0(%arg503: i32, %arg504: i32, %arg505: i32, %arg506: i32, %arg507: f32, %arg508: f32, %arg509: f32, %arg510: f32, %arg511: i32, %arg512: i32):
      %94:4 = "tirx_ptx.mma"(%arg503, %arg504, %arg505, %arg506, %arg507, %arg508, %arg509, %arg510, %arg511, %arg512) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (), sym_name = "f225"}> ({
    ^bb0(%arg489: i32, %arg490: i32, %arg491: i32, %arg492: i32, %arg493: i32, %arg494: i32, %arg495: i32, %arg496: i32, %arg497: f32, %arg498: f32, %arg499: f32, %arg500: f32, %arg501: i32, %arg502: i32):
      %93:4 = "tirx_ptx.mma"(%arg489, %arg490, %arg491, %arg492, %arg493, %arg494, %arg495, %arg496, %arg497, %arg498, %arg499, %arg500, %arg501, %arg502) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32>, operandSegmentSizes = array<i32: 14, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (), sym_name = "f226"}> ({
    ^bb0(%arg479: i32, %arg480: i32, %arg481: i32, %arg482: i32, %arg483: f32, %arg484: f32, %arg485: f32, %arg486: f32, %arg487: i32, %arg488: i32):
      %92:4 = "tirx_ptx.mma"(%arg479, %arg480, %arg481, %arg482, %arg483, %arg484, %arg485, %arg486, %arg487, %arg488) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (), sym_name = "f227"}> ({
    ^bb0(%arg465: i32, %arg466: i32, %arg467: i32, %arg468: i32, %arg469: i32, %arg470: i32, %arg471: i32, %arg472: i32, %arg473: f32, %arg474: f32, %arg475: f32, %arg476: f32, %arg477: i32, %arg478: i32):
      %91:4 = "tirx_ptx.mma"(%arg465, %arg466, %arg467, %arg468, %arg469, %arg470, %arg471, %arg472, %arg473, %arg474, %arg475, %arg476, %arg477, %arg478) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32>, operandSegmentSizes = array<i32: 14, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (), sym_name = "f228"}> ({
    ^bb0(%arg451: i32, %arg452: i32, %arg453: i32, %arg454: i32, %arg455: i32, %arg456: i32, %arg457: i32, %arg458: i32, %arg459: f32, %arg460: f32, %arg461: f32, %arg462: f32, %arg463: i32, %arg464: i32):
      %90:4 = "tirx_ptx.mma"(%arg451, %arg452, %arg453, %arg454, %arg455, %arg456, %arg457, %arg458, %arg459, %arg460, %arg461, %arg462, %arg463, %arg464) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k64.row.col.f32.e4m3.e4m3.f32>, operandSegmentSizes = array<i32: 14, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f229"}> ({
    ^bb0(%arg441: i32, %arg442: i32, %arg443: i32, %arg444: i32, %arg445: i32, %arg446: i32, %arg447: i32, %arg448: i32, %arg449: i32, %arg450: i32):
      %89:4 = "tirx_ptx.mma"(%arg441, %arg442, %arg443, %arg444, %arg445, %arg446, %arg447, %arg448, %arg449, %arg450) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f230"}> ({
    ^bb0(%arg427: i32, %arg428: i32, %arg429: i32, %arg430: i32, %arg431: i32, %arg432: i32, %arg433: i32, %arg434: i32, %arg435: i32, %arg436: i32, %arg437: i32, %arg438: i32, %arg439: i32, %arg440: i32):
      %88:4 = "tirx_ptx.mma"(%arg427, %arg428, %arg429, %arg430, %arg431, %arg432, %arg433, %arg434, %arg435, %arg436, %arg437, %arg438, %arg439, %arg440) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k64.row.col.s32.u8.u8.s32>, operandSegmentSizes = array<i32: 14, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f231"}> ({
    ^bb0(%arg417: i32, %arg418: i32, %arg419: i32, %arg420: i32, %arg421: i32, %arg422: i32, %arg423: i32, %arg424: i32, %arg425: i32, %arg426: i32):
      %87:4 = "tirx_ptx.mma"(%arg417, %arg418, %arg419, %arg420, %arg421, %arg422, %arg423, %arg424, %arg425, %arg426) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k64.row.col.s32.u4.u4.s32>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (), sym_name = "f232"}> ({
    ^bb0(%arg403: i32, %arg404: i32, %arg405: i32, %arg406: i32, %arg407: i32, %arg408: i32, %arg409: i32, %arg410: i32, %arg411: i32, %arg412: i32, %arg413: i32, %arg414: i32, %arg415: i32, %arg416: i32):
      %86:4 = "tirx_ptx.mma"(%arg403, %arg404, %arg405, %arg406, %arg407, %arg408, %arg409, %arg410, %arg411, %arg412, %arg413, %arg414, %arg415, %arg416) <{modifiers = #tirx_ptx.modifiers<sp.sync.aligned.m16n8k128.row.col.s32.u4.u4.s32>, operandSegmentSizes = array<i32: 14, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f233"}> ({
    ^bb0(%arg402: i16):
      %85 = "tirx_ptx.mov"(%arg402) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f234"}> ({
    ^bb0(%arg400: i16, %arg401: i16):
      %84 = "tirx_ptx.mov"(%arg400, %arg401) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f235"}> ({
    ^bb0(%arg399: i32):
      %83:2 = "tirx_ptx.mov"(%arg399) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> (i16, i16)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16, i16, i16) -> (), sym_name = "f236"}> ({
    ^bb0(%arg395: i16, %arg396: i16, %arg397: i16, %arg398: i16):
      %82 = "tirx_ptx.mov"(%arg395, %arg396, %arg397, %arg398) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i16, i16, i16, i16) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64) -> (), sym_name = "f237"}> ({
    ^bb0(%arg394: i64):
      %81:4 = "tirx_ptx.mov"(%arg394) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> (i16, i16, i16, i16)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f238"}> ({
    ^bb0(%arg392: i32, %arg393: i32):
      %80 = "tirx_ptx.mov"(%arg392, %arg393) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64) -> (), sym_name = "f239"}> ({
    ^bb0(%arg391: i64):
      %79:2 = "tirx_ptx.mov"(%arg391) <{modifiers = #tirx_ptx.modifiers<b64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i64) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f240"}> ({
    ^bb0(%arg387: i32, %arg388: i32, %arg389: i32, %arg390: i32):
      %78 = "tirx_ptx.mov"(%arg387, %arg388, %arg389, %arg390) <{modifiers = #tirx_ptx.modifiers<b128>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> i128
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i128) -> (), sym_name = "f241"}> ({
    ^bb0(%arg386: i128):
      %77:4 = "tirx_ptx.mov"(%arg386) <{modifiers = #tirx_ptx.modifiers<b128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f242"}> ({
    ^bb0(%arg384: i64, %arg385: i64):
      %76 = "tirx_ptx.mov"(%arg384, %arg385) <{modifiers = #tirx_ptx.modifiers<b128>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i128
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i128) -> (), sym_name = "f243"}> ({
    ^bb0(%arg383: i128):
      %75:2 = "tirx_ptx.mov"(%arg383) <{modifiers = #tirx_ptx.modifiers<b128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> (i64, i64)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f244"}> ({
    ^bb0(%arg382: i32):
      %74 = "tirx_ptx.movmatrix"(%arg382) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8.trans.b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f245"}> ({
    ^bb0(%arg380: i16, %arg381: i16):
      %73 = "tirx_ptx.mul"(%arg380, %arg381) <{modifiers = #tirx_ptx.modifiers<hi.u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f246"}> ({
    ^bb0(%arg378: i16, %arg379: i16):
      %72 = "tirx_ptx.mul"(%arg378, %arg379) <{modifiers = #tirx_ptx.modifiers<wide.u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f247"}> ({
    ^bb0(%arg376: f32, %arg377: f32):
      %71 = "tirx_ptx.mul"(%arg376, %arg377) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16) -> (), sym_name = "f248"}> ({
    ^bb0(%arg374: f16, %arg375: f16):
      %70 = "tirx_ptx.mul"(%arg374, %arg375) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f249"}> ({
    ^bb0(%arg372: i64, %arg373: i64):
      %69 = "tirx_ptx.mul"(%arg372, %arg373) <{modifiers = #tirx_ptx.modifiers<ftz.rz.f16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f250"}> ({
    ^bb0(%arg370: i64, %arg371: i64):
      %68 = "tirx_ptx.mul"(%arg370, %arg371) <{modifiers = #tirx_ptx.modifiers<rz.bf16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f251"}> ({
    ^bb0(%arg368: i32, %arg369: i32):
      %67 = "tirx_ptx.mul"(%arg368, %arg369) <{modifiers = #tirx_ptx.modifiers<bf16x2.bf16x2.f16x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f252"}> ({
    ^bb0(%arg366: i32, %arg367: i32):
      %66 = "tirx_ptx.mul"(%arg366, %arg367) <{modifiers = #tirx_ptx.modifiers<f16x2.f16x2.bf16x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f253"}> ({
    ^bb0(%arg364: i32, %arg365: i32):
      %65 = "tirx_ptx.mul24"(%arg364, %arg365) <{modifiers = #tirx_ptx.modifiers<hi.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f254"}> ({
    ^bb0(%arg361: !tirx.ptr, %arg362: i32, %arg363: i32):
      "tirx_ptx.multimem.cp.async.bulk"(%arg361, %arg362, %arg363) <{modifiers = #tirx_ptx.modifiers<"global.shared::cta.bulk_group">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f255"}> ({
    ^bb0(%arg358: !tirx.ptr, %arg359: i32, %arg360: i32):
      "tirx_ptx.multimem.cp.reduce.async.bulk"(%arg358, %arg359, %arg360) <{modifiers = #tirx_ptx.modifiers<"global.shared::cta.bulk_group.add.u32">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f256"}> ({
    ^bb0(%arg357: !tirx.ptr):
      %64 = "tirx_ptx.multimem.ld_reduce"(%arg357) <{modifiers = #tirx_ptx.modifiers<min.u32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f257"}> ({
    ^bb0(%arg356: !tirx.ptr):
      %63 = "tirx_ptx.multimem.ld_reduce"(%arg356) <{modifiers = #tirx_ptx.modifiers<min.f16x2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f258"}> ({
    ^bb0(%arg354: !tirx.ptr, %arg355: i32):
      "tirx_ptx.multimem.red"(%arg354, %arg355) <{modifiers = #tirx_ptx.modifiers<min.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f259"}> ({
    ^bb0(%arg352: !tirx.ptr, %arg353: i32):
      "tirx_ptx.multimem.red"(%arg352, %arg353) <{modifiers = #tirx_ptx.modifiers<add.f16x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f260"}> ({
    ^bb0(%arg350: !tirx.ptr, %arg351: i32):
      "tirx_ptx.multimem.red.async"(%arg350, %arg351) <{modifiers = #tirx_ptx.modifiers<release.gpu.add.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f261"}> ({
    ^bb0(%arg348: !tirx.ptr, %arg349: i32):
      "tirx_ptx.multimem.st"(%arg348, %arg349) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f262"}> ({
    ^bb0(%arg346: !tirx.ptr, %arg347: i32):
      "tirx_ptx.multimem.st"(%arg346, %arg347) <{modifiers = #tirx_ptx.modifiers<f16x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i16) -> (), sym_name = "f263"}> ({
    ^bb0(%arg344: !tirx.ptr, %arg345: i16):
      "tirx_ptx.multimem.st.async"(%arg344, %arg345) <{modifiers = #tirx_ptx.modifiers<release.gpu.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f264"}> ({
    ^bb0(%arg343: i32):
      "tirx_ptx.nanosleep"(%arg343) <{modifiers = #tirx_ptx.modifiers<u32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f265"}> ({
    ^bb0(%arg342: i16):
      %62 = "tirx_ptx.neg"(%arg342) <{modifiers = #tirx_ptx.modifiers<s16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f266"}> ({
    ^bb0(%arg341: f32):
      %61 = "tirx_ptx.neg"(%arg341) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16) -> (), sym_name = "f267"}> ({
    ^bb0(%arg340: f16):
      %60 = "tirx_ptx.neg"(%arg340) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16) -> (), sym_name = "f268"}> ({
    ^bb0(%arg339: i16):
      %59 = "tirx_ptx.not"(%arg339) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f269"}> ({
    ^bb0(%arg337: i16, %arg338: i16):
      %58 = "tirx_ptx.or"(%arg337, %arg338) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f270"}> ({
    ^bb0(%arg336: i32):
      %57 = "tirx_ptx.popc"(%arg336) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f271"}> ({
    ^bb0(%arg335: !tirx.ptr):
      "tirx_ptx.prefetch"(%arg335) <{modifiers = #tirx_ptx.modifiers<L1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f272"}> ({
    ^bb0(%arg334: !tirx.ptr):
      "tirx_ptx.prefetch"(%arg334) <{modifiers = #tirx_ptx.modifiers<"global.L2::evict_last">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f273"}> ({
    ^bb0(%arg333: !tirx.ptr):
      "tirx_ptx.prefetch"(%arg333) <{modifiers = #tirx_ptx.modifiers<tensormap>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f274"}> ({
    ^bb0(%arg332: !tirx.ptr):
      "tirx_ptx.prefetch"(%arg332) <{modifiers = #tirx_ptx.modifiers<"L1::32B.valid_addr">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f275"}> ({
    ^bb0(%arg331: !tirx.ptr):
      "tirx_ptx.prefetchu"(%arg331) <{modifiers = #tirx_ptx.modifiers<L1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f276"}> ({
    ^bb0(%arg328: i32, %arg329: i32, %arg330: i32):
      %56 = "tirx_ptx.prmt"(%arg328, %arg329, %arg330) <{modifiers = #tirx_ptx.modifiers<b32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f277"}> ({
    ^bb0(%arg327: f32):
      %55 = "tirx_ptx.rcp"(%arg327) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f278"}> ({
    ^bb0(%arg325: !tirx.ptr, %arg326: i32):
      "tirx_ptx.red"(%arg325, %arg326) <{modifiers = #tirx_ptx.modifiers<and.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f16) -> (), sym_name = "f279"}> ({
    ^bb0(%arg323: !tirx.ptr, %arg324: f16):
      "tirx_ptx.red"(%arg323, %arg324) <{modifiers = #tirx_ptx.modifiers<add.noftz.f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, f16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f16, f16) -> (), sym_name = "f280"}> ({
    ^bb0(%arg320: !tirx.ptr, %arg321: f16, %arg322: f16):
      "tirx_ptx.red"(%arg320, %arg321, %arg322) <{modifiers = #tirx_ptx.modifiers<add.noftz.v2.f16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, f16, f16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, f32, f32) -> (), sym_name = "f281"}> ({
    ^bb0(%arg317: !tirx.ptr, %arg318: f32, %arg319: f32):
      "tirx_ptx.red"(%arg317, %arg318, %arg319) <{modifiers = #tirx_ptx.modifiers<add.v2.f32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, f32, f32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, !tirx.ptr) -> (), sym_name = "f282"}> ({
    ^bb0(%arg314: !tirx.ptr, %arg315: i32, %arg316: !tirx.ptr):
      "tirx_ptx.red.async"(%arg314, %arg315, %arg316) <{modifiers = #tirx_ptx.modifiers<"relaxed.cluster.mbarrier::complete_tx::bytes.inc.u32">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, !tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f283"}> ({
    ^bb0(%arg312: !tirx.ptr, %arg313: i32):
      "tirx_ptx.red.async"(%arg312, %arg313) <{modifiers = #tirx_ptx.modifiers<release.gpu.add.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f284"}> ({
    ^bb0(%arg310: i32, %arg311: i32):
      %54 = "tirx_ptx.redux.sync"(%arg310, %arg311) <{modifiers = #tirx_ptx.modifiers<add.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f285"}> ({
    ^bb0(%arg308: i32, %arg309: i32):
      %53 = "tirx_ptx.redux.sync"(%arg308, %arg309) <{modifiers = #tirx_ptx.modifiers<and.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, i32) -> (), sym_name = "f286"}> ({
    ^bb0(%arg306: f32, %arg307: i32):
      %52 = "tirx_ptx.redux.sync"(%arg306, %arg307) <{modifiers = #tirx_ptx.modifiers<min.f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, i32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f287"}> ({
    ^bb0(%arg304: i16, %arg305: i16):
      %51 = "tirx_ptx.rem"(%arg304, %arg305) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f288"}> ({
    ^bb0(%arg303: f32):
      %50 = "tirx_ptx.rsqrt"(%arg303) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16, i16) -> (), sym_name = "f289"}> ({
    ^bb0(%arg300: i16, %arg301: i16, %arg302: i16):
      %49 = "tirx_ptx.sad"(%arg300, %arg301, %arg302) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i16, i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16, i1) -> (), sym_name = "f290"}> ({
    ^bb0(%arg297: i16, %arg298: i16, %arg299: i1):
      %48 = "tirx_ptx.selp"(%arg297, %arg298, %arg299) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i16, i16, i1) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f291"}> ({
    ^bb0(%arg295: i16, %arg296: i16):
      %47 = "tirx_ptx.set"(%arg295, %arg296) <{modifiers = #tirx_ptx.modifiers<eq.u32.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f292"}> ({
    ^bb0(%arg293: i16, %arg294: i16):
      %46 = "tirx_ptx.set"(%arg293, %arg294) <{modifiers = #tirx_ptx.modifiers<eq.f16.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16) -> (), sym_name = "f293"}> ({
    ^bb0(%arg291: f16, %arg292: f16):
      %45 = "tirx_ptx.set"(%arg291, %arg292) <{modifiers = #tirx_ptx.modifiers<eq.u16.f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f294"}> ({
    ^bb0(%arg289: i32, %arg290: i32):
      %44 = "tirx_ptx.set"(%arg289, %arg290) <{modifiers = #tirx_ptx.modifiers<eq.f16x2.f16x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f295"}> ({
    ^bb0(%arg287: i32, %arg288: i32):
      %43 = "tirx_ptx.set"(%arg287, %arg288) <{modifiers = #tirx_ptx.modifiers<eq.bf16x2.bf16x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f296"}> ({
    ^bb0(%arg285: i32, %arg286: i32):
      %42 = "tirx_ptx.set"(%arg285, %arg286) <{modifiers = #tirx_ptx.modifiers<eq.u8x4>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f297"}> ({
    ^bb0(%arg284: i32):
      "tirx_ptx.setmaxnreg"(%arg284) <{modifiers = #tirx_ptx.modifiers<inc.sync.aligned.u32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f298"}> ({
    ^bb0(%arg282: i16, %arg283: i16):
      %41 = "tirx_ptx.setp"(%arg282, %arg283) <{modifiers = #tirx_ptx.modifiers<eq.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f299"}> ({
    ^bb0(%arg280: i16, %arg281: i16):
      %40:2 = "tirx_ptx.setp"(%arg280, %arg281) <{modifiers = #tirx_ptx.modifiers<eq.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> (i1, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f300"}> ({
    ^bb0(%arg277: i32, %arg278: i32, %arg279: i32):
      %39 = "tirx_ptx.shf"(%arg277, %arg278, %arg279) <{modifiers = #tirx_ptx.modifiers<l.clamp.b32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f301"}> ({
    ^bb0(%arg273: i32, %arg274: i32, %arg275: i32, %arg276: i32):
      %38 = "tirx_ptx.shfl.sync"(%arg273, %arg274, %arg275, %arg276) <{modifiers = #tirx_ptx.modifiers<up.b32>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "f302"}> ({
    ^bb0(%arg269: i32, %arg270: i32, %arg271: i32, %arg272: i32):
      %37:2 = "tirx_ptx.shfl.sync"(%arg269, %arg270, %arg271, %arg272) <{modifiers = #tirx_ptx.modifiers<up.b32>, operandSegmentSizes = array<i32: 4, 0, 0>}> : (i32, i32, i32, i32) -> (i32, i1)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i32) -> (), sym_name = "f303"}> ({
    ^bb0(%arg267: i16, %arg268: i32):
      %36 = "tirx_ptx.shl"(%arg267, %arg268) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i32) -> (), sym_name = "f304"}> ({
    ^bb0(%arg265: i16, %arg266: i32):
      %35 = "tirx_ptx.shr"(%arg265, %arg266) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f305"}> ({
    ^bb0(%arg264: f32):
      %34 = "tirx_ptx.sin"(%arg264) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16, i32) -> (), sym_name = "f306"}> ({
    ^bb0(%arg261: i16, %arg262: i16, %arg263: i32):
      %33 = "tirx_ptx.slct"(%arg261, %arg262, %arg263) <{modifiers = #tirx_ptx.modifiers<b16.s32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i16, i16, i32) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32) -> (), sym_name = "f307"}> ({
    ^bb0(%arg258: i32, %arg259: i32, %arg260: i32):
      %32:2 = "tirx_ptx.spcompress"(%arg258, %arg259, %arg260) <{modifiers = #tirx_ptx.modifiers<"b8.b2.sp::2:4.x1">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f308"}> ({
    ^bb0(%arg256: i32, %arg257: i32):
      %31 = "tirx_ptx.spdecompress"(%arg256, %arg257) <{modifiers = #tirx_ptx.modifiers<"b8.b2.sp::1:2.x1">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f309"}> ({
    ^bb0(%arg255: f32):
      %30 = "tirx_ptx.sqrt"(%arg255) <{modifiers = #tirx_ptx.modifiers<approx.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i16) -> (), sym_name = "f310"}> ({
    ^bb0(%arg253: !tirx.ptr, %arg254: i16):
      "tirx_ptx.st"(%arg253, %arg254) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64, i64, i64, i64) -> (), sym_name = "f311"}> ({
    ^bb0(%arg248: !tirx.ptr, %arg249: i64, %arg250: i64, %arg251: i64, %arg252: i64):
      "tirx_ptx.st"(%arg248, %arg249, %arg250, %arg251, %arg252) <{modifiers = #tirx_ptx.modifiers<v4.b64>, operandSegmentSizes = array<i32: 5, 0, 0>}> : (!tirx.ptr, i64, i64, i64, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, !tirx.ptr) -> (), sym_name = "f312"}> ({
    ^bb0(%arg245: !tirx.ptr, %arg246: i32, %arg247: !tirx.ptr):
      "tirx_ptx.st.async"(%arg245, %arg246, %arg247) <{modifiers = #tirx_ptx.modifiers<"mbarrier::complete_tx::bytes.b32">, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, !tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i16) -> (), sym_name = "f313"}> ({
    ^bb0(%arg243: !tirx.ptr, %arg244: i16):
      "tirx_ptx.st.async"(%arg243, %arg244) <{modifiers = #tirx_ptx.modifiers<release.gpu.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i16) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f314"}> ({
    ^bb0(%arg241: !tirx.ptr, %arg242: i64):
      "tirx_ptx.st.bulk"(%arg241, %arg242) <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f315"}> ({
    ^bb0(%arg239: !tirx.ptr, %arg240: i32):
      "tirx_ptx.stmatrix"(%arg239, %arg240) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m8n8.x1.b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f316"}> ({
    ^bb0(%arg237: !tirx.ptr, %arg238: i32):
      "tirx_ptx.stmatrix"(%arg237, %arg238) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m16n8.x1.trans.b8>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f317"}> ({
    ^bb0(%arg235: i16, %arg236: i16):
      %29 = "tirx_ptx.sub"(%arg235, %arg236) <{modifiers = #tirx_ptx.modifiers<u16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32) -> (), sym_name = "f318"}> ({
    ^bb0(%arg233: f32, %arg234: f32):
      %28 = "tirx_ptx.sub"(%arg233, %arg234) <{modifiers = #tirx_ptx.modifiers<f32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f32, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f16) -> (), sym_name = "f319"}> ({
    ^bb0(%arg231: f16, %arg232: f16):
      %27 = "tirx_ptx.sub"(%arg231, %arg232) <{modifiers = #tirx_ptx.modifiers<f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16, f32) -> (), sym_name = "f320"}> ({
    ^bb0(%arg229: f16, %arg230: f32):
      %26 = "tirx_ptx.sub"(%arg229, %arg230) <{modifiers = #tirx_ptx.modifiers<f32.f16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (f16, f32) -> f32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64) -> (), sym_name = "f321"}> ({
    ^bb0(%arg227: i32, %arg228: i64):
      %25 = "tirx_ptx.sub"(%arg227, %arg228) <{modifiers = #tirx_ptx.modifiers<f32x2.f16x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i64) -> i64
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f322"}> ({
    ^bb0(%arg225: i64, %arg226: i64):
      %24 = "tirx_ptx.sub"(%arg225, %arg226) <{modifiers = #tirx_ptx.modifiers<rz.ftz.f16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i64, i64) -> (), sym_name = "f323"}> ({
    ^bb0(%arg223: i64, %arg224: i64):
      %23 = "tirx_ptx.sub"(%arg223, %arg224) <{modifiers = #tirx_ptx.modifiers<rz.bf16x2.f32x2.f32x2>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i64, i64) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f324"}> ({
    ^bb0(%arg221: i32, %arg222: i32):
      %22 = "tirx_ptx.szext"(%arg221, %arg222) <{modifiers = #tirx_ptx.modifiers<clamp.u32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f16) -> (), sym_name = "f325"}> ({
    ^bb0(%arg220: f16):
      %21 = "tirx_ptx.tanh"(%arg220) <{modifiers = #tirx_ptx.modifiers<approx.f16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f16) -> f16
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f326"}> ({
    ^bb0(%arg218: !tirx.ptr, %arg219: i32):
      "tirx_ptx.tcgen05.alloc"(%arg218, %arg219) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.sync.aligned.b32">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr) -> (), sym_name = "f327"}> ({
    ^bb0(%arg217: !tirx.ptr):
      "tirx_ptx.tcgen05.commit"(%arg217) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.mbarrier::arrive::one.b64">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tirx.ptr) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64) -> (), sym_name = "f328"}> ({
    ^bb0(%arg215: i32, %arg216: i64):
      "tirx_ptx.tcgen05.cp"(%arg215, %arg216) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.128x256b">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f329"}> ({
    ^bb0(%arg213: i32, %arg214: i32):
      "tirx_ptx.tcgen05.dealloc"(%arg213, %arg214) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.sync.aligned.b32">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f330"}> ({
      "tirx_ptx.tcgen05.fence"() <{modifiers = #tirx_ptx.modifiers<"fence::before_thread_sync">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f331"}> ({
    ^bb0(%arg212: i32):
      %20 = "tirx_ptx.tcgen05.ld"(%arg212) <{modifiers = #tirx_ptx.modifiers<sync.aligned.16x64b.x1.b32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f332"}> ({
    ^bb0(%arg211: i32):
      %19:3 = "tirx_ptx.tcgen05.ld"(%arg211) <{modifiers = #tirx_ptx.modifiers<red.sync.aligned.32x32b.x2.min.u32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> (i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f333"}> ({
    ^bb0(%arg210: i32):
      %18:3 = "tirx_ptx.tcgen05.ld"(%arg210) <{modifiers = #tirx_ptx.modifiers<"spcompress.sync.aligned.32x32b.x4.min.sp::2:4.f32.b2">, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> (i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i64, i32, i32, i32, i32, i32, i1) -> (), sym_name = "f334"}> ({
    ^bb0(%arg201: i32, %arg202: i64, %arg203: i64, %arg204: i32, %arg205: i32, %arg206: i32, %arg207: i32, %arg208: i32, %arg209: i1):
      "tirx_ptx.tcgen05.mma"(%arg201, %arg202, %arg203, %arg204, %arg205, %arg206, %arg207, %arg208, %arg209) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.kind::f16">, operandSegmentSizes = array<i32: 9, 0, 0>}> : (i32, i64, i64, i32, i32, i32, i32, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i64, i32, i32, i32, i1) -> (), sym_name = "f335"}> ({
    ^bb0(%arg194: i32, %arg195: i64, %arg196: i64, %arg197: i32, %arg198: i32, %arg199: i32, %arg200: i1):
      "tirx_ptx.tcgen05.mma"(%arg194, %arg195, %arg196, %arg197, %arg198, %arg199, %arg200) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.kind::mxf8f6f4.block_scale">, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i64, i64, i32, i32, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i64, i32, i1) -> (), sym_name = "f336"}> ({
    ^bb0(%arg189: i32, %arg190: i64, %arg191: i64, %arg192: i32, %arg193: i1):
      "tirx_ptx.tcgen05.mma"(%arg189, %arg190, %arg191, %arg192, %arg193) <{modifiers = #tirx_ptx.modifiers<"ws.cta_group::1.kind::f16">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i64, i64, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i64, i64, i32, i1, i64) -> (), sym_name = "f337"}> ({
    ^bb0(%arg183: i32, %arg184: i64, %arg185: i64, %arg186: i32, %arg187: i1, %arg188: i64):
      "tirx_ptx.tcgen05.mma"(%arg183, %arg184, %arg185, %arg186, %arg187, %arg188) <{modifiers = #tirx_ptx.modifiers<"ws.cta_group::1.kind::f16">, operandSegmentSizes = array<i32: 6, 0, 0>}> : (i32, i64, i64, i32, i1, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i32, i32, i32, i32, i32, i1) -> (), sym_name = "f338"}> ({
    ^bb0(%arg174: i32, %arg175: i32, %arg176: i64, %arg177: i32, %arg178: i32, %arg179: i32, %arg180: i32, %arg181: i32, %arg182: i1):
      "tirx_ptx.tcgen05.mma"(%arg174, %arg175, %arg176, %arg177, %arg178, %arg179, %arg180, %arg181, %arg182) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.kind::f16">, operandSegmentSizes = array<i32: 9, 0, 0>}> : (i32, i32, i64, i32, i32, i32, i32, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i32, i32, i32, i1) -> (), sym_name = "f339"}> ({
    ^bb0(%arg167: i32, %arg168: i32, %arg169: i64, %arg170: i32, %arg171: i32, %arg172: i32, %arg173: i1):
      "tirx_ptx.tcgen05.mma"(%arg167, %arg168, %arg169, %arg170, %arg171, %arg172, %arg173) <{modifiers = #tirx_ptx.modifiers<"cta_group::1.kind::mxf8f6f4.block_scale">, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i32, i64, i32, i32, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i32, i1) -> (), sym_name = "f340"}> ({
    ^bb0(%arg162: i32, %arg163: i32, %arg164: i64, %arg165: i32, %arg166: i1):
      "tirx_ptx.tcgen05.mma"(%arg162, %arg163, %arg164, %arg165, %arg166) <{modifiers = #tirx_ptx.modifiers<"ws.cta_group::1.kind::f16">, operandSegmentSizes = array<i32: 5, 0, 0>}> : (i32, i32, i64, i32, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i32, i1, i64) -> (), sym_name = "f341"}> ({
    ^bb0(%arg156: i32, %arg157: i32, %arg158: i64, %arg159: i32, %arg160: i1, %arg161: i64):
      "tirx_ptx.tcgen05.mma"(%arg156, %arg157, %arg158, %arg159, %arg160, %arg161) <{modifiers = #tirx_ptx.modifiers<"ws.cta_group::1.kind::f16">, operandSegmentSizes = array<i32: 6, 0, 0>}> : (i32, i32, i64, i32, i1, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f342"}> ({
      "tirx_ptx.tcgen05.relinquish_alloc_permit"() <{modifiers = #tirx_ptx.modifiers<"cta_group::1.sync.aligned">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32) -> (), sym_name = "f343"}> ({
    ^bb0(%arg154: i32, %arg155: i32):
      "tirx_ptx.tcgen05.st"(%arg154, %arg155) <{modifiers = #tirx_ptx.modifiers<sync.aligned.16x64b.x1.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f344"}> ({
      "tirx_ptx.tcgen05.wait"() <{modifiers = #tirx_ptx.modifiers<"wait::ld.sync.aligned">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f345"}> ({
    ^bb0(%arg152: !tirx.ptr, %arg153: i32):
      "tirx_ptx.tensormap.cp_fenceproxy"(%arg152, %arg153) <{modifiers = #tirx_ptx.modifiers<"global.shared::cta.tensormap::generic.release.cta.sync.aligned">, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i64) -> (), sym_name = "f346"}> ({
    ^bb0(%arg150: !tirx.ptr, %arg151: i64):
      "tirx_ptx.tensormap.replace"(%arg150, %arg151) <{modifiers = #tirx_ptx.modifiers<tile.global_address.b1024.b64>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f347"}> ({
    ^bb0(%arg148: !tirx.ptr, %arg149: i32):
      "tirx_ptx.tensormap.replace"(%arg148, %arg149) <{modifiers = #tirx_ptx.modifiers<tile.rank.b1024.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i32) -> (), sym_name = "f348"}> ({
    ^bb0(%arg145: !tirx.ptr, %arg146: i32, %arg147: i32):
      "tirx_ptx.tensormap.replace"(%arg145, %arg146, %arg147) <{modifiers = #tirx_ptx.modifiers<tile.box_dim.b1024.b32>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32, i64) -> (), sym_name = "f349"}> ({
    ^bb0(%arg142: !tirx.ptr, %arg143: i32, %arg144: i64):
      "tirx_ptx.tensormap.replace"(%arg142, %arg143, %arg144) <{modifiers = #tirx_ptx.modifiers<tile.global_stride.b1024.b64>, operandSegmentSizes = array<i32: 3, 0, 0>}> : (!tirx.ptr, i32, i64) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f350"}> ({
    ^bb0(%arg140: !tirx.ptr, %arg141: i32):
      "tirx_ptx.tensormap.replace"(%arg140, %arg141) <{modifiers = #tirx_ptx.modifiers<tile.elemtype.b1024.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f351"}> ({
    ^bb0(%arg138: !tirx.ptr, %arg139: i32):
      "tirx_ptx.tensormap.replace"(%arg138, %arg139) <{modifiers = #tirx_ptx.modifiers<tile.interleave_layout.b1024.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f352"}> ({
    ^bb0(%arg136: !tirx.ptr, %arg137: i32):
      "tirx_ptx.tensormap.replace"(%arg136, %arg137) <{modifiers = #tirx_ptx.modifiers<tile.swizzle_mode.b1024.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (!tirx.ptr, i32) -> (), sym_name = "f353"}> ({
    ^bb0(%arg134: !tirx.ptr, %arg135: i32):
      "tirx_ptx.tensormap.replace"(%arg134, %arg135) <{modifiers = #tirx_ptx.modifiers<tile.fill_mode.b1024.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (!tirx.ptr, i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32) -> (), sym_name = "f354"}> ({
    ^bb0(%arg133: f32):
      %17 = "tirx_ptx.testp"(%arg133) <{modifiers = #tirx_ptx.modifiers<finite.f32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (f32) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f355"}> ({
      "tirx_ptx.trap"() <{modifiers = #tirx_ptx.modifiers<"">, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i1, i32) -> (), sym_name = "f356"}> ({
    ^bb0(%arg131: i1, %arg132: i32):
      %16 = "tirx_ptx.vote.sync"(%arg131, %arg132) <{modifiers = #tirx_ptx.modifiers<all.pred>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i32) -> i1
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i1, i32) -> (), sym_name = "f357"}> ({
    ^bb0(%arg129: i1, %arg130: i32):
      %15 = "tirx_ptx.vote.sync"(%arg129, %arg130) <{modifiers = #tirx_ptx.modifiers<ballot.b32>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i32) -> i32
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f358"}> ({
      "tirx_ptx.wgmma.commit_group"() <{modifiers = #tirx_ptx.modifiers<sync.aligned>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = () -> (), sym_name = "f359"}> ({
      "tirx_ptx.wgmma.fence"() <{modifiers = #tirx_ptx.modifiers<sync.aligned>, operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i64, i1, i32, i32, i32, i32) -> (), sym_name = "f360"}> ({
    ^bb0(%arg120: i32, %arg121: i32, %arg122: i64, %arg123: i64, %arg124: i1, %arg125: i32, %arg126: i32, %arg127: i32, %arg128: i32):
      %14:2 = "tirx_ptx.wgmma.mma_async"(%arg120, %arg121, %arg122, %arg123, %arg124, %arg125, %arg126, %arg127, %arg128) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k16.f16.f16.f16>, operandSegmentSizes = array<i32: 9, 0, 0>}> : (i32, i32, i64, i64, i1, i32, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (), sym_name = "f361"}> ({
    ^bb0(%arg109: i32, %arg110: i32, %arg111: i32, %arg112: i32, %arg113: i32, %arg114: i32, %arg115: i64, %arg116: i1, %arg117: i32, %arg118: i32, %arg119: i32):
      %13:2 = "tirx_ptx.wgmma.mma_async"(%arg109, %arg110, %arg111, %arg112, %arg113, %arg114, %arg115, %arg116, %arg117, %arg118, %arg119) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k16.f16.f16.f16>, operandSegmentSizes = array<i32: 11, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (), sym_name = "f362"}> ({
    ^bb0(%arg98: f32, %arg99: f32, %arg100: f32, %arg101: f32, %arg102: i64, %arg103: i64, %arg104: i1, %arg105: i32, %arg106: i32, %arg107: i32, %arg108: i32):
      %12:4 = "tirx_ptx.wgmma.mma_async"(%arg98, %arg99, %arg100, %arg101, %arg102, %arg103, %arg104, %arg105, %arg106, %arg107, %arg108) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k16.f32.bf16.bf16>, operandSegmentSizes = array<i32: 11, 0, 0>}> : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32, f32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (), sym_name = "f363"}> ({
    ^bb0(%arg85: f32, %arg86: f32, %arg87: f32, %arg88: f32, %arg89: i32, %arg90: i32, %arg91: i32, %arg92: i32, %arg93: i64, %arg94: i1, %arg95: i32, %arg96: i32, %arg97: i32):
      %11:4 = "tirx_ptx.wgmma.mma_async"(%arg85, %arg86, %arg87, %arg88, %arg89, %arg90, %arg91, %arg92, %arg93, %arg94, %arg95, %arg96, %arg97) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k16.f32.bf16.bf16>, operandSegmentSizes = array<i32: 13, 0, 0>}> : (f32, f32, f32, f32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32, f32, i64, i64, i1, i32, i32) -> (), sym_name = "f364"}> ({
    ^bb0(%arg76: f32, %arg77: f32, %arg78: f32, %arg79: f32, %arg80: i64, %arg81: i64, %arg82: i1, %arg83: i32, %arg84: i32):
      %10:4 = "tirx_ptx.wgmma.mma_async"(%arg76, %arg77, %arg78, %arg79, %arg80, %arg81, %arg82, %arg83, %arg84) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k8.f32.tf32.tf32>, operandSegmentSizes = array<i32: 9, 0, 0>}> : (f32, f32, f32, f32, i64, i64, i1, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (f32, f32, f32, f32, i32, i32, i32, i32, i64, i1, i32, i32) -> (), sym_name = "f365"}> ({
    ^bb0(%arg64: f32, %arg65: f32, %arg66: f32, %arg67: f32, %arg68: i32, %arg69: i32, %arg70: i32, %arg71: i32, %arg72: i64, %arg73: i1, %arg74: i32, %arg75: i32):
      %9:4 = "tirx_ptx.wgmma.mma_async"(%arg64, %arg65, %arg66, %arg67, %arg68, %arg69, %arg70, %arg71, %arg72, %arg73, %arg74, %arg75) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k8.f32.tf32.tf32>, operandSegmentSizes = array<i32: 12, 0, 0>}> : (f32, f32, f32, f32, i32, i32, i32, i32, i64, i1, i32, i32) -> (f32, f32, f32, f32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i64, i64, i1, i32, i32) -> (), sym_name = "f366"}> ({
    ^bb0(%arg57: i32, %arg58: i32, %arg59: i64, %arg60: i64, %arg61: i1, %arg62: i32, %arg63: i32):
      %8:2 = "tirx_ptx.wgmma.mma_async"(%arg57, %arg58, %arg59, %arg60, %arg61, %arg62, %arg63) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k32.f16.e4m3.e4m3>, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i32, i64, i64, i1, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32) -> (), sym_name = "f367"}> ({
    ^bb0(%arg47: i32, %arg48: i32, %arg49: i32, %arg50: i32, %arg51: i32, %arg52: i32, %arg53: i64, %arg54: i1, %arg55: i32, %arg56: i32):
      %7:2 = "tirx_ptx.wgmma.mma_async"(%arg47, %arg48, %arg49, %arg50, %arg51, %arg52, %arg53, %arg54, %arg55, %arg56) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k32.f16.e4m3.e4m3>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32) -> (i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i64, i64, i1) -> (), sym_name = "f368"}> ({
    ^bb0(%arg40: i32, %arg41: i32, %arg42: i32, %arg43: i32, %arg44: i64, %arg45: i64, %arg46: i1):
      %6:4 = "tirx_ptx.wgmma.mma_async"(%arg40, %arg41, %arg42, %arg43, %arg44, %arg45, %arg46) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k32.s32.s8.s8>, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i32, i32, i32, i64, i64, i1) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1) -> (), sym_name = "f369"}> ({
    ^bb0(%arg30: i32, %arg31: i32, %arg32: i32, %arg33: i32, %arg34: i32, %arg35: i32, %arg36: i32, %arg37: i32, %arg38: i64, %arg39: i1):
      %5:4 = "tirx_ptx.wgmma.mma_async"(%arg30, %arg31, %arg32, %arg33, %arg34, %arg35, %arg36, %arg37, %arg38, %arg39) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k32.s32.s8.s8>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i64, i64, i1) -> (), sym_name = "f370"}> ({
    ^bb0(%arg23: i32, %arg24: i32, %arg25: i32, %arg26: i32, %arg27: i64, %arg28: i64, %arg29: i1):
      %4:4 = "tirx_ptx.wgmma.mma_async"(%arg23, %arg24, %arg25, %arg26, %arg27, %arg28, %arg29) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k256.s32.b1.b1.and.popc>, operandSegmentSizes = array<i32: 7, 0, 0>}> : (i32, i32, i32, i32, i64, i64, i1) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1) -> (), sym_name = "f371"}> ({
    ^bb0(%arg13: i32, %arg14: i32, %arg15: i32, %arg16: i32, %arg17: i32, %arg18: i32, %arg19: i32, %arg20: i32, %arg21: i64, %arg22: i1):
      %3:4 = "tirx_ptx.wgmma.mma_async"(%arg13, %arg14, %arg15, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22) <{modifiers = #tirx_ptx.modifiers<sync.aligned.m64n8k256.s32.b1.b1.and.popc>, operandSegmentSizes = array<i32: 10, 0, 0>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1) -> (i32, i32, i32, i32)
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i32) -> (), sym_name = "f372"}> ({
    ^bb0(%arg12: i32):
      "tirx_ptx.wgmma.wait_group"(%arg12) <{modifiers = #tirx_ptx.modifiers<sync.aligned>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{function_type = (i16, i16) -> (), sym_name = "f373"}> ({
    ^bb0(%arg10: i16, %arg11: i16):
      %2 = "tirx_ptx.xor"(%arg10, %arg11) <{modifiers = #tirx_ptx.modifiers<b16>, operandSegmentSizes = array<i32: 2, 0, 0>}> : (i16, i16) -> i16
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  "builtin.module"() ({
    "tirx.func"() <{function_type = (!tirx.tensor<8xf32, local>, !tirx.tensor<1xf32, local>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, f32, i1) -> (), sym_name = "tiles", sym_visibility = "private"}> ({
    ^bb0(%arg5: !tirx.tensor<8xf32, local>, %arg6: !tirx.tensor<1xf32, local>, %arg7: !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, %arg8: f32, %arg9: i1):
      "tirx_tile.cast"(%arg5, %arg5) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.reciprocal"(%arg5, %arg5) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.silu"(%arg5, %arg5) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.sqrt"(%arg5, %arg5) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.permute_layout"(%arg5, %arg5) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.exp"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.exp2"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.log2"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.add"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.sub"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.mul"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.fdiv"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.maximum"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.minimum"(%arg5, %arg5, %arg8) <{operandSegmentSizes = array<i32: 3, 0>, scope = #tirx.exec_scope<warp>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.sum"(%arg6, %arg5) <{accumulate, axes = array<i64: 0>, operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<cta>}> : (!tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.max"(%arg6, %arg5) <{accumulate, axes = array<i64: 0>, operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<cta>}> : (!tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.min"(%arg6, %arg5) <{accumulate, axes = array<i64: 0>, operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<cta>}> : (!tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.fill"(%arg5, %arg8) <{operandSegmentSizes = array<i32: 2, 0>, scope = #tirx.exec_scope<warpgroup>}> : (!tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.fma"(%arg5, %arg5, %arg8, %arg8) <{operandSegmentSizes = array<i32: 4, 0>, options = {rounding_mode = "rz"}, scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32, f32) -> ()
      "tirx_tile.binary_chain"(%arg5, %arg5, %arg8, %arg8) <{first = "add", operandSegmentSizes = array<i32: 4, 0>, reverse, scope = #tirx.exec_scope<thread>, second = "sub"}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32, f32) -> ()
      "tirx_tile.reduce_negate"(%arg6, %arg5) <{axes = array<i64: -1>, operandSegmentSizes = array<i32: 2, 0>, reduction = "max", scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.unary_reduce"(%arg5, %arg6, %arg5) <{axes = array<i64: -1>, function = "exp", operandSegmentSizes = array<i32: 3, 0>, reduction = "sum", scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>) -> ()
      "tirx_tile.binary_reduce"(%arg5, %arg6, %arg5, %arg8) <{axes = array<i64: -1>, function = "mul", operandSegmentSizes = array<i32: 4, 0>, reduction = "min", scope = #tirx.exec_scope<thread>}> : (!tirx.tensor<8xf32, local>, !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>, f32) -> ()
      "tirx_tile.gemm"(%arg7, %arg7, %arg7, %arg7, %arg8, %arg8) <{operandSegmentSizes = array<i32: 6, 0>, scope = #tirx.exec_scope<warp>, transpose_a, transpose_b}> : (!tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, f32, f32) -> ()
      "tirx_tile.gemm_async"(%arg7, %arg7, %arg7, %arg9) <{operandSegmentSizes = array<i32: 4, 0>, scope = #tirx.exec_scope<thread>, transpose_b}> : (!tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, i1) -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
    "tirx.func"() <{arg_attrs = [{}, {tirx.unsigned}, {}, {}], function_type = (!tirx.ptr<f32>, i32, f32, i1) -> (), sym_name = "options"}> ({
    ^bb0(%arg0: !tirx.ptr<f32>, %arg1: i32, %arg2: f32, %arg3: i1):
      "tirx.device_entry"(%arg1, %arg1, %arg1, %arg1) <{cooperative, dependent_launch, dynamic_shared_bytes = 64 : i64, max_blocks_per_cluster = 2 : i64, min_blocks_per_sm = 1 : i64, operandSegmentSizes = array<i32: 1, 1, 1, 1>, required_block_size}> ({
        %0 = "tirx_ptx.addr"(%arg0, %arg1) <{attrs = {where = "next"}}> : (!tirx.ptr<f32>, i32) -> !tirx.ptr<f32>
        %1 = "tirx_ptx.ld"(%0, %arg3, %arg2) <{attrs = {list = [1, 2.500000e+00, true]}, modifiers = #tirx_ptx.modifiers<global.f32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (!tirx.ptr<f32>, i1, f32) -> f32
        "scf.for"(%arg1, %arg1, %arg1) ({
        ^bb0(%arg4: i32):
          "tirx.store"(%1, %arg0, %arg4) <{is_volatile}> : (f32, !tirx.ptr<f32>, i32) -> ()
          "scf.yield"() : () -> ()
        }) {tirx.bind = #gpu.thread<x>, tirx.parallel, tirx.unroll, tirx.unroll_hint = 2 : i64, tirx.vectorize} : (i32, i32, i32) -> ()
        "tirx.yield"() : () -> ()
      }) : (i32, i32, i32, i32) -> ()
      "tirx.device_entry"() <{max_registers = 32 : i64, operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
        "tirx.yield"() : () -> ()
      }) : () -> ()
      "tirx.return"() : () -> ()
    }) : () -> ()
  }) {tirx.fast_math, tirx.ftz, tirx.register_usage_level = 10 : i64} : () -> ()
}) : () -> ()


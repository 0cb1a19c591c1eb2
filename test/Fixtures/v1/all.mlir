module {
  module {
    %0 = tirx.alloc_tensor : !tirx.tensor<4xui64, shared> loc("all.mlir":3:10)
    %c2_i32 = arith.constant 2 : i32 loc("all.mlir":4:15)
    %1 = tirx.address_of %0[%c2_i32] : !tirx.tensor<4xui64, shared> loc("all.mlir":5:10)
  } loc("all.mlir":2:3)
  module {
    %0 = tirx.alloc_tensor : !tirx.tensor<8xf32, local> loc("all.mlir":8:10)
    %c1024_i32 = arith.constant 1024 : i32 loc("all.mlir":9:18)
    %1 = tirx.alloc_tensor symbols [%c1024_i32] : !tirx.tensor<?xui8, shared.dyn> loc("all.mlir":10:10)
  } loc("all.mlir":7:3)
  module {
    tirx.func @check(%arg0: i1 loc("all.mlir":13:22)) {
      tirx.assert %arg0, "n must be even" kind "ValueError" loc("all.mlir":14:7)
      tirx.return loc("all.mlir":15:7)
    } loc("all.mlir":13:5)
  } loc("all.mlir":12:3)
  module {
    tirx.func @search(%arg0: !tirx.tensor<64xi1> loc("all.mlir":19:23), %arg1: i32 loc("all.mlir":19:51), %arg2: i32 loc("all.mlir":19:63), %arg3: i32 loc("all.mlir":19:75)) {
      tirx.block %label loc("all.mlir":20:18) {
        scf.for %arg4 = %arg1 to %arg2 step %arg3  : i32 {
          %0 = tirx.load %arg0[%arg4] : !tirx.tensor<64xi1> loc("all.mlir":22:16)
          scf.if %0 {
            tirx.leave %label loc("all.mlir":24:13)
          } loc("all.mlir":23:11)
        } loc("all.mlir":21:9)
      } loc("all.mlir":20:7)
      tirx.return loc("all.mlir":28:7)
    } loc("all.mlir":19:5)
  } loc("all.mlir":18:3)
  module {
    tirx.func private @twice(%arg0: f32 loc("all.mlir":32:30)) -> f32 {
      %0 = arith.addf %arg0, %arg0 : f32 loc("all.mlir":33:12)
      tirx.return %0 : f32 loc("all.mlir":34:7)
    } loc("all.mlir":32:5)
    tirx.func @calls(%arg0: f32 loc("all.mlir":36:22)) {
      %0 = tirx.call @twice(%arg0) attrs {stage = 2 : i64} : (f32) -> f32 loc("all.mlir":37:12)
      %1 = tirx.call intrinsic "exp"(%0) : (f32) -> f32 loc("all.mlir":38:12)
      %2 = tirx.call extern pure "__nv_cbrtf"(%1) : (f32) -> f32 loc("all.mlir":39:12)
      %3 = tirx.call intrinsic "cuda.mov_sreg" ["smid"]() : () -> i32 loc("all.mlir":40:12)
      tirx.return loc("all.mlir":41:7)
    } loc("all.mlir":36:5)
  } loc("all.mlir":31:3)
  module {
    %0 = tirx.alloc_tensor : !tirx.tensor<4xf32, local> loc("all.mlir":45:10)
    %1 = tirx.data %0 : !tirx.tensor<4xf32, local> loc("all.mlir":46:10)
  } loc("all.mlir":44:3)
  module {
    %0 = tirx.alloc_tensor : !tirx.tensor<4096xui8, shared.dyn> loc("all.mlir":49:10)
    %1 = tirx.data %0 : !tirx.tensor<4096xui8, shared.dyn> loc("all.mlir":50:10)
    %2 = tirx.decl_tensor %1 : !tirx.ptr<ui8, shared.dyn> -> !tirx.tensor<16x16xf32, shared.dyn, offset = 256> loc("all.mlir":51:10)
    %c128_i32 = arith.constant 128 : i32 loc("all.mlir":52:17)
    %3 = tirx.reinterpret %c128_i32 : i32 to !tirx.ptr<f32, tmem> loc("all.mlir":53:10)
    %4 = tirx.decl_tensor %3 : !tirx.ptr<f32, tmem> -> !tirx.tensor<128x64xf32, tmem, layout = <(128, 64) : (1@TLane, 1@TCol)>> loc("all.mlir":54:10)
  } loc("all.mlir":48:3)
  module {
    tirx.func @fill(%arg0: !tirx.tensor<?x128xi32> loc("all.mlir":57:21), %arg1: i32 loc("all.mlir":57:53)) {
      tirx.device_entry attributes {min_blocks_per_sm = 2 : i64} {
        %0 = tirx.scope_id cta in kernel [%arg1] loc("all.mlir":59:14)
        %1 = tirx.scope_id thread in cta [128] loc("all.mlir":60:14)
        tirx.store %1, %arg0[%0, %1] : !tirx.tensor<?x128xi32> loc("all.mlir":61:9)
      } loc("all.mlir":58:7)
      tirx.return loc("all.mlir":63:7)
    } loc("all.mlir":57:5)
  } loc("all.mlir":56:3)
  module {
    tirx.func @describe(%arg0: !tirx.ptr<f16> loc("all.mlir":67:25), %arg1: i32 loc("all.mlir":67:48)) {
      %c1_i32 = arith.constant 1 : i32 loc("all.mlir":68:17)
      %c64_i32 = arith.constant 64 : i32 loc("all.mlir":69:18)
      %c128_i32 = arith.constant 128 : i32 loc("all.mlir":70:19)
      %0 = tirx.alloc_tensor_map loc("all.mlir":71:12)
      tirx.encode_tensor_map %0, %arg0 sizes [%c64_i32, %arg1] strides [%c128_i32] box [%c64_i32, %c64_i32] element_strides [%c1_i32, %c1_i32] {element_type = f16, swizzle = 3 : i64} : !tirx.ptr<f16> loc("all.mlir":72:7)
      tirx.return loc("all.mlir":73:7)
    } loc("all.mlir":67:5)
  } loc("all.mlir":66:3)
  module {
    tirx.device_entry {
      %0 = tirx.scope_id thread in cta [32] loc("all.mlir":78:12)
      %c16_i32 = arith.constant 16 : i32 loc("all.mlir":79:18)
      %1 = arith.cmpi sge, %0, %c16_i32 : i32 loc("all.mlir":80:12)
      scf.if %1 {
        tirx.exit loc("all.mlir":82:9)
      } loc("all.mlir":81:7)
    } loc("all.mlir":77:5)
  } loc("all.mlir":76:3)
  module {
    %c-7_i32 = arith.constant -7 : i32 loc("all.mlir":87:16)
    %c2_i32 = arith.constant 2 : i32 loc("all.mlir":88:15)
    %0 = tirx.floor_mod %c-7_i32, %c2_i32 : i32 loc("all.mlir":89:10)
  } loc("all.mlir":86:3)
  module {
    tirx.func @view(%arg0: memref<?x8xf32, strided<[16, 1], offset: ?>> loc("all.mlir":92:21)) {
      %0 = tirx.from_memref %arg0 : memref<?x8xf32, strided<[16, 1], offset: ?>> to !tirx.tensor<?x8xf32, strides = [16, 1], offset = ?, align = 4> loc("all.mlir":93:12)
      tirx.return loc("all.mlir":94:7)
    } loc("all.mlir":92:5)
  } loc("all.mlir":91:3)
  module {
    tirx.func private @twice(%arg0: f32 loc("all.mlir":98:30)) -> f32 {
      %0 = arith.addf %arg0, %arg0 : f32 loc("all.mlir":99:12)
      tirx.return %0 : f32 loc("all.mlir":100:7)
    } loc("all.mlir":98:5)
  } loc("all.mlir":97:3)
  module {
    tirx.func @guarded(%arg0: !tirx.tensor<?xf32> loc("all.mlir":104:24), %arg1: i32 loc("all.mlir":104:52), %arg2: i32 loc("all.mlir":104:64)) -> f32 {
      %cst = arith.constant 0.000000e+00 : f32 loc("all.mlir":105:14)
      %0 = arith.cmpi slt, %arg1, %arg2 : i32 loc("all.mlir":106:12)
      %1 = tirx.if_then_else %0 -> f32 {
        %2 = tirx.load %arg0[%arg1] : !tirx.tensor<?xf32> loc("all.mlir":108:14)
        tirx.yield %2 : f32 loc("all.mlir":109:9)
      } else {
        tirx.yield %cst : f32 loc("all.mlir":111:9)
      } loc("all.mlir":107:12)
      tirx.return %1 : f32 loc("all.mlir":113:7)
    } loc("all.mlir":104:5)
  } loc("all.mlir":103:3)
  module attributes {gpu.container_module} {
    gpu.module @kernels {
      tirx.func @nothing(%arg0: i32 loc("all.mlir":118:26)) attributes {kernel = #tirx.kernel<grid = [?, 1, 1], block = [?, 1, 1], cluster = [1, 1, 1]>} {
        tirx.return loc("all.mlir":119:9)
      } loc("all.mlir":118:7)
    } loc("all.mlir":117:5)
    tirx.func @host(%arg0: i32 loc("all.mlir":122:21)) {
      tirx.launch @kernels::@nothing grid [%arg0] block [%arg0] args(%arg0 : i32) loc("all.mlir":123:7)
      tirx.return loc("all.mlir":124:7)
    } loc("all.mlir":122:5)
  } loc("all.mlir":116:3)
  module {
    tirx.func @read(%arg0: !tirx.tensor<8x64xui32> loc("all.mlir":128:21), %arg1: i32 loc("all.mlir":128:53), %arg2: i64 loc("all.mlir":128:65)) {
      %0 = tirx.load %arg0[%arg1, %arg2 : i64] : !tirx.tensor<8x64xui32> loc("all.mlir":129:12)
      %1 = tirx.load %arg0[%arg1, %arg1] : !tirx.tensor<8x64xui32>, vector<4xi32> loc("all.mlir":130:12)
      tirx.return loc("all.mlir":131:7)
    } loc("all.mlir":128:5)
  } loc("all.mlir":127:3)
  module {
    %cst = arith.constant 4.480000e+02 : f8E4M3FN loc("all.mlir":135:12)
    %0 = tirx.narrow_binary add %cst, %cst : f8E4M3FN loc("all.mlir":136:10)
  } loc("all.mlir":134:3)
  module {
    %cst = arith.constant 1.000000e+03 : f32 loc("all.mlir":139:12)
    %0 = tirx.narrow_cast %cst : f32 to f8E4M3FN loc("all.mlir":140:10)
  } loc("all.mlir":138:3)
  module {
    tirx.func @rows(%arg0: !tirx.tensor<128x64xf16> loc("all.mlir":143:21), %arg1: i32 loc("all.mlir":143:54)) {
      %c0_i32 = arith.constant 0 : i32 loc("all.mlir":144:17)
      %c16_i32 = arith.constant 16 : i32 loc("all.mlir":145:18)
      %0 = tirx.region %arg0[%arg1 for %c16_i32, %c0_i32 for %c16_i32] : !tirx.tensor<128x64xf16> loc("all.mlir":146:12)
      tirx.return loc("all.mlir":147:7)
    } loc("all.mlir":143:5)
  } loc("all.mlir":142:3)
  module {
    %c1006648320_i32 = arith.constant 1006648320 : i32 loc("all.mlir":151:24)
    %0 = tirx.reinterpret %c1006648320_i32 : i32 to vector<2xf16> loc("all.mlir":152:10)
  } loc("all.mlir":150:3)
  module {
    tirx.device_entry {
      %0:2 = tirx.scope_id cta in cluster [2, 1] preferred [4, 1] loc("all.mlir":156:14)
      %1 = tirx.scope_id warpgroup in cta [3] loc("all.mlir":157:12)
      %2 = tirx.scope_id warp in warpgroup [4] loc("all.mlir":158:12)
      %3 = tirx.scope_id thread in warp [32] loc("all.mlir":159:12)
      %4 = tirx.scope_id cta in kernel [148] loc("all.mlir":160:12)
      %5 = tirx.scope_id thread in cta loc("all.mlir":161:12)
    } loc("all.mlir":155:5)
  } loc("all.mlir":154:3)
  module {
    tirx.func @write(%arg0: !tirx.ptr<f32> loc("all.mlir":165:22), %arg1: i32 loc("all.mlir":165:45), %arg2: vector<2xf32> loc("all.mlir":165:57)) {
      tirx.store %arg2, %arg0[%arg1] {alignment = 8 : i64} : !tirx.ptr<f32>, vector<2xf32> loc("all.mlir":166:7)
      tirx.return loc("all.mlir":167:7)
    } loc("all.mlir":165:5)
  } loc("all.mlir":164:3)
  module {
    tirx.func @sizes(%arg0: !tirx.tensor<?x64x?xf32> loc("all.mlir":171:22)) {
      %0 = tirx.symbol %arg0[1] : !tirx.tensor<?x64x?xf32> -> i32 loc("all.mlir":172:12)
      tirx.return loc("all.mlir":173:7)
    } loc("all.mlir":171:5)
  } loc("all.mlir":170:3)
  module {
    %0 = tirx.alloc_tensor : !tirx.tensor<4x8xf32, shared> loc("all.mlir":177:10)
    %1 = tirx.to_memref %0 : !tirx.tensor<4x8xf32, shared> to memref<4x8xf32, #gpu.address_space<workgroup>> loc("all.mlir":178:10)
  } loc("all.mlir":176:3)
  module {
    %0 = tirx.undef : f32 loc("all.mlir":181:10)
  } loc("all.mlir":180:3)
  module attributes {test.all = [#tirx.kernel<grid = [?, 1, 1], block = [128, 1, 1], cluster = [1, 1, 1], min_blocks_per_sm = 2>]} {
  } loc("all.mlir":183:3)
  module attributes {test.all = [#tirx.layout<(8, 32) : (32, 1), swizzle(2, 3, 3)>, #tirx.layout<(4, 2, 8) : (8@laneid, 1, 1@laneid), replica (2) : (2@warpid), offset (1@warpid)>]} {
  } loc("all.mlir":185:3)
  module attributes {test.all = [!tirx.ptr, !tirx.ptr<ui32, shared>, !tirx.ptr<none, shared.dyn>]} {
  } loc("all.mlir":187:3)
  module attributes {test.all = [!tirx.region<!tirx.tensor<64x64xf16, shared>>]} {
  } loc("all.mlir":189:3)
  module attributes {test.all = [!tirx.tensor<?x128xf16>, !tirx.tensor<1xui32, local>, !tirx.tensor<8x8xf32, shared, strides = [?, 1], offset = 16, align = 16>, !tirx.tensor<8x32xf32, shared.dyn, layout = <(8, 32) : (32, 1), swizzle(2, 3, 3)>>]} {
  } loc("all.mlir":191:3)
  module {
    tirx.func @stage(%arg0: !tirx.tensor<64x32xf16> loc("all.mlir":194:22)) {
      tirx.device_entry {
        %0 = tirx.scope_id thread in cta [128] loc("all.mlir":196:14)
        %1 = tirx.alloc_tensor : !tirx.tensor<64x32xf16, shared> loc("all.mlir":197:14)
        tirx_tile.copy cta %1, %arg0 : !tirx.tensor<64x32xf16, shared>, !tirx.tensor<64x32xf16> loc("all.mlir":198:9)
      } loc("all.mlir":195:7)
      tirx.return loc("all.mlir":200:7)
    } loc("all.mlir":194:5)
  } loc("all.mlir":193:3)
  module {
    tirx.func @fetch(%arg0: !tirx.tensor<64x64xf16> loc("all.mlir":204:22)) {
      tirx.device_entry {
        %0 = tirx.scope_id thread in cta [1] loc("all.mlir":206:14)
        %1 = tirx.alloc_tensor : !tirx.tensor<64x64xf16, shared, layout = <(4096) : (1), swizzle(3, 3, 3)>> loc("all.mlir":207:14)
        %2 = tirx.alloc_tensor : !tirx.tensor<1xi64, shared> loc("all.mlir":208:14)
        %3 = tirx.data %2 : !tirx.tensor<1xi64, shared> loc("all.mlir":209:14)
        tirx_tile.copy_async thread %1, %arg0 via "tma_auto" with (cache_hint = "evict_first", mbar = %3 : !tirx.ptr<i64, shared>) : !tirx.tensor<64x64xf16, shared, layout = <(4096) : (1), swizzle(3, 3, 3)>>, !tirx.tensor<64x64xf16> loc("all.mlir":210:9)
      } loc("all.mlir":205:7)
      tirx.return loc("all.mlir":212:7)
    } loc("all.mlir":204:5)
  } loc("all.mlir":203:3)
  module {
    %0 = tirx.alloc_tensor : !tirx.tensor<8x8xf32, local> loc("all.mlir":216:10)
    %cst = arith.constant 0xFF800000 : f32 loc("all.mlir":217:12)
    tirx_tile.select thread %0, %0, %cst : !tirx.tensor<8x8xf32, local>, !tirx.tensor<8x8xf32, local>, f32 {
    ^bb0(%arg0: i32 loc("all.mlir":219:10), %arg1: i32 loc("all.mlir":219:22)):
      %1 = arith.cmpi sle, %arg1, %arg0 : i32 loc("all.mlir":220:12)
      tirx_tile.yield %1 loc("all.mlir":221:7)
    } loc("all.mlir":218:5)
  } loc("all.mlir":215:3)
  module {
    tirx.func @f0(%arg0: i16 loc("all.mlir":225:19)) {
      %0 = tirx_ptx.abs s16(%arg0) : (i16) -> i16 loc("all.mlir":226:12)
      tirx.return loc("all.mlir":227:7)
    } loc("all.mlir":225:5)
    tirx.func @f1(%arg0: f32 loc("all.mlir":229:19)) {
      %0 = tirx_ptx.abs f32(%arg0) : (f32) -> f32 loc("all.mlir":230:12)
      tirx.return loc("all.mlir":231:7)
    } loc("all.mlir":229:5)
    tirx.func @f2(%arg0: f16 loc("all.mlir":233:19)) {
      %0 = tirx_ptx.abs f16(%arg0) : (f16) -> f16 loc("all.mlir":234:12)
      tirx.return loc("all.mlir":235:7)
    } loc("all.mlir":233:5)
    tirx.func @f3() {
      %0 = tirx_ptx.activemask b32() : () -> i32 loc("all.mlir":238:12)
      tirx.return loc("all.mlir":239:7)
    } loc("all.mlir":237:5)
    tirx.func @f4(%arg0: i16 loc("all.mlir":241:19), %arg1: i16 loc("all.mlir":241:31)) {
      %0 = tirx_ptx.add u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":242:12)
      tirx.return loc("all.mlir":243:7)
    } loc("all.mlir":241:5)
    tirx.func @f5(%arg0: f32 loc("all.mlir":245:19), %arg1: f32 loc("all.mlir":245:31)) {
      %0 = tirx_ptx.add f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":246:12)
      tirx.return loc("all.mlir":247:7)
    } loc("all.mlir":245:5)
    tirx.func @f6(%arg0: f16 loc("all.mlir":249:19), %arg1: f16 loc("all.mlir":249:31)) {
      %0 = tirx_ptx.add f16(%arg0, %arg1) : (f16, f16) -> f16 loc("all.mlir":250:12)
      tirx.return loc("all.mlir":251:7)
    } loc("all.mlir":249:5)
    tirx.func @f7(%arg0: f16 loc("all.mlir":253:19), %arg1: f32 loc("all.mlir":253:31)) {
      %0 = tirx_ptx.add f32.f16(%arg0, %arg1) : (f16, f32) -> f32 loc("all.mlir":254:12)
      tirx.return loc("all.mlir":255:7)
    } loc("all.mlir":253:5)
    tirx.func @f8(%arg0: i32 loc("all.mlir":257:19), %arg1: i64 loc("all.mlir":257:31)) {
      %0 = tirx_ptx.add f32x2.f16x2.f32x2(%arg0, %arg1) : (i32, i64) -> i64 loc("all.mlir":258:12)
      tirx.return loc("all.mlir":259:7)
    } loc("all.mlir":257:5)
    tirx.func @f9(%arg0: i64 loc("all.mlir":261:19), %arg1: i64 loc("all.mlir":261:31)) {
      %0 = tirx_ptx.add rz.ftz.f16x2.f32x2.f32x2(%arg0, %arg1) : (i64, i64) -> i32 loc("all.mlir":262:12)
      tirx.return loc("all.mlir":263:7)
    } loc("all.mlir":261:5)
    tirx.func @f10(%arg0: i64 loc("all.mlir":265:20), %arg1: i64 loc("all.mlir":265:32)) {
      %0 = tirx_ptx.add rz.bf16x2.f32x2.f32x2(%arg0, %arg1) : (i64, i64) -> i32 loc("all.mlir":266:12)
      tirx.return loc("all.mlir":267:7)
    } loc("all.mlir":265:5)
    tirx.func @f11(%arg0: i16 loc("all.mlir":269:20), %arg1: i16 loc("all.mlir":269:32)) {
      %0 = tirx_ptx.and b16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":270:12)
      tirx.return loc("all.mlir":271:7)
    } loc("all.mlir":269:5)
    tirx.func @f12(%arg0: !tirx.ptr loc("all.mlir":273:20)) {
      tirx_ptx.applypriority "L2::evict_normal"(%arg0) : (!tirx.ptr) -> () loc("all.mlir":274:7)
      tirx.return loc("all.mlir":275:7)
    } loc("all.mlir":273:5)
    tirx.func @f13(%arg0: !tirx.ptr loc("all.mlir":277:20), %arg1: i32 loc("all.mlir":277:38)) {
      tirx_ptx.applypriority "async.bulk.bulk_group.L2::evict_normal"(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":278:7)
      tirx.return loc("all.mlir":279:7)
    } loc("all.mlir":277:5)
    tirx.func @f14(%arg0: !tirx.ptr loc("all.mlir":281:20), %arg1: i32 loc("all.mlir":281:38)) {
      tirx_ptx.applypriority.async.bulk.tensor "1d.bulk_group.L2::evict_normal"(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":282:7)
      tirx.return loc("all.mlir":283:7)
    } loc("all.mlir":281:5)
    tirx.func @f15(%arg0: !tirx.ptr loc("all.mlir":285:20), %arg1: i64 loc("all.mlir":285:38), %arg2: i8 loc("all.mlir":285:50), %arg3: i32 loc("all.mlir":285:61)) {
      tirx_ptx.applypriority.async.bulk.tensor "1d.bulk_group.L2::evict_normal.override::global_address.override::global_dim"(%arg0, %arg1, %arg2, %arg3) : (!tirx.ptr, i64, i8, i32) -> () loc("all.mlir":286:7)
      tirx.return loc("all.mlir":287:7)
    } loc("all.mlir":285:5)
    tirx.func @f16(%arg0: !tirx.ptr loc("all.mlir":289:20), %arg1: i32 loc("all.mlir":289:38)) {
      %0 = tirx_ptx.atom and.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> i32 loc("all.mlir":290:12)
      tirx.return loc("all.mlir":291:7)
    } loc("all.mlir":289:5)
    tirx.func @f17(%arg0: !tirx.ptr loc("all.mlir":293:20), %arg1: f16 loc("all.mlir":293:38)) {
      %0 = tirx_ptx.atom add.noftz.f16(%arg0, %arg1) : (!tirx.ptr, f16) -> f16 loc("all.mlir":294:12)
      tirx.return loc("all.mlir":295:7)
    } loc("all.mlir":293:5)
    tirx.func @f18(%arg0: !tirx.ptr loc("all.mlir":297:20), %arg1: f16 loc("all.mlir":297:38), %arg2: f16 loc("all.mlir":297:50)) {
      %0:2 = tirx_ptx.atom add.noftz.v2.f16(%arg0, %arg1, %arg2) : (!tirx.ptr, f16, f16) -> (f16, f16) loc("all.mlir":298:14)
      tirx.return loc("all.mlir":299:7)
    } loc("all.mlir":297:5)
    tirx.func @f19(%arg0: !tirx.ptr loc("all.mlir":301:20), %arg1: f32 loc("all.mlir":301:38), %arg2: f32 loc("all.mlir":301:50)) {
      %0:2 = tirx_ptx.atom add.v2.f32(%arg0, %arg1, %arg2) : (!tirx.ptr, f32, f32) -> (f32, f32) loc("all.mlir":302:14)
      tirx.return loc("all.mlir":303:7)
    } loc("all.mlir":301:5)
    tirx.func @f20(%arg0: !tirx.ptr loc("all.mlir":305:20), %arg1: i16 loc("all.mlir":305:38), %arg2: i16 loc("all.mlir":305:50)) {
      %0 = tirx_ptx.atom cas.b16(%arg0, %arg1, %arg2) : (!tirx.ptr, i16, i16) -> i16 loc("all.mlir":306:12)
      tirx.return loc("all.mlir":307:7)
    } loc("all.mlir":305:5)
    tirx.func @f21(%arg0: !tirx.ptr loc("all.mlir":309:20), %arg1: i32 loc("all.mlir":309:38)) {
      %0 = tirx_ptx.atom exch.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> i32 loc("all.mlir":310:12)
      tirx.return loc("all.mlir":311:7)
    } loc("all.mlir":309:5)
    tirx.func @f22(%arg0: !tirx.ptr loc("all.mlir":313:20), %arg1: i32 loc("all.mlir":313:38)) {
      tirx_ptx.atom and.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":314:7)
      tirx.return loc("all.mlir":315:7)
    } loc("all.mlir":313:5)
    tirx.func @f23(%arg0: !tirx.ptr loc("all.mlir":317:20), %arg1: f16 loc("all.mlir":317:38)) {
      tirx_ptx.atom add.noftz.f16(%arg0, %arg1) : (!tirx.ptr, f16) -> () loc("all.mlir":318:7)
      tirx.return loc("all.mlir":319:7)
    } loc("all.mlir":317:5)
    tirx.func @f24(%arg0: !tirx.ptr loc("all.mlir":321:20), %arg1: f16 loc("all.mlir":321:38), %arg2: f16 loc("all.mlir":321:50)) {
      tirx_ptx.atom add.noftz.v2.f16(%arg0, %arg1, %arg2) : (!tirx.ptr, f16, f16) -> () loc("all.mlir":322:7)
      tirx.return loc("all.mlir":323:7)
    } loc("all.mlir":321:5)
    tirx.func @f25(%arg0: !tirx.ptr loc("all.mlir":325:20), %arg1: f32 loc("all.mlir":325:38), %arg2: f32 loc("all.mlir":325:50)) {
      tirx_ptx.atom add.v2.f32(%arg0, %arg1, %arg2) : (!tirx.ptr, f32, f32) -> () loc("all.mlir":326:7)
      tirx.return loc("all.mlir":327:7)
    } loc("all.mlir":325:5)
    tirx.func @f26(%arg0: !tirx.ptr loc("all.mlir":329:20), %arg1: i16 loc("all.mlir":329:38), %arg2: i16 loc("all.mlir":329:50)) {
      tirx_ptx.atom cas.b16(%arg0, %arg1, %arg2) : (!tirx.ptr, i16, i16) -> () loc("all.mlir":330:7)
      tirx.return loc("all.mlir":331:7)
    } loc("all.mlir":329:5)
    tirx.func @f27(%arg0: !tirx.ptr loc("all.mlir":333:20), %arg1: i32 loc("all.mlir":333:38)) {
      tirx_ptx.atom exch.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":334:7)
      tirx.return loc("all.mlir":335:7)
    } loc("all.mlir":333:5)
    tirx.func @f28(%arg0: i32 loc("all.mlir":337:20)) {
      tirx_ptx.bar sync(%arg0) : (i32) -> () loc("all.mlir":338:7)
      tirx.return loc("all.mlir":339:7)
    } loc("all.mlir":337:5)
    tirx.func @f29(%arg0: i32 loc("all.mlir":341:20), %arg1: i32 loc("all.mlir":341:32)) {
      tirx_ptx.bar sync(%arg0, %arg1) : (i32, i32) -> () loc("all.mlir":342:7)
      tirx.return loc("all.mlir":343:7)
    } loc("all.mlir":341:5)
    tirx.func @f30(%arg0: i32 loc("all.mlir":345:20), %arg1: i32 loc("all.mlir":345:32)) {
      tirx_ptx.bar arrive(%arg0, %arg1) : (i32, i32) -> () loc("all.mlir":346:7)
      tirx.return loc("all.mlir":347:7)
    } loc("all.mlir":345:5)
    tirx.func @f31(%arg0: i32 loc("all.mlir":349:20), %arg1: i1 loc("all.mlir":349:32)) {
      %0 = tirx_ptx.bar red.popc.u32(%arg0, %arg1) : (i32, i1) -> i32 loc("all.mlir":350:12)
      tirx.return loc("all.mlir":351:7)
    } loc("all.mlir":349:5)
    tirx.func @f32(%arg0: i32 loc("all.mlir":353:20), %arg1: i32 loc("all.mlir":353:32), %arg2: i1 loc("all.mlir":353:44)) {
      %0 = tirx_ptx.bar red.popc.u32(%arg0, %arg1, %arg2) : (i32, i32, i1) -> i32 loc("all.mlir":354:12)
      tirx.return loc("all.mlir":355:7)
    } loc("all.mlir":353:5)
    tirx.func @f33(%arg0: i32 loc("all.mlir":357:20), %arg1: i1 loc("all.mlir":357:32)) {
      %0 = tirx_ptx.bar red.and.pred(%arg0, %arg1) : (i32, i1) -> i1 loc("all.mlir":358:12)
      tirx.return loc("all.mlir":359:7)
    } loc("all.mlir":357:5)
    tirx.func @f34(%arg0: i32 loc("all.mlir":361:20), %arg1: i32 loc("all.mlir":361:32), %arg2: i1 loc("all.mlir":361:44)) {
      %0 = tirx_ptx.bar red.and.pred(%arg0, %arg1, %arg2) : (i32, i32, i1) -> i1 loc("all.mlir":362:12)
      tirx.return loc("all.mlir":363:7)
    } loc("all.mlir":361:5)
    tirx.func @f35(%arg0: i32 loc("all.mlir":365:20)) {
      tirx_ptx.bar.warp.sync(%arg0) : (i32) -> () loc("all.mlir":366:7)
      tirx.return loc("all.mlir":367:7)
    } loc("all.mlir":365:5)
    tirx.func @f36(%arg0: i32 loc("all.mlir":369:20)) {
      tirx_ptx.barrier sync(%arg0) : (i32) -> () loc("all.mlir":370:7)
      tirx.return loc("all.mlir":371:7)
    } loc("all.mlir":369:5)
    tirx.func @f37(%arg0: i32 loc("all.mlir":373:20), %arg1: i32 loc("all.mlir":373:32)) {
      tirx_ptx.barrier sync(%arg0, %arg1) : (i32, i32) -> () loc("all.mlir":374:7)
      tirx.return loc("all.mlir":375:7)
    } loc("all.mlir":373:5)
    tirx.func @f38(%arg0: i32 loc("all.mlir":377:20), %arg1: i32 loc("all.mlir":377:32)) {
      tirx_ptx.barrier arrive(%arg0, %arg1) : (i32, i32) -> () loc("all.mlir":378:7)
      tirx.return loc("all.mlir":379:7)
    } loc("all.mlir":377:5)
    tirx.func @f39(%arg0: i32 loc("all.mlir":381:20), %arg1: i1 loc("all.mlir":381:32)) {
      %0 = tirx_ptx.barrier red.popc.u32(%arg0, %arg1) : (i32, i1) -> i32 loc("all.mlir":382:12)
      tirx.return loc("all.mlir":383:7)
    } loc("all.mlir":381:5)
    tirx.func @f40(%arg0: i32 loc("all.mlir":385:20), %arg1: i32 loc("all.mlir":385:32), %arg2: i1 loc("all.mlir":385:44)) {
      %0 = tirx_ptx.barrier red.popc.u32(%arg0, %arg1, %arg2) : (i32, i32, i1) -> i32 loc("all.mlir":386:12)
      tirx.return loc("all.mlir":387:7)
    } loc("all.mlir":385:5)
    tirx.func @f41(%arg0: i32 loc("all.mlir":389:20), %arg1: i1 loc("all.mlir":389:32)) {
      %0 = tirx_ptx.barrier red.and.pred(%arg0, %arg1) : (i32, i1) -> i1 loc("all.mlir":390:12)
      tirx.return loc("all.mlir":391:7)
    } loc("all.mlir":389:5)
    tirx.func @f42(%arg0: i32 loc("all.mlir":393:20), %arg1: i32 loc("all.mlir":393:32), %arg2: i1 loc("all.mlir":393:44)) {
      %0 = tirx_ptx.barrier red.and.pred(%arg0, %arg1, %arg2) : (i32, i32, i1) -> i1 loc("all.mlir":394:12)
      tirx.return loc("all.mlir":395:7)
    } loc("all.mlir":393:5)
    tirx.func @f43() {
      tirx_ptx.barrier.cluster arrive() loc("all.mlir":398:7)
      tirx.return loc("all.mlir":399:7)
    } loc("all.mlir":397:5)
    tirx.func @f44() {
      tirx_ptx.barrier.cluster wait() loc("all.mlir":402:7)
      tirx.return loc("all.mlir":403:7)
    } loc("all.mlir":401:5)
    tirx.func @f45(%arg0: i32 loc("all.mlir":405:20), %arg1: i32 loc("all.mlir":405:32), %arg2: i32 loc("all.mlir":405:44)) {
      %0 = tirx_ptx.bfe u32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":406:12)
      tirx.return loc("all.mlir":407:7)
    } loc("all.mlir":405:5)
    tirx.func @f46(%arg0: i32 loc("all.mlir":409:20), %arg1: i32 loc("all.mlir":409:32), %arg2: i32 loc("all.mlir":409:44), %arg3: i32 loc("all.mlir":409:56)) {
      %0 = tirx_ptx.bfi b32(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> i32 loc("all.mlir":410:12)
      tirx.return loc("all.mlir":411:7)
    } loc("all.mlir":409:5)
    tirx.func @f47(%arg0: i32 loc("all.mlir":413:20)) {
      %0 = tirx_ptx.bfind u32(%arg0) : (i32) -> i32 loc("all.mlir":414:12)
      tirx.return loc("all.mlir":415:7)
    } loc("all.mlir":413:5)
    tirx.func @f48(%arg0: i32 loc("all.mlir":417:20), %arg1: i32 loc("all.mlir":417:32)) {
      %0 = tirx_ptx.bmsk clamp.b32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":418:12)
      tirx.return loc("all.mlir":419:7)
    } loc("all.mlir":417:5)
    tirx.func @f49(%arg0: i32 loc("all.mlir":421:20)) {
      %0 = tirx_ptx.brev b32(%arg0) : (i32) -> i32 loc("all.mlir":422:12)
      tirx.return loc("all.mlir":423:7)
    } loc("all.mlir":421:5)
    tirx.func @f50(%arg0: i64 loc("all.mlir":425:20), %arg1: i64 loc("all.mlir":425:32), %arg2: i64 loc("all.mlir":425:44)) {
      %0 = tirx_ptx.clmad hi.u64(%arg0, %arg1, %arg2) : (i64, i64, i64) -> i64 loc("all.mlir":426:12)
      tirx.return loc("all.mlir":427:7)
    } loc("all.mlir":425:5)
    tirx.func @f51(%arg0: i128 loc("all.mlir":429:20)) {
      %0 = tirx_ptx.clusterlaunchcontrol.query_cancel is_canceled.pred.b128(%arg0) : (i128) -> i1 loc("all.mlir":430:12)
      tirx.return loc("all.mlir":431:7)
    } loc("all.mlir":429:5)
    tirx.func @f52(%arg0: i128 loc("all.mlir":433:20)) {
      %0 = tirx_ptx.clusterlaunchcontrol.query_cancel "get_first_ctaid::x.b32.b128"(%arg0) : (i128) -> i32 loc("all.mlir":434:12)
      tirx.return loc("all.mlir":435:7)
    } loc("all.mlir":433:5)
    tirx.func @f53(%arg0: i128 loc("all.mlir":437:20)) {
      %0:4 = tirx_ptx.clusterlaunchcontrol.query_cancel get_first_ctaid.v4.b32.b128(%arg0) : (i128) -> (i32, i32, i32, i32) loc("all.mlir":438:14)
      tirx.return loc("all.mlir":439:7)
    } loc("all.mlir":437:5)
    tirx.func @f54(%arg0: !tirx.ptr loc("all.mlir":441:20), %arg1: !tirx.ptr loc("all.mlir":441:38)) {
      tirx_ptx.clusterlaunchcontrol.try_cancel "async.mbarrier::complete_tx::bytes.b128"(%arg0, %arg1) : (!tirx.ptr, !tirx.ptr) -> () loc("all.mlir":442:7)
      tirx.return loc("all.mlir":443:7)
    } loc("all.mlir":441:5)
    tirx.func @f55(%arg0: i32 loc("all.mlir":445:20)) {
      %0 = tirx_ptx.clz b32(%arg0) : (i32) -> i32 loc("all.mlir":446:12)
      tirx.return loc("all.mlir":447:7)
    } loc("all.mlir":445:5)
    tirx.func @f56(%arg0: i16 loc("all.mlir":449:20)) {
      %0 = tirx_ptx.cnot b16(%arg0) : (i16) -> i16 loc("all.mlir":450:12)
      tirx.return loc("all.mlir":451:7)
    } loc("all.mlir":449:5)
    tirx.func @f57(%arg0: f32 loc("all.mlir":453:20), %arg1: f32 loc("all.mlir":453:32)) {
      %0 = tirx_ptx.copysign f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":454:12)
      tirx.return loc("all.mlir":455:7)
    } loc("all.mlir":453:5)
    tirx.func @f58(%arg0: f32 loc("all.mlir":457:20)) {
      %0 = tirx_ptx.cos approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":458:12)
      tirx.return loc("all.mlir":459:7)
    } loc("all.mlir":457:5)
    tirx.func @f59(%arg0: i32 loc("all.mlir":461:20), %arg1: !tirx.ptr loc("all.mlir":461:32), %arg2: i32 loc("all.mlir":461:50)) {
      tirx_ptx.cp.async ca.shared.global(%arg0, %arg1, %arg2) : (i32, !tirx.ptr, i32) -> () loc("all.mlir":462:7)
      tirx.return loc("all.mlir":463:7)
    } loc("all.mlir":461:5)
    tirx.func @f60(%arg0: i32 loc("all.mlir":465:20), %arg1: !tirx.ptr loc("all.mlir":465:32), %arg2: i32 loc("all.mlir":465:50), %arg3: i32 loc("all.mlir":465:62)) {
      tirx_ptx.cp.async ca.shared.global(%arg0, %arg1, %arg2, %arg3) : (i32, !tirx.ptr, i32, i32) -> () loc("all.mlir":466:7)
      tirx.return loc("all.mlir":467:7)
    } loc("all.mlir":465:5)
    tirx.func @f61(%arg0: i32 loc("all.mlir":469:20), %arg1: !tirx.ptr loc("all.mlir":469:32), %arg2: i32 loc("all.mlir":469:50), %arg3: i1 loc("all.mlir":469:62)) {
      tirx_ptx.cp.async ca.shared.global(%arg0, %arg1, %arg2, %arg3) : (i32, !tirx.ptr, i32, i1) -> () loc("all.mlir":470:7)
      tirx.return loc("all.mlir":471:7)
    } loc("all.mlir":469:5)
    tirx.func @f62(%arg0: i32 loc("all.mlir":473:20), %arg1: !tirx.ptr loc("all.mlir":473:32), %arg2: i32 loc("all.mlir":473:50), %arg3: i32 loc("all.mlir":473:62)) {
      tirx_ptx.cp.async.bulk "shared::cta.global.mbarrier::complete_tx::bytes"(%arg0, %arg1, %arg2, %arg3) : (i32, !tirx.ptr, i32, i32) -> () loc("all.mlir":474:7)
      tirx.return loc("all.mlir":475:7)
    } loc("all.mlir":473:5)
    tirx.func @f63(%arg0: i32 loc("all.mlir":477:20), %arg1: !tirx.ptr loc("all.mlir":477:32), %arg2: i32 loc("all.mlir":477:50), %arg3: i32 loc("all.mlir":477:62)) {
      tirx_ptx.cp.async.bulk "shared::cluster.global.mbarrier::complete_tx::bytes"(%arg0, %arg1, %arg2, %arg3) : (i32, !tirx.ptr, i32, i32) -> () loc("all.mlir":478:7)
      tirx.return loc("all.mlir":479:7)
    } loc("all.mlir":477:5)
    tirx.func @f64(%arg0: i32 loc("all.mlir":481:20), %arg1: i32 loc("all.mlir":481:32), %arg2: i32 loc("all.mlir":481:44), %arg3: i32 loc("all.mlir":481:56)) {
      tirx_ptx.cp.async.bulk "shared::cluster.shared::cta.mbarrier::complete_tx::bytes"(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> () loc("all.mlir":482:7)
      tirx.return loc("all.mlir":483:7)
    } loc("all.mlir":481:5)
    tirx.func @f65(%arg0: !tirx.ptr loc("all.mlir":485:20), %arg1: i32 loc("all.mlir":485:38), %arg2: i32 loc("all.mlir":485:50)) {
      tirx_ptx.cp.async.bulk "global.shared::cta.bulk_group"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":486:7)
      tirx.return loc("all.mlir":487:7)
    } loc("all.mlir":485:5)
    tirx.func @f66() {
      tirx_ptx.cp.async.bulk.commit_group() loc("all.mlir":490:7)
      tirx.return loc("all.mlir":491:7)
    } loc("all.mlir":489:5)
    tirx.func @f67(%arg0: !tirx.ptr loc("all.mlir":493:20), %arg1: i32 loc("all.mlir":493:38)) {
      tirx_ptx.cp.async.bulk.prefetch L2.global(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":494:7)
      tirx.return loc("all.mlir":495:7)
    } loc("all.mlir":493:5)
    tirx.func @f68(%arg0: !tirx.ptr loc("all.mlir":497:20), %arg1: i32 loc("all.mlir":497:38)) {
      tirx_ptx.cp.async.bulk.prefetch.tensor "1d.L2.global"(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":498:7)
      tirx.return loc("all.mlir":499:7)
    } loc("all.mlir":497:5)
    tirx.func @f69(%arg0: !tirx.ptr loc("all.mlir":501:20), %arg1: i64 loc("all.mlir":501:38), %arg2: i8 loc("all.mlir":501:50), %arg3: i32 loc("all.mlir":501:61)) {
      tirx_ptx.cp.async.bulk.prefetch.tensor "1d.L2.global.override::global_address.override::global_dim"(%arg0, %arg1, %arg2, %arg3) : (!tirx.ptr, i64, i8, i32) -> () loc("all.mlir":502:7)
      tirx.return loc("all.mlir":503:7)
    } loc("all.mlir":501:5)
    tirx.func @f70(%arg0: i32 loc("all.mlir":505:20), %arg1: !tirx.ptr loc("all.mlir":505:32), %arg2: i32 loc("all.mlir":505:50), %arg3: i32 loc("all.mlir":505:62)) {
      tirx_ptx.cp.async.bulk.tensor "1d.shared::cta.global.mbarrier::complete_tx::bytes"(%arg0, %arg1, %arg2, %arg3) : (i32, !tirx.ptr, i32, i32) -> () loc("all.mlir":506:7)
      tirx.return loc("all.mlir":507:7)
    } loc("all.mlir":505:5)
    tirx.func @f71(%arg0: i32 loc("all.mlir":509:20), %arg1: !tirx.ptr loc("all.mlir":509:32), %arg2: i64 loc("all.mlir":509:50), %arg3: i8 loc("all.mlir":509:62), %arg4: i32 loc("all.mlir":509:73), %arg5: i32 loc("all.mlir":509:85)) {
      tirx_ptx.cp.async.bulk.tensor "1d.shared::cta.global.mbarrier::complete_tx::bytes.override::global_address.override::global_dim"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5) : (i32, !tirx.ptr, i64, i8, i32, i32) -> () loc("all.mlir":510:7)
      tirx.return loc("all.mlir":511:7)
    } loc("all.mlir":509:5)
    tirx.func @f72(%arg0: !tirx.ptr loc("all.mlir":513:20), %arg1: i32 loc("all.mlir":513:38), %arg2: i32 loc("all.mlir":513:50)) {
      tirx_ptx.cp.async.bulk.tensor "1d.global.shared::cta.bulk_group"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":514:7)
      tirx.return loc("all.mlir":515:7)
    } loc("all.mlir":513:5)
    tirx.func @f73(%arg0: !tirx.ptr loc("all.mlir":517:20), %arg1: i64 loc("all.mlir":517:38), %arg2: i8 loc("all.mlir":517:50), %arg3: i32 loc("all.mlir":517:61), %arg4: i32 loc("all.mlir":517:73)) {
      tirx_ptx.cp.async.bulk.tensor "1d.global.shared::cta.bulk_group.override::global_address.override::global_dim"(%arg0, %arg1, %arg2, %arg3, %arg4) : (!tirx.ptr, i64, i8, i32, i32) -> () loc("all.mlir":518:7)
      tirx.return loc("all.mlir":519:7)
    } loc("all.mlir":517:5)
    tirx.func @f74(%arg0: i32 loc("all.mlir":521:20)) {
      tirx_ptx.cp.async.bulk.wait_group(%arg0) : (i32) -> () loc("all.mlir":522:7)
      tirx.return loc("all.mlir":523:7)
    } loc("all.mlir":521:5)
    tirx.func @f75() {
      tirx_ptx.cp.async.commit_group() loc("all.mlir":526:7)
      tirx.return loc("all.mlir":527:7)
    } loc("all.mlir":525:5)
    tirx.func @f76(%arg0: !tirx.ptr loc("all.mlir":529:20)) {
      tirx_ptx.cp.async.mbarrier.arrive b64(%arg0) : (!tirx.ptr) -> () loc("all.mlir":530:7)
      tirx.return loc("all.mlir":531:7)
    } loc("all.mlir":529:5)
    tirx.func @f77() {
      tirx_ptx.cp.async.wait_all() loc("all.mlir":534:7)
      tirx.return loc("all.mlir":535:7)
    } loc("all.mlir":533:5)
    tirx.func @f78(%arg0: i32 loc("all.mlir":537:20)) {
      tirx_ptx.cp.async.wait_group(%arg0) : (i32) -> () loc("all.mlir":538:7)
      tirx.return loc("all.mlir":539:7)
    } loc("all.mlir":537:5)
    tirx.func @f79(%arg0: i32 loc("all.mlir":541:20), %arg1: i32 loc("all.mlir":541:32), %arg2: i32 loc("all.mlir":541:44), %arg3: i32 loc("all.mlir":541:56)) {
      tirx_ptx.cp.reduce.async.bulk "shared::cluster.shared::cta.mbarrier::complete_tx::bytes.add.u32"(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> () loc("all.mlir":542:7)
      tirx.return loc("all.mlir":543:7)
    } loc("all.mlir":541:5)
    tirx.func @f80(%arg0: !tirx.ptr loc("all.mlir":545:20), %arg1: i32 loc("all.mlir":545:38), %arg2: i32 loc("all.mlir":545:50)) {
      tirx_ptx.cp.reduce.async.bulk "global.shared::cta.bulk_group.add.u32"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":546:7)
      tirx.return loc("all.mlir":547:7)
    } loc("all.mlir":545:5)
    tirx.func @f81(%arg0: !tirx.ptr loc("all.mlir":549:20), %arg1: i32 loc("all.mlir":549:38), %arg2: i32 loc("all.mlir":549:50)) {
      tirx_ptx.cp.reduce.async.bulk.tensor "1d.global.shared::cta.add.bulk_group"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":550:7)
      tirx.return loc("all.mlir":551:7)
    } loc("all.mlir":549:5)
    tirx.func @f82(%arg0: !tirx.ptr loc("all.mlir":553:20), %arg1: i64 loc("all.mlir":553:38), %arg2: i8 loc("all.mlir":553:50), %arg3: i32 loc("all.mlir":553:61), %arg4: i32 loc("all.mlir":553:73)) {
      tirx_ptx.cp.reduce.async.bulk.tensor "1d.global.shared::cta.add.bulk_group.override::global_address.override::global_dim"(%arg0, %arg1, %arg2, %arg3, %arg4) : (!tirx.ptr, i64, i8, i32, i32) -> () loc("all.mlir":554:7)
      tirx.return loc("all.mlir":555:7)
    } loc("all.mlir":553:5)
    tirx.func @f83(%arg0: !tirx.ptr loc("all.mlir":557:20), %arg1: i32 loc("all.mlir":557:38), %arg2: i32 loc("all.mlir":557:50)) {
      %0 = tirx_ptx.createpolicy "range.L2::evict_last.b64"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> i64 loc("all.mlir":558:12)
      tirx.return loc("all.mlir":559:7)
    } loc("all.mlir":557:5)
    tirx.func @f84() {
      %0 = tirx_ptx.createpolicy "fractional.L2::evict_last.b64"() : () -> i64 loc("all.mlir":562:12)
      tirx.return loc("all.mlir":563:7)
    } loc("all.mlir":561:5)
    tirx.func @f85(%arg0: f32 loc("all.mlir":565:20)) {
      %0 = tirx_ptx.createpolicy "fractional.L2::evict_last.b64"(%arg0) : (f32) -> i64 loc("all.mlir":566:12)
      tirx.return loc("all.mlir":567:7)
    } loc("all.mlir":565:5)
    tirx.func @f86(%arg0: i64 loc("all.mlir":569:20)) {
      %0 = tirx_ptx.createpolicy cvt.L2.b64(%arg0) : (i64) -> i64 loc("all.mlir":570:12)
      tirx.return loc("all.mlir":571:7)
    } loc("all.mlir":569:5)
    tirx.func @f87(%arg0: i16 loc("all.mlir":573:20)) {
      %0 = tirx_ptx.cvt u16.u16(%arg0) : (i16) -> i16 loc("all.mlir":574:12)
      tirx.return loc("all.mlir":575:7)
    } loc("all.mlir":573:5)
    tirx.func @f88(%arg0: f16 loc("all.mlir":577:20)) {
      %0 = tirx_ptx.cvt rni.u16.f16(%arg0) : (f16) -> i16 loc("all.mlir":578:12)
      tirx.return loc("all.mlir":579:7)
    } loc("all.mlir":577:5)
    tirx.func @f89(%arg0: i16 loc("all.mlir":581:20)) {
      %0 = tirx_ptx.cvt rn.f16.u16(%arg0) : (i16) -> f16 loc("all.mlir":582:12)
      tirx.return loc("all.mlir":583:7)
    } loc("all.mlir":581:5)
    tirx.func @f90(%arg0: f16 loc("all.mlir":585:20)) {
      %0 = tirx_ptx.cvt f16.f16(%arg0) : (f16) -> f16 loc("all.mlir":586:12)
      tirx.return loc("all.mlir":587:7)
    } loc("all.mlir":585:5)
    tirx.func @f91(%arg0: f32 loc("all.mlir":589:20)) {
      %0 = tirx_ptx.cvt rn.satfinite.f16.f32(%arg0) : (f32) -> f16 loc("all.mlir":590:12)
      tirx.return loc("all.mlir":591:7)
    } loc("all.mlir":589:5)
    tirx.func @f92(%arg0: f32 loc("all.mlir":593:20), %arg1: f32 loc("all.mlir":593:32)) {
      %0 = tirx_ptx.cvt rn.f16x2.f32(%arg0, %arg1) : (f32, f32) -> i32 loc("all.mlir":594:12)
      tirx.return loc("all.mlir":595:7)
    } loc("all.mlir":593:5)
    tirx.func @f93(%arg0: f32 loc("all.mlir":597:20), %arg1: f32 loc("all.mlir":597:32), %arg2: i32 loc("all.mlir":597:44)) {
      %0 = tirx_ptx.cvt rs.f16x2.f32(%arg0, %arg1, %arg2) : (f32, f32, i32) -> i32 loc("all.mlir":598:12)
      tirx.return loc("all.mlir":599:7)
    } loc("all.mlir":597:5)
    tirx.func @f94(%arg0: f32 loc("all.mlir":601:20)) {
      %0 = tirx_ptx.cvt rna.tf32.f32(%arg0) : (f32) -> i32 loc("all.mlir":602:12)
      tirx.return loc("all.mlir":603:7)
    } loc("all.mlir":601:5)
    tirx.func @f95(%arg0: f32 loc("all.mlir":605:20), %arg1: f32 loc("all.mlir":605:32)) {
      %0 = tirx_ptx.cvt rn.satfinite.e4m3x2.f32(%arg0, %arg1) : (f32, f32) -> i16 loc("all.mlir":606:12)
      tirx.return loc("all.mlir":607:7)
    } loc("all.mlir":605:5)
    tirx.func @f96(%arg0: i32 loc("all.mlir":609:20)) {
      %0 = tirx_ptx.cvt rn.satfinite.e4m3x2.f16x2(%arg0) : (i32) -> i16 loc("all.mlir":610:12)
      tirx.return loc("all.mlir":611:7)
    } loc("all.mlir":609:5)
    tirx.func @f97(%arg0: i16 loc("all.mlir":613:20)) {
      %0 = tirx_ptx.cvt rn.f16x2.e4m3x2(%arg0) : (i16) -> i32 loc("all.mlir":614:12)
      tirx.return loc("all.mlir":615:7)
    } loc("all.mlir":613:5)
    tirx.func @f98(%arg0: f32 loc("all.mlir":617:20), %arg1: f32 loc("all.mlir":617:32)) {
      %0 = tirx_ptx.cvt rn.satfinite.e2m1x2.f32(%arg0, %arg1) : (f32, f32) -> i8 loc("all.mlir":618:12)
      tirx.return loc("all.mlir":619:7)
    } loc("all.mlir":617:5)
    tirx.func @f99(%arg0: i32 loc("all.mlir":621:20)) {
      %0 = tirx_ptx.cvt rn.satfinite.e2m1x2.f16x2(%arg0) : (i32) -> i8 loc("all.mlir":622:12)
      tirx.return loc("all.mlir":623:7)
    } loc("all.mlir":621:5)
    tirx.func @f100(%arg0: i8 loc("all.mlir":625:21)) {
      %0 = tirx_ptx.cvt rn.f16x2.e2m1x2(%arg0) : (i8) -> i32 loc("all.mlir":626:12)
      tirx.return loc("all.mlir":627:7)
    } loc("all.mlir":625:5)
    tirx.func @f101(%arg0: i16 loc("all.mlir":629:21)) {
      %0 = tirx_ptx.cvt rn.bf16x2.e4m3x2(%arg0) : (i16) -> i32 loc("all.mlir":630:12)
      tirx.return loc("all.mlir":631:7)
    } loc("all.mlir":629:5)
    tirx.func @f102(%arg0: f32 loc("all.mlir":633:21), %arg1: f32 loc("all.mlir":633:33), %arg2: f32 loc("all.mlir":633:45), %arg3: f32 loc("all.mlir":633:57), %arg4: i32 loc("all.mlir":633:69)) {
      %0 = tirx_ptx.cvt rs.satfinite.e4m3x4.f32(%arg0, %arg1, %arg2, %arg3, %arg4) : (f32, f32, f32, f32, i32) -> i32 loc("all.mlir":634:12)
      tirx.return loc("all.mlir":635:7)
    } loc("all.mlir":633:5)
    tirx.func @f103(%arg0: f32 loc("all.mlir":637:21), %arg1: f32 loc("all.mlir":637:33)) {
      %0 = tirx_ptx.cvt rz.ue8m0x2.f32(%arg0, %arg1) : (f32, f32) -> i16 loc("all.mlir":638:12)
      tirx.return loc("all.mlir":639:7)
    } loc("all.mlir":637:5)
    tirx.func @f104(%arg0: i32 loc("all.mlir":641:21)) {
      %0 = tirx_ptx.cvt rz.ue8m0x2.bf16x2(%arg0) : (i32) -> i16 loc("all.mlir":642:12)
      tirx.return loc("all.mlir":643:7)
    } loc("all.mlir":641:5)
    tirx.func @f105(%arg0: i16 loc("all.mlir":645:21)) {
      %0 = tirx_ptx.cvt rn.bf16x2.ue8m0x2(%arg0) : (i16) -> i32 loc("all.mlir":646:12)
      tirx.return loc("all.mlir":647:7)
    } loc("all.mlir":645:5)
    tirx.func @f106(%arg0: f32 loc("all.mlir":649:21), %arg1: f32 loc("all.mlir":649:33)) {
      %0 = tirx_ptx.cvt rn.satfinite.s2f6x2.f32(%arg0, %arg1) : (f32, f32) -> i16 loc("all.mlir":650:12)
      tirx.return loc("all.mlir":651:7)
    } loc("all.mlir":649:5)
    tirx.func @f107(%arg0: i32 loc("all.mlir":653:21)) {
      %0 = tirx_ptx.cvt rn.satfinite.s2f6x2.bf16x2(%arg0) : (i32) -> i16 loc("all.mlir":654:12)
      tirx.return loc("all.mlir":655:7)
    } loc("all.mlir":653:5)
    tirx.func @f108(%arg0: i16 loc("all.mlir":657:21)) {
      %0 = tirx_ptx.cvt rn.bf16x2.s2f6x2(%arg0) : (i16) -> i32 loc("all.mlir":658:12)
      tirx.return loc("all.mlir":659:7)
    } loc("all.mlir":657:5)
    tirx.func @f109(%arg0: f32 loc("all.mlir":661:21)) {
      %0 = tirx_ptx.cvt rn.pzo.f16.f32(%arg0) : (f32) -> f16 loc("all.mlir":662:12)
      tirx.return loc("all.mlir":663:7)
    } loc("all.mlir":661:5)
    tirx.func @f110(%arg0: f32 loc("all.mlir":665:21), %arg1: f32 loc("all.mlir":665:33)) {
      %0 = tirx_ptx.cvt rn.pzo.f16x2.f32(%arg0, %arg1) : (f32, f32) -> i32 loc("all.mlir":666:12)
      tirx.return loc("all.mlir":667:7)
    } loc("all.mlir":665:5)
    tirx.func @f111(%arg0: f32 loc("all.mlir":669:21)) {
      %0 = tirx_ptx.cvt rn.pzo.tf32.f32(%arg0) : (f32) -> i32 loc("all.mlir":670:12)
      tirx.return loc("all.mlir":671:7)
    } loc("all.mlir":669:5)
    tirx.func @f112(%arg0: f32 loc("all.mlir":673:21), %arg1: f32 loc("all.mlir":673:33)) {
      %0 = tirx_ptx.cvt rn.satfinite.e4m3x2.f32(%arg0, %arg1) : (f32, f32) -> i16 loc("all.mlir":674:12)
      tirx.return loc("all.mlir":675:7)
    } loc("all.mlir":673:5)
    tirx.func @f113(%arg0: i32 loc("all.mlir":677:21)) {
      %0 = tirx_ptx.cvt rn.satfinite.e4m3x2.f16x2(%arg0) : (i32) -> i16 loc("all.mlir":678:12)
      tirx.return loc("all.mlir":679:7)
    } loc("all.mlir":677:5)
    tirx.func @f114(%arg0: f32 loc("all.mlir":681:21), %arg1: f32 loc("all.mlir":681:33)) {
      %0 = tirx_ptx.cvt rn.ue5m3x2.f32(%arg0, %arg1) : (f32, f32) -> i16 loc("all.mlir":682:12)
      tirx.return loc("all.mlir":683:7)
    } loc("all.mlir":681:5)
    tirx.func @f115(%arg0: i32 loc("all.mlir":685:21)) {
      %0 = tirx_ptx.cvt rn.ue5m3x2.f16x2(%arg0) : (i32) -> i16 loc("all.mlir":686:12)
      tirx.return loc("all.mlir":687:7)
    } loc("all.mlir":685:5)
    tirx.func @f116(%arg0: i16 loc("all.mlir":689:21)) {
      %0 = tirx_ptx.cvt rn.f16x2.ue5m3x2(%arg0) : (i16) -> i32 loc("all.mlir":690:12)
      tirx.return loc("all.mlir":691:7)
    } loc("all.mlir":689:5)
    tirx.func @f117(%arg0: i16 loc("all.mlir":693:21)) {
      %0 = tirx_ptx.cvt rn.bf16x2.ue5m3x2(%arg0) : (i16) -> i32 loc("all.mlir":694:12)
      tirx.return loc("all.mlir":695:7)
    } loc("all.mlir":693:5)
    tirx.func @f118(%arg0: i32 loc("all.mlir":697:21), %arg1: i32 loc("all.mlir":697:33)) {
      %0 = tirx_ptx.cvt.pack sat.u16.s32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":698:12)
      tirx.return loc("all.mlir":699:7)
    } loc("all.mlir":697:5)
    tirx.func @f119(%arg0: i32 loc("all.mlir":701:21), %arg1: i32 loc("all.mlir":701:33), %arg2: i32 loc("all.mlir":701:45)) {
      %0 = tirx_ptx.cvt.pack sat.u2.s32.b32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":702:12)
      tirx.return loc("all.mlir":703:7)
    } loc("all.mlir":701:5)
    tirx.func @f120(%arg0: i64 loc("all.mlir":705:21)) {
      %0 = tirx_ptx.cvta const.u64(%arg0) : (i64) -> i64 loc("all.mlir":706:12)
      tirx.return loc("all.mlir":707:7)
    } loc("all.mlir":705:5)
    tirx.func @f121(%arg0: !tirx.ptr loc("all.mlir":709:21)) {
      tirx_ptx.discard L2(%arg0) : (!tirx.ptr) -> () loc("all.mlir":710:7)
      tirx.return loc("all.mlir":711:7)
    } loc("all.mlir":709:5)
    tirx.func @f122(%arg0: i16 loc("all.mlir":713:21), %arg1: i16 loc("all.mlir":713:33)) {
      %0 = tirx_ptx.div u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":714:12)
      tirx.return loc("all.mlir":715:7)
    } loc("all.mlir":713:5)
    tirx.func @f123(%arg0: f32 loc("all.mlir":717:21), %arg1: f32 loc("all.mlir":717:33)) {
      %0 = tirx_ptx.div approx.f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":718:12)
      tirx.return loc("all.mlir":719:7)
    } loc("all.mlir":717:5)
    tirx.func @f124(%arg0: i32 loc("all.mlir":721:21), %arg1: i32 loc("all.mlir":721:33), %arg2: i32 loc("all.mlir":721:45)) {
      %0 = tirx_ptx.dp2a hi.u32.u32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":722:12)
      tirx.return loc("all.mlir":723:7)
    } loc("all.mlir":721:5)
    tirx.func @f125(%arg0: i32 loc("all.mlir":725:21), %arg1: i32 loc("all.mlir":725:33), %arg2: i32 loc("all.mlir":725:45)) {
      %0 = tirx_ptx.dp4a u32.u32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":726:12)
      tirx.return loc("all.mlir":727:7)
    } loc("all.mlir":725:5)
    tirx.func @f126(%arg0: i32 loc("all.mlir":729:21)) {
      %0:2 = tirx_ptx.elect.sync(%arg0) : (i32) -> (i32, i1) loc("all.mlir":730:14)
      tirx.return loc("all.mlir":731:7)
    } loc("all.mlir":729:5)
    tirx.func @f127(%arg0: f32 loc("all.mlir":733:21)) {
      %0 = tirx_ptx.ex2 approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":734:12)
      tirx.return loc("all.mlir":735:7)
    } loc("all.mlir":733:5)
    tirx.func @f128(%arg0: f16 loc("all.mlir":737:21)) {
      %0 = tirx_ptx.ex2 approx.f16(%arg0) : (f16) -> f16 loc("all.mlir":738:12)
      tirx.return loc("all.mlir":739:7)
    } loc("all.mlir":737:5)
    tirx.func @f129(%arg0: bf16 loc("all.mlir":741:21)) {
      %0 = tirx_ptx.ex2 approx.ftz.bf16(%arg0) : (bf16) -> bf16 loc("all.mlir":742:12)
      tirx.return loc("all.mlir":743:7)
    } loc("all.mlir":741:5)
    tirx.func @f130() {
      tirx_ptx.fabric.submit() loc("all.mlir":746:7)
      tirx.return loc("all.mlir":747:7)
    } loc("all.mlir":745:5)
    tirx.func @f131(%arg0: i32 loc("all.mlir":749:21), %arg1: i32 loc("all.mlir":749:33), %arg2: i64 loc("all.mlir":749:45), %arg3: i32 loc("all.mlir":749:57), %arg4: i32 loc("all.mlir":749:69)) {
      tirx_ptx.fabric.try_get "async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.b128"(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i64, i32, i32) -> () loc("all.mlir":750:7)
      tirx.return loc("all.mlir":751:7)
    } loc("all.mlir":749:5)
    tirx.func @f132(%arg0: i32 loc("all.mlir":753:21), %arg1: i32 loc("all.mlir":753:33), %arg2: i64 loc("all.mlir":753:45), %arg3: i32 loc("all.mlir":753:57), %arg4: i32 loc("all.mlir":753:69)) {
      tirx_ptx.fabric.try_pullred "async.multimem.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.and.b32.sync"(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i64, i32, i32) -> () loc("all.mlir":754:7)
      tirx.return loc("all.mlir":755:7)
    } loc("all.mlir":753:5)
    tirx.func @f133(%arg0: i32 loc("all.mlir":757:21), %arg1: i64 loc("all.mlir":757:33), %arg2: i32 loc("all.mlir":757:45), %arg3: i32 loc("all.mlir":757:57), %arg4: i32 loc("all.mlir":757:69)) {
      tirx_ptx.fabric.try_put "async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys.b128"(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i64, i32, i32, i32) -> () loc("all.mlir":758:7)
      tirx.return loc("all.mlir":759:7)
    } loc("all.mlir":757:5)
    tirx.func @f134(%arg0: i32 loc("all.mlir":761:21), %arg1: i64 loc("all.mlir":761:33), %arg2: i32 loc("all.mlir":761:45), %arg3: i32 loc("all.mlir":761:57), %arg4: i32 loc("all.mlir":761:69)) {
      tirx_ptx.fabric.try_red "async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys.and.b32"(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i64, i32, i32, i32) -> () loc("all.mlir":762:7)
      tirx.return loc("all.mlir":763:7)
    } loc("all.mlir":761:5)
    tirx.func @f135() {
      tirx_ptx.fabric.wait "sync_restrict::reads"() loc("all.mlir":766:7)
      tirx.return loc("all.mlir":767:7)
    } loc("all.mlir":765:5)
    tirx.func @f136() {
      tirx_ptx.fence cta() loc("all.mlir":770:7)
      tirx.return loc("all.mlir":771:7)
    } loc("all.mlir":769:5)
    tirx.func @f137() {
      tirx_ptx.fence mbarrier_init.release.cluster() loc("all.mlir":774:7)
      tirx.return loc("all.mlir":775:7)
    } loc("all.mlir":773:5)
    tirx.func @f138() {
      tirx_ptx.fence.proxy alias() loc("all.mlir":778:7)
      tirx.return loc("all.mlir":779:7)
    } loc("all.mlir":777:5)
    tirx.func @f139() {
      tirx_ptx.fence.proxy async() loc("all.mlir":782:7)
      tirx.return loc("all.mlir":783:7)
    } loc("all.mlir":781:5)
    tirx.func @f140() {
      tirx_ptx.fence.proxy "tensormap::generic.release.cta"() loc("all.mlir":786:7)
      tirx.return loc("all.mlir":787:7)
    } loc("all.mlir":785:5)
    tirx.func @f141(%arg0: !tirx.ptr loc("all.mlir":789:21)) {
      tirx_ptx.fence.proxy "tensormap::generic.acquire.cta"(%arg0) : (!tirx.ptr) -> () loc("all.mlir":790:7)
      tirx.return loc("all.mlir":791:7)
    } loc("all.mlir":789:5)
    tirx.func @f142() {
      tirx_ptx.fence.proxy "generic::fabric.alias.acquire.sys"() loc("all.mlir":794:7)
      tirx.return loc("all.mlir":795:7)
    } loc("all.mlir":793:5)
    tirx.func @f143(%arg0: f32 loc("all.mlir":797:21), %arg1: f32 loc("all.mlir":797:33), %arg2: f32 loc("all.mlir":797:45)) {
      %0 = tirx_ptx.fma rn.f32(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32 loc("all.mlir":798:12)
      tirx.return loc("all.mlir":799:7)
    } loc("all.mlir":797:5)
    tirx.func @f144(%arg0: f16 loc("all.mlir":801:21), %arg1: f16 loc("all.mlir":801:33), %arg2: f16 loc("all.mlir":801:45)) {
      %0 = tirx_ptx.fma rn.f16(%arg0, %arg1, %arg2) : (f16, f16, f16) -> f16 loc("all.mlir":802:12)
      tirx.return loc("all.mlir":803:7)
    } loc("all.mlir":801:5)
    tirx.func @f145(%arg0: f16 loc("all.mlir":805:21), %arg1: f16 loc("all.mlir":805:33), %arg2: f32 loc("all.mlir":805:45)) {
      %0 = tirx_ptx.fma rn.f32.f16(%arg0, %arg1, %arg2) : (f16, f16, f32) -> f32 loc("all.mlir":806:12)
      tirx.return loc("all.mlir":807:7)
    } loc("all.mlir":805:5)
    tirx.func @f146(%arg0: i32 loc("all.mlir":809:21), %arg1: i64 loc("all.mlir":809:33), %arg2: i64 loc("all.mlir":809:45)) {
      %0 = tirx_ptx.fma rn.f32x2.f16x2.f32x2.f32x2(%arg0, %arg1, %arg2) : (i32, i64, i64) -> i64 loc("all.mlir":810:12)
      tirx.return loc("all.mlir":811:7)
    } loc("all.mlir":809:5)
    tirx.func @f147(%arg0: i32 loc("all.mlir":813:21), %arg1: i32 loc("all.mlir":813:33), %arg2: i32 loc("all.mlir":813:45)) {
      %0 = tirx_ptx.fns b32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":814:12)
      tirx.return loc("all.mlir":815:7)
    } loc("all.mlir":813:5)
    tirx.func @f148(%arg0: i32 loc("all.mlir":817:21)) {
      %0 = tirx_ptx.getctarank u32(%arg0) : (i32) -> i32 loc("all.mlir":818:12)
      tirx.return loc("all.mlir":819:7)
    } loc("all.mlir":817:5)
    tirx.func @f149() {
      tirx_ptx.griddepcontrol launch_dependents() loc("all.mlir":822:7)
      tirx.return loc("all.mlir":823:7)
    } loc("all.mlir":821:5)
    tirx.func @f150(%arg0: i64 loc("all.mlir":825:21)) {
      %0 = tirx_ptx.isspacep const(%arg0) : (i64) -> i1 loc("all.mlir":826:12)
      tirx.return loc("all.mlir":827:7)
    } loc("all.mlir":825:5)
    tirx.func @f151(%arg0: !tirx.ptr loc("all.mlir":829:21)) {
      %0 = tirx_ptx.ld b16(%arg0) : (!tirx.ptr) -> i16 loc("all.mlir":830:12)
      tirx.return loc("all.mlir":831:7)
    } loc("all.mlir":829:5)
    tirx.func @f152(%arg0: !tirx.ptr loc("all.mlir":833:21)) {
      %0:4 = tirx_ptx.ld v4.b64(%arg0) : (!tirx.ptr) -> (i64, i64, i64, i64) loc("all.mlir":834:14)
      tirx.return loc("all.mlir":835:7)
    } loc("all.mlir":833:5)
    tirx.func @f153(%arg0: !tirx.ptr loc("all.mlir":837:21)) {
      %0 = tirx_ptx.ld "b16.proxy::readonly"(%arg0) : (!tirx.ptr) -> i16 loc("all.mlir":838:12)
      tirx.return loc("all.mlir":839:7)
    } loc("all.mlir":837:5)
    tirx.func @f154(%arg0: !tirx.ptr loc("all.mlir":841:21)) {
      %0 = tirx_ptx.ldmatrix sync.aligned.m8n8.x1.b16(%arg0) : (!tirx.ptr) -> i32 loc("all.mlir":842:12)
      tirx.return loc("all.mlir":843:7)
    } loc("all.mlir":841:5)
    tirx.func @f155(%arg0: !tirx.ptr loc("all.mlir":845:21)) {
      %0:2 = tirx_ptx.ldmatrix sync.aligned.m16n16.x1.trans.b8(%arg0) : (!tirx.ptr) -> (i32, i32) loc("all.mlir":846:14)
      tirx.return loc("all.mlir":847:7)
    } loc("all.mlir":845:5)
    tirx.func @f156(%arg0: !tirx.ptr loc("all.mlir":849:21)) {
      %0 = tirx_ptx.ldmatrix sync.aligned.m8n16.x1.b8x16.b6x16_p32(%arg0) : (!tirx.ptr) -> i32 loc("all.mlir":850:12)
      tirx.return loc("all.mlir":851:7)
    } loc("all.mlir":849:5)
    tirx.func @f157(%arg0: !tirx.ptr loc("all.mlir":853:21)) {
      %0 = tirx_ptx.ldmatrix sync.aligned.m8n16.x1.s8.s4(%arg0) : (!tirx.ptr) -> i32 loc("all.mlir":854:12)
      tirx.return loc("all.mlir":855:7)
    } loc("all.mlir":853:5)
    tirx.func @f158(%arg0: !tirx.ptr loc("all.mlir":857:21)) {
      %0 = tirx_ptx.ldu b16(%arg0) : (!tirx.ptr) -> i16 loc("all.mlir":858:12)
      tirx.return loc("all.mlir":859:7)
    } loc("all.mlir":857:5)
    tirx.func @f159(%arg0: f32 loc("all.mlir":861:21)) {
      %0 = tirx_ptx.lg2 approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":862:12)
      tirx.return loc("all.mlir":863:7)
    } loc("all.mlir":861:5)
    tirx.func @f160(%arg0: i32 loc("all.mlir":865:21), %arg1: i32 loc("all.mlir":865:33), %arg2: i32 loc("all.mlir":865:45), %arg3: i32 loc("all.mlir":865:57)) {
      %0 = tirx_ptx.lop3 b32(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> i32 loc("all.mlir":866:12)
      tirx.return loc("all.mlir":867:7)
    } loc("all.mlir":865:5)
    tirx.func @f161(%arg0: i32 loc("all.mlir":869:21), %arg1: i32 loc("all.mlir":869:33), %arg2: i32 loc("all.mlir":869:45), %arg3: i32 loc("all.mlir":869:57), %arg4: i1 loc("all.mlir":869:69)) {
      %0:2 = tirx_ptx.lop3 or.b32(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i32, i32, i1) -> (i32, i1) loc("all.mlir":870:14)
      tirx.return loc("all.mlir":871:7)
    } loc("all.mlir":869:5)
    tirx.func @f162(%arg0: i32 loc("all.mlir":873:21), %arg1: i32 loc("all.mlir":873:33), %arg2: i32 loc("all.mlir":873:45), %arg3: i32 loc("all.mlir":873:57), %arg4: i1 loc("all.mlir":873:69)) {
      %0 = tirx_ptx.lop3 or.b32(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i32, i32, i1) -> i1 loc("all.mlir":874:12)
      tirx.return loc("all.mlir":875:7)
    } loc("all.mlir":873:5)
    tirx.func @f163(%arg0: i16 loc("all.mlir":877:21), %arg1: i16 loc("all.mlir":877:33), %arg2: i16 loc("all.mlir":877:45)) {
      %0 = tirx_ptx.mad hi.u16(%arg0, %arg1, %arg2) : (i16, i16, i16) -> i16 loc("all.mlir":878:12)
      tirx.return loc("all.mlir":879:7)
    } loc("all.mlir":877:5)
    tirx.func @f164(%arg0: i16 loc("all.mlir":881:21), %arg1: i16 loc("all.mlir":881:33), %arg2: i32 loc("all.mlir":881:45)) {
      %0 = tirx_ptx.mad wide.u16(%arg0, %arg1, %arg2) : (i16, i16, i32) -> i32 loc("all.mlir":882:12)
      tirx.return loc("all.mlir":883:7)
    } loc("all.mlir":881:5)
    tirx.func @f165(%arg0: f32 loc("all.mlir":885:21), %arg1: f32 loc("all.mlir":885:33), %arg2: f32 loc("all.mlir":885:45)) {
      %0 = tirx_ptx.mad rn.f32(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32 loc("all.mlir":886:12)
      tirx.return loc("all.mlir":887:7)
    } loc("all.mlir":885:5)
    tirx.func @f166(%arg0: i32 loc("all.mlir":889:21), %arg1: i32 loc("all.mlir":889:33), %arg2: i32 loc("all.mlir":889:45)) {
      %0 = tirx_ptx.mad24 hi.u32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":890:12)
      tirx.return loc("all.mlir":891:7)
    } loc("all.mlir":889:5)
    tirx.func @f167(%arg0: i64 loc("all.mlir":893:21), %arg1: i32 loc("all.mlir":893:33)) {
      %0 = tirx_ptx.mapa u64(%arg0, %arg1) : (i64, i32) -> i64 loc("all.mlir":894:12)
      tirx.return loc("all.mlir":895:7)
    } loc("all.mlir":893:5)
    tirx.func @f168(%arg0: i32 loc("all.mlir":897:21), %arg1: i32 loc("all.mlir":897:33)) {
      %0 = tirx_ptx.match any.sync.b32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":898:12)
      tirx.return loc("all.mlir":899:7)
    } loc("all.mlir":897:5)
    tirx.func @f169(%arg0: i32 loc("all.mlir":901:21), %arg1: i32 loc("all.mlir":901:33)) {
      %0:2 = tirx_ptx.match all.sync.b32(%arg0, %arg1) : (i32, i32) -> (i32, i1) loc("all.mlir":902:14)
      tirx.return loc("all.mlir":903:7)
    } loc("all.mlir":901:5)
    tirx.func @f170(%arg0: i16 loc("all.mlir":905:21), %arg1: i16 loc("all.mlir":905:33)) {
      %0 = tirx_ptx.max u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":906:12)
      tirx.return loc("all.mlir":907:7)
    } loc("all.mlir":905:5)
    tirx.func @f171(%arg0: f32 loc("all.mlir":909:21), %arg1: f32 loc("all.mlir":909:33)) {
      %0 = tirx_ptx.max f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":910:12)
      tirx.return loc("all.mlir":911:7)
    } loc("all.mlir":909:5)
    tirx.func @f172(%arg0: f64 loc("all.mlir":913:21), %arg1: f64 loc("all.mlir":913:33)) {
      %0 = tirx_ptx.max f64(%arg0, %arg1) : (f64, f64) -> f64 loc("all.mlir":914:12)
      tirx.return loc("all.mlir":915:7)
    } loc("all.mlir":913:5)
    tirx.func @f173(%arg0: f16 loc("all.mlir":917:21), %arg1: f16 loc("all.mlir":917:33)) {
      %0 = tirx_ptx.max f16(%arg0, %arg1) : (f16, f16) -> f16 loc("all.mlir":918:12)
      tirx.return loc("all.mlir":919:7)
    } loc("all.mlir":917:5)
    tirx.func @f174(%arg0: f32 loc("all.mlir":921:21), %arg1: f32 loc("all.mlir":921:33), %arg2: f32 loc("all.mlir":921:45)) {
      %0 = tirx_ptx.max f32(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32 loc("all.mlir":922:12)
      tirx.return loc("all.mlir":923:7)
    } loc("all.mlir":921:5)
    tirx.func @f175(%arg0: !tirx.ptr loc("all.mlir":925:21)) {
      tirx_ptx.mbarrier.arrive b64(%arg0) : (!tirx.ptr) -> () loc("all.mlir":926:7)
      tirx.return loc("all.mlir":927:7)
    } loc("all.mlir":925:5)
    tirx.func @f176(%arg0: !tirx.ptr loc("all.mlir":929:21)) {
      %0 = tirx_ptx.mbarrier.arrive b64(%arg0) : (!tirx.ptr) -> i64 loc("all.mlir":930:12)
      tirx.return loc("all.mlir":931:7)
    } loc("all.mlir":929:5)
    tirx.func @f177(%arg0: !tirx.ptr loc("all.mlir":933:21), %arg1: i32 loc("all.mlir":933:39)) {
      tirx_ptx.mbarrier.arrive b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":934:7)
      tirx.return loc("all.mlir":935:7)
    } loc("all.mlir":933:5)
    tirx.func @f178(%arg0: !tirx.ptr loc("all.mlir":937:21), %arg1: i32 loc("all.mlir":937:39)) {
      %0 = tirx_ptx.mbarrier.arrive b64(%arg0, %arg1) : (!tirx.ptr, i32) -> i64 loc("all.mlir":938:12)
      tirx.return loc("all.mlir":939:7)
    } loc("all.mlir":937:5)
    tirx.func @f179(%arg0: !tirx.ptr loc("all.mlir":941:21), %arg1: i32 loc("all.mlir":941:39)) {
      tirx_ptx.mbarrier.arrive expect_tx.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":942:7)
      tirx.return loc("all.mlir":943:7)
    } loc("all.mlir":941:5)
    tirx.func @f180(%arg0: !tirx.ptr loc("all.mlir":945:21), %arg1: i32 loc("all.mlir":945:39)) {
      %0 = tirx_ptx.mbarrier.arrive expect_tx.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> i64 loc("all.mlir":946:12)
      tirx.return loc("all.mlir":947:7)
    } loc("all.mlir":945:5)
    tirx.func @f181(%arg0: !tirx.ptr loc("all.mlir":949:21), %arg1: i32 loc("all.mlir":949:39)) {
      tirx_ptx.mbarrier.arrive noComplete.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":950:7)
      tirx.return loc("all.mlir":951:7)
    } loc("all.mlir":949:5)
    tirx.func @f182(%arg0: !tirx.ptr loc("all.mlir":953:21), %arg1: i32 loc("all.mlir":953:39)) {
      %0 = tirx_ptx.mbarrier.arrive noComplete.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> i64 loc("all.mlir":954:12)
      tirx.return loc("all.mlir":955:7)
    } loc("all.mlir":953:5)
    tirx.func @f183(%arg0: !tirx.ptr loc("all.mlir":957:21)) {
      tirx_ptx.mbarrier.arrive_drop b64(%arg0) : (!tirx.ptr) -> () loc("all.mlir":958:7)
      tirx.return loc("all.mlir":959:7)
    } loc("all.mlir":957:5)
    tirx.func @f184(%arg0: !tirx.ptr loc("all.mlir":961:21)) {
      %0 = tirx_ptx.mbarrier.arrive_drop b64(%arg0) : (!tirx.ptr) -> i64 loc("all.mlir":962:12)
      tirx.return loc("all.mlir":963:7)
    } loc("all.mlir":961:5)
    tirx.func @f185(%arg0: !tirx.ptr loc("all.mlir":965:21), %arg1: i32 loc("all.mlir":965:39)) {
      tirx_ptx.mbarrier.arrive_drop b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":966:7)
      tirx.return loc("all.mlir":967:7)
    } loc("all.mlir":965:5)
    tirx.func @f186(%arg0: !tirx.ptr loc("all.mlir":969:21), %arg1: i32 loc("all.mlir":969:39)) {
      %0 = tirx_ptx.mbarrier.arrive_drop b64(%arg0, %arg1) : (!tirx.ptr, i32) -> i64 loc("all.mlir":970:12)
      tirx.return loc("all.mlir":971:7)
    } loc("all.mlir":969:5)
    tirx.func @f187(%arg0: !tirx.ptr loc("all.mlir":973:21), %arg1: i32 loc("all.mlir":973:39)) {
      tirx_ptx.mbarrier.arrive_drop expect_tx.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":974:7)
      tirx.return loc("all.mlir":975:7)
    } loc("all.mlir":973:5)
    tirx.func @f188(%arg0: !tirx.ptr loc("all.mlir":977:21), %arg1: i32 loc("all.mlir":977:39)) {
      %0 = tirx_ptx.mbarrier.arrive_drop expect_tx.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> i64 loc("all.mlir":978:12)
      tirx.return loc("all.mlir":979:7)
    } loc("all.mlir":977:5)
    tirx.func @f189(%arg0: !tirx.ptr loc("all.mlir":981:21), %arg1: i32 loc("all.mlir":981:39)) {
      tirx_ptx.mbarrier.arrive_drop noComplete.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":982:7)
      tirx.return loc("all.mlir":983:7)
    } loc("all.mlir":981:5)
    tirx.func @f190(%arg0: !tirx.ptr loc("all.mlir":985:21), %arg1: i32 loc("all.mlir":985:39)) {
      %0 = tirx_ptx.mbarrier.arrive_drop noComplete.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> i64 loc("all.mlir":986:12)
      tirx.return loc("all.mlir":987:7)
    } loc("all.mlir":985:5)
    tirx.func @f191(%arg0: !tirx.ptr loc("all.mlir":989:21)) {
      %0 = tirx_ptx.mbarrier.check_layout "layout::v0.b64"(%arg0) : (!tirx.ptr) -> i1 loc("all.mlir":990:12)
      tirx.return loc("all.mlir":991:7)
    } loc("all.mlir":989:5)
    tirx.func @f192(%arg0: !tirx.ptr loc("all.mlir":993:21), %arg1: i32 loc("all.mlir":993:39)) {
      tirx_ptx.mbarrier.complete_tx b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":994:7)
      tirx.return loc("all.mlir":995:7)
    } loc("all.mlir":993:5)
    tirx.func @f193(%arg0: !tirx.ptr loc("all.mlir":997:21), %arg1: i32 loc("all.mlir":997:39)) {
      tirx_ptx.mbarrier.expect_tx b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":998:7)
      tirx.return loc("all.mlir":999:7)
    } loc("all.mlir":997:5)
    tirx.func @f194(%arg0: !tirx.ptr loc("all.mlir":1001:21), %arg1: i32 loc("all.mlir":1001:39)) {
      tirx_ptx.mbarrier.init b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1002:7)
      tirx.return loc("all.mlir":1003:7)
    } loc("all.mlir":1001:5)
    tirx.func @f195(%arg0: !tirx.ptr loc("all.mlir":1005:21)) {
      tirx_ptx.mbarrier.inval b64(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1006:7)
      tirx.return loc("all.mlir":1007:7)
    } loc("all.mlir":1005:5)
    tirx.func @f196(%arg0: i64 loc("all.mlir":1009:21)) {
      %0 = tirx_ptx.mbarrier.pending_count b64(%arg0) : (i64) -> i32 loc("all.mlir":1010:12)
      tirx.return loc("all.mlir":1011:7)
    } loc("all.mlir":1009:5)
    tirx.func @f197(%arg0: !tirx.ptr loc("all.mlir":1013:21), %arg1: i64 loc("all.mlir":1013:39)) {
      %0 = tirx_ptx.mbarrier.test_wait b64(%arg0, %arg1) : (!tirx.ptr, i64) -> i1 loc("all.mlir":1014:12)
      tirx.return loc("all.mlir":1015:7)
    } loc("all.mlir":1013:5)
    tirx.func @f198(%arg0: !tirx.ptr loc("all.mlir":1017:21), %arg1: i64 loc("all.mlir":1017:39)) {
      %0:2 = tirx_ptx.mbarrier.test_wait "phase_type::primary.b64"(%arg0, %arg1) : (!tirx.ptr, i64) -> (i1, i1) loc("all.mlir":1018:14)
      tirx.return loc("all.mlir":1019:7)
    } loc("all.mlir":1017:5)
    tirx.func @f199(%arg0: !tirx.ptr loc("all.mlir":1021:21), %arg1: i64 loc("all.mlir":1021:39)) {
      %0:3 = tirx_ptx.mbarrier.test_wait "phase_type::primary.b64"(%arg0, %arg1) : (!tirx.ptr, i64) -> (i1, i1, i8) loc("all.mlir":1022:14)
      tirx.return loc("all.mlir":1023:7)
    } loc("all.mlir":1021:5)
    tirx.func @f200(%arg0: !tirx.ptr loc("all.mlir":1025:21), %arg1: i64 loc("all.mlir":1025:39)) {
      %0 = tirx_ptx.mbarrier.try_wait b64(%arg0, %arg1) : (!tirx.ptr, i64) -> i1 loc("all.mlir":1026:12)
      tirx.return loc("all.mlir":1027:7)
    } loc("all.mlir":1025:5)
    tirx.func @f201(%arg0: !tirx.ptr loc("all.mlir":1029:21), %arg1: i64 loc("all.mlir":1029:39)) {
      %0:2 = tirx_ptx.mbarrier.try_wait "phase_type::primary.b64"(%arg0, %arg1) : (!tirx.ptr, i64) -> (i1, i1) loc("all.mlir":1030:14)
      tirx.return loc("all.mlir":1031:7)
    } loc("all.mlir":1029:5)
    tirx.func @f202(%arg0: !tirx.ptr loc("all.mlir":1033:21), %arg1: i64 loc("all.mlir":1033:39)) {
      %0:3 = tirx_ptx.mbarrier.try_wait "phase_type::primary.b64"(%arg0, %arg1) : (!tirx.ptr, i64) -> (i1, i1, i8) loc("all.mlir":1034:14)
      tirx.return loc("all.mlir":1035:7)
    } loc("all.mlir":1033:5)
    tirx.func @f203(%arg0: !tirx.ptr loc("all.mlir":1037:21), %arg1: i64 loc("all.mlir":1037:39), %arg2: i32 loc("all.mlir":1037:51)) {
      %0 = tirx_ptx.mbarrier.try_wait b64(%arg0, %arg1, %arg2) : (!tirx.ptr, i64, i32) -> i1 loc("all.mlir":1038:12)
      tirx.return loc("all.mlir":1039:7)
    } loc("all.mlir":1037:5)
    tirx.func @f204(%arg0: !tirx.ptr loc("all.mlir":1041:21), %arg1: i64 loc("all.mlir":1041:39), %arg2: i32 loc("all.mlir":1041:51)) {
      %0:2 = tirx_ptx.mbarrier.try_wait "phase_type::primary.b64"(%arg0, %arg1, %arg2) : (!tirx.ptr, i64, i32) -> (i1, i1) loc("all.mlir":1042:14)
      tirx.return loc("all.mlir":1043:7)
    } loc("all.mlir":1041:5)
    tirx.func @f205(%arg0: !tirx.ptr loc("all.mlir":1045:21), %arg1: i64 loc("all.mlir":1045:39), %arg2: i32 loc("all.mlir":1045:51)) {
      %0:3 = tirx_ptx.mbarrier.try_wait "phase_type::primary.b64"(%arg0, %arg1, %arg2) : (!tirx.ptr, i64, i32) -> (i1, i1, i8) loc("all.mlir":1046:14)
      tirx.return loc("all.mlir":1047:7)
    } loc("all.mlir":1045:5)
    tirx.func @f206(%arg0: !tirx.ptr loc("all.mlir":1049:21), %arg1: i32 loc("all.mlir":1049:39)) {
      tirx_ptx.mbarrier.wait parity.b64(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1050:7)
      tirx.return loc("all.mlir":1051:7)
    } loc("all.mlir":1049:5)
    tirx.func @f207(%arg0: !tirx.ptr loc("all.mlir":1053:21), %arg1: i32 loc("all.mlir":1053:39), %arg2: i32 loc("all.mlir":1053:51)) {
      tirx_ptx.mbarrier.wait parity.b64(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":1054:7)
      tirx.return loc("all.mlir":1055:7)
    } loc("all.mlir":1053:5)
    tirx.func @f208(%arg0: i16 loc("all.mlir":1057:21), %arg1: i16 loc("all.mlir":1057:33)) {
      %0 = tirx_ptx.min u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":1058:12)
      tirx.return loc("all.mlir":1059:7)
    } loc("all.mlir":1057:5)
    tirx.func @f209(%arg0: f32 loc("all.mlir":1061:21), %arg1: f32 loc("all.mlir":1061:33)) {
      %0 = tirx_ptx.min f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":1062:12)
      tirx.return loc("all.mlir":1063:7)
    } loc("all.mlir":1061:5)
    tirx.func @f210(%arg0: f64 loc("all.mlir":1065:21), %arg1: f64 loc("all.mlir":1065:33)) {
      %0 = tirx_ptx.min f64(%arg0, %arg1) : (f64, f64) -> f64 loc("all.mlir":1066:12)
      tirx.return loc("all.mlir":1067:7)
    } loc("all.mlir":1065:5)
    tirx.func @f211(%arg0: f16 loc("all.mlir":1069:21), %arg1: f16 loc("all.mlir":1069:33)) {
      %0 = tirx_ptx.min f16(%arg0, %arg1) : (f16, f16) -> f16 loc("all.mlir":1070:12)
      tirx.return loc("all.mlir":1071:7)
    } loc("all.mlir":1069:5)
    tirx.func @f212(%arg0: f32 loc("all.mlir":1073:21), %arg1: f32 loc("all.mlir":1073:33), %arg2: f32 loc("all.mlir":1073:45)) {
      %0 = tirx_ptx.min f32(%arg0, %arg1, %arg2) : (f32, f32, f32) -> f32 loc("all.mlir":1074:12)
      tirx.return loc("all.mlir":1075:7)
    } loc("all.mlir":1073:5)
    tirx.func @f213(%arg0: i32 loc("all.mlir":1077:21), %arg1: i32 loc("all.mlir":1077:33), %arg2: i32 loc("all.mlir":1077:45), %arg3: i32 loc("all.mlir":1077:57), %arg4: i32 loc("all.mlir":1077:69), %arg5: i32 loc("all.mlir":1077:81), %arg6: i32 loc("all.mlir":1077:93), %arg7: i32 loc("all.mlir":1077:105)) {
      %0:4 = tirx_ptx.mma sync.aligned.m8n8k4.row.row.f16.f16.f16.f16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) : (i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32) loc("all.mlir":1078:14)
      tirx.return loc("all.mlir":1079:7)
    } loc("all.mlir":1077:5)
    tirx.func @f214(%arg0: i32 loc("all.mlir":1081:21), %arg1: i32 loc("all.mlir":1081:33), %arg2: i32 loc("all.mlir":1081:45), %arg3: i32 loc("all.mlir":1081:57), %arg4: i32 loc("all.mlir":1081:69)) {
      %0:2 = tirx_ptx.mma sync.aligned.m16n8k8.row.col.f16.f16.f16.f16(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1082:14)
      tirx.return loc("all.mlir":1083:7)
    } loc("all.mlir":1081:5)
    tirx.func @f215(%arg0: i32 loc("all.mlir":1085:21), %arg1: i32 loc("all.mlir":1085:33), %arg2: i32 loc("all.mlir":1085:45), %arg3: f32 loc("all.mlir":1085:57), %arg4: f32 loc("all.mlir":1085:69), %arg5: f32 loc("all.mlir":1085:81), %arg6: f32 loc("all.mlir":1085:93)) {
      %0:4 = tirx_ptx.mma sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32) loc("all.mlir":1086:14)
      tirx.return loc("all.mlir":1087:7)
    } loc("all.mlir":1085:5)
    tirx.func @f216(%arg0: i32 loc("all.mlir":1089:21), %arg1: i32 loc("all.mlir":1089:33), %arg2: i32 loc("all.mlir":1089:45), %arg3: f32 loc("all.mlir":1089:57), %arg4: f32 loc("all.mlir":1089:69), %arg5: f32 loc("all.mlir":1089:81), %arg6: f32 loc("all.mlir":1089:93)) {
      %0:4 = tirx_ptx.mma sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32) loc("all.mlir":1090:14)
      tirx.return loc("all.mlir":1091:7)
    } loc("all.mlir":1089:5)
    tirx.func @f217(%arg0: i32 loc("all.mlir":1093:21), %arg1: i32 loc("all.mlir":1093:33), %arg2: i32 loc("all.mlir":1093:45), %arg3: i32 loc("all.mlir":1093:57), %arg4: i32 loc("all.mlir":1093:69)) {
      %0:2 = tirx_ptx.mma sync.aligned.m16n8k16.row.col.f16.e4m3.e4m3.f16(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1094:14)
      tirx.return loc("all.mlir":1095:7)
    } loc("all.mlir":1093:5)
    tirx.func @f218(%arg0: f64 loc("all.mlir":1097:21), %arg1: f64 loc("all.mlir":1097:33), %arg2: f64 loc("all.mlir":1097:45), %arg3: f64 loc("all.mlir":1097:57)) {
      %0:2 = tirx_ptx.mma sync.aligned.m8n8k4.row.col.f64.f64.f64.f64(%arg0, %arg1, %arg2, %arg3) : (f64, f64, f64, f64) -> (f64, f64) loc("all.mlir":1098:14)
      tirx.return loc("all.mlir":1099:7)
    } loc("all.mlir":1097:5)
    tirx.func @f219(%arg0: i32 loc("all.mlir":1101:21), %arg1: i32 loc("all.mlir":1101:33), %arg2: i32 loc("all.mlir":1101:45), %arg3: i32 loc("all.mlir":1101:57)) {
      %0:2 = tirx_ptx.mma sync.aligned.m8n8k16.row.col.s32.u8.u8.s32(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1102:14)
      tirx.return loc("all.mlir":1103:7)
    } loc("all.mlir":1101:5)
    tirx.func @f220(%arg0: i32 loc("all.mlir":1105:21), %arg1: i32 loc("all.mlir":1105:33), %arg2: i32 loc("all.mlir":1105:45), %arg3: i32 loc("all.mlir":1105:57)) {
      %0:2 = tirx_ptx.mma sync.aligned.m8n8k32.row.col.s32.u4.u4.s32(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1106:14)
      tirx.return loc("all.mlir":1107:7)
    } loc("all.mlir":1105:5)
    tirx.func @f221(%arg0: i32 loc("all.mlir":1109:21), %arg1: i32 loc("all.mlir":1109:33), %arg2: i32 loc("all.mlir":1109:45), %arg3: i32 loc("all.mlir":1109:57)) {
      %0:2 = tirx_ptx.mma sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.xor.popc(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1110:14)
      tirx.return loc("all.mlir":1111:7)
    } loc("all.mlir":1109:5)
    tirx.func @f222(%arg0: i32 loc("all.mlir":1113:21), %arg1: i32 loc("all.mlir":1113:33), %arg2: i32 loc("all.mlir":1113:45), %arg3: i32 loc("all.mlir":1113:57), %arg4: i32 loc("all.mlir":1113:69), %arg5: i32 loc("all.mlir":1113:81), %arg6: i32 loc("all.mlir":1113:93), %arg7: i32 loc("all.mlir":1113:105)) {
      %0:2 = tirx_ptx.mma sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7) : (i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1114:14)
      tirx.return loc("all.mlir":1115:7)
    } loc("all.mlir":1113:5)
    tirx.func @f223(%arg0: i32 loc("all.mlir":1117:21), %arg1: i32 loc("all.mlir":1117:33), %arg2: i32 loc("all.mlir":1117:45), %arg3: i32 loc("all.mlir":1117:57), %arg4: i32 loc("all.mlir":1117:69), %arg5: i32 loc("all.mlir":1117:81), %arg6: i32 loc("all.mlir":1117:93), %arg7: i32 loc("all.mlir":1117:105), %arg8: i32 loc("all.mlir":1117:117), %arg9: i32 loc("all.mlir":1117:129), %arg10: i32 loc("all.mlir":1117:141), %arg11: i32 loc("all.mlir":1117:154)) {
      %0:2 = tirx_ptx.mma sp.sync.aligned.m16n8k32.row.col.f16.f16.f16.f16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1118:14)
      tirx.return loc("all.mlir":1119:7)
    } loc("all.mlir":1117:5)
    tirx.func @f224(%arg0: i32 loc("all.mlir":1121:21), %arg1: i32 loc("all.mlir":1121:33), %arg2: i32 loc("all.mlir":1121:45), %arg3: i32 loc("all.mlir":1121:57), %arg4: f32 loc("all.mlir":1121:69), %arg5: f32 loc("all.mlir":1121:81), %arg6: f32 loc("all.mlir":1121:93), %arg7: f32 loc("all.mlir":1121:105), %arg8: i32 loc("all.mlir":1121:117), %arg9: i32 loc("all.mlir":1121:129)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1122:14)
      tirx.return loc("all.mlir":1123:7)
    } loc("all.mlir":1121:5)
    tirx.func @f225(%arg0: i32 loc("all.mlir":1125:21), %arg1: i32 loc("all.mlir":1125:33), %arg2: i32 loc("all.mlir":1125:45), %arg3: i32 loc("all.mlir":1125:57), %arg4: i32 loc("all.mlir":1125:69), %arg5: i32 loc("all.mlir":1125:81), %arg6: i32 loc("all.mlir":1125:93), %arg7: i32 loc("all.mlir":1125:105), %arg8: f32 loc("all.mlir":1125:117), %arg9: f32 loc("all.mlir":1125:129), %arg10: f32 loc("all.mlir":1125:141), %arg11: f32 loc("all.mlir":1125:154), %arg12: i32 loc("all.mlir":1125:167), %arg13: i32 loc("all.mlir":1125:180)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1126:14)
      tirx.return loc("all.mlir":1127:7)
    } loc("all.mlir":1125:5)
    tirx.func @f226(%arg0: i32 loc("all.mlir":1129:21), %arg1: i32 loc("all.mlir":1129:33), %arg2: i32 loc("all.mlir":1129:45), %arg3: i32 loc("all.mlir":1129:57), %arg4: f32 loc("all.mlir":1129:69), %arg5: f32 loc("all.mlir":1129:81), %arg6: f32 loc("all.mlir":1129:93), %arg7: f32 loc("all.mlir":1129:105), %arg8: i32 loc("all.mlir":1129:117), %arg9: i32 loc("all.mlir":1129:129)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1130:14)
      tirx.return loc("all.mlir":1131:7)
    } loc("all.mlir":1129:5)
    tirx.func @f227(%arg0: i32 loc("all.mlir":1133:21), %arg1: i32 loc("all.mlir":1133:33), %arg2: i32 loc("all.mlir":1133:45), %arg3: i32 loc("all.mlir":1133:57), %arg4: i32 loc("all.mlir":1133:69), %arg5: i32 loc("all.mlir":1133:81), %arg6: i32 loc("all.mlir":1133:93), %arg7: i32 loc("all.mlir":1133:105), %arg8: f32 loc("all.mlir":1133:117), %arg9: f32 loc("all.mlir":1133:129), %arg10: f32 loc("all.mlir":1133:141), %arg11: f32 loc("all.mlir":1133:154), %arg12: i32 loc("all.mlir":1133:167), %arg13: i32 loc("all.mlir":1133:180)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1134:14)
      tirx.return loc("all.mlir":1135:7)
    } loc("all.mlir":1133:5)
    tirx.func @f228(%arg0: i32 loc("all.mlir":1137:21), %arg1: i32 loc("all.mlir":1137:33), %arg2: i32 loc("all.mlir":1137:45), %arg3: i32 loc("all.mlir":1137:57), %arg4: i32 loc("all.mlir":1137:69), %arg5: i32 loc("all.mlir":1137:81), %arg6: i32 loc("all.mlir":1137:93), %arg7: i32 loc("all.mlir":1137:105), %arg8: f32 loc("all.mlir":1137:117), %arg9: f32 loc("all.mlir":1137:129), %arg10: f32 loc("all.mlir":1137:141), %arg11: f32 loc("all.mlir":1137:154), %arg12: i32 loc("all.mlir":1137:167), %arg13: i32 loc("all.mlir":1137:180)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k64.row.col.f32.e4m3.e4m3.f32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1138:14)
      tirx.return loc("all.mlir":1139:7)
    } loc("all.mlir":1137:5)
    tirx.func @f229(%arg0: i32 loc("all.mlir":1141:21), %arg1: i32 loc("all.mlir":1141:33), %arg2: i32 loc("all.mlir":1141:45), %arg3: i32 loc("all.mlir":1141:57), %arg4: i32 loc("all.mlir":1141:69), %arg5: i32 loc("all.mlir":1141:81), %arg6: i32 loc("all.mlir":1141:93), %arg7: i32 loc("all.mlir":1141:105), %arg8: i32 loc("all.mlir":1141:117), %arg9: i32 loc("all.mlir":1141:129)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32) loc("all.mlir":1142:14)
      tirx.return loc("all.mlir":1143:7)
    } loc("all.mlir":1141:5)
    tirx.func @f230(%arg0: i32 loc("all.mlir":1145:21), %arg1: i32 loc("all.mlir":1145:33), %arg2: i32 loc("all.mlir":1145:45), %arg3: i32 loc("all.mlir":1145:57), %arg4: i32 loc("all.mlir":1145:69), %arg5: i32 loc("all.mlir":1145:81), %arg6: i32 loc("all.mlir":1145:93), %arg7: i32 loc("all.mlir":1145:105), %arg8: i32 loc("all.mlir":1145:117), %arg9: i32 loc("all.mlir":1145:129), %arg10: i32 loc("all.mlir":1145:141), %arg11: i32 loc("all.mlir":1145:154), %arg12: i32 loc("all.mlir":1145:167), %arg13: i32 loc("all.mlir":1145:180)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k64.row.col.s32.u8.u8.s32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32) loc("all.mlir":1146:14)
      tirx.return loc("all.mlir":1147:7)
    } loc("all.mlir":1145:5)
    tirx.func @f231(%arg0: i32 loc("all.mlir":1149:21), %arg1: i32 loc("all.mlir":1149:33), %arg2: i32 loc("all.mlir":1149:45), %arg3: i32 loc("all.mlir":1149:57), %arg4: i32 loc("all.mlir":1149:69), %arg5: i32 loc("all.mlir":1149:81), %arg6: i32 loc("all.mlir":1149:93), %arg7: i32 loc("all.mlir":1149:105), %arg8: i32 loc("all.mlir":1149:117), %arg9: i32 loc("all.mlir":1149:129)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k64.row.col.s32.u4.u4.s32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32) loc("all.mlir":1150:14)
      tirx.return loc("all.mlir":1151:7)
    } loc("all.mlir":1149:5)
    tirx.func @f232(%arg0: i32 loc("all.mlir":1153:21), %arg1: i32 loc("all.mlir":1153:33), %arg2: i32 loc("all.mlir":1153:45), %arg3: i32 loc("all.mlir":1153:57), %arg4: i32 loc("all.mlir":1153:69), %arg5: i32 loc("all.mlir":1153:81), %arg6: i32 loc("all.mlir":1153:93), %arg7: i32 loc("all.mlir":1153:105), %arg8: i32 loc("all.mlir":1153:117), %arg9: i32 loc("all.mlir":1153:129), %arg10: i32 loc("all.mlir":1153:141), %arg11: i32 loc("all.mlir":1153:154), %arg12: i32 loc("all.mlir":1153:167), %arg13: i32 loc("all.mlir":1153:180)) {
      %0:4 = tirx_ptx.mma sp.sync.aligned.m16n8k128.row.col.s32.u4.u4.s32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> (i32, i32, i32, i32) loc("all.mlir":1154:14)
      tirx.return loc("all.mlir":1155:7)
    } loc("all.mlir":1153:5)
    tirx.func @f233(%arg0: i16 loc("all.mlir":1157:21)) {
      %0 = tirx_ptx.mov b16(%arg0) : (i16) -> i16 loc("all.mlir":1158:12)
      tirx.return loc("all.mlir":1159:7)
    } loc("all.mlir":1157:5)
    tirx.func @f234(%arg0: i16 loc("all.mlir":1161:21), %arg1: i16 loc("all.mlir":1161:33)) {
      %0 = tirx_ptx.mov b32(%arg0, %arg1) : (i16, i16) -> i32 loc("all.mlir":1162:12)
      tirx.return loc("all.mlir":1163:7)
    } loc("all.mlir":1161:5)
    tirx.func @f235(%arg0: i32 loc("all.mlir":1165:21)) {
      %0:2 = tirx_ptx.mov b32(%arg0) : (i32) -> (i16, i16) loc("all.mlir":1166:14)
      tirx.return loc("all.mlir":1167:7)
    } loc("all.mlir":1165:5)
    tirx.func @f236(%arg0: i16 loc("all.mlir":1169:21), %arg1: i16 loc("all.mlir":1169:33), %arg2: i16 loc("all.mlir":1169:45), %arg3: i16 loc("all.mlir":1169:57)) {
      %0 = tirx_ptx.mov b64(%arg0, %arg1, %arg2, %arg3) : (i16, i16, i16, i16) -> i64 loc("all.mlir":1170:12)
      tirx.return loc("all.mlir":1171:7)
    } loc("all.mlir":1169:5)
    tirx.func @f237(%arg0: i64 loc("all.mlir":1173:21)) {
      %0:4 = tirx_ptx.mov b64(%arg0) : (i64) -> (i16, i16, i16, i16) loc("all.mlir":1174:14)
      tirx.return loc("all.mlir":1175:7)
    } loc("all.mlir":1173:5)
    tirx.func @f238(%arg0: i32 loc("all.mlir":1177:21), %arg1: i32 loc("all.mlir":1177:33)) {
      %0 = tirx_ptx.mov b64(%arg0, %arg1) : (i32, i32) -> i64 loc("all.mlir":1178:12)
      tirx.return loc("all.mlir":1179:7)
    } loc("all.mlir":1177:5)
    tirx.func @f239(%arg0: i64 loc("all.mlir":1181:21)) {
      %0:2 = tirx_ptx.mov b64(%arg0) : (i64) -> (i32, i32) loc("all.mlir":1182:14)
      tirx.return loc("all.mlir":1183:7)
    } loc("all.mlir":1181:5)
    tirx.func @f240(%arg0: i32 loc("all.mlir":1185:21), %arg1: i32 loc("all.mlir":1185:33), %arg2: i32 loc("all.mlir":1185:45), %arg3: i32 loc("all.mlir":1185:57)) {
      %0 = tirx_ptx.mov b128(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> i128 loc("all.mlir":1186:12)
      tirx.return loc("all.mlir":1187:7)
    } loc("all.mlir":1185:5)
    tirx.func @f241(%arg0: i128 loc("all.mlir":1189:21)) {
      %0:4 = tirx_ptx.mov b128(%arg0) : (i128) -> (i32, i32, i32, i32) loc("all.mlir":1190:14)
      tirx.return loc("all.mlir":1191:7)
    } loc("all.mlir":1189:5)
    tirx.func @f242(%arg0: i64 loc("all.mlir":1193:21), %arg1: i64 loc("all.mlir":1193:33)) {
      %0 = tirx_ptx.mov b128(%arg0, %arg1) : (i64, i64) -> i128 loc("all.mlir":1194:12)
      tirx.return loc("all.mlir":1195:7)
    } loc("all.mlir":1193:5)
    tirx.func @f243(%arg0: i128 loc("all.mlir":1197:21)) {
      %0:2 = tirx_ptx.mov b128(%arg0) : (i128) -> (i64, i64) loc("all.mlir":1198:14)
      tirx.return loc("all.mlir":1199:7)
    } loc("all.mlir":1197:5)
    tirx.func @f244(%arg0: i32 loc("all.mlir":1201:21)) {
      %0 = tirx_ptx.movmatrix sync.aligned.m8n8.trans.b16(%arg0) : (i32) -> i32 loc("all.mlir":1202:12)
      tirx.return loc("all.mlir":1203:7)
    } loc("all.mlir":1201:5)
    tirx.func @f245(%arg0: i16 loc("all.mlir":1205:21), %arg1: i16 loc("all.mlir":1205:33)) {
      %0 = tirx_ptx.mul hi.u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":1206:12)
      tirx.return loc("all.mlir":1207:7)
    } loc("all.mlir":1205:5)
    tirx.func @f246(%arg0: i16 loc("all.mlir":1209:21), %arg1: i16 loc("all.mlir":1209:33)) {
      %0 = tirx_ptx.mul wide.u16(%arg0, %arg1) : (i16, i16) -> i32 loc("all.mlir":1210:12)
      tirx.return loc("all.mlir":1211:7)
    } loc("all.mlir":1209:5)
    tirx.func @f247(%arg0: f32 loc("all.mlir":1213:21), %arg1: f32 loc("all.mlir":1213:33)) {
      %0 = tirx_ptx.mul f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":1214:12)
      tirx.return loc("all.mlir":1215:7)
    } loc("all.mlir":1213:5)
    tirx.func @f248(%arg0: f16 loc("all.mlir":1217:21), %arg1: f16 loc("all.mlir":1217:33)) {
      %0 = tirx_ptx.mul f16(%arg0, %arg1) : (f16, f16) -> f16 loc("all.mlir":1218:12)
      tirx.return loc("all.mlir":1219:7)
    } loc("all.mlir":1217:5)
    tirx.func @f249(%arg0: i64 loc("all.mlir":1221:21), %arg1: i64 loc("all.mlir":1221:33)) {
      %0 = tirx_ptx.mul ftz.rz.f16x2.f32x2.f32x2(%arg0, %arg1) : (i64, i64) -> i32 loc("all.mlir":1222:12)
      tirx.return loc("all.mlir":1223:7)
    } loc("all.mlir":1221:5)
    tirx.func @f250(%arg0: i64 loc("all.mlir":1225:21), %arg1: i64 loc("all.mlir":1225:33)) {
      %0 = tirx_ptx.mul rz.bf16x2.f32x2.f32x2(%arg0, %arg1) : (i64, i64) -> i32 loc("all.mlir":1226:12)
      tirx.return loc("all.mlir":1227:7)
    } loc("all.mlir":1225:5)
    tirx.func @f251(%arg0: i32 loc("all.mlir":1229:21), %arg1: i32 loc("all.mlir":1229:33)) {
      %0 = tirx_ptx.mul bf16x2.bf16x2.f16x2(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1230:12)
      tirx.return loc("all.mlir":1231:7)
    } loc("all.mlir":1229:5)
    tirx.func @f252(%arg0: i32 loc("all.mlir":1233:21), %arg1: i32 loc("all.mlir":1233:33)) {
      %0 = tirx_ptx.mul f16x2.f16x2.bf16x2(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1234:12)
      tirx.return loc("all.mlir":1235:7)
    } loc("all.mlir":1233:5)
    tirx.func @f253(%arg0: i32 loc("all.mlir":1237:21), %arg1: i32 loc("all.mlir":1237:33)) {
      %0 = tirx_ptx.mul24 hi.u32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1238:12)
      tirx.return loc("all.mlir":1239:7)
    } loc("all.mlir":1237:5)
    tirx.func @f254(%arg0: !tirx.ptr loc("all.mlir":1241:21), %arg1: i32 loc("all.mlir":1241:39), %arg2: i32 loc("all.mlir":1241:51)) {
      tirx_ptx.multimem.cp.async.bulk "global.shared::cta.bulk_group"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":1242:7)
      tirx.return loc("all.mlir":1243:7)
    } loc("all.mlir":1241:5)
    tirx.func @f255(%arg0: !tirx.ptr loc("all.mlir":1245:21), %arg1: i32 loc("all.mlir":1245:39), %arg2: i32 loc("all.mlir":1245:51)) {
      tirx_ptx.multimem.cp.reduce.async.bulk "global.shared::cta.bulk_group.add.u32"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":1246:7)
      tirx.return loc("all.mlir":1247:7)
    } loc("all.mlir":1245:5)
    tirx.func @f256(%arg0: !tirx.ptr loc("all.mlir":1249:21)) {
      %0 = tirx_ptx.multimem.ld_reduce min.u32(%arg0) : (!tirx.ptr) -> i32 loc("all.mlir":1250:12)
      tirx.return loc("all.mlir":1251:7)
    } loc("all.mlir":1249:5)
    tirx.func @f257(%arg0: !tirx.ptr loc("all.mlir":1253:21)) {
      %0 = tirx_ptx.multimem.ld_reduce min.f16x2(%arg0) : (!tirx.ptr) -> i32 loc("all.mlir":1254:12)
      tirx.return loc("all.mlir":1255:7)
    } loc("all.mlir":1253:5)
    tirx.func @f258(%arg0: !tirx.ptr loc("all.mlir":1257:21), %arg1: i32 loc("all.mlir":1257:39)) {
      tirx_ptx.multimem.red min.u32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1258:7)
      tirx.return loc("all.mlir":1259:7)
    } loc("all.mlir":1257:5)
    tirx.func @f259(%arg0: !tirx.ptr loc("all.mlir":1261:21), %arg1: i32 loc("all.mlir":1261:39)) {
      tirx_ptx.multimem.red add.f16x2(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1262:7)
      tirx.return loc("all.mlir":1263:7)
    } loc("all.mlir":1261:5)
    tirx.func @f260(%arg0: !tirx.ptr loc("all.mlir":1265:21), %arg1: i32 loc("all.mlir":1265:39)) {
      tirx_ptx.multimem.red.async release.gpu.add.u32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1266:7)
      tirx.return loc("all.mlir":1267:7)
    } loc("all.mlir":1265:5)
    tirx.func @f261(%arg0: !tirx.ptr loc("all.mlir":1269:21), %arg1: i32 loc("all.mlir":1269:39)) {
      tirx_ptx.multimem.st b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1270:7)
      tirx.return loc("all.mlir":1271:7)
    } loc("all.mlir":1269:5)
    tirx.func @f262(%arg0: !tirx.ptr loc("all.mlir":1273:21), %arg1: i32 loc("all.mlir":1273:39)) {
      tirx_ptx.multimem.st f16x2(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1274:7)
      tirx.return loc("all.mlir":1275:7)
    } loc("all.mlir":1273:5)
    tirx.func @f263(%arg0: !tirx.ptr loc("all.mlir":1277:21), %arg1: i16 loc("all.mlir":1277:39)) {
      tirx_ptx.multimem.st.async release.gpu.b16(%arg0, %arg1) : (!tirx.ptr, i16) -> () loc("all.mlir":1278:7)
      tirx.return loc("all.mlir":1279:7)
    } loc("all.mlir":1277:5)
    tirx.func @f264(%arg0: i32 loc("all.mlir":1281:21)) {
      tirx_ptx.nanosleep u32(%arg0) : (i32) -> () loc("all.mlir":1282:7)
      tirx.return loc("all.mlir":1283:7)
    } loc("all.mlir":1281:5)
    tirx.func @f265(%arg0: i16 loc("all.mlir":1285:21)) {
      %0 = tirx_ptx.neg s16(%arg0) : (i16) -> i16 loc("all.mlir":1286:12)
      tirx.return loc("all.mlir":1287:7)
    } loc("all.mlir":1285:5)
    tirx.func @f266(%arg0: f32 loc("all.mlir":1289:21)) {
      %0 = tirx_ptx.neg f32(%arg0) : (f32) -> f32 loc("all.mlir":1290:12)
      tirx.return loc("all.mlir":1291:7)
    } loc("all.mlir":1289:5)
    tirx.func @f267(%arg0: f16 loc("all.mlir":1293:21)) {
      %0 = tirx_ptx.neg f16(%arg0) : (f16) -> f16 loc("all.mlir":1294:12)
      tirx.return loc("all.mlir":1295:7)
    } loc("all.mlir":1293:5)
    tirx.func @f268(%arg0: i16 loc("all.mlir":1297:21)) {
      %0 = tirx_ptx.not b16(%arg0) : (i16) -> i16 loc("all.mlir":1298:12)
      tirx.return loc("all.mlir":1299:7)
    } loc("all.mlir":1297:5)
    tirx.func @f269(%arg0: i16 loc("all.mlir":1301:21), %arg1: i16 loc("all.mlir":1301:33)) {
      %0 = tirx_ptx.or b16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":1302:12)
      tirx.return loc("all.mlir":1303:7)
    } loc("all.mlir":1301:5)
    tirx.func @f270(%arg0: i32 loc("all.mlir":1305:21)) {
      %0 = tirx_ptx.popc b32(%arg0) : (i32) -> i32 loc("all.mlir":1306:12)
      tirx.return loc("all.mlir":1307:7)
    } loc("all.mlir":1305:5)
    tirx.func @f271(%arg0: !tirx.ptr loc("all.mlir":1309:21)) {
      tirx_ptx.prefetch L1(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1310:7)
      tirx.return loc("all.mlir":1311:7)
    } loc("all.mlir":1309:5)
    tirx.func @f272(%arg0: !tirx.ptr loc("all.mlir":1313:21)) {
      tirx_ptx.prefetch "global.L2::evict_last"(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1314:7)
      tirx.return loc("all.mlir":1315:7)
    } loc("all.mlir":1313:5)
    tirx.func @f273(%arg0: !tirx.ptr loc("all.mlir":1317:21)) {
      tirx_ptx.prefetch tensormap(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1318:7)
      tirx.return loc("all.mlir":1319:7)
    } loc("all.mlir":1317:5)
    tirx.func @f274(%arg0: !tirx.ptr loc("all.mlir":1321:21)) {
      tirx_ptx.prefetch "L1::32B.valid_addr"(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1322:7)
      tirx.return loc("all.mlir":1323:7)
    } loc("all.mlir":1321:5)
    tirx.func @f275(%arg0: !tirx.ptr loc("all.mlir":1325:21)) {
      tirx_ptx.prefetchu L1(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1326:7)
      tirx.return loc("all.mlir":1327:7)
    } loc("all.mlir":1325:5)
    tirx.func @f276(%arg0: i32 loc("all.mlir":1329:21), %arg1: i32 loc("all.mlir":1329:33), %arg2: i32 loc("all.mlir":1329:45)) {
      %0 = tirx_ptx.prmt b32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":1330:12)
      tirx.return loc("all.mlir":1331:7)
    } loc("all.mlir":1329:5)
    tirx.func @f277(%arg0: f32 loc("all.mlir":1333:21)) {
      %0 = tirx_ptx.rcp approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":1334:12)
      tirx.return loc("all.mlir":1335:7)
    } loc("all.mlir":1333:5)
    tirx.func @f278(%arg0: !tirx.ptr loc("all.mlir":1337:21), %arg1: i32 loc("all.mlir":1337:39)) {
      tirx_ptx.red and.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1338:7)
      tirx.return loc("all.mlir":1339:7)
    } loc("all.mlir":1337:5)
    tirx.func @f279(%arg0: !tirx.ptr loc("all.mlir":1341:21), %arg1: f16 loc("all.mlir":1341:39)) {
      tirx_ptx.red add.noftz.f16(%arg0, %arg1) : (!tirx.ptr, f16) -> () loc("all.mlir":1342:7)
      tirx.return loc("all.mlir":1343:7)
    } loc("all.mlir":1341:5)
    tirx.func @f280(%arg0: !tirx.ptr loc("all.mlir":1345:21), %arg1: f16 loc("all.mlir":1345:39), %arg2: f16 loc("all.mlir":1345:51)) {
      tirx_ptx.red add.noftz.v2.f16(%arg0, %arg1, %arg2) : (!tirx.ptr, f16, f16) -> () loc("all.mlir":1346:7)
      tirx.return loc("all.mlir":1347:7)
    } loc("all.mlir":1345:5)
    tirx.func @f281(%arg0: !tirx.ptr loc("all.mlir":1349:21), %arg1: f32 loc("all.mlir":1349:39), %arg2: f32 loc("all.mlir":1349:51)) {
      tirx_ptx.red add.v2.f32(%arg0, %arg1, %arg2) : (!tirx.ptr, f32, f32) -> () loc("all.mlir":1350:7)
      tirx.return loc("all.mlir":1351:7)
    } loc("all.mlir":1349:5)
    tirx.func @f282(%arg0: !tirx.ptr loc("all.mlir":1353:21), %arg1: i32 loc("all.mlir":1353:39), %arg2: !tirx.ptr loc("all.mlir":1353:51)) {
      tirx_ptx.red.async "relaxed.cluster.mbarrier::complete_tx::bytes.inc.u32"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, !tirx.ptr) -> () loc("all.mlir":1354:7)
      tirx.return loc("all.mlir":1355:7)
    } loc("all.mlir":1353:5)
    tirx.func @f283(%arg0: !tirx.ptr loc("all.mlir":1357:21), %arg1: i32 loc("all.mlir":1357:39)) {
      tirx_ptx.red.async release.gpu.add.u32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1358:7)
      tirx.return loc("all.mlir":1359:7)
    } loc("all.mlir":1357:5)
    tirx.func @f284(%arg0: i32 loc("all.mlir":1361:21), %arg1: i32 loc("all.mlir":1361:33)) {
      %0 = tirx_ptx.redux.sync add.u32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1362:12)
      tirx.return loc("all.mlir":1363:7)
    } loc("all.mlir":1361:5)
    tirx.func @f285(%arg0: i32 loc("all.mlir":1365:21), %arg1: i32 loc("all.mlir":1365:33)) {
      %0 = tirx_ptx.redux.sync and.b32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1366:12)
      tirx.return loc("all.mlir":1367:7)
    } loc("all.mlir":1365:5)
    tirx.func @f286(%arg0: f32 loc("all.mlir":1369:21), %arg1: i32 loc("all.mlir":1369:33)) {
      %0 = tirx_ptx.redux.sync min.f32(%arg0, %arg1) : (f32, i32) -> f32 loc("all.mlir":1370:12)
      tirx.return loc("all.mlir":1371:7)
    } loc("all.mlir":1369:5)
    tirx.func @f287(%arg0: i16 loc("all.mlir":1373:21), %arg1: i16 loc("all.mlir":1373:33)) {
      %0 = tirx_ptx.rem u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":1374:12)
      tirx.return loc("all.mlir":1375:7)
    } loc("all.mlir":1373:5)
    tirx.func @f288(%arg0: f32 loc("all.mlir":1377:21)) {
      %0 = tirx_ptx.rsqrt approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":1378:12)
      tirx.return loc("all.mlir":1379:7)
    } loc("all.mlir":1377:5)
    tirx.func @f289(%arg0: i16 loc("all.mlir":1381:21), %arg1: i16 loc("all.mlir":1381:33), %arg2: i16 loc("all.mlir":1381:45)) {
      %0 = tirx_ptx.sad u16(%arg0, %arg1, %arg2) : (i16, i16, i16) -> i16 loc("all.mlir":1382:12)
      tirx.return loc("all.mlir":1383:7)
    } loc("all.mlir":1381:5)
    tirx.func @f290(%arg0: i16 loc("all.mlir":1385:21), %arg1: i16 loc("all.mlir":1385:33), %arg2: i1 loc("all.mlir":1385:45)) {
      %0 = tirx_ptx.selp b16(%arg0, %arg1, %arg2) : (i16, i16, i1) -> i16 loc("all.mlir":1386:12)
      tirx.return loc("all.mlir":1387:7)
    } loc("all.mlir":1385:5)
    tirx.func @f291(%arg0: i16 loc("all.mlir":1389:21), %arg1: i16 loc("all.mlir":1389:33)) {
      %0 = tirx_ptx.set eq.u32.b16(%arg0, %arg1) : (i16, i16) -> i32 loc("all.mlir":1390:12)
      tirx.return loc("all.mlir":1391:7)
    } loc("all.mlir":1389:5)
    tirx.func @f292(%arg0: i16 loc("all.mlir":1393:21), %arg1: i16 loc("all.mlir":1393:33)) {
      %0 = tirx_ptx.set eq.f16.b16(%arg0, %arg1) : (i16, i16) -> f16 loc("all.mlir":1394:12)
      tirx.return loc("all.mlir":1395:7)
    } loc("all.mlir":1393:5)
    tirx.func @f293(%arg0: f16 loc("all.mlir":1397:21), %arg1: f16 loc("all.mlir":1397:33)) {
      %0 = tirx_ptx.set eq.u16.f16(%arg0, %arg1) : (f16, f16) -> i16 loc("all.mlir":1398:12)
      tirx.return loc("all.mlir":1399:7)
    } loc("all.mlir":1397:5)
    tirx.func @f294(%arg0: i32 loc("all.mlir":1401:21), %arg1: i32 loc("all.mlir":1401:33)) {
      %0 = tirx_ptx.set eq.f16x2.f16x2(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1402:12)
      tirx.return loc("all.mlir":1403:7)
    } loc("all.mlir":1401:5)
    tirx.func @f295(%arg0: i32 loc("all.mlir":1405:21), %arg1: i32 loc("all.mlir":1405:33)) {
      %0 = tirx_ptx.set eq.bf16x2.bf16x2(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1406:12)
      tirx.return loc("all.mlir":1407:7)
    } loc("all.mlir":1405:5)
    tirx.func @f296(%arg0: i32 loc("all.mlir":1409:21), %arg1: i32 loc("all.mlir":1409:33)) {
      %0 = tirx_ptx.set eq.u8x4(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1410:12)
      tirx.return loc("all.mlir":1411:7)
    } loc("all.mlir":1409:5)
    tirx.func @f297(%arg0: i32 loc("all.mlir":1413:21)) {
      tirx_ptx.setmaxnreg inc.sync.aligned.u32(%arg0) : (i32) -> () loc("all.mlir":1414:7)
      tirx.return loc("all.mlir":1415:7)
    } loc("all.mlir":1413:5)
    tirx.func @f298(%arg0: i16 loc("all.mlir":1417:21), %arg1: i16 loc("all.mlir":1417:33)) {
      %0 = tirx_ptx.setp eq.b16(%arg0, %arg1) : (i16, i16) -> i1 loc("all.mlir":1418:12)
      tirx.return loc("all.mlir":1419:7)
    } loc("all.mlir":1417:5)
    tirx.func @f299(%arg0: i16 loc("all.mlir":1421:21), %arg1: i16 loc("all.mlir":1421:33)) {
      %0:2 = tirx_ptx.setp eq.b16(%arg0, %arg1) : (i16, i16) -> (i1, i1) loc("all.mlir":1422:14)
      tirx.return loc("all.mlir":1423:7)
    } loc("all.mlir":1421:5)
    tirx.func @f300(%arg0: i32 loc("all.mlir":1425:21), %arg1: i32 loc("all.mlir":1425:33), %arg2: i32 loc("all.mlir":1425:45)) {
      %0 = tirx_ptx.shf l.clamp.b32(%arg0, %arg1, %arg2) : (i32, i32, i32) -> i32 loc("all.mlir":1426:12)
      tirx.return loc("all.mlir":1427:7)
    } loc("all.mlir":1425:5)
    tirx.func @f301(%arg0: i32 loc("all.mlir":1429:21), %arg1: i32 loc("all.mlir":1429:33), %arg2: i32 loc("all.mlir":1429:45), %arg3: i32 loc("all.mlir":1429:57)) {
      %0 = tirx_ptx.shfl.sync up.b32(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> i32 loc("all.mlir":1430:12)
      tirx.return loc("all.mlir":1431:7)
    } loc("all.mlir":1429:5)
    tirx.func @f302(%arg0: i32 loc("all.mlir":1433:21), %arg1: i32 loc("all.mlir":1433:33), %arg2: i32 loc("all.mlir":1433:45), %arg3: i32 loc("all.mlir":1433:57)) {
      %0:2 = tirx_ptx.shfl.sync up.b32(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> (i32, i1) loc("all.mlir":1434:14)
      tirx.return loc("all.mlir":1435:7)
    } loc("all.mlir":1433:5)
    tirx.func @f303(%arg0: i16 loc("all.mlir":1437:21), %arg1: i32 loc("all.mlir":1437:33)) {
      %0 = tirx_ptx.shl b16(%arg0, %arg1) : (i16, i32) -> i16 loc("all.mlir":1438:12)
      tirx.return loc("all.mlir":1439:7)
    } loc("all.mlir":1437:5)
    tirx.func @f304(%arg0: i16 loc("all.mlir":1441:21), %arg1: i32 loc("all.mlir":1441:33)) {
      %0 = tirx_ptx.shr b16(%arg0, %arg1) : (i16, i32) -> i16 loc("all.mlir":1442:12)
      tirx.return loc("all.mlir":1443:7)
    } loc("all.mlir":1441:5)
    tirx.func @f305(%arg0: f32 loc("all.mlir":1445:21)) {
      %0 = tirx_ptx.sin approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":1446:12)
      tirx.return loc("all.mlir":1447:7)
    } loc("all.mlir":1445:5)
    tirx.func @f306(%arg0: i16 loc("all.mlir":1449:21), %arg1: i16 loc("all.mlir":1449:33), %arg2: i32 loc("all.mlir":1449:45)) {
      %0 = tirx_ptx.slct b16.s32(%arg0, %arg1, %arg2) : (i16, i16, i32) -> i16 loc("all.mlir":1450:12)
      tirx.return loc("all.mlir":1451:7)
    } loc("all.mlir":1449:5)
    tirx.func @f307(%arg0: i32 loc("all.mlir":1453:21), %arg1: i32 loc("all.mlir":1453:33), %arg2: i32 loc("all.mlir":1453:45)) {
      %0:2 = tirx_ptx.spcompress "b8.b2.sp::2:4.x1"(%arg0, %arg1, %arg2) : (i32, i32, i32) -> (i32, i32) loc("all.mlir":1454:14)
      tirx.return loc("all.mlir":1455:7)
    } loc("all.mlir":1453:5)
    tirx.func @f308(%arg0: i32 loc("all.mlir":1457:21), %arg1: i32 loc("all.mlir":1457:33)) {
      %0 = tirx_ptx.spdecompress "b8.b2.sp::1:2.x1"(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1458:12)
      tirx.return loc("all.mlir":1459:7)
    } loc("all.mlir":1457:5)
    tirx.func @f309(%arg0: f32 loc("all.mlir":1461:21)) {
      %0 = tirx_ptx.sqrt approx.f32(%arg0) : (f32) -> f32 loc("all.mlir":1462:12)
      tirx.return loc("all.mlir":1463:7)
    } loc("all.mlir":1461:5)
    tirx.func @f310(%arg0: !tirx.ptr loc("all.mlir":1465:21), %arg1: i16 loc("all.mlir":1465:39)) {
      tirx_ptx.st b16(%arg0, %arg1) : (!tirx.ptr, i16) -> () loc("all.mlir":1466:7)
      tirx.return loc("all.mlir":1467:7)
    } loc("all.mlir":1465:5)
    tirx.func @f311(%arg0: !tirx.ptr loc("all.mlir":1469:21), %arg1: i64 loc("all.mlir":1469:39), %arg2: i64 loc("all.mlir":1469:51), %arg3: i64 loc("all.mlir":1469:63), %arg4: i64 loc("all.mlir":1469:75)) {
      tirx_ptx.st v4.b64(%arg0, %arg1, %arg2, %arg3, %arg4) : (!tirx.ptr, i64, i64, i64, i64) -> () loc("all.mlir":1470:7)
      tirx.return loc("all.mlir":1471:7)
    } loc("all.mlir":1469:5)
    tirx.func @f312(%arg0: !tirx.ptr loc("all.mlir":1473:21), %arg1: i32 loc("all.mlir":1473:39), %arg2: !tirx.ptr loc("all.mlir":1473:51)) {
      tirx_ptx.st.async "mbarrier::complete_tx::bytes.b32"(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, !tirx.ptr) -> () loc("all.mlir":1474:7)
      tirx.return loc("all.mlir":1475:7)
    } loc("all.mlir":1473:5)
    tirx.func @f313(%arg0: !tirx.ptr loc("all.mlir":1477:21), %arg1: i16 loc("all.mlir":1477:39)) {
      tirx_ptx.st.async release.gpu.b16(%arg0, %arg1) : (!tirx.ptr, i16) -> () loc("all.mlir":1478:7)
      tirx.return loc("all.mlir":1479:7)
    } loc("all.mlir":1477:5)
    tirx.func @f314(%arg0: !tirx.ptr loc("all.mlir":1481:21), %arg1: i64 loc("all.mlir":1481:39)) {
      tirx_ptx.st.bulk(%arg0, %arg1) : (!tirx.ptr, i64) -> () loc("all.mlir":1482:7)
      tirx.return loc("all.mlir":1483:7)
    } loc("all.mlir":1481:5)
    tirx.func @f315(%arg0: !tirx.ptr loc("all.mlir":1485:21), %arg1: i32 loc("all.mlir":1485:39)) {
      tirx_ptx.stmatrix sync.aligned.m8n8.x1.b16(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1486:7)
      tirx.return loc("all.mlir":1487:7)
    } loc("all.mlir":1485:5)
    tirx.func @f316(%arg0: !tirx.ptr loc("all.mlir":1489:21), %arg1: i32 loc("all.mlir":1489:39)) {
      tirx_ptx.stmatrix sync.aligned.m16n8.x1.trans.b8(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1490:7)
      tirx.return loc("all.mlir":1491:7)
    } loc("all.mlir":1489:5)
    tirx.func @f317(%arg0: i16 loc("all.mlir":1493:21), %arg1: i16 loc("all.mlir":1493:33)) {
      %0 = tirx_ptx.sub u16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":1494:12)
      tirx.return loc("all.mlir":1495:7)
    } loc("all.mlir":1493:5)
    tirx.func @f318(%arg0: f32 loc("all.mlir":1497:21), %arg1: f32 loc("all.mlir":1497:33)) {
      %0 = tirx_ptx.sub f32(%arg0, %arg1) : (f32, f32) -> f32 loc("all.mlir":1498:12)
      tirx.return loc("all.mlir":1499:7)
    } loc("all.mlir":1497:5)
    tirx.func @f319(%arg0: f16 loc("all.mlir":1501:21), %arg1: f16 loc("all.mlir":1501:33)) {
      %0 = tirx_ptx.sub f16(%arg0, %arg1) : (f16, f16) -> f16 loc("all.mlir":1502:12)
      tirx.return loc("all.mlir":1503:7)
    } loc("all.mlir":1501:5)
    tirx.func @f320(%arg0: f16 loc("all.mlir":1505:21), %arg1: f32 loc("all.mlir":1505:33)) {
      %0 = tirx_ptx.sub f32.f16(%arg0, %arg1) : (f16, f32) -> f32 loc("all.mlir":1506:12)
      tirx.return loc("all.mlir":1507:7)
    } loc("all.mlir":1505:5)
    tirx.func @f321(%arg0: i32 loc("all.mlir":1509:21), %arg1: i64 loc("all.mlir":1509:33)) {
      %0 = tirx_ptx.sub f32x2.f16x2.f32x2(%arg0, %arg1) : (i32, i64) -> i64 loc("all.mlir":1510:12)
      tirx.return loc("all.mlir":1511:7)
    } loc("all.mlir":1509:5)
    tirx.func @f322(%arg0: i64 loc("all.mlir":1513:21), %arg1: i64 loc("all.mlir":1513:33)) {
      %0 = tirx_ptx.sub rz.ftz.f16x2.f32x2.f32x2(%arg0, %arg1) : (i64, i64) -> i32 loc("all.mlir":1514:12)
      tirx.return loc("all.mlir":1515:7)
    } loc("all.mlir":1513:5)
    tirx.func @f323(%arg0: i64 loc("all.mlir":1517:21), %arg1: i64 loc("all.mlir":1517:33)) {
      %0 = tirx_ptx.sub rz.bf16x2.f32x2.f32x2(%arg0, %arg1) : (i64, i64) -> i32 loc("all.mlir":1518:12)
      tirx.return loc("all.mlir":1519:7)
    } loc("all.mlir":1517:5)
    tirx.func @f324(%arg0: i32 loc("all.mlir":1521:21), %arg1: i32 loc("all.mlir":1521:33)) {
      %0 = tirx_ptx.szext clamp.u32(%arg0, %arg1) : (i32, i32) -> i32 loc("all.mlir":1522:12)
      tirx.return loc("all.mlir":1523:7)
    } loc("all.mlir":1521:5)
    tirx.func @f325(%arg0: f16 loc("all.mlir":1525:21)) {
      %0 = tirx_ptx.tanh approx.f16(%arg0) : (f16) -> f16 loc("all.mlir":1526:12)
      tirx.return loc("all.mlir":1527:7)
    } loc("all.mlir":1525:5)
    tirx.func @f326(%arg0: !tirx.ptr loc("all.mlir":1529:21), %arg1: i32 loc("all.mlir":1529:39)) {
      tirx_ptx.tcgen05.alloc "cta_group::1.sync.aligned.b32"(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1530:7)
      tirx.return loc("all.mlir":1531:7)
    } loc("all.mlir":1529:5)
    tirx.func @f327(%arg0: !tirx.ptr loc("all.mlir":1533:21)) {
      tirx_ptx.tcgen05.commit "cta_group::1.mbarrier::arrive::one.b64"(%arg0) : (!tirx.ptr) -> () loc("all.mlir":1534:7)
      tirx.return loc("all.mlir":1535:7)
    } loc("all.mlir":1533:5)
    tirx.func @f328(%arg0: i32 loc("all.mlir":1537:21), %arg1: i64 loc("all.mlir":1537:33)) {
      tirx_ptx.tcgen05.cp "cta_group::1.128x256b"(%arg0, %arg1) : (i32, i64) -> () loc("all.mlir":1538:7)
      tirx.return loc("all.mlir":1539:7)
    } loc("all.mlir":1537:5)
    tirx.func @f329(%arg0: i32 loc("all.mlir":1541:21), %arg1: i32 loc("all.mlir":1541:33)) {
      tirx_ptx.tcgen05.dealloc "cta_group::1.sync.aligned.b32"(%arg0, %arg1) : (i32, i32) -> () loc("all.mlir":1542:7)
      tirx.return loc("all.mlir":1543:7)
    } loc("all.mlir":1541:5)
    tirx.func @f330() {
      tirx_ptx.tcgen05.fence "fence::before_thread_sync"() loc("all.mlir":1546:7)
      tirx.return loc("all.mlir":1547:7)
    } loc("all.mlir":1545:5)
    tirx.func @f331(%arg0: i32 loc("all.mlir":1549:21)) {
      %0 = tirx_ptx.tcgen05.ld sync.aligned.16x64b.x1.b32(%arg0) : (i32) -> i32 loc("all.mlir":1550:12)
      tirx.return loc("all.mlir":1551:7)
    } loc("all.mlir":1549:5)
    tirx.func @f332(%arg0: i32 loc("all.mlir":1553:21)) {
      %0:3 = tirx_ptx.tcgen05.ld red.sync.aligned.32x32b.x2.min.u32(%arg0) : (i32) -> (i32, i32, i32) loc("all.mlir":1554:14)
      tirx.return loc("all.mlir":1555:7)
    } loc("all.mlir":1553:5)
    tirx.func @f333(%arg0: i32 loc("all.mlir":1557:21)) {
      %0:3 = tirx_ptx.tcgen05.ld "spcompress.sync.aligned.32x32b.x4.min.sp::2:4.f32.b2"(%arg0) : (i32) -> (i32, i32, i32) loc("all.mlir":1558:14)
      tirx.return loc("all.mlir":1559:7)
    } loc("all.mlir":1557:5)
    tirx.func @f334(%arg0: i32 loc("all.mlir":1561:21), %arg1: i64 loc("all.mlir":1561:33), %arg2: i64 loc("all.mlir":1561:45), %arg3: i32 loc("all.mlir":1561:57), %arg4: i32 loc("all.mlir":1561:69), %arg5: i32 loc("all.mlir":1561:81), %arg6: i32 loc("all.mlir":1561:93), %arg7: i32 loc("all.mlir":1561:105), %arg8: i1 loc("all.mlir":1561:117)) {
      tirx_ptx.tcgen05.mma "cta_group::1.kind::f16"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (i32, i64, i64, i32, i32, i32, i32, i32, i1) -> () loc("all.mlir":1562:7)
      tirx.return loc("all.mlir":1563:7)
    } loc("all.mlir":1561:5)
    tirx.func @f335(%arg0: i32 loc("all.mlir":1565:21), %arg1: i64 loc("all.mlir":1565:33), %arg2: i64 loc("all.mlir":1565:45), %arg3: i32 loc("all.mlir":1565:57), %arg4: i32 loc("all.mlir":1565:69), %arg5: i32 loc("all.mlir":1565:81), %arg6: i1 loc("all.mlir":1565:93)) {
      tirx_ptx.tcgen05.mma "cta_group::1.kind::mxf8f6f4.block_scale"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i64, i64, i32, i32, i32, i1) -> () loc("all.mlir":1566:7)
      tirx.return loc("all.mlir":1567:7)
    } loc("all.mlir":1565:5)
    tirx.func @f336(%arg0: i32 loc("all.mlir":1569:21), %arg1: i64 loc("all.mlir":1569:33), %arg2: i64 loc("all.mlir":1569:45), %arg3: i32 loc("all.mlir":1569:57), %arg4: i1 loc("all.mlir":1569:69)) {
      tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i64, i64, i32, i1) -> () loc("all.mlir":1570:7)
      tirx.return loc("all.mlir":1571:7)
    } loc("all.mlir":1569:5)
    tirx.func @f337(%arg0: i32 loc("all.mlir":1573:21), %arg1: i64 loc("all.mlir":1573:33), %arg2: i64 loc("all.mlir":1573:45), %arg3: i32 loc("all.mlir":1573:57), %arg4: i1 loc("all.mlir":1573:69), %arg5: i64 loc("all.mlir":1573:80)) {
      tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5) : (i32, i64, i64, i32, i1, i64) -> () loc("all.mlir":1574:7)
      tirx.return loc("all.mlir":1575:7)
    } loc("all.mlir":1573:5)
    tirx.func @f338(%arg0: i32 loc("all.mlir":1577:21), %arg1: i32 loc("all.mlir":1577:33), %arg2: i64 loc("all.mlir":1577:45), %arg3: i32 loc("all.mlir":1577:57), %arg4: i32 loc("all.mlir":1577:69), %arg5: i32 loc("all.mlir":1577:81), %arg6: i32 loc("all.mlir":1577:93), %arg7: i32 loc("all.mlir":1577:105), %arg8: i1 loc("all.mlir":1577:117)) {
      tirx_ptx.tcgen05.mma "cta_group::1.kind::f16"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (i32, i32, i64, i32, i32, i32, i32, i32, i1) -> () loc("all.mlir":1578:7)
      tirx.return loc("all.mlir":1579:7)
    } loc("all.mlir":1577:5)
    tirx.func @f339(%arg0: i32 loc("all.mlir":1581:21), %arg1: i32 loc("all.mlir":1581:33), %arg2: i64 loc("all.mlir":1581:45), %arg3: i32 loc("all.mlir":1581:57), %arg4: i32 loc("all.mlir":1581:69), %arg5: i32 loc("all.mlir":1581:81), %arg6: i1 loc("all.mlir":1581:93)) {
      tirx_ptx.tcgen05.mma "cta_group::1.kind::mxf8f6f4.block_scale"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i32, i64, i32, i32, i32, i1) -> () loc("all.mlir":1582:7)
      tirx.return loc("all.mlir":1583:7)
    } loc("all.mlir":1581:5)
    tirx.func @f340(%arg0: i32 loc("all.mlir":1585:21), %arg1: i32 loc("all.mlir":1585:33), %arg2: i64 loc("all.mlir":1585:45), %arg3: i32 loc("all.mlir":1585:57), %arg4: i1 loc("all.mlir":1585:69)) {
      tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"(%arg0, %arg1, %arg2, %arg3, %arg4) : (i32, i32, i64, i32, i1) -> () loc("all.mlir":1586:7)
      tirx.return loc("all.mlir":1587:7)
    } loc("all.mlir":1585:5)
    tirx.func @f341(%arg0: i32 loc("all.mlir":1589:21), %arg1: i32 loc("all.mlir":1589:33), %arg2: i64 loc("all.mlir":1589:45), %arg3: i32 loc("all.mlir":1589:57), %arg4: i1 loc("all.mlir":1589:69), %arg5: i64 loc("all.mlir":1589:80)) {
      tirx_ptx.tcgen05.mma "ws.cta_group::1.kind::f16"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5) : (i32, i32, i64, i32, i1, i64) -> () loc("all.mlir":1590:7)
      tirx.return loc("all.mlir":1591:7)
    } loc("all.mlir":1589:5)
    tirx.func @f342() {
      tirx_ptx.tcgen05.relinquish_alloc_permit "cta_group::1.sync.aligned"() loc("all.mlir":1594:7)
      tirx.return loc("all.mlir":1595:7)
    } loc("all.mlir":1593:5)
    tirx.func @f343(%arg0: i32 loc("all.mlir":1597:21), %arg1: i32 loc("all.mlir":1597:33)) {
      tirx_ptx.tcgen05.st sync.aligned.16x64b.x1.b32(%arg0, %arg1) : (i32, i32) -> () loc("all.mlir":1598:7)
      tirx.return loc("all.mlir":1599:7)
    } loc("all.mlir":1597:5)
    tirx.func @f344() {
      tirx_ptx.tcgen05.wait "wait::ld.sync.aligned"() loc("all.mlir":1602:7)
      tirx.return loc("all.mlir":1603:7)
    } loc("all.mlir":1601:5)
    tirx.func @f345(%arg0: !tirx.ptr loc("all.mlir":1605:21), %arg1: i32 loc("all.mlir":1605:39)) {
      tirx_ptx.tensormap.cp_fenceproxy "global.shared::cta.tensormap::generic.release.cta.sync.aligned"(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1606:7)
      tirx.return loc("all.mlir":1607:7)
    } loc("all.mlir":1605:5)
    tirx.func @f346(%arg0: !tirx.ptr loc("all.mlir":1609:21), %arg1: i64 loc("all.mlir":1609:39)) {
      tirx_ptx.tensormap.replace tile.global_address.b1024.b64(%arg0, %arg1) : (!tirx.ptr, i64) -> () loc("all.mlir":1610:7)
      tirx.return loc("all.mlir":1611:7)
    } loc("all.mlir":1609:5)
    tirx.func @f347(%arg0: !tirx.ptr loc("all.mlir":1613:21), %arg1: i32 loc("all.mlir":1613:39)) {
      tirx_ptx.tensormap.replace tile.rank.b1024.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1614:7)
      tirx.return loc("all.mlir":1615:7)
    } loc("all.mlir":1613:5)
    tirx.func @f348(%arg0: !tirx.ptr loc("all.mlir":1617:21), %arg1: i32 loc("all.mlir":1617:39), %arg2: i32 loc("all.mlir":1617:51)) {
      tirx_ptx.tensormap.replace tile.box_dim.b1024.b32(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i32) -> () loc("all.mlir":1618:7)
      tirx.return loc("all.mlir":1619:7)
    } loc("all.mlir":1617:5)
    tirx.func @f349(%arg0: !tirx.ptr loc("all.mlir":1621:21), %arg1: i32 loc("all.mlir":1621:39), %arg2: i64 loc("all.mlir":1621:51)) {
      tirx_ptx.tensormap.replace tile.global_stride.b1024.b64(%arg0, %arg1, %arg2) : (!tirx.ptr, i32, i64) -> () loc("all.mlir":1622:7)
      tirx.return loc("all.mlir":1623:7)
    } loc("all.mlir":1621:5)
    tirx.func @f350(%arg0: !tirx.ptr loc("all.mlir":1625:21), %arg1: i32 loc("all.mlir":1625:39)) {
      tirx_ptx.tensormap.replace tile.elemtype.b1024.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1626:7)
      tirx.return loc("all.mlir":1627:7)
    } loc("all.mlir":1625:5)
    tirx.func @f351(%arg0: !tirx.ptr loc("all.mlir":1629:21), %arg1: i32 loc("all.mlir":1629:39)) {
      tirx_ptx.tensormap.replace tile.interleave_layout.b1024.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1630:7)
      tirx.return loc("all.mlir":1631:7)
    } loc("all.mlir":1629:5)
    tirx.func @f352(%arg0: !tirx.ptr loc("all.mlir":1633:21), %arg1: i32 loc("all.mlir":1633:39)) {
      tirx_ptx.tensormap.replace tile.swizzle_mode.b1024.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1634:7)
      tirx.return loc("all.mlir":1635:7)
    } loc("all.mlir":1633:5)
    tirx.func @f353(%arg0: !tirx.ptr loc("all.mlir":1637:21), %arg1: i32 loc("all.mlir":1637:39)) {
      tirx_ptx.tensormap.replace tile.fill_mode.b1024.b32(%arg0, %arg1) : (!tirx.ptr, i32) -> () loc("all.mlir":1638:7)
      tirx.return loc("all.mlir":1639:7)
    } loc("all.mlir":1637:5)
    tirx.func @f354(%arg0: f32 loc("all.mlir":1641:21)) {
      %0 = tirx_ptx.testp finite.f32(%arg0) : (f32) -> i1 loc("all.mlir":1642:12)
      tirx.return loc("all.mlir":1643:7)
    } loc("all.mlir":1641:5)
    tirx.func @f355() {
      tirx_ptx.trap() loc("all.mlir":1646:7)
      tirx.return loc("all.mlir":1647:7)
    } loc("all.mlir":1645:5)
    tirx.func @f356(%arg0: i1 loc("all.mlir":1649:21), %arg1: i32 loc("all.mlir":1649:32)) {
      %0 = tirx_ptx.vote.sync all.pred(%arg0, %arg1) : (i1, i32) -> i1 loc("all.mlir":1650:12)
      tirx.return loc("all.mlir":1651:7)
    } loc("all.mlir":1649:5)
    tirx.func @f357(%arg0: i1 loc("all.mlir":1653:21), %arg1: i32 loc("all.mlir":1653:32)) {
      %0 = tirx_ptx.vote.sync ballot.b32(%arg0, %arg1) : (i1, i32) -> i32 loc("all.mlir":1654:12)
      tirx.return loc("all.mlir":1655:7)
    } loc("all.mlir":1653:5)
    tirx.func @f358() {
      tirx_ptx.wgmma.commit_group sync.aligned() loc("all.mlir":1658:7)
      tirx.return loc("all.mlir":1659:7)
    } loc("all.mlir":1657:5)
    tirx.func @f359() {
      tirx_ptx.wgmma.fence sync.aligned() loc("all.mlir":1662:7)
      tirx.return loc("all.mlir":1663:7)
    } loc("all.mlir":1661:5)
    tirx.func @f360(%arg0: i32 loc("all.mlir":1665:21), %arg1: i32 loc("all.mlir":1665:33), %arg2: i64 loc("all.mlir":1665:45), %arg3: i64 loc("all.mlir":1665:57), %arg4: i1 loc("all.mlir":1665:69), %arg5: i32 loc("all.mlir":1665:80), %arg6: i32 loc("all.mlir":1665:92), %arg7: i32 loc("all.mlir":1665:104), %arg8: i32 loc("all.mlir":1665:116)) {
      %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f16.f16.f16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (i32, i32, i64, i64, i1, i32, i32, i32, i32) -> (i32, i32) loc("all.mlir":1666:14)
      tirx.return loc("all.mlir":1667:7)
    } loc("all.mlir":1665:5)
    tirx.func @f361(%arg0: i32 loc("all.mlir":1669:21), %arg1: i32 loc("all.mlir":1669:33), %arg2: i32 loc("all.mlir":1669:45), %arg3: i32 loc("all.mlir":1669:57), %arg4: i32 loc("all.mlir":1669:69), %arg5: i32 loc("all.mlir":1669:81), %arg6: i64 loc("all.mlir":1669:93), %arg7: i1 loc("all.mlir":1669:105), %arg8: i32 loc("all.mlir":1669:116), %arg9: i32 loc("all.mlir":1669:128), %arg10: i32 loc("all.mlir":1669:140)) {
      %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f16.f16.f16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10) : (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (i32, i32) loc("all.mlir":1670:14)
      tirx.return loc("all.mlir":1671:7)
    } loc("all.mlir":1669:5)
    tirx.func @f362(%arg0: f32 loc("all.mlir":1673:21), %arg1: f32 loc("all.mlir":1673:33), %arg2: f32 loc("all.mlir":1673:45), %arg3: f32 loc("all.mlir":1673:57), %arg4: i64 loc("all.mlir":1673:69), %arg5: i64 loc("all.mlir":1673:81), %arg6: i1 loc("all.mlir":1673:93), %arg7: i32 loc("all.mlir":1673:104), %arg8: i32 loc("all.mlir":1673:116), %arg9: i32 loc("all.mlir":1673:128), %arg10: i32 loc("all.mlir":1673:140)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.bf16.bf16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10) : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1674:14)
      tirx.return loc("all.mlir":1675:7)
    } loc("all.mlir":1673:5)
    tirx.func @f363(%arg0: f32 loc("all.mlir":1677:21), %arg1: f32 loc("all.mlir":1677:33), %arg2: f32 loc("all.mlir":1677:45), %arg3: f32 loc("all.mlir":1677:57), %arg4: i32 loc("all.mlir":1677:69), %arg5: i32 loc("all.mlir":1677:81), %arg6: i32 loc("all.mlir":1677:93), %arg7: i32 loc("all.mlir":1677:105), %arg8: i64 loc("all.mlir":1677:117), %arg9: i1 loc("all.mlir":1677:129), %arg10: i32 loc("all.mlir":1677:140), %arg11: i32 loc("all.mlir":1677:153), %arg12: i32 loc("all.mlir":1677:166)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.bf16.bf16(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12) : (f32, f32, f32, f32, i32, i32, i32, i32, i64, i1, i32, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1678:14)
      tirx.return loc("all.mlir":1679:7)
    } loc("all.mlir":1677:5)
    tirx.func @f364(%arg0: f32 loc("all.mlir":1681:21), %arg1: f32 loc("all.mlir":1681:33), %arg2: f32 loc("all.mlir":1681:45), %arg3: f32 loc("all.mlir":1681:57), %arg4: i64 loc("all.mlir":1681:69), %arg5: i64 loc("all.mlir":1681:81), %arg6: i1 loc("all.mlir":1681:93), %arg7: i32 loc("all.mlir":1681:104), %arg8: i32 loc("all.mlir":1681:116)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k8.f32.tf32.tf32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8) : (f32, f32, f32, f32, i64, i64, i1, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1682:14)
      tirx.return loc("all.mlir":1683:7)
    } loc("all.mlir":1681:5)
    tirx.func @f365(%arg0: f32 loc("all.mlir":1685:21), %arg1: f32 loc("all.mlir":1685:33), %arg2: f32 loc("all.mlir":1685:45), %arg3: f32 loc("all.mlir":1685:57), %arg4: i32 loc("all.mlir":1685:69), %arg5: i32 loc("all.mlir":1685:81), %arg6: i32 loc("all.mlir":1685:93), %arg7: i32 loc("all.mlir":1685:105), %arg8: i64 loc("all.mlir":1685:117), %arg9: i1 loc("all.mlir":1685:129), %arg10: i32 loc("all.mlir":1685:140), %arg11: i32 loc("all.mlir":1685:153)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k8.f32.tf32.tf32(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9, %arg10, %arg11) : (f32, f32, f32, f32, i32, i32, i32, i32, i64, i1, i32, i32) -> (f32, f32, f32, f32) loc("all.mlir":1686:14)
      tirx.return loc("all.mlir":1687:7)
    } loc("all.mlir":1685:5)
    tirx.func @f366(%arg0: i32 loc("all.mlir":1689:21), %arg1: i32 loc("all.mlir":1689:33), %arg2: i64 loc("all.mlir":1689:45), %arg3: i64 loc("all.mlir":1689:57), %arg4: i1 loc("all.mlir":1689:69), %arg5: i32 loc("all.mlir":1689:80), %arg6: i32 loc("all.mlir":1689:92)) {
      %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i32, i64, i64, i1, i32, i32) -> (i32, i32) loc("all.mlir":1690:14)
      tirx.return loc("all.mlir":1691:7)
    } loc("all.mlir":1689:5)
    tirx.func @f367(%arg0: i32 loc("all.mlir":1693:21), %arg1: i32 loc("all.mlir":1693:33), %arg2: i32 loc("all.mlir":1693:45), %arg3: i32 loc("all.mlir":1693:57), %arg4: i32 loc("all.mlir":1693:69), %arg5: i32 loc("all.mlir":1693:81), %arg6: i64 loc("all.mlir":1693:93), %arg7: i1 loc("all.mlir":1693:105), %arg8: i32 loc("all.mlir":1693:116), %arg9: i32 loc("all.mlir":1693:128)) {
      %0:2 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.f16.e4m3.e4m3(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, i32, i32, i64, i1, i32, i32) -> (i32, i32) loc("all.mlir":1694:14)
      tirx.return loc("all.mlir":1695:7)
    } loc("all.mlir":1693:5)
    tirx.func @f368(%arg0: i32 loc("all.mlir":1697:21), %arg1: i32 loc("all.mlir":1697:33), %arg2: i32 loc("all.mlir":1697:45), %arg3: i32 loc("all.mlir":1697:57), %arg4: i64 loc("all.mlir":1697:69), %arg5: i64 loc("all.mlir":1697:81), %arg6: i1 loc("all.mlir":1697:93)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.s32.s8.s8(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i32, i32, i32, i64, i64, i1) -> (i32, i32, i32, i32) loc("all.mlir":1698:14)
      tirx.return loc("all.mlir":1699:7)
    } loc("all.mlir":1697:5)
    tirx.func @f369(%arg0: i32 loc("all.mlir":1701:21), %arg1: i32 loc("all.mlir":1701:33), %arg2: i32 loc("all.mlir":1701:45), %arg3: i32 loc("all.mlir":1701:57), %arg4: i32 loc("all.mlir":1701:69), %arg5: i32 loc("all.mlir":1701:81), %arg6: i32 loc("all.mlir":1701:93), %arg7: i32 loc("all.mlir":1701:105), %arg8: i64 loc("all.mlir":1701:117), %arg9: i1 loc("all.mlir":1701:129)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k32.s32.s8.s8(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1) -> (i32, i32, i32, i32) loc("all.mlir":1702:14)
      tirx.return loc("all.mlir":1703:7)
    } loc("all.mlir":1701:5)
    tirx.func @f370(%arg0: i32 loc("all.mlir":1705:21), %arg1: i32 loc("all.mlir":1705:33), %arg2: i32 loc("all.mlir":1705:45), %arg3: i32 loc("all.mlir":1705:57), %arg4: i64 loc("all.mlir":1705:69), %arg5: i64 loc("all.mlir":1705:81), %arg6: i1 loc("all.mlir":1705:93)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k256.s32.b1.b1.and.popc(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (i32, i32, i32, i32, i64, i64, i1) -> (i32, i32, i32, i32) loc("all.mlir":1706:14)
      tirx.return loc("all.mlir":1707:7)
    } loc("all.mlir":1705:5)
    tirx.func @f371(%arg0: i32 loc("all.mlir":1709:21), %arg1: i32 loc("all.mlir":1709:33), %arg2: i32 loc("all.mlir":1709:45), %arg3: i32 loc("all.mlir":1709:57), %arg4: i32 loc("all.mlir":1709:69), %arg5: i32 loc("all.mlir":1709:81), %arg6: i32 loc("all.mlir":1709:93), %arg7: i32 loc("all.mlir":1709:105), %arg8: i64 loc("all.mlir":1709:117), %arg9: i1 loc("all.mlir":1709:129)) {
      %0:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k256.s32.b1.b1.and.popc(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg7, %arg8, %arg9) : (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1) -> (i32, i32, i32, i32) loc("all.mlir":1710:14)
      tirx.return loc("all.mlir":1711:7)
    } loc("all.mlir":1709:5)
    tirx.func @f372(%arg0: i32 loc("all.mlir":1713:21)) {
      tirx_ptx.wgmma.wait_group sync.aligned(%arg0) : (i32) -> () loc("all.mlir":1714:7)
      tirx.return loc("all.mlir":1715:7)
    } loc("all.mlir":1713:5)
    tirx.func @f373(%arg0: i16 loc("all.mlir":1717:21), %arg1: i16 loc("all.mlir":1717:33)) {
      %0 = tirx_ptx.xor b16(%arg0, %arg1) : (i16, i16) -> i16 loc("all.mlir":1718:12)
      tirx.return loc("all.mlir":1719:7)
    } loc("all.mlir":1717:5)
  } loc("all.mlir":224:3)
  module attributes {tirx.fast_math, tirx.ftz, tirx.register_usage_level = 10 : i64} {
    tirx.func private @tiles(%arg0: !tirx.tensor<8xf32, local> loc("all.mlir":1723:30), %arg1: !tirx.tensor<1xf32, local> loc("all.mlir":1723:65), %arg2: !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>> loc("all.mlir":1723:100), %arg3: f32 loc("all.mlir":1723:225), %arg4: i1 loc("all.mlir":1723:237)) {
      tirx_tile.cast thread %arg0, %arg0 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1724:7)
      tirx_tile.reciprocal thread %arg0, %arg0 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1725:7)
      tirx_tile.silu thread %arg0, %arg0 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1726:7)
      tirx_tile.sqrt thread %arg0, %arg0 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1727:7)
      tirx_tile.permute_layout thread %arg0, %arg0 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1728:7)
      tirx_tile.exp warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1729:7)
      tirx_tile.exp2 warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1730:7)
      tirx_tile.log2 warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1731:7)
      tirx_tile.add warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1732:7)
      tirx_tile.sub warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1733:7)
      tirx_tile.mul warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1734:7)
      tirx_tile.fdiv warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1735:7)
      tirx_tile.maximum warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1736:7)
      tirx_tile.minimum warp %arg0, %arg0, %arg3 : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1737:7)
      tirx_tile.sum cta %arg1, %arg0 {accumulate, axes = array<i64: 0>} : !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1738:7)
      tirx_tile.max cta %arg1, %arg0 {accumulate, axes = array<i64: 0>} : !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1739:7)
      tirx_tile.min cta %arg1, %arg0 {accumulate, axes = array<i64: 0>} : !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1740:7)
      tirx_tile.fill warpgroup %arg0, %arg3 : !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1741:7)
      tirx_tile.fma thread %arg0, %arg0, %arg3, %arg3 with (rounding_mode = "rz") : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32, f32 loc("all.mlir":1742:7)
      tirx_tile.binary_chain thread %arg0, %arg0, %arg3, %arg3 {first = "add", reverse, second = "sub"} : !tirx.tensor<8xf32, local>, !tirx.tensor<8xf32, local>, f32, f32 loc("all.mlir":1743:7)
      tirx_tile.reduce_negate thread %arg1, %arg0 {reduction = "max"} : !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1744:7)
      tirx_tile.unary_reduce thread %arg0, %arg1, %arg0 {function = "exp", reduction = "sum"} : !tirx.tensor<8xf32, local>, !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local> loc("all.mlir":1745:7)
      tirx_tile.binary_reduce thread %arg0, %arg1, %arg0, %arg3 {function = "mul", reduction = "min"} : !tirx.tensor<8xf32, local>, !tirx.tensor<1xf32, local>, !tirx.tensor<8xf32, local>, f32 loc("all.mlir":1746:7)
      tirx_tile.gemm warp %arg2, %arg2, %arg2, %arg2, %arg3, %arg3 {transpose_a, transpose_b} : !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, f32, f32 loc("all.mlir":1747:7)
      tirx_tile.gemm_async thread %arg2, %arg2, %arg2, %arg4 {transpose_b} : !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, !tirx.tensor<16x16xf32, shared, layout = <(?) : (1), replica (2) : (1@warpid), offset (?), swizzle(2, 3, 3, outer)>>, i1 loc("all.mlir":1748:7)
      tirx.return loc("all.mlir":1749:7)
    } loc("all.mlir":1723:5)
    tirx.func @options(%arg0: !tirx.ptr<f32> loc("all.mlir":1751:24), %arg1: i32 {tirx.unsigned} loc("all.mlir":1751:47), %arg2: f32 loc("all.mlir":1751:75), %arg3: i1 loc("all.mlir":1751:87)) {
      tirx.device_entry grid [%arg1] block [%arg1] cluster [%arg1] preferred [%arg1] attributes {cooperative, dependent_launch, dynamic_shared_bytes = 64 : i64, max_blocks_per_cluster = 2 : i64, min_blocks_per_sm = 1 : i64, required_block_size} {
        %0 = tirx_ptx.addr %arg0, %arg1 attrs {where = "next"} : !tirx.ptr<f32> loc("all.mlir":1753:14)
        %1 = tirx_ptx.ld global.f32(%0) if %arg3 else %arg2 attrs {list = [1, 2.500000e+00, true]} : (!tirx.ptr<f32>) -> f32 loc("all.mlir":1754:14)
        scf.for %arg4 = %arg1 to %arg1 step %arg1  : i32 {
          tirx.store volatile %1, %arg0[%arg4] : !tirx.ptr<f32> loc("all.mlir":1756:11)
        } {tirx.bind = #gpu.thread<x>, tirx.parallel, tirx.unroll, tirx.unroll_hint = 2 : i64, tirx.vectorize} loc("all.mlir":1755:9)
      } loc("all.mlir":1752:7)
      tirx.device_entry attributes {max_registers = 32 : i64} {
      } loc("all.mlir":1759:7)
      tirx.return loc("all.mlir":1761:7)
    } loc("all.mlir":1751:5)
  } loc("all.mlir":1722:3)
} loc("all.mlir":1:1)

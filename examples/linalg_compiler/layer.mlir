// y = (a * b) + bias

func.func @layer(%a: memref<32x24xf32>, %b: memref<24x40xf32>, %bias: memref<32x40xf32>,
                 %y: memref<32x40xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%y : memref<32x40xf32>)
  linalg.matmul ins(%a, %b : memref<32x24xf32>, memref<24x40xf32>) outs(%y : memref<32x40xf32>)
  linalg.add ins(%y, %bias : memref<32x40xf32>, memref<32x40xf32>) outs(%y : memref<32x40xf32>)
  return
}

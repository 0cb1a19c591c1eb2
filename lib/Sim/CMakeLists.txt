add_library(TIRxSim STATIC
  Check/Barriers.cpp
  Check/Clock.cpp
  Check/Definedness.cpp
  Check/Explanations.cpp
  Check/Findings.cpp
  Check/Flags.cpp
  Check/History.cpp
  Check/Lifetimes.cpp
  Check/Order.cpp
  Check/OrderListener.cpp
  Check/ProductRegisters.cpp
  Check/Races.cpp
  Check/Session.cpp
  Check/TensorLoads.cpp
  Check/Trials.cpp
  Check/UndefinedBits.cpp
  Decoder.cpp
  Driver.cpp
  GlobalMemory.cpp
  Instructions/AsyncCopy.cpp
  Instructions/Atomic.cpp
  Instructions/Barrier.cpp
  Instructions/Bits.cpp
  Instructions/Compare.cpp
  Instructions/Compression.cpp
  Instructions/Control.cpp
  Instructions/Convert.cpp
  Instructions/Fence.cpp
  Instructions/Float.cpp
  Instructions/FloatMath.cpp
  Instructions/Fragments.cpp
  Instructions/Integer.cpp
  Instructions/MBarrier.cpp
  Instructions/MMA.cpp
  Instructions/Matrix.cpp
  Instructions/MatrixMove.cpp
  Instructions/Memory.cpp
  Instructions/Move.cpp
  Instructions/Multimem.cpp
  Instructions/Products.cpp
  Instructions/RegisterPool.cpp
  Instructions/SharedMatrix.cpp
  Instructions/TensorCopy.cpp
  Instructions/TensorCore.cpp
  Instructions/TensorCoreCopy.cpp
  Instructions/TensorMemory.cpp
  Instructions/TensorProduct.cpp
  Instructions/TensorTransfer.cpp
  Instructions/WGMMA.cpp
  Instructions/WMMA.cpp
  Instructions/Warp.cpp
  Launch.cpp
  Names.cpp
  Numbers.cpp
  ObserverListener.cpp
  Operands.cpp
  Parser.cpp
  RegisterFile.cpp
  Scheduler.cpp
  SpecialRegisters.cpp
  TensorMap.cpp
  TensorName.cpp
  Thread.cpp
  Vectors.cpp
  Warp.cpp
  Window.cpp
  Work.cpp
)
target_include_directories(TIRxSim PRIVATE .)
# Each PTX instruction rounds once, in the mode that it names.
target_compile_options(TIRxSim PRIVATE -ffp-contract=off)
# The shared precompiled header would tie this library to MLIR.
target_precompile_headers(TIRxSim PRIVATE Decoder.h)
target_link_libraries(TIRxSim PUBLIC LLVMSupport)
tirx_install(TIRxSim)

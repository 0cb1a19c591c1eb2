// Calls an exported kernel from C++, with nothing of tirx-mlir present.
//
//   tirx-compile examples/leaky_relu.mlir --arch=sm_90a --emit=so -o relu.so
//   c++ examples/call_from_cpp.cpp $(tvm-ffi-config --cxxflags --ldflags
//   --libs) -o call
//   ./call relu.so
//
// With --empty it passes tensors of no rows, which needs no GPU.

#include <dlfcn.h>
#include <tvm/ffi/container/tensor.h>
#include <tvm/ffi/extra/module.h>

#include <iostream>

/// Any framework's memory would do. This is managed, so the host can read it.
static float *allocate(size_t count) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW), *context = nullptr;
  float *data = nullptr;
  auto call = [&](const char *name, auto... arguments) {
    if (!driver || reinterpret_cast<int (*)(decltype(arguments)...)>(
                       dlsym(driver, name))(arguments...))
      throw std::runtime_error(std::string(name) + " failed");
  };
  call("cuInit", 0U);
  call("cuDevicePrimaryCtxRetain", &context, 0);
  call("cuCtxSetCurrent", context);
  call("cuMemAllocManaged", &data, count * sizeof(float), 1U);
  return data;
}

int main(int argc, char **argv) try {
  if (argc < 2)
    throw std::runtime_error("usage: call LIBRARY [--empty]");
  tvm::ffi::Module library = tvm::ffi::Module::LoadFromFile(argv[1]);
  tvm::ffi::Function leakyRelu = library->GetFunction("leaky_relu").value();

  int64_t shape[] = {argc > 2 ? 0 : 4, 256};
  auto makeTensor = [&] {
    float *data = shape[0] ? allocate(shape[0] * shape[1]) : nullptr;
    return DLTensor{data,  {kDLCUDA, 0}, 2, {kDLFloat, 32, 1},
                    shape, nullptr,      0};
  };
  DLTensor x = makeTensor(), y = makeTensor();
  leakyRelu(&x, &y, 0.1);
  std::cout << "launched " << shape[0] << " rows\n";
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}

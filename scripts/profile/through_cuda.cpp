// NVIDIA's profiler sees only CUDA. Preloaded into clatter, this keeps the buffers in CUDA's memory
// and launches there the very PTX that NVIDIA's OpenCL compiled, so that Nsight Compute can count:
//
//   g++ -shared -fPIC -o through_cuda.so through_cuda.cpp -I/usr/local/cuda/include -lcuda
//   ncu --clock-control none env LD_PRELOAD=./through_cuda.so clatter run deck.yaml
//
// It serves one thread, and never frees.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <cuda.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <regex>
#include <string>
#include <vector>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

struct Kernel {
  CUfunction function = nullptr;
  std::map<cl_uint, std::string> arguments;
};

std::map<cl_mem, CUdeviceptr> buffers;
std::map<cl_kernel, Kernel> kernels;

cl_int checked(CUresult status) {
  if (status == CUDA_SUCCESS) return CL_SUCCESS;
  std::fprintf(stderr, "CUDA failed with %d\n", status);
  std::exit(3);
}

void enter_cuda() {
  static CUcontext context = nullptr;
  if (!context) {
    checked(cuInit(0));
    checked(cuDevicePrimaryCtxRetain(&context, 0));
  }
  checked(cuCtxSetCurrent(context));
}

/// OpenCL passes a launch's offsets and sizes in registers that CUDA does not set.
std::string ptx_of(cl_program program) {
  std::size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string ptx(size, '\0');
  char* start = ptx.data();
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, &start, nullptr);
  ptx = std::regex_replace(ptx, std::regex("%envreg6"), "%nctaid.x");
  return std::regex_replace(ptx, std::regex("%envreg[0-9]+"), "0");
}

}  // namespace

extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                      cl_int* status) {
  enter_cuda();
  const cl_mem handle = REAL(clCreateBuffer)(context, flags, size, host, status);
  checked(cuMemAlloc(&buffers[handle], size));
  return handle;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  enter_cuda();
  const cl_kernel handle = REAL(clCreateKernel)(program, name, status);
  CUmodule module = nullptr;
  checked(cuModuleLoadData(&module, ptx_of(program).c_str()));
  checked(cuModuleGetFunction(&(kernels[handle] = {}).function, module, name));
  return handle;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (size == sizeof(cl_mem)) {
    const auto buffer = buffers.find(*static_cast<const cl_mem*>(value));
    if (buffer != buffers.end()) value = &buffer->second;
  }
  kernels[kernel].arguments[index].assign(static_cast<const char*>(value), size);
  return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel kernel, cl_uint, const size_t*,
                              const size_t* items, const size_t* group, cl_uint, const cl_event*,
                              cl_event*) {
  std::vector<void*> arguments;
  for (auto& argument : kernels[kernel].arguments) arguments.push_back(argument.second.data());
  return checked(cuLaunchKernel(kernels[kernel].function, *items / *group, 1, 1, *group, 1, 1, 0,
                                nullptr, arguments.data(), nullptr));
}

cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem to, cl_bool, size_t offset, size_t size,
                            const void* from, cl_uint, const cl_event*, cl_event*) {
  return checked(cuMemcpyHtoD(buffers[to] + offset, from, size));
}

cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem from, cl_bool, size_t offset, size_t size,
                           void* to, cl_uint, const cl_event*, cl_event*) {
  return checked(cuMemcpyDtoH(to, buffers[from] + offset, size));
}

cl_int clEnqueueCopyBuffer(cl_command_queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint, const cl_event*, cl_event*) {
  return checked(cuMemcpyDtoD(buffers[to] + to_offset, buffers[from] + from_offset, size));
}

cl_int clEnqueueFillBuffer(cl_command_queue, cl_mem buffer, const void* pattern, size_t,
                           size_t offset, size_t size, cl_uint, const cl_event*, cl_event*) {
  return checked(cuMemsetD8(buffers[buffer] + offset, *static_cast<const char*>(pattern), size));
}

cl_int clFinish(cl_command_queue) {
  enter_cuda();
  return checked(cuCtxSynchronize());
}
}

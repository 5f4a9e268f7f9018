// Preloaded into clatter by tests, this stands between it and OpenCL. A call fails as on a broken
// device once a file with the fault's name exists in the current folder.
#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop
#include <dlfcn.h>
#include <unistd.h>

namespace {

bool has_fault(const char* name) { return access(name, F_OK) == 0; }

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C" {

/// Under another name, PoCL's programs are cached as a GPU's are.
cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info fact, size_t size, void* value,
                         size_t* written) {
  const cl_int status = REAL(clGetPlatformInfo)(platform, fact, size, value, written);
  if (fact == CL_PLATFORM_NAME && value && has_fault("renamed")) *static_cast<char*>(value) = '_';
  return status;
}

cl_int clFinish(cl_command_queue queue) {
  const cl_int status = REAL(clFinish)(queue);
  return has_fault("lost") ? CL_OUT_OF_RESOURCES : status;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* data) {
  if (has_fault("unbuildable")) options = "-Dvoid=undeclared_type";
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                      cl_int* status) {
  if (!has_fault("full")) return REAL(clCreateBuffer)(context, flags, size, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// The least that any program pays to use a GPU through OpenCL: a context, a queue and one buffer.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>

int main() {
  std::array<cl_platform_id, 16> platforms{};
  cl_uint count = 0;
  clGetPlatformIDs(platforms.size(), platforms.data(), &count);
  for (cl_uint i = 0; i < count && i < platforms.size(); ++i) {
    cl_device_id device = nullptr;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, nullptr) != CL_SUCCESS)
      continue;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof count, nullptr, nullptr);
    const cl_int status =
        clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof count, &count, 0, nullptr, nullptr);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return status == CL_SUCCESS ? 0 : 1;
  }
  return 1;
}

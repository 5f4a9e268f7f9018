#include "device/buffer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "device/opencl.hpp"
#include "support/errors.hpp"

namespace clatter {

namespace {

cl::Buffer bound(const DeviceMemory& memory) {
  return cl::Buffer(static_cast<cl_mem>(memory.handle()), true);
}

}  // namespace

DeviceMemory::DeviceMemory(const Device& device, std::size_t bytes)
    : device_(&device), bytes_(bytes) {
  if (bytes > device.info().max_buffer_bytes) {
    throw SystemError(fmt::format(
        "an array of {:.3g} GB is too large for {}, which allows {:.3g} GB; make the problem "
        "smaller or choose another device",
        1e-9 * bytes, device.info().name, 1e-9 * device.info().max_buffer_bytes));
  }
  guarded("allocating memory", [&] {
    // OpenCL has no empty buffers.
    cl::Buffer buffer(device.handles().context, CL_MEM_READ_WRITE, std::max<std::size_t>(bytes, 1));
    handle_.reset(std::exchange(buffer(), nullptr),
                  [](void* handle) { clReleaseMemObject(static_cast<cl_mem>(handle)); });
  });
}

void DeviceMemory::write(std::size_t offset, std::size_t bytes, const void* from) {
  if (bytes == 0) return;
  guarded("taking data", [&] {
    device_->handles().queue.enqueueWriteBuffer(bound(*this), CL_TRUE, offset, bytes, from);
  });
}

void DeviceMemory::read(std::size_t offset, std::size_t bytes, void* to) const {
  if (bytes == 0) return;
  guarded("returning data", [&] {
    device_->handles().queue.enqueueReadBuffer(bound(*this), CL_TRUE, offset, bytes, to);
  });
}

void DeviceMemory::copy_from(const DeviceMemory& from, std::size_t offset) {
  if (from.bytes_ == 0) return;
  guarded("copying data", [&] {
    device_->handles().queue.enqueueCopyBuffer(bound(from), bound(*this), 0, offset, from.bytes_);
  });
}

void DeviceMemory::zero() {
  if (bytes_ == 0) return;
  guarded("clearing memory", [&] {
    cl::CommandQueue& queue = device_->handles().queue;
    if (bytes_ % sizeof(cl_uint) == 0) {
      queue.enqueueFillBuffer(bound(*this), cl_uint{0}, 0, bytes_);
    } else {
      queue.enqueueFillBuffer(bound(*this), cl_uchar{0}, 0, bytes_);
    }
  });
}

}  // namespace clatter

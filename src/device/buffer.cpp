#include "device/buffer.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "device/opencl.hpp"
#include "support/errors.hpp"

namespace clatter {

namespace {

constexpr std::size_t huge_page = 2 << 20;

cl::Buffer bound(const DeviceMemory& memory) {
  return cl::Buffer(static_cast<cl_mem>(memory.handle()), true);
}

/// A CPU that scores in a large mesh misses its table of pages nearly every time, unless they are
/// huge. Linux gives those where it is asked to, which takes memory of our own.
cl::Buffer on_huge_pages(const cl::Context& context, std::size_t bytes) {
  const std::size_t whole = (bytes + huge_page - 1) / huge_page * huge_page;
  std::unique_ptr<void, void (*)(void*)> memory(std::aligned_alloc(huge_page, whole), std::free);
  if (!memory) throw std::bad_alloc();
  madvise(memory.get(), whole, MADV_HUGEPAGE);
  cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, memory.get());
  buffer.setDestructorCallback([](cl_mem /*buffer*/, void* pages) { std::free(pages); },
                               memory.release());
  return buffer;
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
    const cl::Context& context = device.handles().context;
    // OpenCL has no empty buffers.
    cl::Buffer buffer =
        device.info().kind == DeviceKind::cpu && bytes >= huge_page
            ? on_huge_pages(context, bytes)
            : cl::Buffer(context, CL_MEM_READ_WRITE, std::max<std::size_t>(bytes, 1));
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

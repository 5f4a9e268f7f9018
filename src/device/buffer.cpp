#include "device/buffer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "device/opencl.hpp"
#include "support/errors.hpp"
#include "support/large_vector.hpp"

namespace clatter {

namespace {

constexpr std::size_t large_bytes = 2 << 20;

cl::Buffer bound(const DeviceMemory& memory) {
  return cl::Buffer(static_cast<cl_mem>(memory.handle()), true);
}

/// A CPU that scores in a large mesh misses its table of pages nearly every time, unless they are
/// huge, which takes memory of our own.
cl::Buffer on_huge_pages(const cl::Context& context, std::size_t bytes) {
  std::unique_ptr<void, void (*)(void*)> memory(allocate_large(bytes), std::free);
  cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, memory.get());
  buffer.setDestructorCallback([](cl_mem /*buffer*/, void* pages) { std::free(pages); },
                               memory.release());
  return buffer;
}

/// A GPU's driver takes longer to free and allocate a large buffer than a short run lasts. So
/// buffers that are given up wait for the next run, in up to an eighth of the memory.
std::shared_ptr<void> recycled(const Device& device, std::size_t bytes) {
  const auto size_of = [](const cl::Buffer& buffer) { return buffer.getInfo<CL_MEM_SIZE>(); };
  const Device::Handles& handles = device.handles();
  const std::scoped_lock lock(handles.shared->mutex);
  std::deque<cl::Buffer>& spare = handles.shared->spare_buffers;
  const auto found = std::ranges::find(spare, bytes, size_of);
  cl::Buffer buffer =
      found != spare.end() ? *found : cl::Buffer(handles.context, CL_MEM_READ_WRITE, bytes);
  if (found != spare.end()) spare.erase(found);

  const auto keep = [shared = handles.shared, queue = handles.queue, size_of,
                     most = device.info().global_bytes / 8](void* handle) {
    const cl::Buffer given_up(static_cast<cl_mem>(handle));
    if (clFinish(queue()) != CL_SUCCESS) return;
    const std::scoped_lock keeping(shared->mutex);
    std::deque<cl::Buffer>& kept = shared->spare_buffers;
    kept.push_back(given_up);
    std::size_t total = 0;
    for (const cl::Buffer& each : kept) total += size_of(each);
    for (; total > most; kept.pop_front()) total -= size_of(kept.front());
  };
  return {std::exchange(buffer(), nullptr), keep};
}

}  // namespace

DeviceMemory::DeviceMemory(const Device& device, std::size_t bytes)
    : device_(&device), bytes_(bytes) {
  if (bytes > device.info().max_buffer_bytes) {
    throw DeviceError(fmt::format(
        "an array of {:.3g} GB is too large for {}, which allows {:.3g} GB; make the problem "
        "smaller or choose another device",
        1e-9 * bytes, device.info().name, 1e-9 * device.info().max_buffer_bytes));
  }
  guarded("allocating memory", [&] {
    if (device.info().kind == DeviceKind::gpu && bytes >= large_bytes) {
      handle_ = recycled(device, bytes);
      return;
    }
    const cl::Context& context = device.handles().context;
    // OpenCL has no empty buffers.
    cl::Buffer buffer =
        device.info().kind == DeviceKind::cpu && bytes >= large_bytes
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
    // NVIDIA's driver hangs or faults on a fill that reaches beyond 2 GiB, but it copies there.
    const std::size_t piece = std::min<std::size_t>(bytes_, 1 << 30);
    if (piece % sizeof(cl_uint) == 0) {
      queue.enqueueFillBuffer(bound(*this), cl_uint{0}, 0, piece);
    } else {
      queue.enqueueFillBuffer(bound(*this), cl_uchar{0}, 0, piece);
    }
    for (std::size_t offset = piece; offset < bytes_; offset += piece)
      queue.enqueueCopyBuffer(bound(*this), bound(*this), 0, offset,
                              std::min(piece, bytes_ - offset));
  });
}

}  // namespace clatter

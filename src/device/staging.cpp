#include "device/staging.hpp"

#include <cstdlib>

#include "device/opencl.hpp"
#include "support/large_vector.hpp"

namespace clatter {

std::shared_ptr<void> staging_memory(const Device& device, std::size_t bytes) {
  constexpr std::size_t worth_pinning = 32 << 20;
  if (device.info().kind != DeviceKind::gpu || bytes < worth_pinning)
    return {allocate_large(bytes), [](void* pages) { std::free(pages); }};

  const Device::Handles& handles = device.handles();
  const std::scoped_lock lock(handles.shared->mutex);
  for (const auto& [size, block] : handles.shared->pinned_blocks) {
    if (size == bytes && block.use_count() == 1) return block;
  }
  return guarded("pinning memory", [&] {
    const cl::Buffer buffer(handles.context, CL_MEM_ALLOC_HOST_PTR, bytes);
    void* const pages =
        handles.queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
    clRetainMemObject(buffer());
    clRetainCommandQueue(handles.queue());
    const std::shared_ptr<void> block(
        pages, [memory = buffer(), queue = handles.queue()](void* mapped) {
          clEnqueueUnmapMemObject(queue, memory, mapped, 0, nullptr, nullptr);
          clReleaseMemObject(memory);
          clReleaseCommandQueue(queue);
        });
    return handles.shared->pinned_blocks.emplace_back(bytes, block).second;
  });
}

}  // namespace clatter

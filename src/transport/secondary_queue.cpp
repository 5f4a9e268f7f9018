#include "transport/secondary_queue.hpp"

#include <algorithm>
#include <bit>

namespace clatter {

SecondaryQueue::SecondaryQueue(const Device& device, std::size_t slots, std::size_t entries)
    : device_(&device),
      margin_(slots * shared::MOST_SECONDARIES_A_TURN),
      capacity_(std::max(std::bit_ceil(2 * margin_), std::bit_floor<std::uint32_t>(entries))),
      records_(device, std::size_t{capacity_} * shared::QUEUED_QUADS) {}

void SecondaryQueue::make_room(std::uint32_t tail) {
  constexpr std::uint32_t largest = 1U << 29;  // kernels index its float4 with an int
  while (waiting(tail) >= ring().room) {
    if (capacity_ >= largest) throw SystemError("too many secondaries; raise the cut-offs");
    // With a copy in each half, every position finds its entry under the wider mask.
    Buffer<Float4> doubled(*device_, 2 * records_.size());
    doubled.copy_from(records_, 0);
    doubled.copy_from(records_, records_.size());
    records_ = doubled;
    capacity_ *= 2;
  }
}

}  // namespace clatter

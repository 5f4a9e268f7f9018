#include "engine/secondary_queue.hpp"

#include <algorithm>
#include <bit>

namespace clatter {

SecondaryQueue::SecondaryQueue(const Device& device, std::span<shared::Counter> tails,
                               std::size_t slots, std::size_t rows, std::size_t quads)
    : device_(&device),
      tails_(tails),
      margin_(slots * shared::MOST_SECONDARIES_A_TURN),
      capacity_(std::max(std::bit_ceil(2 * margin_), std::bit_floor<std::uint32_t>(rows))),
      records_(device, tails.size() * capacity_ * quads) {}

std::uint32_t SecondaryQueue::waiting() const {
  std::uint32_t rows = 0;
  for (const shared::Counter& tail : tails_) rows = std::max(rows, tail.count - head_);
  return rows;
}

std::uint32_t SecondaryQueue::seal(std::span<unsigned> filled) {
  const std::uint32_t rows = waiting();
  for (std::size_t shard = 0; shard < tails_.size(); ++shard) {
    filled[shard] = tails_[shard].count - head_;
    tails_[shard].count = head_ + rows;
  }
  return rows;
}

void SecondaryQueue::make_room() {
  constexpr std::size_t largest = 1U << 30;  // kernels index its float4 with an int
  while (waiting() >= ring().room) {
    if (records_.size() > largest) throw DeviceError("too many secondaries; raise the cut-offs");
    // With a copy in each half, every position finds its entry under the wider mask.
    Buffer<Float4> doubled(*device_, 2 * records_.size());
    doubled.copy_from(records_, 0);
    doubled.copy_from(records_, records_.size());
    records_ = doubled;
    capacity_ *= 2;
    ++doublings_;
  }
}

}  // namespace clatter

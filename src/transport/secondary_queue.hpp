// A ring of secondaries on the device, which grows rather than drop one.
#pragma once

#include <cstdint>

#include "device/buffer.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

class SecondaryQueue {
 public:
  /// `slots` particles may add to it at once. It starts with room for about `entries`.
  SecondaryQueue(const Device& device, std::size_t slots, std::size_t entries);

  [[nodiscard]] const Buffer<Float4>& records() const { return records_; }
  [[nodiscard]] shared::Ring ring() const { return {head_, capacity_ - 1, capacity_ - margin_}; }

  /// `tail` is the device's count of all that was ever added.
  [[nodiscard]] std::uint32_t waiting(std::uint32_t tail) const { return tail - head_; }
  void release(std::uint32_t count) { head_ += count; }

  /// Grows the ring until it is not full.
  void make_room(std::uint32_t tail);

 private:
  const Device* device_;
  std::uint32_t margin_;
  std::uint32_t capacity_;
  std::uint32_t head_ = 0;
  Buffer<Float4> records_;
};

}  // namespace clatter

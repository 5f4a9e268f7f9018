// A ring of secondaries on the device, which grows rather than drop one.
#pragma once

#include <cstdint>
#include <span>

#include "device/buffer.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

class SecondaryQueue {
 public:
  /// `tails` is the host's copy of the device's counters, one for each shard; it must outlive this.
  /// `slots` particles may add to a shard at once. The ring starts with about `rows` rows. An entry
  /// is `quads` float4.
  SecondaryQueue(const Device& device, std::span<shared::Counter> tails, std::size_t slots,
                 std::size_t rows, std::size_t quads);

  [[nodiscard]] const Buffer<Float4>& records() const { return records_; }
  [[nodiscard]] shared::Ring ring() const { return {head_, capacity_ - 1, capacity_ - margin_}; }

  /// The rows in which some shard has a particle.
  [[nodiscard]] std::uint32_t waiting() const;
  [[nodiscard]] double fullness() const { return 1.0 * waiting() / ring().room; }

  /// Closes those rows for a round to take, and notes how many of them each shard has filled.
  std::uint32_t seal(std::span<unsigned> filled);
  void release(std::uint32_t rows) { head_ += rows; }

  /// How often it has had to grow.
  [[nodiscard]] std::size_t doublings() const { return doublings_; }

  /// Grows the ring until it is not full.
  void make_room();

 private:
  const Device* device_;
  std::span<shared::Counter> tails_;
  std::uint32_t margin_;
  std::uint32_t capacity_;
  std::uint32_t head_ = 0;
  std::size_t doublings_ = 0;
  Buffer<Float4> records_;
};

}  // namespace clatter

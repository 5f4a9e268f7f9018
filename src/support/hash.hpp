// A fast 64-bit hash, for digests and cache keys. It detects accidents, not forgeries.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clatter {

class Hash {
 public:
  /// Each word goes through a bijection of the state, so that one changed word always shows.
  Hash& add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9E3779B97F4A7C15U;
    state_ ^= state_ >> 29;
    return *this;
  }
  Hash& add(std::string_view bytes) { return add_words(bytes).add(bytes.size()); }

  /// Without their number, so that pieces of whole words hash as they would in one.
  Hash& add_words(std::string_view bytes);

  [[nodiscard]] std::uint64_t value() const { return state_; }

  /// Sixteen hexadecimal digits.
  [[nodiscard]] std::string hex() const;

 private:
  std::uint64_t state_ = 0x636C617474657221U;
};

}  // namespace clatter

#include "support/hash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace clatter {

Hash& Hash::add(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min<std::size_t>(8, bytes.size() - at));
    add(word);
  }
  return add(bytes.size());
}

std::string Hash::hex() const { return fmt::format("{:016x}", Hash(*this).add(0U).state_); }

}  // namespace clatter

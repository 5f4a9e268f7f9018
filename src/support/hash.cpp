#include "support/hash.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace clatter {

Hash& Hash::add_words(std::string_view bytes) {
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    add(word);
  }
  if (bytes.empty()) return *this;
  word = 0;
  std::memcpy(&word, bytes.data(), bytes.size());
  return add(word);
}

std::string Hash::hex() const { return fmt::format("{:016x}", Hash(*this).add(0U).state_); }

}  // namespace clatter

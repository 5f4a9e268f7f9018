#include "support/cache.hpp"

#include <stdexcept>

#include "support/files.hpp"
#include "support/hash.hpp"

namespace clatter {
namespace {

std::string checksum(const std::string& key, std::string_view contents) {
  return Hash().add(key).add(contents).hex();
}

}  // namespace

std::optional<std::string> load_cached(std::string_view shelf, const std::string& key) {
  if (cache_folder().empty()) return std::nullopt;
  try {
    const std::string file = read_file(cache_folder() / shelf / key);
    constexpr std::size_t digits = 16;
    std::string contents = file.substr(std::min(file.size(), digits));
    if (!file.starts_with(checksum(key, contents))) return std::nullopt;
    return contents;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void store_cached(std::string_view shelf, const std::string& key, const std::string& contents) {
  if (cache_folder().empty()) return;
  try {
    std::filesystem::create_directories(cache_folder() / shelf);
    write_file(cache_folder() / shelf / key, checksum(key, contents) + contents);
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace clatter

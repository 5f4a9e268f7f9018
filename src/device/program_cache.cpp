#include "device/program_cache.hpp"

#include "support/cache.hpp"
#include "support/files.hpp"

namespace clatter {

// An entry is the log, a zero byte and the binary.

bool is_stored(const std::string& key) {
  std::error_code absent;
  return !cache_folder().empty() &&
         std::filesystem::exists(cache_folder() / "kernels" / key, absent);
}

std::optional<CachedProgram> load_program(const std::string& key) {
  const std::optional<std::string> entry = load_cached("kernels", key);
  if (!entry) return std::nullopt;
  const std::size_t log_end = entry->find('\0');
  return CachedProgram{entry->substr(log_end + 1), entry->substr(0, log_end)};
}

void store_program(const std::string& key, const CachedProgram& program) {
  store_cached("kernels", key,
               program.log.substr(0, program.log.find('\0')) + '\0' + program.binary);
}

}  // namespace clatter

#include "device/program_cache.hpp"

#include <stdexcept>

#include "support/files.hpp"
#include "support/hash.hpp"

namespace clatter {

// A file is a checksum, the log, a zero byte and the binary.

// A file is a checksum, the log, a zero byte and the binary.

bool is_stored(const std::string& key) {
  std::error_code absent;
  return !cache_folder().empty() &&
         std::filesystem::exists(cache_folder() / "kernels" / key, absent);
}

std::optional<CachedProgram> load_program(const std::string& key) {
  if (cache_folder().empty()) return std::nullopt;
  try {
    const std::string file = read_file(cache_folder() / "kernels" / key);
    const std::string body = file.substr(std::min(file.size(), key.size()));
    if (!file.starts_with(Hash().add(key).add(body).hex())) return std::nullopt;
    const std::size_t log_end = body.find('\0');
    return CachedProgram{body.substr(log_end + 1), body.substr(0, log_end)};
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void store_program(const std::string& key, const CachedProgram& program) {
  if (cache_folder().empty()) return;
  const std::string body = program.log.substr(0, program.log.find('\0')) + '\0' + program.binary;
  try {
    std::filesystem::create_directories(cache_folder() / "kernels");
    write_file(cache_folder() / "kernels" / key, Hash().add(key).add(body).hex() + body);
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace clatter

// Built programs on disk, keyed by source, options, device and driver. Files are replaced
// atomically and carry a checksum, so that runs can share the cache and damage only costs a build.
#pragma once

#include <optional>
#include <string>

namespace clatter {

struct CachedProgram {
  std::string binary;
  std::string log;
};

bool is_stored(const std::string& key);

std::optional<CachedProgram> load_program(const std::string& key);

/// Does nothing where the cache cannot be written.
void store_program(const std::string& key, const CachedProgram& program);

}  // namespace clatter

// Entries of the user's cache folder, each with a checksum. Trouble there only costs time, so
// nothing here throws.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clatter {

/// `shelf` is a folder in the cache, for one kind of entry. Empty for an entry that is absent or
/// damaged.
std::optional<std::string> load_cached(std::string_view shelf, const std::string& key);

void store_cached(std::string_view shelf, const std::string& key, const std::string& contents);

}  // namespace clatter

// A file that a deck names, such as a phantom or a spectrum.
#pragma once

#include <filesystem>
#include <string>

namespace clatter {

struct InputFile {
  std::string path;  // absolute; in a result, only its own name
  std::string hash;  // of its bytes, as Hash::hex gives it
  bool operator==(const InputFile&) const = default;
};

InputFile hashed_file(const std::filesystem::path& file);

/// What a result calls it. Folders carry patients' names, so no folder is named.
std::string own_name(const std::filesystem::path& path);

}  // namespace clatter

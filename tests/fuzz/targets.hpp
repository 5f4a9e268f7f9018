// Each of our parsers with a few good inputs, for libFuzzer and for the mutation test.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clatter::test {

struct FuzzTarget {
  std::string name;
  std::string file;  // its extension picks the parser
  std::vector<std::string> seeds;
  /// Throws InputError for a bad file, and std::logic_error if what it read makes no sense.
  void (*read)(const std::filesystem::path& path);
};

std::vector<FuzzTarget> fuzz_targets();

/// The last of those.
std::vector<FuzzTarget> dicom_targets();

/// Whether the target accepts these bytes, which it reads from `folder`.
bool accepts(const FuzzTarget& target, const std::filesystem::path& folder,
             const std::string& bytes);

}  // namespace clatter::test

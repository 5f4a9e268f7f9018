// Where cases come from: the suite built into the program, or the user's files and folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/tables/table.hpp"
#include "support/keys/value.hpp"

namespace clatter {

struct CaseFile {
  std::string name;  // its path below the suite or the folder, without the extension
  std::filesystem::path path;
  bool built_in = false;
  std::string wanted;  // the variants to run: those whose names begin so; empty for all

  /// The text of this file or of another, given its path from this one's folder.
  [[nodiscard]] std::string read(const std::filesystem::path& relative) const;
  /// The table that a value names. Its first column rises.
  [[nodiscard]] Table table(const Value& file_name) const;
};

/// Each argument is a file, a folder, or the beginning of a built-in case's name, such as "geant4"
/// or "tg195/case2/mono". None at all gives the whole suite. Throws InputError.
std::vector<CaseFile> find_case_files(const std::vector<std::string>& arguments);

/// Whether `name` is `group` or lies below it.
bool within_group(const std::string& name, const std::string& group);

}  // namespace clatter

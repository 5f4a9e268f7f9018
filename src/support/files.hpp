// Reading whole files, and writing them so that they appear whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/errors.hpp"

namespace clatter {

/// Throws InputError when the file cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = 1U << 30);

/// A file under a temporary name beside its destination. `commit` flushes it to the disk and
/// renames it; without a commit it is removed and the destination stays as it was.
class PendingFile {
 public:
  /// Throws SystemError when the destination cannot be written.
  explicit PendingFile(const std::filesystem::path& destination);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return temporary_; }
  void commit();

 private:
  std::filesystem::path destination_;
  std::filesystem::path temporary_;
};

/// The sole right to write a file, among the processes that ask for it, while the object lives.
/// A process that is killed gives it up too.
class OutputClaim {
 public:
  /// Throws InputError where another process has it, and SystemError where the file cannot be
  /// written. A file system without locks grants it to all.
  explicit OutputClaim(const std::filesystem::path& destination);
  ~OutputClaim();
  OutputClaim(const OutputClaim&) = delete;
  OutputClaim& operator=(const OutputClaim&) = delete;

 private:
  std::filesystem::path lock_;
  int descriptor_ = -1;
};

/// Removes the temporary files that a killed program left beside `destination`.
void remove_unfinished(const std::filesystem::path& destination);

/// The error for a write that failed with this errno, with its cure.
SystemError write_error(const std::filesystem::path& path, int code);

/// Writes through a PendingFile.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Throws now the SystemError that writing `path` would throw after the work is done.
void require_writable(const std::filesystem::path& path);

/// Where built kernels, capsules' strengths and tuned settings are kept: clatter/ in the user's
/// cache folder. Empty when the user has none.
std::filesystem::path cache_folder();

}  // namespace clatter

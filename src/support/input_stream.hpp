// The bytes of a large file, unpacked as they are read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

struct z_stream_s;

namespace clatter {

inline constexpr std::uint64_t max_data_bytes = std::uint64_t{64} << 30;  // packed or unpacked

enum class Packing { plain, deflated, bare_deflate, gzip_if_marked };

/// Every failure is an InputError that names the file.
class InputStream {
 public:
  InputStream(const std::filesystem::path& path, Packing packing, std::uint64_t offset = 0);
  ~InputStream();

  /// Returns fewer than `count` bytes only at the end.
  std::size_t read(char* bytes, std::size_t count);

  /// Refuses, without reading, a size that the file is too small to hold even when packed.
  void require_room(double bytes) const;

  /// All that is left, which has to be `count` bytes.
  std::vector<char> read_rest(std::size_t count);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[noreturn]] void fail(const std::string& message) const;

 private:
  std::size_t read_stored(char* bytes, std::size_t count);
  std::size_t read_deflated(char* bytes, std::size_t count);

  std::string name_;
  std::ifstream file_;
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  std::unique_ptr<z_stream_s> inflater_;
  std::vector<char> packed_;
  bool ended_ = false;
};

/// A file's last extension in lower case, not counting ".gz".
std::string format_extension(const std::filesystem::path& path);

}  // namespace clatter

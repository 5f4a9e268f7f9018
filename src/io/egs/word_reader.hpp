// Free-format text as EGSnrc's Fortran writes it, gzipped or not, read without holding the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry/grid.hpp"
#include "support/input_stream.hpp"

namespace clatter {

/// Blanks, line ends and commas separate words. Each `what` names the expected item for messages,
/// as in "a density". Every failure is an InputError that names the file and the line.
class WordReader {
 public:
  explicit WordReader(const std::filesystem::path& path);

  /// Valid until the next call.
  std::string_view word(std::string_view what);
  double number(std::string_view what);
  double not_negative(std::string_view what);
  /// From the next word to the end of its line.
  std::string line(std::string_view what);

  /// nx ny nz, then the three lists of edges in cm. The file has to be large enough for
  /// `least_bytes_per_voxel`.
  Grid grid(double least_bytes_per_voxel);

  bool at_end();
  void require_end();
  [[noreturn]] void fail(const std::string& message) const;

 private:
  bool refill();
  template <class Ends>
  std::string_view take_until(std::string_view what, Ends ends);

  InputStream stream_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::size_t line_ = 1;
};

}  // namespace clatter

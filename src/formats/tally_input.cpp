#include "formats/tally_input.hpp"

#include <fmt/core.h>

#include <fstream>

#include "formats/dose_3d.hpp"
#include "formats/input_stream.hpp"
#include "formats/measured_curve.hpp"
#include "results/result_file.hpp"
#include "support/errors.hpp"

namespace clatter {

std::optional<TallyFileKind> tally_file_kind(const std::filesystem::path& path) {
  std::string start(4, '\0');
  std::error_code absent;
  if (std::filesystem::is_regular_file(path, absent)) {
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  }
  const std::string extension = format_extension(path);
  if (start == "\x89HDF" || extension == ".h5") return TallyFileKind::result;
  if (extension == ".3ddose") return TallyFileKind::dose_3d;
  for (const char* table : {".csv", ".tsv", ".txt", ".dat"}) {
    if (extension == table) return TallyFileKind::curve;
  }
  return std::nullopt;
}

LoadedTally load_tally(const std::filesystem::path& path, const std::string& name) {
  const std::optional<TallyFileKind> kind = tally_file_kind(path);
  if (!kind) {
    throw InputError(fmt::format(
        "{} is not a file of tallies; name a result (.h5), a .3ddose, or a curve (.csv or .txt)",
        path.string()));
  }
  if (kind == TallyFileKind::curve) return read_measured_curve(path);
  if (kind == TallyFileKind::dose_3d) return {*kind, read_3ddose(path)};
  Result result = read_result(path);
  apply_scale(result);
  return {*kind, find_tally(result, name)};
}

}  // namespace clatter

// One tally from any file that holds one: a result, a .3ddose, or a measured curve in CSV.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/result.hpp"

namespace clatter {

enum class TallyFileKind { result, dose_3d, curve };

/// Where a curve was measured, in cm. Its mesh has edges halfway between the points, so a point
/// is its bin's centre only where they are evenly spaced.
struct CurvePoints {
  std::size_t axis = 2;                           // z, unless the header names x or y
  std::vector<double> positions;                  // rising; one for each bin
  std::array<std::optional<double>, 3> crossing;  // on the other two axes, where the file says
};

struct LoadedTally {
  TallyFileKind kind = TallyFileKind::result;
  TallyResult tally;
  std::optional<CurvePoints> curve;
};

/// By its first bytes for a result, else by its name: .3ddose (or .3ddose.gz); .csv, .tsv, .txt or
/// .dat for a curve. None for any other file, such as a deck. Any HDF5 file counts as a result.
std::optional<TallyFileKind> tally_file_kind(const std::filesystem::path& path);

/// `name` picks among a result's tallies, as in find_tally, and its scale is applied. The other
/// two kinds give a mesh that is named after the file. Errors that a file lacks are 0, and `units`
/// is empty where it does not say. Throws InputError.
LoadedTally load_tally(const std::filesystem::path& path, const std::string& name = {});

}  // namespace clatter

// Tallies from any file that holds some: a result, a .3ddose, an image, or a measured curve.
#pragma once

#include <filesystem>
#include <vector>

#include "result/result.hpp"

namespace clatter {

/// By its first bytes for a result, else by its name: .3ddose (or .3ddose.gz); an image; .csv,
/// .tsv, .txt or .dat for a curve. Any HDF5 file counts as a result.
bool holds_tallies(const std::filesystem::path& path);

/// Another program's file gives a result without histories, with one tally that is named after it.
/// Errors that it lacks are 0, and `units` is empty where it does not say. An image is read into
/// the given frame, with the errors of its twin NAME_stderr if there is one. Throws InputError.
Result load_tallies(const std::filesystem::path& path, const Orientation& frame = {});

/// The same for several files. Images are read into the frame of the first patient among them.
std::vector<Result> load_together(const std::vector<std::filesystem::path>& paths);

/// That of the first of its tallies that lies over a patient.
Orientation frame_of(const Result& result);

}  // namespace clatter

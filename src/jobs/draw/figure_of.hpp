// `clatter plot`: the picture of whatever files it is given.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plot/view.hpp"

namespace clatter {

/// Tallies overlay, and benchmarks of one kind stand side by side. Other pictures go one under the
/// other. `overrides` are for decks, as `--set` takes them. Throws InputError.
Figure figure_of(const std::vector<std::filesystem::path>& files, const View& view,
                 const std::vector<std::string>& overrides = {});

}  // namespace clatter

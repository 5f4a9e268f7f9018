// A tally from a file, as places with a value each, whatever its type.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "formats/tally_input.hpp"
#include "plot/view.hpp"

namespace clatter {

struct PlottedTally {
  std::string label;  // for a legend
  std::string title;
  std::string unit;  // as shown: "Gy per particle"; empty where the file does not say
  TallyResult tally;
  std::optional<CurvePoints> curve;
  bool from_run = false;  // and not from another program

  /// A mesh's own; a detector's pixels as a grid one cell deep. Not for regions.
  [[nodiscard]] Grid grid() const;
  [[nodiscard]] AxisNames axis_names() const;
  /// Cells, pixels or regions.
  [[nodiscard]] std::size_t places() const;

  /// The sum over the energies, and over the scatter classes unless one is given. The bins' errors
  /// add as if they were independent.
  [[nodiscard]] Estimate at(std::size_t place, std::optional<std::size_t> scatter_class = {}) const;

  /// The centroid of the values, which noise does not move about as it does their peak.
  [[nodiscard]] Vector centroid() const;
};

/// In absolute units where its run had a scale. Throws InputError.
PlottedTally load_plotted_tally(const std::filesystem::path& path, const std::string& name);

}  // namespace clatter

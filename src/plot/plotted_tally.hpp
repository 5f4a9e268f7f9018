// A tally from a file, as places with a value each, whatever its type.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/tally_input.hpp"
#include "plot/view.hpp"
#include "result/analysis/comparison.hpp"

namespace clatter {

struct PlottedTally {
  std::string label;  // for a legend
  std::string title;
  std::string unit;  // as shown: "Gy per particle"; empty where the file does not say
  Array tally;
  bool from_run = false;  // and not from another program
  std::shared_ptr<const Geometry> patient;
  std::optional<Array> scatter;  // of a coarser detector beside one of primaries

  enum class Kind { volume, plane, regions };  // by its last axis: x, u or names
  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is_curve() const { return tally.type == curve_type; }
  /// Null without them.
  [[nodiscard]] const Coordinate* energies() const { return tally.axis("energy"); }
  /// 1 without any.
  [[nodiscard]] std::size_t classes() const;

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

/// The view's tally of each file, in absolute units where its run had a scale. Throws InputError.
std::vector<PlottedTally> load_plotted_tallies(const std::vector<std::filesystem::path>& files,
                                               const View& view);

/// The reference dose of some of its cells, which lie along the given axes, the slowest first.
double reference_value(const PlottedTally& plotted, const std::vector<Axis>& axes,
                       const std::vector<std::size_t>& cells);

}  // namespace clatter

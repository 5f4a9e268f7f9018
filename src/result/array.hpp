// Values on named axes, with their errors: the form of every result, and of other programs' too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/geometry/grid.hpp"
#include "model/geometry/orientation.hpp"
#include "model/tallies/coordinate.hpp"
#include "model/tallies/score.hpp"
#include "support/large_vector.hpp"

namespace clatter {

/// `error` is one standard error of the mean, here and below. It is NaN after a single batch.
struct Estimate {
  double mean = 0;
  double error = 0;
};

/// A scan's source and detector as they stand at angle 0, and how they move.
struct Gantry {
  Vector source{}, center{}, u{}, v{};  // u and v of unit length
  Vector axis{}, pivot{};               // no axis where the two do not turn together
  double feed = 0;
  double radius = 0;  // of a curved detector
  [[nodiscard]] bool turns() const { return length(axis) > 0; }
  bool operator==(const Gantry&) const = default;
};

struct Array {
  std::string name;
  std::string type;  // of the tally; "total", or the kind of another program's file
  Score score = Score::dose;
  std::string units;             // "MeV", "Gy", "1/cm2", "1" for a count; empty if unknown
  std::vector<Coordinate> axes;  // the slowest first
  Values mean;
  Values error;               // 0 where a file gives none
  std::uint64_t batches = 0;  // behind the errors; 0 if unknown
  /// For each place, repeating along the leading axes: 1 where a dose is to a gas. May be empty.
  LargeVector<std::uint8_t> gas;
  Orientation orientation;  // of a mesh over a patient
  /// Of a detector, as [v][u]: its image without the phantom, in one view at the mean current where
  /// it has views. May be empty.
  Values flat;
  std::optional<Gantry> gantry;

  [[nodiscard]] std::vector<std::size_t> shape() const;
  [[nodiscard]] Estimate at(std::size_t bin) const { return {mean[bin], error[bin]}; }
  [[nodiscard]] bool is_gas(std::size_t bin) const { return !gas.empty() && gas[bin % gas.size()]; }

  /// Null where there is no such axis.
  [[nodiscard]] const Coordinate* axis(std::string_view wanted) const;

  /// How many bins lie between two neighbours along one of `axes`.
  [[nodiscard]] std::size_t stride(const Coordinate& along) const;

  /// None unless the axes are just z, y and x.
  [[nodiscard]] std::optional<Grid> mesh() const;

  /// The same, or a detector's pixels with a slice of 1 mm for each scatter class.
  [[nodiscard]] std::optional<Grid> image_grid() const;

  /// Where a bin is, in words: "x 0.5, y 0.5, z 2.25 cm, 30 keV", or a region's name.
  [[nodiscard]] std::string place(std::size_t bin) const;

  bool operator==(const Array&) const = default;
};

/// Without that axis, summed along it. The errors add as if the bins were independent.
Array summed(const Array& array, std::string_view axis);

/// Without that axis, at one of its indices. Throws InputError for an unknown axis or index.
Array selected(const Array& array, std::string_view axis, std::string_view index);

void multiply(Array& array, double factor);

}  // namespace clatter

#include "io/images/image_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/limits.hpp"
#include "support/angles.hpp"
#include "support/errors.hpp"

namespace clatter {
namespace {

constexpr double mm_per_cm = 10;

/// In radians. Headers in single precision miss a right angle by far less.
constexpr double least_tilt = 1e-4;

constexpr double visible_shift = 0.1;  // of a voxel

double finest_step(const ImageLayout& layout) {
  return std::min({length(layout.steps[0]), length(layout.steps[1]), length(layout.steps[2])});
}

ImageLayout moved(const ImageLayout& layout, const Placement& by, PatientAxes patient) {
  const auto [origin, steps] = by.after(layout.placement());
  return {patient, layout.counts, origin, steps};
}

}  // namespace

Orientation orientation_of(const ImageLayout& layout) {
  Orientation orientation{layout.patient};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector& step = layout.steps[i];
    if (std::isnan(length(step)) || length(step) < min_length * mm_per_cm ||
        length(step) > max_length) {
      throw InputError(fmt::format("its voxels are {} mm long on axis {}; correct the header",
                                   length(step), i + 1));
    }
    const std::size_t axis =
        std::ranges::max_element(step, {}, [](double part) { return std::abs(part); }) -
        step.begin();
    const double tilt =
        std::atan2(std::hypot(step[(axis + 1) % 3], step[(axis + 2) % 3]), std::abs(step[axis]));
    const double drift = std::sin(tilt) * length(step) * std::max(layout.counts[i] - 1, 1.0);
    if (tilt > least_tilt && drift > visible_shift * finest_step(layout)) {
      throw InputError(fmt::format(
          "the image is oblique: its axis {} is {:.3g} degrees off {}; resample it onto the "
          "world's axes, for example with 3D Slicer or SimpleITK",
          i + 1, degrees_of(tilt), "xyz"[axis]));
    }
    orientation.axes[i] = axis;
    orientation.reversed[i] = step[axis] < 0;
  }
  if (!std::ranges::is_permutation(orientation.axes, Orientation{}.axes)) {
    throw InputError("two of its axes are parallel; correct the matrix in its header");
  }
  return orientation;
}

Grid grid_of(const ImageLayout& layout, const Orientation& orientation) {
  require_grid_size(layout.counts);
  Grid grid;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t axis = orientation.axes[i];
    const double step = layout.steps[i][axis];
    const double first = (layout.origin[axis] - step / 2) / mm_per_cm;
    const double last = (layout.origin[axis] + step * (layout.counts[i] - 0.5)) / mm_per_cm;
    if (std::isnan(first) || std::abs(first) > max_length || std::abs(last) > max_length) {
      throw InputError(fmt::format("it reaches from {} = {} to {} cm; correct the header",
                                   "xyz"[axis], first, last));
    }
    grid[axis] = uniform_axis(std::min(first, last), std::max(first, last),
                              static_cast<std::size_t>(layout.counts[i]));
  }
  return grid;
}

ImageLayout layout_of(const Grid& grid, const Orientation& orientation) {
  ImageLayout layout{orientation.patient};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t a = orientation.axes[i];
    const Axis& axis = grid[a];
    const bool reversed = orientation.reversed[i];
    layout.counts[i] = static_cast<double>(axis.bins());
    const double step = (reversed ? -1 : 1) * (axis.to() - axis.from()) / layout.counts[i];
    const double origin = (reversed ? axis.to() : axis.from()) + step / 2;
    layout.steps[i][a] = step * mm_per_cm;
    layout.origin[a] = std::abs(origin / step) < 1e-9 ? 0 : origin * mm_per_cm;
  }
  return layout;
}

ImageLayout in_frame(ImageLayout layout, PatientAxes patient) {
  if (layout.patient == patient || layout.patient == PatientAxes::none ||
      patient == PatientAxes::none)
    return layout;
  return moved(layout, {{}, {Vector{-1, 0, 0}, Vector{0, -1, 0}, Vector{0, 0, 1}}}, patient);
}

ImageLayout to_itk(const ImageLayout& layout, const Orientation& phantom) {
  return phantom.in_itk ? moved(layout, *phantom.in_itk, PatientAxes::lps)
                        : in_frame(layout, PatientAxes::lps);
}

ImageLayout from_itk(const ImageLayout& layout, const Orientation& phantom) {
  return phantom.in_itk ? moved(layout, phantom.in_itk->inverse(), phantom.patient)
                        : in_frame(layout, phantom.patient);
}

bool look_alike(const ImageLayout& a, const ImageLayout& b) {
  const Box indices{{}, Vector{a.counts} - Vector{1, 1, 1}};
  for (int corner = 0; corner < 8; ++corner) {
    const Vector at = corner_of(indices, corner);
    if (length(a.placement().point(at) - b.placement().point(at)) > visible_shift * finest_step(a))
      return false;
  }
  return true;
}

}  // namespace clatter

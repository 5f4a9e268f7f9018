#include "result/array.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace clatter {
namespace {

/// The sum over some indices of an axis, which is dropped.
Array collapsed(const Array& array, const Coordinate& along, std::size_t first, std::size_t end) {
  const std::size_t stride = array.stride(along);
  Array part{array.name, array.type, array.score, array.units, array.axes};
  std::erase(part.axes, along);
  part.batches = array.batches;
  part.orientation = array.orientation;
  part.gantry = array.gantry;
  if (array.gas.size() <= stride) part.gas = array.gas;
  if (along.name == "view") {
    const Column* const currents = along.column("current");
    const double views =
        currents ? std::accumulate(&currents->values[first], currents->values.data() + end, 0.0)
                 : 1.0 * (end - first);
    for (const double value : array.flat) part.flat.push_back(views * value);
  } else if (!along.is_length() && end - first == along.size) {
    part.flat = array.flat;
  }
  part.mean.resize(array.mean.size() / along.size);
  part.error.resize(part.mean.size());
  parallel_ranges(part.mean.size(), 1 << 16, [&](std::size_t from, std::size_t to) {
    for (std::size_t bin = from; bin < to; ++bin) {
      Estimate sum;
      for (std::size_t index = first; index < end; ++index) {
        const auto [mean, error] =
            array.at((bin / stride * along.size + index) * stride + bin % stride);
        sum = {sum.mean + mean, sum.error + error * error};
      }
      part.mean[bin] = sum.mean;
      part.error[bin] = std::sqrt(sum.error);
    }
  });
  return part;
}

}  // namespace

std::vector<std::size_t> Array::shape() const {
  std::vector<std::size_t> sizes;
  for (const Coordinate& along : axes) sizes.push_back(along.size);
  return sizes;
}

const Coordinate* Array::axis(std::string_view wanted) const {
  const auto found = std::ranges::find(axes, wanted, &Coordinate::noun);
  return found == axes.end() ? nullptr : &*found;
}

std::size_t Array::stride(const Coordinate& along) const {
  return std::transform_reduce(&along + 1, axes.data() + axes.size(), std::size_t{1},
                               std::multiplies{}, [](const Coordinate& each) { return each.size; });
}

std::optional<Grid> Array::mesh() const {
  if (axes.size() != 3 || axes[0].name != "z" || axes[2].name != "x") return std::nullopt;
  return Grid{axes[2].bins, axes[1].bins, axes[0].bins};
}

std::optional<Grid> Array::image_grid() const {
  if (axes.size() != 3 || axes[0].name != "scatter") return mesh();
  return Grid{axes[2].bins, axes[1].bins,
              uniform_axis(-0.05, 0.1 * axes[0].size - 0.05, axes[0].size)};
}

std::string Array::place(std::size_t bin) const {
  std::vector<std::string> parts;
  for (auto along = axes.rbegin(); along != axes.rend(); bin /= along++->size) {
    parts.push_back(along->text(bin % along->size));
    const bool unit_follows =
        along->is_length() && along + 1 != axes.rend() && along[1].is_length();
    if (unit_follows) parts.back().resize(parts.back().rfind(' '));
  }
  return joined(parts);
}

Array summed(const Array& array, std::string_view axis) {
  const Coordinate* const along = array.axis(axis);
  return along ? collapsed(array, *along, 0, along->size) : array;
}

Array selected(const Array& array, std::string_view axis, std::string_view index) {
  const Coordinate* const along = array.axis(axis);
  if (!along) {
    std::vector<std::string> known;
    for (const Coordinate& each : array.axes) known.push_back(each.noun());
    throw InputError(fmt::format("{} has no axis {}; {}", in_quotes(array.name), in_quotes(axis),
                                 suggestion(axis, known)));
  }
  std::size_t found = std::ranges::find(along->labels, index) - along->labels.begin();
  if (found == along->labels.size()) found = parse_count(index).value_or(along->size);
  if (found >= along->size) {
    throw InputError(fmt::format("{} is no {} of {}; give {}a number from 0 to {}",
                                 in_quotes(index), axis, in_quotes(array.name),
                                 along->labels.empty() ? "" : "its name or ", along->size - 1));
  }
  return collapsed(array, *along, found, found + 1);
}

void multiply(Array& array, double factor) {
  for (double& value : array.flat) value *= factor;
  parallel_ranges(array.mean.size(), 1 << 18, [&](std::size_t begin, std::size_t end) {
    for (std::size_t bin = begin; bin < end; ++bin) {
      array.mean[bin] *= factor;
      array.error[bin] *= factor;
    }
  });
}

}  // namespace clatter

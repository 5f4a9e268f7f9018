#include "results/result.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/errors.hpp"
#include "support/units.hpp"

namespace clatter {

std::vector<std::size_t> TallyResult::shape() const {
  std::vector<std::size_t> sizes;
  switch (type) {
    case TallyType::mesh:
      sizes = {mesh[2].bins(), mesh[1].bins(), mesh[0].bins()};
      break;
    case TallyType::regions:
      sizes.push_back(names.size());
      break;
    case TallyType::detector:
      sizes = {scatter_classes, pixels[1].bins(), pixels[0].bins()};
      break;
  }
  if (energy_bins) sizes.insert(sizes.begin(), energy_bins->bins());
  return sizes;
}

std::string TallyResult::place(std::size_t bin) const {
  const auto next_index = [&](std::size_t size) { return std::exchange(bin, bin / size) % size; };
  const auto next_center = [&](const Axis& axis) { return axis.center(next_index(axis.bins())); };
  std::string text;
  switch (type) {
    case TallyType::mesh: {
      const Vector at{next_center(mesh[0]), next_center(mesh[1]), next_center(mesh[2])};
      text = fmt::format("x {:g}, y {:g}, z {:g} cm", at[0], at[1], at[2]);
      break;
    }
    case TallyType::regions:
      text = names[next_index(names.size())];
      break;
    case TallyType::detector: {
      const std::array at{next_center(pixels[0]), next_center(pixels[1])};
      text = fmt::format("u {:g}, v {:g} cm, {}", at[0], at[1],
                         scatter_class_names[next_index(scatter_classes)]);
      break;
    }
  }
  return energy_bins ? text + ", " + energy_text(next_center(*energy_bins)) : text;
}

const TallyResult& find_tally(const Result& result, const std::string& name) {
  if (result.tallies.empty()) {
    throw InputError("the result holds only totals; add `tallies` to its deck and run it again");
  }
  std::string known;
  for (const TallyResult& tally : result.tallies) {
    if (name.empty() || tally.name == name) return tally;
    known += (known.empty() ? "" : ", ") + tally.name;
  }
  throw InputError(fmt::format("the result has no tally \"{}\"; choose from: {}", name, known));
}

void apply_scale(Result& result) {
  if (!result.run.scale) return;
  const double particles = *result.run.scale;
  for (Estimate& total : result.totals) total = {total.mean * particles, total.error * particles};
  for (TallyResult& tally : result.tallies) {
    for (double& mean : tally.mean) mean *= particles;
    for (double& error : tally.error) error *= particles;
  }
}

}  // namespace clatter

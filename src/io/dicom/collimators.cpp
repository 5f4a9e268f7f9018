#include "io/dicom/collimators.hpp"

#include <fmt/format.h>
#include <set>
#include "io/dicom/tags.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter::dicom {
namespace {

struct Collimator {
  std::string key;  // its type, or its index in the enhanced sequences
  bool along_y = false;
  std::optional<Axis> boundaries;  // none for jaws
  bool mirrored = false;           // its pairs are listed from the other side
  std::vector<Opening> openings;   // none until a control point places it
};

[[noreturn]] void refuse_collimator(const std::string& what) {
  throw InputError(
      fmt::format("has {}, which clatter does not model; leave it out with `beams`", what));
}

Axis leaf_edges(const Dataset& device, Tag edges, Tag pairs) {
  Axis axis{device.numbers(edges)};
  for (double& edge : axis.edges) edge /= 10;
  if (axis.edges.size() < 2 ||
      std::ranges::adjacent_find(axis.edges, std::greater_equal{}) != axis.edges.end())
    throw InputError("has leaf boundaries that do not rise");
  if (device.number(pairs, axis.bins()) != axis.bins())
    throw InputError(fmt::format("has leaf boundaries that do not fit its {}", pairs.name));
  return axis;
}

/// X, Y, MLCX or MLCY; or Varian's MLCX1 and MLCX2 for two layers.
std::string type_of(const Dataset& device) {
  std::string type = replaced(device.text(tag::device_type), "ASYM", "");
  constexpr std::array known{"X", "Y", "MLCX", "MLCY", "MLCX1", "MLCX2"};
  if (std::ranges::count(known, type) == 0)
    refuse_collimator("a collimator of type " + in_quotes(type));
  return type;
}

Collimator described(const Dataset& device) {
  Collimator own{type_of(device)};
  own.along_y = own.key.ends_with('Y');
  if (!own.key.starts_with("MLC")) return own;
  own.boundaries = leaf_edges(device, tag::leaf_boundaries, tag::leaf_pairs);
  own.mirrored = own.along_y;
  if (!own.mirrored) return own;
  std::ranges::reverse(own.boundaries->edges);
  for (double& edge : own.boundaries->edges) edge = -edge;
  return own;
}

/// By PS3.3 C.36.2.2.19.
Collimator described_enhanced(const Dataset& device) {
  const std::vector<Dataset>& codes = device.items(tag::device_codes);
  const std::string code = codes.empty() ? "" : codes[0].text(tag::code_value);
  const bool is_jaws = code == "130330";
  if (!is_jaws && code != "130331")
    refuse_collimator("a collimator that is neither a Jaw Pair nor Leaf Pairs");
  const double angle = device.number(tag::device_angle);
  if (angle != 0 && angle != 90)
    refuse_collimator(fmt::format("a collimator that is turned by {:g} degrees", angle));
  Collimator own{std::to_string(device.whole(tag::device_index)), angle == 90};
  const std::vector<Dataset>& parts = device.items(tag::delimiters);
  if (parts.size() > 1 || (parts.empty() && !is_jaws))
    throw InputError("does not describe its leaves");
  if (!parts.empty() && parts[0].text(tag::delimiter_mode) == "BINARY")
    refuse_collimator("binary leaves");
  if (!is_jaws)
    own.boundaries = leaf_edges(parts[0], tag::delimiter_boundaries, tag::delimiter_count);
  return own;
}

void place(Collimator& own, const Dataset& position, Tag values) {
  const std::size_t pairs = own.boundaries ? own.boundaries->bins() : 1;
  const std::vector<double> mm = position.numbers(values, 2 * pairs);
  const std::vector<double> offset = position.has(tag::device_offset)
                                         ? position.numbers(tag::device_offset, 2)
                                         : std::vector{0.0, 0.0};
  if (own.boundaries && offset[1] != 0) refuse_collimator("leaves that are shifted sideways");
  own.openings.clear();
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const double low = mm[pair] + offset[0];
    const double high = mm[pairs + pair] + offset[0];
    if (low > high + 0.1) throw InputError("has leaves or jaws that cross");
    if (low < -400 || high > 400) throw InputError("has leaves or jaws over 40 cm from the axis");
    own.openings.push_back({low / 10, std::max(low, high) / 10});
  }
  if (own.mirrored) std::ranges::reverse(own.openings);
}

/// A point holds only those that have moved. Jaws need no description.
void move_all(std::vector<Collimator>& all, const Dataset& point, bool enhanced, bool is_first) {
  if (point.has(enhanced ? tag::device_positions : tag::enhanced_openings))
    throw InputError("has its collimators in both the enhanced and the older sequences");
  std::set<std::string> placed;
  for (const Dataset& position :
       point.items(enhanced ? tag::enhanced_openings : tag::device_positions)) {
    const std::string key =
        enhanced ? std::to_string(position.whole(tag::referenced_device)) : type_of(position);
    if (!placed.insert(key).second)
      throw InputError(fmt::format("places its collimator {} twice", key));
    if (std::ranges::count(all, key, &Collimator::key) == 0) {
      if (key != "X" && key != "Y") throw InputError("moves leaves that it does not describe");
      all.push_back({key, key == "Y"});
    }
    Collimator& own = *std::ranges::find(all, key, &Collimator::key);
    if (is_first || !own.openings.empty())
      place(own, position, enhanced ? tag::delimiter_positions : tag::leaf_positions);
  }
  for (const Collimator& own : all) {
    if (own.openings.empty())
      throw InputError(
          fmt::format("does not say where its collimator {} starts; export it again", own.key));
  }
}

}  // namespace

bool read_collimators(const Dataset& item, Beam& beam) {
  const bool enhanced = item.has(tag::enhanced_devices);
  if (enhanced && item.has(tag::devices))
    throw InputError("has its collimators in both the enhanced and the older sequences");
  std::vector<Collimator> all;
  std::set<bool> directions;
  for (const Dataset& device : item.items(enhanced ? tag::enhanced_devices : tag::devices)) {
    const Collimator own = enhanced ? described_enhanced(device) : described(device);
    if (std::ranges::count(all, own.key, &Collimator::key) > 0) {
      if (own.boundaries)
        throw InputError(fmt::format("has two layers of leaves that are both {}", own.key));
      continue;
    }
    all.push_back(own);
    if (!own.boundaries) continue;
    beam.leaf_boundaries.push_back(*own.boundaries);
    directions.insert(own.along_y);
  }
  if (beam.leaf_boundaries.size() > 2 || directions.size() > 1)
    refuse_collimator("crossed layers of leaves, or more than two");

  const std::vector<Dataset>& points = item.items(tag::control_points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    move_all(all, points[i], enhanced, i == 0);
    std::array<int, 2> jaws{};
    for (const Collimator& own : all) {
      if (own.boundaries) {
        beam.points[i].layers.push_back(own.openings);
      } else if (jaws[own.along_y]++ == 0) {
        beam.points[i].jaws[own.along_y] = own.openings[0];
      } else {
        refuse_collimator("two pairs of jaws along one axis");
      }
    }
    if (beam.leaf_boundaries.empty() && jaws[0] + jaws[1] < 2)
      throw InputError("lacks the jaws or leaves that bound its field; export it again");
  }
  return directions.contains(true);
}

}  // namespace clatter::dicom

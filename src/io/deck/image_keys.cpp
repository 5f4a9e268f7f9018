#include "io/deck/image_keys.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "model/limits.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

Image array_image(const Value& section, const NumberBlock& block, PatientAxes patient) {
  const std::vector<Value> spacing =
      section.at("spacing", "[0.1, 0.1, 0.25]").items(3, "[0.1, 0.1, 0.25]");
  const Vector origin = section.at("origin", "[-25, -25, -15]").point();
  section.blame([&] {
    require_grid_size({1.0 * block.shape[2], 1.0 * block.shape[1], 1.0 * block.shape[0]});
  });
  Image image{
      .orientation = {patient}, .encoding = {block.kind, block.item_bytes}, .borrowed = block.data};
  for (std::size_t a = 0; a < 3; ++a) {
    const double step = spacing[a].positive(Dimension::length);
    const std::size_t count = block.shape[2 - a];
    image.grid[a] = uniform_axis(origin[a] - step / 2, origin[a] + step * (count - 0.5), count);
  }
  return image;
}

}  // namespace

void allow_image_keys(const Value& section, std::vector<std::string> own) {
  own.insert(own.begin(), {"file", "array", "spacing", "origin"});
  section.allow(own);
  if (section.find("array")) return;
  section.forbid({"spacing", "origin"},
                 "this places an `array`, and a file places itself; remove it");
}

Value image_key(const Value& section) {
  return section.find("array") ? section.one_of({"file", "array"})
                               : section.at("file", "ct.nii.gz");
}

Image read_image_keys(const Value& section, const Orientation& frame) {
  const Value given = image_key(section);
  if (given.key() == "array") return array_image(section, given.block(), frame.patient);
  return read_image_file(given, frame);
}

Image read_image_file(const Value& given, const Orientation& frame) {
  PlacedObserver observer(given);
  Image image =
      given.read_file([&](const auto& path) { return read_image(path, frame, observer); });
  for (const std::filesystem::path& file : image.files) given.record(file);
  return image;
}

std::vector<std::pair<double, Value>> label_entries(const Value& map) {
  std::vector<std::pair<double, Value>> entries;
  std::set<double> seen;
  for (const Value& entry : map.entries()) {
    const double label = parse_number(entry.key()).value_or(NAN);
    if (label != std::floor(label))
      entry.fail("a label is a whole number; write it first, as in 5: liver");
    if (!seen.insert(label).second) entry.fail("this label is given twice; keep one");
    entries.emplace_back(label, entry);
  }
  return entries;
}

double checked_label(double value) {
  // Tools that save labels as scaled integers leave them slightly off.
  if (std::abs(value - std::round(value)) < 0.01) return std::round(value) + 0.0;
  throw InputError(fmt::format(
      "a voxel holds {:.6g}, and labels are whole numbers; resample labels by nearest neighbour, "
      "and give a CT a `ramp`",
      value));
}

}  // namespace clatter

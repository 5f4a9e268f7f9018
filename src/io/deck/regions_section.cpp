// `geometry.regions`: names for voxels, from an image of labels.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/deck/labelled_runs.hpp"
#include "io/deck/phantom_section.hpp"
#include "model/figures.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

bool same_voxels(const Canvas& canvas, const Image& image) {
  for (std::size_t a = 0; a < 3; ++a) {
    const Axis& own = canvas.grid()[a];
    const Axis& other = image.grid[a];
    if (own.bins() != other.bins() ||
        std::abs(other.from() - own.from()) + std::abs(other.to() - own.to()) >
            0.02 * other.width(0)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::uint32_t named_region(const Value& name, Canvas& canvas) {
  if (canvas.is_tissue_class(name.text())) {
    name.warn(
        "the ramp has a tissue class of this name, so the region also takes in every other voxel "
        "of those CT numbers; choose another name");
  }
  return canvas.region(checked_name(name.text(), name));
}

void name_regions(const Value& section, Canvas& canvas) {
  allow_image_keys(section, {"names"});
  const Value file = image_key(section);
  const Image image = read_image_keys(section, canvas.orientation());
  const auto label_of = [&](std::uint64_t stored) {
    return checked_label(image.encoding.value(stored));
  };

  std::set<double> present;
  file.blame([&] {
    for_each_labelled_run(canvas.grid(), image, [&](VoxelRange /*range*/, std::uint64_t stored) {
      if (present.insert(label_of(stored)); present.size() <= max_palette_size) return;
      file.fail("it has too many different values to be an image of labels");
    });
  });
  if (present.empty()) {
    file.fail(fmt::format("its voxels ({}) lie outside the grid ({}); give both files one origin",
                          extent_text(bounds(image.grid)), extent_text(bounds(canvas.grid()))));
  }
  if (!same_voxels(canvas, image)) {
    file.note("its voxels are not the grid's, so each voxel takes the label at its centre");
  }

  std::map<double, std::uint32_t> regions;
  if (const std::optional<Value> names = section.find("names")) {
    for (const auto& [label, name] : label_entries(*names)) {
      regions[label] = named_region(name, canvas);
      if (!present.contains(label)) name.warn("no voxel of the grid has this label");
    }
  } else {
    present.erase(0);
    for (const double label : present)
      regions[label] = canvas.region(fmt::format("label {}", label));
  }
  section.blame([&] {
    for_each_labelled_run(canvas.grid(), image, [&](VoxelRange range, std::uint64_t stored) {
      const auto region = regions.find(label_of(stored));
      if (region != regions.end()) canvas.name(range, region->second);
    });
  });
}

}  // namespace clatter

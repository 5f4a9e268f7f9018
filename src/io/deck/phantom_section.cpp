#include "io/deck/phantom_section.hpp"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <set>

#include <fmt/ranges.h>
#include "io/deck/image_keys.hpp"
#include "io/deck/phantom_media.hpp"
#include "io/dicom/images.hpp"
#include "io/dicom/tags.hpp"
#include "io/egs/egsphant.hpp"
#include "model/geometry/resample.hpp"
#include "model/limits.hpp"
#include "physics/materials.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

template <class ValueAt>
void warn_of_values_above(const Value& section, const RampPoint& last, std::size_t voxels,
                          ValueAt value_at) {
  std::atomic<std::size_t> above = 0;
  parallel_ranges(voxels, 1 << 20, [&](std::size_t begin, std::size_t end) {
    std::size_t count = 0;
    for (std::size_t voxel = begin; voxel < end; ++voxel) count += value_at(voxel) > last.value;
    above += count;
  });
  section.warn(fmt::format(
      "{} voxels lie above the ramp's last row, {:g}, and get its density of {:g} g/cm3; "
      "if they are metal, add rows for it or paint it with a shape",
      above.load(), last.value, last.density));
}

/// `value_of(key_of(voxel))` is a voxel's value, as in Canvas::paint_each.
template <class KeyOf, class ValueOf>
void paint_by_ramp(const Value& section, const Ramp& ramp, MaterialLibrary& library, Canvas& canvas,
                   KeyOf key_of, ValueOf value_of) {
  MediaByName media(section, library, canvas);
  for (std::size_t i = 0; i < ramp.bands.size(); ++i) {
    const RampBand& band = ramp.bands[i];
    const double density = std::max(ramp.typical_density(i), 1e-3);
    if (band.constituents.empty()) {
      media.add(band.name);
    } else {
      media.add(Material{band.name, band.constituents, density,
                         mean_excitation_energy(band.constituents, density)});
    }
  }
  canvas.mark_tissue_classes();
  double least = INFINITY;
  double most = -least;
  canvas.paint_each(key_of, [&](std::uint64_t key) {
    const double value = value_of(key);
    if (!std::isfinite(value))
      section.fail("a voxel is NaN or infinite; replace it, as by -1000 in a CT");
    const std::optional<std::size_t> band = ramp.band(value);
    const double density = ramp.density(value);
    if (!band || density > max_density) {
      section.fail(
          fmt::format("a voxel's density is {:.6g} g/cm3, in none of the ramp's ranges; "
                      "widen one, or mend the phantom",
                      value));
    }
    least = std::min(least, value);
    most = std::max(most, value);
    return media.at(*band, density);
  });
  media.require_all_known();
  if (!ramp.points.empty() && most > ramp.points.back().value) {
    warn_of_values_above(section, ramp.points.back(), cell_count(canvas.grid()),
                         [&](std::size_t voxel) { return value_of(key_of(voxel)); });
  }
  if (least >= 0 && !ramp.points.empty() && ramp.points[0].value < -500) {
    section.warn(
        fmt::format("the lowest value is {:.6g}, and air would be -1000; check that these are "
                    "CT numbers, without an offset",
                    least));
  }
}

Canvas paint_egsphant(const Value& section, const Value& file, MaterialLibrary& library) {
  section.forbid({"labels"}, "an .egsphant names its media; rename them with `materials`");
  const EgsPhantom phantom = file.read_file(read_egsphant);
  Canvas canvas(phantom.grid, {PatientAxes::lps});  // as ctcreate takes it from DICOM
  const auto key_of = [&](std::size_t voxel) {
    return std::uint64_t{phantom.labels[voxel]} << 32 |
           std::bit_cast<std::uint32_t>(phantom.densities[voxel]);
  };
  const auto density_of = [](std::uint64_t key) {
    return widened(std::bit_cast<float>(static_cast<std::uint32_t>(key))) + 0.0;
  };
  if (const std::optional<Value> given = section.find("ramp")) {
    const Ramp ramp = read_ramp_key(*given);
    if (!ramp.points.empty())
      given->fail("an .egsphant holds no CT numbers; remove this, or give a .ramp");
    paint_by_ramp(section, ramp, library, canvas, key_of, density_of);
    return canvas;
  }
  MediaByName media(section, library, canvas);
  for (const std::string& name : phantom.media) media.add(name);
  media.add(builtin_material("vacuum").value());
  canvas.paint_each(key_of, [&](std::uint64_t key) {
    const std::size_t label = key >> 32;
    const std::size_t medium = label > 0 ? label - 1 : phantom.media.size();
    return density_of(key) > 0 ? media.at(medium, density_of(key)) : media.at(medium);
  });
  media.require_all_known();
  return canvas;
}

void paint_labels(const Value& section, const Image& image, MaterialLibrary& library,
                  Canvas& canvas) {
  section.forbid({"materials"},
                 "this image names no media; give each label's material in `labels`");
  const std::optional<Value> labels = section.find("labels");
  std::map<double, Medium> media;
  if (labels) {
    for (const auto& [label, entry] : label_entries(*labels)) {
      media[label] = read_assignment(entry, library, canvas);
    }
  }
  constexpr std::size_t too_many_for_labels = 1000;
  std::set<double> unmapped;
  canvas.paint_each(
      [&](std::size_t voxel) { return image.stored(voxel); },
      [&](std::uint64_t stored) {
        const double label = checked_label(image.encoding.value(stored));
        if (const auto found = media.find(label); found != media.end()) return found->second;
        if (unmapped.insert(label); unmapped.size() > too_many_for_labels) {
          section.fail(
              "over 1,000 of the image's values have no material; for a CT, write `ramp: default`");
        }
        return Medium{};
      });
  if (unmapped.empty()) return;
  std::vector<std::string> missing;
  missing.reserve(unmapped.size());
  for (const double label : unmapped) missing.push_back(fmt::format("{}", label));
  labels.value_or(section).fail(fmt::format(
      "no material is given for the labels {}; map each, as in `labels: {{{}: water}}`, or for a "
      "CT write `ramp: default`",
      listed(missing, 256), missing[0]));
}

/// The list of a result's inputs gets one entry for the series: its files' names may be UIDs.
Image read_series(const Value& file, const dicom::Series& series) {
  Image image = dicom::read_ct(series);
  Hash hash;
  hash.add({image.data.data(), image.data.size()});
  for (const Axis& axis : image.grid) hash.add(fmt::format("{}", fmt::join(axis.edges, " ")));
  file.record({file.path().string(), hash.hex()});
  return image;
}

/// Empty for a phantom that is not DICOM.
dicom::Series chosen_series(const Value& section, const Value& file) {
  if (file.key() == "array" ||
      !(std::filesystem::is_directory(file.path()) || dicom::is_dicom_file(file.input_path()))) {
    section.forbid({"series"}, "this chooses among DICOM series; remove it");
    return {};
  }
  const std::optional<Value> place = section.find("series");
  return dicom::choose_ct_series(file.path(),
                                 place ? std::optional(place->count(1, 1000)) : std::nullopt);
}

Canvas paint_phantom(const Value& section, MaterialLibrary& library) {
  const Value file = image_key(section);
  Orientation frame;
  if (const auto given = section.find("frame"); given && given->choice({"file", "lps"}) == 1)
    frame.patient = PatientAxes::lps;
  return section.blame([&] {
    if (format_extension(file.text()) == ".egsphant") return paint_egsphant(section, file, library);
    std::optional<Ramp> ramp;
    if (section.find("ramp")) ramp = read_ramp_key(section.one_of({"labels", "ramp"}));
    const dicom::Series series = chosen_series(section, file);
    const Image image =
        series.empty() ? read_image_keys(section, frame) : read_series(file, series);
    Canvas canvas(image.grid, image.orientation);
    if (!series.empty()) canvas.set_scan(dicom::identity_of(series[0]), image.grid[2]);
    if (ramp) {
      paint_by_ramp(
          section, *ramp, library, canvas, [&](std::size_t voxel) { return image.stored(voxel); },
          [&](std::uint64_t stored) { return image.encoding.value(stored); });
    } else {
      paint_labels(section, image, library, canvas);
    }
    return canvas;
  });
}

}  // namespace

Canvas read_phantom(const Value& section, MaterialLibrary& library) {
  allow_image_keys(section, {"frame", "labels", "ramp", "materials", "voxel", "series", "center"});
  const std::optional<Value> given = section.find("voxel");
  if (!given) return paint_phantom(section, library);
  const std::vector<Value> sizes =
      given->is_list() ? given->items(3, "[2 mm, 2 mm, 3 mm]") : std::vector(3, *given);
  Vector voxel{};
  for (std::size_t a = 0; a < 3; ++a) voxel[a] = sizes[a].positive(Dimension::length);
  const Canvas canvas = paint_phantom(section, library);
  return given->blame([&] {
    return resampled(canvas, voxel, section.find("ramp") ? Blend::by_density : Blend::heaviest);
  });
}

}  // namespace clatter

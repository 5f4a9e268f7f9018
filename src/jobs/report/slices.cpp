// Packs a patient and its doses on one lattice of bytes, for data/pages/slices.js.

#include <zlib.h>
#include <future>
#include "io/json.hpp"
#include "jobs/report/html.hpp"
#include "jobs/report/sections.hpp"
#include "model/geometry/survey.hpp"
#include "plot/patient_panels.hpp"
#include "result/analysis/gamma.hpp"
#include "result/analysis/reference_dose.hpp"
#include "support/parallel.hpp"

namespace clatter {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr double most_cells = 2.5e6;
constexpr double faintest = 0.05;  // of the peak
constexpr double widest_difference = 0.1;
constexpr double headroom = 1.1;

/// The patient, over the length that has some dose.
Grid shown_lattice(const ShownDose& shown, double peak) {
  Box box = occupied_box(shown.patient);
  const Grid mesh = shown.dose.mesh().value();
  std::array lit{box.to[2], box.from[2]};
  for (std::size_t bin = 0; bin < shown.dose.mean.size(); ++bin) {
    if (shown.dose.mean[bin] < faintest * peak || shown.dose.is_gas(bin)) continue;
    const double z = mesh[2].center(bin / (mesh[0].bins() * mesh[1].bins()));
    lit = {std::min(lit[0], z - 3), std::max(lit[1], z + 3)};
  }
  if (lit[0] < box.to[2] && lit[1] > box.from[2]) {
    box.from[2] = std::max(box.from[2], lit[0]);
    box.to[2] = std::min(box.to[2], lit[1]);
  }
  const Vector size = box.to - box.from;
  const double step =
      std::max({std::cbrt(size[0] * size[1] * size[2] / most_cells), std::ranges::max(size) / 1000,
                std::min(finest_spacing(mesh), finest_spacing(shown.patient.grid)) / 2});
  Grid lattice;
  for (std::size_t a = 0; a < 3; ++a) {
    const double count = std::max(1.0, std::floor(size[a] / step));
    lattice[a] =
        uniform_axis(box.from[a], box.from[a] + count * step, static_cast<std::size_t>(count));
  }
  return lattice;
}

/// `byte_of` gets the cell of `grid` at each point, and those outside it are 0.
template <class ByteOf>
Bytes nearest_bytes(const Grid& grid, const Lattice& points, ByteOf byte_of) {
  std::array<std::vector<std::ptrdiff_t>, 3> cells;
  for (std::size_t a = 0; a < 3; ++a) {
    for (const double at : points[a])
      cells[a].push_back(at < grid[a].from() || at > grid[a].to() ? -1 : nearest_bin(grid[a], at));
  }
  Bytes bytes;
  for (const std::ptrdiff_t k : cells[2]) {
    for (const std::ptrdiff_t j : cells[1]) {
      for (const std::ptrdiff_t i : cells[0])
        bytes.push_back(
            std::min({i, j, k}) < 0 ? 0 : byte_of((k * grid[1].bins() + j) * grid[0].bins() + i));
    }
  }
  return bytes;
}

/// From 1 to 255, since 0 is clear.
unsigned char scaled_byte(double share) {
  return static_cast<unsigned char>(1.5 + 254 * std::clamp(share, 0.0, 1.0));
}

std::string packed(const Bytes& bytes) {
  Bytes deflated(compressBound(bytes.size()));
  uLongf size = deflated.size();
  if (compress2(deflated.data(), &size, bytes.data(), bytes.size(), Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  return YAML::EncodeBase64(deflated.data(), size);
}

/// A byte has room for eight: the targets, or else the first.
std::vector<const Structure*> outlined_structures(const ShownDose& shown) {
  std::vector<const Structure*> all;
  for (const Structure& each : shown.patient.structures) {
    if (!each.runs.empty() && all.size() < 8 &&
        (shown.targets.empty() || std::ranges::count(shown.targets, each.name) > 0))
      all.push_back(&each);
  }
  return all;
}

struct Map {
  std::string title, palette, low, high;
  std::function<Bytes()> bytes;
};

}  // namespace

std::string slices_section(const ShownDose& shown) {
  const Geometry& patient = shown.patient;
  const Array& standard = shown.reference ? *shown.reference : shown.dose;
  const ReferenceDose top = reference_dose(standard);
  const double peak = top.value;
  const Grid lattice = shown_lattice(shown, peak);
  const Lattice points = bin_centers(lattice);
  const std::vector<const Structure*> outlined = outlined_structures(shown);

  const Bytes density = nearest_bytes(patient.grid, points, [&](std::size_t voxel) {
    return scaled_byte(patient.palette[patient.voxels[voxel]].density / 1.8);
  });
  const auto sampled = [&](const Array& dose) {
    return sampled_at(dose.mesh().value(), dose.mean, points);
  };
  auto sampling = std::async(std::launch::async, sampled, std::cref(standard));
  const std::vector<double> ours = sampled(shown.dose);
  const std::vector<double> theirs = sampling.get();
  // Air has a noisy dose, and is left clear.
  const auto dose_bytes = [&](auto share_at) {
    Bytes bytes(ours.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      if (density[i] > 4 && std::max(ours[i], theirs[i]) > faintest * peak &&
          !std::isnan(ours[i] + theirs[i]))
        bytes[i] = scaled_byte(share_at(i));
    }
    return bytes;
  };

  const std::string highest = fmt::format("{:.4g} {}", headroom * peak, shown.unit);
  std::vector<Map> maps{
      {"density", "", "", "", [&] { return Bytes(density); }},
      {"outlines", "", "", "",
       [&] {
         std::vector<std::uint8_t> bits(patient.voxels.size());
         for (std::size_t bit = 0; bit < outlined.size(); ++bit) {
           for (const auto& [begin, end] : outlined[bit]->runs) {
             for (std::size_t voxel = begin; voxel < end; ++voxel) bits[voxel] |= 1U << bit;
           }
         }
         return nearest_bytes(patient.grid, points, [&](std::size_t voxel) { return bits[voxel]; });
       }},
      {"clatter", "dose", "0", highest,
       [&] { return dose_bytes([&](std::size_t i) { return ours[i] / (headroom * peak); }); }}};
  if (shown.reference) {
    maps.push_back(
        {"The reference", "dose", "0", highest,
         [&] { return dose_bytes([&](std::size_t i) { return theirs[i] / (headroom * peak); }); }});
    maps.push_back({"clatter less the reference", "difference",
                    fmt::format("-{:g}%", 100 * widest_difference),
                    fmt::format("+{:g}% of the peak", 100 * widest_difference), [&] {
                      return dose_bytes([&](std::size_t i) {
                        return 0.5 + (ours[i] - theirs[i]) / peak / (2 * widest_difference);
                      });
                    }});
    maps.push_back(
        {"Gamma", "gamma", "0", "2", [&] {
           return nearest_bytes(shown.gamma->mesh().value(), points, [&](std::size_t bin) {
             const double gamma = shown.gamma->mean[bin];
             return gamma > 0 ? scaled_byte(gamma <= 1 ? std::min(gamma / 2, 0.495) : gamma / 2)
                              : 0;
           });
         }});
  }
  std::vector<std::string> texts(maps.size());
  parallel_ranges(maps.size(), 1,
                  [&](std::size_t i, std::size_t /*end*/) { texts[i] = packed(maps[i].bytes()); });

  const Vector through = center_of_cell(standard.mesh().value(), top.bin);
  const auto along_axes = [](auto value_of) {
    return std::vector{value_of(0), value_of(1), value_of(2)};
  };
  std::vector<std::string> names;
  for (const Structure* const each : outlined) names.push_back(each->name);
  Json json;
  json << YAML::BeginMap;
  json.entry("counts", along_axes([&](int a) { return lattice[a].bins(); }))
      .entry("corner", along_axes([&](int a) { return lattice[a].from(); }))
      .entry("through", along_axes([&](int a) { return nearest_bin(lattice[a], through[a]); }))
      .entry("step", lattice[0].width(0))
      .entry("sides", side_letters(shown.dose.orientation.patient))
      .entry("names", names)
      .entry("density", texts[0])
      .entry("outlines", texts[1])
      .entry("maps", YAML::BeginSeq);
  for (std::size_t i = 2; i < maps.size(); ++i) {
    json << YAML::BeginMap;
    json.entry("title", maps[i].title)
            .entry("palette", maps[i].palette)
            .entry("low", maps[i].low)
            .entry("high", maps[i].high)
            .entry("bytes", texts[i])
        << YAML::EndMap;
  }
  json << YAML::EndSeq << YAML::EndMap;
  return html::element("h2", "Slices") +
         fmt::format(
             "<div id=\"slices\"><noscript>The slices need JavaScript.</noscript></div>\n<script "
             "type=\"application/json\" id=\"volumes\">{}</script>\n<script>\n{}</script>\n",
             replaced(json.c_str(), "<", "\\u003c"), embedded_file("data/pages/slices.js"));
}

}  // namespace clatter

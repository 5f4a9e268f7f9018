#include "io/hdf5/patient_file.hpp"

#include "io/hdf5/tally_file.hpp"
#include "model/figures.hpp"

namespace clatter {

void write_patient(const hdf5::Node& group, const Geometry& geometry) {
  const auto& [x, y, z] = geometry.grid;
  group.set_text("frame", geometry.scan.frame);
  group.set_text("patient", geometry.scan.patient);
  for (std::size_t a = 0; a < 3; ++a)
    group.add_numbers(axis_names[a] + "_edges", geometry.grid[a].edges).set_text("units", "cm");
  group.add_array<std::uint16_t>("voxels", geometry.voxels, {z.bins(), y.bins(), x.bins()});
  std::vector<double> densities;
  for (const Medium& medium : geometry.palette) densities.push_back(medium.density);
  group.add_numbers("densities", densities).set_text("units", "g/cm3");

  std::vector<std::string> names;
  std::vector<std::uint64_t> runs;
  for (const Structure& structure : geometry.structures) {
    for (const auto& [begin, end] : structure.runs)
      runs.insert(runs.end(), {names.size(), begin, end});
    names.push_back(structure.name);
  }
  group.add_texts("structure_names", names);
  group.add_array<std::uint64_t>("structure_runs", runs, {runs.size() / 3, 3});
}

Geometry read_patient(const hdf5::Node& group) {
  Geometry geometry{.scan = {group.text_attribute("frame"), group.has_attribute("patient")
                                                                ? group.text_attribute("patient")
                                                                : ""}};
  for (std::size_t a = 0; a < 3; ++a)
    geometry.grid[a] = read_edges(group[axis_names[a] + "_edges"]);
  const auto& [x, y, z] = geometry.grid;
  const hdf5::Node voxels = group["voxels"];
  if (voxels.shape() != hdf5::Shape{z.bins(), y.bins(), x.bins()})
    voxels.fail("its shape is not that of the edges");
  geometry.voxels.resize(voxels.element_count());
  voxels.read_into<std::uint16_t>(geometry.voxels);
  for (const double density : group["densities"].numbers())
    geometry.palette.push_back({.density = density});
  if (std::ranges::max(geometry.voxels) >= geometry.palette.size())
    voxels.fail("it points past the densities");

  for (std::string& name : group["structure_names"].texts())
    geometry.structures.push_back({std::move(name)});
  const std::vector<std::uint64_t> runs = group["structure_runs"].numbers<std::uint64_t>();
  for (std::size_t i = 0; i + 2 < runs.size(); i += 3) {
    const VoxelRange run{runs[i + 1], runs[i + 2]};
    if (runs[i] >= geometry.structures.size() || run.begin >= run.end ||
        run.end > geometry.voxels.size() || run.begin / x.bins() != (run.end - 1) / x.bins())
      group["structure_runs"].fail("a run lies outside its row");
    geometry.structures[runs[i]].runs.push_back(run);
  }
  return geometry;
}

}  // namespace clatter

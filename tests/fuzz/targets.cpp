#include "fuzz/targets.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include "io/deck/resolved.hpp"
#include "io/egs/egsphant.hpp"
#include "io/images/metaimage.hpp"
#include "io/images/nifti.hpp"
#include "io/tables/ramp.hpp"
#include "io/tables/spectrum_file.hpp"
#include "io/tally_input.hpp"
#include "model/sources/spectrum.hpp"
#include "support/append.hpp"
#include "support/files.hpp"
#include "support/keys/node.hpp"
#include "support/text.hpp"

namespace clatter::test {
namespace {

using Path = std::filesystem::path;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

void check_grid(const Grid& grid, std::size_t values) {
  require(cell_count(grid) == values, "the values do not fill the grid");
  for (const Axis& axis : grid) {
    require(std::isfinite(axis.to() - axis.from()) &&
                std::is_sorted(axis.edges.begin(), axis.edges.end()),
            "the edges do not rise");
  }
}

/// A deck may ask for gigabytes in good faith, or name any file on this machine.
void require_modest(const Node& node) {
  const bool reads_file = node.key == "file" || node.key == "spectrum" || node.key == "ramp";
  if (reads_file || (node.key == "bins" && parse_count(trimmed(node.text)).value_or(0) > 64))
    throw InputError("left out");
  for (const Node& item : node.items) require_modest(item);
}

void fuzz_deck(const Path& path) {
  const Node tree = parse_yaml(read_file(path), "deck");
  require_modest(tree);
  const Deck deck = deck_from_tree(tree, path);
  check_grid(deck.problem.geometry->grid, deck.problem.geometry->voxels.size());
  const std::string resolved = resolved_deck(deck, 2, 1);
  try {
    const Deck again = parse_deck(resolved, path);
    require(resolved_deck(again, 2, 1) == resolved &&
                deck_differences(resolved, {}, deck).empty() &&
                again.problem.geometry->palette == deck.problem.geometry->palette,
            "the resolved deck is another deck");
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

void fuzz_override(const Path& path) {
  Node tree = parse_yaml("{a: {b: [1, {c: 2}], d.e: 3}, f: 4}", "tree");
  apply_override(tree, parse_override(read_file(path)));
  require(tree.kind == Node::Kind::map, "the root has changed its kind");
}

void fuzz_spectrum(const Path& path) {
  Spectrum spectrum = read_spectrum(path);
  normalize_spectrum(spectrum, lowest_energy);
  for (const SpectrumBin& bin : spectrum) {
    require(bin.low >= lowest_energy && bin.high >= bin.low && bin.weight <= 1 &&
                std::abs(bin.tilt) <= 1,
            "a bin cannot be sampled");
  }
}

void fuzz_image(const Path& path) {
  const Image image = read_image(path);
  check_grid(image.grid, image.data.size() / image.encoding.bytes);
}

void fuzz_egsphant(const Path& path) {
  const EgsPhantom phantom = read_egsphant(path);
  check_grid(phantom.grid, phantom.labels.size());
  for (std::size_t voxel = 0; voxel < phantom.labels.size(); ++voxel) {
    require(phantom.labels[voxel] <= phantom.media.size() && phantom.densities.at(voxel) >= 0,
            "a voxel is wrong");
  }
}

void fuzz_tally(const Path& path) {
  const Array tally = load_tallies(path).tallies[0];
  check_grid(tally.mesh().value(), tally.mean.size());
  for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
    require(std::isfinite(tally.mean[bin]) && tally.error.at(bin) >= 0, "a value is wrong");
  }
}

void fuzz_ramp(const Path& path) {
  const Ramp ramp = read_ramp(path);
  for (const double value : {0.0, 0.5, 1000.0}) {
    require(ramp.density(value) >= 0 && ramp.band(value) <= ramp.bands.size(),
            "a value has no place");
  }
}

void fuzz_gate(const Path& path) {
  for (const RampBand& band : read_gate_materials(path))
    require(!band.constituents.empty(), "a material is empty");
}

constexpr const char* seed_deck = R"(title: "a: b"
histories: 1e4
batches: 8
stop: {relative_error: 1%, tally: a, time: 1 min}
scale: {particles: 3e12}
materials:
  m: {formula: Ca5(PO4)3OH, density: 1.2}
  n: {base: m, density: 260 kg/m3}
  o: {mass_fractions: {H: 0.1, O: 90%}, density: 1, mean_excitation: 72 eV}
geometry:
  grid: {x: &x {from: -5, to: 5, bins: 4}, y: *x, z: [0, 1, 5 cm]}
  fill: water
  shapes:
    - {type: slab, axis: z, from: 0, to: 1, material: n}
    - {type: box, from: [0, 0, 0], to: [4, 4, 4], name: b}
    - {type: cylinder, axis: x, center: [0, 0, 3], radius: 2, length: 4, material: o}
  surround: {material: air, from: [-9, -9, -9], to: [9, 9, 9]}
source:
  - {energy: 60 keV, type: divergent, position: [0, 0, -8], field: {center: [0, 0, 0], normal: [0, 1, 1], radius: 2}, rotation: {axis: y, views: 2}}
  - {energy: {lines: [[1 MeV, 1]]}, type: parallel, position: [0, 0, 0], direction: [0, 0, 1], size: [1, 2], up: [1, 0, 0]}
  - {particle: electron, energy: 2 MeV, type: volume, region: b, weight: 2}
physics: {electron_cutoff: 10 keV, compton: free, rayleigh: false}
tallies:
  a: {type: mesh, score: kerma, medium: air, x: {<<: *x, bins: 2}}
  d: {type: detector, center: [0, 0, 8], normal: [0, 0, 1], size: [4, 4], pixels: [2, 2], energy_bins: [0, 1 MeV]}
engine: {layout: soa, vector_width: 4}
)";

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
  const Axis axis = uniform_axis(0, 1, 2);
  const ImageLayout layout = layout_of({axis, axis, axis}, {PatientAxes::lps, {2, 0, 1}});
  const std::string voxels(32, '\1');
  const std::string deflated_zeros("\x78\x9C\x63\x60\x60\x60\x00\x00\x00\x04\x00\x01", 12);
  std::vector<FuzzTarget> all{
      {"deck", "a.yaml", {seed_deck}, fuzz_deck},
      {"override", "a.txt", {"a.b.1.c={x: [1, 2]}", "a.d.e=null"}, fuzz_override},
      {"egs_spectrum",
       "a.spectrum",
       {"t\n2, 0, 1\n.5,1\n1.,2\n", "t\n3,0,3\n0 0\n1 2\n2 1\n"},
       fuzz_spectrum},
      {"mcgpu_spectrum", "a.spc", {"# eV\n8e3 1\n9e3 2\n11e3 -1\n"}, fuzz_spectrum},
      {"gate_spectrum",
       "a.txt",
       {"3 0\n0.02 0.2\n0.04 1\n0.06 0\n", "2 0.01\n0.02 1\n0.05 2\n"},
       fuzz_spectrum},
      {"spectrum_table",
       "a.csv",
       {"T\nE (keV);n per keV\n10,5;\"1.000,5\"\n12;2\n",
        "low keV,high keV,weight\n1,2,5%\n2,3,6\n",
        "1 2\n* CALCULATED SPECTRUM *\nE[keV]  N\n10  1\n12  3\n"},
       fuzz_spectrum},
      {"metaimage",
       "a.mha",
       {metaimage_header(layout, "LOCAL") + voxels,
        "NDims = 3\nDimSize = 2 2 1\nElementType = MET_CHAR\nHeaderSize = 0\nCompressedData = "
        "True\nElementDataFile = LOCAL\n" +
            deflated_zeros},
       fuzz_image},
      {"nifti", "a.nii", {nifti_header(layout, {}, "") + voxels}, fuzz_image},
      {"egsphant",
       "a.egsphant",
       {"2\nA\nB\n1 1\n2 2 1\n0 1 3\n0 1 2\n0 1\n12\n20\n\n1.2E-03 1\n.5 2\n"},
       fuzz_egsphant},
      {"3ddose", "a.3ddose", {"2 1 1\n0 1 2\n0 1\n0 1\n5e-12 6\n0.1 0.2\n"}, fuzz_tally},
      {"curve",
       "a.csv",
       {"x (mm),z,dose (cGy),error %\n1,5,2,1\n3,5,4,1\n2,5,3,2\n", "0\t1\n1\t2\n"},
       fuzz_tally},
      {"ramp_table",
       "a.txt",
       {"HU density material\n-1000 0.001 air\n0 1 soft tissue\n900 1.5\n"},
       fuzz_ramp},
      {"egs_ramp", "a.ramp", {"A 0.0 0.5 0.12\nB 0.8 1.1 0.998\n"}, fuzz_ramp},
      {"gate_materials",
       "a.txt",
       {"[Elements]\nHydrogen Oxygen\n[/Elements]\n-1050 0 100 Gas\n0 11.2 88.8 Water\n"},
       fuzz_gate}};
  append(all, dicom_targets());
  return all;
}

bool accepts(const FuzzTarget& target, const Path& folder, const std::string& bytes) {
  // A new file each time: truncating one makes some file systems flush it.
  std::filesystem::remove(folder / target.file);
  std::ofstream(folder / target.file, std::ios::binary) << bytes;
  try {
    target.read(folder / target.file);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace clatter::test

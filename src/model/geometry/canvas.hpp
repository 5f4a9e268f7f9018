// A geometry while it is being painted: voxels, and the palette and regions that grow with them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/geometry/geometry.hpp"
#include "model/geometry/shape.hpp"
#include "support/parallel.hpp"

namespace clatter {

/// When the palette fills up, densities are rounded just coarsely enough to make room. Throws
/// InputError if materials and regions alone are too many.
class Canvas {
 public:
  explicit Canvas(Grid grid, const Orientation& orientation = {});

  [[nodiscard]] const Grid& grid() const { return geometry_.grid; }
  [[nodiscard]] const Orientation& orientation() const { return geometry_.orientation; }

  [[nodiscard]] const Geometry& so_far() const { return geometry_; }

  /// The slices of the phantom's file, which resampling leaves as they are.
  [[nodiscard]] const Axis& slices() const { return slices_; }

  void set_scan(Identity scan, Axis slices) {
    geometry_.scan = std::move(scan);
    slices_ = std::move(slices);
  }

  /// Adds layers of voxels, as thick as the outermost, until the grid holds the box to within half
  /// a voxel. It must have no structures yet.
  void grow_to(const Box& box, const Medium& filling);
  /// Moves the grid's middle to a point. Exports still lie over the phantom's file.
  void move_to(Vector center);

  void add_structure(Structure structure) { geometry_.structures.push_back(std::move(structure)); }

  /// The index of the region of that name, which is added if it is new.
  std::uint32_t region(const std::string& name);

  /// Marks all regions so far as a ramp's classes of CT numbers.
  void mark_tissue_classes() {
    geometry_.tissue_classes.insert(geometry_.regions.begin(), geometry_.regions.end());
  }
  [[nodiscard]] bool is_tissue_class(const std::string& name) const {
    return geometry_.tissue_classes.contains(name);
  }

  void paint(VoxelRange range, const Medium& medium);

  /// Moves voxels into a region, and leaves what they hold.
  void name(VoxelRange range, std::uint32_t region);

  /// Paints every voxel with `medium_of(key_of(voxel))`, where the key is any 64 bits. Most
  /// repeats of a key are remembered, so `medium_of` may be slow. Several threads call `key_of`.
  template <class KeyOf, class MediumOf>
  void paint_each(KeyOf key_of, MediumOf medium_of) {
    remembered_.assign(std::size_t{1} << 16, {});
    LargeVector<std::uint16_t>& voxels = geometry_.voxels;
    constexpr std::size_t grain = 1 << 16;
    std::vector<std::uint16_t> known;
    for (std::size_t first = 0; first < voxels.size(); first += known.size()) {
      // All threads look up the keys seen so far. New ones join the palette in the voxels' order.
      known.resize(std::min(voxels.size() - first, std::clamp(first, grain, 32 * grain)));
      parallel_ranges(known.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          const std::uint64_t key = key_of(first + i);
          known[i] = slot_for(key).key == key ? slot_for(key).entry : no_entry;
        }
      });
      const std::size_t edition = rebuilds_;
      for (std::size_t i = 0; i < known.size(); ++i) {
        if (known[i] == no_entry || rebuilds_ != edition) {
          const std::uint64_t key = key_of(first + i);
          Remembered& slot = slot_for(key);
          if (slot.entry == no_entry || slot.key != key) slot = {key, entry(medium_of(key))};
          known[i] = slot.entry;
        }
        voxels[first + i] = known[i];
      }
    }
  }

  /// The most by which a density has been rounded, as a fraction; 0 if none has.
  [[nodiscard]] double density_rounding() const;

  /// Drops the entries, regions and materials that nothing uses. Until now, media and the surround
  /// have indexed `materials`.
  Geometry finish(const std::vector<Material>& materials, std::optional<Surround> surround) &&;

 private:
  static constexpr std::uint16_t no_entry = max_palette_size;
  static constexpr int exact_bits = 52;

  struct Remembered {
    std::uint64_t key = 0;
    std::uint16_t entry = no_entry;
  };
  struct MediumHash {
    std::size_t operator()(const Medium& medium) const;
  };

  Remembered& slot_for(std::uint64_t key) {
    return remembered_[(key ^ key >> 32) * 0x9E3779B97F4A7C15U >> 48];
  }

  /// May renumber the palette.
  std::uint16_t entry(Medium medium);
  void make_room();
  void rebuild_palette();

  Geometry geometry_;
  Axis slices_;
  std::unordered_map<Medium, std::uint16_t, MediumHash> entries_;
  std::map<std::string, std::uint32_t> regions_;
  std::vector<Remembered> remembered_;
  int density_bits_ = exact_bits;
  std::size_t rebuilds_ = 0;  // of the palette; each renumbers it
};

}  // namespace clatter

#include "compile/zone_tables.hpp"

#include <algorithm>
#include <map>

#include "compile/zone_partition.hpp"
#include "support/parallel.hpp"

namespace clatter {

namespace {

struct ZoneContents {
  std::map<int, float> densest;  // by material
  int medium = -1;
};

ZoneContents contents_of(const VoxelWorld& world, const Blocks& blocks, const BlockRange& range) {
  ZoneContents contents{.medium = blocks.blocks[blocks.index(range.from)].medium};
  std::vector<bool> seen(world.palette().size());
  const auto note = [&](int medium) {
    if (medium != contents.medium) contents.medium = -1;
    if (seen[medium]) return;
    seen[medium] = true;
    const shared::PaletteEntry& entry = world.palette()[medium];
    float& densest = contents.densest[entry.material];
    densest = std::max(densest, entry.density);
  };
  for_each_block(range, [&](const std::array<int, 3>& at) {
    if (const int only = blocks.blocks[blocks.index(at)].medium; only >= 0) {
      note(only);
    } else {
      for_each_medium(world, blocks, at, note);
    }
  });
  return contents;
}

std::vector<float> majorant_free_paths(const std::map<int, float>& densest,
                                       const PhotonTables& photons) {
  std::vector<float> row(photons.grid.bins(), 1e-20F);
  for (const auto& [material, density] : densest) {
    const std::vector<float>& bounds = photons.majorants[material];
    for (std::size_t bin = 0; bin < row.size(); ++bin) {
      row[bin] = std::max(row[bin], density * bounds[bin]);
    }
  }
  for (float& value : row) value = 1 / value;
  return row;
}

std::vector<BlockRange> choose_zones(const VoxelWorld& world, const Blocks& blocks) {
  constexpr std::size_t most_zones = 4096;  // so that their rows stay in a cache
  for (double face_cost = 1;; face_cost *= 2) {
    std::vector<BlockRange> zones = partition_into_zones(world, blocks, face_cost);
    if (zones.size() <= most_zones) return zones;
  }
}

void add_block_tables(TableBuffer& buffer, const Blocks& blocks,
                      const std::vector<BlockRange>& zones, shared::GeometrySetup& grid) {
  std::vector<int> zone_of_block(blocks.blocks.size());
  for (std::size_t zone = 0; zone < zones.size(); ++zone) {
    for_each_block(zones[zone], [&](const std::array<int, 3>& at) {
      zone_of_block[blocks.index(at)] = static_cast<int>(zone);
    });
  }
  grid.zone_of_block = buffer.add_words(zone_of_block);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<int> block_of_cell;
    for (std::array<int, 3> at{}; at[axis] < blocks.count(axis); ++at[axis]) {
      block_of_cell.resize(blocks.faces[axis][at[axis] + 1], static_cast<int>(blocks.index(at)));
    }
    along(grid, axis).blocks = buffer.add_words(block_of_cell);
  }
}

}  // namespace

void add_zone_tables(TableBuffer& buffer, const VoxelWorld& world, const PhotonTables& photons,
                     const std::vector<float>& attenuation, shared::Setup& setup) {
  const Blocks blocks = divide_into_blocks(world, attenuation);
  const std::vector<BlockRange> ranges = choose_zones(world, blocks);
  std::vector<ZoneContents> contents(ranges.size());
  parallel_ranges(ranges.size(), 1, [&](std::size_t zone, std::size_t /*end*/) {
    contents[zone] = contents_of(world, blocks, ranges[zone]);
  });

  std::vector<shared::Zone> zones;
  std::vector<float> free_paths;
  std::map<std::map<int, float>, int> row_of;
  for (std::size_t zone = 0; zone < ranges.size(); ++zone) {
    const auto& [densest, medium] = contents[zone];
    const auto [row, is_new] = row_of.emplace(densest, static_cast<int>(free_paths.size()));
    if (is_new) append(free_paths, majorant_free_paths(densest, photons));
    const auto face = [&](std::size_t axis, const std::array<int, 3>& corner) {
      return world.axes()[axis].edges[blocks.faces[axis][corner[axis]]];
    };
    const auto& [from, to] = ranges[zone];
    zones.push_back({face(0, from), face(1, from), face(2, from), row->second, face(0, to),
                     face(1, to), face(2, to), medium});
    setup.features.mixed_zones |= medium < 0;
  }
  setup.features.many_zones = zones.size() > 1;
  setup.geometry.zones = buffer.add_records(zones);
  setup.geometry.free_paths = buffer.add_words(free_paths);
  add_block_tables(buffer, blocks, ranges, setup.geometry);
}

}  // namespace clatter

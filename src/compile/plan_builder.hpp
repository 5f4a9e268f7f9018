// Writes sources and tallies down as kernels read them.
#pragma once

#include <any>
#include <map>
#include <string>

#include "model/geometry/world.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

struct PlanBuilder {
  const World& world;
  TableBuffer& tables;

  std::map<std::string, std::any> made;

  /// `make()`, or what it gave the last time for this key: many sources may share one table.
  template <class Make>
  auto once(const std::string& key, Make make) {
    std::any& kept = made[key];
    if (!kept.has_value()) kept = make();
    return std::any_cast<decltype(make())>(kept);
  }
};

/// Counts one more plan in a list.
inline void add_traits(shared::Traits& list, int own) {
  own |= shared::PRESENT;
  list.all = list.some == 0 ? own : list.all & own;
  list.some |= list.some == 0 ? own : own | shared::SEVERAL;
}

inline shared::Point to_point(Vector v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

/// x, y or z of a struct that the kernels share.
template <class Axes>
auto& along(Axes& axes, std::size_t axis) {
  return axis == 0 ? axes.x : axis == 1 ? axes.y : axes.z;
}

}  // namespace clatter

// What a source or a tally is given, to write itself down as kernels read it.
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
  shared::Features& features;
  std::map<std::string, std::any> made;

  /// `make()`, or what it gave the last time for this key: many sources may share one table.
  template <class Make>
  auto once(const std::string& key, Make make) {
    std::any& kept = made[key];
    if (!kept.has_value()) kept = make();
    return std::any_cast<decltype(make())>(kept);
  }
};

}  // namespace clatter

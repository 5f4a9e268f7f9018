// The sources as kernels/source/ samples them.
#pragma once

#include <vector>

#include "problem/source.hpp"
#include "transport/world.hpp"

namespace clatter {

void add_source_plans(TableBuffer& buffer, const World& world, const std::vector<Source>& sources,
                      shared::Setup& setup);

}  // namespace clatter

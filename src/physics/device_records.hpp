// The structs that host and kernels share, as the host sees them.
#pragma once

#include <cstdint>

namespace clatter::shared {

using Float = float;
using Int = std::int32_t;

#define RECORD(Type, load) static_assert(sizeof(Type) % (4 * sizeof(float)) == 0);
#include "shared/setup.h"
#include "shared/work.h"
#undef RECORD

}  // namespace clatter::shared

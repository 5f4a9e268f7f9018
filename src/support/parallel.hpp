// Spreads a loop over the host's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace clatter {

/// How many are worth starting.
std::size_t host_threads();

/// Calls `work(begin, end)` for the consecutive ranges of `grain` indices that cover 0 to `count`,
/// from several threads. The ranges do not depend on the number of threads. Rethrows an exception.
void parallel_ranges(std::size_t count, std::size_t grain,
                     const std::function<void(std::size_t begin, std::size_t end)>& work);

}  // namespace clatter

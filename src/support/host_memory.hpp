// How much more memory this process may take.
#pragma once

namespace clatter {

/// In bytes: the least of what the machine has to spare, and what the process's limits and its
/// container allow. Linux grants more than that, and kills the process when it is used.
double available_host_bytes();

}  // namespace clatter

// PoCL keeps its own cache of built kernels, trusts it blindly, and aborts on a damaged file.
#pragma once

#include <filesystem>

namespace clatter {

std::filesystem::path pocl_cache_folder();

/// Has PoCL keep its cache in pocl_cache_folder(), unless the user has set POCL_CACHE_DIR. Call it
/// before the first use of OpenCL.
void place_pocl_cache();

/// Removes the libraries and bitcode files that are cut short or overwritten, which PoCL then
/// builds again. PoCL renames each file into place, so a concurrent run's files are whole.
void remove_damaged_kernels(const std::filesystem::path& folder);

}  // namespace clatter

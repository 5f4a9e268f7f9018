// The result file, which is also the checkpoint. docs/result-file.md has its layout.
#pragma once

#include <filesystem>
#include <string_view>

#include "results/result.hpp"
#include "results/sums.hpp"

namespace clatter {

inline constexpr std::string_view result_format = "clatter-result";

/// The file appears whole or not at all. Without sums, it cannot be resumed.
void write_result(const std::filesystem::path& path, const Result& result, const Sums& sums = {},
                  const Quanta& quanta = {});

/// Leaves the integer sums unread. Throws InputError for a file that is not a whole result.
Result read_result(const std::filesystem::path& path);

}  // namespace clatter

// The result file, which is also the checkpoint. docs/result-file.md has its layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "results/result.hpp"
#include "results/sums.hpp"

namespace clatter {

inline constexpr std::string_view result_format = "clatter-result";

/// What a run needs, besides its deck, to go on where it ended.
struct RunState {
  Sums sums;
  Quanta quanta;
  std::uint64_t next_judgement = 0;  // of a target error, in histories
};

/// The file appears whole or not at all. Without a state, it cannot be resumed.
void write_result(const std::filesystem::path& path, const Result& result,
                  const RunState& state = {});

/// Leaves the state unread. Throws InputError for a file that is not a whole result.
Result read_result(const std::filesystem::path& path);

struct Checkpoint {
  std::string version;  // of the clatter that wrote it
  Result header;        // without totals and tallies
  RunState state;
};

Checkpoint read_checkpoint(const std::filesystem::path& path);

}  // namespace clatter

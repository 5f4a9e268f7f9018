// A run as a user starts it: into a file, with checkpoints and signals, on any number of ranks.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/output.hpp"
#include "engine/ranks.hpp"
#include "model/result.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

struct Job {
  std::filesystem::path deck;
  std::vector<std::string> overrides;
  std::filesystem::path output;  // empty: the deck's
  ExistingOutput existing = ExistingOutput::refuse;
  std::string device;
  std::optional<double> checkpoint_seconds;  // none: a minute, or more where writing is slow
};

struct JobOutcome {
  Result result;   // as written; whole only on the first rank
  int signal = 0;  // that cut the run short, if any did
};

JobOutcome run_job(const Job& job, Ranks& ranks, Observer& observer);

}  // namespace clatter

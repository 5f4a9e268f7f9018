// A deck, read and checked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "problem/engine_settings.hpp"
#include "problem/problem.hpp"

namespace clatter {

struct Deck {
  std::string title;
  Problem problem;
  EngineSettings engine;
  std::uint64_t histories = 0;
  std::uint64_t batch_size = 0;
  std::optional<double> scale;  // source particles, for results in absolute units
  std::filesystem::path output;
  std::vector<std::string> warnings;
};

/// Reads a deck and the files that it names. Each override is a KEY=VALUE, as `--set` takes.
/// Throws InputError.
Deck read_deck(const std::filesystem::path& path, const std::vector<std::string>& overrides = {});

/// The same for a deck held in memory; `path` names it in messages and locates its files.
Deck parse_deck(const std::string& text, const std::filesystem::path& path,
                const std::vector<std::string>& overrides = {});

}  // namespace clatter

// A deck, read and checked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "problem/engine_settings.hpp"
#include "problem/input_file.hpp"
#include "problem/problem.hpp"
#include "problem/stop_rule.hpp"

namespace clatter {

struct Node;

struct Deck {
  std::string title;
  Problem problem;
  EngineSettings engine;
  std::uint64_t histories = 0;
  std::uint64_t batch_size = 0;
  bool batch_size_fixed = false;  // by `batch_size` or `batches`, and not chosen for the user
  std::optional<StopRule> stop;
  std::optional<double> scale;   // source particles, for results in absolute units
  std::filesystem::path output;  // the deck's own, else DECK_NAME.h5 in the current folder
  std::vector<InputFile> files;  // all that were read besides the deck itself
  std::vector<std::string> warnings;
  std::vector<std::string> notes;    // choices made for the user, which a run should mention
  std::shared_ptr<const Node> tree;  // with defaults filled in; see deck/resolved.hpp
};

/// Reads a deck and the files that it names. Each override is a KEY=VALUE, as `--set` takes.
/// Throws InputError.
Deck read_deck(const std::filesystem::path& path, const std::vector<std::string>& overrides = {});

/// The same for a deck held in memory; `path` names it in messages and locates its files.
Deck parse_deck(const std::string& text, const std::filesystem::path& path,
                const std::vector<std::string>& overrides = {});

/// The same for a deck that is part of another YAML file, whose lines its messages then name.
Deck deck_from_tree(Node tree, const std::filesystem::path& path,
                    const std::vector<std::string>& overrides = {});

}  // namespace clatter

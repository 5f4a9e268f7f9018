// A case file's variants, each written out as a case of its own.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/validate/case_file.hpp"
#include "support/keys/node.hpp"

namespace clatter {

struct ValidationOptions {
  bool full = false;
  std::filesystem::path data;          // what $DATA stands for; may be empty
  std::vector<std::string> overrides;  // of every deck, as `--set` takes them
};

struct Case {
  std::string name;
  CaseFile file;
  std::filesystem::path deck_path;  // locates the deck's files
  Node tree;                        // with its deck inline, and only the checks that are to run
  std::string skipped;              // why it cannot run; empty if it can
  bool needs_full = false;
};

/// Throws InputError.
std::vector<Case> read_cases(const CaseFile& file, const ValidationOptions& options);

/// The deck with the changes under `second_deck`, if the case has any.
std::optional<Node> second_deck(const Case& whole);

}  // namespace clatter

// YAML text to a tree of keys, and changes to that tree. Aliases become copies, so that changing
// one node changes no other.
#pragma once

#include "support/keys/node.hpp"

namespace clatter {

inline constexpr std::size_t max_yaml_bytes = std::size_t{8} << 20;
inline constexpr std::size_t max_yaml_depth = 32;
inline constexpr std::size_t max_yaml_nodes = 1'000'000;  // with aliases written out

/// `name` begins its messages. Throws InputError for bad syntax, a repeated key, or a document
/// past the limits above.
Node parse_yaml(std::string_view text, const std::string& name);

/// Puts a value at a dotted path; a null removes what is there. Throws InputError.
void assign(Node& parent, std::string_view path, Node value);

/// One change from outside a deck. Files that it names start from the current folder.
struct Override {
  std::string path;
  Node value;
};

/// Reads a KEY=VALUE of `--set`. Throws InputError.
Override parse_override(const std::string& assignment);
std::vector<Override> parse_overrides(const std::vector<std::string>& assignments);

void apply_override(Node& root, Override change);

}  // namespace clatter

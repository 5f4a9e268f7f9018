// A YAML document as a plain tree. Aliases are copies, so that changing one node changes no other.
#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <string_view>

namespace clatter {

inline constexpr std::size_t max_yaml_bytes = std::size_t{8} << 20;
inline constexpr std::size_t max_yaml_depth = 32;
inline constexpr std::size_t max_yaml_nodes = 1'000'000;  // with aliases written out

struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string key;          // in its parent, if that is a map
  std::string text;         // of a scalar, uninterpreted: its reader knows what it should be
  std::list<Node> items;    // of a list or a map; adding one moves no other
  int line = 0;             // 0: not from the file
  bool overridden = false;  // given by --set
  bool names_file = false;

  /// The entry of a map, or null.
  [[nodiscard]] const Node* find(std::string_view wanted) const;
  Node* find(std::string_view wanted);

  /// Adds an entry to a map, or replaces it.
  Node& set(const std::string& entry_key, Node value);
  void remove(std::string_view entry_key);
};

inline Node scalar_node(std::string text) { return {Node::Kind::scalar, {}, std::move(text)}; }

/// `name` begins its messages. Throws InputError for bad syntax, a repeated key, or a document
/// past the limits above.
Node parse_yaml(std::string_view text, const std::string& name);

/// Text that parse_yaml reads back to the same tree, less the entries that are null.
std::string yaml_text(const Node& root);

/// The same on one line.
std::string yaml_line(const Node& node);

/// Puts a value at a dotted path; a null removes what is there. Throws InputError.
void assign(Node& parent, std::string_view path, Node value);

/// Applies one KEY=VALUE of `--set`. Throws InputError.
void apply_override(Node& root, const std::string& assignment);

}  // namespace clatter

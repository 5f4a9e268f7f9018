// Writes the tree in the style of the example decks: a value goes on one line where it fits.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "support/keys/node.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::size_t line_width = 100;

std::string scalar_text(const std::string& text) {
  const auto harmless = [](unsigned char c) {
    return std::isalnum(c) || std::string_view(" _./+-()").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, harmless) && trimmed(text) == text &&
      lowercase(text) != "null" && (text[0] != '-' || parse_number(text))) {
    return text;
  }
  std::string escaped;
  for (const unsigned char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c < ' ' || c == 0x7F ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return '"' + replaced(escaped, "\u00A0", "\\u00A0") + '"';
}

bool is_written(const Node& item, const Node& parent) {
  return parent.kind == Node::Kind::list || item.kind != Node::Kind::null;
}

/// A list of edges stays on one line, however long.
bool can_be_block(const Node& node) {
  return std::ranges::any_of(node.items, [&](const Node& item) {
    return node.kind == Node::Kind::map ? is_written(item, node) : !item.items.empty();
  });
}

void write_block(const Node& node, std::size_t indent, std::string& out) {
  for (const Node& item : node.items) {
    if (!is_written(item, node)) continue;
    const bool in_map = node.kind == Node::Kind::map;
    const std::string lead =
        std::string(indent, ' ') + (in_map ? scalar_text(item.key) + ":" : "-");
    const std::string line = yaml_line(item);
    const bool fits = indent > 0 && lead.size() + line.size() < line_width;
    if (fits || !can_be_block(item)) {
      out += fmt::format("{} {}\n", lead, line);
    } else if (in_map) {
      out += lead + '\n';
      write_block(item, indent + 2, out);
    } else {
      const std::size_t start = out.size();
      write_block(item, indent + 2, out);
      out[start + indent] = '-';
    }
  }
}

}  // namespace

std::string yaml_line(const Node& node) {
  if (node.kind == Node::Kind::null) return "null";
  if (node.kind == Node::Kind::scalar) return scalar_text(node.text);
  const bool is_map = node.kind == Node::Kind::map;
  std::vector<std::string> items;
  for (const Node& item : node.items) {
    if (!is_written(item, node)) continue;
    items.push_back((is_map ? scalar_text(item.key) + ": " : "") + yaml_line(item));
  }
  return is_map ? '{' + joined(items) + '}' : '[' + joined(items) + ']';
}

std::string yaml_text(const Node& root) {
  std::string text;
  write_block(root, 0, text);
  return text.empty() ? yaml_line(root) + '\n' : text;
}

}  // namespace clatter

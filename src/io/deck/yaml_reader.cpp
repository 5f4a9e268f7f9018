// Builds the tree from yaml-cpp's events. Its own tree shares aliased nodes, accepts cycles and
// repeated keys, and has no limit on size.
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "io/deck/yaml.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::size_t max_key_bytes = 250;

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string name) : name_(std::move(name)) {}

  Node root;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.line = mark.line + 1}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    add({.kind = Node::Kind::scalar, .text = value, .line = mark.line + 1}, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      fail(mark.line + 1, "an alias stands inside the value that it names; move it out");
    }
    charge(found->second, open_.size(), mark.line + 1);
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::map, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  [[noreturn]] void fail(int line, const std::string& message) const {
    throw InputError(fmt::format("{}:{}: {}", name_, line, message));
  }

 private:
  struct Collection {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> key;  // read, and waiting for its value
    std::map<std::string, int> key_lines;
    std::list<Node> merged;  // the maps after YAML's "<<"
  };

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    open_.push_back({{.kind = kind, .line = mark.line + 1}, anchor});
    charge(open_.back().node, open_.size(), mark.line + 1);
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    for (Node& map : done.merged) {
      if (map.kind != Node::Kind::map) fail(map.line, "\"<<\" takes a map, as in <<: *name");
      for (Node& entry : map.items) {
        if (done.key_lines.emplace(entry.key, entry.line).second) {
          done.node.items.push_back(std::move(entry));
        }
      }
    }
    add(std::move(done.node), done.anchor);
  }

  /// Counts a node that is about to be made, with all that is in it, against the limits.
  void charge(const Node& node, std::size_t depth, int line) {
    if (depth > max_yaml_depth) {
      fail(line, fmt::format("nested deeper than the limit of {} levels; check the brackets",
                             max_yaml_depth));
    }
    bytes_ += node.key.size() + node.text.size();
    if (++nodes_ > max_yaml_nodes || bytes_ > 4 * max_yaml_bytes) {
      fail(line, fmt::format("past the limit of {} values or {} MiB, with aliases written out; put "
                             "large data in a phantom or spectrum file",
                             max_yaml_nodes, 4 * max_yaml_bytes >> 20));
    }
    for (const Node& item : node.items) charge(item, depth + 1, line);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor || node.items.empty()) charge(node, open_.size(), node.line);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (node.kind == Node::Kind::null) return;
      if (root.kind != Node::Kind::null) {
        fail(node.line, "a second YAML document starts here; remove the --- before it");
      }
      root = std::move(node);
    } else if (open_.back().node.kind == Node::Kind::list) {
      open_.back().node.items.push_back(std::move(node));
    } else if (open_.back().key) {
      add_entry(open_.back(), std::move(node));
    } else if (node.kind == Node::Kind::scalar && node.text.size() <= max_key_bytes) {
      open_.back().key = std::move(node);
    } else {
      fail(node.line, "a key must be a word or a short name, as in `key: value`");
    }
  }

  void add_entry(Collection& map, Node value) {
    value.key = map.key->text;
    value.line = map.key->line;
    if (value.key == "<<") {
      if (value.kind == Node::Kind::list) {
        map.merged.splice(map.merged.end(), value.items);
      } else {
        map.merged.push_back(std::move(value));
      }
    } else if (const auto [first, added] = map.key_lines.emplace(value.key, value.line); added) {
      map.node.items.push_back(std::move(value));
    } else {
      std::vector<std::string> path;
      path.reserve(open_.size());
      for (const Collection& outer : open_) {
        path.push_back(outer.key ? outer.key->text : std::to_string(outer.node.items.size()));
      }
      fail(value.line, fmt::format("{}: repeated key, first given on line {}; keep one of the two",
                                   joined(path, "."), first->second));
    }
    map.key.reset();
  }

  std::string name_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
};

/// What yaml-cpp would choke on or take in silence. It scans a whole bracket before it reports any
/// of it, so the limit on nesting cannot wait for its events.
void check_lines(const std::vector<std::string_view>& lines, const TreeBuilder& builder) {
  int depth = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const int line = static_cast<int>(i + 1);
    for (const char c : lines[i]) {
      if (c >= 0 && c < ' ' && c != '\t') {
        builder.fail(line, "this is not a text file; name a deck, written in YAML");
      }
      depth = std::max(0, depth + (c == '[' || c == '{') - (c == ']' || c == '}'));
      if (depth > 1000) builder.fail(line, "brackets are nested past the limit; check them");
    }
  }
}

std::string syntax_cure(std::string_view line) {
  const std::string_view indent = line.substr(0, line.find_first_not_of(" \t"));
  return indent.find('\t') != std::string_view::npos
             ? "indent with spaces, not tabs"
             : "check the indentation, brackets and quotes here and just above; text that holds "
               "\": \" needs quotes";
}

}  // namespace

Node parse_yaml(std::string_view text, const std::string& name) {
  TreeBuilder builder(name);
  // Decks pasted from web pages come with no-break spaces.
  const std::string utf8 = replaced(as_utf8(text), "\u00A0", " ");
  const std::vector<std::string_view> lines = split_lines(utf8);
  check_lines(lines, builder);
  std::stringstream stream;
  for (const std::string_view line : lines) stream << (trimmed(line).empty() ? "" : line) << '\n';
  try {
    YAML::Parser parser(stream);
    // Bounded, as yaml-cpp finds endless empty documents in a stray comma.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == 8) builder.fail(1, "this is not one YAML document; look for a stray comma");
    }
  } catch (const YAML::Exception& error) {
    const std::size_t at = std::min<std::size_t>(std::max(error.mark.line, 0), lines.size() - 1);
    builder.fail(static_cast<int>(at + 1),
                 fmt::format("not valid YAML ({}); {}", error.msg, syntax_cure(lines[at])));
  }
  return std::move(builder.root);
}

}  // namespace clatter

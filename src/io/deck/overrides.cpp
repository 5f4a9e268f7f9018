// `--set KEY=VALUE`: a dotted path into the tree, and the YAML value to put there.
#include <fmt/format.h>

#include <iterator>

#include "io/deck/yaml.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

void mark_overridden(Node& node) {
  node.line = 0;
  node.overridden = true;
  for (Node& item : node.items) mark_overridden(item);
}

/// The first step of a path. A name in the deck may itself hold dots, as in "bone_1.85".
std::string first_step(const Node& parent, std::string_view path) {
  std::string_view step = path.substr(0, path.find('.'));
  for (const Node& entry : parent.items) {
    if (entry.key.size() > step.size() &&
        (path == entry.key || path.starts_with(entry.key + '.'))) {
      step = entry.key;
    }
  }
  return std::string(step);
}

}  // namespace

void assign(Node& parent, std::string_view path, Node value) {
  const std::string step = first_step(parent, path);
  const bool last = step.size() == path.size();
  const bool removing = value.kind == Node::Kind::null;
  if (step.empty()) throw InputError("a part of the key is empty; write it as in source.energy");

  Node* child = nullptr;
  if (parent.kind == Node::Kind::list) {
    const std::size_t size = parent.items.size();
    const std::size_t index = parse_count(step).value_or(size + 1);
    if (index > size || (index == size && (removing || !last))) {
      throw InputError(fmt::format("{} is a list of {}; in place of {}, give an index from 0",
                                   parent.key.empty() ? "that" : parent.key, size,
                                   in_quotes(step)));
    }
    if (index == size) parent.items.emplace_back();
    const auto item = std::next(parent.items.begin(), static_cast<std::ptrdiff_t>(index));
    if (last && removing) {
      parent.items.erase(item);
      return;
    }
    child = &*item;
  } else if (parent.kind == Node::Kind::map) {
    child = parent.find(step);
    if (child && last && removing) return parent.remove(step);
    if (!child) child = &parent.set(step, {.overridden = true});
  } else if (removing) {
    return;  // already absent
  } else {
    parent = {.kind = Node::Kind::map, .key = parent.key, .overridden = true};
    child = &parent.set(step, {.overridden = true});
  }
  if (!last) return assign(*child, path.substr(step.size() + 1), std::move(value));
  value.key = child->key;
  *child = std::move(value);
}

Override parse_override(const std::string& assignment) {
  const std::string name = "--set " + in_quotes(assignment);
  const std::size_t equals = assignment.find('=');
  const std::string path(trimmed(std::string_view(assignment).substr(0, equals)));
  if (equals == std::string::npos || trimmed(assignment.substr(equals + 1)).empty() ||
      split(path, '.').size() > max_yaml_depth) {
    throw InputError(name + ": write KEY=VALUE, as in --set histories=1e6; null removes a key");
  }
  return {path, parse_yaml(assignment.substr(equals + 1), name)};
}

std::vector<Override> parse_overrides(const std::vector<std::string>& assignments) {
  std::vector<Override> changes;
  for (const std::string& assignment : assignments) changes.push_back(parse_override(assignment));
  return changes;
}

void apply_override(Node& root, Override change) {
  mark_overridden(change.value);
  try {
    assign(root, change.path, std::move(change.value));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--set {}: {}", in_quotes(change.path), error.what()));
  }
}

}  // namespace clatter

#include "support/keys/node.hpp"

#include <algorithm>
#include <utility>

namespace clatter {

const Node* Node::find(std::string_view wanted) const {
  const auto found = std::ranges::find(items, wanted, &Node::key);
  return kind != Kind::map || found == items.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view wanted) {
  return const_cast<Node*>(std::as_const(*this).find(wanted));
}

Node& Node::set(const std::string& entry_key, Node value) {
  value.key = entry_key;
  Node* const entry = find(entry_key);
  return (entry ? *entry : items.emplace_back()) = std::move(value);
}

void Node::remove(std::string_view entry_key) {
  items.remove_if([&](const Node& entry) { return entry.key == entry_key; });
}

}  // namespace clatter

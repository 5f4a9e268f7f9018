// A value's place, and its maps and lists. value_scalars.cpp has the rest.
#include "support/keys/value.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

std::string Value::placed(const std::string& message) const {
  const std::string file = document_->path.string();
  const std::string place = file.empty()        ? ""
                            : node_->overridden ? file + ": --set "
                            : node_->line > 0   ? fmt::format("{}:{}: ", file, node_->line)
                                                : file + ": ";
  return printable(fmt::format("{}{}{}{}", place, path_, path_.empty() ? "" : ": ", message));
}

void Value::fail(const std::string& message) const { throw PlacedError(placed(message)); }
void Value::warn(const std::string& message) const {
  document_->warnings.push_back(placed(message));
}
void Value::note(const std::string& message) const { document_->notes.push_back(placed(message)); }
void Value::note_once(const std::string& message) const {
  const auto says_it = [&](const std::string& note) { return note.ends_with(message); };
  if (std::ranges::none_of(document_->notes, says_it)) note(message);
}

Value Value::child(Node& node, const std::string& step) const {
  return {node, *document_, path_.empty() ? step : path_ + '.' + step};
}

Value Value::nearest(const std::vector<std::string>& keys) const {
  Value reached = *this;
  for (const std::string& name : keys) {
    std::list<Node>& inner = reached.node_->items;
    const std::size_t index = parse_count(name).value_or(inner.size());
    if (const std::optional<Value> entry = reached.find(name)) {
      reached = *entry;
    } else if (reached.is_list() && index < inner.size()) {
      reached = reached.child(*std::next(inner.begin(), static_cast<std::ptrdiff_t>(index)), name);
    } else if (name != "0") {
      break;
    }
  }
  return reached;
}

void Value::allow(const std::vector<std::string>& keys) const {
  if (!is_map()) fail("expected `key: value` pairs here, with keys out of: " + joined(keys));
  for (Node& entry : node_->items) {
    if (std::ranges::find(keys, entry.key) != keys.end()) continue;
    const bool unspaced = entry.key.find_first_of(":=") != std::string::npos;
    child(entry, entry.key)
        .fail("unknown key; " + (unspaced ? "write `key: value`, with a space after the colon"
                                          : suggestion(entry.key, keys)));
  }
}

void Value::forbid(const std::vector<std::string>& keys, const std::string& why) const {
  for (const std::string& name : keys) {
    if (const std::optional<Value> entry = find(name)) entry->fail(why);
  }
}

std::optional<Value> Value::find(const std::string& name) const {
  Node* const entry = node_->find(name);
  if (!entry || entry->kind == Node::Kind::null) return std::nullopt;
  return child(*entry, name);
}

Value Value::at(const std::string& name, std::string_view example) const {
  const std::optional<Value> entry = find(name);
  if (!entry) fail(fmt::format("`{0}` is missing; add it, as in `{0}: {1}`", name, example));
  return *entry;
}

Value Value::get(const std::string& name, Node fallback) const {
  if (const std::optional<Value> entry = find(name)) return *entry;
  return child(node_->set(name, std::move(fallback)), name);
}

Value Value::one_of(const std::vector<std::string>& keys) const {
  std::optional<Value> found;
  for (const std::string& name : keys) {
    const std::optional<Value> entry = find(name);
    if (entry && found) entry->fail(fmt::format("give `{}` or `{}`, not both", found->key(), name));
    if (entry) found = entry;
  }
  if (!found) fail(fmt::format("add `{}`", joined(keys, "` or `")));
  return *found;
}

std::vector<Value> Value::entries() const {
  if (!is_map()) fail("expected `name: value` pairs here, as in {name: value}");
  std::vector<Value> found;
  for (Node& entry : node_->items) {
    const Value value = child(entry, entry.key);
    if (entry.kind != Node::Kind::null) {
      found.push_back(value);
    } else if (!entry.overridden) {
      value.fail("has no value; write `name: value`, with a space after the colon");
    }
  }
  return found;
}

std::vector<Value> Value::items() const {
  if (!is_list()) fail("expected a list here; write [a, b], or start each item's line with \"- \"");
  std::vector<Value> found;
  for (Node& item : node_->items) found.push_back(child(item, std::to_string(found.size())));
  return found;
}

std::vector<Value> Value::items(std::size_t count, std::string_view example) const {
  if (!is_list() || node_->items.size() != count) {
    fail(fmt::format("expected a list of {} values, such as {}", count, example));
  }
  return items();
}

}  // namespace clatter

#include "io/deck/resolved.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/deck/sections.hpp"
#include "result/result.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::vector<std::string> keys_with_values(const Node& map) {
  std::vector<std::string> keys;
  for (const Node& entry : map.items) {
    if (entry.kind != Node::Kind::null) keys.push_back(entry.key);
  }
  return keys;
}

void drop_folders(Node& node) {
  if (node.names_file) node.text = own_name(node.text);
  for (Node& item : node.items) drop_folders(item);
}

/// A null pointer or node stands for a key that is absent.
void compare_nodes(const Node* before, const Node* now, const std::string& path,
                   std::vector<std::string>& differences) {
  const auto shown = [](const Node* node) {
    const std::string line = node ? yaml_line(*node) : "null";
    return line == "null" ? "absent" : line.size() > 60 ? in_quotes(line) : line;
  };
  const bool alike = before && now && before->kind == now->kind;
  if (alike && now->names_file) return;  // judged by its hash
  if (path.ends_with(".reuse")) return;  // the run goes on from its own
  if (alike && now->kind == Node::Kind::map) {
    const std::vector<std::string> old_keys = keys_with_values(*before);
    std::vector<std::string> keys = keys_with_values(*now);
    // These maps set the order of the bins.
    if (keys != old_keys && std::ranges::is_permutation(keys, old_keys) &&
        (path == "tallies" || path.ends_with(".labels") || path.ends_with(".names"))) {
      differences.push_back(fmt::format("{} were in the order {}", path, listed(old_keys)));
    }
    for (const std::string& key : old_keys) {
      if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
    for (const std::string& key : keys) {
      compare_nodes(before->find(key), now->find(key), fmt::format("{}.{}", path, key),
                    differences);
    }
  } else if (alike && now->kind == Node::Kind::list && before->items.size() == now->items.size()) {
    auto old_item = before->items.begin();
    std::size_t index = 0;
    for (const Node& item : now->items) {
      compare_nodes(&*old_item++, &item, fmt::format("{}.{}", path, index++), differences);
    }
  } else if (alike ? yaml_line(*before) != yaml_line(*now) : shown(before) != shown(now)) {
    differences.push_back(fmt::format("{} was {} and is now {}", path, shown(before), shown(now)));
  }
}

std::string resolved_text(Node root, std::uint64_t histories, std::uint64_t batch_size) {
  for (const char* key : {"output", "stop", "batches"}) root.remove(key);
  root.find("engine")->remove("device");
  root.set("histories", scalar_node(std::to_string(histories)));
  root.set("batch_size", scalar_node(std::to_string(batch_size)));
  root.items.sort([](const Node& a, const Node& b) {
    return std::ranges::find(deck_keys, a.key) < std::ranges::find(deck_keys, b.key);
  });
  return yaml_text(root);
}

}  // namespace

std::string resolved_deck(const Deck& deck, std::uint64_t histories, std::uint64_t batch_size) {
  return resolved_text(*deck.tree, histories, batch_size);
}

Result with_deck(Result result, const Deck& deck) {
  Node tree = *deck.tree;
  drop_folders(tree);
  if (!result.run.reuse.empty()) {
    Node& source = *tree.find("source");
    Node& passes = (source.kind == Node::Kind::list ? source.items.front() : source)
                       .set("reuse", {Node::Kind::list});
    for (const double reuse : result.run.reuse)
      passes.items.push_back(scalar_node(fmt::format("{}", reuse)));
  }
  result.title = deck.title;
  result.deck =
      resolved_text(std::move(tree), result.matrix ? deck.settings.histories : result.run.histories,
                    result.run.batch_size);
  for (const InputFile& file : deck.files)
    result.inputs.push_back({own_name(file.path), file.hash});
  return result;
}

std::vector<std::string> deck_differences(const std::string& stored_deck,
                                          const std::vector<InputFile>& listed_files,
                                          const Deck& deck) {
  std::vector<InputFile> stored_files;  // a result may list a file once for each use
  for (const InputFile& file : listed_files) {
    if (std::ranges::count(stored_files, file) == 0) stored_files.push_back(file);
  }
  const Node before = parse_yaml(stored_deck, "the stored deck");
  const Node& now = *deck.tree;
  std::vector<std::string> differences;
  for (const char* key : {"seed", "materials", "geometry", "source", "physics", "tallies"}) {
    compare_nodes(before.find(key), now.find(key), key, differences);
  }
  const auto methods = [](const Node& root) {
    const Node* const given = root.find("variance_reduction");
    return given && given->kind != Node::Kind::null ? *given : scalar_node("none");
  };
  const Node old_methods = methods(before);
  const Node new_methods = methods(now);
  compare_nodes(&old_methods, &new_methods, "variance_reduction", differences);
  const Node* const old_engine = before.find("engine");
  compare_nodes(old_engine ? old_engine->find("math") : nullptr, now.find("engine")->find("math"),
                "engine.math", differences);

  for (std::size_t i = 0; i < deck.files.size(); ++i) {
    const InputFile& file = deck.files[i];
    if (i < stored_files.size() && stored_files[i].hash == file.hash) continue;
    differences.push_back(
        i < stored_files.size() && own_name(stored_files[i].path) != own_name(file.path)
            ? fmt::format("{} does not hold what {} held", file.path, stored_files[i].path)
            : fmt::format("the contents of {} have changed", file.path));
  }
  for (std::size_t i = deck.files.size(); i < stored_files.size(); ++i) {
    differences.push_back(fmt::format("{} is no longer read", stored_files[i].path));
  }
  return differences;
}

}  // namespace clatter

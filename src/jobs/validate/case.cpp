#include "jobs/validate/case.hpp"

#include <fmt/format.h>

#include <optional>
#include <set>

#include "io/deck/yaml.hpp"
#include "result/result.hpp"
#include "support/keys/value.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

constexpr std::string_view data_prefix = "$DATA/";

std::optional<Node> take_entry(Node& map, const std::string& key) {
  const Node* const entry = map.find(key);
  if (!entry) return std::nullopt;
  Node taken = *entry;
  map.remove(key);
  return taken;
}

/// `changes` maps dotted keys to their new values.
void apply_changes(Node& tree, Node changes, Document& document) {
  const Value map(changes, document, changes.key);
  if (changes.kind != Node::Kind::null && !map.is_map()) {
    map.fail("expected the keys to change, as in {deck.histories: 1e9}");
  }
  for (Node& change : changes.items) {
    Value(change, document, change.key).blame([&] { assign(tree, change.key, change); });
  }
}

void add_variants(Case parent, Document& document, std::vector<Case>& cases) {
  std::optional<Node> variants = take_entry(parent.tree, "variants");
  if (!variants) return cases.push_back(std::move(parent));
  if (variants->kind != Node::Kind::map || variants->items.empty()) {
    Value(*variants, document, "variants")
        .fail("expected names, each with the keys that it changes");
  }
  for (const Node& variant : variants->items) {
    Case child = parent;
    child.name += '/' + variant.key;
    apply_changes(child.tree, variant, document);
    add_variants(std::move(child), document, cases);
  }
}

/// Writes out each $DATA/ path, and notes those that do not exist.
void locate_data(Node& node, const std::filesystem::path& data, std::set<std::string>& missing) {
  for (Node& item : node.items) locate_data(item, data, missing);
  if (!node.text.starts_with(data_prefix)) return;
  const std::string relative = node.text.substr(data_prefix.size());
  std::error_code error;
  if (data.empty() || !std::filesystem::exists(data / relative, error)) missing.insert(relative);
  node.text = std::filesystem::absolute(data / relative).string();
}

bool is_full_only(Node& map, Document& document) {
  std::optional<Node> flag = take_entry(map, "full_only");
  return flag && Value(*flag, document, "full_only").boolean();
}

/// Settles what depends on the command line.
void apply_options(Case& variant, const ValidationOptions& options, Document& document) {
  std::optional<Node> full = take_entry(variant.tree, "full");
  if (full && options.full) apply_changes(variant.tree, std::move(*full), document);
  variant.needs_full = is_full_only(variant.tree, document) && !options.full;

  const Value root(variant.tree, document);
  root.allow({"title", "origin", "tolerance", "deck", "material", "reference", "variants", "full",
              "full_only", "second_deck"});
  const Value reference = root.at("reference", "{total: {total: deposited, values: 0.02}}");
  if (reference.entries().empty()) reference.fail("add at least one check");
  std::list<Node>& checks = variant.tree.find("reference")->items;
  checks.remove_if([&](Node& check) { return is_full_only(check, document) && !options.full; });
  variant.needs_full = variant.needs_full || checks.empty();

  std::set<std::string> missing;
  locate_data(variant.tree, options.data, missing);
  if (!missing.empty()) {
    const std::string files = joined({missing.begin(), missing.end()}, " and ");
    variant.skipped = options.data.empty()
                          ? fmt::format("needs --data, a folder with {}", files)
                          : fmt::format("needs {} in {}", files, options.data.string());
  } else if (variant.needs_full) {
    variant.skipped = "needs --full";
  }
}

}  // namespace

std::optional<Node> second_deck(const Case& whole) {
  Node tree = whole.tree;
  std::optional<Node> changes = take_entry(tree, "second_deck");
  std::optional<Node> deck = take_entry(tree, "deck");
  if (!changes || !deck) return std::nullopt;
  Document document{whole.file.path};
  apply_changes(*deck, std::move(*changes), document);
  return deck;
}

std::vector<Case> read_cases(const CaseFile& file, const ValidationOptions& options) {
  Document document{file.path};
  Case whole{file.name, file, file.path,
             parse_yaml(file.read(file.path.filename()), file.path.string())};
  const Value root(whole.tree, document);
  if (!root.is_map() || root.find("geometry")) {
    root.fail("this is not a case, which has `deck`, `origin`, `tolerance` and `reference`");
  }
  if (const std::optional<Value> deck = root.find("deck"); deck && !deck->is_map()) {
    whole.deck_path = file.path.parent_path() / deck->text();
    const std::string text = deck->blame([&] { return file.read(deck->text()); });
    whole.tree.set("deck", parse_yaml(text, whole.deck_path.string()));
  }

  std::vector<Case> cases;
  add_variants(std::move(whole), document, cases);
  std::vector<std::string> names;
  names.reserve(cases.size());
  for (const Case& variant : cases) names.push_back(variant.name);
  std::erase_if(cases,
                [&](const Case& variant) { return !within_group(variant.name, file.wanted); });
  if (cases.empty()) {
    throw InputError(fmt::format("no case is named {}; {}", in_quotes(file.wanted),
                                 suggestion(file.wanted, names)));
  }
  for (Case& variant : cases) apply_options(variant, options, document);
  return cases;
}

}  // namespace clatter

// The top level of a deck: its sections, and the keys that say how long to run.
#include "deck/deck.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "deck/sections.hpp"
#include "problem/air_kerma.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

StopRule read_stop(const Value& section, const std::vector<Tally>& tallies) {
  section.allow({"relative_error", "tally", "time"});
  StopRule stop;
  if (const auto time = section.find("time")) stop.seconds = time->positive(Dimension::time);
  const std::optional<Value> error = section.find("relative_error");
  if (!error) {
    if (!stop.seconds) section.fail("add `relative_error: 1%`, `time: 10 min`, or both");
    section.forbid({"tally"}, "this is the tally that `relative_error` judges; add that too");
    return stop;
  }
  stop.relative_error = error->positive(Dimension::fraction);
  if (*stop.relative_error >= 1) error->fail("that is 100% or more; write it as in 1% or 0.01");
  if (tallies.empty()) error->fail("there is no tally to judge; add one under `tallies`");
  if (const std::optional<Value> judged = section.find("tally")) {
    std::vector<std::string> known;
    known.reserve(tallies.size());
    for (const Tally& tally : tallies) known.push_back(tally.name);
    stop.tally = std::ranges::find(known, judged->text()) - known.begin();
    if (stop.tally == known.size()) {
      judged->fail("no tally has this name; " + suggestion(judged->text(), known));
    }
  }
  return stop;
}

void read_batches(const Value& root, Deck& deck) {
  const auto size_for = [&](std::uint64_t batches) { return (deck.histories - 1) / batches + 1; };
  if (!root.find("batches") && !root.find("batch_size")) {
    deck.batch_size = std::min(size_for(32), max_batch_size);
    // A run that may stop early needs enough batches by then, on a slow device too.
    const auto small = std::clamp<std::uint64_t>(size_for(1000), 10'000, 2'000'000);
    if (deck.stop) deck.batch_size = std::min(deck.batch_size, small);
    return;
  }
  const Value given = root.one_of({"batches", "batch_size"});
  deck.batch_size_fixed = true;
  deck.batch_size = given.key() == "batches" ? size_for(given.count(1, max_histories))
                                             : given.count(1, max_batch_size);
  if (deck.batch_size > max_batch_size) {
    given.fail(fmt::format("a batch holds {} histories at most; ask for {} or more, or remove it",
                           max_batch_size, size_for(max_batch_size)));
  }
  if (deck.batch_size >= deck.histories && deck.histories > 1) {
    given.warn("a single batch gives no uncertainties; use 10 or more");
  }
}

double read_scale(const Value& section, const std::vector<Source>& sources) {
  section.allow({"particles", "air_kerma", "at"});
  const Value amount = section.one_of({"particles", "air_kerma"});
  if (amount.key() == "particles") {
    section.forbid({"at"}, "this is where `air_kerma` is measured; remove it");
    return amount.positive(Dimension::number);
  }
  const double kerma = amount.positive(Dimension::dose);
  const Value place = section.at("at", "[0, 0, 0]");
  const double per_particle = amount.blame([&] { return free_air_kerma(sources, place.point()); });
  if (!std::isnormal(kerma / per_particle)) {
    place.fail("choose a point in a photon beam, away from the source itself");
  }
  return kerma / per_particle;
}

Problem read_problem(const Value& root) {
  Problem problem;
  problem.seed = root.get("seed", "1").count(0, std::numeric_limits<std::uint64_t>::max());
  const Value geometry = root.at("geometry", "{grid: ..., fill: water}");
  const Value source = root.at("source", "{energy: 60 keV, type: isotropic, position: [0, 0, 0]}");
  MaterialLibrary library(root.find("materials"));
  problem.geometry = read_geometry(geometry, library);
  problem.sources = read_sources(source, problem.geometry);
  enclose_sources(geometry, problem.sources, problem.geometry);
  problem.physics = read_physics(root.get("physics", "{}"), problem.sources);
  problem.tallies = read_tallies(root.get("tallies", "{dose: {}}"), problem.geometry, library);
  return problem;
}

}  // namespace

Deck deck_from_tree(Node tree, const std::filesystem::path& path,
                    const std::vector<std::string>& overrides) {
  Document document{path};
  const Value root(tree, document);
  if (!root.is_map()) root.fail("this is not a deck; `clatter example` prints one to start from");
  for (const std::string& assignment : overrides) apply_override(tree, assignment);
  root.allow(deck_keys);

  Deck deck;
  if (const auto title = root.find("title")) deck.title = title->text();
  deck.histories = root.at("histories", "1e7").count(1, max_histories);
  const std::optional<Value> output = root.find("output");
  deck.output = output ? output->path() : path.stem().concat(".h5");
  deck.engine = read_engine(root.get("engine", "{}"));
  deck.problem = read_problem(root);
  if (const auto stop = root.find("stop")) deck.stop = read_stop(*stop, deck.problem.tallies);
  if (const auto scale = root.find("scale")) deck.scale = read_scale(*scale, deck.problem.sources);
  read_batches(root, deck);

  deck.files = std::move(document.files);
  deck.warnings = std::move(document.warnings);
  deck.notes = std::move(document.notes);
  deck.tree = std::make_shared<Node>(std::move(tree));
  return deck;
}

Deck parse_deck(const std::string& text, const std::filesystem::path& path,
                const std::vector<std::string>& overrides) {
  return deck_from_tree(parse_yaml(text, path.string()), path, overrides);
}

Deck read_deck(const std::filesystem::path& path, const std::vector<std::string>& overrides) {
  return parse_deck(read_file(path, max_yaml_bytes), path, overrides);
}

}  // namespace clatter

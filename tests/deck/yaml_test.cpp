// The tree, its limits, --set, and the resolved deck.
#include <fmt/format.h>

#include <random>

#include "common/files.hpp"
#include "deck/decks.hpp"
#include "io/deck/resolved.hpp"
#include "support/keys/node.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::string awkward_text(std::mt19937_64& random) {
  const std::vector<std::string> pieces{
      "a", " ", "-", ":", "#", "\"", "'", "\\", "\n", "\t",     "null",   "~",   "[",
      "}", ",", "*", "&", "!", "%",  "?", "1",  ".",  "\u00E9", "\u00A0", "...", "|"};
  std::string text;
  for (std::size_t n = random() % 5; n > 0; --n) text += pieces[random() % pieces.size()];
  return text;
}

Node random_tree(std::mt19937_64& random, int depth) {
  if (depth > 0 && (depth == 4 || random() % 3 == 0)) return scalar_node(awkward_text(random));
  Node node{depth == 0 || random() % 2 == 0 ? Node::Kind::map : Node::Kind::list};
  for (std::size_t n = random() % 6; n > 0; --n) {
    if (node.kind == Node::Kind::map) {
      const std::string key = awkward_text(random);
      node.set(key, random_tree(random, depth + 1));
    } else {
      node.items.push_back(random_tree(random, depth + 1));
    }
  }
  return node;
}

bool same_tree(const Node& a, const Node& b) {
  return a.kind == b.kind && a.key == b.key && a.text == b.text &&
         std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same_tree);
}

testing::AssertionResult refuses_yaml(const std::string& text, const std::string& words) {
  return test::refuses([&] { parse_yaml(text, "a.yaml"); }, words);
}

}  // namespace

TEST(Yaml, AnyTreeReadsBackFromItsText) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const Node tree = random_tree(random, 0);
    ASSERT_TRUE(same_tree(parse_yaml(yaml_text(tree), "text"), tree)) << yaml_text(tree);
  }
}

TEST(Yaml, AnOverrideChangesOneUseOfAnAlias) {
  Node tree =
      parse_yaml("x: &a {n: 1, m: [1, 2]}\ny: *a\nz: {<<: *a, n: 3}\nv1.5: {n: 1}", "a.yaml");
  for (const char* change : {"y.n=2", "x.m.0=null", "z.m.2=9", "v1.5.n={k: 1}", "w.deep=[]"})
    apply_override(tree, parse_override(change));
  EXPECT_EQ(yaml_line(tree),
            "{x: {n: 1, m: [2]}, y: {n: 2, m: [1, 2]}, z: {n: 3, m: [1, 2, 9]}, "
            "v1.5: {n: {k: 1}}, w: {deep: []}}");
}

TEST(Yaml, RefusesWhatWouldMisleadOrExhaust) {
  EXPECT_TRUE(
      refuses_yaml("a:\n  b: 1\n  b: 2", "a.yaml:3: a.b: repeated key, first given on line 2"));
  EXPECT_TRUE(refuses_yaml("a: 1\n---\nb: 2", "second YAML document"));
  EXPECT_TRUE(refuses_yaml("a:\n  b: 1\n\tc: 2", "not tabs"));
  EXPECT_TRUE(refuses_yaml("a: &a [*a]", "inside the value"));
  EXPECT_TRUE(refuses_yaml(",", "stray comma"));
  EXPECT_TRUE(refuses_yaml(std::string(40, '[') + std::string(40, ']'), "32 levels"));
  EXPECT_TRUE(refuses_yaml(std::string(1'000'000, '['), "past the limit"));
  std::string doubling = "a0: &a0 [1, 1]\n";
  for (int i = 1; i < 28; ++i) doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_TRUE(refuses_yaml(doubling, "aliases written out"));
}

TEST(Yaml, ReadsAFileAsWindowsSavesIt) {
  const Deck deck =
      parse_deck("\xEF\xBB\xBF" + replaced(test::small_deck, "\n", " \t\r\n"), "deck.yaml");
  EXPECT_EQ(resolved_deck(deck, 1, 1), resolved_deck(test::deck_with({}), 1, 1));
}

TEST(ResolvedDecks, DescribeTheSameProblemAndNoMore) {
  for (const char* name : {"imaging", "ct", "linac"}) {
    const Deck deck = read_deck(
        test::source_path(fmt::format("inputs/{}.yaml", name)),
        {"engine.device=cpu", "output=a.h5", "source.direction=[0.001, 0.7, 0.3 ]", "scale=null"});
    const std::string text = resolved_deck(deck, 1234, 100);
    const Deck again = parse_deck(text, "elsewhere/b.yaml");
    EXPECT_EQ(resolved_deck(again, again.settings.histories, *again.settings.batch_size), text);
    EXPECT_TRUE(!again.settings.stop.is_set() && again.settings.engine.device.empty() &&
                again.output == "b.h5");
    EXPECT_EQ(again.problem.geometry->voxels, deck.problem.geometry->voxels);
    EXPECT_EQ(again.problem.geometry->palette, deck.problem.geometry->palette);
    EXPECT_EQ(rays_of(again.problem.sources[0].emitter)->aim_u,
              rays_of(deck.problem.sources[0].emitter)->aim_u);
  }
}

TEST(ResolvedDecks, DifferOnlyInWhatChangesTheResult) {
  const test::Overrides tallies{"tallies={a: {}, b: {}}"};
  const std::string stored = resolved_deck(test::deck_with(tallies), 10, 5);
  const auto differences = [&](test::Overrides changes) {
    changes.insert(changes.begin(), tallies[0]);
    return joined(deck_differences(stored, {}, test::deck_with(changes)), "; ");
  };
  EXPECT_EQ(differences({"title=new", "histories=1e9", "engine.layout=soa", "scale.particles=2",
                         "source.energy=0.06 MeV", "geometry.fill=WATER", "physics.rayleigh=True",
                         "source.size=[100 mm, 1e1]"}),
            "");
  EXPECT_EQ(differences({"source.energy=70 keV"}), "source.energy was 60 keV and is now 70 keV");
  EXPECT_EQ(differences({"seed=2", "engine.math=fast"}),
            "seed was 1 and is now 2; engine.math was portable and is now fast");
  EXPECT_EQ(differences({"tallies.b=null"}),
            "tallies.b was {type: mesh, score: dose} and is now absent");
  EXPECT_EQ(differences({"tallies={b: {}, a: {}}"}), "tallies were in the order a, b");
}

TEST(ResolvedDecks, JudgeFilesByTheirContents) {
  const test::Scratch folder;
  const auto deck_reading = [&](const char* name, const char* weight) {
    const auto path = folder.write(name, fmt::format("keV,weight\n40,1\n60,{}\n", weight));
    return test::deck_with(
        {fmt::format("source.energy={{spectrum: '{}', values: lines}}", path.string())});
  };
  const Deck first = deck_reading("a.csv", "2");
  const std::string stored = resolved_deck(first, 10, 5);
  EXPECT_TRUE(deck_differences(stored, first.files, deck_reading("moved.csv", "2")).empty());
  EXPECT_NE(deck_differences(stored, first.files, deck_reading("a.csv", "3"))
                .at(0)
                .find("a.csv have changed"),
            std::string::npos);
}

}  // namespace clatter

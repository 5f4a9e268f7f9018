// Cases are read and judged here without a device, on batches made up for the purpose.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/files.hpp"
#include "io/deck/deck.hpp"
#include "jobs/validate/case.hpp"
#include "jobs/validate/report.hpp"
#include "jobs/validate/tally_checks.hpp"
#include "jobs/validate/validation_file.hpp"
#include "model/tallies/totals.hpp"
#include "result/normalise.hpp"

namespace clatter {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string made_up_deck = R"(
histories: 100
geometry: {grid: {x: [-2, -1, 1, 2], y: [-2, -1, 1, 2], z: [0, 1, 2]}, fill: water}
source: {energy: 60 keV, type: isotropic, position: [0, 0, 1]}
tallies:
  mesh: {type: mesh, score: energy}
  spectrum: {type: regions, score: fluence, energy_bins: [10 keV, 30 keV, 50 keV]}
)";

/// With quanta of 2^-40, so that a made-up score keeps its digits.
constexpr double quantum = 0x1p-40;

Normalisers fine_normalisers(const Problem& problem) {
  return normalisers_of(problem, World(*problem.geometry, world_box(problem)),
                        {quantum, std::vector(problem.tallies.size(), quantum)});
}

/// One check, judged after 32 batches of one history, in which `score` gives each bin's sum.
Check checked(const std::string& check, const std::function<double(int, std::size_t)>& score) {
  const Deck deck = parse_deck(made_up_deck, "deck.yaml");
  Node tree = parse_yaml("{tolerance: 1%, reference: {it: {" + check + "}}}", "case.yaml");
  Document document{"case.yaml"};
  TallyChecks checks(Value(tree, document), fine_normalisers(deck.problem), {});
  for (int batch = 0; batch < 32; ++batch) {
    std::vector<std::uint64_t> bins(sum_count(deck.problem));
    for (std::size_t bin = 0; bin < bins.size(); ++bin)
      bins[bin] = std::max(0.0, score(batch, bin)) / quantum;
    checks.add_batch(bins, 1);
  }
  return checks.judged().at(0);
}

/// With the mesh's bins scoring 0 to 17, and the spectrum's 18 and 19.
std::vector<double> sums_of(const std::string& check) {
  std::vector<double> ours;
  const auto score = [](int /*batch*/, std::size_t bin) { return 1.0 * bin - total_count; };
  for (const CheckedValue& value : checked(check, score).values) ours.push_back(value.ours);
  return ours;
}

Verdict verdict_on(double mean, double swing, const std::string& more = "") {
  return verdict(checked("total: deposited, values: 100" + more, [&](int batch, std::size_t) {
    return mean + (batch % 2 ? swing : -swing);
  }));
}

template <class Work>
std::string refusal(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

TEST(BinSums, ChooseWeighAndDivide) {
  EXPECT_THAT(sums_of("tally: mesh, values: 1"), ElementsAre(153));
  EXPECT_THAT(sums_of("tally: mesh, along: z, values: [1, 1]"), ElementsAre(36, 117));
  EXPECT_THAT(sums_of("tally: mesh, along: ring, values: [1, 1]"), ElementsAre(17, 136));
  EXPECT_THAT(sums_of("tally: mesh, along: x, where: {x: [[1, 2], [-2, -1]], y: [-2, -1], "
                      "z: [0, 10 mm]}, values: [1, 1]"),
              ElementsAre(2, 0));
  EXPECT_THAT(sums_of("tally: mesh, weights: {z: [2, -1]}, factor: 2, values: 1"),
              ElementsAre(-90));
  EXPECT_THAT(sums_of("tally: mesh, along: z, over: {tally: mesh}, values: [1, 1]"),
              ElementsAre(36.0 / 153, 117.0 / 153));
  EXPECT_DOUBLE_EQ(sums_of("tally: spectrum, values: 1, where: {region: water}, "
                           "weights: {energy: {coefficients: [[10, 4], [50, 0]], unit: keV}}")[0],
                   (18 * 20 * 3 + 19 * 40 * 1) / 32.0);  // the region holds 32 cm3
}

TEST(BinSums, ErrorsAllowForCorrelatedBins) {
  const auto together = [](int batch, std::size_t /*bin*/) { return batch % 2 ? 3.0 : 1.0; };
  EXPECT_DOUBLE_EQ(checked("tally: mesh, values: 36", together).values[0].ours_error,
                   18 / std::sqrt(31.0));
  EXPECT_EQ(
      checked("tally: mesh, over: {total: source}, values: 18", together).values[0].ours_error, 0);
}

TEST(BinSums, MistakesAreNamed) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"tally: mash, values: 1", "mesh"},
      {"tally: mesh, along: z, values: [1, 2, 3]", "has 3 numbers"},
      {"tally: mesh, along: energy, values: 1", "along"},
      {"tally: mesh, where: {z: [5, 6]}, values: 1", "no bin"},
      {"tally: mesh, along: z, values: [1, 0]", "of_peak"},
      {"tally: mesh, values: 1, tolerance: 2", "100% or more"},
      {"tally: mesh, value: 1", "did you mean \"values\""}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { sums_of(mistake.first); }), HasSubstr(mistake.second));
  }
}

// A swing of 5.57 makes a standard error of 1, and the tolerance is 1.
TEST(Verdicts, NoiseNeverMakesAPass) {
  EXPECT_EQ(verdict_on(100.9, 0), Verdict::pass);
  EXPECT_EQ(verdict_on(101.1, 0), Verdict::miss);
  EXPECT_EQ(verdict_on(101.5, 1.5), Verdict::pass);
  EXPECT_EQ(verdict_on(100, 2), Verdict::inconclusive);
  EXPECT_EQ(verdict_on(103.9, 5.57), Verdict::inconclusive);
  EXPECT_EQ(verdict_on(104.1, 5.57), Verdict::miss);
  EXPECT_EQ(verdict_on(101.9, 0, ", errors: 2"), Verdict::pass);
  EXPECT_EQ(verdict_on(60, 60 - 1e-9), Verdict::inconclusive);
  EXPECT_EQ(verdict_on(6, 5), Verdict::miss);
  EXPECT_EQ(verdict_on(0, 0), Verdict::inconclusive);
}

TEST(Verdicts, TwiceTheToleranceIsNoPassHoweverRoughTheReference) {
  EXPECT_EQ(verdict_on(102.1, 0, ", errors: 20"), Verdict::miss);
  EXPECT_EQ(verdict_on(104.1, 5.57, ", errors: 20"), Verdict::inconclusive);
}

TEST(Verdicts, AKnownDifferenceMissesWhenItMoves) {
  const std::string known =
      ", known_difference: {values: 108, tolerance: 0.5%, reason: an old table}";
  EXPECT_EQ(verdict_on(108.4, 0, known), Verdict::known);
  EXPECT_EQ(verdict_on(108.6, 0, known), Verdict::miss);
  EXPECT_EQ(verdict_on(100, 0, known), Verdict::miss);
  EXPECT_EQ(verdict_on(108, 5, known), Verdict::inconclusive);
  EXPECT_THROW(verdict_on(100, 0, ", judged: false"), InputError);
}

TEST(Verdicts, ALevelBinIsAlsoJudgedByItself) {
  const auto judged = [](const std::string& more) {
    const Check check = checked(
        "tally: mesh, where: {y: [-2, -1], z: [0, 1]}, along: x, values: [100, 20, 20], of_peak: "
        "true, tolerance: 2%" +
            more,
        [](int /*batch*/, std::size_t bin) { return bin == total_count ? 100 : 21.5; });
    return std::pair(check.values[1].verdict, check.values[2].verdict);
  };
  EXPECT_EQ(judged(""), std::pair(Verdict::pass, Verdict::pass));
  EXPECT_EQ(judged(", local_tolerance: 5%"), std::pair(Verdict::pass, Verdict::miss));
}

TEST(Cases, VariantsNestAndTheCommandLineChoosesAmongThem) {
  const test::Scratch folder;
  folder.write("deck.yaml", made_up_deck);
  folder.write("mine.yaml", R"(
deck: deck.yaml
full: {deck.histories: 1e9}
reference: {a: {total: source}, b: {total: source, full_only: true}}
variants:
  plain:
  more:
    deck.seed: 2
    variants:
      slow: {full_only: true}
      outside: {deck.source.energy: {spectrum: $DATA/tube.csv}}
)");
  const std::vector<CaseFile> files = find_case_files({folder.path().string()});
  ASSERT_EQ(files.size(), 1);
  const std::vector<Case> quick = read_cases(files[0], {});
  ASSERT_EQ(quick.size(), 3);
  EXPECT_EQ(quick[0].name, "mine/plain");
  EXPECT_EQ(quick[0].skipped, "");
  EXPECT_EQ(quick[0].tree.find("reference")->items.size(), 1);
  EXPECT_EQ(quick[1].name, "mine/more/slow");
  EXPECT_THAT(quick[1].skipped, HasSubstr("--full"));
  EXPECT_THAT(quick[2].skipped, HasSubstr("--data"));

  folder.write("tube.csv", "");
  for (const Case& full : read_cases(files[0], {true, folder.path()})) {
    EXPECT_EQ(full.skipped, "");
    EXPECT_EQ(full.tree.find("reference")->items.size(), 2);
    EXPECT_EQ(full.tree.find("deck")->find("histories")->text, "1e9");
    EXPECT_EQ(full.tree.find("deck")->find("seed") != nullptr, full.name != "mine/plain");
  }
}

TEST(Cases, UnknownNamesGetASuggestion) {
  EXPECT_THAT(refusal([] { find_case_files({"gaent4"}); }), HasSubstr("\"geant4\""));
  EXPECT_THAT(refusal([] { read_cases(find_case_files({"tg195/case2/mono/14deg"})[0], {}); }),
              HasSubstr("tg195/case2/mono/15deg"));
}

TEST(Cases, EveryBuiltInOneFitsItsDeckUnderFull) {
  int decks = 0;
  for (const CaseFile& file : find_case_files({})) {
    for (Case& variant : read_cases(file, {.full = true})) {
      if (!variant.skipped.empty() || !variant.tree.find("deck")) continue;
      Document document{file.path};
      const Deck deck = deck_from_tree(*variant.tree.find("deck"), variant.deck_path);
      EXPECT_THAT(deck.warnings, testing::IsEmpty()) << variant.name;
      std::optional<Node> second = second_deck(variant);
      const Normalisers of_second =
          second ? fine_normalisers(deck_from_tree(*second, variant.deck_path).problem)
                 : Normalisers{};
      EXPECT_NO_THROW(TallyChecks(Value(variant.tree, document), fine_normalisers(deck.problem),
                                  file, 1, second ? &of_second : nullptr))
          << variant.name;
      ++decks;
    }
  }
  EXPECT_GT(decks, 20);
}

TEST(ValidationFile, KeepsWhatTheSummaryShows) {
  const test::Scratch folder;
  const Check check =
      checked("tally: mesh, along: z, of_peak: true, values: [9, 12], errors: [0, 0.1]",
              [](int batch, std::size_t) { return 1 + 0.01 * (batch % 2); });
  const Validation validation{
      "a device",
      true,
      {{"a/b", "title", "origin", "", 32, "00ff", 2, {check}}, {"c", "", "", "why"}}};
  write_validation(folder / "v.h5", validation);
  const std::string text = summary(validation, Detail::all);
  EXPECT_EQ(summary(read_validation(folder / "v.h5"), Detail::all), text);
  EXPECT_THAT(text,
              HasSubstr("0 passed, 0 known differences, 1 missed, 0 inconclusive, 1 skipped"));
}

}  // namespace clatter

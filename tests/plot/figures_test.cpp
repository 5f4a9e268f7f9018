// What the pictures hold, checked on their values.
#include <gmock/gmock.h>

#include <numeric>

#include "common/files.hpp"
#include "common/sample_result.hpp"
#include "common/small_deck.hpp"
#include "io/hdf5/result_file.hpp"
#include "jobs/draw/figure_of.hpp"
#include "jobs/validate/validation_figure.hpp"
#include "plot/deck_figure.hpp"
#include "plot/tally_figure.hpp"
#include "support/errors.hpp"

namespace clatter {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

std::vector<double> coordinates(const Series& series, double PlotPoint::*member = &PlotPoint::y) {
  std::vector<double> values;
  for (const PlotPoint& point : series.points) values.push_back(point.*member);
  return values;
}

/// 2 x 3 x 4 bins of 1 cm, each of which holds its own number.
PlottedTally numbered_mesh() {
  Array tally{
      .units = "Gy",
      .axes = mesh_axes({uniform_axis(0, 2, 2), uniform_axis(0, 3, 3), uniform_axis(0, 4, 4)})};
  tally.mean.resize(24);
  std::iota(tally.mean.begin(), tally.mean.end(), 0);
  tally.error.assign(24, 0.5);
  return {"mesh", "", "Gy", tally};
}

TEST(TallyFigure, SlicesAndProfilesGoThroughThePoint) {
  const std::array tallies{numbered_mesh()};
  const Figure figure = tally_figure(tallies, {.at = parse_partial_point("x=1.5, Y=0.5,z=25mm")});
  ASSERT_EQ(figure.rows.size(), 2);
  EXPECT_EQ(figure.rows[0][0].title, "z = 2.5 cm");
  EXPECT_THAT(figure.rows[0][0].map->values, ElementsAre(12, 13, 14, 15, 16, 17));
  EXPECT_THAT(figure.rows[0][1].map->values, ElementsAre(0, 1, 6, 7, 12, 13, 18, 19));
  const Series& depth = figure.rows[1][2].series[0];
  EXPECT_THAT(coordinates(depth), ElementsAre(1, 7, 13, 19));
  EXPECT_THAT(coordinates(depth, &PlotPoint::above), testing::Each(0.5));
  EXPECT_THROW(tally_figure(tallies, {.at = parse_partial_point("z=5")}), InputError);
  EXPECT_THROW(parse_partial_point("1,2,3"), InputError);
}

TEST(TallyFigure, OverlaysACurveWhereItWasMeasured) {
  const test::Scratch scratch;
  std::array tallies{
      numbered_mesh(),
      load_plotted_tallies(
          {scratch.write("m.csv", "x,y,z,dose\n0.5,2.5,0.5,2\n0.5,2.5,1,8\n0.5,2.5,3,4\n")},
          {})[0]};
  const Figure figure = tally_figure(tallies, {.normalization = Normalization::max});
  ASSERT_EQ(figure.rows.size(), 1);
  const std::vector<Series>& series = figure.rows[0].at(0).series;
  EXPECT_DOUBLE_EQ(series[0].points[0].y, 100 * 4 / 22.0);
  EXPECT_THAT(coordinates(series[1], &PlotPoint::x), ElementsAre(0.5, 1, 3));
  EXPECT_THAT(coordinates(series[1]), ElementsAre(25, 100, 50));

  tallies[1].unit = tallies[1].tally.units = "MeV";
  EXPECT_THROW(tally_figure(tallies, {}), InputError);
}

TEST(TallyFigure, UsesTheScaleAndDrawsEveryKindOfTally) {
  const test::Scratch scratch;
  Result result = test::sample_result();
  result.run.scale = 1000;
  write_result(scratch / "r.h5", result);
  const auto figure = [&](const char* name) {
    return figure_of({scratch / "r.h5"}, {.tally = name, .at = {0.5}});
  };

  const Panel bars = figure("air").rows[0][0];
  EXPECT_EQ(bars.x.unit, "Gy");
  EXPECT_THAT(bars.y.names, ElementsAre("œsophagus", "gap"));
  EXPECT_DOUBLE_EQ(bars.series[0].points[0].x, 1000 * result.tallies[1].mean[0]);

  // Three points a bin of 20 keV.
  const Panel spectrum = figure("spectrum").rows.back()[0];
  EXPECT_DOUBLE_EQ(spectrum.series[0].points[4].x, 30);
  EXPECT_DOUBLE_EQ(spectrum.series[0].points[4].y, 1000 * result.tallies[2].mean[2] / 20);

  const Values& image = result.tallies[3].mean;
  EXPECT_DOUBLE_EQ(figure("image").rows[0][2].map->values[1],
                   1000 * (image[7] + image[13] + image[19]));
  for (const Array& tally : result.tallies) draw(figure(tally.name.c_str()), scratch / "r.svg");
}

TEST(DeckFigure, ShowsMaterialsAndTheFieldAtThatDepth) {
  const Figure figure = deck_figure(parse_deck(R"(
histories: 1
geometry:
  grid: {x: [-9, 9], y: [-9, 9], z: [0, 10, 20, 30]}
  fill: lead
  shapes: [{type: slab, axis: z, from: 20, to: 30, material: water}]
source: {energy: 1 MeV, type: divergent, position: [0, 0, -10], direction: [0, 0, 1], size: [2, 4], distance: 10}
)",
                                               "deck.yaml"),
                                    {});
  const std::vector<Panel>& row = figure.rows.at(0);
  EXPECT_THAT(row[1].map->scale.names, ElementsAre("water", "lead"));
  EXPECT_THAT(row[1].map->values, ElementsAre(1, 1, 0));
  // The middle of the grid is 2.5 times as far from the source as the field is.
  EXPECT_THAT(std::ranges::max(coordinates(row[0].series[0], &PlotPoint::x)),
              DoubleNear(2.5, 1e-9));
  EXPECT_THAT(std::ranges::min(coordinates(row[0].series[0])), DoubleNear(-5, 1e-9));
}

TEST(DeckFigure, ALongListOfNamesStretchesNoPanel) {
  std::string shapes;
  for (int i = 0; i < 16; ++i)
    shapes += fmt::format("{{type: slab, axis: z, from: {}, to: {}, name: n{}}},", i, i + 1, i);
  const Deck deck =
      parse_deck(test::small_deck, "deck.yaml",
                 {"geometry.grid={x: [-20, 20], y: [-20, 20], z: {from: 0, to: 16, bins: 16}}",
                  "geometry.shapes=[" + shapes + "]"});
  for (const Figure figure = deck_figure(deck, {}); const Panel& panel : figure.rows[0]) {
    const auto span = [](const PlotAxis& axis) { return (*axis.range)[1] - (*axis.range)[0]; };
    EXPECT_NEAR(span(panel.x) / panel.width * panel.height / span(panel.y), 1, 0.01);
  }
}

TEST(ValidationFigure, PutsResidualsUnderTheValuesAndWritesInsideItsFolder) {
  const CheckedValue near{.x = 1,
                          .ours = 10.1,
                          .reference = 10,
                          .basis = 10,
                          .tolerance = 0.02,
                          .verdict = Verdict::pass};
  const CheckedValue far{.x = 2,
                         .ours = 4.5,
                         .reference = 5,
                         .basis = 10,
                         .tolerance = 0.02,
                         .verdict = Verdict::miss};
  const CaseResult ran{.name = "../mine/a",
                       .origin = "A table",
                       .checks = {{"depth", "Gy", "z (cm)", true, {near, far}},
                                  {"total", "MeV", "", false, {near}}}};
  const Validation validation{.cases = {ran, {.name = "other", .skipped = "no data"}}};

  const Figure figure = case_figure(ran);
  EXPECT_THAT(coordinates(figure.rows[1][0].series.back()),
              ElementsAre(DoubleNear(1, 1e-9), DoubleNear(-5, 1e-9)));
  EXPECT_THAT(figure.footnote, testing::HasSubstr("A table"));
  EXPECT_THAT(coordinates(overview_figure(validation).rows[0][0].series[1], &PlotPoint::x),
              ElementsAre(DoubleNear(250, 1e-9)));

  const test::Scratch scratch;
  prepare_plot_folder(scratch / "plots");
  plot_validation(validation, scratch / "plots");
  EXPECT_TRUE(exists(scratch / "plots/mine-a.png"));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch / "plots")), 2);
}

}  // namespace
}  // namespace clatter

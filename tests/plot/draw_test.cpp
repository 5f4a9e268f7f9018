// Pictures through the real gnuplot.
#include <gmock/gmock.h>

#include "common/files.hpp"
#include "plot/figure.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

using testing::HasSubstr;

/// A figure with the text in every place where a user's text can appear.
Figure figure_with_text(const std::string& text) {
  const Panel bars{.title = text,
                   .x = {text, text},
                   .y = {.names = {text}},
                   .series = {{text, Mark::bars, 0, {{1, 0, 0.1, 0.1}}}}};
  Panel map{.map = ColourMap{uniform_axis(0, 1, 1),
                             uniform_axis(0, 1, 1),
                             {0},
                             {.names = {text}},
                             Palette::categories},
            .width = 40,
            .height = 40};
  return {text, {{bars, map}}, text};
}

TEST(Draw, KeepsAUsersTextAsText) {
  const test::Scratch scratch;
  for (const auto& [text, in_svg] : {std::pair{"`echo ran`", "`echo ran`"},
                                     {R"("; print 1; " it's @x #1)", R"("; print 1; " it's @x #1)"},
                                     {R"(x_1^2 {/Bold} \n \)", R"(x_1^2 {/Bold} \n \)"},
                                     {"100%s of 5%", "100%s of 5%"},
                                     {"<b>&amp; &#x", "&lt;b>&amp;amp; &amp;\u200B#x"},
                                     {"tête\nexit", "tête exit"}}) {
    draw(figure_with_text(text), scratch / "it's a `name`.svg");
    const std::string svg = read_file(scratch / "it's a `name`.svg");
    std::size_t found = 0;
    for (std::size_t at = 0; (at = svg.find(in_svg, at)) != std::string::npos; ++at) ++found;
    // The two titles, the axis's label and unit, the two ticks, the legend and the footnote.
    EXPECT_GE(found, 8) << text;
    EXPECT_THAT(svg, testing::Not(HasSubstr("<b>")));
  }
}

TEST(Draw, DrawsEmptyAndUnknownValues) {
  const test::Scratch scratch;
  const double unknown = std::numeric_limits<double>::quiet_NaN();
  Figure figure;
  for (const Spacing spacing : {Spacing::linear, Spacing::logarithmic}) {
    const PlotAxis y{"dose", "Gy", spacing};
    figure.rows.push_back({{.y = y},
                           {.y = y, .series = {{"", Mark::line, 0, {{0, 0, unknown, unknown}}}}},
                           {.y = y, .series = {{"", Mark::points, 0, {{1, unknown}}}}}});
  }
  draw(figure, scratch / "empty.PNG");
  EXPECT_THAT(read_file(scratch / "empty.PNG"), testing::StartsWith("\x89PNG"));
}

TEST(Draw, RefusesOtherFormatsAndFolders) {
  const test::Scratch scratch;
  EXPECT_THROW(require_drawable(scratch / "picture.pdf"), InputError);
  EXPECT_THROW(require_drawable(scratch / "absent/picture.png"), SystemError);
}

}  // namespace
}  // namespace clatter

#include "plot/script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plot/panel_script.hpp"
#include "plot/script_text.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

constexpr int footnote_line = 16;

/// Breaks text between words into lines of about `length` bytes.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t length) {
  std::vector<std::string> lines;
  for (const std::string_view word : split_words(text)) {
    if (lines.empty() || lines.back().size() + word.size() > length) lines.emplace_back();
    lines.back().append(word).append(" ");
  }
  return lines;
}

/// The room around and for the frames of a column.
struct ColumnSpace {
  int left = 0;
  int rest = 0;
};

/// Rows of equally many panels share their columns, so that the frames line up.
ColumnSpace column_space(const Figure& figure, std::size_t columns, std::size_t column) {
  ColumnSpace space;
  for (const std::vector<Panel>& row : figure.rows) {
    if (row.size() != columns) continue;
    const Margins margins = PanelScript(row[column]).margins();
    space = {std::max(space.left, margins.left),
             std::max(space.rest, row[column].width + margins.right)};
  }
  return space;
}

}  // namespace

std::string gnuplot_script(const Figure& figure, PictureFormat format) {
  std::vector<std::pair<PanelScript, PagePlace>> placed;
  int width = 0;
  int height = figure.title.empty() ? 4 : 40;
  for (const std::vector<Panel>& row : figure.rows) {
    int above = 0;
    int rest = 0;
    for (const Panel& panel : row) {
      const Margins margins = PanelScript(panel).margins();
      above = std::max(above, margins.top);
      rest = std::max(rest, panel.height + margins.bottom);
    }
    int left = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const ColumnSpace space = column_space(figure, row.size(), column);
      placed.emplace_back(PanelScript(row[column]), PagePlace{left + space.left, height + above});
      left += space.left + space.rest;
    }
    width = std::max(width, left);
    height += above + rest;
  }

  const std::vector<std::string> footnote = wrapped_lines(figure.footnote, width / 8);
  height += footnote_line * static_cast<int>(footnote.size()) + 10;

  // Without enhanced text, ^ _ @ & ~ and braces in a name are characters like any other.
  const bool png = format == PictureFormat::png;
  std::string script = fmt::format(
      "set encoding utf8\n"
      "set terminal {} size {},{} noenhanced font 'sans,{}' background 'white'\n"
      "set clip two\nset multiplot\n",
      png ? "pngcairo" : "svg", width, height, png ? 11 : 14);
  // Labels last until a panel clears them, so the page's own have an empty plot to themselves.
  const PagePlace page{0, 0, width, height};
  for (std::size_t i = 0; i < footnote.size(); ++i) {
    const int down = height - footnote_line * static_cast<int>(footnote.size() - i) + 4;
    script += fmt::format("set label {} at {} left textcolor rgb '#555555' font ',{}'\n",
                          script_string(footnote[i], width), page.screen(12, down), png ? 9 : 12);
  }
  script += fmt::format(
      "set label {} at {} center font ',{}'\nunset border\nunset tics\nplot [0:1][0:1] 2 notitle\n"
      "set border\nset tics\n",
      script_string(figure.title, width / 10), page.screen(width / 2, 22), png ? 13 : 17);
  for (auto& [panel, place] : placed) {
    place.page_width = width;
    place.page_height = height;
    script += panel.commands(place);
  }
  return script + "unset multiplot\n";
}

}  // namespace clatter

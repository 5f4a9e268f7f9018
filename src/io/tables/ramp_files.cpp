// Ramps from files: a plain table, egs++'s .ramp, and GATE's table of compositions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/tables/cells.hpp"
#include "io/tables/ramp.hpp"
#include "io/tables/table.hpp"
#include "physics/materials.hpp"
#include "support/errors.hpp"
#include "support/input_stream.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Each line has a medium and its lowest, highest and default density.
Ramp read_egs_ramp(const std::vector<std::string>& lines, const std::string& name) {
  Ramp ramp;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::vector<std::string> cells = split_cells(lines[i], ' ');
    if (cells.empty()) continue;
    const double from = cells.size() == 4 ? parse_number(cells[1]).value_or(-1) : -1;
    const double to = cells.size() == 4 ? parse_number(cells[2]).value_or(-1) : -1;
    if (from < 0 || to <= from) {
      throw InputError(fmt::format(
          "{}:{}: expected a medium and its lowest, highest and default density; a table of CT "
          "numbers needs another extension than .ramp",
          name, i + 1));
    }
    ramp.bands.push_back({from, cells[0], {}, to});
  }
  std::ranges::stable_sort(ramp.bands, {}, &RampBand::from);
  const auto overlap = [](const RampBand& a, const RampBand& b) { return a.to > b.from; };
  if (ramp.bands.empty() || std::ranges::adjacent_find(ramp.bands, overlap) != ramp.bands.end()) {
    throw InputError(name + ": list each medium with a range of densities that no other overlaps");
  }
  return ramp;
}

/// A name with blanks spreads over several cells where blanks separate them.
std::string cells_from(const Table& table, std::size_t row, std::size_t first) {
  std::string text;
  for (std::size_t column = first; column < table.columns(); ++column) {
    text += ' ' + table.cell(row, column);
  }
  return std::string(trimmed(text));
}

/// The column that is headed so, or else the one before the numbers if there is one.
std::optional<std::size_t> material_column(const Table& table, std::size_t first_number) {
  for (std::size_t column = 0; column + 1 < table.columns(); ++column) {
    const bool more_headings = !table.heading(column + 1).empty();
    if (more_headings && table.heading_word(column, {"material", "medium"})) return column;
  }
  return first_number > 0 && table.columns() == 3 ? std::optional(0) : std::nullopt;
}

Ramp read_ramp_table(const Table& table) {
  std::vector<std::size_t> columns = table.numeric_columns();
  const std::optional<std::size_t> named = material_column(table, columns[0]);
  const std::size_t after_numbers = columns.back() + 1;
  if (table.heading_word(columns[0], {"density", "rho", "g", "kg"}))
    std::swap(columns[0], columns[1]);
  if (table.heading_word(columns[1], {"electron", "red"})) {
    table.fail("it lists electron densities; give mass densities in g/cm3");
  }
  const int shift = table.heading_word(columns[1], {"kg", "mg"}) ? -3 : 0;
  if (columns.size() > 2)
    table.fail("expected two columns of numbers, CT number and density, and perhaps the material");

  Ramp ramp;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double value = table.number(row, columns[0]);
    const double density = table.number(row, columns[1], shift);
    try {
      ramp.add_row(value, density,
                   named ? table.cell(row, *named) : cells_from(table, row, after_numbers));
    } catch (const InputError& error) {
      table.fail(row, error.what());
    }
  }
  return ramp;
}

/// Takes the list of elements out of `lines`.
std::vector<int> take_gate_elements(std::vector<std::string>& lines, const std::string& name) {
  const auto line_of = [&](std::string_view mark) {
    return std::ranges::find(lines, mark,
                             [](const std::string& line) { return lowercase(trimmed(line)); });
  };
  const auto first = line_of("[elements]");
  const auto last = line_of("[/elements]");
  if (first >= last || last == lines.end()) {
    throw InputError(name + ": GATE's table of materials starts with [Elements] ... [/Elements]");
  }
  std::vector<int> elements;
  for (auto line = first + 1; line != last; ++line) {
    for (const std::string& word : split_cells(*line, ' ')) {
      const std::optional<int> number =
          atomic_number_of(lowercase(word) == "phosphor" ? "P" : word);
      if (!number) {
        throw InputError(fmt::format("{}:{}: {} is not an element; write its name or symbol", name,
                                     line - lines.begin() + 1, in_quotes(word)));
      }
      elements.push_back(*number);
    }
  }
  std::fill(lines.begin(), last + 1, "");
  return elements;
}

}  // namespace

Ramp read_ramp(const std::filesystem::path& path) {
  const std::vector<std::string> lines = read_text_lines(path);
  if (format_extension(path) == ".ramp") return read_egs_ramp(lines, path.string());
  for (const std::string& line : lines) {
    if (lowercase(trimmed(line)) != "[elements]") continue;
    throw InputError(path.string() +
                     " is GATE's table of materials; give both tables, as "
                     "`ramp: {densities: FILE, materials: FILE}`");
  }
  return read_ramp_table(Table(lines, path.string()));
}

std::vector<RampBand> read_gate_materials(const std::filesystem::path& path) {
  std::vector<std::string> lines = read_text_lines(path);
  const std::vector<int> elements = take_gate_elements(lines, path.string());
  const Table table(lines, path.string());
  std::vector<RampBand> bands;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    RampBand band{table.number(row, 0), cells_from(table, row, elements.size() + 1)};
    double sum = 0;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      const double percent = table.number(row, i + 1);
      band.constituents.push_back({elements[i], percent});
      sum += percent < 0 ? NAN : percent;
    }
    if (!(std::abs(sum - 100) <= 1.01) || band.name.empty() ||
        is_number(table.cell(row, elements.size() + 1))) {
      table.fail(row,
                 fmt::format("expected a CT number, {} percentages that sum to 100, and a name",
                             elements.size()));
    }
    if (!bands.empty() && band.from <= bands.back().from) {
      table.fail(row, "list the CT numbers in rising order, each once");
    }
    band.constituents = normalized_constituents(band.constituents);
    bands.push_back(std::move(band));
  }
  return bands;
}

}  // namespace clatter

// EGSnrc's .spectrum or .ensrc: a title; the number of rows, the lowest energy and the mode; then
// rows of an energy in MeV and a weight.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/tables/spectrum_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Fortran reads the numbers that it wants from a line and ignores the rest.
std::vector<double> leading_numbers(const std::string& line) {
  std::vector<double> numbers;
  for (const std::string_view word : split_words(line, ",; \t")) {
    const std::optional<double> number = parse_number(word);
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

Spectrum read_egs_spectrum(const std::vector<std::string>& lines, const std::string& name,
                           Observer& observer) {
  std::size_t at = 0;  // the title
  const auto fail = [&](const std::string& message) {
    throw InputError(
        fmt::format("{}:{}: {}", name,
                    at < lines.size() ? at + 1 : std::max<std::size_t>(lines.size(), 1), message));
  };
  const auto next_line = [&] {
    for (++at; at < lines.size(); ++at) {
      const std::size_t first = lines[at].find_first_not_of(",; \t");
      if (first != std::string::npos && lines[at][first] != '#') return leading_numbers(lines[at]);
    }
    return std::vector<double>{};
  };

  std::vector<double> header;
  while (header.empty() && at < lines.size()) header = next_line();
  if (header.size() != 3 || header[0] < 1 || header[0] > max_text_lines ||
      header[0] != std::floor(header[0]) || header[1] < 0 ||
      header[2] != std::clamp(std::floor(header[2]), 0.0, 3.0)) {
    fail("after the title, expected the number of rows, the lowest energy, and a mode from 0 to 3");
  }
  const auto rows = static_cast<std::size_t>(header[0]);
  const auto mode = static_cast<RowMeaning>(header[2]);

  Spectrum spectrum;
  std::vector<double> before{header[1], 0};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::vector<double> now = next_line();
    if (at >= lines.size()) fail(fmt::format("the file ends after {} of its {} rows", row, rows));
    if (now.size() < 2 || now.size() > 3 || now[0] < 0 || now[1] < 0) {
      fail("expected an energy in MeV and a weight, neither negative, with points for decimals");
    }
    if (mode != RowMeaning::interpolated || row > 0) {
      if (mode != RowMeaning::lines && now[0] <= before[0])
        fail("the energies must rise from row to row");
      spectrum.push_back(row_bin(mode, before[0], now[0], before[1], now[1]));
    }
    before = now;
  }
  if (const std::vector<double> more = next_line(); more.size() >= 2 && more[1] > 0) {
    observer.warn(
        fmt::format("the rows from line {} on are past the {} announced at the top, and are "
                    "ignored, as EGSnrc does; to use them, correct the count",
                    at + 1, rows));
  }
  std::ranges::stable_sort(spectrum, {}, &SpectrumBin::low);
  return spectrum;
}

}  // namespace clatter

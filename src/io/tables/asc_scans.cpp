// The two formats that end in .asc: IBA's RFA300 dump, and Varian's W2CAD. Lengths are in mm.

#include <algorithm>
#include <utility>
#include "io/tables/scan_formats.hpp"

namespace clatter {
namespace {

/// Both give keys after %, and each point as x, y, depth and dose.
struct AscBlock : ScanHeader {
  std::vector<std::array<double, 4>> rows;
  bool says_unflattened = false;

  void require_one_of(const std::string& key, const std::vector<std::string>& words) const {
    if (std::ranges::count(words, split(word(key, words[0]), ' ')[0]) == 0)
      fail(fmt::format("has {} {}, and only {} can be fitted", key, in_quotes(keys.at(key)),
                       joined(words)));
  }

  [[nodiscard]] TankSetup setup(const std::string& size_key, const std::string& wedge_key) const {
    const std::string size = word(size_key, "");
    const std::vector<std::string_view> sides = split_words(size, " *xX");
    if (sides.size() != 2) fail(fmt::format("has no width and height in {}", size_key));
    return {{parse_number(sides[0], -1).value_or(0), parse_number(sides[1], -1).value_or(0)},
            number("%SSD") / 10,
            static_cast<int>(std::clamp(std::abs(number(wedge_key, "0")), 0.0, 99.0))};
  }

  [[nodiscard]] Scan scan() const {
    Scan own;
    const bool of_iba = keys.contains("%FSZ");
    const TankSetup common = of_iba ? setup("%FSZ", "%WEG") : setup("%FLSZ", "%WDGL");
    if (of_iba) {
      require_one_of("%BMT", {"PHO"});
      require_one_of("%SCN", {"DPT", "PRO", "DIA"});
      require_one_of("%FSH", {"1", "-1"});
      require_zero({"%ASC", "%BUP"});
      if (common.wedge == 0) require_zero({"%CPO"});
      const std::string beam = word("%BMT", "");
      if (const double energy = parse_number(split(beam, ' ').back()).value_or(0); energy > 0)
        own.mode = fmt::format("{:g}{}", energy, says_unflattened ? "FFF" : "X");
    } else {
      require_one_of("%BMTY", {"PHO"});
      require_one_of("%TYPE", {"OPD", "OPP", "DPR", "WDD", "WDP", "WLP"});
      if (word("%TYPE", "").starts_with('W') != (common.wedge != 0))
        fail("has a %TYPE and a %WDGL that do not agree on a wedge");
    }
    for (const char* key : {"%PTS", "%PNTS"}) {
      if (keys.contains(key) && number(key) != rows.size())
        fail(fmt::format("has {} points, and its {} says {}", rows.size(), key, number(key)));
    }
    for (const auto& [x, y, depth, dose] : rows) {
      own.points.push_back({common, {x / 10, y / 10, depth / 10}});
      own.doses.push_back(dose);
    }
    if (const std::string fault = settle_line(own); !fault.empty()) fail(fault);
    return own;
  }
};

bool mentions_fff(std::string_view text) {
  return lowercase(text).find("fff") != std::string::npos;
}

}  // namespace

std::vector<Scan> asc_scans(const std::vector<std::string>& lines, const std::string& name) {
  std::vector<Scan> scans;
  std::optional<AscBlock> block;
  std::optional<double> promised;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trimmed(split(lines[i], '#')[0]);
    const std::vector<std::string_view> words = split_words(line, " \t<>=");
    if (words.empty()) continue;
    const std::string place = fmt::format("{}:{}", name, i + 1);
    if (!block && line.starts_with('%'))
      block = {{place}, {}, mentions_fff(std::filesystem::path(name).filename().string())};
    if (words[0] == ":MSR" || words[0] == "$NUMS") promised = parse_number(words.back());
    if (!block) continue;
    if (words[0] == ":EOM" || words[0] == "$ENOM") {
      scans.push_back(std::exchange(block, {})->scan());
    } else if (line.starts_with('%')) {
      if (!block->rows.empty()) break;
      block->keys[std::string(words[0])] = joined({words.begin() + 1, words.end()}, " ");
    } else if (line.starts_with('!')) {
      block->says_unflattened |= mentions_fff(line);
    } else {
      std::array<double, 4>& row = block->rows.emplace_back();
      for (std::size_t column = 0; column < row.size(); ++column) {
        const std::optional<double> value = words.size() == row.size()
                                                ? parse_number(replaced(words[column], ",", "."))
                                                : std::nullopt;
        if (!value)
          throw InputError(
              fmt::format("{}: expected x, y, a depth and a dose, not {}", place, in_quotes(line)));
        row[column] = *value;
      }
    }
  }
  if (block) block->fail("has no :EOM or $ENOM; the file is cut short");
  if (scans.empty())
    throw InputError(fmt::format("{} holds no scan in IBA's RFA300 format or in W2CAD's", name));
  if (promised > scans.size())
    throw InputError(fmt::format("{} holds {} of its {} scans; the file is cut short", name,
                                 scans.size(), *promised));
  return scans;
}

}  // namespace clatter

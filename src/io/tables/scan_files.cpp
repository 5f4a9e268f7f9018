#include "io/tables/scan_files.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include <algorithm>
#include <utility>
#include "io/tables/table.hpp"
#include "support/angles.hpp"
#include "support/errors.hpp"
#include "support/input_stream.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Sorts the points, and returns what is wrong with the scan, if anything.
std::string settle(Scan& scan) {
  std::vector<std::size_t> order(scan.points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return scan.positions[i]; });
  const Scan unsorted = scan;
  for (std::size_t i = 0; i < order.size(); ++i) {
    scan.points[i] = unsorted.points[order[i]];
    scan.positions[i] = unsorted.positions[order[i]];
    scan.doses[i] = unsorted.doses[order[i]];
  }
  if (order.size() < (scan.kind == Scan::Kind::outputs ? 2 : 5)) return "has too few points";
  if (std::ranges::max(scan.doses) <= 0) return "has no dose";
  for (const auto& [setup, at] : scan.points) {
    if (std::ranges::min(setup.field) < 0.5 || std::ranges::max(setup.field) > 50)
      return "has a field outside 0.5 to 50 cm; check the unit";
    if (setup.ssd < 60 || setup.ssd > 200) return "has an SSD outside 60 to 200 cm; check the unit";
    if (at[2] < -1 || at[2] > 40 || std::hypot(at[0], at[1]) > 60)
      return "goes deeper than 40 cm, or 60 cm off the axis; check the unit";
  }
  return "";
}

/// One block from BEGIN_SCAN to END_SCAN. Its lengths are in mm.
struct MccBlock {
  std::string place;
  std::map<std::string, std::string> keys;
  std::vector<std::array<double, 2>> rows;

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(fmt::format("{}: this scan {}", place, message));
  }
  [[nodiscard]] std::string word(const std::string& key, const std::string& usual) const {
    return keys.contains(key) ? keys.at(key) : usual;
  }
  [[nodiscard]] double number(const std::string& key, const std::string& usual = "") const {
    if (const std::optional<double> value = parse_number(word(key, usual))) return *value;
    fail(fmt::format("has no number for {}", key));
  }

  void require_open_field() const {
    for (const auto& [key, usual] :
         {std::pair{"MODALITY", "X"}, {"FIELD_TYPE", "RECTANGULAR"}, {"MEAS_MEDIUM", "WATER"}}) {
      if (word(key, usual) != usual)
        fail(
            fmt::format("has {} {}, and only {} is modelled", key, in_quotes(keys.at(key)), usual));
    }
    for (const char* key :
         {"WEDGE_ANGLE", "COLL_OFFSET_INPLANE", "COLL_OFFSET_CROSSPLANE", "COLL_ANGLE"}) {
      if (number(key, "0") != 0)
        fail(fmt::format("has a {}, which is not fitted; leave it out", key));
    }
  }

  /// Older programs have no FILTER, and their users write it where they can.
  [[nodiscard]] bool is_unflattened() const {
    if (!word("FILTER", "").empty() && word("FILTER", "") != "FF")
      return lowercase(word("FILTER", "")) == "fff";
    return std::ranges::any_of(
        std::array{"BLOCK", "WEDGE", "LINAC", "COMMENT"},
        [&](const char* key) { return lowercase(word(key, "")).find("fff") != std::string::npos; });
  }

  [[nodiscard]] Vector direction(const TankSetup& setup) const {
    const std::string type = word("SCAN_CURVETYPE", "");
    if (type == "PDD") return {0, 0, 1};
    if (type != "CROSSPLANE_PROFILE" && type != "INPLANE_PROFILE")
      fail(fmt::format("is of the type {}; give depth doses and profiles", in_quotes(type)));
    // The fields are symmetric, so either diagonal will do.
    if (word("SCAN_DIAGONAL", "NOT_DIAGONAL") != "NOT_DIAGONAL")
      return normalized({setup.field[0], setup.field[1], 0});
    return rotated(type[0] == 'C' ? Vector{1, 0, 0} : Vector{0, 1, 0}, {0, 0, 1},
                   radians_of(number("SCAN_ANGLE", "0")));
  }

  [[nodiscard]] Scan scan() const {
    require_open_field();
    const TankSetup setup{{number("FIELD_CROSSPLANE") / 10, number("FIELD_INPLANE") / 10},
                          number("SSD") / 10};
    const Vector along = direction(setup);
    const Vector middle{number("SCAN_OFFAXIS_CROSSPLANE", "0"), number("SCAN_OFFAXIS_INPLANE", "0"),
                        along[2] > 0 ? 0 : number("SCAN_DEPTH")};
    Scan own{along[2] > 0 ? Scan::Kind::depth_dose : Scan::Kind::profile,
             fmt::format("{:g}{}", number("ENERGY"), is_unflattened() ? "FFF" : "X"),
             std::clamp(number("DETECTOR_RADIUS", "0") / 10, 0.0, 1.0)};
    for (const auto& [position, dose] : rows) {
      own.points.push_back({setup, 0.1 * (middle + position * along)});
      own.positions.push_back(position / 10);
      own.doses.push_back(dose);
    }
    if (const std::string fault = settle(own); !fault.empty()) fail(fault);
    return own;
  }
};

std::vector<Scan> mcc_scans(const std::vector<std::string>& lines, const std::string& name) {
  std::vector<Scan> scans;
  std::optional<MccBlock> block;
  bool in_data = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trimmed(lines[i]);
    const std::vector<std::string_view> words = split_words(line);
    if (words.empty() || line.starts_with('#')) continue;
    const std::string place = fmt::format("{}:{}", name, i + 1);
    if (words[0] == "BEGIN_SCAN") {
      if (block) break;
      block = {place};
    } else if (!block) {
      continue;
    } else if (words[0] == "END_SCAN") {
      scans.push_back(std::exchange(block, {})->scan());
    } else if (words[0] == "BEGIN_DATA" || words[0] == "END_DATA") {
      in_data = words[0] == "BEGIN_DATA";
    } else if (in_data) {
      const std::optional<double> position = parse_number(words[0]);
      const std::optional<double> dose = words.size() > 1 ? parse_number(words[1]) : std::nullopt;
      if (!position || !dose)
        throw InputError(
            fmt::format("{}: expected a position and a dose, not {}", place, in_quotes(line)));
      block->rows.push_back({*position, *dose});
    } else if (const std::size_t equals = line.find('='); equals != std::string::npos) {
      block->keys[std::string(trimmed(line.substr(0, equals)))] = trimmed(line.substr(equals + 1));
    }
  }
  if (block) block->fail("has no END_SCAN; the file is cut short");
  if (scans.empty()) throw InputError(fmt::format("{} holds no BEGIN_SCAN", name));
  return scans;
}

class ScanColumns {
 public:
  explicit ScanColumns(const Table& table) : table_(table) {
    for (std::size_t column = 0; column < table.columns(); ++column) {
      std::string role = table
                             .heading_word(column, {"dose", "pdd", "output", "field", "ssd",
                                                    "depth", "x", "y", "z"})
                             .value_or("");
      if (role == "field") role += table.heading_word(column, {"x", "y"}).value_or("");
      if (role == "pdd") role = "dose";
      if (role == "z") role = "depth";
      if (!role.empty() && !columns_.emplace(role, column).second)
        table.fail(fmt::format("two columns could be {}; keep one", in_quotes(role)));
    }
    if (!(has("field") || (has("fieldx") && has("fieldy"))) || !has("ssd") || !has("depth") ||
        has("dose") == has("output")) {
      table.fail(
          "head the columns `field` (or `field x` and `field y`), `ssd`, `depth`, `x` and "
          "`y` where they are not 0, and `dose` or `output`");
    }
  }

  [[nodiscard]] bool has(const std::string& role) const { return columns_.contains(role); }

  [[nodiscard]] TankPoint point(std::size_t row) const {
    const auto length = [&](const std::string& role) {
      if (!has(role)) return 0.0;
      const std::size_t column = columns_.at(role);
      return table_.number(row, column, table_.heading_word(column, {"mm"}) ? -1 : 0);
    };
    return {
        {{length(has("fieldx") ? "fieldx" : "field"), length(has("fieldy") ? "fieldy" : "field")},
         length("ssd")},
        {length("x"), length("y"), length("depth")}};
  }
  [[nodiscard]] double value(std::size_t row) const {
    return table_.number(row, columns_.at(has("dose") ? "dose" : "output"));
  }

 private:
  const Table& table_;
  std::map<std::string, std::size_t> columns_;
};

/// A scan ends where the set-up changes, or the points leave its line.
bool continues(const std::vector<TankPoint>& points, const TankPoint& next) {
  if (points.empty()) return true;
  const Vector step = next.at - points.back().at;
  const Vector line = points.size() > 1 ? points.back().at - points[0].at : step;
  return next.setup == points[0].setup && dot(step, line) > 0.999 * length(step) * length(line);
}

std::vector<Scan> table_scans(const Table& table) {
  const ScanColumns columns(table);
  const bool outputs = columns.has("output");
  std::vector<Scan> scans;
  for (std::size_t row = 0; row < table.rows();) {
    Scan& scan = scans.emplace_back();
    const std::size_t first = row;
    for (; row < table.rows() && (outputs || continues(scan.points, columns.point(row))); ++row) {
      scan.points.push_back(columns.point(row));
      scan.doses.push_back(columns.value(row));
    }
    const Vector line = scan.points.back().at - scan.points[0].at;
    scan.kind = outputs        ? Scan::Kind::outputs
                : line[2] != 0 ? Scan::Kind::depth_dose
                               : Scan::Kind::profile;
    for (const auto& [setup, at] : scan.points) {
      const auto [x, y] = setup.field;
      scan.positions.push_back(outputs        ? 2 * x * y / (x + y)
                               : line[2] != 0 ? at[2]
                                              : dot(at, normalized(line)));
    }
    if (const std::string fault = settle(scan); !fault.empty())
      table.fail(first, "the scan that starts here " + fault);
  }
  return scans;
}

}  // namespace

std::vector<Scan> read_scans(const std::filesystem::path& path) {
  const std::vector<std::string> lines = read_text_lines(path);
  return format_extension(path) == ".mcc" ? mcc_scans(lines, path.string())
                                          : table_scans(Table(lines, path.string()));
}

}  // namespace clatter

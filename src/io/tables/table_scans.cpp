// Scans, output factors and wedge factors in a table.

#include <algorithm>
#include "io/tables/scan_formats.hpp"

namespace clatter {
namespace {

class ScanColumns {
 public:
  explicit ScanColumns(const Table& table) : table_(table) {
    for (std::size_t column = 0; column < table.columns(); ++column) {
      std::string role = table
                             .heading_word(column, {"dose", "pdd", "output", "factor", "wedge",
                                                    "field", "ssd", "depth", "x", "y", "z"})
                             .value_or("");
      if (role == "field") role += table.heading_word(column, {"x", "y"}).value_or("");
      if (role == "pdd") role = "dose";
      if (role == "z") role = "depth";
      if (!role.empty() && !columns_.emplace(role, column).second)
        table.fail(fmt::format("two columns could be {}; keep one", in_quotes(role)));
    }
    if (!(has("field") || (has("fieldx") && has("fieldy"))) || !has("ssd") || !has("depth") ||
        has("dose") + has("output") + has("factor") != 1) {
      table.fail(
          "head the columns `field` (or `field x` and `field y`), `ssd`, `depth`, `x` and "
          "`y` where they are not 0, `wedge` where there is one, and `dose`, `output` or `wedge "
          "factor`");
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
         length("ssd"),
         static_cast<int>(std::clamp(length("wedge"), 0.0, 99.0))},
        {length("x"), length("y"), length("depth")}};
  }
  [[nodiscard]] double value(std::size_t row) const {
    return table_.number(row, columns_.at(has("dose")     ? "dose"
                                          : has("output") ? "output"
                                                          : "factor"));
  }

 private:
  const Table& table_;
  std::map<std::string, std::size_t> columns_;
};

/// Output factors are relative to the 10 x 10 cm field, which a table of small ones often leaves
/// out.
void add_reference_field(Scan& scan) {
  const auto [least, most] = std::ranges::minmax(scan.doses);
  if (scan.points[0].setup.wedge != 0 || least < 0.2 || most > 1.5 ||
      std::ranges::count(scan.doses, 1) > 0 || std::ranges::count(scan.positions, 10) > 0)
    return;
  scan.points.push_back({{{10, 10}, scan.points[0].setup.ssd}, scan.points[0].at});
  scan.positions.push_back(10);
  scan.doses.push_back(1);
}

/// A scan ends where the set-up changes, or the points leave its line.
bool continues(const std::vector<TankPoint>& points, const TankPoint& next) {
  if (points.empty()) return true;
  const Vector step = next.at - points.back().at;
  const Vector line = points.size() > 1 ? points.back().at - points[0].at : step;
  return next.setup == points[0].setup && dot(step, line) > 0.999 * length(step) * length(line);
}

}  // namespace

std::vector<Scan> table_scans(const Table& table) {
  const ScanColumns columns(table);
  const bool single_points = !columns.has("dose");
  std::vector<Scan> scans;
  for (std::size_t row = 0; row < table.rows();) {
    Scan& scan = scans.emplace_back();
    const std::size_t first = row;
    for (; row < table.rows(); ++row) {
      const TankPoint point = columns.point(row);
      if (single_points ? point.setup.wedge != columns.point(first).setup.wedge
                        : !continues(scan.points, point))
        break;
      scan.points.push_back(point);
      scan.doses.push_back(columns.value(row));
      const auto [x, y] = point.setup.field;
      scan.positions.push_back(2 * x * y / (x + y));
    }
    scan.kind = columns.has("factor") ? Scan::Kind::wedge_factors : Scan::Kind::outputs;
    if (columns.has("output")) add_reference_field(scan);
    if (const std::string fault = single_points ? settle(scan) : settle_line(scan); !fault.empty())
      table.fail(first, "the scan that starts here " + fault);
  }
  return scans;
}

}  // namespace clatter

#include "io/tables/scan_files.hpp"

#include <algorithm>
#include <numeric>
#include "io/tables/scan_formats.hpp"
#include "physics/curve.hpp"
#include "support/files.hpp"

namespace clatter {
namespace {

/// Tanks and collimators turn, so only the doses can tell which way a wedge slopes.
std::string turn_wedge(Scan& scan) {
  const Vector line = scan.points.back().at - scan.points[0].at;
  const std::size_t along = std::abs(line[0]) > std::abs(line[1]) ? 0 : 1;
  if (std::ranges::any_of(
          scan.points, [&](const TankPoint& point) { return std::abs(point.at[1 - along]) > 0.2; }))
    return "is wedged, and is not along an axis; leave it out";
  const Curve curve{scan.positions, scan.doses};
  const double inside = 0.3 * scan.points[0].setup.field[along];
  const double rise = (curve(inside) - curve(std::max(-inside, curve.x[0]))) / curve(0) / inside;
  const std::size_t axis = std::abs(rise) > 0.005 ? 0 : 1;
  for (std::size_t i = 0; i < scan.points.size(); ++i) {
    auto& [setup, at] = scan.points[i];
    if (rise < 0) scan.positions[i] *= -1;
    at = {0, 0, at[2]};
    at[axis] = scan.positions[i];
    if (axis != along) std::swap(setup.field[0], setup.field[1]);
  }
  if (rise >= 0) return "";
  std::ranges::reverse(scan.points);
  std::ranges::reverse(scan.positions);
  std::ranges::reverse(scan.doses);
  return "";
}

}  // namespace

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
  const bool are_factors = scan.kind == Scan::Kind::wedge_factors;
  if (order.size() < (are_factors ? 1 : scan.kind == Scan::Kind::outputs ? 2 : 5))
    return "has too few points";
  if (std::ranges::max(scan.doses) <= 0) return "has no dose";
  for (const auto& [setup, at] : scan.points) {
    if (std::ranges::min(setup.field) < 0.5 || std::ranges::max(setup.field) > 50)
      return "has a field outside 0.5 to 50 cm; check the unit";
    if (setup.ssd < 60 || setup.ssd > 200) return "has an SSD outside 60 to 200 cm; check the unit";
    if (at[2] < -1 || at[2] > 40 || std::hypot(at[0], at[1]) > 60)
      return "goes deeper than 40 cm, or 60 cm off the axis; check the unit";
  }
  const int wedge = scan.points[0].setup.wedge;
  if (wedge >= 90) return "has a wedge of 90 degrees or more";
  if (are_factors && (wedge == 0 || std::ranges::max(scan.doses) >= 1))
    return "has factors that are not a wedge's, which need its angle under `wedge` and are less "
           "than 1; head output factors `output`";
  return wedge != 0 && scan.kind == Scan::Kind::profile ? turn_wedge(scan) : "";
}

std::string settle_line(Scan& scan) {
  if (scan.points.size() < 2) return "has too few points";
  Vector line = scan.points.back().at - scan.points[0].at;
  const bool down = std::abs(line[2]) > 0.5;
  scan.kind = down ? Scan::Kind::depth_dose : Scan::Kind::profile;
  if (length(line) < 0.5) return "is under 5 mm long; check the unit";
  if (line[0] + 0.5 * line[1] < 0) line = -1.0 * line;
  scan.positions.clear();
  for (const auto& [setup, at] : scan.points)
    scan.positions.push_back(down ? at[2] : dot(at, normalized({line[0], line[1], 0})));
  return settle(scan);
}

std::vector<Scan> read_scans(const std::filesystem::path& path) {
  const std::vector<std::string> lines = read_text_lines(path);
  const std::string extension = format_extension(path);
  return extension == ".mcc"   ? mcc_scans(lines, path.string())
         : extension == ".asc" ? asc_scans(lines, path.string())
                               : table_scans(Table(lines, path.string()));
}

}  // namespace clatter

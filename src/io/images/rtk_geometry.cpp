#include "io/images/rtk_geometry.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include "model/sources/rotation.hpp"
#include "support/angles.hpp"

namespace clatter {
namespace {

/// From the source, the detector's centre and its two axes, in RTK's frame and in mm.
std::string rtk_projection(Vector source, Vector center, Vector row, Vector column) {
  const Vector back = cross(row, column);
  const double to_axis = dot(back, source);
  const double to_detector = dot(back, source - center);
  const auto degrees = [](double radians) { return std::fmod(degrees_of(radians) + 360, 360); };
  std::string text = "  <Projection>\n";
  for (const auto& [name, value] : {std::pair{"GantryAngle", degrees(std::atan2(back[0], back[2]))},
                                    {"OutOfPlaneAngle", degrees(-std::asin(back[1]))},
                                    {"InPlaneAngle", degrees(std::atan2(row[1], column[1]))},
                                    {"SourceToIsocenterDistance", to_axis},
                                    {"SourceToDetectorDistance", to_detector},
                                    {"SourceOffsetX", dot(row, source)},
                                    {"SourceOffsetY", dot(column, source)},
                                    {"ProjectionOffsetX", dot(row, center)},
                                    {"ProjectionOffsetY", dot(column, center)}}) {
    text += fmt::format("    <{0}>{1:.15g}</{0}>\n", name, value);
  }
  text += "    <Matrix>\n";
  for (const Vector& line : {dot(row, source - center) * back - to_detector * row,
                             dot(column, source - center) * back - to_detector * column, back}) {
    text += fmt::format("      {:.15g} {:.15g}\n", fmt::join(line, " "), -dot(line, source));
  }
  return text + "    </Matrix>\n  </Projection>\n";
}

}  // namespace

std::string rtk_geometry(const Gantry& gantry, const std::vector<double>& angles) {
  const Vector first = std::abs(gantry.axis[0]) < 0.9 ? Vector{1, 0, 0} : Vector{0, 1, 0};
  const Vector x = normalized(first - dot(first, gantry.axis) * gantry.axis);
  const auto in_rtk = [&](Vector v) {
    return Vector{dot(v, x), dot(v, gantry.axis), dot(v, cross(x, gantry.axis))};
  };
  std::string text =
      "<?xml version=\"1.0\"?>\n<!DOCTYPE RTKGEOMETRY>\n<RTKThreeDCircularGeometry "
      "version=\"3\">\n";
  if (gantry.radius > 0)
    text += fmt::format("  <RadiusCylindricalDetector>{:.15g}</RadiusCylindricalDetector>\n",
                        10 * gantry.radius);
  for (const double angle : angles) {
    const Turn turn{gantry.axis, gantry.pivot, radians_of(angle), gantry.feed * angle / 360};
    const auto place = [&](Vector point) { return 10 * in_rtk(turn.point(point) - gantry.pivot); };
    text += rtk_projection(place(gantry.source), place(gantry.center),
                           in_rtk(turn.vector(-1 * gantry.u)), in_rtk(turn.vector(gantry.v)));
  }
  return text + "</RTKThreeDCircularGeometry>\n";
}

}  // namespace clatter

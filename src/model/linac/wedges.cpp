#include "model/linac/wedges.hpp"

#include <fmt/format.h>
#include "support/angles.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Varian's golden tables: the monitor units of a 60 degree wedge until the jaw is at y, for each
/// cm from -20 to 10. From fnordstrom/EpidEvaluation, which credits Varian's implementation guide.
const std::map<std::string, std::array<double, 31>> golden_tables{
    {"6X", {0.150691, 0.168051, 0.18722,  0.208376, 0.231707, 0.257422, 0.285748, 0.316933,
            0.351245, 0.388978, 0.430453, 0.476017, 0.52605,  0.580964, 0.64121,  0.707274,
            0.77969,  0.859035, 0.945937, 1.04108,  1.145206, 1.259122, 1.383704, 1.519904,
            1.668756, 1.831381, 2.008999, 2.202931, 2.414611, 2.645597, 2.897577}},
    {"10X", {0.195441, 0.214977, 0.236228, 0.259328, 0.284425, 0.311673, 0.341242, 0.373311,
             0.408074, 0.445738, 0.486525, 0.530673, 0.578438, 0.630093, 0.685931, 0.746266,
             0.811433, 0.881793, 0.957731, 1.039658, 1.128016, 1.223276, 1.325944, 1.436558,
             1.555697, 1.683978, 1.822059, 1.970646, 2.130494, 2.302406, 2.487244}},
    {"15X", {0.214459, 0.234679, 0.256546, 0.28018,  0.305708, 0.333267, 0.363002, 0.395067,
             0.429627, 0.466858, 0.506948, 0.550096, 0.596515, 0.646431, 0.700085, 0.757734,
             0.819652, 0.886128, 0.957472, 1.034013, 1.116102, 1.204111, 1.298434, 1.399495,
             1.507739, 1.623642, 1.74771,  1.88048,  2.022523, 2.174444, 2.336887}}};

}  // namespace

void sweep_jaw(Beam& beam, const Machine& machine, double angle, double orientation) {
  if (machine.missing_jaws[0] || machine.missing_jaws[1])
    throw InputError("only a Varian linac with both pairs of jaws has a dynamic wedge");
  if (!golden_tables.contains(beam.mode))
    throw InputError(fmt::format(
        "a dynamic wedge has a table only for 6X, 10X and 15X, and not for {}", beam.mode));
  if (angle < 10 || angle > 60)
    throw InputError("a dynamic wedge has an angle from 10 to 60 degrees");
  const double way = std::cos(radians_of(orientation));
  if (std::abs(way) < 0.9999)
    throw InputError("a dynamic wedge is swept by a Y jaw, so its orientation is 0 or 180");
  const ControlPoint open = beam.points.front();
  for (const ControlPoint& point : beam.points) {
    if (point.jaws != open.jaws || point.layers != open.layers || point.gantry != open.gantry ||
        point.collimator != open.collimator || point.couch != open.couch)
      throw InputError("a dynamic wedge needs a beam in which nothing else moves");
  }
  const std::size_t moving = way > 0 ? 0 : 1;
  const double sign = way > 0 ? 1 : -1;
  const double from = sign * open.jaws[1][moving];
  const double to = sign * open.jaws[1][1 - moving] - 0.5;
  if (from < -20.01 || to > 9.51 || to <= from)
    throw InputError(
        "a dynamic wedge's jaw starts within 20 cm of the axis, and the other stands within 10 cm");

  const std::array<double, 31>& table = golden_tables.at(beam.mode);
  const double wedged = std::tan(radians_of(angle)) / std::tan(radians_of(60));
  const auto units_until = [&](double y) {
    const int row = std::clamp(static_cast<int>(y + 20), 0, 29);
    return std::lerp(table[20], table[row] * std::pow(table[row + 1] / table[row], y + 20 - row),
                     wedged);
  };
  const double monitor_units = beam.points.back().monitor_units;
  beam.points = {open};
  const int steps = static_cast<int>(std::ceil(2 * (to - from)));
  for (int step = 0; step <= steps; ++step) {
    const double y = std::lerp(from, to, 1.0 * step / steps);
    ControlPoint& point = beam.points.emplace_back(open);
    point.jaws[1][moving] = sign * y;
    point.monitor_units = monitor_units * units_until(y) / units_until(to);
  }
}

double along_wedge(const BeamWedge& wedge, double x, double y) {
  return y * std::cos(radians_of(wedge.orientation)) - x * std::sin(radians_of(wedge.orientation));
}

const Wedge& wedge_of(const Beam& beam, const Machine& machine) {
  const BeamWedge& wanted = beam.wedge.value();
  const std::map<int, Wedge>& wedges = machine.modes.at(beam.mode).wedges;
  const auto found = wedges.find(wanted.angle);
  if (found == wedges.end())
    throw InputError(
        fmt::format("the machine has no {} degree wedge for {}; `clatter commission` fits one from "
                    "a wedged profile and a wedge factor",
                    wanted.angle, beam.mode));
  const Wedge& wedge = found->second;
  if (!wedge.ids.empty() && !wanted.id.empty() && std::ranges::count(wedge.ids, wanted.id) == 0)
    throw InputError(fmt::format("the wedge {} is none of the machine's `ids`, which are {}",
                                 in_quotes(wanted.id), listed(wedge.ids)));
  const double least = wedge.thickness.points.front()[0];
  const double most = wedge.thickness.points.back()[0];
  for (const ControlPoint& point : beam.points) {
    const auto [across, along] = aperture(beam, point);
    for (int corner = 0; point.wedged && corner < 4; ++corner) {
      const double place = along_wedge(wanted, across[corner % 2], along[corner / 2]);
      if (place < least - 0.6 || place > most + 0.6)
        throw InputError(
            fmt::format("the field reaches {:.3g} cm along its wedge, which is known from {:g} to "
                        "{:g} cm; commission it with a wider profile",
                        place, least, most));
    }
  }
  return wedge;
}

}  // namespace clatter

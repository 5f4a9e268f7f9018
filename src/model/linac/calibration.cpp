#include "model/linac/calibration.hpp"

#include <fmt/format.h>
#include "model/linac/tank_dose.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace clatter {

Calibration read_calibration(const Value& map) {
  map.allow({"dose", "depth", "ssd"});
  const Value dose = map.at("dose", "1 cGy");
  dose.rewrite(replaced(dose.text(), "/MU", ""));
  const Value depth = map.at("depth", "10");
  const Value ssd = map.at("ssd", "90");
  const Calibration own{
      dose.quantity(Dimension::dose),
      depth.is("max") ? std::nullopt : std::optional(depth.quantity(Dimension::length)),
      ssd.quantity(Dimension::length)};
  if (own.dose < 0.002 || own.dose > 0.05) dose.fail("give the dose for one MU, such as 1 cGy");
  if (own.depth.value_or(1) < 0.5 || own.depth > 30)
    depth.fail("give a depth from 0.5 to 30 cm, or max");
  if (own.ssd < 60 || own.ssd > 200) ssd.fail("give a distance from 60 to 200 cm");
  return own;
}

double calibrate(const Machine& machine, BeamMode& mode, const Calibration& calibration) {
  // At 1.5 T the kernels are 2.7% low at 1.2 cm, and 0.4% high beyond the build-up.
  if (length(machine.magnetic_field) > 0.5 && calibration.depth.value_or(0) < 3)
    throw InputError(
        "a magnetic field shortens the build-up, which clatter's calibration does not allow for; "
        "give the dose for one MU at a depth of 3 cm or more, such as 10 cm");
  static const PencilKernels kernels(1.0 / 8);
  mode.photons_per_mu = 1;
  const TankDose tank(kernels, machine, mode);
  const auto dose_at = [&](double depth) {
    return tank.at({{{10, 10}, calibration.ssd}, {0, 0, depth}});
  };
  const std::vector<double> depths =
      calibration.depth ? std::vector{*calibration.depth} : uniform_axis(0.5, 6, 55).edges;
  std::vector<double> doses(depths.size());
  parallel_ranges(depths.size(), 1,
                  [&](std::size_t i, std::size_t /*end*/) { doses[i] = dose_at(depths[i]); });
  const auto highest = std::ranges::max_element(doses);
  // To five digits, so that the last bits of the host's functions reach no digest.
  mode.photons_per_mu = parse_number(fmt::format("{:.5g}", calibration.dose / *highest)).value();
  return depths[highest - doses.begin()];
}

}  // namespace clatter

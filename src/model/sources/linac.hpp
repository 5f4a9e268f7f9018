// The beams of a linac. The deck's reader makes these of its types `linac` and `plan`.
#pragma once

#include <memory>

#include "model/linac/delivery.hpp"
#include "model/sources/divergent.hpp"
#include "support/findings.hpp"

namespace clatter {

struct Linac {
  static constexpr const char* name = "linac";
  static constexpr std::array deck_types{"linac", "plan"};

  std::shared_ptr<const Delivery> delivery;

  void check(const Geometry& geometry, const Findings& findings) const {
    if (geometry.orientation.patient == PatientAxes::ras)
      findings.refuse(
          "a linac stands in DICOM's axes, and the phantom is in NIfTI's; give the phantom `frame: "
          "lps`");
    if (geometry.boundary == Boundary::periodic)
      findings.refuse("a linac has no place in a periodic grid");
  }

  /// Through the box around each aperture.
  [[nodiscard]] std::vector<Divergent> poses(std::size_t count) const {
    std::vector<Divergent> all;
    for (const auto& [beam, point] : delivery->moments(count)) {
      const auto [x, y] = aperture(*beam, point);
      const auto along = [&, &own = *beam, &now = point](Vector vector) {
        return in_patient(vector, now, own);
      };
      // A field's normal is u x v, and points away from the target.
      all.push_back({beam->isocenter + along({0, 0, delivery->machine().source_axis_distance}),
                     {.center = beam->isocenter + along({(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0}),
                      .u = along({-std::max(x[1] - x[0], 0.1) / 2, 0, 0}),
                      .v = along({0, std::max(y[1] - y[0], 0.1) / 2, 0})}});
    }
    return all;
  }

  /// Particles start in the plane of the leaves, which is nearer than the target.
  [[nodiscard]] Box bounds() const {
    const std::vector<Divergent> all = poses(360);
    Box box = all[0].bounds();
    for (const Divergent& pose : all) box = enclosing(box, pose.bounds());
    return box;
  }
};

}  // namespace clatter

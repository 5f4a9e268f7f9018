// How a phantom's file held its voxels, kept so that exported images can hold theirs alike.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace clatter {

/// Where x, y and z point in a patient: left, posterior and superior, as in MetaImage and DICOM,
/// or right, anterior and superior, as in NIfTI.
enum class PatientAxes { none, lps, ras };
constexpr auto names(PatientAxes /*tag*/) { return std::array{"none", "lps", "ras"}; }

struct Orientation {
  PatientAxes patient = PatientAxes::none;
  // For each of the file's indices, fastest first: the axis that it runs along, and which way.
  std::array<std::size_t, 3> axes{0, 1, 2};
  std::array<bool, 3> reversed{};
  bool operator==(const Orientation&) const = default;
};

/// As in "ras -x +z +y".
std::string orientation_text(const Orientation& orientation);
std::optional<Orientation> parse_orientation(std::string_view text);

}  // namespace clatter

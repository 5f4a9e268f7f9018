// PTW's .mcc files.

#include <algorithm>
#include <utility>
#include "io/tables/scan_formats.hpp"
#include "support/angles.hpp"

namespace clatter {
namespace {

/// One block from BEGIN_SCAN to END_SCAN. Its lengths are in mm.
struct MccBlock : ScanHeader {
  std::vector<std::array<double, 2>> rows;

  void require_plain_field() const {
    for (const auto& [key, usual] :
         {std::pair{"MODALITY", "X"}, {"FIELD_TYPE", "RECTANGULAR"}, {"MEAS_MEDIUM", "WATER"}}) {
      if (word(key, usual) != usual)
        fail(
            fmt::format("has {} {}, and only {} is modelled", key, in_quotes(keys.at(key)), usual));
    }
    require_zero({"COLL_OFFSET_INPLANE", "COLL_OFFSET_CROSSPLANE"});
    if (number("WEDGE_ANGLE", "0") == 0) require_zero({"COLL_ANGLE"});
    if (const std::string wedge = lowercase(word("WEDGE", ""));
        wedge.starts_with("edw") || wedge.starts_with("dyn"))
      fail("is of a dynamic wedge, which needs no fit; leave it out");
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
    require_plain_field();
    const TankSetup setup{
        {number("FIELD_CROSSPLANE") / 10, number("FIELD_INPLANE") / 10},
        number("SSD") / 10,
        static_cast<int>(std::clamp(std::abs(number("WEDGE_ANGLE", "0")), 0.0, 99.0))};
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

}  // namespace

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
      block = {{place}};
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

}  // namespace clatter

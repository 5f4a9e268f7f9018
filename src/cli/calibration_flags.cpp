#include "cli/calibration_flags.hpp"

#include "model/linac/calibration.hpp"
#include "support/text.hpp"

namespace clatter::cli {

std::vector<Option> CalibrationFlags::after(std::vector<Option> others) {
  others.insert(others.end(), {{"--calibration", &dose_,
                                "The dose for one MU in a 10 x 10 cm field, such as 1cGy", "DOSE"},
                               {"--depth", &depth_, "Of the calibration, in cm; or max", "LENGTH"},
                               {"--ssd", &ssd_, "Of the calibration, in cm", "LENGTH"}});
  return others;
}

std::optional<Node> CalibrationFlags::keys() const {
  if ((dose_ + depth_ + ssd_).empty()) return std::nullopt;
  if (dose_.empty() || depth_.empty() || ssd_.empty()) demand();
  Node map = empty_map();
  map.set("dose", scalar_node(parse_number(dose_) ? dose_ + " Gy" : dose_));
  map.set("depth", scalar_node(depth_));
  map.set("ssd", scalar_node(ssd_));
  Document document;
  read_calibration(Value(map, document, "calibration"));
  return map;
}

void CalibrationFlags::demand(const std::string& otherwise) {
  throw InputError(
      "a dose in gray needs your linac's calibration: what one MU gives in a 10 x 10 cm field, at "
      "which depth and at which SSD. "
      "Give all three. The two usual conventions differ by about 20%:\n"
      "  --calibration 1cGy --depth max --ssd 100\n"
      "  --calibration 1cGy --depth 10 --ssd 90" +
      otherwise);
}

}  // namespace clatter::cli

// `geometry.phantom.ramp`.
#include "io/deck/phantom_section.hpp"

namespace clatter {
namespace {

Ramp read_ramp_rows(const Value& list) {
  Ramp ramp;
  for (const Value& row : list.items()) {
    const std::size_t size = row.is_list() && row.items().size() == 2 ? 2 : 3;
    const std::vector<Value> cells =
        row.items(size, "[0, 1.0, water]: CT number, density, material");
    const double value = cells[0].quantity(Dimension::number);
    const double density = cells[1].not_negative(Dimension::density);
    row.blame([&] { ramp.add_row(value, density, size == 3 ? cells[2].text() : ""); });
  }
  if (ramp.points.empty()) list.fail("add rows such as [0, 1.0, water], or write `default`");
  return ramp;
}

}  // namespace

Ramp read_ramp_key(const Value& value) {
  if (value.is("default")) return default_ramp();
  if (value.is_map()) {
    value.allow({"densities", "materials", "fit"});
    if (const std::optional<Value> table = value.find("fit")) {
      value.forbid({"densities", "materials"}, "`fit` finds both; give one or the other");
      return table->read_file(fit_ramp);
    }
    const Value densities = value.at("densities", "Schneider2000DensitiesTable.txt");
    Ramp ramp = densities.read_file(read_ramp);
    if (!ramp.bands.empty()) densities.fail("this table has materials too; write `ramp: FILE`");
    ramp.bands =
        value.at("materials", "Schneider2000MaterialsTable.txt").read_file(read_gate_materials);
    return ramp;
  }
  Ramp ramp = value.is_list() ? read_ramp_rows(value) : value.read_file(read_ramp);
  if (ramp.bands.empty()) {
    value.note("this ramp names no materials, so those of the default ramp are used");
    ramp.bands = default_ramp().bands;
  }
  return ramp;
}

}  // namespace clatter

#include "model/sources/beamlets.hpp"

namespace clatter {
namespace {

Divergent part_of_field(Divergent whole, std::array<std::size_t, 2> counts, std::size_t number) {
  Field& field = whole.field;
  const std::size_t row = number / counts[0];
  field.u = (1.0 / counts[0]) * field.u;
  field.v = (1.0 / counts[1]) * field.v;
  field.center = field.center + (2.0 * (number % counts[0]) + 1 - counts[0]) * field.u +
                 (2.0 * row + 1 - counts[1]) * field.v;
  return whole;
}

}  // namespace

void read_beamlets(const Value& entry, Source& source) {
  const std::optional<Value> given = entry.find("beamlets");
  if (!given) return entry.forbid({"beamlet_weights"}, "this goes with `beamlets`; add that too");
  const Divergent* const beam = std::get_if<Divergent>(&source.emitter);
  if (!beam || beam->field.shape != FieldShape::rectangle)
    given->fail("only a divergent beam with a `size` is cut into beamlets");
  entry.forbid({"bowtie"}, "beamlets have an even fluence; remove one or the other");
  const std::vector<Value> counts = given->items(2, "[20, 20]");
  source.cuts = {counts[0].count(1, max_beamlets), counts[1].count(1, max_beamlets)};
  const std::size_t count = source.cuts[0] * source.cuts[1];
  if (count > max_beamlets) given->fail(fmt::format("past the limit of {} beamlets", max_beamlets));
  source.beamlet_weights.assign(count, 1);
  const std::optional<Value> weights = entry.find("beamlet_weights");
  if (!weights) return;
  source.beamlet_weights.clear();
  for (const Value& item : weights->items(count, "one for each beamlet, with u fastest"))
    source.beamlet_weights.push_back(item.not_negative(Dimension::fraction));
  if (std::ranges::max(source.beamlet_weights) == 0) weights->fail("give one a weight above 0");
  // They are factors on the fluence, also against other sources.
  double weighted = 0;
  for (std::size_t number = 0; number < count; ++number)
    weighted +=
        source.beamlet_weights[number] * part_of_field(*beam, source.cuts, number).solid_angle();
  source.weight *= weighted / beam->solid_angle();
}

std::size_t beamlet_count(const std::vector<Source>& sources) {
  std::size_t count = 0;
  bool any = false;
  for (const Source& source : sources) {
    count += std::max<std::size_t>(source.beamlet_weights.size(), 1);
    any = any || !source.beamlet_weights.empty();
  }
  return any ? count : 0;
}

std::vector<Beamlet> shining_beamlets(const std::vector<Source>& sources) {
  std::vector<Beamlet> all;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const Source& source = sources[index];
    const std::size_t first = all.size();
    if (source.beamlet_weights.empty()) all.push_back({index, first, 1, source.emitter});
    for (const double weight : source.beamlet_weights) {
      const Divergent part =
          part_of_field(std::get<Divergent>(source.emitter), source.cuts, all.size() - first);
      all.push_back({index, all.size(), weight * part.solid_angle(), part});
    }
    const std::span own = std::span(all).subspan(first);
    double total = 0;
    for (const Beamlet& each : own) total += each.weight;
    for (Beamlet& each : own) each.weight *= source.weight * source.yield / total;
  }
  std::erase_if(all, [](const Beamlet& each) { return each.weight == 0; });
  return all;
}

}  // namespace clatter

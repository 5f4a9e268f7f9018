// Sources of the type `phase_space`.
#include <fmt/core.h>

#include "io/deck/sections.hpp"
#include "io/phase_space/particle_file.hpp"
#include "model/figures.hpp"

namespace clatter {
namespace {

/// A particle's histories come in a row, and so mostly in one batch. The error bars then see the
/// file's own noise, until the file is read a second time.
double read_reuse(const Value& entry, double particles, const SourceReading& reading) {
  const auto histories = static_cast<double>(reading.histories);
  const double filling = reading.may_stop_early ? 1 : std::clamp(histories / particles, 1.0, 1e6);
  const Value given = entry.get("reuse", scalar_node(exact_quantity(filling, Dimension::number)));
  const double reuse = given.quantity(Dimension::number);
  if (reuse < 1 || reuse > 1e6) given.fail("give a number from 1 to 1e6");
  if (histories > 1.001 * reuse * particles) {
    entry.warn(fmt::format(
        "past {:.4g} histories the file is read again, and the error bars do not allow for that; "
        "`reuse: {:.4g}` would spread the file over all the histories",
        reuse * particles, std::ceil(histories / particles)));
  }
  return reuse;
}

}  // namespace

Source read_phase_space(const Value& entry, SourceReading& reading) {
  entry.allow(
      {"type", "file", "position", "direction", "up", "reuse", "rotation", "weight", "importance"});
  const Value name = entry.at("file", "beam.IAEAphsp");
  const ParticleFile file = name.blame([&] { return read_particle_header(name.input_path()); });
  auto& [path, first] = reading.phase_space;
  if (path.empty()) {
    PlacedObserver observer(name);
    SurveyedParticles found = name.blame([&] { return survey_particles(file, observer); });
    name.record(file.path);
    if (!file.header.empty()) name.record(file.header);
    name.note(
        fmt::format("{} particles from {:.0f} original histories; results are for each of those",
                    file.particles, file.original_histories));
    found.recording.reuse = read_reuse(entry, static_cast<double>(file.particles), reading);
    path = file.path;
    first = {.emitter = PhaseSpace{std::make_shared<Recording>(std::move(found.recording))},
             .spectrum = std::move(found.spectrum),
             .yield = found.yield};
  } else {
    if (file.path != path) name.fail("a deck's sources share one file; run this one apart");
    entry.forbid({"reuse"}, "the first source gives this for all; remove it");
  }
  const Field frame =
      oriented_field(entry.at("position", "[0, 0, -50]").point(),
                     entry.at("direction", "[0, 0, 1]").direction(), entry.find("up"));
  Source source = read_source(entry, PhaseSpace{recording_of({first}), frame});
  source.spectrum = first.spectrum;
  source.yield = first.yield;
  return source;
}

}  // namespace clatter

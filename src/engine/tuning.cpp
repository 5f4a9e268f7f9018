#include "engine/tuning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "engine/engine_choice.hpp"
#include "model/engine_keys.hpp"
#include "model/sources/spectrum.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

/// Equal for sizes within a factor of about eight.
std::uint64_t size_class(std::uint64_t size) { return (std::bit_width(size) + 1) / 3; }

/// The settings, then their checksum.
std::string tuning_contents(const EngineSettings& settings) {
  const std::string text = engine_text(settings);
  return fmt::format("engine: {}\n# {}\n", text, Hash().add(text).hex());
}

}  // namespace

std::filesystem::path tuning_file(const DeviceInfo& device, const Problem& problem,
                                  EngineSettings pinned) {
  const std::filesystem::path folder = cache_folder();
  if (folder.empty()) return {};
  Hash kind;
  kind.add(version()).add(device.name).add(device.platform).add(device.driver);
  const EngineSettings automatic = resolve_engine({}, device);
  for_each_engine_key([&](const char* /*key*/, auto member) {
    if (pinned.*member == automatic.*member) (pinned.*member).reset();
  });
  kind.add(device.compute_units).add(name_of(pinned.math)).add(engine_text(pinned));

  const PhysicsSettings& physics = problem.physics;
  kind.add(name_of(physics.electrons)).add(name_of(physics.compton));
  kind.add(physics.rayleigh).add(physics.fluorescence);
  for (const ParticleKind particle : all_values<ParticleKind>()) {
    kind.add(std::ranges::count(problem.sources, particle, [](const Source& source) {
               return main_particle(source.spectrum);
             }) > 0);
  }
  // Imaging, up to where pair production starts, and therapy.
  const double energy = top_energy(problem.sources);
  kind.add((energy > 0.2) + (energy > 2 * electron_mass));
  kind.add(size_class(problem.geometry->voxels.size()));
  kind.add(size_class(problem.geometry->materials.size()));
  for (const Tally& tally : problem.tallies) {
    kind.add(type_of(tally));
    kind.add(name_of(tally.score == Score::dose ? Score::energy : tally.score));
    kind.add(size_class(static_cast<std::uint64_t>(bin_count(tally, problem))));
  }
  return folder / "tuning" / (kind.hex() + ".yaml");
}

void prepare_tuning_file(const std::filesystem::path& file) {
  if (file.empty())
    throw SystemError("there is nowhere to keep tuned settings; set HOME or XDG_CACHE_HOME");
  std::error_code reported_below;
  std::filesystem::create_directories(file.parent_path(), reported_below);
  require_writable(file);
}

void store_tuning(const std::filesystem::path& file, const EngineSettings& settings) {
  write_file(file, tuning_contents(settings));
}

std::optional<EngineSettings> load_tuning(const std::filesystem::path& file) {
  std::string contents;
  try {
    contents = read_file(file, 1024);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  const std::vector<std::string_view> words = split_words(contents, " \n:,{}");
  EngineSettings settings;
  for_each_engine_key(
      [&]<class Value>(const char* key, std::optional<Value> EngineSettings::*member) {
        const std::size_t next = std::ranges::find(words, key) - words.begin() + 1;
        if (next >= words.size()) return;
        if constexpr (std::is_enum_v<Value>) {
          settings.*member = from_name<Value>(words[next]);
        } else {
          settings.*member = parse_count(words[next]);
        }
      });
  if (contents != tuning_contents(settings)) return std::nullopt;
  return settings;
}

EngineSettings with_tuning(EngineSettings asked, const EngineSettings& tuned) {
  if ((asked.schedule && asked.schedule != tuned.schedule) ||
      (asked.vector_width && asked.vector_width != tuned.vector_width)) {
    return asked;
  }
  for_each_engine_key([&](const char* /*key*/, auto member) {
    if (!(asked.*member)) asked.*member = tuned.*member;
  });
  return asked;
}

EngineSettings tuned_settings(const DeviceInfo& device, const Problem& problem,
                              const EngineSettings& asked) {
  auto tuned = load_tuning(tuning_file(device, problem, asked));
  if (!tuned) tuned = load_tuning(tuning_file(device, problem, {.math = asked.math}));
  return tuned ? with_tuning(asked, *tuned) : asked;
}

}  // namespace clatter

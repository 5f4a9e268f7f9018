#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <fstream>
#include <map>

#include "io/phase_space/particle_file.hpp"
#include "io/phase_space/shuffle.hpp"
#include "support/append.hpp"
#include "support/constants.hpp"
#include "support/parallel.hpp"

namespace clatter {
namespace {

constexpr std::size_t particles_a_read = 1 << 16;

struct FileParticle {
  std::optional<ParticleKind> kind;  // none for one that is not transported
  double energy = 0;
  double weight = 0;
  Vector position{};
  Vector direction{};
  bool opens_history = false;
};

FileParticle decode(const ParticleFile& file, const char* record) {
  const auto word = [&](std::size_t offset) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, record + offset, sizeof bits);
    return file.big_endian ? __builtin_bswap32(bits) : bits;
  };
  const auto value = [&](const RecordField& field) -> double {
    return field.offset ? std::bit_cast<float>(word(*field.offset)) : field.constant;
  };
  // The energy's sign marks the first particle of a history.
  FileParticle own{.energy = std::abs(value(file.energy)),
                   .weight = value(file.weight),
                   .position = {value(file.x), value(file.y), value(file.z)},
                   .opens_history = value(file.energy) < 0};
  bool backwards = false;
  if (file.format == ParticleFile::Format::iaea) {
    const auto type = std::bit_cast<std::int8_t>(record[0]);
    backwards = type < 0;
    if (type != 0 && std::abs(type) <= 3) own.kind = static_cast<ParticleKind>(std::abs(type) - 1);
  } else {
    // LATCH's bit 29 marks a positron, 30 an electron, and 31 one that has crossed the plane
    // before.
    const std::uint32_t marks = word(0) >> 29;
    if (marks < 3) own.kind = static_cast<ParticleKind>((3 - marks) % 3);
    if (marks % 4 != 0) own.energy -= electron_mass;
    backwards = own.weight < 0;
    own.weight = std::abs(own.weight);
  }
  if (own.energy < lowest_energy) own.kind.reset();
  const double u = value(file.u);
  const double v = value(file.v);
  const double w = std::sqrt(std::max(0.0, 1 - u * u - v * v));
  own.direction = {u, v, backwards ? -w : w};
  return own;
}

std::string read_records(const ParticleFile& file, std::ifstream& stream, std::uint64_t first,
                         std::size_t count) {
  std::string bytes(count * file.record_bytes, '\0');
  stream.seekg(static_cast<std::streamoff>(file.first_byte + first * file.record_bytes));
  if (!stream.read(bytes.data(), std::ssize(bytes)))
    throw SystemError(fmt::format("cannot read {} to its end", file.path.string()));
  return bytes;
}

/// A file that does not fit in a window is shuffled in pieces that are worth a read.
std::uint64_t least_piece(const ParticleFile& file) {
  return file.particles <= particles_a_window
             ? 1
             : std::max<std::uint64_t>(64, file.particles / particles_a_window);
}

struct Survey {
  static constexpr int bands = 64;  // of energy, four to an octave
  struct Band {
    double low = highest_energy, high = 0, weight = 0, energy = 0;
  };

  std::array<Band, names(ParticleKind{}).size() * bands> spectrum{};
  Box bounds{{max_length, max_length, max_length}, {-max_length, -max_length, -max_length}};
  double lightest = INFINITY, heaviest = 0;
  double energy_left_out = 0;
  std::uint64_t left_out = 0;
  std::vector<std::uint64_t> starts;  // of the pieces to be shuffled
  std::uint64_t marked = 0;           // as the first of their histories
  double squared_counts = 0;          // of the histories' particles

  void add_band(std::size_t number, const Band& more) {
    Band& own = spectrum[number];
    own = {std::min(own.low, more.low), std::max(own.high, more.high), own.weight + more.weight,
           own.energy + more.energy};
  }

  void add(const FileParticle& own) {
    if (!own.kind) {
      energy_left_out += own.weight * std::max(own.energy, 0.0);
      ++left_out;
      return;
    }
    add_band(static_cast<std::size_t>(*own.kind) * bands +
                 static_cast<std::size_t>(4 * std::log2(own.energy / lowest_energy)),
             {own.energy, own.energy, own.weight, own.weight * own.energy});
    bounds = enclosing(bounds, {own.position, own.position});
    lightest = std::min(lightest, own.weight);
    heaviest = std::max(heaviest, own.weight);
  }

  void add(const Survey& other) {
    for (std::size_t band = 0; band < spectrum.size(); ++band) add_band(band, other.spectrum[band]);
    bounds = enclosing(bounds, other.bounds);
    lightest = std::min(lightest, other.lightest);
    heaviest = std::max(heaviest, other.heaviest);
    energy_left_out += other.energy_left_out;
    left_out += other.left_out;
    append(starts, other.starts);
    marked += other.marked;
    squared_counts += other.squared_counts;
  }
};

void require_sound(const ParticleFile& file, std::uint64_t number, const FileParticle& own) {
  const char* fault = nullptr;
  if (!std::isfinite(own.energy + own.weight) || own.weight < 0 ||
      !(length(own.position) < max_length && length(own.direction) < 1.001)) {
    fault =
        "has a value that no particle can have; the file is damaged, or the header is another's";
  } else if (own.kind && own.energy > highest_energy) {
    fault = "has more than 50 MeV, which is the limit";
  }
  if (fault)
    throw InputError(fmt::format("{}: particle {} {}", file.path.string(), number + 1, fault));
}

/// In parts of a fixed size, so that the sums do not depend on the threads.
Survey survey_of(const ParticleFile& file) {
  constexpr std::size_t part = 16 * particles_a_read;
  std::vector<Survey> parts((file.particles - 1) / part + 1);
  parallel_ranges(file.particles, part, [&](std::size_t begin, std::size_t end) {
    Survey& survey = parts[begin / part];
    std::ifstream stream(file.path, std::ios::binary);
    std::string bytes;
    std::size_t earlier = 0;  // in the same history
    for (std::size_t number = begin; number < end; ++number) {
      const std::size_t place = number % particles_a_read;
      if (place == 0)
        bytes = read_records(file, stream, number, std::min(particles_a_read, end - number));
      const FileParticle own = decode(file, &bytes[place * file.record_bytes]);
      require_sound(file, number, own);
      survey.add(own);
      survey.marked += own.opens_history;
      if (own.opens_history) earlier = 0;
      survey.squared_counts += 2.0 * earlier++ + 1;
      constexpr std::uint64_t longest_history = 4096;
      if (number == begin || number - survey.starts.back() >=
                                 least_piece(file) + (own.opens_history ? 0 : longest_history))
        survey.starts.push_back(number);
    }
  });
  Survey whole;
  for (const Survey& each : parts) whole.add(each);
  if (whole.marked <= 1) {  // it does not mark its histories
    whole.squared_counts = file.particles;
    whole.starts.clear();
    for (std::uint64_t number = 0; number < file.particles; number += least_piece(file))
      whole.starts.push_back(number);
  }
  whole.starts.push_back(file.particles);
  return whole;
}

RecordedParticle as_recorded(const FileParticle& own, double mean_weight) {
  return {own.position, normalized(own.direction), own.kind.value_or(ParticleKind::electron),
          own.kind && own.weight > 0 ? own.energy : 0, own.weight / mean_weight};
}

}  // namespace

SurveyedParticles survey_particles(const ParticleFile& file, std::uint64_t seed,
                                   Observer& observer) {
  const Survey survey = survey_of(file);
  Spectrum spectrum;
  for (std::size_t number = 0; number < survey.spectrum.size(); ++number) {
    const auto [low, high, weight, energy] = survey.spectrum[number];
    if (weight == 0) continue;
    const double tilt = high > low ? (6 * energy / weight - 3 * (low + high)) / (high - low) : 0;
    spectrum.push_back({low, high, weight, std::clamp(tilt, -1.0, 1.0),
                        static_cast<ParticleKind>(number / Survey::bands)});
  }
  if (spectrum.empty())
    throw InputError(fmt::format("{} holds no photon, electron or positron", file.path.string()));
  if (survey.left_out > 0) {
    observer.warn(fmt::format(
        "{} of its {} particles, with {:.3g}% of the energy, are left out: they {}, or have less "
        "than 1 keV",
        survey.left_out, file.particles,
        100 * survey.energy_left_out / (survey.energy_left_out + mean_energy(spectrum)),
        file.format == ParticleFile::Format::iaea ? "are neutrons or protons"
                                                  : "have crossed the plane before"));
  }
  const bool has_weights = survey.lightest < survey.heaviest;
  const double mean_weight =
      has_weights ? total_weight(spectrum) / static_cast<double>(file.particles - survey.left_out)
                  : survey.heaviest;
  if (survey.heaviest > 1e6 * mean_weight)
    throw InputError(fmt::format("{}: a weight is over 1e6 times the mean", file.path.string()));
  normalize_spectrum(spectrum, 0);

  const auto shuffle = std::make_shared<const Shuffle>(survey.starts, seed);
  const auto read = [file, mean_weight, shuffle](std::uint64_t first, std::size_t wanted,
                                                 const Recording::Take& take) {
    std::ifstream whole(file.path, std::ios::binary);
    const std::string all =
        least_piece(file) == 1 ? read_records(file, whole, 0, file.particles) : "";
    parallel_ranges(wanted, particles_a_read, [&](std::size_t begin, std::size_t end) {
      std::ifstream stream(file.path, std::ios::binary);
      for (const auto& [in_file, in_order, count] :
           shuffle->stretches(first + begin, end - begin)) {
        const std::string own = all.empty() ? read_records(file, stream, in_file, count) : "";
        const char* const records = all.empty() ? own.data() : &all[in_file * file.record_bytes];
        for (std::size_t i = 0; i < count; ++i)
          take(in_order - first + i,
               as_recorded(decode(file, records + i * file.record_bytes), mean_weight));
      }
    });
  };
  const double together = survey.squared_counts / file.particles;
  const Passes passes{file.particles,
                      {},
                      together,
                      std::max(0.0, together / file.particles - 1 / file.original_histories)};
  return {{passes, has_weights, survey.bounds, read},
          std::move(spectrum),
          mean_weight * static_cast<double>(file.particles) / file.original_histories};
}

}  // namespace clatter

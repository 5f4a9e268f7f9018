// Files of particles in records of one length: the IAEA's format, and EGSnrc's.
#pragma once

#include <filesystem>
#include <optional>

#include "model/sources/phase_space.hpp"
#include "model/sources/spectrum.hpp"
#include "support/observer.hpp"

namespace clatter {

/// Where a record keeps a float; or else the value that all share.
struct RecordField {
  std::optional<std::size_t> offset;
  float constant = 0;
};

struct ParticleFile {
  enum class Format { iaea, egs };

  Format format = Format::iaea;
  std::filesystem::path path;
  std::filesystem::path header;  // empty where there is none apart
  std::size_t first_byte = 0;
  std::size_t record_bytes = 0;
  bool big_endian = false;
  std::uint64_t particles = 0;
  double original_histories = 0;
  RecordField energy, x, y, z, u, v, weight;
};

// Each throws InputError. An IAEA pair may be named by either of its files.
ParticleFile read_iaea_header(const std::filesystem::path& path);
ParticleFile read_egs_header(const std::filesystem::path& path);
ParticleFile read_particle_header(const std::filesystem::path& path);

struct SurveyedParticles {
  Recording recording;
  Spectrum spectrum;
  double yield = 0;  // as in Source
};

/// Reads every particle once, and warns of those that are left out. The seed shuffles the file.
SurveyedParticles survey_particles(const ParticleFile& file, std::uint64_t seed,
                                   Observer& observer);

}  // namespace clatter

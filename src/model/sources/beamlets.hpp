// A field that is cut into sources of their own, each with the same number of histories.
#pragma once

#include "model/sources/source.hpp"

namespace clatter {

struct Beamlet {
  std::size_t source = 0;
  std::size_t number = 0;  // among all, with u fastest
  double weight = 0;       // its share of all the particles
  Emitter emitter;
};

/// Reads `beamlets` and `beamlet_weights` into the source, whose emitter is known.
void read_beamlets(const Value& entry, Source& source);

/// 0 where no source is cut. Else one that is not counts as one beamlet.
std::size_t beamlet_count(const std::vector<Source>& sources);

/// Those that emit, in order.
std::vector<Beamlet> shining_beamlets(const std::vector<Source>& sources);

}  // namespace clatter

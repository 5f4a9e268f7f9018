// The readers of a deck's sections, in the order in which they depend on each other.
#pragma once

#include <vector>

#include "deck/material_library.hpp"
#include "deck/value.hpp"
#include "problem/engine_settings.hpp"
#include "problem/problem.hpp"

namespace clatter {

/// The keys of the top level, in the order of the resolved deck.
inline const std::vector<std::string> deck_keys{
    "title", "histories", "batches",  "batch_size", "seed",    "stop",    "output",
    "scale", "materials", "geometry", "source",     "physics", "tallies", "engine"};

Geometry read_geometry(const Value& section, MaterialLibrary& library);

/// An energy within the range of the physics.
double read_transported_energy(const Value& value);

/// A source's `energy`, normalised.
Spectrum read_energy(const Value& energy);

std::vector<Source> read_sources(const Value& section, const Geometry& geometry);

/// Gives a surround its box if the deck does not, which takes the sources.
void enclose_sources(const Value& geometry_section, const std::vector<Source>& sources,
                     Geometry& geometry);

PhysicsSettings read_physics(const Value& section, const std::vector<Source>& sources);

std::vector<Tally> read_tallies(const Value& section, const Geometry& geometry,
                                MaterialLibrary& library);

EngineSettings read_engine(const Value& section);

}  // namespace clatter

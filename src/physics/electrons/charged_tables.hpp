// All the tables that electrons and positrons need in a set of materials.
#pragma once

#include <vector>

#include "physics/material.hpp"
#include "physics/table_buffer.hpp"

namespace clatter {

struct ChargedLimits {
  double threshold = 0;  // knock-on electrons below it are part of the continuous loss
  double cutoff = 0;     // where particles stop; at most the threshold
  double highest = 0;
  double photon_cutoff = 0;
  bool x_rays = true;
  double step_factor = 1;
  double unresolved = 0;  // g/cm2: a path that the voxels are too coarse to show the shape of
  std::vector<double> thickness;  // by material: g/cm2 across its thinnest extent
  bool operator==(const ChargedLimits&) const = default;
};

struct ChargedTables {
  shared::ChargedSetup setup{};
  std::vector<double> threshold_steps;  // by material: an electron's step there, in g/cm2
};

/// One material's rows. Those of the positron follow the electron's.
struct ChargedRows {
  std::vector<shared::ChargedRates> rates;
  std::vector<shared::CollisionShares> shares;
  std::vector<shared::QuantilePiece> deflections;
  std::vector<float> bremsstrahlung;
};

/// The slow part, which needs no buffer.
std::vector<ChargedRows> make_charged_rows(const std::vector<Material>& materials,
                                           const ChargedLimits& limits);

ChargedTables add_charged_tables(TableBuffer& buffer, const std::vector<Material>& materials,
                                 const ChargedLimits& limits, const std::vector<ChargedRows>& each);

}  // namespace clatter

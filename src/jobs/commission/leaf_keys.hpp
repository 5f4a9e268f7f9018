// The `leaves` of a machine that is being commissioned.
#pragma once

#include "io/tables/table.hpp"
#include "support/keys/node.hpp"

namespace clatter {

struct SweptLeaves {
  double transmission = 0, gap = 0;
  double worst = 0;  // of the readings against the fit, as a share
};

/// From a table of `gap`, `dose`, `open` and `blocked`. What a sweeping gap adds to the reading
/// under shut leaves is in proportion to its width plus the dosimetric gap. Throws InputError.
SweptLeaves fit_sweeping_gaps(const Table& table);

/// Leaves the machine only the collimator of that name. Throws InputError.
void keep_collimator(Node& machine, const std::string& name);

/// Where values are by mode, gives this one those of another if it has none.
void lend_leaves(Node& machine, const std::string& mode, const std::string& lender);

/// Drops the values of modes that the machine no longer has.
void forget_other_modes(Node& machine);

/// Throws InputError for a machine with several collimators.
void set_leaves(Node& machine, const std::string& mode, const SweptLeaves& leaves);

}  // namespace clatter

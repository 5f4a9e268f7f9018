// A source as lines on a slice.
#pragma once

#include "model/sources/source.hpp"
#include "plot/view.hpp"

namespace clatter {

/// A beam that crosses the slice is its outline there. One that runs along it is its edges and an
/// arrow, projected; a rotating one has an arrow for each of several views. The lines reach beyond
/// `shown`.
std::vector<Series> beam_lines(const Source& source, const Slice& slice, const Box& shown);

/// The point of the source's central ray that is nearest to `point`; of an isotropic source, its
/// position.
Vector nearest_on_beam(const Source& source, Vector point);

}  // namespace clatter

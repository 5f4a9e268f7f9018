// Where a source's particles go when nothing is in their way.
#pragma once

#include <cstddef>
#include <vector>

#include "problem/grid.hpp"
#include "problem/source.hpp"

namespace clatter {

/// The source turned by an angle in radians, as a fixed source.
Source turned(Source source, const Rotation& rotation, double angle);

/// The angles of a rotation's views. `most` evenly spread ones stand in for a continuous rotation,
/// or for more views than that.
std::vector<double> view_angles(const Rotation& rotation, std::size_t most);

/// A box around every point at which a particle may start. Not for a volume source.
Box starting_bounds(const Source& source);

/// Whether some particles would cross the box, as judged by rays through the field and by the
/// box's corners.
bool reaches(const Source& source, const Box& box);

/// The solid angle that a field covers as seen from a point off its plane.
double solid_angle(const Field& field, Vector from);

/// Particles per cm2 at a point in vacuum for each one emitted, averaged over any rotation. For
/// parallel, divergent and isotropic sources.
double free_fluence(const Source& source, Vector point);

}  // namespace clatter

// Exact solids, which lie over the voxels.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/geometry/grid.hpp"
#include "model/geometry/orientation.hpp"

namespace clatter {

/// Rigid: its steps are of unit length, and perpendicular.
inline constexpr Placement unmoved{{}, {Vector{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// Takes z to a direction by the least turn.
Placement pointing(Vector origin, Vector direction);

/// A box about a frame's origin, along its axes.
struct Brick {
  Placement frame = unmoved;
  Vector reach{};  // from its middle to its faces

  static Brick of(const Box& box, const Placement& frame = unmoved) {
    return {{frame.point(center_of(box)), frame.steps}, 0.5 * (box.to - box.from)};
  }
  [[nodiscard]] double volume() const { return 8 * reach[0] * reach[1] * reach[2]; }
  /// A box around it, along the axes of a frame.
  [[nodiscard]] Box extent(const Placement& in = unmoved) const;
};

/// A stretch of a line, by its parameter.
struct Span {
  double from = 0, to = 0;
};

enum class Relation { outside, cut, inside };

/// A convex piece: the points of a brick for which |scale x| <= 1 + slope z, in the brick's axes.
struct Primitive {
  Brick brick;
  Vector scale{};
  double slope = 0;

  [[nodiscard]] Span clip(Span span, Vector start, Vector along) const;
  /// Negative inside. The surface is no nearer than this.
  [[nodiscard]] double excess(Vector point) const;
  /// The least distance for each unit by which |scale x| and 1 + slope z differ.
  [[nodiscard]] double depth() const;
  /// Where a brick lies. In doubt, it is cut.
  [[nodiscard]] Relation relation(const Brick& other) const;
};

struct Solid {
  std::vector<Primitive> within;  // its own shape first
  std::vector<Primitive> without;
  std::uint32_t medium = 0;  // its own entry in the palette

  [[nodiscard]] Solid placed(const Placement& frame) const;
  /// Around it, along the axes of its own shape.
  [[nodiscard]] Brick brick() const;
  [[nodiscard]] double excess(Vector point) const;
  [[nodiscard]] Relation relation(const Brick& other) const;
};

/// Solids that stand together, wherever one of the frames takes them. A later one wins.
struct Part {
  /// A source's seeds all lie in the geometry. Its stepping capsule is at one dwell in a history,
  /// and has no frames here.
  enum class Kind { fixed, seeds, stepping };

  std::vector<Solid> solids;
  std::vector<Placement> frames{unmoved};
  Kind kind = Kind::fixed;
  bool only_named = false;  // it has the medium that lies under it
};

struct Solids {
  std::vector<Part> parts;  // a later one wins; their media follow the voxels' in this order
  std::string capsules;     // tells the sources' parts from any others

  // By the entries of the palette:
  std::vector<double> volumes;    // that solids add to each, or take from it
  std::vector<double> thickness;  // of a solid where it shows; 0 for the voxels

  [[nodiscard]] bool empty() const { return parts.empty(); }
  [[nodiscard]] std::uint32_t first_medium() const { return parts[0].solids[0].medium; }
  [[nodiscard]] bool has_medium(std::size_t entry) const {
    return !empty() && entry >= first_medium();
  }
  /// Each in the deck's coordinates, with the winner last.
  [[nodiscard]] std::vector<Solid> placed() const;
};

/// The part that two boxes share. Where there is none, it does not end after it begins.
Box common(Box a, const Box& b);
bool is_empty(const Box& box);

/// The stretches of a line in which a solid shows, under some later ones.
void visible_spans(const Solid& solid, std::span<const Solid* const> later, Span range,
                   Vector start, Vector along, std::vector<Span>& spans);

/// The last solid that holds a point; null for none.
const Solid* solid_at(std::span<const Solid> placed, Vector point);

}  // namespace clatter

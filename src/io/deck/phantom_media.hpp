// What a phantom's labels and the names of its media stand for.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/deck/material_library.hpp"
#include "model/geometry/canvas.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// A material, or {material, name}.
Medium read_assignment(const Value& value, MaterialLibrary& library, Canvas& canvas);

/// The media of an .egsphant or a ramp, which the phantom's `materials` may rename. A name that
/// stands for nothing is an error only where a voxel has it.
class MediaByName {
 public:
  MediaByName(const Value& section, MaterialLibrary& library, Canvas& canvas);

  /// Each gives the next index to a medium: one to look up, or one whose composition is known.
  void add(const std::string& name);
  void add(const Material& material);

  /// For a voxel of that medium, at its own density or at another.
  Medium at(std::size_t index);
  Medium at(std::size_t index, double density);

  /// Call it once all voxels are painted.
  void require_all_known() const;

 private:
  void add_entry(const std::string& name, const std::optional<Substance>& own);

  const Value& section_;
  MaterialLibrary& library_;
  Canvas& canvas_;
  std::map<std::string, Value> renamed_;  // by lower-case name
  std::vector<std::string> names_;
  std::vector<std::optional<Medium>> media_;
  std::set<std::string> unknown_;
};

}  // namespace clatter

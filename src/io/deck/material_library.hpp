// The `materials` section, and the look-up of a material's name anywhere in a deck.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "physics/material.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// What a name stands for. Names that share a `base` share one Material, and so one set of tables.
struct Substance {
  std::string name;            // in its standard spelling
  std::uint32_t material = 0;  // index into MaterialLibrary::materials
  double density = 0;
};

class MaterialLibrary {
 public:
  /// Checks every definition, used or not.
  explicit MaterialLibrary(const std::optional<Value>& section);

  /// The deck's own materials come before the built-in ones.
  std::optional<Substance> find(const std::string& name);

  /// The same for a value of the deck, which has to name a material.
  Substance read(const Value& name);

  /// Its composition, at its own density.
  Material read_material(const Value& name);

  /// Adds a material that has no name in the deck, unless an equal one is there; gives its index.
  std::uint32_t add(const Material& material);

  /// Their order does not depend on the order of the definitions.
  [[nodiscard]] const std::vector<Material>& materials() const { return materials_; }

  /// For a name that `find` does not know: its cure.
  [[nodiscard]] std::string advice(const std::string& name) const;

 private:
  struct Definition {
    Value value;
    std::optional<Substance> substance;
    bool being_read = false;
  };

  Definition* definition_of(const std::string& name);
  Substance defined(Definition& definition);
  /// By mass. Its density is that at which the parts keep their volumes.
  Material read_mixture(const Value& parts, const Definition& user);
  Substance read_base(const Value& base, const Definition& user);
  std::optional<Substance> built_in(const std::string& name);

  std::map<std::string, Definition> definitions_;
  std::multimap<std::string, Definition*> by_key_;
  std::multimap<std::string, Definition*> by_lowercase_;
  std::map<std::string, Substance> built_in_;  // by full name
  std::vector<Material> materials_;
  std::map<std::vector<double>, std::uint32_t> indices_;
  int depth_ = 0;
};

/// A density in g/cm3, above 0 and within the limit.
double read_density(const Value& value);

}  // namespace clatter

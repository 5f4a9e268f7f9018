// Unpacks data/tables/elements.bin, in the order in which data/generate/generate.py writes it.
#include "physics/element.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <mutex>

#include "physics/materials.hpp"
#include "support/constants.hpp"
#include "support/embedded.hpp"

namespace clatter {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Reads arrays of floats, each of which follows its length.
class PackedArrays {
 public:
  explicit PackedArrays(std::string_view bytes) : rest_(bytes) {}

  PackedArrays nested() {
    const std::size_t size = sizeof(float) * static_cast<std::size_t>(number());
    const PackedArrays inner(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return inner;
  }

  std::vector<double> array(double unit = 1) {
    std::vector<double> values(static_cast<std::size_t>(number()));
    for (double& value : values) value = unit * number();
    return values;
  }

  template <std::size_t Columns>
  std::vector<std::array<double, Columns>> rows() {
    std::vector<std::array<double, Columns>> table(static_cast<std::size_t>(number()) / Columns);
    for (auto& row : table) {
      for (double& value : row) value = number();
    }
    return table;
  }

  Curve curve(double unit = 1, double tolerance = 1e-4) {
    Curve sparse;
    for (const auto& [x, y] : rows<2>()) {
      sparse.x.push_back(x);
      sparse.y.push_back(unit * y);
    }
    return along_power_laws(sparse, tolerance);
  }

 private:
  double number() {
    float value = 0;
    std::memcpy(&value, rest_.data(), sizeof value);
    rest_.remove_prefix(sizeof value);
    return value;
  }

  std::string_view rest_;
};

std::vector<Transition> unpack_transitions(PackedArrays& data) {
  const auto rows = data.rows<4>();
  double sum = 0;
  for (const auto& row : rows) sum += row[0];
  std::vector<Transition> transitions;
  transitions.reserve(rows.size());
  for (const auto& [probability, energy, first, second] : rows) {
    transitions.push_back(
        {probability / sum, energy, {static_cast<int>(first), static_cast<int>(second)}});
  }
  return transitions;
}

Curve unpack_profile(PackedArrays& data) {
  Curve profile = data.curve(1, 2e-3);
  double area = 0;  // of both halves
  for (std::size_t i = 1; i < profile.x.size(); ++i) {
    area += (profile.x[i] - profile.x[i - 1]) * (profile.y[i] + profile.y[i - 1]);
  }
  for (double& value : profile.y) value /= area;
  return profile;
}

void unpack_photon_data(PackedArrays& data, Element& atom) {
  for (Curve* curve :
       {&atom.coherent, &atom.incoherent, &atom.photoelectric, &atom.pair, &atom.triplet}) {
    *curve = data.curve(barn);
  }
  for (Curve* curve : {&atom.form_factor, &atom.scattering_function, &atom.fluorescence_energy,
                       &atom.compton_transfer}) {
    *curve = data.curve();
  }
  for (const double binding_energy : data.array()) {
    atom.inner_shells.push_back({binding_energy, data.curve(barn), unpack_transitions(data)});
  }
  for (const auto& [electrons, binding_energy] : data.rows<2>()) {
    atom.compton_shells.push_back({electrons, binding_energy, unpack_profile(data)});
  }
}

void unpack_electron_data(PackedArrays& data, Element& atom) {
  for (const auto& [electrons, binding_energy] : data.rows<2>()) {
    atom.oscillators.push_back({std::abs(electrons), binding_energy, electrons < 0});
  }
  atom.bremsstrahlung = {data.array(), data.array(), data.array(1e-3 * barn)};
  for (double& energy : atom.bremsstrahlung.log_energies) energy = std::log(energy);
  atom.electron_mott = {data.array()};
  atom.positron_mott = {data.array()};
}

Element unpack_element(int atomic_number) {
  PackedArrays file(embedded_file("data/tables/elements.bin"));
  for (int skipped = 1; skipped < atomic_number; ++skipped) file.nested();
  PackedArrays data = file.nested();

  const MaterialNames& names = builtin_materials()[atomic_number];
  Element atom{atomic_number, names.aliases.front(), names.name, data.array().front()};
  unpack_photon_data(data, atom);
  unpack_electron_data(data, atom);
  return atom;
}

}  // namespace

const Element& element(int atomic_number) {
  static std::array<std::once_flag, heaviest_element> unpacked;
  static std::array<Element, heaviest_element> elements;
  Element& atom = elements.at(atomic_number - 1);
  std::call_once(unpacked[atomic_number - 1], [&] { atom = unpack_element(atomic_number); });
  return atom;
}

}  // namespace clatter

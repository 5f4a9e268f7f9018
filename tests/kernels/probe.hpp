// Runs the kernels' samplers on the device, and compares their samples with formulas.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "compile/run_plans.hpp"
#include "device/program.hpp"
#include "io/deck/deck.hpp"
#include "support/names.hpp"

namespace clatter::test {

enum class Probe {
  philox,
  functions,
  variates,
  deflection,
  cross_sections,
  compton,
  rayleigh,
  photoelectric,
  pair,
  annihilation,
  moller,
  bhabha,
  bremsstrahlung,
  hinge,
  source
};
constexpr auto names(Probe /*tag*/) {
  return std::array{"philox",  "functions", "variates",       "deflection", "cross_sections",
                    "compton", "rayleigh",  "photoelectric",  "pair",       "annihilation",
                    "moller",  "bhabha",    "bremsstrahlung", "hinge",      "source"};
}

/// probe.cl says what each probe puts in it.
using Sample = std::array<float, 8>;
using Samples = std::vector<Sample>;

/// Water, then lead, with tables up to 50 MeV and a threshold of 10 keV for knock-on electrons.
class ProbedProblem {
 public:
  static constexpr int water = 0;
  static constexpr int lead = 1;
  static constexpr double threshold = 0.01;

  explicit ProbedProblem(const std::vector<std::string>& overrides = {});

  Samples sample(Probe probe, int material = 0, double energy = 1, std::size_t count = 200'000);
  [[nodiscard]] const Material& material(int number) const {
    return deck_.problem.geometry->materials[number];
  }

 private:
  Deck deck_;
  CompiledProblem problem_;
  Device device_;
  Buffer<Float4> tables_;
  Buffer<Float4> plans_;
  Kernel<shared::Setup, Buffer<Float4>, Buffer<Float4>, int, int, float, Buffer<Sample>> kernel_;
};

std::vector<double> column(const Samples& samples, std::size_t index);
std::vector<double> column(const Samples& samples, const std::function<double(const Sample&)>& of);

/// The samples of a Scattering that were not null collisions.
Samples happened(Samples samples);

/// A distribution as the points and weights of a quadrature.
using Quadrature = std::vector<std::pair<double, double>>;

/// Points crowd towards `low`, where most densities here are steep.
Quadrature quadrature(double low, double high, const std::function<double(double)>& density,
                      int points = 20'000);

/// Pearson's chi-square test in 40 bins of equal probability, at a level of 1e-4.
testing::AssertionResult follows(const std::vector<double>& values, Quadrature expected);

/// Whether `hits` of `trials` lie within 4 standard deviations of the probability, plus `slack` of
/// it.
testing::AssertionResult has_share(std::size_t hits, std::size_t trials, double probability,
                                   double slack = 0);

}  // namespace clatter::test

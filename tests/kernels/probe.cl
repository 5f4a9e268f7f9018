// Calls one function of the kernels for each work-item, with a stream of its own.
#include "physics/annihilation.cl"
#include "physics/bremsstrahlung.cl"
#include "physics/compton.cl"
#include "physics/knock_on.cl"
#include "physics/multiple_scattering.cl"
#include "physics/pair.cl"
#include "physics/photoelectric.cl"
#include "physics/rayleigh.cl"
#include "physics/relaxation.cl"
#include "source/source.cl"

static float8 list(float a, float b, float c, float d) { return (float8)(a, b, c, d, 0, 0, 0, 0); }
static float8 scattering(Scattering s) { return list(s.energy, s.versine, s.happened, 0); }

static float4 emitted(Emitted e) {
  return (float4)(e.energy, e.direction.x, e.direction.y, e.direction.z);
}
static float8 both(TwoEmitted two) { return (float8)(emitted(two.first), emitted(two.second)); }

static float8 probe_core(int probe, Random* random) {
  if (probe == PROBE_philox) {
    const PhiloxBlock out =
        philox((PhiloxBlock){0x243F6A88U, 0x85A308D3U, 0x13198A2EU, 0x03707344U}, 0xA4093822U,
               0x299F31D0U);
    return list(as_float(out.a), as_float(out.b), as_float(out.c), as_float(out.d));
  }
  const float u = uniform(random, 1);
  if (probe == PROBE_functions) {
    const float x = 40 * u - 20;
    const float power = exponential(x);
    const Angle angle = angle_of_turns(u - 0.5f);
    return (float8)(x, power, logarithm(power), u - 0.5f, angle.cosine, angle.sine, 0, 0);
  }
  const float paths = free_paths(random, 1);
  const Vec direction = isotropic_direction(random, 1);
  if (probe == PROBE_variates) {
    return (float8)(emitted((Emitted){paths, direction}), list(u, 0, 0, 0).lo);
  }
  // The poles and the equator are where formulas for turning fail.
  const Vec odd[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {1e-20f, 0, -1}, direction};
  const Vec from = odd[get_global_id(0) % 5];
  return both((TwoEmitted){{2 * u, from}, {0, deflected(from, 2 * u, random_azimuth(random, 1))}});
}

__kernel void run_probe(const Setup setup, __global const float4* tables,
                        __global const float4* plans, int probe, int material, float energy,
                        __global float8* samples) {
  const Model model = {&setup, tables, plans, 0};
  Random random = start_stream(get_global_id(0), 0, STREAM_OF_HISTORY, 7, probe);
  const Emitted incoming = {energy, {0, 0, 1}};
  float8 sample;
  if (probe == PROBE_cross_sections) {
    const CrossSections sums = cross_sections(&model, material, energy, 1);
    sample = list(sums.photoelectric, sums.rayleigh, sums.compton, sums.total);
  } else if (probe == PROBE_compton) {
    sample = scattering(scatter_compton(&model, material, energy, &random, 1));
  } else if (probe == PROBE_rayleigh) {
    sample = scattering(scatter_rayleigh(&model, material, energy, &random, 1));
  } else if (probe == PROBE_photoelectric) {
    const Vacancy vacancy = ionised_shell(&model, material, energy, &random, 1);
    const Fluorescence lines = relax(&model, vacancy.fillings, &random, 1);
    sample = list(vacancy.binding, lines.first, lines.second, sauter_versine(energy, &random, 1));
  } else if (probe == PROBE_pair) {
    sample = both(produce_pair(&model, material, incoming, &random, 1));
  } else if (probe == PROBE_annihilation) {
    sample = both(annihilate_in_flight(incoming, &random, 1));
  } else if (probe == PROBE_moller || probe == PROBE_bhabha) {
    const float given =
        knock_on_energy(energy, probe == PROBE_bhabha, setup.charged.threshold, &random, 1);
    sample =
        list(given, knock_on_versine(energy, given), knock_on_versine(energy, energy - given), 0);
  } else if (probe == PROBE_bremsstrahlung) {
    sample = scattering(radiate(&model, material, energy, &random, 1));
  } else if (probe == PROBE_hinge) {
    const int number = charged_table_number(material, KIND_ELECTRON);
    const ChargedRates rates = load_charged_rates(model.tables, setup.charged.rates,
                                                  charged_place(&model, number, energy).bin, 1);
    sample = list(hinge_versine(&model, number, energy, &random, 1),
                  rates.step + rates.step_slope * energy_into_bin(energy), 0, 0);
  } else if (probe == PROBE_source) {
    const Primary primary = sample_primary(&model, 0, &random, 1);
    sample = both((TwoEmitted){{primary.energy, primary.ray.direction},
                               {primary.ray.behind, primary.ray.position}});
  } else {
    sample = probe_core(probe, &random);
  }
  samples[get_global_id(0)] = sample;
}

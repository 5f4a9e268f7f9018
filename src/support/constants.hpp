// Constants of nature (CODATA 2018) and the range of the physics, in MeV, cm and g.
#pragma once

namespace clatter {

inline constexpr double electron_mass = 0.51099895000;
inline constexpr double electron_radius = 2.8179403262e-13;
inline constexpr double fine_structure = 7.2973525693e-3;
inline constexpr double avogadro = 6.02214076e23;
inline constexpr double planck_times_c = 1.23984198433e-10;
inline constexpr double barn = 1e-24;
inline constexpr double gray_per_mev_per_gram = 1.602176634e-10;

inline constexpr double lowest_energy = 1e-3;
inline constexpr double highest_energy = 50;

}  // namespace clatter

#include "engine/switches.hpp"

#include <algorithm>
#include <array>

namespace clatter {
namespace {

/// Each is a reason for another build, so it has to pay.
constexpr std::array<std::string_view, 22> switches{
    "uneven_grid",       "many_zones", "one_insert", "edges",       "fluorescence", "secondaries",
    "electron_roulette", "splitting",  "many_media", "wide_voxels", "mixed_zones",  "surround",
    "periodic",          "beamlets",   "doppler",    "bound",       "pair",         "electrons",
    "voxel_tally",       "roulette"};

}  // namespace

void define_features(ProgramSource& source, const shared::Features& features, bool specialised) {
#define CLATTER_DEFINE_FEATURE(name) source.define("HAS_" #name, int{features.name});
  FIELD_FEATURES(CLATTER_DEFINE_FEATURE)
  source.define("SPECIALISED", specialised ? 1 : 0);
#define CLATTER_DEFINE_SWITCH(name) \
  source.define("HAS_" #name,       \
                specialised&& std::ranges::count(switches, #name) > 0 ? int{features.name} : 2);
  OTHER_FEATURES(CLATTER_DEFINE_SWITCH)
#define CLATTER_DEFINE_TRAITS(list)                                       \
  source.define("SOME_" #list, specialised ? features.list.some : 0xffff) \
      .define("ALL_" #list, specialised ? features.list.all : 0);
  PLAN_LISTS(CLATTER_DEFINE_TRAITS)
}

}  // namespace clatter

// A deck that runs in a moment, for tests of everything around the transport.
#pragma once

namespace clatter::test {

inline constexpr const char* small_deck = R"(
histories: 100000
batch_size: 3000
geometry:
  grid:
    x: {from: -5, to: 5, bins: 4}
    y: {from: -5, to: 5, bins: 4}
    z: {from: 0, to: 10, bins: 5}
  fill: water
source:
  particle: photon
  energy: 60 keV
  type: parallel
  position: [0, 0, -1]
  direction: [0, 0, 1]
  size: [10, 10]
physics: {electrons: local}
)";

}  // namespace clatter::test

// The picture of a deck: three slices of its materials, with its beams.
#pragma once

#include "io/deck/deck.hpp"
#include "plot/view.hpp"

namespace clatter {

Figure deck_figure(const Deck& deck, const View& view);

}  // namespace clatter

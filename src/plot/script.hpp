// A figure as a gnuplot script, with its data inside.
#pragma once

#include <string>

#include "plot/figure.hpp"

namespace clatter {

enum class PictureFormat { png, svg };

/// The picture goes to standard output.
std::string gnuplot_script(const Figure& figure, PictureFormat format);

}  // namespace clatter

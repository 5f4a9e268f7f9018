#include "result/analysis/projections.hpp"

#include <fmt/format.h>

#include "result/analysis/gamma.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

bool has_primaries(const Array& tally) { return tally.axis("scatter")->labels[0] == "unscattered"; }
bool has_scatter(const Array& tally) {
  return tally.axis("scatter")->labels.back() != "unscattered";
}

Grid pixel_grid(const Array& tally) {
  return {tally.axis("u")->bins, tally.axis("v")->bins, Axis{{-1, 1}}};
}
double pixel_area(const Grid& pixels) { return pixels[0].width(0) * pixels[1].width(0); }

/// Where nothing arrived, a line integral is only known to be large. Traced rays count as nothing
/// from 69 on.
void bound_dark_pixels(Values& stack, Observer& observer) {
  const auto is_dark = [](double integral) { return integral > 69; };
  const auto dark = std::ranges::count_if(stack, is_dark);
  if (dark == 0) return;
  double largest = 20;
  for (const double integral : stack) largest = std::max(largest, is_dark(integral) ? 0 : integral);
  std::ranges::replace_if(stack, is_dark, largest);
  observer.warn(
      fmt::format("nothing reached {} pixels, so their line integrals are unknown; they hold "
                  "{:.4g}, which no other exceeds",
                  dark, largest));
}

/// The sum of some of its classes in one view.
std::vector<double> image_of(const Array& tally, std::size_t view, bool primaries, bool scatter) {
  const std::vector<std::string>& classes = tally.axis("scatter")->labels;
  std::vector<double> image(cell_count(pixel_grid(tally)));
  for (std::size_t kind = 0; kind < classes.size(); ++kind) {
    if (classes[kind] == "unscattered" ? !primaries : !scatter) continue;
    for (std::size_t pixel = 0; pixel < image.size(); ++pixel)
      image[pixel] += tally.mean[(view * classes.size() + kind) * image.size() + pixel];
  }
  return image;
}

}  // namespace

bool holds_images(const Array& tally) {
  return tally.axis("scatter") && tally.axis("u") && tally.axis("v") &&
         tally.axes.size() == (tally.axis("view") ? 4 : 3);
}

const Array* scatter_beside(const Result& result, const Array& tally) {
  if (!holds_images(tally) || has_scatter(tally)) return nullptr;
  const auto found = std::ranges::find_if(result.tallies, [&](const Array& other) {
    return holds_images(other) && !has_primaries(other) && other.score == tally.score &&
           other.gantry == tally.gantry && other.axes.size() == tally.axes.size() &&
           bounds(pixel_grid(other)) == bounds(pixel_grid(tally));
  });
  return found == result.tallies.end() ? nullptr : &*found;
}

Values projections(const Array& tally, const Array* scatter, Projection kind, Observer& observer) {
  const bool logarithm = kind <= Projection::primary_line_integrals;
  const bool with_primaries = kind != Projection::scatter;
  const bool with_scatter =
      kind != Projection::primary && kind != Projection::primary_line_integrals;
  const auto lacks = [&](const char* what) {
    return InputError(fmt::format("the tally {} has no {}", in_quotes(tally.name), what));
  };
  if (!holds_images(tally))
    throw lacks("plain images: it is no detector, or has an axis besides its views");
  if (with_primaries && !has_primaries(tally))
    throw lacks("primaries; choose the one that has, or the image `scatter`");
  if (!with_primaries && !scatter && !has_scatter(tally))
    throw lacks("scatter, and no detector of the same size has");
  if (logarithm && tally.flat.empty())
    throw lacks("flat field, which takes divergent beams; choose the image `total`");

  const Grid pixels = pixel_grid(tally);
  const Coordinate* const views = tally.axis("view");
  const Column* const currents = views ? views->column("current") : nullptr;
  Values stack(cell_count(pixels) * (views ? views->size : 1));
  parallel_ranges(views ? views->size : 1, 1, [&](std::size_t view, std::size_t /*end*/) {
    std::vector<double> image = image_of(tally, view, with_primaries, with_scatter);
    if (with_scatter && scatter) {
      const Grid coarse = pixel_grid(*scatter);
      const std::vector<double> more =
          sampled_at(coarse, image_of(*scatter, view, false, true), bin_centers(pixels));
      for (std::size_t pixel = 0; pixel < image.size(); ++pixel)
        image[pixel] += more[pixel] * pixel_area(pixels) / pixel_area(coarse);
    }
    for (std::size_t pixel = 0; logarithm && pixel < image.size(); ++pixel) {
      const double flat = tally.flat[pixel] * (currents ? currents->values[view] : 1);
      image[pixel] = flat > 0 ? -std::log(image[pixel] / flat) : 0;
    }
    std::ranges::copy(image, &stack[view * image.size()]);
  });
  if (logarithm) bound_dark_pixels(stack, observer);
  return stack;
}

}  // namespace clatter

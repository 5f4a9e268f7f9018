// A grid of 2^bits equal steps to an octave, on which a float's leading bits are its bin.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace clatter {

class OctaveGrid {
 public:
  /// The bins that hold `low` to `high`.
  OctaveGrid(int bits, double low, double high)
      : shift_(23 - bits), first_bin_(raw_bin(low)), bins_(raw_bin(high) - first_bin_ + 1) {}

  [[nodiscard]] int first_bin() const { return first_bin_; }
  [[nodiscard]] int bins() const { return bins_; }
  [[nodiscard]] int bin_of(double x) const { return raw_bin(x) - first_bin_; }

  /// The start of a bin; `bins()` gives the end of the last.
  [[nodiscard]] double node(int bin) const {
    return std::bit_cast<float>((first_bin_ + bin) << shift_);
  }
  [[nodiscard]] double fraction(int bin, double x) const {
    return (x - node(bin)) / (node(bin + 1) - node(bin));
  }

  [[nodiscard]] std::vector<double> nodes() const {
    std::vector<double> all(bins_ + 1);
    for (int bin = 0; bin <= bins_; ++bin) all[bin] = node(bin);
    return all;
  }

  /// Linear between values at the nodes.
  [[nodiscard]] double interpolate(const std::vector<double>& values, double x) const {
    const int bin = bin_of(x) < bins_ ? bin_of(x) : bins_ - 1;
    return values[bin] + (values[bin + 1] - values[bin]) * fraction(bin, x);
  }

 private:
  [[nodiscard]] int raw_bin(double x) const {
    return std::bit_cast<std::int32_t>(static_cast<float>(x)) >> shift_;
  }

  int shift_;
  int first_bin_;
  int bins_;
};

}  // namespace clatter

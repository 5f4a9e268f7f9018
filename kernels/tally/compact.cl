// Turns the dense columns of a sparse tally into entries, and empties them.
//
// A column has two slots in a row. A bin's `factor` turns its sum into a value; it is negative in
// a gas. Each column has ITEMS work-items.
#include "reduce/atomic_ulong.cl"
#include "shared/columns.h"

typedef struct {
  __global ulong *first, *second;
  uint column, begin, end, step;
} Share;

static Share own_share(__global ulong* slots, uint bins) {
  const uint column = get_global_id(0) / ITEMS;
  const uint item = get_global_id(0) % ITEMS;
  __global ulong* first = slots + 2UL * column * bins;
  const uint run = (bins + ITEMS - 1) / ITEMS;
  if (STRIDED) return (Share){first, first + bins, column, item, bins, ITEMS};
  return (Share){first, first + bins, column, item * run, min(bins, item * run + run), 1};
}

/// A column has two peaks, as the bits of floats: that of its gas, and that of the rest.
__kernel void find_peaks(__global ulong* batch, uint first_bin, uint bins,
                         __global const float* factors, __global int* peaks) {
  const Share own = own_share(batch + first_bin, bins);
  float lowest = 0;
  float highest = 0;
  for (uint bin = own.begin; bin < own.end; bin += own.step) {
    const ulong sum = own.first[bin] + own.second[bin];
    if (sum == 0) continue;
    const float value = (float)sum * factors[bin];
    lowest = fmin(lowest, value);
    highest = fmax(highest, value);
  }
  if (lowest < 0) atomic_max(peaks + 2 * own.column, as_int(-lowest));
  if (highest > 0) atomic_max(peaks + 2 * own.column + 1, as_int(highest));
}

/// A bin for which there is no room stays as it is, for the next launch.
__kernel void take_entries(__global ulong* batch, uint first_bin, uint bins,
                           __global const float* factors, __global const float* thresholds,
                           __global ColumnEntry* entries, uint room, __global uint* count,
                           __global ulong* dropped) {
  const Share own = own_share(batch + first_bin, bins);
  ulong left_out = 0;
  for (uint bin = own.begin; bin < own.end; bin += own.step) {
    const ColumnEntry entry = {own.first[bin], own.second[bin], own.column, bin};
    const ulong sum = entry.first + entry.second;
    if (sum == 0) continue;
    if ((float)sum * fabs(factors[bin]) < thresholds[own.column]) {
      left_out += sum;
    } else {
      const uint place = atomic_inc(count);
      if (place >= room) break;
      entries[place] = entry;
    }
    own.first[bin] = own.second[bin] = 0;
  }
  if (left_out != 0) add_atomically(dropped + own.column, left_out);
}

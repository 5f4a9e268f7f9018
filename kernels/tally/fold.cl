// Closes a batch: adds each bin, and its square, to 128-bit sums (low word first), and empties it.

static ulong2 wide_sum(ulong2 a, ulong2 b) {
  const ulong low = a.x + b.x;
  return (ulong2)(low, a.y + b.y + (low < a.x ? 1 : 0));
}

/// A work-item takes FOLD_RUN bins in a row. A score is rounded by `coarse_bits` before it is
/// squared, so that weighted sums have as much room as plain ones.
__kernel void fold_batch(__global ulong* batch, __global ulong2* sums, __global ulong2* squares,
                         uint bins, uint coarse_bits, __global uint* overflowed) {
  const uint first = get_global_id(0) * FOLD_RUN;
  for (uint bin = first; bin < min(first + FOLD_RUN, bins); ++bin) {
    const ulong score = batch[bin];
    if (score == 0) continue;
    batch[bin] = 0;
    sums[bin] = wide_sum(sums[bin], (ulong2)(score, 0));
    const ulong coarse = (score + (1UL << coarse_bits >> 1)) >> coarse_bits;
    const ulong2 sum_of_squares =
        wide_sum(squares[bin], (ulong2)(coarse * coarse, mul_hi(coarse, coarse)));
    squares[bin] = sum_of_squares;
    if ((score | sum_of_squares.y) >> 63 != 0) *overflowed = 1;
  }
}

/// Puts all closed batches back into the open one, as the start of a larger batch.
__kernel void reopen_batches(__global ulong* batch, __global ulong2* sums, __global ulong2* squares,
                             uint bins) {
  const uint first = get_global_id(0) * FOLD_RUN;
  for (uint bin = first; bin < min(first + FOLD_RUN, bins); ++bin) {
    if (sums[bin].x == 0) continue;
    batch[bin] += sums[bin].x;
    sums[bin] = squares[bin] = 0;
  }
}

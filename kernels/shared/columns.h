// What tally/compact.cl gives the host.
#pragma once

/// A bin that is kept, with the sums of the two halves of its column's histories.
typedef struct {
  unsigned long first, second;
  unsigned column, bin;
} ColumnEntry;

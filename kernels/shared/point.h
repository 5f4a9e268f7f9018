// A point or a direction in a plan.
#pragma once

typedef struct {
  float x, y, z;
} Point;

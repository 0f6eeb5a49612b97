/* The gate's verdicts in words. */
#ifndef THUD_MODEL_VERDICT_H
#define THUD_MODEL_VERDICT_H

#include "core/gate/gate.h"

static inline const char *thud_verdict_message(thud_verdict verdict) {
  switch (verdict) {
  case THUD_ACCEPTED:
    return "accepted";
  case THUD_NOT_FINITE:
    return "a value is not finite";
  case THUD_BEHIND_WALL:
    return "a vertex is below the floor or behind a wall";
  case THUD_CLAMP_MOVED:
    return "a clamped vertex moved";
  case THUD_TOO_DEEP:
    return "a vertex is deeper in the floor than the energy allows";
  case THUD_ENERGY_ROSE:
    return "the energy rose";
  case THUD_ENERGY_ABOVE_START:
    return "the energy is above that of the start";
  case THUD_BAD_HISTORY:
    return "the count of steps or the summed slack is invalid";
  }
  return "unknown verdict";
}

#endif

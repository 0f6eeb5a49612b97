#include "trajectory/trajectory.h"

#include "identity.h"

const char *thud_build_identity(void) {
  return THUD_BUILD_IDENTITY;
}

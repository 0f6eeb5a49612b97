/* The bounds that the scripts prove, in units of 2^-53 of the energy. The C does not define them,
   so no change to it can move them. */
#include "formulas.h"

#define FLIGHT_ERROR 24
#define IMPACT_ERROR 9
#define ENERGY_ERROR 4

@rnd = float<ieee_64, ne>;

/* The ranges of a body's settings: wide enough for any solid, and narrow enough that no product of
   them overflows. Both ends are allowed unless a comment says otherwise. */
#ifndef THUD_MODEL_RANGES_H
#define THUD_MODEL_RANGES_H

#define THUD_MAX_COORDINATE 1.0e9 /* m, either sign; also each component of the floor's normal */
#define THUD_MAX_SPEED 1.0e6      /* m/s and rad/s, either sign */
#define THUD_MAX_ANGLE 1.0e6      /* degrees, either sign */
#define THUD_MAX_GRAVITY 1.0e9    /* m/s^2, from 0 */
#define THUD_MIN_DT 1.0e-12       /* s */
#define THUD_MAX_DT 1.0e6
#define THUD_MIN_YOUNG 1.0e-6 /* Pa */
#define THUD_MAX_YOUNG 1.0e15
#define THUD_MAX_POISSON 0.5    /* From 0; this end is excluded. */
#define THUD_MIN_DENSITY 1.0e-9 /* kg/m^3 */
#define THUD_MAX_DENSITY 1.0e9
#define THUD_MIN_STIFFNESS 1.0e-6 /* 1/s^2 */
#define THUD_MAX_STIFFNESS 1.0e18
#define THUD_MAX_FRICTION 10.0 /* from 0 */

#endif

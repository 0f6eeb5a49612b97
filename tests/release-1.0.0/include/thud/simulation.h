/* An elastic body above a floor. Every state that these functions show has passed the proved gate. */
#ifndef THUD_SIMULATION_H
#define THUD_SIMULATION_H

#include <stdint.h>
#include <thud/base.h>
#include <thud/mesh.h>

typedef enum {
  THUD_STABLE_NEO_HOOKEAN,         /* Has the stated Young's modulus and Poisson ratio. */
  THUD_MACKLIN_MUELLER_NEO_HOOKEAN /* The tutorial's: its first Lame constant is short by mu. */
} thud_material_model;

typedef enum { THUD_CONTACT_EXACT, THUD_CONTACT_PENALTY } thud_contact;
typedef enum { THUD_BACKWARD_EULER, THUD_CONSERVING } thud_integrator;

typedef enum {
  THUD_PRESET_CONVERGED, /* A step meets the residual tolerance or fails. */
  THUD_PRESET_TUTORIAL   /* At most 8 iterations; Backward Euler, penalty contact, no friction. */
} thud_preset;

/* The `reserved` members are room for later settings; leave them as the defaults set them. */
typedef struct {
  thud_material_model model;
  double young; /* Pa */
  double poisson;
  double density; /* kg/m^3, for a body 1 m thick */
  double reserved[8];
} thud_material;

typedef struct {
  thud_vec2 point;  /* m */
  thud_vec2 normal; /* Points out of the floor; of any length but 0. */
  thud_contact contact;
  double stiffness; /* 1/s^2: a vertex's spring is this times its mass. Penalty contact only. */
  double friction;  /* Coulomb's coefficient. */
  double reserved[8];
} thud_floor;

typedef struct {
  thud_material material;
  thud_floor floor;
  thud_vec2 velocity; /* m/s, of the centre of mass at the start */
  double angle;       /* degrees, counter-clockwise about the centre of mass */
  double spin;        /* rad/s, likewise */
  double gravity;     /* m/s^2, along -y */
  double dt;          /* s */
  thud_integrator integrator;
  thud_preset preset;
  double reserved[16];
} thud_settings;

/* The latest state in numbers. The simulation owns it, and later releases may add members at the
   end. Energies are in J. */
typedef struct {
  int64_t step;
  double time;                      /* s */
  double kinetic, elastic, contact; /* `contact` is stored in the floor's springs. */
  double gravity;                   /* Relative to the start. */
  double friction_loss;             /* Since the start. */
  double numerical_loss;            /* Since the start: what the method removed. */
  double slack;                     /* Since the start: all the rise that the gate would allow. */
  double penetration;               /* m, of the deepest vertex; 0 when none is below the floor */
  double min_det_f;                 /* At or below 0, a triangle is inverted. */
  double residual;                  /* Newton's last gradient norm over that of the weights. */
  int64_t iterations;               /* Newton iterations of the latest step, retries included. */
  int64_t capped_steps;             /* Steps so far that used all 8 iterations of the tutorial. */
  int64_t split_steps;              /* Steps so far that were retried in substeps. */
  int64_t redone_steps;             /* Backward Euler steps so far redone as conserving steps. */
} thud_report;

typedef struct thud_simulation thud_simulation;

/* The tutorial's material constants, gravity and time step, with the accurate models: the stable
   neo-Hookean material and exact contact with the floor y = 0. */
THUD_API thud_settings thud_settings_default(void);

/* The simulation keeps no pointer to the mesh or the settings. */
THUD_API thud_status thud_simulation_create(const thud_mesh *mesh, const thud_settings *settings,
                                            thud_simulation **simulation, thud_error *error);
THUD_API void thud_simulation_free(thud_simulation *simulation);

/* Advances by dt. On failure the state is that of the last accepted step. */
THUD_API thud_status thud_simulation_step(thud_simulation *simulation, thud_error *error);

/* Valid until the next step. The arrays hold x and y for each vertex: m, m/s, and the floor's mean
   force over the step in N, friction included. */
THUD_API const thud_report *thud_simulation_report(const thud_simulation *simulation);
THUD_API const double *thud_simulation_positions(const thud_simulation *simulation);
THUD_API const double *thud_simulation_velocities(const thud_simulation *simulation);
THUD_API const double *thud_simulation_contact_forces(const thud_simulation *simulation);

/* One lumped mass a vertex, in kg. */
THUD_API const double *thud_simulation_masses(const thud_simulation *simulation);

#endif

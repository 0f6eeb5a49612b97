/* An open trajectory, as the project's own programs see it. Besides what is here, thud/trajectory.h
   reads any rows of any series: "/energy_density" (1 value a triangle) and "/stress" (xx, yy, xy)
   are series too. Shapes are validated on opening; only a check validates the values. */
#ifndef THUD_TRAJECTORY_TRAJECTORY_H
#define THUD_TRAJECTORY_TRAJECTORY_H

#include "trajectory/records.h"

#include <thud/trajectory.h>

enum { THUD_MAX_LISTED = THUD_SERIES_COUNT + 6 };

struct thud_trajectory {
  thud_trajectory_info info;
  thud_series_info listed[THUD_MAX_LISTED];
  int listed_count;

  const char *path;
  thud_scene *scene;
  thud_mesh *mesh; /* The rest shape; NULL for a ball. */
  double *masses;  /* kg, one a vertex; a ball has one vertex. */
  int vertex_count, cell_count;
  int64_t frame_count; /* At least 1. */
  int64_t impact_count, hand_count;

  int64_t format_version;
  thud_outcome outcome;
  double solve_seconds;
  thud_summary summary;
  char *scene_text;
  char *failure;                    /* Why the run failed, or "". */
  char *version, *compiler, *build; /* Of what wrote the file. */

  thud_records records;
};

/* Opens the state file of a checkpoint: a trajectory of one frame, without cell fields. */
thud_status thud_trajectory_open_state(const char *path, thud_trajectory **trajectory,
                                       thud_error *error);

/* A frame's arrays are valid until the next frame is read. Reading in order is fast. */
thud_status thud_trajectory_frame(thud_trajectory *trajectory, int64_t index, thud_frame *frame,
                                  thud_error *error);
thud_status thud_trajectory_impact(thud_trajectory *trajectory, int64_t index, thud_impact *impact,
                                   thud_error *error);
thud_status thud_trajectory_hand(thud_trajectory *trajectory, int64_t index, thud_hand_event *event,
                                 thud_error *error);

/* All the rows of a series, which the caller frees. */
thud_status thud_trajectory_series(thud_trajectory *trajectory, const char *series, double **values,
                                   thud_error *error);

/* Whether the file was run from these settings and this mesh (NULL for a ball). */
bool thud_trajectory_matches(const thud_trajectory *trajectory, const thud_scene *scene,
                             const thud_mesh *mesh);

/* What this library stores as `build`. It changes with its sources, the compiler and the flags. */
const char *thud_build_identity(void);

#endif

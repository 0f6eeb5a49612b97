/* A scene: every setting of one run, read from an INI file and overrides. */
#ifndef THUD_SCENE_SCENE_H
#define THUD_SCENE_SCENE_H

#include <stddef.h>
#include <stdint.h>
#include <thud/ball.h>
#include <thud/scene.h>
#include <thud/simulation.h>

#define THUD_MAX_STEPS INT64_C(1000000000)

typedef enum { THUD_SCENE_BALL, THUD_SCENE_BODY } thud_scene_kind;

/* The values are those of /hand/action in a trajectory. */
typedef enum { THUD_HAND_GRAB = 0, THUD_HAND_MOVE = 1, THUD_HAND_RELEASE = 2 } thud_hand_action;

typedef struct {
  double time; /* s */
  thud_hand_action action;
  thud_vec2 position; /* m; unused by a release */
} thud_hand_event;

struct thud_scene {
  thud_scene_kind kind;
  double dt;             /* s; a body's settings.dt is the same */
  int64_t steps;         /* A duration is resolved to steps. */
  int64_t every;         /* Steps between stored frames. */
  double checkpoint;     /* s of wall time between checkpoints */
  double typed_duration; /* s; the reader's own, and 0 once it has set `steps` */

  /* A ball. */
  thud_ball ball;
  thud_vec2 position, velocity;
  thud_hand_event *hand; /* In order of time; a move or a release follows a grab. */
  size_t hand_count;

  /* A body. */
  thud_settings settings;
  char *mesh_path; /* Usable from the working directory; NULL for a grid. */
  double scale;
  thud_vec2 offset;
  int grid[2];
  thud_vec2 size, center;

  char *notes; /* What the user should hear, a line each; NULL when there is nothing. */
};

/* As thud_scene_read, from memory. `name` stands for the file in messages, and a relative mesh path
   is taken from its folder. The mesh is not opened. */
thud_status thud_scene_parse(const char *text, size_t size, const char *name,
                             const char *const *overrides, size_t override_count,
                             thud_scene **scene, thud_error *error);

/* Every setting, resolved, as INI text that parses back to the same bits. The caller frees it;
   NULL when memory runs out. */
char *thud_scene_format(const thud_scene *scene);

/* Sets the steps that cover a duration, in s, and adds a note if they overshoot it. */
thud_status thud_scene_set_duration(thud_scene *scene, double duration, thud_error *error);

/* Builds or reads a body's mesh. What the reader has to say is added to the scene's notes. */
thud_status thud_scene_load_mesh(thud_scene *scene, thud_mesh **mesh, thud_error *error);

#endif

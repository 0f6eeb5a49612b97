/* A scene: every setting of one run, read from an INI file and overrides. */
#ifndef THUD_SCENE_SCENE_H
#define THUD_SCENE_SCENE_H

#include <stddef.h>
#include <stdint.h>
#include <thud/ball.h>
#include <thud/scene.h>
#include <thud/simulation.h>

#define THUD_MAX_STEPS INT64_C(1000000000)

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
  int compression;       /* The gzip level of the stored series. */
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

  char *text, *values[36];
  char *notes; /* What the user should hear, a line each; NULL when there is nothing. */
};

/* The newest trajectory format, whose keys a scene file may use. */
enum { THUD_SCENE_FORMAT = 2 };

/* Parses the scene that a trajectory of that format stores. A later key is unknown in the text, and
   takes the value that reproduces that format's behaviour. */
thud_status thud_scene_parse_stored(const char *text, int format, const char *const *overrides,
                                    size_t override_count, thud_scene **scene, thud_error *error);

/* Whether two scenes have the same text, but for the values of the keys in a list that ends with
   NULL. Load a mesh scene before comparing it with a stored one. */
bool thud_scene_equal(const thud_scene *a, const thud_scene *b, const char *const *ignored);

/* What a world takes from the mesh file or the grid, and so what a trajectory stores of them. */
typedef struct {
  thud_mesh *mesh;
  int *cell_materials; /* Numbered as by thud_scene_section_name; NULL means that all are 0. */
  int *clamped;        /* 1 for a vertex that a clamp holds, else 0; NULL means that all are 0. */
} thud_geometry;

/* Loads a body's mesh as thud_scene_load_mesh does, and finds its materials and clamped vertices.
   Neither array is NULL. After a failure there is nothing to release. */
thud_status thud_scene_load_geometry(thud_scene *scene, thud_geometry *geometry, thud_error *error);
void thud_geometry_release(thud_geometry *geometry);

/* Whether a stored geometry is the scene's, as far as the scene tells without its mesh file: the
   grid, the boxes of clamps, and the material of a body with no groups. THUD_REJECTED if not. */
thud_status thud_scene_verify_geometry(const thud_scene *scene, const thud_geometry *geometry,
                                       thud_error *error);

/* Opens no file. The geometry may be a stored one: it is refused unless it suits the scene. */
thud_status thud_scene_assemble_world(const thud_scene *scene, const thud_geometry *geometry,
                                      thud_world **world, thud_error *error);

/* Every setting, resolved, as INI text that parses back to the same bits. The caller frees it;
   NULL when memory runs out. */
char *thud_scene_format(const thud_scene *scene);

/* Sets the steps that cover a duration, in s, and adds a note if they overshoot it. */
thud_status thud_scene_set_duration(thud_scene *scene, double duration, thud_error *error);

#endif

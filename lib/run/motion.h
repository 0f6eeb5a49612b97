/* A scene in motion, ball or body, with all that a file says of it. */
#ifndef THUD_RUN_MOTION_H
#define THUD_RUN_MOTION_H

#include "trajectory/player.h"
#include "trajectory/trajectory.h"
#include "trajectory/writer.h"

typedef struct {
  thud_frame frame; /* The latest accepted state. */
  thud_header header;
  thud_player player;          /* A ball's; without impacts or events for a body. */
  thud_simulation *simulation; /* A body's. */
} thud_motion;

/* Keeps both pointers; `mesh` is NULL for a ball. The motion needs releasing even when this fails. */
thud_status thud_motion_start(thud_motion *motion, const thud_scene *scene, const thud_mesh *mesh,
                              thud_error *error);
void thud_motion_release(thud_motion *motion);

/* Moves a motion that has just started to the last frame of a file. */
thud_status thud_motion_restore(thud_motion *motion, thud_trajectory *from, thud_error *error);

thud_status thud_motion_step(thud_motion *motion, thud_error *error);

/* Brings the header's solver history up to date, before a checkpoint or the end. */
void thud_motion_save(thud_motion *motion);

#endif

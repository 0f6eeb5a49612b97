/* The folder FILE.checkpoint, where a run keeps all that is not yet FILE. Whoever holds its lock is
   the only writer of both. Functions that return an int return an errno value, or 0. */
#ifndef THUD_RUN_FOLDER_H
#define THUD_RUN_FOLDER_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <thud/base.h>

typedef struct {
  char text[PATH_MAX];
} thud_path;

typedef struct {
  thud_path file; /* Past any symbolic link, so that two names for one file share a lock. */
  thud_path self;
  thud_path state;   /* The checkpoint, if it exists. */
  thud_path partial; /* The one file that is ever open for writing. */
  int lock;
} thud_folder;

/* Only works out the names. */
thud_status thud_folder_locate(thud_folder *folder, const char *path, thud_error *error);
bool thud_folder_has_checkpoint(const thud_folder *folder);
thud_path thud_folder_segment(const thud_folder *folder, int64_t index);

/* Creates and locks the folder. On failure there is nothing to release. */
thud_status thud_folder_claim(thud_folder *folder, thud_error *error);

/* Removes the folder, unless it holds a checkpoint, and unlocks it. */
void thud_folder_release(const thud_folder *folder);

/* Renames the partial file, which must be on disk, and waits until its new name is too. */
int thud_folder_commit(const thud_folder *folder, const thud_path *name);

/* Copies FILE as the first segment. A link would not survive someone writing over FILE. */
int thud_folder_adopt_file(const thud_folder *folder);

void thud_folder_remove_segments(const thud_folder *folder);

bool thud_same_file(const char *one, const char *other);

#endif

/* The checkpoint folder on a cluster's file systems. This program stands in for them by defining
   flock and rmdir, which the library then calls. */
#include "harness.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <thud/thud.h>
#include <unistd.h>

static char folder[256], file[300], lock[320];
static int lock_failure;     /* What flock fails with, or 0. */
static bool rival_is_coming; /* Whether another run makes its lock just before the next rmdir. */

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int flock(int descriptor, int operation) {
  errno = lock_failure;
  return lock_failure ? -1 : (int)syscall(SYS_flock, descriptor, operation);
}

static bool holds_open_file(const char *path) {
  char real[PATH_MAX];
  DIR *const descriptors = opendir("/proc/self/fd");
  REQUIRE(descriptors && realpath(path, real));
  bool found = false;
  for (const struct dirent *entry; (entry = readdir(descriptors));) {
    char target[PATH_MAX] = "";
    if (readlinkat(dirfd(descriptors), entry->d_name, target, sizeof target - 1) > 0)
      found |= strncmp(target, real, strlen(real)) == 0 && target[strlen(real)] == '/';
  }
  closedir(descriptors);
  return found;
}

/* NFS keeps a file that is open, even if it is unlinked or replaced, under a hidden name. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int rmdir(const char *path) {
  if (rival_is_coming)
    close(open(lock, O_RDWR | O_CREAT | O_EXCL, 0666));
  rival_is_coming = false;
  if (!holds_open_file(path))
    return unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
  errno = ENOTEMPTY;
  return -1;
}

static void set_up(void) {
  const char *const temporary = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/thud-XXXXXX", temporary ? temporary : "/tmp");
  REQUIRE(mkdtemp(folder));
  snprintf(file, sizeof file, "%s/a.h5", folder);
  snprintf(lock, sizeof lock, "%s.checkpoint/lock", file);
}

/* Fails if the checkpoint folder is left. */
static void tear_down(void) {
  CU_ASSERT_EQUAL(unlink(file), 0);
  CU_ASSERT_EQUAL(rmdir(folder), 0);
}

static thud_status run_ball(thud_progress *progress) {
  thud_scene *scene;
  REQUIRE(!thud_scene_read("experiments/scenes/ball.ini", NULL, 0, &scene, NULL));
  const thud_status status = thud_run(scene, file, progress, NULL, NULL);
  thud_scene_free(scene);
  return status;
}

static void a_file_system_without_locks_is_written_all_the_same(void) {
  const int refusals[] = {ENOSYS, EOPNOTSUPP, ENOLCK, 524};
  for (size_t i = 0; i < sizeof refusals / sizeof refusals[0]; i++) {
    set_up();
    lock_failure = EIO;
    CU_ASSERT_EQUAL(run_ball(NULL), THUD_CANNOT_OPEN);
    lock_failure = refusals[i];
    CU_ASSERT_EQUAL(run_ball(NULL), THUD_OK);
    tear_down();
  }
  lock_failure = 0;
}

static int die_at_ten(int64_t step, int64_t steps, void *context) {
  (void)steps, (void)context;
  if (step == 10)
    _exit(0);
  return 0;
}

static void no_folder_stays_on_nfs_after_a_run_or_a_resumption(void) {
  set_up();
  CU_ASSERT_EQUAL(run_ball(NULL), THUD_OK);
  tear_down();

  set_up();
  const pid_t child = fork();
  if (child == 0)
    run_ball(die_at_ten);
  REQUIRE(waitpid(child, NULL, 0) == child && thud_has_checkpoint(file));
  thud_trajectory *state;
  REQUIRE(!thud_trajectory_open_checkpoint(file, &state, NULL));
  CU_ASSERT_EQUAL(thud_trajectory_describe(state)->frame_count, 1);
  thud_trajectory_close(state);
  CU_ASSERT_EQUAL(thud_resume(file, NULL, 0, NULL, NULL, NULL), THUD_OK);
  CU_ASSERT(!thud_has_checkpoint(file));
  tear_down();
}

static void a_run_that_ends_leaves_the_lock_of_the_next(void) {
  set_up();
  rival_is_coming = true;
  CU_ASSERT_EQUAL(run_ball(NULL), THUD_OK);
  CU_ASSERT_EQUAL(access(lock, F_OK), 0);
  CU_ASSERT_EQUAL(run_ball(NULL), THUD_OK);
  tear_down();
}

SUITE(TEST(a_file_system_without_locks_is_written_all_the_same),
      TEST(no_folder_stays_on_nfs_after_a_run_or_a_resumption),
      TEST(a_run_that_ends_leaves_the_lock_of_the_next))

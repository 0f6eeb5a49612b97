#include "run/folder.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Room for all that is ever joined to the file's name. */
enum { LONGEST_SUFFIX = 64 };

static thud_path join(const thud_path *start, const char *suffix) {
  thud_path path = *start;
  memcpy(path.text + strlen(path.text), suffix, strlen(suffix) + 1);
  return path;
}

thud_status thud_folder_locate(thud_folder *folder, const char *path, thud_error *error) {
  struct stat facts;
  thud_path target;
  if (lstat(path, &facts) == 0 && S_ISLNK(facts.st_mode) && realpath(path, target.text))
    path = target.text;
  if (!*path || strlen(path) >= PATH_MAX - LONGEST_SUFFIX)
    return THUD_FAIL(error, THUD_CANNOT_OPEN, "the file's name is empty or too long");
  memcpy(folder->file.text, path, strlen(path) + 1);
  folder->self = join(&folder->file, ".checkpoint");
  folder->state = join(&folder->self, "/state.h5");
  folder->partial = join(&folder->self, "/partial");
  return THUD_OK;
}

bool thud_folder_has_checkpoint(const thud_folder *folder) {
  return access(folder->state.text, F_OK) == 0;
}

thud_path thud_folder_segment(const thud_folder *folder, int64_t index) {
  char name[LONGEST_SUFFIX];
  snprintf(name, sizeof name, "/frames-%lld.h5", (long long)index);
  return join(&folder->self, name);
}

static bool same_node(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool thud_same_file(const char *one, const char *other) {
  struct stat a, b;
  return stat(one, &a) == 0 && stat(other, &b) == 0 && same_node(&a, &b);
}

/* Some cluster file systems have no locks, and each says so in its own way. */
static bool means_no_locks(int failure) {
  enum { KERNEL_ENOTSUPP = 524 }; /* Meant to stay inside the kernel, so libc has no name for it. */
  return failure == ENOSYS || failure == EOPNOTSUPP || failure == ENOLCK ||
         failure == KERNEL_ENOTSUPP;
}

/* EAGAIN when another run holds the lock; ESTALE when one that ended took the folder with it. */
static int try_lock(thud_folder *folder) {
  if (mkdir(folder->self.text, 0777) != 0 && errno != EEXIST)
    return errno;
  const thud_path name = join(&folder->self, "/lock");
  folder->lock = open(name.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (folder->lock < 0)
    return errno == ENOENT ? ESTALE : errno;
  struct stat held, named;
  int failure = 0;
  if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && !means_no_locks(errno))
    failure = errno;
  else if (fstat(folder->lock, &held) != 0 || stat(name.text, &named) != 0 ||
           !same_node(&held, &named))
    failure = ESTALE;
  if (failure)
    close(folder->lock);
  return failure;
}

thud_status thud_folder_claim(thud_folder *folder, thud_error *error) {
  const char *const file = folder->file.text;
  struct stat facts;
  const bool exists = stat(file, &facts) == 0;
  if (exists && !S_ISREG(facts.st_mode))
    return THUD_FAIL(error, THUD_CANNOT_OPEN, "cannot write %s: it is %s", file,
                     S_ISDIR(facts.st_mode) ? "a directory" : "not a regular file");
  if (exists && access(file, W_OK) != 0)
    return THUD_FAIL(error, THUD_CANNOT_OPEN, "cannot write %s: %s", file, strerror(errno));

  int failure = ESTALE;
  for (int attempt = 0; attempt < 100 && failure == ESTALE; attempt++)
    failure = try_lock(folder);
  if (failure == EAGAIN)
    return THUD_FAIL(error, THUD_BUSY, "another run is writing %s", file);
  if (failure) {
    rmdir(folder->self.text);
    return THUD_FAIL(error, THUD_CANNOT_OPEN, "cannot write %s: %s (creating %s)", file,
                     strerror(failure), folder->self.text);
  }
  unlink(folder->partial.text); /* What a killed run was writing. */
  return THUD_OK;
}

void thud_folder_remove_segments(const thud_folder *folder) {
  DIR *const entries = opendir(folder->self.text);
  if (!entries)
    return;
  for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
    if (fnmatch("frames-[0-9]*.h5", entry->d_name, 0) == 0)
      unlinkat(dirfd(entries), entry->d_name, 0);
  closedir(entries);
}

/* The lock loses its name while it is held, so a rival that gets it next sees that it is stale. NFS
   keeps an open file under a hidden name, so the folder is removed after the lock is closed. By then
   a rival may have made a new lock in it, and rmdir leaves a folder that is not empty. */
void thud_folder_release(const thud_folder *folder) {
  unlink(folder->partial.text);
  const bool finished = !thud_folder_has_checkpoint(folder);
  if (finished) {
    const thud_path lock = join(&folder->self, "/lock");
    thud_folder_remove_segments(folder);
    unlink(lock.text);
  }
  close(folder->lock);
  if (finished)
    rmdir(folder->self.text);
}

static int sync_parent(const thud_path *name) {
  thud_path parent = *name;
  const int descriptor = open(dirname(parent.text), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0)
    return errno == EACCES ? 0 : errno; /* A folder may be writable and not readable. */
  const int failure = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
  close(descriptor);
  return failure;
}

int thud_folder_commit(const thud_folder *folder, const thud_path *name) {
  return rename(folder->partial.text, name->text) == 0 ? sync_parent(name) : errno;
}

static int copy_contents(int from, int to) {
  ssize_t copied = 1;
  while (copied > 0)
    copied = sendfile(to, from, NULL, 1 << 30);
  return copied == 0 && fsync(to) == 0 ? 0 : errno;
}

static int copy_file(const char *source, const char *target) {
  const int from = open(source, O_RDONLY | O_CLOEXEC);
  if (from < 0)
    return errno;
  const int to = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  const int failure = to < 0 ? errno : copy_contents(from, to);
  if (to >= 0)
    close(to);
  close(from);
  return failure;
}

int thud_folder_adopt_file(const thud_folder *folder) {
  thud_folder_remove_segments(folder);
  const thud_path segment = thud_folder_segment(folder, 0);
  const int failure = copy_file(folder->file.text, segment.text);
  return failure ? failure : sync_parent(&segment);
}

#include "run/forecast.h"

#include "base/error.h"
#include "base/quota.h"
#include "trajectory/writer.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* What gzip is taken to achieve at best. A moving body's file shrinks by less than half. */
static const double best_compression = 4;

typedef struct {
  char text[32];
} size_text;

static size_text in_words(double bytes) {
  static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < sizeof units / sizeof units[0]; unit++)
    bytes /= 1000;
  size_text size;
  snprintf(size.text, sizeof size.text, "%.3g %s", bytes, units[unit]);
  return size;
}

static double limit_on(int resource) {
  struct rlimit limit;
  const bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return limited ? (double)limit.rlim_cur : INFINITY;
}

/* A file system that tells no size has none to exceed. */
static double free_space(const char *path) {
  struct statvfs facts;
  const bool known = statvfs(path, &facts) == 0 && facts.f_blocks > 0;
  return known ? (double)facts.f_bavail * (double)facts.f_frsize : INFINITY;
}

static void warn(const thud_observer *observer, const thud_error *line) {
  if (observer->warn)
    observer->warn(line->message, observer->context);
}

void thud_forecast_disk(const thud_scene *scene, const thud_mesh *mesh, const thud_folder *folder,
                        const thud_observer *observer) {
  const double frames = ceil((double)scene->steps / (double)scene->every) + 1;
  const double file = thud_writer_bytes(thud_shape_of(mesh, true), frames);
  const double with_segments = file + thud_writer_bytes(thud_shape_of(mesh, false), frames);
  const double shrink = scene->compression > 0 ? best_compression : 1;
  const double space = free_space(folder->self.text), largest = limit_on(RLIMIT_FSIZE);
  thud_error shortage, line;
  if (file / shrink > largest)
    thud_describe(&shortage, "but the limit on a file's size (ulimit -f) is %s",
                  in_words(largest).text);
  else if (with_segments / shrink > space)
    thud_describe(&shortage, "and up to %s with the checkpoints, but %s is free",
                  in_words(with_segments).text, in_words(space).text);
  else
    return;
  thud_describe(
      &line, "%.0f frames need about %s of disk%s, %s; a larger output.every stores fewer", frames,
      in_words(file).text, shrink > 1 ? " before compression" : "", shortage.message);
  warn(observer, &line);
}

/* Fitted to the peak resident size of runs on square and cubic grids. The second term is the
   Cholesky factor under nested dissection, which a slender body keeps smaller. */
static double memory_needed(const thud_mesh *mesh) {
  const double vertices = thud_mesh_vertex_count(mesh), cells = thud_mesh_cell_count(mesh);
  return thud_mesh_dimension(mesh) == 2 ? 500 * cells + 100 * vertices * log2(vertices)
                                        : 1000 * cells + 500 * pow(vertices, 4.0 / 3);
}

static thud_error describe_need(const thud_mesh *mesh) {
  thud_error need;
  thud_describe(&need, "%d vertices need roughly %s of memory", thud_mesh_vertex_count(mesh),
                in_words(memory_needed(mesh)).text);
  return need;
}

void thud_forecast_memory(const thud_mesh *mesh, const thud_observer *observer) {
  const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  const double process = fmin(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA));
  if (!mesh || memory_needed(mesh) <= fmin(machine, process))
    return;
  thud_error line;
  thud_describe(&line, "%s, but %s %s; a coarser body.grid or body.mesh needs less",
                describe_need(mesh).message,
                process < machine ? "ulimit allows" : "the machine or its control group has",
                in_words(fmin(machine, process)).text);
  warn(observer, &line);
}

void thud_explain_memory(const thud_mesh *mesh, thud_error *error) {
  if (mesh && error)
    thud_describe(error, "%s; %s, besides the program's own", error->message,
                  describe_need(mesh).message);
}

#include "experiments/reproduce/stored.h"

#include "base/pool.h"
#include "trajectory/hdf5/h5.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <thud/trajectory.h>

void give_up(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s: ", program_invocation_short_name);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(2);
}

void *take(size_t count, size_t size) {
  static thud_pool pool;
  void *const memory = thud_pool_take(&pool, count, size);
  if (!memory)
    give_up("out of memory");
  return memory;
}

series stored(const char *file, const char *dataset) {
  THUD_H5_QUIET;
  /* HDF5 opens a file a second time only with the same locking, and the library uses none. */
  THUD_H5_SCOPED file_access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_file_locking(file_access, false, true);
  THUD_H5_SCOPED input = H5Fopen(file, H5F_ACC_RDONLY, file_access);
  THUD_H5_SCOPED data = H5Dopen2(input, dataset, H5P_DEFAULT);
  THUD_H5_SCOPED space = H5Dget_space(data);
  hsize_t size[H5S_MAX_RANK] = {1};
  const hssize_t count = H5Sget_simple_extent_npoints(space);
  if (H5Sget_simple_extent_dims(space, size, NULL) < 0 || count < 0 || count > INT_MAX)
    give_up("cannot read %s of %s", dataset, file);
  if (count == 0)
    return (series){NULL, 0, 1};
  double *const values = take((size_t)count, sizeof(double));
  if (H5Dread(data, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0)
    give_up("cannot read %s of %s", dataset, file);
  return (series){values, (int)size[0], (int)count / (int)size[0]};
}

const thud_scene *stored_scene(const char *file) {
  thud_error error;
  thud_trajectory **const run = take(1, sizeof(thud_trajectory *));
  if (thud_trajectory_open(file, run, &error))
    give_up("%s", error.message);
  return thud_trajectory_describe(*run)->scene;
}

thud_vec3 vector_setting(const thud_scene *scene, const char *key) {
  double numbers[3] = {NAN, 0, 0};
  thud_scene_numbers(scene, key, numbers, 3);
  return (thud_vec3){numbers[0], numbers[1], numbers[2]};
}

double setting(const thud_scene *scene, const char *key) {
  return vector_setting(scene, key).x;
}

double cell(series s, int row, int column) {
  const bool inside = 0 <= row && row < s.rows && 0 <= column && column < s.width;
  return inside ? s.values[row * s.width + column] : NAN;
}

double at(series s, int row) {
  return cell(s, row, 0);
}

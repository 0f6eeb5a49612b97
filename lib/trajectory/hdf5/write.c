#include "trajectory/hdf5/h5.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The driver records the failures that have a cause worth telling. */
static void note(thud_h5_output *output, hid_t result) {
  if (result < 0 && !output->failure)
    output->failure = EIO;
}

/* Whether HDF5 may be called, to move that many bytes. */
static bool is_ready(thud_h5_output *output, size_t bytes) {
  if (!output->failure && !thud_h5_has_room(bytes))
    output->failure = ENOMEM;
  return !output->failure;
}

void thud_h5_create(thud_h5_output *output, const char *path, int compression) {
  *output =
      (thud_h5_output){.reserve = thud_h5_reserve(), .descriptor = -1, .compression = compression};
  if (!output->reserve)
    output->failure = ENOMEM;
  if (!is_ready(output, 0))
    return;
  output->descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (output->descriptor < 0) {
    output->failure = errno;
    return;
  }
  THUD_H5_QUIET;
  output->driver = thud_h5_register_driver();
  THUD_H5_SCOPED access = H5Pcreate(H5P_FILE_ACCESS);
  note(output, H5Pset_driver(access, output->driver, &output));
  H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110); /* Checksums on the metadata. */
  H5Pset_cache(access, 0, 0, 0, 1); /* Chunks come whole, and go straight to the file. */
  THUD_H5_SCOPED creation = H5Pcreate(H5P_FILE_CREATE);
  H5Pset_obj_track_times(creation, false);
  output->file = H5Fcreate(path, H5F_ACC_TRUNC, creation, access);
  note(output, output->file);
}

void thud_h5_prepare_to_finish(thud_h5_output *output) {
  thud_h5_unreserve(output->reserve);
  output->reserve = NULL;
}

int thud_h5_finish(thud_h5_output *output, bool keep) {
  thud_h5_prepare_to_finish(output);
  if (output->descriptor < 0)
    return output->failure;
  THUD_H5_QUIET;
  note(output, H5Fclose(output->file));
  thud_h5_release(&output->driver);
  if (keep && !output->failure && fsync(output->descriptor) != 0)
    output->failure = errno;
  if (close(output->descriptor) != 0 && !output->failure)
    output->failure = errno;
  return output->failure;
}

static void write_attribute(thud_h5_output *output, const char *object, const char *name,
                            hid_t type, hid_t space, const void *value) {
  if (output->failure)
    return;
  THUD_H5_SCOPED attribute = H5Acreate_by_name(output->file, object, name, type, space, H5P_DEFAULT,
                                               H5P_DEFAULT, H5P_DEFAULT);
  note(output, attribute);
  note(output, H5Awrite(attribute, type, value));
}

void thud_h5_put_attribute(thud_h5_output *output, const char *object, thud_array array,
                           const void *values) {
  if (!is_ready(output, 0))
    return;
  THUD_H5_QUIET;
  THUD_H5_SCOPED space = thud_h5_space(&array);
  write_attribute(output, object, array.path, thud_h5_type(array.type), space, values);
}

static void write_string(thud_h5_output *output, const char *object, const char *name, size_t size,
                         const void *value) {
  THUD_H5_QUIET;
  THUD_H5_SCOPED space = H5Screate(H5S_SCALAR);
  THUD_H5_SCOPED type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, size);
  if (size == H5T_VARIABLE)
    H5Tset_cset(type, H5T_CSET_UTF8);
  else
    H5Tset_strpad(type, H5T_STR_NULLPAD);
  write_attribute(output, object, name, type, space, value);
}

void thud_h5_put_text(thud_h5_output *output, const char *object, const char *name,
                      const char *text) {
  if (is_ready(output, strlen(text)))
    write_string(output, object, name, H5T_VARIABLE, &text);
}

void thud_h5_put_ascii(thud_h5_output *output, const char *object, const char *name,
                       const char *text) {
  if (is_ready(output, strlen(text)))
    write_string(output, object, name, strlen(text), text);
}

static hid_t create_dataset(thud_h5_output *output, const thud_array *array, hid_t space,
                            hid_t creation) {
  if (output->failure)
    return H5I_INVALID_HID;
  THUD_H5_SCOPED links = H5Pcreate(H5P_LINK_CREATE);
  H5Pset_create_intermediate_group(links, true);
  H5Pset_obj_track_times(creation, false);
  const hid_t dataset = H5Dcreate2(output->file, array->path, thud_h5_type(array->type), space,
                                   links, creation, H5P_DEFAULT);
  note(output, dataset);
  if (array->units)
    thud_h5_put_text(output, array->path, "units", array->units);
  return dataset;
}

void thud_h5_put(thud_h5_output *output, thud_array array, const void *values) {
  if (!is_ready(output, 0))
    return;
  THUD_H5_QUIET;
  THUD_H5_SCOPED space = thud_h5_space(&array);
  THUD_H5_SCOPED creation = H5Pcreate(H5P_DATASET_CREATE);
  THUD_H5_SCOPED dataset = create_dataset(output, &array, space, creation);
  if (!output->failure)
    note(output, H5Dwrite(dataset, thud_h5_type(array.type), space, space, H5P_DEFAULT, values));
}

static hid_t create_chunked(thud_h5_output *output, thud_array chunk) {
  const hsize_t *const size = THUD_H5_SIZES(&chunk);
  THUD_H5_SCOPED space =
      H5Screate_simple(chunk.rank, size, (hsize_t[]){H5S_UNLIMITED, size[1], size[2]});
  THUD_H5_SCOPED creation = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_chunk(creation, chunk.rank, (hsize_t[]){size[0] > 0 ? size[0] : 1, size[1], size[2]});
  H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER);
  if (output->compression > 0) {
    note(output, H5Pset_shuffle(creation)); /* Gathers the leading bytes, which vary little. */
    note(output, H5Pset_deflate(creation, (unsigned)output->compression));
  }
  return create_dataset(output, &chunk, space, creation);
}

void thud_h5_append(thud_h5_output *output, hid_t *dataset, int64_t stored, thud_array block,
                    const void *values) {
  const size_t bytes = (size_t)block.size[0] * thud_array_row_bytes(&block);
  if (!is_ready(output, output->compression > 0 ? bytes : 0))
    return;
  THUD_H5_QUIET;
  if (*dataset <= 0)
    *dataset = create_chunked(output, block);
  if (output->failure || block.size[0] == 0)
    return;
  thud_array whole = block;
  whole.size[0] += stored;
  note(output, H5Dset_extent(*dataset, THUD_H5_SIZES(&whole)));
  THUD_H5_SCOPED memory = thud_h5_space(&block);
  THUD_H5_SCOPED rows = thud_h5_select_rows(*dataset, stored, &block);
  note(output, H5Dwrite(*dataset, thud_h5_type(block.type), memory, rows, H5P_DEFAULT, values));
}

void thud_h5_put_view(thud_h5_output *output, thud_array view, thud_array source,
                      unsigned columns) {
  if (!is_ready(output, 0))
    return;
  THUD_H5_QUIET;
  THUD_H5_SCOPED space = thud_h5_space(&view);
  THUD_H5_SCOPED filled = thud_h5_space(&view);
  THUD_H5_SCOPED source_space = thud_h5_space(&source);
  if (view.rank == 2) {
    H5Sselect_none(filled);
    for (hsize_t column = 0; column < (hsize_t)view.size[1]; column++)
      if (columns >> column & 1)
        note(output, H5Sselect_hyperslab(filled, H5S_SELECT_OR, (hsize_t[]){0, column}, NULL,
                                         (hsize_t[]){1, 1}, (hsize_t[]){(hsize_t)view.size[0], 1}));
  }
  THUD_H5_SCOPED creation = H5Pcreate(H5P_DATASET_CREATE);
  note(output, H5Pset_fill_value(creation, H5T_NATIVE_DOUBLE, &(double){0}));
  /* "." is this file under whatever name it later has. */
  note(output, H5Pset_virtual(creation, filled, ".", source.path, source_space));
  const hid_t dataset = create_dataset(output, &view, space, creation);
  thud_h5_release(&dataset);
}

/* The only code that calls HDF5. A file remembers its first failure and then ignores further calls,
   so a caller makes a run of calls and looks once. HDF5's error stack is never printed, and its
   error handler is left as it was found. */
#ifndef THUD_TRAJECTORY_HDF5_H5_H
#define THUD_TRAJECTORY_HDF5_H5_H

#include "trajectory/layout.h"

#include <hdf5.h>

/* Writing. */

typedef struct {
  hid_t file, driver;
  void *reserve; /* Memory that is given back so that the file can be closed. */
  int descriptor;
  int compression; /* The gzip level of chunked datasets; 0 for none. */
  int failure;     /* An errno value, or 0. */
} thud_h5_output;

/* The file must not exist. The output must stay where it is until it is finished. */
void thud_h5_create(thud_h5_output *output, const char *path, int compression);

/* Frees the reserve, before any dataset is closed. */
void thud_h5_prepare_to_finish(thud_h5_output *output);

/* Closes the file. With `keep`, also waits until it is on disk. Returns the failure. */
int thud_h5_finish(thud_h5_output *output, bool keep);

/* Writes a whole dataset. Missing groups are created. */
void thud_h5_put(thud_h5_output *output, thud_array array, const void *values);

/* Adds the rows of `block` after the `stored` rows of a chunked dataset. The first call creates the
   dataset, with its block as the chunk. */
void thud_h5_append(thud_h5_output *output, hid_t *dataset, int64_t stored, thud_array block,
                    const void *values);

/* A virtual dataset with the values of `source`, in order. In a view of rank 2 they fill the
   columns whose bit is set in `columns`, and any other columns read as 0. */
void thud_h5_put_view(thud_h5_output *output, thud_array view, thud_array source, unsigned columns);

/* Attributes of `object`: an array named by its `path`, UTF-8 text, and fixed-length ASCII. */
void thud_h5_put_attribute(thud_h5_output *output, const char *object, thud_array array,
                           const void *values);
void thud_h5_put_text(thud_h5_output *output, const char *object, const char *name,
                      const char *text);
void thud_h5_put_ascii(thud_h5_output *output, const char *object, const char *name,
                       const char *text);

/* Reading. Nothing in a file is trusted. */

typedef struct {
  hid_t file;
  int64_t bytes;
  char *path;
  bool foreign; /* Another program wrote it, so real numbers may have any type. */
  thud_status status;
  thud_error error; /* Starts with the path. */
} thud_h5_input;

/* The input needs closing even when this fails. */
void thud_h5_open(thud_h5_input *input, const char *path);
void thud_h5_close(thud_h5_input *input);

/* Records a failure, unless there is one already. */
__attribute__((format(printf, 3, 4))) void thud_h5_refuse(thud_h5_input *input, thud_status status,
                                                          const char *format, ...);

/* The input's status, with its message copied to `error`. */
thud_status thud_h5_status(const thud_h5_input *input, thud_error *error);

/* Opens a dataset of that type and shape whose values are all in this file. A size[0] below 0
   stands for any number of rows, and receives the number. */
hid_t thud_h5_open_array(thud_h5_input *input, thud_array *array);

/* Reads the rows of `block`, from row `first`, converted to the block's type. */
void thud_h5_read_rows(thud_h5_input *input, hid_t dataset, int64_t first, thud_array block,
                       void *values);

/* A whole dataset of at most `limit` rows, which the caller frees; NULL on failure. */
void *thud_h5_load(thud_h5_input *input, thud_array *array, int64_t limit);

/* Root attributes. The caller frees the text; NULL on failure. */
bool thud_h5_has_attribute(thud_h5_input *input, const char *name);
void thud_h5_get_number(thud_h5_input *input, const char *name, thud_number_type type, void *value);
char *thud_h5_get_text(thud_h5_input *input, const char *name);

/* For thud_h5_get_text: an attribute of variable length. */
char *thud_h5_read_heap_text(const thud_h5_input *input, hid_t attribute, hid_t type);

/* Common to both. */

/* HDF5 may crash when an allocation fails, so it is called only while there is room: enough for its
   own structures, and for a few copies of the `bytes` that the call moves. */
bool thud_h5_has_room(size_t bytes);

/* Sets that much aside for a call that moves nothing; NULL if it cannot. */
void *thud_h5_reserve(void);
void thud_h5_unreserve(void *reserve);

/* Closes any identifier; one below 1 is ignored. */
void thud_h5_release(const hid_t *identifier);

/* Declares an identifier that is closed when its scope ends. */
#define THUD_H5_SCOPED __attribute__((cleanup(thud_h5_release))) const hid_t

typedef struct {
  bool saved;
  H5E_auto2_t handler;
  void *context;
} thud_h5_handler;

thud_h5_handler thud_h5_mute(void);
void thud_h5_unmute(const thud_h5_handler *handler);

/* Keeps HDF5 from printing until the scope ends. */
#define THUD_H5_QUIET                                                                              \
  __attribute__((cleanup(thud_h5_unmute), unused)) const thud_h5_handler muted = thud_h5_mute()

#define THUD_H5_SIZES(array)                                                                       \
  ((const hsize_t[]){(hsize_t)(array)->size[0], (hsize_t)(array)->size[1],                         \
                     (hsize_t)(array)->size[2]})

hid_t thud_h5_type(thud_number_type type);
hid_t thud_h5_space(const thud_array *array);

/* The dataset's space, with the rows of `block` selected from row `first`. */
hid_t thud_h5_select_rows(hid_t dataset, int64_t first, const thud_array *block);

/* Its driver information is a pointer to the thud_h5_output. */
hid_t thud_h5_register_driver(void);

#endif

/* The file driver under every output. HDF5 1.10 cannot close a file after a failed write, and
   crashes on it when the program exits. So this driver keeps the failure in the output, where the
   writer sees it, and tells HDF5 that all went well. */
#include "trajectory/hdf5/h5.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if H5_VERSION_GE(1, 14, 0)
#include <H5FDdevelop.h>
#endif

/* The disk works while the solver does, so that little is left for the final fsync. */
enum { WRITE_BACK_BYTES = 4 << 20 };

typedef struct {
  H5FD_t base;
  thud_h5_output *output;
  haddr_t allocated, written; /* The end of HDF5's address space, and of the file. */
  size_t unsynced;
} driver_file;

static H5FD_t *open_file(const char *name, unsigned flags, hid_t access, haddr_t limit) {
  (void)name, (void)flags, (void)limit;
  driver_file *const self = calloc(1, sizeof *self);
  if (self)
    self->output = *(thud_h5_output *const *)H5Pget_driver_info(access);
  return (H5FD_t *)self;
}

static herr_t close_file(H5FD_t *file) {
  free(file);
  return 0;
}

static herr_t query(const H5FD_t *file, unsigned long *features) {
  (void)file;
  *features =
      H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA;
  return 0;
}

static haddr_t get_allocated(const H5FD_t *file, H5FD_mem_t kind) {
  (void)kind;
  return ((const driver_file *)file)->allocated;
}

static herr_t set_allocated(H5FD_t *file, H5FD_mem_t kind, haddr_t end) {
  (void)kind;
  ((driver_file *)file)->allocated = end;
  return 0;
}

static haddr_t get_written(const H5FD_t *file, H5FD_mem_t kind) {
  (void)kind;
  return ((const driver_file *)file)->written;
}

static herr_t read_bytes(H5FD_t *file, H5FD_mem_t kind, hid_t transfer, haddr_t address,
                         size_t size, void *bytes) {
  (void)kind, (void)transfer;
  memset(bytes, 0, size); /* What lies past the end of the file. */
  return pread(((driver_file *)file)->output->descriptor, bytes, size, (off_t)address) < 0 ? -1 : 0;
}

static herr_t write_bytes(H5FD_t *file, H5FD_mem_t kind, hid_t transfer, haddr_t address,
                          size_t size, const void *bytes) {
  (void)kind, (void)transfer;
  driver_file *const self = (driver_file *)file;
  thud_h5_output *const output = self->output;
  for (size_t done = 0; done < size && !output->failure;) {
    const ssize_t count = pwrite(output->descriptor, (const char *)bytes + done, size - done,
                                 (off_t)(address + done));
    if (count > 0)
      done += (size_t)count;
    else if (count == 0 || errno != EINTR)
      output->failure = count == 0 ? EIO : errno;
  }
  if (self->written < address + size)
    self->written = address + size;
  self->unsynced += size;
  if (self->unsynced >= WRITE_BACK_BYTES) {
    sync_file_range(output->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE); /* Only a hint. */
    self->unsynced = 0;
  }
  return 0;
}

static herr_t truncate_file(H5FD_t *file, hid_t transfer, hbool_t closing) {
  (void)transfer, (void)closing;
  driver_file *const self = (driver_file *)file;
  if (!self->output->failure && ftruncate(self->output->descriptor, (off_t)self->allocated) != 0)
    self->output->failure = errno;
  self->written = self->allocated;
  return 0;
}

hid_t thud_h5_register_driver(void) {
  static const H5FD_class_t driver = {
#if H5_VERSION_GE(1, 14, 0)
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_RESERVED, /* The first of the values left to private drivers. */
#endif
    .name = "thud",
    .maxaddr = INT64_MAX,
    .fc_degree = H5F_CLOSE_WEAK,
    .fapl_size = sizeof(thud_h5_output *),
    .open = open_file,
    .close = close_file,
    .query = query,
    .get_eoa = get_allocated,
    .set_eoa = set_allocated,
    .get_eof = get_written,
    .read = read_bytes,
    .write = write_bytes,
    .truncate = truncate_file,
    .fl_map = H5FD_FLMAP_DICHOTOMY
  };
  return H5FDregister(&driver);
}

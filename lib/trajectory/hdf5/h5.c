#include "trajectory/hdf5/h5.h"

#include <sys/mman.h>

/* HDF5 takes about 4 MB to start, and 1 MB for a conversion. Shuffle and gzip each copy a chunk. */
enum { OWN_BYTES = 8 << 20, COPIES = 3 };

/* The pages are never touched, so they count against limits and cost nothing else. */
static void *map(size_t bytes) {
  void *const room = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room == MAP_FAILED ? NULL : room;
}

bool thud_h5_has_room(size_t bytes) {
  void *const room = map(OWN_BYTES + COPIES * bytes);
  return room && munmap(room, OWN_BYTES + COPIES * bytes) == 0;
}

void *thud_h5_reserve(void) {
  return map(OWN_BYTES);
}

void thud_h5_unreserve(void *reserve) {
  if (reserve)
    munmap(reserve, OWN_BYTES);
}

thud_h5_handler thud_h5_mute(void) {
  thud_h5_handler found = {0};
  found.saved = H5Eget_auto2(H5E_DEFAULT, &found.handler, &found.context) >= 0;
  if (found.saved)
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
  return found;
}

void thud_h5_unmute(const thud_h5_handler *handler) {
  if (handler->saved)
    H5Eset_auto2(H5E_DEFAULT, handler->handler, handler->context);
}

void thud_h5_release(const hid_t *identifier) {
  if (*identifier > 0) {
    THUD_H5_QUIET;
    H5Idec_ref(*identifier);
  }
}

hid_t thud_h5_type(thud_number_type type) {
  const hid_t types[] = {[THUD_REAL] = H5T_NATIVE_DOUBLE,
                         [THUD_INT64] = H5T_NATIVE_INT64,
                         [THUD_INT] = H5T_NATIVE_INT,
                         [THUD_BYTE] = H5T_NATIVE_UINT8};
  return types[type];
}

hid_t thud_h5_space(const thud_array *array) {
  return H5Screate_simple(array->rank, THUD_H5_SIZES(array), NULL);
}

hid_t thud_h5_select_rows(hid_t dataset, int64_t first, const thud_array *block) {
  const hsize_t start[3] = {(hsize_t)first};
  const hid_t space = H5Dget_space(dataset);
  if (H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, THUD_H5_SIZES(block), NULL) >= 0)
    return space;
  thud_h5_release(&space);
  return H5I_INVALID_HID;
}

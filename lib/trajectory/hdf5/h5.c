#include "trajectory/hdf5/h5.h"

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

/* Reads a variable-length string from the file's global heap. That heap has no checksum, and one
   wrong byte in it sends HDF5 1.10 into an endless loop or past the end of a buffer. So HDF5 only
   tells where the string lies, and the bytes are read here. */
#include "trajectory/hdf5/h5.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From the HDF5 file format, with its default sizes. The fields, in bytes:
     reference    length 4, address of the collection 8, index 4
     collection   "GCOL", version 1, unused 3, size 8; then objects
     object       index 2, unused 6, size 8; then the data, padded to a multiple of 8 */
enum { RECORD_BYTES = 16 };
typedef unsigned char record[RECORD_BYTES];

static uint64_t little_endian(const unsigned char *bytes, int count) {
  uint64_t value = 0;
  while (count-- > 0)
    value = value << 8 | bytes[count];
  return value;
}

/* A "conversion" that leaves the reference as it is stored. */
static herr_t keep_bytes(hid_t from, hid_t to, H5T_cdata_t *data, size_t count, size_t stride,
                         size_t background_stride, void *values, void *background, hid_t transfer) {
  (void)count, (void)stride, (void)background_stride, (void)values, (void)background,
      (void)transfer;
  if (data->command != H5T_CONV_INIT)
    return 0;
  return H5Tget_size(from) == RECORD_BYTES && H5Tget_size(to) == RECORD_BYTES ? 0 : -1;
}

static bool read_reference(hid_t attribute, hid_t type, record reference) {
  char name[32]; /* Unique, so that threads do not remove each other's conversion. */
  snprintf(name, sizeof name, "thud %p", (void *)reference);
  THUD_H5_SCOPED raw = H5Tcreate(H5T_OPAQUE, RECORD_BYTES);
  const bool read = H5Tregister(H5T_PERS_SOFT, name, type, raw, keep_bytes) >= 0 &&
                    H5Aread(attribute, raw, reference) >= 0;
  H5Tunregister(H5T_PERS_SOFT, name, H5I_INVALID_HID, H5I_INVALID_HID, keep_bytes);
  return read;
}

static bool read_at(int descriptor, uint64_t address, void *bytes, uint64_t count) {
  return pread(descriptor, bytes, count, (off_t)address) == (ssize_t)count;
}

/* Addresses count from the end of the user block, which other programs may put before the data. */
static uint64_t base_address(hid_t file) {
  THUD_H5_SCOPED creation = H5Fget_create_plist(file);
  hsize_t bytes = 0;
  H5Pget_userblock(creation, &bytes);
  return bytes;
}

/* Where the string's bytes lie in the file, or 0. */
static uint64_t find_object(const thud_h5_input *input, int descriptor, const record reference) {
  const uint64_t file_bytes = (uint64_t)input->bytes;
  uint64_t at = base_address(input->file) + little_endian(reference + 4, 8);
  record header;
  if (!read_at(descriptor, at, header, RECORD_BYTES) || memcmp(header, "GCOL\1", 5) != 0)
    return 0;
  const uint64_t collection_bytes = little_endian(header + 8, 8);
  if (collection_bytes > file_bytes - at)
    return 0;
  const uint64_t end = at + collection_bytes;
  for (at += RECORD_BYTES;
       at + RECORD_BYTES <= end && read_at(descriptor, at, header, RECORD_BYTES);) {
    const uint64_t index = little_endian(header, 2), size = little_endian(header + 8, 8);
    at += RECORD_BYTES;
    if (index == 0 || size > end - at) /* Index 0 is the free space, which comes last. */
      return 0;
    if (index == little_endian(reference + 12, 4))
      return size == little_endian(reference, 4) ? at : 0;
    at += (size + 7) / 8 * 8;
  }
  return 0;
}

char *thud_h5_read_heap_text(const thud_h5_input *input, hid_t attribute, hid_t type) {
  record reference;
  void *handle;
  if (!read_reference(attribute, type, reference) ||
      H5Fget_vfd_handle(input->file, H5P_DEFAULT, &handle) < 0)
    return NULL;
  const int descriptor = *(const int *)handle;
  const uint64_t length = little_endian(reference, 4);
  if (length == 0)
    return strdup("");
  const uint64_t address = find_object(input, descriptor, reference);
  char *const text = address ? calloc(length + 1, 1) : NULL;
  if (text && read_at(descriptor, address, text, length))
    return text;
  free(text);
  return NULL;
}

#include "experiments/cli/vtu.h"

#include "experiments/cli/command.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRAME_NAME "frame-%06" PRId64 ".vtu"

enum { VTK_TRIANGLE = 5, VTK_TETRAHEDRON = 10 };

/* VTK's vectors and tensors (xx, yy, zz, xy, yz, xz) are three-dimensional. */
static const struct {
  const char *section, *series;
  int components;
  unsigned planar; /* A bit for each component that two dimensions have; the others are 0. */
} fields[] = {{"Points", "/position", 3, 0x3},
              {"PointData", "/velocity", 3, 0x3},
              {"PointData", "/contact_force", 3, 0x3},
              {"CellData", "/energy_density", 1, 0x1},
              {"CellData", "/stress", 6, 0xb}};

typedef struct {
  thud_trajectory *trajectory;
  const thud_trajectory_info *info;
  const char *folder_name;
  int folder;
  int64_t frame;
  double *values; /* Room for a row of any series. */
  FILE *file;
  uint32_t bits; /* Bytes that wait for base64, and their number. */
  int waiting;
  thud_error *error;
} exporter;

static void flush_bits(exporter *self) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const uint32_t bits = self->bits << 8 * (3 - self->waiting);
  for (int i = 0; self->waiting > 0 && i < 4; i++)
    putc_unlocked(i <= self->waiting ? digits[bits >> (18 - 6 * i) & 63] : '=', self->file);
  self->waiting = 0;
}

static void put_bytes(exporter *self, const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    self->bits = self->bits << 8 | ((const unsigned char *)bytes)[i];
    if (++self->waiting == 3)
      flush_bits(self);
  }
}

static void begin_array(exporter *self, const char *name, const char *type, int components,
                        uint64_t bytes) {
  fprintf(self->file, "<DataArray Name=\"%s\" type=\"%s\" format=\"binary\"", name, type);
  if (components > 1)
    fprintf(self->file, " NumberOfComponents=\"%d\"", components);
  putc('>', self->file);
  put_bytes(self, &bytes, sizeof bytes);
}

static void end_array(exporter *self) {
  flush_bits(self);
  fputs("</DataArray>\n", self->file);
}

static thud_status put_fields(exporter *self, const char *section) {
  const thud_trajectory_info *const info = self->info;
  const int count = strcmp(section, "CellData") == 0 ? info->cell_count : info->vertex_count;
  fprintf(self->file, "<%s>\n", section);
  for (size_t f = 0; f < sizeof fields / sizeof fields[0]; f++) {
    if (strcmp(fields[f].section, section) != 0)
      continue;
    const thud_status status = thud_trajectory_read(self->trajectory, fields[f].series, self->frame,
                                                    1, self->values, self->error);
    if (status)
      return status;
    begin_array(self, fields[f].series + 1, "Float64", fields[f].components,
                sizeof(double) * (uint64_t)count * (uint64_t)fields[f].components);
    const unsigned stored = info->dimension == 2 ? fields[f].planar : ~0U;
    const double *value = self->values;
    for (int i = 0; i < count; i++)
      for (int component = 0; component < fields[f].components; component++)
        put_bytes(self, stored >> component & 1 ? value++ : &(double){0}, sizeof *value);
    end_array(self);
  }
  fprintf(self->file, "</%s>\n", section);
  return THUD_OK;
}

static void put_cells(exporter *self) {
  const int count = self->info->cell_count, corners = self->info->dimension + 1;
  const size_t bytes = (size_t)count * sizeof(int);
  fputs("<Cells>\n", self->file);
  begin_array(self, "connectivity", "Int32", 1, (size_t)corners * bytes);
  put_bytes(self, thud_mesh_cells(self->info->mesh), (size_t)corners * bytes);
  end_array(self);
  begin_array(self, "offsets", "Int32", 1, bytes);
  for (int end = corners; end <= corners * count; end += corners)
    put_bytes(self, &end, sizeof end);
  end_array(self);
  begin_array(self, "types", "UInt8", 1, (uint64_t)count);
  for (int i = 0; i < count; i++)
    put_bytes(self, &(uint8_t){corners == 3 ? VTK_TRIANGLE : VTK_TETRAHEDRON}, 1);
  end_array(self);
  fputs("</Cells>\n", self->file);
}

static thud_status put_frame(exporter *self) {
  static const char *const sections[] = {"Points", "PointData", "CellData"};
  fprintf(self->file, "<Piece NumberOfPoints=\"%d\" NumberOfCells=\"%d\">\n",
          self->info->vertex_count, self->info->cell_count);
  put_cells(self);
  thud_status status = THUD_OK;
  for (size_t i = 0; !status && i < sizeof sections / sizeof sections[0]; i++)
    status = put_fields(self, sections[i]);
  fputs("</Piece>\n", self->file);
  return status;
}

static thud_status put_list(exporter *self) {
  thud_status status = THUD_OK;
  for (int64_t frame = 0; !status && frame < self->info->frame_count; frame++) {
    status = thud_trajectory_read(self->trajectory, "/time", frame, 1, self->values, self->error);
    fprintf(self->file, "<DataSet timestep=\"%s\" file=\"" FRAME_NAME "\"/>\n",
            format_number(self->values[0]).text, frame);
  }
  return status;
}

static thud_status write_file(exporter *self, const char *name, const char *type,
                              thud_status (*put_contents)(exporter *)) {
  const int descriptor = openat(self->folder, name, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  self->file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
  if (!self->file)
    return FAIL(self->error, THUD_CANNOT_OPEN, "cannot write %s/%s: %s", self->folder_name, name,
                strerror(errno));
  fprintf(self->file,
          "<?xml version=\"1.0\"?>\n"
          "<VTKFile type=\"%s\" version=\"1.0\" byte_order=\"%sEndian\" "
          "header_type=\"UInt64\">\n<%s>\n",
          type, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "Big" : "Little", type);
  thud_status status = put_contents(self);
  fprintf(self->file, "</%s>\n</VTKFile>\n", type);
  const bool failed = ferror(self->file);
  if (fclose(self->file) != 0 || failed)
    status = FAIL(self->error, THUD_IO_ERROR, "cannot write %s/%s: %s", self->folder_name, name,
                  strerror(errno));
  if (status)
    unlinkat(self->folder, name, 0);
  return status;
}

static thud_status write_files(exporter *self) {
  for (;; self->frame++) {
    char name[64];
    snprintf(name, sizeof name, FRAME_NAME, self->frame);
    if (self->frame < self->info->frame_count) {
      const thud_status status = write_file(self, name, "UnstructuredGrid", put_frame);
      if (status)
        return status;
    } else if (unlinkat(self->folder, name, 0) != 0) { /* No more of a longer, earlier export. */
      return write_file(self, "frames.pvd", "Collection", put_list);
    }
  }
}

thud_status write_vtu(thud_trajectory *trajectory, const char *folder, thud_error *error) {
  exporter self = {.trajectory = trajectory,
                   .info = thud_trajectory_describe(trajectory),
                   .folder_name = folder,
                   .folder = -1,
                   .error = error};
  const thud_status made = make_folder(folder, error);
  if (made)
    return made;
  self.folder = open(folder, O_RDONLY | O_DIRECTORY);
  if (self.folder < 0)
    return FAIL(error, THUD_CANNOT_OPEN, "cannot write %s: %s", folder, strerror(errno));
  self.values = calloc((size_t)(thud_trajectory_width(trajectory, "/position") +
                                thud_trajectory_width(trajectory, "/stress")),
                       sizeof(double));
  const thud_status status = self.values ? write_files(&self) : FAIL_NO_MEMORY(error);
  free(self.values);
  close(self.folder);
  return status;
}

/* Run before a build. The layout of CHOLMOD's structs changes between versions, so one version's
   headers with another's code overwrite the stack; HDF5 notices such a mixture, and aborts. */
#include <cholmod.h>
#include <hdf5.h>
#include <stdbool.h>
#include <stdio.h>

enum { MISMATCH = 3 };

static bool matches(const char *name, int major, int minor, int loaded_major, int loaded_minor) {
  const bool same = major == loaded_major && minor == loaded_minor;
  if (!same)
    printf("The headers of %s are version %d.%d, but its library is %d.%d. Make CPPFLAGS, LDFLAGS, "
           "PKG_CONFIG_PATH and LD_LIBRARY_PATH name one installation.\n",
           name, major, minor, loaded_major, loaded_minor);
  return same;
}

int main(void) {
  int cholmod[3];
  unsigned major = 0, minor = 0, release = 0;
  cholmod_version(cholmod);
  H5get_libversion(&major, &minor, &release);
  const bool same =
      matches("CHOLMOD", CHOLMOD_MAIN_VERSION, CHOLMOD_SUB_VERSION, cholmod[0], cholmod[1]) &&
      matches("HDF5", H5_VERS_MAJOR, H5_VERS_MINOR, (int)major, (int)minor);
  return same ? 0 : MISMATCH;
}

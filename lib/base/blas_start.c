/* Keeps OpenBLAS from starting threads that a limit on memory, such as `ulimit -v`, cannot hold.

   As it is loaded, OpenBLAS starts a thread for each further core. Each maps a buffer of 128 MiB,
   and tries for ever if that fails; the process then spins, and hangs at exit or fork. OpenBLAS is
   initialized before any library or program that uses it, so no constructor can prevent this. The
   resolver of an indirect function can, as the loader calls it before every constructor. */
#include <sched.h>
#include <sys/resource.h>

#ifdef __GLIBC__

/* OpenBLAS chooses the numbers of threads unless they are set, and starts its server unless that is
   marked as running; some builds map a buffer even for a server of one thread. A program may still
   call openblas_set_num_threads. These addresses are NULL where OpenBLAS has no threads. */
extern int blas_num_threads __attribute__((weak)), blas_cpu_number __attribute__((weak)),
    blas_server_avail __attribute__((weak));

/* The buffer and a stack. The threads may start if they take at most an eighth of the limit. */
static const rlim_t bytes_per_thread = (rlim_t)136 << 20, share_of_limit = 8;

/* No sanitizer has started when these run. */
#define BEFORE_CONSTRUCTORS __attribute__((no_sanitize("address", "thread", "undefined")))

BEFORE_CONSTRUCTORS static int limit_is_tight(int resource) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return 0;
  cpu_set_t cores;
  const int count =
      sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
  return limit.rlim_cur / share_of_limit < (rlim_t)count * bytes_per_thread;
}

static void do_nothing(void) {}

BEFORE_CONSTRUCTORS __attribute__((used)) static void (*hold_back_threads(void))(void) {
  if (&blas_num_threads && &blas_cpu_number && &blas_server_avail && blas_num_threads == 0 &&
      (limit_is_tight(RLIMIT_AS) || limit_is_tight(RLIMIT_DATA)))
    blas_num_threads = blas_cpu_number = blas_server_avail = 1;
  return do_nothing;
}

void thud_blas_start(void) __attribute__((ifunc("hold_back_threads"), visibility("hidden")));

/* The loader resolves only a function that something calls. */
__attribute__((constructor)) static void refer_to_resolver(void) {
  thud_blas_start();
}

#endif

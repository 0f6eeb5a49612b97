#include "experiments/cli/sweep/system.h"

#include "experiments/cli/support.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 127, MOST_CORES = 8192 };

static volatile sig_atomic_t interrupted;

static void *need(void *memory) {
  if (!memory) {
    fputs("thud: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  return memory;
}

void *sweep_allocate(size_t count, size_t size) {
  return need(calloc(count > 0 ? count : 1, size));
}

__attribute__((format(printf, 1, 0))) static char *format_text(const char *format,
                                                               va_list arguments) {
  char *text = NULL;
  return need(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *sweep_text(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *const text = format_text(format, arguments);
  va_end(arguments);
  return text;
}

void sweep_append(char **text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *const tail = format_text(format, arguments);
  va_end(arguments);
  char *const whole = sweep_text("%s%s", *text, tail);
  free(tail);
  free(*text);
  *text = whole;
}

thud_status sweep_save(const char *path, const char *text, thud_error *error) {
  char *const draft = sweep_text("%s.part", path);
  FILE *const file = fopen(draft, "we");
  const bool written = file && fputs(text, file) >= 0;
  thud_status status = THUD_OK;
  if (!file || fclose(file) != 0 || !written || rename(draft, path) != 0) {
    status = FAIL(error, THUD_IO_ERROR, "%s: %s", path, strerror(errno));
    remove(draft);
  }
  free(draft);
  return status;
}

char *sweep_own_path(void) {
  char *const path = realpath("/proc/self/exe", NULL);
  return path ? path : sweep_text("%s", program_invocation_name);
}

/* A signal sent to the child before its exec would otherwise only set our flag, and be lost. */
static pid_t fork_without_handlers(void) {
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  const pid_t child = fork();
  if (child == 0)
    sweep_release_signals();
  sigprocmask(SIG_SETMASK, &before, NULL);
  return child;
}

/* Under OMP_PROC_BIND or OMP_PLACES, OpenMP's runtime binds this program to one core as it is
   loaded, and children would inherit that. Only .preinit_array runs early enough to see all the
   cores that the user allowed. */
static cpu_set_t allowed_cores[MOST_CORES / CPU_SETSIZE];

static void note_allowed_cores(void) {
  sched_getaffinity(0, sizeof allowed_cores, allowed_cores);
}

__attribute__((section(".preinit_array"),
               used)) static void (*const at_start)(void) = note_allowed_cores;

static bool starts_with_any(const char *text, const char *const *starts) {
  for (; starts && *starts; starts++)
    if (strncmp(text, *starts, strlen(*starts)) == 0)
      return true;
  return false;
}

/* A sweep fills the cores with cases. Threads within a case would only compete, and cases that
   bind themselves would all choose the first core. The caller frees the array. */
static char **child_environment(const char *const *hidden) {
  static const char *const threading[] = {"OMP_NUM_THREADS=",
                                          "OPENBLAS_NUM_THREADS=",
                                          "OMP_PROC_BIND=",
                                          "OMP_PLACES=",
                                          "GOMP_CPU_AFFINITY=",
                                          "KMP_AFFINITY=",
                                          NULL};
  static char one_thread[] = "OMP_NUM_THREADS=1", one_blas_thread[] = "OPENBLAS_NUM_THREADS=1";
  size_t count = 0;
  while (environ[count])
    count++;
  char **const variables = sweep_allocate(count + 3, sizeof *variables);
  char **next = variables;
  *next++ = one_thread;
  *next++ = one_blas_thread;
  for (size_t i = 0; i < count; i++)
    if (!starts_with_any(environ[i], threading) && !starts_with_any(environ[i], hidden))
      *next++ = environ[i];
  return variables;
}

pid_t sweep_spawn(const char *const *arguments, const char *const *hidden, int output,
                  int messages) {
  char **const variables = child_environment(hidden);
  const pid_t child = fork_without_handlers();
  if (child != 0) {
    free(variables);
    return child;
  }
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  sched_setaffinity(0, sizeof allowed_cores, allowed_cores);
  dup2(output, STDOUT_FILENO);
  dup2(messages, STDERR_FILENO);
  char *const *unchanged; /* execvpe is declared without const, but writes nothing. */
  memcpy(&unchanged, &arguments, sizeof unchanged);
  execvpe(arguments[0], unchanged, variables);
  dprintf(STDERR_FILENO, "thud: cannot run %s: %s\n", arguments[0], strerror(errno));
  _exit(CANNOT_EXECUTE);
}

char *sweep_capture(const char *const *arguments, const char *const *hidden) {
  FILE *const output = tmpfile();
  if (!output)
    return NULL;
  const pid_t child = sweep_spawn(arguments, hidden, fileno(output), STDERR_FILENO);
  int status = -1;
  if (child > 0)
    waitpid(child, &status, 0);
  char *text = NULL;
  if (status == 0) {
    const size_t size = (size_t)lseek(fileno(output), 0, SEEK_END);
    text = sweep_allocate(size + 1, 1);
    rewind(output);
    text[fread(text, 1, size, output)] = '\0';
  }
  fclose(output);
  return text;
}

static void note_signal(int number) {
  if (number != SIGCHLD)
    interrupted = true;
}

static void handle_signals(void (*handler)(int)) {
  const int numbers[] = {SIGINT, SIGTERM, SIGCHLD};
  const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    sigaction(numbers[i], &action, NULL);
}

void sweep_catch_signals(void) {
  handle_signals(note_signal);
}

void sweep_release_signals(void) {
  handle_signals(SIG_DFL);
}

bool sweep_interrupted(void) {
  return interrupted;
}

void sweep_pause(long milliseconds) {
  nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

#include "experiments/cli/plot/gnuplot.h"

#include "experiments/cli/support.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <unistd.h>

struct gnuplot {
  const char *script;
  FILE *program;  /* gnuplot's standard input. */
  FILE *messages; /* Its standard error. */
  FILE *image;    /* Its standard output. Having no name, it cannot outlast a Ctrl-C. */
  FILE *binary;   /* Images for it to read, through the descriptor that it inherits. */
  bool in_table, has_rows;
};

gnuplot *gnuplot_begin(const char *script) {
  gnuplot *plot = script ? malloc(sizeof *plot) : NULL;
  if (!plot)
    return NULL;
  *plot = (gnuplot){script, tmpfile(), tmpfile(), tmpfile(), tmpfile(), false, false};
  if (plot->program && plot->messages && plot->image && plot->binary)
    return plot;
  gnuplot_discard(plot);
  return NULL;
}

void gnuplot_discard(gnuplot *plot) {
  if (plot && plot->program)
    fclose(plot->program);
  if (plot && plot->messages)
    fclose(plot->messages);
  if (plot && plot->image)
    fclose(plot->image);
  if (plot && plot->binary)
    fclose(plot->binary);
  free(plot);
}

/* Whether a command can be written, which ends any table. */
static bool begin_command(gnuplot *plot) {
  if (!plot)
    return false;
  if (plot->in_table) /* gnuplot would complain of a table with no rows. */
    fputs(plot->has_rows ? "END\n" : "NaN NaN NaN NaN\nEND\n", plot->program);
  plot->in_table = plot->has_rows = false;
  return true;
}

/* gnuplot decodes octal escapes after it has looked for quotes, backquotes and macros. */
static void write_text(FILE *program, const char *text) {
  fputc('"', program);
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    fprintf(program, "\\%03o", *c < ' ' || *c == 0x7f ? (unsigned)'?' : *c);
  fputs("\"\n", program);
}

void gnuplot_number(gnuplot *plot, const char *name, double value) {
  /* With an exponent it is a real to gnuplot, whose integers divide as C's do. */
  if (begin_command(plot))
    fprintf(plot->program, isfinite(value) ? "%s = %.16e\n" : "%s = NaN\n", name, value);
}

void gnuplot_integer(gnuplot *plot, const char *name, int value) {
  if (begin_command(plot))
    fprintf(plot->program, "%s = %d\n", name, value);
}

void gnuplot_text(gnuplot *plot, const char *name, const char *text) {
  if (!begin_command(plot))
    return;
  fprintf(plot->program, "%s = ", name);
  write_text(plot->program, text);
}

void gnuplot_texts(gnuplot *plot, const char *name, const char *const *texts, size_t count) {
  if (!begin_command(plot))
    return;
  fprintf(plot->program, "array %s[%zu]\n", name, count);
  for (size_t i = 0; i < count; i++) {
    fprintf(plot->program, "%s[%zu] = ", name, i + 1);
    write_text(plot->program, texts[i]);
  }
}

void gnuplot_table(gnuplot *plot, const char *name) {
  if (!begin_command(plot))
    return;
  fprintf(plot->program, "$%s << END\n", name);
  plot->in_table = true;
}

void gnuplot_row(gnuplot *plot, const double *values, size_t count) {
  if (!plot)
    return;
  for (size_t i = 0; i < count; i++)
    fprintf(plot->program, isfinite(values[i]) ? "%.17g " : "NaN ", values[i]);
  fputc('\n', plot->program);
  plot->has_rows = true;
}

void gnuplot_binary(gnuplot *plot, const char *name, const void *bytes, size_t size) {
  if (!begin_command(plot))
    return;
  fprintf(plot->program, "%s = \"'/dev/fd/%d' binary skip=%ld\"\n", name, fileno(plot->binary),
          ftell(plot->binary));
  fwrite(bytes, 1, size, plot->binary);
}

/* All that gnuplot said, on one line. */
static void read_messages(FILE *messages, char *line, size_t size) {
  size_t length = 0;
  rewind(messages);
  for (int c = fgetc(messages); c != EOF && length + 1 < size; c = fgetc(messages))
    if (!isspace(c) || (length > 0 && line[length - 1] != ' '))
      line[length++] = isspace(c) ? ' ' : (char)c;
  line[length] = '\0';
}

static thud_status run(gnuplot *plot, const char *output, thud_error *error) {
  const int image = fileno(plot->image);
  /* Unless it is named as a file, gnuplot reads its standard input a byte at a time. */
  char name[] = "gnuplot", no_startup_file[] = "--default-settings", input[] = "/dev/stdin";
  char *arguments[] = {name, no_startup_file, input, NULL};
  /* In the plain C locale gnuplot warns of its degree sign. thud itself never reads the locale. */
  setenv("LC_ALL", "C.UTF-8", true);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(plot->program), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, image, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(plot->messages), STDERR_FILENO);
  pid_t child;
  const int refusal = posix_spawnp(&child, name, &streams, NULL, arguments, environ);
  posix_spawn_file_actions_destroy(&streams);
  if (refusal)
    return FAIL(error, THUD_IO_ERROR, "cannot start gnuplot (Debian's gnuplot-nox): %s",
                strerror(refusal));

  int outcome = -1;
  while (waitpid(child, &outcome, 0) < 0 && errno == EINTR)
    continue;
  char said[800];
  read_messages(plot->messages, said, sizeof said);
  if (outcome != 0 || lseek(image, 0, SEEK_END) <= 0)
    return FAIL(error, THUD_IO_ERROR, "gnuplot could not draw %s: %s", output, said);
  int tally = 0; /* The GIF terminal always counts its frames aloud. */
  sscanf(said, "%*d frames in animation sequence %n", &tally);
  if (said[tally])
    fprintf(stderr, "gnuplot: %s\n", said);
  return THUD_OK;
}

static bool copy(FILE *from, const char *path) {
  const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return false;
  off_t done = 0;
  ssize_t count = 1;
  while (count > 0)
    count = sendfile(descriptor, fileno(from), &done, INT_MAX);
  return close(descriptor) == 0 && count == 0;
}

static thud_status publish(FILE *image, const char *output, thud_error *error) {
  char *partial;
  if (asprintf(&partial, "%s.%ld.tmp", output, (long)getpid()) < 0)
    return FAIL_NO_MEMORY(error);
  thud_status status = THUD_OK;
  if (!copy(image, partial) || rename(partial, output) != 0) {
    const int cause = errno;
    const bool was_created = unlink(partial) == 0;
    status = FAIL(error, was_created ? THUD_IO_ERROR : THUD_CANNOT_OPEN, "cannot write %s: %s",
                  output, strerror(cause));
  }
  free(partial);
  return status;
}

static bool is_written(FILE *file) {
  return fflush(file) == 0 && !ferror(file) && fseek(file, 0, SEEK_SET) == 0;
}

thud_status gnuplot_draw(gnuplot *plot, const char *output, thud_error *error) {
  if (!plot)
    return FAIL(error, THUD_IO_ERROR, "cannot draw %s: no script, or no temporary file", output);
  const char *dot = strrchr(output, '.');
  gnuplot_text(plot, "FORMAT", dot ? dot + 1 : "");
  fprintf(plot->program, "%s\n%s\nunset multiplot\n", gnuplot_script("style"), plot->script);
  thud_status status =
      !is_written(plot->program) || !is_written(plot->binary)
          ? FAIL(error, THUD_IO_ERROR, "cannot write a temporary file: %s", strerror(errno))
          : run(plot, output, error);
  if (status == THUD_OK)
    status = publish(plot->image, output, error);
  gnuplot_discard(plot);
  return status;
}

#include "experiments/studies/study.h"

#include "base/input.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SUMMARY_BYTES = 1 << 20 };

void insist(thud_status status, const thud_error *error) {
  if (status != THUD_OK)
    give_up("%s", error->message);
}

path path_of(const char *format, ...) {
  path result;
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(result.text, sizeof result.text, format, arguments);
  va_end(arguments);
  if (length < 0 || length >= (int)sizeof result.text)
    give_up("a path is too long");
  return result;
}

/* `criterion` is "" for a figure that is only stated. */
__attribute__((format(printf, 5, 0))) static void add_row(study *s, double value,
                                                          const char *criterion, bool met,
                                                          const char *format, va_list arguments) {
  char label[160];
  vsnprintf(label, sizeof label, format, arguments);
  const char *const verdict = !*criterion ? "" : met ? "pass" : "FAIL";
  s->misses += !met;
  printf("  %-4s %-72s %11.5g  %s\n", verdict, label, value, criterion);
  fprintf(s->html,
          "<tr><td>%s</td><td class=\"number\">%.5g</td><td class=\"number\">%s</td>"
          "<td class=\"%s\">%s</td></tr>\n",
          label, value, criterion, met ? "pass" : "fail", verdict);
}

#define ADD_ROW(criterion, met)                                                                    \
  va_list arguments;                                                                               \
  va_start(arguments, label);                                                                      \
  add_row(s, value, criterion, met, label, arguments);                                             \
  va_end(arguments)

void state(study *s, double value, const char *label, ...) {
  ADD_ROW("", true);
}

void require_at_most(study *s, double value, double most, const char *label, ...) {
  char criterion[64];
  snprintf(criterion, sizeof criterion, "at most %.4g", most);
  ADD_ROW(criterion, value <= most);
}

void require_at_least(study *s, double value, double least, const char *label, ...) {
  char criterion[64];
  snprintf(criterion, sizeof criterion, "at least %.4g", least);
  ADD_ROW(criterion, value >= least);
}

void require_near(study *s, double value, double expected, double tolerance, const char *label,
                  ...) {
  char criterion[64];
  snprintf(criterion, sizeof criterion, "%.5g ± %.2g", expected, tolerance);
  ADD_ROW(criterion, fabs(value - expected) <= tolerance);
}

thud_trajectory *open_run(study *s, const char *name) {
  if (s->file_count == MAX_FILES)
    give_up("%s: a study reads at most %d files", s->name, MAX_FILES);
  thud_error error;
  thud_trajectory **const file = &s->files[s->file_count++];
  insist(thud_trajectory_open(path_of("%s/%s", s->data, name).text, file, &error), &error);
  if (strcmp(thud_trajectory_status(*file), "complete") != 0)
    give_up("%s: the run is %s", thud_trajectory_describe(*file)->path,
            thud_trajectory_status(*file));
  return *file;
}

/* The summary only names the files: it tells them from those of earlier lists. */
runs open_sweep(study *s, const char *folder, int least_count) {
  char *summary;
  size_t size;
  thud_error error;
  insist(thud_input_read(path_of("%s/%s/summary.csv", s->data, folder).text, MAX_SUMMARY_BYTES,
                         &summary, &size, &error),
         &error);
  runs cases = {&s->files[s->file_count], 0};
  for (char *rest = summary, *cell; (cell = strsep(&rest, ",\r\n"));) {
    const char *const extension = strrchr(cell, '.');
    if (extension && strcmp(extension, ".h5") == 0) {
      open_run(s, path_of("%s/%s", folder, cell).text);
      cases.count++;
    }
  }
  free(summary);
  if (cases.count < least_count)
    give_up("%s/%s: %d cases, where the study needs %d", s->data, folder, cases.count, least_count);
  return cases;
}

runs half_of(runs all, int half) {
  return (runs){half ? all.files + all.count / 2 : all.files, all.count / 2};
}

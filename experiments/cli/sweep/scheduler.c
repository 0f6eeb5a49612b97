#include "experiments/cli/sweep/scheduler.h"

#include "experiments/cli/support.h"
#include "experiments/cli/sweep/system.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_ARRAY_SIZE = 1001 }; /* Slurm's own. */

#define DIGITS "0123456789"
#define PLAIN_LETTERS "HOQsvW" /* sbatch's short options that take no value, and may be joined. */

/* Asks one cluster, or the local one when the name is empty. The user's variables could filter the
   answer, or send the question elsewhere. */
static char *ask(const char *program, const char *cluster, const char *const *words) {
  static const char *const hidden[] = {"SQUEUE_", "SCONTROL_", "SLURM_CLUSTERS=", NULL};
  enum { MOST_WORDS = 8 };
  char *const choice = sweep_text("--clusters=%s", cluster);
  const char *arguments[MOST_WORDS] = {program, *cluster ? choice : NULL};
  for (size_t i = *cluster ? 2 : 1; *words && i + 1 < MOST_WORDS; i++)
    arguments[i] = *words++;
  char *const answer = sweep_capture(arguments, hidden);
  free(choice);
  return answer;
}

/* Whether the word is a long option, which sbatch lets one cut to `shortest` letters. */
static bool is_option(const char *word, const char *option, size_t shortest) {
  const size_t length = strcspn(word, "=");
  return length >= shortest && strncmp(word, option, length) == 0;
}

/* The clusters that sbatch may choose from, between commas; empty for the local one. */
static char *chosen_clusters(sbatch_options options) {
  const char *list = NULL;
  for (size_t i = 0; i < options.count; i++) {
    const char *const word = options.words[i];
    const char *const next = i + 1 < options.count ? options.words[i + 1] : "";
    const char *const letter = word[0] == '-' ? word + 1 + strspn(word + 1, PLAIN_LETTERS) : "";
    if (is_option(word, "--clusters", strlen("--cluster")))
      list = strchr(word, '=') ? strchr(word, '=') + 1 : next;
    else if (*letter == 'M')
      list = letter[1] ? letter + 1 : next;
  }
  if (list)
    return sweep_text("%s", list);
  const char *const first = getenv("SBATCH_CLUSTERS"), *const second = getenv("SLURM_CLUSTERS");
  return sweep_text("%s%s%s", first ? first : "", first && second ? "," : "", second ? second : "");
}

static size_t least_of(size_t limit, const char *configuration, const char *name, size_t fallback) {
  const char *const found = strstr(configuration, name);
  const char *const equals = found ? strchr(found, '=') : NULL;
  const size_t value = equals ? strtoul(equals + 1, NULL, 10) : fallback;
  return value < limit ? value : limit;
}

thud_status scheduler_array_size(sbatch_options options, size_t *size, thud_error *error) {
  char *const clusters = chosen_clusters(options);
  thud_status status = THUD_OK;
  *size = SIZE_MAX;
  /* scontrol takes one cluster at a time, so the local one stands for "all". */
  for (char *rest = clusters; rest && status == THUD_OK;) {
    const char *const cluster = strsep(&rest, ",");
    char *const configuration = ask("scontrol", strcmp(cluster, "all") == 0 ? "" : cluster,
                                    (const char *[]){"show", "config", NULL});
    if (configuration) {
      *size = least_of(*size, configuration, "MaxArraySize", DEFAULT_ARRAY_SIZE);
      *size = least_of(*size, configuration, "max_array_tasks", *size);
    } else {
      status = FAIL(error, THUD_CANNOT_OPEN, "--slurm needs a cluster, and scontrol finds %s%s",
                    *cluster ? "none named " : "none", cluster);
    }
    free(configuration);
  }
  free(clusters);
  if (status == THUD_OK && *size == 0)
    return FAIL(error, THUD_INVALID_INPUT, "the cluster allows no job arrays");
  return status;
}

/* --quiet (-Q) withholds the job's number, and --wait (-W) delays it until the job has ended.
   Returns a copy of the word without them, or NULL when nothing is left. */
static char *without_quiet_or_wait(const char *word) {
  if (is_option(word, "--quiet", strlen("--qu")) || strcmp(word, "--wait") == 0)
    return NULL;
  char *const copy = sweep_text("%s", word);
  if (word[0] != '-' || !word[1])
    return copy;
  for (char *letter = copy + 1; *letter && strchr(PLAIN_LETTERS, *letter);)
    if (*letter == 'Q' || *letter == 'W')
      memmove(letter, letter + 1, strlen(letter));
    else
      letter++;
  if (copy[1])
    return copy;
  free(copy);
  return NULL;
}

/* A site's wrapper may print more than the job's name. */
static char *job_in(char *answer) {
  const char *job = "";
  for (char *rest = answer; rest;) {
    const char *const line = trim_blanks(strsep(&rest, "\n"));
    const char *const end = line + strspn(line, DIGITS);
    if (end > line && (!*end || *end == ';'))
      job = line;
  }
  return sweep_text("%s", job);
}

static size_t length_of(const char *const *words) {
  size_t count = 0;
  while (words[count])
    count++;
  return count;
}

char *scheduler_submit(const char *const *defaults, sbatch_options options,
                       const char *const *arguments) {
  const size_t before = length_of(defaults), after = length_of(arguments);
  const char **const words = sweep_allocate(before + options.count + after + 3, sizeof *words);
  char **const kept = sweep_allocate(options.count, sizeof *kept);
  words[0] = "sbatch";
  words[1] = "--parsable";
  const char **next = mempcpy(words + 2, defaults, before * sizeof *words);
  for (size_t i = 0; i < options.count; i++) {
    kept[i] = without_quiet_or_wait(options.words[i]);
    if (kept[i])
      *next++ = kept[i];
  }
  memcpy(next, arguments, after * sizeof *words);
  char *const answer = sweep_capture(words, (const char *[]){"SBATCH_WAIT=", NULL});
  char *const job = answer ? job_in(answer) : NULL;
  for (size_t i = 0; i < options.count; i++)
    free(kept[i]);
  free(kept);
  free(words);
  free(answer);
  return job;
}

/* `jobs` has a newline before and after each name. Asking for the jobs by number would fail as soon
   as the controller has forgotten them. */
static long count_on_cluster(const char *jobs, const char *cluster) {
  char *const user = sweep_text("--user=%u", (unsigned)getuid());
  char *const queue =
      ask("squeue", cluster,
          (const char *[]){"--noheader", "--all", "--array", "--format=%F", user, NULL});
  long count = queue ? 0 : -1;
  for (char *rest = queue; rest;) {
    const char *const number = trim_blanks(strsep(&rest, "\n"));
    char *const name = sweep_text("\n%s%s%s\n", number, *cluster ? ";" : "", cluster);
    count += *number && strstr(jobs, name);
    free(name);
  }
  free(queue);
  free(user);
  return count;
}

long scheduler_count_tasks(const char *jobs) {
  char *const framed = sweep_text("\n%s\n", jobs), *const lines = sweep_text("%s", jobs);
  char *asked = sweep_text("\n");
  long count = 0;
  for (char *rest = lines; rest && count >= 0;) {
    const char *const job = strsep(&rest, "\n");
    const char *const cluster = strchr(job, ';') ? strchr(job, ';') + 1 : "";
    char *const mark = sweep_text("\n;%s\n", cluster);
    if (*job && !strstr(asked, mark)) {
      const long more = count_on_cluster(framed, cluster);
      count = more < 0 ? -1 : count + more;
      sweep_append(&asked, "%s", mark);
    }
    free(mark);
  }
  free(asked);
  free(lines);
  free(framed);
  return count;
}

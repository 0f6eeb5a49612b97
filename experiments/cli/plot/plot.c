/* thud plot */
#include "experiments/cli/command.h"
#include "experiments/cli/plot/figure.h"
#include "experiments/cli/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: thud plot FILE -o DIR [--figure NAME] [--format FORMAT] [--beside OTHER]\n"
    "Draws a trajectory with gnuplot, and prints the path of each figure.\n\n"
    "  -o, --output DIR   Where to write; it is created if need be\n"
    "  --figure NAME      Draw only this one. A ball has motion, staircase and, when it was\n"
    "                     grabbed, hand. A body has mesh, mass, energy, residuals, impact and\n"
    "                     animation\n"
    "  --format FORMAT    png (the default), pdf or svg. An animation is always a GIF\n"
    "  --beside OTHER     Draw only comparison.gif: the bodies of FILE and OTHER, side by side\n";

typedef enum { OF_BALL, OF_HAND, OF_BODY, OF_TWO_BODIES } subject;

/* Each is drawn by plots/NAME.gp. */
typedef struct {
  const char *name;
  void (*feed)(figure *f);
  subject subject;
  bool moves;
} figure_kind;

static const figure_kind kinds[] = {
    {"motion", feed_ball, OF_BALL, false},
    {"staircase", feed_ball, OF_BALL, false},
    {"hand", feed_ball, OF_HAND, false},
    {"mesh", feed_mesh, OF_BODY, false},
    {"mass", feed_mass, OF_BODY, false},
    {"energy", feed_energy, OF_BODY, false},
    {"residuals", feed_residuals, OF_BODY, false},
    {"impact", feed_impact, OF_BODY, false},
    {"animation", feed_animation, OF_BODY, true},
    {"comparison", feed_comparison, OF_TWO_BODIES, true},
};

enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

typedef struct {
  const char *folder, *only, *format;
  thud_trajectory *run, *beside;
} request;

static bool is_wanted(const request *r, const figure_kind *kind) {
  if (r->only && strcmp(r->only, kind->name) != 0)
    return false;
  if (r->run->mesh)
    return kind->subject == (r->beside ? OF_TWO_BODIES : OF_BODY);
  return kind->subject == OF_BALL || (kind->subject == OF_HAND && r->run->hand_count > 0);
}

static thud_status draw(const request *r, const figure_kind *kind, thud_error *error) {
  char *path;
  if (asprintf(&path, "%s/%s.%s", r->folder, kind->name, kind->moves ? "gif" : r->format) < 0)
    return FAIL_NO_MEMORY(error);
  figure f = {
      .plot = gnuplot_begin(gnuplot_script(kind->name)), .run = r->run, .beside = r->beside};
  kind->feed(&f);
  thud_pool_release(&f.pool);
  if (f.status)
    gnuplot_discard(f.plot);
  else
    f.status = gnuplot_draw(f.plot, path, &f.error);
  if (!f.status)
    puts(path);
  free(path);
  *error = f.error;
  return f.status;
}

static thud_status draw_all(const request *r, thud_error *error) {
  if (r->beside && !(r->run->mesh && r->beside->mesh))
    return FAIL(error, THUD_INVALID_INPUT, "--beside compares bodies, and %s holds a ball",
                (r->run->mesh ? r->beside : r->run)->path);
  int wanted = 0;
  for (int i = 0; i < KIND_COUNT; i++)
    wanted += is_wanted(r, &kinds[i]);
  if (wanted == 0)
    return FAIL(error, THUD_INVALID_INPUT, "%s has no figure '%s' (see 'thud plot --help')",
                r->run->path, r->only);
  thud_status status = make_folder(r->folder, error);
  for (int i = 0; !status && i < KIND_COUNT; i++)
    if (is_wanted(r, &kinds[i]))
      status = draw(r, &kinds[i], error);
  return status;
}

int command_plot(int argc, char **argv) {
  request r = {0};
  const char *other = NULL;
  const command_option options[] = {{.name = "output", .letter = 'o', .value = &r.folder},
                                    {.name = "figure", .value = &r.only},
                                    {.name = "format", .value = &r.format},
                                    {.name = "beside", .value = &other},
                                    {0}};
  const command_operands operands =
      parse_arguments(argc, argv, &(command_syntax){help, options, "FILE", false});
  if (!r.folder)
    return usage_error(argv[0], "-o DIR is missing");
  if (!r.format)
    r.format = "png";
  if (strcmp(r.format, "png") != 0 && strcmp(r.format, "pdf") != 0 && strcmp(r.format, "svg") != 0)
    return usage_error(argv[0], "--format is png, pdf or svg, not '%s'", r.format);

  thud_error error;
  thud_status status = open_trajectory(operands.first, &r.run, &error);
  if (!status && other)
    status = open_trajectory(other, &r.beside, &error);
  if (!status)
    status = draw_all(&r, &error);
  thud_trajectory_close(r.run);
  thud_trajectory_close(r.beside);
  return conclude(status, &error);
}

/* Draws one figure with gnuplot, which starts without a shell and is never told a user's path.

     gnuplot *plot = gnuplot_begin(gnuplot_script("convergence"));
     gnuplot_text(plot, "key", "time.dt");
     gnuplot_table(plot, "errors");
     GNUPLOT_ROW(plot, dt, error);
     status = gnuplot_draw(plot, "errors.png", &error);

   Names are the program's own; values may be a user's. Only gnuplot_draw reports a failure, so the
   other functions accept the NULL that gnuplot_begin returns when it fails. */
#ifndef THUD_CLI_PLOT_GNUPLOT_H
#define THUD_CLI_PLOT_GNUPLOT_H

#include <stddef.h>
#include <thud/base.h>

typedef struct gnuplot gnuplot;

/* The text that plots/NAME.gp had when the program was built, or NULL. */
const char *gnuplot_script(const char *name);

/* The script's text must outlive the plot. It runs last: after the values, and plots/style.gp. */
gnuplot *gnuplot_begin(const char *script);

/* Defines a variable. A number that is not finite becomes NaN. */
void gnuplot_number(gnuplot *plot, const char *name, double value);

/* gnuplot's conditions and loops take no reals. */
void gnuplot_integer(gnuplot *plot, const char *name, int value);

/* No text can run as a command. Show it with `noenhanced`, or _ and ^ act as markup. */
void gnuplot_text(gnuplot *plot, const char *name, const char *text);

/* Defines an array of at least one text, indexed from 1. */
void gnuplot_texts(gnuplot *plot, const char *name, const char *const *texts, size_t count);

/* Starts the data block $NAME. A row of no values is a blank line: one breaks a curve, and two
   start the next `index`. */
void gnuplot_table(gnuplot *plot, const char *name);
void gnuplot_row(gnuplot *plot, const double *values, size_t count);
#define GNUPLOT_ROW(plot, ...)                                                                     \
  gnuplot_row(plot, (const double[]){__VA_ARGS__},                                                 \
              sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* Defines the text NAME, which stands for these bytes in `plot @NAME format=... array=...`. */
void gnuplot_binary(gnuplot *plot, const char *name, const void *bytes, size_t size);

/* Writes a .png, .pdf, .svg or .gif file, which appears only when whole, and frees the plot. */
thud_status gnuplot_draw(gnuplot *plot, const char *output, thud_error *error);

/* Frees a plot without drawing it. */
void gnuplot_discard(gnuplot *plot);

#endif

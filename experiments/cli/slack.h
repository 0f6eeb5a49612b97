/* How tight the promise "the energy does not rise" is for one run of a body. */
#ifndef THUD_CLI_SLACK_H
#define THUD_CLI_SLACK_H

#include "experiments/cli/series.h"

/* The slack and the largest rise on stdout, and a warning when the slack means too little. */
void print_slack(series_reader *reader);

#endif

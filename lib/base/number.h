/* Numbers as text, the same in every locale. */
#ifndef THUD_BASE_NUMBER_H
#define THUD_BASE_NUMBER_H

#include <stdbool.h>

typedef struct {
  char text[40];
} thud_number;

/* Reads the finite decimal number that starts at `text`, such as -1.5e3, and returns its end.
   Returns NULL for anything else: a blank, "nan", "inf", hexadecimal, or an overflow. */
const char *thud_number_scan(const char *text, double *value);

/* Likewise, when the number is the whole text. */
bool thud_number_parse(const char *text, double *value);

/* The value rounded to the fewest digits that read back to the same bits. The result lives to the
   end of the statement: printf("%s", thud_number_format(x).text). */
thud_number thud_number_format(double value);

#endif

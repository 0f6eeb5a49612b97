#include "base/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Switches this thread alone to the C locale, which the C library provides without allocating. */
static locale_t enter_c_locale(void) {
  return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
  freelocale(uselocale(previous));
}

const char *thud_number_scan(const char *text, double *value) {
  const locale_t previous = enter_c_locale();
  char *end = NULL;
  const double number = strtod(text, &end);
  leave_c_locale(previous);
  if (end == text || !isfinite(number))
    return NULL;
  for (const char *c = text; c < end; c++)
    if (!strchr("0123456789.+-eE", *c))
      return NULL;
  *value = number;
  return end;
}

bool thud_number_parse(const char *text, double *value) {
  const char *const end = thud_number_scan(text, value);
  return end && *end == '\0';
}

thud_number thud_number_format(double value) {
  const locale_t previous = enter_c_locale();
  thud_number number;
  /* A normal number that needs fewer than DBL_DIG digits ends in zeros there, which %g drops. */
  for (int digits = fabs(value) < DBL_MIN ? 1 : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    if (strtod(number.text, NULL) == value)
      break;
  }
  leave_c_locale(previous);
  return number;
}

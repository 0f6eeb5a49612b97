#include "harness.h"

#include <CUnit/Basic.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 2048 };

int run_suite(const char *name, const test_case *cases, size_t count) {
  if (CU_initialize_registry() != CUE_SUCCESS)
    return EXIT_FAILURE;
  CU_Suite *const suite = CU_add_suite(name, NULL, NULL);
  for (size_t i = 0; i < count; i++)
    CU_add_test(suite, cases[i].name, cases[i].run);
  CU_basic_set_mode(CU_BRM_VERBOSE);
  CU_basic_run_tests();
  const unsigned failed = CU_get_number_of_tests_failed();
  printf("%u passed, %u failed\n", CU_get_number_of_tests_run() - failed, failed);
  CU_cleanup_registry();
  return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

void assert_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, unsigned line) {
  const bool holds = fabs(actual - expected) <= tolerance;
  char message[MESSAGE_SIZE] = "";
  if (!holds)
    snprintf(message, sizeof message, "%s is %.17g, not within %g of %.17g", what, actual,
             tolerance, expected);
  CU_assertImplementation(holds, line, message, file, "", CU_FALSE);
}

void assert_at_most(double actual, double limit, const char *what, const char *file,
                    unsigned line) {
  const bool holds = actual <= limit;
  char message[MESSAGE_SIZE] = "";
  if (!holds)
    snprintf(message, sizeof message, "%s is %.17g, above %.17g", what, actual, limit);
  CU_assertImplementation(holds, line, message, file, "", CU_FALSE);
}

void assert_contains(const char *text, const char *part, const char *file, unsigned line) {
  char message[MESSAGE_SIZE];
  snprintf(message, sizeof message, "\"%s\" lacks \"%s\"", text, part);
  CU_assertImplementation(strstr(text, part) != NULL, line, message, file, "", CU_FALSE);
}

void fail_test(const char *what, const char *file, unsigned line) {
  CU_assertImplementation(CU_FALSE, line, what, file, "", CU_TRUE);
  abort(); /* Not reached: a fatal assertion jumps back to CUnit. */
}

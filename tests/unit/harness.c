#include "harness.h"

#include <CUnit/Basic.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MESSAGE_SIZE = 2048, DEFAULT_SECONDS = 600 };

static char expiry_message[MESSAGE_SIZE];

/* The test may hold any lock, so the suite cannot go on. */
static void expire(int signal_number) {
  (void)signal_number;
  const ssize_t written = write(STDOUT_FILENO, expiry_message, strlen(expiry_message));
  (void)written;
  _exit(EXIT_FAILURE);
}

static void start_timer(const char *test) {
  const char *const setting = getenv("TEST_SECONDS");
  const unsigned seconds = setting ? (unsigned)strtoul(setting, NULL, 10) : DEFAULT_SECONDS;
  snprintf(expiry_message, sizeof expiry_message, "\nTIMED OUT %s after %u s\n", test, seconds);
  signal(SIGALRM, expire);
  alarm(seconds);
}

static const test_case *suite_cases;

static void run_timed(void) {
  const test_case *test = suite_cases;
  while (strcmp(test->name, CU_get_current_test()->pName) != 0)
    test++;
  start_timer(test->name);
  test->run();
}

int run_suite(const char *name, const test_case *cases, size_t count) {
  if (CU_initialize_registry() != CUE_SUCCESS)
    return EXIT_FAILURE;
  suite_cases = cases;
  CU_Suite *const suite = CU_add_suite(name, NULL, NULL);
  for (size_t i = 0; i < count; i++)
    CU_add_test(suite, cases[i].name, run_timed);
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

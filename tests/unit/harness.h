/* What every CUnit suite shares: a main function, and comparisons that NaN fails. */
#ifndef THUD_TESTS_HARNESS_H
#define THUD_TESTS_HARNESS_H

#include <CUnit/CUnit.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char *name;
  void (*run)(void);
} test_case;

#define TEST(function)                                                                             \
  { #function, function }

#define SUITE(...)                                                                                 \
  int main(void) {                                                                                 \
    static const test_case cases[] = {__VA_ARGS__};                                                \
    return run_suite(__FILE__, cases, sizeof cases / sizeof cases[0]);                             \
  }

#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
  assert_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define ASSERT_AT_MOST(actual, limit) assert_at_most(actual, limit, #actual, __FILE__, __LINE__)
#define ASSERT_CONTAINS(text, part) assert_contains(text, part, __FILE__, __LINE__)

/* Ends the test on failure, in a way that the static analyser understands. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_test(#condition, __FILE__, __LINE__))

int run_suite(const char *name, const test_case *cases, size_t count);
void assert_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, unsigned line);
void assert_at_most(double actual, double limit, const char *what, const char *file, unsigned line);
void assert_contains(const char *text, const char *part, const char *file, unsigned line);
_Noreturn void fail_test(const char *what, const char *file, unsigned line);

#endif

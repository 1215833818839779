/* What unit tests share. A test program is one cmocka group, run by RUN_TESTS. */
#ifndef NLDP_TESTS_CHECK_H
#define NLDP_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"
#include "numeric/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test(name)

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        random_init();                                                                             \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* cmocka leaves a failed test by longjmp; the abort tells the static analyser so. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* A call that takes `&err` succeeds, or fails with a message that contains `part`. */
#define assert_ok(call, err) require(call, "%s failed: %s", #call, (err).message)
#define assert_refused(call, err, part)                                                            \
    require(!(call) && strstr((err).message, part), "%s gave '%s'", #call, (err).message)

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double got_ = (value), wanted_ = (expected), within_ = (tolerance);                  \
        require(fabs(got_ - wanted_) <= within_, "%s is %.12g, not %.12g within %.3g", #value,     \
                got_, wanted_, within_);                                                           \
    } while (0)

#endif

/* Turns a fuzz target, included before this, into a unit test of its kept inputs. */
#ifndef NLDP_TESTS_FUZZ_REPLAY_H
#define NLDP_TESTS_FUZZ_REPLAY_H

#include "../unit/check.h"
#include "fuzz.h"

#include "base/text.h"

#include <glob.h>

static inline void replay_inputs(const char *target)
{
    static uint8_t bytes[1 << 16];
    const char *top = getenv("NLDP_SOURCE");
    char *pattern = text_format("%s/tests/fuzz/inputs/%s/*", top ? top : ".", target);
    glob_t inputs;
    require(glob(pattern, 0, NULL, &inputs) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        FILE *file = fopen(inputs.gl_pathv[i], "rb");
        require(file, "cannot open %s", inputs.gl_pathv[i]);
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        assert_int_equal(LLVMFuzzerTestOneInput(bytes, size), 0);
    }
    globfree(&inputs);
    free(pattern);
}

#define REPLAY(target)                                                                             \
    TEST(kept_inputs_break_no_promise)                                                             \
    {                                                                                              \
        replay_inputs(target);                                                                     \
    }                                                                                              \
    RUN_TESTS(CASE(kept_inputs_break_no_promise))

#endif

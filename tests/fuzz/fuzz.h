/* What the fuzz targets share. Each NAME.c here defines LLVMFuzzerTestOneInput, and aborts when an
 * input breaks a promise. `run` drives it with libFuzzer; tests/unit/test_fuzz_NAME.c replays the
 * inputs kept in inputs/NAME with any compiler. */
#ifndef NLDP_TESTS_FUZZ_H
#define NLDP_TESTS_FUZZ_H

#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define promise(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: broken promise: %s\n", __FILE__, __LINE__, #condition);        \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* A file of our own, to be unlinked. */
struct scratch {
    char path[512];
};

static inline struct scratch scratch_file(const void *bytes, size_t size, const char *extension)
{
    struct scratch file;
    const char *folder = getenv("TMPDIR");
    snprintf(file.path, sizeof file.path, "%s/nldp-XXXXXX%s", folder ? folder : "/tmp", extension);
    const int descriptor = mkstemps(file.path, (int)strlen(extension));
    promise(descriptor >= 0 && write(descriptor, bytes, size) == (ssize_t)size);
    close(descriptor);
    return file;
}

#endif

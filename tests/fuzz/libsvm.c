/* The LIBSVM reader. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reading(bytes, size, "libsvm");
}

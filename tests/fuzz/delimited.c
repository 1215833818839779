/* Delimited text, and with it gzip, the encodings and the choice of a format. */
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reading(bytes, size, NULL);
}

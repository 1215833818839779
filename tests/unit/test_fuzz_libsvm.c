/* Replays the inputs kept for a fuzz target. */
#include "../fuzz/libsvm.c" /* NOLINT(bugprone-suspicious-include): the target is the test */
#include "../fuzz/replay.h"

REPLAY("libsvm")

/* Replays the inputs kept for a fuzz target. */
#include "../fuzz/model.c" /* NOLINT(bugprone-suspicious-include): the target is the test */
#include "../fuzz/replay.h"

REPLAY("model")

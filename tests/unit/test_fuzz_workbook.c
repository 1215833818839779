/* Replays the inputs kept for a fuzz target. */
#include "../fuzz/replay.h"
#include "../fuzz/workbook.c" /* NOLINT(bugprone-suspicious-include): the target is the test */

REPLAY("workbook")

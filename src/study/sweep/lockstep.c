/* One turn of runs that share their noise. */
#include "study/sweep/lockstep.h"

#include "base/memory.h"

/* The length of a turn, in seconds. The variates of a shared turn should fit the second-level
 * cache. A run that is alone stops only so that its progress can be shown. */
static const double SHARED_TURN = 5e-5, LONE_TURN = 0.02;

static void advance(struct lockstep_run *self, struct run_stop stop)
{
    self->failed = !run_advance(self->run, stop, &self->failure);
}

bool lockstep_turn(struct lockstep *lockstep, struct tape *tape)
{
    struct lockstep_run *going[LOCKSTEP_MOST_RUNS];
    size_t count = 0;
    for (struct lockstep_run *one = lockstep->runs; one < lockstep->runs + lockstep->count; one++) {
        if (!one->failed && !run_done(one->run)) {
            going[count++] = one;
        }
    }
    if (count == 1) {
        advance(going[0], (struct run_stop){.seconds = LONE_TURN});
    } else if (count > 1) {
        const size_t before = going[0]->run->steps;
        tape_start(tape, TAPE_RECORDING);
        advance(going[0], (struct run_stop){.seconds = SHARED_TURN});
        const size_t steps = size_max(1, going[0]->run->steps - before);
        for (size_t i = 1; i < count; i++) {
            tape_start(tape, TAPE_PLAYING);
            advance(going[i], (struct run_stop){.steps = steps, .seconds = LONE_TURN});
        }
        tape_stop();
    }
    return count > 0;
}

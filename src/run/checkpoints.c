/* Taking checkpoints, dropping them, and resuming from one. */
#include "run/checkpoints.h"

#include "base/memory.h"

#include <stdlib.h>

/* A state of more numbers than this is not kept, and going back then replays from an earlier
 * step. */
enum { LARGEST_STATE = 20000 };

bool checkpoint_take_model(struct checkpoint *checkpoint, const struct run *run, size_t stage)
{
    struct error ignored;
    const struct model *model = run->learner->model;
    checkpoint->step = run->steps;
    checkpoint->stage = stage;
    checkpoint->error = NAN;
    if (!model) {
        return false;
    }
    return model_copy(&checkpoint->model, model, &ignored);
}

/* Returns a copy of the learner's state, which the caller frees with memory_free, or NULL if it
 * cannot be kept. The first call of learner_keep only counts the numbers, and the second copies
 * them. */
static double *keep_state(struct learner *learner)
{
    struct error ignored;
    struct kept_state state = {0};
    if (!learner_keep(learner, &state) || state.count > LARGEST_STATE) {
        return NULL;
    }
    state = (struct kept_state){
        .numbers = memory_alloc(state.count, sizeof *state.numbers, "a checkpoint", &ignored)};
    if (state.numbers) {
        learner_keep(learner, &state);
    }
    return state.numbers;
}

void checkpoints_add(struct run *run, size_t stage)
{
    struct checkpoint checkpoint = {0};
    const struct words *names = &run->watch.names;
    if (run->request.unwatched) {
        return;
    }
    const bool has_model = checkpoint_take_model(&checkpoint, run, stage);
    if (!has_model && names->count == 0) {
        return;
    }
    checkpoint.curve = (size_t)learner_value_for(run->learner, USE_CURVE_OF).number;
    checkpoint.state = keep_state(run->learner);
    checkpoint.watched = names->count > 0 ? xcalloc(names->count, sizeof(double)) : NULL;
    for (uint32_t i = 0; i < names->count; i++) {
        checkpoint.watched[i] = run->watch.read(run, words_at(names, i));
    }
    run->checkpoints =
        xrealloc(run->checkpoints, run->checkpoint_count + 1, sizeof *run->checkpoints);
    run->checkpoints[run->checkpoint_count++] = checkpoint;
}

void checkpoints_keep_first(struct run *run, size_t count)
{
    for (; run->checkpoint_count > count; run->checkpoint_count--) {
        struct checkpoint *last = &run->checkpoints[run->checkpoint_count - 1];
        model_free(&last->model);
        memory_free(last->state);
        free(last->watched);
    }
}

size_t checkpoints_resume(const struct run *run, struct learner *learner, size_t steps)
{
    for (size_t i = run->checkpoint_count; i-- > 0;) {
        const struct checkpoint *checkpoint = &run->checkpoints[i];
        if (checkpoint->state && checkpoint->step <= steps) {
            learner_keep(learner, &(struct kept_state){checkpoint->state, .loading = true});
            return checkpoint->step;
        }
    }
    return 0;
}

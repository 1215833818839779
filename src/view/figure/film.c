/* The film of a run: which of its checkpoints become frames, and drawing them. */
#include "view/figure/film.h"

#include "base/memory.h"
#include "run/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A film ends with HELD_FRAMES copies of the final model, so that it rests before it repeats. */
enum { MOST_FRAMES = 48, HELD_FRAMES = 8, ROWS_IN_FRAME = 1000 };

/* Fills `chosen` with the checkpoints that become frames, and returns how many. The stages that
 * have several checkpoints share the frames equally. Within a stage the frames are closest together
 * at the start, where the model changes most. */
static size_t choose_checkpoints(const struct run *run, size_t chosen[MOST_FRAMES])
{
    const struct checkpoint *at = run->checkpoints;
    size_t stages = 0, count = 0;
    for (size_t i = 0; i < run->checkpoint_count; i++) {
        const bool second_of_stage =
            i > 0 && at[i].stage == at[i - 1].stage && (i == 1 || at[i].stage != at[i - 2].stage);
        if (second_of_stage) {
            stages++;
        }
    }
    for (size_t first = 0, end = 0; first < run->checkpoint_count; first = end) {
        while (end < run->checkpoint_count && at[end].stage == at[first].stage) {
            end++;
        }
        const size_t frames =
            size_min(end - first, (MOST_FRAMES - LEARNER_MAX_STAGES) / size_max(stages, 1));
        for (size_t i = 0; i < frames; i++) {
            const double share = frames > 1 ? (double)i / (double)(frames - 1) : 0;
            const size_t index =
                first + i + (size_t)(pow(share, 3) * (double)(end - first - frames));
            if (at[index].step < run->steps) {
                chosen[count++] = index;
            }
        }
    }
    return count;
}

/* Draws the first run as it was at `*checkpoint`, or as it is now if `checkpoint` is NULL. */
static bool draw_frame(struct scatter *scatter, struct figure *frame, struct named_run *runs,
                       size_t count, const size_t *checkpoint, struct error *err)
{
    struct run *run = runs[0].run;
    const struct checkpoint *then = checkpoint ? &run->checkpoints[*checkpoint] : NULL;
    const double error = checkpoint ? run_checkpoint_error(run, *checkpoint) : run_error(run);
    struct text title = {0};
    text_printf(&title, "%s, step %s", run->name,
                format_count(then ? then->step : run->steps).text);
    text_printf(&title, ", %s", then ? run->learner->stages[then->stage].name : run_stage(run));
    if (!isnan(error)) {
        text_printf(&title, ": test error %.4f", error);
    }
    figure_set_title(frame, text_string(&title));
    text_free(&title);

    /* The past is drawn from a stand-in that has a model but no learner, like a restored run. */
    struct run past = {.name = run->name,
                       .task = run->task,
                       .data = run->data,
                       .latest = then ? *then : run->latest};
    runs[0].run = then ? &past : run;
    const bool ok = scatter_figure(scatter, frame, ROWS_IN_FRAME, runs, count, err);
    runs[0].run = run;
    for (size_t i = 0; i < frame->series_count; i++) {
        frame->series[i].look.coarse = true;
    }
    return ok;
}

bool film_figure(struct scatter *scatter, struct figure *film, const struct named_run *runs,
                 size_t count, struct progress *progress, struct error *err)
{
    size_t chosen[MOST_FRAMES];
    const size_t moving = choose_checkpoints(runs[0].run, chosen), frames = moving + HELD_FRAMES;
    if (moving == 0) {
        return error_blame(
            err, "to", "this %s run has had just one model, so nothing would move; draw it as .png",
            runs[0].run->name);
    }
    struct named_run *shown_runs = xcalloc(count, sizeof *shown_runs);
    memcpy(shown_runs, runs, count * sizeof *shown_runs);
    film->film = true;
    bool ok = true;
    for (size_t i = 0; ok && i < frames; i++) {
        ok = progress_report(progress, "drawing frames", (double)i, (double)frames, err);
        if (ok) {
            const size_t *checkpoint = i < moving ? &chosen[i] : NULL;
            ok = draw_frame(scatter, figure_add_part(film, NULL), shown_runs, count, checkpoint,
                            err);
        }
    }
    /* The ranges only grow from frame to frame, so those of the last frame suit every frame. */
    for (size_t i = 0; ok && i < frames; i++) {
        const struct figure *last = &film->parts[frames - 1];
        axis_fix(&film->parts[i].x, last->x.min, last->x.max);
        axis_fix(&film->parts[i].y, last->y.min, last->y.max);
        film->parts[i].to_scale = last->to_scale;
    }
    free(shown_runs);
    return ok;
}

/* Gathers the warnings about an experiment's trials into the note under its table. */
#include "study/sweep/caveats.h"

#include "results/results.h"

void caveats_add(struct caveats *caveats, const struct trials *trials, size_t index,
                 const struct grid *grid)
{
    const struct trial *trial = &trials->items[index];
    caveats->ignored |= trial->ignored;
    if (trial_failed(trial)) {
        caveats->finished++;
        if (caveats->failed++ == 0) {
            trials_blame(trials, index, grid, &caveats->failure);
        }
    } else if (trial->state == TRIAL_DONE) {
        const size_t learner = axis_position(&grid->axes[0], trial->address.cell);
        const uint64_t bit = UINT64_C(1) << learner % 64;
        const char *remark = trials_remark(trials, index);
        caveats->finished++;
        caveats->trusts |= 1U << trial->trust;
        if (remark && !(caveats->remarked & bit)) {
            caveats->remarked |= bit;
            text_printf(&caveats->sentences, "%s %s.\n", grid->axes[0].words[learner], remark);
        }
    }
}

bool caveats_need_column(const struct caveats *caveats)
{
    const bool several = (caveats->trusts & (caveats->trusts - 1)) != 0;
    return several || caveats->trusts == 1U << TRUST_NONE;
}

size_t caveats_ignored_cell(struct caveats *caveats, const struct grid *grid, uint64_t axes,
                            struct cell *out)
{
    grid_name_axes(grid, axes, &caveats->names);
    *out = (struct cell){"ignored", .text = text_string(&caveats->names)};
    return axes != 0;
}

void caveats_note(const struct caveats *caveats, const char *lead, struct table *table)
{
    struct text note = {0};
    text_printf(&note, "%s%s", lead, lead[0] ? "\n" : "");
    if (caveats->failed > 0) {
        text_printf(&note, "%s of %s trials failed. The first was %s.\n",
                    format_count(caveats->failed).text, format_count(caveats->finished).text,
                    caveats->failure.message);
    }
    if (caveats->ignored) {
        text_add(&note, RESULTS_NO_EFFECT " marks a key that did not apply: that row is the same "
                                          "run, whatever the key's value.\n");
    }
    if (caveats->of_data) {
        text_printf(&note, "%s\n", caveats->of_data);
    }
    text_add(&note, text_string(&caveats->sentences));
    if (note.length > 0) {
        note.bytes[note.length - 1] = '\0';
        table_hint(&table->hints.note, note.bytes);
    }
    text_free(&note);
}

void caveats_free(struct caveats *caveats)
{
    text_free(&caveats->sentences);
    text_free(&caveats->names);
}

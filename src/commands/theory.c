/* theory: what the formulas say. */
#include "study/theory/theory.h"
#include "lang/command/command.h"

/* Fills in topic number `index` as a subject of the command, or returns false past the last. */
static bool get_topic(size_t index, struct subject *subject)
{
    const struct topic *topic = topics;
    while (topic->name && topic < topics + index) {
        topic++;
    }
    *subject = (struct subject){topic->name, topic->summary, topic->manual, topic->example,
                                .options = topic->keys};
    return topic->name != NULL;
}

static const struct catalog catalog_topics = {"topic", get_topic};

static bool run_theory(struct call *call, struct error *err)
{
    struct grid grid = {0};
    bool ok = true;
    for (const struct pair *pair = call->pairs; ok && pair < call->pairs + call->pair_count;
         pair++) {
        ok = grid_add_numbers(&grid, pair->spec->name, pair->value->numbers, pair->value->count,
                              err);
    }
    const struct topic *topic = &topics[call_argument(call, 0)->index];
    if (ok) {
        ok = call_yield_table(call, theory_table(topic, &grid, err));
    }
    grid_free(&grid);
    return ok;
}

const struct command command_theory = {
    .name = "theory",
    .group = GROUP_THEOREMS,
    .usage = "theory TOPIC [KEY=LIST]...",
    .summary = "evaluate a theorem's formulas",
    .manual =
        "Computes what a theorem predicts, without running a learner. Any option of the topic may "
        "be a list, and the table has a row for each combination. Name the table to keep it, and "
        "plot it over a measured one.\n\n"
        "Constants and logarithms that a theorem hides are taken as 1. The sample sizes n and m "
        "can be too large to store, so the columns log10n and log10m give their logarithms too.",
    .example = "theory hinge alpha=0.5,0.25,0.1\n"
               "expected = theory moment d=10 n=1k,10k,100k",
    .words = {{"TOPIC", WORD_SUBJECT, NEED_GIVEN, .catalog = &catalog_topics}},
    .further = FURTHER_LISTS,
    .result = RESULT_PRINTED,
    .run = run_theory,
};

/* rebuild: bring back a table that a saved session has written out. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/session/evaluate.h"
#include "lang/value/table_literal.h"

#include <stdlib.h>

static bool rebuild(struct call *call, struct error *err)
{
    struct value **values = xcalloc(call->argument_count, sizeof(struct value *));
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        values[i] = evaluate(call->session, call->arguments[i].expression, err);
        ok = values[i] != NULL;
    }
    struct table *table = ok ? table_from_literal(values, call->argument_count, err) : NULL;
    for (size_t i = 0; i < call->argument_count; i++) {
        value_release(values[i]);
    }
    free(values);
    return call_yield_table(call, table);
}

const struct command command_rebuild = {
    .name = "rebuild",
    .group = GROUP_SESSION,
    .usage = "rebuild PART, ...",
    .summary = "bring back a table in a saved session",
    .manual =
        "You never need to type this command; use 'append' to make a table. If you stop a sweep "
        "with Ctrl-C, a replay could not stop at the same moment. So a saved session stores the "
        "unfinished table, with its trials, as a 'rebuild' line.",
    .example = "t = rebuild \"numbers\", \"eps\", \"key\", \"\", 0, [1, 2], \"end\"\n"
               "print t.eps",
    .words = {{"PART", WORD_EXPRESSIONS, .need = NEED_GIVEN}},
    .result = RESULT_PRINTED,
    .run = rebuild,
};

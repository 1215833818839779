/* Choosing the data set that a model is applied to. */
#include "commands/test_rows.h"

#include "formats/read.h"
#include "lang/command/command.h"
#include "run/run.h"

const struct dataset *choose_test_data(const struct call *call, struct error *err)
{
    for (const struct option_spec *const *option = OPTION_TABLE(READ_DIALECT_OPTIONS); *option;
         option++) {
        if (settings_has(&call->settings, *option)) {
            error_blame(err, (*option)->name, "%s= says how to read a file, and none is named",
                        (*option)->name);
            return NULL;
        }
    }
    const struct run *run = call_argument(call, 0)->value->run;
    const struct argument *named = call_argument(call, 1);
    if (named) {
        return named->value->data;
    }
    if (run->data) {
        return run->data;
    }
    const char *newest = session_newest(call->session, VALUE_DATA);
    if (!newest) {
        error_set(err, "a restored run has no test rows; name a file, as in '%s run test.csv'",
                  call->command->name);
        return NULL;
    }
    return session_get(call->session, newest)->data;
}

/* restore: a saved model, as a run. */
#include "lang/command/command.h"
#include "run/model_file.h"

static bool restore(struct call *call, struct error *err)
{
    struct run *run = run_restore(call_argument(call, 0)->path, err);
    if (run) {
        call_yield(call, value_run(run, NULL));
    }
    return run != NULL;
}

const struct command command_restore = {
    .name = "restore",
    .group = GROUP_LEARNING,
    .usage = "restore FILE.json",
    .summary = "bring back a saved model",
    .manual =
        "Reads a model that 'save' wrote, and gives it as a finished run. The run predicts "
        "exactly what the original did, and knows what privacy was spent on it. It has no data, "
        "and so no error or history. To measure it, use 'evaluate' with a data set or a file.",
    .example = "load wdbc\n"
               "learn moment eps=8\n"
               "save run model.json\n"
               "again = restore model.json\n"
               "evaluate again data",
    .words = {{"FILE", WORD_INPUT, .need = NEED_GIVEN}},
    .result = RESULT_STORED,
    .run = restore,
};

/* Saved models: any bytes are refused with a message, or give a run that saves and restores. */
#include "fuzz.h"

#include "lang/scripted/scripted_class.h"
#include "run/model_file.h"
#include "run/predict.h"

static void try_predicting(const struct run *run)
{
    static const char rows[] = "x1,x2,age,town,y\n1,-2,30,Rome,1\n,1e300,?,Oslo,-1\n";
    const struct scratch file = scratch_file(rows, strlen(rows), "");
    const struct settings none = {0};
    const struct read_request request = {.path = file.path, .settings = &none};
    struct text warnings = {0};
    struct error err;
    table_release(run_predict(run, &request, &warnings, &err));
    table_release(run_evaluate_file(run, &request, &warnings, &err));
    text_free(&warnings);
    unlink(file.path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    random_init();
    rules_compile_with(scripted_rule_compile);
    memory_set_limit((size_t)64 << 20);
    const struct scratch file = scratch_file(bytes, size, "");
    struct error err = {0};
    struct run *run = run_restore(file.path, &err);
    promise(run || err.message[0]);
    if (run) {
        try_predicting(run);
        promise(run_save(run, file.path, &err));
        struct run *again = run_restore(file.path, &err);
        promise(again);
        run_free(again);
    }
    run_free(run);
    unlink(file.path);
    return 0;
}

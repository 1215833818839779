/* delete: forget variables. */
#include "lang/command/command.h"
#include "lang/interp/define.h"

/* Checks every name before it deletes any, so that a failure deletes nothing. */
static bool delete_variables(struct call *call, struct error *err)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *name = call->arguments[i].text;
        if (!session_get(call->session, name) &&
            !library_find(call->session->library, name_of(name))) {
            return session_refuse_unknown(call->session, name, err);
        }
    }
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *name = call->arguments[i].text;
        if (session_get(call->session, name)) {
            variables_remove(&call->session->variables, name);
        } else {
            session_put_routine(call->session, name, NULL);
        }
    }
    return true;
}

const struct command command_delete = {
    .name = "delete",
    .group = GROUP_SESSION,
    .usage = "delete NAME...",
    .summary = "forget variables, and free their memory",
    .manual =
        "NAME is a variable. If there is no such variable, your own function, randomizer, "
        "learner or generator of that name is forgotten. A run keeps the data set that it learned "
        "from, so delete the run too if you want that memory back.",
    .example = "big = generate sphere d=5 n=1000\n"
               "delete big\n"
               "print defined(big)",
    .words = {{"NAME", WORD_NAME, .need = NEED_GIVEN, .repeats = true}},
    .run = delete_variables,
};

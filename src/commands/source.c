/* source: run a script. */
#include "lang/command/command.h"
#include "lang/interp/script.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct option_spec option_script_seed = {
    "seed",
    .type = OPTION_COUNT,
    .min = 0,
    .max = LARGEST_SEED,
    .computed = "none",
    .help = "set the seed first, and ignore any 'seed N' in the script, as --seed does"};

/* Fails unless each NAME=VALUE of `call` can set a variable to a list. */
static bool check_defaults(const struct call *call, struct error *err)
{
    for (const struct pair *pair = call->pairs; pair < call->pairs + call->pair_count; pair++) {
        if (!session_check_name(call->session, pair->key, err)) {
            return false;
        }
        if (!(pair->value->kind & VALUE_LIST)) {
            return error_set(err, "%s= takes numbers or strings, not %s", pair->key,
                             value_noun(pair->value).text);
        }
    }
    return true;
}

/* Sets the variables that `call` gives, so that the script's `default` lines leave them alone. */
static void override_defaults(const struct call *call)
{
    struct session *session = call->session;
    for (size_t i = 0; i < call->pair_count; i++) {
        const struct pair *pair = &call->pairs[i];
        journal_add_assignment(&session->journal, pair->key, pair->value);
        variables_put(&session->variables, pair->key, value_retain(pair->value))->defined = true;
    }
}

static void release_defaults(const struct call *call)
{
    for (size_t i = 0; i < call->pair_count; i++) {
        struct variable *variable = variables_find(&call->session->variables, call->pairs[i].key);
        if (variable) {
            variable->defined = false;
        }
    }
}

static void lock_seed(struct session *session, uint64_t number)
{
    char *line = text_format("seed %" PRIu64 "\n", number);
    journal_add_departure(&session->journal, line);
    free(line);
    seed_choose(&session->seed, number);
    session->seed.locked = true;
}

static bool source(struct call *call, struct error *err)
{
    /* A saved session gets the file's commands in place of this line, because the file may later be
     * edited or saved over. */
    call_replay(call, "%s", "");
    if (!check_defaults(call, err)) {
        return false;
    }
    struct session *session = call->session;
    const bool was_locked = session->seed.locked;
    if (settings_has(&call->settings, &option_script_seed)) {
        lock_seed(session, settings_count(&call->settings, &option_script_seed));
    }
    override_defaults(call);
    const bool ran = script_source(session, call->arguments[0].path, err);
    release_defaults(call);
    session->seed.locked = was_locked;
    return ran;
}

const struct command command_source = {
    .name = "source",
    .group = GROUP_SESSION,
    .usage = "source FILE [NAME=VALUE]...",
    .summary = "run a script",
    .manual =
        "Runs the commands in FILE as if you had typed them, with your variables. The script "
        "stops at its first error, and what it did before stays done. A 'quit' in the script ends "
        "only that file. A saved session holds the commands that the script ran, and so does not "
        "need the file.\n\n"
        "NAME=VALUE sets a variable first, and overrides the script's line 'default NAME = ...'. "
        "A relative file name is looked for in the working directory, and then beside the script "
        "that is running.",
    .example = "answer = 6 * 7\n"
               "save session answer.nldp\n"
               "delete answer\n"
               "source answer.nldp\n"
               "print answer",
    .words = {{"FILE", WORD_INPUT, .need = NEED_GIVEN}},
    .options = OPTION_TABLE(&option_script_seed),
    .further = FURTHER_FREE,
    .run = source,
};

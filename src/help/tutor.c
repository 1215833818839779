/* Running the parts of an exercise beside the student's session. */
#include "help/tutor.h"

#include "base/memory.h"
#include "lang/interp/define.h"
#include "lang/value/functions.h"
#include "study/verify/verdict.h"

#include <stdlib.h>
#include <string.h>

/* Checks and hints always draw from this seed, so the same work always gets the same verdict. */
enum { CHECK_SEED = 1 };

/* Opens an inner session that speaks whenever the student's session would. */
static struct session *open_aside(const struct session *session, uint64_t seed)
{
    struct session *inner = session_open_inner(session, seed);
    inner->flags.quiet = session_quiet(session);
    inner->depth++;
    return inner;
}

/* Runs `part` in `inner`. A failure there is the author's, so the error names the script's line. */
static bool run_authored(const struct exercise *exercise, const struct exercise_part *part,
                         struct session *inner, struct error *err)
{
    if (exercise_run(exercise, part, inner, err)) {
        return true;
    }
    if (err->kind != ERROR_INTERRUPTED && inner->fault.line) {
        error_prefix(err, "%s:%zu: ", exercise->path, inner->fault.line->number);
    }
    return false;
}

/* Whether the variable `name` holds something of the student's own, which a task must not lose.
 * What the last task gave does not count, unless it is an object, on which work may have been
 * done. */
static bool is_in_the_way(const struct session *session, const char *name)
{
    const struct value *own = session_get(session, name);
    const struct variable *given = variables_find(&session->practice.given, name);
    if (!own || !given || given->value != own) {
        return own != NULL;
    }
    return (own->kind & VALUE_OBJECT) != 0;
}

/* Copies the student's variable `name` to a name that neither session uses, and tells the
 * student. */
static void keep_aside(struct session *session, const struct session *task, const char *name)
{
    char *spare = text_format("old_%s", name);
    for (size_t i = 2; session_get(session, spare) || session_get(task, spare); i++) {
        free(spare);
        spare = text_format("old%zu_%s", i, name);
    }
    session_set(session, spare, value_retain(session_get(session, name)));
    struct printer out = session_printer(session);
    print_text(&out, INK_WARNING, "Your earlier '%s' is kept as '%s'.\n", name, spare);
    free(spare);
}

/* Gives the student the definitions of `task`, except where the student has used the name. */
static void give_definitions(struct session *session, const struct session *task)
{
    struct printer out = session_printer(session);
    for (size_t i = 0; task->library && i < task->library->count; i++) {
        struct routine *routine = task->library->routines[i];
        const struct routine *own = library_find(session->library, routine->name);
        if (!own) {
            session_put_routine(session, routine->name.text, routine);
        } else if (strcmp(own->definition->source, routine->definition->source) != 0) {
            print_text(
                &out, INK_WARNING,
                "Your own '%s' stays. For the task's, delete yours and set the task again.\n",
                routine->name.text);
        }
    }
}

/* Gives the student the variables of `task`, oldest first, so that the task's newest object is the
 * one that commands use. */
static void give_variables(struct session *session, const struct session *task)
{
    const struct variables *made = &task->variables;
    for (size_t i = 0; i < made->count; i++) {
        if (is_in_the_way(session, made->items[i].name)) {
            keep_aside(session, task, made->items[i].name);
        }
    }
    session_drop_practice(session);
    for (const struct variable *variable = variables_set_after(made, 0); variable;
         variable = variables_set_after(made, variable->stamp)) {
        session_set(session, variable->name, value_retain(variable->value));
        variables_put(&session->practice.given, variable->name, value_retain(variable->value));
    }
}

bool tutor_set(struct session *session, const struct exercise *exercise, const char *name,
               struct error *err)
{
    if (session->depth >= NESTING_LIMIT) {
        return error_set(err, "exercises are nested too deeply: the limit is %d", NESTING_LIMIT);
    }
    /* The task uses up one of the session's keys, as any random command does. */
    const struct random_key key = seed_key(session->seed.number, session->seed.draws);
    double uniform = 0;
    random_uniforms(&key, 0, 0, 1, &uniform);
    struct session *task = open_aside(session, (uint64_t)(uniform * LARGEST_SEED));
    const bool set = run_authored(exercise, exercise_part(exercise, EXERCISE_TASK, 0), task, err);
    if (set) {
        session->seed.draws++;
        give_variables(session, task);
        roster_adopt(&session->roster, &task->roster);
        give_definitions(session, task);
        session->practice.defined = library_retain(task->library);
        session->practice.path = xstrdup(exercise->path);
        session->practice.name = xstrdup(name);
    }
    session_close_inner(task, session);
    return set;
}

/* Copies `variables` into `inner`, oldest first. A data set gets an empty ledger there, so that
 * whatever the exercise learns from it is not charged to the student. */
static void lend_variables(struct session *inner, const struct variables *variables)
{
    for (const struct variable *variable = variables_set_after(variables, 0); variable;
         variable = variables_set_after(variables, variable->stamp)) {
        struct value *value = variable->value;
        if (value->kind == VALUE_DATA) {
            session_set(inner, variable->name, value_data(dataset_retain(value->data)));
        } else {
            session_set(inner, variable->name, value_retain(value));
        }
    }
}

/* Opens a session with the student's work in it. The task's variables are as the task made them,
 * and no built-in function is hidden, so the student cannot change the question. */
static struct session *open_work(const struct session *session)
{
    struct session *inner = open_aside(session, CHECK_SEED);
    lend_variables(inner, &session->variables);
    lend_variables(inner, &session->practice.given);
    inner->practice.defined = library_retain(session->practice.defined);
    variables_remove(&inner->variables, "verdicts");
    variables_remove(&inner->variables, "hypotheses");
    for (size_t i = 0; session->library && i < session->library->count; i++) {
        struct routine *routine = session->library->routines[i];
        if (!function_find(routine->name.text)) {
            session_put_routine(inner, routine->name.text, routine);
        }
    }
    return inner;
}

bool tutor_hint(struct session *session, const struct exercise *exercise,
                const struct exercise_part *hint, struct error *err)
{
    struct session *inner = open_work(session);
    const bool shown = run_authored(exercise, hint, inner, err);
    session_close_inner(inner, session);
    return shown;
}

/* Fails unless every `claim` that was made in `inner` holds. */
static bool check_claims(const struct session *inner, struct error *err)
{
    const struct value *made = session_get(inner, "verdicts");
    if (!made || made->kind != VALUE_TABLE) {
        return true;
    }
    struct table *all = verdicts_new(err);
    bool hold = all && verdicts_gather(all, "", made->table, err);
    for (size_t row = 0; hold && row < all->rows; row++) {
        const char *verdict = column_text(table_find(all, "verdict"), row);
        if (!verdict || strcmp(verdict, verdict_names[VERDICT_HOLDS]) != 0) {
            const char *part = column_text(table_find(all, "part"), row);
            const char *reason = column_text(table_find(all, "reason"), row);
            hold = error_set(err, "the claim '%s' is not shown to hold: %s", part ? part : "",
                             reason ? reason : "");
        }
    }
    table_release(all);
    return hold;
}

bool tutor_check(struct session *session, const struct exercise *exercise, struct error *err)
{
    struct session *inner = open_work(session);
    inner->flags.quiet = true;
    inner->judging = true;
    bool right = exercise_run(exercise, exercise_part(exercise, EXERCISE_CHECK, 0), inner, err);
    if (right) {
        right = check_claims(inner, err);
    }
    if (right) {
        struct printer out = session_printer(session);
        print_text(&out, INK_GOOD, "Right.\n");
        inner->flags.quiet = session_quiet(session);
        const struct exercise_part *why = exercise_part(exercise, EXERCISE_WHY, 0);
        if (why) {
            right = run_authored(exercise, why, inner, err);
        }
    }
    session_close_inner(inner, session);
    return right;
}

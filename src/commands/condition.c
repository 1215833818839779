/* Looking up the names of until= in a run, and judging its result. */
#include "commands/condition.h"

#include "lang/session/state.h"
#include "lang/value/fields.h"
#include "lang/value/snapshot.h"
#include "run/variables.h"

static bool is_field(const struct value *run, const char *name)
{
    for (size_t i = 0; field_name(run, i); i++) {
        if (strcmp(field_name(run, i), name) == 0) {
            return true;
        }
    }
    return false;
}

/* Sets `*value` to a copy of the learner's variable `name`. If the learner has no such variable, it
 * leaves `*value` NULL and succeeds, and the session's variables are tried next. Fails if the
 * variable is secret, or has no value yet. */
static bool find_variable(const struct condition *self, const char *name, struct value **value,
                          struct error *err)
{
    const struct run *run = self->run->run;
    if (!run_may_have_variable(run, name)) {
        return true;
    }
    struct named_values values = {0};
    const struct named_value *found = run_variable(run, name, &values);

    /* A scripted learner may come to have a variable of any name. While it has none of this name,
     * the session's variable is meant, if there is one. */
    const bool means_session = !found && run_is_open_ended(run) && session_get(self->session, name);
    if (found && !found->withheld) {
        *value = snapshot_of_variable(found, err);
    } else if (!means_session) {
        if (found || !run_may_show(run, name)) {
            run_refuse_secret(name, err);
        } else {
            error_blame(err, FIELD_NOT_YET, "%.60s has no value yet", name);
        }
    }
    named_values_free(&values);
    return means_session || *value != NULL;
}

/* The scope's `find`: a field of the run comes before a variable of its learner. */
static bool find(const struct scope *scope, const char *name, struct value **value,
                 struct error *err)
{
    const struct condition *self = (const struct condition *)scope;
    if (!is_field(self->run, name)) {
        return find_variable(self, name, value, err);
    }
    if (!run_may_show(self->run->run, name)) {
        return run_refuse_secret(name, err);
    }
    *value = field_read(self->run, name, err);
    return *value != NULL;
}

bool condition_test(const struct condition *condition, bool *holds, struct error *err)
{
    double number = 0;
    struct value *value =
        evaluate_in(condition->session, condition->expression, &condition->scope, err);
    bool ok;
    if (value) {
        ok = value_need_number(value, "until=", &number, err);
    } else {
        ok = strcmp(err->option, FIELD_NOT_YET) == 0;
    }
    value_release(value);
    session_clear_fault(condition->session);
    *holds = number != 0 && !isnan(number);
    return ok;
}

bool condition_open(struct condition *condition, struct session *session, const char *text,
                    const struct value *run, struct error *err)
{
    *condition = (struct condition){
        .scope = {find, .rows = 1, .hint = "'inspect' lists the run's variables"},
        .session = session,
        .run = run,
        .expression = parse_text(session, span_of(text), err),
    };
    if (!condition->expression) {
        session_clear_fault(session);
        return false;
    }
    bool holds = false;
    return condition_test(condition, &holds, err);
}

void condition_close(struct condition *condition)
{
    expression_free(condition->expression);
}

/* Looking up the names of until= in a run, and judging its result. */
#include "commands/condition.h"

#include "lang/session/state.h"
#include "lang/value/fields.h"
#include "lang/value/vars.h"
#include "run/variables.h"

static bool is_field(const struct value *run, const char *name)
{
    const char *field;
    for (size_t i = 0; (field = field_name(run, i)) && strcmp(field, name) != 0; i++) {
    }
    return field != NULL;
}

static bool find_variable(const struct condition *self, const char *name, struct value **value,
                          struct error *err)
{
    const struct run *run = self->run->run;
    const bool listed = run_may_have_variable(run, name);
    struct named_values values = {0};
    const struct named_value *found = listed ? run_variable(run, name, &values) : NULL;
    /* One of the session's stands only if the listing is a script's, which may lack any name. */
    const bool own =
        listed && (found || !run_is_open_ended(run) || !session_get(self->session, name));
    if (found && !found->withheld) {
        *value = vars_value(found, err);
    } else if (own) {
        if (found || !run_may_show(run, name)) {
            run_refuse_secret(name, err);
        } else {
            error_blame(err, FIELD_NOT_YET, "%.60s has no value yet", name);
        }
    }
    named_values_free(&values);
    return !own || *value;
}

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
    const bool ok = value ? value_need_number(value, "until=", &number, err)
                          : strcmp(err->option, FIELD_NOT_YET) == 0;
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

/* Copying a learner's variables, so that later steps leave the copies alone. */
#include "lang/value/snapshot.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "run/variables.h"
#include "view/print/value_text.h"

struct value *snapshot_of_variable(const struct named_value *variable, struct error *err)
{
    const struct points rows = named_value_rows(variable);
    if (variable->table) {
        return value_table(table_retain(variable->table));
    }
    if (variable->text) {
        return value_text(variable->text);
    }
    if (variable->model && rows.count == 0) {
        struct text words = {0};
        model_describe(variable->model, NULL, &words);
        struct value *value = value_text(text_string(&words));
        text_free(&words);
        return value;
    }
    const bool matrix = variable->columns > 0 || model_is_vote(variable->model);
    struct value *value = value_blank(rows.count * rows.d, matrix ? rows.d : 0, err);
    if (value && value->count > 0) {
        vector_copy(value->numbers, rows.x, value->count);
    }
    return value;
}

/* Adds the member `name` to `vars`. It takes over `value`, which may be NULL. */
static void add_member(struct value *vars, const char *name, struct value *value, bool secret)
{
    vars->members = xrealloc(vars->members, vars->member_count + 1, sizeof *vars->members);
    vars->members[vars->member_count++] = (struct value_member){xstrdup(name), value, secret};
}

/* Adds `variable` to `vars`, as a member and as a row of its table. */
static bool add_variable(struct value *vars, const struct run *run,
                         const struct named_value *variable, struct error *err)
{
    const struct cell cells[] = {
        {"name", .text = variable->name},
        {"known", .text = knower_name(variable->knower, run)},
        {"meaning", .text = variable->meaning},
    };
    struct value *value = NULL;
    if (!variable->withheld) {
        value = snapshot_of_variable(variable, err);
        if (!value) {
            return false;
        }
    }
    add_member(vars, variable->name, value, variable->withheld);
    return table_append(vars->table, cells, COUNT_OF(cells), err);
}

struct value *snapshot_of_run(const struct run *run, struct error *err)
{
    struct named_values values;
    run_variables(run, &values);
    struct value *vars = value_table(table_new());
    struct words listed = {0};
    bool ok = run_variable_names(run, &listed, err);
    for (size_t i = 0; ok && i < values.count; i++) {
        ok = add_variable(vars, run, &values.items[i], err);
    }

    /* A variable that has no value at this step is a member too, so that an error can say so. */
    for (uint32_t i = 0; ok && i < listed.count; i++) {
        if (!named_values_find(&values, words_at(&listed, i))) {
            add_member(vars, words_at(&listed, i), NULL, false);
        }
    }
    words_free(&listed);
    named_values_free(&values);
    if (!ok) {
        value_release(vars);
        return NULL;
    }
    return vars;
}

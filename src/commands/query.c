/* query: one statistical query, answered privately.
 *
 * This file works out each user's true value of the expression, a block of rows at a time, under a
 * scope that refuses to mix rows. study/queries.c adds the noise and charges the budget. */
#include "base/memory.h"
#include "commands/charges.h"
#include "lang/command/command.h"
#include "lang/session/formula.h"
#include "lang/session/mentions.h"
#include "lang/value/functions.h"
#include "lang/value/rules.h"
#include "learn/trust.h"
#include "study/queries.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_ROWS = 8192 };

/* The names that a query may use, over one block of private rows: x1…xd, y, and a loaded file's own
 * columns. */
struct row_scope {
    struct scope base;
    struct rows rows;
    const struct call *call;
    const struct table *file; /* NULL for generated data */
    const size_t *file_rows;  /* for each of `rows`, its row in `file` */
    bool warns;               /* of names that could mean two things; only the first block does */
};

/* The user's expression, as a question that a survey can put to the users. */
struct formula_question {
    struct question base;
    const struct call *call;
    const struct dataset *data;
};

/* The number j in a `name` of the form xj, or 0 for any other name. */
static size_t feature_number(const char *name)
{
    const bool plain =
        name[0] == 'x' && name[1] != '0' && name[1 + strspn(name + 1, "0123456789")] == '\0';
    return plain ? strtoul(name + 1, NULL, 10) : 0;
}

/* Makes a list of the cells of `column` in `count` `rows`. The caller releases it. */
static struct value *file_cells(const struct column *column, const size_t *rows, size_t count,
                                struct error *err)
{
    const bool is_text = column->type == COLUMN_TEXT;
    struct value *list = value_list(is_text ? VALUE_TEXTS : VALUE_NUMBERS, count, err);
    for (size_t i = 0; list && i < count; i++) {
        const char *text = is_text ? column_text(column, rows[i]) : NULL;
        if (!is_text) {
            list->numbers[i] = column->numbers[rows[i]];
        } else if (text && !value_set_text(list, i, text, err)) {
            value_release(list);
            list = NULL;
        }
    }
    return list;
}

/* Fails because `name` is a column, and a variable too. */
static bool refuse_twofold(const char *name, struct error *err)
{
    return error_set(err,
                     "'%.60s' is both a column and your variable, so nobody was asked; for the "
                     "column, first 'delete %.60s', and for the variable, give it another name",
                     name, name);
}

/* Looks for `name` among the file's columns, as a scope's `find` does. */
static bool find_in_file(const struct row_scope *scope, const char *name, struct value **column,
                         struct error *err)
{
    const struct column *found = scope->file ? table_find(scope->file, name) : NULL;
    const bool is_variable = session_get(scope->call->session, name) != NULL;
    if (!found || ((is_variable || constant_find(name)) && rules_waive())) {
        return true;
    }
    if (is_variable) {
        return refuse_twofold(name, err);
    }
    *column = file_cells(found, scope->file_rows, scope->rows.count, err);
    return *column != NULL;
}

/* The scope's `find`: y and the features come before the file's columns. */
static bool find_column(const struct scope *base, const char *name, struct value **column,
                        struct error *err)
{
    const struct row_scope *scope = (const struct row_scope *)base;
    const struct rows *rows = &scope->rows;
    const size_t feature = feature_number(name);
    if (strcmp(name, "y") != 0 && (feature == 0 || feature > rows->d)) {
        return find_in_file(scope, name, column, err);
    }
    if (session_get(scope->call->session, name) && !rules_waive()) {
        return refuse_twofold(name, err);
    }
    if (feature > 0 && scope->warns && scope->file && table_find(scope->file, name)) {
        call_warn(scope->call, "'%.60s' here is the scaled feature, and not the file's column",
                  name);
    }
    *column = value_list(VALUE_NUMBERS, rows->count, err);
    for (size_t i = 0; *column && i < rows->count; i++) {
        (*column)->numbers[i] = feature > 0 ? rows_at(rows, i)[feature - 1] : rows->y[i];
    }
    return *column != NULL;
}

/* The hint for an unknown name, which lists the names that a query may use. The caller frees it. */
static char *usable_names(const struct table *file, size_t d)
{
    enum { MOST_LISTED = 20 };
    struct text names = {0};
    text_add(&names, "a query may use ");
    for (size_t i = 0; file && i < size_min(file->width, MOST_LISTED); i++) {
        text_printf(&names, "%.30s, ", file->columns[i].name);
    }
    text_add(&names, file && file->width > MOST_LISTED ? "…, " : "");
    if (d == 1) {
        text_add(&names, "x1 and y");
    } else {
        text_printf(&names, "x1 to x%zu, and y", d);
    }
    text_add(&names, file ? "; text goes in single quotes" : "");
    return text_take(&names);
}

/* Sets `values` to the expression's value on each of `rows`. */
static bool evaluate_rows(const struct question *question, const struct rows *rows, double *values,
                          struct error *err)
{
    const struct formula_question *self = (const struct formula_question *)question;
    const struct dataset *data = self->data;
    const struct table *file = data->origin ? origin_file(data->origin, PART_PRIVATE)->table : NULL;
    char *hint = usable_names(file, rows->d);
    bool ok = true;
    for (size_t first = 0; ok && first < rows->count; first += BLOCK_ROWS) {
        const size_t count = size_min(BLOCK_ROWS, rows->count - first);
        const struct row_scope scope = {
            {.find = find_column, .rows = count, .rows_apart = true, .hint = hint},
            rows_slice(rows, first, count),
            self->call,
            file,
            file ? data->private_rows + first : NULL,
            first == 0,
        };
        struct value *block =
            formula_evaluate(self->call->session, question->text, &scope.base, err);
        ok = block && cancel_poll(err);
        if (ok) {
            memcpy(values + first, block->numbers, count * sizeof *values);
        }
        value_release(block);
    }
    free(hint);
    return ok;
}

/* Returns the definition of the question `text`: the text, and the variables that it reads. If
 * those cannot be written out, the definition differs from every earlier one in `ledger`. The
 * caller frees it. */
static char *define_question(const struct call *call, const char *text, const struct ledger *ledger)
{
    struct text definition = {0};
    text_add(&definition, text);
    if (!mentions_write(call->session, span_of(text), &definition)) {
        text_printf(&definition, "\nafter %zu releases", ledger->count);
    }
    return text_take(&definition);
}

static bool run_query(struct call *call, struct error *err)
{
    const struct value *data = call_argument(call, 1)->value;
    const char *text = call_argument(call, 0)->text;
    char *definition = define_question(call, text, data->ledger);
    const struct formula_question question = {{text, evaluate_rows, definition}, call, data->data};
    const struct survey_call asking = survey_for(call, data);
    const size_t before = data->ledger->count;
    struct table *answer = survey_query(&asking.survey, &question.base, err);
    free(definition);
    if (!answer && data->ledger->count > before) {
        charge_failed_survey(call);
    }
    return call_yield_table(call, answer);
}

const struct command command_query = {
    .name = "query",
    .group = GROUP_PRIVACY,
    .usage = "query \"EXPRESSION\" [DATA] [OPTION=VALUE]...",
    .summary = "ask users for the mean of an expression, privately",
    .manual =
        "'query \"age > 40\"' privately estimates the share of users who are over 40. This is a "
        "statistical query, as in Lemma 26. Each user works out the expression on their own row, "
        "clips the result to [-1, 1], and sends it by randomized response. The answer is the mean "
        "of the reports. It is within tau of the truth, except with chance beta. 'theory sq' says "
        "how many users that takes.\n\n"
        "The expression may use the features x1, x2, …, the label y, and a loaded file's columns, "
        "in the file's own units. Text goes in single quotes. If the file has a column called x1 "
        "or y, the name still means the feature or the label. You may use your variables too, but "
        "a name that is both a variable and a column is refused. A missing result counts as 0.\n\n"
        "Each query goes to users who have not answered one yet, so queries do not add up in the "
        "budget, but the users run out. An expression that mixes rows, such as x1 - mean(x1), is "
        "refused: no user could work it out alone.\n\n"
        "With trust=central, a curator adds Laplace noise of scale 2/(nε) to the mean of all n "
        "rows. With trust=shuffle, all n users report, at the ε₀ that 'theory shuffle' gives. "
        "These answers are far more accurate, and tau then depends on n. But each such query "
        "costs every user eps.",
    .example = "generate mixture d=2 n=20k\n"
               "query \"y * x1 > 0\" eps=1 tau=0.1\n"
               "load adult\n"
               "query \"age > 40\"\n"
               "query \"sex == 'Female' and age > 40\" trust=central",
    .words = {{"EXPRESSION", WORD_TEXT, .need = NEED_GIVEN},
              {"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_eps, &option_tau, &option_beta, &option_trust, &option_delta),
    .result = RESULT_PRINTED,
    .random = true,
    .run = run_query,
};

/* An expression that a command was given as text, evaluated over the command's own columns. */
#include "lang/session/formula.h"

#include "lang/session/evaluate.h"
#include "lang/session/state.h"

/* A new reference to a list of `rows` numbers: `value` itself, or its one number repeated. */
static struct value *for_each_row(struct value *value, size_t rows, struct error *err)
{
    if (value->kind != VALUE_NUMBERS || (value->count != rows && value->count != 1)) {
        error_set(err, "expected a number for each row, but this gives %s", value_noun(value).text);
        return NULL;
    }
    if (value->count == rows) {
        return value_retain(value);
    }
    struct value *list = value_list(VALUE_NUMBERS, rows, err);
    for (size_t i = 0; list && i < rows; i++) {
        list->numbers[i] = value->numbers[0];
    }
    return list;
}

struct value *formula_evaluate(struct session *session, const char *text, const struct scope *scope,
                               struct error *err)
{
    const struct span span = span_of(text);
    struct expression *expression = parse_text(session, span, err);
    struct value *value = expression ? evaluate_in(session, expression, scope, err) : NULL;
    struct value *list = value ? for_each_row(value, scope->rows, err) : NULL;
    value_release(value);
    expression_free(expression);
    if (!list) {
        session_clear_fault(session); /* the place is in `text`, which is no line of the script */
    }
    if (!list && err->kind != ERROR_INTERRUPTED) {
        error_prefix(err, "in \"%.*s\": ", span_quoted(span), text);
    }
    return list;
}

/* assert: fail unless something holds, and show the values that were compared. */
#include "lang/command/command.h"
#include "lang/session/evaluate.h"
#include "lang/session/state.h"
#include "lang/value/arithmetic.h"
#include "lang/value/lists.h"

/* The index of the first item of `list` that is not true, or its count if all are true. */
static size_t first_false(const struct value *list)
{
    size_t i = 0;
    while (i < list->count && number_is_true(list->numbers[i])) {
        i++;
    }
    return i;
}

/* Adds the item of `list` that was compared at position `index`. */
static void write_operand(const struct value *list, size_t index, struct text *out)
{
    struct value *item = value_item(list, paired(list, index));
    value_write_source(item, 1, out);
    value_release(item);
}

/* Adds words such as ": 0.2 < 0.1 is false" to `out`, if `claim` is a comparison. */
static void explain(struct session *session, const struct expression *claim, struct text *out)
{
    if (claim->kind != EXPRESSION_CHAIN || !operation_compares(claim->children[1]->joint)) {
        return;
    }
    const enum operation operation = claim->children[1]->joint;
    struct error ignored;
    struct value *left = evaluate(session, claim->children[0], &ignored);
    struct value *right = evaluate(session, claim->children[1], &ignored);
    struct value *verdicts = NULL;
    if (left && right && !((left->kind | right->kind) & VALUE_MATRIX)) {
        verdicts = arithmetic_apply(operation, left, right, false, &ignored);
    }
    const size_t index = verdicts ? first_false(verdicts) : 0;
    if (verdicts && index < verdicts->count) {
        text_add(out, ": ");
        write_operand(left, index, out);
        text_printf(out, " %s ", operation_symbol(operation));
        write_operand(right, index, out);
        text_add(out, " is false");
        if (verdicts->count > 1) {
            text_printf(out, ", at item %zu of %zu", index + 1, verdicts->count);
        }
    }
    value_release(verdicts);
    value_release(right);
    value_release(left);
}

/* Words the error for a `claim` that is false, and returns false. To show the values, it evaluates
 * the claim again, after winding the random draws back to `drawn` so that they come out as
 * before. */
static bool refuse(struct call *call, const struct expression *claim, uint64_t drawn,
                   struct error *err)
{
    struct text message = {0};
    struct value *words;
    if (call->argument_count > 1) {
        words = evaluate(call->session, call->arguments[1].expression, err);
    } else {
        words = value_text("assertion failed");
    }
    if (words && list_format(words, NULL, &message, err)) {
        call->session->seed.expressions.drawn = drawn;
        if (!call->session->judging) { /* the values would give the answer away */
            explain(call->session, claim, &message);
        }
        error_set(err, "%s", text_string(&message));
    }
    value_release(words);
    text_free(&message);
    return false;
}

/* Fails unless `claim` is true. The parts of an `and` are checked one by one, so they may be lists
 * of different lengths, and the part that fails can be shown. An empty list fails, because it most
 * likely comes from a filter that went wrong. */
static bool check_claim(struct call *call, const struct expression *claim, struct error *err)
{
    if (claim->kind == EXPRESSION_CHAIN && claim->children[1]->joint == OPERATION_AND) {
        for (size_t i = 0; i < claim->count; i++) {
            if (!check_claim(call, claim->children[i], err)) {
                return false;
            }
        }
        return true;
    }
    const uint64_t drawn = call->session->seed.expressions.drawn;
    struct value *verdicts = evaluate(call->session, claim, err);
    if (!verdicts) {
        return false;
    }
    bool holds = true;
    if (!(verdicts->kind & VALUE_ARRAY) || verdicts->count == 0) {
        holds = error_set(err, "assert needs a condition, not %s", value_noun(verdicts).text);
    } else if (first_false(verdicts) < verdicts->count) {
        holds = refuse(call, claim, drawn, err);
    }
    value_release(verdicts);
    if (!holds) {
        return session_blame(call->session, claim->span);
    }
    return true;
}

static bool run_assert(struct call *call, struct error *err)
{
    if (call->argument_count > 2) {
        error_set(err, "assert takes one expression and one message; join claims with 'and'");
        return session_blame(call->session, call->arguments[2].expression->span);
    }
    return check_claim(call, call->arguments[0].expression, err);
}

const struct command command_assert = {
    .name = "assert",
    .group = GROUP_SESSION,
    .usage = "assert EXPRESSION [\"MESSAGE\"]",
    .summary = "stop with an error unless a condition is true",
    .manual =
        "If the expression is true, nothing happens. If it is false, the command fails with your "
        "message, and shows the values that were compared. A script then stops with exit status "
        "1, unless the assert is inside a 'try'. A list counts as true if it is not empty and "
        "every item is true.",
    .example = "errors = 0.21, 0.12, 0.05\n"
               "assert errors < 0.5 \"no better than guessing\"\n"
               "assert errors[3] < errors[1] / 2",
    .words = {{"EXPRESSION", WORD_EXPRESSIONS, .need = NEED_GIVEN}},
    .unshown = true,
    .run = run_assert,
};

/* print: values on one line. */
#include "base/memory.h"
#include "lang/command/command.h"
#include "lang/session/evaluate.h"
#include "view/print/print_table.h"
#include "view/print/summary.h"
#include "view/print/transcript.h"

#include <stdlib.h>

/* Prints the summary of a data set or a run, or the whole of a table. */
static bool print_object(const struct value *object, struct error *err)
{
    struct printer out = printer_for(stdout);
    if (object->kind == VALUE_FUNCTION) {
        print_text(&out, INK_PLAIN, "%s\n", object->function);
    } else if (object->kind == VALUE_DATA) {
        summary_print_dataset(&out, NULL, object->data);
    } else if (object->kind == VALUE_RUN) {
        summary_print_run(&out, NULL, object->run);
    } else {
        const struct table_layout whole = {.rows = object->table->rows};
        return print_table_as(&out, object->table, &whole, err);
    }
    return true;
}

/* Writes `piece` and empties it. A file or a pipe gets the bytes as they are. A terminal gets them
 * through the printer, so that it does not obey control codes from a user's file. */
static void write_piece(struct printer *out, struct text *piece)
{
    if (out->terminal) {
        print_text(out, INK_PLAIN, "%s", text_string(piece));
    } else if (out->stream) {
        fputs(text_string(piece), out->stream);
        transcript_add_output(text_string(piece), piece->length);
    }
    text_clear(piece);
}

/* Prints the items of `count` lists on one line, or a matrix with a line for each row. */
static bool print_lists(struct value *const *lists, size_t count, struct error *err)
{
    struct printer out = printer_for(stdout);
    struct text piece = {0};
    const char *separator = "";
    for (size_t l = 0; l < count; l++) {
        for (size_t i = 0; i < lists[l]->count && !cancel_requested(); i++) {
            text_add(&piece, separator);
            value_write_item(lists[l], i, &piece);
            write_piece(&out, &piece);
            separator = lists[l]->width > 0 && (i + 1) % lists[l]->width == 0 ? "\n" : " ";
        }
    }
    text_add(&piece, "\n");
    write_piece(&out, &piece);
    text_free(&piece);
    return cancel_poll(err);
}

/* Evaluates the arguments into `values`, which the caller releases even after a failure. */
static bool evaluate_all(const struct call *call, struct value **values, struct error *err)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        values[i] = evaluate(call->session, call->arguments[i].expression, err);
        if (!values[i]) {
            return false;
        }
        if (call->argument_count > 1 && !(values[i]->kind & VALUE_LIST)) {
            return error_set(err, "%s is printed by itself, not among other values",
                             value_noun(values[i]).text);
        }
    }
    return true;
}

static bool print(struct call *call, struct error *err)
{
    const size_t count = call->argument_count;
    struct value **values = xcalloc(count + 1, sizeof *values);
    bool printed = evaluate_all(call, values, err);
    if (printed && count == 1 && (values[0]->kind & VALUE_ITEMLESS)) {
        printed = print_object(values[0], err);
    } else if (printed) {
        printed = print_lists(values, count, err);
    }
    for (size_t i = 0; i < count; i++) {
        value_release(values[i]);
    }
    free(values);
    return printed;
}

const struct command command_print = {
    .name = "print",
    .group = GROUP_SESSION,
    .usage = "print [EXPRESSION, ...]",
    .summary = "write values on one line",
    .manual =
        "Writes the values with spaces between them, and a list item by item. A number gets up to "
        "10 significant digits, and a whole number below 2^53 gets all of its digits. To choose "
        "the format, put the value in a string, as in \"{run.error:.3f}\". A matrix, a table, a "
        "run or a data set must be printed by itself.\n\n"
        "Under --quiet, this is the only command that writes to standard output.",
    .example = "x = 2\n"
               "print x, sqrt(x), [1, 2, 4] * x\n"
               "print \"the root of {x} is about {sqrt(x):.2f}\"",
    .words = {{"EXPRESSION", WORD_EXPRESSIONS, .need = NEED_OPTIONAL}},
    .run = print,
};

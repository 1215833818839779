/* Printing what `verify` found for each part of a claim. */
#include "view/print/print_verdicts.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/verify/turns.h"
#include "study/verify/verdict.h"

#include <stdlib.h>
#include <string.h>

enum { INDENT = 2, REASON_INDENT = 6, FIRST_NUMBER = 29, NUMBER_WIDTH = 9, DIGITS = 3 };

/* The columns of numbers that are printed, in order. */
static const char *const numbers[] = {"measured", "low", "high", "bound"};

void print_verdicts_heading(struct printer *out)
{
    print_pad(out, INDENT);
    print_text(out, INK_BOLD, "part");
    print_pad(out, FIRST_NUMBER);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        print_text(out, INK_BOLD, " %*s", NUMBER_WIDTH, numbers[i]);
    }
    print_text(out, INK_BOLD, "  verdict\n");
}

/* Prints a row without its reason, and with `label` in place of its part's name. */
static void print_verdict_as(struct printer *out, const struct table *verdicts, size_t row,
                             const char *label)
{
    print_pad(out, INDENT);
    print_text(out, INK_PLAIN, "%s", label);
    if (out->column > FIRST_NUMBER) {
        print_text(out, INK_PLAIN, "\n");
    }
    print_pad(out, FIRST_NUMBER);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const double number = table_find(verdicts, numbers[i])->numbers[row];
        print_text(out, INK_PLAIN, " %*s", NUMBER_WIDTH, format_number(number, DIGITS).text);
    }
    const char *verdict = column_text(table_find(verdicts, "verdict"), row);
    enum ink ink = INK_PLAIN;
    if (strcmp(verdict, verdict_names[VERDICT_HOLDS]) == 0) {
        ink = INK_GOOD;
    } else if (strcmp(verdict, verdict_names[VERDICT_FAILS]) == 0) {
        ink = INK_WARNING;
    }
    print_text(out, ink, "  %s", verdict);
    print_text(out, INK_PLAIN, "\n");
}

void print_verdict(struct printer *out, const struct table *verdicts, size_t row, bool reason)
{
    print_verdict_as(out, verdicts, row, column_text(table_find(verdicts, "part"), row));
    if (reason) {
        print_pad(out, REASON_INDENT);
        print_wrapped(out, INK_FAINT, REASON_INDENT,
                      column_text(table_find(verdicts, "reason"), row));
    }
}

void print_verdicts_by_part(struct printer *out, const struct table *all, char *const *names)
{
    print_text(out, INK_PLAIN, "\n");
    print_verdicts_heading(out);
    for (size_t first = 0; first < all->rows; first++) {
        if (!turns_opens_part(all, first)) {
            continue;
        }
        if (!turns_part_varies(all, first)) {
            print_verdict(out, all, first, false);
            continue;
        }
        print_text(out, INK_PLAIN, "  %s\n", column_text(table_find(all, "part"), first));
        for (size_t row = first; row < all->rows; row++) {
            if (turns_same_part(all, first, row)) {
                char *label = text_format("  %s", names[row]);
                print_verdict_as(out, all, row, label);
                free(label);
            }
        }
    }
}

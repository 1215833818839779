/* Printing what `verify` found for each part of a claim. */
#include "view/print/print_verdicts.h"

#include "base/memory.h"
#include "base/text.h"
#include "study/verify/verdict.h"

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

void print_verdict(struct printer *out, const struct table *verdicts, size_t row, bool reason)
{
    print_pad(out, INDENT);
    print_text(out, INK_PLAIN, "%s", column_text(table_find(verdicts, "part"), row));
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
    if (reason) {
        print_pad(out, REASON_INDENT);
        print_wrapped(out, INK_FAINT, REASON_INDENT,
                      column_text(table_find(verdicts, "reason"), row));
    }
}

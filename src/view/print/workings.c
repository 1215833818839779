/* Printing a listing, the lines of one step, and variables. */
#include "view/print/workings.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "run/variables.h"
#include "view/print/glyphs.h"
#include "view/print/value_text.h"

#include <assert.h>

enum {
    TEXT_COLUMN = 8, /* after the mark and the line's number */
    WIDEST = 100,
    FULL_DIGITS = 6,
    MOST_NUMBERS = 200, /* that are printed of one variable */
};

/* Returns the column at which lines are wrapped. */
static size_t margin_of(const struct printer *out)
{
    return size_max(40, size_min(out->width - 1, WIDEST));
}

/* Prints one numbered line of a listing, and returns the column at which its text starts. */
static size_t print_line(struct printer *out, const struct listing_line *line, bool marked)
{
    assert(line->text);
    const size_t indent = strspn(line->text, " ");
    print_text(out, INK_GOOD, "%s", marked ? glyphs_either("▶", ">") : " ");
    print_text(out, INK_FAINT, "%5s", line->number);
    print_wrapped(out, marked ? INK_BOLD : INK_PLAIN, TEXT_COLUMN + indent, line->text + indent);
    return TEXT_COLUMN + indent;
}

void workings_print_listing(struct printer *out, const struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        const struct listing_line *line = &listing->lines[i];
        if (!line->number) {
            print_wrapped(out, INK_NAME, 0, line->text);
            continue;
        }
        const size_t column = print_line(out, line, line->next);
        if (line->note) {
            print_pad(out, column + 2);
            print_text(out, INK_FAINT, "%s ", glyphs_either("†", "!"));
            print_wrapped(out, INK_FAINT, column + 4, line->note);
        }
    }
}

/* Prints "name = value" for each value, flowing over as many lines as they need. A value that the
 * server may not see has its name in the warning colour. */
static void print_values(struct printer *out, const struct named_value *const *values, size_t count,
                         size_t d, size_t indent)
{
    const size_t margin = size_max(margin_of(out), indent + 32);
    struct text words = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t label = size_min(strlen(values[i]->name), 16) + strlen(" = ");
        text_clear(&words);
        value_text_add(&words, values[i], d, margin - indent - label);
        if (i > 0 && out->column + 3 + label + glyphs_width(text_string(&words)) > margin) {
            print_text(out, INK_PLAIN, "\n");
        }
        print_pad(out, out->column > 0 ? out->column + 3 : indent);
        print_text(out, values[i]->knower >= ONLY_USER ? INK_WARNING : INK_NAME, "%s",
                   values[i]->name);
        print_text(out, INK_PLAIN, " = %s", text_string(&words));
    }
    print_text(out, INK_PLAIN, "%s", count > 0 ? "\n" : "");
    text_free(&words);
}

void workings_print_step(struct printer *out, const struct run *run, size_t part)
{
    struct listing listing = run_listing(run);
    struct named_values values;
    run_variables(run, &values);
    const char *heading = NULL;
    size_t headings = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const struct listing_line *line = &listing.lines[i];
        if (!line->number) {
            heading = line->text;
            headings++;
        }
        if (!line->ran || (part > 0 && headings != part)) {
            continue;
        }
        if (heading) {
            print_wrapped(out, INK_FAINT, 2, heading);
            heading = NULL;
        }
        const struct named_value *shown[LINE_MOST_VALUES];
        const size_t count = line_values(line, &values, shown);
        const size_t column = print_line(out, line, false);
        print_values(out, shown, count, run->data->d, column + 4);
    }
    named_values_free(&values);
    listing_free(&listing);
}

void workings_print_variables(struct printer *out, const struct run *run,
                              const struct named_values *values)
{
    size_t column = 0;
    bool withheld = false;
    for (size_t i = 0; i < values->count; i++) {
        column = size_max(column, size_min(strlen(values->items[i].name), 16) + 4);
        withheld |= values->items[i].withheld;
    }
    const size_t room = (margin_of(out) - column) * 9 / 20;
    struct text words = {0};
    for (enum knower knower = BY_ALL; knower <= ONLY_WATCHER; knower++) {
        bool headed = false;
        for (size_t i = 0; i < values->count; i++) {
            const struct named_value *value = &values->items[i];
            if (value->knower != knower) {
                continue;
            }
            if (!headed) {
                print_text(out, INK_BOLD, "Known to %s\n", knower_name(knower, run));
            }
            headed = true;
            text_clear(&words);
            value_text_add(&words, value, run->data->d, room);
            print_text(out, INK_NAME, "  %s ", value->name);
            print_pad(out, column);
            print_text(out, value->withheld ? INK_FAINT : INK_PLAIN, "%s ", text_string(&words));
            print_wrapped(out, INK_FAINT, column + room + 2, value->meaning);
        }
    }
    if (withheld) {
        print_wrapped(
            out, INK_FAINT, 0,
            "Starting with reveal=yes shows what is withheld, and forfeits the guarantee.");
    }
    text_free(&words);
}

/* Prints the first MOST_NUMBERS numbers of the variable `name`, and says where the rest are. */
static void print_rows(struct printer *out, const char *name, struct points rows)
{
    struct text words = {0};
    size_t shown = 0;
    for (size_t i = 0; i < rows.count && shown < MOST_NUMBERS; i++) {
        text_clear(&words);
        for (size_t j = 0; j < rows.d && shown < MOST_NUMBERS; j++, shown++) {
            text_printf(&words, "%s%s", j > 0 ? "  " : "",
                        format_value(points_at(&rows, i)[j], FULL_DIGITS).text);
        }
        if (rows.count > 1) {
            print_text(out, INK_FAINT, "%5zu", i + 1);
        }
        print_wrapped(out, INK_PLAIN, rows.count > 1 ? TEXT_COLUMN : 2, text_string(&words));
    }
    text_clear(&words);
    if (shown < rows.count * rows.d) {
        text_printf(&words, "and %s more, in the field vars.%s",
                    format_count(rows.count * rows.d - shown).text, name);
        print_wrapped(out, INK_FAINT, 2, text_string(&words));
    }
    if (rows.count == 1 && rows.d > 1) {
        print_text(out, INK_FAINT, "  %s numbers, of length %s\n", format_count(rows.d).text,
                   format_value(vector_norm(rows.x, rows.d), FULL_DIGITS).text);
    }
    text_free(&words);
}

void workings_print_variable(struct printer *out, const struct run *run,
                             const struct named_value *value)
{
    struct text words = {0};
    text_printf(&words, "%s%sKnown to %s.", value->meaning, *value->meaning ? ". " : "",
                knower_name(value->knower, run));
    print_text(out, INK_NAME, "%s", value->name);
    print_text(out, INK_PLAIN, ": ");
    print_wrapped(out, INK_PLAIN, 2, text_string(&words));
    const struct points rows = named_value_rows(value);
    if (rows.count > 0) {
        print_rows(out, value->name, rows);
    } else {
        text_clear(&words);
        value_text_add(&words, value, run->data->d, 1000);
        print_wrapped(out, INK_PLAIN, 2, text_string(&words));
    }
    text_free(&words);
}

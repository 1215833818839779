/* Writing numbers, vectors and matrices short, and saying who knows them. */
#include "view/print/value_text.h"

#include "base/memory.h"
#include "numeric/vector.h"
#include "view/print/glyphs.h"

struct numeral format_value(double number, int digits)
{
    const bool whole = number == floor(number) && fabs(number) < 1e9;
    return format_number(number + 0.0, whole ? 10 : digits); /* -0 + 0 is 0 */
}

/* Adds a list such as "[1, 2, …]", with as many of the numbers as fit in `columns`. Returns how
 * many numbers it showed. */
static size_t add_numbers(struct text *out, const double *numbers, size_t count, size_t columns)
{
    const char *dots = glyphs_either("…", "...");
    const size_t start = out->length;
    size_t shown = 0;
    text_add_char(out, '[');
    for (; shown < count; shown++) {
        const struct numeral next = format_value(numbers[shown], VALUE_DIGITS);
        const size_t ending = shown + 1 == count ? 1 : 3 + glyphs_width(dots);
        if (out->length - start + (shown > 0 ? 2 : 0) + strlen(next.text) + ending > columns) {
            break;
        }
        text_printf(out, "%s%s", shown > 0 ? ", " : "", next.text);
    }
    text_printf(out, "%s%s]", shown > 0 && shown < count ? ", " : "", shown < count ? dots : "");
    return shown;
}

static struct numeral format_length(const double *numbers, size_t d)
{
    return format_number(vector_norm(numbers, d), 3);
}

/* Adds a vector in `columns`. A vector that is cut is followed by its Euclidean length if it has
 * `d` numbers, as a row of features has, and otherwise by how many numbers it has. Returns false if
 * there was no room for any of the numbers themselves. */
static bool add_vector(struct text *out, const double *numbers, size_t count, size_t d,
                       size_t columns)
{
    struct text part = {0}, tail = {0};
    size_t shown = add_numbers(&part, numbers, count, columns);
    if (shown < count) {
        if (count == d) {
            text_printf(&tail, " length %s", format_length(numbers, d).text);
        } else {
            text_printf(&tail, " %s in all", format_count(count).text);
        }
        text_clear(&part);
        shown = add_numbers(&part, numbers, count, columns - size_min(tail.length, columns));
    }
    if (shown == 0 && count != d) { /* a first number says more than their count */
        text_clear(&part);
        text_clear(&tail);
        shown = add_numbers(&part, numbers, count, columns);
    }
    if (shown > 0) {
        text_printf(out, "%s%s", text_string(&part), text_string(&tail));
    } else if (count == d) {
        text_add(out, text_string(&tail) + 1);
    } else {
        text_printf(out, "%s numbers", format_count(count).text);
    }
    text_free(&part);
    text_free(&tail);
    return shown > 0;
}

/* Adds the number of rows, and the start of the first row if there is room. */
static void add_matrix(struct text *out, struct points rows, size_t columns)
{
    const size_t start = out->length;
    text_printf(out, "%s row%s", format_count(rows.count).text, plural(rows.count));
    const size_t used = out->length - start + 2;
    if (rows.count > 0 && columns >= used + NARROWEST_VECTOR) {
        text_add(out, ": ");
        add_numbers(out, rows.x, rows.d, columns - used - 2);
        text_add(out, rows.count > 1 ? glyphs_either(" …", "..") : "");
    }
}

bool value_text_add(struct text *out, const struct named_value *value, size_t d, size_t columns)
{
    const struct points rows = named_value_rows(value);
    struct text words = {0};
    bool length_only = false;
    if (value->withheld) {
        text_add(&words, "withheld");
    } else if (value->text) {
        text_printf(&words, "\"%s\"", value->text);
    } else if (value->table) {
        text_printf(&words, "a table of %s rows", format_count(value->table->rows).text);
    } else if (value->model && rows.count == 0) {
        model_describe(value->model, NULL, &words);
    } else if (value->columns > 0 || rows.count > 1) {
        add_matrix(&words, rows, columns);
    } else if (rows.d == 1) {
        text_add(&words, format_value(rows.x[0], VALUE_DIGITS).text);
    } else {
        const bool shows_numbers = add_vector(&words, rows.x, rows.d, d, columns);
        length_only = !shows_numbers && rows.d == d;
    }
    glyphs_add_line(out, text_string(&words), columns);
    text_free(&words);
    return length_only;
}

void value_text_equation(struct equation *out, const struct named_value *value, size_t d,
                         size_t columns)
{
    text_clear(&out->left);
    text_clear(&out->right);
    if (value_text_add(&out->right, value, d, columns)) {
        const char *bars = glyphs_either("‖", "|");
        text_printf(&out->left, "%s%s%s", bars, value->name, bars);
        text_clear(&out->right);
        text_add(&out->right, format_length(named_value_rows(value).x, d).text);
    } else {
        text_add(&out->left, value->name);
    }
}

void equation_free(struct equation *equation)
{
    text_free(&equation->left);
    text_free(&equation->right);
}

size_t line_values(const struct listing_line *line, const struct named_values *values,
                   const struct named_value *found[LINE_MOST_VALUES])
{
    char name[LINE_NAME_SIZE];
    size_t count = 0;
    for (const char *shows = line->shows;
         count < LINE_MOST_VALUES && line_next_name(&shows, name);) {
        found[count] = named_values_find(values, name);
        if (found[count] && !found[count]->withheld) {
            count++;
        }
    }
    return count;
}

const char *knower_name(enum knower knower, const struct run *run)
{
    static const char *const names[] = {
        [BY_ALL] = "everyone",
        [BY_SERVER] = "the server",
        [ONLY_USER] = "the user alone",
        [ONLY_CURATOR] = "the curator alone",
        [ONLY_WATCHER] = "nobody but you, the watcher",
    };
    const bool curator = !run->population && run->users.count > 0;
    return knower == BY_SERVER && curator ? "the curator" : names[knower];
}

/* Counting a column's values. */
#include "load/distinct.h"

#include "base/memory.h"
#include "formats/text/number.h"
#include "formats/text/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Whether `code` is brought to a plain lower-case form in a key. That is done for the letters of
 * ASCII and Latin-1, the no-break space and the full-width forms. Folding any more would reorder
 * the keys, and so could change which class is positive. */
static bool is_folded(int32_t code)
{
    return code < 0x80 || code == 0xa0 || (code >= 0xc0 && code <= 0xff && code != L'ß') ||
           (code >= L'！' && code <= L'～');
}

char *spelling_key(const char *spelling, double *number)
{
    const utf8proc_option_t folding = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
    struct text folded = {0};
    while (*spelling) {
        int32_t codes[2];
        const utf8proc_ssize_t read = utf8proc_iterate((const uint8_t *)spelling, -1, codes);
        spelling += read > 0 ? read : 1;
        *codes = read > 0 ? *codes : '?';
        const utf8proc_ssize_t count =
            is_folded(*codes) ? utf8proc_decompose_char(*codes, codes, 2, folding, NULL) : 1;
        for (utf8proc_ssize_t i = 0; i < count && codes[i] != ' ' && codes[i] != '\t'; i++) {
            uint8_t bytes[4];
            text_add_bytes(&folded, (char *)bytes, (size_t)utf8proc_encode_char(codes[i], bytes));
        }
    }
    const size_t length = folded.length;
    char *key = text_take(&folded);
    if (length > 1 && key[length - 1] == '.') {
        key[length - 1] = '\0';
    }
    const bool quoted = length > 2 && *key == '\'' && key[length - 1] == '\'' &&
                        number_scan(key + 1, key + length, '.', number) == key + length - 1;
    if (!quoted && !number_is_plain(key, number)) {
        *number = NAN;
        return key;
    }
    free(key);
    *number += 0.0; /* -0 is 0 */
    return xstrdup(format_exact(*number).text);
}

const struct distinct_value *distinct_find(const struct distinct *distinct, const char *key)
{
    for (size_t i = 0; i < distinct->count; i++) {
        if (strcmp(distinct->values[i].key, key) == 0) {
            return &distinct->values[i];
        }
    }
    return NULL;
}

/* Counts `rows` more cells that have `spelling`. A new value past the first `most` only sets
 * `more`. */
static void count_spelling(struct distinct *distinct, const char *spelling, size_t rows,
                           size_t most)
{
    double number;
    char *key = spelling_key(spelling, &number);
    const struct distinct_value *known = distinct_find(distinct, key);
    if (!known && distinct->count < most) {
        distinct->values[distinct->count++] =
            (struct distinct_value){key, xstrdup(spelling), NULL, number, rows, rows};
        return;
    }
    free(key);
    if (!known) {
        distinct->more = true;
        return;
    }
    struct distinct_value *value = &distinct->values[known - distinct->values];
    value->rows += rows;
    free(value->variant);
    value->variant = xstrdup(spelling);
    if (rows > value->spelling_rows) {
        char *commoner = value->variant;
        value->variant = value->spelling;
        value->spelling = commoner;
        value->spelling_rows = rows;
    }
}

/* Counts the `numbers` that equal one of the two `values`, up to the first that does not, and
 * returns how many those were. The processor cannot predict a row's class, so no branch asks it. */
static size_t count_pair(struct distinct_value *values, const double *numbers, size_t rows)
{
    const double pair[] = {values[0].number, values[1].number};
    size_t row = 0, seconds = 0;
    for (; row < rows; row++) {
        const size_t second = islessgreater(numbers[row], pair[0]) != 0;
        if (numbers[row] != pair[second]) {
            break;
        }
        seconds += second;
    }
    values[0].rows += row - seconds;
    values[1].rows += seconds;
    return row;
}

static void count_numbers(struct distinct *distinct, const double *numbers, size_t rows,
                          size_t most)
{
    for (size_t row = 0; row < rows && !distinct->more; row++) {
        if (distinct->count == 2) {
            row += count_pair(distinct->values, numbers + row, rows - row);
            if (row == rows) {
                return;
            }
        }
        size_t i = 0;
        while (i < distinct->count && distinct->values[i].number != numbers[row]) {
            i++;
        }
        if (i < distinct->count) {
            distinct->values[i].rows++;
        } else if (!isnan(numbers[row])) {
            count_spelling(distinct, format_exact(numbers[row]).text, 1, most);
        }
    }
}

static bool count_words(struct distinct *distinct, const struct column *column, size_t rows,
                        size_t most, struct error *err)
{
    const size_t missing = column->words.count;
    size_t *tallies = memory_alloc(missing + 1, sizeof *tallies, "the categories", err);
    if (!tallies) {
        return false;
    }
    for (size_t row = 0; row < rows; row++) {
        tallies[size_min(column->codes[row], missing)]++;
    }
    for (uint32_t code = 0; code < missing && !distinct->more; code++) {
        if (tallies[code] > 0) {
            count_spelling(distinct, words_at(&column->words, code), tallies[code], most);
        }
    }
    memory_free(tallies);
    return true;
}

static int compare_values(const void *left, const void *right)
{
    const struct distinct_value *a = left, *b = right;
    if (isnan(a->number) != isnan(b->number)) {
        return isnan(a->number) ? 1 : -1;
    }
    if (isnan(a->number)) {
        return strcmp(a->key, b->key);
    }
    return (a->number > b->number) - (a->number < b->number);
}

bool distinct_count(struct distinct *distinct, const struct column *column, size_t rows,
                    size_t most, struct error *err)
{
    distinct->count = 0;
    distinct->more = false;
    if (column->type == COLUMN_NUMBER) {
        count_numbers(distinct, column->numbers, rows, most);
    } else if (!count_words(distinct, column, rows, most, err)) {
        return false;
    }
    qsort(distinct->values, distinct->count, sizeof *distinct->values, compare_values);
    return true;
}

void distinct_free(struct distinct *distinct)
{
    for (size_t i = 0; i < distinct->count; i++) {
        free(distinct->values[i].key);
        free(distinct->values[i].spelling);
        free(distinct->values[i].variant);
    }
    distinct->count = 0;
}

void distinct_describe(const struct distinct *distinct, struct text *out)
{
    enum { MOST_LISTED = 10 };
    for (size_t i = 0; i < size_min(distinct->count, MOST_LISTED); i++) {
        text_printf(out, "%s'%s'", i > 0 ? ", " : "",
                    excerpt_of(distinct->values[i].spelling).text);
        if (!distinct->more) {
            text_printf(out, " (%s)", format_count(distinct->values[i].rows).text);
        }
    }
    text_add(out, distinct->count > MOST_LISTED ? ", ..." : "");
}

/* Finding far values, and columns of codes. */
#include "load/codes.h"

#include "base/memory.h"
#include "formats/text/column_name.h"
#include "formats/text/record.h"
#include "load/bookkeeping.h"

#include <math.h>
#include <string.h>

/* A long column is sampled in BLOCKS runs of rows, which are spread evenly over it. */
enum { BLOCKS = 16, BLOCK_ROWS = 128, SAMPLE_ROWS = BLOCKS * BLOCK_ROWS };

/* A value that does not look like a code is far only if the gap to the rest is FAR_RANGES times the
 * range of the rest, and the rest has MANY_VALUES values. For one like 999, one range is enough. */
enum { FAR_RANGES = 5, MANY_VALUES = 10 };

/* Whether `number` is like 9, -99, 998, 9999.9, 7777 or -1, which surveys and instruments use. */
static bool looks_like_missing_code(double number)
{
    if (number < 0 && number >= -9) {
        return number == floor(number);
    }
    const struct numeral spelling = format_exact(fabs(number));
    const char *digits = spelling.text;
    const size_t nines = strspn(digits, "9."), length = strlen(digits);
    const bool ends_lower = nines > 0 && nines + 1 == length && strchr("678", digits[nines]);
    const bool repeated =
        length > 1 && (strspn(digits, "8") == length || strspn(digits, "7") == length);
    return nines == length || ends_lower || repeated;
}

/* The least and the largest of some numbers. */
struct range {
    double low, high;
};

/* The range of those `numbers` that lie strictly between `above` and `below`. */
static struct range range_between(const double *numbers, size_t rows, double above, double below)
{
    struct range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < rows; i++) {
        const double number = numbers[i];
        if (number < range.low && number > above) {
            range.low = number;
        }
        if (number > range.high && number < below) {
            range.high = number;
        }
    }
    return range;
}

/* Puts the first `most` different ones among `numbers` into `values`, and returns their count. */
static size_t list_values(const double *numbers, size_t rows, double *values, size_t most)
{
    size_t count = 0;
    for (size_t row = 0; row < rows && count < most; row++) {
        size_t i = 0;
        while (i < count && values[i] != numbers[row]) {
            i++;
        }
        if (i == count && !isnan(numbers[row])) {
            values[count++] = numbers[row];
        }
    }
    return count;
}

/* The last code of the run that starts at the extreme value `end`, as 99 starts 99, 98, 97.
 * `inwards` is 1 or -1. */
static double end_of_run(double end, double inwards)
{
    return looks_like_missing_code(end) && fabs(end) >= 9 && end == floor(end) ? end + 2 * inwards
                                                                               : end;
}

/* Whether the extreme value `end` is far from `rest`. If so, it fills in `far`. */
static bool is_far(const double *numbers, size_t rows, double end, struct range rest,
                   struct far_value *far)
{
    const bool code = looks_like_missing_code(end);
    const double width = rest.high - rest.low, gap = fmax(rest.low - end, end - rest.high);
    const bool lone_negative = code && end <= -99 && rest.low >= 0;
    if (!(width > 0) || (!code && end != floor(end)) ||
        !(lone_negative || gap > (code ? 1 : FAR_RANGES) * width)) {
        return false;
    }
    *far = (struct far_value){{end}, 1, 0, rest.low, rest.high};
    for (size_t row = 0; row < rows; row++) {
        const double number = numbers[row];
        if (end < rest.low ? number < rest.low : number > rest.high) {
            far->rows++;
            if (far->count < COUNT_OF(far->values) && number != end &&
                number != far->values[far->count - 1]) {
                far->values[far->count++] = number;
            }
        }
    }
    if (code) {
        return far->rows >= 2;
    }
    double values[MANY_VALUES + 1];
    return far->rows >= 3 && list_values(numbers, rows, values, COUNT_OF(values)) > MANY_VALUES;
}

static bool find_among(const double *numbers, size_t rows, struct far_value *far)
{
    const struct range all = range_between(numbers, rows, -INFINITY, INFINITY);
    if (!(all.low < all.high)) {
        return false;
    }
    const bool low_code = looks_like_missing_code(all.low);
    const bool high_code = looks_like_missing_code(all.high);
    if (!low_code && !high_code && all.low != floor(all.low) && all.high != floor(all.high)) {
        return false;
    }
    /* A code at the other end is no part of the rest either, unless the column has little else. */
    const struct range inner =
        range_between(numbers, rows, end_of_run(all.low, 1), end_of_run(all.high, -1));
    const bool both = low_code && high_code && fmin(-all.low, all.high) >= 99;
    return is_far(numbers, rows, all.low, (struct range){inner.low, both ? inner.high : all.high},
                  far) ||
           is_far(numbers, rows, all.high, (struct range){both ? inner.low : all.low, inner.high},
                  far);
}

bool far_value_find(const struct column *column, size_t rows, bool thorough, struct far_value *far)
{
    if (column->type != COLUMN_NUMBER) {
        return false;
    }
    if (!thorough && rows > SAMPLE_ROWS) {
        double sample[SAMPLE_ROWS];
        for (size_t block = 0; block < BLOCKS; block++) {
            memcpy(sample + block * BLOCK_ROWS,
                   column->numbers + (rows - BLOCK_ROWS) / (BLOCKS - 1) * block,
                   BLOCK_ROWS * sizeof *sample);
        }
        if (!find_among(sample, SAMPLE_ROWS, far)) {
            return false;
        }
    }
    return find_among(column->numbers, rows, far);
}

/* Adds the words that meant missing so far. missing= replaces them, so advice must repeat them. */
static void add_missing_words(const struct contents *contents, struct text *out)
{
    const struct words *given = &contents->rules.missing;
    for (uint32_t i = 0; i < given->count; i++) {
        text_printf(out, ",%s", excerpt_of(words_at(given, i)).text);
    }
    bool na = false;
    for (size_t i = 0; i < contents->note_count; i++) {
        na = na || contents->notes[i].na_size > 0;
    }
    text_add(out, na && given->count == 0 ? ",NA" : "");
}

void far_value_describe(const struct far_value *far, const struct contents *contents, size_t column,
                        bool advise, struct text *out)
{
    struct text values = {0};
    for (size_t i = 0; i < far->count; i++) {
        text_printf(&values, "%s%s", i > 0 ? "," : "", format_exact(far->values[i]).text);
    }
    text_printf(out, "column '%s' has %s in %s rows, far outside its other values (%s to %s)",
                excerpt_of(contents->table->columns[column].name).text, text_string(&values),
                format_count(far->rows).text, format_exact(far->low).text,
                format_exact(far->high).text);
    if (advise) {
        text_printf(out, "; if that is a code for a missing value, give missing=%s",
                    text_string(&values));
        add_missing_words(contents, out);
    }
    text_free(&values);
}

bool far_values_are_real(const struct read_rules *rules)
{
    return !rules->tidy || (rules->missing.count == 1 && *words_at(&rules->missing, 0) == '\0');
}

/* Whether the `count` whole `values` are like 1021, 2310 and 9130: of one length, three digits at
 * least, and far apart. Years, round sums and prices that end in 9 are not. */
static bool are_long_and_irregular(const double *values, size_t count)
{
    const struct range range = range_between(values, count, -INFINITY, INFINITY);
    size_t round = 0, nines = 0;
    for (size_t i = 0; i < count; i++) {
        round += fmod(values[i], 5) == 0 || fmod(values[i], 64) == 0;
        nines += fmod(values[i], 10) == 9;
    }
    return range.low >= 100 && floor(log10(range.low)) == floor(log10(range.high)) &&
           range.high - range.low > 20 * (double)count && round + nines < count &&
           !(range.low >= 1800 && range.high < 2100);
}

bool column_looks_coded(const struct column *column, size_t rows)
{
    enum { LEAST_CODES = 3, MOST_CODES = 30, ROWS_PER_CODE = 5, ROWS_EXAMINED = 500 };
    static const char *const names[] = {"code", "zip",      "zipcode", "postcode",   "postal",
                                        "type", "category", "region",  "occupation", NULL};
    if (column->type != COLUMN_NUMBER) {
        return false;
    }
    rows = size_min(rows, ROWS_EXAMINED);
    double values[MOST_CODES + 1];
    const size_t count = list_values(column->numbers, rows, values, COUNT_OF(values));
    for (size_t i = 0; i < count; i++) {
        if (values[i] != floor(values[i])) {
            return false;
        }
    }
    if (count < LEAST_CODES || rows < ROWS_PER_CODE * count) {
        return false;
    }
    const bool id = is_named_as_id(column->name) && !column_may_count_rows(column, rows);
    return id || name_has_word(column->name, names) ||
           (count <= MOST_CODES && are_long_and_irregular(values, count));
}

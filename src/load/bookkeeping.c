/* Recognising row numbers and dates. */
#include "load/bookkeeping.h"

#include "base/memory.h"
#include "formats/text/column_name.h"
#include "formats/text/date.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A column of fewer than LEAST_ROWS numbers may well rise, or never repeat, by chance. Under a name
 * such as `id`, LEAST_NAMED_ROWS are enough. */
enum { LEAST_ROWS = 30, LEAST_NAMED_ROWS = 5, ROWS_SORTED = 2000 };

/* This many values of a column decide whether it holds dates. */
enum { DATES_EXAMINED = 200 };

static int compare_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

bool column_may_count_rows(const struct column *column, size_t rows)
{
    if (column->type != COLUMN_NUMBER || rows < LEAST_ROWS) {
        return false;
    }
    /* Most columns are ruled out by their first few cells, before any sorting. */
    const double *numbers = column->numbers;
    const size_t sorted = size_min(rows, ROWS_SORTED);
    for (size_t i = 0; i < sorted; i++) {
        if (numbers[i] != floor(numbers[i]) || (i > 0 && numbers[i] == numbers[i - 1])) {
            return false;
        }
    }
    double first[ROWS_SORTED];
    memcpy(first, numbers, sorted * sizeof *first);
    qsort(first, sorted, sizeof *first, compare_numbers);
    bool rising = true, distinct = true;
    for (size_t i = 1; i < sorted; i++) {
        rising = rising && numbers[i] > numbers[i - 1];
        distinct = distinct && first[i] > first[i - 1];
    }
    return rising || (distinct && (first[sorted - 1] - first[0] < 2 * (double)rows ||
                                   is_named_as_id(column->name)));
}

/* How many of `rows` row numbers may be missing, repeated or out of place. A few always may, so
 * that the type of a column of row numbers does not hang on one private row. */
static size_t most_flaws(size_t rows)
{
    return 1 + rows / 25;
}

/* Whether the `rows` `numbers`, ROWS_SORTED at most, are whole and hardly ever repeat. If so,
 * `*middle` is their median. */
static bool are_whole_and_distinct(const double *numbers, size_t rows, double *middle)
{
    double sorted[ROWS_SORTED];
    size_t count = 0, flaws = 0;
    for (size_t i = 0; i < rows && flaws <= most_flaws(rows); i++) {
        if (numbers[i] == floor(numbers[i])) {
            sorted[count++] = numbers[i];
        } else {
            flaws++;
        }
    }
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    for (size_t i = 1; i < count; i++) {
        flaws += sorted[i] == sorted[i - 1];
    }
    *middle = count > 0 ? sorted[count / 2] : 0;
    return flaws <= most_flaws(rows);
}

/* Whether nearly all the `numbers` are different, and lie in a stretch that they fill to two thirds
 * at least. `middle` is one of those numbers. */
static bool fill_a_stretch(const double *numbers, size_t rows, double middle)
{
    const size_t stretch = rows + rows / 2;
    const double least = fmax(0, middle - (double)stretch);
    bool *seen = xcalloc(2 * stretch, sizeof *seen);
    for (size_t i = 0; i < rows; i++) {
        const double place = numbers[i] - least;
        if (place >= 0 && place < 2 * (double)stretch) {
            seen[(size_t)place] = true;
        }
    }
    size_t within = 0, most = 0;
    for (size_t i = 0; i < 2 * stretch; i++) {
        within += seen[i];
        within -= i >= stretch && seen[i - stretch];
        most = size_max(most, within);
    }
    free(seen);
    return rows - most <= most_flaws(rows);
}

/* Whether a whole number among the first few `numbers` repeats so often that they number nothing.
 * This spares most columns the sorting. */
static bool repeat_at_once(const double *numbers, size_t rows)
{
    enum { FIRST = 64, MOST_REPEATS = 8 };
    size_t repeats = 0;
    for (size_t i = 1; i < size_min(rows, FIRST) && repeats <= MOST_REPEATS; i++) {
        size_t j = 0;
        while (j < i && numbers[j] != numbers[i]) {
            j++;
        }
        repeats += j < i;
    }
    return repeats > MOST_REPEATS;
}

/* Whether `rows` numbers around `middle`, which fill a stretch, count rows. The years from 1960 to
 * 2020 and the ages from 18 to 67 fill a stretch too. A count starts near 1, or else it is long and
 * is no run of years. */
static bool run_like_a_count(const char *name, size_t rows, double middle)
{
    enum { LONG_RUN = 150, MOST_YEARS = 400 };
    if (is_named_as_measurement(name)) {
        return false;
    }
    const bool years = rows <= MOST_YEARS && middle >= 1800 && middle < 2100;
    return is_named_as_counter(name) || middle <= 0.75 * (double)rows ||
           (rows >= LONG_RUN && !years);
}

bool column_numbers_rows(const struct column *column, size_t rows)
{
    const bool named = is_named_as_id(column->name);
    if (column->type != COLUMN_NUMBER || rows < (named ? LEAST_NAMED_ROWS : LEAST_ROWS)) {
        return false;
    }
    double middle;
    return !repeat_at_once(column->numbers, rows) &&
           are_whole_and_distinct(column->numbers, size_min(rows, ROWS_SORTED), &middle) &&
           (named || (run_like_a_count(column->name, rows, middle) &&
                      fill_a_stretch(column->numbers, rows, middle)));
}

/* Whether `number` is a day from 1954 to 2063 as a spreadsheet counts them, or a time from 1973 to
 * 2096 in the seconds or milliseconds of a computer's clock. */
static bool is_count_of_time(double number)
{
    return (number >= 2e4 && number < 6e4) || (number >= 1e8 && number < 4e9) ||
           (number >= 1e11 && number < 4e12);
}

bool column_holds_dates(const struct column *column, size_t rows)
{
    static const char *const versions[] = {"version", "ver", NULL};
    if (name_has_word(column->name, versions)) {
        return false;
    }
    const bool text = column->type == COLUMN_TEXT, named = is_named_as_date(column->name);
    const size_t count = text ? column->words.count : rows;
    size_t dates = 0, others = 0;
    for (size_t i = 0; i < count && dates < DATES_EXAMINED && others <= DATES_EXAMINED / 10; i++) {
        bool date;
        if (text) {
            date = text_is_date(words_at(&column->words, (uint32_t)i));
        } else if (isnan(column->numbers[i])) {
            continue;
        } else {
            const double number = column->numbers[i];
            date = number_is_date(number) || (named && is_count_of_time(number));
        }
        dates += date;
        others += !date;
    }
    /* A stand-in such as `unknown` or 0000-00-00 may be among a few dates. */
    return others <= dates / 10 + (dates >= 3) && dates > 0;
}

/* Looking up value labels, and turning the counts of Stata and SPSS into dates. */
#include "formats/binary/labelled_values.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/text/spell.h"

#include <math.h>

enum { SECONDS_IN_DAY = 86400 };

/* Sets `labels->key` to the key of `value` in `set`. */
static void make_key(struct value_labels *labels, const char *set, struct stored_value value)
{
    text_clear(&labels->key);
    text_add(&labels->key, set);
    text_add_char(&labels->key, '\n');
    if (value.text) {
        text_add(&labels->key, value.text);
    } else {
        number_spell(&labels->key, value.number);
    }
}

bool value_labels_add(struct value_labels *labels, const char *set, struct stored_value value,
                      const char *label, struct error *err)
{
    if (labels->keys.count == labels->capacity) {
        const size_t capacity = 2 * labels->capacity + 64;
        uint32_t *codes =
            memory_resize(labels->codes, capacity, sizeof *codes, "the value labels", err);
        if (!codes) {
            return false;
        }
        labels->codes = codes;
        labels->capacity = capacity;
    }
    make_key(labels, set, value);
    uint32_t key;
    if (!words_add(&labels->keys, labels->key.bytes, labels->key.length, &key, err)) {
        return false;
    }
    return words_add(&labels->labels, label, strlen(label), &labels->codes[key], err);
}

const char *value_labels_find(struct value_labels *labels, const char *set,
                              struct stored_value value)
{
    if (!set) {
        return NULL;
    }
    make_key(labels, set, value);
    const uint32_t key = words_find(&labels->keys, labels->key.bytes, labels->key.length);
    return key == WORD_MISSING ? NULL : words_at(&labels->labels, labels->codes[key]);
}

bool value_labels_have(const struct value_labels *labels, const char *set, const char *label)
{
    const uint32_t code = words_find(&labels->labels, label, strlen(label));
    for (uint32_t i = 0; set && code != WORD_MISSING && i < labels->keys.count; i++) {
        const char *key = words_at(&labels->keys, i);
        if (labels->codes[i] == code && strncmp(key, set, strlen(set)) == 0 &&
            key[strlen(set)] == '\n') {
            return true;
        }
    }
    return false;
}

void value_labels_free(struct value_labels *labels)
{
    words_free(&labels->keys);
    words_free(&labels->labels);
    memory_free(labels->codes);
    text_free(&labels->key);
}

bool label_means_missing(const char *label)
{
    static const char *const phrases[] = {
        "missing",
        "refused",
        "refusal",
        "don't know",
        "dont know",
        "do not know",
        "don\u2019t know",
        "unknown",
        "no answer",
        "not answered",
        "not applicable",
        "inapplicable",
        "not available",
        "not asked",
        "not ascertained",
        "not stated",
        "no response",
        "dk",
        "na",
        "n/a",
    };
    label += strspn(label, "-0123456789.:) "); /* surveys repeat the code, as in "-9. Refused" */
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        const size_t length = strlen(phrases[i]);
        if (ascii_same_n(label, phrases[i], length) && strchr("/,;(", label[length])) {
            return true;
        }
    }
    return false;
}

enum time_unit time_unit_of(const char *format)
{
    static const struct {
        const char *start;
        enum time_unit unit;
    } formats[] = {
        {"tc", COUNTS_STATA_MILLISECONDS},   {"tC", COUNTS_STATA_MILLISECONDS},
        {"td", COUNTS_STATA_DAYS},           {"d", COUNTS_STATA_DAYS},
        {"tw", COUNTS_STATA_WEEKS},          {"tm", COUNTS_STATA_MONTHS},
        {"tq", COUNTS_STATA_QUARTERS},       {"th", COUNTS_STATA_HALVES},
        {"DATETIME", COUNTS_SPSS_DATE_TIME}, {"YMDHMS", COUNTS_SPSS_DATE_TIME},
        {"DATE", COUNTS_SPSS_DATE},          {"ADATE", COUNTS_SPSS_DATE},
        {"EDATE", COUNTS_SPSS_DATE},         {"JDATE", COUNTS_SPSS_DATE},
        {"SDATE", COUNTS_SPSS_DATE},         {"MOYR", COUNTS_SPSS_DATE},
        {"QYR", COUNTS_SPSS_DATE},           {"WKYR", COUNTS_SPSS_DATE},
        {"TIME", COUNTS_SPSS_TIME},          {"DTIME", COUNTS_SPSS_TIME},
        {"MTIME", COUNTS_SPSS_TIME},
    };
    format += strspn(format, "%-");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strncmp(format, formats[i].start, strlen(formats[i].start)) == 0) {
            return formats[i].unit;
        }
    }
    return COUNTS_NO_TIME;
}

/* Returns the days from the start of 1970 to that of the month that is `months` after January 1960.
 * Years are taken to start in March, so that a leap day comes last. */
static double day_of_month(double months)
{
    enum { DAYS_TO_1970 = 719468 }; /* from 1 March of the year 0 */
    const double since_march = floor(months) + 12 * 1960 - 2;
    const double year = floor(since_march / 12), month = since_march - 12 * year;
    const double leap_days = floor(year / 4) - floor(year / 100) + floor(year / 400);
    return 365 * year + leap_days + floor((153 * month + 2) / 5) - DAYS_TO_1970;
}

bool time_unit_put(enum time_unit unit, double count, struct cell_grid *grid, struct spot spot,
                   struct error *err)
{
    enum { DAYS_FROM_SPSS_TO_1970 = 141428, WEEKS = 52 }; /* Stata's last week is a long one */
    double day = 0;
    switch (unit) {
    case COUNTS_NO_TIME:
        return cell_grid_put_number(grid, spot, count, err);
    case COUNTS_SPSS_TIME:
        return cell_grid_put_time(grid, spot, count, err);
    case COUNTS_SPSS_DATE:
    case COUNTS_SPSS_DATE_TIME:
        day = count / SECONDS_IN_DAY - DAYS_FROM_SPSS_TO_1970;
        break;
    case COUNTS_STATA_MILLISECONDS:
        day = day_of_month(0) + count / (1000 * SECONDS_IN_DAY);
        break;
    case COUNTS_STATA_DAYS:
        day = day_of_month(0) + count;
        break;
    case COUNTS_STATA_WEEKS:
        day = day_of_month(12 * floor(count / WEEKS)) + 7 * (count - WEEKS * floor(count / WEEKS));
        break;
    case COUNTS_STATA_MONTHS:
        day = day_of_month(count);
        break;
    case COUNTS_STATA_QUARTERS:
        day = day_of_month(3 * count);
        break;
    case COUNTS_STATA_HALVES:
        day = day_of_month(6 * count);
        break;
    }
    return cell_grid_put_date(grid, spot, day * SECONDS_IN_DAY,
                              unit == COUNTS_SPSS_DATE_TIME || unit == COUNTS_STATA_MILLISECONDS,
                              err);
}

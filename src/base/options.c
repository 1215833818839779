/* Checking and describing the values that an option allows. */
#include "base/options.h"

#include "base/suggest.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const char *const option_no_yes[] = {"no", "yes", NULL};

/* Any count up to this is exact as a double, and safe as a size_t. */
static const double LARGEST_COUNT = 1e15;

const struct option_spec *option_find(const struct option_spec *const *table, const char *name)
{
    for (; table && *table; table++) {
        const struct option_spec *spec = *table;
        if (strcmp(spec->name, name) == 0 || (spec->alias && strcmp(spec->alias, name) == 0)) {
            return spec;
        }
    }
    return NULL;
}

static bool has_range(const struct option_spec *spec)
{
    return spec->min != 0 || spec->max != 0;
}

static bool open_min(const struct option_spec *spec)
{
    return spec->ends == ENDS_OPEN_MIN || spec->ends == ENDS_OPEN;
}

static bool open_max(const struct option_spec *spec)
{
    return spec->ends == ENDS_OPEN_MAX || spec->ends == ENDS_OPEN;
}

static bool in_range(const struct option_spec *spec, double number)
{
    if (!has_range(spec)) {
        return isfinite(number) && (spec->type != OPTION_COUNT || number >= 0);
    }
    const bool above_min = open_min(spec) ? number > spec->min : number >= spec->min;
    const bool below_max = open_max(spec) ? number < spec->max : number <= spec->max;
    return above_min && below_max;
}

bool option_check_number(const struct option_spec *spec, double *number, struct error *err)
{
    if (spec->may_be_missing && isnan(*number)) {
        return true;
    }
    const double value = spec->type == OPTION_COUNT ? round(*number) : *number;
    if (!in_range(spec, value)) {
        struct text values = {0};
        option_describe_values(spec, &values);
        error_blame(err, spec->name, "%s must be %s, not %s", spec->name, text_string(&values),
                    format_number(*number, 10).text);
        text_free(&values);
        return false;
    }
    if (spec->type == OPTION_COUNT && value > LARGEST_COUNT) {
        return error_blame(err, spec->name, "%s=%s is too large: the limit on a count is %g",
                           spec->name, format_number(value, 10).text, LARGEST_COUNT);
    }
    *number = value;
    return true;
}

bool option_check_choice(const struct option_spec *spec, const char *word, size_t *index,
                         struct error *err)
{
    struct suggestion suggestion = {.wrong = word};
    for (size_t i = 0; spec->choices[i]; i++) {
        if (suggestion_offer(&suggestion, spec->choices[i])) {
            *index = i;
            return true;
        }
    }
    struct text values = {0};
    option_describe_values(spec, &values);
    if (spec->own_choice) {
        text_printf(&values, ", or %s", spec->own_choice);
    }
    error_blame(err, spec->name, "%s must be %s, not '%.80s'", spec->name, text_string(&values),
                word);
    text_free(&values);
    if (spec->more_choices && !suggestion.best) {
        return error_append(err, "; %s", spec->more_choices);
    }
    return suggestion_append(&suggestion, err);
}

/* Formats the end of a range or a default. A large whole number gets commas, as in 20,000. */
static struct numeral format_bound(double bound)
{
    const bool large_count = bound >= 10000 && bound < 1e10 && bound == floor(bound);
    return large_count ? format_count((size_t)bound) : format_number(bound, 6);
}

/* Adds the range of `spec`. "From 1 to 16" includes both ends, so a range that leaves one out is
 * worded end by end. */
static void describe_range(const struct option_spec *spec, struct text *out)
{
    if (!has_range(spec)) {
        return;
    }
    const struct numeral min = format_bound(spec->min), max = format_bound(spec->max);
    const bool lower = isfinite(spec->min), upper = isfinite(spec->max);
    if (lower && upper && (open_min(spec) || open_max(spec))) {
        text_printf(out, " that %s %s %s and %s %s", spec->type == OPTION_NUMBERS ? "are" : "is",
                    open_min(spec) ? "above" : "at least", min.text,
                    open_max(spec) ? "below" : "at most", max.text);
    } else if (lower && upper) {
        text_printf(out, " from %s to %s", min.text, max.text);
    } else if (lower) {
        text_printf(out, open_min(spec) ? " above %s" : " from %s up", min.text);
    } else if (upper) {
        text_printf(out, open_max(spec) ? " below %s" : " up to %s", max.text);
    }
}

void option_describe_values(const struct option_spec *spec, struct text *out)
{
    static const char *const nouns[] = {
        [OPTION_NUMBER] = "a number",  [OPTION_COUNT] = "a count",   [OPTION_NUMBERS] = "numbers",
        [OPTION_TEXT] = "text",        [OPTION_WORDS] = "words",     [OPTION_FILE] = "a file",
        [OPTION_OBJECT] = "an object", [OPTION_MATRIX] = "a matrix",
    };
    if (spec->type == OPTION_CHOICE) {
        text_add_list(out, spec->choices, "or");
    } else {
        text_add(out, nouns[spec->type]);
        describe_range(spec, out);
    }
}

void option_describe_default(const struct option_spec *spec, struct text *out)
{
    if (spec->computed) {
        text_add(out, spec->computed);
    } else if (spec->type == OPTION_CHOICE) {
        text_add(out, spec->choices[(size_t)spec->number]);
    } else if (spec->type == OPTION_NUMBER || spec->type == OPTION_COUNT) {
        text_add(out, format_bound(spec->number).text);
    }
}

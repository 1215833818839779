/* The steps of a knob, and its value as text.
 *
 * Most knobs climb a ladder of round numbers, ten to each power of ten, so that every step changes
 * the value by about a quarter. A knob with a short range that starts at 0, such as a chance or an
 * angle, takes equal steps instead. */
#include "explore/knob.h"

#include "base/memory.h"
#include "lang/syntax/literal.h"
#include "lang/value/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double RUNGS[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
static const double LONGEST_EVEN_RANGE = 4, LEAST_ABOVE_ZERO = 0.1;

bool knob_is_numeric(const struct knob *knob)
{
    return knob->spec.type == OPTION_NUMBER || knob->spec.type == OPTION_COUNT;
}

bool knob_turns(const struct knob *knob)
{
    return knob_is_numeric(knob) || knob->spec.type == OPTION_CHOICE;
}

const char *knob_label(const struct knob *knob)
{
    if (strcmp(knob->name, "eps") == 0) {
        return "ε";
    }
    return strcmp(knob->name, "delta") == 0 ? "δ" : knob->name;
}

static double choice_count(const struct knob *knob)
{
    size_t count = 0;
    while (knob->spec.choices[count]) {
        count++;
    }
    return (double)count;
}

static bool allows(const struct knob *knob, double number)
{
    struct error ignored;
    return isfinite(number) && option_check_number(&knob->spec, &number, &ignored);
}

static bool steps_evenly(const struct knob *knob)
{
    const struct option_spec *spec = &knob->spec;
    return spec->type == OPTION_NUMBER && spec->min == 0 && spec->max > 0 &&
           spec->max <= LONGEST_EVEN_RANGE && allows(knob, 0);
}

/* Drops the last bits of a product such as 3·0.1, so that it is the number that a user types. */
static double tidied(double number)
{
    return strtod(format_number(number, 12).text, NULL);
}

/* Returns the rung next to the positive `number`. A count uses only the whole rungs, and a tiny
 * number such as a δ goes by whole powers of ten. */
static double next_rung(double number, int direction, bool whole)
{
    double best = direction > 0 ? INFINITY : 0;
    for (int shift = -1; shift <= 1; shift++) {
        const double power = pow(10, floor(log10(number)) + shift);
        for (size_t i = 0; i < (power < 1e-3 ? 1 : COUNT_OF(RUNGS)); i++) {
            const double rung = tidied(RUNGS[i] * power);
            const bool nearer = (rung - number) * direction > 0 && (best - rung) * direction > 0;
            if (nearer && (!whole || rung == floor(rung))) {
                best = rung;
            }
        }
    }
    return best;
}

/* Returns the step from `number` on the ladder, which is mirrored below 0. */
static double ladder_step(const struct knob *knob, double number, int direction)
{
    const bool whole = knob->spec.type == OPTION_COUNT;
    if (number == 0) {
        return direction * (whole ? 1 : LEAST_ABOVE_ZERO);
    }
    const int outward = number > 0 ? direction : -direction;
    if (outward < 0 && fabs(number) == LEAST_ABOVE_ZERO && allows(knob, 0)) {
        return 0;
    }
    const double size = next_rung(fabs(number), outward, whole);
    return size == 0 ? 0 : copysign(size, number);
}

double knob_step(const struct knob *knob, double number, int direction)
{
    const struct option_spec *spec = &knob->spec;
    if (spec->type == OPTION_CHOICE) {
        return isnan(number) ? 0 : fmin(fmax(number + direction, 0), choice_count(knob) - 1);
    }
    if (isnan(number)) {
        return allows(knob, 1) ? 1 : fmax(spec->min, fmin(spec->max / 2, 2));
    }
    if (!isfinite(number)) {
        return number;
    }
    double next = ladder_step(knob, number, direction);
    if (steps_evenly(knob)) {
        const double size = spec->max > 1 ? 0.1 : next_rung(spec->max / 24, -1, false);
        const double place = tidied(number / size);
        next = tidied(size * (direction > 0 ? floor(place) + 1 : ceil(place) - 1));
    }
    if (allows(knob, next)) {
        return next;
    }
    const double end = direction > 0 ? spec->max : spec->min;
    return allows(knob, end) && (end - number) * direction > 0 ? end : number;
}

/* Returns the value at which `knob` stops, when it is turned from `number` toward `goal`. */
static double turn_toward(const struct knob *knob, double number, double goal)
{
    const int direction = goal > number ? 1 : -1;
    for (;;) {
        const double next = knob_step(knob, number, direction);
        if (next == number || (next - goal) * direction > 0) {
            return number;
        }
        number = next;
    }
}

struct travel knob_travel(const struct knob *knob, double start, double now)
{
    if (knob->spec.type == OPTION_CHOICE) {
        return (struct travel){0, choice_count(knob) - 1, false};
    }
    if (!isfinite(start)) {
        start = knob_step(knob, NAN, 1);
    }
    struct travel travel;
    if (steps_evenly(knob)) {
        travel = (struct travel){0, turn_toward(knob, 0, knob->spec.max), false};
    } else if (start > 0) {
        const bool tiny = start < 1e-3;
        travel = (struct travel){
            turn_toward(knob, start, tidied(start / (tiny ? 1000 : 10))),
            turn_toward(knob, start, fmax(start * (tiny ? 1000 : 10), knob->reach)), true};
    } else {
        travel = (struct travel){2 * start, turn_toward(knob, 0, 10), false};
    }
    if (isfinite(now)) {
        travel.low = fmin(travel.low, now);
        travel.high = fmax(travel.high, now);
    }
    travel.logarithmic = travel.logarithmic && travel.low > 0;
    return travel;
}

double travel_share(struct travel travel, double number)
{
    double share = (number - travel.low) / (travel.high - travel.low);
    if (travel.logarithmic) {
        share = log(number / travel.low) / log(travel.high / travel.low);
    }
    return fmin(fmax(share, 0), 1);
}

bool knob_set_number(const struct knob *knob, struct knob_value *value, double number,
                     struct error *err)
{
    struct option_spec spec = knob->spec;
    spec.name = knob->name;
    if (!knob->unchecked && !option_check_number(&spec, &number, err)) {
        return false;
    }
    *value = (struct knob_value){number, .given = true};
    return true;
}

static bool read_number(const char *typed, double *number, struct error *err)
{
    struct scanner scanner = scanner_over(span_of(typed));
    const double sign = scanner_take(&scanner, "-") ? -1 : 1;
    if (!literal_starts_number(&scanner) || !literal_take_number(&scanner, number, err) ||
        scanner.at != scanner.end) {
        return error_set(err, "'%s' is not a number such as 0.5, 1e-6 or 20k", typed);
    }
    *number *= sign;
    return true;
}

bool knob_set_typed(const struct knob *knob, struct knob_value *value, const char *typed,
                    struct error *err)
{
    if (knob_is_numeric(knob)) {
        double number = 0;
        return read_number(typed, &number, err) && knob_set_number(knob, value, number, err);
    }
    if (strlen(typed) >= sizeof value->word) {
        return error_blame(err, knob->name, "%s= is too long to explore; put it in a variable",
                           knob->name);
    }
    struct option_spec spec = knob->spec;
    spec.name = knob->name;
    size_t index = 0;
    if (spec.type == OPTION_CHOICE && !option_check_choice(&spec, typed, &index, err)) {
        return false;
    }
    *value = (struct knob_value){(double)index, .given = true};
    if (spec.type != OPTION_CHOICE) {
        snprintf(value->word, sizeof value->word, "%s", typed);
    }
    return true;
}

void knob_describe(const struct knob *knob, const struct knob_value *value, struct text *out)
{
    const double number = value->number;
    if (isnan(number)) {
        text_add(out, "auto");
    } else if (knob->spec.type == OPTION_CHOICE) {
        text_add(out, knob->spec.choices[(size_t)number]);
    } else if (!knob_is_numeric(knob)) {
        text_add(out, value->word);
    } else if (number >= 0 && number < 1e15 && number == floor(number)) {
        text_add(out, format_count((size_t)number).text);
    } else {
        text_add(out, format_number(number, 6).text);
    }
}

void knob_write(const struct knob *knob, const char *key, const struct knob_value *value,
                struct text *out)
{
    text_printf(out, " %s=", key);
    if (knob_is_numeric(knob)) {
        text_add(out, format_exact(value->number).text);
    } else if (knob->spec.type == OPTION_CHOICE && knob->unchecked) {
        /* The knob is a script's variable, whose value is an expression. */
        value_write_quoted(knob->spec.choices[(size_t)value->number], out);
    } else if (knob->spec.type == OPTION_TEXT) {
        value_write_quoted(value->word, out);
    } else {
        knob_describe(knob, value, out);
    }
}

bool positions_agree(const struct position *a, const struct position *b, size_t count,
                     size_t except)
{
    for (size_t i = 0; i < count; i++) {
        const struct knob_value *x = &a->values[i], *y = &b->values[i];
        const bool same = x->number == y->number || (isnan(x->number) && isnan(y->number));
        if (i != except && !(same && strcmp(x->word, y->word) == 0)) {
            return false;
        }
    }
    return true;
}

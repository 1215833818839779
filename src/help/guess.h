/* A student's guess: reading it from what was typed, and saying whether it was right. */
#ifndef NLDP_HELP_GUESS_H
#define NLDP_HELP_GUESS_H

#include "base/error.h"
#include "base/text.h"

/* What a question takes for an answer. It borrows its choices. */
struct guess_form {
    char *const *choices;
    size_t count;     /* of the choices; 0 if the question asks for a number */
    double low, high; /* the numbers that make sense */
    double within;    /* a number is right if it is this near to the answer, */
    double factor;    /* or if neither is more than this many times the other */
};

/* Adds to `out` a line for choice number `index`, from 0, such as "  2) no". Where a choice starts
 * with a digit, the labels are letters, so that "2" cannot mean two things. */
void guess_write_choice(const struct guess_form *form, size_t index, struct text *out);

/* Sets `*guess` to the number that `typed` gives, or to the position of its choice, from 1. Blank
 * text gives NaN. For anything else it fails, with a message that says what to type. */
MUST_CHECK bool guess_read(const struct guess_form *form, const char *typed, double *guess,
                           struct error *err);

/* Whether `guess` counts as `answer`. A missing guess never does. */
bool guess_is_right(const struct guess_form *form, double guess, double answer);

/* Adds to `out` a sentence that sets `guess`, which may be NaN, beside `answer`. */
void guess_write_verdict(const struct guess_form *form, double guess, double answer,
                         struct text *out);

#endif

/* Reading a guess as a student types it, and judging it. */
#include "help/guess.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "base/numeral.h"
#include "formats/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_lettered(const struct guess_form *form)
{
    for (size_t i = 0; i < form->count; i++) {
        const char *digits = form->choices[i] + strspn(form->choices[i], "+-.");
        if (*digits >= '0' && *digits <= '9') {
            return true;
        }
    }
    return false;
}

static char label_of(const struct guess_form *form, size_t index)
{
    return (char)((is_lettered(form) ? 'a' : '1') + index);
}

void guess_write_choice(const struct guess_form *form, size_t index, struct text *out)
{
    text_printf(out, "  %c) %s", label_of(form, index), form->choices[index]);
}

/* Whether `choice` starts with `word`, and not in the middle of a number: 30 starts "30°", but 3
 * does not. */
static bool starts_choice(const char *word, const char *choice)
{
    const size_t length = strlen(word);
    return ascii_same_n(word, choice, length) && strspn(choice, "0123456789.,") <= length;
}

/* The position, from 1, of the choice that `word` names, or 0. A whole choice comes first, then a
 * label, and last the start of just one choice. */
static size_t find_choice(const struct guess_form *form, const char *word)
{
    size_t labelled = 0, started = 0, starts = 0;
    for (size_t i = 0; i < form->count; i++) {
        if (ascii_same(word, form->choices[i])) {
            return i + 1;
        }
        const bool is_short = !word[1] || strcmp(word + 1, ")") == 0;
        if (is_short && ascii_upper(word[0]) == ascii_upper(label_of(form, i))) {
            labelled = i + 1;
        }
        if (starts_choice(word, form->choices[i])) {
            started = i + 1;
            starts++;
        }
    }
    if (labelled > 0) {
        return labelled;
    }
    return starts == 1 ? started : 0;
}

/* Reads a number as files spell it, or as 1/4, 20k or 3M. */
static bool read_number(const char *word, double *number)
{
    const size_t length = strlen(word);
    const char *slash = strchr(word, '/');
    double part = 0, whole = 0;
    if (slash && number_parse(word, (size_t)(slash - word), '.', &part) &&
        number_parse(slash + 1, strlen(slash + 1), '.', &whole)) {
        *number = part / whole;
    } else if (strchr("kKM", word[length - 1]) && number_parse(word, length - 1, '.', &part)) {
        *number = part * (word[length - 1] == 'M' ? 1e6 : 1e3);
    } else if (!number_parse(word, length, '.', number)) {
        return false;
    }
    return isfinite(*number);
}

static bool read_word(const struct guess_form *form, const char *word, double *guess,
                      struct error *err)
{
    if (form->count > 0) {
        *guess = (double)find_choice(form, word);
        if (*guess == 0) {
            return error_set(err, "'%.30s' names no single choice; type one from %c to %c", word,
                             label_of(form, 0), label_of(form, form->count - 1));
        }
        return true;
    }
    if (!read_number(word, guess)) {
        return error_set(err, "'%.30s' is not a number such as 0.25, 25%%, 1/4 or 20k", word);
    }
    if (*guess < form->low || *guess > form->high) {
        const bool may_be_percent = form->high <= 1 && *guess / 100 <= form->high && *guess > 1;
        return error_set(err, "the answer lies between %s and %s%s",
                         format_whole(form->low, 4).text, format_whole(form->high, 4).text,
                         may_be_percent ? "; for a percentage, add %" : "");
    }
    return true;
}

bool guess_read(const struct guess_form *form, const char *typed, double *guess, struct error *err)
{
    typed += strspn(typed, " ");
    size_t length = strlen(typed);
    while (length > 0 && typed[length - 1] == ' ') {
        length--;
    }
    *guess = NAN;
    if (length == 0) {
        return true;
    }
    char *word = xstrndup(typed, length);
    const bool read = read_word(form, word, guess, err);
    free(word);
    return read;
}

bool guess_is_right(const struct guess_form *form, double guess, double answer)
{
    /* The slack lets 0.4 be within 0.1 of 0.3, which in binary it is not. */
    const double slack = 1 + 1e-9, ratio = guess / answer;
    if (form->count > 0) {
        return guess == answer;
    }
    return fabs(guess - answer) <= form->within * slack ||
           (ratio > 0 && fmax(ratio, 1 / ratio) <= form->factor * slack);
}

/* Writes `number` to three digits, or in whole units from 100 up. */
static struct numeral format_answer(double number)
{
    if (number >= 100 && number < 1e15) {
        return format_count((size_t)round(number));
    }
    return format_number(number, 3);
}

void guess_write_verdict(const struct guess_form *form, double guess, double answer,
                         struct text *out)
{
    const bool right = guess_is_right(form, guess, answer);
    if (form->count > 0) {
        const char *choice = form->choices[(size_t)answer - 1];
        if (isnan(guess)) {
            text_printf(out, "The answer is \"%s\".", choice);
        } else if (right) {
            text_printf(out, "Right: the answer is \"%s\".", choice);
        } else {
            text_printf(out, "Not quite: you chose \"%s\", and the answer is \"%s\".",
                        form->choices[(size_t)guess - 1], choice);
        }
    } else if (isnan(guess)) {
        text_printf(out, "The answer is %s.", format_answer(answer).text);
    } else {
        const char *miss = guess > answer ? "Too high" : "Too low";
        text_printf(out, "%s: you guessed %s, and the answer is %s.", right ? "Right" : miss,
                    format_answer(guess).text, format_answer(answer).text);
    }
}

/* Advice for what the users of Python, R, MATLAB and shells type out of habit. */
#include "lang/syntax/habits.h"

#include "base/suggest.h"
#include "lang/syntax/statement.h"

#include <stdlib.h>
#include <string.h>

/* Names from other languages, and what to write in nldp instead. */
struct habit {
    const char *words; /* with a space before and after each */
    const char *advice;
};

static const char LOOKING[] = "'show' describes a data set or a run, and 'show TABLE rows=5' gives "
                              "the head of a table";

static const struct habit block_words[] = {
    {" elif elseif ", "did you mean 'else if'?"},
    {" done fi endif endfor endwhile endfunction ", "did you mean 'end'?"},
    {0},
};

static const struct habit commands[] = {
    {" q bye ", "did you mean 'quit'?"},
    {" h man --help ", "did you mean 'help'?"},
    {" tour tutorial ", "did you mean 'demo tour'?"},
    {" echo printf disp ", "did you mean 'print'?"},
    {" def ", "a function starts as 'function NAME(x, y)'"},
    {" randomizer ", "a randomizer starts as 'randomizer NAME(z, eps)'"},
    {" learner ", "a learner starts as 'learner NAME(option=1)', and 'learn METHOD' runs one"},
    {" describe head tail summary str info ", LOOKING},
    {" import library ", "there is nothing to import, and 'source FILE' runs a script"},
    {" run train fit ", "'learn METHOD' makes a run, and 'source FILE' runs a script"},
    {" data ", "'generate' or 'load' makes a data set"},
    {" clear cls clc rm del ", "Ctrl-L clears the screen, and 'delete NAME' removes a variable"},
    {" nldp ", "this is nldp's own prompt, where 'source FILE' runs a script"},
    {" history ", "Up and Ctrl-R recall earlier lines, and 'save session FILE.nldp' writes them"},
    {" cd pwd ", "nldp stays in the folder where it was started"},
    {0},
};

static const struct habit calls[] = {
    {" range arange linspace ", "write seq(1, 10), which has both its ends"},
    {" c array ", "a list is written [1, 2, 3], and matrix(xs, columns) makes rows of one"},
    {" append ", "a list grows by 'xs = xs, item'"},
    {" length size numel nrow ", "did you mean 'len'?"},
    {" ones rep ", "write zeros(count) + 1"},
    {" std ", "did you mean 'sd'?"},
    {" ln ", "did you mean 'log'?"},
    {" pow ", "a power is written 2^3"},
    {" int ", "did you mean 'floor'?"},
    {" clip ", "write min(max(x, low), high)"},
    {" all any ", "min() of comparisons asks whether all hold, and max() whether any does"},
    {" ifelse which find ", "did you mean 'where'?"},
    {" argsort ", "order(xs) gives the positions from the least to the greatest"},
    {" isnan isna ", "did you mean 'missing'?"},
    {" sample permutation randperm ", "write choice(xs, count) or shuffle(xs)"},
    {" eig eigh eigen ", "write eigenvalues(A) or eigenvectors(A)"},
    {" inv inverse ", "solve(A, b) gives the x for which dot(A, x) is b"},
    {" rnorm randn gauss ", "write normal(sd, count)"},
    {" runif rand random ", "write uniform(low, high, count)"},
    {" describe head tail summary str ", LOOKING},
    {" hist histogram ", "write 'plot xs', which draws a histogram of a list"},
    {0},
};

static const struct habit variables[] = {
    {" True TRUE true False FALSE false ", "write yes or no"},
    {" NaN NA None NULL ", "a missing value is written nan"},
    {" Inf ", "did you mean 'inf'?"},
    {" end ", "the last item is xs[len(xs)], and xs[2:] runs to it"},
    {" np numpy math ", "functions need no module: write sqrt(x)"},
    {0},
};

static const char *advice_on(const struct habit *habit, const char *name)
{
    const size_t length = strlen(name);
    for (; length > 0 && habit->words; habit++) {
        for (const char *word = habit->words + 1; *word; word += strcspn(word, " ") + 1) {
            if (strncmp(word, name, length) == 0 && word[length] == ' ') {
                return habit->advice;
            }
        }
    }
    return NULL;
}

const char *habit_for_command(const char *name)
{
    const char *advice = advice_on(block_words, name);
    return advice ? advice : advice_on(commands, name);
}

const char *habit_for_function(const char *name)
{
    return advice_on(calls, name);
}

const char *habit_for_variable(const char *name)
{
    return advice_on(variables, name);
}

static bool advise(const char *advice, struct error *err)
{
    if (advice) {
        error_append(err, "; %s", advice);
    }
    return false;
}

bool habits_mistyped_keyword(struct scanner *scanner, struct error *err)
{
    enum { SHORTEST = 3 }; /* a shorter name is one slip from `if` by chance */
    struct scanner ahead = *scanner;
    const struct span word = scanner_name(&ahead);
    scanner_skip(&ahead);
    const char next = scanner_peek(&ahead, 0);
    const bool before_value = is_name_byte(next) || is_quote(next);
    const bool before_sign = strchr("([-", next) && scanner_peek(&ahead, 1) != '=';
    const bool may_be_slip = word.length >= SHORTEST && (scanner_at_end(&ahead) || before_sign);
    char *name = span_copy(word);
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < STATEMENT_KEYWORDS; i++) {
        suggestion_offer(&suggestion, keywords[i]);
    }
    const char *advice = advice_on(block_words, name);
    const bool found =
        advice || (suggestion.best && (before_value || (may_be_slip && suggestion.distance == 1)));
    if (found) {
        error_set(err, "there is no keyword '%.60s'", name);
        scanner_blame(scanner, word);
    }
    if (advice) {
        advise(advice, err);
    } else if (found) {
        suggestion_append(&suggestion, err);
    }
    free(name);
    return found;
}

/* The advice for the byte `next`, which cannot start a value, after the byte `last`; or NULL. */
static const char *advice_before(int last, int next)
{
    if (last == '*' && next == '*') {
        return "a power is written 2^3";
    }
    if (last == '/' && next == '/') {
        return "write floor(a / b); a comment starts with #";
    }
    if (last == '%' && next == '*') {
        return "a product of matrices is dot(A, w)";
    }
    if (last == '%' && next == '%') {
        return "a remainder is a % b";
    }
    if (last && strchr("+-*/", last) && next == '=') {
        return "write it out, as x = x + 1";
    }
    return next == '!' || next == '~' ? "write 'not'" : NULL;
}

bool habits_before_value(const struct scanner *scanner, struct error *err)
{
    const int last = scanner->at > scanner->start ? scanner->at[-1] : 0;
    return advise(advice_before(last, scanner_peek(scanner, 0)), err);
}

/* The advice for the text at the scanner, which cannot follow a value; or NULL. */
static const char *advice_after(struct scanner scanner, char closer)
{
    const char next = scanner_peek(&scanner, 0);
    const int last = scanner.at > scanner.start ? scanner.at[-1] : 0;
    scanner.at += next != 0;
    switch (next) {
    case '=':
        return "to compare, write ==";
    case '&':
        return "write 'and'";
    case '|':
        return "write 'or'";
    case '~':
        return "write !=";
    case '$':
        return "a field is written run.error";
    case '@':
        return "a product of matrices is dot(A, w)";
    case '(':
        return is_name_byte((char)last) ? "functions need no module or object: write sqrt(x)"
                                        : NULL;
    case ';':
        return closer == ']' ? "matrix([1, 2, 3, 4], 2) makes rows of 2" : NULL;
    case '{':
        return "a block needs no braces, and 'end' closes it";
    case ':':
        return scanner_at_end(&scanner) ? "a block needs no colon, and 'end' closes it"
                                        : "a range is written seq(1, 10)";
    default:
        if (closer && (is_name_byte(next) || is_quote(next))) {
            return "items need commas between them, as in [1, 2, 3]";
        }
        return is_name_byte(next) ? "a new command needs a ';' before it" : NULL;
    }
}

bool habits_after_value(const struct scanner *scanner, char closer, struct error *err)
{
    return advise(advice_after(*scanner, closer), err);
}

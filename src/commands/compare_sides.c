/* Reading the two settings of `compare`, and finding the rows that have them. */
#include "commands/compare_sides.h"

#include "base/suggest.h"
#include "lang/command/bind_text.h"
#include "lang/command/command.h"
#include "lang/session/evaluate.h"
#include "lang/syntax/statement.h"
#include "results/grouping.h"
#include "results/roles.h"

#include <math.h>
#include <stdlib.h>

/* Sets `*row` to the first row in which the column of words `key` has `word`. */
static bool find_word(const struct table *table, const struct column *key, const char *word,
                      size_t *row, struct error *err)
{
    struct suggestion suggestion = {.wrong = word};
    uint32_t code = 0;
    while (code < key->words.count && !suggestion_offer(&suggestion, words_at(&key->words, code))) {
        code++;
    }
    for (*row = 0; *row < table->rows; ++*row) {
        if (key->codes[*row] == code) {
            return true;
        }
    }
    error_set(err, "the table has no %.60s '%.60s'", key->name, word);
    if (code < key->words.count) {
        return false;
    }
    return suggestion_or_list(&suggestion, "; it has ", SUGGESTION_MOST_LISTED, err);
}

/* Sets `*row` to the first row whose number in `key` is nearest to `number`. The two must agree in
 * the digits that a table shows, so that a value can be copied from the screen. */
static bool find_number(const struct table *table, const struct column *key, double number,
                        size_t *row, struct error *err)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < table->rows; i++) {
        const double distance = key->numbers[i] == number ? 0 : fabs(key->numbers[i] - number);
        if (distance < nearest) {
            nearest = distance;
            *row = i;
        }
    }
    const bool whole = number == floor(number) && key->numbers[*row] == floor(key->numbers[*row]);
    if (nearest == 0 || (!whole && nearest <= 5e-4 * fabs(number))) {
        return true;
    }
    return error_set(err, "the table has no row with %.60s=%s", key->name,
                     format_number(number, 10).text);
}

static bool find_value(const struct call *call, const struct table *table, const struct column *key,
                       struct span word, size_t *row, struct error *err)
{
    bool found = false;
    if (key->type == COLUMN_TEXT) {
        char *text = word_text(call->session, word, err);
        found = text && find_word(table, key, text, row, err);
        free(text);
    } else {
        struct value *value = evaluate_text(call->session, word, err);
        double number = 0;
        found = value && value_need_number(value, key->name, &number, err) &&
                find_number(table, key, number, row, err);
        value_release(value);
    }
    if (!found) {
        return session_blame(call->session, word);
    }
    return true;
}

/* Adds that each side has the value of `key` that is in its entry of `rows`. */
static bool add_key(struct sides *sides, const struct column *key, const size_t rows[2],
                    struct error *err)
{
    if (column_set_holds(&sides->keys, key)) {
        return error_set(err, "the %s of each side is named twice", key->name);
    }
    if (column_cells_agree(key, rows[SIDE_A], rows[SIDE_B])) {
        return error_set(err, "compare needs two different %s%s",
                         key == results_method(sides->table) ? "methods" : "values of ",
                         key == results_method(sides->table) ? "" : key->name);
    }
    for (enum side side = SIDE_A; side < SIDE_NEITHER; side++) {
        struct text *name = &sides->names[side];
        sides->rows[sides->keys.count][side] = rows[side];
        text_add(name, name->length > 0 ? " " : "");
        if (key != results_method(sides->table)) {
            text_printf(name, "%s=", key->name);
        }
        if (key->type == COLUMN_TEXT) {
            text_add(name, column_text(key, rows[side]));
        } else {
            text_add(name, format_number(key->numbers[rows[side]], 7).text);
        }
    }
    column_set_include(&sides->keys, key);
    return true;
}

bool sides_add_methods(struct sides *sides, const char *a, const char *b, struct error *err)
{
    const struct column *method = results_method(sides->table);
    size_t rows[2] = {0};
    if (!method || method->type != COLUMN_TEXT) {
        return error_set(err, "this table names no methods; name two settings of another key, as "
                              "in 'compare eps=1 eps=2'");
    }
    return find_word(sides->table, method, a, &rows[SIDE_A], err) &&
           find_word(sides->table, method, b, &rows[SIDE_B], err) &&
           add_key(sides, method, rows, err);
}

/* Adds the key `name`, from the two words of `call` that give it. */
static bool add_named(struct sides *sides, const struct call *call, const struct column_set *keys,
                      const char *name, struct error *err)
{
    const struct column *key = table_need(sides->table, name, err);
    if (!key) {
        return false;
    }
    if (!column_set_holds(keys, key)) {
        return error_set(err, "'%.60s' is a result, and no setting of the sweep", name);
    }
    size_t rows[2] = {0}, count = 0;
    for (size_t i = 0; i < call->statement->word_count; i++) {
        const struct word word = call->statement->words[i];
        if (!span_is(word.key, name)) {
            continue;
        }
        if (count < 2 && !find_value(call, sides->table, key, word.value, &rows[count], err)) {
            return false;
        }
        count++;
    }
    if (count != 2) {
        return error_set(err,
                         "give %.60s= twice, once for each side; to keep the rows with one value, "
                         "'filter' the table first",
                         name);
    }
    return add_key(sides, key, rows, err);
}

bool sides_add_words(struct sides *sides, const struct call *call, const struct column_set *keys,
                     struct error *err)
{
    const struct word *words = call->statement->words;
    bool ok = true;
    for (size_t i = 0; ok && i < call->statement->word_count; i++) {
        char *name = span_copy(words[i].key);
        bool is_new = *name && !option_find(call->command->options, name);
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_new = is_new && !span_is(words[earlier].key, name);
        }
        if (is_new) {
            ok = add_named(sides, call, keys, name, err);
        }
        free(name);
    }
    return ok;
}

enum side side_of(const struct sides *sides, size_t row)
{
    for (enum side side = SIDE_A; side < SIDE_NEITHER; side++) {
        size_t i = 0;
        while (i < sides->keys.count &&
               column_cells_agree(sides->keys.at[i], row, sides->rows[i][side])) {
            i++;
        }
        if (i == sides->keys.count) {
            return side;
        }
    }
    return SIDE_NEITHER;
}

void sides_free(struct sides *sides)
{
    text_free(&sides->names[SIDE_A]);
    text_free(&sides->names[SIDE_B]);
}

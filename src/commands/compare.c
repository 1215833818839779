/* compare: the paired difference of two methods, for each setting of a sweep. */
#include "base/memory.h"
#include "base/suggest.h"
#include "lang/command/command.h"
#include "numeric/stats.h"
#include "results/trials.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct option_spec option_value = {
    "value", .type = OPTION_TEXT, .computed = "error",
    .help = "the column to compare: error, weak, or one that measure= added"};

struct setting_pairs {
    size_t rows[2]; /* of one of its pairs */
    struct running differences;
};

struct comparison {
    const struct table *table;
    const char *names[2];
    const struct column *method, *value;
    struct column_set keys;    /* with the method */
    struct column_set setting; /* without it */
    struct result_trials trials;

    struct words draws;                    /* a setting and a number that either method has */
    const struct result_trial *(*both)[2]; /* for each draw and method, or NULL */
    struct words settings;                 /* that have a pair */
    struct setting_pairs *pairs;
    struct text key;
};

static bool find_columns(struct comparison *self, const char *name, const char *value,
                         struct error *err)
{
    const struct table *table = self->table;
    self->method = table_find(table, "method");
    if (!self->method || self->method->type != COLUMN_TEXT ||
        !(table_find(table, "trial") || table->hints.trials)) {
        error_set(err,
                  "'%s' has no trials to pair; compare takes a table from sweep, which "
                  "needs raw=yes if it is to be saved and read again",
                  name);
        return false;
    }
    self->value = table_need(table, value ? value : "error", err);
    if (!self->value) {
        return false;
    }
    const struct column *error = table_find(table, "error");
    self->keys = results_keys(table, error ? error : self->value);
    for (size_t i = 0; i < self->keys.count; i++) {
        column_set_include(&self->setting,
                           self->keys.at[i] == self->method ? NULL : self->keys.at[i]);
    }
    column_set_include(&self->keys, self->method);
    if (column_set_holds(&self->keys, self->value) ||
        (!table_find(table, "trial") && !table_find(table->hints.trials, self->value->name))) {
        return error_blame(err, "value",
                           "'%s' is not measured in each trial; value= takes error, weak, or a "
                           "name that was given to measure=",
                           self->value->name);
    }
    return self->value->type == COLUMN_NUMBER ||
           error_blame(err, "value", "the column '%s' holds words, not numbers", self->value->name);
}

static bool check_method(const struct comparison *self, const char *name, struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < self->method->words.count; i++) {
        if (suggestion_offer(&suggestion, words_at(&self->method->words, i))) {
            return true;
        }
    }
    error_set(err, "the table has no method '%.60s'", name);
    return suggestion_or_list(&suggestion, "; it has ", SUGGESTION_MOST_LISTED, err);
}

enum side { SIDE_A, SIDE_B, SIDE_NEITHER };

static enum side side_of(const struct comparison *self, size_t row)
{
    const char *method = column_text(self->method, row);
    enum side side = SIDE_A;
    while (side < SIDE_NEITHER && !(method && strcmp(method, self->names[side]) == 0)) {
        side++;
    }
    return side;
}

static bool refuse_twins(const struct comparison *self, size_t row, struct error *err)
{
    return error_set(err,
                     "the table has the same trial of %s twice; tell its parts apart with "
                     "stack's by=",
                     column_text(self->method, row));
}

/* A mean cannot be paired. One that has no trials is left out, unless that leaves nothing. */
static bool check_rows(struct comparison *self, const struct call *call, struct error *err)
{
    size_t rows[2] = {0, 0}, lacking[2] = {0, 0}, first = 0;
    for (size_t row = self->table->rows; row-- > 0;) {
        const enum side side = side_of(self, row);
        const enum row_basis basis = self->trials.basis[row];
        if (side == SIDE_NEITHER) {
            continue;
        }
        if (basis == ROW_HAS_TWIN) {
            return refuse_twins(self, row, err);
        }
        if (basis == ROW_WAS_CHANGED) {
            return error_set(err,
                             "the %s in row %zu is no longer the mean of its trials; compare "
                             "before changing the table, or change one that was swept with raw=yes",
                             self->value->name, row + 1);
        }
        rows[side]++;
        lacking[side] += basis == ROW_LACKS_TRIALS;
        first = basis == ROW_LACKS_TRIALS ? row : first;
    }
    for (enum side side = SIDE_A; side < SIDE_NEITHER; side++) {
        if (lacking[side] == rows[side]) {
            return error_set(err,
                             "no trials lie behind the %s of %s; a sweep needs raw=yes if it is "
                             "to be saved and read again, or changed",
                             self->value->name, self->names[side]);
        }
    }
    const size_t left_out = lacking[SIDE_A] + lacking[SIDE_B];
    if (left_out > 0) {
        text_clear(&self->key);
        results_label(self->table, first, &self->keys, &self->key);
        call_warn(call,
                  "left out %s row%s with no trials to pair, starting at '%s'; a sweep needs "
                  "raw=yes if it is to be saved and read again",
                  format_count(left_out).text, plural(left_out), text_string(&self->key));
    }
    return true;
}

static bool number_key(struct comparison *self, struct words *known, uint32_t *code,
                       struct error *err)
{
    return cancel_poll(err) &&
           words_add(known, text_string(&self->key), self->key.length, code, err);
}

static bool find_draws(struct comparison *self, struct error *err)
{
    const struct result_trials *trials = &self->trials;
    self->both = memory_alloc(trials->count, sizeof *self->both, "the pairs", err);
    bool ok = self->both != NULL;
    for (size_t i = 0; ok && i < trials->count; i++) {
        const struct result_trial *trial = &trials->items[i];
        const enum side side = side_of(self, trial->row);
        uint32_t code = 0;
        if (side == SIDE_NEITHER) {
            continue;
        }
        results_identify(self->table, trial->row, &self->setting, &self->key);
        text_printf(&self->key, " %s", format_exact(trial->number).text);
        ok = number_key(self, &self->draws, &code, err) &&
             (!self->both[code][side] || refuse_twins(self, trial->row, err));
        self->both[code][side] = trial;
    }
    return ok;
}

static bool pair_up(struct comparison *self, struct error *err)
{
    self->pairs = memory_alloc(self->draws.count, sizeof *self->pairs, "the pairs", err);
    bool ok = self->pairs != NULL;
    for (size_t draw = 0; ok && draw < self->draws.count; draw++) {
        const struct result_trial *a = self->both[draw][SIDE_A], *b = self->both[draw][SIDE_B];
        uint32_t code = 0;
        if (a && b) {
            results_identify(self->table, a->row, &self->setting, &self->key);
            ok = number_key(self, &self->settings, &code, err);
            self->pairs[code].rows[SIDE_A] = a->row;
            self->pairs[code].rows[SIDE_B] = b->row;
            running_add(&self->pairs[code].differences, a->value - b->value);
        }
    }
    return ok &&
           (self->settings.count > 0 ||
            error_set(
                err,
                "%s and %s have no setting in common in this table; sweep them with the same keys",
                self->names[0], self->names[1]));
}

static bool add_row(const struct comparison *self, const struct setting_pairs *pairs,
                    struct table *result, struct error *err)
{
    struct cell cells[COLUMN_SET_MOST + 6];
    size_t count = 0;
    for (; count < self->setting.count; count++) {
        const struct column *key = self->setting.at[count];
        const char *word = key->type == COLUMN_TEXT ? column_text(key, pairs->rows[0]) : NULL;
        cells[count] = key->type == COLUMN_TEXT
                           ? (struct cell){key->name, .text = word ? word : "-"}
                           : (struct cell){key->name, .number = key->numbers[pairs->rows[0]]};
    }
    const struct running *differences = &pairs->differences;
    const double mean = differences->count > 0 ? differences->mean : NAN;
    const double sd = running_sd(differences);
    const struct interval interval = differences->count > 1
                                         ? stats_mean_interval(mean, sd, differences->count)
                                         : (struct interval){NAN, NAN};
    const char *smaller = interval.high < 0  ? self->names[0]
                          : interval.low > 0 ? self->names[1]
                                             : "unclear";
    cells[count++] = (struct cell){"difference", .number = mean};
    cells[count++] = (struct cell){"sd", .number = sd};
    cells[count++] = (struct cell){"low", .number = interval.low};
    cells[count++] = (struct cell){"high", .number = interval.high};
    cells[count++] = (struct cell){"trials", .number = (double)differences->count};
    cells[count++] = (struct cell){"smaller", .text = smaller};
    return table_append(result, cells, count, err);
}

static void add_note(const struct comparison *self, struct table_hints *hints)
{
    struct text note = {0}, name = {0};
    for (size_t i = 0; i < 2 * self->settings.count; i++) {
        text_clear(&name);
        results_label(self->table, self->pairs[i / 2].rows[i % 2],
                      &(struct column_set){{self->method}, 1}, &name);
        if (strcmp(name.bytes, self->names[i % 2]) != 0 &&
            !strstr(text_string(&note), name.bytes)) {
            text_printf(&note, "Mind the keys that did not apply: %s.\n", name.bytes);
        }
    }
    if (self->settings.count > 1) {
        text_add(&note,
                 "Each interval stands alone: where nothing differs, 1 in 20 still misses 0.\n");
    }
    hints->note = note.length > 0 ? xstrndup(note.bytes, note.length - 1) : NULL;
    text_free(&note);
    text_free(&name);
}

static struct table *tabulate(const struct comparison *self, struct error *err)
{
    struct table *result = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < self->settings.count; i++) {
        ok = add_row(self, &self->pairs[i], result, err);
    }
    const struct table_hints *from = &self->table->hints;
    struct table_hints *hints = &result->hints;
    hints->ylabel = text_format("difference in %s", self->value->name);
    hints->title = text_format("%s minus %s in %s, paired by trial%s", self->names[0],
                               self->names[1], self->value->name, RESULTS_WITH_INTERVALS);
    table_hint(&hints->y, "difference");
    table_hint(&hints->by, from->by ? from->by : "");
    if (from->x && table_find(result, from->x)) {
        table_hint(&hints->x, from->x);
        table_hint(&hints->xlabel, from->xlabel);
    }
    add_note(self, hints);
    return table_or_null(result, ok);
}

static bool compare(struct call *call, struct error *err)
{
    const struct argument *table = call_argument(call, 2);
    struct comparison self = {
        .table = table->value->table,
        .names = {call_argument(call, 0)->text, call_argument(call, 1)->text},
    };
    if (strcmp(self.names[0], self.names[1]) == 0) {
        return error_set(err, "compare needs two different methods");
    }
    const bool ok =
        find_columns(&self, table->text, settings_word(&call->settings, &option_value), err) &&
        check_method(&self, self.names[0], err) && check_method(&self, self.names[1], err) &&
        result_trials_find(&self.trials, self.table, self.value, err) &&
        check_rows(&self, call, err) && find_draws(&self, err) && pair_up(&self, err);
    struct table *result = ok ? tabulate(&self, err) : NULL;
    if (result) {
        call_yield(call, value_table(result));
    }
    result_trials_free(&self.trials);
    words_free(&self.draws);
    words_free(&self.settings);
    memory_free(self.both);
    memory_free(self.pairs);
    text_free(&self.key);
    return result != NULL;
}

const struct command command_compare = {
    .name = "compare",
    .group = GROUP_STUDY,
    .usage = "compare A B [TABLE] [value=COLUMN]",
    .summary = "the paired difference of two methods in a sweep",
    .manual =
        "In each trial of a sweep all methods see the same data, so the luck of the draw cancels "
        "in their difference. That can tell two methods apart whose own intervals overlap.\n\n"
        "The result has a row for each setting of the keys: difference (the mean of A's error "
        "minus B's), sd, low and high (Student's 95% interval), trials (the pairs in which neither "
        "failed), and smaller, which names a method if the interval leaves out 0.\n\n"
        "The table is a sweep's, by default the newest, and may have been filtered, sorted or "
        "stacked. One that was saved and read again, or whose cells were changed, must have been "
        "swept with raw=yes.",
    .example = "generate sphere d=5 n=2000 public=500 test=1000\n"
               "sweep moment,hinge eps=1,4 trials=8\n"
               "compare moment hinge",
    .words = {{"A", WORD_TEXT, .need = NEED_GIVEN},
              {"B", WORD_TEXT, .need = NEED_GIVEN},
              {"TABLE", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_TABLE}},
    .options = OPTION_TABLE(&option_value),
    .result = RESULT_PRINTED,
    .run = compare,
};

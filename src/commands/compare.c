/* compare: the paired difference of two methods, or of two values of any key, in a sweep.
 *
 * What is compared are the two sides. A setting is a combination of the other keys. A draw is a
 * setting and the number of a trial: both sides had the same luck there. The trials of the two
 * sides are grouped by draw, and each draw that has both gives one difference to its setting. */
#include "base/memory.h"
#include "commands/compare_sides.h"
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "numeric/stats.h"
#include "results/grouping.h"
#include "results/trials.h"

#include <math.h>
#include <string.h>

static const struct option_spec option_value = {
    "value", .type = OPTION_TEXT, .computed = "error",
    .help = "the column to compare: error, weak, or one that measure= added"};

/* The trials of the two sides in one draw, by side. One that the table lacks is NULL. */
struct draw_pair {
    const struct result_trial *trials[2];
};

/* What the pairs of one setting add up to. */
struct setting_pairs {
    bool paired;    /* it has at least one pair */
    size_t rows[2]; /* the rows of one of its pairs, by side */
    struct running differences;
};

/* One run of the command. */
struct comparison {
    const struct table *table;
    struct sides sides;
    const char *names[2]; /* by side */
    const struct column *value;
    struct column_set keys;    /* all of them */
    struct column_set setting; /* the keys in which the sides do not differ */
    struct result_trials trials;

    struct grouping settings;    /* of the table's rows */
    struct grouping draws;       /* of the two sides' trials, in the order of `trials` */
    struct draw_pair *both;      /* by draw */
    struct setting_pairs *pairs; /* by setting */
    uint32_t *paired;            /* the settings that have a pair, in the order of the result */
    size_t paired_count;
};

/* Finds the keys and the column `value`, which may be NULL for the default. `name` is
 * the table's, for messages. */
static bool find_columns(struct comparison *self, const char *name, const char *value,
                         struct error *err)
{
    const struct table *table = self->table;
    const bool has_trial_rows = results_column(table, ROLE_TRIAL) != NULL;
    if (!has_trial_rows && !table->trials) {
        error_set(err,
                  "'%s' has no trials to pair; compare takes a table from sweep, which "
                  "needs raw=yes if it is to be saved and read again",
                  name);
        return false;
    }
    self->value = table_need(table, value ? value : option_value.computed, err);
    if (!self->value) {
        return false;
    }
    self->keys = results_keys(table, self->value);
    column_set_include(&self->keys, results_method(table));
    if (column_set_holds(&self->keys, self->value) ||
        (!has_trial_rows && !table_find(table->trials, self->value->name))) {
        return error_blame(err, "value",
                           "'%s' is not measured in each trial; value= takes error, weak, or a "
                           "name that was given to measure=",
                           self->value->name);
    }
    if (self->value->type != COLUMN_NUMBER) {
        return error_blame(err, "value", "the column '%s' holds words, not numbers",
                           self->value->name);
    }
    return true;
}

static bool refuse_one_side(const struct call *call, struct error *err)
{
    call->session->fault.example = call->command->example;
    return error_set(err, "compare needs two methods, or two settings as in 'compare eps=1 eps=2'");
}

/* Reads the two sides: the methods, if `call` names two, and its KEY=VALUE words. */
static bool find_sides(struct comparison *self, const struct call *call, struct error *err)
{
    const struct argument *a = call_argument(call, 0), *b = call_argument(call, 1);
    struct sides *sides = &self->sides;
    sides->table = self->table;
    if (b && !sides_add_methods(sides, a->text, b->text, err)) {
        return false;
    }
    if (!sides_add_words(sides, call, &self->keys, err)) {
        return false;
    }
    if (sides->keys.count == 0) {
        return refuse_one_side(call, err);
    }
    for (size_t i = 0; i < self->keys.count; i++) {
        if (!column_set_holds(&sides->keys, self->keys.at[i])) {
            column_set_include(&self->setting, self->keys.at[i]);
        }
    }
    self->names[SIDE_A] = text_string(&sides->names[SIDE_A]);
    self->names[SIDE_B] = text_string(&sides->names[SIDE_B]);
    return true;
}

static bool refuse_twins(const struct comparison *self, size_t row, struct error *err)
{
    return error_set(err,
                     "the table has the same trial of %s twice; tell its parts apart with "
                     "stack's by=",
                     self->names[side_of(&self->sides, row)]);
}

/* Checks that trials lie behind the rows of the two sides, since only trials can be paired. A
 * mean without trials is left out with a warning, unless that leaves a side with no row. */
static bool check_rows(struct comparison *self, const struct call *call, struct error *err)
{
    size_t rows[2] = {0, 0}, lacking[2] = {0, 0}, first = 0;
    for (size_t row = self->table->rows; row-- > 0;) {
        const enum side side = side_of(&self->sides, row);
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
        if (basis == ROW_LACKS_TRIALS) {
            lacking[side]++;
            first = row;
        }
    }
    for (enum side side = SIDE_A; side < SIDE_NEITHER; side++) {
        if (rows[side] == 0) {
            return error_set(err, "the table has no row with %s", self->names[side]);
        }
        if (lacking[side] == rows[side]) {
            return error_set(err,
                             "no trials lie behind the %s of %s; a sweep needs raw=yes if it is "
                             "to be saved and read again, or changed",
                             self->value->name, self->names[side]);
        }
    }
    const size_t left_out = lacking[SIDE_A] + lacking[SIDE_B];
    if (left_out > 0) {
        struct text label = {0};
        results_label(self->table, first, &self->keys, &label);
        call_warn(call,
                  "left out %s row%s with no trials to pair, starting at '%s'; a sweep needs "
                  "raw=yes if it is to be saved and read again",
                  format_count(left_out).text, plural(left_out), text_string(&label));
        text_free(&label);
    }
    return true;
}

/* Groups the two sides' trials by draw, through a table with a row for each of those trials. */
static bool group_draws(struct comparison *self, struct error *err)
{
    struct table *draws = table_new();
    bool ok = grouping_make(&self->settings, self->table, &self->setting, SAME_VALUES, err) &&
              table_add_column(draws, "setting", COLUMN_NUMBER, err) &&
              table_add_column(draws, "trial", COLUMN_NUMBER, err);
    for (size_t i = 0; ok && i < self->trials.count; i++) {
        const struct result_trial *trial = &self->trials.items[i];
        if (side_of(&self->sides, trial->row) != SIDE_NEITHER) {
            const struct cell cells[] = {{"setting", .number = self->settings.of_row[trial->row]},
                                         {"trial", .number = trial->number}};
            ok = table_append(draws, cells, COUNT_OF(cells), err);
        }
    }
    if (ok) {
        const struct column_set columns = {{&draws->columns[0], &draws->columns[1]}, 2};
        ok = grouping_make(&self->draws, draws, &columns, SAME_VALUES, err);
    }
    table_release(draws);
    return ok;
}

/* Fills `both`. Fails if a side has two trials in one draw. */
static bool pair_trials(struct comparison *self, struct error *err)
{
    self->both = memory_alloc(self->draws.count, sizeof *self->both, "the pairs", err);
    if (!self->both) {
        return false;
    }
    size_t next = 0;
    for (size_t i = 0; i < self->trials.count; i++) {
        const struct result_trial *trial = &self->trials.items[i];
        const enum side side = side_of(&self->sides, trial->row);
        if (side == SIDE_NEITHER) {
            continue;
        }
        struct draw_pair *pair = &self->both[self->draws.of_row[next++]];
        if (pair->trials[side]) {
            return refuse_twins(self, trial->row, err);
        }
        pair->trials[side] = trial;
    }
    return true;
}

/* Adds each pair's difference to its setting. Fails if there is no pair at all. */
static bool add_differences(struct comparison *self, struct error *err)
{
    self->pairs = memory_alloc(self->settings.count, sizeof *self->pairs, "the pairs", err);
    self->paired = memory_alloc(self->settings.count, sizeof *self->paired, "the pairs", err);
    if (!self->pairs || !self->paired) {
        return false;
    }
    for (size_t draw = 0; draw < self->draws.count; draw++) {
        const struct result_trial *a = self->both[draw].trials[SIDE_A];
        const struct result_trial *b = self->both[draw].trials[SIDE_B];
        if (!a || !b) {
            continue;
        }
        const uint32_t setting = self->settings.of_row[a->row];
        struct setting_pairs *pairs = &self->pairs[setting];
        if (!pairs->paired) {
            pairs->paired = true;
            self->paired[self->paired_count++] = setting;
        }
        pairs->rows[SIDE_A] = a->row;
        pairs->rows[SIDE_B] = b->row;
        running_add(&pairs->differences, a->value - b->value);
    }
    if (self->paired_count == 0) {
        return error_set(
            err, "%s and %s have no setting in common in this table; sweep them with the same keys",
            self->names[0], self->names[1]);
    }
    return true;
}

/* The cell that `key` has in `row`. A missing word becomes "-". */
static struct cell key_cell(const struct column *key, size_t row)
{
    if (key->type == COLUMN_NUMBER) {
        return (struct cell){key->name, .number = key->numbers[row]};
    }
    const char *word = column_text(key, row);
    return (struct cell){key->name, .text = word ? word : "-"};
}

static bool add_row(const struct comparison *self, const struct setting_pairs *pairs,
                    struct table *result, struct error *err)
{
    struct cell cells[COLUMN_SET_MOST + 6];
    size_t count = 0;
    for (; count < self->setting.count; count++) {
        cells[count] = key_cell(self->setting.at[count], pairs->rows[SIDE_A]);
    }
    const struct running *differences = &pairs->differences;
    const double mean = differences->count > 0 ? differences->mean : NAN;
    const double sd = running_sd(differences);
    struct interval interval = {NAN, NAN};
    if (differences->count > 1) {
        interval = stats_mean_interval(mean, sd, differences->count);
    }
    const char *smaller = "unclear";
    if (interval.high < 0) {
        smaller = self->names[SIDE_A];
    } else if (interval.low > 0) {
        smaller = self->names[SIDE_B];
    }
    cells[count++] = (struct cell){"difference", .number = mean};
    cells[count++] = (struct cell){"sd", .number = sd};
    cells[count++] = (struct cell){"low", .number = interval.low};
    cells[count++] = (struct cell){"high", .number = interval.high};
    cells[count++] = (struct cell){"trials", .number = (double)differences->count};
    cells[count++] = (struct cell){"smaller", .text = smaller};
    return table_append(result, cells, count, err);
}

/* Sets the note under the result: the keys that a method ignored, and a warning against reading
 * many intervals together. */
static void add_note(const struct comparison *self, struct table_hints *hints)
{
    struct text note = {0}, name = {0};
    const struct column *method = results_method(self->table);
    for (size_t i = 0; method && method->type == COLUMN_TEXT && i < 2 * self->paired_count; i++) {
        const size_t row = self->pairs[self->paired[i / 2]].rows[i % 2];
        text_clear(&name);
        results_label(self->table, row, &(struct column_set){{method}, 1}, &name);
        if (column_text(method, row) && strcmp(name.bytes, column_text(method, row)) != 0 &&
            !strstr(text_string(&note), name.bytes)) {
            text_printf(&note, "Mind the keys that did not apply: %s.\n", name.bytes);
        }
    }
    if (self->paired_count > 1) {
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
    for (size_t i = 0; ok && i < self->paired_count; i++) {
        ok = add_row(self, &self->pairs[self->paired[i]], result, err);
    }
    for (size_t i = 0; i < self->setting.count; i++) {
        results_give_role(result, self->setting.at[i]->name, ROLE_KEY);
    }
    results_mark_result(result, "difference");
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
    /* A lone word is no method, but the table in which the KEY=VALUE words are looked up. */
    struct argument table = *call_argument(call, 2);
    if (call_argument(call, 0) && !call_argument(call, 1)) {
        table.text = call_argument(call, 0)->text;
        table.value = session_get(call->session, table.text);
    }
    if (!table.value || table.value->kind != VALUE_TABLE) {
        return refuse_one_side(call, err);
    }
    struct comparison self = {.table = table.value->table};
    const bool ok =
        find_columns(&self, table.text, settings_word(&call->settings, &option_value), err) &&
        find_sides(&self, call, err) &&
        result_trials_find(&self.trials, self.table, self.value, err) &&
        check_rows(&self, call, err) && group_draws(&self, err) && pair_trials(&self, err) &&
        add_differences(&self, err);
    struct table *result = ok ? tabulate(&self, err) : NULL;

    sides_free(&self.sides);
    result_trials_free(&self.trials);
    grouping_free(&self.draws);
    grouping_free(&self.settings);
    memory_free(self.both);
    memory_free(self.pairs);
    memory_free(self.paired);
    return call_yield_table(call, result);
}

const struct command command_compare = {
    .name = "compare",
    .group = GROUP_STUDY,
    .usage = "compare [A B] [KEY=A KEY=B]... [TABLE] [value=COLUMN]",
    .summary = "test which of two methods or settings did better in a sweep",
    .manual =
        "A and B are methods of a sweep. In each trial both saw the same data, so the luck of the "
        "draw cancels in the difference of their errors. This paired difference can tell two "
        "methods apart even when their own intervals overlap.\n\n"
        "To compare two values of an option, give the option twice, as in 'compare eps=1 eps=4'. "
        "You can combine the two forms: 'compare moment hinge eps=1 eps=4' sets moment at eps=1 "
        "against hinge at eps=4.\n\n"
        "The result has a row for each setting of the other options. difference is the mean of "
        "A's error minus B's, and sd is its standard deviation. low and high are the ends of "
        "Student's 95% interval. trials counts the pairs in which neither run failed. smaller "
        "names the side with the smaller error, if the interval leaves out 0.\n\n"
        "TABLE is the result of a sweep, by default the newest. You may have filtered, sorted or "
        "stacked it. If you saved it and read it again, or changed its cells, the sweep must have "
        "had raw=yes.",
    .example = "generate sphere d=5 n=2000 public=500 test=1000\n"
               "sweep moment,hinge eps=1,4 trials=8\n"
               "compare moment hinge\n"
               "compare eps=1 eps=4",
    .words = {{"A", WORD_TEXT, .need = NEED_OPTIONAL},
              {"B", WORD_TEXT, .need = NEED_OPTIONAL},
              {"TABLE", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_TABLE}},
    .options = OPTION_TABLE(&option_value),
    .reads_further = true,
    .result = RESULT_PRINTED,
    .run = compare,
};

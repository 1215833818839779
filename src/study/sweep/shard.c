/* Shards as tables, and their merging. */
#include "study/sweep/shard.h"

#include "base/memory.h"
#include "data/generate.h"
#include "learn/registry.h"
#include "results/results.h"
#include "study/sweep/caveats.h"
#include "study/sweep/manifest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The words of the column `outcome`, by enum trust. The last cannot be "none", which readers of
 * tables take for an empty cell. */
static const char *const outcome_names[] = {"local", "shuffle", "central", "unprotected", NULL};
static const char failed_word[] = "failed";

/* Reads the digits at the start of `text` into `*count`, and returns what follows them. The count
 * is 0 if there are no digits, or too many. */
static const char *read_count(const char *text, size_t *count)
{
    const size_t digits = strspn(text, "0123456789");
    *count = digits > 0 && digits < 10 ? strtoul(text, NULL, 10) : 0;
    return text + digits;
}

bool shard_parse(const char *text, struct shard *shard, struct error *err)
{
    *shard = (struct shard){0};
    const char *rest = read_count(text, &shard->number);
    if (*rest == '/') {
        rest = read_count(rest + 1, &shard->count);
    }
    if (*rest != '\0' || shard->number < 1 || shard->number > shard->count) {
        const bool has_name = strpbrk(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        return error_blame(err, "shard",
                           "shard= is I/N with I from 1 to N, such as 2/8, not '%s'%s", text,
                           has_name ? "; variables go in as shard=\"{i}/{n}\"" : "");
    }
    return true;
}

/* The cell of the column `check`: a fingerprint of the plan, the trial's place and its numbers. It
 * lets merge notice a file that was rounded or edited. */
static struct numeral trial_check(const struct sweep *sweep, const char *plan_print, size_t index)
{
    const double *values = trials_values(&sweep->trials, index);
    struct text text = {0};
    text_printf(&text, "%s %zu", plan_print, index + 1);
    for (size_t i = 0; i < MEASURE_EXTRA + sweep->trials.extra_count; i++) {
        text_printf(&text, " %.17g", isnan(values[i]) ? NAN : values[i] + 0.0);
    }
    const struct numeral check = manifest_fingerprint(text.bytes, text.length);
    text_free(&text);
    return check;
}

/* What holds for a whole shard. Only the first row carries the plan. */
struct heading {
    struct shard shard;
    const char *plan;
    struct numeral plan_print; /* the fingerprint of the plan */
    bool scripted_data;        /* a script drew the data, so its options cannot be looked up */
};

static bool add_row(const struct sweep *sweep, const struct heading *heading, size_t index,
                    struct caveats *caveats, struct table *table, struct error *err)
{
    const struct trial *trial = &sweep->trials.items[index];
    const struct numeral check = trial_check(sweep, heading->plan_print.text, index);
    const char *remark = trials_remark(&sweep->trials, index);
    struct cell cells[SWEEP_MAX_COLUMNS];
    struct numeral names[MAX_MEASURES];
    size_t count = sweep_trial_cells(sweep, index, names, cells);
    cells[count++] = (struct cell){
        "outcome", .text = trial_failed(trial) ? failed_word : outcome_names[trial->trust]};
    cells[count++] = (struct cell){"run", .number = (double)index + 1};
    cells[count++] = (struct cell){"shard", .number = (double)heading->shard.number};
    cells[count++] = (struct cell){"shards", .number = (double)heading->shard.count};
    cells[count++] = (struct cell){"format", .number = SHARD_FORMAT};
    cells[count++] = (struct cell){"check", .text = check.text};
    if (table->rows == 0) {
        cells[count++] = (struct cell){"plan", .text = heading->plan};
    }
    if (remark) {
        cells[count++] = (struct cell){"remark", .text = remark};
    }
    count += caveats_ignored_cell(caveats, &sweep->experiment.grid, trial->ignored, cells + count);
    return table_append(table, cells, count, err);
}

static void add_hints(const struct sweep *sweep, struct shard shard, const struct caveats *caveats,
                      bool partial, struct table *table)
{
    char *title = text_format("%s: shard %zu of %zu", sweep->subject, shard.number, shard.count);
    grid_hint(&sweep->experiment.grid, &table->hints);
    table_hint(&table->hints.title, title);
    table_hint(&table->hints.y, "error");
    table_hint(&table->hints.style, "points");
    const char *lead = "Save it as .csv or .json; merge makes the whole table from all shards.";
    if (partial) {
        lead = "Partial: the shard was stopped early, and merge will refuse it.";
    }
    caveats_note(caveats, lead, table);
    free(title);
}

/* Adds the column `partial`, with 1 in every row. */
static bool mark_partial(struct table *table, struct error *err)
{
    struct column *column = table_put_column(table, "partial", COLUMN_NUMBER, err);
    if (!column) {
        return false;
    }
    for (size_t row = 0; row < table->rows; row++) {
        column->numbers[row] = 1;
    }
    return true;
}

struct table *shard_table(const struct sweep *sweep, struct shard shard, const char *plan,
                          struct error *err)
{
    const struct heading heading = {shard, plan,
                                    .plan_print = manifest_fingerprint(plan, strlen(plan))};
    struct table *table = table_new();
    struct caveats caveats = {.of_data = sweep->caveat};
    bool ok = true, partial = false;
    for (size_t i = 0; ok && i < sweep->trials.count; i++) {
        const struct trial *trial = &sweep->trials.items[i];
        partial = partial || trial->state == TRIAL_WAITING;
        caveats_add(&caveats, &sweep->trials, i, &sweep->experiment.grid);
        if (trial->state == TRIAL_DONE || trial_failed(trial)) {
            ok = add_row(sweep, &heading, i, &caveats, table, err);
        }
    }
    if (ok && partial) {
        ok = mark_partial(table, err);
    }
    sweep_mark_roles(sweep, table);
    add_hints(sweep, shard, &caveats, partial, table);
    caveats_free(&caveats);
    return table_or_null(table, ok);
}

/* The text in `row` of the column `name`, or NULL if there is none. A shard is a stored format, so
 * its columns are found by the names that the format gives them. */
static const char *text_at(const struct table *table, const char *name, size_t row)
{
    const struct column *column = table_find(table, name);
    if (!column || column->type != COLUMN_TEXT || row >= table->rows) {
        return NULL;
    }
    const char *text = column_text(column, row);
    return text && text[0] ? text : NULL;
}

/* The number in `row` of the column `name`, or NaN if there is none. A column with nothing in it
 * may come back from a file with either type, or not at all. */
static double number_at(const struct table *table, const char *name, size_t row)
{
    const struct column *column = table_find(table, name);
    const bool there = column && column->type == COLUMN_NUMBER && row < table->rows;
    return there ? column->numbers[row] : NAN;
}

/* The number in `row` of the column `name` if it is a whole number from 1 to `most`, and else 0. */
static size_t count_at(const struct table *table, const char *name, size_t row, size_t most)
{
    const double number = number_at(table, name, row);
    return number >= 1 && number <= (double)most && number == floor(number) ? (size_t)number : 0;
}

static bool read_heading(const struct table *table, struct heading *heading, struct error *err)
{
    const size_t format = count_at(table, "format", 0, MAX_RUNS);
    if (format > SHARD_FORMAT) {
        error_set(err, "it is a shard of format %zu, which needs a newer nldp", format);
        return false;
    }
    heading->shard.count = count_at(table, "shards", 0, MAX_RUNS);
    heading->shard.number = count_at(table, "shard", 0, heading->shard.count);
    for (size_t row = 0; !heading->plan && row < table->rows; row++) {
        heading->plan = text_at(table, "plan", row);
    }
    if (format == 0 || heading->shard.count == 0 || heading->shard.number == 0 || !heading->plan) {
        error_set(err, "it is not a shard; save all columns of a sweep that was given shard=I/N");
        return false;
    }
    heading->plan_print = manifest_fingerprint(heading->plan, strlen(heading->plan));
    return true;
}

/* Lays out the merger's sweep from the plan of the first shard. For a later shard, it checks that
 * the plan is the same. */
static bool adopt_plan(struct merger *merger, const char *name, const struct heading *heading,
                       struct error *err)
{
    if (!merger->plan) {
        merger->plan = xstrdup(heading->plan);
        merger->first = xstrdup(name);
        merger->shards = heading->shard.count;
        merger->names = xcalloc(merger->shards, sizeof *merger->names);
        return manifest_read(heading->plan, &merger->sweep, err);
    }
    const char *difference = manifest_difference(merger->plan, heading->plan);
    if (difference) {
        return error_set(err, "it is not of the same sweep as %s: it was made with %s",
                         merger->first, difference);
    }
    if (heading->shard.count != merger->shards) {
        return error_set(err, "it is one of %zu shards, but %s is one of %zu", heading->shard.count,
                         merger->first, merger->shards);
    }
    return true;
}

/* Sets the trial's state and trust from the cell `outcome`. Returns false if that is no known word,
 * or if a failed trial has no `remark`. */
static bool read_outcome(const char *outcome, const char *remark, struct trial *trial)
{
    for (size_t trust = 0; outcome && outcome_names[trust]; trust++) {
        if (strcmp(outcome, outcome_names[trust]) == 0) {
            trial->state = TRIAL_DONE;
            trial->trust = (enum trust)trust;
            return true;
        }
    }
    trial->state = TRIAL_FAILED;
    return outcome && remark && strcmp(outcome, failed_word) == 0;
}

/* Returns whether the method `type` had a use for `key` in a stored sweep. Up to release 1.1.0,
 * ftpl and ftrl took reveal= as a key. */
static bool method_took(const struct learner_type *type, const char *key)
{
    if (strcmp(key, option_reveal.name) == 0) {
        return type == &learner_ftpl || type == &learner_ftrl;
    }
    return experiment_learner_option(type, strcmp(key, "public") == 0 ? "m" : key) != NULL;
}

/* A bit for each axis that `row` ignored. Shards of release 1.0.0 have no column `ignored`. There
 * the ignored keys are those that belong to neither the method nor the generator, whose name is the
 * first word of the sweep's title. */
static uint64_t read_ignored(const struct sweep *sweep, const struct heading *heading,
                             const struct table *table, size_t row, size_t cell)
{
    const struct grid *grid = &sweep->experiment.grid;
    struct error unknown;
    char *name = xstrndup(sweep->subject, strcspn(sweep->subject, " "));
    const struct generator *generator = generator_find(name, &unknown);
    const struct learner_type *type =
        learner_find(grid->axes[0].words[axis_position(&grid->axes[0], cell)], &unknown);
    free(name);
    const bool derived = !heading->scripted_data && type && !table_find(table, "ignored") &&
                         !grid_find(grid, "dataset");
    uint64_t axes = 0;
    for (size_t i = 1; i < grid->count; i++) {
        const char *key = grid->axes[i].name;
        const bool taken = !derived || strchr(key, '.') || method_took(type, key) ||
                           (generator && strcmp(key, "n") != 0 && strcmp(key, "public") != 0 &&
                            option_find(generator->options, key));
        axes |= (uint64_t)(!taken || results_lists_key(text_at(table, "ignored", row), key)) << i;
    }
    return axes;
}

static bool read_row(struct sweep *sweep, const struct heading *heading, const struct table *table,
                     size_t row, struct error *err)
{
    const size_t run = count_at(table, "run", row, sweep->trials.count), index = run - 1;
    if (run == 0 || sweep_shard_of(sweep, index, heading->shard.count) != heading->shard.number) {
        return error_set(err, "row %zu does not belong to shard %zu", row + 1,
                         heading->shard.number);
    }
    struct trial *trial = &sweep->trials.items[index];
    if (trial->state != TRIAL_UNWANTED) {
        return error_set(err, "row %zu repeats an earlier row", row + 1);
    }
    double *values = trials_values(&sweep->trials, index);
    values[MEASURE_ERROR] = number_at(table, "error", row);
    values[MEASURE_WEAK] = number_at(table, "weak", row);
    for (size_t i = 0; i < sweep->trials.extra_count; i++) {
        values[MEASURE_EXTRA + i] = number_at(table, sweep_measure_column(sweep, i).text, row);
    }
    const char *check = text_at(table, "check", row), *remark = text_at(table, "remark", row);
    if (!read_outcome(text_at(table, "outcome", row), remark, trial) || !check ||
        strcmp(check, trial_check(sweep, heading->plan_print.text, index).text) != 0 ||
        (trial->state == TRIAL_DONE && isnan(values[MEASURE_ERROR]))) {
        return error_set(err,
                         "row %zu is not as the sweep made it; save shards without digits= or "
                         "columns=, and do not edit them",
                         row + 1);
    }
    trial->ignored = read_ignored(sweep, heading, table, row, trial->address.cell);
    return trials_set_remark(&sweep->trials, index, remark, err);
}

/* How many of a sweep's `runs` trials belong to `shard`: the number of places p below `runs` with
 * ⌊p·count/runs⌋ = number - 1, as in sweep_shard_of. */
static size_t shard_size(struct shard shard, uint64_t runs)
{
    return (size_t)((runs * shard.number + shard.count - 1) / shard.count -
                    (runs * (shard.number - 1) + shard.count - 1) / shard.count);
}

static bool take_shard(struct merger *merger, const char *name, const struct table *table,
                       struct error *err)
{
    struct heading heading = {0};
    if (!read_heading(table, &heading, err) || !adopt_plan(merger, name, &heading, err)) {
        return false;
    }
    heading.scripted_data = manifest_has_scripted_data(heading.plan);
    char **holder = &merger->names[heading.shard.number - 1];
    if (*holder) {
        return error_set(err, "shard %zu is repeated: it was already in %s", heading.shard.number,
                         *holder);
    }
    *holder = xstrdup(name);
    for (size_t row = 0; row < table->rows; row++) {
        if (!cancel_poll(err) || !read_row(&merger->sweep, &heading, table, row, err)) {
            return false;
        }
    }
    const size_t expected = shard_size(heading.shard, merger->sweep.trials.count);
    if (table->rows < expected) {
        return error_set(err, "shard %zu is partial, with %s of its %s runs; run it again",
                         heading.shard.number, format_count(table->rows).text,
                         format_count(expected).text);
    }
    return true;
}

bool merger_add(struct merger *merger, const char *name, const struct table *table,
                struct error *err)
{
    if (!take_shard(merger, name, table, err)) {
        return error_prefix(err, "%s: ", name);
    }
    return true;
}

struct table *merger_table(const struct merger *merger, struct error *err)
{
    enum { MOST_NAMED = 20 };
    struct text list = {0};
    size_t missing = 0;
    for (size_t i = 0; i < merger->shards; i++) {
        if (merger->names[i]) {
            continue;
        }
        missing++;
        if (missing <= MOST_NAMED) {
            text_printf(&list, "%s%zu", missing > 1 ? ", " : "", i + 1);
        }
    }
    if (missing > 0) {
        error_set(err, "shard%s %s%s of %zu %s missing", plural(missing), text_string(&list),
                  missing > MOST_NAMED ? " and more" : "", merger->shards,
                  missing == 1 ? "is" : "are");
    }
    text_free(&list);
    return missing == 0 ? sweep_table(&merger->sweep, err) : NULL;
}

void merger_free(struct merger *merger)
{
    for (size_t i = 0; i < merger->shards; i++) {
        free(merger->names[i]);
    }
    free(merger->names);
    free(merger->plan);
    free(merger->first);
    sweep_free(&merger->sweep);
}

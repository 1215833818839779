/* Collecting each user's raw report into a table. */
#include "study/reports.h"

#include "base/memory.h"
#include "base/work.h"
#include "learn/learner.h"
#include "numeric/vector.h"
#include "results/results.h"

#include <stdio.h>

/* Whether a table of reports has the true rows beside them. Generated rows are nobody's secret. */
static bool shows_rows(const struct survey *survey)
{
    return survey->data->generator != NULL || survey_reveals(survey);
}

/* Works out from the options which `users` report, and the `message` that they send. */
static bool plan_reports(const struct survey *survey, const struct randomizer_type *type,
                         struct message *message, struct users *users, struct error *err)
{
    const struct settings *settings = survey->settings;
    const size_t rows = survey->data->parts[PART_PRIVATE].count;
    const struct learner_setup setup = {
        .settings = settings, .d = survey->data->d, .public = dataset_public(survey->data)};
    *users = (struct users){0, settings_count_or(settings, &option_n, rows)};
    *message =
        (struct message){.part_count = 1, .parts = {{QUANTITY_YX, {.type = type}, .copies = 1}}};
    if (rows == 0) {
        return error_set(err, "%s has no private rows", survey->data->title);
    }
    if (users->count > rows) {
        return error_blame(err, "n", "n=%zu is more than the %s private rows of %s", users->count,
                           format_count(rows).text, survey->data->title);
    }
    if (!randomizer_check_delta(type, settings, err) ||
        !randomizer_init(&message->parts[0].randomizer, type, survey->data->d, settings, err)) {
        return false;
    }
    return learner_radius(&setup, &message->radius, err);
}

static bool add_report_columns(struct table *table, const struct survey *survey, size_t rows,
                               struct error *err)
{
    const size_t d = survey->data->d, width = shows_rows(survey) ? 2 * d : d;
    bool ok = memory_admits((double)width * (double)rows * sizeof(double), "the reports", err);
    for (size_t j = 0; ok && j < width; j++) {
        char name[32];
        snprintf(name, sizeof name, "%c%zu", j < d ? 'r' : 'z', (j < d ? j : j - d) + 1);
        ok = table_put_column(table, name, COLUMN_NUMBER, err) != NULL;
    }
    if (!ok) {
        return false;
    }
    return table_resize(table, rows, err);
}

/* Fills in the reports of `count` users, and their true rows if `table` has columns for those. */
static void fill_reports(struct table *table, const struct rows *rows, double radius, size_t first,
                         size_t count, const double *reports)
{
    const size_t d = rows->d;
    for (size_t user = first; user < first + count; user++, reports += d) {
        const double *x = rows_at(rows, user);
        const double factor = rows->y[user] * vector_clip_factor(x, d, radius);
        for (size_t j = 0; j < d; j++) {
            table->columns[j].numbers[user] = reports[j];
            if (table->width > d) {
                table->columns[d + j].numbers[user] = factor * x[j];
            }
        }
    }
}

static void hint_reports(struct table *table, const struct survey *survey,
                         const struct message *message)
{
    const struct randomizer *randomizer = &message->parts[0].randomizer;
    struct text text = {0};
    text_printf(&text, "%s: %s reports at ", survey->data->title, randomizer->type->name);
    spend_describe(guarantee_spend(message_guarantee(message)), &text);
    survey_describe_exposure(survey, &text);
    table_hint(&table->hints.title, text_string(&text));
    text_clear(&text);
    text_printf(&text,
                "Each r is an unbiased report of z = y·x/max(%s, ‖x‖), with a standard deviation "
                "of about %s. ",
                format_number(message->radius, 4).text,
                format_number(sqrt(randomizer->variance), 3).text);
    if (shows_rows(survey)) {
        text_add(&text, "The server sees r alone: the z columns are not private.");
        table_hint(&table->hints.x, "z1");
        table_hint(&table->hints.y, "r1");
        table_hint(&table->hints.xlabel, "what the user holds, z1");
        table_hint(&table->hints.ylabel, "what the server sees, r1");
        table_hint(&table->hints.style, "points");
    } else {
        text_add(&text, "This is all that the server sees. reveal=yes adds the true z.");
    }
    table_hint(&table->hints.note, text_string(&text));
    text_free(&text);
}

/* Takes `reports`, which has a row for each of the first users of `data`. Returns those rows in the
 * order of the private rows, with the number of each in the column `user`. Returns NULL if memory
 * runs out. */
static struct table *sort_by_private_row(struct table *reports, const struct dataset *data,
                                         struct error *err)
{
    const size_t rows = data->parts[PART_PRIVATE].count;
    size_t *order = memory_alloc(rows, sizeof *order, "the reports", err);
    struct column *column = order ? table_put_column(reports, "user", COLUMN_NUMBER, err) : NULL;
    struct table *sorted = NULL;
    if (column) {
        for (size_t user = 0; user < rows; user++) {
            order[dataset_row_of_user(data, user)] = user;
        }
        size_t count = 0;
        for (size_t row = 0; row < rows; row++) {
            const size_t user = order[row];
            if (user < reports->rows) {
                column->numbers[user] = (double)(row + 1);
                order[count++] = user;
            }
        }
        sorted = table_select(reports, order, count, err);
    }
    memory_free(order);
    table_release(reports);
    return sorted;
}

struct table *survey_reports(const struct survey *survey, const struct randomizer_type *type,
                             struct error *err)
{
    struct message message;
    struct users users;
    if (!plan_reports(survey, type, &message, &users, err)) {
        return NULL;
    }
    const struct rows rows = dataset_private(survey->data);
    struct table *table = table_new();
    struct collection collection = {.key = survey->key};
    struct mailbox mailbox = {0};
    collection_open(&collection, survey, "randomize", &rows, users, &message);
    struct ledger *charges = collection_charges(&collection, survey, "randomize", "", NULL);
    if (!collection.charges) {
        collection_open(&collection, survey, "randomize", &rows, users, &message);
    }
    survey_charge_exposure(survey, charges);
    bool ok = survey_admits(survey, charges, err);
    if (ok) {
        ok = add_report_columns(table, survey, users.count, err);
    }
    if (ok) {
        ok = mailbox_init(&mailbox, &message, rows.d, err);
    }
    if (ok) {
        ledger_post(survey->ledger, charges);
    }
    ledger_release(charges);
    for (size_t first = 0; ok && first < users.count; first += mailbox.capacity) {
        const size_t count = size_min(mailbox.capacity, users.count - first);
        release_read(collection.release, first, count, &mailbox);
        fill_reports(table, &rows, message.radius, first, count, mailbox.messages);
        ok = release_check(collection.release, &mailbox, 1, err);
        if (ok) {
            ok = progress_report(survey->progress, "users report", (double)first,
                                 (double)users.count, err);
        }
    }
    mailbox_free(&mailbox);
    collection_close(&collection);
    hint_reports(table, survey, &message);
    if (ok && survey->data->dealt_from) {
        return sort_by_private_row(table, survey->data, err);
    }
    return table_or_null(table, ok);
}

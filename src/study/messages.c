/* Naming the numbers of a message, and reading every release of a run into a table. */
#include "study/messages.h"

#include "base/memory.h"
#include "privacy/population.h"

#include <stdio.h>

/* Whether `population` has releases, none of them interactive, and all with messages of one
 * length. */
static bool asks_all_at_once(const struct population *population)
{
    const struct release *first = population_release(population, 0);
    for (size_t i = 0; population_release(population, i); i++) {
        const struct release *release = population_release(population, i);
        if (release_is_interactive(release) ||
            message_length(release_message(release)) != message_length(release_message(first))) {
            return false;
        }
    }
    return first != NULL;
}

static int letter_of(enum quantity quantity)
{
    if (quantity == QUANTITY_X) {
        return 'x';
    }
    return quantity == QUANTITY_Y ? 'y' : 'z';
}

bool messages_check(const struct run *run, struct error *err)
{
    if (!run->population) {
        return error_set(err, "this %s is a curator's, who sees the rows and gets no messages",
                         run->name);
    }
    if (!asks_all_at_once(run->population)) {
        return error_set(err,
                         "what %s asks depends on earlier answers; 'start %s' and 'trace' show "
                         "its messages as they come",
                         run->name, run->name);
    }
    return true;
}

/* Adds a column for each number of `message`, with `prefix` before its name. The numbers of a lone
 * report are r1, r2, … Otherwise a name has the quantity's letter, the copy from 0, and for a
 * vector the coordinate from 1, as in x0_1 and y0. */
static bool add_message_columns(struct table *table, const struct message *message,
                                const char *prefix, struct error *err)
{
    const bool lone = message->part_count == 1 && message->parts[0].copies == 1;
    size_t copies_of['z' - 'x' + 1] = {0};
    for (size_t i = 0; i < message->part_count; i++) {
        const struct message_part *part = &message->parts[i];
        const int letter = letter_of(part->quantity);
        for (size_t k = 0; k < part->copies; k++) {
            const size_t copy = copies_of[letter - 'x']++;
            for (size_t j = 1; j <= part->randomizer.d; j++) {
                char name[64];
                if (lone) {
                    snprintf(name, sizeof name, "%sr%zu", prefix, j);
                } else if (letter == 'y') {
                    snprintf(name, sizeof name, "%sy%zu", prefix, copy);
                } else {
                    snprintf(name, sizeof name, "%s%c%zu_%zu", prefix, letter, copy, j);
                }
                if (!table_put_column(table, name, COLUMN_NUMBER, err) || !cancel_poll(err)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* A table of messages that is being filled, and the next row to fill. */
struct filling {
    struct table *table;
    size_t row;
    bool users, coordinates; /* whether it has those columns, before the message's */
    struct progress *progress;
};

/* Fills the next row from message `index` of `release`, whose numbers are in `sent`. That array is
 * overwritten. */
static void fill_row(struct filling *filling, const struct release *release, size_t index,
                     double *sent)
{
    const struct message *message = release_message(release);
    const size_t length = message_length(message), row = filling->row++;
    struct column *column = filling->table->columns;
    if (filling->users) {
        (column++)->numbers[row] = (double)release_sender(release, index);
    }
    if (filling->coordinates) {
        (column++)->numbers[row] = (double)message->coordinate + 1;
    }
    for (size_t j = 0; j < length; j++) {
        column[j].numbers[row] = sent[j];
    }
    if (release_truth(release, index, sent)) {
        for (size_t j = 0; j < length; j++) {
            column[length + j].numbers[row] = sent[j];
        }
    }
}

static bool fill_release(struct filling *filling, const struct release *release, struct error *err)
{
    struct mailbox *mailbox = release_mailboxes(release, 1, err);
    bool ok = mailbox != NULL;
    for (size_t first = 0; ok && first < release_size(release); first += mailbox->capacity) {
        const size_t count = size_min(mailbox->capacity, release_size(release) - first);
        release_read(release, first, count, mailbox);
        for (size_t i = 0; i < count; i++) {
            fill_row(filling, release, first + i, mailbox->messages + i * mailbox->length);
        }
        ok = release_check(release, mailbox, 1, err);
        if (ok) {
            ok = progress_report(filling->progress, "users report", (double)filling->row,
                                 (double)filling->table->rows, err);
        }
    }
    release_mailboxes_free(mailbox, 1);
    return ok;
}

static void add_hints(struct table *table, const struct run *run, const struct message *message)
{
    struct text text = {0};
    text_printf(&text, "%s: the messages of %s, each ", run->data->title, run->name);
    message_describe(message, &text);
    text_add(&text, ", ");
    spend_describe(run_spend(run), &text);
    table_hint(&table->hints.title, text_string(&text));
    const char *note =
        "This is all that the server sees. reveal=yes adds each number without its noise.";
    if (run->learner->reveal) {
        note = "The true_ columns have no noise. The server never sees them, and they are not "
               "private.";
    }
    table_hint(&table->hints.note, note);
    table_hint(&table->hints.style, "points");
    text_free(&text);
}

/* Gives the table its columns and `rows` empty rows. */
static bool shape_table(const struct filling *filling, const struct message *message, bool reveal,
                        size_t rows, struct error *err)
{
    struct table *table = filling->table;
    const double columns = (double)message_length(message) * (reveal ? 2 : 1);
    if (!memory_admits(columns * (double)rows * sizeof(double), "the messages", err)) {
        return false;
    }
    if (filling->users && !table_put_column(table, "user", COLUMN_NUMBER, err)) {
        return false;
    }
    if (filling->coordinates && !table_put_column(table, "coordinate", COLUMN_NUMBER, err)) {
        return false;
    }
    if (!add_message_columns(table, message, "", err)) {
        return false;
    }
    if (reveal && !add_message_columns(table, message, "true_", err)) {
        return false;
    }
    return table_resize(table, rows, err);
}

struct table *messages_table(const struct run *run, struct progress *progress, struct error *err)
{
    const struct release *release = population_release(run->population, 0);
    const struct message *message = release_message(release);
    struct filling filling = {
        .table = table_new(),
        .users = release_sender(release, 0) > 0,
        .coordinates = message->parts[0].quantity == QUANTITY_COORDINATE,
        .progress = progress,
    };
    size_t rows = 0;
    for (size_t i = 0; population_release(run->population, i); i++) {
        rows += release_size(population_release(run->population, i));
    }
    struct table *table = filling.table;
    bool ok = shape_table(&filling, message, run->learner->reveal, rows, err);
    for (size_t i = 0; ok && population_release(run->population, i); i++) {
        ok = fill_release(&filling, population_release(run->population, i), err);
    }
    if (!ok) {
        table_release(table);
        return NULL;
    }
    add_hints(table, run, message);
    return table;
}

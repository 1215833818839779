/* Opening releases, and making their messages on demand. */
#include "privacy/population.h"

#include "base/memory.h"
#include "base/text.h"
#include "numeric/stream.h"
#include "privacy/population_record.h"

#include <assert.h>
#include <stdlib.h>

struct population *population_new(const struct rows *rows, struct ledger *ledger)
{
    struct population *population = xcalloc(1, sizeof *population);
    *population = (struct population){.rows = *rows, .ledger = ledger};
    return population;
}

void population_number_rows(struct population *population, const size_t *numbers)
{
    population->row_numbers = numbers;
}

void population_free(struct population *population)
{
    if (population) {
        free(population->releases);
        memory_free(population->gathered);
    }
    free(population);
}

void population_reveal(struct population *population, const char *owner, const char *reason)
{
    if (!population->revealed) {
        ledger_forfeit(population->ledger, owner, (struct users){0, population->rows.count},
                       reason);
    }
    population->revealed = true;
}

const struct message *population_message(const struct population *population)
{
    if (!population || population->asked.part_count == 0) {
        return NULL;
    }
    return &population->asked;
}

const struct release *population_release(const struct population *population, size_t index)
{
    return index < population->release_count ? population->releases[index] : NULL;
}

struct release *release_open(struct population *population, const char *owner, struct users users,
                             const struct message *message, const struct random_key *key)
{
    assert(users.first + users.count <= population->rows.count);
    const struct guarantee guarantee = message_guarantee(message);
    struct text what = {0};
    text_printf(&what, "%s: ", owner);
    message_describe(message, &what);
    ledger_charge(population->ledger, text_string(&what), users, guarantee);
    text_clear(&what);
    if (message_write_definition(message, &what)) {
        ledger_name_content(population->ledger, key, text_string(&what));
    }
    text_free(&what);
    if (!population_message(population)) {
        population->asked = *message;
    }

    struct release *release = xcalloc(1, sizeof *release);
    *release = (struct release){
        .rows = population->rows,
        .row_numbers = population->row_numbers,
        .first_number = population->first_number,
        .crowd = population->crowd,
        .anonymous = population->crowd > 0,
        .users = users,
        .message = *message,
        .key = *key,
        .entry = population->ledger->count - 1,
        .rounds = 1,
        .revealed = population->revealed,
    };
    population->releases =
        xrealloc(population->releases, population->release_count + 1, sizeof *population->releases);
    population->releases[population->release_count++] = release;
    return release;
}

bool release_list_senders(struct release *release, struct error *err)
{
    if (release->senders) {
        return true;
    }
    release->senders = memory_alloc(release->users.count, sizeof(size_t), "the users' order", err);
    if (!release->senders) {
        return false;
    }
    for (size_t i = 0; i < release->users.count; i++) {
        release->senders[i] = release->users.first + i;
    }
    return true;
}

bool release_deal_rounds(struct release *release, size_t rounds, struct error *err)
{
    if (rounds == 1) {
        return true;
    }
    if (!release_list_senders(release, err)) {
        return false;
    }
    const struct random_key key = random_key_derive(&release->key, "rounds", 0);
    struct stream stream;
    stream_open(&stream, &key, 0);
    stream_shuffle(&stream, release->senders, release->users.count);
    release->rounds = rounds;
    return true;
}

struct release *release_open_rounds(struct population *population, const char *owner,
                                    struct users users, const struct randomizer *randomizer,
                                    const struct random_key *key)
{
    const struct message message = {.part_count = 1,
                                    .parts = {{QUANTITY_MAPPED, *randomizer, .copies = 1}}};
    struct release *release = release_open(population, owner, users, &message, key);
    release->asker = population;
    population->asked.part_count = 0;
    return release;
}

struct release *release_round(struct release *whole, struct users users, const struct row_map *map,
                              struct error *err)
{
    assert(users_end(users) <= whole->users.count);
    if (users.count < whole->crowd) {
        error_set(err,
                  "this asks %s user%s, but trust=shuffle has set ε₀ for crowds of %s or more, as "
                  "a dry run asked",
                  format_count(users.count).text, plural(users.count),
                  format_count(whole->crowd).text);
        return NULL;
    }
    if (!randomizer_resize(&whole->message.parts[0].randomizer, map->d, err)) {
        return NULL;
    }
    struct release *round = xcalloc(1, sizeof *round);
    *round = *whole;
    round->users = (struct users){whole->users.first + users.first, users.count};
    round->message.parts[0].map = map;
    round->senders = NULL;

    /* Each round needs a key of its own. A user's place in a sequence of noise depends on the
     * length of the report, so rounds of different lengths would otherwise draw some of the same
     * noise. */
    round->key = random_key_derive(&whole->key, "round", users.first);
    if (whole->senders) {
        if (!release_list_senders(round, err)) {
            free(round);
            return NULL;
        }
        memcpy(round->senders, whole->senders + users.first, users.count * sizeof *round->senders);
    }
    whole->asker->asked = round->message;
    return round;
}

/* Gives `branch` a copy of the rows of the shuffled `senders`, in their order. */
static bool gather(struct population *branch, const struct rows *all, const size_t *senders,
                   struct error *err)
{
    const size_t count = branch->rows.count, d = all->d;
    double *x = memory_alloc(count, (d + 1) * sizeof *x, "the shuffled users", err);
    if (!x) {
        return false;
    }
    double *y = x + count * d;
    for (size_t i = 0; i < count; i++) {
        memcpy(x + i * d, rows_at(all, senders[i]), d * sizeof *x);
        y[i] = all->y[senders[i]];
    }
    branch->gathered = x;
    branch->rows = (struct rows){x, y, count, d};
    return true;
}

struct population *population_branch(const struct release *whole, struct users users,
                                     struct ledger *ledger, struct error *err)
{
    assert(users_end(users) <= whole->users.count);
    const size_t first = whole->users.first + users.first;
    const struct rows rows = rows_slice(&whole->rows, first, users.count);
    struct population *branch = population_new(&rows, ledger);
    branch->row_numbers = whole->row_numbers ? whole->row_numbers + first : NULL;
    branch->first_number = whole->first_number + first;
    branch->crowd = whole->crowd;
    if (whole->senders && !gather(branch, &whole->rows, whole->senders + users.first, err)) {
        population_free(branch);
        return NULL;
    }
    return branch;
}

void release_restate(struct release *whole, const char *what, struct guarantee guarantee,
                     const char *reason)
{
    struct ledger_entry *entry = &whole->asker->ledger->entries[whole->entry];
    free(entry->what);
    entry->what = xstrdup(what);
    entry->reason = reason ? xstrdup(reason) : NULL;
    entry->guarantee = guarantee;
}

size_t release_crowd(const struct release *release)
{
    return release->crowd;
}

bool check_unheard(struct users next, size_t users, struct error *err)
{
    const size_t left = users - next.first;
    if (next.count <= left) {
        return true;
    }
    return error_set(
        err, "this asks %s user%s, and only %s of the %s %s not spoken yet; nobody speaks twice",
        format_count(next.count).text, plural(next.count), format_count(left).text,
        format_count(users).text, left == 1 ? "has" : "have");
}

void release_close(struct release *release)
{
    if (!release) {
        return;
    }
    struct population *asker = release->asker;
    if (asker && asker->asked.parts[0].map == release->message.parts[0].map) {
        asker->asked.part_count = 0; /* the round's map may be freed after this */
    }
    memory_free(release->senders);
    free(release);
}

const struct message *release_message(const struct release *release)
{
    return &release->message;
}

size_t release_size(const struct release *release)
{
    return release->users.count;
}

bool release_is_interactive(const struct release *release)
{
    return release->rounds > 1 || release->asker;
}

struct mailbox *release_mailboxes(const struct release *release, size_t count, struct error *err)
{
    struct mailbox *mailboxes = xcalloc(count, sizeof *mailboxes);
    for (size_t i = 0; i < count; i++) {
        if (!mailbox_init(&mailboxes[i], &release->message, release->rows.d, err)) {
            release_mailboxes_free(mailboxes, i);
            return NULL;
        }
    }
    return mailboxes;
}

void release_mailboxes_free(struct mailbox *mailboxes, size_t count)
{
    for (size_t i = 0; mailboxes && i < count; i++) {
        mailbox_free(&mailboxes[i]);
    }
    free(mailboxes);
}

/* Returns the index of the private row behind message `index`. */
static size_t row_of(const struct release *release, size_t index)
{
    return release->senders ? release->senders[index] : release->users.first + index;
}

static void send_from(const struct release *release, size_t row, size_t count,
                      struct mailbox *mailbox)
{
    const struct rows rows = rows_slice(&release->rows, row, count);
    message_send(&release->message, &release->key, row, &rows, mailbox);
}

void release_read(const struct release *release, size_t first, size_t count,
                  struct mailbox *mailbox)
{
    assert(count <= mailbox->capacity && first + count <= release->users.count);
    if (!release->senders) {
        send_from(release, row_of(release, first), count, mailbox);
        return;
    }
    /* The senders' rows are not neighbours, so the messages are made one at a time. */
    struct mailbox slot = *mailbox;
    for (size_t i = first; i < first + count; i++, slot.messages += slot.length) {
        if (i + 1 < first + count) {
            release_prefetch(release, i + 1);
        }
        send_from(release, row_of(release, i), 1, &slot);
    }
}

bool release_check(const struct release *release, const struct mailbox *mailboxes, size_t count,
                   struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (!mailbox_check(&mailboxes[i], release->revealed, err)) {
            return false;
        }
    }
    return true;
}

size_t release_sender(const struct release *release, size_t index)
{
    if (release->anonymous) {
        return 0;
    }
    const size_t row = row_of(release, index);
    return (release->row_numbers ? release->row_numbers[row] : release->first_number + row) + 1;
}

bool release_truth(const struct release *release, size_t index, double *out)
{
    if (release->revealed) {
        const struct rows row = rows_slice(&release->rows, row_of(release, index), 1);
        message_without_noise(&release->message, &row, row_of(release, index), out);
    }
    return release->revealed;
}

void release_prefetch(const struct release *release, size_t index)
{
    const size_t user = row_of(release, index);
    /* A cache line holds LINE doubles. After MOST, the processor fetches ahead by itself. */
    enum { LINE = 8, MOST = 64 };
    const double *x = rows_at(&release->rows, user);
    const size_t d = release->rows.d;
    for (size_t j = 0; j < d && j < MOST; j += LINE) {
        __builtin_prefetch(x + j);
    }
    __builtin_prefetch(x + d - 1);
    __builtin_prefetch(release->rows.y + user);
}

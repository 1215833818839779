/* The game against one user's message.
 *
 * The two neighbours are as far apart as rows can be: everything that the first reports, the second
 * reports with the opposite sign. Both lie far outside the radius, so a message that forgets to
 * clip gives itself away. The adversary knows the noise, and takes the likelihood ratio, which by
 * the Neyman-Pearson lemma no other statistic beats. Where a map of the row is reported, the
 * adversary looks along the line between the neighbours' values. */
#include "study/audit/game_learner.h"

#include "base/memory.h"
#include "privacy/population.h"

#include <math.h>
#include <stdlib.h>

struct local_game {
    struct game base;
    struct message message;
    size_t d;
    struct probe_pair pair;
    struct random_key key;
    bool projects; /* the likelihood ratio grows with the one report's projection, so use that */
    double *apart; /* for each number of a mapped report: one neighbour's value less the other's */
    struct run *run; /* it holds the message's maps; may be NULL */
    char *remark;
};

/* Returns what one `report` of this `part` adds to the statistic. `offset` is the part's place in
 * game->apart. */
static double score_report(const struct local_game *game, const struct message_part *part,
                           const double *report, size_t offset)
{
    const struct randomizer *randomizer = &part->randomizer;
    if (part->quantity == QUANTITY_MAPPED) {
        return vector_dot(report, game->apart + offset, randomizer->d);
    }
    if (game->projects) {
        return report_along_diagonal(report, randomizer->d);
    }
    return randomizer->type->log_ratio(randomizer, report);
}

/* Writes the statistic of each of `count` messages to `out`. Every built-in quantity of the first
 * neighbour is the unit vector along the diagonal, which is the input that a randomizer's log_ratio
 * assumes. */
static void score(const struct local_game *game, const double *reports, size_t count, double *out)
{
    const struct message *message = &game->message;
    for (size_t user = 0; user < count; user++) {
        out[user] = 0;
        for (size_t i = 0, offset = 0; i < message->part_count; i++) {
            const struct message_part *part = &message->parts[i];
            for (size_t copy = 0; copy < part->copies; copy++) {
                out[user] += score_report(game, part, reports, offset);
                reports += part->randomizer.d;
            }
            offset += part->randomizer.d;
        }
    }
}

/* Fills `x` and `y` with `count` copies of one neighbour's row. */
static void fill_rows(const struct local_game *game, size_t neighbour, size_t count, double *x,
                      double *y)
{
    for (size_t i = 0; i < count; i++) {
        y[i] = probe_row(&game->message, game->pair.users[neighbour], game->d, x + i * game->d);
    }
}

static bool play(const struct game *base, size_t neighbour, size_t first, size_t count, double *out,
                 struct error *err)
{
    const struct local_game *game = (const struct local_game *)base;
    const struct random_key key = random_key_derive(&game->key, "neighbour", neighbour);
    struct mailbox mailbox;
    if (!mailbox_init(&mailbox, &game->message, game->d, err)) {
        return false;
    }
    const size_t batch = size_min(count, mailbox.capacity);
    double *y = memory_alloc(batch, (game->d + 1) * sizeof *y, "the neighbours' rows", err);
    bool ok = y != NULL;
    if (ok) {
        fill_rows(game, neighbour, batch, y + batch, y);
    }
    for (size_t done = 0; ok && done < count; done += batch) {
        const struct rows rows = {y + batch, y, size_min(batch, count - done), game->d};
        message_send(&game->message, &key, first + done, &rows, &mailbox);
        score(game, mailbox.messages, rows.count, out + done);
        ok = mailbox_check(&mailbox, true, err);
    }
    memory_free(y);
    mailbox_free(&mailbox);
    return ok;
}

static void destroy(struct game *base)
{
    struct local_game *game = (struct local_game *)base;
    run_free(game->run);
    free(game->apart);
    free(game->remark);
    free(game);
}

/* Fills game->apart with the difference between the two neighbours' values of each map. */
static void find_apart(struct local_game *game)
{
    const struct message *message = &game->message;
    const size_t length = message_length(message);
    game->apart = xcalloc(length, sizeof *game->apart);
    double *z = xcalloc(length, sizeof *z);
    for (size_t neighbour = 0; neighbour < 2; neighbour++) {
        for (size_t i = 0, offset = 0; i < message->part_count; i++) {
            const struct message_part *part = &message->parts[i];
            if (part->quantity == QUANTITY_MAPPED) {
                probe_value(message, part->map, game->pair.users[neighbour], game->d, z);
                vector_add(game->apart + offset, neighbour == 0 ? 1 : -1, z, part->map->d);
            }
            offset += part->randomizer.d;
        }
    }
    free(z);
}

/* Returns the game against `message`, whose sender was promised `claimed`. */
static struct game *new_game(const struct message *message, struct probe_pair pair,
                             struct spend claimed, const struct game_request *request)
{
    const struct message_part *part = &message->parts[0];
    struct local_game *game = xcalloc(1, sizeof *game);
    game->message = *message;
    game->d = request->d;
    game->pair = pair;
    game->key = request->key;
    game->projects = message->part_count == 1 && part->copies == 1 &&
                     (!part->randomizer.type->by_coordinate || request->d == 1);
    find_apart(game);
    game->base = (struct game){
        .claimed = claimed,
        .promised = message_guarantee(message),
        .statistic = game->projects ? "the report, along the first user's row"
                                    : "the log likelihood ratio of the message",
        .setting = "The neighbours are two users with opposite rows.",
        .cost = 10 * message_length(message),
        .usual_trials = 100000,
        .play = play,
        .destroy = destroy,
    };
    if (part->quantity == QUANTITY_MAPPED) {
        game->base.statistic = "the report, along the line between the two values";
    }
    for (size_t i = 0; request->halve_noise && i < message->part_count; i++) {
        struct randomizer *randomizer = &game->message.parts[i].randomizer;
        randomizer->type->calibrate(randomizer, 2 * randomizer->type->loss(randomizer));
    }
    return &game->base;
}

struct game *game_of_randomizer(const struct randomizer_type *type,
                                const struct game_request *request, struct error *err)
{
    struct message message = {.radius = 1, .part_count = 1, .parts = {{QUANTITY_YX, .copies = 1}}};
    if (type->one_number && request->d > 1) {
        error_blame(err, "d", "%s reports a single number, so d= can only be 1", type->name);
        return NULL;
    }
    if (!randomizer_check_delta(type, request->settings, err) ||
        !randomizer_init(&message.parts[0].randomizer, type, request->d, request->settings, err)) {
        return NULL;
    }
    if (!type->log_ratio || request->neighbours.numbers[0]) {
        return game_by_search(&message.parts[0].randomizer, request, err);
    }
    struct game *game = new_game(&message, probes_usual(&message),
                                 guarantee_spend(message_guarantee(&message)), request);
    game->usual_trials = 1000000;
    return game;
}

struct game *game_of_run(struct run *run, struct probe_pair pair, const char *remark,
                         const struct game_request *request)
{
    const bool shuffled = run_spend(run).trust == TRUST_SHUFFLE;
    const struct spend claimed = shuffled ? ledger_total(run->ledger, TRUST_LOCAL) : run_spend(run);
    struct game *game = new_game(population_message(run->population), pair, claimed, request);
    if (shuffled) {
        game->setting = "The neighbours are two users. This is their message before the shuffle, "
                        "so the claim is the ε₀ of a run on 20,000 users.";
    } else if (remark) {
        game->setting = "Those two users are the neighbours.";
    }
    ((struct local_game *)game)->run = run;
    if (remark) {
        ((struct local_game *)game)->remark = xstrdup(remark);
        game->remark = ((struct local_game *)game)->remark;
    }
    return game;
}

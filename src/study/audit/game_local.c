/* The game against one user's message.
 *
 * The two neighbours are as far apart as rows can be: everything that the first reports, the second
 * reports with the opposite sign. Both lie far outside the radius, so a message that forgets to
 * clip gives itself away. The adversary knows the noise, and takes the likelihood ratio, which by
 * the Neyman-Pearson lemma no other statistic beats. Where a map of the row is reported, the
 * adversary looks along the line between the neighbours' values. */
#include "study/audit/game_local.h"

#include "base/memory.h"
#include "privacy/population.h"

#include <math.h>
#include <stdlib.h>

struct local_game {
    struct game base;
    struct message message;
    size_t d;
    enum opposite opposite;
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

static bool reports_quantity(const struct message *message, enum quantity quantity)
{
    for (size_t i = 0; i < message->part_count; i++) {
        if (message->parts[i].quantity == quantity) {
            return true;
        }
    }
    return false;
}

/* Fills `x` and `y` with `count` copies of one neighbour's row. */
static void fill_rows(const struct local_game *game, size_t neighbour, size_t count, double *x,
                      double *y)
{
    const struct message *message = &game->message;
    const double sign = neighbour == 0 ? 1 : -1;
    const double label = game->opposite == OPPOSITE_FEATURES ? 1 : sign;
    const double far =
        10 * fmax(1, message->radius) * (game->opposite == OPPOSITE_LABEL ? 1 : sign);
    const bool on_axis = reports_quantity(message, QUANTITY_COORDINATE);
    for (size_t i = 0; i < count; i++) {
        y[i] = label;
        for (size_t j = 0; j < game->d; j++) {
            x[i * game->d + j] = !on_axis || j == message->coordinate ? far : 0;
        }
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
    double *x = xcalloc(game->d + length, sizeof *x), *z = x + game->d, y = 0;
    for (size_t neighbour = 0; neighbour < 2; neighbour++) {
        fill_rows(game, neighbour, 1, x, &y);
        for (size_t i = 0, offset = 0; i < message->part_count; i++) {
            const struct message_part *part = &message->parts[i];
            if (part->quantity == QUANTITY_MAPPED) {
                row_map_apply(part->map, &(struct rows){x, &y, 1, game->d}, 0, z,
                              &(struct error){0});
                keep_in_ball(z, 1, part->map->d);
                vector_add(game->apart + offset, neighbour == 0 ? 1 : -1, z, part->map->d);
            }
            offset += part->randomizer.d;
        }
    }
    free(x);
}

/* Returns the game against `message`, whose sender was promised `claimed`. */
static struct game *new_game(const struct message *message, enum opposite opposite,
                             struct spend claimed, const struct game_request *request)
{
    const struct message_part *part = &message->parts[0];
    struct local_game *game = xcalloc(1, sizeof *game);
    game->message = *message;
    game->d = request->d;
    game->opposite = opposite;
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
    if (!type->log_ratio) {
        return game_by_search(&message.parts[0].randomizer, request, err);
    }
    struct game *game =
        new_game(&message, OPPOSITE_LABEL, guarantee_spend(message_guarantee(&message)), request);
    game->usual_trials = 1000000;
    return game;
}

double game_distance(const struct message *message, enum opposite opposite, size_t d)
{
    struct local_game game = {.message = *message, .d = d, .opposite = opposite};
    find_apart(&game);
    const double distance = vector_norm(game.apart, message_length(message));
    free(game.apart);
    return distance;
}

struct game *game_of_run(struct run *run, enum opposite opposite, const char *remark,
                         const struct game_request *request)
{
    const bool shuffled = run_spend(run).trust == TRUST_SHUFFLE;
    const struct spend claimed = shuffled ? ledger_total(run->ledger, TRUST_LOCAL) : run_spend(run);
    struct game *game = new_game(population_message(run->population), opposite, claimed, request);
    if (shuffled) {
        game->setting = "The neighbours are two users with opposite rows. This is their message "
                        "before the shuffle, so the claim is the ε₀ of a run on 20,000 users.";
    }
    ((struct local_game *)game)->run = run;
    if (remark) {
        ((struct local_game *)game)->remark = xstrdup(remark);
        game->remark = ((struct local_game *)game)->remark;
    }
    return game;
}

enum opposite game_usual_pair(const struct message *message)
{
    return reports_quantity(message, QUANTITY_X) ? OPPOSITE_BOTH : OPPOSITE_LABEL;
}

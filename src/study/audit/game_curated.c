/* The game against one `ask` that a curator answers.
 *
 * The adversary sees the noisy mean itself, since the script may keep all of it in its model. The
 * noise shrinks with the number of rows just as one row's weight does, so two rows tell as much as
 * any number. The statistic is the log likelihood ratio, up to a factor. */
#include "base/memory.h"
#include "numeric/vector.h"
#include "privacy/curated.h"
#include "study/audit/game_learner.h"

#include <stdlib.h>

enum { ROWS = 2 };

struct curated_game {
    struct game base;
    const struct row_map *map;
    double eps; /* that the curator really uses */
    struct random_key key;
    size_t d;
    double *x; /* the ROWS rows of each neighbour */
    double y[NEIGHBOURS * ROWS];
    double *means; /* each neighbour's mean, without noise */
};

static bool play(const struct game *base, size_t neighbour, size_t first, size_t count, double *out,
                 struct error *err)
{
    const struct curated_game *game = (const struct curated_game *)base;
    const size_t length = game->map->d, row = neighbour * ROWS;
    double *noisy = xcalloc(2 * length, sizeof *noisy), *work = noisy + length;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const size_t trial = NEIGHBOURS * (first + i) + neighbour;
        const struct curated_mean mean = {
            .map = game->map,
            .rows = {game->x + row * game->d, game->y + row, ROWS, game->d},
            .first_user = ROWS * trial,
            .eps = game->eps,
            .key = random_key_derive(&game->key, "trial", trial),
            .reveal = true,
        };
        ok = curated_mean_release(&mean, work, noisy, err);
        vector_mix(work, 1, noisy, -1, game->means + length, length);
        out[i] = vector_norm(work, length);
        vector_mix(work, 1, noisy, -1, game->means, length);
        out[i] -= vector_norm(work, length);
    }
    free(noisy);
    return ok;
}

static void destroy(struct game *base)
{
    struct curated_game *game = (struct curated_game *)base;
    free(game->x);
    free(game->means);
    free(game);
}

struct game *game_of_curated_mean(const struct message *message, struct probe_pair pair,
                                  const struct game_request *request)
{
    const struct row_map *map = message->parts[0].map;
    const size_t d = request->d;
    const struct guarantee claim = {TRUST_CENTRAL,
                                    .eps = settings_number(request->settings, &option_eps)};
    struct curated_game *game = xcalloc(1, sizeof *game);
    game->map = map;
    game->eps = request->halve_noise ? 2 * claim.eps : claim.eps;
    game->key = request->key;
    game->d = d;
    game->x = xcalloc(COUNT_OF(game->y), d * sizeof *game->x);
    game->means = xcalloc(NEIGHBOURS, map->d * sizeof *game->means);
    double *z = xcalloc(map->d, sizeof *z);
    for (size_t row = 0; row < COUNT_OF(game->y); row++) {
        /* Only the first row of each neighbour differs. */
        const size_t neighbour = row / ROWS, user = pair.users[row % ROWS == 0 ? neighbour : 0];
        game->y[row] = probe_row(message, user, d, game->x + row * d);
        probe_value(message, map, user, d, z);
        vector_add(game->means + neighbour * map->d, 1.0 / ROWS, z, map->d);
    }
    free(z);
    game->base = (struct game){
        .claimed = guarantee_spend(claim),
        .promised = claim,
        .statistic = "how much nearer the noisy mean is to the first's mean",
        .setting = "The neighbours are two tiny data sets that differ in those two users.",
        .cost = 2000 + 100 * map->d,
        .usual_trials = 100000,
        .play = play,
        .destroy = destroy,
    };
    return &game->base;
}

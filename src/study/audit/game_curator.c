/* The game against a central learner, which runs from start to finish in every trial.
 *
 * The data is as small as can be, since that is where one row weighs most. All private rows sit on
 * one point, and the public rows are spread around it. One private row has the label +1 in the
 * first neighbour and -1 in the second, and the others all have -1. They push the answer +1 into
 * the tail of the noise, where the two neighbours' odds differ by the whole of e^ε.
 *
 * With many public rows, the noise on all of them hides what one private row does. The pinned pair
 * moves that point onto the middle public row, and puts many agreeing rows on each of the others:
 * -1 below it and +1 above. The noise on that one public row then decides the answer.
 * Unless the user names a pair, both are tried where both apply.
 *
 * The rows of those pairs lie on one line, where a heuristic easily finds the true minimum. So a
 * heuristic gets the ridge pair, which lay_out_ridge explains. */
#include "study/audit/game.h"

#include "base/memory.h"
#include "base/work.h"
#include "privacy/accounting/gaussian.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PUBLIC_ROWS = 64, FEW_STEPS = 100, PINS = 300 };

/* A heuristic oracle searches as long on a few rows as on many, so its trials are costly. So
 * are those that start an outside solver. */
enum { SEARCH_COST = 10000000, SEARCH_TRIALS = 200 };

struct curator_game {
    struct game base;
    const struct learner_type *type;
    struct settings settings;
    struct learner_setup setup; /* each trial replaces its labels, key and ledger */
    double *x;                  /* the private rows, then the public ones */
    double *labels;             /* of the first neighbour, then of the second */
    bool counts;                /* the statistic counts +1 labels, and does not sum scores */
};

/* Returns the number of public rows that `model` labels +1, or else the sum of its scores on
 * them. */
static double statistic(const struct curator_game *game, const struct model *model)
{
    const struct points *public = &game->setup.public;
    double sum = 0;
    for (size_t i = 0; i < public->count; i++) {
        const double *x = points_at(public, i);
        sum += game->counts ? model_label(model, x) > 0 : model_score(model, x);
    }
    return sum;
}

static struct learner *start(const struct curator_game *game, size_t neighbour,
                             const struct random_key *key, struct ledger *ledger, struct error *err)
{
    struct learner_setup setup = game->setup;
    setup.key = *key;
    setup.private.y = game->labels + neighbour * setup.private.count;
    setup.ledger = ledger;
    return learner_create(game->type, &setup, err);
}

/* Steps `learner` to its end, and returns the number of steps. Returns 0 if a step fails, or if
 * `learner` is NULL because it could not be created. */
static size_t finish(struct learner *learner, struct error *err)
{
    size_t steps = 0;
    for (; learner && !learner_done(learner); steps++) {
        if (!learner_step(learner, err) || !cancel_poll(err)) {
            return 0;
        }
    }
    return steps;
}

static bool play(const struct game *base, size_t neighbour, size_t first, size_t count, double *out,
                 struct error *err)
{
    const struct curator_game *game = (const struct curator_game *)base;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const struct random_key key =
            random_key_derive(&game->setup.key, "trial", NEIGHBOURS * (first + i) + neighbour);
        struct ledger *ledger = ledger_new();
        struct learner *learner = start(game, neighbour, &key, ledger, err);
        ok = finish(learner, err) > 0;
        if (ok) {
            out[i] = statistic(game, learner->model);
        }
        learner_destroy(learner);
        ledger_release(ledger);
    }
    return ok;
}

static void destroy(struct game *base)
{
    struct curator_game *game = (struct curator_game *)base;
    settings_free(&game->settings);
    free(game->x);
    free(game->labels);
    free(game);
}

static void place_row(struct curator_game *game, size_t row, size_t d, double place)
{
    for (size_t j = 0; j < d; j++) {
        game->x[row * d + j] = place;
    }
}

static void place_on_circle(struct curator_game *game, size_t row, double angle)
{
    game->x[row * game->setup.d] = cos(angle);
    game->x[row * game->setup.d + 1] = sin(angle);
}

/* Gives the game `n` private and `m` public rows of `d` zeros, and room for the labels. */
static void make_room(struct curator_game *game, size_t n, size_t m, size_t d)
{
    game->x = xcalloc(n + m, d * sizeof *game->x);
    game->labels = xcalloc(NEIGHBOURS * n, sizeof *game->labels);
    game->setup.d = d;
    game->setup.private = (struct rows){game->x, game->labels, n, d};
    game->setup.public = (struct points){game->x + n * d, m, d};
    game->setup.asked = game->setup.public;
    game->setup.audited = true;
    game->setup.users = (struct users){0, n};
}

/* Makes the private rows of both neighbours, and `m` evenly spaced public rows. Private row 0 is
 * the one that differs, and the first `together` rows, counting that one, share a point. For the
 * pinned pair, PINS more private rows lie on each public row except the middle one. */
static void lay_out_rows(struct curator_game *game, size_t together, size_t m,
                         const struct game_request *request)
{
    const size_t d = request->d, middle = m / 2;
    const size_t n = together + (request->pair == PAIR_PINNED ? PINS * (m - 1) : 0);
    make_room(game, n, m, d);
    for (size_t j = 0; j < m; j++) {
        place_row(game, n + j, d, (double)(j + 1) / (double)(m + 1));
    }
    for (size_t i = 0; i < n; i++) {
        size_t on = middle;
        if (i >= together) {
            on = (i - together) / PINS;
            if (on >= middle) {
                on++;
            }
        }
        place_row(game, i, d, request->pair == PAIR_PINNED ? game->x[(n + on) * d] : 0.5);
        game->labels[i] = game->labels[n + i] = on > middle ? 1 : -1;
    }
    game->labels[0] = 1;
}

/* Makes the ridge pair, in the plane of the first two features. Three heavy groups of rows have the
 * label -1, and their directions add up to zero. A halfspace gets two groups right at most, so the
 * loss has equal valleys at the angles ±81°, with a ridge at 0° between them. The one public row is
 * +1 in one valley and -1 in the other. That row lies near the ridge, so its noise moves a search's
 * start along the ridge, while the private row that differs moves the start across it. */
static void lay_out_ridge(struct curator_game *game, size_t d)
{
    const double degree = acos(-1) / 180, side = acos(0.95);
    const struct {
        size_t count;
        double angle;
    } groups[] = {{2, 75 * degree}, {380, 180 * degree}, {200, side}, {200, -side}};
    size_t n = 0;
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        n += groups[group].count;
    }
    make_room(game, n, 1, d);
    size_t row = 0;
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        for (size_t i = 0; i < groups[group].count; i++, row++) {
            place_on_circle(game, row, groups[group].angle);
            game->labels[row] = game->labels[n + row] = -1;
        }
    }
    game->labels[0] = 1;
    place_on_circle(game, n, 20 * degree);
}

/* Runs the learner once, without the flaw, to read its claim from the ledger and to see how long a
 * trial takes. */
static bool read_claim(struct curator_game *game, struct error *err)
{
    struct ledger *ledger = ledger_new();
    struct learner *learner = start(game, 0, &game->setup.key, ledger, err);
    const size_t steps = finish(learner, err);
    game->base.claimed = ledger_total(ledger, TRUST_NONE);
    game->base.promised = ledger->count > 0 ? ledger->entries[0].guarantee : (struct guarantee){0};
    if (steps > 0 && learner->model->type->partial) {
        game->base.cost = SEARCH_COST;
        game->base.usual_trials = SEARCH_TRIALS;
    }
    if (steps > 0 && (learner->if_exact.eps > 0 || learner->if_exact.mu > 0)) {
        game->base.inexact = true;
        game->base.promised = learner->if_exact;
        game->base.claimed = guarantee_spend(learner->if_exact);
        game->base.cost = SEARCH_COST;
        game->base.usual_trials = SEARCH_TRIALS;
    }
    if (steps > FEW_STEPS) {
        game->base.cost *= steps / 4;
        game->base.usual_trials = 2000;
    }
    learner_destroy(learner);
    ledger_release(ledger);
    return steps > 0;
}

/* Halves the learner's noise, by asking it for the larger ε that goes with half the noise. The
 * claim stays as it was. That ε may be above the range of eps=, so it is stored through an option
 * without a range. */
static bool plant_flaw(struct curator_game *game, struct error *err)
{
    const struct guarantee claim = game->base.promised;
    static const struct option_spec any_eps = {"eps", .type = OPTION_NUMBER};
    double eps = 2 * settings_number(&game->settings, &option_eps);
    if (claim.mu > 0) {
        eps = gaussian_eps(2 * claim.mu, claim.delta);
    }
    return settings_put_number(&game->settings, &any_eps, eps, err);
}

static bool can_pin(const struct game_request *request, const struct audit_plan *plan)
{
    return plan->by_labels && request->task == TASK_CLASSIFY && request->d == 1;
}

static bool can_play(const struct learner_type *type, const struct game_request *request,
                     const struct audit_plan *plan, size_t m, struct error *err)
{
    if (request->task == TASK_REGRESS && type->tasks == TAKES_CLASSES) {
        return error_blame(err, "task", "%s does no regression", type->name);
    }
    if (request->pair == PAIR_PINNED && !can_pin(request, plan)) {
        return error_blame(err, "pair",
                           "pair=pinned is for a learner that picks a labelling of the public "
                           "rows, as ftpl and cover do in classification, and for d=1");
    }
    if (request->pair == PAIR_RIDGE &&
        !(plan->by_labels && request->task == TASK_CLASSIFY && m == 1)) {
        return error_blame(err, "pair",
                           "pair=ridge is for a learner that picks a labelling of the public "
                           "rows, as ftpl and cover do in classification, and for m=1");
    }
    return true;
}

/* Lets the learner adjust its options for an audit, reads its claim, and plants any flaw. */
static bool prepare(struct curator_game *game, const struct learner_type *type,
                    const struct game_request *request, struct error *err)
{
    if (type->audit_options && !type->audit_options(&game->settings, request->task, err)) {
        return false;
    }
    if (!read_claim(game, err)) {
        return false;
    }
    if (request->halve_noise) {
        return plant_flaw(game, err);
    }
    return true;
}

/* Returns the game on `m` public rows, with the plain pair unless `request` names another. */
static struct game *new_game(const struct learner_type *type, const struct game_request *request,
                             const struct audit_plan *plan, size_t m, struct error *err)
{
    struct curator_game *game = xcalloc(1, sizeof *game);
    game->type = type;
    game->counts = plan->by_labels && request->task == TASK_CLASSIFY;
    settings_merge(&game->settings, request->settings);
    game->setup = (struct learner_setup){
        .settings = &game->settings, .key = request->key, .task = request->task};
    if (request->pair == PAIR_RIDGE) {
        lay_out_ridge(game, size_max(request->d, 2));
    } else {
        lay_out_rows(game, plan->n, m, request);
    }
    const size_t n = game->setup.private.count;
    game->base = (struct game){
        .setting = "The neighbours are two tiny data sets that differ in one label.",
        .cost = 2000 + 100 * (n + m) * game->setup.d,
        .usual_trials =
            request->pair == PAIR_PINNED || request->pair == PAIR_RIDGE ? 20000 : 100000,
        .play = play,
        .destroy = destroy,
    };
    if (request->pair == PAIR_PINNED) {
        game->base.setting = "The neighbours differ in one label, on the only public row that "
                             "their other rows leave in doubt.";
    } else if (request->pair == PAIR_RIDGE) {
        game->base.setting = "The neighbours differ in one label, which decides on which side of a "
                             "ridge in the loss a local search starts.";
    }
    if (!prepare(game, type, request, err)) {
        destroy(&game->base);
        return NULL;
    }
    game->base.statistic = game->counts ? "the number of public rows that the model labels +1"
                                        : "the model's score on the public rows";
    return &game->base;
}

struct game *game_of_curator(const struct learner_type *type, const struct game_request *request,
                             struct error *err)
{
    const struct settings *settings = request->settings;
    const struct audit_plan plan =
        type->audit_plan ? type->audit_plan(settings) : (struct audit_plan){.n = 2, .m = 1};
    const size_t m = settings_count_or(settings, &option_m, plan.m);
    if (m < 1 || m > MOST_PUBLIC_ROWS) {
        error_blame(err, "m", "an audit takes m= from 1 to %d", MOST_PUBLIC_ROWS);
        return NULL;
    }
    if (!can_play(type, request, &plan, m, err)) {
        return NULL;
    }
    struct game *game = new_game(type, request, &plan, m, err);
    if (game && game->inexact && request->pair == PAIR_BEST && m == 1) {
        destroy(game);
        struct game_request on_ridge = *request;
        on_ridge.pair = PAIR_RIDGE;
        return new_game(type, &on_ridge, &plan, m, err);
    }

    /* With one public row there is nothing to pin, and the two pairs are the same. */
    if (!game || request->pair != PAIR_BEST || !can_pin(request, &plan) || m == 1) {
        return game;
    }
    struct game_request pinning = *request;
    pinning.pair = PAIR_PINNED;
    struct game *pinned = new_game(type, &pinning, &plan, m, err);
    struct game *best = game_best_of((struct game *const[]){game, pinned}, 2, request, err);
    if (best) {
        best->remark =
            "The plain pair and the pinned pair were both tried on the first half of the "
            "trials, and the one that told more was kept.";
    }
    return best;
}

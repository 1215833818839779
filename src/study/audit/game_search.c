/* The game against a mechanism whose noise is not known, such as a scripted randomizer.
 *
 * There is no likelihood ratio to take, so the adversary searches: over statistics of a report, and
 * over pairs of inputs unless the user chose one. The search reads only reports from the first half
 * of the trials. The bound comes from the second half, and so holds however much was tried. */
#include "study/audit/game.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "study/audit/eps_bound.h"
#include "study/audit/statistics.h"

#include <stdlib.h>

/* The inputs that are tried: the first axis's unit vector, 0, the diagonal's unit vector, their
 * opposites, and the second axis's unit vector. */
enum probe { AXIS, AXIS_OPPOSITE, ZERO, DIAGONAL, DIAGONAL_OPPOSITE, SECOND_AXIS, PROBES };

/* The pairs of inputs that are tried as neighbours, and their descriptions. In one dimension the
 * diagonal is the axis, so only the first three are used, with `words_for_number`. */
static const struct input_pair {
    enum probe probes[NEIGHBOURS];
    const char *words, *words_for_number;
} pairs[] = {
    {{AXIS, AXIS_OPPOSITE}, "opposite unit vectors on the first axis", "z = 1 and z = -1"},
    {{AXIS, ZERO}, "the unit vector on the first axis, and 0", "z = 1 and z = 0"},
    {{AXIS_OPPOSITE, ZERO},
     "the negative unit vector on the first axis, and 0",
     "z = -1 and z = 0"},
    {{DIAGONAL, DIAGONAL_OPPOSITE}, "opposite unit vectors on the diagonal", NULL},
    {{DIAGONAL, ZERO}, "the unit vector on the diagonal, and 0", NULL},
    {{AXIS, SECOND_AXIS}, "the unit vectors on the first axis and on the second", NULL},
};

/* The search keeps its reports, and so looks at no more numbers than this for one input. */
enum { MOST_SEARCHED = 800000, USUAL_TRIALS = 200000 };

/* A randomizer or another mechanism, and the inputs that it is tried on. Neighbours that the user
 * chose take the places of the first pair, and are the only inputs. */
struct prober {
    struct message message;
    struct random_key key;
    size_t d, probes;
    double *inputs;                    /* for a mechanism: its mean report on each neighbour */
    const struct mechanism *mechanism; /* NULL for a randomizer */
};

struct search_game {
    struct game base;
    struct prober prober;
    const struct input_pair *pair;
    struct statistic statistic;
    char *setting, *remark;
};

/* Writes to `reports` the reports of the input `probe` in `count` trials, from trial number
 * `first`. */
static bool make_reports(const struct prober *prober, enum probe probe, size_t first, size_t count,
                         double *reports, struct error *err)
{
    const size_t d = prober->d;
    const struct random_key key = random_key_derive(&prober->key, "input", probe);
    if (prober->mechanism) {
        return prober->mechanism->run(prober->mechanism, probe, &key, first, count, reports, err);
    }
    struct mailbox mailbox;
    bool ok = mailbox_init(&mailbox, &prober->message, d, err);
    const size_t batch = ok ? size_min(count, mailbox.capacity) : 0;
    double *x = xcalloc(batch * (d + 1), sizeof *x), *labels = x + batch * d;
    for (size_t i = 0; i < batch; i++) {
        vector_copy(x + i * d, prober->inputs + probe * d, d);
    }
    for (size_t done = 0; ok && done < count; done += batch) {
        const struct rows rows = {x, labels, size_min(batch, count - done), d};
        message_send(&prober->message, &key, first + done, &rows, &mailbox);
        vector_copy(reports + done * d, mailbox.messages, rows.count * d);
        ok = mailbox_check(&mailbox, true, err);
    }
    free(x);
    mailbox_free(&mailbox);
    return ok;
}

static bool play(const struct game *base, size_t neighbour, size_t first, size_t count, double *out,
                 struct error *err)
{
    const struct search_game *game = (const struct search_game *)base;
    const size_t d = game->prober.d;
    double *reports = memory_alloc(count * d, sizeof *reports, "the reports", err);
    if (!reports) {
        return false;
    }
    const bool ok =
        make_reports(&game->prober, game->pair->probes[neighbour], first, count, reports, err);
    for (size_t i = 0; ok && i < count; i++) {
        out[i] = statistic_of(&game->statistic, reports + i * d);
    }
    memory_free(reports);
    return ok;
}

/* The first `count` reports of every input. */
struct sample {
    const struct prober *prober;
    size_t count;
    double *reports;
};

static struct points reports_of(const struct sample *sample, enum probe probe, size_t first,
                                size_t count)
{
    const size_t d = sample->prober->d;
    return (struct points){sample->reports + (probe * sample->count + first) * d, count, d};
}

/* A loop over the threads, each of whose chunks is one job on `sample`. */
struct jobs {
    struct chunk_loop loop;
    const struct sample *sample;
    double delta;
    struct promise *promises; /* for try_candidate: the ε that each candidate showed */
};

enum { PIECES = 8 }; /* of one input's reports */

static void draw_piece(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct sample *sample = ((const struct jobs *)loop)->sample;
    const enum probe probe = (enum probe)(chunk->first / PIECES);
    const struct users piece = users_share(sample->count, PIECES, chunk->first % PIECES);
    double *reports = sample->reports + (probe * sample->count + piece.first) * sample->prober->d;
    struct error err;
    if (!make_reports(sample->prober, probe, piece.first, piece.count, reports, &err)) {
        chunk_fail(chunk, &err);
    }
}

/* Allocates and makes the reports of `sample`. The caller frees them, even after a failure. */
static bool draw_sample(struct sample *sample, struct progress *progress, struct error *err)
{
    const struct prober *prober = sample->prober;
    sample->reports = memory_alloc(prober->probes * sample->count * prober->d, sizeof(double),
                                   "the search's reports", err);
    if (!sample->reports) {
        return false;
    }
    const struct jobs jobs = {
        {draw_piece, prober->probes * PIECES, 1, .progress = progress, .what = "searching"},
        .sample = sample};
    return chunks_run(&jobs.loop, NULL, err);
}

/* Returns how many of the sample's reports a statistic is fitted on: a quarter. It is tried on the
 * rest. */
static size_t fitted_on(const struct sample *sample)
{
    return size_groups(sample->count, 4);
}

/* Whether candidate `index` is the projection of a mechanism that gives one number, and its shape.
 * The line is then that number's axis, so that the printed outputs are the mechanism's own. */
static bool is_plain_value(const struct prober *prober, size_t index)
{
    return prober->mechanism && prober->d == 2 && index == STATISTIC_PROJECTION;
}

/* Fits the statistic of candidate `index`. A candidate is a pair of inputs and a kind of statistic,
 * numbered as pair·STATISTIC_KINDS + kind. */
static bool fit_candidate(const struct sample *sample, size_t index, struct statistic *statistic,
                          struct error *err)
{
    const struct prober *prober = sample->prober;
    const enum probe *probes = pairs[index / STATISTIC_KINDS].probes;
    const double *const inputs[] = {prober->inputs + probes[0] * prober->d,
                                    prober->inputs + probes[1] * prober->d};
    const struct points reports[] = {reports_of(sample, probes[0], 0, fitted_on(sample)),
                                     reports_of(sample, probes[1], 0, fitted_on(sample))};
    static const double unit[] = {1, 0}, origin[] = {0, 0}, *const axis[] = {unit, origin};
    return statistic_fit(statistic, (enum statistic_kind)(index % STATISTIC_KINDS),
                         is_plain_value(prober, index) ? axis : inputs, reports, err);
}

/* Fits the chunk's candidate, and records the ε that it shows on the rest of the sample. */
static void try_candidate(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct jobs *jobs = (const struct jobs *)loop;
    const struct sample *sample = jobs->sample;
    const size_t index = chunk->first, count = sample->count - fitted_on(sample);
    struct error err;
    struct statistic statistic;
    double *scores = NULL;
    if (fit_candidate(sample, index, &statistic, &err)) {
        scores = memory_alloc(NEIGHBOURS * count, sizeof *scores, "the search", &err);
    }
    for (size_t side = 0; scores && side < NEIGHBOURS; side++) {
        const struct points reports = reports_of(
            sample, pairs[index / STATISTIC_KINDS].probes[side], fitted_on(sample), count);
        for (size_t i = 0; i < count; i++) {
            scores[side * count + i] = statistic_of(&statistic, points_at(&reports, i));
        }
    }
    if (!scores) {
        chunk_fail(chunk, &err);
    } else if (count >= 2) {
        jobs->promises[index] =
            eps_promise(&(struct outputs){{scores, scores + count}, count}, jobs->delta);
    }
    memory_free(scores);
    statistic_free(&statistic);
}

static size_t count_pairs(const struct prober *prober)
{
    if (prober->probes == NEIGHBOURS) {
        return 1;
    }
    return prober->d == 1 ? 3 : COUNT_OF(pairs);
}

/* Returns a sentence on the game's neighbours, which the caller frees. */
static char *describe_setting(const struct search_game *game)
{
    const struct prober *prober = &game->prober;
    if (count_pairs(prober) == 1) {
        return text_format("Of %d statistics, tried on the first half of the trials, this one told "
                           "most. The neighbours are your first= and second=%s.",
                           STATISTIC_KINDS,
                           prober->mechanism ? ", and nldp does not check that they are neighbours"
                                             : ", clipped to the unit ball");
    }
    return text_format("Of %zu pairs of inputs and %d statistics, tried on the first half of the "
                       "trials, this one told most. The neighbours are %s.",
                       count_pairs(prober), STATISTIC_KINDS,
                       prober->d == 1 ? game->pair->words_for_number : game->pair->words);
}

/* Returns the index of the best of `count` candidates. The plainer candidates come first, and a
 * later one must be clearly better to win. A winner whose safe estimate is far behind another's
 * owes its place to a lucky rare event, and gives way. */
static size_t best_candidate(const struct promise *promises, size_t count)
{
    const double CLEARLY_MORE = 1.02, FAR_MORE = 1.25;
    size_t boldest = 0, safest = 0;
    for (size_t i = 1; i < count; i++) {
        if (promises[i].bold > CLEARLY_MORE * promises[boldest].bold) {
            boldest = i;
        }
        if (promises[i].safe > CLEARLY_MORE * promises[safest].safe) {
            safest = i;
        }
    }
    return promises[safest].safe > FAR_MORE * promises[boldest].safe ? safest : boldest;
}

/* Tries every candidate, and gives `game` the one that shows most. */
static bool search(struct search_game *game, const struct sample *sample, struct progress *progress,
                   struct error *err)
{
    const size_t count = STATISTIC_KINDS * count_pairs(&game->prober);
    struct promise promises[STATISTIC_KINDS * COUNT_OF(pairs)] = {0};
    const struct jobs jobs = {{try_candidate, count, 1, .progress = progress, .what = "searching"},
                              sample,
                              game->base.claimed.delta,
                              promises};
    if (!chunks_run(&jobs.loop, NULL, err)) {
        return false;
    }
    const size_t best = best_candidate(promises, count);
    game->pair = &pairs[best / STATISTIC_KINDS];
    game->base.statistic = statistic_name((enum statistic_kind)(best % STATISTIC_KINDS),
                                          game->prober.mechanism != NULL);
    if (is_plain_value(&game->prober, best)) {
        game->base.statistic = "the function's value";
    }
    game->setting = describe_setting(game);
    game->base.setting = game->setting;
    return fit_candidate(sample, best, &game->statistic, err);
}

/* How well reports estimate their input. Each member is the worst over all the inputs tried. */
struct accuracy {
    double bias;     /* the length of the mean error, less what chance adds to that */
    double variance; /* of a coordinate */
};

static struct accuracy accuracy_of(const struct sample *sample)
{
    const size_t d = sample->prober->d;
    const double count = (double)sample->count;
    struct accuracy worst = {0};
    for (enum probe probe = AXIS; probe < sample->prober->probes; probe++) {
        const struct points reports = reports_of(sample, probe, 0, sample->count);
        double square_bias = 0, spread = 0;
        for (size_t j = 0; j < d; j++) {
            const double z = sample->prober->inputs[probe * d + j];
            double sum = 0, squares = 0;
            for (size_t i = 0; i < reports.count; i++) {
                sum += points_at(&reports, i)[j] - z;
                squares += (points_at(&reports, i)[j] - z) * (points_at(&reports, i)[j] - z);
            }
            square_bias += sum / count * sum / count;
            spread += fmax(0, squares - sum * sum / count) / fmax(1, count - 1);
        }
        worst.bias = fmax(worst.bias, sqrt(fmax(0, square_bias - spread / count)));
        worst.variance = fmax(worst.variance, spread / (double)d);
    }
    return worst;
}

/* Measures the randomizer's bias and variance, and PrivUnit's variance at the same ε, and adds them
 * to the game's result. */
static bool compare_with_privunit(struct search_game *game, const struct sample *sample,
                                  struct progress *progress, struct error *err)
{
    struct prober reference = game->prober;
    reference.message.parts[0].randomizer =
        randomizer_at(&randomizer_privunit, reference.d, game->base.claimed.eps, 0);
    struct sample theirs = {&reference, sample->count, NULL};
    const bool ok = draw_sample(&theirs, progress, err);
    if (ok) {
        const struct accuracy own = accuracy_of(sample), privunit = accuracy_of(&theirs);
        const double unseen = 3 * sqrt((double)reference.d * own.variance / (double)sample->count);
        game->base.cells[game->base.cell_count++] = (struct cell){"bias", .number = own.bias};
        game->base.cells[game->base.cell_count++] =
            (struct cell){"variance", .number = own.variance};
        game->base.cells[game->base.cell_count++] =
            (struct cell){"privunit", .number = privunit.variance};
        game->remark = text_format(
            "On the worst of those inputs its bias is %s (%s), and the variance of a coordinate "
            "%s. PrivUnit at the same ε has no bias, and a variance of %s.",
            format_number(own.bias, 2).text,
            own.bias > unseen ? "more than chance explains" : "within chance of 0",
            format_number(own.variance, 3).text, format_number(privunit.variance, 3).text);
        game->base.remark = game->remark;
    }
    memory_free(theirs.reports);
    return ok;
}

static void destroy(struct game *base)
{
    struct search_game *game = (struct search_game *)base;
    statistic_free(&game->statistic);
    free(game->prober.inputs);
    free(game->setting);
    free(game->remark);
    free(game);
}

static double *probe_inputs(size_t d)
{
    double *inputs = xcalloc(PROBES * d, sizeof *inputs);
    inputs[AXIS * d] = 1;
    inputs[AXIS_OPPOSITE * d] = -1;
    if (d > 1) {
        inputs[SECOND_AXIS * d + 1] = 1;
    }
    for (size_t j = 0; j < d; j++) {
        inputs[DIAGONAL * d + j] = 1 / sqrt((double)d);
        inputs[DIAGONAL_OPPOSITE * d + j] = -1 / sqrt((double)d);
    }
    return inputs;
}

/* The neighbours that the user chose, as the randomizer sees them. */
static double *chosen_inputs(const struct neighbours *neighbours, size_t d)
{
    double *inputs = xcalloc(NEIGHBOURS * d, sizeof *inputs);
    for (size_t side = 0; side < NEIGHBOURS; side++) {
        vector_copy(inputs + side * d, neighbours->numbers[side], d);
    }
    keep_in_ball(inputs, NEIGHBOURS, d);
    return inputs;
}

/* A mechanism's reports need not estimate its inputs, so the statistics are told the mean reports
 * in their place. */
static void take_means(struct prober *prober, const struct sample *sample)
{
    for (enum probe probe = AXIS; probe < prober->probes; probe++) {
        const struct points reports = reports_of(sample, probe, 0, fitted_on(sample));
        double *mean = prober->inputs + probe * prober->d;
        for (size_t i = 0; i < reports.count; i++) {
            vector_add(mean, 1, points_at(&reports, i), prober->d);
        }
        for (size_t j = 0; j < prober->d; j++) {
            mean[j] /= (double)reports.count;
        }
    }
}

/* Returns the game of `prober`, which claims `promised`. It takes over the prober's inputs. */
static struct game *new_game(struct prober prober, struct guarantee promised,
                             const struct game_request *request, struct error *err)
{
    struct search_game *game = xcalloc(1, sizeof *game);
    game->prober = prober;
    game->base = (struct game){
        .claimed = guarantee_spend(promised),
        .promised = promised,
        .hides_trust = prober.mechanism != NULL,
        .cost = 200 + 20 * prober.d,
        .usual_trials = USUAL_TRIALS,
        .play = play,
        .destroy = destroy,
    };
    const size_t trials = request->trials > 0 ? request->trials : USUAL_TRIALS;
    struct sample sample = {&game->prober,
                            size_min(trials / 2, size_groups(MOST_SEARCHED, prober.d)), NULL};
    bool ok = draw_sample(&sample, request->progress, err);
    if (ok && prober.mechanism) {
        take_means(&game->prober, &sample);
    }
    if (ok) {
        ok = search(game, &sample, request->progress, err);
    }
    if (ok && !prober.mechanism && prober.message.parts[0].randomizer.type->script) {
        ok = compare_with_privunit(game, &sample, request->progress, err);
    }
    memory_free(sample.reports);
    if (!ok) {
        destroy(&game->base);
        return NULL;
    }
    return &game->base;
}

struct game *game_by_search(const struct randomizer *randomizer, const struct game_request *request,
                            struct error *err)
{
    const size_t d = randomizer->d;
    struct prober prober = {.message = {.radius = 1,
                                        .part_count = 1,
                                        .parts = {{QUANTITY_X, *randomizer, .copies = 1}}},
                            .key = request->key,
                            .d = d};
    if (request->neighbours.numbers[0]) {
        prober.probes = NEIGHBOURS;
        prober.inputs = chosen_inputs(&request->neighbours, d);
    } else {
        prober.probes = d == 1 ? ZERO + 1 : PROBES;
        prober.inputs = probe_inputs(d);
    }
    if (request->halve_noise) {
        randomizer->type->calibrate(&prober.message.parts[0].randomizer,
                                    2 * randomizer->type->loss(randomizer));
    }
    return new_game(prober, randomizer_guarantee(randomizer), request, err);
}

struct game *game_of_mechanism(const struct mechanism *mechanism,
                               const struct game_request *request, struct error *err)
{
    const struct prober prober = {.key = request->key,
                                  .d = mechanism->width,
                                  .probes = NEIGHBOURS,
                                  .inputs = xcalloc(NEIGHBOURS * mechanism->width, sizeof(double)),
                                  .mechanism = mechanism};
    return new_game(prober, mechanism->claim, request, err);
}

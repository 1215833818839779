/* Drawing a data set from any generator.
 *
 * The generator reads its options into a law. This file then draws the law's random directions, and
 * shares the rows among threads in blocks. The generator fills in each block, and this file flips
 * its labels, stretches it and shifts it. Each block has random streams of its own, which are
 * addressed by its first row, so the rows do not depend on which thread draws them. */
#include "data/generate.h"

#include "base/chunks.h"
#include "base/memory.h"

#include <stdlib.h>

/* The random streams of a block. */
enum block_stream { STREAM_ROWS, STREAM_LABELS, STREAM_FLIPS, STREAM_COUNT };

/* The work of drawing one part of a data set. */
struct part_draw {
    struct chunk_loop loop;
    const struct law *law;
    enum part which;
    struct dataset_part *part;
    struct random_key rows_key, stream_key;
    atomic_size_t *failed_at; /* the first row of the earliest block that failed, or SIZE_MAX */
};

/* Returns whether where= lets the label `y` of the row `x` be flipped. */
static bool may_flip(const struct law *law, const struct row_block *block, const double *x,
                     double y)
{
    switch (law->where) {
    case FLIP_BOUNDARY:
        return fabs(law->generator->distance(law, block, x)) <= law->band;
    case FLIP_SECTOR:
        return y * vector_dot(law->across, x, law->d) > 0;
    case FLIP_ALL:
        break;
    }
    return true;
}

static void flip_labels(const struct law *law, const struct row_block *block, struct stream *stream)
{
    for (size_t i = 0; i < block->count; i++) {
        if (stream_uniform(stream) < law->flip &&
            may_flip(law, block, block->x + i * block->d, block->y[i])) {
            block->y[i] = -block->y[i];
        }
    }
}

static void stretch_and_shift(const struct law *law, const struct row_block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        double *x = block->x + i * block->d;
        for (size_t j = 0; j < block->d; j++) {
            x[j] = x[j] * law->scales[j] + (block->shifted ? law->public_shift[j] : 0);
        }
    }
}

/* A block fits in the first-level cache. Its size may depend on d alone, because the blocks decide
 * which stream each row is drawn from. */
static size_t rows_per_block(size_t d)
{
    return 16 * size_groups(128, d + 3);
}

/* A chunk, which one thread draws, is a whole number of blocks. It covers up to two huge pages, so
 * that two threads seldom wait for the system to zero the same page. */
static size_t rows_per_chunk(size_t rows, size_t d)
{
    const size_t most = ((size_t)4 << 20) / (d * sizeof(double));
    return rows_per_block(d) * size_groups(size_min(most, rows / 16) + 1, rows_per_block(d));
}

/* Draws the block that starts at row `first`, and adds its positive labels to `positives`. */
static bool draw_block(const struct part_draw *draw, size_t first, size_t thread, double *positives,
                       struct error *err)
{
    const struct law *law = draw->law;
    struct stream streams[STREAM_COUNT];
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        stream_open(&streams[i], &draw->stream_key, first * STREAM_COUNT + i);
    }
    const struct row_block block = {
        .x = draw->part->x + first * law->d,
        .y = draw->part->y + first,
        .first = first,
        .count = size_min(rows_per_block(law->d), draw->part->count - first),
        .d = law->d,
        .part = draw->which,
        .shifted = draw->which == PART_PUBLIC && law->shift != 0,
        .thread = thread,
        .stream = &streams[STREAM_ROWS],
        .label_stream = &streams[STREAM_LABELS],
        .rows_key = &draw->rows_key,
        .err = err,
    };
    err->kind = ERROR_NONE;
    law->generator->draw(law, &block);
    if (err->kind != ERROR_NONE) {
        return false;
    }
    if (law->flip > 0) {
        flip_labels(law, &block, &streams[STREAM_FLIPS]);
    }
    if (law->stretch != 1 || block.shifted) {
        stretch_and_shift(law, &block);
    }
    size_t count = 0;
    for (size_t i = 0; i < block.count; i++) {
        count += block.y[i] > 0;
    }
    *positives += (double)count;
    return true;
}

/* Lowers `least` to `value`, while other threads may be doing the same. */
static void keep_least(atomic_size_t *least, size_t value)
{
    size_t seen = atomic_load(least);
    while (value < seen) {
        if (atomic_compare_exchange_weak(least, &seen, value)) {
            return;
        }
    }
}

/* Draws the blocks of one chunk, but none that comes after a block that has failed. */
static void draw_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct part_draw *draw = (const struct part_draw *)loop;
    const size_t size = rows_per_block(draw->law->d);
    const size_t end = chunk->first + chunk->count;
    for (size_t first = chunk->first; first < end && first < *draw->failed_at; first += size) {
        struct error ignored;
        if (!draw_block(draw, first, chunk->thread, &chunk->sum[0], &ignored)) {
            keep_least(draw->failed_at, first);
        }
    }
}

static bool draw_part(const struct law *law, const struct random_key *key, enum part which,
                      struct progress *progress, struct dataset *data, struct error *err)
{
    static const char *const tasks[PART_COUNT] = {"drawing private rows", "drawing public rows",
                                                  "drawing test rows"};
    atomic_size_t failed_at = SIZE_MAX;
    const struct part_draw draw = {
        .loop = {.work = draw_chunk,
                 .count = data->parts[which].count,
                 .size = rows_per_chunk(data->parts[which].count, law->d),
                 .width = 1,
                 .progress = progress,
                 .what = tasks[which]},
        .law = law,
        .which = which,
        .part = &data->parts[which],
        .rows_key = random_key_derive(key, "rows", which),
        .stream_key = random_key_derive(key, "stream", which),
        .failed_at = &failed_at,
    };
    double positives = 0;
    if (!chunks_run(&draw.loop, &positives, err)) {
        return false;
    }
    if (failed_at != SIZE_MAX) {
        /* The earliest block that failed is drawn again for its message. So the message does not
         * depend on which thread failed first. */
        if (draw_block(&draw, failed_at, 0, &positives, err)) {
            error_set(err, "%s failed while %s", law->generator->name, tasks[which]);
        }
        return false;
    }
    data->positives += (size_t)positives;
    return true;
}

/* Draws w*, v and the direction of the shift, and works out the scales of the stretch. They are
 * kept in `room`, which holds 4·d numbers. */
static void draw_directions(struct law *law, const struct random_key *key, double *room)
{
    const size_t d = law->d;
    double *truth = room, *across = room + d, *scales = room + 2 * d, *shift = room + 3 * d;
    const struct random_key geometry_key = random_key_derive(key, "geometry", 0);
    struct stream stream;
    stream_open(&stream, &geometry_key, 0);
    stream_direction(&stream, d, truth);
    stream_direction(&stream, d, across);
    stream_direction(&stream, d, shift);
    vector_add(across, -vector_dot(across, truth, d), truth, d);
    vector_normalise(across, d);
    vector_scale(shift, law->shift, shift, d);
    for (size_t j = 0; j < d; j++) {
        scales[j] = d > 1 ? pow(law->stretch, (double)j / (double)(d - 1)) : 1;
        law->shift_along += truth[j] * shift[j] / scales[j];
    }
    law->truth = truth;
    law->across = across;
    law->scales = scales;
    law->public_shift = shift;
}

/* Returns the share of rows whose labels may be flipped, or NaN if the law does not know it. */
static double flippable_share(const struct law *law)
{
    if (law->flip == 0 || law->where == FLIP_ALL) {
        return 1;
    }
    return law->where == FLIP_SECTOR ? law->sector_share : law->band_share;
}

/* Returns the share of rows whose labels may be flipped and which lie on the wrong side of the true
 * rule, or NaN if the law does not know it. */
static double flippable_overlap(const struct law *law)
{
    if (law->flip > 0 && law->where == FLIP_BOUNDARY && law->overlap > 0) {
        return law->band_overlap;
    }
    return law->overlap * flippable_share(law);
}

/* Sets the best possible error of `data`. The true rule errs on a row that either lies on the wrong
 * side or has its label flipped, but not both. Without a closed form, the error is measured. */
static void state_best_error(const struct law *law, struct dataset *data)
{
    data->bayes = law->overlap + law->flip * (flippable_share(law) - 2 * flippable_overlap(law));
    data->bayes_kind = BAYES_EXACT;
    if (!data->truth.type) {
        data->bayes = NAN;
        data->bayes_kind = BAYES_ESTIMATED;
    } else if (isnan(data->bayes)) {
        const struct rows test = dataset_test(data);
        data->bayes = model_error(&data->truth, &test, data->task);
        data->bayes_kind = law->generator->script ? BAYES_OF_SCRIPT : BAYES_ESTIMATED;
    } else if (law->flip > 0 && law->where == FLIP_SECTOR && law->overlap > 0) {
        /* In each sector only one class is flipped. Where the classes overlap, that moves the best
         * boundary away from the true one. */
        data->bayes_kind = BAYES_AT_MOST;
    }
}

/* Fills in the true rule of `data`, its rows, and the best possible error. */
static bool fill_dataset(struct law *law, const struct random_key *key, struct progress *progress,
                         struct dataset *data, struct error *err)
{
    double *room = memory_alloc(4 * law->d, sizeof *room, "the true rule", err);
    if (!room) {
        return false;
    }
    draw_directions(law, key, room);
    bool ok = !law->generator->aim || law->generator->aim(law, err);
    ok = ok && law->generator->state_rule(law, &data->truth, err);
    law->rule = &data->truth;
    for (enum part which = 0; ok && which < PART_COUNT; which++) {
        ok = draw_part(law, key, which, progress, data, err);
    }
    if (ok) {
        state_best_error(law, data);
    }
    memory_free(room);
    return ok;
}

double generator_flaw(const struct generator *generator, const struct settings *settings,
                      const struct option_spec *spec)
{
    if (option_find(generator->options, spec->name) != spec) {
        return spec->number;
    }
    return spec->choices ? (double)settings_choice(settings, spec)
                         : settings_number(settings, spec);
}

/* Returns a law with the shared options read and the defaults set, ready for `prepare`. */
static struct law *law_new(const struct generator *generator, const struct settings *settings)
{
    const struct option_spec *d = option_find(generator->options, "d");
    struct law *law = xcalloc(1, size_max(generator->size, sizeof *law));
    *law = (struct law){
        .generator = generator,
        .flip = generator_flaw(generator, settings, &generator_option_flip),
        .stretch = generator_flaw(generator, settings, &generator_option_stretch),
        .shift = generator_flaw(generator, settings, &generator_option_shift),
        .where = (enum flip_place)generator_flaw(generator, settings, &generator_option_where),
        .d = d ? settings_count(settings, d) : 1,
        .task = TASK_CLASSIFY,
        .band_share = NAN,
        .band_overlap = NAN,
        .sector_share = NAN,
    };
    return law;
}

/* Fails if the law cannot flip labels in the place that where= names. */
static bool check_flip_place(const struct law *law, struct error *err)
{
    if (law->where == FLIP_SECTOR && law->d < 2) {
        return error_blame(err, "where", "where=sector needs two features or more");
    }
    if (law->where == FLIP_BOUNDARY && (!law->generator->distance || law->band == 0)) {
        return error_blame(err, "where",
                           "where=boundary cannot be used, because the generator %s does not say "
                           "which rows lie near the boundary",
                           law->generator->name);
    }
    return true;
}

static struct dataset *draw_dataset(struct law *law, const struct settings *settings,
                                    const struct random_key *key, struct progress *progress,
                                    struct error *err)
{
    if (!check_flip_place(law, err)) {
        return NULL;
    }
    const size_t counts[PART_COUNT] = {
        [PART_PRIVATE] = settings_count(settings, &generator_option_n),
        [PART_PUBLIC] = settings_count(settings, &generator_option_public),
        [PART_TEST] = settings_count(settings, &generator_option_test),
    };
    struct dataset *data = dataset_new(law->task, law->d, counts, true, err);
    if (!data || !fill_dataset(law, key, progress, data, err)) {
        dataset_release(data);
        return NULL;
    }
    data->title = text_format("%s d=%zu", law->generator->name, law->d);
    data->generator = law->generator;
    if (data->generator->hold) {
        data->generator->hold(data->generator);
    }
    data->key = *key;
    data->gamma = law->gamma;
    settings_merge(&data->settings, settings);
    return data;
}

struct dataset *generate(const struct generator *generator, const struct settings *settings,
                         const struct random_key *key, struct progress *progress, struct error *err)
{
    struct law *law = law_new(generator, settings);
    struct dataset *data = NULL;
    if (generator->prepare(law, settings, err)) {
        data = draw_dataset(law, settings, key, progress, err);
    }
    if (generator->release) {
        generator->release(law);
    }
    free(law);
    return data;
}

/* Splitting raw rows into a data set, once or afresh for each trial.
 * Each raw row is given its place first; the table is then read once from top to bottom, since
 * gathering shuffled rows from its columns would miss the cache at every cell. */
#include "data/split.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "data/generate.h"
#include "data/recipe.h"
#include "numeric/stream.h"

#include <math.h>
#include <string.h>

/* A place is a row's number in the data set, counting through all parts in the order of enum part.
 * A raw row that is left out has NO_PLACE. */
#define NO_PLACE SIZE_MAX

enum { ROWS_BETWEEN_POLLS = 1 << 16, ROWS_AHEAD = 8 };

/* Returns the place of each row in the file of `owner`. The caller frees the array with
 * memory_free. */
static size_t *place_rows(const struct origin *origin, const size_t counts[PART_COUNT],
                          enum part owner, const struct random_key *key, struct error *err)
{
    const struct raw_rows *file = &origin->files[owner];
    size_t *places = memory_alloc(file->table->rows, sizeof *places, "the split", err);
    if (!places) {
        return NULL;
    }
    size_t count = 0, place = 0;
    for (enum part part = 0; part < PART_COUNT; place += counts[part++]) {
        for (size_t i = 0; origin_file(origin, part) == file && i < counts[part]; i++) {
            places[count++] = place + i;
        }
    }
    while (!file->y && count < file->table->rows) {
        places[count++] = NO_PLACE; /* only some of a public file's rows are wanted */
    }
    /* A test file keeps its order: no learner takes its first rows only. */
    struct stream stream;
    stream_open(&stream, key, owner);
    for (size_t left = count; origin->shuffle && owner != PART_TEST && left > 0;) {
        const size_t some = size_min(left, ROWS_BETWEEN_POLLS);
        stream_shuffle_last(&stream, places, left, some);
        left -= some;
        if (!cancel_poll(err)) {
            memory_free(places);
            return NULL;
        }
    }
    for (size_t row = file->table->rows; row-- > 0;) {
        places[row] = file->y && isnan(file->y[row]) ? NO_PLACE : places[--count];
    }
    return places;
}

/* Fits the origin's outline on the rows whose `places` are in the public part. */
static struct recipe *fit(const struct origin *origin, const size_t counts[PART_COUNT],
                          const size_t *places, struct error *err)
{
    const struct table *table = origin_file(origin, PART_PUBLIC)->table;
    const size_t first = counts[PART_PRIVATE], count = counts[PART_PUBLIC];
    size_t *rows = memory_alloc(count, sizeof *rows, "the split", err);
    if (!rows) {
        return NULL;
    }
    for (size_t row = 0, found = 0; found < count; row++) {
        rows[found] = row;
        found += places[row] - first < count;
    }
    struct recipe *recipe = recipe_fit(origin->outline, table, rows, count, err);
    memory_free(rows);
    return recipe;
}

/* Returns the part that holds `*place`, and changes `*place` to the row within that part. */
static enum part locate(const struct dataset *data, size_t *place)
{
    enum part part = PART_PRIVATE;
    for (; *place >= data->parts[part].count; part++) {
        *place -= data->parts[part].count;
    }
    return part;
}

/* Asks the processor to fetch the row at `place`. Each shuffled row would miss the cache, so rows
 * are fetched a few ahead of their turn. */
static void fetch_row(const struct dataset *data, size_t place)
{
    const struct dataset_part *part = &data->parts[locate(data, &place)];
    for (size_t j = 0; j < size_min(data->d + 7, 32); j += 8) {
        __builtin_prefetch(part->x + place * data->d + size_min(j, data->d - 1), 1);
    }
    __builtin_prefetch(part->y ? part->y + place : NULL, 1);
}

static void store_row(struct dataset *data, size_t place, const double *features,
                      const struct raw_rows *file, size_t row)
{
    const enum part part = locate(data, &place);
    memcpy(data->parts[part].x + place * data->d, features, data->d * sizeof *features);
    if (part != PART_PUBLIC) {
        data->parts[part].y[place] = file->y[row];
        size_t *raw_rows = part == PART_TEST ? data->test_rows : data->private_rows;
        raw_rows[place] = row;
    }
}

/* A loop in which threads share out the rows of a file, make their features, and store each row at
 * its place. */
struct storing {
    struct chunk_loop loop;
    struct dataset *data;
    const struct raw_rows *file;
    const size_t *places;
    struct encoder encoder;
    double *tiles; /* one for each thread */
};

static void store_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct storing *storing = (const struct storing *)loop;
    const size_t d = storing->data->d;
    double *features = storing->tiles + chunk->thread * loop->size * d;
    encoder_run(&storing->encoder, chunk->first, chunk->count, features);
    for (size_t row = chunk->first; row < chunk->first + chunk->count; row++, features += d) {
        if (row + ROWS_AHEAD < loop->count && storing->places[row + ROWS_AHEAD] != NO_PLACE) {
            fetch_row(storing->data, storing->places[row + ROWS_AHEAD]);
        }
        if (storing->places[row] != NO_PLACE) {
            store_row(storing->data, storing->places[row], features, storing->file, row);
        }
    }
}

static bool store_file(struct dataset *data, const struct raw_rows *file, const size_t *places,
                       struct progress *progress, struct error *err)
{
    struct storing storing = {.data = data, .file = file, .places = places};
    encoder_open(&storing.encoder, data->recipe, file->table);
    storing.loop = (struct chunk_loop){.work = store_chunk,
                                       .count = file->table->rows,
                                       .size = storing.encoder.tile,
                                       .threads = threads_available(),
                                       .progress = progress,
                                       .what = "making features"};
    storing.tiles = memory_alloc(storing.loop.threads * storing.loop.size, data->d * sizeof(double),
                                 "the features", err);
    const bool ok = storing.tiles && chunks_run(&storing.loop, NULL, err);
    memory_free(storing.tiles);
    encoder_close(&storing.encoder);
    return ok;
}

/* Returns a data set with room for `counts` rows. It takes over the reference to `recipe`. If that
 * is NULL, because fitting failed, it returns NULL. */
static struct dataset *empty_dataset(struct origin *origin, const size_t counts[PART_COUNT],
                                     struct recipe *recipe, struct error *err)
{
    struct dataset *data =
        recipe ? dataset_new(recipe_task(recipe), recipe->d, counts, false, err) : NULL;
    if (!data) {
        recipe_release(recipe);
        return NULL;
    }
    atomic_fetch_add(&origin->references, 1);
    data->origin = origin;
    data->recipe = recipe;
    data->title = xstrdup(origin->title);
    data->positives = origin->positives;
    data->missing = origin->missing;
    data->exposure = origin->exposure;
    return data;
}

/* Deals the private rows of `data`, which are in the file's order, to users in a random order. That
 * order depends only on `key` and on the number of rows, so it reveals nothing about them. */
static bool deal_users(struct dataset *data, const struct random_key *key, struct error *err)
{
    const struct dataset_part *part = &data->parts[PART_PRIVATE];
    const size_t n = part->count, d = data->d;
    data->dealt = (struct dataset_part){
        .x = memory_alloc(n, d * sizeof *part->x, "the users' rows", err),
        .y = memory_alloc(n, sizeof *part->y, "the users' rows", err),
        .count = n,
    };
    data->dealt_from = memory_alloc(n, sizeof *data->dealt_from, "the users' rows", err);
    size_t *raw_rows = memory_alloc(n, sizeof *raw_rows, "the users' rows", err);
    bool ok = data->dealt.x && data->dealt.y && data->dealt_from && raw_rows;
    for (size_t user = 0; ok && user < n; user++) {
        data->dealt_from[user] = user;
    }
    if (ok) {
        const struct random_key dealing = random_key_derive(key, "users", 0);
        struct stream stream;
        stream_open(&stream, &dealing, 0);
        stream_shuffle(&stream, data->dealt_from, n);
    }
    for (size_t user = 0; ok && user < n; user++) {
        const size_t row = data->dealt_from[user];
        memcpy(data->dealt.x + user * d, part->x + row * d, d * sizeof *part->x);
        data->dealt.y[user] = part->y[row];
        raw_rows[user] = data->private_rows[row];
        if (user % ROWS_BETWEEN_POLLS == 0) {
            ok = cancel_poll(err);
        }
    }
    memory_free(data->private_rows);
    data->private_rows = raw_rows;
    return ok;
}

/* Does the work of origin_split, with `counts` as the sizes of the parts. */
static struct dataset *split_into(struct origin *origin, const size_t counts[PART_COUNT],
                                  const struct random_key *key, struct progress *progress,
                                  struct error *err)
{
    const struct random_key shuffling = random_key_derive(key, "split", 0);
    size_t *places[PART_COUNT] = {0};
    bool ok = true;
    for (enum part part = 0; ok && part < PART_COUNT; part++) {
        if (origin->files[part].table) {
            places[part] = place_rows(origin, counts, part, &shuffling, err);
            ok = places[part] != NULL;
        }
    }
    const size_t *public = places[PART_PUBLIC] ? places[PART_PUBLIC] : places[PART_PRIVATE];
    struct dataset *data = NULL;
    if (ok && public) {
        data = empty_dataset(origin, counts, fit(origin, counts, public, err), err);
    }
    if (data) {
        data->private_rows = memory_alloc(counts[PART_PRIVATE], sizeof(size_t), "the split", err);
        data->test_rows = memory_alloc(counts[PART_TEST], sizeof(size_t), "the split", err);
    }
    ok = data && data->private_rows && data->test_rows;
    for (enum part part = 0; ok && part < PART_COUNT; part++) {
        ok = chunks_touch(data->parts[part].x, counts[part] * data->d * sizeof(double), err);
    }
    for (enum part part = 0; part < PART_COUNT; part++) {
        if (ok && places[part]) {
            ok = store_file(data, &origin->files[part], places[part], progress, err);
        }
        memory_free(places[part]);
    }
    if (ok && !origin->shuffle) {
        ok = deal_users(data, key, err);
    }
    if (!ok) {
        dataset_release(data);
        return NULL;
    }
    return data;
}

struct dataset *origin_split(struct origin *origin, const struct random_key *key,
                             struct progress *progress, struct error *err)
{
    return split_into(origin, origin->counts, key, progress, err);
}

const struct option_spec split_option_public = {
    "public", .type = OPTION_NUMBER, .max = 1e12, .ends = ENDS_OPEN_MIN,
    .help = "the public rows of a split: a number, or a fraction below 1"};

bool origin_recount(const struct origin *origin, double public, size_t counts[PART_COUNT],
                    struct error *err)
{
    memcpy(counts, origin->counts, sizeof origin->counts);
    const bool own_file = origin->files[PART_PUBLIC].table != NULL;
    const size_t shared = counts[PART_PUBLIC] + (own_file ? 0 : counts[PART_PRIVATE]);
    const size_t all =
        shared + (own_file || origin->files[PART_TEST].table ? 0 : counts[PART_TEST]);
    const size_t most = own_file ? shared : shared - 1;
    counts[PART_PUBLIC] = (size_t)round(public < 1 ? public * (double)all : public);
    counts[PART_PRIVATE] = own_file ? counts[PART_PRIVATE] : shared - counts[PART_PUBLIC];
    if (counts[PART_PUBLIC] >= 2 && counts[PART_PUBLIC] <= most) {
        return true;
    }
    return error_set(err, "%s can be split to have from 2 to %s public rows, not %s", origin->title,
                     format_count(most).text, format_count(counts[PART_PUBLIC]).text);
}

struct dataset *dataset_redraw(const struct dataset *data, const struct settings *changes,
                               const struct random_key *key, struct error *err)
{
    if (data->origin) {
        size_t counts[PART_COUNT];
        const double public = settings_number_or(changes, &split_option_public,
                                                 (double)data->origin->counts[PART_PUBLIC]);
        if (!origin_recount(data->origin, public, counts, err)) {
            return NULL;
        }
        return split_into(data->origin, counts, key, NULL, err);
    }
    struct settings settings = {0};
    settings_merge(&settings, &data->settings);
    settings_merge(&settings, changes);
    struct dataset *fresh = generate(data->generator, &settings, key, NULL, err);
    settings_free(&settings);
    if (fresh && fresh->task != data->task) {
        error_set(err, "%s gives classes with some of these options and real labels with others",
                  data->generator->name);
        dataset_release(fresh);
        return NULL;
    }
    return fresh;
}

/* Whether a few rows like those of the generated `data` can be drawn with `spec` at `value`. */
static bool can_draw_at(const struct dataset *data, const struct option_spec *spec, double value)
{
    const struct option_spec *const sizes[] = {GENERATOR_SIZES};
    struct settings changes = {0};
    struct error ignored = {0};
    bool ok = settings_put_number(&changes, spec, value, &ignored);
    for (size_t i = 0; ok && i < COUNT_OF(sizes); i++) {
        ok = settings_put_number(&changes, sizes[i], 1, &ignored);
    }
    const struct random_key key = random_key_from_seed(0);
    struct dataset *drawn = ok ? dataset_redraw(data, &changes, &key, &ignored) : NULL;
    ok = drawn != NULL;
    dataset_release(drawn);
    settings_free(&changes);
    return ok;
}

bool dataset_option_counts(const struct dataset *data, const struct option_spec *spec)
{
    if (!data->generator || !data->generator->script || spec->type != OPTION_NUMBER) {
        return false;
    }
    const double value = settings_number(&data->settings, spec);
    return value == floor(value) && !can_draw_at(data, spec, value - 0.5) &&
           !can_draw_at(data, spec, value + 0.5);
}

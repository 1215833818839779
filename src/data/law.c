/* Drawing rows and labels from each distribution. */
#include "data/law.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/batch.h"
#include "numeric/cpu.h"
#include "numeric/stats.h"
#include "numeric/stream.h"
#include "numeric/vector.h"

#include <gsl/gsl_cdf.h>

static const double LINEAR_SLOPE = 0.8;

/* What is drawn or worked out once for a data set. */
struct geometry {
    double *truth;      /* w*, before any stretch */
    double *across;     /* v ⊥ w*, for where=sector and lopsided */
    double *scales;     /* of the stretch */
    double *shift;      /* of the public rows */
    double shift_along; /* how far that moves them along w* */
    double band;        /* half the width of where=boundary */
};

struct part_draw {
    struct chunk_loop loop;
    const struct law_parameters *law;
    const struct geometry *geometry;
    const struct model *rule; /* the true one */
    struct random_key rows_key, stream_key;
    struct dataset_part *part;
    bool shifted, widened;
};

static bool on_unit_interval(const struct law_parameters *law)
{
    return law->law == LAW_THRESHOLD || law->law == LAW_INTERVAL || law->law == LAW_UNION;
}

/* ⟨w*,x⟩ for x uniform on the sphere, given that its size is at least γ. Its square is
 * Beta(1/2, (d-1)/2), whose tail is too thin in high dimensions for an inverse or plain rejection.
 */
static double draw_margin(struct stream *stream, size_t d, double gamma)
{
    const double half_rest = (double)(d - 1) / 2;
    for (;;) {
        if ((double)d * gamma * gamma < 1) {
            const double g = stream_normal(stream);
            const double t = g / sqrt(g * g + stream_gamma(stream, half_rest, 2));
            if (fabs(t) >= gamma) {
                return t;
            }
        } else {
            const double t =
                sqrt(1 - (1 - gamma * gamma) * pow(stream_uniform(stream), 1 / half_rest));
            if (stream_uniform(stream) * t <= gamma) {
                return stream_sign(stream) * t;
            }
        }
    }
}

/* Some rows of a part. They are made in a few passes, each a short loop with a stream of its own.
 */
struct block {
    double *x, *y;
    size_t first, count, d;
};

enum pass { PASS_PLACE, PASS_LABEL, PASS_FLIP, PASS_COUNT };

static void open_pass(struct stream *stream, const struct part_draw *draw, size_t first,
                      enum pass pass)
{
    stream_open(stream, &draw->stream_key, first * PASS_COUNT + pass);
}

/* The factors come first, so that one row's square root and division need not wait for another's.
 */
KERNEL void place_on_sphere(const struct block block)
{
    batch_clip_factors(&(struct batch){block.x, block.count, block.d, NULL}, 0, block.y);
    for (size_t i = 0; i < block.count; i++) {
        vector_scale(block.x + i * block.d, block.y[i], block.x + i * block.d, block.d);
    }
}

/* Turns a normal vector into y·(γw* + √(1 - γ²)·(±v·√3/2 + r/2)), for a unit r normal to w* and v.
 */
static void place_lopsided(const struct part_draw *draw, struct stream *stream, double *x, size_t d)
{
    const double *truth = draw->geometry->truth, *v = draw->geometry->across;
    const double y = stream_sign(stream), lean = stream_uniform(stream) < draw->law->share ? -1 : 1;
    const double gamma = draw->law->gamma, half_rest = y * sqrt(1 - gamma * gamma) / 2;
    vector_add(x, -vector_dot(truth, x, d), truth, d);
    vector_add(x, -vector_dot(v, x, d), v, d);
    vector_mix(x, half_rest * vector_clip_factor(x, d, 0), x, half_rest * lean * sqrt(3), v, d);
    vector_add(x, y * gamma, truth, d);
}

/* Draws x. A mixture draws y too, which is the row's cluster. */
KERNEL void place_rows(const struct part_draw *draw, const struct block block)
{
    const struct law_parameters *law = draw->law;
    const double *truth = draw->geometry->truth;
    const size_t d = block.d;
    if (on_unit_interval(law)) {
        random_uniforms(&draw->rows_key, 0, block.first, block.count, block.x);
        for (size_t i = 0; draw->widened && i < block.count; i++) {
            block.x[i] = 0.5 + (block.x[i] - 0.5) / law->smooth;
        }
        return;
    }
    random_normals(&draw->rows_key, 0, block.first * d, block.count * d, block.x);

    struct stream stream;
    open_pass(&stream, draw, block.first, PASS_PLACE);
    if (law->law == LAW_MIXTURE) {
        for (size_t i = 0; i < block.count; i++) {
            double *x = block.x + i * d;
            block.y[i] = stream_sign(&stream);
            const double spread = law->laplace_tails ? sqrt(-log(stream_uniform(&stream))) : 1;
            vector_mix(x, spread, x, block.y[i] * law->mu, truth, d);
        }
    } else if (law->law == LAW_MARGIN && d > 1) {
        for (size_t i = 0; i < block.count; i++) {
            double *x = block.x + i * d;
            const double t = draw_margin(&stream, d, law->gamma);
            vector_add(x, -vector_dot(truth, x, d), truth, d);
            vector_mix(x, sqrt(1 - t * t) * vector_clip_factor(x, d, 0), x, t, truth, d);
        }
    } else if (law->law == LAW_LOPSIDED) {
        for (size_t i = 0; i < block.count; i++) {
            place_lopsided(draw, &stream, block.x + i * d, d);
        }
    } else if (law->law != LAW_GAUSSIAN) {
        place_on_sphere(block);
    }
}

/* How far on the positive side of the boundary a row will be, once it has been moved. */
KERNEL double signed_distance(const struct part_draw *draw, const double *x, size_t d)
{
    const struct law_parameters *law = draw->law;
    const struct geometry *geometry = draw->geometry;
    if (on_unit_interval(law)) {
        const double moved = x[0] + (draw->shifted ? geometry->shift[0] : 0);
        return law->law == LAW_UNION ? model_score(draw->rule, &moved)
                                     : fmin(moved - law->from, law->to - moved);
    }
    return vector_dot(geometry->truth, x, d) + (draw->shifted ? geometry->shift_along : 0);
}

KERNEL void label_rows(const struct part_draw *draw, const struct block block)
{
    if (on_unit_interval(draw->law) || draw->shifted) {
        for (size_t i = 0; i < block.count; i++) {
            block.y[i] = signed_distance(draw, block.x + i * block.d, block.d);
        }
    } else {
        batch_dots(&(struct batch){block.x, block.count, block.d, NULL}, draw->geometry->truth,
                   block.y);
    }
    if (draw->law->law != LAW_LINEAR) {
        for (size_t i = 0; i < block.count; i++) {
            block.y[i] = copysign(1, block.y[i]);
        }
        return;
    }
    struct stream stream;
    open_pass(&stream, draw, block.first, PASS_LABEL);
    for (size_t i = 0; i < block.count; i++) {
        const double y = LINEAR_SLOPE * block.y[i] + draw->law->noise * stream_normal(&stream);
        block.y[i] = fmax(-1, fmin(1, y));
    }
}

static bool may_flip(const struct part_draw *draw, const double *x, double y)
{
    switch (draw->law->where) {
    case FLIP_BOUNDARY:
        return fabs(signed_distance(draw, x, draw->law->d)) <= draw->geometry->band;
    case FLIP_SECTOR:
        return y * vector_dot(draw->geometry->across, x, draw->law->d) > 0;
    case FLIP_ALL:
        break;
    }
    return true;
}

static void flip_labels(const struct part_draw *draw, const struct block block)
{
    struct stream stream;
    open_pass(&stream, draw, block.first, PASS_FLIP);
    for (size_t i = 0; i < block.count; i++) {
        if (stream_uniform(&stream) < draw->law->flip &&
            may_flip(draw, block.x + i * block.d, block.y[i])) {
            block.y[i] = -block.y[i];
        }
    }
}

/* The stretch, and then the shift. */
static void move_rows(const struct part_draw *draw, const struct block block)
{
    for (size_t i = 0; i < block.count; i++) {
        double *x = block.x + i * block.d;
        for (size_t j = 0; j < block.d; j++) {
            x[j] =
                x[j] * draw->geometry->scales[j] + (draw->shifted ? draw->geometry->shift[j] : 0);
        }
    }
}

/* Returns the number of positive labels. */
KERNEL size_t draw_block(const struct part_draw *draw, size_t first, size_t count)
{
    const struct law_parameters *law = draw->law;
    const struct block block = {draw->part->x + first * law->d, draw->part->y + first, first, count,
                                law->d};
    place_rows(draw, block);
    if (law->law != LAW_MIXTURE) {
        label_rows(draw, block);
    }
    if (law->flip > 0) {
        flip_labels(draw, block);
    }
    if (law->stretch != 1 || draw->shifted) {
        move_rows(draw, block);
    }
    size_t positives = 0;
    for (size_t i = 0; i < block.count; i++) {
        positives += block.y[i] > 0;
    }
    return positives;
}

/* A block fits in the first-level cache. Its size depends on d alone, since it addresses streams.
 */
static size_t rows_per_block(size_t d)
{
    return 16 * size_groups(128, d + 3);
}

/* Whole blocks, and up to two huge pages, so that threads seldom both wait for one to be zeroed. */
static size_t rows_per_chunk(size_t rows, size_t d)
{
    const size_t most = ((size_t)4 << 20) / (d * sizeof(double));
    return rows_per_block(d) * size_groups(size_min(most, rows / 16) + 1, rows_per_block(d));
}

VECTORISED(draw_rows, (const struct chunk_loop *loop, const struct chunk *chunk), (loop, chunk))
{
    const struct part_draw *draw = (const struct part_draw *)loop;
    const size_t size = rows_per_block(draw->law->d);
    for (size_t done = 0; done < chunk->count; done += size) {
        chunk->sum[0] +=
            (double)draw_block(draw, chunk->first + done, size_min(size, chunk->count - done));
    }
}

/* The standard deviation of the coordinate that decides the label. */
static double deciding_sd(const struct law_parameters *law)
{
    const double d = (double)law->d;
    if (on_unit_interval(law)) {
        return sqrt(1.0 / 12);
    }
    if (law->law == LAW_MIXTURE || law->law == LAW_GAUSSIAN) {
        return hypot(1, law->mu);
    }
    if (law->law == LAW_MARGIN && law->d > 1) {
        const double square = law->gamma * law->gamma;
        const double tail = gsl_cdf_beta_Q(square, 0.5, (d - 1) / 2);
        return tail > 1e-280 ? sqrt(gsl_cdf_beta_Q(square, 1.5, (d - 1) / 2) / tail / d)
                             : law->gamma;
    }
    return law->law == LAW_LOPSIDED ? law->gamma : 1 / sqrt(d);
}

/* `room` holds four vectors. */
static struct geometry draw_geometry(const struct law_parameters *law, const struct random_key *key,
                                     double *room)
{
    const size_t d = law->d;
    struct geometry geometry = {.band = deciding_sd(law) / 2};
    geometry.truth = room;
    geometry.across = room + d;
    geometry.scales = room + 2 * d;
    geometry.shift = room + 3 * d;
    const struct random_key geometry_key = random_key_derive(key, "geometry", 0);
    struct stream stream;
    stream_open(&stream, &geometry_key, 0);
    stream_direction(&stream, d, geometry.truth);
    stream_direction(&stream, d, geometry.across);
    stream_direction(&stream, d, geometry.shift);
    vector_add(geometry.across, -vector_dot(geometry.across, geometry.truth, d), geometry.truth, d);
    vector_normalise(geometry.across, d);
    vector_scale(geometry.shift, law->shift, geometry.shift, d);
    for (size_t j = 0; j < d; j++) {
        geometry.scales[j] = d > 1 ? pow(law->stretch, (double)j / (double)(d - 1)) : 1;
        geometry.shift_along += geometry.truth[j] * geometry.shift[j] / geometry.scales[j];
    }
    return geometry;
}

/* [0, 1] is cut into equal stretches, which are negative and positive in turn. */
static bool state_union(size_t pieces, struct model *truth, struct error *err)
{
    if (!model_init(truth, MODEL_UNION, 1, 1, err) || !model_make_pieces(truth, pieces, err)) {
        return false;
    }
    for (size_t i = 0; i < 2 * pieces; i++) {
        truth->ends[i] = (double)(i + 1) / (double)(2 * pieces + 1);
    }
    return true;
}

/* The true rule, in the coordinates that the learner sees. */
static bool state_truth(const struct law_parameters *law, const struct geometry *geometry,
                        struct model *truth, struct error *err)
{
    if (law->law == LAW_UNION) {
        return state_union(law->pieces, truth, err);
    }
    const enum model_kind kind = law->law == LAW_THRESHOLD  ? MODEL_THRESHOLD
                                 : law->law == LAW_INTERVAL ? MODEL_INTERVAL
                                 : law->law == LAW_LINEAR   ? MODEL_LINEAR
                                                            : MODEL_HALFSPACE;
    if (!model_init(truth, kind, law->d, 1, err)) {
        return false;
    }
    if (on_unit_interval(law)) {
        truth->low = law->from;
        truth->high = law->to;
        return true;
    }
    for (size_t j = 0; j < law->d; j++) {
        truth->w[j] = geometry->truth[j] / geometry->scales[j];
    }
    if (kind == MODEL_LINEAR) {
        truth->radius = fmax(1, geometry->scales[law->d - 1]); /* no row is longer */
        vector_scale(truth->w, LINEAR_SLOPE * truth->radius, truth->w, law->d);
    } else {
        vector_normalise(truth->w, law->d);
    }
    return true;
}

/* The share of rows that may be flipped, or NaN where it has no closed form or is not independent
 * of the true rule's own errors. */
static double flippable_share(const struct law_parameters *law, double band)
{
    if (law->flip == 0 || law->where == FLIP_ALL) {
        return 1;
    }
    if (law->where == FLIP_SECTOR) {
        return law->law == LAW_LOPSIDED ? 1 - law->share : 0.5;
    }
    if (law->law == LAW_GAUSSIAN) {
        return 1 - 2 * normal_cdf(-band);
    }
    if (law->law == LAW_SPHERE && law->d > 1) {
        return gsl_cdf_beta_P(band * band, 0.5, (double)(law->d - 1) / 2);
    }
    return law->law == LAW_THRESHOLD ? fmin(1, law->from + band) - fmax(0, law->from - band) : NAN;
}

static double true_error(const struct law_parameters *law, const struct geometry *geometry,
                         const struct dataset *data)
{
    const double flipped = law->flip * flippable_share(law, geometry->band);
    if (law->law == LAW_LINEAR || isnan(flipped)) {
        const struct rows test = dataset_test(data);
        return model_error(&data->truth, &test, data->task);
    }
    double overlap = 0;
    if (law->law == LAW_MIXTURE) {
        overlap = law->laplace_tails ? exp(-M_SQRT2 * law->mu) / 2 : normal_cdf(-law->mu);
    }
    return overlap * (1 - flipped) + (1 - overlap) * flipped;
}

bool law_draw(const struct law_parameters *law, const struct random_key *key,
              struct progress *progress, struct dataset *data, struct error *err)
{
    static const char *const tasks[] = {"drawing private rows", "drawing public rows",
                                        "drawing test rows"};
    double *room = memory_alloc(4 * law->d, sizeof *room, "the true rule", err);
    if (!room) {
        return false;
    }
    const struct geometry geometry = draw_geometry(law, key, room);
    bool drawn = state_truth(law, &geometry, &data->truth, err);
    for (size_t i = 0; drawn && i < PART_COUNT; i++) {
        const struct part_draw draw = {
            .loop = {.work = draw_rows,
                     .count = data->parts[i].count,
                     .size = rows_per_chunk(data->parts[i].count, law->d),
                     .width = 1,
                     .progress = progress,
                     .what = tasks[i]},
            .law = law,
            .geometry = &geometry,
            .rule = &data->truth,
            .rows_key = random_key_derive(key, "rows", i),
            .stream_key = random_key_derive(key, "stream", i),
            .part = &data->parts[i],
            .shifted = i == PART_PUBLIC && law->shift != 0,
            .widened = i == PART_PUBLIC && law->smooth != 1,
        };
        double positives = 0;
        drawn = chunks_run(&draw.loop, &positives, err);
        data->positives += (size_t)positives;
    }
    if (drawn) {
        data->bayes = true_error(law, &geometry, data);
    }
    memory_free(room);
    return drawn;
}

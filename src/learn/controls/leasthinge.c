/* The control for Algorithm 5: the least hinge loss over the unit ball, without privacy.
 *
 * With zᵢ = yᵢxᵢ, and weights aᵢ between 0 and 1,
 *
 *     min over ‖w‖ ≤ 1 of  mean max(0, 1 - ⟨w,zᵢ⟩)  =  max over a of  mean aᵢ - ‖mean aᵢzᵢ‖.
 *
 * The primal-dual method of Chambolle and Pock (2011) moves w and a in turn. At any w and a the
 * answer lies between the two sides, so the method stops when they are close. */
#include "base/chunks.h"
#include "base/memory.h"
#include "learn/registry.h"
#include "numeric/batch.h"
#include "numeric/random.h"
#include "numeric/vector.h"

enum { MOST_STEPS = 5000, BLOCK_ROWS = 32, POWER_PASSES = 20 };
static const double TOLERANCE = 1e-5;

/* Power iteration underestimates the largest eigenvalue, which would make the steps too long, and
 * the method could diverge. So its estimate is multiplied by this. */
static const double CAUTION = 1.25;

/* The learner's record. */
struct leasthinge {
    struct learner base;
    struct rows rows;
    double size; /* bounds the root mean square of ⟨u,x⟩ for a unit u; both steps are 1/size */
    double *a, *w;
    double *before;      /* w before the last step */
    double *v;           /* the mean of aᵢzᵢ */
    double *moved;       /* room for the next a, so that a cancelled step changes nothing */
    double *sums;        /* the means of aᵢzᵢ, of aᵢ and of the loss */
    double least, floor; /* the best values of the left side and of the right */
    struct model model;
};

static void list(struct listing *out)
{
    list_heading(out, "The least hinge loss over the unit ball, not private");
    list_when(out, 0, FIRST_STEP);
    list_line(out, "1", "every aᵢ = 1; w = the mean of yᵢxᵢ, at length 1", "n");
    list_when(out, 0, EVERY_STEP);
    list_line(out, "2", "keep w if its mean hinge loss is the least so far", "w least");
    list_line(out, "3", "move each aᵢ by its 1 - yᵢ⟨w,xᵢ⟩, within [0, 1]", "");
    list_line(out, "4", "v = the mean of aᵢyᵢxᵢ; move w along v, within the ball", "v");
    list_line(out, "5", "stop once no w can do better by 0.00001", "gap");
}

/* One pass over the rows, shared among threads. */
struct pass {
    struct chunk_loop loop;
    const struct leasthinge *leasthinge;
    bool first; /* every aᵢ becomes 1 */
};

/* Works out the next a for one chunk of rows, from their margins at 2w - before. The chunk's sums
 * are those of aᵢzᵢ, of aᵢ and of the loss at w. */
static void move_weights(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct pass *pass = (const struct pass *)loop;
    const struct leasthinge *self = pass->leasthinge;
    const size_t d = self->rows.d, end = chunk->first + chunk->count;
    for (size_t first = chunk->first; first < end; first += BLOCK_ROWS) {
        const struct batch rows = {rows_at(&self->rows, first), size_min(BLOCK_ROWS, end - first),
                                   d, NULL};
        double now[BLOCK_ROWS], then[BLOCK_ROWS], pulls[BLOCK_ROWS], weight = 0, loss = 0;
        batch_dots(&rows, self->w, now);
        batch_dots(&rows, self->before, then);
        for (size_t i = 0; i < rows.count; i++) {
            const double y = self->rows.y[first + i], slack = 1 - y * now[i];
            double a = 1;
            if (!pass->first) {
                a = self->a[first + i] + (2 * slack - (1 - y * then[i])) / self->size;
            }
            const double capped = a < 1 ? a : 1, kept = capped > 0 ? capped : 0;
            self->moved[first + i] = kept;
            pulls[i] = kept * y;
            weight += kept;
            loss += (slack + fabs(slack)) / 2;
        }
        batch_add(&rows, pulls, chunk->sum);
        chunk->sum[d] += weight;
        chunk->sum[d + 1] += loss;
    }
}

/* Makes one pass over the rows, which gives the left side at w, the next a and v, and the right
 * side at that a. If w is the best so far, it becomes the model. */
static bool weigh_rows(struct leasthinge *self, bool first, struct error *err)
{
    const size_t d = self->rows.d, n = self->rows.count;
    const struct pass pass = {
        {move_weights, n, chunk_size_for(3 * d + 10), .width = d + 2}, self, first};
    if (!chunks_run(&pass.loop, self->sums, err)) {
        return false;
    }
    double *const old = self->a;
    self->a = self->moved;
    self->moved = old;
    vector_scale(self->sums, 1 / (double)n, self->sums, d + 2);
    vector_copy(self->v, self->sums, d);
    self->floor = fmax(self->floor, self->sums[d] - vector_norm(self->v, d));
    if (self->sums[d + 1] < self->least) {
        self->least = self->sums[d + 1];
        vector_copy(self->model.w, self->w, d);
    }
    return true;
}

/* Starts w at the direction of the mean of zᵢ. If no row is longer than 1, the loss is linear on
 * the ball, and this start is already the answer. */
static bool begin(struct leasthinge *self, struct error *err)
{
    const struct rows *rows = &self->rows;
    vector_zero(self->w, rows->d);
    self->least = 1; /* at w = 0 */
    self->size = vector_norm(rows->x, rows->count * rows->d) / sqrt((double)rows->count);
    if (!weigh_rows(self, true, err)) {
        return false;
    }
    vector_clip(self->w, self->v, rows->d, 0);
    vector_copy(self->before, self->w, rows->d);
    return true;
}

/* One pass of power iteration, which multiplies `u` by Σ xxᵀ. */
struct power_pass {
    struct chunk_loop loop;
    struct rows rows;
    const double *u;
};

static void multiply_by_moments(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct power_pass *pass = (const struct power_pass *)loop;
    const struct rows rows = rows_slice(&pass->rows, chunk->first, chunk->count);
    for (size_t first = 0; first < rows.count; first += BLOCK_ROWS) {
        const struct batch block = {rows_at(&rows, first), size_min(BLOCK_ROWS, rows.count - first),
                                    rows.d, NULL};
        double along[BLOCK_ROWS];
        batch_dots(&block, pass->u, along);
        batch_add(&block, along, chunk->sum);
    }
}

/* Lowers `size` by power iteration. Its first value comes from the rows' norms, and can be √d times
 * too large. */
static bool refine_size(struct leasthinge *self, struct error *err)
{
    const size_t d = self->rows.d, n = self->rows.count;
    double *u = memory_alloc(d, sizeof *u, "a direction", err);
    const struct power_pass pass = {
        {multiply_by_moments, n, chunk_size_for(2 * d + 10), .width = d}, self->rows, u};
    bool ok = u != NULL;
    random_normals(&(struct random_key){0}, 0, 0, d, self->sums);
    for (int i = 0; ok && i < POWER_PASSES; i++) {
        vector_clip(u, self->sums, d, 0);
        ok = chunks_run(&pass.loop, self->sums, err);
    }
    memory_free(u);
    const double size = sqrt(CAUTION * vector_norm(self->sums, d) / (double)n);
    if (ok && size > 0 && size < self->size) {
        self->size = size;
    }
    return ok;
}

static bool solve(struct learner *learner, struct error *err)
{
    struct leasthinge *self = (struct leasthinge *)learner;
    const size_t d = self->rows.d;
    if (learner->step == 0 && !begin(self, err)) {
        return false;
    }
    if (learner->step == 1 && !refine_size(self, err)) {
        return false;
    }
    if (self->size > 0) {
        if (!weigh_rows(self, false, err)) {
            return false;
        }
        vector_copy(self->before, self->w, d);
        vector_add(self->w, 1 / self->size, self->v, d);
        vector_clip(self->w, self->w, d, 1);
    }
    if (self->least - self->floor <= TOLERANCE) {
        learner_end_stage(learner);
    }
    return true;
}

static double gap(const struct leasthinge *self)
{
    return fmax(0, self->least - self->floor);
}

static void describe_solving(const struct learner *learner, struct text *out)
{
    const struct leasthinge *self = (const struct leasthinge *)learner;
    text_printf(out, "has a hinge loss of %s on the private rows, within %s of the least",
                format_number(self->least, 5).text, format_number(gap(self), 2).text);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct leasthinge *self = (const struct leasthinge *)learner;
    publish_number(out, BY_ALL, "n", (double)self->rows.count, "private rows");
    if (learner_began(learner, 0)) {
        publish_model(out, BY_SERVER, "w", &self->model, "the best iterate");
        publish_number(out, BY_SERVER, "least", self->least, "its loss on the private rows");
        publish_vector(out, BY_SERVER, "v", self->v, self->rows.d, "the weighted mean of y·x");
        publish_number(out, BY_SERVER, "gap", gap(self), "the most that another w could gain");
    }
}

static const struct learner_plan plan = {
    .size = sizeof(struct leasthinge),
    .stages = {{"primal-dual", solve, describe_solving, MOST_STEPS}},
    .publish = publish_values,
};

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    struct learner *learner = learner_new(&plan);
    struct leasthinge *self = (struct leasthinge *)learner;
    self->rows = setup->private;
    const bool ok = learner_numbers(learner, &self->a, self->rows.count, "row weights", err) &&
                    learner_numbers(learner, &self->moved, self->rows.count, "row weights", err) &&
                    learner_numbers(learner, &self->sums, setup->d + 2, "a gradient", err) &&
                    learner_numbers(learner, &self->w, setup->d, "an iterate", err) &&
                    learner_numbers(learner, &self->before, setup->d, "an iterate", err) &&
                    learner_numbers(learner, &self->v, setup->d, "a gradient", err) &&
                    learner_halfspace(learner, &self->model, setup->d, err);
    learner->model = &self->model;
    learner->loss = (struct loss){LOSS_HINGE, .scale = 1};
    return learner_finish(learner, ok);
}

const struct learner_type learner_leasthinge = {
    .name = "leasthinge",
    .summary = "the least hinge loss, not private; compare hinge with it",
    .manual =
        "leasthinge finds, without privacy, the model that 'hinge' approaches as n grows. It "
        "minimises the mean of max(0, 1 - y⟨w,x⟩) over the private rows, for weights of norm up "
        "to 1. The rows are not clipped. Lemmas 28 to 30 compare Algorithm 5 with this "
        "minimum.\n\n"
        "run.vars.least is the loss that was reached, and no weights can beat it by more than "
        "run.vars.gap. The search stops when the gap is 0.00001, or after 5,000 steps. The gap "
        "may then be wider if the features differ much in scale. If no row is longer than 1, the "
        "loss is linear, and the answer is the direction of the mean of y·x.",
    .example = "generate sphere d=10 n=5k\nlearn leasthinge\nprint run.vars.least, run.error",
    .options = OPTION_TABLE(&option_n, &option_reveal),
    .access = learner_access_curator,
    .list = list,
    .create = create,
};

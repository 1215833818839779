/* Algorithm 2 of Su, Xu and Wang: learning halfspaces with Massart noise (Diakonikolas, Kontonis,
 * Tzamos and Zarifis 2020).
 *
 *     find a stationary point of  E 1/(1 + e^(y⟨w,x⟩/σ))  on ‖w‖ = 1. */
#include "learn/public/lhmn.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "learn/public/sphere_step.h"
#include "learn/registry.h"
#include "numeric/stream.h"
#include "numeric/vector.h"

enum lhmn_stage { STAGE_DESCEND, STAGE_SELECT };
enum { BATCH = SPHERE_ROWS, CANDIDATES = 50, MOST_ASIDE_IF_PRINTED = 1000 };

const struct option_spec lhmn_option_sigma = {
    "sigma",    .type = OPTION_NUMBER, .min = 1e-6,
    .max = 1e6, .number = 0.1,         .help = "the width of lhmn's sigmoid",
};
const struct option_spec lhmn_option_anneal = {
    "anneal",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .number = 1,
    .help = "start the sigmoid at width 1, and narrow it over the first half of the steps",
};
const struct option_spec lhmn_option_steps = {
    "steps",
    .type = OPTION_COUNT,
    .min = CANDIDATES,
    .max = 1e9,
    .number = 2000,
    .computed = "2000; with printed=yes, one for each row that is not set aside",
    .help = "the number of lhmn's steps",
};
const struct option_spec lhmn_option_stepsize = {
    "stepsize",
    .type = OPTION_NUMBER,
    .min = 0,
    .max = 1e6,
    .ends = ENDS_OPEN_MIN,
    .computed = "1/√(d·steps)",
    .help = "the step size of lhmn",
};

const struct option_rule lhmn_rule_anneal = {
    OPTION_TABLE(&lhmn_option_anneal),
    .with = &sphere_option_printed,
    .choices = OPTION_CHOICES("no"),
};
const struct option_rule lhmn_rule_stepsize = {
    OPTION_TABLE(&lhmn_option_stepsize),
    .with = &sphere_option_printed,
    .choices = OPTION_CHOICES("yes"),
};

/* The learner's record. */
struct lhmn {
    struct learner base;
    struct rows training, set_aside;
    double sigma;     /* the sigmoid's final width */
    double step_size; /* used only with printed=yes */
    bool anneal, printed;
    size_t batch, candidate_count;
    struct stream stream;
    struct sphere_step sphere;
    size_t rows[BATCH]; /* the rows that the last step used */
    double *candidates; /* iterates T/50, 2T/50, …, T; or all of them, if printed */
    size_t chosen;      /* twice the best candidate's number, plus 1 if its negative won */
    double chosen_mistakes;
};

static void list(struct listing *out)
{
    const bool printed = settings_yes(out->settings, &sphere_option_printed);
    list_heading(out, "Algorithm 2: LHMN, a halfspace despite Massart noise");
    list_when(out, STAGE_DESCEND, FIRST_STEP);
    if (sphere_is_sized_by_alpha(out->settings)) {
        list_line(out, "1", "w = e₁; T, σ, η and N follow from α and β; set N rows aside", "scale");
    } else if (printed) {
        list_line(out, "1", "w = e₁; set the last fifth of the rows aside, 1,000 at most", "scale");
    } else {
        list_line(out, "1", "w = e₁; set the last fifth of the rows aside; rescale", "scale");
    }
    if (!printed) {
        list_note(out, "lines 1 and 3 to 7 are adapted; printed=yes runs them as printed");
    }
    list_when(out, STAGE_DESCEND, EVERY_STEP);
    list_line(out, "2", "for t = 1…T:", "t");
    list_line(out, "3",
              printed ? "  take the next labelled row (x, y)" : "  draw 32 labelled rows (x, y)",
              "rows");
    list_line(out, "4",
              printed ? "  it has the loss s = 1/(1 + exp(y⟨w,x⟩/σ))"
                      : "  each has the loss s = 1/(1 + exp(y⟨w,x⟩/σ))",
              "sigma");
    if (!printed && settings_yes(out->settings, &lhmn_option_anneal)) {
        list_note(out, "σ narrows from 1 over the first half; anneal=no fixes it");
    }
    list_line(out, "5",
              printed ? "  g = -y·s(1 - s)(x - ⟨w,x⟩w)/σ"
                      : "  g = the mean of -y·s(1 - s)(x - ⟨w,x⟩w)/σ",
              "g");
    list_line(out, "6", "  w = (w - ηg)/‖w - ηg‖", "eta w turn");
    list_when(out, STAGE_SELECT, EVERY_STEP);
    list_line(out, "7",
              printed ? "test every iterate and its negative on the rows aside"
                      : "test 50 iterates and their negatives on the rows aside",
              "iterates");
    list_line(out, "8", "return the one with the fewest mistakes", "chosen mistakes w");
}

/* Returns the sigmoid's width at step `t`. With anneal=yes it falls geometrically from 1 to sigma=
 * over the first half of the steps. */
static double width_at(const struct lhmn *self, size_t t)
{
    const double progress = (double)t / (double)self->base.stages[STAGE_DESCEND].steps;
    return self->anneal ? fmax(self->sigma, pow(self->sigma, 2 * progress)) : self->sigma;
}

/* A step down the sigmoid loss of a batch, and back to the sphere. */
static bool descend(struct learner *learner, struct error *err)
{
    (void)err;
    struct lhmn *self = (struct lhmn *)learner;
    const size_t t = learner->step;
    const double sigma = width_at(self, t);
    for (size_t i = 0; i < self->batch; i++) {
        self->rows[i] = self->printed ? t : stream_below(&self->stream, self->training.count);
    }
    const struct batch rows = {self->training.x, self->batch, self->training.d, self->rows};
    double margins[BATCH], weights[BATCH];
    sphere_margins(&self->sphere, &rows, margins);
    for (size_t i = 0; i < self->batch; i++) {
        const double y = self->training.y[self->rows[i]];
        const double s = sigmoid(-y * margins[i] / sigma);
        weights[i] = y * s * (1 - s) / sigma;
    }
    sphere_begin(&self->sphere);
    sphere_pull(&self->sphere, &rows, weights);
    if (self->printed) {
        sphere_take_step(&self->sphere, self->step_size);
    } else {
        sphere_take_step(&self->sphere, 0.3 * sigma / sqrt(1 + (double)t / 100) / BATCH);
    }

    /* The steps are cut into one stretch for each candidate, which keeps that stretch's last w. */
    const size_t d = self->training.d;
    const size_t candidate = t * self->candidate_count / self->base.stages[STAGE_DESCEND].steps;
    vector_copy(self->candidates + candidate * d, self->sphere.model.w, d);
    return true;
}

/* Counts the mistakes of some candidates on the rows that were set aside. Candidate c has two sums:
 * number 2c for itself, and number 2c + 1 for its negative. */
struct mistake_count {
    struct chunk_loop loop;
    const struct lhmn *lhmn;
    const double *candidates; /* `loop.width` / 2 of them */
};

static void count_mistakes(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct mistake_count *count = (const struct mistake_count *)loop;
    const struct lhmn *self = count->lhmn;
    const struct batch candidates = {count->candidates, loop->width / 2, self->set_aside.d, NULL};
    double scores[CANDIDATES];
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        const bool positive = self->set_aside.y[i] > 0;
        batch_dots(&candidates, rows_at(&self->set_aside, i), scores);
        for (size_t c = 0; c < candidates.count; c++) {
            chunk->sum[2 * c] += (scores[c] >= 0) != positive;
            chunk->sum[2 * c + 1] += (scores[c] <= 0) != positive;
        }
    }
}

/* Keeps the candidate with the fewest mistakes. A stationary point may be near w* or near -w*, so
 * the candidates' negatives compete too. */
static bool select_best(struct learner *learner, struct error *err)
{
    struct lhmn *self = (struct lhmn *)learner;
    const size_t d = self->set_aside.d;
    size_t chosen = 0;
    double mistakes[2 * CANDIDATES], fewest = INFINITY;
    for (size_t first = 0; first < self->candidate_count; first += CANDIDATES) {
        const size_t width = 2 * size_min(CANDIDATES, self->candidate_count - first);
        const struct mistake_count count = {
            {count_mistakes, self->set_aside.count, chunk_size_for(CANDIDATES * d), width, 0, NULL,
             NULL},
            self,
            self->candidates + first * d,
        };
        if (!chunks_run(&count.loop, mistakes, err)) {
            return false;
        }
        for (size_t i = 0; i < width; i++) {
            if (mistakes[i] <= fewest) {
                chosen = 2 * first + i;
                fewest = mistakes[i];
            }
        }
    }
    self->chosen = chosen;
    self->chosen_mistakes = fewest;
    vector_scale(self->sphere.model.w, self->chosen % 2 ? -1 : 1,
                 self->candidates + self->chosen / 2 * d, d);
    return true;
}

static void describe_descent(const struct learner *learner, struct text *out)
{
    const struct lhmn *self = (const struct lhmn *)learner;
    text_printf(out, "moved w %.2g° down a sigmoid loss of width %.2g, on ", self->sphere.turn,
                width_at(self, learner->last_step));
    if (self->printed) {
        text_add(out, "one fresh row");
    } else {
        text_printf(out, "%d random rows", BATCH);
    }
}

static void describe_selection(const struct learner *learner, struct text *out)
{
    const struct lhmn *self = (const struct lhmn *)learner;
    text_printf(out,
                "of %s iterates and their negatives, kept %snumber %zu, which disagrees with %s of "
                "the %s labels set aside",
                format_count(self->candidate_count).text,
                self->chosen % 2 ? "the negative of " : "", self->chosen / 2 + 1,
                format_count((size_t)self->chosen_mistakes).text,
                format_count(self->set_aside.count).text);
}

static void publish_values(const struct learner *learner, struct named_values *out)
{
    const struct lhmn *self = (const struct lhmn *)learner;
    if (learner_began(learner, STAGE_DESCEND)) {
        const size_t t = learner->stage == STAGE_DESCEND ? learner->step : learner->stages[0].steps;
        publish_number(out, BY_ALL, "t", (double)t, "the step");
        publish_places(out, BY_SERVER, "rows", self->rows, self->batch, "the rows drawn");
        publish_number(out, BY_ALL, "sigma", width_at(self, t - 1), "the sigmoid's width");
    }
    sphere_publish(&self->sphere, self->batch, out);
    if (learner_done(learner)) {
        const size_t number = self->chosen / 2 + 1;
        publish_matrix(out, BY_SERVER, "iterates",
                       (struct points){self->candidates, self->candidate_count, self->training.d},
                       self->printed ? "w after each step" : "w after each fiftieth of the steps");
        publish_number(out, BY_SERVER, "chosen", (self->chosen % 2 ? -1 : 1) * (double)number,
                       "the iterate kept, or minus it for its negative");
        publish_number(out, BY_SERVER, "mistakes", self->chosen_mistakes, "its own");
    }
}

static const struct learner_plan plan = {
    .size = sizeof(struct lhmn),
    .stages = {{"lhmn", descend, .describe = describe_descent},
               {"select", select_best, describe_selection, 1}},
    .publish = publish_values,
};

/* Lines 1, 2 and 9 of the printed algorithm, with U, r and every hidden constant taken as 1. The
 * first T of `rows` are for the steps, and the next N are set aside. */
static bool size_by_alpha(struct lhmn *self, const struct settings *settings,
                          const struct rows *rows, struct error *err)
{
    const double alpha = settings_number(settings, &sphere_option_alpha);
    const double beta = settings_number(settings, &sphere_option_failure);
    const double d = (double)rows->d;
    double R = 0;
    for (size_t i = 0; i < rows->count; i++) {
        R = fmax(R, vector_norm(rows_at(rows, i), rows->d));
    }
    if (pow(R, 8) == 0) {
        return error_blame(
            err, "alpha",
            "the printed sizes divide by the rows' length, and these rows are too short");
    }
    const double T = settings_number_or(settings, &lhmn_option_steps,
                                        fmax(1, ceil(d * pow(R, 8) * -log(beta) / pow(alpha, 4))));
    const double N = ceil(log(T / beta) / (alpha * alpha));
    if (!sphere_check_sizes(T + N, rows->count, "labelled", err)) {
        return false;
    }
    self->training = rows_slice(rows, 0, (size_t)T);
    self->set_aside = rows_slice(rows, (size_t)T, (size_t)N);
    self->sigma = settings_number_or(settings, &lhmn_option_sigma, alpha / (M_SQRT2 * R * R));
    self->step_size = d * alpha * alpha / (8 * pow(R, 4) * sqrt(T));
    return true;
}

/* Sets up printed=yes, under which each step has a row of its own, and each iterate is a
 * candidate. */
static bool set_up_printed(struct lhmn *self, const struct learner_setup *setup, struct error *err)
{
    const bool sized = sphere_is_sized_by_alpha(setup->settings);
    if (sized && !size_by_alpha(self, setup->settings, &setup->private, err)) {
        return false;
    }
    const size_t rows = self->training.count;
    const size_t steps = settings_count_or(setup->settings, &lhmn_option_steps, rows);
    if (steps > rows) {
        return error_blame(err, "steps",
                           "with printed=yes each step takes a fresh row, and there %s only %s "
                           "beside those set aside",
                           rows == 1 ? "is" : "are", format_count(rows).text);
    }
    self->base.stages[STAGE_DESCEND].steps = self->candidate_count = steps;
    self->batch = 1;
    self->anneal = false;
    if (!sized) {
        self->step_size = 1 / sqrt((double)setup->d * (double)steps);
    }
    self->step_size = settings_number_or(setup->settings, &lhmn_option_stepsize, self->step_size);
    return true;
}

static struct learner *create(const struct learner_setup *setup, struct error *err)
{
    const struct rows *rows = &setup->private;
    if (rows->count < LHMN_LEAST_ROWS) {
        error_set(err, "lhmn needs at least %d labelled rows, since it sets some aside",
                  LHMN_LEAST_ROWS);
        return NULL;
    }
    struct learner *learner = learner_new(&plan);
    struct lhmn *self = (struct lhmn *)learner;
    learner->stages[STAGE_DESCEND].steps = settings_count(setup->settings, &lhmn_option_steps);
    self->batch = BATCH;
    self->candidate_count = CANDIDATES;
    self->printed = settings_yes(setup->settings, &sphere_option_printed);
    const size_t fifth = size_max(1, rows->count / 5);
    const size_t aside = self->printed ? size_min(fifth, MOST_ASIDE_IF_PRINTED) : fifth;
    self->training = rows_slice(rows, 0, rows->count - aside);
    self->set_aside = rows_slice(rows, rows->count - aside, aside);
    self->sigma = settings_number(setup->settings, &lhmn_option_sigma);
    self->anneal = settings_yes(setup->settings, &lhmn_option_anneal);
    stream_open(&self->stream, &setup->key, 0);
    const struct points training = rows_points(&self->training);
    if (self->printed && !set_up_printed(self, setup, err)) {
        return learner_finish(learner, false);
    }
    const bool ok = sphere_init(&self->sphere, learner, &training, self->printed, err) &&
                    learner_numbers(learner, &self->candidates, self->candidate_count * setup->d,
                                    "the iterates", err);
    return learner_finish(learner, ok);
}

const struct learner_type learner_lhmn = {
    .name = "lhmn",
    .summary = "a halfspace despite Massart noise, not private (Algorithm 2)",
    .manual =
        "lhmn learns a halfspace from labels with Massart noise. Each label is flipped with a "
        "chance that depends on x, but stays below a bound under 1/2. Such noise can mislead "
        "every convex loss, so lhmn descends an S-shaped loss, a sigmoid, over unit vectors. The "
        "weights along the way, and their negatives, are its candidates. It returns the candidate "
        "that does best on rows that it set aside.\n\n"
        "It is Algorithm 2 of Su, Xu and Wang, from Diakonikolas, Kontonis, Tzamos and Zarifis, "
        "and 'help lemma15' has the claim. Run alone, it reads the private labels and is not "
        "private. Inside 'massart' it sees only public rows, which a private vote has "
        "labelled.\n\n"
        "By default, lhmn is adapted to work on few rows of any scale. It rescales the rows, "
        "draws batches of 32 with replacement, and lets the step size decay. It starts with a "
        "wide sigmoid and narrows it. It tests 50 candidates on a fifth of the rows.\n\n"
        "printed=yes follows the paper's steps instead. It starts from the first axis, e1, and "
        "makes one pass with one fresh row a step. The step size and width are fixed, and the "
        "weights after every step are a candidate. The sizes are still nldp's own, and a fifth of "
        "the rows is set aside, 1,000 at most. Add alpha= for the paper's sizes, which 'help "
        "algorithm2' lists. Their R is the length of the longest row.",
    .example = "generate gaussian d=10 n=20k flip=0.3 where=sector\nlearn lhmn\nprint run.angle",
    .options = OPTION_TABLE(&lhmn_option_sigma, &lhmn_option_anneal, &lhmn_option_steps,
                            PRINTED_OPTIONS, &lhmn_option_stepsize, &option_n, &option_reveal),
    .rules = OPTION_RULES(&lhmn_rule_anneal, &lhmn_rule_stepsize, PRINTED_RULES),
    .access = learner_access_curator,
    .list = list,
    .create = create,
};

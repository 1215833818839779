/* assumptions: measure a data set against the conditions of Theorems 1, 11 and 21. */
#include "study/assumptions/assumptions.h"

#include "base/memory.h"
#include "data/generate.h"
#include "lang/command/command.h"
#include "numeric/stream.h"
#include "numeric/vector.h"
#include "study/assumptions/slices.h"

#include <stdlib.h>

static const struct option_spec option_r = {
    "r",
    .type = OPTION_NUMBER,
    .min = 1e-6,
    .max = 1e6,
    .number = 1,
    .help = "the distance from the origin within which the density must be at least 1/U"};
static const struct option_spec option_rows = {"rows",
                                               .type = OPTION_COUNT,
                                               .min = 1000,
                                               .max = 1e9,
                                               .computed = "400k, or 10M/d if that is less",
                                               .help = "how many rows to draw and measure, for "
                                                       "generated data"};
static const struct option_spec option_mixture = {
    "mixture", .type = OPTION_CHOICE, .choices = OPTION_CHOICES("auto", "no", "yes"),
    .help = "whether to measure the noise x - yμ; auto does so for a mixture"};

enum { THEOREMS = 3, DIGITS = 3 };

/* Whether a theorem applies, and why. */
struct standing {
    const char *column, *title;
    double applies; /* 1, 0, or NaN if that cannot be told */
    struct text why;
};

/* Rules the theorem out for the `reason`, unless the condition is `met`. */
static void ask(struct standing *theorem, bool met, const char *reason)
{
    if (!met) {
        text_printf(&theorem->why, "%s%s", theorem->why.length > 0 ? "; " : "", reason);
        theorem->applies = 0;
    }
}

/* Asks that a halfspace separate the rows. Without labels or a true rule, that stays open. */
static void ask_separable(struct standing *theorem, const struct assumptions *found)
{
    if (!isnan(found->separable)) {
        ask(theorem, found->separable == 1,
            "some rows are not on their own side of the true boundary");
    } else if (theorem->applies == 1) {
        theorem->applies = NAN;
        text_add(&theorem->why, "no true halfspace is known");
    }
}

static void ask_well_spread(struct standing *theorem, const struct assumptions *found)
{
    ask(theorem, found->bounded, "R still grows with more rows");
    ask(theorem, found->isotropic,
        found->of_noise ? "the noise is not isotropic" : "the rows are not isotropic");
    ask(theorem, !isinf(found->U), "the density has a hole");
    ask(theorem, !isnan(found->U), "one feature makes no plane");
}

/* Returns the ‖μ‖ that Theorem 21 asks for. */
static double least_mu(const struct assumptions *found, double r)
{
    return 3 * found->K * fmax(log(8 * 144 * found->U / (r * r)), 22 * found->K);
}

static void judge(struct standing theorems[THEOREMS], const struct assumptions *found, double r)
{
    theorems[0] = (struct standing){"theorem1", "Theorem 1", .applies = 1};
    ask(&theorems[0], found->bounded, "R still grows with more rows");
    ask_separable(&theorems[0], found);
    if (found->margin >= 0) {
        ask(&theorems[0], found->has_gap, "rows come ever nearer to the boundary");
    }

    theorems[1] = (struct standing){"theorem11", "Theorem 11", .applies = 1};
    if (found->of_noise) {
        ask(&theorems[1], false, "the rows are taken as two clusters, which are not isotropic");
    } else {
        ask_well_spread(&theorems[1], found);
        ask_separable(&theorems[1], found);
    }

    theorems[2] = (struct standing){"theorem21", "Theorem 21", .applies = 1};
    if (isnan(found->mu)) {
        theorems[2].applies = NAN;
        text_add(&theorems[2].why, "finding the clusters takes labels of two classes");
    } else if (!found->clusters || !found->of_noise) {
        ask(&theorems[2], false, "the rows are not taken as two clusters");
    } else {
        ask_well_spread(&theorems[2], found);
        char *near = text_format("‖μ‖ is below %.3g", least_mu(found, r));
        ask(&theorems[2], found->mu >= least_mu(found, r) || isinf(found->U), near);
        free(near);
        ask_separable(&theorems[2], found);
    }

    for (size_t i = 0; i < THEOREMS; i++) {
        if (found->alike == 0) {
            if (isnan(theorems[i].applies)) {
                text_free(&theorems[i].why);
            }
            ask(&theorems[i], false, "the public rows have another law");
        }
    }
}

/* Returns the table of one row, which the caller releases. Fails for lack of memory. */
static struct table *tabulate(const struct assumptions *found, size_t rows, double r,
                              const struct standing theorems[THEOREMS], struct error *err)
{
    enum { FIRST_TRUTH = 10 };
    const struct cell cells[] = {
        {"R", .number = found->R},
        {"isotropy", .number = found->isotropy},
        {"U", .number = found->U},
        {"K", .number = found->K},
        {"margin", .number = found->margin},
        {"variance", .number = found->variance},
        {"mu", .number = found->of_noise ? found->mu : NAN},
        {"far", .number = found->of_noise ? least_mu(found, r) : NAN},
        {"flips", .number = found->flips},
        {"rows", .number = (double)rows},
        {"bounded", .number = found->bounded},
        {"isotropic", .number = found->isotropic},
        {"clusters", .number = isnan(found->mu) ? (double)NAN : found->clusters},
        {"separable", .number = found->separable},
        {"gap", .number = isnan(found->margin) ? (double)NAN : found->has_gap},
        {"alike", .number = found->alike},
        {theorems[0].column, .number = theorems[0].applies},
        {theorems[1].column, .number = theorems[1].applies},
        {theorems[2].column, .number = theorems[2].applies},
    };
    struct table *table = table_new();
    if (!table_append(table, cells, COUNT_OF(cells), err)) {
        table_release(table);
        return NULL;
    }
    for (size_t i = FIRST_TRUTH; i < COUNT_OF(cells); i++) {
        table->columns[i].truths = !isnan(cells[i].number);
    }
    table_hint(&table->hints.note, "U and K are estimates, over the directions that were tried.");
    return table;
}

static void print_measure(struct printer *out, const char *name, double value, const char *meaning)
{
    print_text(out, INK_NAME, "  %-9s", name);
    print_text(out, INK_PLAIN, "%9s  %s\n",
               isnan(value) ? "unknown" : format_number(value, DIGITS).text, meaning);
}

static void report(struct printer *out, const struct assumptions *found,
                   const struct standing theorems[THEOREMS])
{
    enum { WORDS_COLUMN = 14 };
    if (found->of_noise) {
        print_measure(out, "mu", found->mu, "‖μ‖; the next five are of the noise x - yμ");
    }
    print_measure(out, "R", found->R, "the length of the longest row");
    print_measure(out, "isotropy", found->isotropy,
                  "the widest direction's mean square over the narrowest's");
    print_measure(out, "variance", found->variance,
                  "their average; isotropic rows have 1 for both");
    print_measure(out, "U", found->U, "in a plane, density ≤ U, and ≥ 1/U within r of 0");
    print_measure(out, "K", found->K, "along a line, P(|x| ≥ t) ≤ e^(-t/K)");
    print_measure(out, "margin", found->margin,
                  "the least distance of a row from the true boundary");
    for (size_t i = 0; i < THEOREMS; i++) {
        char *words;
        if (theorems[i].applies == 1) {
            words = xstrdup("applies, as far as these rows show.");
        } else {
            words = text_format("%s: %s.",
                                isnan(theorems[i].applies) ? "cannot be judged" : "does not apply",
                                text_string(&theorems[i].why));
        }
        print_entry(out, theorems[i].applies == 1 ? INK_GOOD : INK_PLAIN, theorems[i].title,
                    WORDS_COLUMN, words);
        free(words);
    }
    print_text(out, INK_FAINT,
               "U and K are estimates, over the %zu direction%s tried; others may be worse.\n",
               found->directions, plural(found->directions));
}

/* Returns more rows of the law of the generated `data`, which the caller releases. */
static struct dataset *draw_more(const struct call *call, const struct dataset *data,
                                 struct error *err)
{
    const size_t rows =
        settings_count_or(&call->settings, &option_rows, size_min(400000, 10000000 / data->d));
    const size_t public = size_min(rows, SLICES_MOST_ROWS);
    struct settings settings = {0};
    settings_merge(&settings, &data->settings);
    struct dataset *more = NULL;
    if (settings_put_number(&settings, &generator_option_n, (double)rows, err) &&
        settings_put_number(&settings, &generator_option_public, (double)public, err) &&
        settings_put_number(&settings, &generator_option_test, 1, err)) {
        more =
            generate(data->generator, &settings, &data->key, session_progress(call->session), err);
    }
    settings_free(&settings);
    return more;
}

/* Corrects `found` by what the generator of `data` knows, since rows can hide a rare fault. */
static void add_known(struct assumptions *found, const struct dataset *data)
{
    const struct generator *generator = data->generator;
    if (generator->is_unbounded && generator->is_unbounded(&data->settings)) {
        found->bounded = false;
    }
    if (generator_flaw(generator, &data->settings, &generator_option_shift) != 0) {
        found->alike = 0;
    }
    if (!isnan(found->margin)) {
        const double flip = generator_flaw(generator, &data->settings, &generator_option_flip);
        found->flips = fmax(found->flips, flip);
        if (flip > 0 || data->bayes > 0) {
            found->separable = 0;
        }
    }
}

/* Measures the rows of `request`, which are the `kind` of rows of `data`, and reports on them. */
static bool measure_rows(struct call *call, const struct dataset *data, const char *kind,
                         const struct assumptions_request *request, struct error *err)
{
    if (request->mixture == MIXTURE_YES && !request->rows.y) {
        return error_blame(err, "mixture", "mixture=yes needs generated rows of two classes");
    }
    struct assumptions found;
    if (!assumptions_measure(&found, request, err)) {
        return false;
    }
    if (data->generator) {
        add_known(&found, data);
    }
    struct standing theorems[THEOREMS];
    judge(theorems, &found, request->r);
    struct table *table = tabulate(&found, request->rows.count, request->r, theorems, err);
    if (table) {
        if (found.plane) {
            char *title = text_format("%s: the density of %s in the worst plane", data->title,
                                      found.of_noise ? "the noise" : "the rows");
            table_hint(&found.plane->hints.title, title);
            free(title);
            table->hints.figure = table_retain(found.plane);
        }
        struct printer out = session_printer(call->session);
        print_text(&out, INK_PLAIN, "%s, measured on %s %s, with r = %g\n", data->title,
                   format_count(request->rows.count).text, kind, request->r);
        report(&out, &found, theorems);
        call->reported = true;
        call_yield(call, value_table(table));
    }
    for (size_t i = 0; i < THEOREMS; i++) {
        text_free(&theorems[i].why);
    }
    table_release(found.plane);
    return table != NULL;
}

/* Measures a loaded data set. Only its public rows are read, so nothing is released. They are dealt
 * afresh, since a file may be sorted. */
static bool measure_public(struct call *call, const struct dataset *data,
                           struct assumptions_request *request, struct error *err)
{
    const struct points public = dataset_public(data);
    if (settings_has(&call->settings, &option_rows)) {
        return error_blame(err, "rows", "rows= is for generated data; a file has its public rows");
    }
    if (public.count < ASSUMPTIONS_FEWEST_ROWS) {
        return error_set(err,
                         "assumptions reads only a file's public rows, and needs %d; load it with "
                         "a larger public=",
                         ASSUMPTIONS_FEWEST_ROWS);
    }
    double *x = memory_alloc(public.count * public.d, sizeof *x, "the public rows", err);
    if (!x) {
        return false;
    }
    const struct random_key key = random_key_derive(&request->key, "order", 0);
    struct stream stream;
    stream_open(&stream, &key, 0);
    for (size_t i = 0; i < public.count; i++) {
        const size_t place = stream_below(&stream, i + 1);
        if (place < i) {
            vector_copy(x + i * public.d, x + place * public.d, public.d);
        }
        vector_copy(x + place * public.d, points_at(&public, i), public.d);
    }
    request->rows = (struct rows){x, NULL, public.count, public.d};
    const bool ok = measure_rows(call, data, "public rows", request, err);
    memory_free(x);
    return ok;
}

static bool assumptions(struct call *call, struct error *err)
{
    const struct dataset *data = call_argument(call, 0)->value->data;
    if (data->d > ASSUMPTIONS_MOST_FEATURES) {
        return error_set(err, "assumptions takes at most %d features, and this data set has %zu",
                         ASSUMPTIONS_MOST_FEATURES, data->d);
    }
    struct assumptions_request request = {
        .r = settings_number(&call->settings, &option_r),
        .mixture = (enum as_mixture)settings_choice(&call->settings, &option_mixture),
        .key = call->key};
    if (!data->generator) {
        return measure_public(call, data, &request, err);
    }
    if (request.mixture == MIXTURE_AUTO && strcmp(data->generator->name, "mixture") == 0) {
        request.mixture = MIXTURE_YES;
    }
    struct dataset *more = draw_more(call, data, err);
    if (!more) {
        return false;
    }
    request.rows = dataset_private(more);
    request.public = dataset_public(more);
    if (more->task != TASK_CLASSIFY) {
        request.rows.y = NULL;
    } else if (more->truth.type == &model_halfspace && vector_norm(more->truth.w, more->d) > 0) {
        request.truth = more->truth.w;
    }
    const bool ok = measure_rows(call, data, "rows of its law", &request, err);
    dataset_release(more);
    return ok;
}

const struct command command_assumptions = {
    .name = "assumptions",
    .group = GROUP_THEOREMS,
    .usage = "assumptions [DATA] [OPTION=VALUE]...",
    .summary = "measure a data set against the theorems' hypotheses",
    .manual =
        "A theorem holds only for data that meets its hypotheses. This command measures what "
        "Theorems 1, 11 and 21 ask of the data's distribution, and says which theorems apply. It "
        "does not check that there are enough rows; 'theory' gives those numbers. Afterwards, "
        "'plot' draws the density of the rows in the worst plane that was found.\n\n"
        "The table has one row. R is the length of the longest row of data. Rows are isotropic if "
        "they have variance 1 in every direction, and then the columns isotropy and variance are "
        "both 1. isotropy is the largest eigenvalue of the second-moment matrix over the "
        "smallest, and variance is the mean eigenvalue.\n\n"
        "U says how evenly the rows are spread ('help def10'). It is the least number such that "
        "the density in a plane is at most U everywhere, and at least 1/U within r of the origin. "
        "It is inf if a region has no row. K bounds the tails ('help def17'). margin is the least "
        "distance from a row to the true boundary, and is negative if the true rule makes errors. "
        "flips is a lower bound on that rule's chance of error, where the chance is highest.\n\n"
        "If the data is two clusters at ±μ, every column but margin describes the noise x - yμ. "
        "Then mu is ‖μ‖, and far is the ‖μ‖ that Theorem 21 asks for.\n\n"
        "The other columns say yes or no, and are missing where nldp cannot tell. They are "
        "bounded, isotropic, clusters, separable (the true rule makes no errors), gap (the rows "
        "keep a margin), alike (public and private rows have the same distribution), theorem1, "
        "theorem11 and theorem21.\n\n"
        "U and K are estimated from 12 directions, so their true values may be larger. A sample "
        "cannot prove that a distribution is bounded, so nldp says yes if the rows come to a "
        "sharp end.\n\n"
        "Generated data is measured on many more rows than the data set has. For a loaded file, "
        "only the public rows are read, so no privacy is spent and the margin is unknown.",
    .example = "generate ball d=2\n"
               "assumptions rows=20k\n"
               "print table.U, 4 * pi",
    .words = {{"DATA", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_DATA}},
    .options = OPTION_TABLE(&option_r, &option_rows, &option_mixture),
    .result = RESULT_STORED,
    .random = true,
    .run = assumptions,
};

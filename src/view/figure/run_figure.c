/* The figure of runs: test error or what they watch, by step; or else a picture of the work. */
#include "view/figure/run_figure.h"

#include "base/memory.h"
#include "run/measure.h"
#include "run/scores.h"
#include "view/figure/stage_figure.h"
#include "view/print/tree_outline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_POINTS = 12 }; /* a curve of at most this many points gets markers */

static const double WIDE_RATIO = 25; /* values that differ by this factor get a log axis */

/* Puts the measured test errors of `run` into `series`. Some learners train the members of a
 * committee one after another, and number those checkpoints' `curve` from 1. With `of_members`,
 * only those checkpoints are put, with a break between two members. Without it, only the others
 * are. */
static void put_errors(struct series *series, struct run *run, bool of_members)
{
    size_t before = 0;
    for (size_t i = 0; i <= run->checkpoint_count; i++) {
        const bool now = i == run->checkpoint_count;
        struct checkpoint point = {.step = run->steps};
        if (now) {
            point.error = run_error(run);
            point.curve = (size_t)learner_value_for(run->learner, USE_CURVE_OF).number;
        } else {
            point = run->checkpoints[i];
        }
        if (isnan(point.error) || (!now && point.step == run->steps) ||
            (point.curve > 0) != of_members) {
            continue;
        }
        if (series->count > 0 && point.curve != before) {
            series_put(series, NAN, NAN);
        }
        series_put(series, (double)point.step, point.error);
        before = point.curve;
    }
}

/* Adds the thin curves of a committee's members, if `run` has any. A run that is `alone` in the
 * figure gives them a colour and a label of their own. */
static void add_members(struct figure *figure, struct run *run, struct series_look look, bool alone)
{
    if (run->checkpoint_count == 0 || run->checkpoints[0].curve == 0) {
        return;
    }
    look.thin = true;
    if (alone) {
        look.hue = look.hue == HUE_GREEN ? HUE_PURPLE : HUE_GREEN;
    }
    struct series *members = figure_add(figure, alone ? "each member" : NULL, look);
    put_errors(members, run, true);
}

/* Adds the main curve of the run's test error. */
static void add_curve(struct figure *figure, struct run *run, const char *label,
                      struct series_look look)
{
    struct series *curve = figure_add(figure, label, look);
    put_errors(curve, run, false);
    if (curve->count <= FEW_POINTS && (run_done(run) || curve->count == 1)) {
        curve->look.style = STYLE_BOTH;
    }
}

/* Adds a level line from step 0 to step `last`. For generated data it is the best possible error,
 * if that is known, and for loaded data it is the error of guessing. */
static void add_reference_line(struct figure *figure, const struct dataset *data, double last)
{
    const double level = data->origin ? scores_majority(data) : data->bayes;
    if (isnan(level)) {
        return;
    }
    const struct series_look look = {STYLE_LINES, HUE_GREY, .dash = 1, .thin = true};
    const char *best = data->bayes_kind == BAYES_EXACT ? "best possible" : "true rule";
    struct series *line = figure_add(figure, data->origin ? "guessing" : best, look);
    series_put(line, 0, level);
    series_put(line, last, level);
}

/* Adds a span for each stage of `run`, with the stage's name if `named` is set. */
static void mark_stages(struct figure *figure, const struct run *run, bool named)
{
    const struct learner *learner = run->learner;
    size_t start = 0;
    for (size_t i = 0; i < learner->stage_count; i++) {
        const size_t end =
            i < learner->stage ? run->stage_ends[i] : start + learner->stages[i].steps;
        figure->spans[figure->span_count++] = (struct figure_span){
            (double)start, (double)end, named ? xstrdup(learner->stages[i].name) : NULL};
        start = end;
    }
}

static void name_axes(struct figure *figure, const struct run *run)
{
    axis_set_label(&figure->x, "step");
    axis_set_label(&figure->y,
                   run->task == TASK_REGRESS ? "mean squared test error" : "test error");
    figure->x.whole = true;
}

/* Measures the test error at every checkpoint of a run, or says why it cannot be measured. */
static bool measure_all(const struct named_run *named, struct progress *progress, struct error *err)
{
    struct run *run = named->run;
    if (!run->learner) {
        return error_set(err, "a restored run has no history to plot; name a data set before it "
                              "to see its boundary");
    }
    if (run->data->parts[PART_TEST].count == 0) {
        return error_set(err, "the data of this %s run has no test rows to measure its error on",
                         run->name);
    }
    if (!run_model(run)) {
        return error_set(err, "this %s run has no model yet; 'continue' finishes it", run->name);
    }
    for (size_t i = 0; i < run->checkpoint_count; i++) {
        if (!progress_report(progress, "measuring the run", (double)i,
                             (double)run->checkpoint_count, err)) {
            return false;
        }
        run_checkpoint_error(run, i);
    }
    return true;
}

static bool same_stages(const struct run *a, const struct run *b)
{
    return strcmp(a->name, b->name) == 0 &&
           memcmp(a->stage_ends, b->stage_ends, sizeof a->stage_ends) == 0;
}

/* Chooses a log scale if the positive errors differ widely. Call it before the reference line is
 * added: on separable data the best possible error is 0, whatever was learned. */
static enum scale scale_of_errors(const struct figure *figure)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < figure->series_count; i++) {
        const struct series *curve = &figure->series[i];
        for (size_t k = 0; k < curve->count; k++) {
            most = fmax(most, curve->points[k].y);
            least = curve->points[k].y > 0 ? fmin(least, curve->points[k].y) : least;
        }
    }
    return most >= WIDE_RATIO * least ? SCALE_LOG : SCALE_LINEAR;
}

static void add_title(struct figure *figure, const struct named_run *runs, size_t count)
{
    struct text title = {0};
    const struct run *first = runs[0].run;
    if (count == 1) {
        text_printf(&title, "%s on %s, ", first->name,
                    first->data ? first->data->title : "earlier data");
        spend_describe(run_spend(first), &title);
    } else {
        text_add(&title, first->data->title);
    }
    figure_set_title(figure, text_string(&title));
    text_free(&title);
}

/* Returns the look of curve number `index`, when curves simply take the colours in turn. */
static struct series_look line_in_turn(size_t index)
{
    return (struct series_look){STYLE_LINES, hue_for_curve(index), .shape = index,
                                .dash = index / HUES_FOR_CURVES};
}

/* Returns the look of run number `index`. Each run has its method's own colour, unless that would
 * give two runs one colour or some method has none; then the runs take the colours in turn. */
static struct series_look look_of_run(const struct named_run *runs, size_t count, size_t index)
{
    const struct series_look in_turn = line_in_turn(index);
    struct series_look look = {.style = STYLE_LINES}, other = look;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            if (!look_of_method(runs[i].run->name, &look) ||
                !look_of_method(runs[k].run->name, &other) || look.hue == other.hue) {
                return in_turn;
            }
        }
    }
    return look_of_method(runs[index].run->name, &look) ? look : in_turn;
}

/* A picture of rows needs test rows, as its axes might otherwise be chosen from the private rows.
 */
bool run_has_picture(const struct run *run)
{
    if (run_has_tree(run)) {
        return true;
    }
    if (!run->learner || run->data->parts[PART_TEST].count == 0) {
        return false;
    }
    return stage_picture_of(run) != STAGE_PICTURE_NONE || (run_done(run) && run->steps == 1);
}

static void add_error_to_title(struct figure *figure, struct run *run)
{
    char *title = text_format("%s, error %s", figure->title, format_number(run_error(run), 3).text);
    figure_set_title(figure, title);
    free(title);
}

bool run_figure_picture(struct figure *figure, const struct named_run *named, size_t most,
                        struct error *err)
{
    struct run *run = named->run;
    if (run_has_tree(run)) {
        figure->tree = tree_outline_of(run);
        add_title(figure, named, 1);
        if (run->learner && !isnan(run_error(run))) {
            add_error_to_title(figure, run);
        }
        return true;
    }
    const enum stage_picture picture = stage_picture_of(run);
    struct scatter scatter = {0};
    bool ok = scatter_init(&scatter, run->data, err);
    if (ok && picture == STAGE_PICTURE_NONE) {
        ok = scatter_figure(&scatter, figure, most, named, 1, err);
    } else if (ok) {
        ok = stage_figure(figure, &scatter, run, most, err);
    }
    if (ok && run_model(run) && picture == STAGE_PICTURE_ROWS) {
        ok = scatter_add_run(&scatter, figure, most, named, err);
    }
    scatter_free(&scatter);
    add_title(figure, named, 1);
    if (run_model(run) && picture != STAGE_PICTURE_NONE && picture != STAGE_PICTURE_ROWS) {
        add_error_to_title(figure, run);
    }
    return ok;
}

bool run_figure_whole(struct figure *figure, const struct named_run *runs, size_t count,
                      struct progress *progress, struct error *err)
{
    const struct run *first = runs[0].run;
    bool one_data = true, one_plan = true;
    double shortest = INFINITY, longest = 1;
    for (size_t i = 0; i < count; i++) {
        struct run *run = runs[i].run;
        if (!measure_all(&runs[i], progress, err)) {
            return false;
        }
        add_curve(figure, run, count > 1 ? runs[i].label : run->name, look_of_run(runs, count, i));
        add_members(figure, run, look_of_run(runs, count, i), count == 1);
        one_data = one_data && run->data == first->data;
        one_plan = one_plan && same_stages(run, first);
        shortest = fmin(shortest, (double)run->steps);
        longest = fmax(longest, (double)run->steps);
    }
    name_axes(figure, first);
    figure->x.scale = longest >= WIDE_RATIO * shortest ? SCALE_LOG : SCALE_LINEAR;
    figure->y.scale = scale_of_errors(figure);
    if (one_plan) {
        mark_stages(figure, first, true);
    }
    if (one_data) {
        add_title(figure, runs, count);
        add_reference_line(figure, first->data, longest);
    }
    return true;
}

/* Adds the curve of the value called `name`, at each checkpoint of `run` and at its present
 * step. */
static bool add_named_curve(struct figure *figure, struct run *run, const char *name,
                            const char *label, struct series_look look, struct progress *progress,
                            struct error *err)
{
    const size_t count = run->checkpoint_count;
    if (!run->learner) {
        return error_set(err, "a restored run has no history to plot");
    }
    struct series *curve = figure_add(figure, label, look);
    for (size_t i = 0; i <= count; i++) {
        double value = NAN;
        if (!run_checkpoint_value(run, i, name, &value)) {
            return error_blame(err, "y",
                               "this %s run has no history of %.40s; start it with watch=%.40s",
                               run->name, name, name);
        }
        if (i == count || run->checkpoints[i].step < run->steps) {
            series_put(curve, (double)(i == count ? run->steps : run->checkpoints[i].step), value);
        }
        if (!progress_report(progress, "measuring the run", (double)i, (double)count, err)) {
            return false;
        }
    }
    if (curve->count <= FEW_POINTS) {
        curve->look.style = STYLE_BOTH;
    }
    return true;
}

bool run_figure_of(struct figure *figure, const struct named_run *runs, size_t count,
                   struct column_names names, struct progress *progress, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count * names.count; i++) {
        const struct named_run *named = &runs[i / names.count];
        const char *name = names.names[i % names.count];
        char *label = count == 1 ? xstrdup(name) : text_format("%s, %s", named->label, name);
        const struct series_look look =
            names.count == 1 ? look_of_run(runs, count, i) : line_in_turn(i);
        ok = add_named_curve(figure, named->run, name, label, look, progress, err);
        free(label);
    }
    if (!ok) {
        return false;
    }
    name_axes(figure, runs[0].run);
    if (names.count == 1) {
        axis_set_label(&figure->y, names.names[0]);
    } else if (runs[0].run->watch.names.count > 0) {
        axis_set_label(&figure->y, "value, or a vector's length");
    } else {
        axis_set_label(&figure->y, "value");
    }
    figure->x.scale = SCALE_LINEAR;
    if (count == 1) {
        mark_stages(figure, runs[0].run, true);
        add_title(figure, runs, 1);
    }
    return true;
}

void run_figure_so_far(struct figure *figure, struct run *run)
{
    const double best = run->data->bayes, steps = fmax(1, (double)run_planned_steps(run));
    const struct series_look look = look_of_run(&(struct named_run){run, NULL}, 1, 0);
    add_curve(figure, run, NULL, look);
    add_members(figure, run, look, true);
    /* The y axis reaches from the error of guessing down to the best possible error, and further
     * only if a curve goes further. */
    double least = best, most = run->task == TASK_CLASSIFY ? 0.5 : fmax(2 * best, 1e-3);
    if (run->data->origin) {
        most = fmax(most, scores_majority(run->data));
    }
    for (const struct series *curve = figure->series; curve < figure->series + figure->series_count;
         curve++) {
        for (size_t i = 0; i < curve->count; i++) {
            least = curve->points[i].y > 0 ? fmin(least, curve->points[i].y) : least;
            most = fmax(most, curve->points[i].y);
        }
    }
    if (run->task == TASK_CLASSIFY && best >= 1e-5 && best * WIDE_RATIO <= 0.5) {
        figure->y.scale = SCALE_LOG;
        axis_fix(&figure->y, least / 1.6, most * 1.1);
    } else {
        figure->y.scale = SCALE_LINEAR;
        axis_fix(&figure->y, 0, most * 1.02);
    }
    name_axes(figure, run);
    figure->x.scale = SCALE_LINEAR;
    axis_fix(&figure->x, 0, steps);
    mark_stages(figure, run, false);
    add_reference_line(figure, run->data, steps);
}

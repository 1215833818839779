/* A few lines on a data set or a run. */
#include "view/print/summary.h"

#include "base/memory.h"
#include "data/generate.h"
#include "numeric/vector.h"
#include "privacy/population.h"
#include "run/measure.h"
#include "run/model_file.h"
#include "run/scores.h"
#include "view/print/tree_outline.h"

#include <math.h>

/* What stands around a best possible error, to say how well it is known. */
static const struct {
    const char *before, *after;
} bayes_words[] = {
    [BAYES_ESTIMATED] = {"about ", ", judging by the test rows"},
    [BAYES_OF_SCRIPT] = {"at most ", ", judging by w on the test rows"},
    [BAYES_AT_MOST] = {"at most ", ""},
    [BAYES_EXACT] = {"", ""},
};

enum { VALUE_COLUMN = 28, CARD_COLUMN = 12, MOST_MEMBERS_LISTED = 7 };

struct numeral format_error(double error)
{
    return isnan(error) ? (struct numeral){"-"} : format_number(error, 3);
}

/* Prints one line of a summary: `label`, and beside it a value that is formatted as by printf. */
PRINTF_LIKE(4, 5)
static void print_fact(struct printer *out, const char *label, enum ink ink, const char *format,
                       ...)
{
    struct text value = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&value, format, arguments);
    va_end(arguments);
    print_text(out, INK_PLAIN, "  %s ", label);
    print_wrapped(out, ink, size_min(VALUE_COLUMN, out->width / 2), text_string(&value));
    text_free(&value);
}

static void print_headline(struct printer *out, const char *name, const struct text *line)
{
    if (name) {
        print_text(out, INK_NAME, "%s", name);
        print_text(out, INK_PLAIN, ": ");
    }
    print_wrapped(out, INK_PLAIN, 2, text_string(line));
}

void summary_describe_dataset(const struct dataset *data, struct text *out)
{
    text_printf(out, "%s, with %s private, %s public and %s test rows", data->title,
                format_count(data->parts[PART_PRIVATE].count).text,
                format_count(data->parts[PART_PUBLIC].count).text,
                format_count(data->parts[PART_TEST].count).text);
}

void summary_print_dataset(struct printer *out, const char *name, const struct dataset *data)
{
    struct text line = {0};
    summary_describe_dataset(data, &line);
    print_headline(out, name, &line);
    text_clear(&line);
    text_printf(&line, "%s feature%s", format_count(data->d).text, plural(data->d));
    const size_t rows = dataset_labelled(data);
    if (data->task == TASK_REGRESS) {
        text_add(&line, ", real labels");
    } else if (rows > 0) {
        text_printf(&line, ", %.0f%% positive", 100 * (double)data->positives / (double)rows);
    }
    if (!isnan(data->bayes)) {
        text_printf(&line, ", best possible error %s%s", bayes_words[data->bayes_kind].before,
                    format_error(data->bayes).text);
        text_add(&line, bayes_words[data->bayes_kind].after);
    }
    print_wrapped(out, INK_PLAIN, 2, text_string(&line));
    text_free(&line);
}

void summary_print_dataset_fully(struct printer *out, const char *name, const struct dataset *data)
{
    summary_print_dataset(out, name, data);
    struct text words = {0};
    text_add(&words, data->summary ? data->summary : "");
    if (data->generator) {
        text_printf(&words, "law: %s\nrule: ", data->generator->summary);
        if (data->truth.type) {
            model_describe(&data->truth, NULL, &words);
        } else {
            text_add(&words, "not known, since the generator sets no w");
        }
    }
    char *rest = NULL;
    for (char *line = strtok_r(words.bytes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char *colon = strstr(line, ": ");
        if (colon) {
            *colon = '\0';
        }
        print_entry(out, INK_PLAIN, line, CARD_COLUMN, colon ? colon + 2 : "");
    }
    text_free(&words);
}

/* Adds the run's method, its data, and how far it has come. */
static void add_standing(const struct run *run, struct text *out)
{
    if (!run->learner) {
        text_printf(out, "%s, restored from a file", run->name);
        return;
    }
    text_printf(out, "%s on %s, ", run->name, run->data->title);
    if (run_done(run)) {
        text_printf(out, "%s step%s", format_count(run->steps).text, plural(run->steps));
    } else if (run->steps == 0) {
        text_add(out, "before its first step");
    } else {
        text_printf(out, "paused after step %s of %s", format_count(run->steps).text,
                    format_count(run_planned_steps(run)).text);
    }
}

void summary_describe_run(struct run *run, struct text *out)
{
    add_standing(run, out);
    if (!isnan(run_error(run))) {
        text_printf(out, ", error %s", format_error(run_error(run)).text);
    }
    text_add(out, ", ");
    spend_describe(run_spend(run), out);
}

/* Prints the test error of each member of `committee`, or their range if they are many. */
static void print_members(struct printer *out, const struct run *run, const struct model *committee)
{
    struct text errors = {0};
    double least = INFINITY, most = 0, sum = 0;
    for (size_t i = 0; i < committee->members; i++) {
        const double error = run_member_error(run, i);
        least = fmin(least, error);
        most = fmax(most, error);
        sum += error;
        text_printf(&errors, "%s%s", i > 0 ? "  " : "", format_error(error).text);
    }
    if (committee->members > MOST_MEMBERS_LISTED) {
        text_clear(&errors);
        text_printf(&errors, "%zu, from %s to %s, with mean %s", committee->members,
                    format_error(least).text, format_error(most).text,
                    format_error(sum / (double)committee->members).text);
    }
    if (isfinite(least)) {
        print_fact(out, "the members", INK_PLAIN, "%s", text_string(&errors));
    }
    text_free(&errors);
}

/* Warns if a finished run is no better than always giving the same answer. When one class is rare,
 * such a run's error can still look small. */
static void print_guessing(struct printer *out, struct run *run)
{
    const double guessing = scores_majority(run->data), error = run_error(run);
    const double rounding = 1e-12;
    if (!run_done(run) || !(error > rounding && error >= guessing - rounding)) {
        return;
    }
    struct text words = {0};
    text_printf(&words, "%s, so this run is %s than guessing", format_error(guessing).text,
                error > guessing + rounding ? "worse" : "no better");
    const struct confusion counts = scores_confusion(run->data, run_model(run));
    const bool positive = counts.tp + counts.fn <= counts.fp + counts.tn;
    const size_t rare = positive ? counts.tp + counts.fn : counts.fp + counts.tn;
    if (rare > 0) {
        text_printf(&words, "; it found %s of %s %s%s",
                    format_count(positive ? counts.tp : counts.tn).text, format_count(rare).text,
                    positive ? "positive" : "negative", plural(rare));
    }
    print_fact(out, run->task == TASK_REGRESS ? "guessing the mean" : "guessing one class",
               INK_WARNING, "%s", text_string(&words));
    text_free(&words);
}

const char *summary_weak_name(const struct run *run)
{
    return run->weak.step == 0 ? "at the start" : "after the private stage";
}

/* Explains a run whose error is good although its loss is high. When the weights are kept in the
 * unit ball, noise can leave them pointing the right way but short, and short weights have a high
 * loss. */
static void print_short_weights(struct printer *out, struct run *run)
{
    static const double SHORT = 0.25, GOOD_ERROR = 0.25;
    const struct model *model = run_model(run);
    const struct loss *loss = &run->learner->loss;
    if (!run_done(run) || run->weak.model.d > 0 || !model->type->scales_with_row ||
        !loss->clipped || loss->radius == 0 || !(run_error(run) < GOOD_ERROR) ||
        vector_norm(model->w, model->d) >= SHORT) {
        return;
    }
    print_fact(out, "length of w", INK_PLAIN,
               "%s, as noise keeps the steps short. So the loss is still %s, against %s at w = 0; "
               "the error depends on w's direction alone",
               format_number(vector_norm(model->w, model->d), 2).text,
               format_error(run_measure_find("loss")->read(run)).text,
               format_error(loss_value(loss, 0, 1)).text);
}

/* Says why a finished run has a higher error than it had before its public stage. */
static void print_why_worse(struct printer *out, struct run *run)
{
    /* If two rules are equally good, the gap between their counts of errors has a standard
     * deviation of at least its own square root. So a gap of up to 4 rows is within two of those.
     */
    static const double FEW_ROWS = 4;
    const double error = run_error(run), weak = run_weak_error(run);
    if (!run_done(run) || !(error > weak) ||
        strcmp(format_error(error).text, format_error(weak).text) == 0) {
        return;
    }
    const double rows = round((error - weak) * (double)run->data->parts[PART_TEST].count);
    if (run->task != TASK_REGRESS && rows <= FEW_ROWS) {
        print_text(out, INK_FAINT,
                   "  The error rose by only %.0f test row%s, which chance can explain.\n", rows,
                   plural((size_t)rows));
        return;
    }
    const char *risk = run->learner->public_risk;
    print_wrapped(out, INK_FAINT, 2,
                  risk ? risk
                       : "The public stage hurt: it has no true labels by which to check itself.");
}

/* Says how a run's error can be below the one that is called the best possible. */
static void print_why_below_best(struct printer *out, struct run *run)
{
    const struct dataset *data = run->data;
    if (!(run_error(run) < data->bayes) ||
        strcmp(format_error(run_error(run)).text, format_error(data->bayes).text) == 0) {
        return;
    }
    struct text words = {0};
    const size_t rows = data->parts[PART_TEST].count;
    if (data->bayes_kind == BAYES_EXACT) {
        text_printf(&words, "The test error is lower by luck: it is measured on just %s row%s.",
                    format_count(rows).text, plural(rows));
    } else {
        text_add(&words, "That figure is only the true rule's error, which another rule can beat.");
    }
    print_wrapped(out, INK_FAINT, 2, text_string(&words));
    text_free(&words);
}

static void print_errors(struct printer *out, struct run *run)
{
    const struct model *committee = run_committee(run);
    const double error = run_error(run);
    if (!isnan(error)) {
        print_fact(out, run->task == TASK_REGRESS ? "mean squared test error" : "test error",
                   INK_BOLD, "%s", format_error(error).text);
    }
    print_guessing(out, run);
    if (run->weak.model.d > 0 && !isnan(run_weak_error(run))) {
        print_fact(out, committee ? "the private vote" : summary_weak_name(run), INK_PLAIN, "%s",
                   format_error(run_weak_error(run)).text);
        print_why_worse(out, run);
    }
    if (committee) {
        print_members(out, run, committee);
    }
    if (!isnan(error) && !isnan(run->data->bayes)) {
        print_fact(out, "best possible", INK_PLAIN, "%s%s%s",
                   bayes_words[run->data->bayes_kind].before, format_error(run->data->bayes).text,
                   bayes_words[run->data->bayes_kind].after);
        print_why_below_best(out, run);
    }
}

/* Prints the counts that the learner publishes for its summary. */
static void print_tallies(struct printer *out, const struct run *run)
{
    struct named_values values = {0};
    learner_publish(run->learner, &values);
    for (size_t i = 0; i < values.count; i++) {
        const struct named_value *value = &values.items[i];
        if (value->uses & USE_TALLY) {
            print_fact(out, value->meaning, INK_PLAIN, "%s",
                       format_count((size_t)value->number).text);
        }
    }
}

/* Prints the privacy that `run` has spent. It is a warning if there is no guarantee, or if more ε
 * was spent than was asked for. */
static void print_privacy(struct printer *out, const struct run *run)
{
    const struct spend spend = run_spend(run);
    const char *reason = run_forfeit_reason(run);
    struct text words = {0};
    spend_describe(spend, &words);
    bool alarming = spend.trust == TRUST_NONE;
    if (alarming && reason) {
        text_printf(&words, ": %s", reason);
    } else if (!alarming && run->learner && run->ledger->count > 0) {
        const double asked = settings_number(&run->settings, &option_eps);
        if (fabs(spend.eps - asked) > 5e-4 * asked) {
            text_printf(&words, ", where ε=%s was asked for", format_number(asked, 4).text);
            alarming = spend.eps > asked;
        }
    }
    if (spend.trust != TRUST_NONE && settings_find(&run->settings, "params")) {
        text_add(&words, ", if params= was chosen without looking at the private rows");
    }
    print_fact(out, "privacy", alarming ? INK_WARNING : INK_PLAIN, "%s", text_string(&words));
    text_free(&words);
}

static void add_next_step(const struct run *run, struct text *out)
{
    const struct learner *learner = run->learner;
    const size_t steps = learner->stages[learner->stage].steps;
    text_add(out, run_stage(run));
    if (steps > 1) {
        text_printf(out, ", step %s of %s", format_count(learner->step + 1).text,
                    format_count(steps).text);
    }
}

void summary_print_standing(struct printer *out, const char *name, const struct run *run)
{
    struct text line = {0};
    add_standing(run, &line);
    print_headline(out, name, &line);
    text_free(&line);
}

void summary_print_step(struct printer *out, const char *name, const struct run *run)
{
    if (!out->stream) {
        return;
    }
    struct text words = {0};
    run_describe_step(run, &words);
    if (name) {
        print_text(out, INK_NAME, "%s", name);
        print_text(out, INK_PLAIN, ": ");
    }
    print_wrapped(out, INK_PLAIN, 0, text_string(&words));
    text_free(&words);
}

void summary_print_next(struct printer *out, struct run *run)
{
    if (!out->stream || run_done(run)) {
        return;
    }
    struct text words = {0};
    if (!isnan(run_error(run))) {
        text_printf(&words, "test error %s; ", format_error(run_error(run)).text);
    }
    text_add(&words, "next: ");
    add_next_step(run, &words);
    print_wrapped(out, INK_FAINT, 2, text_string(&words));
    text_free(&words);
}

/* Prints the run's tree. Its lines are not wrapped, which would break up its branches. */
static void print_tree(struct printer *out, const struct run *run)
{
    struct tree_outline *tree = tree_outline_of(run);
    print_text(out, INK_PLAIN, "  the tree\n");
    for (const struct outline_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        print_text(out, INK_FAINT, "    %s", node->lead);
        print_text(out, INK_PLAIN, "%s %s\n", node->subject, node->rest);
    }
    tree_outline_free(tree);
}

void summary_print_run(struct printer *out, const char *name, struct run *run)
{
    if (!out->stream) {
        return; /* nothing would be printed, so do not measure the errors */
    }
    struct text line = {0};
    summary_print_standing(out, name, run);
    if (run->learner) {
        print_errors(out, run);
        print_short_weights(out, run);
        print_tallies(out, run);
    }
    print_privacy(out, run);
    if (run_has_tree(run)) {
        print_tree(out, run);
    }
    if (run->learner && !run_done(run)) {
        add_next_step(run, &line);
        print_fact(out, "next", INK_PLAIN, "%s", text_string(&line));
        print_wrapped(out, INK_FAINT, 2, "Move it on with step, trace, next or continue.");
    }
    text_free(&line);
}

static void print_stages(struct printer *out, const struct run *run)
{
    const struct learner *learner = run->learner;
    for (size_t i = 0; i < learner->stage_count; i++) {
        const struct stage *stage = &learner->stages[i];
        const char *label = i == 0 ? "stages" : "";
        if (i < learner->stage) {
            const size_t steps = run->stage_ends[i] - (i > 0 ? run->stage_ends[i - 1] : 0);
            print_fact(out, label, INK_PLAIN, "%s: done in %s step%s", stage->name,
                       format_count(steps).text, plural(steps));
        } else {
            print_fact(out, label, INK_PLAIN, "%s: %s of %s step%s taken", stage->name,
                       format_count(i == learner->stage ? learner->step : 0).text,
                       format_count(stage->steps).text, plural(stage->steps));
        }
    }
}

/* Prints the rows that `run` used, what each user sent, its angle to the true rule, and its
 * stages. */
static void print_workings(struct printer *out, const struct run *run)
{
    const struct message *message = population_message(run->population);
    print_fact(out, "rows used", INK_PLAIN, "%s private, %s public",
               format_count(run->users.count).text, format_count(run->learner->public_used).text);
    if (message) {
        struct text words = {0};
        message_describe(message, &words);
        print_fact(out, "each user sends", INK_PLAIN, "%s", text_string(&words));
        text_free(&words);
    }
    if (!isnan(run_angle(run))) {
        print_fact(out, "angle to w*", INK_PLAIN, "%.1f°", run_angle(run) * 180 / M_PI);
    }
    print_stages(out, run);
}

void summary_print_run_fully(struct printer *out, const char *name, struct run *run)
{
    summary_print_run(out, name, run);
    struct text words = {0};
    settings_describe(&run->settings, &words);
    if (words.length > 0) {
        print_fact(out, "options", INK_PLAIN, "%s", text_string(&words) + 1);
    }
    if (run->learner) {
        print_workings(out, run);
    }
    if (run_model(run) && !run_has_tree(run)) {
        text_clear(&words);
        model_describe(run_model(run), run_feature_names(run), &words);
        print_fact(out, "model", INK_PLAIN, "%s", text_string(&words));
    }
    text_free(&words);
}

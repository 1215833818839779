/* attack: what a model gives away about the rows that it learned from. */
#include "study/attack/attack.h"

#include "commands/experiment_call.h"
#include "commands/files.h"
#include "results/results.h"
#include "view/figure/table_figure.h"
#include "view/plot/plot.h"
#include "view/print/print_table.h"

#include <math.h>

/* The choices of the word KIND, in order. */
enum attack_kind { ATTACK_RECONSTRUCT, ATTACK_MEMBER };

static const struct option_spec option_trials = {
    "trials",      .type = OPTION_COUNT,
    .min = 1,      .max = INFINITY,
    .number = 200, .help = "for reconstruct: how many rows to target, one at a time",
};

/* Runs the reconstruction attack, prints one recovered row, and returns the table of results. */
static struct table *reconstruct(const struct call *call, const struct run *run, struct error *err)
{
    struct table *example;
    struct table *table = attack_reconstruct(run, settings_count(&call->settings, &option_trials),
                                             &call->key, &example, err);
    struct printer out = session_printer(call->session);
    bool shown = false;
    if (table) {
        shown = print_table_as(&out, example, &(struct table_layout){.rows = example->rows}, err);
    }
    table_release(example);
    return table_or_null(table, shown);
}

/* Plots the ROC curve of a membership attack, unless the session is quiet. */
static bool draw_curve(const struct call *call, const struct table *curve, struct error *err)
{
    enum { TABLE_LINES = 7 }; /* the table that follows must not push the plot off the screen */
    struct printer out = session_printer(call->session);
    if (!out.stream) {
        return true;
    }
    if (out.height / 2 > TABLE_LINES) {
        out.height -= TABLE_LINES;
    }
    struct figure figure = {0};
    const struct named_table named = {curve, "attack"};
    bool drawn = false;
    if (table_figure(&figure, &named, 1, &(struct table_choices){0}, err) &&
        figure_settle(&figure, err)) {
        drawn = plot_show(&figure, session_plot_terminal(call->session), &out, err);
    }
    if (drawn) {
        plot_record(&figure);
    }
    report_warnings(call, &figure.remarks);
    figure_free(&figure);
    return drawn;
}

/* Runs the membership attack, plots its curve, and returns the table of results. */
static struct table *member(const struct call *call, const struct run *run, struct error *err)
{
    if (settings_has(&call->settings, &option_trials)) {
        error_blame(err, "trials", "trials= has no effect on member, which scores every row");
        return NULL;
    }
    struct table *table = attack_member(run, err);
    if (!table) {
        return NULL;
    }
    return table_or_null(table, draw_curve(call, table->hints.figure, err));
}

static bool run_attack(struct call *call, struct error *err)
{
    const struct run *run = call_argument(call, 1)->value->run;
    struct table *table;
    if (call_argument(call, 0)->index == ATTACK_MEMBER) {
        table = member(call, run, err);
    } else {
        table = reconstruct(call, run, err);
    }
    if (table) {
        struct printer out = session_printer(call->session);
        print_table(&out, table);
        call->reported = true;
    }
    return call_yield_table(call, table);
}

const struct command command_attack = {
    .name = "attack",
    .group = GROUP_PRIVACY,
    .usage = "attack reconstruct|member [RUN] [trials=N]",
    .summary = "see what a model gives away about its private rows",
    .manual =
        "reconstruct plays an attacker who has the model and every private row but one (after "
        "Balle, Cherubin and Hayes 2022). baseline's gradient is 0 at its weights, so the known "
        "rows' gradients add up to minus the last one's, which is a multiple of that row. Against "
        "moment and margin the attacker is given the noisy mean M, and takes the known rows out of "
        "it. Any other halfspace is attacked as if it were baseline's.\n\n"
        "It prints one recovered row beside the truth, in the file's own columns. Over trials= "
        "targets, half of each class, the table has the mean cosine between the guess and y·x, the "
        "share with the label right, and the share that is exact: every feature within 0.01. "
        "Generated rows have no constant feature, so only the direction of y·x can be found.\n\n"
        "member scores each private and each test row by y times the model's score, or by its "
        "error in regression, and flags the best fitted as members. It plots the ROC curve under "
        "the bound that ε implies, and gives its area, auc. It finds little unless there are more "
        "features than rows, and it means nothing if the test rows come from another law.\n\n"
        "Both are simulations on your own data set: they show private rows, and are not charged. "
        "An attack that fails proves no privacy.",
    .example = "load wdbc\n"
               "learn baseline\n"
               "attack reconstruct\n"
               "generate mixture d=500 n=200 mu=2 public=500 test=1000\n"
               "learn baseline\n"
               "attack member",
    .words = {{"KIND", WORD_CHOICE, NEED_GIVEN, .choices = OPTION_CHOICES("reconstruct", "member")},
              {"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN}},
    .options = OPTION_TABLE(&option_trials),
    .result = RESULT_PRINTED,
    .random = true,
    .run = run_attack,
};

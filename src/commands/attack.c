/* attack: what a model gives away about the rows that it learned from. */
#include "study/attack/attack.h"

#include "commands/files.h"
#include "lang/command/command.h"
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
        "'attack reconstruct' plays an attacker who has the model and every private row but one, "
        "and who tries to recover that last row (Balle, Cherubin and Hayes 2022). It prints one "
        "recovered row beside the true row, in the file's own columns.\n\n"
        "The attack is repeated on trials= rows, half from each class. The table has the mean "
        "cosine between the guess and y·x (1 is the same direction), the share of labels guessed "
        "rightly, and the share of exact rows, which have every feature within 0.01. Generated "
        "rows have no constant feature, so only the direction of y·x can be found.\n\n"
        "The attack works on baseline because the rows' gradients add up to 0 at its weights. The "
        "known rows thus give away the last row's gradient, which is a multiple of that row. "
        "Against moment and margin, the attacker is given the noisy mean M, and subtracts the "
        "known rows. Any other halfspace is attacked as if baseline had made it.\n\n"
        "'attack member' guesses which rows the model learned from. It scores each private row "
        "and each test row by how well the model fits it: y times the model's score, or the error "
        "in regression. It plots the ROC curve ('help roc') under the bound that ε implies, and "
        "gives the curve's area, auc. The attack finds little unless there are more features than "
        "rows. Its result means nothing if the test rows come from another distribution.\n\n"
        "Both attacks are simulations on your own data set. They show private rows, and are not "
        "charged to the budget. An attack that fails does not prove privacy.",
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

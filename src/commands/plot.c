/* plot: draw runs, tables, a data set or lists of numbers.
 *
 * The kinds of the arguments decide which figure of view/figure/ is made. The options are then
 * applied to the figure, and it is sent to a file or to the screen. */
#include "view/plot/plot.h"
#include "view/print/tree_outline.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "commands/files.h"
#include "commands/plot_options.h"
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "view/figure/film.h"
#include "view/figure/histogram.h"
#include "view/figure/table_figure.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OBJECTS = 24, ROWS_IN_PICTURE = 3000, ROWS_IN_TEXT = 700 };

static const struct option_spec option_to = {
    "to", .type = OPTION_FILE, .computed = "a window, or else the terminal",
    .help = "a file to write: .png, .svg, .pdf, .gif, .txt, or a .gp script"};
static const struct option_spec option_x = {"x", .type = OPTION_TEXT,
                                            .computed = "what the table varies",
                                            .help = "a table's column for the horizontal axis"};
static const struct option_spec option_y = {
    "y", .type = OPTION_WORDS, .computed = "the table's result",
    .help = "the columns of a table to draw; for a run: error, auc, balanced, angle, or a name "
            "from watch="};
static const struct option_spec option_z = {"z", .type = OPTION_TEXT, .computed = "none",
                                            .help = "a table's column to draw as a heat map"};
static const struct option_spec option_by = {
    "by", .type = OPTION_WORDS, .computed = "the method and the other keys",
    .help = "a table's columns whose values tell curves apart"};
static const struct option_spec option_panel = {
    "panel", .type = OPTION_TEXT, .computed = "dataset, in a sweep over several",
    .help = "a table's column whose values each get a panel"};
static const struct option_spec option_bins = {"bins",
                                               .type = OPTION_COUNT,
                                               .min = 1,
                                               .max = 1000,
                                               .computed = "by the length of the list",
                                               .help = "the number of bars in a histogram"};

/* The arguments of a plot, sorted by kind. It owns only the labels. */
struct objects {
    const struct argument *data;
    struct named_run runs[MOST_OBJECTS];
    struct named_table tables[MOST_OBJECTS];
    size_t run_count, table_count;
    char *labels[MOST_OBJECTS]; /* of the runs */
};

/* Returns a run's label for the plot's legend, which the caller frees. A run that is not `alone`
 * also gets its variable's name and the privacy that it spent, to tell it from the others. */
static char *label_run(const struct argument *argument, bool alone)
{
    const struct run *run = argument->value->run;
    struct text label = {0};
    if (!alone && strcmp(argument->text, run->name) != 0) {
        text_printf(&label, "%s: ", argument->text);
    }
    text_add(&label, run->name);
    if (!alone) {
        text_add(&label, ", ");
        spend_describe(run_spend(run), &label);
    }
    return text_take(&label);
}

/* Fills `objects` from the arguments of `call`. Fails if they cannot share one plot. */
static bool sort_objects(struct objects *objects, const struct call *call, struct error *err)
{
    if (call->argument_count > MOST_OBJECTS) {
        return error_set(err, "a plot takes at most %d objects", MOST_OBJECTS);
    }
    size_t runs = 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        runs += call->arguments[i].value->kind == VALUE_RUN;
    }
    for (size_t i = 0; i < call->argument_count; i++) {
        const struct argument *argument = &call->arguments[i];
        const struct value *value = argument->value;
        if (value->kind == VALUE_TABLE) {
            objects->tables[objects->table_count++] =
                (struct named_table){value->table, argument->text};
        } else if (value->kind == VALUE_RUN) {
            char *label = label_run(argument, runs == 1);
            objects->labels[objects->run_count] = label;
            objects->runs[objects->run_count++] = (struct named_run){value->run, label};
        } else if (objects->data) {
            return error_set(err, "a plot shows one data set, so choose '%s' or '%s'",
                             objects->data->text, argument->text);
        } else {
            objects->data = argument;
        }
    }
    if (objects->table_count > 0 && objects->table_count < call->argument_count) {
        return error_set(err,
                         "a table can share a plot only with other tables; a run's is RUN.history");
    }
    return true;
}

/* Fails if any of the NULL-terminated `options` was given, saying that it is for plots of
 * `purpose`. */
static bool refuse_options(const struct settings *settings,
                           const struct option_spec *const *options, const char *purpose,
                           struct error *err)
{
    for (; *options; options++) {
        if (settings_has(settings, *options)) {
            return error_blame(err, (*options)->name, "%s= is for plots of %s", (*options)->name,
                               purpose);
        }
    }
    return true;
}

/* Fails unless every run has a model with as many features as the data set has. */
static bool check_runs_fit(const struct objects *objects, struct error *err)
{
    const struct dataset *data = objects->data->value->data;
    for (size_t i = 0; i < objects->run_count; i++) {
        const struct run *run = objects->runs[i].run;
        const struct model *model = run_model(run);
        if (!model) {
            return error_set(err, "this %s run has no model yet; 'continue' finishes it",
                             run->name);
        }
        if (model->d != data->d) {
            return error_set(err, "this %s run has %zu feature%s, and '%s' has %zu", run->name,
                             model->d, plural(model->d), objects->data->text, data->d);
        }
    }
    return true;
}

/* Returns how many rows to draw in a plot that goes to `path`, which is NULL for the screen. */
static size_t rows_for(const char *path)
{
    return !path || path_has_extension(path, ".txt") ? ROWS_IN_TEXT : ROWS_IN_PICTURE;
}

/* Makes the figure of runs that are named without a data set. The options that shape a curve ask
 * for the curve of errors, even from a run that has a picture of its own. So does a guess, where
 * that picture is a tree, which has no axes. */
static bool draw_runs(struct figure *figure, const struct objects *objects, struct call *call,
                      struct error *err)
{
    const struct settings *settings = &call->settings;
    const bool wants_curve = settings_has(settings, &plot_option_log) ||
                             settings_has(settings, &plot_option_style) ||
                             settings_has(settings, &plot_option_guide);
    const bool has_guess =
        settings_has(settings, &plot_option_guess) || settings_has(settings, &plot_option_xguess);
    const struct run *first = objects->runs[0].run;
    if (objects->run_count == 1 && !wants_curve && run_has_picture(first) &&
        !(has_guess && run_has_tree(first))) {
        return run_figure_picture(figure, objects->runs,
                                  rows_for(settings_word(settings, &option_to)), err);
    }
    return run_figure_whole(figure, objects->runs, objects->run_count,
                            session_progress(call->session), err);
}

/* Makes the figure of the data set with the runs' boundaries, or a film of it if `path` is a
 * GIF. */
static bool draw_data(struct figure *figure, const struct objects *objects, const char *path,
                      struct progress *progress, struct error *err)
{
    const struct dataset *data = objects->data->value->data;
    const bool moving = path && path_has_extension(path, ".gif") && objects->run_count > 0;
    struct scatter scatter = {0};
    bool ok = check_runs_fit(objects, err) && scatter_init(&scatter, data, err);
    if (ok && moving) {
        ok = film_figure(&scatter, figure, objects->runs, objects->run_count, progress, err);
    } else if (ok) {
        ok = scatter_figure(&scatter, figure, rows_for(path), objects->runs, objects->run_count,
                            err);
        char *title = text_format("%s: %s rows", data->title, scatter_part_name(&scatter));
        figure_set_title(figure, title);
        free(title);
    }
    scatter_free(&scatter);
    return ok;
}

static bool draw_objects(struct figure *figure, const struct objects *objects, struct call *call,
                         struct error *err)
{
    const struct settings *settings = &call->settings;
    if (objects->table_count > 0) {
        const struct table_choices choices = {
            settings_word(settings, &option_x), settings_word(settings, &option_panel),
            column_names_given(settings, &option_y), column_names_given(settings, &option_by)};
        return table_figure(figure, objects->tables, objects->table_count, &choices, err);
    }
    if (!objects->data && settings_has(settings, &option_y)) {
        if (!refuse_options(settings, OPTION_TABLE(&option_x, &option_by, &option_panel),
                            "tables, such as run.history", err)) {
            return false;
        }
        return run_figure_of(figure, objects->runs, objects->run_count,
                             column_names_given(settings, &option_y),
                             session_progress(call->session), err);
    }
    if (!refuse_options(settings, OPTION_TABLE(&option_x, &option_y, &option_by, &option_panel),
                        "tables, such as run.history or run.public", err)) {
        return false;
    }
    if (!objects->data) {
        return draw_runs(figure, objects, call, err);
    }
    if (!refuse_options(settings,
                        OPTION_TABLE(&plot_option_log, &plot_option_style, &plot_option_guide),
                        "runs and tables", err)) {
        return false;
    }
    return draw_data(figure, objects, settings_word(settings, &option_to),
                     session_progress(call->session), err);
}

/* Fails because `text` is a single number. Somebody who types `plot run.error` most likely wants
 * the picture of the run, so the message suggests that. */
static bool refuse_number(const struct call *call, const char *text, struct error *err)
{
    error_set(err, "%.60s is one number, and a histogram needs a list; 'print' shows it", text);
    char *owner = text_format("%.*s", (int)strcspn(text, "."), text);
    const struct value *value = session_get(call->session, owner);
    if (value && (value->kind & VALUE_OBJECT)) {
        error_append(err, ", or try 'plot %.60s'", owner);
    }
    free(owner);
    return false;
}

static bool draw_lists(struct figure *figure, const struct call *call, struct error *err)
{
    struct named_list lists[HUES_FOR_CURVES];
    if (call->argument_count > COUNT_OF(lists)) {
        return error_set(err, "a histogram takes at most %zu lists", COUNT_OF(lists));
    }
    size_t longest = 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        const struct value *list = call->arguments[i].value;
        if (list->kind != VALUE_NUMBERS) {
            return error_set(
                err, "a list is drawn as a histogram, and can share that only with other lists");
        }
        lists[i] = (struct named_list){list->numbers, list->count, call->arguments[i].text};
        longest = size_max(longest, list->count);
    }
    if (longest == 1 && lists->count == 1) {
        return refuse_number(call, lists->name, err);
    }
    if (!refuse_options(&call->settings,
                        OPTION_TABLE(&option_x, &option_y, &option_by, &option_panel), "tables",
                        err)) {
        return false;
    }
    return histogram_figure(figure, lists, call->argument_count,
                            settings_count_or(&call->settings, &option_bins, 0), err);
}

/* Returns the heat map that the maker of the one table of `call` left to be drawn in its place, as
 * `assumptions` does. Returns NULL if there is none, or if the user has chosen columns. */
static const struct table *own_heat_map(const struct call *call)
{
    const struct settings *settings = &call->settings;
    if (call->argument_count > 1 || call->arguments[0].value->kind != VALUE_TABLE ||
        settings_has(settings, &option_x) || settings_has(settings, &option_y) ||
        settings_has(settings, &option_z)) {
        return NULL;
    }
    const struct table *figure = call->arguments[0].value->table->hints.figure;
    return figure && figure->hints.z ? figure : NULL;
}

static bool draw_heat(struct figure *figure, const struct call *call, struct error *err)
{
    const struct settings *settings = &call->settings;
    const struct column_names y = column_names_given(settings, &option_y);
    if (call->argument_count > 1 || call->arguments[0].value->kind != VALUE_TABLE) {
        return error_blame(err, "z", "z= draws the heat map of one table");
    }
    if (y.count > 1) {
        return error_blame(err, "y", "a heat map takes one column for y=");
    }
    struct heat_choices choices = {.z = settings_word(settings, &option_z),
                                   .x = settings_word(settings, &option_x),
                                   .y = y.count > 0 ? y.names[0] : NULL,
                                   .panel = settings_word(settings, &option_panel)};
    const struct table *table = own_heat_map(call);
    if (table) {
        choices.x = table->hints.x;
        choices.y = table->hints.y;
        choices.z = table->hints.z;
    } else {
        table = call->arguments[0].value->table;
    }
    if (!refuse_options(settings,
                        OPTION_TABLE(&option_by, &plot_option_style, &plot_option_guide,
                                     &plot_option_xrange, &plot_option_yrange, &plot_option_guess,
                                     &plot_option_xguess, &option_bins),
                        "other kinds; in a heat map, 'filter' and panel= choose the cells", err) ||
        !plot_heat_options(&choices, settings, err)) {
        return false;
    }
    return heat_figure(figure, table, &choices, err);
}

static bool draw(struct figure *figure, struct objects *objects, struct call *call,
                 struct error *err)
{
    if (settings_has(&call->settings, &option_z) || own_heat_map(call)) {
        return draw_heat(figure, call, err);
    }
    if (!refuse_options(
            &call->settings,
            OPTION_TABLE(&plot_option_contour, &plot_option_zlabel, &plot_option_zrange),
            "a table as a heat map, which z= draws", err)) {
        return false;
    }
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].value->kind == VALUE_NUMBERS) {
            return draw_lists(figure, call, err);
        }
    }
    if (!refuse_options(&call->settings, OPTION_TABLE(&option_bins), "lists, such as t.error",
                        err) ||
        !sort_objects(objects, call, err)) {
        return false;
    }
    return draw_objects(figure, objects, call, err);
}

/* Sends `figure` to its file or to the screen, records it for a handout, and prints its remarks as
 * warnings. */
static bool deliver(struct figure *figure, const struct call *call, struct error *err)
{
    const char *path = settings_word(&call->settings, &option_to);
    if ((!path || outfile_discarding()) && plot_offer(figure)) {
        return true;
    }
    struct printer out = session_printer(call->session);
    if (call->session->in_lesson && out.terminal) {
        /* Leave room for the lesson's next lines, which must not push the plot off the screen. */
        enum { LESSON_PROSE_LINES = 6 };
        out.height -= size_min(out.height, LESSON_PROSE_LINES);
    }
    bool sent;
    if (path) {
        sent = plot_to_file(figure, path, err);
    } else {
        sent = plot_show(figure, session_plot_terminal(call->session), &out, err);
    }
    if (!sent) {
        return false;
    }
    if (out.stream) {
        plot_record(figure);
    }
    if (path) {
        out.recorded = false;
        print_text(&out, INK_PLAIN, "wrote %s\n", path);
    }
    report_warnings(call, &figure->remarks);
    return true;
}

/* Chooses what a `plot` without arguments draws, and makes that the argument of `call`. It is the
 * newest named object, unless an audit has been printed since without being named. */
static bool take_newest(struct call *call, struct error *err)
{
    const struct variables *variables = &call->session->variables;
    const struct variable *newest = variables_newest(variables, VALUE_OBJECT),
                          *printed = &variables->unnamed;
    if (printed->value && (!newest || printed->stamp > newest->stamp)) {
        if (!newest || printed->value->table->hints.figure) {
            newest = printed;
        } else {
            call_warn(call,
                      "this is a plot of '%s'; for the table from %s, name it: t = %s ...; plot t",
                      newest->name, printed->name, printed->name);
        }
    }
    if (!newest) {
        call->session->fault.example = call->command->example;
        return error_set(err, "plot needs a data set, a run or a table, and there is none yet");
    }
    call->arguments = xrealloc(call->arguments, 1, sizeof *call->arguments);
    call->arguments[call->argument_count++] =
        (struct argument){.text = xstrdup(newest->name), .value = value_retain(newest->value)};
    return true;
}

static bool plot(struct call *call, struct error *err)
{
    const char *path = settings_word(&call->settings, &option_to);
    if (path && !plot_check_path(path, err)) {
        return false;
    }
    if (call->argument_count == 0 && !take_newest(call, err)) {
        return false;
    }
    struct objects objects = {0};
    struct figure figure = {0};
    const bool ok = draw(&figure, &objects, call, err) &&
                    plot_apply_options(&figure, &call->settings, objects.table_count > 0, err) &&
                    deliver(&figure, call, err);
    figure_free(&figure);
    for (size_t i = 0; i < objects.run_count; i++) {
        free(objects.labels[i]);
    }
    return ok;
}

const struct command command_plot = {
    .name = "plot",
    .group = GROUP_BASICS,
    .usage = "plot [OBJECT]... [to=FILE] [OPTION=VALUE]...",
    .summary = "draw runs, tables, a data set, or a list's histogram",
    .manual =
        "'plot' alone draws the newest object. The picture opens in a window if there is a "
        "display and gnuplot can open one. Otherwise it is drawn as text, which needs no gnuplot. "
        "to=FILE writes it to a file.\n\n"
        "A run is drawn as its test error at each step, with its stages marked. A line shows the "
        "best possible error or, for loaded data, the error of guessing. Several runs share one "
        "picture. A single run of cover, erm, ftpl, ftrl or pate shows what the method did, such "
        "as its candidates, its noisy votes or its tree; add y=error for its curve.\n\n"
        "A data set is drawn as a scatter plot. 'plot data run' adds the run's boundary and test "
        "error, and shades the side that it calls +1. You may name several runs. The first also "
        "shows the members of its committee, and a cross on each public row that it labelled "
        "wrongly while learning. With to=FILE.gif, its boundary moves as it did during the "
        "run.\n\n"
        "A table is drawn as curves, with a band or bars if it has the columns low and high. "
        "Further tables are drawn over the first, so you can lay a theory over a measurement.\n\n"
        "'plot t x=n y=eps z=error contour=0.1' draws a table as a heat map. Each pair of x and y "
        "gets a cell, whose colour shows z. contour= adds a line where z has that value. All "
        "panels share one colour bar.\n\n"
        "A list of numbers is drawn as a histogram of its density. Several lists share one "
        "picture.\n\n"
        "nldp makes an axis logarithmic when its values call for it, and then gives 0 a place of "
        "its own at the low end. guide= makes both axes logarithmic, unless you give log=.",
    .example = "generate mixture d=50 n=2000 test=2000\n"
               "learn selftrain eps=1\n"
               "plot run\n"
               "plot data run",
    .words = {{"OBJECT", WORD_OBJECT, NEED_OPTIONAL, .repeats = true,
               .kinds = VALUE_OBJECT | VALUE_NUMBERS}},
    .options = OPTION_TABLE(&option_to, &option_x, &option_y, &option_z, &option_by, &option_panel,
                            &plot_option_size, &plot_option_log, &plot_option_title,
                            &plot_option_xlabel, &plot_option_ylabel, &plot_option_zlabel,
                            &plot_option_xrange, &plot_option_yrange, &plot_option_zrange,
                            &plot_option_contour, &plot_option_style, &plot_option_guide,
                            &plot_option_guess, &plot_option_xguess, &option_bins),
    .run = plot,
};

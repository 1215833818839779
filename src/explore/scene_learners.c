/* The scene of some learners on one data set: a scatter for each, and their errors.
 *
 * Generated data is drawn again, from its own randomness, with the options that the knobs give it.
 * So the rows and w* stay as far as those options allow. */
#include "base/memory.h"
#include "data/generator.h"
#include "data/split.h"
#include "explore/scene.h"
#include "learn/learner.h"
#include "run/measure.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DRAWS = 16 };

/* Returns the name of the generator's option that `knob` turns. */
static const char *data_option(const struct knob *knob)
{
    const char *dot = strchr(knob->name, '.');
    return dot ? dot + 1 : knob->name;
}

static void write_data(const struct scene *scene, const struct position *position, struct text *out)
{
    text_printf(out, SCENE_RESULT " = generate %s like=%s", scene->data->generator->name,
                scene->data_name);
    for (size_t i = 0; i < scene->knob_count; i++) {
        if (scene->knobs[i].of_data && position->values[i].given) {
            knob_write(&scene->knobs[i], data_option(&scene->knobs[i]), &position->values[i], out);
        }
    }
    text_add(out, "\n");
}

/* Returns the option of the learner `type` that `knob` turns, or NULL. */
static const struct option_spec *learner_option(const struct learner_type *type,
                                                const struct knob *knob)
{
    return knob->of_data ? NULL : option_find(type->options, knob->name);
}

/* Returns the options that `position` gives to the learner `type`, from which its rules tell what
 * applies. A value that the learner would refuse is left out here, and `learn` will say why. The
 * caller frees the settings. */
static struct settings settings_at(const struct scene *scene, const struct position *position,
                                   const struct learner_type *type)
{
    struct settings settings = {0};
    for (size_t i = 0; i < scene->knob_count; i++) {
        const struct knob *knob = &scene->knobs[i];
        const struct knob_value *value = &position->values[i];
        const struct option_spec *spec = learner_option(type, knob);
        struct error ignored;
        bool put = true;
        if (!spec || !value->given || spec->type != knob->spec.type) {
            continue;
        }
        if (knob_is_numeric(knob)) {
            put = settings_put_number(&settings, spec, value->number, &ignored);
        } else if (spec->type == OPTION_CHOICE) {
            put = settings_put_word(&settings, spec, knob->spec.choices[(size_t)value->number],
                                    &ignored);
        }
        if (!put) {
            settings_remove(&settings, spec->name);
        }
    }
    return settings;
}

/* Writes the `learn` of one learner. As in a sweep, it gets only the options that apply to it. */
static void write_learn(const struct scene *scene, const struct position *position,
                        const struct learner_type *type, const char *data, struct text *out)
{
    struct settings settings = settings_at(scene, position, type);
    struct option_context context = {type, &settings, scene->data->task, scene->data->d};
    const size_t d = scene_find_knob(scene, "d");
    if (d < MOST_KNOBS && scene->knobs[d].of_data && position->values[d].given) {
        context.d = (size_t)position->values[d].number;
    }
    text_printf(out, SCENE_RESULT "_%s = learn %s %s", type->name, type->name, data);
    for (size_t i = 0; i < scene->knob_count; i++) {
        const struct option_spec *spec = learner_option(type, &scene->knobs[i]);
        if (spec && position->values[i].given && option_applies(&context, spec)) {
            knob_write(&scene->knobs[i], spec->name, &position->values[i], out);
        }
    }
    text_printf(out, " seed=%" PRIu64 "\n", position->seed);
    settings_free(&settings);
}

static void write_commands(const struct scene *scene, const struct position *position,
                           struct scene_commands *out)
{
    const char *data = scene->data_name;
    if (scene->data->generator) {
        write_data(scene, position, &out->setup);
        data = SCENE_RESULT;
    }
    for (size_t i = 0; i < scene->plots; i++) {
        write_learn(scene, position, scene->learners[i], data, &out->body);
    }
    for (size_t i = 0; i < scene->plots; i++) {
        text_printf(&out->body, "plot %s " SCENE_RESULT "_%s\n", data, scene->learners[i]->name);
    }
}

/* A plot draws the true rule in grey, in which it would be lost among the reruns. It becomes green,
 * and a learner's workings give up that colour. */
static void colour_truth(struct figure *panel)
{
    for (size_t i = 0; i < panel->series_count; i++) {
        struct series *series = &panel->series[i];
        if (series->look.hue == HUE_GREY && series->look.dash > 0) {
            series->look.hue = HUE_GREEN;
        } else if (series->look.hue == HUE_GREEN) {
            series->look.hue = HUE_PURPLE;
        }
    }
}

static bool read_errors(const struct scene *scene, const struct session *session,
                        struct picture *picture, struct error *err)
{
    picture->panels_alike = true;
    for (size_t i = 0; i < picture->panel_count; i++) {
        const char *name = scene->learners[i]->name;
        char *variable = text_format(SCENE_RESULT "_%s", name);
        struct run *run = session_get(session, variable)->run;
        free(variable);
        if (run->data->parts[PART_TEST].count == 0) { /* and the panel would show private rows */
            return error_set(
                err,
                "explore measures errors on test rows, and %s has none; give it some with test=",
                scene->data_name);
        }
        const double error = run_error(run);
        struct series_look look = {STYLE_LINES, hue_for_curve(i), .shape = i};
        picture_add_reading(picture, "test error", name, error, look);
        picture->heading_hues[i] = look.hue;
        struct text heading = {0};
        text_printf(&heading, "%s: error %s", name, format_number(error, 3).text);
        if (run_spend(run).trust == TRUST_NONE) {
            text_add(&heading, ", not private");
        }
        figure_set_title(&picture->panels[i], text_string(&heading));
        colour_truth(&picture->panels[i]);
        text_free(&heading);
    }
    return cancel_poll(err);
}

/* Whether one of the scene's learners has an option of its own that is called as `spec` is. */
static bool clashes(const struct scene *scene, const struct option_spec *spec)
{
    for (size_t i = 0; i < scene->plots; i++) {
        const struct option_spec *other = option_find(scene->learners[i]->options, spec->name);
        if (other && other != &option_n && other != &option_m) {
            return true;
        }
    }
    return false;
}

static void add_data_knob(struct scene *scene, const struct option_spec *spec)
{
    char *name = text_format("%s%s", clashes(scene, spec) ? "data." : "", spec->name);
    const bool shown = spec != &generator_option_test && !spec->computed &&
                       (spec->type == OPTION_NUMBER || spec->type == OPTION_COUNT);
    const size_t index = scene_add_knob(scene, name, spec, shown);
    free(name);
    if (index == MOST_KNOBS) {
        return;
    }
    scene->knobs[index].of_data = true;
    if (dataset_option_counts(scene->data, spec)) {
        scene->knobs[index].spec.type = OPTION_COUNT;
        scene->knobs[index].spec.min = 1;
        scene->knobs[index].unchecked = true;
    }
    const struct settings *settings = &scene->data->settings;
    if (settings_has(settings, spec) && knob_is_numeric(&scene->knobs[index])) {
        scene->start.values[index].number = settings_number(settings, spec);
    } else if (settings_has(settings, spec) && spec->type == OPTION_CHOICE) {
        scene->start.values[index].number = (double)settings_choice(settings, spec);
    }
}

/* The order of the generator's knobs: n, then its own options, then those that all share. */
static int data_rank(const struct option_spec *spec)
{
    const struct option_spec *const order[] = {&generator_option_n,       NULL,
                                               &generator_option_flip,    &generator_option_public,
                                               &generator_option_stretch, &generator_option_shift};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (order[i] == spec) {
            return (int)i;
        }
    }
    return 1;
}

static void add_data_knobs(struct scene *scene)
{
    enum { RANKS = 6 };
    for (int rank = 0; rank < RANKS; rank++) {
        for (const struct option_spec *const *spec = scene->data->generator->options; *spec;
             spec++) {
            if (data_rank(*spec) == rank) {
                add_data_knob(scene, *spec);
            }
        }
    }
}

/* On loaded data, n= and m= can only use fewer of the rows that there are. */
static void add_rows_knob(struct scene *scene, const struct option_spec *option, enum part part)
{
    bool taken = false;
    for (size_t i = 0; i < scene->plots; i++) {
        taken |= option_find(scene->learners[i]->options, option->name) == option;
    }
    struct option_spec spec = *option;
    spec.number = spec.max = (double)scene->data->parts[part].count;
    spec.computed = NULL;
    if (taken && spec.max > 0) {
        scene_add_knob(scene, spec.name, &spec, true);
    }
}

/* Adds the options of the learner `type`. The screen gets those that apply at the start and that
 * have a value to turn from. The others are there for knobs=, and for the command line. */
static void add_learner_knobs(struct scene *scene, const struct learner_type *type)
{
    const struct settings none = {0};
    const struct option_context context = {type, &none, scene->data->task, scene->data->d};
    for (const struct option_spec *const *option = type->options; *option; option++) {
        size_t index = scene_find_knob(scene, (*option)->name);
        if (index == MOST_KNOBS) {
            index = scene_add_knob(scene, (*option)->name, *option, false);
        }
        if (index < MOST_KNOBS && *option != &option_reveal && !scene->knobs[index].of_data &&
            !isnan(scene->start.values[index].number) && option_applies(&context, *option)) {
            scene_show_knob(scene, index);
        }
    }
}

static void explain(struct scene *scene)
{
    text_add(&scene->explanation,
             "Each panel shows one method on the same rows, which are coloured by their true "
             "label. The bold line is the boundary that the method learned, and the side that it "
             "calls positive is shaded. Its error is measured on test rows that it never saw.\n\n"
             "The grey lines that appear while you rest are the same method with other noise. If "
             "they fan out, then this run owed much to luck. The grey numbers are the least and "
             "the greatest of their errors.\n\n"
             "The chart below shows the error at other values of the chosen knob, as a mean over "
             "the draws of noise so far. The markers are the runs on the screen.");
}

struct scene *scene_of_learners(const struct learner_type *const *types, size_t count,
                                const struct dataset *data, const char *data_name)
{
    struct scene *scene = xcalloc(1, sizeof *scene);
    scene->write = write_commands;
    scene->read = read_errors;
    scene->plots = count;
    scene->draws = DRAWS;
    scene->data = data;
    scene->data_name = xstrdup(data_name);
    struct text names = {0};
    for (size_t i = 0; i < count; i++) {
        scene->learners[i] = types[i];
        text_printf(&names, "%s%s", i > 0 ? "," : "", types[i]->name);
    }
    scene->subject = text_format("%s %s", text_string(&names), data_name);
    scene->title = text_format("explore %s on %s", text_string(&names),
                               data->generator ? data->generator->name : data->title);
    text_free(&names);
    if (data->generator) {
        add_data_knobs(scene);
    } else {
        add_rows_knob(scene, &option_n, PART_PRIVATE);
        add_rows_knob(scene, &option_m, PART_PUBLIC);
    }
    for (size_t i = 0; i < count; i++) {
        add_learner_knobs(scene, types[i]);
    }
    explain(scene);
    return scene;
}

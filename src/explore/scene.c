/* What all scenes share: their lists of knobs. */
#include "explore/scene.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <inttypes.h>
#include <stdlib.h>

void scene_free(struct scene *scene)
{
    if (scene) {
        free(scene->subject);
        free(scene->title);
        free(scene->data_name);
        free(scene->command);
        text_free(&scene->explanation);
        free(scene);
    }
}

/* Returns the default of `spec`, or NaN if the command works it out. */
static double default_of(const struct option_spec *spec)
{
    if (!spec->computed) {
        return spec->number;
    }
    char *end = NULL;
    const double number = strtod(spec->computed, &end);
    return end > spec->computed && *end == '\0' && spec->type != OPTION_CHOICE ? number : NAN;
}

size_t scene_add_knob(struct scene *scene, const char *name, const struct option_spec *spec,
                      bool shown)
{
    if (scene->knob_count == MOST_KNOBS) {
        return MOST_KNOBS;
    }
    const size_t index = scene->knob_count++;
    struct knob *knob = &scene->knobs[index];
    *knob = (struct knob){.spec = *spec};
    snprintf(knob->name, sizeof knob->name, "%s", name);
    snprintf(knob->help, sizeof knob->help, "%s", spec->help ? spec->help : "");
    knob->spec.name = knob->name;
    knob->spec.help = knob->spec.computed = NULL;
    scene->start.values[index].number = knob_turns(knob) ? default_of(spec) : NAN;
    if (shown) {
        scene_show_knob(scene, index);
    }
    return index;
}

size_t scene_find_knob(const struct scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->knob_count; i++) {
        const struct knob *knob = &scene->knobs[i];
        const bool as_data =
            knob->of_data && strncmp(name, "data.", 5) == 0 && strcmp(name + 5, knob->name) == 0;
        if (as_data || option_find(OPTION_TABLE(&knob->spec), name)) {
            return i;
        }
    }
    return MOST_KNOBS;
}

bool scene_need_knob(const struct scene *scene, const char *name, size_t *index, struct error *err)
{
    *index = scene_find_knob(scene, name);
    if (*index < MOST_KNOBS) {
        return true;
    }
    error_set(err, "there is no knob '%.60s' here", name);
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < scene->knob_count; i++) {
        suggestion_offer(&suggestion, scene->knobs[i].name);
    }
    for (size_t i = 0; !suggestion.best && i < scene->knob_count; i++) {
        error_append(err, "%s%s", i == 0 ? "; the knobs are " : ", ", scene->knobs[i].name);
    }
    return suggestion_append(&suggestion, err);
}

void scene_show_knob(struct scene *scene, size_t index)
{
    for (size_t i = 0; i < scene->shown_count; i++) {
        if (scene->shown[i] == index) {
            return;
        }
    }
    const size_t place = strcmp(scene->knobs[index].name, "eps") == 0 ? 0 : scene->shown_count;
    memmove(scene->shown + place + 1, scene->shown + place,
            (scene->shown_count - place) * sizeof *scene->shown);
    scene->shown[place] = index;
    scene->shown_count++;
}

void scene_write_options(const struct scene *scene, const struct position *position,
                         struct text *out)
{
    for (size_t i = 0; i < scene->knob_count; i++) {
        if (position->values[i].given) {
            knob_write(&scene->knobs[i], scene->knobs[i].name, &position->values[i], out);
        }
    }
    text_printf(out, " seed=%" PRIu64, position->seed);
}

void scene_write_command(const struct scene *scene, const struct position *position,
                         struct scene_commands *out)
{
    text_add(&out->body, scene->command);
    scene_write_options(scene, position, &out->body);
    text_add(&out->body, "\n");
}

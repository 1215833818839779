/* Filling a picture, and laying faint reruns under it. */
#include "explore/picture.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void picture_take_panel(struct picture *picture, struct figure *figure, size_t most)
{
    if (picture->panel_count >= most) {
        figure_free(&picture->panels[0]);
        picture->panel_count--;
        memmove(picture->panels, picture->panels + 1, picture->panel_count * sizeof *figure);
    }

    struct figure *panel = &picture->panels[picture->panel_count++];
    if (figure->film) {
        *panel = figure->parts[figure->part_count - 1];
        figure->part_count--;
        figure_free(figure);
    } else {
        *panel = *figure;
    }
    *figure = (struct figure){0};
}

struct reading *picture_add_reading(struct picture *picture, const char *chart, const char *label,
                                    double value, struct series_look look)
{
    if (picture->reading_count == MOST_READINGS) {
        return NULL;
    }
    struct reading *reading = &picture->readings[picture->reading_count++];
    *reading = (struct reading){.value = value, .look = look, .least = NAN, .most = NAN};
    snprintf(reading->chart, sizeof reading->chart, "%s", chart);
    snprintf(reading->label, sizeof reading->label, "%s", label);
    return reading;
}

void picture_add_caption(struct picture *picture, enum hue hue, const char *lead, const char *rest)
{
    if (picture->caption_count < MOST_CAPTIONS) {
        struct caption *caption = &picture->captions[picture->caption_count++];
        caption->hue = hue;
        snprintf(caption->lead, sizeof caption->lead, "%s", lead);
        snprintf(caption->rest, sizeof caption->rest, "%s", rest);
    }
}

/* Whether `series` is a curve that a rerun repeats. The rows and the lines of reference stay. */
static bool is_repeated(const struct series *series)
{
    return series->label && !series->look.thin && series_has_stroke(series, STROKE_LINE);
}

static void add_faint_copy(struct figure *figure, const struct series *series)
{
    static const char LABEL[] = LABEL_OF_RERUN;
    bool labelled = false;
    for (size_t i = 0; i < figure->series_count; i++) {
        labelled |= figure->series[i].label && strcmp(figure->series[i].label, LABEL) == 0;
    }
    struct series_look look = LOOK_OF_RERUN;
    if (series->look.style == STYLE_STEPS) {
        look.style = STYLE_STEPS;
    }

    struct series *copy = figure_add(figure, labelled ? NULL : LABEL, look);
    for (size_t i = 0; i < series->count; i++) {
        series_put(copy, series->points[i].x, series->points[i].y);
    }
}

/* Copies the curves of `rerun` into `figure`. Where `last_only` is set, only the last curve is
 * copied, which in a scatter is the learner's final boundary. */
static void add_faint_curves(struct figure *figure, const struct figure *rerun, bool last_only)
{
    for (size_t i = rerun->series_count; i-- > 0;) {
        if (is_repeated(&rerun->series[i])) {
            add_faint_copy(figure, &rerun->series[i]);
            if (last_only) {
                return;
            }
        }
    }
}

void picture_add_rerun(struct picture *picture, const struct picture *rerun)
{
    for (size_t i = 0; i < size_min(picture->reading_count, rerun->reading_count); i++) {
        struct reading *reading = &picture->readings[i];
        reading->least = fmin(reading->least, rerun->readings[i].value);
        reading->most = fmax(reading->most, rerun->readings[i].value);
    }
    for (size_t i = 0; i < size_min(picture->panel_count, rerun->panel_count); i++) {
        struct figure *panel = &picture->panels[i];
        const struct figure *again = &rerun->panels[i];
        add_faint_curves(panel, again, picture->panels_alike);
        for (size_t k = 0; k < size_min(panel->part_count, again->part_count); k++) {
            add_faint_curves(&panel->parts[k], &again->parts[k], false);
        }
    }
}

void picture_free(struct picture *picture)
{
    for (size_t i = 0; i < picture->panel_count; i++) {
        figure_free(&picture->panels[i]);
    }

    *picture = (struct picture){0};
}

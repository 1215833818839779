/* The scene of a randomizer: the reports of two users, who are as unlike as two users can be. */
#include "base/memory.h"
#include "explore/scene.h"
#include "study/two_users.h"
#include "view/figure/two_users_figure.h"

#include <stdlib.h>

enum { DRAWS = 16 };

static bool add_panel(struct picture *picture, const struct table *reports,
                      void (*draw)(struct figure *, const struct table *), struct error *err)
{
    struct figure figure = {0};
    draw(&figure, reports);
    const bool ok = figure_settle(&figure, err);
    if (ok) {
        picture_take_panel(picture, &figure, MOST_PANELS);
    }
    figure_free(&figure);
    return ok;
}

static bool read_reports(const struct scene *scene, const struct session *session,
                         struct picture *picture, struct error *err)
{
    (void)scene;
    static const char CHART[] = "share of right guesses";
    const struct table *reports = session_get(session, SCENE_RESULT)->table;
    const struct two_users_score score = two_users_score(reports);
    picture_add_reading(picture, CHART, "measured", score.right,
                        (struct series_look){STYLE_LINES, .hue = HUE_GREEN});
    picture_add_reading(picture, CHART, "the most that ε allows", score.limit,
                        (struct series_look){STYLE_LINES, HUE_VERMILION, .dash = 1, .thin = true});
    char *lead = text_format("Who sent it? %.1f%% of guesses are right.", 100 * score.right);
    char *rest = text_format("ε allows %.1f%%; a coin gets 50%%.", 100 * score.limit);
    picture_add_caption(picture, HUE_GREEN, lead, rest);
    free(lead);
    free(rest);
    return add_panel(picture, reports, two_users_clouds, err) &&
           add_panel(picture, reports, two_users_means, err);
}

struct scene *scene_of_randomizer(const struct randomizer_type *type)
{
    struct scene *scene = xcalloc(1, sizeof *scene);
    scene->write = scene_write_command;
    scene->read = read_reports;
    scene->plots = 1;
    scene->draws = DRAWS;
    scene->subject = xstrdup(type->name);
    scene->title = text_format("explore %s: two users, and what the server sees", type->name);
    scene->command = text_format(SCENE_RESULT " = distinguish %s", type->name);
    scene_add_knob(scene, "eps", &option_eps, true);
    if (type->gaussian || type->approximate) {
        scene_add_knob(scene, "delta", &option_delta, true);
    }
    scene_add_knob(scene, "n", &two_users_option_n, true);
    if (!type->one_number) {
        scene_add_knob(scene, "d", &two_users_option_d, true);
    }
    text_printf(
        &scene->explanation,
        "Users A and B hold opposite points, at +1 and -1. Each dot on the left is a report that "
        "one of them might send. The server sees a dot, and never its colour. As ε falls, the "
        "clouds merge, and a report says less about its sender.\n\n"
        "The server guesses the sender of each report, %s. Privacy is the promise that no guess "
        "can be right more than e^ε/(1 + e^ε) of the time. The chart below shows both numbers. A "
        "measured share may pass the limit a little, by chance.\n\n"
        "The reports are still of use. On the right, the mean of many reports comes close to the "
        "true point, though a smaller ε needs more of them. Grey lines are other draws of noise.",
        type->log_ratio ? "by the best rule that there is" : "by the side on which it falls");
    return scene;
}

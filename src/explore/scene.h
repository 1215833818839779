/* A scene: something to explore. It is a set of knobs, and a way to write their values as commands.
 *
 * Every form of `explore` is a scene, and only the scene knows which form it is. For each position
 * of the knobs, the scene's commands are run apart from the user's session (rehearsal.h), and their
 * plots become the picture. Enter hands the user those very commands, so they cannot fail to give
 * what was on the screen. */
#ifndef NLDP_EXPLORE_SCENE_H
#define NLDP_EXPLORE_SCENE_H

#include "explore/knob.h"
#include "explore/picture.h"
#include "lang/session/state.h"

/* The variable in which a scene's commands leave their data set or their table. */
#define SCENE_RESULT "kept"

/* The commands for one position, as whole lines. */
struct scene_commands {
    /* Sets SCENE_RESULT to a data set. It is not run again until its text changes. May be empty. */
    struct text setup;
    struct text body;
};

/* A scene owns its strings, and ends in scene_free. */
struct scene {
    /* Writes the commands for `position`. */
    void (*write)(const struct scene *scene, const struct position *position,
                  struct scene_commands *out);

    /* Completes `picture` from the variables that the commands have left in `session`. */
    bool (*read)(const struct scene *scene, const struct session *session, struct picture *picture,
                 struct error *err);

    char *subject;           /* as a command names it: "moment,selftrain data" */
    char *title;             /* for the top line */
    struct text explanation; /* what `?` says of the picture, in paragraphs */
    size_t plots;            /* how many of the commands' last plots are panels */
    size_t draws;            /* the most draws of the noise that a point of the curve averages */

    struct knob knobs[MOST_KNOBS];
    size_t knob_count;
    size_t shown[MOST_KNOBS]; /* the knobs that are on the screen, in order */
    size_t shown_count;
    struct position start;

    /* For a scene of learners. The data set is the caller's. */
    const struct learner_type *learners[MOST_PANELS];
    const struct dataset *data;
    char *data_name;

    char *command; /* for any other scene, the words that the knobs follow */
};

/* Returns a scene that compares `count` learners on `data`, which the variable `data_name` holds.
 * `count` is at most MOST_PANELS. */
struct scene *scene_of_learners(const struct learner_type *const *types, size_t count,
                                const struct dataset *data, const char *data_name);

/* Returns a scene in which two users send reports through the randomizer `type`. */
struct scene *scene_of_randomizer(const struct randomizer_type *type);

struct paper_result;

/* Returns a scene of the experiment that tests `result`. Fails if it has none. */
MUST_CHECK struct scene *scene_of_result(struct session *session, const struct paper_result *result,
                                         struct error *err);

/* Returns a scene of the script at `path`, whose `default` lines are the knobs. Fails if the script
 * cannot be read, or has no such line. */
MUST_CHECK struct scene *scene_of_script(struct session *session, const char *path,
                                         struct error *err);

/* Frees `scene`, which may be NULL. */
void scene_free(struct scene *scene);

/* Adds a knob called `name` for the option `spec`, standing at the option's default. A knob that is
 * `shown` goes on the screen. Returns the knob's index, or MOST_KNOBS if the scene is full. */
size_t scene_add_knob(struct scene *scene, const char *name, const struct option_spec *spec,
                      bool shown);

/* Returns the index of the knob whose name or alias is `name`, or MOST_KNOBS if there is none. */
size_t scene_find_knob(const struct scene *scene, const char *name);

/* Sets `*index` as scene_find_knob would. If there is no such knob, it fails with the nearest name,
 * or else with a list of the names. */
MUST_CHECK bool scene_need_knob(const struct scene *scene, const char *name, size_t *index,
                                struct error *err);

/* Puts knob number `index` on the screen, unless it is there. ε always goes first. */
void scene_show_knob(struct scene *scene, size_t index);

/* Adds " KEY=VALUE" to `out` for each knob that the user has set, and then the seed. */
void scene_write_options(const struct scene *scene, const struct position *position,
                         struct text *out);

/* Writes a line of the scene's `command` and those options, as the body of `out`. */
void scene_write_command(const struct scene *scene, const struct position *position,
                         struct scene_commands *out);

#endif

/* The state of a scripted learner in one run, for the files that step it, rehearse it and show it.
 */
#ifndef NLDP_LANG_SCRIPTED_SCRIPT_RUN_H
#define NLDP_LANG_SCRIPTED_SCRIPT_RUN_H

#include "lang/scripted/part.h"
#include "lang/scripted/question.h"
#include "lang/scripted/scripted_learner.h"

/* How far the learner's script has run. A step works on a copy of this, so a step that fails
 * changes nothing. */
struct script_state {
    struct machine machine;
    struct draws draws;
    enum machine_state state;
    size_t heard; /* the users who have spoken, or have been handed to a part */
    size_t parts; /* the calls of `fit` that have begun */

    /* The question that the last `ask` put to the users, the release of their reports, and the
     * reports' mean. All are NULL if the step had no `ask`. A curator has no `round`, but the
     * `exact` mean. */
    struct script_question *question;
    struct release *round;
    struct value *mean, *exact;

    struct learner_part *part; /* the part that took the last step, or NULL */
    bool fitting;              /* the script still waits for that part */
    size_t spared;             /* steps that the last step took off the part's plan */
};

/* What a dry run on made-up answers expects of a script. */
struct forecast {
    struct stage stages[LEARNER_MAX_STAGES]; /* only their names and steps */
    size_t stage_count;
    size_t private_stages; /* the stages up to the last one that hears users */
    bool crowded;          /* there were more stages than a learner can have */

    struct spend spend;  /* the worst of its parts' */
    const char *weakest; /* the part with the weakest trust, or NULL if none hears users */
    size_t crowd;        /* the fewest users that are heard at once */
    bool complete;       /* the dry run reached the script's end or its last user */
};

/* The learner's record. */
struct script_run {
    struct learner base;
    const struct scripted_learner *type;
    struct settings settings;
    struct part_host host;
    struct random_key key; /* of the draws that the users' functions make */
    struct spend charged;  /* to each user at the start; no part may spend more */
    struct forecast forecast;
    bool stage_heard; /* users have spoken in the present stage */
    struct script_state now;
    struct model model;
};

/* What a script waits for. */
enum script_wait { WAITS_FOR_NOTHING, WAITS_AT_ASK, WAITS_AT_FIT, WAITS_AT_STAGE };

/* script_step.c */

/* The instruction at which `script` waits, or with which it ended. */
const struct instruction *script_instruction(const struct script_state *script);

/* What `script` waits for. */
enum script_wait script_wait(const struct script_state *script);

/* Copies `script`, but leaves out what its last step did, unless that was a step of a part that has
 * more to do. The caller frees the copy. */
void script_state_copy(struct script_state *copy, const struct script_state *script);

/* Frees what `script` holds. */
void script_state_free(struct script_state *script);

/* Runs `script` until it waits or ends. */
MUST_CHECK bool script_run_on(struct script_state *script, struct error *err);

/* Reads the `ask` at which `script` waits into script->question. Fails if it asks more users than
 * have yet to speak. */
MUST_CHECK bool script_pose_question(const struct script_run *self, struct script_state *script,
                                     struct error *err);

/* The name of the stage that the next step of `script` belongs to, or NULL if that step goes on
 * with the present stage. The name lasts as long as the learner. */
const char *script_stage_ahead(const struct script_run *self, const struct script_state *script);

/* Words the error of a script that names more stages than a learner can have, and returns false. */
bool script_refuse_stage(struct error *err);

/* Serves as the `step` of every stage. */
bool script_step(struct learner *learner, struct error *err);

/* forecast.c */

/* Fills in `forecast` by a dry run of the learner, which has taken no step. No user is heard. Under
 * `for_shuffler`, every failure of the dry run is an error. Otherwise only a failure that no
 * answers could avoid is an error, and any other just ends the dry run. */
MUST_CHECK bool forecast_make(const struct script_run *self, bool for_shuffler,
                              struct forecast *forecast, struct error *err);

/* script_shown.c */

/* These serve as the learner's `describe`, `publish` and `list`. */
void script_describe(const struct learner *learner, struct text *out);
void script_publish(const struct learner *learner, struct named_values *out);
void script_list(struct listing *out);

#endif

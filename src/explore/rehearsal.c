/* Running a scene's commands, with all that they would show turned aside. */
#include "explore/rehearsal.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "lang/interp/script.h"
#include "view/plot/plot.h"
#include "view/print/transcript.h"

#include <stdlib.h>

/* Takes the plots of the commands, as the panels of a picture. */
struct catcher {
    struct plot_catcher base;
    struct picture *picture;
    size_t most;
};

static void catch_plot(struct plot_catcher *self, struct figure *figure)
{
    const struct catcher *catcher = (const struct catcher *)self;
    picture_take_panel(catcher->picture, figure, catcher->most);
}

static void ignore_progress(struct progress *self, struct progress_state *state)
{
    (void)self;
    (void)state;
}

/* Runs `commands` in `session`, with their plots going to `catcher` and nothing to the terminal. */
static bool run_unseen(struct session *session, const char *commands, struct catcher *catcher,
                       struct error *err)
{
    const enum transcript_use use = transcript()->use;
    const struct flags flags = session->flags;
    session->flags = (struct flags){.quiet = true, .plain = true};
    transcript_start(TRANSCRIPT_OFF);
    print_mute(true);
    plot_divert(&catcher->base);
    struct text_input input = text_input_for(commands, NULL);
    const bool ok = script_run(session, &input.input, err);
    plot_divert(NULL);
    print_mute(false);
    transcript_start(use);
    session->flags = flags;
    return ok;
}

/* Opens a session with the variables and definitions of `outer`. Each data set gets a ledger of its
 * own, which is empty and has no limit. */
static struct session *open_copy(const struct session *outer, uint64_t seed)
{
    struct session *inner = session_open_inner(outer, seed);
    inner->library = library_retain(outer->library);
    roster_update(&inner->roster, inner->library);
    for (size_t i = 0; i < outer->variables.count; i++) {
        const struct variable *variable = &outer->variables.items[i];
        struct value *value = variable->value;
        value = value->kind == VALUE_DATA ? value_data(dataset_retain(value->data))
                                          : value_retain(value);
        struct variable *copy = variables_put(&inner->variables, variable->name, value);
        copy->stamp = variable->stamp;
        copy->defined = variable->defined;
    }
    inner->variables.clock = outer->variables.clock + outer->variables.count;
    return inner;
}

/* Whether the commands that ran in `inner` charged a loaded file, or a data set of `outer`. */
static bool spent_real_budget(const struct session *inner, const struct session *outer)
{
    for (size_t i = 0; i < inner->variables.count; i++) {
        const struct variable *variable = &inner->variables.items[i];
        const struct value *value = variable->value, *own = session_get(outer, variable->name);
        if (value->kind == VALUE_DATA && value->ledger->count > 0 &&
            (value->data->origin || (own && own->data == value->data))) {
            return true;
        }
    }
    return false;
}

/* Runs `setup` in `inner`, or hands over the data set that the same setup made last time. */
static bool set_up(struct rehearsal *rehearsal, struct session *inner, const char *setup,
                   struct catcher *catcher, struct error *err)
{
    if (!*setup) {
        return true;
    }
    if (rehearsal->setup && strcmp(rehearsal->setup, setup) == 0) {
        session_set(inner, SCENE_RESULT, value_data(dataset_retain(rehearsal->data)));
        return true;
    }
    rehearsal_free(rehearsal);
    if (!run_unseen(inner, setup, catcher, err)) {
        return false;
    }
    rehearsal->setup = xstrdup(setup);
    rehearsal->data = dataset_retain(session_get(inner, SCENE_RESULT)->data);
    return true;
}

bool rehearsal_run(struct rehearsal *rehearsal, const struct position *position,
                   struct picture *picture, struct error *err)
{
    static struct progress unwatched = {ignore_progress};
    const struct scene *scene = rehearsal->scene;
    if (print_is_muted()) {
        return error_set(err, "a script that is being explored cannot itself explore");
    }
    struct scene_commands commands = {0};
    scene->write(scene, position, &commands);
    struct catcher catcher = {{catch_plot}, picture, scene->plots};
    struct session *inner = open_copy(rehearsal->session, position->seed);
    progress_line_divert(rehearsal->progress ? rehearsal->progress : &unwatched);
    outfile_discard(true);
    const bool ok = set_up(rehearsal, inner, text_string(&commands.setup), &catcher, err) &&
                    run_unseen(inner, text_string(&commands.body), &catcher, err) &&
                    scene->read(scene, inner, picture, err);
    outfile_discard(false);
    progress_line_divert(NULL);
    const struct line *line = inner->fault.line;
    if (!ok && err->kind != ERROR_INTERRUPTED && line && line->origin) {
        const char *slash = strrchr(line->origin, '/');
        error_prefix(err, "%s:%zu: ", slash ? slash + 1 : line->origin, line->number);
    }
    picture->spends = spent_real_budget(inner, rehearsal->session);
    session_close_inner(inner, rehearsal->session);
    text_free(&commands.setup);
    text_free(&commands.body);
    return ok;
}

bool rehearsal_perform(struct session *session, const char *commands, struct error *err)
{
    struct picture *unseen = xcalloc(1, sizeof *unseen);
    struct catcher catcher = {{catch_plot}, unseen, 1};
    const bool ok = run_unseen(session, commands, &catcher, err);
    picture_free(unseen);
    free(unseen);
    return ok;
}

void rehearsal_free(struct rehearsal *rehearsal)
{
    free(rehearsal->setup);
    dataset_release(rehearsal->data);
    rehearsal->setup = NULL;
    rehearsal->data = NULL;
}

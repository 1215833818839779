/* Adding a user's function, randomizer or learner to the session. */
#include "lang/interp/define.h"

#include "lang/command/vocabulary.h"
#include "lang/session/evaluate.h"

/* A default sees no variable, which could carry private rows into a learner. */
static bool read_presets(struct session *session, struct routine *routine, struct error *err)
{
    const struct definition *definition = routine->definition;
    bool read = true;
    for (size_t i = routine->least; read && i < definition->parameter_count; i++) {
        const struct expression *preset = definition->parameters[i].preset;
        struct value *value = evaluate_among(session, preset, (struct surroundings){0}, err);
        read = (value && value_need_number(value, "a default", &routine->presets[i], err)) ||
               session_blame(session, preset->span);
        value_release(value);
    }
    return read;
}

/* A command's own option would hide a parameter of its name. */
static bool check_parameters(struct session *session, const struct definition *definition,
                             struct error *err)
{
    for (size_t i = 0; definition->kind == ROUTINE_LEARNER && i < definition->parameter_count;
         i++) {
        const struct parameter *parameter = &definition->parameters[i];
        for (const struct command *const *command = session->commands; *command; command++) {
            const struct word_spec *word = command_subject_word(*command);
            if (word && word->catalog == &catalog_learners &&
                (option_find((*command)->options, parameter->name) ||
                 strcmp(parameter->name, option_seed.name) == 0)) {
                error_set(err, "%s takes %s= already; give this parameter another name",
                          (*command)->name, parameter->name);
                return session_blame(session, parameter->span);
            }
        }
    }
    return true;
}

void session_put_routine(struct session *session, const char *name, struct routine *routine)
{
    library_put(&session->library, name, routine);
    roster_update(&session->roster, session->library);
}

bool session_define(struct session *session, struct definition *definition, struct error *err)
{
    struct span fault = {0};
    struct routine *routine = routine_new(definition, &fault, err);
    const bool valid =
        routine && roster_admits(session->library, routine, &fault, err)
            ? check_parameters(session, definition, err) && read_presets(session, routine, err)
            : session_blame(session, fault);
    if (valid) {
        session_put_routine(session, definition->name, routine);
    }
    routine_release(routine);
    return valid;
}

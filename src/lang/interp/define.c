/* Adding a user's function, randomizer, learner or generator to the session. */
#include "lang/interp/define.h"

#include "lang/command/vocabulary.h"
#include "lang/session/evaluate.h"

/* Evaluates the defaults of the routine's parameters. A default sees no variable, since a variable
 * could carry private rows into a learner. */
static bool read_presets(struct session *session, struct routine *routine, struct error *err)
{
    const struct definition *definition = routine->definition;
    for (size_t i = routine->least; i < definition->parameter_count; i++) {
        const struct expression *preset = definition->parameters[i].preset;
        struct value *value = evaluate_among(session, preset, (struct surroundings){0}, err);
        const bool read = value && value_need_number(value, "a default", &routine->presets[i], err);
        value_release(value);
        if (!read) {
            return session_blame(session, preset->span);
        }
    }
    return true;
}

/* Fails if a learner's parameter has the name of an option of `learn`, `sweep` or another command
 * that runs learners, and likewise for a generator, `generate` and `explore`. The command's own
 * option would hide the parameter. The name beta is allowed, since many algorithms have a β;
 * `solve` then asks for method.beta= or solve.beta=. */
static bool check_parameters(struct session *session, const struct definition *definition,
                             struct error *err)
{
    const struct catalog *catalog =
        definition->kind == ROUTINE_LEARNER ? &catalog_learners : &catalog_generators;
    for (size_t i = 0; routine_takes_options(definition->kind) && i < definition->parameter_count;
         i++) {
        const struct parameter *parameter = &definition->parameters[i];
        for (const struct command *const *command = session->commands; *command; command++) {
            const struct word_spec *word = command_subject_word(*command);
            const bool turns_it = definition->kind == ROUTINE_GENERATOR &&
                                  (*command)->further == FURTHER_SWEPT && (*command)->reads_further;
            if ((turns_it || (word && word->catalog == catalog)) &&
                strcmp(parameter->name, "beta") != 0 &&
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
    if (!routine || !roster_admits(session->library, routine, &fault, err)) {
        routine_release(routine);
        return session_blame(session, fault);
    }
    const bool valid =
        check_parameters(session, definition, err) && read_presets(session, routine, err);
    if (valid) {
        session_put_routine(session, definition->name, routine);
    }
    routine_release(routine);
    return valid;
}

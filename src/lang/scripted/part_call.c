/* Reading the method, the count and the options of a call of `fit`. */
#include "base/memory.h"
#include "base/suggest.h"
#include "lang/machine/calls.h"
#include "lang/scripted/part.h"
#include "lang/scripted/scripted_class.h"
#include "lang/scripted/scripted_learner.h"
#include "lang/scripted/scripted_loss.h"
#include "lang/scripted/scripted_randomizer.h"
#include "learn/local/moment.h"
#include "learn/public/inner.h"
#include "learn/registry.h"

enum { ARGUMENT_METHOD, ARGUMENT_COUNT, FIRST_OPTION };

/* The word that `value` stands for, or NULL if it is not one word. */
static const char *word_of(const struct value *value)
{
    if (value->kind == VALUE_FUNCTION) {
        return value->function;
    }
    if (value->kind == VALUE_TEXTS && value->count == 1) {
        return value->texts[0];
    }
    if (value->kind == VALUE_NUMBERS && value->count == 1 && value->role == ROLE_TRUTHS) {
        return option_no_yes[value->numbers[0] != 0];
    }
    return NULL;
}

/* The user's definition of this `kind` called `name`, among those that the run started with. */
static const struct routine *own_routine(const struct part_host *host, const char *name,
                                         enum routine_kind kind)
{
    for (size_t i = 0; i < host->sources->count; i++) {
        const struct routine *routine = host->sources->routines[i];
        if (routine->definition->kind == kind && strcmp(routine->name.text, name) == 0) {
            return routine;
        }
    }
    return NULL;
}

static bool read_method(struct learner_part *part, const struct part_host *host,
                        const struct value *value, struct error *err)
{
    const char *name = word_of(value);
    if (!name) {
        return error_set(err, "fit takes a method first, as in fit(moment, n), and not %s",
                         value_noun(value).text);
    }
    const struct routine *routine = own_routine(host, name, ROUTINE_LEARNER);
    if (routine) {
        part->own_method = scripted_learner_new(host->sources->library, routine);
    }
    part->type = routine ? &part->own_method->type : learner_built_in(name);
    if (part->type) {
        part->name = part->type->name;
        return true;
    }
    if (learner_find(name, err)) {
        error_set(err, "fit can run %.60s only if the script writes out that name", name);
    }
    return false;
}

static bool refuse_own_class(struct error *err)
{
    return error_set(err, "fit returns weights, and a class of your own has none; use 'learn'");
}

/* Sets the option `spec` to `word`. A definition of the user's is taken as it was when the run
 * started, whatever the session calls by that name now. */
static bool put_word(struct learner_part *part, const struct part_host *host,
                     const struct option_spec *spec, const char *word, struct error *err)
{
    struct library *library = host->sources->library;
    const struct routine *learner = own_routine(host, word, ROUTINE_LEARNER);
    const struct routine *randomizer = own_routine(host, word, ROUTINE_RANDOMIZER);
    const struct routine *function = own_routine(host, word, ROUTINE_FUNCTION);
    struct referent referent = {0};
    if (spec->choices == base_names && learner) {
        part->own_base = scripted_learner_new(library, learner);
        referent.learner = &part->own_base->type;
    } else if (spec->choices == randomizer_names && randomizer) {
        part->own_mechanism = scripted_randomizer_new(library, randomizer);
    } else if (spec->choices == margin_loss_names && function && can_be_loss(function)) {
        part->own_loss = scripted_loss_new(library, function);
        referent.loss = &part->own_loss->loss;
    } else if (spec->choices == class_names && function && can_be_class(function)) {
        return refuse_own_class(err);
    } else {
        if (!settings_put_word(&part->settings, spec, word, err)) {
            return false;
        }
        const bool scripted = settings_referent(&part->settings, spec).script ||
                              (spec->choices == randomizer_names && randomizer_find(word)->script);
        if (scripted) {
            return error_set(err, "fit can use %.60s only if the script writes out that name",
                             word);
        }
        return true;
    }
    settings_put_referent(&part->settings, spec, word, referent);
    return true;
}

/* The option of the part's method called `name`. Fails if there is none that `fit` may set. */
static const struct option_spec *find_option(const struct learner_part *part, const char *name,
                                             struct error *err)
{
    const struct option_spec *spec = option_find(part->type->options, name);
    if (option_find(OPTION_TABLE(&option_eps, &option_delta, &option_trust, &option_reveal),
                    name)) {
        error_set(err, "fit takes no %s=, since every part has the run's own", name);
    } else if (spec == &option_n) {
        error_set(err, "fit takes no n=, since its count says how many users the part hears");
    } else if (spec == &option_start_from || spec == &option_start_angle) {
        error_set(err, "fit takes no %s=; give the first guess as w=", name);
    } else if (spec) {
        return spec;
    } else {
        struct suggestion suggestion = {.wrong = name};
        for (const struct option_spec *const *other = part->type->options; *other; other++) {
            suggestion_offer(&suggestion, (*other)->name);
        }
        error_set(err, "%s has no option '%.60s'", part->name, name);
        suggestion_append(&suggestion, err);
    }
    return NULL;
}

static bool read_option(struct learner_part *part, const struct part_host *host, const char *name,
                        const struct value *value, bool *by_numbers, struct error *err)
{
    if (!name) {
        return error_set(err,
                         "after its count, fit takes options by name, as in fit(stwn, 0, w=w)");
    }
    const struct option_spec *spec = find_option(part, name, err);
    if (!spec) {
        return false;
    }
    if (spec->type == OPTION_MATRIX) {
        return refuse_own_class(err);
    }
    const char *word = word_of(value);
    if (spec->type != OPTION_NUMBER && spec->type != OPTION_COUNT && spec->type != OPTION_NUMBERS) {
        if (!word) {
            return error_set(err, "%s must be a word, not %s", name, value_noun(value).text);
        }
        return put_word(part, host, spec, word, err);
    }
    if (value->kind == VALUE_TEXTS && word) {
        return error_set(err, "%s= takes numbers, and there is no variable '%.60s' here", name,
                         word);
    }
    if (value->kind != VALUE_NUMBERS || (spec->type != OPTION_NUMBERS && value->count != 1)) {
        return error_set(err, "%s must be %s, not %s", name,
                         spec->type == OPTION_NUMBERS ? "a list of numbers" : "one number",
                         value_noun(value).text);
    }
    *by_numbers = !settings_put_numbers(&part->settings, spec, value->numbers, value->count, err);
    return !*by_numbers;
}

/* Gives the part the run's `option`, if the run was given it and the part's other options allow it.
 */
static void inherit(struct learner_part *part, const struct part_host *host,
                    const struct option_spec *option)
{
    struct setting *given = (struct setting *)settings_find(host->setup.settings, option->name);
    const struct option_spec *own = option_find(part->type->options, option->name);
    if (!given || own != option || settings_has(&part->settings, option)) {
        return;
    }
    settings_merge(&part->settings, &(struct settings){given, 1});
    const struct option_context context = {part->type, &part->settings, host->setup.task,
                                           host->setup.d};
    struct error refusal;
    if (!option_rules_check(&context, &refusal)) {
        settings_remove(&part->settings, option->name);
    }
}

/* Fails unless the part's count suits its method, and that many users have yet to speak. */
static bool check_count(const struct learner_part *part, const struct part_host *host,
                        struct error *err)
{
    const bool public = part->type->access(&part->settings) == ACCESS_PUBLIC;
    if (public && part->users.count > 0) {
        return error_set(err, "%s reads only the public rows, so its count is 0, as in fit(%s, 0)",
                         part->name, part->name);
    }
    if (!public && part->users.count == 0) {
        return error_set(err, "%s needs at least one user, and this count is 0", part->name);
    }
    return check_unheard(part->users, host->setup.users.count, err);
}

static bool read_arguments(struct learner_part *part, const struct part_host *host,
                           const struct machine *machine, bool *by_numbers, struct error *err)
{
    struct operand *operands = machine_operands(machine);
    const struct arguments given = {operands, part->call->takes, part->call->named, 0};
    struct value room;
    if (given.count < FIRST_OPTION || arguments_label(given, ARGUMENT_COUNT)) {
        return error_set(err, "fit takes a method and a count of users first, without names, as in "
                              "fit(moment, n)");
    }
    if (!read_method(part, host, operand_view(&operands[ARGUMENT_METHOD], &room), err)) {
        return false;
    }
    for (size_t i = FIRST_OPTION; i < given.count; i++) {
        if (!read_option(part, host, arguments_label(given, i), operand_view(&operands[i], &room),
                         by_numbers, err)) {
            return false;
        }
    }
    inherit(part, host, &option_eps);
    inherit(part, host, &option_trust);
    inherit(part, host, &moment_option_mechanism);
    inherit(part, host, &option_delta);
    const struct option_context context = {part->type, &part->settings, host->setup.task,
                                           host->setup.d};
    if (!option_rules_check(&context, err)) {
        return false;
    }
    *by_numbers = true;
    return value_need_count(operand_view(&operands[ARGUMENT_COUNT], &room),
                            "the count of users to fit on", &part->users.count, err) &&
           check_count(part, host, err);
}

struct learner_part *part_read_call(const struct part_host *host, const struct machine *machine,
                                    size_t heard, bool *by_numbers, struct error *err)
{
    struct learner_part *part = xcalloc(1, sizeof *part);
    part->references = 1;
    part->call = machine_instruction(machine, machine->frame_count - 1);
    part->users.first = heard;
    *by_numbers = false;
    if (!read_arguments(part, host, machine, by_numbers, err)) {
        part_release(part);
        return NULL;
    }
    return part;
}

/* Calling a function through a variable, and matching named arguments with parameters. */
#include "lang/machine/calls.h"

#include "base/memory.h"
#include "lang/machine/stack.h"
#include "lang/value/functions.h"
#include "learn/registry.h"

/* The function that `value` stands for. */
static struct callee callee_in(const struct machine *machine, const struct value *value)
{
    const struct name name = name_of(value->function);
    return (struct callee){name, library_find(machine_library(machine), name),
                           function_find(name.text)};
}

struct callee callee_through_variable(const struct machine *machine, const struct instruction *call)
{
    if (call->through > 0) {
        const struct operand *local = &machine->locals[call->through - 1];
        if (local->kind == OPERAND_VALUE && local->value->kind == VALUE_FUNCTION) {
            return callee_in(machine, local->value);
        }
    }
    const struct callee own = {call->name, library_find(machine_library(machine), call->name),
                               call->function};
    const struct globals *globals = machine_globals(machine);
    if (own.routine || own.function || call->through > 0 || !globals) {
        return own;
    }
    const struct variable *variable = variables_recall(globals->variables, call->name);
    if (variable && variable->value->kind == VALUE_FUNCTION) {
        return callee_in(machine, variable->value);
    }
    return own;
}

struct value *bare_value(const struct machine *machine, const struct instruction *instruction)
{
    const struct library *library = machine_library(machine);
    const char *name = instruction->name.text;
    if (instruction->bare == BARE_NOTHING) {
        return NULL;
    }
    if (library_find(library, instruction->name) || function_find(name) || learner_built_in(name)) {
        return value_function(name);
    }
    if (instruction->bare == BARE_WORD && !library_find(library, name_of("fit"))) {
        return value_text(name);
    }
    return NULL;
}

const char *arguments_label(struct arguments given, size_t index)
{
    if (!given.named) {
        return NULL;
    }
    return given.named->children[given.named->count - given.count + index]->label;
}

/* A function's parameters, and which argument each has been given. */
struct matching {
    const char *usage; /* such as "clip(x, radius=1)" */
    struct span names[MOST_PARAMETERS];
    size_t count;
    const struct operand *matched[MOST_PARAMETERS];
};

/* Matches each argument with a parameter, and fails unless the first `least` all have one. */
static bool match(struct matching *matching, struct arguments given, size_t least,
                  struct error *err)
{
    for (size_t i = 0; i < given.count; i++) {
        const char *label = arguments_label(given, i);
        size_t place = label ? 0 : given.skipped + i;
        while (label && place < matching->count && !span_is(matching->names[place], label)) {
            place++;
        }
        if (place >= matching->count && label) {
            error_set(err, "%s has no parameter called %.60s", matching->usage, label);
            return false;
        }
        if (place >= matching->count) {
            error_set(err, "%s cannot take %zu arguments", matching->usage,
                      given.skipped + given.count);
            return false;
        }
        if (place < given.skipped || matching->matched[place]) {
            error_set(err, "%s is given %.60s twice, by its position and by its name",
                      matching->usage, label);
            return false;
        }
        matching->matched[place] = &given.operands[i];
    }
    for (size_t i = given.skipped; i < least; i++) {
        if (!matching->matched[i]) {
            error_set(err, "%s needs a value for %.*s", matching->usage,
                      span_quoted(matching->names[i]), matching->names[i].start);
            return false;
        }
    }
    return true;
}

bool arguments_arrange(struct arguments given, const struct routine *routine, struct operand *all,
                       struct error *err)
{
    const struct definition *definition = routine->definition;
    const size_t count = given.named ? routine->least : given.skipped + given.count;
    if (!routine_check_count(routine, count, err)) {
        return false;
    }
    struct text usage = {0};
    routine_describe(routine, &usage);
    struct matching matching = {text_string(&usage), .count = definition->parameter_count};
    for (size_t i = 0; i < matching.count; i++) {
        matching.names[i] = span_of(definition->parameters[i].name);
    }
    const bool matched = match(&matching, given, routine->least, err);
    text_free(&usage);
    for (size_t i = given.skipped; matched && i < matching.count; i++) {
        all[i] = matching.matched[i] ? *matching.matched[i] : operand_number(routine->presets[i]);
    }
    return matched;
}

bool enter_by_names(struct machine *machine, const struct instruction *call,
                    const struct routine *routine, struct error *err)
{
    const struct arguments given = {machine->top - call->takes, call->takes, call->named, 0};
    struct operand all[MOST_PARAMETERS];
    if (!arguments_arrange(given, routine, all, err)) {
        return false;
    }
    machine->top -= call->takes; /* `all` takes over their references */
    machine_enter(machine, routine, &routine->code, 0);
    memcpy(machine->locals, all, routine->definition->parameter_count * sizeof *all);
    return true;
}

bool order_by_names(struct machine *machine, const struct instruction *call, struct error *err)
{
    struct operand *operands = machine->top - call->takes;
    struct matching matching = {.usage = call->function->usage};
    struct scanner scanner = scanner_over(span_of(strchr(matching.usage, '(') + 1));
    do {
        scanner_skip(&scanner);
        matching.names[matching.count++] = scanner_name(&scanner);
    } while (scanner_take(&scanner, ","));
    const size_t least = size_min(call->takes, matching.count);
    if (!match(&matching, (struct arguments){operands, call->takes, call->named, 0}, least, err)) {
        return false;
    }
    struct operand ordered[MOST_PARAMETERS];
    for (size_t i = 0; i < least; i++) {
        ordered[i] = *matching.matched[i];
    }
    memcpy(operands, ordered, least * sizeof *ordered);
    return true;
}

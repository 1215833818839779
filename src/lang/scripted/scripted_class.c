/* Running a user's rule on a sealed machine, and compiling the rule of a saved model. */
#include "lang/scripted/scripted_class.h"

#include "base/memory.h"
#include "base/work.h"
#include "lang/machine/backtrace.h"
#include "lang/machine/dispatch.h"
#include "lang/scripted/device.h"
#include "lang/syntax/parser.h"

#include <math.h>
#include <stdlib.h>

/* The work that one call may do. A rule is called for every hypothesis on every row, so it gets
 * less than the function of an `ask`. These limits decide the labels that saved models give, and so
 * must never fall. */
enum { RULE_TURNS = 20000, RULE_ELEMENTS = 1000000, RULE_BYTES = 8000000 };

enum { ARGUMENT_P = 1, RULE_ARGUMENTS = 2, MOST_DEFINITIONS = 10000 };

/* A rule, with the routines that it runs. */
struct scripted_rule {
    struct rule rule;
    struct sources sources;
};

static bool takes_row_and_parameters(const struct routine *routine)
{
    const struct definition *definition = routine->definition;
    return definition->kind == ROUTINE_FUNCTION && routine->least <= RULE_ARGUMENTS &&
           definition->parameter_count >= RULE_ARGUMENTS;
}

bool can_be_class(const struct routine *routine)
{
    return takes_row_and_parameters(routine) && !class_built_in(routine->definition->name);
}

/* Sets `*value` to the one number that the device's routine returns for the row `x`. */
static bool call_on(struct device *device, const double *x, double *value, struct error *err)
{
    struct device_result result;
    if (!device_call(device, x, &result, err)) {
        return false;
    }
    if (result.count != 1) {
        error_set(err, "a rule returns one number, or yes or no, and %.60s returns %s numbers",
                  device->routine->name.text, format_count(result.count).text);
        backtrace_write(&device->machine, err);
        return false;
    }
    *value = result.numbers[0];
    return true;
}

/* Serves as the rule's `apply`. A call that Ctrl-C had cut short would pass for the label -1, so
 * the cancel is put off until all the rows are done. */
static bool apply(const struct rule *rule, const double *p, size_t width,
                  const struct points *points, double *values, struct error *err)
{
    const struct sources *sources = &((const struct scripted_rule *)rule)->sources;
    struct device device;
    device_open(&device, sources->library, sources->routines[0], points->d);
    device.machine.around.draws = NULL;
    device.machine.around.most_turns = RULE_TURNS;
    device.machine.around.most_elements = RULE_ELEMENTS;
    device.most_bytes = RULE_BYTES;
    device.arguments[ARGUMENT_P] = operand_take(value_lent(p, width, 0, NULL));
    device.argument_count = RULE_ARGUMENTS;

    struct error unseen;
    bool ok = true;
    cancel_put_off(true);
    for (size_t i = 0; ok && i < points->count; i++) {
        if (!call_on(&device, points_at(points, i), &values[i], err ? err : &unseen)) {
            values[i] = NAN;
            ok = !err;
        }
    }
    cancel_put_off(false);
    device_close(&device);
    return ok;
}

static void destroy(struct model_shared *shared)
{
    sources_free(&((struct scripted_rule *)shared)->sources);
    free(shared);
}

/* Returns the rule for `routine`, a function in `library`. The caller holds the one reference. */
static struct rule *rule_new(struct library *library, const struct routine *routine)
{
    struct scripted_rule *made = xcalloc(1, sizeof *made);
    made->sources = sources_of(library, routine);
    made->rule = (struct rule){{1, destroy}, routine->name.text, made->sources.text, apply};
    return &made->rule;
}

struct own_class *scripted_class_new(struct library *library, const struct routine *routine)
{
    struct own_class *class = xcalloc(1, sizeof *class);
    *class = own_class_of(rule_new(library, routine));
    return class;
}

void scripted_class_free(struct own_class *class)
{
    if (class) {
        model_shared_release(&class->rule->shared);
    }
    free(class);
}

/* Serves as the parser's word_classifier. In a saved model no word is a command. */
static struct word_class no_command(const struct command *const *commands, struct span word,
                                    struct error *err)
{
    (void)commands;
    if (err) {
        error_set(err, "'%.*s' has no meaning in a model", span_quoted(word), word.start);
    }
    return (struct word_class){0};
}

/* Works out the defaults of the routine's parameters, within the limits of one call. */
static bool read_presets(struct routine *routine, struct error *err)
{
    const struct definition *definition = routine->definition;
    bool ok = true;
    for (size_t i = routine->least; ok && i < definition->parameter_count; i++) {
        struct code code = compile_expression(definition->parameters[i].preset);
        struct machine machine = {
            .around = {.most_turns = RULE_TURNS, .most_elements = RULE_ELEMENTS}};
        struct value room;
        machine_start(&machine, &code);
        memory_begin_allowance(RULE_BYTES);
        ok = machine_run(&machine, err) == MACHINE_DONE && cancel_poll(err) &&
             value_need_number(operand_view(&machine.result, &room), "a default",
                               &routine->presets[i], err);
        memory_end_allowance();
        machine_free(&machine);
        code_free(&code);
    }
    return ok;
}

/* Compiles `statement`, which must be a definition, into `*library`. */
static bool add_definition(struct library **library, const struct statement *statement,
                           struct error *err)
{
    if (statement->kind != STATEMENT_DEFINE) {
        return error_set(err, "line %zu is no definition, and a model may hold nothing else",
                         statement->line->number);
    }
    const char *name = statement->definition->name;
    if (library_find(*library, name_of(name))) {
        return error_set(err, "%.60s is defined twice", name);
    }
    if (*library && (*library)->count == MOST_DEFINITIONS) {
        return error_set(err, "there are more than %s definitions",
                         format_count(MOST_DEFINITIONS).text);
    }
    struct span fault;
    struct routine *routine = routine_new(statement->definition, &fault, err);
    const bool ok = routine && read_presets(routine, err);
    if (ok) {
        library_put(library, name, routine);
    }
    routine_release(routine);
    return ok;
}

/* Compiles every statement of `script` into `*library`, which the caller releases. */
static bool read_definitions(struct library **library, const char *script, struct error *err)
{
    struct text_input input = text_input_for(script, "the model's script");
    struct parser parser = {.input = &input.input, .classify = no_command};
    enum read_result result = READ_LINE;
    while (result == READ_LINE) {
        struct statement *statement = NULL;
        result = parser_next(&parser, &statement, err);
        if (result == READ_LINE && !add_definition(library, statement, err)) {
            result = READ_FAILED;
        }
        statement_free(statement);
    }
    parser_reset(&parser);
    return result == READ_END;
}

struct rule *scripted_rule_compile(const char *script, struct error *err)
{
    struct library *library = NULL;
    struct rule *rule = NULL;
    if (read_definitions(&library, script, err)) {
        if (library && takes_row_and_parameters(library->routines[0])) {
            rule = rule_new(library, library->routines[0]);
        } else {
            error_set(err, "the first definition must be a function of x and p");
        }
    }
    library_release(library);
    return rule;
}

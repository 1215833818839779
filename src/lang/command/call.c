/* What a handler may ask of its call. */
#include "lang/command/call.h"

#include "lang/command/command.h"
#include "lang/session/diagnostics.h"
#include "lang/session/state.h"

#include <stdlib.h>
#include <string.h>

const struct argument *call_argument(const struct call *call, size_t word)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].word == word) {
            return &call->arguments[i];
        }
    }
    return NULL;
}

struct value *call_object(const struct call *call, const char *option)
{
    for (size_t i = 0; i < call->object_count; i++) {
        if (strcmp(call->objects[i].key, option) == 0) {
            return call->objects[i].value;
        }
    }
    return NULL;
}

void call_yield(struct call *call, struct value *result)
{
    value_release(call->result);
    call->result = result;
}

bool call_yield_table(struct call *call, struct table *table)
{
    if (table) {
        call_yield(call, value_table(table));
    }
    return table != NULL;
}

bool call_pass_option(struct call *call, const struct learner_type *type,
                      const struct option_spec *option, struct error *err)
{
    const struct setting *given = settings_find(&call->settings, option->name);
    if (!given) {
        return true;
    }
    const struct option_spec *own = option_find(type->options, option->name);
    if (!own) {
        return error_blame(err, option->name, "%s takes no %s=", type->name, option->name);
    }
    if (given->count != 1) {
        return error_blame(err, option->name, "%s takes one value here, not a list", option->name);
    }
    if (option->type == OPTION_CHOICE) {
        return settings_put_word(&call->subject_settings, own, given->words[0], err);
    }
    return settings_put_number(&call->subject_settings, own, given->numbers[0], err);
}

const char *call_result_name(const struct call *call, enum value_kind kind)
{
    if (call->statement->name || call->command->result != RESULT_STORED) {
        return call->statement->name;
    }
    return value_default_name(kind);
}

struct run *call_own_run(struct call *call, const struct argument *argument, struct error *err)
{
    enum { VARIABLE_AND_ARGUMENT = 2 }; /* the references to a run that nothing else shares */
    struct value *value = argument->value;
    if (session_get(call->session, argument->text) != value) {
        error_set(err, "%s needs the name of a run, not '%.60s'", call->command->name,
                  argument->text);
        return NULL;
    }
    if (value->references > VARIABLE_AND_ARGUMENT) {
        struct run *clone = run_clone(value->run, err);
        if (!clone) {
            return NULL;
        }
        call->arguments[argument - call->arguments].value = value_run(clone, value->ledger);
        value_release(value);
    }
    session_set(call->session, argument->text, value_retain(argument->value));
    return argument->value->run;
}

void call_replay(struct call *call, const char *format, ...)
{
    struct text lines = {0};
    text_add(&lines, call->replay ? call->replay : "");
    const size_t before = lines.length;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&lines, format, arguments);
    va_end(arguments);
    text_add(&lines, lines.length > before ? "\n" : "");
    free(call->replay);
    call->replay = text_take(&lines);
}

void call_replay_as(struct call *call, const char *command)
{
    const struct statement *statement = call->statement;
    const struct span before = span_between(statement->span.start, statement->command_span.start);
    const struct span after =
        span_between(span_end(statement->command_span), span_end(statement->span));
    call_replay(call, "%.*s%s%.*s", (int)before.length, before.start, command, (int)after.length,
                after.start);
}

void call_warn(const struct call *call, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    report_warning(call->session, call->statement, text_string(&message));
    text_free(&message);
}

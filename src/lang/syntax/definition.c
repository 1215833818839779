/* Reading the head of a definition, and keeping its source. */
#include "lang/syntax/definition.h"

#include "base/memory.h"

#include <string.h>

struct definition *definition_new(enum routine_kind kind, struct line *first)
{
    struct definition *definition = xcalloc(1, sizeof *definition);
    *definition = (struct definition){.references = 1, .kind = kind};
    definition_add_line(definition, first);
    return definition;
}

void definition_add_line(struct definition *definition, struct line *line)
{
    definition->lines = xgrow(definition->lines, definition->line_count, sizeof line);
    definition->lines[definition->line_count++] = line_retain(line);
}

void definition_finish(struct definition *definition, const char *start, const char *end)
{
    struct text source = {0};
    for (size_t i = 0; i < definition->line_count; i++) {
        const struct span line = span_of(definition->lines[i]->text);
        const bool last = i + 1 == definition->line_count;
        const struct span kept =
            span_between(i == 0 ? start : line.start, last ? end : span_end(line));
        text_add_bytes(&source, kept.start, kept.length);
        text_add(&source, last ? "" : "\n");
    }
    definition->source = text_take(&source);
}

static bool parse_parameter(struct definition *definition, struct scanner *scanner,
                            const struct input *input, struct error *err)
{
    struct span name;
    if (!name_parse(scanner, input, "a parameter", &name, err)) {
        return false;
    }
    const size_t count = definition->parameter_count;
    for (size_t i = 0; i < count; i++) {
        if (span_is(name, definition->parameters[i].name)) {
            error_set(err, "there are two parameters called %.*s", span_quoted(name), name.start);
            return scanner_blame(scanner, name);
        }
    }
    if (count == MOST_PARAMETERS) {
        error_set(err, "there are too many parameters: the limit is %d", MOST_PARAMETERS);
        return scanner_blame(scanner, name);
    }
    definition->parameters = xrealloc(definition->parameters, count + 1, sizeof(struct parameter));
    struct parameter *parameter = &definition->parameters[definition->parameter_count++];
    *parameter = (struct parameter){.name = span_copy(name), .span = name};
    if (scanner_take(scanner, "=")) {
        parameter->preset = expression_parse(scanner, err);
        return parameter->preset != NULL;
    }
    if (routine_takes_options(definition->kind)) {
        error_set(err, "a %s's parameters are its options, and each needs a default, as in %.60s=1",
                  routine_words[definition->kind], parameter->name);
        return scanner_blame(scanner, name);
    }
    if (count > 0 && parameter[-1].preset) {
        error_set(err, "%.60s needs a default, since the parameter before it has one",
                  parameter->name);
        return scanner_blame(scanner, name);
    }
    return true;
}

bool definition_parse_head(struct definition *definition, struct scanner *scanner,
                           const struct input *input, struct error *err)
{
    if (!name_parse(scanner, input, "defined anew", &definition->name_span, err)) {
        return false;
    }
    definition->name = span_copy(definition->name_span);
    if (routine_takes_options(definition->kind) && scanner_at_end(scanner)) {
        return true;
    }
    if (!scanner_take(scanner, "(")) {
        const bool assigns = scanner_peek(scanner, 0) == '=';
        scanner_expected(scanner, "'(' and its parameters", err);
        if (assigns) { /* as in MATLAB's `function y = f(x)` */
            error_append(err, "; its result is given by 'return'");
        }
        return false;
    }
    if (!scanner_take(scanner, ")")) {
        do {
            if (!parse_parameter(definition, scanner, input, err)) {
                return false;
            }
        } while (scanner_take(scanner, ","));
        if (!scanner_take(scanner, ")")) {
            return scanner_expected(scanner, "')'", err);
        }
    }
    const size_t count = definition->parameter_count;
    if (definition->kind == ROUTINE_RANDOMIZER &&
        (count < 2 || count > 3 || definition->parameters[count - 1].preset)) {
        error_set(err, "a randomizer takes (z, eps), or (z, eps, delta), without defaults");
        return scanner_blame(scanner, span_between(definition->name_span.start, scanner->at));
    }
    return true;
}

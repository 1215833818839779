/* Matching the positional words of a statement to its command's specs. */
#include "lang/command/bind.h"

#include "base/memory.h"
#include "lang/command/bind_text.h"
#include "lang/command/replay.h"
#include "lang/command/vocabulary.h"
#include "lang/session/evaluate.h"

#include <stdlib.h>
#include <string.h>

static struct span statement_positional(const struct statement *statement, size_t index)
{
    for (size_t i = 0; i < statement->word_count; i++) {
        if (statement->words[i].key.length == 0 && index-- == 0) {
            return statement->words[i].value;
        }
    }
    return (struct span){0};
}

static size_t count_positional(const struct statement *statement)
{
    size_t count = 0;
    for (size_t i = 0; i < statement->word_count; i++) {
        count += statement->words[i].key.length == 0;
    }
    return statement->expression ? statement->expression->count : count;
}

/* How many words the specs from `first` on must have, and may have. */
struct appetite {
    size_t least, most;
};

static struct appetite appetite_from(const struct command *command, size_t first)
{
    struct appetite appetite = {0};
    bool endless = false;
    for (size_t i = first; i < command_word_count(command); i++) {
        const struct word_spec *spec = &command->words[i];
        appetite.least += spec->need == NEED_GIVEN;
        appetite.most++;
        endless = endless || spec->repeats || spec->type == WORD_EXPRESSIONS;
    }
    appetite.most = endless ? SIZE_MAX : appetite.most;
    return appetite;
}

static bool refuse_missing(struct session *session, const struct statement *statement, size_t given,
                           struct error *err)
{
    const struct word_spec *spec = statement->command->words;
    while (spec->need != NEED_GIVEN || given-- > 0) {
        spec++;
    }
    struct text choices = {0};
    if (spec->catalog) {
        catalog_describe(spec->catalog, &choices);
    } else if (spec->type == WORD_CHOICE) {
        text_add_list(&choices, spec->choices, "or");
    }
    error_set(err, "%s needs %s%s%s", statement->command->name, spec->name,
              choices.length > 0 ? ": " : "", text_string(&choices));
    text_free(&choices);
    session->fault.example = statement->command->example;
    return session_blame(session, (struct span){span_end(statement->span), 0});
}

static bool check_spacing(struct session *session, const struct statement *statement,
                          struct error *err)
{
    for (size_t i = 0; i < statement->word_count; i++) {
        const struct word word = statement->words[i];
        if (word.key.length > 0 && !word_check_filled(session, word, err)) {
            return false;
        }
        if (word.key.length == 0 && word.value.start[0] == '=') {
            error_set(err, "an option is written without spaces, as key=value");
            return session_blame(session, word.value);
        }
        const bool goes_on =
            i + 1 < statement->word_count && statement->words[i + 1].key.length == 0;
        if (goes_on && word.key.length > 0 && word.value.length > 1 &&
            span_end(word.value)[-1] == ',') {
            error_set(err, "a list with spaces needs brackets: write 1,2 or [1, 2]");
            return session_blame(session, word.value);
        }
    }
    return true;
}

/* As in eps=1 / 2, where the operator is taken for a word of its own. */
static const struct word *spaced_expression(const struct statement *statement)
{
    for (size_t i = 1; i < statement->word_count; i++) {
        const struct word *word = &statement->words[i];
        if (word[-1].key.length > 0 && word->key.length == 0 && word->value.length == 1 &&
            strchr("+-*/^%", word->value.start[0])) {
            return word - 1;
        }
    }
    return NULL;
}

static bool refuse_extra(struct session *session, const struct statement *statement,
                         struct span extra, struct error *err)
{
    const struct word *option = spaced_expression(statement);
    if (option) {
        error_set(err, "an expression with spaces needs parentheses, as in %.*s=(1 / 2)",
                  span_quoted(option->key), option->key.start);
        return session_blame(session, option[1].value);
    }
    error_set(err, "'%.*s' is one word too many; the usage is: %s", span_quoted(extra), extra.start,
              statement->command->usage);
    return session_blame(session, extra);
}

static bool check_shape(struct session *session, const struct statement *statement,
                        struct error *err)
{
    const struct command *command = statement->command;
    if (statement->name && command->result == RESULT_NONE) {
        error_set(err, "%s gives no result to store", command->name);
        return session_blame(session, statement->command_span);
    }
    if (!check_spacing(session, statement, err)) {
        return false;
    }
    const struct appetite appetite = appetite_from(command, 0);
    const size_t given = count_positional(statement);
    if (given > appetite.most) {
        return refuse_extra(session, statement, statement_positional(statement, appetite.most),
                            err);
    }
    return given >= appetite.least || refuse_missing(session, statement, given, err);
}

/* It takes over `text`. The pointer is valid until the next argument is added. */
static struct argument *add_argument(struct call *call, const struct word_spec *spec, char *text)
{
    call->arguments = xrealloc(call->arguments, call->argument_count + 1, sizeof *call->arguments);
    struct argument *argument = &call->arguments[call->argument_count++];
    *argument = (struct argument){.word = (size_t)(spec - call->command->words)};
    argument->text = text;
    return argument;
}

static bool bind_subjects(struct call *call, const struct word_spec *spec, struct span word,
                          struct error *err)
{
    struct value *names = word_list(call->session, word, true, err);
    bool bound = names != NULL;
    for (size_t i = 0; bound && i < names->count; i++) {
        struct argument *argument = add_argument(call, spec, xstrdup(names->texts[i]));
        bound = word_spec_index(spec, argument->text, &argument->index, err);
    }
    value_release(names);
    return bound;
}

static bool bind_text(struct call *call, const struct word_spec *spec, struct span word,
                      struct error *err)
{
    char *text = word_text(call->session, word, err);
    if (!text) {
        return false;
    }
    struct argument *argument = add_argument(call, spec, text);
    switch (spec->type) {
    case WORD_SUBJECT:
    case WORD_CHOICE:
        return word_spec_index(spec, text, &argument->index, err);
    case WORD_NAME:
        return session_check_name(call->session, text, err);
    case WORD_TEXT:
        return true;
    case WORD_OUTPUT:
        argument->path = path_expand(text);
        break;
    default:
        argument->path = session_find_file(call->session, text);
        replay_note_input(call, word, text);
    }
    return *text || error_set(err, "the name of a file cannot be empty");
}

static bool bind_number(struct call *call, const struct word_spec *spec, struct span word,
                        struct error *err)
{
    struct value *value = evaluate_text(call->session, word, err);
    struct argument *argument = add_argument(call, spec, span_copy(word));
    const bool bound = value && value_need_number(value, spec->name, &argument->number, err);
    value_release(value);
    return bound;
}

static struct value *evaluate_object(struct call *call, const struct word_spec *spec,
                                     struct span word, struct error *err)
{
    struct value *value = evaluate_text(call->session, word, err);
    if (!value || (value->kind & spec->kinds)) {
        return value;
    }
    struct text wanted = {0};
    value_kinds_describe(spec->kinds, &wanted);
    error_set(err, "%.*s is %s, but %s needs %s here", span_quoted(word), word.start,
              value_noun(value).text, call->command->name, text_string(&wanted));
    text_free(&wanted);
    value_release(value);
    return NULL;
}

static bool bind_object(struct call *call, const struct word_spec *spec, struct span word,
                        struct error *err)
{
    struct value *value = evaluate_object(call, spec, word, err);
    if (value) {
        add_argument(call, spec, span_copy(word))->value = value;
    }
    return value != NULL;
}

/* Binds the word if it is an object that fits, and leaves no trace if it is not. */
static bool try_object(struct call *call, const struct word_spec *spec, struct span word)
{
    struct error ignored;
    const bool bound = bind_object(call, spec, word, &ignored);
    session_clear_fault(call->session);
    return bound;
}

static bool try_choice(struct call *call, const struct word_spec *spec, struct span word)
{
    for (size_t i = 0; spec->type != WORD_CHOICE && spec->choices && spec->choices[i]; i++) {
        if (span_is(word, spec->choices[i])) {
            struct argument *argument = add_argument(call, spec, span_copy(word));
            argument->index = i;
            argument->is_choice = true;
            return true;
        }
    }
    return false;
}

static bool bind_word(struct call *call, const struct word_spec *spec, struct span word,
                      struct error *err)
{
    /* Without the objects, which spec a word belongs to is known only after required ones. */
    const bool placed = spec == call->command->words || spec[-1].need == NEED_GIVEN;
    const bool may_be_sourced =
        call->session->partly_checked &&
        (spec->catalog ? spec->catalog != &catalog_generators : spec->choices == randomizer_names);
    const bool names =
        ((spec->catalog && !spec->kinds) || spec->type == WORD_CHOICE) && !may_be_sourced;
    if (call->checking && !(placed && names && word_is_literal(word))) {
        return word_check(call->session, word, placed && spec->type == WORD_NUMBER, err);
    }
    const bool or_object = spec->type == WORD_OBJECT_OR_INPUT || (spec->catalog && spec->kinds);
    if ((or_object && try_object(call, spec, word)) || try_choice(call, spec, word)) {
        return true;
    }
    const bool bound = spec->type == WORD_SUBJECTS ? bind_subjects(call, spec, word, err)
                       : spec->type == WORD_NUMBER ? bind_number(call, spec, word, err)
                       : spec->type == WORD_OBJECT ? bind_object(call, spec, word, err)
                                                   : bind_text(call, spec, word, err);
    return bound || session_blame(call->session, word);
}

/* An optional word is left out where the later ones need all that is left, and an optional object
 * also where its word is none, and a later spec can have it. */
static bool bind_positional(struct call *call, struct error *err)
{
    const size_t given = count_positional(call->statement);
    size_t next = 0;
    for (size_t i = 0; i < command_word_count(call->command); i++) {
        const struct word_spec *spec = &call->command->words[i];
        const struct appetite later = appetite_from(call->command, i + 1);
        const size_t first = next;
        while (given - next > later.least && (next == first || spec->repeats)) {
            const struct span word = statement_positional(call->statement, next);
            const bool may_pass = !call->checking && spec->type == WORD_OBJECT &&
                                  spec->need != NEED_GIVEN && given - next <= later.most;
            if (may_pass && !try_object(call, spec, word) && !try_choice(call, spec, word)) {
                break;
            }
            if (!may_pass && !bind_word(call, spec, word, err)) {
                return false;
            }
            next++;
        }
        if (next == first && spec->need == NEED_NEWEST) {
            add_argument(call, spec, NULL);
        }
    }
    return true;
}

static bool refuse_without_object(struct call *call, unsigned kinds, struct error *err)
{
    struct text wanted = {0};
    value_kinds_describe(kinds, &wanted);
    error_set(err, "%s needs %s, and there is none yet", call->command->name, text_string(&wanted));
    text_free(&wanted);
    call->session->fault.example = call->command->example;
    return session_blame(call->session, call->statement->command_span);
}

static bool bind_newest(struct call *call, struct error *err)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        struct argument *argument = &call->arguments[i];
        const unsigned kinds = call->command->words[argument->word].kinds;
        if (argument->text) {
            continue;
        }
        const struct variable *newest = variables_newest(&call->session->variables, kinds);
        if (!newest) {
            return refuse_without_object(call, kinds, err);
        }
        argument->text = xstrdup(newest->name);
        argument->value = value_retain(newest->value);
    }
    return true;
}

bool bind_call(struct call *call, struct error *err)
{
    if (!check_shape(call->session, call->statement, err)) {
        return false;
    }
    const struct expression *list = call->statement->expression;
    if (!list) {
        /* A mistake in what was typed is reported before the lack of an object. */
        return bind_positional(call, err) && bind_options(call, err) &&
               (call->checking || bind_newest(call, err));
    }
    for (size_t i = 0; i < list->count; i++) {
        add_argument(call, call->command->words, span_copy(list->children[i]->span))->expression =
            list->children[i];
    }
    return true;
}

static void free_pairs(struct pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(pairs[i].key);
        value_release(pairs[i].value);
    }
    free(pairs);
}

void call_free(struct call *call)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        free(call->arguments[i].text);
        free(call->arguments[i].path);
        value_release(call->arguments[i].value);
    }
    free(call->arguments);
    settings_free(&call->settings);
    settings_free(&call->subject_settings);
    free_pairs(call->pairs, call->pair_count);
    free_pairs(call->objects, call->object_count);
    value_release(call->result);
    free(call->replay);
    for (size_t i = 0; call->found && i < call->statement->word_count; i++) {
        free(call->found[i]);
    }
    free(call->found);
}

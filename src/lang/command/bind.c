/* Matching the positional words of a statement to its command's specs. */
#include "lang/command/bind.h"

#include "base/memory.h"
#include "lang/command/bind_text.h"
#include "lang/command/replay.h"
#include "lang/command/vocabulary.h"
#include "lang/session/evaluate.h"

#include <stdlib.h>
#include <string.h>

/* The text of positional word number `index`, counting from 0 and passing over the options. */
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

/* How many positional words some specs must have, and may have. */
struct word_range {
    size_t least, most;
};

/* The range of counts for the command's word specs from number `first` on. */
static struct word_range word_range_from(const struct command *command, size_t first)
{
    struct word_range range = {0};
    bool endless = false;
    for (size_t i = first; i < command_word_count(command); i++) {
        const struct word_spec *spec = &command->words[i];
        range.least += spec->need == NEED_GIVEN;
        range.most++;
        endless = endless || spec->repeats || spec->type == WORD_EXPRESSIONS;
    }
    range.most = endless ? SIZE_MAX : range.most;
    return range;
}

/* Fails, naming the first required word that is missing when only `given` words were typed. */
static bool refuse_missing(struct session *session, const struct statement *statement, size_t given,
                           struct error *err)
{
    const struct word_spec *spec = statement->command->words;
    for (; spec->need != NEED_GIVEN || given > 0; spec++) {
        if (spec->need == NEED_GIVEN) {
            given--;
        }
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

/* Fails if a space has split an option, as in `eps = 1`, `eps= 1` or `eps=1, 2`. */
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

/* The option that is followed by a lone operator, as in `eps=1 / 2`; or NULL if there is none. */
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

/* Checks all that needs no word to be read: that a result can be stored, the spacing, and the count
 * of positional words. */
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
    const struct word_range range = word_range_from(command, 0);
    const size_t given = count_positional(statement);
    if (given > range.most) {
        return refuse_extra(session, statement, statement_positional(statement, range.most), err);
    }
    if (given < range.least) {
        return refuse_missing(session, statement, given, err);
    }
    return true;
}

/* Adds an argument for `spec` to the call, which takes over `text`. The pointer that it returns is
 * valid until the next argument is added. */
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
        argument->is_function = spec->or_function &&
                                !catalog_has(spec->catalog, text, &argument->index) &&
                                library_find(call->session->library, name_of(text));
        if (argument->is_function) {
            return true;
        }
        return word_spec_index(spec, text, &argument->index, err);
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
    if (!*text) {
        return error_set(err, "the name of a file cannot be empty");
    }
    return true;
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

/* Binds the word if it is one of the bare words that `spec` takes besides its usual type, such as
 * `session` in `save session`. Returns whether it did. */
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

/* Whether --check, which evaluates nothing, can look `word` up among the names that `spec` takes.
 * A sourced file, which --check does not read, may define methods, randomizers and generators. */
static bool can_look_up(const struct call *call, const struct word_spec *spec, struct span word)
{
    const bool may_be_scripted = spec->catalog || spec->choices == randomizer_names;
    if (may_be_scripted && call->session->partly_checked) {
        return false;
    }
    return ((spec->catalog && !spec->kinds) || spec->type == WORD_CHOICE) && word_is_literal(word);
}

/* Reads `word` as the type of `spec` directs, and adds it to the call's arguments. */
static bool bind_by_type(struct call *call, const struct word_spec *spec, struct span word,
                         struct error *err)
{
    switch (spec->type) {
    case WORD_SUBJECTS:
        return bind_subjects(call, spec, word, err);
    case WORD_NUMBER:
        return bind_number(call, spec, word, err);
    case WORD_OBJECT:
        return bind_object(call, spec, word, err);
    default:
        return bind_text(call, spec, word, err);
    }
}

/* Binds one positional word, or under --check only checks as much of it as is known. */
static bool bind_word(struct call *call, const struct word_spec *spec, struct span word,
                      struct error *err)
{
    /* --check has no objects, so after an optional word it cannot tell which spec a word is for. */
    const bool placed = spec == call->command->words || spec[-1].need == NEED_GIVEN;
    if (call->checking && !(placed && can_look_up(call, spec, word))) {
        return word_check(call->session, word, placed && spec->type == WORD_NUMBER, err);
    }
    const bool or_object = spec->type == WORD_OBJECT_OR_INPUT || (spec->catalog && spec->kinds);
    if (or_object && try_object(call, spec, word)) {
        return true;
    }
    if (try_choice(call, spec, word)) {
        return true;
    }
    if (!bind_by_type(call, spec, word, err)) {
        return session_blame(call->session, word);
    }
    return true;
}

/* Deals the positional words out to the command's specs, from the left. An optional spec gets no
 * word if the later, required specs need all the words that remain. An optional object also gets
 * none if the next word is no such object and a later spec can take it, as the 3 in `step 3`. */
static bool bind_positional(struct call *call, struct error *err)
{
    const size_t given = count_positional(call->statement);
    size_t next = 0;
    for (size_t i = 0; i < command_word_count(call->command); i++) {
        const struct word_spec *spec = &call->command->words[i];
        const struct word_range later = word_range_from(call->command, i + 1);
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

/* Fills in each NEED_NEWEST word that was left out with the newest object that fits. */
static bool bind_newest(struct call *call, struct error *err)
{
    for (size_t i = 0; i < call->argument_count; i++) {
        struct argument *argument = &call->arguments[i];
        const unsigned kinds = call->command->words[argument->word].kinds & VALUE_OBJECT;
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

/* Binds the key=value words of `call`, except those that its handler reads itself. */
static bool bind_own_options(struct call *call, struct error *err)
{
    const struct statement *whole = call->statement;
    if (!call->command->reads_further) {
        return bind_options(call, err);
    }
    struct statement own = *whole;
    own.words = xcalloc(whole->word_count, sizeof *own.words);
    own.word_count = 0;
    for (size_t i = 0; i < whole->word_count; i++) {
        char *key = span_copy(whole->words[i].key);
        if (option_find(call->command->options, key)) {
            own.words[own.word_count++] = whole->words[i];
        }
        free(key);
    }
    call->statement = &own;
    const bool bound = bind_options(call, err);
    call->statement = whole;
    free(own.words);
    return bound;
}

bool bind_call(struct call *call, struct error *err)
{
    if (!check_shape(call->session, call->statement, err)) {
        return false;
    }
    const struct expression *list = call->statement->expression;
    if (!list) {
        /* A mistake in what was typed is reported before the lack of an object. */
        if (!bind_positional(call, err) || !bind_own_options(call, err)) {
            return false;
        }
        if (call->checking) {
            return true;
        }
        return bind_newest(call, err);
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

/* Reading the key=value words of a statement, each as its option's type directs. */
#include "lang/command/bind.h"

#include "base/memory.h"
#include "lang/command/bind_text.h"
#include "lang/command/replay.h"
#include "lang/command/slips.h"
#include "lang/command/vocabulary.h"
#include "lang/session/evaluate.h"
#include "lang/session/secrets.h"

#include <stdlib.h>
#include <string.h>

/* The options that `call` may take, given the subjects among its arguments. The caller frees it. */
static struct vocabulary vocabulary_of_call(const struct call *call)
{
    const struct word_spec *word = command_subject_word(call->command);
    struct error ignored;
    size_t count = 0;
    for (size_t i = 0; i < call->argument_count; i++) {
        count += &call->command->words[call->arguments[i].word] == word && call->arguments[i].text;
    }
    struct value *names =
        call->checking && count == 0 ? NULL : value_list(VALUE_TEXTS, count, &ignored);
    count = 0;
    for (size_t i = 0; names && i < call->argument_count; i++) {
        const struct argument *argument = &call->arguments[i];
        if (&call->command->words[argument->word] == word && argument->text) {
            count += value_set_text(names, count, argument->text, &ignored);
        }
    }
    struct vocabulary vocabulary = vocabulary_for(call->command, names);
    vocabulary_add_data(&vocabulary, &call->session->variables);
    value_release(names);
    return vocabulary;
}

static struct value *read_text(struct session *session, const struct option_spec *spec,
                               struct span word, struct error *err)
{
    char *text = word_text(session, word, err);
    char *path = text && spec->type == OPTION_FILE ? path_expand(text) : NULL;
    struct value *value = text ? value_text(path ? path : text) : NULL;
    free(path);
    free(text);
    return value;
}

/* Reads `word` for the OPTION_MATRIX `spec`. The caller releases the value. A model may show a row
 * of the matrix as it is, so a matrix that is known to come from secret rows is refused. */
static struct value *read_matrix(struct session *session, const struct option_spec *spec,
                                 struct span word, struct error *err)
{
    struct value *value = evaluate_text(session, word, err);
    if (!value) {
        return NULL;
    }
    const struct span secret = secrets_find(session, word);
    if (!(value->kind & VALUE_ARRAY) || value->count == 0) {
        error_set(err, "%s must be a matrix or a list of numbers, not %s", spec->name,
                  value_noun(value).text);
    } else if (secret.length > 0) {
        error_set(err,
                  "%s= counts as public, and '%.*s' comes from private rows or test rows; use "
                  "data.public, or numbers of your own",
                  spec->name, span_quoted(secret), secret.start);
    } else {
        return value;
    }
    value_release(value);
    return NULL;
}

/* Reads `word` as a value of the type that `spec` has. The caller releases it. */
static struct value *read_value(struct session *session, const struct option_spec *spec,
                                struct span word, struct error *err)
{
    if (spec->type == OPTION_CHOICE) {
        return word_choices(session, spec, word, err);
    }
    if (spec->type == OPTION_WORDS) {
        return word_list(session, word, false, err);
    }
    if (spec->type == OPTION_TEXT || spec->type == OPTION_FILE) {
        return read_text(session, spec, word, err);
    }
    if (spec->type == OPTION_MATRIX) {
        return read_matrix(session, spec, word, err);
    }
    struct value *value = evaluate_text(session, word, err);
    const unsigned kinds = option_is_numeric(spec) ? VALUE_NUMBERS : VALUE_OBJECT;
    const bool needs_a_number = option_is_numeric(spec) && !spec->may_be_empty;
    if (!value || ((value->kind & kinds) && (value->count > 0 || !needs_a_number))) {
        return value;
    }
    error_set(err, "%s must be %s, not %s", spec->name,
              option_is_numeric(spec) ? "a number" : "a data set, a run or a table",
              value_noun(value).text);
    if (word_is_quoted(word)) {
        error_append(err, "; write it without quotes or braces");
    }
    value_release(value);
    return NULL;
}

/* Adds a pair to the array `*pairs`, which takes over the reference to `value`. */
static void add_pair(struct pair **pairs, size_t *count, const char *key,
                     const struct option_spec *spec, struct value *value)
{
    *pairs = xrealloc(*pairs, *count + 1, sizeof **pairs);
    (*pairs)[(*count)++] = (struct pair){xstrdup(key), spec, value};
}

static bool put_setting(struct settings *settings, const struct option_spec *spec,
                        const struct value *value, bool can_sweep, struct error *err)
{
    if (spec->type == OPTION_MATRIX) {
        return settings_put_matrix(settings, spec, value->numbers, value->count,
                                   size_max(value->width, 1), err);
    }
    if (value->count > 1 && spec->type != OPTION_NUMBERS && spec->type != OPTION_WORDS) {
        return error_set(err, "%s takes one value here, not a list%s", spec->name,
                         can_sweep ? "; 'sweep' tries several" : "");
    }
    if (option_is_numeric(spec)) {
        return settings_put_numbers(settings, spec, value->numbers, value->count, err);
    }
    return settings_put_words(settings, spec, value->texts, value->count, err);
}

static bool bind_seed(struct call *call, const struct value *value, struct error *err)
{
    uint64_t seed = 0;
    double number = 0;
    if (!value_need_number(value, "the seed", &number, err) || !seed_check(number, &seed, err)) {
        return false;
    }
    call->key = seed_own_key(seed);
    call->seed_chosen = call->seed_given = true;
    return true;
}

/* Binds `word` as the value of `option`, which the user called `key`, and stores it where the
 * handler will look for it. */
static bool bind_known(struct call *call, const struct known_option *option, const char *key,
                       struct span word, struct error *err)
{
    const struct option_spec *spec = option->spec;
    struct value *value = read_value(call->session, spec, word, err);
    if (!value) {
        return false;
    }
    if (spec->type == OPTION_FILE && strcmp(spec->name, "to") != 0) {
        replay_note_input(call, word, value->texts[0]);
    }
    const bool own = option->owner == OWNER_COMMAND;
    struct settings *settings = own ? &call->settings : &call->subject_settings;
    bool bound = true;
    if (own && settings_has(settings, spec) && call->command->further == FURTHER_SWEPT) {
        bound = error_set(err, "%s is given twice", spec->name); /* as KEY and as COMMAND.KEY */
    } else if (option->owner == OWNER_SEED) {
        bound = bind_seed(call, value, err);
    } else if (!own && call->command->further != FURTHER_SETTINGS) {
        add_pair(&call->pairs, &call->pair_count, key, spec, value_retain(value));
    } else if (spec->type == OPTION_OBJECT) {
        char *name = span_copy(word);
        add_pair(&call->objects, &call->object_count, spec->name, spec, value_retain(value));
        bound = settings_put_word(settings, spec, name, err);
        free(name);
    } else {
        bound = put_setting(settings, spec, value, !own, err);
    }
    value_release(value);
    return bound;
}

/* Binds `key=word` under FURTHER_FREE, where any key is allowed and the value is an expression. */
static bool bind_free(struct call *call, const char *key, struct span word, struct error *err)
{
    struct value *value = evaluate_text(call->session, word, err);
    if (value) {
        add_pair(&call->pairs, &call->pair_count, key, NULL, value);
    } else if (span_is_name(word) && !strchr(err->message, ';')) {
        error_append(err, "; for the word itself, write \"%.*s\"", span_quoted(word), word.start);
    }
    return value != NULL;
}

/* Whether one of the statement's first `count` words sets the option `key`. If `spec` is not NULL,
 * its name and its alias count too. */
static bool sets_option(const struct statement *statement, size_t count, const char *key,
                        const struct option_spec *spec)
{
    for (size_t i = 0; i < count; i++) {
        const struct span other = statement->words[i].key;
        const bool by_name =
            spec && bare_key(key) == key &&
            (span_is(other, spec->name) || (spec->alias && span_is(other, spec->alias)));
        if (by_name || span_is(other, key)) {
            return true;
        }
    }
    return false;
}

/* Whether --check can bind `word` as the value of `option`: it must be a choice that is written
 * out. A subject's option must wait until the subject is known, since subjects differ in their
 * choices. */
static bool is_fixed(const struct call *call, const struct vocabulary *vocabulary,
                     const struct known_option *option, struct span word)
{
    return option && option->spec->type == OPTION_CHOICE && word_is_literal(word) &&
           !(call->session->partly_checked &&
             (option->spec->choices == randomizer_names || option->spec->look_up)) &&
           (option->owner == OWNER_COMMAND || vocabulary->subjects.length > 0);
}

/* Returns the option by which to read `word`, given the first `option` of its name. Only later is
 * it known which generator a sweep draws from, and a script's parameter may share its name with a
 * built-in generator's choice, such as tails=. A word that starts with no choice is then a number.
 */
static const struct known_option *option_for_word(const struct vocabulary *vocabulary,
                                                  const struct known_option *option,
                                                  struct span word)
{
    if (!option || option->owner != OWNER_DATA || option->spec->type != OPTION_CHOICE ||
        word_is_quoted(word)) {
        return option;
    }
    struct scanner scanner = scanner_over(word);
    const struct span first = scanner_name(&scanner);
    for (const char *const *choice = option->spec->choices; *choice; choice++) {
        if (span_is(first, *choice)) {
            return option;
        }
    }
    for (const struct known_option *other = option; other < vocabulary->options + vocabulary->count;
         other++) {
        if (option_is_numeric(other->spec) && strcmp(other->spec->name, option->spec->name) == 0) {
            return other;
        }
    }
    return option;
}

/* Binds word number `index` of the statement, which is a key=value. */
static bool bind_option(struct call *call, const struct vocabulary *vocabulary, size_t index,
                        struct error *err)
{
    const struct word word = call->statement->words[index];
    char *key = span_copy(word.key);
    const struct known_option *option =
        option_for_word(vocabulary, vocabulary_find(vocabulary, key), word.value);
    bool bound = false;
    const bool may_be_sourced = call->session->partly_checked && vocabulary->subjects.length == 0 &&
                                command_subject_word(call->command);
    if (!option && call->command->further != FURTHER_FREE && !may_be_sourced) {
        vocabulary_refuse(vocabulary, key, err);
        session_blame(call->session, word.key);
    } else if (!vocabulary_check_key(vocabulary, key, err)) {
        session_blame(call->session, word.key);
    } else if (sets_option(call->statement, index, key, option ? option->spec : NULL)) {
        error_set(err, "%.60s is given twice", option ? option->spec->name : key);
    } else if (call->checking && !is_fixed(call, vocabulary, option, word.value)) {
        const bool is_expression =
            !option || option_is_numeric(option->spec) || option->spec->type == OPTION_OBJECT;
        bound = word_check(call->session, word.value, is_expression, err);
    } else if (option) {
        bound = bind_known(call, option, key, word.value, err);
    } else {
        bound = bind_free(call, key, word.value, err);
    }
    free(key);
    if (!bound) {
        session_blame(call->session, word_span(word));
    }
    return bound;
}

/* Whether `name` appears as a whole name anywhere in the text of `statement`. */
static bool mentions(const struct statement *statement, const char *name)
{
    struct scanner scanner = scanner_over(statement->span);
    while (scanner.at < scanner.end) {
        if (span_is(scanner_find_name(&scanner), name)) {
            return true;
        }
    }
    return false;
}

/* Warns a user who typed `eps = 2` and then `learn hinge` that the variable does not set the
 * option. Each variable gets the warning once. */
static void warn_of_variables(const struct call *call, const struct vocabulary *vocabulary)
{
    const struct statement *statement = call->statement;
    for (size_t i = 0; i < vocabulary->count; i++) {
        const struct option_spec *spec = vocabulary->options[i].spec;
        const char *name = spec->name;
        struct variable *variable = variables_find(&call->session->variables, name);
        if (variable && !variable->warned && (variable->value->kind & VALUE_LIST) &&
            !sets_option(statement, statement->word_count, name, spec) &&
            !mentions(statement, name)) {
            variable->warned = true;
            call_warn(call, "the variable %s does not set the option %s; for that, add %s=%s%s%s",
                      name, name, name, option_is_numeric(spec) ? "" : "\"{", name,
                      option_is_numeric(spec) ? "" : "}\"");
        }
    }
}

/* Warns if a command draws from a seed that nobody chose, although there is a variable called seed.
 * `seed = 7` only makes a variable, and the results would silently differ from run to run. So this
 * warning, unlike the one about other variables, is given in scripts too. */
static void warn_of_seed_variable(const struct call *call)
{
    struct variable *variable = variables_find(&call->session->variables, option_seed.name);
    if (variable && !variable->warned && call->command->random && !call->seed_chosen &&
        !call->checking) {
        variable->warned = true;
        call_warn(call,
                  "the variable seed does not set the seed; for that, write 'seed N' without '='");
    }
}

/* Whether word number `index` must wait for bind_late_options, since only one of the command's
 * bringers can say what option it is. */
static bool is_late(const struct call *call, size_t index)
{
    const struct statement *statement = call->statement;
    bool brought = false;
    for (const struct option_spec *const *spec = call->command->bringers; spec && *spec; spec++) {
        brought = brought || sets_option(statement, statement->word_count, (*spec)->name, *spec);
    }
    if (!brought || statement->words[index].key.length == 0) {
        return false;
    }
    char *key = span_copy(statement->words[index].key);
    const bool own = option_find(call->command->options, key) || strcmp(key, option_seed.name) == 0;
    free(key);
    return !own;
}

bool bind_late_options(struct call *call, const struct subject *late, struct error *err)
{
    struct vocabulary vocabulary = vocabulary_of_call(call);
    vocabulary_add_subject(&vocabulary, late);
    bool bound = true;
    for (size_t i = 0; bound && i < call->statement->word_count; i++) {
        if (is_late(call, i)) {
            bound = bind_option(call, &vocabulary, i, err);
        }
    }
    vocabulary_free(&vocabulary);
    return bound;
}

bool bind_options(struct call *call, struct error *err)
{
    if (call->command->random) {
        call->key = seed_key(call->session->seed.number, call->session->seed.draws);
        call->seed_chosen = call->session->seed.chosen;
    }
    struct vocabulary vocabulary = vocabulary_of_call(call);
    bool bound = true;
    for (size_t i = 0; bound && i < call->statement->word_count; i++) {
        if (call->statement->words[i].key.length > 0 && !is_late(call, i)) {
            bound = bind_option(call, &vocabulary, i, err);
        }
    }
    if (bound) {
        warn_of_seed_variable(call);
    }
    if (bound && session_at_prompt(call->session)) {
        warn_of_variables(call, &vocabulary);
    }
    vocabulary_free(&vocabulary);
    return bound;
}

/* Whether the error `message` is about `word`: it quotes the word, or opens with it as with the
 * name of a file. */
static bool is_about(const char *message, const char *word)
{
    char *quoted = text_format("'%s'", word);
    const size_t length = strlen(word);
    const bool about =
        strstr(message, quoted) || (strncmp(message, word, length) == 0 && message[length] == ':');
    free(quoted);
    return about;
}

/* Adds advice for `step + 1`, where the user has a variable `step` and the command has failed. */
static void explain_own_variable(const struct call *call, struct error *err)
{
    const struct statement *statement = call->statement;
    if (statement->name || !session_get(call->session, call->command->name)) {
        return;
    }
    struct scanner scanner = scanner_over(statement->span);
    struct error ignored;
    struct expression *expression = expression_parse_all(&scanner, &ignored);
    if (expression) {
        const bool asked = err->message[strlen(err->message) - 1] == '?';
        error_append(err, "%s your variable, write 'print %.*s'", asked ? " For" : "; for",
                     span_quoted(statement->span), statement->span.start);
    }
    expression_free(expression);
}

void bind_explain(const struct call *call, struct error *err)
{
    struct vocabulary vocabulary = vocabulary_of_call(call);
    const struct known_option *blamed = vocabulary_find(&vocabulary, err->option);
    for (size_t i = 0; !call->session->fault.line && i < call->statement->word_count; i++) {
        const struct word word = call->statement->words[i];
        char *key = span_copy(word.key);
        char *bare = span_copy(word.value);
        const struct known_option *option = vocabulary_find(&vocabulary, key);
        const struct value *variable = session_get(call->session, bare);
        const bool about = is_about(err->message, bare);
        if ((blamed && option && strcmp(option->spec->name, blamed->spec->name) == 0) ||
            (about && !blamed)) {
            session_blame(call->session, word_span(word));
        }
        if (about && variable && (variable->kind & VALUE_LIST) &&
            !(option && option_is_numeric(option->spec))) {
            const bool asked = err->message[strlen(err->message) - 1] == '?';
            error_append(err, "%s the variable, write \"{%s}\"", asked ? " For" : "; for", bare);
        }
        free(bare);
        free(key);
    }
    vocabulary_free(&vocabulary);
    slips_explain(call, err);
    const struct statement *statement = call->statement;
    const struct span rest =
        span_between(span_end(statement->command_span), span_end(statement->span));
    if (rest.length >= 2 && *rest.start == '(' && span_end(rest)[-1] == ')') {
        const struct span inside = {rest.start + 1, rest.length - 2};
        error_append(err, "; a command takes no parentheses, so write: %.*s%s%.*s",
                     span_quoted(statement->command_span), statement->command_span.start,
                     inside.length > 0 ? " " : "", span_quoted(inside), inside.start);
    }
    explain_own_variable(call, err);
    if (call->session->loops > 0 && span_is(call->statement->span, "continue")) {
        error_append(err, "; to go on to the loop's next item, write 'skip'");
    }
}

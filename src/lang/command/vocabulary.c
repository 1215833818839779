/* The options that one use of a command may take. */
#include "lang/command/vocabulary.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "data/generate.h"
#include "lang/session/seed.h"

#include <stdlib.h>
#include <string.h>

static void add_options(struct vocabulary *vocabulary, const struct option_spec *const *table,
                        enum option_owner owner)
{
    for (; table && *table; table++) {
        vocabulary->options =
            xrealloc(vocabulary->options, vocabulary->count + 1, sizeof *vocabulary->options);
        vocabulary->options[vocabulary->count++] = (struct known_option){*table, owner};
    }
}

static void add_catalog(struct vocabulary *vocabulary, const struct catalog *catalog,
                        enum option_owner owner)
{
    struct subject subject;
    for (size_t i = 0; catalog->get(i, &subject); i++) {
        add_options(vocabulary, subject.options, owner);
    }
}

const struct word_spec *command_subject_word(const struct command *command)
{
    for (size_t i = 0; i < command_word_count(command); i++) {
        if (command->words[i].catalog) {
            return &command->words[i];
        }
    }
    return NULL;
}

void vocabulary_add_subject(struct vocabulary *vocabulary, const struct subject *subject)
{
    add_options(vocabulary, subject->options, OWNER_SUBJECT);
    text_printf(&vocabulary->subjects, "%s%s", vocabulary->subjects.length > 0 ? "," : "",
                subject->name);
}

/* Whether `names` start with a subject that takes no data, such as a randomizer of `explore`. */
static bool needs_no_data(const struct word_spec *word, const struct value *names)
{
    size_t index = 0;
    return word && word->type == WORD_INPUT && names && names->count > 0 &&
           !catalog_has(&catalog_learners, names->texts[0], &index);
}

struct vocabulary vocabulary_for(const struct command *command, const struct value *names)
{
    struct vocabulary vocabulary = {.command = command};
    add_options(&vocabulary, command->options, OWNER_COMMAND);
    const struct word_spec *word = command_subject_word(command);
    for (size_t i = 0; word && names && i < names->count; i++) {
        size_t index = 0;
        struct subject subject;
        if (catalog_has(word->catalog, names->texts[i], &index) &&
            word->catalog->get(index, &subject)) {
            vocabulary_add_subject(&vocabulary, &subject);
        }
    }
    if (word && !names) {
        add_catalog(&vocabulary, word->catalog, OWNER_SUBJECT);
    }
    if (command->further == FURTHER_SWEPT && !needs_no_data(word, names)) {
        add_catalog(&vocabulary, &catalog_generators, OWNER_DATA);
    }
    if (command->random) {
        add_options(&vocabulary, OPTION_TABLE(&option_seed), OWNER_SEED);
    }
    return vocabulary;
}

void vocabulary_add_data(struct vocabulary *vocabulary, const struct variables *variables)
{
    bool takes_data = false;
    for (size_t i = 0; i < vocabulary->count; i++) {
        takes_data |= vocabulary->options[i].owner == OWNER_DATA;
    }
    for (size_t i = 0; takes_data && i < variables->count; i++) {
        const struct value *value = variables->items[i].value;
        const struct generator *generator =
            value->kind == VALUE_DATA ? value->data->generator : NULL;
        if (generator && generator_has_changed(generator)) {
            add_options(vocabulary, generator->options, OWNER_DATA);
        }
    }
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    text_free(&vocabulary->subjects);
    free(vocabulary->options);
}

const char *bare_key(const char *key)
{
    const char *dot = strchr(key, '.');
    return dot ? dot + 1 : key;
}

const char *vocabulary_owner_name(const struct vocabulary *vocabulary,
                                  const struct known_option *option)
{
    if (vocabulary->command->further != FURTHER_SWEPT) {
        return NULL;
    }
    switch (option->owner) {
    case OWNER_DATA:
        return "data";
    case OWNER_SUBJECT:
        return "method";
    case OWNER_COMMAND:
        return vocabulary->command->name;
    case OWNER_SEED:
        break;
    }
    return NULL;
}

/* Whether `key` names no owner, or names the owner of `option`. */
static bool owner_fits(const struct vocabulary *vocabulary, const struct known_option *option,
                       const char *key)
{
    const size_t length = (size_t)(bare_key(key) - key);
    const char *owner = vocabulary_owner_name(vocabulary, option);
    return length == 0 ||
           (owner && strlen(owner) == length - 1 && strncmp(key, owner, length - 1) == 0);
}

static bool key_names(const struct vocabulary *vocabulary, const struct known_option *option,
                      const char *key)
{
    return owner_fits(vocabulary, option, key) &&
           option_find(OPTION_TABLE(option->spec), bare_key(key));
}

const struct known_option *vocabulary_find(const struct vocabulary *vocabulary, const char *key)
{
    for (size_t i = 0; i < vocabulary->count; i++) {
        if (key_names(vocabulary, &vocabulary->options[i], key)) {
            return &vocabulary->options[i];
        }
    }
    return NULL;
}

bool vocabulary_check_key(const struct vocabulary *vocabulary, const char *key, struct error *err)
{
    const struct command *command = vocabulary->command;
    if (command->further != FURTHER_SWEPT || vocabulary->subjects.length == 0 ||
        !option_find(command->options, key)) {
        return true;
    }
    for (size_t i = 0; i < vocabulary->count; i++) {
        const struct known_option *option = &vocabulary->options[i];
        if (option->owner == OWNER_SUBJECT && key_names(vocabulary, option, key)) {
            return error_set(err,
                             "%s= means two things here; write method.%s= for the method's option, "
                             "or %s.%s= for %s's own",
                             key, key, command->name, key, command->name);
        }
    }
    return true;
}

/* Adds to `err` the options that the command takes, or where to read about them if they are
 * many. */
static void list_options(const struct vocabulary *vocabulary, struct error *err)
{
    enum { MOST_LISTED = 16 };
    if (vocabulary->count > MOST_LISTED) {
        error_append(err, "; see 'help %s'", vocabulary->command->name);
        return;
    }
    for (size_t i = 0; i < vocabulary->count; i++) {
        error_append(err, "%s%s=", i == 0 ? "; it takes " : " ", vocabulary->options[i].spec->name);
    }
}

bool vocabulary_refuse(const struct vocabulary *vocabulary, const char *key, struct error *err)
{
    const struct command *command = vocabulary->command;
    const bool swept = command->further == FURTHER_SWEPT;
    const bool owned = swept && bare_key(key) != key;
    if (owned && strncmp(key, "data.", strlen("data.")) == 0) {
        error_set(err, "no generator has an option '%.60s'", bare_key(key));
    } else {
        const bool by_subject = vocabulary->subjects.length > 0 && !swept;
        error_set(err, "%s has no option '%.60s'",
                  by_subject ? text_string(&vocabulary->subjects) : command->name, key);
    }
    struct suggestion suggestion = {.wrong = owned ? bare_key(key) : key};
    for (size_t i = 0; i < vocabulary->count; i++) {
        const struct known_option *option = &vocabulary->options[i];
        if (!owned || owner_fits(vocabulary, option, key)) {
            suggestion_offer(&suggestion, option->spec->name);
            suggestion_offer(&suggestion, option->spec->alias ? option->spec->alias : "");
        }
    }
    if (!suggestion.best && !owned) {
        list_options(vocabulary, err);
    }
    return suggestion_append(&suggestion, err);
}

static bool subject_index(const struct catalog *catalog, const char *text, size_t *index,
                          struct error *err)
{
    if (catalog_has(catalog, text, index)) {
        return true;
    }
    struct suggestion suggestion = {.wrong = text};
    struct subject subject;
    for (size_t i = 0; catalog->get(i, &subject); i++) {
        suggestion_offer(&suggestion, subject.name);
    }
    error_set(err, "there is no %s '%.60s'", catalog->noun, text);
    if (!suggestion.best) {
        struct text names = {0};
        catalog_describe(catalog, &names);
        error_append(err, "; choose %s", text_string(&names));
        text_free(&names);
    }
    return suggestion_append(&suggestion, err);
}

bool word_spec_index(const struct word_spec *spec, const char *text, size_t *index,
                     struct error *err)
{
    const struct option_spec choice = {
        .name = spec->name, .type = OPTION_CHOICE, .choices = spec->choices};
    if (spec->catalog) {
        return subject_index(spec->catalog, text, index, err);
    }
    return option_check_choice(&choice, text, index, err);
}

bool option_is_numeric(const struct option_spec *spec)
{
    return spec->type == OPTION_NUMBER || spec->type == OPTION_COUNT ||
           spec->type == OPTION_NUMBERS || spec->type == OPTION_MATRIX;
}

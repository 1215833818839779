/* The options that one use of a command may take.
 * They are its own, and those of the subjects that its words name. */
#ifndef NLDP_LANG_COMMAND_VOCABULARY_H
#define NLDP_LANG_COMMAND_VOCABULARY_H

#include "lang/command/command.h"

enum option_owner { OWNER_COMMAND, OWNER_SEED, OWNER_SUBJECT, OWNER_DATA };

struct known_option {
    const struct option_spec *spec;
    enum option_owner owner;
};

struct vocabulary {
    const struct command *command;
    struct text subjects;         /* their names, for messages */
    struct known_option *options; /* where two share a name, the first wins */
    size_t count;
};

/* For the subjects named in `names`, a list of strings. If it is NULL, they are not known, and
 * every subject of the command's catalog counts. */
struct vocabulary vocabulary_for(const struct command *command, const struct value *names);
void vocabulary_add_subject(struct vocabulary *vocabulary, const struct subject *subject);
void vocabulary_free(struct vocabulary *vocabulary);

/* The option that `key` names, or NULL. In a sweep, it may be data.KEY. */
const struct known_option *vocabulary_find(const struct vocabulary *vocabulary, const char *key);

/* Fails, saying that there is no such option, and what may have been meant. */
bool vocabulary_refuse(const struct vocabulary *vocabulary, const char *key, struct error *err);

/* Whether its value is an expression that gives numbers. */
bool option_is_numeric(const struct option_spec *spec);

/* KEY if `key` is data.KEY, else NULL. */
const char *data_key(const char *key);

/* The spec of the command's word that names subjects, or NULL. Every word before it is required, so
 * its position in command->words is its position among the words given. */
const struct word_spec *command_subject_word(const struct command *command);

/* The position of `text` among the choices or the subjects of a word, or a failure. */
MUST_CHECK bool word_spec_index(const struct word_spec *spec, const char *text, size_t *index,
                                struct error *err);

#endif

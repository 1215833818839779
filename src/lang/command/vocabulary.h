/* The vocabulary of one use of a command: the options that it may take. They are the command's own,
 * and those of the subjects that its words name, such as the method in `learn hinge`. */
#ifndef NLDP_LANG_COMMAND_VOCABULARY_H
#define NLDP_LANG_COMMAND_VOCABULARY_H

#include "lang/command/command.h"
#include "lang/value/variables.h"

/* Whose an option is. OWNER_SEED is seed= alone, and OWNER_DATA is a generator's option in a
 * sweep. */
enum option_owner { OWNER_COMMAND, OWNER_SEED, OWNER_SUBJECT, OWNER_DATA };

/* One option of a vocabulary. */
struct known_option {
    const struct option_spec *spec;
    enum option_owner owner;
};

/* The options of one use of `command`. It borrows their specs. */
struct vocabulary {
    const struct command *command;
    struct text subjects;         /* their names, for messages */
    struct known_option *options; /* where two share a name, the first wins */
    size_t count;
};

/* The vocabulary of `command` with the subjects in `names`, a list of strings. If `names` is NULL,
 * the subjects are not known, and every subject of the command's catalog counts. The caller gives
 * the result to vocabulary_free. */
struct vocabulary vocabulary_for(const struct command *command, const struct value *names);

/* Adds the options of `subject` to `vocabulary`. */
void vocabulary_add_subject(struct vocabulary *vocabulary, const struct subject *subject);

/* A data set keeps the script that drew it, even if that generator is deleted or defined anew. This
 * adds the options of such scripts among `variables`, if `vocabulary` takes those of generators. */
void vocabulary_add_data(struct vocabulary *vocabulary, const struct variables *variables);

/* Frees all that `vocabulary` owns. */
void vocabulary_free(struct vocabulary *vocabulary);

/* The option that `key` names, or NULL. In a sweep, `key` may be OWNER.KEY, which finds only
 * that owner's option. The option stays the vocabulary's. */
const struct known_option *vocabulary_find(const struct vocabulary *vocabulary, const char *key);

/* Sets `err` to say that there is no option `key`, and what may have been meant. Returns false. */
bool vocabulary_refuse(const struct vocabulary *vocabulary, const char *key, struct error *err);

/* Whether the value of the option `spec` is an expression that gives numbers. */
bool option_is_numeric(const struct option_spec *spec);

/* If `key` is OWNER.KEY, such as data.mu, returns a pointer to the KEY inside it. Otherwise it
 * returns `key`. */
const char *bare_key(const char *key);

/* The OWNER in the spelling OWNER.KEY of `option`: "data", "method" or the command's name. Returns
 * NULL if the option has no such spelling, as none has outside a sweep. The string is static. */
const char *vocabulary_owner_name(const struct vocabulary *vocabulary,
                                  const struct known_option *option);

/* Fails, naming the spelling for each, if in a sweep `key` names an option of the command and also
 * an option of one of its methods. */
MUST_CHECK bool vocabulary_check_key(const struct vocabulary *vocabulary, const char *key,
                                     struct error *err);

/* The spec of the command's word that names subjects, or NULL. Every word before it is required, so
 * its position in command->words is its position among the words given. */
const struct word_spec *command_subject_word(const struct command *command);

/* Sets `*index` to the position of `text` among the choices or the subjects of the word `spec`.
 * Fails, with a suggestion, if `text` is none of them. */
MUST_CHECK bool word_spec_index(const struct word_spec *spec, const char *text, size_t *index,
                                struct error *err);

#endif

/* Settings: the options that a user gave, each checked against its spec.
 * Reading an option that was left out gives the spec's default. Entries are matched by name, so two
 * specs with one name read the same entry. */
#ifndef NLDP_BASE_SETTINGS_H
#define NLDP_BASE_SETTINGS_H

#include "base/options.h"
#include "base/text.h"

/* The value of one option: either `count` numbers or `count` words. A choice is one word. */
struct setting {
    const struct option_spec *spec;
    size_t count;
    size_t width; /* of a row, if the option is a matrix; else 0 */
    double *numbers;
    char **words;
    struct referent referent; /* of the first word, if the spec has a `look_up`; borrowed */
};

/* The options that were given, in the order in which each was first given. It starts as {0}, and
 * its owner frees it with settings_free. */
struct settings {
    struct setting *entries;
    size_t count;
};

/* settings_put_number and settings_put_numbers set the option `spec` to a copy of one number or of
 * `count` numbers, in place of any earlier value. They fail if a number is out of range or the list
 * is empty where `spec` forbids that, and then leave `settings` as it was. */
MUST_CHECK bool settings_put_number(struct settings *settings, const struct option_spec *spec,
                                    double number, struct error *err);
MUST_CHECK bool settings_put_numbers(struct settings *settings, const struct option_spec *spec,
                                     const double *numbers, size_t count, struct error *err);

/* Does the same for an OPTION_MATRIX, whose `count` numbers are in rows of `width`. */
MUST_CHECK bool settings_put_matrix(struct settings *settings, const struct option_spec *spec,
                                    const double *numbers, size_t count, size_t width,
                                    struct error *err);

/* Returns the size of the matrix in `setting`, such as "101×2", which stands for the matrix in
 * tables and files. */
struct numeral setting_shape(const struct setting *setting);

/* settings_put_word and settings_put_words set the option `spec` to a copy of one word or of
 * `count` words, in place of any earlier value. They fail if a word is not one of the option's
 * choices or the list is empty, and then leave `settings` as it was. */
MUST_CHECK bool settings_put_word(struct settings *settings, const struct option_spec *spec,
                                  const char *word, struct error *err);
MUST_CHECK bool settings_put_words(struct settings *settings, const struct option_spec *spec,
                                   const char *const *words, size_t count, struct error *err);

/* Sets the option `spec` to a copy of `word`, which stands for `referent`. The word need not be
 * among the present choices. */
void settings_put_referent(struct settings *settings, const struct option_spec *spec,
                           const char *word, struct referent referent);

/* Returns what the word of the option `spec` stood for when it was given, or {0}. */
struct referent settings_referent(const struct settings *settings, const struct option_spec *spec);

/* Copies every entry of `from` into `into`, over any of the same name. */
void settings_merge(struct settings *into, const struct settings *from);

/* Removes the entry called `name`, if there is one. */
void settings_remove(struct settings *settings, const char *name);

/* Frees every entry, and leaves `settings` empty and ready for use. */
void settings_free(struct settings *settings);

/* Returns the entry called `name`, or NULL if that option was left out. The entry belongs to
 * `settings`, and lasts until they are next changed. */
const struct setting *settings_find(const struct settings *settings, const char *name);

/* Returns whether the option `spec` was given. */
bool settings_has(const struct settings *settings, const struct option_spec *spec);

/* settings_number and settings_count return the value of the option `spec`, or its default. */
double settings_number(const struct settings *settings, const struct option_spec *spec);
size_t settings_count(const struct settings *settings, const struct option_spec *spec);

/* Returns the position, among the choices of `spec`, of the word that was given or of the
 * default. */
size_t settings_choice(const struct settings *settings, const struct option_spec *spec);

/* Returns whether the switch `spec` is "yes", as given or by default. */
bool settings_yes(const struct settings *settings, const struct option_spec *spec);

/* Returns the first word of the option `spec`, or NULL if the option was left out. The word belongs
 * to `settings`. */
const char *settings_word(const struct settings *settings, const struct option_spec *spec);

/* settings_number_or and settings_count_or return the value of the option `spec`, or `fallback` if
 * it was left out. They are for options whose default is computed. */
double settings_number_or(const struct settings *settings, const struct option_spec *spec,
                          double fallback);
size_t settings_count_or(const struct settings *settings, const struct option_spec *spec,
                         size_t fallback);

/* Adds " key=value" to `out` for each entry, for people to read. */
void settings_describe(const struct settings *settings, struct text *out);

#endif

/* What the commands that read files share. */
#ifndef NLDP_COMMANDS_FILES_H
#define NLDP_COMMANDS_FILES_H

#include "lang/command/call.h"

/* The names of the data sets that come with the program, NULL-terminated. A command that reads a
 * file lists them as the `choices` of that word. */
extern const char *const bundled_data_names[];

/* The path of the file or bundled data set that `argument` names. The caller frees it. Fails if a
 * bundled file is not installed, or if the word looks like a misspelt bundled name. */
MUST_CHECK char *input_path(const struct argument *argument, struct error *err);

/* If `file` is a bundled data set, adds to `settings` the options that it is usually loaded with,
 * unless the user chose otherwise. */
MUST_CHECK bool complete_bundled(const struct argument *file, struct settings *settings,
                                 struct error *err);

/* Loads bundled data set number `index`, as `load` does without options. The caller releases it. */
MUST_CHECK struct dataset *load_bundled(const struct call *call, size_t index, struct error *err);

/* Gives each line of `warnings` as a warning about `call`, and frees the text. */
void report_warnings(const struct call *call, struct text *warnings);

/* The data set that the second word of `call` names, or else the run's own, or else the session's
 * newest. It is borrowed. Fails if there is none, or if the call has an option that says how to
 * read a file. */
MUST_CHECK const struct dataset *choose_test_data(const struct call *call, struct error *err);

#endif

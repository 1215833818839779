/* The results of the papers, that is, their lemmas and theorems. Each is read from the script that
 * tests it.
 *
 * A script's opening comment is the result's page of help. The first line is "# N. SOURCE:
 * summary", where N gives its place in the list. The first two paragraphs are the claim, in words
 * and as an inequality, and a paragraph that starts with "Example:" is the page's example. Each
 * line `default NAME = VALUE # help` is an option. A script of comments alone is only a page of
 * help, such as a definition. */
#ifndef NLDP_STUDY_VERIFY_PAPER_RESULT_H
#define NLDP_STUDY_VERIFY_PAPER_RESULT_H

#include "base/options.h"

enum { PAPER_RESULT_MOST_OPTIONS = 16 };

/* One result. It owns its strings and its options. */
struct paper_result {
    unsigned long place;
    char *name, *path;
    char *source, *summary; /* empty if the first line is not of that form */
    char *claim, *page;
    char *example; /* may be NULL */
    bool has_experiment;
    bool is_own; /* its SOURCE starts with "nldp": the claim is not one of the papers' */
    const struct option_spec *options[PAPER_RESULT_MOST_OPTIONS + 1]; /* ended by NULL */
};

/* Reads `result` from the script at `path`, without running it. Fails if the file cannot be read.
 * The caller frees the result with paper_result_free, even after a failure. */
MUST_CHECK bool paper_result_read(struct paper_result *result, const char *path, struct error *err);

/* Frees the strings and options of `result`. */
void paper_result_free(struct paper_result *result);

/* All the results in a folder. */
struct paper_results {
    struct paper_result *items; /* in order of their places */
    size_t count;
};

/* Returns the results in `folder`, or those that come with nldp if it is NULL. The first call that
 * succeeds decides them for the life of the process, and the caller does not free them. Fails if
 * the folder has none. Only the main thread may call this. */
MUST_CHECK const struct paper_results *paper_results_get(const char *folder, struct error *err);

#endif

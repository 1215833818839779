/* The inside of a session, for the interpreter, the shell and the commands that manage it. */
#ifndef NLDP_LANG_SESSION_STATE_H
#define NLDP_LANG_SESSION_STATE_H

#include "lang/scripted/roster.h"
#include "lang/session/journal.h"
#include "lang/session/loads.h"
#include "lang/session/seed.h"
#include "lang/session/session.h"
#include "lang/value/variables.h"
#include "view/print/progress_line.h"

/* The options --quiet, --plain and --echo of the command line. */
struct flags {
    bool quiet, plain, echo;
};

/* What `set` changes. */
struct preferences {
    bool live, quiet;
    double pace;            /* the seconds over which the live view spreads a quick run */
    size_t threads, memory; /* 0 for the default */
    char *terminal;         /* gnuplot's terminal, or NULL for the default */
};

#define DEFAULT_PACE 4.0
enum { MOST_THREADS = 1024 };

/* Where the last failure was. */
struct fault {
    struct line *line;
    struct span span;
    const char *example; /* of a command that lacked a word, to show under the error; or NULL */
};

/* The exercise that `practice NAME` has set. It starts as {0}. */
struct practice {
    char *path;              /* of the exercise's script, or NULL if no exercise is set */
    char *name;              /* the word that the user gave to `practice` */
    struct variables given;  /* the variables as the task made them */
    struct library *defined; /* the definitions as the task made them */
    size_t hints;            /* how many hints have been asked for */
};

/* Everything that lasts from one statement to the next. */
struct session {
    const struct command *const *commands;
    word_classifier *classify;
    struct variables variables;
    struct library *library; /* what the user has defined */
    struct roster roster;
    struct flags flags;
    struct preferences preferences;
    struct seed seed;
    uint64_t first_seed; /* the seed at the start, with which a saved session opens */
    struct journal journal;
    struct loads loads;
    struct progress_line progress;
    struct fault fault;
    struct practice practice;

    /* Runs a prompt for a lesson, until `quitting` is set or the input ends. May be NULL. */
    void (*open_prompt)(struct session *session);

    /* What is running. */
    const struct input *input; /* the innermost script, or the prompt */
    struct deck *deck;         /* the slides of the innermost lesson, or NULL */
    bool in_lesson;            /* a lesson is running, so statements are shown */
    bool after_prose;          /* the last thing that the lesson did was to say something */
    bool judging;              /* an exercise's check is running, so `assert` shows no values */
    size_t depth;              /* of blocks and sourced files */
    size_t loops;              /* the loops around the statement that is running */
    bool partly_checked;       /* --check has met a `source`, which may define anything */
    size_t passed_over;        /* the failures that a replay has gone past; see interp/reopen.h */
    bool quitting;             /* the innermost script is to end */
    bool source_quit;          /* the last sourced file was left before its end */
    bool exiting; /* `quit` was typed at a lesson's prompt, so every script is to end */
    int quit_status;
};

/* Sets the process's limits on threads and memory to those in the session's preferences. */
void session_apply_limits(const struct session *session);

/* Forgets the exercise that is set, if there is one, and frees what it held. */
void session_drop_practice(struct session *session);

/* Whether the statement that is running was typed at the prompt. */
bool session_at_prompt(const struct session *session);

/* Fails unless `name` can be a variable. A keyword, a constant and text that is no name cannot. */
MUST_CHECK bool session_check_name(const struct session *session, const char *name,
                                   struct error *err);

/* Sets `err` to say that `name` is no variable, and what may have been meant. Returns false. */
bool session_refuse_unknown(const struct session *session, const char *name, struct error *err);

/* Records `place` as where a failure was, and returns false. The first place recorded stays, since
 * it comes from the innermost code and is the most exact. */
bool session_blame(struct session *session, struct span place);

/* Forgets the place of the last failure, once the failure has been reported or caught. */
void session_clear_fault(struct session *session);

/* A copy of `name` with a leading ~ or ~user replaced by that home folder. The caller frees it. */
char *path_expand(const char *name);

#endif

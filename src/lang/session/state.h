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

/* From the command line. */
struct flags {
    bool quiet, plain, echo;
};

/* What `set` changes. */
struct preferences {
    bool live, quiet;
    double pace;
    size_t threads, memory; /* 0 for the default */
    char *terminal;         /* or NULL */
};

#define DEFAULT_PACE 4.0
enum { MOST_THREADS = 1024 };

/* Where the last failure was. */
struct fault {
    struct line *line;
    struct span span;
    const struct command *usage; /* a command that lacked something, to show by example */
};

struct session {
    const struct command *const *commands;
    struct variables variables;
    struct library *library; /* what the user has defined */
    struct roster roster;
    struct flags flags;
    struct preferences preferences;
    struct seed seed;
    uint64_t first_seed;
    struct journal journal;
    struct loads loads;
    struct progress_line progress;
    struct fault fault;

    /* What is running. */
    const struct input *input; /* the innermost script, or the prompt */
    bool in_lesson;            /* its statements are shown as they run */
    bool after_prose;          /* the last thing that the lesson did was to say something */
    size_t depth;              /* of blocks and sourced files */
    size_t loops;
    bool partly_checked; /* --check has met a `source`, which may define anything */
    bool quitting;       /* the innermost script is to end */
    int quit_status;
};

/* Makes the limits on threads and memory those of the preferences. */
void session_apply_limits(const struct session *session);

/* Whether the statement that is running was typed at the prompt. */
bool session_at_prompt(const struct session *session);

/* Fails, with advice, if `name` is a command, a keyword, a constant or no name at all. */
MUST_CHECK bool session_check_name(const struct session *session, const char *name,
                                   struct error *err);

/* Fails, saying that `name` is no variable, and what may have been meant. */
bool session_refuse_unknown(const struct session *session, const char *name, struct error *err);

/* Records where a failure was, unless a place further in is known already. Returns false. */
bool session_blame(struct session *session, struct span place);
void session_clear_fault(struct session *session);

/* A new string, with a leading ~ or ~user replaced by that home. */
char *path_expand(const char *name);

#endif

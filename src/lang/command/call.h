/* One use of a command, as its handler sees it. The call owns all that it points to. */
#ifndef NLDP_LANG_COMMAND_CALL_H
#define NLDP_LANG_COMMAND_CALL_H

#include "lang/session/session.h"

struct command;
struct expression;
struct statement;

/* A positional word. Its enum word_type says which fields are set; the others are 0. */
struct argument {
    size_t word; /* the position in command->words of the spec that it matched */
    char *text;  /* as it was typed; for an object that was left out, its name */
    char *path;
    size_t index;
    bool is_choice;
    bool is_function; /* `text` names a function of the user's, and no subject */
    double number;
    struct value *value;
    const struct expression *expression;
};

/* A key=value under FURTHER_LISTS, FURTHER_SWEPT or FURTHER_FREE. */
struct pair {
    char *key; /* as it was typed, which may be an alias, data.KEY or method.KEY */

    /* The first option of that name among the subjects, or else among the generators. Its type
     * decided how the value was read, but its range and choices have NOT been checked yet. It is
     * NULL under FURTHER_FREE. */
    const struct option_spec *spec;
    struct value *value; /* a list of one or more, or the object of an OPTION_OBJECT */
};

/* One use of a command, with its words and options read and checked. */
struct call {
    const struct command *command;
    struct session *session;

    struct argument *arguments; /* in order */
    size_t argument_count;
    struct settings settings;         /* the options in the command's own table */
    struct settings subject_settings; /* the subject's options, under FURTHER_SETTINGS */
    struct pair *pairs;               /* in the order given; no key is there twice */
    size_t pair_count;

    /* What a `random` command draws from. Any command in this place would get the same key. */
    struct random_key key;
    bool seed_chosen; /* by seed=, `seed N` or --seed, so another process can draw the same key */

    /* Set by a handler that has told the user about its result, in place of the usual summary. */
    bool reported;

    /* For the interpreter. */
    const struct statement *statement;
    bool checking;        /* for --check: only the words that need no evaluation are bound */
    bool seed_given;      /* the call has seed=, so it uses up none of the session's keys */
    struct pair *objects; /* the values of the options of type OPTION_OBJECT */
    size_t object_count;
    struct value *result;
    char *replay; /* the lines from call_replay, or NULL */
    char **found; /* for each word that names a file beside the script, its path; or NULL */
};

/* The first argument for command->words[word], or NULL if an optional word was left out. The
 * argument stays the call's. */
const struct argument *call_argument(const struct call *call, size_t word);

/* The object given for the OPTION_OBJECT called `option`, or NULL. The object stays the call's. */
struct value *call_object(const struct call *call, const char *option);

/* Gives the call its `result`, and takes over the caller's reference. The interpreter stores and
 * summarises the result once the handler returns true. It stores the result also if the handler
 * fails with ERROR_INTERRUPTED, as a paused run or a partial sweep does.
 *
 * Storing a run charges its releases to value->ledger. The handler must have asked ledger_admits
 * first. */
void call_yield(struct call *call, struct value *result);

/* Makes `table` the result of `call`, which takes over the caller's reference. Returns false, and
 * does nothing, if `table` is NULL. */
bool call_yield_table(struct call *call, struct table *table);

/* Copies the command's own `option`, such as eps=, if it was given, into the subject's settings.
 * Fails if the subject, a learner of this `type`, has no such option. */
MUST_CHECK bool call_pass_option(struct call *call, const struct learner_type *type,
                                 const struct option_spec *option, struct error *err);

/* The name under which a result of this `kind` will be stored, or NULL if it will only be printed.
 * The name is borrowed. */
const char *call_result_name(const struct call *call, enum value_kind kind);

/* The run that `argument` names, for the handler to change in place. If another variable shares the
 * run, the argument's variable first gets a clone, so that the other is left alone. The run becomes
 * the newest object, and stays the session's. Returns NULL if the argument is not a variable's
 * name, or if the clone cannot be made. */
MUST_CHECK struct run *call_own_run(struct call *call, const struct argument *argument,
                                    struct error *err);

/* Adds a line that a saved session replays in place of this command, even if the command then
 * fails: "step run 118" for a `continue` that was interrupted. An empty line replays nothing. */
void call_replay(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* Has a saved session replay this statement with `command` in place of its command's name: "start"
 * for a `learn` that was left paused. */
void call_replay_as(struct call *call, const char *command);

/* Writes a warning to standard error, with the script's name and line if there is one. */
void call_warn(const struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

#endif

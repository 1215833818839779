/* What a command is: one constant entry and one handler.
 *
 * Parsing, --check, completion, help and the manual read the entry alone, and the handler gets its
 * words and options checked (see call.h).
 *
 *     const struct command command_predict = {
 *         .name = "predict",
 *         .group = GROUP_LEARNING,
 *         .usage = "predict [RUN] FILE [to=FILE]",
 *         .summary = "label the rows of a file",
 *         .manual = "...",
 *         .example = "...",
 *         .words = {{"RUN", WORD_OBJECT, NEED_NEWEST, .kinds = VALUE_RUN},
 *                   {"FILE", WORD_INPUT, .need = NEED_GIVEN}},
 *         .options = OPTION_TABLE(&option_to),
 *         .result = RESULT_STORED,
 *         .run = predict,
 *     };
 */
#ifndef NLDP_LANG_COMMAND_COMMAND_H
#define NLDP_LANG_COMMAND_COMMAND_H

#include "lang/command/call.h"
#include "lang/syntax/simple_statement.h"

struct completions;

/* The headings under which help lists the commands. */
enum command_group {
    GROUP_BASICS,
    GROUP_DATA,
    GROUP_LEARNING,
    GROUP_STUDY,
    GROUP_PRIVACY,
    GROUP_STEPPING,
    GROUP_TABLES,
    GROUP_THEOREMS,
    GROUP_TEACHING,
    GROUP_SESSION,
};

/* Something that a command's word names, and that brings options of its own: a method, a kind of
 * data, a topic of theory, the target of an audit. Each has a help page. */
struct subject {
    const char *name;
    const char *summary; /* one line */
    const char *manual;  /* paragraphs, separated by an empty line; may be NULL */
    const char *example; /* commands, one a line, that work in a new session; may be NULL */
    const struct option_spec *const *options; /* may be NULL */
    bool page_only; /* the command has nothing to run for it, so it is only a page of help */
};

/* The subjects that one word of a command can name. */
struct catalog {
    const char *noun; /* "method"; its plural adds an s */

    /* Fills in subject number `index`, or returns false past the last. */
    bool (*get)(size_t index, struct subject *subject);
};

/* The methods and the generators. A subject's index here is its index in `learners` or
 * `generators`. */
extern const struct catalog catalog_learners, catalog_generators;

/* What a positional word is, and which fields of its struct argument are filled in. */
enum word_type {
    WORD_SUBJECT,         /* one of `catalog`: index and text; or an object of any `kinds` */
    WORD_SUBJECTS,        /* a list of them: an argument each, with index and text */
    WORD_CHOICE,          /* one of `choices`: index and text */
    WORD_TEXT,            /* a string or a bare word: text */
    WORD_NAME,            /* a valid name for a variable, which need not exist: text */
    WORD_NUMBER,          /* an expression that gives one number: number */
    WORD_INPUT,           /* a file to read: text, and path as session_find_file gives it */
    WORD_OUTPUT,          /* a file to write: text, and path with ~ expanded */
    WORD_OBJECT,          /* an expression that gives one of `kinds`: value and text */
    WORD_OBJECT_OR_INPUT, /* an existing object of `kinds` unless quoted, else as WORD_INPUT */
    WORD_EXPRESSIONS,     /* the rest of the line, unevaluated: an expression each */
};

/* Whether a positional word may be left out. */
enum word_need {
    NEED_GIVEN,    /* the user must give it */
    NEED_OPTIONAL, /* there may be no argument for it */
    NEED_NEWEST,   /* left out, it is the newest object of `kinds`; with none, the command fails */
};

/* The description of one positional word of a command. */
struct word_spec {
    const char *name; /* as in the usage: "DATA" */
    enum word_type type;
    enum word_need need;
    bool repeats;   /* it takes all the words that are left */
    unsigned kinds; /* a union of enum value_kind */
    const struct catalog *catalog;
    bool or_function; /* a WORD_SUBJECT may instead name a function that the user has defined */

    /* NULL-terminated. For WORD_CHOICE, the choices. For any other type, bare words that completion
     * offers and that stand for themselves: `session` for an object, `adult` for a file. Such an
     * argument has a text and an index, no value and no path, and `is_choice` is set. */
    const char *const *choices;

    /* Adds the words that completion cannot know from these tables. May be NULL. */
    void (*offer)(struct completions *completions);
};

/* What becomes of a key=value that is not in the command's own table. */
enum further_options {
    FURTHER_SETTINGS, /* an option of the subject, if any: it goes into call->subject_settings */
    FURTHER_LISTS,    /* the same, but a number or a choice may be a list: into call->pairs */
    FURTHER_SWEPT,    /* the same, and also any generator's option, as KEY or as data.KEY */
    FURTHER_FREE,     /* any key, with any expression as its value: into call->pairs */
};

/* What becomes of the value that a command yields. */
enum command_result {
    RESULT_NONE,    /* `NAME = COMMAND` is an error */
    RESULT_STORED,  /* without a name, it is stored as `data`, `run` or `table` */
    RESULT_PRINTED, /* without a name, it is only printed */
};

enum { COMMAND_MAX_WORDS = 4 };

/* The constant entry that describes a command. The top of this file has an example. */
struct command {
    const char *name;
    enum command_group group;
    const char *usage;   /* "learn METHOD [DATA] [OPTION=VALUE]..." */
    const char *summary; /* one line, in lower case, without a full stop */
    const char *manual;  /* paragraphs, separated by an empty line */
    const char *example; /* commands, one a line, that work in a new session */

    struct word_spec words[COMMAND_MAX_WORDS]; /* in order; the unused ones have no name */
    const struct option_spec *const *options;  /* may be NULL; they win over a subject's */
    enum further_options further;

    /* The handler reads the further options itself, from the words of its statement, since it alone
     * knows what they are. `further` then serves only for completion. */
    bool reads_further;

    /* The options that name something with options of its own, as `verify file=` does; or NULL. If
     * the user gives one, the handler finds those further options, and calls bind_late_options. */
    const struct option_spec *const *bringers;
    enum command_result result;
    bool random;     /* it takes seed=, and call->key is set */
    bool unrecorded; /* a saved session leaves it out */
    bool unshown;    /* a lesson runs it without showing it */

    /* The handler. If it fails it must have changed nothing, except as call_yield and call_replay
     * allow. */
    bool (*run)(struct call *call, struct error *err);
};

/* The command called `name` in the NULL-terminated list `commands`, or NULL. The aliases `?`, `ls`
 * and `exit` are found too if `aliases` is set. */
const struct command *command_find(const struct command *const *commands, struct span name,
                                   bool aliases);

/* The word_classifier to give to session_new, which passes it on to the parser. */
struct word_class command_classify(const struct command *const *commands, struct span word,
                                   struct error *err);

/* Sets `err` to say that `name` is none of `commands`, and what may have been meant. Returns
 * false. */
bool command_refuse_unknown(const struct command *const *commands, const char *name,
                            struct error *err);

/* How many of the entries in command->words are in use. */
size_t command_word_count(const struct command *command);

/* Whether `catalog` has a subject called `name`. If it has, `*index` is the subject's index. */
bool catalog_has(const struct catalog *catalog, const char *name, size_t *index);

/* Adds the names of all the subjects in `catalog` to `out`, as "a, b or c". */
void catalog_describe(const struct catalog *catalog, struct text *out);

#endif

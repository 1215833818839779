/* Statements as trees. A command's words stay text: its tables decide how each is read. */
#ifndef NLDP_LANG_SYNTAX_STATEMENT_H
#define NLDP_LANG_SYNTAX_STATEMENT_H

#include "lang/syntax/expression.h"

struct command;

/* One word after a command's name: a positional `value`, or an option, `key=value`. */
struct word {
    struct span key; /* empty in a positional word */
    struct span value;
};

/* Splits `text` at its `=` if a name, or `name.name`, stands before the `=`. Any other text is a
 * positional word. The result borrows the text. */
struct word word_split(struct span text);

/* The whole text of `word`, with its key. */
struct span word_span(struct word word);

/* The forms of statement. */
enum statement_kind {
    STATEMENT_COMMAND, /* [name =] command words…, or command expressions… */
    STATEMENT_ASSIGN,  /* name = expression */
    STATEMENT_DEFAULT, /* default name = expression */
    STATEMENT_PART,    /* name.column = expression, name[index] = expression */
    STATEMENT_BARE,    /* anything else: an expression to show, or a mistake */
    STATEMENT_FOR,     /* for name in expression, then body */
    STATEMENT_WHILE,   /* while expression, then body */
    STATEMENT_IF,      /* if expression, then body and otherwise */
    STATEMENT_TRY,     /* body and otherwise */
    STATEMENT_SKIP,
    STATEMENT_BREAK,
    STATEMENT_RETURN,
    STATEMENT_STAGE,  /* stage "name", in a learner; the expression is that text */
    STATEMENT_DEFINE, /* a function, a randomizer, a learner or a generator */
};

/* What a user can define. "Routine" is the common word for the four. */
enum routine_kind {
    ROUTINE_FUNCTION,
    ROUTINE_RANDOMIZER,
    ROUTINE_LEARNER,
    ROUTINE_GENERATOR,
    ROUTINE_KINDS
};

/* The word that starts a definition, for each enum routine_kind. */
extern const char *const routine_words[];

/* Whether a command runs a routine of this `kind`, with options for its parameters. No expression
 * can call such a routine. */
static inline bool routine_takes_options(enum routine_kind kind)
{
    return kind == ROUTINE_LEARNER || kind == ROUTINE_GENERATOR;
}

/* One parameter in the head of a definition. */
struct parameter {
    char *name;
    struct span span;
    struct expression *preset; /* its default value, or NULL */
};

/* The parsed text of a routine. A definition outlives the statement
 * that made it, so it is reference-counted. */
struct definition {
    size_t references;
    enum routine_kind kind;
    char *name;
    struct span name_span;
    struct parameter *parameters;
    size_t parameter_count;
    struct statement *body;

    struct line **lines; /* the lines that its spans point into */
    size_t line_count;
    char *source; /* those lines as they were written, from its first word to its `end` */
};

/* Drops one reference to `definition`, which may be NULL, and frees it with the last. */
void definition_release(struct definition *definition);

/* One statement, with the statements of its block if it opens one. Its spans point into `line`, to
 * which it holds a reference. */
struct statement {
    enum statement_kind kind;
    struct line *line;
    struct span span; /* its text; for a block, only the head, such as `for i in xs` */

    char *name; /* the variable that it sets, or NULL */
    struct span name_span;
    struct expression *target;     /* the field or the index on the left of the `=` */
    struct expression *expression; /* a command such as `print` has a list of them here */

    const struct command *command;
    struct span command_span;
    struct word *words;
    size_t word_count;

    struct definition *definition;
    struct statement *body, *otherwise; /* the first statement before and after `else`, or NULL */
    struct statement *next;
};

/* Frees `statement`, which may be NULL, and the statements that follow it through `next`. */
void statement_free(struct statement *statement);

/* Whether `statement` is a `for`, a `while`, an `if` or a `try`. A definition does not count. */
bool statement_is_block(const struct statement *statement);

/* Adds `statement` to `out` as lines of a script, indented by `depth` levels. Unless `shown` is
 * NULL, the simple statements inside it for which `shown` returns false are left out. */
void statement_write(const struct statement *statement, size_t depth,
                     bool (*shown)(const struct statement *statement), struct text *out);

/* The reserved words, NULL-terminated. The first STATEMENT_KEYWORDS of them start a statement.
 * `randomizer`, `learner` and `generator` are not among them: like a command's name, each may be a
 * variable. */
extern const char *const keywords[];
enum { STATEMENT_KEYWORDS = 11 };

/* Whether `name` is a reserved word, which no variable or definition in `input` can have as its
 * name. `input` may be NULL, for a name that comes from no script. */
bool keyword_is_reserved(struct span name, const struct input *input);

/* Reads a name from a line of `input` into `name`. Fails if no name comes next, or a reserved word
 * does. `role` is for the message, and says what the name is for: "a variable". */
MUST_CHECK bool name_parse(struct scanner *scanner, const struct input *input, const char *role,
                           struct span *name, struct error *err);

#endif

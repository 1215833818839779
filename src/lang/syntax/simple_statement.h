/* Parsing the simple statements: commands, assignments and bare expressions, which open no block.
 * A function that fails sets `err`, and leaves the place of the mistake in the scanner's `fault`.
 */
#ifndef NLDP_LANG_SYNTAX_SIMPLE_STATEMENT_H
#define NLDP_LANG_SYNTAX_SIMPLE_STATEMENT_H

#include "lang/syntax/statement.h"

/* What nldp itself means by a word, whatever the user has defined. */
struct word_class {
    const struct command *command; /* the command of that name, or NULL */
    bool is_alias;                 /* the word is a second name of the command, as `ls` is */
    bool takes_expressions;        /* the command reads expressions, as `print` does, not words */
    bool gives_result;             /* the command may stand after `name =` */
    bool is_function;              /* a built-in function has that name */
    bool is_subject;               /* a method or a generator has that name */
};

/* Classifies `word`, given the NULL-terminated list of `commands`. If the word is no command and
 * `err` is not NULL, `err` is set to say so, with what the user may have meant. The parser lies
 * below the commands, so this callback is all that it knows of them. */
typedef struct word_class word_classifier(const struct command *const *commands, struct span word,
                                          struct error *err);

/* The state of reading statements from one input. Set the first three members and zero the rest. */
struct parser {
    struct input *input;
    const struct command *const *commands;
    word_classifier *classify;

    struct line *line;             /* the line being read */
    struct scanner scanner;        /* the position in `line` */
    const char *block_start;       /* where the present statement starts in `line`, or the line */
    size_t depth, loops;           /* the blocks that are open, and the loops among them */
    size_t bytes;                  /* read so far for the present statement, with its block */
    struct definition *definition; /* the definition being read, or NULL */
};

/* Whether `name =` comes next. The caller's scanner does not move. */
bool simple_at_assignment(struct scanner scanner);

/* Parses `name = expression` or `name = command …` into `statement`. */
MUST_CHECK bool simple_parse_assignment(struct parser *parser, struct statement *statement,
                                        struct error *err);

/* Moves past `name.column =`, `name[index] =` or `name.column[index] =` if one comes next, and
 * records it in `statement`. Returns whether it did. */
bool simple_take_target(struct parser *parser, struct statement *statement);

/* Parses a statement that assigns nothing into `statement`: a command, or a bare expression. */
MUST_CHECK bool simple_parse_rest(struct parser *parser, struct statement *statement,
                                  struct error *err);

/* Reads the name of the variable that `statement` sets. A reserved word is refused. */
MUST_CHECK bool simple_parse_variable(struct parser *parser, struct statement *statement,
                                      struct error *err);

/* Moves past `=` if it comes next and is not the start of `==`. Returns whether it did. */
bool simple_take_equals(struct scanner *scanner);

/* Parses the rest of the statement as an expression, into statement->expression. */
MUST_CHECK bool simple_parse_value(struct scanner *scanner, struct statement *statement,
                                   struct error *err);

#endif

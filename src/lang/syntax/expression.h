/* Expressions as trees, and their parser. A tree borrows the text that it was parsed from.
 *
 * Each expression_parse function returns a tree that the caller frees. On failure it returns NULL,
 * and leaves the place of the mistake in scanner->fault. */
#ifndef NLDP_LANG_SYNTAX_EXPRESSION_H
#define NLDP_LANG_SYNTAX_EXPRESSION_H

#include "lang/syntax/scanner.h"

/* The forms of expression. The comments show how each uses `text` and `children`. */
enum expression_kind {
    EXPRESSION_NUMBER,
    EXPRESSION_TEXT,
    EXPRESSION_TEMPLATE, /* a string with braces: its children are texts and fills */
    EXPRESSION_FILL,     /* {child} or {child:text} */
    EXPRESSION_NAME,
    EXPRESSION_LIST,
    EXPRESSION_CALL,  /* text(children) */
    EXPRESSION_FIELD, /* child.text */
    EXPRESSION_INDEX, /* first[the others] */
    EXPRESSION_SLICE, /* first:second, in an index. An end that is left out is 1, or infinite */
    EXPRESSION_NEGATE,
    EXPRESSION_NOT,
    EXPRESSION_CHAIN, /* a + b - c: one node for all the operands, so a long sum is not deep */
};

/* The operators that stand between two values. */
enum operation {
    OPERATION_OR,
    OPERATION_AND,
    OPERATION_EQUAL,
    OPERATION_UNEQUAL,
    OPERATION_AT_MOST,
    OPERATION_AT_LEAST,
    OPERATION_LESS,
    OPERATION_GREATER,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_REMAINDER,
    OPERATION_POWER,
};

/* How a script writes `operation`, as a constant string: "<=" or "and". */
const char *operation_symbol(enum operation operation);

/* Whether `operation` is one of the six comparisons. */
bool operation_compares(enum operation operation);

/* One node of a tree. It owns its strings and its `count` children. */
struct expression {
    enum expression_kind kind;
    enum operation joint; /* for a child of a chain, the operator on its left */
    struct span span;
    double number;
    char *text;
    char *label; /* for a named argument of a call, the name before its `=`; else NULL */
    struct expression **children;
    size_t count;
};

/* Parses one expression, and stops at the first thing that cannot continue it. */
MUST_CHECK struct expression *expression_parse(struct scanner *scanner, struct error *err);

/* Parses one expression, or several with commas between them, which make a list: `1, 2`. */
MUST_CHECK struct expression *expression_parse_list(struct scanner *scanner, struct error *err);

/* Parses as expression_parse_list does, and fails if anything follows in the scanner's text. */
MUST_CHECK struct expression *expression_parse_all(struct scanner *scanner, struct error *err);

/* Parses the string at whose opening quote the scanner stands. The result is a text, or a template
 * if the string has braces to fill in. */
MUST_CHECK struct expression *expression_parse_string(struct scanner *scanner, struct error *err);

/* Fails unless the statement ends here, with advice that fits what follows an expression. */
MUST_CHECK bool expression_expect_end(struct scanner *scanner, struct error *err);

/* Frees `expression`, which may be NULL, with all its children. */
void expression_free(struct expression *expression);

/* Makes a node without children, for the parser's own files. The caller frees it. */
struct expression *expression_new(enum expression_kind kind, struct span span);

/* Adds `child` to `parent`, widens the parent's span over it, and returns `parent`. A NULL child
 * means that parsing failed: then `parent` is freed, and the result is NULL. */
struct expression *expression_adopt(struct expression *parent, struct expression *child);

#endif

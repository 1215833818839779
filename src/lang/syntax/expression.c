/* Parsing expressions, by recursive descent through the levels of precedence. */
#include "lang/syntax/expression.h"

#include "base/memory.h"
#include "lang/syntax/habits.h"
#include "lang/syntax/literal.h"

#include <math.h>
#include <stdlib.h>

/* The levels of precedence, from the loosest to the tightest. */
enum level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
    LEVEL_POWER,
};

/* The first symbol that matches is taken, so "<=" must come before "<". */
static const struct {
    const char *symbol;
    enum level level;
} operations[] = {
    [OPERATION_OR] = {"or", LEVEL_OR},
    [OPERATION_AND] = {"and", LEVEL_AND},
    [OPERATION_EQUAL] = {"==", LEVEL_COMPARISON},
    [OPERATION_UNEQUAL] = {"!=", LEVEL_COMPARISON},
    [OPERATION_AT_MOST] = {"<=", LEVEL_COMPARISON},
    [OPERATION_AT_LEAST] = {">=", LEVEL_COMPARISON},
    [OPERATION_LESS] = {"<", LEVEL_COMPARISON},
    [OPERATION_GREATER] = {">", LEVEL_COMPARISON},
    [OPERATION_ADD] = {"+", LEVEL_SUM},
    [OPERATION_SUBTRACT] = {"-", LEVEL_SUM},
    [OPERATION_MULTIPLY] = {"*", LEVEL_PRODUCT},
    [OPERATION_DIVIDE] = {"/", LEVEL_PRODUCT},
    [OPERATION_REMAINDER] = {"%", LEVEL_PRODUCT},
    [OPERATION_POWER] = {"^", LEVEL_POWER},
};

const char *operation_symbol(enum operation operation)
{
    return operations[operation].symbol;
}

bool operation_compares(enum operation operation)
{
    return operations[operation].level == LEVEL_COMPARISON;
}

struct expression *expression_new(enum expression_kind kind, struct span span)
{
    struct expression *expression = xcalloc(1, sizeof *expression);
    expression->kind = kind;
    expression->span = span;
    return expression;
}

void expression_free(struct expression *expression)
{
    if (!expression) {
        return;
    }
    for (size_t i = 0; i < expression->count; i++) {
        expression_free(expression->children[i]);
    }
    free(expression->children);
    free(expression->text);
    free(expression->label);
    free(expression);
}

struct expression *expression_adopt(struct expression *parent, struct expression *child)
{
    if (!child) {
        expression_free(parent);
        return NULL;
    }
    parent->children = xgrow(parent->children, parent->count, sizeof child);
    parent->children[parent->count++] = child;
    parent->span = span_between(parent->span.start, span_end(child->span));
    return parent;
}

/* Frees a tree whose parsing has failed, and returns NULL for the caller to pass on. */
static struct expression *discard(struct expression *expression)
{
    expression_free(expression);
    return NULL;
}

/* Makes a node of this `kind` whose first child is `first`. */
static struct expression *wrap(enum expression_kind kind, struct expression *first)
{
    return expression_adopt(expression_new(kind, first->span), first);
}

/* Counts one more level of nesting, and fails past the limit, which protects the C stack. */
static bool descend(struct scanner *scanner, struct error *err)
{
    if (scanner->depth++ > NESTING_LIMIT) {
        error_set(err, "this expression is nested too deeply: the limit is %d", NESTING_LIMIT);
        return scanner_blame(scanner, (struct span){scanner->at, 0});
    }
    return true;
}

static struct expression *parse_level(struct scanner *scanner, enum level level, struct error *err);

/* Parses an expression of this `level` that stands inside another. */
static struct expression *parse_nested(struct scanner *scanner, enum level level, struct error *err)
{
    struct expression *inner = NULL;
    if (descend(scanner, err)) {
        inner = parse_level(scanner, level, err);
    }
    scanner->depth--;
    return inner;
}

/* Moves past the `bracket` that closes `inner`, and returns `inner` with the bracket in its span.
 * Returns NULL if `inner` is NULL or the bracket is missing. */
static struct expression *close_bracket(struct scanner *scanner, struct expression *inner,
                                        const char *bracket, struct error *err)
{
    if (inner && !scanner_take(scanner, bracket)) {
        scanner_expected(scanner, *bracket == ')' ? "')'" : "']'", err);
        habits_after_value(scanner, *bracket, err);
        return discard(inner);
    }
    if (inner) {
        inner->span = span_between(inner->span.start, scanner->at);
    }
    return inner;
}

/* Moves past the `name=` of a named argument, and returns the name. If none comes next, the result
 * is empty and the scanner stays where it is. */
static struct span take_label(struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    scanner_skip(&ahead);
    const struct span name = scanner_name(&ahead);
    scanner_skip(&ahead);
    if (name.length == 0 || scanner_peek(&ahead, 1) == '=' || !scanner_take(&ahead, "=")) {
        return (struct span){scanner->at, 0};
    }
    *scanner = ahead;
    return name;
}

/* Parses the next argument of `call`. The named arguments come last, and no name comes twice. */
static struct expression *parse_argument(struct scanner *scanner, const struct expression *call,
                                         struct error *err)
{
    enum { MOST_NAMED = 100 };
    const struct span label = take_label(scanner);
    struct expression *argument = expression_parse(scanner, err);
    for (size_t i = call->count; argument && i > 0 && call->children[i - 1]->label; i--) {
        const char *earlier = call->children[i - 1]->label;
        if (label.length == 0) {
            error_set(err, "this argument needs a name, since it comes after %.60s=", earlier);
        } else if (span_is(label, earlier)) {
            error_set(err, "%.60s is given twice", earlier);
        } else if (call->count - i + 1 == MOST_NAMED) {
            error_set(err, "there are too many named arguments: the limit is %d", MOST_NAMED);
        } else {
            continue;
        }
        scanner_blame(scanner, label.length > 0 ? label : argument->span);
        return discard(argument);
    }
    if (argument && label.length > 0) {
        argument->label = span_copy(label);
    }
    return argument;
}

/* Parses the items of a list or a call as children of `parent`, and then the closing `bracket`. */
static struct expression *parse_items(struct scanner *scanner, struct expression *parent,
                                      const char *bracket, struct error *err)
{
    scanner_skip(scanner);
    if (scanner_peek(scanner, 0) != *bracket) {
        do {
            struct expression *item = parent->kind == EXPRESSION_CALL
                                          ? parse_argument(scanner, parent, err)
                                          : expression_parse(scanner, err);
            parent = expression_adopt(parent, item);
        } while (parent && scanner_take(scanner, ","));
    }
    return close_bracket(scanner, parent, bracket, err);
}

/* Parses a variable, or a call if `(` follows the name with no blank between. */
static struct expression *parse_name(struct scanner *scanner, struct error *err)
{
    const struct span name = scanner_name(scanner);
    if (name.length == 0 || span_is(name, "and") || span_is(name, "or") || span_is(name, "not")) {
        scanner->at = name.start;
        scanner_expected(scanner, "a value", err);
        habits_before_value(scanner, err);
        return NULL;
    }
    const bool called = scanner_peek(scanner, 0) == '(';
    struct expression *named = expression_new(called ? EXPRESSION_CALL : EXPRESSION_NAME, name);
    named->text = span_copy(name);
    if (!called) {
        return named;
    }
    scanner->at++;
    return parse_items(scanner, named, ")", err);
}

/* Parses `{expression}` or `{expression:format}` inside a string. */
static struct expression *parse_fill(struct scanner *scanner, struct error *err)
{
    const struct span brace = {scanner->at++, 1};
    struct expression *fill =
        expression_adopt(expression_new(EXPRESSION_FILL, brace), expression_parse(scanner, err));
    if (!fill) {
        return NULL;
    }
    if (scanner_take(scanner, ":")) {
        const char *start = scanner->at;
        if (!literal_take_format(scanner)) {
            error_set(err, "expected a format such as .3f, .2e, .4g, .1%%, 6d or -10s");
            scanner_blame(scanner, span_between(start, scanner->at));
            return discard(fill);
        }
        fill->text = span_copy(span_between(start, scanner->at));
    }
    if (!scanner_take(scanner, "}")) {
        error_set(err, "this '{' is not closed; for the character itself, write \\{");
        scanner_blame(scanner, brace);
        return discard(fill);
    }
    fill->span = span_between(brace.start, scanner->at);
    return fill;
}

static struct expression *parse_piece(struct scanner *scanner, char quote)
{
    struct expression *piece = expression_new(EXPRESSION_TEXT, (struct span){scanner->at, 0});
    piece->text = literal_take_piece(scanner, quote);
    piece->span = span_between(piece->span.start, scanner->at);
    return piece;
}

struct expression *expression_parse_string(struct scanner *scanner, struct error *err)
{
    const struct span opening = {scanner->at++, 1};
    const char quote = *opening.start;
    struct expression *string = parse_piece(scanner, quote);
    if (scanner_peek(scanner, 0) == '{') {
        string = expression_adopt(expression_new(EXPRESSION_TEMPLATE, opening), string);
    }
    while (string && scanner_peek(scanner, 0) == '{') {
        string = expression_adopt(string, parse_fill(scanner, err));
        if (string) {
            string = expression_adopt(string, parse_piece(scanner, quote));
        }
    }
    if (!string) {
        return NULL;
    }
    if (scanner_peek(scanner, 0) != quote) {
        error_set(err, "this string has no closing %c", quote);
        scanner_blame(scanner, opening);
        return discard(string);
    }
    string->span = span_between(opening.start, ++scanner->at);
    return string;
}

/* Parses a number, a string, a list, an expression in parentheses, a variable or a call. */
static struct expression *parse_primary(struct scanner *scanner, struct error *err)
{
    scanner_skip(scanner);
    const struct span first = {scanner->at, 1};
    if (literal_starts_number(scanner)) {
        struct expression *literal = expression_new(EXPRESSION_NUMBER, first);
        const bool read = literal_take_number(scanner, &literal->number, err);
        literal->span = span_between(first.start, scanner->at);
        return read ? literal : discard(literal);
    }
    if (is_quote(scanner_peek(scanner, 0))) {
        return expression_parse_string(scanner, err);
    }
    if (scanner_take(scanner, "[")) {
        return parse_items(scanner, expression_new(EXPRESSION_LIST, first), "]", err);
    }
    if (scanner_take(scanner, "(")) {
        struct expression *inner = expression_parse_list(scanner, err);
        if (inner) {
            inner->span.start = first.start;
        }
        return close_bracket(scanner, inner, ")", err);
    }
    return parse_name(scanner, err);
}

/* Makes the number `position`, to stand for the end that a slice such as x[2:] leaves out. */
static struct expression *open_end(const struct scanner *scanner, double position)
{
    struct expression *end = expression_new(EXPRESSION_NUMBER, (struct span){scanner->at, 0});
    end->number = position;
    return end;
}

/* Parses one item between the brackets of an index: an expression, or a slice. */
static struct expression *parse_selector(struct scanner *scanner, struct error *err)
{
    scanner_skip(scanner);
    struct expression *first =
        scanner_peek(scanner, 0) == ':' ? open_end(scanner, 1) : expression_parse(scanner, err);
    if (!first || !scanner_take(scanner, ":")) {
        return first;
    }
    scanner_skip(scanner);
    const char next = scanner_peek(scanner, 0);
    struct expression *slice = wrap(EXPRESSION_SLICE, first);
    if (next == ']' || next == ',') {
        return expression_adopt(slice, open_end(scanner, INFINITY));
    }
    return expression_adopt(slice, expression_parse(scanner, err));
}

/* Parses the `[index]` or `.field` that follows `object`, and takes over `object`. */
static struct expression *parse_suffix(struct scanner *scanner, struct expression *object,
                                       struct error *err)
{
    if (!descend(scanner, err)) {
        return discard(object);
    }
    if (*scanner->at++ == '[') {
        struct expression *indexed = wrap(EXPRESSION_INDEX, object);
        do {
            indexed = expression_adopt(indexed, parse_selector(scanner, err));
        } while (indexed && scanner_take(scanner, ","));
        return close_bracket(scanner, indexed, "]", err);
    }
    const struct span name = scanner_name(scanner);
    if (name.length == 0) {
        scanner_expected(scanner, "the name of a field", err);
        return discard(object);
    }
    struct expression *field = wrap(EXPRESSION_FIELD, object);
    field->text = span_copy(name);
    field->span = span_between(field->span.start, scanner->at);
    return field;
}

/* Parses a primary with its suffixes, and then `^` and an exponent if they follow. */
static struct expression *parse_power(struct scanner *scanner, struct error *err)
{
    const size_t depth = scanner->depth;
    struct expression *base = parse_primary(scanner, err);
    while (base && (scanner_peek(scanner, 0) == '.' || scanner_peek(scanner, 0) == '[')) {
        base = parse_suffix(scanner, base, err);
    }
    scanner->depth = depth;
    if (!base || !scanner_take(scanner, "^")) {
        return base;
    }
    struct expression *exponent = parse_nested(scanner, LEVEL_SIGN, err);
    if (exponent) {
        exponent->joint = OPERATION_POWER;
    }
    return expression_adopt(wrap(EXPRESSION_CHAIN, base), exponent);
}

static bool take_operation(struct scanner *scanner, enum level level, enum operation *operation)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const char *symbol = operations[i].symbol;
        if (operations[i].level != level) {
            continue;
        }
        const bool is_word = is_name_byte(*symbol);
        if (is_word ? scanner_take_keyword(scanner, symbol) : scanner_take(scanner, symbol)) {
            *operation = (enum operation)i;
            return true;
        }
    }
    return false;
}

/* Parses operands joined by the operators of one `level`. A lone operand is returned as it is. */
static struct expression *parse_chain(struct scanner *scanner, enum level level, struct error *err)
{
    struct expression *chain = parse_level(scanner, level + 1, err);
    enum operation operation = OPERATION_OR;
    for (size_t joints = 0; chain && take_operation(scanner, level, &operation); joints++) {
        if (level == LEVEL_COMPARISON && joints > 0) {
            error_set(err, "comparisons do not chain; write a < b and b < c");
            scanner_blame(scanner, span_between(chain->span.start, scanner->at));
            return discard(chain);
        }
        struct expression *operand = parse_level(scanner, level + 1, err);
        if (operand) {
            operand->joint = operation;
        }
        chain = expression_adopt(joints == 0 ? wrap(EXPRESSION_CHAIN, chain) : chain, operand);
    }
    return chain;
}

/* Parses an expression whose operators bind at least as tightly as `level`. */
static struct expression *parse_level(struct scanner *scanner, enum level level, struct error *err)
{
    scanner_skip(scanner);
    const struct span start = {scanner->at, 0};
    if (level == LEVEL_NOT && scanner_take_keyword(scanner, "not")) {
        return expression_adopt(expression_new(EXPRESSION_NOT, start),
                                parse_nested(scanner, level, err));
    }
    if (level == LEVEL_SIGN && scanner_take(scanner, "-")) {
        return expression_adopt(expression_new(EXPRESSION_NEGATE, start),
                                parse_nested(scanner, level, err));
    }
    if (level == LEVEL_SIGN) {
        scanner_take(scanner, "+");
        return parse_power(scanner, err);
    }
    return parse_chain(scanner, level, err);
}

struct expression *expression_parse(struct scanner *scanner, struct error *err)
{
    return parse_nested(scanner, LEVEL_OR, err);
}

struct expression *expression_parse_list(struct scanner *scanner, struct error *err)
{
    struct expression *list = expression_parse(scanner, err);
    for (bool first = true; list && scanner_take(scanner, ","); first = false) {
        list = first ? wrap(EXPRESSION_LIST, list) : list;
        list = expression_adopt(list, expression_parse(scanner, err));
    }
    return list;
}

bool expression_expect_end(struct scanner *scanner, struct error *err)
{
    if (scanner_at_end(scanner)) {
        return true;
    }
    scanner_expected(scanner, "an operator or the end", err);
    return habits_after_value(scanner, 0, err);
}

struct expression *expression_parse_all(struct scanner *scanner, struct error *err)
{
    struct expression *expression = expression_parse_list(scanner, err);
    if (expression && !expression_expect_end(scanner, err)) {
        return discard(expression);
    }
    if (expression && scanner->at < scanner->end) {
        error_set(err, "'%c' cannot stand in an expression", *scanner->at);
        scanner_blame(scanner, (struct span){scanner->at, 1});
        return discard(expression);
    }
    return expression;
}

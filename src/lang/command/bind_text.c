/* Reading the words of a command as text. */
#include "lang/command/bind_text.h"

#include "base/memory.h"
#include "lang/session/evaluate.h"
#include "lang/value/lists.h"

#include <stdlib.h>
#include <string.h>

/* The most words in a list. They end up in settings, which the memory limit does not count. */
enum { MOST_ITEMS = 100000 };

bool word_is_quoted(struct span word)
{
    return word.length > 0 && is_quote(word.start[0]);
}

bool word_is_literal(struct span word)
{
    return !memchr(word.start, '"', word.length) || !memchr(word.start, '{', word.length);
}

/* Parses `word`, which must be one whole string. The caller frees the tree. */
static struct expression *parse_string(struct session *session, struct span word, struct error *err)
{
    struct scanner scanner = scanner_over(word);
    struct expression *string = expression_parse_string(&scanner, err);
    if (string && scanner.at < scanner.end) {
        scanner_blame(&scanner, span_between(scanner.at, scanner.end));
        error_set(err, "expected a space after the closing quote");
        expression_free(string);
        string = NULL;
    }
    if (!string) {
        session_blame(session, scanner.fault);
    }
    return string;
}

char *word_text(struct session *session, struct span word, struct error *err)
{
    if (!word_is_quoted(word)) {
        return span_copy(word);
    }
    struct expression *string = parse_string(session, word, err);
    struct value *value = string ? evaluate(session, string, err) : NULL;
    char *text = value ? xstrdup(value->texts[0]) : NULL;
    value_release(value);
    expression_free(string);
    return text;
}

bool word_check(struct session *session, struct span word, bool is_expression, struct error *err)
{
    struct scanner scanner = scanner_over(word);
    const struct span first = is_expression ? word : scanner_word(&scanner, true);
    if (!is_expression && !word_is_quoted(first)) {
        return true;
    }
    return check_text(session, first, err);
}

/* The expression in "{expression}", or NULL if there is anything else in the string. */
static const struct expression *lone_fill(const struct expression *string)
{
    const bool lone = string->kind == EXPRESSION_TEMPLATE && string->count == 3 &&
                      !*string->children[0]->text && !*string->children[2]->text &&
                      !string->children[1]->text;
    return lone ? string->children[1]->children[0] : NULL;
}

/* The strings of a list that is being read. Past MOST_ITEMS they are counted, and not stored. */
struct items {
    struct value **values;
    size_t count;
};

/* Adds a copy of `text` to `items`. */
static void add_item(struct items *items, struct span text)
{
    if (items->count++ < MOST_ITEMS) {
        char *copy = span_copy(text);
        items->values = xrealloc(items->values, items->count, sizeof *items->values);
        items->values[items->count - 1] = value_text(copy);
        free(copy);
    }
}

static void add_items(struct items *items, const struct value *list, bool split)
{
    for (size_t i = 0; i < list->count && items->count <= MOST_ITEMS; i++) {
        struct text item = {0};
        value_write_item(list, i, &item);
        const char *rest = text_string(&item);
        while (split && strchr(rest, ',')) {
            const size_t length = strcspn(rest, ",");
            add_item(items, (struct span){rest, length});
            rest += length + 1;
        }
        add_item(items, span_of(rest));
        text_free(&item);
    }
}

static bool read_item(struct session *session, struct span item, bool split, struct items *items,
                      struct error *err)
{
    if (item.length == 0) {
        error_set(err, "an item of this list is empty; write it without spaces, as a,b,c");
        return session_blame(session, item);
    }
    if (!word_is_quoted(item)) {
        add_item(items, item);
        return true;
    }
    struct expression *string = parse_string(session, item, err);
    if (!string) {
        return false;
    }
    const struct expression *lone = lone_fill(string);
    struct value *list = evaluate(session, lone ? lone : string, err);
    const bool read = list && (list->kind & VALUE_LIST);
    if (read) {
        add_items(items, list, split);
    } else if (list) {
        error_set(err, "expected words, not %s", value_noun(list).text);
    }
    value_release(list);
    expression_free(string);
    return read;
}

struct value *word_list(struct session *session, struct span word, bool split, struct error *err)
{
    const bool bracketed = word.length > 2 && word.start[0] == '[' && span_end(word)[-1] == ']';
    struct scanner scanner =
        scanner_over(bracketed ? (struct span){word.start + 1, word.length - 2} : word);
    struct items items = {0};
    bool read = true;
    do {
        read = cancel_poll(err) &&
               read_item(session, scanner_word(&scanner, true), split, &items, err);
    } while (read && scanner_take(&scanner, ","));
    if (read && scanner.at < scanner.end) {
        read = scanner_expected(&scanner, "a comma", err);
    }
    if (read && (items.count == 0 || items.count > MOST_ITEMS)) {
        read = error_set(err, "a list of words has from 1 to 100,000 items");
    }
    struct value *list = read ? list_join(items.values, items.count, false, err) : NULL;
    if (!list) {
        session_blame(session, word);
    }
    for (size_t i = 0; i < size_min(items.count, MOST_ITEMS); i++) {
        value_release(items.values[i]);
    }
    free(items.values);
    return list;
}

bool word_check_filled(struct session *session, struct word word, struct error *err)
{
    if (word.value.length > 0) {
        return true;
    }
    const int length = span_quoted(word.key);
    error_set(err,
              "%.*s= has no value; put no space after '=', and quote a space or a semicolon, as "
              "in %.*s=\";\"",
              length, word.key.start, length, word.key.start);
    return session_blame(session, word_span(word));
}

/* A variable holds `yes` and `no` as 1 and 0, so a yes-or-no option turns those back into words. */
struct value *word_choices(struct session *session, const struct option_spec *spec,
                           struct span word, struct error *err)
{
    struct value *list = word_list(session, word, true, err);
    for (size_t i = 0; list && spec->choices == option_no_yes && i < list->count; i++) {
        const bool yes = strcmp(list->texts[i], "1") == 0;
        if ((yes || strcmp(list->texts[i], "0") == 0) &&
            !value_set_text(list, i, option_no_yes[yes], err)) {
            value_release(list);
            list = NULL;
        }
    }
    return list;
}

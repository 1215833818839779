/* Gathering a page's text, and reading citations such as "Algorithms 5 and 6". */
#include "help/search.h"

#include "base/ascii.h"

#include <stdlib.h>

/* A page that is only gathered, to be searched. */
struct gathered_page {
    struct page page;
    struct text text;
};

static void gather_two(struct page *page, const char *first, const char *second)
{
    text_printf(&((struct gathered_page *)page)->text, "%s\n%s\n", first, second);
}

static void gather_part(struct page *page, enum page_part part, const char *text)
{
    gather_two(page, part == PAGE_EXAMPLE ? "" : text, "");
}

char *search_text_of(const struct chapter *chapter, bool whole)
{
    struct gathered_page gathered = {.page = {gather_two, gather_part, gather_two}};
    gather_two(&gathered.page, chapter->name, chapter->summary);
    if (whole) {
        chapter_write(chapter, &gathered.page);
    }
    return text_take(&gathered.text);
}

static bool starts_with_digit(const char *text)
{
    return *text >= '0' && *text <= '9';
}

bool search_is_kind(const char *word)
{
    return ascii_same(word, "algorithm") || ascii_same(word, "lemma") ||
           ascii_same(word, "theorem") || ascii_same(word, "definition") ||
           ascii_same(word, "remark");
}

bool search_is_number(const char *word)
{
    return *word && word[strspn(word, "0123456789")] == '\0';
}

/* Moves `*text` past `start` if it starts so, and returns whether it did. */
static bool skip(const char **text, const char *start)
{
    if (strncmp(*text, start, strlen(start)) != 0) {
        return false;
    }
    *text += strlen(start);
    return true;
}

/* Whether the list at the start of `list`, such as "28", "5 and 6" or "1, 3 to 5", covers
 * `number`. */
static bool lists(const char *list, unsigned long number)
{
    unsigned long before = 0;
    for (bool range = false; starts_with_digit(list);) {
        char *end = NULL;
        const unsigned long listed = strtoul(list, &end, 10);
        if (listed == number || (range && before < number && number < listed)) {
            return true;
        }
        before = listed;
        list = end;
        range = skip(&list, " to ");
        if (!range && !skip(&list, " and ") && !skip(&list, ", ")) {
            break;
        }
    }
    return false;
}

const char *search_citation(const char *text, const char *kind, const char *number)
{
    if (!*kind) {
        return NULL;
    }
    for (text = ascii_find(text, kind); text; text = ascii_find(text + 1, kind)) {
        const char *list = text + strlen(kind);
        skip(&list, "s");
        skip(&list, " ");
        if (lists(list, strtoul(number, NULL, 10))) {
            return text;
        }
    }
    return NULL;
}

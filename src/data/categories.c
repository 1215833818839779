/* Choosing a column's categories from the public rows, and matching cells to them. */
#include "data/categories.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* A value gets a feature if it fills at least one public row in COMMON_ONE_IN, and at least
 * COMMON_LEAST_ROWS rows. */
enum { COMMON_ONE_IN = 100, COMMON_LEAST_ROWS = 2 };

void category_key(const char *spelling, struct text *key)
{
    const char *at = spelling;
    while (*at && (unsigned char)*at < 0x80) {
        at++;
    }
    uint8_t *folded = NULL;
    if (*at) {
        utf8proc_map((const uint8_t *)spelling, 0, &folded,
                     UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    }
    text_clear(key);
    bool gap = false;
    for (at = folded ? (const char *)folded : spelling; *at; at++) {
        const bool no_break = *at == '\xc2' && at[1] == '\xa0';
        if (*at == ' ' || *at == '\t' || no_break) {
            at += no_break;
            gap = key->length > 0;
            continue;
        }
        if (gap) {
            text_add_char(key, ' ');
        }
        text_add_char(key, ascii_lower(*at));
        gap = false;
    }
    free(folded);
}

/* A value in the listed rows. */
struct value_tally {
    const char *spelling; /* the commonest, or NULL for the missing cell */
    const char *order;    /* what the values are sorted by */
    size_t rows, spelling_rows;
};

/* Orders values by their `order`, with the missing cell last. */
static int compare_values(const void *left, const void *right)
{
    const char *a = ((const struct value_tally *)left)->order;
    const char *b = ((const struct value_tally *)right)->order;
    return a && b ? strcmp(a, b) : !a - !b;
}

/* Counts `rows` more rows that spell `value` as `spelling`. A tie between spellings goes by the
 * alphabet, and not by the order of the file, which private rows help to decide. */
static void count_spelling(struct value_tally *value, const char *spelling, size_t rows)
{
    value->rows += rows;
    if (!value->spelling || rows > value->spelling_rows ||
        (rows == value->spelling_rows && strcmp(spelling, value->spelling) > 0)) {
        value->spelling = spelling;
        value->spelling_rows = rows;
    }
}

/* Gathers the `tallies` of the codes of `words` into `values`, by their keys. The keys go into
 * `keys`, in the same places. */
static bool gather(struct value_tally *values, struct words *keys, const struct words *words,
                   const size_t *tallies, bool tidy, struct error *err)
{
    struct text folded = {0};
    bool ok = true;
    for (uint32_t code = 0; ok && code < words->count; code++) {
        if (tallies[code] == 0) {
            continue;
        }
        const char *spelling = words_at(words, code), *key = spelling;
        if (tidy) {
            category_key(spelling, &folded);
            key = text_string(&folded);
        }
        uint32_t place;
        ok = words_add(keys, key, strlen(key), &place, err);
        if (ok) {
            count_spelling(&values[place], spelling, tallies[code]);
        }
    }
    text_free(&folded);
    return ok;
}

/* Gives `fitted` the common ones among `values`, which has one for each of `keys` and then the
 * missing cell. They fill `count` rows in all. */
static void choose_values(struct recipe_column *fitted, struct value_tally *values,
                          const struct words *keys, size_t count)
{
    /* Codes follow the order in which values first occur in the file, private rows included. The
     * features are sorted, so that their order does not reveal that order. Where spellings vary,
     * they are sorted by key, so that it does not matter which spelling was the commonest. */
    for (size_t i = 0; i < keys->count; i++) {
        fitted->merged = fitted->merged || values[i].rows > values[i].spelling_rows;
    }
    const size_t enough = size_max(size_groups(count, COMMON_ONE_IN), COMMON_LEAST_ROWS);
    size_t chosen = 0;
    fitted->use = USE_SCATTERED;
    for (uint32_t i = 0; i <= keys->count; i++) {
        struct value_tally value = values[i];
        value.order = fitted->merged && value.spelling ? words_at(keys, i) : value.spelling;
        if (value.rows == count) {
            fitted->use = USE_CONSTANT;
        } else if (value.rows >= enough) {
            fitted->use = USE_CATEGORY;
            values[chosen++] = value;
        }
    }
    qsort(values, chosen, sizeof *values, compare_values);
    fitted->values = xcalloc(chosen + 1, sizeof *fitted->values);
    fitted->value_count = chosen;
    for (size_t i = 0; i < chosen; i++) {
        fitted->values[i] =
            (struct category){values[i].spelling ? xstrdup(values[i].spelling) : NULL,
                              (double)values[i].rows / (double)count};
    }
}

/* Whether each letter of `key` comes twice in a row, as in aa and aabb. */
static bool is_doubled(const char *key)
{
    while (*key >= 'a' && *key <= 'z' && key[1] == *key) {
        key += 2;
    }
    return *key == '\0';
}

bool category_is_letter(const char *spelling)
{
    const char letter = ascii_lower(*spelling);
    return letter >= 'a' && letter <= 'z' && spelling[1] == '\0' && !strchr("yntfm", letter);
}

/* Whether letter case tells the values apart. It does in codes of one letter, such as a, A, b and
 * B, and in genotypes such as AA, Aa and aa. */
static bool case_has_meaning(const struct value_tally *values, const struct words *keys)
{
    bool meaning = false;
    for (uint32_t i = 0; i < keys->count; i++) {
        const char *key = words_at(keys, i);
        const bool genotype = keys->count == 1 && is_doubled(key);
        if (strlen(key) > 1 && !genotype) {
            return false;
        }
        meaning = meaning || (values[i].rows > values[i].spelling_rows &&
                              (genotype || category_is_letter(key)));
    }
    return meaning;
}

bool categories_fit(struct recipe_column *fitted, const struct column *column, const size_t *rows,
                    size_t count, bool tidy, struct error *err)
{
    const size_t missing = column->words.count;
    size_t *tallies = memory_alloc(missing + 1, sizeof *tallies, "the categories", err);
    struct value_tally *values =
        memory_alloc(size_min(missing, count) + 1, sizeof *values, "the categories", err);
    bool ok = tallies && values;
    for (size_t i = 0; ok && i < count; i++) {
        tallies[size_min(column->codes[rows[i]], missing)]++;
    }
    struct words keys = {0};
    ok = ok && gather(values, &keys, &column->words, tallies, tidy, err);
    if (ok && case_has_meaning(values, &keys)) {
        memset(values, 0, keys.count * sizeof *values);
        words_free(&keys);
        keys = (struct words){0};
        ok = gather(values, &keys, &column->words, tallies, false, err);
    }
    if (ok) {
        values[keys.count].rows = tallies[missing];
        choose_values(fitted, values, &keys, count);
    }
    words_free(&keys);
    memory_free(values);
    memory_free(tallies);
    return ok;
}

/* Fills in the `places` of the words that are other spellings of the values of `fitted`. A word
 * that could spell several of the values, as a genotype can, gets no place. */
static void place_other_spellings(uint32_t *places, const struct recipe_column *fitted,
                                  const struct words *words)
{
    struct text key = {0};
    uint64_t *hashes = xcalloc(fitted->value_count + 1, sizeof *hashes);
    char **keys = xcalloc(fitted->value_count + 1, sizeof *keys);
    for (size_t i = 0; i < fitted->value_count; i++) {
        if (fitted->values[i].value) {
            category_key(fitted->values[i].value, &key);
            hashes[i] = words_hash(text_string(&key), key.length);
            keys[i] = xstrdup(text_string(&key));
        }
    }
    for (uint32_t code = 0; code < words->count; code++) {
        if (places[code] != WORD_MISSING) {
            continue;
        }
        category_key(words_at(words, code), &key);
        const uint64_t hash = words_hash(text_string(&key), key.length);
        for (uint32_t i = 0, matches = 0; i < fitted->value_count; i++) {
            if (hashes[i] == hash && keys[i] && strcmp(keys[i], text_string(&key)) == 0) {
                matches++;
                places[code] = matches == 1 ? i : WORD_MISSING;
            }
        }
    }
    for (size_t i = 0; i < fitted->value_count; i++) {
        free(keys[i]);
    }
    free(keys);
    free(hashes);
    text_free(&key);
}

uint32_t *category_places(const struct recipe_column *fitted, const struct words *words, bool tidy)
{
    uint32_t *places = xrealloc(NULL, words->count + 1, sizeof *places);
    memset(places, 0xff, (words->count + 1) * sizeof *places);
    for (uint32_t i = 0; i < fitted->value_count; i++) {
        const char *value = fitted->values[i].value;
        const size_t code = value ? words_find(words, value, strlen(value)) : words->count;
        if (code != WORD_MISSING) {
            places[code] = i;
        }
    }
    if (tidy) {
        place_other_spellings(places, fitted, words);
    }
    return places;
}

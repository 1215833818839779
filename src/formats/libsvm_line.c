/* Cutting the lines of a LIBSVM file into pairs, and knowing such a file by them. */
#include "formats/libsvm_line.h"

#include "formats/reader/reader.h"
#include "formats/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How many lines tell whether a file is LIBSVM, and how many digits always fit in 64 bits. */
enum { LINES_JUDGED = 20, SAFE_DIGITS = 19 };

static struct field word_at(char *at, const char *end)
{
    const char *stop = at;
    while (stop < end && !is_blank(*stop) && *stop != '#') {
        stop++;
    }
    return (struct field){.text = at, .length = (uint32_t)(stop - at)};
}

static bool ends_word(const char *at, const char *end)
{
    return at == end || is_blank(*at) || *at == '#';
}

/* Moves past a value that is not a finite number. A word for missing is no flaw, and gives NaN. */
static enum flaw cut_odd_value(char **at, const char *end, struct pair *pair)
{
    const struct field value = word_at(*at, end);
    *at += value.length;
    if (memchr(value.text, ',', value.length) &&
        number_scan(value.text, end, ',', &pair->value) == *at && isfinite(pair->value)) {
        return FLAW_COMMA;
    }
    pair->value = NAN;
    return value.length > 0 && field_is_missing(&value, false) ? FLAW_NONE : FLAW_VALUE;
}

/* Reads the pair at `*at`, and moves past it unless it is flawed. */
static inline enum flaw cut_pair(char **at, const char *end, char point, struct pair *pair)
{
    char *colon = *at;
    uint64_t index = 0;
    bool overflows = false;
    for (; *colon >= '0' && *colon <= '9'; colon++) {
        const unsigned digit = (unsigned)(*colon - '0');
        overflows = overflows || (colon - *at >= SAFE_DIGITS && index > (UINT64_MAX - digit) / 10);
        index = index * 10 + digit;
    }
    if (colon == *at || *colon != ':') {
        return FLAW_PAIR;
    }
    *pair = (struct pair){index, 1};
    char *next = colon + 2;
    if (colon[1] != '1' || !ends_word(next, end)) { /* most files have no other value than 1 */
        const char *stop = number_scan(colon + 1, end, point, &pair->value);
        const bool plain = stop && ends_word(stop, end) && isfinite(pair->value);
        next = colon + (plain ? stop - colon : 1);
        const enum flaw flaw = plain ? FLAW_NONE : cut_odd_value(&next, end, pair);
        if (flaw != FLAW_NONE) {
            return flaw;
        }
    }
    if (overflows) {
        return FLAW_INDEX;
    }
    *at = next;
    return FLAW_NONE;
}

/* Cuts off the label, if there is one, and any qid. Returns where the pairs start. */
static char *cut_label(const struct record *record, struct field *label)
{
    char *at = skip_blanks(record->start, record->end);
    *label = word_at(at, record->end);
    if (memchr(label->text, ':', label->length)) {
        label->length = 0;
    }
    at = skip_blanks(at + label->length, record->end);
    if (*at == 'q' && strncmp(at, "qid:", 4) == 0) {
        at = skip_blanks(at + word_at(at, record->end).length, record->end);
    }
    return at;
}

static int compare_pairs(const void *left, const void *right)
{
    const uint64_t a = ((const struct pair *)left)->index, b = ((const struct pair *)right)->index;
    return (a > b) - (a < b);
}

void sparse_row_cut(struct sparse_row *row, const struct record *record, char point,
                    struct pair *pairs)
{
    *row = (struct sparse_row){.pairs = pairs};
    row->comment = *skip_blanks(record->start, record->end) == '#';
    char *at = cut_label(record, &row->label);
    size_t count = 0;
    bool rising = true;
    for (; at < record->end && *at != '#'; at = skip_blanks(at, record->end), count++) {
        row->flaw = cut_pair(&at, record->end, point, &pairs[count]);
        if (row->flaw != FLAW_NONE) {
            row->culprit = word_at(at, record->end);
            return;
        }
        rising = rising && (count == 0 || pairs[count].index > pairs[count - 1].index);
    }
    if (!rising) {
        qsort(pairs, count, sizeof *pairs, compare_pairs);
    }
    for (size_t i = 1; !rising && i < count; i++) {
        if (pairs[i].index == pairs[i - 1].index) {
            row->flaw = FLAW_REPEAT;
            row->highest = pairs[i].index;
            return;
        }
    }
    row->count = count;
    row->highest = count > 0 ? pairs[count - 1].index : 0;
}

/* Whether `word` may be a date, or some cells of which the last is one, as in `red,2024-01-31`. */
static bool ends_with_date(const struct field *word)
{
    const char *const end = word->text + word->length;
    const char *start = end;
    while (start > word->text && !strchr(",;|", start[-1])) {
        start--;
    }
    start += start < end && *start == '"';
    double number;
    return (size_t)(end - start) >= strlen("1/1/24") && *start >= '0' && *start <= '9' &&
           !memchr(start, ':', (size_t)(end - start)) &&
           number_scan(start, end, '.', &number) != end;
}

bool libsvm_looks_like(const struct decoder *source)
{
    struct cursor cursor = source->next;
    struct record record;
    size_t pairs = 0, others = 0;
    for (size_t lines = 0;
         lines < LINES_JUDGED && line_scan(source, &cursor, &record) == SCAN_FOUND;) {
        struct field label;
        char *at = cut_label(&record, &label);
        lines += *skip_blanks(record.start, record.end) != '#';

        double number;
        struct field before = label;

        /* With commas, one pair could be a time of day and the next cell. */
        const bool several = at < record.end && memchr(at, ' ', (size_t)(record.end - at));
        const bool commas = several && number_parse(label.text, label.length, ',', &number);
        while (at < record.end && *at != '#') {
            const struct field word = word_at(at, record.end);
            char *const next = at + word.length;
            struct pair pair;
            const enum flaw flaw = cut_pair(&at, record.end, '.', &pair);
            /* A time of day, after a date, is no pair. */
            const bool timed = next == record.end && ends_with_date(&before);
            const bool is_pair =
                (flaw == FLAW_NONE || flaw == FLAW_INDEX || (flaw == FLAW_COMMA && commas)) &&
                !timed;
            pairs += is_pair;
            others += !is_pair;
            before = word;
            at = skip_blanks(next, record.end);
        }
    }
    return pairs > 0 && pairs >= others + (others > 1);
}

bool sparse_row_explain(const struct sparse_row *row, const struct decoder *source, size_t line,
                        struct error *err)
{
    if (row->flaw == FLAW_REPEAT) {
        return decoder_fail(source, line, err, "index %" PRIu64 " is repeated in this row",
                            row->highest);
    }
    const struct numeral culprit = excerpt(row->culprit.text, row->culprit.length);
    if (row->flaw == FLAW_INDEX) {
        return decoder_fail(source, line, err, "the index in '%s' does not fit in 64 bits",
                            culprit.text);
    }
    if (row->flaw == FLAW_COMMA) {
        return decoder_fail(
            source, line, err,
            "'%s' has a decimal comma, where LIBSVM has a point; decimal=comma reads it",
            culprit.text);
    }
    if (row->flaw == FLAW_VALUE) {
        return decoder_fail(source, line, err, "the value in '%s' is not a finite number",
                            culprit.text);
    }
    return decoder_fail(source, line, err,
                        "'%s' is not INDEX:VALUE; give format=csv if the file is not LIBSVM",
                        culprit.text);
}

/* SplitMix64's first output from this seed. Saved models rely on it, so it never changes. */
static uint64_t scramble(uint64_t index)
{
    index += 0x9e3779b97f4a7c15U;
    index = (index ^ index >> 30) * 0xbf58476d1ce4e5b9U;
    index = (index ^ index >> 27) * 0x94d049bb133111ebU;
    return index ^ index >> 31;
}

struct pair pair_fold(struct pair pair, size_t buckets)
{
    const uint64_t bits = scramble(pair.index);
    const double value = isnan(pair.value) ? 0 : pair.value;
    return (struct pair){(bits >> 1) % buckets, bits & 1 ? -value : value};
}

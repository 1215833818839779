/* A text is cut into numbers and words, up to the time of day. It is a date if every word belongs
 * in one, and the numbers can be a year, a month and a day in some usual order. */
#include "formats/text/date.h"

#include "base/ascii.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In English, German, French, Spanish, Italian, Portuguese and Dutch. A name may be cut short. */
static const char months[] =
    " january february march april may june july august september october november december"
    " januar februar märz mrz mai juni juli oktober dezember"
    " janvier février mars avril juin juillet août septembre octobre novembre décembre"
    " enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre"
    " janeiro fevereiro março maio junho julho setembro outubro novembro dezembro"
    " januari februari maart mrt mei augustus ";
static const char weekdays[] = " monday tuesday wednesday thursday friday saturday sunday"
                               " montag dienstag mittwoch donnerstag freitag samstag sonntag"
                               " lundi mardi mercredi jeudi vendredi samedi dimanche"
                               " lunes martes miércoles jueves viernes sábado domingo ";
static const char fillers[] = " st nd rd th er of de at t 年 月 日 년 월 일 г ";
static const char periods[] = " q w m "; /* a quarter, a week or a month, as in 2021Q1 */

enum { LEAST_OF_NAME = 3 };

/* Whether the `length` bytes at `word` are a word of `list` or, with `cut`, the start of one. */
static bool is_listed(const char *list, const char *word, size_t length, bool cut)
{
    for (const char *at = list; at[1]; at = strchr(at + 1, ' ')) {
        if (ascii_same_n(at + 1, word, length) &&
            (at[1 + length] == ' ' || (cut && length >= LEAST_OF_NAME))) {
            return true;
        }
    }
    return false;
}

/* A run of digits. */
struct piece {
    long value;
    size_t digits;
};

/* What a text has before its time of day. */
struct pieces {
    struct piece numbers[3];
    size_t count;
    bool month, period, time;
};

static bool is_word_byte(char byte)
{
    return (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') || (unsigned char)byte >= 0x80;
}

/* Notes the word of `length` bytes at `at`. Returns false if it has no place in a date. */
static bool take_word(struct pieces *found, const char *at, size_t length)
{
    if (is_listed(months, at, length, true)) {
        const bool first = !found->month;
        found->month = true;
        return first;
    }
    if (is_listed(periods, at, length, false)) {
        found->period = true;
        return true;
    }
    return is_listed(weekdays, at, length, true) || is_listed(fillers, at, length, false);
}

/* Fills in `found`, which starts as {0}. Returns false if `text` has what no date has. */
static bool cut_date(const char *text, struct pieces *found)
{
    for (const char *at = text; *at;) {
        size_t length = strspn(at, "0123456789");
        const bool full = found->count == 3 || (found->count == 1 && found->numbers->digits == 8);
        if (length > 0 && (full || at[length] == ':')) {
            found->time = true;
            return at > text && (!full || strchr(" T_:", at[-1]));
        }
        if (length > 0) {
            found->numbers[found->count++] = (struct piece){strtol(at, NULL, 10), length};
        } else if (is_word_byte(*at)) {
            while (is_word_byte(at[length])) {
                length++;
            }
            if (!take_word(found, at, length)) {
                return full && ascii_same(at, "Z");
            }
        } else if (strchr(" -/.,'_", *at) || (full && *at == ':')) {
            length = 1;
        } else {
            return false;
        }
        at += length;
    }
    return true;
}

static bool is_full_year(struct piece piece)
{
    return piece.digits == 4 && piece.value >= 1500 && piece.value < 2200;
}

static bool is_year(struct piece piece)
{
    return piece.digits == 2 || is_full_year(piece);
}

static bool counts_to(struct piece piece, long most)
{
    return piece.digits <= 2 && piece.value >= 1 && piece.value <= most;
}

static bool are_month_and_day(struct piece a, struct piece b)
{
    return (counts_to(a, 12) && counts_to(b, 31)) || (counts_to(a, 31) && counts_to(b, 12));
}

bool number_is_date(double number)
{
    if (!(number >= 19000101 && number <= 20991231) || number != floor(number)) {
        return false;
    }
    const long digits = (long)number;
    return counts_to((struct piece){digits / 100 % 100, 2}, 12) &&
           counts_to((struct piece){digits % 100, 2}, 31);
}

bool text_is_date(const char *text)
{
    struct pieces found = {0};
    if (!cut_date(text, &found) || found.count == 0) {
        return false;
    }
    const struct piece a = found.numbers[0], b = found.numbers[1], c = found.numbers[2];
    if (found.month && found.count == 1) {
        return is_year(a) || counts_to(a, 31);
    }
    if (found.month) {
        return (counts_to(a, 31) && is_year(b)) || (is_year(a) && counts_to(b, 31));
    }
    if (found.count == 1) {
        return number_is_date((double)a.value);
    }
    if (found.count == 2) {
        const long most = found.period ? 53 : 12;
        return (is_full_year(a) && counts_to(b, most)) || (counts_to(a, most) && is_full_year(b)) ||
               (found.time && are_month_and_day(a, b));
    }
    /* A short year comes first only in the full form 21-03-04. 10.2.1 is a version. */
    const bool year_first = is_full_year(a) || (is_year(a) && b.digits == 2 && c.digits == 2);
    return (year_first && counts_to(b, 12) && counts_to(c, 31)) ||
           (are_month_and_day(a, b) && is_year(c));
}

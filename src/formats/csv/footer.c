/* Recognising notes and totals.
 * A row that was cut off must not pass for a note, so a note has to show something that no start of
 * a row would: an empty line above it, words where numbers belong, or the wording of a note. A
 * total is known by its name or by its arithmetic. A row that could also be data is left out only
 * if two signs agree. With one sign it is kept, and is called doubtful. */
#include "formats/csv/footer.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/csv/cut.h"
#include "formats/text/amount.h"

#include <math.h>
#include <string.h>

/* With fewer terms than this, a row may equal the sum of the others by chance. */
enum { ENOUGH_TO_ADD = 10 };

/* The share by which a total may differ from the sum of terms that were rounded. */
static const double sum_tolerance = 1e-4;

/* The shortest word that cannot be the start of a number or of a mark for a missing cell. */
enum { SHORTEST_WORD = 4 };

/* The first cell of a row of totals starts with one of total_starts, or is one of total_names or
 * mean_names. Rows of other_statistics may follow it. */
static const char *const total_starts[] = {"total", "totals", "grand total", "subtotal", NULL};
static const char *const total_names[] = {"sum",  "all",   "overall", "gesamt", "summe", "totale",
                                          "suma", "Итого", "Всего",   "合计",   "合計",  NULL};
static const char *const mean_names[] = {"mean", "average", "avg", NULL};
static const char *const other_statistics[] = {"min",    "minimum",  "max", "maximum",
                                               "median", "sd",       "std", "stdev",
                                               "count",  "variance", "n",   NULL};
static const char *const note_names[] = {"source",    "sources",    "note",     "notes",
                                         "copyright", "downloaded", "exported", "generated",
                                         "©",         "*",          "†",        NULL};

static bool is_letter(char byte)
{
    return ascii_lower(byte) != ascii_upper(byte);
}

/* Whether `field` starts with one of `names`, as a whole word. */
static bool starts_with_name(const struct field *field, const char *const *names)
{
    for (; *names; names++) {
        const size_t length = strlen(*names);
        if (field->length >= length && ascii_same_n(field->text, *names, length) &&
            (field->length == length || !is_letter(field->text[length]) || !is_letter(**names))) {
            return true;
        }
    }
    return false;
}

/* Whether `field` is one of `names`, with or without a colon after it. */
static bool is_name(const struct field *field, const char *const *names)
{
    struct field bare = *field;
    bare.length -= bare.length > 0 && bare.text[bare.length - 1] == ':';
    while (*names && !field_is(&bare, *names)) {
        names++;
    }
    return *names != NULL;
}

/* What a row shows when it is set against the columns. */
struct look {
    const struct field *first;           /* the first field that is not empty */
    const struct column_profile *column; /* of that field */
    size_t numbers;
    size_t measures; /* cells such as `72 kg` */
    bool clashes;    /* it has a word where numbers belong */
    bool whole;      /* it has as many fields as a row of data */
    bool full;       /* it is whole, and its last cell is not empty */
};

static struct look look_at(const struct dialect *dialect, const struct sample_row *row)
{
    struct look look = {.whole = row->count >= dialect->width && row->reach <= dialect->width};
    look.full = look.whole && row->reach == dialect->width;
    for (size_t i = size_min(row->count, dialect->width); i-- > 0;) {
        const struct field *field = &row->fields[i];
        const enum cell_kind kind = field_kind(field);
        if (field->length > 0 || !look.first) {
            look.first = field;
            look.column = &dialect->profiles[i];
        }
        struct amount amount;
        look.numbers += kind == CELL_NUMBER;
        look.measures +=
            amount_parse(field->text, field->length, '.', &amount) && amount.kind == UNIT_WORD;
        const bool complete = field->length >= SHORTEST_WORD || *row->record.end != '\0';
        look.clashes |= kind == CELL_WORD && complete && dialect_is_numeric(dialect, i);
    }
    return look;
}

static bool is_called_total(const struct look *look)
{
    return look->numbers + look->measures > 0 &&
           (starts_with_name(look->first, total_starts) || is_name(look->first, total_names) ||
            is_name(look->first, mean_names));
}

/* Whether the row could be a note, if it stood below one. */
static bool may_be_note(const struct dialect *dialect, const struct look *look)
{
    if (!look->first || dialect->width < 2) {
        return false;
    }
    if (look->numbers == 0) {
        return !look->full || look->clashes;
    }
    const bool prose = dialect->separator == SEPARATOR_SPACES || field_spaces(look->first) > 1;
    if (field_kind(look->first) != CELL_WORD) {
        return false;
    }
    return (starts_with_name(look->first, note_names) && (!look->full || look->clashes)) ||
           (!look->whole && look->clashes && prose);
}

static enum footer_kind judge_note(const struct dialect *dialect, const struct sample_row *row,
                                   bool apart)
{
    const struct look look = look_at(dialect, row);
    if (!may_be_note(dialect, &look) || field_kind(look.first) != CELL_WORD) {
        return FOOTER_DATA;
    }
    if (look.numbers > 0 && !look.clashes && !apart && *row->record.end == '\0' &&
        look.column->colons) {
        return FOOTER_DATA; /* The rows above are worded alike, so this one was cut off. */
    }
    const bool phrase = field_spaces(look.first) > 0 || dialect->separator == SEPARATOR_SPACES;
    const bool named = starts_with_name(look.first, note_names);
    const bool colon = memchr(look.first->text, ':', look.first->length) && !look.column->colons;
    const bool sentence = field_spaces(look.first) > look.column->most_spaces + 1;
    const bool lone = row->reach == 1;
    const bool misplaced = dialect_is_numeric(dialect, (size_t)(look.first - row->fields));

    const bool worded = (phrase && named) || colon;
    bool suspect = (worded || apart) && (lone || look.clashes);
    if (look.whole) {
        suspect = suspect || (lone && look.clashes && phrase);
    } else {
        suspect = suspect || worded || (sentence && *row->record.end != '\0') ||
                  (look.clashes && (lone || phrase) && dialect_is_numeric(dialect, 0));
    }
    if (!suspect) {
        return FOOTER_DATA;
    }
    const bool fits = look.whole || (dialect->ragged && row_may_be_short(dialect, row->count));
    const int signs = apart + named + (colon || sentence);
    return !fits || misplaced || signs >= 2 ? FOOTER_NOTE : FOOTER_DOUBTFUL_NOTE;
}

/* Half a unit in the last place of `field`, by which a rounded total may be off. */
static double rounding_of(const struct field *field, double number)
{
    double unit = 1;
    while (unit > 1e-12 && fabs(number / unit - round(number / unit)) > 1e-3) {
        unit /= 10;
    }
    return memchr(field->text, '%', field->length) ? fmin(unit, 0.01) / 2 : unit / 2;
}

/* How the numbers of a row compare with the columns above them. A column counts only where
 * agreement would mean something: an ordinary row has the sum of a column of zeros, and the mean of
 * a column that never varies. */
struct sums {
    size_t summable, sums;
    size_t varying, means;
};

/* Compares `field` with `column`, which has `rows` rows. Unless `named`, only a sum that is far
 * above each of its terms counts, so that the first few rows settle the matter in most files. */
static void compare(struct sums *sums, const struct field *field, const struct column *column,
                    size_t rows, bool named)
{
    double values[2];
    size_t readings = 0;
    for (const char *point = ".,"; *point; point++) {
        struct amount amount;
        if (amount_parse(field->text, field->length, *point, &amount)) {
            values[readings++] = amount.number;
        }
    }
    if (readings == 0 || column->type != COLUMN_NUMBER) {
        return;
    }
    const double largest = fmax(fabs(values[0]), fabs(values[readings - 1]));
    double sum = 0, count = 0, low = INFINITY, high = -INFINITY;
    size_t terms = 0;
    for (size_t row = 0; row < rows; row++) {
        const double cell = column->numbers[row];
        if (!named && 2.5 * fabs(cell) >= largest) {
            sums->summable++;
            return;
        }
        if (!isnan(cell)) {
            sum += cell;
            count++;
            terms += cell != 0;
            low = fmin(low, cell);
            high = fmax(high, cell);
        }
    }
    bool is_sum = false, is_mean = false;
    for (size_t i = 0; i < readings && count > 1; i++) {
        const double slack = rounding_of(field, values[i]) + 1e-9 * fabs(values[i]);
        is_sum =
            is_sum || fabs(values[i] - sum) <= fmax(slack, named ? sum_tolerance * fabs(sum) : 0);
        is_mean = is_mean || fabs(values[i] - sum / count) <= fmin(slack, 0.01 * fabs(sum / count));
    }
    if (terms >= (named ? 2 : ENOUGH_TO_ADD)) {
        sums->summable++;
        sums->sums += is_sum;
    }
    if (low < high) {
        sums->varying++;
        sums->means += is_mean;
    }
}

/* Whether `name` is ordinary in `column`, which has `rows` rows. It is if it has occurred already,
 * or if the row above names a statistic too, as in a table of `min`, `max` and `mean`. */
static bool is_ordinary(const struct field *name, const struct column *column, size_t rows)
{
    if (column->type != COLUMN_TEXT) {
        return false;
    }
    const uint32_t last = column->codes[rows - 1];
    for (const char *const *other = other_statistics; *other && last != WORD_MISSING; other++) {
        if (ascii_same(words_at(&column->words, last), *other)) {
            return true;
        }
    }
    return words_find(&column->words, name->text, name->length) != WORD_MISSING;
}

/* Whether the row is named like `Total assets`, and so is the total of something in particular. */
static bool is_partial_total(const struct dialect *dialect, const struct sample_row *row)
{
    const struct look look = look_at(dialect, row);
    return is_called_total(&look) && starts_with_name(look.first, total_starts) &&
           !is_name(look.first, total_starts);
}

static enum footer_kind judge_total(const struct dialect *dialect, const struct sample_row *row,
                                    size_t count, bool apart, const struct table *above)
{
    const struct look look = look_at(dialect, row);
    const bool named = is_called_total(&look);
    const size_t column = named ? (size_t)(look.first - row->fields) : 0;
    if (count > 1 && !apart && is_partial_total(dialect, row) &&
        is_partial_total(dialect, row + 1)) {
        return FOOTER_DATA; /* `Total assets` and `Total debt` are figures in their own right. */
    }
    if (named && (dialect_is_numeric(dialect, column) || apart || row->reach > dialect->width)) {
        return FOOTER_TOTAL;
    }
    struct sums sums = {0};
    bool holes = !look.full || look.clashes;
    for (size_t i = 0; i < size_min(row->count, above->width); i++) {
        compare(&sums, &row->fields[i], &above->columns[i], above->rows, named);
        holes = holes || row->fields[i].length == 0;
    }
    if (named) {
        if (is_ordinary(look.first, &above->columns[column], above->rows)) {
            return FOOTER_DATA;
        }
        const size_t least_means = is_name(look.first, mean_names) ? 1 : 2;
        const bool averages = sums.means >= least_means && 2 * sums.means > sums.varying;
        return sums.sums > 0 || averages ? FOOTER_TOTAL : FOOTER_DOUBTFUL_TOTAL;
    }
    const bool adds_up = 2 * sums.sums > sums.summable && (sums.sums > 1 || holes);
    return adds_up ? FOOTER_TOTAL : FOOTER_DATA;
}

size_t footer_earliest(const struct dialect *dialect, const struct sample_row *rows, size_t count)
{
    while (count > 0) {
        const struct look look = look_at(dialect, &rows[--count]);
        if (!rows[count].comment && !may_be_note(dialect, &look) && !is_called_total(&look) &&
            !(look.first && is_name(look.first, other_statistics))) {
            break; /* This row may still be a total that has no name. */
        }
    }
    return count;
}

enum footer_kind footer_judge(const struct dialect *dialect, const struct sample_row *rows,
                              size_t count, bool apart, const struct table *above)
{
    if (rows->comment || above->rows == 0) {
        return FOOTER_DATA;
    }
    const enum footer_kind note = judge_note(dialect, rows, apart);
    return note != FOOTER_DATA ? note : judge_total(dialect, rows, count, apart, above);
}

size_t footer_in_sample(const struct dialect *dialect, size_t body)
{
    const size_t first =
        size_max(body + 1, dialect->count - size_min(dialect->count, MOST_FOOTERS));
    if (first >= dialect->count) {
        return dialect->count;
    }
    for (size_t i = first + footer_earliest(dialect, dialect->rows + first, dialect->count - first);
         i < dialect->count; i++) {
        const struct sample_row *row = &dialect->rows[i];
        const struct look look = look_at(dialect, row);
        const bool apart = row->record.line > row[-1].record.last_line + 1;
        const bool total = is_called_total(&look) || i >= body + ENOUGH_TO_ADD;
        const bool misplaced =
            field_kind(row->fields) == CELL_WORD && dialect_is_numeric(dialect, 0);
        if (!row->comment &&
            (judge_note(dialect, row, apart) == FOOTER_NOTE || (total && misplaced))) {
            return i;
        }
    }
    return dialect->count;
}

bool footer_is_misplaced(const struct dialect *dialect, size_t body)
{
    if (body + 2 >= dialect->count || !dialect_fits(dialect, &dialect->rows[body])) {
        return false;
    }
    const struct sample_row *top = &dialect->rows[body];
    const struct look look = look_at(dialect, top);
    size_t largest = 0;
    for (size_t column = 0; is_called_total(&look) && column < dialect->width; column++) {
        double total, number;
        bool above_all = field_number(&top->fields[column], &total);
        for (const struct sample_row *row = top + 1;
             above_all && row < dialect->rows + dialect->count; row++) {
            above_all = column >= row->count || !field_number(&row->fields[column], &number) ||
                        number < total;
        }
        largest += above_all;
    }
    return 2 * largest > look.numbers;
}

/* Whether one of the first cells of `row` is a name such as `Subtotal` or `East Total`. */
static bool has_subtotal_name(const struct sample_row *row)
{
    enum { NAMING_COLUMNS = 3 };
    static const char ending[] = " total";
    const size_t length = strlen(ending);
    for (size_t i = 0; i < size_min(row->count, NAMING_COLUMNS); i++) {
        const struct field *field = &row->fields[i];
        if (starts_with_name(field, total_starts) ||
            (field->length > length &&
             ascii_same_n(field->text + field->length - length, ending, length))) {
            return true;
        }
    }
    return false;
}

/* Whether `total` has in `column` the sum of two or more terms, in the rows from `first` on. */
static bool is_sum_of(const struct sample_row *first, const struct sample_row *total, size_t column)
{
    double sum = 0, number;
    size_t terms = 0;
    for (const struct sample_row *row = first; row < total; row++) {
        if (column < row->count && field_number(&row->fields[column], &number) && number != 0) {
            sum += number;
            terms++;
        }
    }
    return terms >= 2 && field_number(&total->fields[column], &number) &&
           fabs(number - sum) <= sum_tolerance * fabs(sum);
}

const struct sample_row *footer_find_subtotal(const struct dialect *dialect, size_t body)
{
    size_t index = body;
    while (index < dialect->count && !has_subtotal_name(&dialect->rows[index])) {
        index++;
    }
    if (index >= dialect->count ||
        footer_earliest(dialect, dialect->rows + index, dialect->count - index) == 0) {
        return NULL;
    }
    const struct sample_row *row = &dialect->rows[index];
    for (size_t column = 0; column < row->count; column++) {
        if (is_sum_of(&dialect->rows[body], row, column)) {
            return row;
        }
    }
    return NULL;
}

/* Weighing a column. One pass over the sample counts its numbers and words. If some cells have a
 * unit, the unit that the column shares is found, and the cells are counted again. */
#include "formats/csv/evidence.h"

#include "base/memory.h"
#include "formats/text/date.h"
#include "formats/text/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Numbers with MANY_VALUES different values are measurements. With fewer they may be categories, as
 * `36 months` and `60 months` are. A unit that is in fewer than LEAST_CELLS may be a typing slip.
 */
enum { MANY_VALUES = 10, MOST_UNITS = 4, LEAST_CELLS = 3 };

void votes_add(struct votes *votes, enum mark mark, size_t count, struct witness first)
{
    votes->first[mark] = votes->count[mark] == 0 ? first : votes->first[mark];
    votes->count[mark] += count;
}

/* The first few different values among `cells` numbers. */
struct variety {
    double values[MANY_VALUES];
    size_t count, cells;
    bool fractions;
};

static void variety_add(struct variety *variety, double number)
{
    variety->cells++;
    variety->fractions = variety->fractions || number != floor(number);
    if (variety->count == MANY_VALUES) {
        return;
    }
    size_t i = 0;
    while (i < variety->count && variety->values[i] != number) {
        i++;
    }
    if (i == variety->count) {
        variety->values[variety->count++] = number;
    }
}

static bool is_varied(const struct variety *variety)
{
    return variety->count == MANY_VALUES || (variety->fractions && variety->count >= LEAST_CELLS);
}

/* The cell of `column` in row `index` of the sample. Its field is NULL if the row is no data. */
static struct witness cell_at(const struct dialect *dialect, size_t index, size_t column)
{
    const struct sample_row *row = &dialect->rows[index];
    if (row->comment || !dialect_fits(dialect, row)) {
        return (struct witness){0};
    }
    return (struct witness){&row->fields[column], row->record.line};
}

/* The cells of a column that have one unit. */
struct unit_tally {
    struct amount amount; /* of the first cell */
    struct witness first;
    struct variety variety;
};

/* The units in a column, with the commonest first. */
struct units {
    struct unit_tally tallies[MOST_UNITS];
    size_t count;
    size_t bare, others; /* numbers without a unit, and with one that found no room above */
};

static void units_add(struct units *units, const struct amount *amount, struct witness cell)
{
    size_t i = 0;
    while (i < units->count && strcmp(units->tallies[i].amount.unit.key, amount->unit.key) != 0) {
        i++;
    }
    if (i == MOST_UNITS) {
        units->others++;
        return;
    }
    if (i == units->count) {
        units->tallies[units->count++] = (struct unit_tally){.amount = *amount, .first = cell};
    }
    variety_add(&units->tallies[i].variety, amount->number);
    for (; i > 0 && units->tallies[i].variety.cells > units->tallies[i - 1].variety.cells; i--) {
        const struct unit_tally passed = units->tallies[i - 1];
        units->tallies[i - 1] = units->tallies[i];
        units->tallies[i] = passed;
    }
}

static struct units count_units(const struct dialect *dialect, size_t body, size_t column)
{
    struct units units = {0};
    for (size_t i = body; i < dialect->count; i++) {
        const struct witness cell = cell_at(dialect, i, column);
        if (!cell.field || !cell.field->text) {
            continue;
        }
        struct field field = *cell.field;
        field_unwrap(&field);
        struct amount amount;
        if (!amount_parse(field.text, field.length, '.', &amount) &&
            !amount_parse(field.text, field.length, ',', &amount)) {
            continue;
        }
        if (amount.kind == UNIT_NONE) {
            units.bare++;
        } else {
            units_add(&units, &amount, cell);
        }
    }
    return units;
}

/* Whether `key` is the unit of an English ordinal, such as 3rd. */
static bool is_ordinal(const char *key)
{
    return !strcmp(key, "st") || !strcmp(key, "nd") || !strcmp(key, "rd") || !strcmp(key, "th");
}

/* Whether the cells of `tally` are measurements, and not names such as A11, 2D, 3rd or 24 March. */
static bool is_measured(const struct unit_tally *tally)
{
    const struct variety *variety = &tally->variety;
    const enum unit_kind kind = tally->amount.kind;
    if (kind == UNIT_MONEY) {
        return true;
    }
    if (text_is_date(excerpt(tally->first.field->text, tally->first.field->length).text)) {
        return false;
    }
    const char *key = tally->amount.unit.key;
    if (kind == UNIT_PREFIX) {
        /* One letter makes a name, as in E11.9 and v1.12, unless it is the R of the rand. */
        const bool name = strlen(key) == 1 && *key != 'r';
        return !name && variety->fractions && variety->count == MANY_VALUES;
    }
    if (kind == UNIT_SUFFIX && !variety->fractions && is_ordinal(key)) {
        return false;
    }
    const bool short_file = variety->count >= LEAST_CELLS && 2 * variety->count > variety->cells;
    return is_varied(variety) || (kind == UNIT_WORD && short_file);
}

/* Whether the units are letters that count, as in the seats 1A, 1B and 12C. They are if they follow
 * whole numbers, and two of them are neighbours in the alphabet, as C and F for degrees are not. */
static bool are_lettered(const struct units *units)
{
    unsigned letters = 0;
    for (size_t i = 0; i < units->count; i++) {
        const struct unit_tally *tally = &units->tallies[i];
        const char *key = tally->amount.unit.key;
        if (*key < 'a' || *key > 'z' || key[1] != '\0' || tally->variety.fractions) {
            return false;
        }
        letters |= 1U << (*key - 'a');
    }
    return (letters & letters >> 1) != 0;
}

/* Sets the unit of `evidence`, or the two cells which show that the column mixes units. */
static void choose_unit(struct evidence *evidence, const struct units *units)
{
    const struct unit_tally *top = &units->tallies[0], *next = &units->tallies[1];
    if (units->count == 0 || units->others > 0 || !is_measured(top) || are_lettered(units)) {
        return;
    }
    if (units->count > 1 && (next->variety.cells >= LEAST_CELLS ||
                             !strays_are_few(next->variety.cells, top->variety.cells))) {
        evidence->mixed[0] = top->first;
        evidence->mixed[1] = next->first;
    } else if (top->amount.kind != UNIT_MULTIPLIER || units->bare == 0) {
        evidence->unit = top->amount.unit;
    }
}

/* The state of the second pass. */
struct weighing {
    struct evidence *evidence;
    const struct reader *reader;
    struct variety variety;
    size_t runs[DBL_DECIMAL_DIG + 1]; /* by length: the numbers that are only a run of digits */
    size_t padded;                    /* those of them that have a leading zero */
    size_t shortest_padded;           /* the length of the shortest of those */
    size_t with_units;                /* numbers with some unit, whether or not the column's */
};

/* Whether `field` is a number under the decimal mark `point`, with the column's unit or none. */
static bool read_number(struct weighing *weighing, const struct field *field, char point,
                        double *number)
{
    if (!weighing->reader->contents->rules.tidy) {
        return number_parse(field->text, field->length, point, number);
    }
    struct amount amount;
    if (!amount_parse(field->text, field->length, point, &amount)) {
        return false;
    }
    *number = amount.number;
    weighing->with_units += amount.kind != UNIT_NONE;
    return amount.kind == UNIT_NONE || strcmp(amount.unit.key, weighing->evidence->unit.key) == 0;
}

static void weigh_digits(struct weighing *weighing, const struct field *field)
{
    const size_t digits = size_min(strspn(field->text, "0123456789"), field->length);
    const bool zero = digits > 1 && *field->text == '0';
    if (zero || (digits == field->length && digits > DBL_DECIMAL_DIG)) {
        weighing->evidence->coded = true;
    }
    if (digits == field->length) {
        const size_t length = size_min(digits, DBL_DECIMAL_DIG);
        weighing->runs[length]++;
        weighing->padded += zero;
        weighing->shortest_padded = size_min(weighing->shortest_padded, zero ? length : SIZE_MAX);
    }
}

/* Whether the numbers are codes that were filled up with leading zeros. A slip or two does not make
 * them so, nor does it keep them from being so. */
static bool are_padded(const struct weighing *weighing)
{
    const size_t numbers = weighing->evidence->numbers;
    size_t full = 0;
    for (size_t length = weighing->shortest_padded; length < COUNT_OF(weighing->runs); length++) {
        full += weighing->runs[length];
    }
    return (weighing->padded >= LEAST_CELLS || 10 * weighing->padded > numbers) &&
           strays_are_few(numbers - full, full);
}

static void weigh_cell(struct weighing *weighing, struct witness cell)
{
    struct evidence *evidence = weighing->evidence;
    const struct reader *reader = weighing->reader;
    const bool verbatim = reader->request->verbatim, tidy = reader->contents->rules.tidy;
    struct field field = *cell.field;
    if (!field.text) {
        evidence->numbers++;
        variety_add(&weighing->variety, field.number);
        return;
    }
    if (tidy) {
        field_unwrap(&field);
    }
    if (reader_is_missing(reader, &field, false)) {
        evidence->empty++;
        evidence->worded = evidence->worded || (verbatim && field.quoted && field.length > 0);
        return;
    }
    double by_point = 0, by_comma = 0;
    const bool point = read_number(weighing, &field, '.', &by_point);
    const bool comma = read_number(weighing, &field, ',', &by_comma);
    if (!point && !comma) {
        if (reader_is_mark(reader, &field)) {
            evidence->marks++;
            stray_kinds_add(&evidence->mark_kinds, &field);
        } else if (reader_is_missing(reader, &field, !verbatim)) {
            evidence->worded = true;
        } else {
            evidence->word = evidence->words == 0 ? cell : evidence->word;
            evidence->words++;
            stray_kinds_add(&evidence->kinds, &field);
        }
        return;
    }
    evidence->numbers++;
    variety_add(&weighing->variety, point ? by_point : by_comma);
    if (point != comma) {
        votes_add(&evidence->votes, comma ? MARK_COMMA : MARK_POINT, 1, cell);
    }
    if (point && comma && by_point != by_comma) {
        evidence->unclear++;
        struct witness *first =
            memchr(field.text, ',', field.length) ? &evidence->either : &evidence->dotted;
        *first = first->field ? *first : cell;
        evidence->round |= first == &evidence->dotted && fmod(by_comma, 10) == 0;
    } else if (point && comma && fabs(by_point) >= 100 && fabs(by_point) < 1000) {
        evidence->hundreds = true;
    }
    weigh_digits(weighing, &field);
}

/* Counts the cells into `evidence`, which has nothing but its unit yet. Returns whether any cell
 * had a unit. */
static bool weigh_cells(struct evidence *evidence, const struct dialect *dialect, size_t body,
                        size_t column, const struct reader *reader)
{
    struct weighing weighing = {evidence, reader, .shortest_padded = SIZE_MAX};
    for (size_t i = body; i < dialect->count; i++) {
        const struct witness cell = cell_at(dialect, i, column);
        if (cell.field) {
            weigh_cell(&weighing, cell);
        }
    }
    evidence->varied = is_varied(&weighing.variety);
    evidence->ticks = weighing.variety.count == 1 && weighing.variety.values[0] == 1 &&
                      evidence->numbers >= LEAST_CELLS && evidence->marks >= LEAST_CELLS &&
                      evidence->mark_kinds.count == 1;
    evidence->padded = are_padded(&weighing);
    return weighing.with_units > 0;
}

struct evidence evidence_weigh(const struct dialect *dialect, size_t body, size_t column,
                               const struct recipe_column *earlier, const struct reader *reader)
{
    struct evidence first = {0};
    if (earlier && earlier->unit) {
        snprintf(first.unit.key, sizeof first.unit.key, "%s", earlier->unit);
        snprintf(first.unit.spelling, sizeof first.unit.spelling, "%s", earlier->unit);
    }
    if (!weigh_cells(&first, dialect, body, column, reader) || *first.unit.key) {
        return first;
    }
    const struct units units = count_units(dialect, body, column);
    struct evidence second = {0};
    choose_unit(&second, &units);
    weigh_cells(&second, dialect, body, column, reader);
    return second;
}

/* Telling copied rows from rows that repeat by chance.
 *
 * If two files are samples of one population, the two copies of a row that occurs exactly twice
 * are as likely to be any two rows as any others. They then lie in different files at a known rate,
 * however often rows repeat, and copying raises that rate. Where the cells are too varied to agree
 * by chance, one shared row is enough. */
#include "load/repeats.h"

#include "base/memory.h"
#include "data/recipe.h"
#include "formats/reader/columns.h"
#include "load/bookkeeping.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VARIETY_ROWS = 1000, VARIETY_SLOTS = 2048, ENOUGH_ROWS = 4096, TILE_ROWS = 2048 };

/* Repeats are suspect if their chance is below the first of these, and are copies below the second.
 * Rows are too varied to agree by accident if the chance of that is below the third, which is far
 * smaller because it takes the columns to be independent. */
static const double suspect_chance = 0.01, copies_chance = 1e-5, coincidence = 1e-8;

/* Mixes a cell into a print. A print, short for fingerprint, is a 64-bit hash of a row's cells. */
static uint64_t mix(uint64_t print, uint64_t cell)
{
    print = (print ^ cell) * 0x9e3779b97f4a7c15U;
    return print ^ print >> 32;
}

/* Mixes the cells of `count` rows from `first` on into their fingerprints. */
static void mix_column(const struct column *column, size_t first, size_t count, uint64_t *prints)
{
    for (size_t i = 0; column->type == COLUMN_NUMBER && i < count; i++) {
        const double number = column->numbers[first + i] + 0.0; /* -0 is 0 */
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        prints[i] = mix(prints[i], isnan(number) ? 1 : bits ^ bits >> 32);
    }
    for (size_t i = 0; column->type == COLUMN_TEXT && i < count; i++) {
        const char *text = column_text(column, first + i);
        prints[i] = mix(prints[i], text ? words_hash(text, strlen(text)) : 0);
    }
}

/* The prints of rows. The lowest bit of each is 1 for a row of the second file. */
struct prints {
    uint64_t *items;
    size_t count;

    /* A large file is sampled: a row is kept only if its print over the first `leading` columns has
     * none of the bits of `thinning`. Equal rows are thus kept or dropped together. */
    uint64_t thinning;
    size_t leading;
};

/* Adds the prints of the rows of `file`, over the columns that `compared` marks. Rows that lack
 * their label are left out. `second` says that this is the second file. */
static bool add_prints(struct prints *prints, const struct raw_rows *file, const bool *compared,
                       bool second, struct error *err)
{
    const struct table *table = file->table;
    for (size_t first = 0; first < table->rows; first += TILE_ROWS) {
        const size_t count = size_min(TILE_ROWS, table->rows - first);
        uint64_t tile[TILE_ROWS] = {0};
        for (size_t j = 0; j < prints->leading; j++) {
            mix_column(&table->columns[j], first, compared[j] ? count : 0, tile);
        }
        for (size_t i = 0; i < count; i++) {
            if (mix(tile[i], 1) & prints->thinning || (file->y && isnan(file->y[first + i]))) {
                continue;
            }
            for (size_t j = prints->leading; j < table->width; j++) {
                mix_column(&table->columns[j], first + i, compared[j], &tile[i]);
            }
            prints->items[prints->count++] = mix(tile[i], 1) << 1 | second;
        }
        if (!cancel_poll(err)) {
            return false;
        }
    }
    return true;
}

static int compare_prints(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Counts fingerprints, of which there are at most VARIETY_ROWS. Starts as {0}. */
struct counter {
    uint64_t prints[VARIETY_SLOTS];
    uint16_t times[VARIETY_SLOTS];
};

/* Counts `print`, and returns how often it had been counted before. */
static size_t count_print(struct counter *counter, uint64_t print)
{
    size_t slot = print % VARIETY_SLOTS;
    while (counter->times[slot] > 0 && counter->prints[slot] != print) {
        slot = (slot + 1) % VARIETY_SLOTS;
    }
    counter->prints[slot] = print;
    return counter->times[slot]++;
}

/* Returns the chance that two rows agree in every compared column, if the columns were independent.
 * It is estimated from the distinct rows near the top of `table`. Sets `*leading` to the number of
 * first columns that are enough to tell most rows apart. */
static double chance_of_agreeing(const struct table *table, const bool *compared, size_t *leading)
{
    const size_t count = size_min(table->rows, VARIETY_ROWS);
    uint64_t prints[VARIETY_ROWS] = {0};
    for (size_t j = 0; j < table->width; j++) {
        mix_column(&table->columns[j], 0, compared[j] ? count : 0, prints);
    }
    struct counter counter = {0};
    size_t rows[VARIETY_ROWS] = {0}, distinct = 0;
    for (size_t i = 0; i < count; i++) {
        rows[distinct] = i;
        distinct += count_print(&counter, prints[i]) == 0;
    }
    double chance = 1;
    for (size_t j = 0; j < table->width && chance > 1e-30; j++) {
        *leading = chance > 1e-4 ? j + 1 : *leading;
        if (!compared[j]) {
            continue;
        }
        counter = (struct counter){0};
        memset(prints, 0, sizeof prints);
        mix_column(&table->columns[j], 0, count, prints);
        size_t agreeing = 0;
        for (size_t i = 0; i < distinct; i++) {
            agreeing += count_print(&counter, prints[rows[i]]);
        }
        chance *= (double)(2 * agreeing + 2) / (double)(distinct * (distinct - 1) + 2);
    }
    return chance;
}

/* How often rows repeat. A value here is the contents of a whole row. */
struct repeat_tally {
    size_t rows[2];  /* of each file */
    size_t repeated; /* rows that repeat an earlier one of their own file */
    size_t shared;   /* rows of the second file that the first has */
    size_t pairs;    /* values that occur exactly twice */
    size_t divided;  /* those of them that occur once in each file */
    size_t singles;  /* values that occur once */
    size_t ahead[2]; /* values that this file has more often than the other */
};

static struct repeat_tally tally_prints(const struct prints *prints)
{
    struct repeat_tally tally = {0};
    qsort(prints->items, prints->count, sizeof *prints->items, compare_prints);
    for (size_t i = 0; i < prints->count;) {
        size_t times[2] = {0, 0};
        const uint64_t value = prints->items[i] >> 1;
        for (; i < prints->count && prints->items[i] >> 1 == value; i++) {
            tally.repeated += times[prints->items[i] & 1]++ > 0;
            tally.rows[prints->items[i] & 1]++;
        }
        tally.shared += times[0] > 0 ? times[1] : 0;
        tally.pairs += times[0] + times[1] == 2;
        tally.divided += times[0] == 1 && times[1] == 1;
        tally.singles += times[0] + times[1] == 1;
        tally.ahead[times[1] > times[0]] += times[0] != times[1];
    }
    return tally;
}

/* Chernoff's bound on the chance that two samples of one population would divide so many of the
 * pairs between them. */
static double chance_of_dividing(const struct repeat_tally *tally)
{
    const double n = (double)tally->rows[0], m = (double)tally->rows[1];
    const double rate = 2 * n * m / ((n + m) * (n + m - 1));
    const double divided = (double)tally->divided, pairs = (double)tally->pairs;
    const double seen = divided / pairs;
    if (!(seen > rate)) { /* `seen` is NaN if there are no pairs */
        return 1;
    }
    const double undivided = seen < 1 ? pow((1 - rate) / (1 - seen), pairs - divided) : 1;
    return pow(rate / seen, divided) * undivided;
}

/* Whether one file lies wholly within the other. The outer file then has every row that occurs only
 * once, and there must be too many of those for that to be chance, unless the files have the same
 * rows. */
static bool is_contained(const struct repeat_tally *tally)
{
    const size_t outer = tally->ahead[1] > 0;
    const double share = (double)tally->rows[outer] / (double)(tally->rows[0] + tally->rows[1]);
    return tally->ahead[!outer] == 0 &&
           (tally->ahead[outer] == 0 || pow(share, (double)tally->singles) < copies_chance);
}

/* The verdict on a second file. `agreeing` is from chance_of_agreeing. */
static struct repeats judge_two_files(const struct repeat_tally *tally, double agreeing)
{
    const double m = (double)tally->rows[1], chance = chance_of_dividing(tally);
    const bool varied = agreeing * (double)tally->rows[0] * m < coincidence;
    const bool copies = is_contained(tally) || chance < copies_chance ||
                        (varied && tally->repeated == 0 && tally->shared > 0);
    const bool suspect = chance < suspect_chance || (varied && tally->shared > 0);
    struct repeats repeats = {REPEATS_BY_CHANCE, (double)tally->shared / m, tally->shared};
    if (copies) {
        repeats.verdict = REPEATS_COPIES;
    } else if (suspect) {
        repeats.verdict = REPEATS_SUSPECT;
    }
    return repeats;
}

/* The verdict on the first file alone, which has `rows` rows. They are copies if a twentieth of
 * them repeat, although they are too varied to agree by accident. */
static struct repeats judge_one_file(const struct repeat_tally *tally, double agreeing, double rows)
{
    const double share = (double)tally->repeated / (double)size_max(tally->rows[0], 1);
    const bool copies = share >= 0.05 && agreeing * rows * rows < coincidence;
    return (struct repeats){copies ? REPEATS_COPIES : REPEATS_BY_CHANCE, share, 0};
}

/* Whether the column at `position` of `table` is of `type`, and is not all missing. */
static bool has_cells(const struct table *table, size_t position, enum column_type type)
{
    const struct column *column = &table->columns[position];
    size_t row = 0;
    while (row < table->rows && column_is_missing(column, row)) {
        row++;
    }
    return column->type == type && row < table->rows;
}

bool repeats_find(const struct origin *origin, enum part part, struct repeats *repeats,
                  struct error *err)
{
    const struct raw_rows *first = &origin->files[PART_PRIVATE], *second = &origin->files[part];
    const struct table *table = first->table;
    const bool alone = part == PART_PRIVATE;

    /* A column that numbers the rows is not compared, since a copy may have a new number. Dates
     * give no feature, but they do tell rows apart, if both files have them. */
    bool *compared = xcalloc(table->width, sizeof *compared);
    size_t columns = 0;
    for (size_t i = 0; i < table->width; i++) {
        const struct recipe_column *column = &origin->outline->columns[i];
        if (column->use == USE_DATE) {
            compared[i] = has_cells(second->table, i, table->columns[i].type);
        } else {
            compared[i] = column_gives_features(column) &&
                          !column_may_count_rows(&table->columns[i], table->rows);
        }
        columns += compared[i];
    }
    for (size_t i = 0; columns == 0 && i < table->width; i++) {
        compared[i] = column_gives_features(&origin->outline->columns[i]);
    }
    /* Within one file only the share of repeats is wanted, and a sample is enough for that. */
    struct prints prints = {0};
    for (size_t rows = table->rows; alone && rows > ENOUGH_ROWS; rows /= 2) {
        prints.thinning = 2 * prints.thinning + 1;
    }
    const double agreeing = chance_of_agreeing(table, compared, &prints.leading);
    const double rows = (double)table->rows;
    prints.leading = prints.thinning ? prints.leading : table->width;

    /* Repeats within one file mean something only if its rows are varied. Sparse rows with few
     * values repeat by chance, however many columns there are. */
    const bool telling = !alone || (!origin->sparse && agreeing * rows * rows < coincidence);
    prints.items = memory_alloc(table->rows + (alone ? 0 : second->table->rows),
                                sizeof *prints.items, "comparing the rows", err);
    bool ok = prints.items != NULL;
    if (ok && telling) {
        ok = add_prints(&prints, first, compared, false, err);
    }
    if (ok && !alone) {
        ok = add_prints(&prints, second, compared, true, err);
    }
    if (ok) {
        const struct repeat_tally tally = tally_prints(&prints);
        *repeats =
            alone ? judge_one_file(&tally, agreeing, rows) : judge_two_files(&tally, agreeing);
    }
    memory_free(prints.items);
    free(compared);
    return ok;
}

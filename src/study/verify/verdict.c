/* Judging claims, and tabulating the verdicts. */
#include "study/verify/verdict.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/roles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const verdict_names[VERDICT_COUNT] = {"holds", "fails", "vacuous", "undecided"};

static const struct {
    const char *name;
    enum column_type type;
} columns[] = {
    {"result", COLUMN_TEXT},  {"part", COLUMN_TEXT},   {"measured", COLUMN_NUMBER},
    {"low", COLUMN_NUMBER},   {"high", COLUMN_NUMBER}, {"bound", COLUMN_NUMBER},
    {"verdict", COLUMN_TEXT}, {"reason", COLUMN_TEXT},
};

static const char TRIVIAL[] = "The bound is so large that it says nothing.";
static const char UNREFUTED[] = "This test could only have refuted the claim, and it does not.";

static bool is_within(const struct claim *claim)
{
    return claim->interval.high <= claim->bound;
}

static bool is_beyond(const struct claim *claim)
{
    return claim->interval.low > claim->bound;
}

static bool is_trivial(const struct claim *claim)
{
    return claim->bound >= (claim->is_chance ? 1 : INFINITY);
}

enum verdict verdict_of(const struct claim *claim)
{
    if (claim->unmet || is_trivial(claim)) {
        return VERDICT_VACUOUS;
    }
    if (is_within(claim)) {
        return claim->refutes_only ? VERDICT_UNDECIDED : VERDICT_HOLDS;
    }
    return is_beyond(claim) && !claim->hidden ? VERDICT_FAILS : VERDICT_UNDECIDED;
}

static void explain_vacuous(const struct claim *claim, struct text *out)
{
    if (is_trivial(claim)) {
        text_add(out, TRIVIAL);
        return;
    }
    text_printf(out, "Not met: %s. ", claim->unmet);
    if (is_within(claim) && claim->refutes_only) {
        text_add(out, UNREFUTED);
    } else if (is_within(claim)) {
        text_add(out, "The conclusion is reached all the same.");
    } else if (is_beyond(claim)) {
        text_add(out, "Nor is the conclusion reached.");
    } else {
        text_add(out, "The interval straddles the bound.");
    }
}

static void explain(const struct claim *claim, struct text *out)
{
    const char *what = claim->interval.low == claim->interval.high ? "value" : "whole interval";
    switch (verdict_of(claim)) {
    case VERDICT_VACUOUS:
        explain_vacuous(claim, out);
        return;
    case VERDICT_HOLDS:
        text_printf(out, "The %s is within the bound.", what);
        break;
    case VERDICT_FAILS:
        if (claim->because) {
            text_add(out, claim->because);
            return;
        }
        /* fall through */
    default:
        if (is_beyond(claim)) {
            text_printf(out, "The %s is above the bound.", what);
        } else if (is_within(claim)) {
            text_printf(out, "The %s is within the bound, but this test can only refute.", what);
        } else {
            text_add(out, "The interval straddles the bound; more trials would narrow it.");
        }
    }
    if (claim->hidden) {
        text_add(out, " Hidden constants are taken as 1, so this cannot fail at one size.");
    }
}

bool verdicts_add(struct table *verdicts, const struct claim *claim, struct error *err)
{
    struct text reason = {0};
    explain(claim, &reason);
    const struct cell cells[] = {
        {"part", .text = claim->part},
        {"measured", .number = claim->measured},
        {"low", .number = claim->interval.low},
        {"high", .number = claim->interval.high},
        {"bound", .number = claim->bound},
        {"verdict", .text = verdict_names[verdict_of(claim)]},
        {"reason", .text = text_string(&reason)},
    };
    const bool added = table_append(verdicts, cells, COUNT_OF(cells), err);
    text_free(&reason);
    return added;
}

struct table *verdicts_new(struct error *err)
{
    struct table *table = table_new();
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (!table_add_column(table, columns[i].name, columns[i].type, err)) {
            table_release(table);
            return NULL;
        }
    }
    results_mark_spreads(table, "measured");
    return table;
}

bool verdicts_have_column(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        if (strcmp(name, columns[i].name) == 0) {
            return true;
        }
    }
    return false;
}

/* Sets `cell` to the value in `row` of the column columns[index]. Returns false if the column is
 * missing or of another type, or if its text is missing. */
static bool read_cell(const struct table *verdicts, size_t index, size_t row, struct cell *cell)
{
    const struct column *column = table_find(verdicts, columns[index].name);
    if (!column || column->type != columns[index].type) {
        return false;
    }
    if (column->type == COLUMN_TEXT) {
        *cell = (struct cell){column->name, .text = column_text(column, row)};
        return cell->text != NULL;
    }
    *cell = (struct cell){column->name, .number = column->numbers[row]};
    return true;
}

bool verdicts_gather(struct table *all, const char *result, const struct table *verdicts,
                     struct error *err)
{
    struct cell cells[COUNT_OF(columns)] = {{"result", .text = result}};
    for (size_t row = 0; row < verdicts->rows; row++) {
        for (size_t i = 1; i < COUNT_OF(columns); i++) {
            if (!read_cell(verdicts, i, row, &cells[i])) {
                return error_set(err, "the table 'verdicts' is not as 'claim' made it");
            }
        }
        if (!table_append(all, cells, COUNT_OF(cells), err)) {
            return false;
        }
    }
    return true;
}

/* What one row shows. Of a result's rows, the one that comes first here speaks for the result. */
enum finding {
    FINDING_REFUTED,
    FINDING_MISSED_OUTSIDE,
    FINDING_MISSED_BY_A_CONSTANT,
    FINDING_TRIVIAL,
    FINDING_UNCLEAR,
    FINDING_REACHED_OUTSIDE,
    FINDING_REACHED,
    FINDING_NOT_REFUTED,
    FINDING_COUNT
};

static const char *const meanings[FINDING_COUNT] = {
    [FINDING_REFUTED] = "the conclusion was not reached although the hypotheses are met, so this "
                        "set-up is a counterexample to the claim as it is read here",
    [FINDING_MISSED_OUTSIDE] = "the conclusion was not reached at this size, which is nothing "
                               "against the result, since a hypothesis is not met",
    [FINDING_MISSED_BY_A_CONSTANT] = "the conclusion was not reached at this size, which refutes "
                                     "nothing, since a hidden constant may ask for more rows",
    [FINDING_TRIVIAL] = "any outcome would meet the bound at this size, so the experiment shows "
                        "nothing about the result",
    [FINDING_UNCLEAR] = "the trials are too few to tell whether the conclusion was reached at this "
                        "size, so they show nothing yet",
    [FINDING_REACHED_OUTSIDE] = "the conclusion was reached at this size although a hypothesis is "
                                "not met, so the result asks for more than this set-up needs",
    [FINDING_REACHED] = "the conclusion was reached at this size, which supports the result for "
                        "this set-up but does not prove it",
    [FINDING_NOT_REFUTED] = "nothing was found against the conclusion at this size, which is all "
                            "that a test of this kind can show",
};

static const char *meaning_of(enum finding finding, enum footing footing)
{
    if (finding == FINDING_REFUTED && footing == FOOTING_MEASURED) {
        return "the conclusion was not reached and the rows drawn meet the hypotheses, so this law "
               "is a counterexample to the claim as it is read here, provided that no rarer row "
               "breaks a hypothesis";
    }
    if (finding == FINDING_REFUTED && footing == FOOTING_OWN) {
        return "the bound was missed in this set-up, which is nothing against the papers, since "
               "they do not claim it";
    }
    return meanings[finding];
}

static const char *text_at(const struct table *all, const char *column, size_t row)
{
    return column_text(table_find(all, column), row);
}

static enum finding finding_of(const struct table *all, size_t row)
{
    const char *verdict = text_at(all, "verdict", row);
    const struct claim claim = {
        .bound = table_find(all, "bound")->numbers[row],
        .interval = {table_find(all, "low")->numbers[row], table_find(all, "high")->numbers[row]},
    };
    if (strcmp(verdict, verdict_names[VERDICT_FAILS]) == 0) {
        return FINDING_REFUTED;
    }
    if (strcmp(verdict, verdict_names[VERDICT_HOLDS]) == 0) {
        return FINDING_REACHED;
    }
    if (strcmp(text_at(all, "reason", row), TRIVIAL) == 0) {
        return FINDING_TRIVIAL;
    }
    const bool vacuous = strcmp(verdict, verdict_names[VERDICT_VACUOUS]) == 0;
    if (is_beyond(&claim)) {
        return vacuous ? FINDING_MISSED_OUTSIDE : FINDING_MISSED_BY_A_CONSTANT;
    }
    if (!is_within(&claim)) {
        return FINDING_UNCLEAR;
    }
    const bool refutes_only = !vacuous || strstr(text_at(all, "reason", row), UNREFUTED);
    return refutes_only ? FINDING_NOT_REFUTED : FINDING_REACHED_OUTSIDE;
}

void verdicts_sum_up(const struct table *all, size_t first, enum footing footing, struct text *out)
{
    enum finding finding = FINDING_COUNT;
    size_t speaker = first, alike = 0, failed_steps = 0;
    for (size_t row = first; row < all->rows; row++) {
        const enum finding own = finding_of(all, row);
        if (strncmp(text_at(all, "part", row), "step", strlen("step")) == 0) {
            failed_steps += own == FINDING_REFUTED;
        } else if (own < finding) {
            finding = own;
            speaker = row;
            alike = 1;
        } else if (own == finding) {
            alike++;
        }
    }
    if (finding == FINDING_COUNT) {
        text_add(out, "Only steps of the proof were tested, and not the conclusion");
    } else if (alike == all->rows - first) {
        text_printf(out, "In short, %s", meaning_of(finding, footing));
    } else {
        text_printf(out, "In the part '%s', %s", text_at(all, "part", speaker),
                    meaning_of(finding, footing));
    }
    if (failed_steps > 0 && finding != FINDING_REFUTED) {
        text_add(out, "; the proof has a step that fails");
    }
    text_add(out, ".");
}

/* Returns value/bound, kept within a factor WIDEST of 1. The quantities of different results share
 * no scale, so the figure shows each one relative to its bound. */
static double ratio_to_draw(double value, double bound)
{
    static const double WIDEST = 1000;
    return value == bound ? 1 : fmax(1 / WIDEST, fmin(WIDEST, value / bound));
}

static bool hint_ratios(struct table *all, struct error *err)
{
    const double *bound = table_find(all, "bound")->numbers;
    struct table *figure = table_new();
    all->hints.figure = figure;
    for (size_t row = 0; row < all->rows; row++) {
        struct cell cells[] = {
            {.column = "measured"},
            {.column = "low"},
            {.column = "high"},
            {"row", .number = (double)row + 1},
            {"verdict", .text = column_text(table_find(all, "verdict"), row)},
        };
        for (size_t i = 0; i < 3; i++) {
            cells[i].number =
                ratio_to_draw(table_find(all, cells[i].column)->numbers[row], bound[row]);
        }
        if (!table_append(figure, cells, COUNT_OF(cells), err)) {
            return false;
        }
    }
    results_mark_spreads(figure, "measured");
    table_hint(&figure->hints.title, "each measurement over its bound: above 1, it is beyond it");
    table_hint(&figure->hints.x, "row");
    table_hint(&figure->hints.xlabel, "row of the table");
    table_hint(&figure->hints.y, "measured");
    table_hint(&figure->hints.ylabel, "measured / bound, cut off at 0.001 and 1000");
    table_hint(&figure->hints.by, "verdict");
    table_hint(&figure->hints.style, "points");
    return true;
}

bool verdicts_hint_plot(struct table *all, struct error *err)
{
    table_hint(&all->hints.x, "part");
    table_hint(&all->hints.y, "measured,bound");
    if (table_find(all, "result")->words.count > 1) {
        return hint_ratios(all, err);
    }
    return true;
}

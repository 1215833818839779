/* Lists a ledger's releases and totals. */
#include "study/budget_table.h"

#include "base/memory.h"
#include "privacy/accounting/tight_total.h"
#include "study/sweep/axes.h"

#include <math.h>
#include <string.h>

static bool add_row(struct table *table, const char *what, const struct users *users,
                    struct spend spend, struct error *err)
{
    const struct cell cells[] = {
        {"release", .text = what},
        {"first", .number = users ? (double)users->first + 1 : NAN},
        {"users", .number = users ? (double)users->count : NAN},
        {"trust", .text = trust_names[spend.trust]},
        {"eps", .number = spend.eps},
        {"delta", .number = spend.delta},
    };
    return table_append(table, cells, COUNT_OF(cells), err);
}

/* Whether some entry has a guarantee under this `trust`. A shuffled release has a local one too, at
 * its ε₀. */
static bool has_trust(const struct ledger *ledger, enum trust trust)
{
    for (size_t i = 0; i < ledger->count; i++) {
        const enum trust needed = ledger->entries[i].guarantee.trust;
        if (needed == trust || (needed == TRUST_SHUFFLE && trust == TRUST_LOCAL)) {
            return true;
        }
    }
    return false;
}

static bool add_totals(struct table *table, const struct ledger *ledger, struct error *err)
{
    static const char *const subtotals[] = {[TRUST_LOCAL] = "local releases alone",
                                            [TRUST_SHUFFLE] = "local and shuffled releases",
                                            [TRUST_CENTRAL] = "guaranteed releases alone"};
    const struct spend total = ledger_total(ledger, TRUST_NONE);
    for (size_t trust = 0; trust < COUNT_OF(subtotals) && trust < total.trust; trust++) {
        if (has_trust(ledger, (enum trust)trust) &&
            !add_row(table, subtotals[trust], NULL, ledger_total(ledger, (enum trust)trust), err)) {
            return false;
        }
    }
    return add_row(table, "total", NULL, total, err);
}

static bool add_tight_column(struct table *table, struct spend tight, struct error *err)
{
    struct column *column = table_put_column(table, "tight", COLUMN_NUMBER, err);
    if (column) {
        column->numbers[table->rows - 1] = tight.eps;
    }
    return column != NULL;
}

static void describe_tight(struct spend total, struct spend tight, struct text *note)
{
    if (total.trust != TRUST_NONE && total.eps > 0) {
        text_printf(note,
                    " tight is the least total at δ=%.3g, if the releases were planned ahead.",
                    tight.delta);
    }
}

static void describe_total(const struct ledger *ledger, struct spend total, struct text *note)
{
    static const char *const conditions[] = {
        [TRUST_LOCAL] = ", which holds even against the server",
        [TRUST_SHUFFLE] = ". The first holds only if the shuffler keeps its order secret",
        [TRUST_CENTRAL] = ", which holds only if the curator keeps the rows secret",
    };
    if (ledger->count == 0) {
        text_add(note, "Nothing has been released yet.");
    } else if (total.trust == TRUST_NONE) {
        text_add(note, "The users have no guarantee.");
    } else {
        text_add(note, "The worst-off user is at ");
        spend_describe(total, note);
        text_add(note, conditions[total.trust]);
        if (total.trust == TRUST_CENTRAL && has_trust(ledger, TRUST_SHUFFLE)) {
            text_add(note, ", and the shuffler its order");
        }
        text_add(note, ".");
    }
}

/* Appends a line for each release that has no guarantee, with the reason, but no line twice. */
static void describe_forfeits(const struct ledger *ledger, struct text *note)
{
    struct text line = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        const struct ledger_entry *entry = &ledger->entries[i];
        if (entry->reason) {
            text_clear(&line);
            text_printf(&line, "\n%s: %s.", entry->what, entry->reason);
            if (!strstr(text_string(note), line.bytes)) {
                text_add(note, line.bytes);
            }
        }
    }
    text_free(&line);
}

static void describe_limits(const struct ledger *ledger, struct spend total, struct text *note)
{
    if (isfinite(ledger->limit)) {
        text_printf(note, " The limit is ε=%s, ", format_number(ledger->limit, 6).text);
        if (total.eps > ledger->limit) {
            text_add(note, "which is already passed.");
        } else {
            text_printf(note, "which leaves %s.", format_number(ledger->limit - total.eps, 4).text);
        }
    }
    if (isfinite(ledger->delta_limit)) {
        text_printf(note, " The limit on δ is %s", format_number(ledger->delta_limit, 6).text);
        if (spend_delta_passes(total, ledger->delta_limit)) {
            text_add(note, ", which is already passed");
        }
        text_add(note, ".");
    }
}

static void add_hints(struct table *table, const struct ledger *ledger, const char *name,
                      struct spend tight)
{
    const struct spend total = ledger_total(ledger, TRUST_NONE);
    struct text text = {0};
    text_printf(&text, "privacy spent on %s", name);
    table_hint(&table->hints.title, text_string(&text));
    text_clear(&text);
    describe_total(ledger, total, &text);
    if (total.claimed) {
        text_add(&text, " A claimed ε rests on a scripted randomizer or an outside solver, which "
                        "'audit' tests.");
    }
    describe_limits(ledger, total, &text);
    describe_tight(total, tight, &text);
    describe_forfeits(ledger, &text);
    table_hint(&table->hints.note, text_string(&text));
    table_hint(&table->hints.x, "release");
    table_hint(&table->hints.y, "eps");
    table_hint(&table->hints.ylabel, "ε spent");
    table_hint(&table->hints.style, "points");
    text_free(&text);
}

struct table *budget_table(const struct ledger *ledger, const char *name, struct error *err)
{
    struct table *table = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < ledger->count; i++) {
        const struct ledger_entry *entry = &ledger->entries[i];
        ok = add_row(table, entry->what, &entry->users, guarantee_spend(entry->guarantee), err);
    }
    struct spend tight = {0};
    if (!ok || !add_totals(table, ledger, err) || !tight_total(ledger, &tight, err) ||
        !add_tight_column(table, tight, err)) {
        table_release(table);
        return NULL;
    }
    add_hints(table, ledger, name, tight);
    return table;
}

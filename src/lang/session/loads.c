/* Telling whether a file's rows have had releases under another budget. */
#include "lang/session/loads.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The real path of `path`, or a copy of `path` if it has none, as a pattern has not. The caller
 * frees it. */
static char *file_name(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : xstrdup(path);
}

/* Whether a load of `file` has had releases, not counting the load whose ledger is `own`. */
static bool spent_apart_from(const struct loads *loads, const char *file, const struct ledger *own)
{
    for (size_t i = 0; i < loads->count; i++) {
        const struct load_record *record = &loads->records[i];
        if (record->ledger != own && record->ledger->count > record->entries_at_load &&
            strcmp(record->file, file) == 0) {
            return true;
        }
    }
    return false;
}

void loads_add(struct loads *loads, const char *path, struct ledger *ledger)
{
    char *file = file_name(path);
    const bool known = spent_apart_from(loads, file, NULL);
    loads->records = xrealloc(loads->records, loads->count + 1, sizeof *loads->records);
    loads->records[loads->count++] =
        (struct load_record){file, ledger_retain(ledger), ledger->count, known};
}

bool loads_spent(const struct loads *loads, const char *path)
{
    char *file = file_name(path);
    const bool spent = spent_apart_from(loads, file, NULL);
    free(file);
    return spent;
}

bool loads_spent_twice(const struct loads *loads, const struct ledger *ledger)
{
    for (size_t i = 0; i < loads->count; i++) {
        const struct load_record *record = &loads->records[i];
        if (record->ledger == ledger) {
            return !record->known && spent_apart_from(loads, record->file, ledger);
        }
    }
    return false;
}

void loads_free(struct loads *loads)
{
    for (size_t i = 0; i < loads->count; i++) {
        free(loads->records[i].file);
        ledger_release(loads->records[i].ledger);
    }
    free(loads->records);
}

/* Finding a file's ledger by the file's fingerprint. */
#include "lang/session/loads.h"

#include "base/memory.h"

#include <stdlib.h>

void loads_put(struct loads *loads, uint64_t file, struct ledger *ledger)
{
    loads->records = xrealloc(loads->records, loads->count + 1, sizeof *loads->records);
    loads->records[loads->count++] = (struct load_record){file, ledger_retain(ledger)};
}

struct ledger *loads_find(const struct loads *loads, uint64_t file)
{
    for (size_t i = loads->count; i-- > 0;) {
        if (loads->records[i].file == file) {
            return loads->records[i].ledger;
        }
    }
    return NULL;
}

void loads_free(struct loads *loads)
{
    for (size_t i = 0; i < loads->count; i++) {
        ledger_release(loads->records[i].ledger);
    }
    free(loads->records);
}

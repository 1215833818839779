/* Finding a file's ledger by the file's fingerprint. */
#include "lang/session/loads.h"

#include "base/memory.h"

#include <stdlib.h>

static const struct load_record *record_of_bytes(const struct loads *loads, uint64_t bytes)
{
    for (size_t i = 0; i < loads->count; i++) {
        if (loads->records[i].file.bytes == bytes) {
            return &loads->records[i];
        }
    }
    return NULL;
}

uint64_t loads_order(const struct loads *loads, struct file_identity file)
{
    const struct load_record *first = record_of_bytes(loads, file.bytes);
    return first ? first->file.order : file.order;
}

void loads_put(struct loads *loads, struct file_identity file, struct ledger *ledger)
{
    file.order = loads_order(loads, file);
    const struct load_record *first = record_of_bytes(loads, file.bytes);
    if (!first || first->file.rows != file.rows) {
        loads->records = xrealloc(loads->records, loads->count + 1, sizeof *loads->records);
        loads->records[loads->count++] = (struct load_record){file, ledger_retain(ledger)};
    }
}

struct ledger *loads_find(const struct loads *loads, struct file_identity file)
{
    const struct load_record *same = record_of_bytes(loads, file.bytes);
    for (size_t i = 0; !same && file.bytes != 0 && i < loads->count; i++) {
        if (loads->records[i].file.rows == file.rows) {
            same = &loads->records[i];
        }
    }
    return same ? same->ledger : NULL;
}

void loads_free(struct loads *loads)
{
    for (size_t i = 0; i < loads->count; i++) {
        ledger_release(loads->records[i].ledger);
    }
    free(loads->records);
}

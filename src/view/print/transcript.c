/* Keeping the transcript, within a bound on its size. */
#include "view/print/transcript.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    MOST_BYTES = 16 << 20, /* of the whole transcript */
    MOST_OUTPUT = 1 << 16, /* bytes of one entry of output */
    ENTRY_COST = 256,      /* bytes that an entry is counted for, besides its text */
    ENTRIES_A_BLOCK = 256, /* the array of entries grows by this many */
};

static struct transcript record;

void transcript_start(enum transcript_use use)
{
    record.use = use;
}

const struct transcript *transcript(void)
{
    return &record;
}

bool transcript_has_room(void)
{
    record.full = record.bytes >= MOST_BYTES;
    return record.use != TRANSCRIPT_OFF && !record.full;
}

void transcript_add(enum entry_kind kind, const char *text, const char *caption)
{
    if (!transcript_has_room()) {
        return;
    }
    if (record.count % ENTRIES_A_BLOCK == 0) {
        record.entries =
            xrealloc(record.entries, record.count + ENTRIES_A_BLOCK, sizeof *record.entries);
    }
    struct entry *entry = &record.entries[record.count++];
    *entry = (struct entry){kind, .caption = caption && *caption ? xstrdup(caption) : NULL};
    text_add(&entry->text, text);
    record.bytes += ENTRY_COST + entry->text.length;
}

void transcript_add_output(const char *bytes, size_t length)
{
    if (!transcript_has_room()) {
        return;
    }
    if (record.count == 0 || record.entries[record.count - 1].kind != ENTRY_OUTPUT) {
        transcript_add(ENTRY_OUTPUT, "", NULL);
    }
    struct entry *entry = &record.entries[record.count - 1];
    entry->cut = entry->cut || entry->text.length + length > MOST_OUTPUT;
    if (!entry->cut) {
        text_add_bytes(&entry->text, bytes, length);
        record.bytes += length;
    }
}

size_t transcript_mark(void)
{
    if (record.count > 0 && record.entries[record.count - 1].cut) {
        transcript_add(ENTRY_OUTPUT, "", NULL);
    }
    return record.count;
}

void transcript_shorten(size_t count)
{
    while (record.count > count) {
        struct entry *entry = &record.entries[--record.count];
        record.bytes -= ENTRY_COST + entry->text.length;
        text_free(&entry->text);
        free(entry->caption);
    }
}

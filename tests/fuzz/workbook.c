/* The reader of workbooks. A zip's checksums would stop nearly every changed input, so an input is
 * the XML of up to four parts, with a | between each two, and is zipped here. */
#include "reading.h"

#include <archive.h>
#include <archive_entry.h>

static void add_part(struct archive *zip, const char *path, const char *bytes, size_t size)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)size);
    promise(archive_write_header(zip, entry) == ARCHIVE_OK);
    promise(size == 0 || archive_write_data(zip, bytes, size) == (la_ssize_t)size);
    archive_entry_free(entry);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char main_link[] = "<Relationship Type='/officeDocument' Target='xl/book'/>";
    static const char links[] = "<r><Relationship Id='1' Type='/worksheet' Target='sheet'/>"
                                "<Relationship Type='/sharedStrings' Target='/xl/strings'/>"
                                "<Relationship Type='/styles' Target='styles'/></r>";
    static const char *const parts[][2] = {{"xl/sheet", "<s/>"},
                                           {"xl/strings", "<s/>"},
                                           {"xl/styles", "<s/>"},
                                           {"xl/book", "<sheet name='a' id='1'/>"}};
    const size_t room = 2 * size + 4096;
    uint8_t *zipped = xmalloc(room);
    size_t length = 0;
    struct archive *zip = archive_write_new();
    promise(zip && archive_write_set_format_zip(zip) == ARCHIVE_OK &&
            archive_write_zip_set_compression_store(zip) == ARCHIVE_OK &&
            archive_write_open_memory(zip, zipped, room, &length) == ARCHIVE_OK);
    add_part(zip, "_rels/.rels", main_link, strlen(main_link));
    add_part(zip, "xl/_rels/book.rels", links, strlen(links));
    for (size_t i = 0, start = 0; i < COUNT_OF(parts); i++) {
        size_t end = start;
        while (end < size && bytes[end] != '|') {
            end++;
        }
        if (end > start) {
            add_part(zip, parts[i][0], (const char *)bytes + start, end - start);
        } else {
            add_part(zip, parts[i][0], parts[i][1], strlen(parts[i][1]));
        }
        start = end + 1;
    }
    promise(archive_write_free(zip) == ARCHIVE_OK);
    const int result = fuzz_reading(zipped, length, NULL);
    free(zipped);
    return result;
}

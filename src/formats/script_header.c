/* Reading the comment lines with which a script opens. */
#include "formats/script_header.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The next byte of `stream`, or EOF. The byte is left to be read. */
static int peek(FILE *stream)
{
    return ungetc(getc(stream), stream);
}

struct script_header script_header_read(FILE *stream)
{
    for (const char *mark = "\xEF\xBB\xBF"; *mark && peek(stream) == (unsigned char)*mark; mark++) {
        getc(stream);
    }
    struct script_header header = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (peek(stream) == '#' && getline(&line, &capacity, stream) > 0) {
        if (header.count > 0 || line[1] != '!') {
            header.lines = xrealloc(header.lines, header.count + 1, sizeof *header.lines);
            header.lines[header.count++] = xstrndup(line, strcspn(line, "\r\n"));
        }
    }
    free(line);
    return header;
}

void script_header_free(struct script_header *header)
{
    for (size_t i = 0; i < header->count; i++) {
        free(header->lines[i]);
    }
    free(header->lines);
}

const char *script_header_numbered(const struct script_header *header, size_t index,
                                   const char *prefix, unsigned long *number)
{
    if (index >= header->count || strncmp(header->lines[index], prefix, strlen(prefix)) != 0) {
        return NULL;
    }
    const char *digits = header->lines[index] + strlen(prefix);
    if (*digits < '0' || *digits > '9') {
        return NULL;
    }
    char *rest = NULL;
    *number = strtoul(digits, &rest, 10);
    return rest;
}

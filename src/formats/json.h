/* The JSON functions that tables and models share. JSON has no infinity, so nldp writes "inf". */
#ifndef NLDP_FORMATS_JSON_H
#define NLDP_FORMATS_JSON_H

#include "base/json_members.h"
#include "formats/text/decode.h"

#include <jansson.h>

/* About the most memory that Jansson's tree takes for each byte of text. The memory limit does not
 * count Jansson's allocations, so readers check this estimate before they parse. */
enum { JSON_TREE_BYTES = 24 };

/* Parses the JSON value at `start`, in text that ends at `end`. The caller releases it with
 * json_decref. If `length` is not NULL, more text may follow the value, and `*length` becomes the
 * number of bytes used. Returns NULL on failure, with an error that names the file of `source`. */
MUST_CHECK json_t *json_parse(const struct decoder *source, struct cursor start, const char *end,
                              size_t *length, struct error *err);

/* Parses the rest of `source` as one document, in which every number is a real. The caller releases
 * it with json_decref. Returns NULL on failure. */
MUST_CHECK json_t *json_from_source(struct decoder *source, struct error *err);

#endif

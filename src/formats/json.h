/* Parsing the JSON of tables and of saved models. */
#ifndef NLDP_FORMATS_JSON_H
#define NLDP_FORMATS_JSON_H

#include "base/json_members.h"
#include "formats/text/decode.h"

#include <jansson.h>

/* Jansson's memory is not counted. Its tree takes up to about this much for each byte of text. */
enum { JSON_TREE_BYTES = 24 };

/* The value at `start`, for json_decref. With `length` it may be followed by others, and that
 * becomes the number of its bytes. `source` gives errors their name. */
MUST_CHECK json_t *json_parse(const struct decoder *source, struct cursor start, const char *end,
                              size_t *length, struct error *err);

/* The rest of the source as one document, for json_decref. All its numbers are reals. */
MUST_CHECK json_t *json_from_source(struct decoder *source, struct error *err);

#endif

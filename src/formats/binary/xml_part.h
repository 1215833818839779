/* A workbook is a zip of XML documents, which are called its parts. This parses one of them. */
#ifndef NLDP_FORMATS_BINARY_XML_PART_H
#define NLDP_FORMATS_BINARY_XML_PART_H

#include "formats/binary/binary.h"

/* What to do with the elements of a part. A reader embeds this at the start of a record of its own.
 * A `name` has no prefix of a namespace. Returning false, with the error set, ends the parse. */
struct xml_visitor {
    bool (*open)(struct xml_visitor *self, const char *name, const char **attributes,
                 struct error *err);

    /* `text` is what stands between the last tag and this closing one. `close` may be NULL. */
    bool (*close)(struct xml_visitor *self, const char *name, const char *text, struct error *err);
};

/* Shows `visitor` the part at `path` in `file`, which was opened by `source`. Fails if the part is
 * absent or damaged, or if it is far larger than its zip or than the memory limit. */
MUST_CHECK bool xml_part_parse(const struct binary_file *file, const struct decoder *source,
                               const char *path, struct xml_visitor *visitor, struct error *err);

/* Returns the value of the attribute `name`, whatever its prefix, or "" if there is none. The
 * string is valid as long as `attributes` is. */
const char *xml_attribute(const char **attributes, const char *name);

/* Sets the error for the workbook of `source`, which is damaged as `cause` says. Returns false. */
bool workbook_damaged(const struct decoder *source, const char *cause, struct error *err);

#endif

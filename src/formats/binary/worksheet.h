/* The cells of a workbook's sheet, and the two parts that they refer to. */
#ifndef NLDP_FORMATS_BINARY_WORKSHEET_H
#define NLDP_FORMATS_BINARY_WORKSHEET_H

#include "formats/binary/xml_part.h"

/* How a style shows a number. A date is stored as a count of days, so only its style tells. */
enum shown_as { SHOWN_NUMBER, SHOWN_DATE, SHOWN_DATE_TIME, SHOWN_TIME, SHOWN_PADDED };

struct cell_style {
    enum shown_as shown;
    int digits; /* SHOWN_PADDED: the length that zeros fill a number up to, as in a postal code */
};

/* What all the sheets of a workbook share. Whoever starts the struct frees `strings` with
 * words_free, and the two arrays with memory_free. */
struct workbook {
    const struct binary_file *file;
    struct reader *reader;
    bool from_1904;    /* days are counted from 1904, as on old Macs, and not from 1900 */
    bool recalculates; /* its writer asks that every formula be computed on opening */

    struct words strings;
    uint32_t *string_codes; /* for each shared string, its code in `strings` */
    size_t string_count;
    struct cell_style *styles;
    size_t style_count;
};

/* These read the part at `path` into the workbook's shared strings, and into its styles. */
MUST_CHECK bool workbook_read_strings(struct workbook *book, const char *path, struct error *err);
MUST_CHECK bool workbook_read_styles(struct workbook *book, const char *path, struct error *err);

/* Puts the cells of the sheet at `path` into `grid`, and warns of formulas that have no result. */
MUST_CHECK bool worksheet_read(const struct workbook *book, const char *path,
                               struct cell_grid *grid, struct error *err);

#endif

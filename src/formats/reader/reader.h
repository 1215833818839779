/* What the readers of each format share: the source, the result, and the way into a column. */
#ifndef NLDP_FORMATS_READER_READER_H
#define NLDP_FORMATS_READER_READER_H

#include "data/rows.h"
#include "formats/reader/request.h"
#include "formats/text/record.h"

/* The features, a label and a row name. */
enum { READER_MAX_COLUMNS = MAX_FEATURES + 2 };

struct reader {
    const struct read_request *request;
    struct decoder source;
    struct contents *contents; /* its table starts without rows or columns */
    struct words names;        /* of the columns so far */
    size_t warning_count;
};

/* Each `looks_like` judges by the first window, and each `read` takes the rest of the source. */
bool arff_looks_like(const struct decoder *source);
bool libsvm_looks_like(const struct decoder *source);
bool json_rows_look_like(const struct decoder *source);
MUST_CHECK bool arff_read(struct reader *reader, struct error *err);
MUST_CHECK bool libsvm_read(struct reader *reader, struct error *err);
MUST_CHECK bool json_rows_read(struct reader *reader, struct error *err);

/* `separator` is the one that the format implies, or SEPARATOR_NONE. */
MUST_CHECK bool delimited_read(struct reader *reader, char separator, struct error *err);

/* Adds a warning about a line, or about the file if `line` is 0. Only the first few are kept. */
void reader_warn(struct reader *reader, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds a column at the right. An empty name becomes column3, say, and a repeated one name_2. */
MUST_CHECK bool reader_add_column(struct reader *reader, const char *name, size_t length,
                                  enum column_type type, struct error *err);

/* Turns the columns that text= names into text, unless an earlier file has settled the types. */
MUST_CHECK bool reader_obey_text_option(const struct reader *reader, struct error *err);

/* As field_is_missing, but by the words of missing= where it was given. */
bool reader_is_missing(const struct reader *reader, const struct field *field, bool among_numbers);

/* The decimal mark that decimal= gives, or else the point. */
MUST_CHECK bool reader_given_point(const struct reader *reader, char *point, struct error *err);

/* Takes the fields of one column. Start it as {index, point}. */
struct intake {
    size_t column;
    char point;     /* the decimal mark */
    bool undecided; /* it has shown no value yet, and a word would make it text */
    const struct recipe_column *earlier; /* the same in an earlier file, or NULL */

    size_t numbers;
    size_t strays;             /* words among its numbers */
    size_t stray_line;         /* of the first one */
    struct numeral stray;      /* the first one */
    struct coded_column coded; /* its line is 0 until a number has a leading zero */
};

/* Stores a field in a row that the table already has. Threads may share out the columns. */
MUST_CHECK bool intake_put(struct intake *intake, const struct reader *reader, size_t row,
                           struct field *field, size_t line, struct error *err);

/* Warns of stray words, and fails if there were too many of them to be slips. */
MUST_CHECK bool intake_finish(const struct intake *intake, struct reader *reader,
                              struct error *err);

/* Whether so many words among so many numbers are slips, and not a sign of a text column. */
bool strays_are_few(size_t strays, size_t numbers);

#endif

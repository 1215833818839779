/* The options that say how a file is to be read. */
#include "formats/reader/request.h"

static const char found[] = "found from the content";

const struct option_spec read_option_format = {
    .name = "format",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("csv", "tsv", "libsvm", "arff", "json"),
    .computed = found,
    .help =
        "the kind of file; csv is delimited text with any separator, and json includes JSON Lines",
};

const struct option_spec read_option_sep = {
    .name = "sep",
    .type = OPTION_TEXT,
    .computed = found,
    .help = "the separator: comma, semicolon, tab, bar, space or one character",
};

const struct option_spec read_option_decimal = {
    .name = "decimal",
    .type = OPTION_TEXT,
    .computed = found,
    .help = "the decimal mark: point or comma",
};

const struct option_spec read_option_header = {
    .name = "header",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .computed = found,
    .help = "whether the first row names the columns",
};

const struct option_spec read_option_skip = {
    .name = "skip",
    .type = OPTION_COUNT,
    .max = 1e12,
    .computed = "any titles and comments",
    .help = "the number of lines to skip at the top of the file",
};

const struct option_spec read_option_footer = {
    .name = "footer",
    .type = OPTION_COUNT,
    .max = 1000,
    .computed = "any notes and totals",
    .help = "lines to leave out at the end of the file, not counting empty ones",
};

const struct option_spec read_option_ragged = {
    .name = "ragged",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .computed = "yes if many do",
    .help = "whether a row may leave off its last cells, which are then missing",
};

const struct option_spec read_option_encoding = {
    .name = "encoding",
    .type = OPTION_TEXT,
    .computed = "utf-8",
    .help = "the character encoding, if the file has no byte order mark: windows-1252, utf-16le "
            "or any that iconv knows",
};

const struct option_spec read_option_quote = {
    .name = "quote",
    .type = OPTION_CHOICE,
    .choices = OPTION_CHOICES("double", "single", "backslash", "none"),
    .computed = found,
    .help = "how cells are quoted; backslash is double quotes with a backslash before inner ones",
};

const struct option_spec read_option_missing = {
    .name = "missing",
    .type = OPTION_WORDS,
    .computed = "NA, NaN, null, ? and the like",
    .help = "the only words and numbers that mean missing, besides an empty cell",
};

const struct option_spec read_option_hash = {
    .name = "hash",
    .type = OPTION_COUNT,
    .min = 1,
    .max = MAX_FEATURES - 1,
    .computed = "none",
    .help =
        "fold the columns of a LIBSVM or ARFF file, however many, into this many signed columns",
};

const struct option_spec read_option_sheet = {
    .name = "sheet",
    .type = OPTION_TEXT,
    .computed = "the first",
    .help = "the sheet of a workbook, by its name or its number",
};

const struct option_spec read_option_numbers = {
    .name = "numbers",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "columns of measurements, though they look like row numbers, dates or codes, or have "
            "value labels",
};

const struct option_spec read_option_text = {
    .name = "text",
    .type = OPTION_WORDS,
    .computed = "none",
    .help = "columns that hold categories, though they look like numbers",
};

const struct option_spec read_option_tidy = {
    .name = "tidy",
    .type = OPTION_CHOICE,
    .choices = option_no_yes,
    .number = 1,
    .help = "look past units, marks, letter case, dates and row numbers; 'no' takes them literally",
};

/* Reading the files of Stata and SPSS, with ReadStat.
 * Such a file stores a category as a code, with a value label for each code, as in 1 "north". The
 * file is parsed three times: for its variables and value labels, which Stata keeps at the end; to
 * see which variables have a value without a label, and so hold amounts; and for its cells. */
#include "config.h"

#include "formats/binary/binary.h"

static const char *program_of(const struct binary_file *file)
{
    return file->kind == BINARY_STATA ? "Stata" : "SPSS";
}

#ifdef WITHOUT_READSTAT

bool labelled_convert(const struct binary_file *file, struct reader *reader, struct cell_grid *grid,
                      struct error *err)
{
    (void)grid;
    return error_set(err,
                     "'%s' is a file of %s, and this nldp was built without ReadStat; install "
                     "libreadstat-dev (readstat outside Debian) and build nldp again, or export "
                     "the file as CSV",
                     reader->source.name, program_of(file));
}

#else

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/binary/labelled_values.h"
#include "formats/reader/columns.h"
#include "formats/text/number.h"

#include <readstat.h>
#include <stdlib.h>

/* A column of the file. It owns its strings. */
struct variable {
    char *name;
    char *label_set; /* the name of its value labels, or NULL */
    enum time_unit unit;
    bool as_labels; /* its cells are read as their labels */
    bool settled;   /* `as_labels` no longer depends on the cells */
};

/* The state of reading a file. It is the context of all ReadStat's callbacks. */
struct labelled_reader {
    const struct binary_file *file;
    size_t position; /* in the file */
    struct reader *reader;
    struct cell_grid *grid;
    struct variable *variables;
    size_t width;
    double rows;        /* as the file declares them, or -1 */
    size_t longest_set; /* of the names of label sets, which a damaged file leaves without a NUL */
    struct value_labels labels;
    struct error *err;
    bool stopped; /* by a callback, which has set `err` */
};

/* The next four let ReadStat read the file from memory. */
static int open_nothing(const char *path, void *context)
{
    (void)path;
    ((struct labelled_reader *)context)->position = 0;
    return 0;
}

static int close_nothing(void *context)
{
    (void)context;
    return 0;
}

static readstat_off_t seek(readstat_off_t offset, readstat_io_flags_t whence, void *context)
{
    struct labelled_reader *state = context;
    const readstat_off_t length = (readstat_off_t)state->file->length;
    readstat_off_t from = whence == READSTAT_SEEK_END ? length : 0;
    if (whence == READSTAT_SEEK_CUR) {
        from = (readstat_off_t)state->position;
    }
    if (offset < -from || offset > length - from) {
        return -1;
    }
    state->position = (size_t)(from + offset);
    return from + offset;
}

static ssize_t give_bytes(void *bytes, size_t size, void *context)
{
    struct labelled_reader *state = context;
    const size_t count = size_min(size, state->file->length - state->position);
    if (cancel_requested()) {
        return -1;
    }
    if (count > 0) {
        memcpy(bytes, state->file->bytes + state->position, count);
    }
    state->position += count;
    return (ssize_t)count;
}

/* What a callback returns after work that went well if `ok` is set. */
static int verdict(struct labelled_reader *state, bool ok)
{
    state->stopped |= !ok;
    return ok ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
}

static int on_metadata(readstat_metadata_t *metadata, void *context)
{
    struct labelled_reader *state = context;
    const int version = readstat_get_file_format_version(metadata);
    state->rows = readstat_get_row_count(metadata);
    if (state->file->kind == BINARY_STATA && version < 118) {
        state->longest_set = version < 110 ? 8 : 32;
    }
    return READSTAT_HANDLER_OK;
}

static int on_variable(int index, readstat_variable_t *variable, const char *label_set,
                       void *context)
{
    (void)index;
    struct labelled_reader *state = context;
    if (state->width == READER_MAX_COLUMNS) {
        return verdict(state,
                       error_set(state->err, "'%s' has more columns than the limit of %s features",
                                 state->grid->name, format_count(MAX_FEATURES).text));
    }
    const char *name = readstat_variable_get_name(variable);
    const char *format = readstat_variable_get_format(variable);
    state->variables[state->width++] = (struct variable){
        xstrdup(name ? name : ""), label_set ? xstrndup(label_set, state->longest_set) : NULL,
        time_unit_of(format ? format : ""), .as_labels = label_set != NULL};
    return READSTAT_HANDLER_OK;
}

/* In the later passes ReadStat still needs a handler, or it does not describe the variables. */
static int keep_variable(int index, readstat_variable_t *variable, const char *label_set,
                         void *context)
{
    (void)index, (void)variable, (void)label_set, (void)context;
    return READSTAT_HANDLER_OK;
}

/* The plain form of `value`. Stata's floats have 7 digits or so, and 0.1 is meant where one holds
 * 0.100000001, so a float becomes the shortest decimal that rounds to it. */
static struct stored_value plain(readstat_value_t value)
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING) {
        const char *text = readstat_string_value(value);
        return (struct stored_value){.text = text ? text : ""};
    }
    const double number = readstat_double_value(value);
    const bool single = readstat_value_type(value) == READSTAT_TYPE_FLOAT;
    for (int digits = 6; single && number != floor(number) && digits <= 9; digits++) {
        const struct numeral decimal = format_number(number, digits);
        if (strtof(decimal.text, NULL) == (float)number) {
            return (struct stored_value){.number = strtod(decimal.text, NULL)};
        }
    }
    return (struct stored_value){.number = number};
}

static int on_label(const char *set, readstat_value_t value, const char *label, void *context)
{
    struct labelled_reader *state = context;
    if (!set || !label || !*label) {
        return READSTAT_HANDLER_OK;
    }
    char *name = xstrndup(set, state->longest_set);
    const bool ok = value_labels_add(&state->labels, name, plain(value), label, state->err);
    free(name);
    return verdict(state, ok);
}

/* Returns the column of `variable`, or NULL after setting the error if the file has no such one. */
static struct variable *column_of(struct labelled_reader *state,
                                  const readstat_variable_t *variable, int row)
{
    const int index = readstat_variable_get_index(variable);
    if (index < 0 || (size_t)index >= state->width) {
        error_set(state->err, "'%s' has a cell with no variable", state->grid->name);
        return NULL;
    }
    if (index == 0 && !progress_report(state->reader->source.progress, "unpacking", row,
                                       fmax(state->rows, 0), state->err)) {
        return NULL;
    }
    return &state->variables[index];
}

/* Whether `value` is missing by the file's own rules, or is a code that missing= lists. */
static bool is_missing(const struct labelled_reader *state, readstat_value_t value,
                       readstat_variable_t *variable)
{
    const struct words *listed = &state->reader->contents->rules.missing;
    bool missing = readstat_value_is_missing(value, variable);
    for (uint32_t i = 0; !missing && i < listed->count; i++) {
        const struct stored_value code = plain(value);
        double number;
        missing =
            !code.text && number_is_plain(words_at(listed, i), &number) && number == code.number;
    }
    return missing;
}

/* The second pass: one value without a label makes a variable one of amounts. */
static int on_trial_value(int row, readstat_variable_t *variable, readstat_value_t value,
                          void *context)
{
    struct labelled_reader *state = context;
    struct variable *column = column_of(state, variable, row);
    if (column && !column->settled && !is_missing(state, value, variable)) {
        const struct stored_value code = plain(value);
        if (!code.text && !value_labels_find(&state->labels, column->label_set, code)) {
            column->as_labels = false;
            column->settled = true;
        }
    }
    return verdict(state, column != NULL);
}

static bool put_value(struct labelled_reader *state, const struct variable *column,
                      struct spot spot, struct stored_value value)
{
    const char *label = value_labels_find(&state->labels, column->label_set, value);
    if (label && column->as_labels) {
        return cell_grid_put_text(state->grid, spot, label, state->err);
    }
    if (value.text) {
        return cell_grid_put_text(state->grid, spot, value.text, state->err);
    }
    if (label && label_means_missing(label)) {
        return cell_grid_put_text(state->grid, spot, "", state->err);
    }
    return time_unit_put(column->unit, value.number, state->grid, spot, state->err);
}

static int on_value(int row, readstat_variable_t *variable, readstat_value_t value, void *context)
{
    struct labelled_reader *state = context;
    const struct variable *column = column_of(state, variable, row);
    if (!column) {
        return verdict(state, false);
    }
    const struct spot spot = {(size_t)row + 1, (size_t)(column - state->variables)};
    if (is_missing(state, value, variable)) {
        return verdict(state, cell_grid_put_text(state->grid, spot, "", state->err));
    }
    return verdict(state, put_value(state, column, spot, plain(value)));
}

/* Whether the file is from before Stata 14, and so does not say what its encoding is. */
static bool lacks_encoding(const struct binary_file *file)
{
    static const char stata_13[] = "<stata_dta><header><release>117";
    return file->kind == BINARY_STATA &&
           (*file->bytes != '<' ||
            (file->length >= strlen(stata_13) && !memcmp(file->bytes, stata_13, strlen(stata_13))));
}

/* Parses the file, and shows its cells to `cells`. The first pass has no such handler. */
static bool parse(struct labelled_reader *state, readstat_value_handler cells)
{
    const char *name = state->grid->name;
    readstat_parser_t *parser = readstat_parser_init();
    if (!parser) {
        return error_set(state->err, "there is no memory left to read '%s'", name);
    }
    readstat_set_open_handler(parser, open_nothing);
    readstat_set_close_handler(parser, close_nothing);
    readstat_set_seek_handler(parser, seek);
    readstat_set_read_handler(parser, give_bytes);
    readstat_set_io_ctx(parser, state);
    readstat_set_value_handler(parser, cells);
    if (cells) {
        readstat_set_variable_handler(parser, keep_variable);
    } else {
        readstat_set_metadata_handler(parser, on_metadata);
        readstat_set_variable_handler(parser, on_variable);
        readstat_set_value_label_handler(parser, on_label);
    }
    const char *encoding = settings_word(state->reader->request->settings, &read_option_encoding);
    if (encoding && lacks_encoding(state->file)) {
        readstat_set_file_character_encoding(parser, encoding);
    }
    const readstat_error_t result = state->file->kind == BINARY_STATA
                                        ? readstat_parse_dta(parser, name, state)
                                        : readstat_parse_sav(parser, name, state);
    readstat_parser_free(parser);
    if (state->stopped || !cancel_poll(state->err)) {
        return false;
    }
    if (result != READSTAT_OK) {
        return error_set(state->err,
                         "'%s' is a file of %s that cannot be read (%s); fetch it again, or export "
                         "it as CSV",
                         name, program_of(state->file), readstat_error_message(result));
    }
    return true;
}

static void settle(struct variable *variable, bool as_labels)
{
    variable->as_labels = as_labels;
    variable->settled = true;
}

/* Settles the variables that `named` lists, as `as_labels` says. `named` is NULL if the option was
 * not given, and `names` is an empty table with the file's columns. */
static bool obey(struct labelled_reader *state, const struct table *names,
                 const struct setting *named, bool as_labels)
{
    for (size_t i = 0; named && i < named->count; i++) {
        size_t position;
        if (!column_choose(names, named->spec, named->words[i], &position, state->err)) {
            return false;
        }
        settle(&state->variables[position], as_labels);
    }
    return true;
}

/* Settles the variables that text= and numbers= name. A label that load's above= or range= compares
 * with numbers is read as numbers too. */
static bool obey_options(struct labelled_reader *state)
{
    const struct read_request *request = state->reader->request;
    const struct settings *settings = request->settings;
    const bool compared = settings_find(settings, "above") || settings_find(settings, "range");
    struct table *names = table_new();
    bool ok = true;
    for (size_t i = 0; ok && i < state->width; i++) {
        ok = table_add_column(names, state->variables[i].name, COLUMN_NUMBER, state->err) != NULL;
    }
    if (ok && compared && !request->label && state->width > 0) {
        size_t label = state->width;
        for (const char *const *name = label_names; *name && label == state->width; name++) {
            label = column_position(names, *name);
        }
        settle(&state->variables[size_min(label, state->width - 1)], false);
    }
    ok = ok && obey(state, names, compared ? request->label : NULL, false) &&
         obey(state, names, settings_find(settings, read_option_text.name), true) &&
         obey(state, names, settings_find(settings, read_option_numbers.name), false);
    table_release(names);
    return ok;
}

/* Whether `word`, from an earlier file, is a code of `variable`. A label may be a number too, as
 * after Stata's `encode` of a column of years. */
static bool is_code(const struct labelled_reader *state, const struct variable *variable,
                    const char *word)
{
    double number;
    return number_is_plain(word, &number) &&
           !value_labels_have(&state->labels, variable->label_set, word);
}

/* Whether the categories of `column` are codes of `variable`, as they are if the earlier file had
 * no labels: all are numbers, and not all are labels. */
static bool has_only_codes(const struct labelled_reader *state, const struct variable *variable,
                           const struct recipe_column *column)
{
    double number;
    bool codes = false;
    for (size_t i = 0; i < column->value_count; i++) {
        const char *word = column->values[i].value;
        if (word && !number_is_plain(word, &number)) {
            return false;
        }
        codes = codes || (word && is_code(state, variable, word));
    }
    return codes;
}

/* Settles `variable` so that it is read as the column of its name was in an earlier file. */
static void follow(const struct labelled_reader *state, struct variable *variable,
                   const struct recipe *like)
{
    for (size_t i = 0; i < like->width && !variable->settled; i++) {
        const struct recipe_column *earlier = &like->columns[i];
        if (!ascii_same(earlier->name, variable->name)) {
            continue;
        }
        if (earlier->use == USE_LABEL) {
            variable->as_labels =
                like->label.kind <= LABEL_ONE && !is_code(state, variable, like->label.classes[1]);
        } else {
            variable->as_labels =
                earlier->use == USE_CATEGORY && !has_only_codes(state, variable, earlier);
        }
        variable->settled = true;
    }
}

/* Decides for each variable whether its cells are read as their labels. */
static bool settle_variables(struct labelled_reader *state)
{
    const struct recipe *like = state->reader->request->like;
    if (!like && !obey_options(state)) {
        return false;
    }
    bool open = false;
    for (size_t i = 0; i < state->width; i++) {
        struct variable *variable = &state->variables[i];
        variable->settled |= !variable->label_set;
        if (like) {
            follow(state, variable, like);
        }
        open |= !variable->settled;
    }
    if (!open) {
        return true;
    }
    return parse(state, on_trial_value);
}

bool labelled_convert(const struct binary_file *file, struct reader *reader, struct cell_grid *grid,
                      struct error *err)
{
    struct labelled_reader state = {.file = file, .reader = reader, .grid = grid, .err = err};
    state.longest_set = 128; /* in SPSS, and in Stata since release 14 */
    state.variables = xcalloc(READER_MAX_COLUMNS, sizeof *state.variables);
    bool ok = parse(&state, NULL) &&
              memory_admits(state.rows * (double)(state.width * sizeof(double)), grid->name, err) &&
              settle_variables(&state);
    size_t labelled = 0;
    reader->categories = xcalloc(READER_MAX_COLUMNS, sizeof *reader->categories);
    for (size_t i = 0; ok && i < state.width; i++) {
        reader->categories[i] = state.variables[i].as_labels && state.variables[i].label_set;
        labelled += reader->categories[i];
        ok = cell_grid_put_text(grid, (struct spot){0, i}, state.variables[i].name, err);
    }
    ok = ok && parse(&state, on_value);
    text_add(&reader->contents->form, program_of(file));
    if (labelled > 0) {
        text_printf(&reader->contents->form, ", value labels in %s column%s",
                    format_count(labelled).text, plural(labelled));
    }
    for (size_t i = 0; i < state.width; i++) {
        free(state.variables[i].name);
        free(state.variables[i].label_set);
    }
    free(state.variables);
    value_labels_free(&state.labels);
    return ok;
}

#endif

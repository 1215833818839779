/* Finding the parts of an .xlsx workbook, and choosing its sheet.
 * Parts are linked by relationships, each of which has an id, a type and the path of its target.
 * Those of the zip lead to the workbook's main part, which lists the sheets. Those of the main part
 * lead to each sheet, to the shared strings and to the styles. */
#include "base/ascii.h"
#include "base/memory.h"
#include "formats/binary/worksheet.h"

#include <stdlib.h>

enum { MOST_SHEETS = 4096, MOST_LISTED = 12, LONGEST_NAME = 400 };

struct sheet {
    char *name, *id;
    char *path; /* NULL for a sheet without cells, such as a chart */
    bool hidden;
};

/* What is known of the workbook's parts so far. It owns its strings. */
struct outline {
    struct xml_visitor visitor;
    struct workbook book;
    char *folder; /* that the present relationships start from: "" or such as "xl/" */
    char *main, *strings, *styles;
    struct sheet sheets[MOST_SHEETS];
    size_t count;
};

static bool is_true(const char *word)
{
    return strcmp(word, "1") == 0 || strcmp(word, "true") == 0;
}

/* Returns the member of the outline that keeps the target of a relationship, or NULL. */
static char **place_for(struct outline *outline, const char *type, const char *id)
{
    const char *slash = strrchr(type, '/'), *kind = slash ? slash + 1 : type;
    if (strcmp(kind, "officeDocument") == 0) {
        return &outline->main;
    }
    if (strcmp(kind, "sharedStrings") == 0) {
        return &outline->strings;
    }
    if (strcmp(kind, "styles") == 0) {
        return &outline->styles;
    }
    for (size_t i = 0; strcmp(kind, "worksheet") == 0 && i < outline->count; i++) {
        if (strcmp(outline->sheets[i].id, id) == 0) {
            return &outline->sheets[i].path;
        }
    }
    return NULL;
}

static void add_relationship(struct outline *outline, const char **attributes)
{
    const char *target = xml_attribute(attributes, "Target");
    char **place =
        place_for(outline, xml_attribute(attributes, "Type"), xml_attribute(attributes, "Id"));
    if (place && !*place) {
        *place = *target == '/' ? xstrndup(target + 1, LONGEST_NAME)
                                : text_format("%s%.*s", outline->folder, LONGEST_NAME, target);
    }
}

static bool open_element(struct xml_visitor *self, const char *name, const char **attributes,
                         struct error *err)
{
    struct outline *outline = (struct outline *)self;
    if (strcmp(name, "Relationship") == 0) {
        add_relationship(outline, attributes);
    } else if (strcmp(name, "workbookPr") == 0) {
        outline->book.from_1904 |= is_true(xml_attribute(attributes, "date1904"));
    } else if (strcmp(name, "calcPr") == 0) {
        outline->book.recalculates = is_true(xml_attribute(attributes, "fullCalcOnLoad"));
    } else if (strcmp(name, "sheet") == 0) {
        if (outline->count == MOST_SHEETS) {
            return error_set(err, "'%s' has more sheets than the limit of %s",
                             outline->book.reader->source.name, format_count(MOST_SHEETS).text);
        }
        outline->sheets[outline->count++] = (struct sheet){
            xstrndup(xml_attribute(attributes, "name"), LONGEST_NAME),
            xstrndup(xml_attribute(attributes, "id"), LONGEST_NAME),
            .hidden = ascii_find(xml_attribute(attributes, "state"), "hidden") != NULL};
    }
    return true;
}

static bool parse(struct outline *outline, const char *path, struct error *err)
{
    return xml_part_parse(outline->book.file, &outline->book.reader->source, path,
                          &outline->visitor, err);
}

/* Reads all but the sheets themselves. */
static bool read_outline(struct outline *outline, struct error *err)
{
    const char *name = outline->book.reader->source.name;
    if (!parse(outline, "_rels/.rels", err)) {
        return false;
    }
    if (!outline->main) {
        outline->main = xstrdup("xl/workbook.xml");
    }
    if (strstr(outline->main, ".bin")) {
        return error_set(err, "'%s' is a binary .xlsb workbook; save it as .xlsx or CSV", name);
    }
    if (!parse(outline, outline->main, err)) {
        return false;
    }
    if (outline->count == 0) {
        return error_set(err, "'%s' is an Office document with no sheet; load the data as CSV",
                         name);
    }
    const char *slash = strrchr(outline->main, '/'), *base = slash ? slash + 1 : outline->main;
    free(outline->folder);
    outline->folder = xstrndup(outline->main, (size_t)(base - outline->main));
    char *relationships = text_format("%s_rels/%s.rels", outline->folder, base);
    bool ok = parse(outline, relationships, err);
    free(relationships);
    if (ok && outline->strings) {
        ok = workbook_read_strings(&outline->book, outline->strings, err);
    }
    if (ok && outline->styles) {
        ok = workbook_read_styles(&outline->book, outline->styles, err);
    }
    return ok;
}

/* Adds the names of the first few sheets, other than `except`, to `out`. */
static void list_sheets(const struct outline *outline, const struct sheet *except, struct text *out)
{
    size_t listed = 0;
    for (size_t i = 0; i < outline->count && listed <= MOST_LISTED; i++) {
        if (&outline->sheets[i] == except) {
            continue;
        }
        text_add(out, listed > 0 ? ", " : "");
        if (listed++ < MOST_LISTED) {
            text_printf(out, "'%s'", excerpt_of(outline->sheets[i].name).text);
        } else {
            text_add(out, "...");
        }
    }
}

/* Returns the sheet that `word` means, by its name or else by its number from 1. Returns NULL, with
 * an error that lists the sheets, if there is none. */
static const struct sheet *find_sheet(const struct outline *outline, const char *word,
                                      struct error *err)
{
    for (size_t i = 0; i < outline->count; i++) {
        if (ascii_same(outline->sheets[i].name, word)) {
            return &outline->sheets[i];
        }
    }
    char *end;
    const size_t number = strtoul(word, &end, 10);
    if (!*end && number >= 1 && number <= outline->count) {
        return &outline->sheets[number - 1];
    }
    struct text names = {0};
    list_sheets(outline, NULL, &names);
    error_blame(err, read_option_sheet.name, "'%s' has no sheet '%s'; it has %s",
                outline->book.reader->source.name, excerpt_of(word).text, text_string(&names));
    text_free(&names);
    return NULL;
}

/* Reads the sheet that `word` names into `grid`, and returns that sheet, or NULL on failure. */
static const struct sheet *read_named(const struct outline *outline, const char *word,
                                      struct cell_grid *grid, struct error *err)
{
    const struct sheet *sheet = find_sheet(outline, word, err);
    if (!sheet || (sheet->path && !worksheet_read(&outline->book, sheet->path, grid, err))) {
        return NULL;
    }
    if (grid->cells == 0) {
        error_blame(err, read_option_sheet.name, "in '%s', the sheet '%s' is empty", grid->name,
                    excerpt_of(sheet->name).text);
        return NULL;
    }
    return sheet;
}

/* Does as read_named does, for the first sheet that is neither hidden nor empty. */
static const struct sheet *read_first(const struct outline *outline, struct cell_grid *grid,
                                      struct error *err)
{
    size_t tried = 0;
    for (size_t i = 0; i < outline->count && tried < MOST_LISTED; i++) {
        const struct sheet *sheet = &outline->sheets[i];
        if (sheet->hidden || !sheet->path) {
            continue;
        }
        tried++;
        if (!worksheet_read(&outline->book, sheet->path, grid, err)) {
            return NULL;
        }
        if (grid->cells > 0) {
            return sheet;
        }
    }
    struct text names = {0};
    list_sheets(outline, NULL, &names);
    error_set(err, "'%s' starts with sheets that are empty or hidden; sheet= takes one of %s",
              grid->name, text_string(&names));
    text_free(&names);
    return NULL;
}

static void outline_free(struct outline *outline)
{
    for (size_t i = 0; i < outline->count; i++) {
        free(outline->sheets[i].name);
        free(outline->sheets[i].id);
        free(outline->sheets[i].path);
    }
    words_free(&outline->book.strings);
    memory_free(outline->book.string_codes);
    memory_free(outline->book.styles);
    free(outline->folder);
    free(outline->main);
    free(outline->strings);
    free(outline->styles);
    free(outline);
}

bool workbook_convert(const struct binary_file *file, struct reader *reader, struct cell_grid *grid,
                      struct error *err)
{
    struct outline *outline = xcalloc(1, sizeof *outline);
    outline->visitor.open = open_element;
    outline->book = (struct workbook){.file = file, .reader = reader};
    outline->folder = xstrdup("");
    const char *word = infile_sheet(reader->source.file);
    if (!word) {
        word = settings_word(reader->request->settings, &read_option_sheet);
    }
    const struct sheet *sheet = NULL;
    if (read_outline(outline, err)) {
        sheet = word ? read_named(outline, word, grid, err) : read_first(outline, grid, err);
    }
    struct text *form = &reader->contents->form;
    if (sheet) {
        infile_note_sheet(reader->source.file, sheet->name);
        text_printf(form, "sheet '%s'", excerpt_of(sheet->name).text);
    }
    if (sheet && !word && outline->count > 1) {
        text_add(form, " (sheet= takes ");
        list_sheets(outline, sheet, form);
        text_add(form, ")");
    }
    outline_free(outline);
    return sheet != NULL;
}

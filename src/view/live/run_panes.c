/* Fitting a listing with its values, or the variables, into a box. */
#include "view/live/run_panes.h"

#include "base/memory.h"
#include "run/variables.h"
#include "view/print/value_text.h"

#include <stdlib.h>

enum {
    TEXT_COLUMN = 8, /* after the mark and the line's number */
    GAP = 2,
    ROOMY = 44, /* columns beside a line that are enough for its values */
    LONE_VALUE = 32,
    VALUES_IN_A_ROW = 3, /* more are cramped, if some are vectors */
    WIDEST_VALUE = 60,
};

static const struct pen PEN_NAME = {HUE_SKY, WEIGHT_NORMAL};
static const struct pen PEN_SECRET = {HUE_ORANGE, WEIGHT_NORMAL};
static const struct pen PEN_HEADING = {HUE_GREEN, WEIGHT_BOLD};
static const struct pen PEN_LIT = {HUE_BLUE, WEIGHT_BOLD};

static struct pen pen_for(const struct named_value *value)
{
    return value->withheld ? PEN_QUIET : value->knower >= ONLY_USER ? PEN_SECRET : PEN_NAME;
}

/* What to draw of one line. It follows from the box and the lit lines, never from the values, so
 * that nothing jumps while they change. */
struct line_layout {
    bool lit, shown, spaced, noted, values_below;
    bool long_note, many_values; /* they get a second row */
};

struct layout {
    const struct listing *listing;
    struct line_layout *lines;
    int spare; /* rows */
    int value_column;
};

/* Spends a row, if one is left. */
static void grant(struct layout *layout, bool *wish)
{
    if (!*wish && layout->spare > 0) {
        *wish = true;
        layout->spare--;
    }
}

/* First the lit lines, and the heading over each. */
static void show_lit_lines(struct layout *layout, bool started)
{
    const struct listing *listing = layout->listing;
    for (size_t i = 0; i < listing->count; i++) {
        layout->lines[i].lit = started ? listing->lines[i].ran : listing->lines[i].next;
        if (layout->lines[i].lit) {
            grant(layout, &layout->lines[i].shown);
            const int end = TEXT_COLUMN + canvas_measure(listing->lines[i].text) + GAP;
            layout->value_column =
                *listing->lines[i].shows && end > layout->value_column ? end : layout->value_column;
        }
    }
    size_t heading = listing->count;
    for (size_t i = 0; i < listing->count; i++) {
        heading = listing->lines[i].number ? heading : i;
        if (layout->lines[i].lit && heading < listing->count) {
            grant(layout, &layout->lines[heading].shown);
        }
    }
}

/* Then the others, by their distance from a lit line. */
static void show_other_lines(struct layout *layout)
{
    const size_t count = layout->listing->count;
    for (size_t far = 1; far < count && layout->spare > 0; far++) {
        for (size_t i = 0; i < count; i++) {
            if ((i >= far && layout->lines[i - far].lit) ||
                (i + far < count && layout->lines[i + far].lit)) {
                grant(layout, &layout->lines[i].shown);
            }
        }
    }
}

/* The column of what goes under a line: its note, or its values. */
static int inner_column(const struct listing_line *line)
{
    return TEXT_COLUMN + (int)strspn(line->text, " ") + GAP;
}

static void grant_second_rows(struct layout *layout, int width)
{
    for (size_t i = 0; i < layout->listing->count; i++) {
        const struct listing_line *line = &layout->listing->lines[i];
        struct line_layout *how = &layout->lines[i];
        char name[LINE_NAME_SIZE];
        size_t names = 0;
        for (const char *shows = line->shows; how->values_below && line_next_name(&shows, name);) {
            names++;
        }
        if (names > VALUES_IN_A_ROW) {
            grant(layout, &how->many_values);
        }
        if (how->noted && inner_column(line) + 2 + canvas_measure(line->note) > width) {
            grant(layout, &how->long_note);
        }
    }
}

static void lay_out(struct layout *layout, int width, bool started)
{
    const struct listing *listing = layout->listing;
    show_lit_lines(layout, started);
    /* Values go under their line where they would be most cramped beside it. */
    for (int need = 16; need <= ROOMY; need += 7) {
        for (size_t i = 0; i < listing->count; i++) {
            const struct listing_line *line = &listing->lines[i];
            const int beside = width - TEXT_COLUMN - canvas_measure(line->text) - GAP;
            const int each = strchr(line->shows, ' ') ? beside * 2 / 3 : beside;
            if (layout->lines[i].lit && layout->lines[i].shown && *line->shows && each < need &&
                beside < ROOMY) {
                grant(layout, &layout->lines[i].values_below);
            }
        }
    }
    show_other_lines(layout);
    for (size_t i = 0; i < listing->count; i++) {
        if (listing->lines[i].note) {
            grant(layout, &layout->lines[i].noted);
        }
    }
    grant_second_rows(layout, width);
    int headings = 0;
    for (size_t i = 1; i < listing->count; i++) {
        headings += !listing->lines[i].number;
    }
    for (size_t i = 1; headings <= layout->spare && i < listing->count; i++) {
        layout->lines[i].spaced = !listing->lines[i].number;
    }
}

/* Values beside their lines make a column, which a narrow box keeps only for lone values. */
static int column_for(const struct layout *layout, int width, size_t value_count)
{
    if (width - layout->value_column >= ROOMY) {
        return layout->value_column;
    }
    return value_count == 1 ? (int)fmin(layout->value_column, width - LONE_VALUE) : 0;
}

static int natural_width(const struct named_value *value, size_t d, int most)
{
    struct equation words = {0};
    value_text_equation(&words, value, d, (size_t)most);
    const int width =
        canvas_measure(text_string(&words.left)) + 1 + canvas_measure(text_string(&words.right));
    equation_free(&words);
    return width;
}

/* Short values take what they need, and the long ones share the rest. The last are left out if
 * that is too little. */
static void draw_values(struct canvas *canvas, struct box row,
                        const struct named_value *const *shown, size_t count, size_t d)
{
    int room = WIDEST_VALUE;
    while (count > 0) {
        int width = -GAP;
        for (size_t i = 0; i < count; i++) {
            width += natural_width(shown[i], d, room) + GAP;
        }
        if (width <= row.width) {
            break;
        }
        count -= room <= NARROWEST_VECTOR + 2;
        room = room <= NARROWEST_VECTOR + 2 ? WIDEST_VALUE : room - 2;
    }
    struct equation words = {0};
    for (size_t i = 0; i < count; i++) {
        value_text_equation(&words, shown[i], d, (size_t)room);
        int x = canvas_write(canvas, row.left, row.top, row.width, pen_for(shown[i]),
                             text_string(&words.left));
        x = canvas_write(canvas, x, row.top, 1, PEN_QUIET, "=");
        row.left =
            canvas_write(canvas, x, row.top, room, PEN_PLAIN, text_string(&words.right)) + GAP;
    }
    equation_free(&words);
}

/* Returns the column after it. */
static int draw_line(struct canvas *canvas, struct box row, const struct listing_line *line,
                     bool lit)
{
    if (!line->number) {
        return canvas_write(canvas, row.left, row.top, row.width, PEN_HEADING, line->text);
    }
    if (lit) {
        canvas_repeat(canvas, row.left, row.top, 1, PEN_LIT, L'▌', '>');
    }
    canvas_write(canvas, row.left + TEXT_COLUMN - GAP - canvas_measure(line->number), row.top,
                 row.width, lit ? PEN_LIT : PEN_QUIET, line->number);
    return canvas_write(canvas, row.left + TEXT_COLUMN, row.top, row.width - TEXT_COLUMN,
                        lit ? PEN_BOLD : PEN_QUIET, line->text);
}

int pane_draw_listing(struct canvas *canvas, struct box box, const struct run *run,
                      const struct named_values *values)
{
    struct listing listing = run_listing(run);
    struct layout layout = {&listing, xcalloc(listing.count, sizeof *layout.lines), box.height, 0};
    lay_out(&layout, box.width, run->steps > 0);
    const int right = box.left + box.width;
    int y = box.top;
    for (size_t i = 0; i < listing.count; i++) {
        const struct listing_line *line = &listing.lines[i];
        const struct line_layout how = layout.lines[i];
        const int inside = box.left + inner_column(line);
        if (!how.shown) {
            continue;
        }
        y += how.spaced;
        int x = draw_line(canvas, (struct box){box.left, y, box.width, 1}, line, how.lit) + GAP;
        const struct named_value *shown[LINE_MOST_VALUES];
        const size_t count = how.lit ? line_values(line, values, shown) : 0;
        x = how.values_below ? inside
                             : (int)fmax(x, box.left + column_for(&layout, box.width, count));
        y += how.values_below;
        const size_t first = how.many_values ? (count + 1) / 2 : count;
        draw_values(canvas, (struct box){x, y++, right - x, 1}, shown, first, run->data->d);
        if (how.many_values) {
            draw_values(canvas, (struct box){x, y++, right - x, 1}, shown + first, count - first,
                        run->data->d);
        }
        if (how.noted) {
            canvas_repeat(canvas, inside, y, 1, PEN_QUIET, L'†', '!');
            const struct box note = {inside + 2, y, right - inside - 2, 1 + how.long_note};
            canvas_wrap(canvas, note, PEN_QUIET, line->note);
            y += note.height;
        }
    }
    free(layout.lines);
    listing_free(&listing);
    return y - box.top;
}

static void draw_variable(struct canvas *canvas, struct box row, int column,
                          const struct named_value *value, size_t d)
{
    const int room = (int)fmin((row.width - column) * 0.45, WIDEST_VALUE);
    if (room < 1) {
        return;
    }
    struct text words = {0};
    value_text_add(&words, value, d, (size_t)room);
    canvas_write(canvas, row.left + GAP, row.top, column - GAP, pen_for(value), value->name);
    canvas_write(canvas, row.left + column, row.top, room, value->withheld ? PEN_QUIET : PEN_PLAIN,
                 text_string(&words));
    canvas_write(canvas, row.left + column + room + GAP, row.top,
                 (int)fmax(row.width - column - room - GAP, 0), PEN_QUIET, value->meaning);
    text_free(&words);
}

int pane_draw_variables(struct canvas *canvas, struct box box, const struct run *run,
                        const struct named_values *values, int page)
{
    /* What changes from step to step comes first. */
    static const enum knower order[] = {BY_SERVER,    BY_CURATOR,   ONLY_USER,
                                        ONLY_CURATOR, ONLY_WATCHER, BY_ALL};
    int column = 0, row = 0;
    for (size_t i = 0; i < values->count; i++) {
        column = (int)fmax(column, fmin(canvas_measure(values->items[i].name), 16) + 2 * GAP);
    }
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        bool headed = false;
        for (size_t i = 0; i < values->count; i++) {
            if (values->items[i].knower != order[k]) {
                continue;
            }
            if (!headed || row % box.height == 0) {
                row += box.height > 2 && (row + 1) % box.height == 0; /* no heading at the foot */
                if (row / box.height == page) {
                    const int y = box.top + row % box.height;
                    const int x =
                        canvas_write(canvas, box.left, y, box.width, PEN_HEADING, "Known to ");
                    canvas_write(canvas, x, y, box.width, PEN_HEADING, knower_name(order[k], run));
                }
                row++;
            }
            headed = true;
            if (row / box.height == page) {
                draw_variable(canvas,
                              (struct box){box.left, box.top + row % box.height, box.width, 1},
                              column, &values->items[i], run->data->d);
            }
            row++;
        }
    }
    return (row + box.height - 1) / box.height;
}

/* Drawing the board. From the top: the title, the knobs, a line about the chosen knob or the work,
 * the captions, the panels, the curve, and the keys. */
#include "explore/board.h"

#include "base/memory.h"
#include "view/live/panel.h"
#include "view/print/glyphs.h"
#include "view/text/chart.h"
#include "view/text/chart_key.h"

#include <stdlib.h>

enum {
    KNOB_GAP = 3,
    SLIDER_WIDTH = 11,
    ROOMY_HEIGHT = 32, /* a screen of this many lines gets blank lines, and named axes */
    NARROWEST_CHART = 26,
    LOWEST_CHART = 6,
    NARROWEST_PANEL = 18, /* with the gap after it */
    KEY_LINES = 2,        /* the most that a shared key takes */
    MOST_KEYED = 32,      /* the most entries in a key that panels share */
};

/* Work that takes longer than this shows its progress. */
static const double PATIENCE = 0.3;

static const struct pen PEN_CHOSEN = {HUE_BLUE, WEIGHT_BOLD};
static const struct pen PEN_TROUBLE = {HUE_VERMILION, WEIGHT_BOLD};

static bool is_waiting(const struct board *board)
{
    return board->answered != board->turns;
}

static int draw_slider(const struct board *board, struct canvas *canvas, int x, int y)
{
    const double now = board->position.values[board->curve.knob].number;
    canvas_repeat(canvas, x, y, SLIDER_WIDTH, PEN_QUIET, L'─', '-');
    if (!isnan(now)) {
        const int place = (int)lround(travel_share(board->curve.travel, now) * (SLIDER_WIDTH - 1));
        canvas_repeat(canvas, x, y, place, PEN_CHOSEN, L'━', '=');
        canvas_repeat(canvas, x + place, y, 1, PEN_CHOSEN, L'●', 'O');
    }
    return x + SLIDER_WIDTH;
}

/* Draws the knob at `place` from (x, y), and returns its width. With a NULL canvas it only
 * measures. */
static int draw_knob(const struct board *board, size_t place, struct canvas *canvas, int x, int y)
{
    enum { LONGEST_VALUE = 24, STEADY_VALUE = 4 };
    const size_t index = board->scene->shown[place];
    const struct knob *knob = &board->scene->knobs[index];
    const bool chosen = place == board->chosen, slides = chosen && knob_turns(knob);
    struct text value = {0};
    if (chosen && board->typing) {
        text_printf(&value, "%s_", board->typed);
    } else {
        knob_describe(knob, &board->position.values[index], &value);
    }
    int value_width = smaller(canvas_measure(text_string(&value)), LONGEST_VALUE);
    if (slides && value_width < STEADY_VALUE) {
        value_width = STEADY_VALUE; /* so the slider holds still while the value changes */
    }
    const int value_at = (chosen ? 2 : 0) + canvas_measure(knob_label(knob)) + 1;
    if (canvas) {
        canvas_repeat(canvas, x, y, chosen, PEN_CHOSEN, L'▶', '>');
        canvas_write(canvas, x + (chosen ? 2 : 0), y, canvas->width,
                     chosen ? PEN_CHOSEN : PEN_PLAIN, knob_label(knob));
        canvas_write(canvas, x + value_at, y, value_width, chosen ? PEN_CHOSEN : PEN_BOLD,
                     text_string(&value));
    }
    if (canvas && slides) {
        draw_slider(board, canvas, x + value_at + value_width + 1, y);
    }
    text_free(&value);
    return value_at + value_width + (slides ? 1 + SLIDER_WIDTH : 0);
}

/* Returns the place after the last knob that fits on a line which starts with the knob `first`. */
static size_t end_of_line(const struct board *board, size_t first, int width)
{
    size_t end = first;
    for (int x = 0; end < board->scene->shown_count; end++) {
        x += draw_knob(board, end, NULL, 0, 0) + KNOB_GAP;
        if (x > width && end > first) {
            break;
        }
    }
    return end;
}

/* Draws one line of knobs, which scrolls to keep the chosen knob in sight. */
static void draw_knobs(const struct board *board, struct canvas *canvas, int y)
{
    const int width = canvas->width - 3;
    size_t first = 0;
    while (end_of_line(board, first, width) <= board->chosen) {
        first++;
    }
    const size_t end = end_of_line(board, first, width);
    int x = 1;
    if (first > 0) {
        x = canvas_write(canvas, x, y, 3, PEN_QUIET, "…") + 1;
    }
    for (size_t place = first; place < end; place++) {
        x += draw_knob(board, place, canvas, x, y) + KNOB_GAP;
    }
    if (end < board->scene->shown_count) {
        canvas_write(canvas, x - 1, y, 3, PEN_QUIET, "…");
    }
}

/* Draws the line under the knobs: a mistake, the progress of slow work, or what the chosen knob
 * means. Returns the lines that it took. */
static int draw_status(const struct board *board, struct canvas *canvas, int y)
{
    const struct knob *knob = &board->scene->knobs[board->scene->shown[board->chosen]];
    const int width = canvas->width - 2;
    const struct error *error = board->slip.kind != ERROR_NONE ? &board->slip : &board->failure;
    if (board->typing) {
        canvas_write(canvas, 1, y, width, PEN_PLAIN,
                     "Type a value. Enter sets it, and Esc does not.");
    } else if (error->kind != ERROR_NONE && (error == &board->slip || !is_waiting(board))) {
        return canvas_wrap(canvas, (struct box){1, y, width, 3}, PEN_TROUBLE, error->message);
    } else if (is_waiting(board) && clock_seconds() - board->turned_at > PATIENCE) {
        const int x = panel_bar(canvas, 1, y, 16, board->work_share) + 2;
        char *words = text_format("%s%s%.0f s", board->work, *board->work ? ", " : "",
                                  clock_seconds() - board->turned_at);
        canvas_write(canvas, x, y, width - x, PEN_PLAIN, words);
        free(words);
    } else if (*knob->help) {
        canvas_write(canvas, 3, y, width - 2, PEN_QUIET, knob->help);
    }
    return 1;
}

/* Draws the captions at the top of `box`, and returns the lines that they took. */
static int draw_captions(const struct picture *picture, struct canvas *canvas, struct box box)
{
    const int count = smaller((int)picture->caption_count, box.height);
    const bool two_lines = picture->panels_spare && 2 * count <= box.height;
    int y = box.top;
    for (int i = 0; i < count; i++) {
        const struct caption *caption = &picture->captions[i];
        const int x = canvas_write(canvas, box.left, y, box.width,
                                   (struct pen){caption->hue, WEIGHT_BOLD}, caption->lead) +
                      1;
        const struct box rest = {x, y, box.left + box.width - x, two_lines ? 2 : 1};
        if (rest.width > 8) {
            canvas_wrap(canvas, rest, PEN_PLAIN, caption->rest);
        }
        y += rest.height;
    }
    return y - box.top;
}

/* Draws `figure` without its key or the names of its axes. Its top line is left for a heading. */
static void draw_bare(struct canvas *canvas, struct box box, const struct figure *figure)
{
    struct figure bare = *figure;
    bare.x.label = bare.y.label = NULL;
    bare.series = xcalloc(figure->series_count + 1, sizeof *bare.series);
    for (size_t i = 0; i < figure->series_count; i++) {
        bare.series[i] = figure->series[i];
        bare.series[i].label = NULL;
    }
    chart_draw(canvas, box, &bare);
    free(bare.series);
}

/* Gathers into `key` one of each labelled series in the panels, all of which it borrows. The series
 * that carry the methods' names get one entry between them. */
static void gather_key(const struct picture *picture, struct figure *key)
{
    static char learned[] = "learned", rerun[] = LABEL_OF_RERUN;
    for (size_t i = 0; i < picture->panel_count; i++) {
        const struct figure *panel = &picture->panels[i];
        const size_t name_length = strcspn(panel->title, ":");
        for (size_t k = 0; k < panel->series_count && key->series_count < MOST_KEYED; k++) {
            struct series series = panel->series[k];
            if (series.label && strncmp(series.label, panel->title, name_length) == 0 &&
                strchr(":, ", series.label[name_length])) {
                series.label = learned;
            }
            bool wanted = series.label && strcmp(series.label, rerun) != 0;
            for (size_t j = 0; wanted && j < key->series_count; j++) {
                const struct series_look look = key->series[j].look;
                wanted = look.style != series.look.style || look.hue != series.look.hue ||
                         look.dash != series.look.dash;
            }
            if (wanted) {
                key->series[key->series_count++] = series;
            }
        }
    }
    if (!picture->still &&
        key->series_count < MOST_KEYED) { /* from the start, so that the panels keep their size */
        key->series[key->series_count++] = (struct series){.label = rerun, .look = LOOK_OF_RERUN};
    }
}

/* Writes the range of `reading` over the reruns in the line `box`, in as many words as fit. */
static void draw_range(const struct reading *reading, struct canvas *canvas, struct box box)
{
    static const char NAME[] = LABEL_OF_RERUN " ";
    if (isnan(reading->least) ||
        (reading->least == reading->value && reading->most == reading->value)) {
        return;
    }
    const struct numeral least = format_number(reading->least, 2),
                         most = format_number(reading->most, 2);
    char *range =
        strcmp(least.text, most.text) == 0
            ? text_format("%s%s", NAME, least.text)
            : text_format("%s%s%s%s", NAME, least.text, glyphs_either("–", "-"), most.text);
    const char *words = canvas_measure(range) <= box.width ? range : range + strlen(NAME);
    if (canvas_measure(words) <= box.width) {
        canvas_write(canvas, box.left, box.top, box.width, PEN_QUIET, words);
    }
    free(range);
}

/* Draws the title of a panel. Where a method's is too long, the word "error" is the first to go. */
static void draw_heading(const struct picture *picture, size_t panel, struct canvas *canvas,
                         struct box box)
{
    static const char SPARE[] = " error";
    const char *title = picture->panels[panel].title;
    char *heading = xstrdup(title ? title : "");
    char *spare = picture->panels_alike ? strstr(heading, SPARE) : NULL;
    if (spare && canvas_measure(heading) > box.width) {
        memmove(spare, spare + strlen(SPARE), strlen(spare + strlen(SPARE)) + 1);
    }
    const int x = canvas_write(canvas, box.left, box.top, box.width,
                               (struct pen){picture->heading_hues[panel], WEIGHT_BOLD}, heading) +
                  2;
    if (picture->panels_alike) {
        draw_range(&picture->readings[panel], canvas,
                   (struct box){x, box.top, box.left + box.width - x, 1});
    }
    free(heading);
}

/* Returns the part of `box` for panel number `panel`, of `count` that stand side by side. */
static struct box column_of(struct box box, size_t panel, size_t count)
{
    const int width = (box.width + 2) / (int)count;
    return (struct box){box.left + (int)panel * width, box.top, width - 2, box.height};
}

/* Returns how many rows the panels of `picture` need on a screen of this `width`. */
static int rows_of_panels(const struct picture *picture, int width)
{
    return (int)size_groups(picture->panel_count,
                            size_max((size_t)(width + 2) / NARROWEST_PANEL, 1));
}

/* Whether `box` has room for the panels of `picture`, and not only for their headings. */
static bool panels_fit(const struct picture *picture, struct box box)
{
    return box.height - KEY_LINES >= rows_of_panels(picture, box.width) * LOWEST_CHART;
}

/* Returns the part of `box` for panel number `panel`, in a grid of panels that are alike. */
static struct box cell_of(const struct picture *picture, size_t panel, struct box box)
{
    const int rows = rows_of_panels(picture, box.width);
    const size_t across = size_groups(picture->panel_count, (size_t)rows);
    box.height /= rows;
    box.top += (int)(panel / across) * box.height;
    return column_of(box, panel % across, across);
}

/* Draws panels of the same rows, with one key below them. On a small screen the key takes the place
 * of the numbers under the panels, which say little. */
static void draw_alike(const struct picture *picture, struct canvas *canvas, struct box box)
{
    struct series entries[MOST_KEYED];
    struct figure key = {.series = entries};
    gather_key(picture, &key);
    const bool roomy = box.height >= ROOMY_HEIGHT / 2;
    const int lines = smaller(chart_key_lines(&key, box.width), KEY_LINES);
    const struct box foot = {box.left, box.top + box.height - lines, box.width, lines};
    box.height -= roomy ? lines : lines - 1;
    for (size_t i = 0; i < picture->panel_count; i++) {
        const struct box place = cell_of(picture, i, box);
        draw_bare(canvas, place, &picture->panels[i]);
        draw_heading(picture, i, canvas, place);
    }
    canvas_repeat(canvas, foot.left, foot.top, foot.width, PEN_PLAIN, ' ', ' ');
    chart_key_flow(canvas, &key, foot, &(int){0});
}

void board_draw_panels(const struct picture *picture, struct canvas *canvas, struct box box)
{
    if (picture->panels_alike) {
        draw_alike(picture, canvas, box);
        return;
    }
    for (size_t i = 0; i < picture->panel_count; i++) {
        const struct figure *figure = &picture->panels[i];
        const struct box place = column_of(box, i, picture->panel_count);
        const int shift = figure->title && (figure->y.label || figure->part_count > 0);
        chart_draw(canvas,
                   (struct box){place.left, place.top + shift, place.width, place.height - shift},
                   figure);
        draw_heading(picture, i, canvas, place);
    }
}

/* Draws one chart of the curve, with its name and its key on the top line. */
static void draw_chart(const struct board *board, const char *chart, struct canvas *canvas,
                       struct box box)
{
    const size_t index = board->curve.knob;
    const struct knob *knob = &board->scene->knobs[index];
    const bool marked =
        positions_agree(&board->pictured, &board->position, board->scene->knob_count, index);
    const double now = (marked ? &board->pictured : &board->position)->values[index].number;
    struct figure figure = {0};
    struct error ignored;
    if (curve_figure(&board->curve, knob, chart, marked ? &board->picture : NULL, now, &figure,
                     &ignored)) {
        char *heading = text_format("%s, as %s turns", chart, knob_label(knob));
        const int x =
            canvas_write(canvas, box.left, box.top, box.width, PEN_BOLD, heading) + KEY_GAP;
        struct box key = {x, box.top, box.left + box.width - x, 1};
        if (key.width < NARROWEST_CHART / 2 || chart_key_lines(&figure, key.width) > 1) {
            box.height--;
            key = (struct box){box.left, box.top + box.height, box.width, 1};
        }
        if (figure.spans[0].name && box.height > LOWEST_CHART + 1) { /* a line for the verdicts */
            box.top++;
            box.height--;
        }
        chart_key_flow(canvas, &figure, key, &(int){0});
        draw_bare(canvas, box, &figure);
        free(heading);
    }
    figure_free(&figure);
}

/* Draws the charts of the curve in a grid, as many as `box` has room for. */
static void draw_curve(const struct board *board, struct canvas *canvas, struct box box)
{
    const struct picture *picture = &board->picture;
    const char *charts[MOST_READINGS];
    int count = 0;
    for (size_t i = 0; i < picture->reading_count; i++) {
        if (count == 0 || strcmp(charts[count - 1], picture->readings[i].chart) != 0) {
            charts[count++] = picture->readings[i].chart;
        }
    }
    const int fitting = box.width < NARROWEST_CHART ? 1 : box.width / NARROWEST_CHART;
    const int down = count > fitting && box.height >= 2 * (LOWEST_CHART + 1) ? 2 : 1;
    const int across = smaller((count + down - 1) / down, fitting);
    for (int i = 0; i < smaller(count, across * down); i++) {
        const int width = (box.width + 2) / across, height = box.height / down;
        draw_chart(board, charts[i], canvas,
                   (struct box){box.left + i % across * width, box.top + i / across * height,
                                width - 2, height});
    }
}

/* Shares `box` out between the captions, the panels and the curve. */
static void draw_picture(const struct board *board, struct canvas *canvas, struct box box, int gap)
{
    const struct picture *picture = &board->picture;
    const int taken =
        draw_captions(picture, canvas, (struct box){box.left, box.top, box.width, box.height / 3});
    box.top += taken > 0 ? taken + gap : 0;
    box.height -= taken > 0 ? taken + gap : 0;
    const bool curved = picture->reading_count > 0 && board->curve.stop_count > 0;
    if (picture->panel_count == 0 || (picture->panels_spare && curved)) {
        if (curved) {
            draw_curve(board, canvas, box);
        }
        return;
    }
    int lower = curved && box.height >= 2 * LOWEST_CHART + 3 ? (box.height * 2 + 2) / 5 : 0;
    struct box upper = {box.left, box.top, box.width, box.height - lower - (lower > 0 ? gap : 0)};
    if (picture->panels_alike &&
        !panels_fit(picture, upper)) { /* the errors, over a larger curve */
        upper.height = rows_of_panels(picture, box.width);
        for (size_t i = 0; i < picture->panel_count; i++) {
            draw_heading(picture, i, canvas, cell_of(picture, i, upper));
        }
        lower = curved ? box.height - upper.height - 1 : 0;
    } else {
        board_draw_panels(picture, canvas, upper);
    }
    if (lower > 0) {
        draw_curve(board, canvas,
                   (struct box){box.left, box.top + box.height - lower, box.width, lower});
    }
}

/* Draws page number `page` of `prose`, or its last page if there are fewer. A page is as much as
 * fills `box`. Returns whether another page follows. */
static bool draw_page(struct canvas *canvas, struct box box, const char *prose, size_t page)
{
    if (box.width <= 0 || box.height <= 0) {
        return false;
    }
    struct text safe = {0};
    glyphs_add(&safe, prose);
    const char *start = text_string(&safe), *rest = start;
    for (size_t i = 0; i < page && *rest; i++) {
        start = rest += strspn(rest, "\n");
        for (int line = 0; line < box.height && *rest; line++) {
            glyphs_break(rest, (size_t)box.width, &rest);
        }
    }
    char *shown = xstrndup(start, (size_t)(rest - start));
    const bool more = *rest != '\0';
    canvas_wrap(canvas, box, PEN_PLAIN, shown);
    free(shown);
    text_free(&safe);
    return more;
}

static void draw_explanation(struct board *board, struct canvas *canvas, struct box box)
{
    enum { WIDEST_PROSE = 96 };
    const struct picture *picture = &board->picture;
    struct text prose = {0};
    text_printf(&prose, "%s\n\n", text_string(&board->scene->explanation));
    for (size_t i = 0; i < picture->caption_count && picture->readings[0].verdict; i++) {
        /* The picture may have had to cut the reasons for the verdicts short. */
        text_printf(&prose, "%s %s\n\n", picture->captions[i].lead, picture->captions[i].rest);
    }
    text_add(
        &prose,
        "The left and right arrows turn the chosen knob, and up and down choose another. To "
        "type a value, just start with a digit, or with = for a word. r draws new noise. Enter "
        "leaves with the commands for this screen, and q leaves with nothing changed. All this is "
        "a simulation, and is not charged to the privacy budget.");
    box.width = smaller(box.width, WIDEST_PROSE);
    board->more_pages = draw_page(canvas, box, text_string(&prose), board->page);
    text_free(&prose);
    if (board->more_pages) {
        const struct panel_item keys[] = {{"any key", "shows more"}, {"q", "goes back"}};
        panel_keys(canvas, keys, COUNT_OF(keys));
    } else {
        panel_keys(canvas, &(struct panel_item){"any key", "goes back"}, 1);
    }
}

void board_draw(struct board *board, struct canvas *canvas)
{
    const struct panel_item keys[] = {{glyphs_either("←→", "<>"), "turn"},
                                      {glyphs_either("↑↓", "^v"), "knob"},
                                      {"0-9", "type"},
                                      {"r", "new noise"},
                                      {"?", "explain"},
                                      {"Enter", "keep"},
                                      {"q", "leave"}};
    const int gap = canvas->height >= ROOMY_HEIGHT, width = canvas->width - 2;
    const char *state = board->resting ? "" : "filling in";
    panel_top_line(canvas, board->scene->title, is_waiting(board) ? "working" : state);
    if (board->page > 0) {
        draw_explanation(board, canvas, (struct box){1, 2, width, canvas->height - 3});
        return;
    }
    draw_knobs(board, canvas, 1 + gap);
    const int top = 2 + 2 * gap + draw_status(board, canvas, 2 + gap);
    const struct box rest = {1, top, width, canvas->height - 1 - gap - top};
    if (board->has_picture && rest.height > 0 && rest.width > 0) {
        draw_picture(board, canvas, rest, gap);
    }
    panel_keys(canvas, keys, COUNT_OF(keys));
}

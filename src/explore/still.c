/* Drawing a scene once, for a script whose output is no terminal, and for a handout. */
#include "explore/explorer.h"

#include "base/memory.h"
#include "explore/rehearsal.h"
#include "view/plot/plot.h"
#include "view/print/transcript.h"

#include <stdlib.h>

enum { PANEL_LINES = 18, WIDEST = 120 };

static void print_knobs(const struct scene *scene, struct printer *out)
{
    struct text line = {0};
    for (size_t i = 0; i < scene->shown_count; i++) {
        const size_t index = scene->shown[i];
        text_printf(&line, "%s%s=", i > 0 ? "  " : "", knob_label(&scene->knobs[index]));
        knob_describe(&scene->knobs[index], &scene->start.values[index], &line);
    }
    print_wrapped(out, INK_PLAIN, 0, text_string(&line));
    text_free(&line);
}

static void print_captions(const struct picture *picture, struct printer *out)
{
    for (size_t i = 0; i < picture->caption_count; i++) {
        print_text(out, INK_BOLD, "%s ", picture->captions[i].lead);
        print_wrapped(out, INK_PLAIN, 2, picture->captions[i].rest);
    }
}

void explorer_print_findings(const struct picture *picture, struct printer *out)
{
    print_captions(picture, out);
    for (size_t i = 0; picture->panels_alike && i < picture->panel_count; i++) {
        print_text(out, INK_BOLD, "%s\n", picture->panels[i].title);
    }
}

static void print_panels(const struct picture *picture, const struct printer *out)
{
    const int width = (int)size_min(out->width - 1, WIDEST);
    struct canvas canvas = {0};
    struct text lines = {0};
    canvas_reset(&canvas, width, PANEL_LINES, out->colour);
    board_draw_panels(picture, &canvas, (struct box){0, 0, width, PANEL_LINES});
    canvas_add_lines(&canvas, &lines);
    fputs(text_string(&lines), out->stream);
    text_free(&lines);
    canvas_free(&canvas);
}

bool explorer_draw_once(const struct scene *scene, struct session *session, struct error *err)
{
    struct rehearsal rehearsal = {.scene = scene, .session = session};
    struct picture *picture = xcalloc(1, sizeof *picture);
    const bool ok = rehearsal_run(&rehearsal, &scene->start, picture, err);
    picture->still = true;
    struct printer out = session_printer(session);
    if (ok && out.stream) {
        print_knobs(scene, &out);
        print_captions(picture, &out);
        for (size_t i = 0; i < picture->panel_count; i++) {
            plot_record(&picture->panels[i]);
        }
        if (picture->panel_count > 0 && transcript()->use != TRANSCRIPT_ALONE) {
            print_panels(picture, &out);
        }
    }
    picture_free(picture);
    free(picture);
    rehearsal_free(&rehearsal);
    return ok;
}

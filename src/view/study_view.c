/* Watching an experiment. */
#include "view/study_view.h"

#include "base/memory.h"
#include "view/progress_line.h"

#include <stdlib.h>

struct study_view {
    struct study_watcher watcher;
    char *title;
    struct view_mode mode;
    struct progress_line line;
};

static bool due(struct study_watcher *self)
{
    return clock_seconds() >= ((struct study_view *)self)->line.next;
}

static void show(struct study_watcher *self, const struct study_state *state)
{
    struct study_view *view = (struct study_view *)self;
    view->line.progress.show(&view->line.progress, view->title, (double)state->done,
                             (double)state->total);
}

struct study_watcher *study_view_open(const char *title, struct view_mode mode)
{
    struct study_view *view = xcalloc(1, sizeof *view);
    *view = (struct study_view){.watcher = {due, show}, .title = xstrdup(title), .mode = mode};
    progress_line_open(&view->line);
    return &view->watcher;
}

void study_view_close(struct study_watcher *watcher)
{
    struct study_view *view = (struct study_view *)watcher;
    progress_line_close(&view->line);
    free(view->title);
    free(view);
}

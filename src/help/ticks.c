/* Keeping a tick for each lesson and exercise that the user has finished. */
#include "help/ticks.h"

#include "base/confine.h"
#include "base/outfile.h"
#include "base/user_file.h"
#include "help/keyboard.h"
#include "view/print/glyphs.h"

#include <stdlib.h>
#include <unistd.h>

/* The file of a tick, or NULL if there is no home to keep it in. The caller frees the path. */
static char *tick_path(enum tick_kind kind, const char *name)
{
    char *file = text_format("done/%s-%s", kind == TICK_LESSON ? "lesson" : "exercise", name);
    char *path = user_file("XDG_STATE_HOME", ".local/state", file);
    free(file);
    return path;
}

bool tick_has(enum tick_kind kind, const char *name)
{
    char *path = tick_path(kind, name);
    const bool found = path && access(path, F_OK) == 0;
    free(path);
    return found;
}

/* Whether a person is following `session`, and it may leave files behind. */
static bool is_followed(const struct session *session)
{
    const char *history = getenv("NLDP_HISTORY");
    const bool keeps_nothing = (history && !*history) || confined() || print_is_muted();
    if (keeps_nothing || session->flags.quiet) {
        return false;
    }
    return session_at_prompt(session) || keyboard_is_there();
}

void tick_add(const struct session *session, enum tick_kind kind, const char *name)
{
    char *path = is_followed(session) ? tick_path(kind, name) : NULL;
    if (!path) {
        return;
    }
    struct error err = {0};
    user_file_make_folders(path);
    if (!outfile_write(path, "", 0, &err)) {
        struct printer out = printer_for(stderr);
        print_text(&out, INK_WARNING, "warning: the tick will not be kept: %s\n", err.message);
    }
    free(path);
}

const char *tick_mark(enum tick_kind kind, const char *name)
{
    return tick_has(kind, name) ? glyphs_either("✓", "*") : " ";
}

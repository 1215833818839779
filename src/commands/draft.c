/* The temporary files of `edit`, and running an editor on one. */
#include "commands/draft.h"

#include "base/memory.h"
#include "base/temporary.h"
#include "base/text.h"
#include "base/work.h"
#include "help/keyboard.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static struct draft *drafts;

bool draft_is_changed(const struct draft *draft)
{
    FILE *file = fopen(draft->path, "r");
    if (!file) {
        return errno != ENOENT;
    }
    const size_t length = strlen(draft->original);
    char *bytes = xcalloc(length + 1, 1);
    const bool same =
        fread(bytes, 1, length + 1, file) == length && memcmp(bytes, draft->original, length) == 0;
    free(bytes);
    fclose(file);
    return !same;
}

void draft_discard(struct draft *draft)
{
    struct draft **link = &drafts;
    while (*link != draft) {
        link = &(*link)->next;
    }
    *link = draft->next;
    unlink(draft->path);
    free(draft->path);
    free(draft->original);
    free(draft);
}

/* An unchanged draft lasts until the program ends, because an editor with its own window may return
 * at once, and save the file later. */
static void discard_unchanged(void)
{
    for (struct draft *draft = drafts, *next = NULL; draft; draft = next) {
        next = draft->next;
        if (!draft_is_changed(draft)) {
            draft_discard(draft);
        }
    }
}

struct draft *draft_open(const char *name, const char *source, struct error *err)
{
    static bool cleans_up;
    char *original = text_format("%s\n", source);
    for (struct draft *draft = drafts; draft; draft = draft->next) {
        if (strcmp(draft->original, original) == 0 && access(draft->path, F_OK) == 0) {
            free(original);
            return draft;
        }
    }
    char *path = temporary_write(name, "nldp", original, err);
    if (!path) {
        free(original);
        return NULL;
    }
    if (!cleans_up) {
        cleans_up = atexit(discard_unchanged) == 0;
    }
    struct draft *draft = xcalloc(1, sizeof *draft);
    *draft = (struct draft){path, original, drafts};
    drafts = draft;
    return draft;
}

/* The shell text that $VISUAL or $EDITOR holds, or NULL. */
static const char *chosen_editor(void)
{
    const char *editor = getenv("VISUAL");
    if (!editor || !*editor) {
        editor = getenv("EDITOR");
    }
    return editor && *editor ? editor : NULL;
}

bool draft_edit(const struct draft *draft, struct error *err)
{
    enum { NOT_FOUND = 127 };
    const char *editor = chosen_editor();
    if (!editor && !keyboard_is_there()) {
        return error_set(err, "edit needs a terminal, unless $VISUAL or $EDITOR names an editor");
    }
    struct text command = {0};
    text_printf(&command, "%s '", editor ? editor : "\"$(command -v nano || echo vi)\"");
    for (const char *at = draft->path; *at; at++) {
        if (*at == '\'') {
            text_add(&command, "'\\''");
        } else {
            text_add_char(&command, *at);
        }
    }
    text_add_char(&command, '\'');
    fflush(stdout);
    const int status = system(text_string(&command));
    text_free(&command);
    cancel_clear(); /* a Ctrl-C was meant for the editor */
    if (status == 0) {
        return true;
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND) {
        return error_set(err, "the editor '%.60s' was not found; set $EDITOR to one that you have",
                         editor ? editor : "vi");
    }
    return error_set(err, "the editor failed");
}

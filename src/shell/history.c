/* Keeping the prompt's history in a file. A history that cannot be written is silently not kept. */
#include "shell/history.h"

#include "base/memory.h"
#include "base/user_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>

enum { MOST_LINES = 2000 };

/* The file has one entry on each line. There this control code stands for a newline of a block. */
static const char LINE_SEPARATOR = '\037';

static void replace_bytes(char *text, char from, char to)
{
    for (char *at = strchr(text, from); at; at = strchr(at + 1, from)) {
        *at = to;
    }
}

char *history_open(void)
{
    using_history();
    stifle_history(MOST_LINES);
    const char *chosen = getenv("NLDP_HISTORY");
    char *path = chosen ? xstrdup(chosen) : user_file("XDG_STATE_HOME", ".local/state", "history");
    if (!path || !*path) {
        free(path);
        return NULL;
    }
    user_file_make_folders(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, S_IRUSR | S_IWUSR);
    struct stat status;
    const bool regular = file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    if (file >= 0) {
        close(file);
    }
    if (!regular) {
        free(path);
        return NULL;
    }
    history_truncate_file(path, MOST_LINES);
    read_history(path);
    for (int i = 0; i < history_length; i++) {
        replace_bytes(history_get(history_base + i)->line, LINE_SEPARATOR, '\n');
    }
    return path;
}

bool history_add_draft(const char *line)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (line[strspn(line, " \t\n")] == '\0' || (last && strcmp(last->line, line) == 0)) {
        return false;
    }
    add_history(line);
    return true;
}

void history_drop_drafts(size_t count)
{
    for (; count > 0 && history_length > 0; count--) {
        free_history_entry(remove_history(history_length - 1));
    }
    using_history();
}

void history_remember(const char *path, const char *line)
{
    if (history_add_draft(line) && path) {
        char *stored = history_get(history_base + history_length - 1)->line;
        replace_bytes(stored, '\n', LINE_SEPARATOR);
        append_history(1, path);
        replace_bytes(stored, LINE_SEPARATOR, '\n');
    }
}

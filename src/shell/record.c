/* Writing a session's record, and dropping the oldest ones. */
#include "shell/record.h"

#include "base/memory.h"
#include "shell/history.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RECORDS = 10 };

struct session_record session_record_open(const struct session *session)
{
    struct session_record record = {0};
    const char *history = getenv("NLDP_HISTORY");
    if (!history || *history) {
        record.folder = user_file("XDG_STATE_HOME", ".local/state", "sessions");
    }
    session_write_replay(session, &record.script);
    return record;
}

static char *new_path(const char *folder)
{
    const time_t now = time(NULL);
    struct tm local;
    char date[32] = "";
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    return text_format("%s/%s-%ld.nldp", folder, date, (long)getpid());
}

/* Whether `entry` has a name that new_path could have made. Other files are the user's, and
 * stay. */
static int is_record(const struct dirent *entry)
{
    return fnmatch("2[0-9][0-9][0-9][0-9][0-9][0-9][0-9]-[0-9]*-[0-9]*.nldp", entry->d_name, 0) ==
           0;
}

/* Deletes the oldest records in `folder`, to make room for one more. If that takes the record of a
 * session that is still running, that session writes the file again at its next update. */
static void drop_oldest(const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_record, alphasort);
    for (int i = 0; i < count; i++) {
        if (count - i >= MOST_RECORDS) {
            char *path = text_format("%s/%s", folder, entries[i]->d_name);
            unlink(path);
            free(path);
        }
        free(entries[i]);
    }
    free(entries);
}

/* Writes `script` to `path`, and returns an errno or 0. The file is overwritten in place and
 * without fsync, which would hold up the prompt; that is safe enough, since the new script mostly
 * repeats the old. The script holds the seed, so only the file's owner may read it. */
static int write_script(const char *path, const struct text *script)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return errno;
    }
    errno = ENOSPC; /* the cause of a short write */
    const bool written = write(file, script->bytes, script->length) == (ssize_t)script->length &&
                         ftruncate(file, (off_t)script->length) == 0;
    const int failure = written ? 0 : errno;
    if (close(file) != 0 && failure == 0) {
        return errno;
    }
    return failure;
}

void session_record_update(struct session_record *record, const struct session *session)
{
    if (!record->folder) {
        return;
    }
    struct text script = {0};
    session_write_replay(session, &script);
    const bool changed = strcmp(text_string(&script), text_string(&record->script)) != 0;
    text_free(&record->script);
    record->script = script;
    if (changed && !record->path) {
        record->path = new_path(record->folder);
        user_file_make_folders(record->path);
        drop_oldest(record->folder);
    }
    if (record->path && (changed || record->failure || access(record->path, F_OK) != 0)) {
        record->failure = write_script(record->path, &script);
    }
}

/* Adds `path` to `out` as it would be typed to a shell, with ~ for the home folder. */
static void add_shell_word(const char *path, struct text *out)
{
    const char *home = getenv("HOME");
    const size_t length = home ? strlen(home) : 0;
    if (length > 1 && strncmp(path, home, length) == 0 && path[length] == '/') {
        text_add(out, "~");
        path += length;
    }
    for (; *path; path++) {
        text_add(out, strchr(" \t!\"#$&'()*;<>?[\\]^`{|}", *path) ? "\\" : "");
        text_add_char(out, *path);
    }
}

void session_record_close(struct session_record *record, const struct session *session)
{
    session_record_update(record, session);
    if (record->path) {
        struct printer out = printer_for(session_quiet(session) ? NULL : stderr);
        struct text word = {0};
        add_shell_word(record->path, &word);
        if (record->failure) {
            print_text(&out, INK_WARNING, "This session could not be kept in %s: %s\n",
                       text_string(&word), strerror(record->failure));
        } else {
            print_text(&out, INK_PLAIN,
                       "This session is kept, with its seed. To replay it and go on from here:\n"
                       "  nldp -i %s\n",
                       text_string(&word));
        }
        text_free(&word);
    }
    free(record->folder);
    free(record->path);
    text_free(&record->script);
}

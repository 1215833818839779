/* Writing a session's record, and dropping the oldest ones. */
#include "shell/record.h"

#include "base/memory.h"
#include "base/user_file.h"
#include "lang/syntax/saved_mark.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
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
    return saved_mark_names_record(entry->d_name);
}

/* Deletes the oldest records in `folder`, and leaves MOST_RECORDS. If that takes the record of a
 * session that is still running, that session writes the file again at its next update. */
static void drop_oldest(const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_record, alphasort);
    for (int i = 0; i < count; i++) {
        if (count - i > MOST_RECORDS) {
            char *path = text_format("%s/%s", folder, entries[i]->d_name);
            unlink(path);
            free(path);
        }
        free(entries[i]);
    }
    free(entries);
}

/* Writes `script` to `path`, and returns an errno or 0. The script goes to a second file, which
 * then takes the place of the first, so a full disk leaves the last whole record. There is no
 * fsync, which would hold up the prompt. The script holds the seed, so only its owner may read it.
 */
static int write_script(char *path, const struct text *script)
{
    int failure = user_file_make_folders(path);
    if (failure) {
        return failure;
    }
    char *draft = text_format("%s.new", path);
    const int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0 || dprintf(file, "%s", text_string(script)) < 0) {
        failure = errno;
    }
    if (file >= 0 && close(file) != 0 && !failure) {
        failure = errno;
    }
    if (!failure && rename(draft, path) != 0) {
        failure = errno;
    }
    if (failure) {
        unlink(draft);
    }
    free(draft);
    return failure;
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

/* Tells the user that the record's file cannot be written, and then gives the `advice`. This is
 * said even in a quiet session, since work is at stake. */
static void warn_of_failure(const struct session_record *record, const char *advice)
{
    struct printer out = printer_for(stderr);
    struct text word = {0};
    add_shell_word(record->path, &word);
    fflush(stdout);
    print_text(&out, INK_WARNING, "This session could not be kept in %s: %s\n%s",
               text_string(&word), strerror(record->failure), advice);
    text_free(&word);
}

/* Brings the record's file up to date, and leaves the outcome in `failure`. */
static void write_record(struct session_record *record, const struct session *session)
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
    }
    const bool is_new = record->path && access(record->path, F_OK) != 0;
    if (changed || record->failure || is_new) {
        record->failure = write_script(record->path, &script);
    }
    if (is_new && !record->failure && !record->made_room) {
        drop_oldest(record->folder);
        record->made_room = true;
    }
}

void session_record_update(struct session_record *record, const struct session *session)
{
    const int before = record->failure;
    write_record(record, session);
    if (record->failure && !before) {
        warn_of_failure(record, "To keep your work, type 'save session FILE.nldp' with a file "
                                "somewhere else.\n");
    } else if (before && !record->failure) {
        struct printer out = printer_for(stderr);
        print_text(&out, INK_PLAIN, "The whole session is being kept again.\n");
    }
}

void session_record_close(struct session_record *record, const struct session *session)
{
    write_record(record, session);
    if (record->failure) {
        const bool has_part = access(record->path, F_OK) == 0;
        warn_of_failure(record, has_part ? "That file replays what you did before then.\n" : "");
    } else if (record->path) {
        struct printer out = printer_for(session_quiet(session) ? NULL : stderr);
        struct text word = {0};
        add_shell_word(record->path, &word);
        print_text(&out, INK_PLAIN,
                   "This session is kept, with its seed. To replay it and go on from here:\n"
                   "  nldp -i %s\n",
                   text_string(&word));
        text_free(&word);
    }
    free(record->folder);
    free(record->path);
    text_free(&record->script);
}

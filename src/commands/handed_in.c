/* Walking through folders and archives for sheets.
 * An archive's sheets are kept in memory, and the name of a member is never used as a path. So an
 * archive cannot put a file anywhere, whatever its names say. */
#include "commands/handed_in.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "base/temporary.h"
#include "base/work.h"
#include "formats/text/infile.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_FILES = 50000,
    MOST_FOLDERS_DEEP = 8,
    MOST_ARCHIVES_DEEP = 2,
    MOST_STUDENT_FILES = 1000, /* in one student's archive */
    MOST_SHEET_BYTES = 4 << 20,
    MOST_STUDENT_BYTES = 64 << 20, /* of such an archive, and of what is unpacked from it */
    MOST_NAMES = 10,
};

/* The files that have been met, sheets or not. */
struct walk {
    struct handed_file *files;
    size_t count;
    size_t folders, archives; /* how many the walk is inside; the download is not counted */
    const char *archive_path; /* of the innermost archive of a student, or NULL */
    size_t most_files;
    size_t room; /* the bytes that may still be unpacked */
    struct text *warnings;
};

static void file_free(struct handed_file *file)
{
    free(file->name);
    free(file->path);
    free(file->fault);
    memory_free(file->bytes);
}

/* Adds a file called `name`, and returns it. Returns NULL if there are too many. */
static struct handed_file *add_file(struct walk *walk, const char *name, struct error *err)
{
    if (walk->count >= walk->most_files) {
        error_set(err, "there are more files than the limit of %s",
                  format_count(walk->archives > 0 ? MOST_STUDENT_FILES : MOST_FILES).text);
        return NULL;
    }
    walk->files[walk->count] = (struct handed_file){.name = xstrndup(name, 1000)};
    return &walk->files[walk->count++];
}

static bool is_sheet(const char *name)
{
    return path_has_extension(name, ".nldp");
}

static bool is_archive(const char *name)
{
    static const char *const endings[] = {".zip", ".tar", ".tgz"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (path_has_extension(name, endings[i])) {
            return true;
        }
    }
    return strstr(name, ".tar.") != NULL;
}

/* Whether the member called `name` is in a hidden folder, such as .git or .ipynb_checkpoints, or in
 * a Mac's __MACOSX. */
static bool is_hidden_member(const char *name)
{
    for (const char *part = name; *part; part += strcspn(part, "/"), part += *part == '/') {
        if ((part[0] == '.' && !strchr("./", part[1])) || strncmp(part, "__MACOSX/", 9) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns the fault for `cause`, with "it" in place of the archive's quoted `path`, which may be
 * that of a temporary file. The caller frees the fault. */
static char *fault_of(const struct error *cause, const char *path)
{
    const char *at = strstr(cause->message, path);
    if (!at) {
        return xstrdup(cause->message);
    }
    at += strlen(path);
    return text_format("it %s", at + strspn(at, "': "));
}

/* Reads the present member of `archive` into the bytes of `file`. If it has more than `most` bytes,
 * or cannot be unpacked, that becomes the file's fault. Fails only past the walk's limits, or if
 * the user interrupts. */
static bool unpack(struct walk *walk, struct infile *archive, size_t most, struct handed_file *file,
                   struct error *err)
{
    struct error cause;
    bool ok = true;
    for (size_t capacity = 0; ok && file->length == capacity && capacity <= most;) {
        capacity = size_min(2 * capacity + 4096, most + 1);
        char *larger = memory_resize(file->bytes, capacity, 1, "the sheets", &cause);
        if (!larger) {
            ok = false;
            break;
        }
        file->bytes = larger;
        size_t count;
        ok = infile_read_member(archive, larger + file->length, capacity - file->length, &count,
                                &cause);
        file->length += count;
    }
    if (file->length > walk->room) {
        return error_set(err, "it unpacks to more than the limit of %s",
                         format_bytes(MOST_STUDENT_BYTES).text);
    }
    walk->room -= file->length;
    if (!ok) {
        file->fault =
            walk->archive_path ? fault_of(&cause, walk->archive_path) : xstrdup(cause.message);
    } else if (file->length > most) {
        file->fault =
            text_format("it is larger than the limit of %s", format_bytes((double)most).text);
    }
    if (file->fault) {
        memory_free(file->bytes);
        file->bytes = NULL;
    }
    return cancel_poll(err);
}

static bool walk_archive(struct walk *walk, const char *path, const char *prefix,
                         struct error *err);

/* Replaces `file`, which is the walk's last and is a student's archive at `path`, by its members.
 * If that cannot be done, `file` stays and has the reason as its fault. */
static bool walk_student_archive(struct walk *walk, struct handed_file *file, const char *path,
                                 struct error *err)
{
    struct walk inner = *walk;
    inner.archives++;
    inner.archive_path = path;
    inner.most_files = size_min(walk->most_files, walk->count + MOST_STUDENT_FILES);
    inner.room = size_min(walk->room, MOST_STUDENT_BYTES);
    const size_t room = inner.room;
    char *prefix = text_format("%s/", file->name);
    struct error cause;
    const bool ok = walk_archive(&inner, path, prefix, &cause);
    free(prefix);
    walk->room -= room - inner.room;
    if (ok && inner.count > walk->count) {
        file_free(file);
        *file = inner.files[--inner.count];
        walk->count = inner.count;
    } else if (ok) {
        file->fault = xstrdup("it is empty, or is no zip or tar archive");
    }
    while (inner.count > walk->count) {
        file_free(&inner.files[--inner.count]);
    }
    if (!ok) {
        file->fault = fault_of(&cause, path);
    }
    return cancel_poll(err);
}

/* Adds the present member of `archive`, as `name`. */
static bool add_member(struct walk *walk, struct infile *archive, const char *name,
                       struct error *err)
{
    struct handed_file *file = add_file(walk, name, err);
    if (!file) {
        return false;
    }
    if (is_sheet(name)) {
        return unpack(walk, archive, MOST_SHEET_BYTES, file, err);
    }
    if (!is_archive(name)) {
        return true;
    }
    if (walk->archives == MOST_ARCHIVES_DEEP) {
        file->fault = xstrdup("it lies inside too many other archives; unpack it yourself");
        return true;
    }
    if (!unpack(walk, archive, MOST_STUDENT_BYTES, file, err)) {
        return false;
    }
    if (file->fault) {
        return true;
    }
    char *path = temporary_write_bytes("nldp", "zip", file->bytes, file->length, err);
    memory_free(file->bytes);
    file->bytes = NULL;
    if (!path) {
        return false;
    }
    const bool ok = walk_student_archive(walk, file, path, err);
    unlink(path);
    free(path);
    return ok;
}

/* Adds the members of the archive at `path`, with `prefix` before each name. */
static bool walk_archive(struct walk *walk, const char *path, const char *prefix, struct error *err)
{
    struct infile *archive = infile_open_archive(path, err);
    const char *member = NULL;
    bool ok = archive && infile_next(archive, &member, err);
    while (ok && member) {
        char *name = text_format("%s%s", prefix, member);
        if (!is_hidden_member(member)) {
            ok = add_member(walk, archive, name, err);
        }
        ok = ok && infile_next(archive, &member, err);
        free(name);
    }
    if (ok && infile_has_links(archive)) {
        text_printf(walk->warnings, "left out what is only a link to another file in '%.200s'\n",
                    *prefix ? prefix : path);
    }
    infile_close(archive);
    return ok;
}

/* The filter for scandir. It skips what editors and archivers leave behind. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

static bool walk_folder(struct walk *walk, const char *path, const char *prefix, struct error *err);

/* Adds the entry of a folder that is at `path`, as `name`. A link is never followed, since one that
 * was handed in could lead to the model answer. */
static bool add_entry(struct walk *walk, const char *path, const char *name, struct error *err)
{
    struct stat status = {0};
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode)) {
        text_printf(walk->warnings, "left out '%.200s', which is only a link to another file\n",
                    name);
        return true;
    }
    if (S_ISDIR(status.st_mode) && walk->folders < MOST_FOLDERS_DEEP &&
        access(path, R_OK | X_OK) == 0) {
        const size_t before = walk->count;
        char *prefix = text_format("%s/", name);
        walk->folders++;
        bool ok = walk_folder(walk, path, prefix, err);
        walk->folders--;
        if (ok && walk->count == before) {
            ok = add_file(walk, prefix, err) != NULL;
        }
        free(prefix);
        return ok;
    }
    struct handed_file *file = add_file(walk, name, err);
    if (file && is_sheet(name)) {
        file->path = xstrdup(path);
    } else if (file && S_ISREG(status.st_mode) && is_archive(name)) {
        return walk_student_archive(walk, file, path, err);
    }
    return file != NULL;
}

/* Adds what the folder at `path` holds, with `prefix` before each name. */
static bool walk_folder(struct walk *walk, const char *path, const char *prefix, struct error *err)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0) {
        return error_set(err, "cannot read '%.200s': %s", path, strerror(errno));
    }
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *inner = text_format("%s/%s", path, entries[i]->d_name);
        char *name = text_format("%s%s", prefix, entries[i]->d_name);
        ok = ok && cancel_poll(err) && add_entry(walk, inner, name, err);
        free(inner);
        free(name);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

/* A zip that was made of the folder `class` is class.zip, and has class/ before every name. This
 * takes that off, so that the zip and the folder give the same table. */
static void drop_own_folder(struct walk *walk, const char *path)
{
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    const size_t length = walk->count > 0 ? strcspn(walk->files->name, "/") : 0;
    bool shared =
        strncmp(walk->count > 0 ? walk->files->name : "", base, length) == 0 && base[length] == '.';
    for (size_t i = 0; shared && i < walk->count; i++) {
        shared =
            strncmp(walk->files[i].name, base, length) == 0 && walk->files[i].name[length] == '/';
    }
    for (size_t i = 0; shared && i < walk->count; i++) {
        char *name = walk->files[i].name;
        memmove(name, name + length + 1, strlen(name + length));
    }
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct handed_file *)left)->name,
                  ((const struct handed_file *)right)->name);
}

/* Whether `file` gets a row of the table. */
static bool has_row(const struct handed_file *file)
{
    return file->path || file->bytes || file->fault;
}

/* Names for a warning, of which only the first few are shown. */
struct name_list {
    struct text text;
    size_t count;
};

static void list_name(struct name_list *list, const char *name, size_t length)
{
    if (++list->count <= MOST_NAMES) {
        text_printf(&list->text, "%s'%.*s'", list->count > 1 ? ", " : "", (int)length, name);
    }
}

/* Adds the warning that starts with `words`, unless `list` is empty, and frees the list. */
static void warn_of(struct name_list *list, const char *words, struct text *warnings)
{
    if (list->count > MOST_NAMES) {
        text_printf(&list->text, " and %zu more", list->count - MOST_NAMES);
    }
    for (char *at = list->text.bytes; at && (at = strchr(at, '\n')) != NULL;) {
        *at = ' ';
    }
    if (list->count > 0) {
        text_printf(warnings, "%s: %s\n", words, text_string(&list->text));
    }
    text_free(&list->text);
}

/* Warns of the files that are no sheets, since one may be a student's work under the wrong name.
 * Warns too of each folder at the top that has no sheet, since its student gets no row. The files
 * are sorted, so those of one folder stand together. */
static void warn_of_others(const struct walk *walk)
{
    struct name_list others = {0}, folders = {0};
    bool folder_has_row = false;
    for (size_t i = 0; i < walk->count; i++) {
        const char *name = walk->files[i].name;
        const size_t top = strcspn(name, "/");
        if (!has_row(&walk->files[i]) && *name && name[strlen(name) - 1] != '/') {
            list_name(&others, name, strlen(name));
        }
        folder_has_row = folder_has_row || has_row(&walk->files[i]);
        if (i + 1 < walk->count && strncmp(name, walk->files[i + 1].name, top + 1) == 0) {
            continue;
        }
        if (name[top] == '/' && !folder_has_row) {
            list_name(&folders, name, top);
        }
        folder_has_row = false;
    }
    warn_of(&others, "left out what does not end in .nldp", walk->warnings);
    warn_of(&folders, "there is no sheet, and so no row, for", walk->warnings);
}

bool handed_in_find(struct handed_in *found, const char *path, const char *name, struct error *err)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return error_set(err, "cannot read '%.200s': %s", path, strerror(errno));
    }
    struct walk walk = {xcalloc(MOST_FILES, sizeof *walk.files), .most_files = MOST_FILES,
                        .room = SIZE_MAX, .warnings = &found->warnings};
    bool ok = true;
    if (S_ISDIR(status.st_mode)) {
        ok = walk_folder(&walk, path, "", err);
    } else if (S_ISREG(status.st_mode) && !is_sheet(path)) {
        ok = walk_archive(&walk, path, "", err);
        drop_own_folder(&walk, path);
    }
    if (ok && walk.count == 0 && !S_ISDIR(status.st_mode) && !is_archive(path)) {
        walk.files[walk.count++] = (struct handed_file){xstrdup(name), .path = xstrdup(path)};
    }
    qsort(walk.files, walk.count, sizeof *walk.files, compare_names);
    if (ok) {
        warn_of_others(&walk);
    }
    found->sheets = walk.files;
    for (size_t i = 0; i < walk.count; i++) {
        if (has_row(&walk.files[i])) {
            found->sheets[found->count++] = walk.files[i];
        } else {
            file_free(&walk.files[i]);
        }
    }
    if (ok && found->count == 0) {
        return error_set(err, "there is no .nldp file in '%.200s'", path);
    }
    return ok;
}

void handed_in_free(struct handed_in *found)
{
    for (size_t i = 0; i < found->count; i++) {
        file_free(&found->sheets[i]);
    }
    free(found->sheets);
    text_free(&found->warnings);
}

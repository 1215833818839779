/* The bytes of a file, a pipe or standard input, unpacked if they are compressed or archived. */
#ifndef NLDP_FORMATS_TEXT_INFILE_H
#define NLDP_FORMATS_TEXT_INFILE_H

#include "base/text.h"

#include <stdint.h>

/* A file that is open for reading. */
struct infile;

/* Opens `path`, which must outlive the result. "-" is standard input, and a.zip/b.csv is a member
 * of an archive. An archive with no member named gives its first file. The caller closes the result
 * with infile_close. Returns NULL on failure. */
MUST_CHECK struct infile *infile_open(const char *path, struct error *err);

/* Opens the archive at `path` before its first member, for infile_next. Otherwise it is like
 * infile_open. */
MUST_CHECK struct infile *infile_open_archive(const char *path, struct error *err);

/* Moves to the next file in the archive, passing over links and the hidden files that a desktop
 * adds. `*name` stays the archive's and is valid until the next call. It is NULL after the last
 * file, and at once if `file` is no archive of files. */
MUST_CHECK bool infile_next(struct infile *file, const char **name, struct error *err);

/* Reads the present member as infile_read does, but leaves the rest of the archive for later. */
MUST_CHECK bool infile_read_member(struct infile *file, char *bytes, size_t size, size_t *count,
                                   struct error *err);

/* Whether the archive has had a link among its members so far. */
bool infile_has_links(const struct infile *file);

/* Returns the name of the member that is being read or, if there are no members, the path of the
 * stored file. The string stays the file's. */
const char *infile_own_name(const struct infile *file);

/* Returns the sheet that the path of a workbook names, as in book.xlsx/Sales, or NULL. The string
 * stays the file's. */
const char *infile_sheet(const struct infile *file);

/* Makes `file`, which has been read to its end, start again with the `length` `bytes` in place of
 * its own. Its size becomes theirs. Its fingerprint stays, since options can change those bytes,
 * and must not give the file a new budget. The file takes over the bytes, which come from
 * memory_alloc. */
void infile_replace(struct infile *file, char *bytes, size_t length);

/* Adds the `name` of the sheet that was read to the fingerprint of `file`, so that two sheets of a
 * workbook are two files. */
void infile_note_sheet(struct infile *file, const char *name);

/* Closes and frees `file`, which may be NULL. */
void infile_close(struct infile *file);

/* Reads `size` unpacked bytes into `bytes`, or fewer at the end of the file, and sets `*count`.
 * Fails if the archive is damaged or expands past the memory limit, or if the user interrupts. At
 * the end of a member the rest of its archive is read too, and must be sound.  */
MUST_CHECK bool infile_read(struct infile *file, char *bytes, size_t size, size_t *count,
                            struct error *err);

/* Fails, with a list of the members, if `file` is an archive of several files and its path named
 * none. Fails too if the rest of the archive is damaged. This reads to the end of the archive, so
 * infile_read may not be called afterwards. */
MUST_CHECK bool infile_check_alone(struct infile *file, struct error *err);

/* Returns what messages call the file at `path`: `path` itself, or "standard input". */
const char *infile_name(const char *path);

/* Adds ", gzip" or the like to `out` for each layer of packing that was undone. */
void infile_describe(const struct infile *file, struct text *out);

/* infile_position counts the bytes read so far, and infile_size all the file's bytes (0 for a
 * pipe). Both count bytes as they are stored, before any unpacking. */
double infile_position(const struct infile *file);
double infile_size(const struct infile *file);

/* Returns a fingerprint of the unpacked bytes that have been read so far. It is never 0. */
uint64_t infile_fingerprint(const struct infile *file);

#endif

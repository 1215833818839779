/* merge: the table of a whole sweep, from its shards. */
#include "formats/read.h"
#include "lang/command/command.h"
#include "study/sweep/shard.h"

#include <glob.h>
#include <unistd.h>

static bool merge_file(struct merger *merger, struct call *call, const char *path,
                       struct error *err)
{
    struct table *table = table_read(path, session_progress(call->session), err);
    const bool ok = table && merger_add(merger, path, table, err);
    table_release(table);
    return ok;
}

/* Merges the files that match `pattern`. A pattern that matches nothing is tried as a file's name,
 * so that the reader says what is wrong. */
static bool merge_pattern(struct merger *merger, struct call *call, const char *pattern,
                          struct error *err)
{
    glob_t found = {0};
    const bool matches = access(pattern, F_OK) != 0 && glob(pattern, 0, NULL, &found) == 0;
    bool ok = true;
    if (!matches) {
        ok = merge_file(merger, call, pattern, err);
    }
    for (size_t i = 0; ok && matches && i < found.gl_pathc; i++) {
        ok = merge_file(merger, call, found.gl_pathv[i], err);
    }
    globfree(&found);
    return ok;
}

static bool run_merge(struct call *call, struct error *err)
{
    struct merger merger = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < call->argument_count; i++) {
        ok = merge_pattern(&merger, call, call->arguments[i].path, err);
    }
    if (ok) {
        ok = call_yield_table(call, merger_table(&merger, err));
    }
    merger_free(&merger);
    return ok;
}

const struct command command_merge = {
    .name = "merge",
    .group = GROUP_STUDY,
    .usage = "merge FILE...",
    .summary = "put the shards of a sweep together",
    .manual =
        "A large sweep can be split into parts, called shards, which run separately: 'sweep ... "
        "shard=1/2' runs the first of two. Save each shard's table as .csv, .tsv or .json. merge "
        "reads those files, and gives exactly the table of the whole sweep. A FILE may be a "
        "pattern, such as part*.csv.\n\n"
        "It refuses shards that are missing, repeated, partial, rounded or edited, and those made "
        "with another seed, other data, other options or another release of nldp.",
    .example = "generate sphere d=5 n=2000 public=500 test=1000\n"
               "for i in 1,2\n"
               "sweep moment eps=1,2 trials=4 seed=1 shard=\"{i}/2\"\n"
               "save table \"part{i}.csv\"\n"
               "end\n"
               "merge part1.csv part2.csv",
    .words = {{"FILE", WORD_INPUT, NEED_GIVEN, .repeats = true}},
    .result = RESULT_STORED,
    .run = run_merge,
};

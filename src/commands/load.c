/* load: a data set from a file. */
#include "load/load.h"
#include "commands/charges.h"
#include "commands/files.h"
#include "formats/text/infile.h"
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "lang/value/rules.h"
#include "load/provenance.h"

#include <stdlib.h>
#include <string.h>

/* The path of the file that `option`, public= or test=, names. Returns NULL if the option names no
 * file. The caller frees the path. */
static char *find_part_file(const struct call *call, const struct option_spec *option)
{
    const char *name = load_file_option(&call->settings, option);
    if (!name) {
        return NULL;
    }
    return session_find_file(call->session, name);
}

/* A request to load, with the call that made it. */
struct load_call {
    struct load_request request;
    const struct call *call;
    struct file_identity *files; /* receives the identity of each part's file */
};

/* The request's `key_for`. It notes the `files`. A file under a limit is shuffled as before. */
static struct random_key key_for_file(const struct load_request *request,
                                      const struct file_identity files[PART_COUNT])
{
    const struct load_call *loading = (const struct load_call *)request;
    const struct call *call = loading->call;
    memcpy(loading->files, files, PART_COUNT * sizeof *files);
    const struct ledger *ledger = loads_find(&call->session->loads, files[PART_PRIVATE]);
    if (ledger && ledger_has_limit(ledger) && !call->seed_given) {
        return ledger->split.key;
    }
    return request->key;
}

/* Fails if `data` would make rows public that a limit protects. `own` is the ledger of its first
 * file, and `public` that of its public file. Either may be NULL. */
static bool check_limits(const struct dataset *data, const struct ledger *own,
                         const struct ledger *public, struct error *err)
{
    if (public && ledger_has_limit(public)) {
        return error_blame(err, load_option_public.name,
                           "the public file holds private rows whose budget has a limit; 'budget "
                           "reset' on that data set starts again");
    }
    if (!own || !ledger_has_limit(own)) {
        return true;
    }
    if (data->exposure) {
        return error_set(err,
                         "the budget of %s has a limit, and here %s; 'budget reset' starts again",
                         data->title, data->exposure);
    }
    if (!ledger_follows(own, &data->provenance)) {
        return error_set(err,
                         "the budget of %s has a limit, so its rows keep their split, which "
                         "these options, or another order of the rows, would change; load it as "
                         "before, or start again with 'budget "
                         "reset'",
                         data->title);
    }
    return true;
}

/* Wraps `data` in a value that has its file's budget, and records there any rows that the load has
 * made public. It takes over the reference to `data`, even if a limit makes it fail. */
static struct value *open_budget(const struct call *call, struct dataset *data,
                                 const struct file_identity files[PART_COUNT], struct error *err)
{
    struct ledger *own = loads_find(&call->session->loads, files[PART_PRIVATE]);
    struct ledger *public = loads_find(&call->session->loads, files[PART_PUBLIC]);
    struct value *value = value_data(data);
    if (own) {
        ledger_release(value->ledger);
        value->ledger = ledger_retain(own);
    }
    provenance_add_order(&data->provenance,
                         loads_order(&call->session->loads, files[PART_PRIVATE]));
    if (!check_limits(data, own, public, err) && !limit_is_waived(call)) {
        value_release(value);
        return NULL;
    }
    if (public && public->released) {
        ledger_forfeit(public, "load", (struct users){0, public->users},
                       "the file was loaded again as public rows");
        call_warn(call, "the public file held the private rows of earlier releases, whose "
                        "guarantee does not cover this use of them");
    }
    loads_put(&call->session->loads, files[PART_PRIVATE], value->ledger);
    struct ledger *ledger = value->ledger;
    if (!ledger_has_limit(ledger)) {
        ledger->queried = 0; /* so that a script that is run again asks the same users */
        if (!ledger->released && ledger->count > 0) {
            ledger_reset(ledger); /* an earlier load exposed rows, but nothing was made of them */
        }
    }
    const struct users all = {0, data->parts[PART_PRIVATE].count};
    if (!ledger_follow(ledger, &data->provenance, all.count)) {
        call_warn(call,
                  "%s has had releases in this session, and this split makes public some rows that "
                  "were private, so its budget has no guarantee left; 'budget reset' starts again",
                  data->title);
    }
    if (data->exposure) {
        ledger_forfeit(ledger, "load", all, data->exposure);
    }
    return value;
}

static bool load(struct call *call, struct error *err)
{
    const struct argument *file = call_argument(call, 0);
    const char *slash = strrchr(file->text, '/');
    char *first = input_path(file, err);
    char *public = find_part_file(call, &load_option_public);
    char *test = find_part_file(call, &load_option_test);
    struct file_identity files[PART_COUNT] = {0};
    const struct load_call loading = {
        .request = {.title = slash ? slash + 1 : infile_name(file->text),
                    .paths = {first, public, test},
                    .settings = &call->settings,
                    .key = call->key,
                    .familiar = file->is_choice,
                    .literal = rules_waive(),
                    .progress = session_progress(call->session),
                    .key_for = key_for_file},
        .call = call,
        .files = files,
    };
    struct text warnings = {0};
    struct dataset *data = NULL;
    if (first && complete_bundled(file, &call->settings, err)) {
        data = dataset_load(&loading.request, &warnings, err);
    }
    report_warnings(call, &warnings);
    struct value *value = data ? open_budget(call, data, files, err) : NULL;
    if (value) {
        call_yield(call, value);
    }
    free(first);
    free(public);
    free(test);
    return value != NULL;
}

const struct command command_load = {
    .name = "load",
    .group = GROUP_DATA,
    .usage = "load FILE [label=COLUMN] [public=0.1] [test=0.2] [OPTION=VALUE]...",
    .summary = "make a data set from a file",
    .manual =
        "Reads a file of labelled rows, and makes a data set that a method can learn from. FILE "
        "may also be adult, shuttle or wdbc, which come with nldp, or - for standard input. load "
        "says what it decided about the file, and an option can override each decision. In an "
        "option, give a column by its name, in any letter case, or by its number from 1.\n\n"
        "The file may be delimited text such as CSV, an Excel workbook, a Stata or SPSS file, "
        "LIBSVM, ARFF, JSON rows or JSON Lines. It may be compressed or in an archive. "
        "a.zip/b.csv names one file of an archive, and book.xlsx/Sales names one sheet.\n\n"
        "The rows are shuffled, and split into private, public and test rows. The public rows "
        "lose their labels, and rows that have no label are left out. If a public file holds "
        "copies of private rows, there is no privacy guarantee. All loads of one file share one "
        "budget, and under 'budget limit=' they keep one split.\n\n"
        "Columns are then turned into features, using only the public rows, so this costs no "
        "privacy. A number is centred and scaled, and a missing number becomes 0. A column of "
        "categories gets a feature for each value that fills at least 1% of the public rows. The "
        "last feature is a constant 1. With scale=no, numbers stay as they are and no constant is "
        "added.\n\n"
        "The file's format, the names and types of its columns, the two label values and the "
        "number of rows are treated as public.",
    .example = "load wdbc public=100\n"
               "learn moment eps=8",
    .words = {{"FILE", WORD_INPUT, NEED_GIVEN, .choices = bundled_data_names}},
    .options = OPTION_TABLE(LOAD_OPTIONS),
    .result = RESULT_STORED,
    .random = true,
    .run = load,
};

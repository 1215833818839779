/* load: a data set from a file. */
#include "load/load.h"
#include "commands/files.h"
#include "formats/text/infile.h"
#include "lang/command/command.h"
#include "lang/session/state.h"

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

/* Warns if a file of `request` was loaded before, and releases were made about its rows. */
static void warn_of_earlier_loads(const struct call *call, const struct load_request *request)
{
    const struct loads *loads = &call->session->loads;
    if (loads_spent(loads, request->paths[PART_PRIVATE])) {
        call_warn(call,
                  "%s has had releases in this session. This load starts a new budget that does "
                  "not count them, and its split may make public some rows that were private",
                  request->title);
    }
    const char *public = request->paths[PART_PUBLIC];
    if (public && loads_spent(loads, public)) {
        call_warn(call, "the public file held the private rows of earlier releases, whose "
                        "guarantee does not cover this use of them");
    }
}

/* Wraps `data` in a value with a new budget, and records in the session that this budget belongs to
 * the file. If loading has exposed private rows, the budget starts with no guarantee. */
static struct value *open_budget(const struct call *call, struct dataset *data,
                                 const struct load_request *request)
{
    struct value *value = value_data(data);
    if (data->exposure) {
        const struct users all = {0, data->parts[PART_PRIVATE].count};
        ledger_forfeit(value->ledger, "load", all, data->exposure);
    }
    warn_of_earlier_loads(call, request);
    loads_add(&call->session->loads, request->paths[PART_PRIVATE], value->ledger);
    return value;
}

static bool load(struct call *call, struct error *err)
{
    const struct argument *file = call_argument(call, 0);
    const char *slash = strrchr(file->text, '/');
    char *first = input_path(file, err);
    char *public = find_part_file(call, &load_option_public);
    char *test = find_part_file(call, &load_option_test);
    const struct load_request request = {.title = slash ? slash + 1 : infile_name(file->text),
                                         .paths = {first, public, test},
                                         .settings = &call->settings,
                                         .key = call->key,
                                         .familiar = file->is_choice,
                                         .progress = session_progress(call->session)};
    struct text warnings = {0};
    struct dataset *data = NULL;
    if (first && complete_bundled(file, &call->settings, err)) {
        data = dataset_load(&request, &warnings, err);
    }
    report_warnings(call, &warnings);
    if (data) {
        call_yield(call, open_budget(call, data, &request));
    }
    free(first);
    free(public);
    free(test);
    return data != NULL;
}

const struct command command_load = {
    .name = "load",
    .group = GROUP_DATA,
    .usage = "load FILE [label=COLUMN] [public=0.1] [test=0.2] [OPTION=VALUE]...",
    .summary = "make a data set from a file",
    .manual =
        "Reads delimited text, LIBSVM, ARFF, JSON rows or JSON Lines, and says what it decided; an "
        "option overrides each decision. The file may be compressed or archived, and a.zip/b.csv "
        "is one member of several. The words adult, shuttle and wdbc name the bundled data sets, "
        "and - is standard input. A column is a name, in any letter case, or a number from 1.\n\n"
        "The rows are shuffled and split into a private, a public and a test part. Public labels "
        "are discarded, and rows without a label are left out. A public file with copies of "
        "private rows leaves no guarantee.\n\n"
        "Features are fitted on the public rows alone, so they cost no privacy. A number is "
        "centred and scaled, and a missing one becomes 0. A category gets a feature for each value "
        "that fills 1% of the public rows. A constant 1 comes last. The dialect, the names and "
        "types of the columns, the two label values and the number of rows are treated as public.",
    .example = "load wdbc public=100\n"
               "learn moment eps=8",
    .words = {{"FILE", WORD_INPUT, NEED_GIVEN, .choices = bundled_data_names}},
    .options = OPTION_TABLE(LOAD_OPTIONS),
    .result = RESULT_STORED,
    .random = true,
    .run = load,
};

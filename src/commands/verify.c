/* verify: list the papers' results, or run the experiments that test them.
 *
 * A result is a theorem or a lemma, and its experiment is a script that uses `given` and `claim`.
 * The script runs in an inner session, and its verdicts are gathered in one table, called `all`
 * here. */
#include "base/memory.h"
#include "commands/claim.h"
#include "commands/verify_plan.h"
#include "lang/command/command.h"
#include "lang/interp/script.h"
#include "lang/session/diagnostics.h"
#include "study/verify/paper_result.h"
#include "study/verify/turns.h"
#include "study/verify/verdict.h"
#include "view/print/print_verdicts.h"
#include "view/print/transcript.h"

#include <stdlib.h>
#include <string.h>

static const struct option_spec option_file = {
    "file", .type = OPTION_FILE, .computed = "none",
    .help = "an experiment of your own to run, in place of a RESULT"};

/* Fills in subject number `index`. Subject 0 is the word `all`, and the results follow. */
static bool get_result(size_t index, struct subject *subject)
{
    if (index == 0) {
        *subject = (struct subject){"all", .summary = "every result that has an experiment"};
        return true;
    }
    struct error ignored;
    const struct paper_results *results = paper_results_get(NULL, &ignored);
    if (!results || index > results->count) {
        return false;
    }
    const struct paper_result *result = &results->items[index - 1];
    *subject =
        (struct subject){result->name,    result->summary, result->page,
                         result->example, result->options, .page_only = !result->has_experiment};
    return true;
}

static const struct catalog catalog_results = {"result", get_result};

static void list_results(struct printer *out, const struct paper_results *results)
{
    enum { SUMMARY_COLUMN = 17 };
    const char *source = NULL;
    for (size_t i = 0; i < results->count; i++) {
        const struct paper_result *result = &results->items[i];
        if (!result->has_experiment) {
            continue;
        }
        if (!source || strcmp(result->source, source) != 0) {
            print_text(out, INK_BOLD, "%s%s\n", source ? "\n" : "", result->source);
        }
        source = result->source;
        print_entry(out, INK_NAME, result->name, SUMMARY_COLUMN, result->summary);
    }
    print_wrapped(
        out, INK_PLAIN, 0,
        "\n'verify lemma13' tests one, 'help lemma13' explains it, and 'verify all' tests "
        "them all. 'help papers' also lists the definitions, remarks and algorithms, "
        "which have nothing to test.");
}

/* Runs the script of `result` in the session `inner`, and adds its verdicts to `all`. The error of
 * a failure points into that script. */
static bool run_experiment(struct call *call, struct session *inner,
                           const struct paper_result *result, struct table *all, struct error *err)
{
    const size_t shown = transcript_mark();
    const bool ran = script_source(inner, result->path, err);
    transcript_shorten(shown); /* a handout shows the verdicts, and not the script */
    if (!ran) {
        if (err->kind != ERROR_INTERRUPTED) {
            session_clear_fault(call->session);
            call->session->fault = inner->fault;
            inner->fault = (struct fault){0};
        }
        return false;
    }
    const struct table *verdicts = claims_table(inner, VERDICTS);
    if (!verdicts) {
        return error_set(err, "'%.200s' makes no claim; see 'help claim'", result->path);
    }
    return verdicts_gather(all, result->name, verdicts, err);
}

static void print_title(struct printer *out, const struct paper_result *result)
{
    print_text(out, INK_NAME, "%s", result->name);
    print_text(out, INK_PLAIN, "%s", *result->summary ? ": " : "");
    print_wrapped(out, INK_PLAIN, 2, result->summary);
}

static void print_paragraph(struct printer *out, const char *prose)
{
    if (*prose) {
        print_text(out, INK_PLAIN, "\n");
        print_wrapped(out, INK_PLAIN, 0, prose);
    }
}

static void print_set_up(struct printer *out, const struct plan *plan)
{
    if (plan->result->options[0]) {
        struct text words = {0};
        text_add(&words, "Set-up:");
        plan_describe(plan, &words);
        print_paragraph(out, text_string(&words));
        text_free(&words);
    }
}

static void print_hypotheses(struct printer *out, const struct session *inner)
{
    enum { WORDS_COLUMN = 11 };
    bool met = false;
    for (size_t row = 0;; row++) {
        const char *words = claims_hypothesis(inner, row, &met);
        if (!words) {
            break;
        }
        print_text(out, INK_BOLD, "%s", row == 0 ? "\nHypotheses\n" : "");
        print_entry(out, met ? INK_GOOD : INK_PLAIN, met ? "met" : "not met", WORDS_COLUMN, words);
    }
}

/* Counts the rows of `all`, from `first` on, that have this `verdict`. */
static size_t count_verdicts(const struct table *all, size_t first, enum verdict verdict)
{
    size_t count = 0;
    for (size_t row = first; row < all->rows; row++) {
        count += strcmp(column_text(table_find(all, "verdict"), row), verdict_names[verdict]) == 0;
    }
    return count;
}

/* Prints what the rows of `all` from `first` on mean, which are one set-up's of `plan`. */
static void print_meaning(struct printer *out, const struct plan *plan, const struct table *all,
                          size_t first, size_t indent)
{
    enum footing footing = FOOTING_KNOWN;
    if (plan->result->is_own) {
        footing = FOOTING_OWN;
    } else if (plan->laws) {
        footing = FOOTING_MEASURED;
    }
    struct text sentence = {0};
    verdicts_sum_up(all, first, footing, &sentence);
    print_pad(out, indent);
    print_wrapped(out, INK_PLAIN, indent, text_string(&sentence));
    text_free(&sentence);
}

static const char READING[] = "A verdict rests on nldp's reading of the printed text, and a step "
                              "of a proof can fail where the statement does not.";

/* Runs set-up number `cell` of several, and prints the hypotheses that it does not meet and what
 * its verdicts mean. `name` is its values of the lists. */
static bool run_listed(struct printer *out, struct call *call, const struct plan *plan, size_t cell,
                       const char *name, struct table *all, struct error *err)
{
    enum { WORDS_COLUMN = 11 };
    struct session *inner = plan_open(plan, cell, call, err);
    if (!inner) {
        return false;
    }
    const size_t first = all->rows;
    const bool ran = run_experiment(call, inner, plan->result, all, err) &&
                     plan_add_keys(plan, cell, all, first, err);
    if (ran) {
        print_text(out, INK_BOLD, "\n%s\n", name);
        bool met = false;
        for (size_t row = 0; claims_hypothesis(inner, row, &met); row++) {
            if (!met) {
                print_entry(out, INK_PLAIN, "not met", WORDS_COLUMN,
                            claims_hypothesis(inner, row, &met));
            }
        }
        print_meaning(out, plan, all, first, 2);
    }
    session_close_inner(inner, call->session);
    return ran;
}

/* Runs every set-up of a plan that has lists. After Ctrl-C, the finished ones are still shown. */
static bool report_lists(struct printer *out, struct call *call, const struct plan *plan,
                         struct table *all, struct error *err)
{
    char **names = NULL;
    size_t named = 0;
    bool ran = true;
    for (size_t cell = 0; ran && cell < grid_cells(&plan->grid); cell++) {
        struct text name = {0};
        grid_describe_cell(&plan->grid, cell, &name);
        const char *words = text_string(&name) + strspn(text_string(&name), " ");
        ran = run_listed(out, call, plan, cell, words, all, err);
        names = (char **)xrealloc((void *)names, all->rows + 1, sizeof *names);
        while (named < all->rows) {
            names[named++] = xstrdup(words);
        }
        text_free(&name);
    }
    if (all->rows > 0 && (ran || err->kind == ERROR_INTERRUPTED)) {
        print_verdicts_by_part(out, all, names);
        grid_mark_keys(&plan->grid, all);
        struct table_hints axes = {0};
        grid_hint(&plan->grid, &axes);
        ran = turns_hint_plot(all, axes.x, axes.by, err) && ran;
        char *hints[] = {axes.x, axes.xlabel, axes.by, axes.style};
        for (size_t i = 0; i < COUNT_OF(hints); i++) {
            free(hints[i]);
        }
    }
    while (named > 0) {
        free(names[--named]);
    }
    free((void *)names);
    return ran;
}

/* Tests the result of `plan`, with a full report: its claim, set-up, hypotheses and verdicts. */
static bool report_one(struct printer *out, struct call *call, const struct plan *plan,
                       struct table *all, struct error *err)
{
    const struct paper_result *result = plan->result;
    const bool bundled = call->argument_count > 0;
    print_title(out, result);
    if (bundled && !result->has_experiment) {
        /* An empty table is still stored, or a script would go on to read another result's
         * verdicts. */
        char *note = text_format("%s has no experiment, so its table has no rows.", result->name);
        table_hint(&all->hints.note, note);
        print_paragraph(out, result->page);
        print_paragraph(out, note);
        free(note);
        return true;
    }
    print_paragraph(out, result->claim);
    print_set_up(out, plan);
    if (grid_cells(&plan->grid) > 1) {
        return report_lists(out, call, plan, all, err);
    }
    struct session *inner = plan_open(plan, 0, call, err);
    if (!inner) {
        return false;
    }
    const bool ran = run_experiment(call, inner, result, all, err);
    if (ran) {
        print_hypotheses(out, inner);
        print_text(out, INK_PLAIN, "\n");
        print_verdicts_heading(out);
        for (size_t row = 0; row < all->rows; row++) {
            print_verdict(out, all, row, true);
        }
        struct table *curve = claims_table(inner, "curve");
        all->hints.figure = curve ? table_retain(curve) : NULL;
    }
    if (ran && bundled) {
        struct text more = {0};
        if (!result->is_own && count_verdicts(all, 0, VERDICT_FAILS) > 0) {
            text_printf(&more, "%s ", READING);
        }
        text_printf(&more, "'help %s' explains it.", result->name);
        if (transcript()->use != TRANSCRIPT_ALONE) { /* a path is of no use in a handout */
            text_printf(&more, " The experiment is %s", result->path);
        }
        print_paragraph(out, text_string(&more));
        text_free(&more);
    }
    if (ran) {
        print_text(out, INK_PLAIN, "\n");
        print_meaning(out, plan, all, 0, 0);
    }
    session_close_inner(inner, call->session);
    return ran;
}

/* Gives the report of report_one, from its first line even if it is taller than the terminal. */
static bool verify_one(struct call *call, const struct paper_result *result, struct table *all,
                       struct error *err)
{
    struct plan plan = {0};
    bool ran = plan_make(&plan, call, result, err);
    if (ran) {
        struct pager pager;
        report_open_pager(call->session, &pager);
        ran = report_one(&pager.printer, call, &plan, all, err);
        pager_close(&pager);
    }
    plan_free(&plan);
    return ran;
}

/* Prints how many parts of the papers' results got each verdict. `counts` has those numbers, and
 * the other rows of `all` are nldp's own. */
static void print_tally(struct printer *out, const struct table *all, const size_t *counts)
{
    size_t parts = 0;
    for (enum verdict verdict = VERDICT_HOLDS; verdict < VERDICT_COUNT; verdict++) {
        parts += counts[verdict];
    }
    struct text words = {0};
    text_printf(&words, "Of %zu parts: ", parts);
    for (enum verdict verdict = VERDICT_HOLDS; verdict < VERDICT_COUNT; verdict++) {
        text_printf(&words, "%s %zu%s", verdict_names[verdict], counts[verdict],
                    verdict + 1 < VERDICT_COUNT ? ", " : ". ");
    }
    if (parts < all->rows) {
        text_printf(&words, "That leaves out %zu of nldp's own, which the papers do not claim. ",
                    all->rows - parts);
    }
    text_printf(&words, "%s The table's column 'reason' has a sentence on each.", READING);
    print_paragraph(out, text_string(&words));
    text_free(&words);
}

/* Tests every result that has an experiment, and prints a line for each verdict. */
static bool verify_all(struct call *call, const struct paper_results *results, struct table *all,
                       struct error *err)
{
    struct printer out = session_printer(call->session);
    size_t counts[VERDICT_COUNT] = {0};
    print_verdicts_heading(&out);
    for (const struct paper_result *result = results->items;
         result < results->items + results->count; result++) {
        if (!result->has_experiment) {
            continue;
        }
        print_title(&out, result);
        const size_t first = all->rows;
        const struct plan plan = {.result = result};
        struct session *inner = plan_open(&plan, 0, call, err);
        if (!inner) {
            return false;
        }
        const bool ran = run_experiment(call, inner, result, all, err);
        session_close_inner(inner, call->session);
        if (!ran) {
            return false;
        }
        for (size_t row = first; row < all->rows; row++) {
            print_verdict(&out, all, row, false);
        }
        print_meaning(&out, &plan, all, first, 2);
        if (!result->is_own) {
            for (enum verdict verdict = VERDICT_HOLDS; verdict < VERDICT_COUNT; verdict++) {
                counts[verdict] += count_verdicts(all, first, verdict);
            }
        }
    }
    print_tally(&out, all, counts);
    return true;
}

/* Tests the user's own experiment in `file`. Its options can be bound only now that the file is
 * read. */
static bool verify_file(struct call *call, const char *file, struct table *all, struct error *err)
{
    if (call->argument_count > 0) {
        return error_blame(err, "file", "verify takes a RESULT or file=, but not both");
    }
    char *path = session_find_file(call->session, file);
    struct paper_result result;
    const bool ran = paper_result_read(&result, path, err) && verify_one(call, &result, all, err);
    paper_result_free(&result);
    free(path);
    return ran;
}

static bool verify(struct call *call, struct error *err)
{
    const struct paper_results *results = paper_results_get(NULL, err);
    if (!results) {
        return false;
    }
    const struct argument *name = call_argument(call, 0);
    const char *file = settings_word(&call->settings, &option_file);
    if (!file && (!name || name->index == 0) && settings_has(&call->settings, &verify_option_on)) {
        return error_blame(err, "on", "on= needs one result, as in 'verify lemma13 on=ball'");
    }
    if (!name && !file) {
        if (call->statement->name) {
            return error_set(err, "verify alone only lists the results; name one, or 'all'");
        }
        struct pager pager;
        report_open_pager(call->session, &pager);
        list_results(&pager.printer, results);
        pager_close(&pager);
        return true;
    }
    struct table *all = verdicts_new(err);
    if (!all) {
        return false;
    }
    bool ran;
    if (file) {
        ran = verify_file(call, file, all, err);
    } else if (name->index == 0) {
        ran = verify_all(call, results, all, err);
    } else {
        ran = verify_one(call, &results->items[name->index - 1], all, err);
    }

    /* After Ctrl-C, the rows that were finished are still stored. */
    const bool cut_short = !ran && all->rows > 0 && err->kind == ERROR_INTERRUPTED;
    if (!(ran || cut_short) || !verdicts_hint_plot(all, err)) {
        table_release(all);
        return false;
    }
    call->reported = true;
    call_yield(call, value_table(all));
    return ran;
}

const struct command command_verify = {
    .name = "verify",
    .group = GROUP_THEOREMS,
    .usage = "verify [RESULT] [on=KIND] [OPTION=LIST]...",
    .summary = "put a theorem or a lemma to the test",
    .manual =
        "'verify' alone lists the theorems and lemmas that have an experiment. 'verify lemma31' "
        "states that lemma, says which of its hypotheses are met, and runs the experiment. Each "
        "part gets the verdict holds, fails, vacuous or undecided, as 'help claim' explains. A "
        "last sentence says what the experiment shows. Options change the experiment, and may "
        "change the verdict.\n\n"
        "The table has the columns result, part, measured, low and high (a 95% interval), bound, "
        "verdict and reason. A part called 'step' tests a step of the proof, and not the "
        "statement. 'plot' draws the measurement against the bound. Ctrl-C during 'verify all' "
        "keeps the finished rows.\n\n"
        "'verify lemma13 stretch=1,0.1,0.01' runs the experiment for each value, from the same "
        "seed. Any option may be such a list, and gets a column in the table. 'plot' then shows "
        "where the verdict changes.\n\n"
        "'verify lemma13 on=gaussian d=5' runs the experiment on rows from another generator, "
        "which may be your own. The generator's options follow, with the generator's own "
        "defaults. The hypotheses are measured as in 'assumptions'. A failure is a counterexample "
        "only if the rows meet them all.\n\n"
        "Each experiment is a short script, which does not touch your variables or the budget. "
        "You can copy one, change it, and run it with file= and its options. If the script leaves "
        "a table called 'curve', 'plot' draws that table.\n\n"
        "'help papers' also lists the definitions, remarks and algorithms, which have a page but "
        "no experiment. The verdicts on Su, Xu and Wang concern their ACML 2022 text and its "
        "appendix. Their later journal version has not been compared.",
    .example = "verify lemma31\n"
               "verify lemma31 n=4000\n"
               "print table.verdict",
    .words = {{"RESULT", WORD_SUBJECT, NEED_OPTIONAL, .catalog = &catalog_results}},
    .options = OPTION_TABLE(&option_file, &verify_option_on),
    .further = FURTHER_LISTS,
    .bringers = OPTION_TABLE(&option_file, &verify_option_on),
    .result = RESULT_STORED,
    .random = true,
    .run = verify,
};
